//! What a search finds, and the one replay that turns it into a route.

use std::ops::RangeInclusive;

use super::{
    Board, Budget, Features, Index, Layout, Move, OutOfMemory, Route, Step, StepModel, Vias,
    inlined, memory,
};

#[derive(Default)]
pub(crate) struct Path {
    /// From a start to a goal.
    pub cells: Vec<u32>,
    /// The move from each cell to the next.
    pub moves: Vec<Move>,
    /// Where it makes its vias, in order. No turn counts there. A search may leave them out, unless turns
    /// count or the vias are stops.
    pub visits: Vec<Visit>,
    /// The refills that take time, in order. Those that take none follow from the cells.
    pub refills: Vec<Refill>,
    /// No route costs less than this. `None` if this path is a cheapest one.
    pub lower_bound: Option<f64>,
}

#[derive(Clone, Copy)]
pub(crate) struct Visit {
    /// Its place in the path's cells.
    pub index: usize,
    /// What the stop there drains.
    pub drain: f64,
}

#[derive(Clone, Copy)]
pub(crate) struct Refill {
    /// Its place in the path's cells.
    pub index: usize,
    /// What the budget holds afterwards.
    pub level: f64,
    /// The time that its amount takes, under a refill rate.
    pub charging: f64,
}

impl Path {
    /// For a kernel whose moves are all to neighbours.
    #[inline]
    pub fn through_neighbours(layout: &Layout, cells: Vec<u32>) -> Result<Self, OutOfMemory> {
        let by = |two: &[u32]| Move::between_neighbours(layout, two[0] as Index, two[1] as Index);
        Ok(Self { moves: memory::collect(cells.windows(2).map(by))?, cells, ..Self::default() })
    }

    /// From the way back through a search's tree: each cell, with the move by which the search came
    /// to it. An arrival by no move, such as a refill, adds nothing unless it is the root.
    pub fn traced(
        board: &Board,
        arrivals: impl Iterator<Item = (Index, Move)>,
    ) -> Result<Self, OutOfMemory> {
        let (mut path, mut root) = (Self::default(), 0);
        for (at, by) in arrivals {
            if by != Move::NONE {
                memory::push(&mut path.cells, at as u32)?;
                memory::push(&mut path.moves, by)?;
            }
            root = at;
        }
        memory::push(&mut path.cells, root as u32)?;
        if !board.backward {
            path.cells.reverse();
            path.moves.reverse();
        }
        Ok(path)
    }

    pub fn start(&self) -> Index {
        self.cells[0] as Index
    }

    pub fn end(&self) -> Index {
        self.cells[self.cells.len() - 1] as Index
    }

    /// Goes on along the steps and visits of another path, which begins where this one ends.
    pub fn extend(&mut self, next: &Self) -> Result<(), OutOfMemory> {
        for &Visit { index, drain } in &next.visits {
            memory::push(&mut self.visits, Visit { index: self.moves.len() + index, drain })?;
        }
        let shared = usize::from(!self.cells.is_empty());
        memory::extend(&mut self.cells, &next.cells[shared..])?;
        memory::extend(&mut self.moves, &next.moves)
    }

    /// The same for a path to a via, by its number, or to a goal if there is no such via.
    pub fn extend_to(&mut self, next: &Self, vias: &Vias, via: usize) -> Result<(), OutOfMemory> {
        self.extend(next)?;
        if via < vias.cells.len() {
            memory::push(
                &mut self.visits,
                Visit { index: self.moves.len(), drain: vias.drain(via) },
            )?;
        }
        Ok(())
    }

    /// The steps between two of its indices.
    pub fn part(&self, indices: RangeInclusive<usize>) -> Result<Self, OutOfMemory> {
        Ok(Self {
            moves: memory::collect(self.moves[*indices.start()..*indices.end()].iter().copied())?,
            cells: memory::collect(self.cells[indices].iter().copied())?,
            ..Self::default()
        })
    }

    /// Whether the moves into and out of a cell, which is neither the first nor the last, differ. There is no
    /// turn at either end of a link.
    pub fn turns_at(&self, index: usize) -> bool {
        let (before, after) = (self.moves[index - 1], self.moves[index]);
        before != after && !before.is_link() && !after.is_link()
    }

    /// What it pays to turn at the cell of this index, which is not the last.
    #[inline]
    pub fn turn_cost(&self, model: &StepModel, index: usize) -> f64 {
        let is_via = || self.visits.binary_search_by_key(&index, |visit| visit.index).is_ok();
        match model.turning {
            Some(turning) if index > 0 && !is_via() => {
                turning.cost(self.moves[index - 1], self.moves[index])
            }
            _ => 0.0,
        }
    }

    /// The indices of the cells that it reaches by a link or across a seam.
    pub fn crossings(&self, layout: &Layout) -> impl Iterator<Item = usize> {
        (1..self.cells.len()).filter(|&index| {
            let (from, by) = (self.cells[index - 1] as Index, self.moves[index - 1]);
            by.is_link() || layout.shifted(from, by.offset()) != self.cells[index] as Index
        })
    }

    /// Where steps pay for their charging, it includes that time.
    pub fn cost(&self, board: &Board) -> f64 {
        let per_unit = board.model.charging_time;
        let charging = if per_unit > 0.0 { per_unit * self.drain(board) } else { 0.0 };
        self.replay(board, None) + charging
    }

    /// What its steps drain in all.
    pub fn drain(&self, board: &Board) -> f64 {
        self.steps(board).fold(0.0, |sum, step| sum + board.drain(step))
    }

    /// On a board that goes in the direction of travel.
    #[inline]
    pub fn steps(&self, board: &Board) -> impl Iterator<Item = Step> {
        let step = inlined(
            #[inline(always)]
            |(two, &by): (&[u32], &Move)| board.step(two[0] as Index, two[1] as Index, by),
        );
        self.cells.windows(2).zip(&self.moves).map(step)
    }

    pub fn route(&self, board: &Board, budget: Option<&Budget>) -> Result<Route, OutOfMemory> {
        let path = memory::collect(self.cells.iter().map(|&at| board.layout.cell(at as Index)))?;
        let mut elapsed = memory::filled(0.0, self.cells.len())?;
        let cost = self.replay(board, Some(&mut elapsed));
        let mut route = Route {
            cost,
            path,
            elapsed,
            clock: None,
            left: None,
            refills: None,
            refilled: None,
            vias: Vec::new(),
            stops: Vec::new(),
            links: Vec::new(),
            waypoints: None,
            reason: None,
            lower_bound: None,
        };
        if board.features.contains(Features::LINKS) {
            for index in (1..self.cells.len()).filter(|index| self.moves[index - 1].is_link()) {
                memory::push(&mut route.links, index)?;
            }
        }
        if let Some(budget) = budget {
            self.gauge(board, budget, &mut route)?;
        }
        Ok(route)
    }

    /// The time so far on arrival at each cell, given each cell's time.
    pub fn clock(
        &self,
        board: &Board,
        time_of: impl Fn(Index) -> f64,
    ) -> Result<Vec<f64>, OutOfMemory> {
        let mut clock = memory::filled(0.0, self.cells.len())?;
        self.add_up(board.model, 1.0, Some(&mut clock), |_, from, to, by| {
            (board.time(board.step(from, to, by), &time_of), false)
        });
        Ok(clock)
    }

    /// Returns the total, and notes the cost so far at each cell in any `elapsed`.
    #[inline]
    fn replay(&self, board: &Board, elapsed: Option<&mut [f64]>) -> f64 {
        let (model, spread) = (board.model, board.model.cost.spread);
        let uneven =
            Features::UNEQUAL_SIDES | Features::SLOPES | Features::FAR_MOVES | Features::TURNS;
        if model.features.intersects(uneven) {
            // Such steps have no common length, and count as straight ones of length 1.
            self.add_up(model, 1.0, elapsed, |index, from, to, by| {
                (board.step(from, to, by).cost + self.turn_cost(model, index), false)
            })
        } else if spread.is_uniform() {
            self.add_up(model, model.cell_size, elapsed, |_, _, _, by| {
                (spread.least, by.is_diagonal())
            })
        } else {
            self.add_up(model, model.cell_size, elapsed, |_, from, to, by| {
                let [here, there] = board.costs.gather([from, to]);
                (board.cost_per_length(here, there), by.is_diagonal())
            })
        }
    }

    /// `step` gives the cost of the step from some index for each `unit` of length, and whether it is diagonal.
    ///
    /// Straight and diagonal steps are summed apart and multiplied by their lengths last, so that
    /// with whole costs every cheapest route has the same total to the last bit.
    #[inline(always)]
    fn add_up(
        &self,
        model: &StepModel,
        unit: f64,
        mut elapsed: Option<&mut [f64]>,
        step: impl Fn(usize, Index, Index, Move) -> (f64, bool),
    ) -> f64 {
        let diagonal_length = model.diagonal.unwrap_or(0.0);
        let (mut straight, mut diagonal) = (0.0, 0.0);
        let mut charging = 0.0;
        let mut total = 0.0;
        let mut first = 0;
        for done in 0..=self.refills.len() {
            let next = self.refills.get(done);
            let last = next.map_or(self.cells.len() - 1, |refill| refill.index);
            let stopped = done as f64 * model.refill_time;
            // A route from below the reserve may end with a refill.
            total = (straight + diagonal * diagonal_length) * unit + stopped + charging;
            let steps = self.cells[first..=last].windows(2).zip(&self.moves[first..last]);
            for (index, (pair, &by)) in (first + 1..).zip(steps) {
                let (cost, is_diagonal) = step(index - 1, pair[0] as Index, pair[1] as Index, by);
                // Which it is can seldom be foretold, and a product needs no branch.
                let aslant = cost * f64::from(u8::from(is_diagonal));
                (straight, diagonal) = (straight + (cost - aslant), diagonal + aslant);
                total = (straight + diagonal * diagonal_length) * unit + stopped + charging;
                if let Some(elapsed) = &mut elapsed {
                    elapsed[index] = total;
                }
            }
            first = last;
            charging += next.map_or(0.0, |refill| refill.charging);
        }
        total
    }
}
