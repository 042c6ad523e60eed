//! What a search finds, and the one replay that turns it into a route.

use std::ops::RangeInclusive;

use super::{
    Board, Budget, Features, Index, Layout, Move, OutOfMemory, Route, Step, StepModel, inlined,
    memory,
};

#[derive(Default)]
pub(crate) struct Path {
    /// From a start to a goal.
    pub cells: Vec<u32>,
    /// The move from each cell to the next.
    pub moves: Vec<Move>,
    /// The indices of the cells at which it was [joined](Self::join), in order. No turn counts there.
    pub joints: Vec<usize>,
    /// The refills that take time, in order. Those that take none follow from the cells.
    pub refills: Vec<Refill>,
    /// No route costs less than this. `None` if this path is a cheapest one.
    pub lower_bound: Option<f64>,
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

    /// Goes on along the steps of another path, which begins where this one ends.
    pub fn extend(&mut self, next: &Self) -> Result<(), OutOfMemory> {
        let shared = usize::from(!self.cells.is_empty());
        memory::extend(&mut self.cells, &next.cells[shared..])?;
        memory::extend(&mut self.moves, &next.moves)
    }

    /// The same for a path from a via, unless it is the first part of a trip.
    pub fn join(&mut self, next: &Self) -> Result<(), OutOfMemory> {
        if !self.cells.is_empty() {
            memory::push(&mut self.joints, self.moves.len())?;
        }
        self.extend(next)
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
        match model.turning {
            Some(turning) if index > 0 && self.joints.binary_search(&index).is_err() => {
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
        self.drains(board).sum::<f64>().abs()
    }

    #[inline]
    pub(super) fn drains(&self, board: &Board) -> impl Iterator<Item = f64> {
        self.steps(board).map(inlined(
            #[inline(always)]
            |step| board.drain(step),
        ))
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
            left: None,
            refills: None,
            refilled: None,
            vias: Vec::new(),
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

    /// Whether the budget lasts on free refills alone, with `end_charge` still in hand at the end.
    pub fn lasts(&self, board: &Board, budget: &Budget, end_charge: f64) -> bool {
        let mut used = budget.used_at_start();
        for step in self.steps(board) {
            if budget.refills_freely(step.from) {
                used = 0.0;
            }
            used += board.drain(step);
            if used > budget.limit {
                return false;
            }
        }
        used + end_charge <= budget.limit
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

    /// Tells a route what is left on each arrival, and the indices and amounts of its refills.
    fn gauge(&self, board: &Board, budget: &Budget, route: &mut Route) -> Result<(), OutOfMemory> {
        let mut left = memory::with_room(self.cells.len())?;
        let (mut indices, mut amounts) = (Vec::new(), Vec::new());
        let mut timed = self.refills.iter().peekable();
        let (mut level, mut used) = (budget.initial, 0.0);
        left.push(level);
        for (index, step) in self.steps(board).enumerate() {
            let is_full = level == budget.capacity && used == 0.0;
            let new_level = match timed.next_if(|refill| refill.index == index) {
                Some(refill) => Some(refill.level),
                None => (budget.refills_freely(step.from) && !is_full).then_some(budget.capacity),
            };
            if let Some(new_level) = new_level {
                memory::push(&mut indices, index)?;
                memory::push(&mut amounts, new_level - left[index])?;
                (level, used) = (new_level, 0.0);
            }
            used += board.drain(step);
            left.push((level - used).max(budget.reserve));
        }
        (route.left, route.refills, route.refilled) = (Some(left), Some(indices), Some(amounts));
        Ok(())
    }
}
