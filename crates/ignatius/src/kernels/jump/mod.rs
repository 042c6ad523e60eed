//! Jump point search, on even ground where no corner is cut. It is from Harabor and
//! Grastien, "Online Graph Pruning for Pathfinding on Grid Maps" (2011).
//!
//! Of the many equally short routes it follows only those that *march* first and *jump* last.
//! With eight moves a march is diagonal and a jump is straight; with four, a march is vertical
//! and a jump is level. A jump passes cells without queueing them, up to one where a wall beside
//! it ends, since only there can turning be better than having turned before.
//!
//! It is exact by induction on distance. Take a cell's last step on a shortest route, a jump's
//! step if there is a choice. If the search left that step out, then the cell before had a way
//! round that is shorter, or as short and ends in a jump; neither can be. This needs a diagonal
//! shorter than two straight steps. Queueing a cell early, to bound the work, loses nothing.

mod goals;
mod map;

pub(crate) use map::JumpMap;

use super::{Heuristic, Trip};
use crate::frontier::{Frontier, Lease, ROOT, Ties};
use crate::model::{Error, Features, Index, Layout, Scale, memory};
use goals::Goals;

/// Where jumps and marches may be so many cells long, one expansion can take a millisecond.
const LONG_SCAN: usize = 2048;

/// In steps. The queue is fitted to keys that rise by so much at a time.
const USUAL_JUMP: f64 = 6.0;

/// What the steps add up makes no difference, as long as they weigh alike.
pub(crate) fn handles(features: Features) -> bool {
    let handled = Features::DIAGONALS
        | Features::SCALED
        | Features::WIDE_COSTS
        | Features::MEAN
        | Features::OTHER_METRIC
        | Features::OTHER_DRAINS
        | Features::OWN_DRAINS
        | Features::MIXED_DRAINS;
    handled.contains(features)
}

/// The cells of a lightest route, if one weighs no more than `ceiling`.
pub(crate) fn route(
    trip: &Trip,
    map: &JumpMap,
    heuristic: &impl Heuristic,
    ceiling: f64,
) -> Result<Option<Vec<u32>>, Error> {
    match trip.board.model.diagonal {
        Some(_) => search::<true>(trip, map, heuristic, ceiling),
        None => search::<false>(trip, map, heuristic, ceiling),
    }
}

fn search<const EIGHT: bool>(
    trip: &Trip,
    map: &JumpMap,
    heuristic: &impl Heuristic,
    ceiling: f64,
) -> Result<Option<Vec<u32>>, Error> {
    let Trip { board, starts, watch, .. } = trip;
    let (layout, scale) = (board.layout, board.scale);
    let mut frontier = Lease::<Frontier>::new();
    frontier.reset(
        layout.len(),
        Scale { typical: USUAL_JUMP * scale.typical, ..scale },
        Ties::Newest,
    )?;
    for &start in *starts {
        frontier.offer(start, 0.0, ROOT, || heuristic.to_go(start));
    }
    let transposed = |(row, col)| (col, row);
    let mut search = Search::<_, EIGHT> {
        map,
        heuristic,
        frontier: &mut frontier,
        in_rows: Goals::new(trip.goals.iter().map(|&goal| layout.split(goal)), &map.rows)?,
        in_cols: Goals::new(
            trip.goals.iter().map(|&goal| transposed(layout.split(goal))),
            &map.cols,
        )?,
        jump_cost: scale.least,
        march_cost: scale.least * board.model.diagonal.unwrap_or(1.0),
        parent: ROOT,
        bound: 0,
    };
    let (steps_per_cost, longest_line) = (scale.least.recip(), layout.rows.max(layout.cols));
    while let Some(entry) = search.frontier.take_up_to(ceiling, watch)? {
        if trip.goal(entry.at as Index).is_some() {
            let most_steps = (entry.value * steps_per_cost) as usize + 1;
            let cells = memory::with_room(most_steps + 1)?;
            return Ok(Some(unfold::<EIGHT>(&layout, search.frontier.ancestry(&entry), cells)));
        }
        let before = search.frontier.cell_of(entry.parent).map(|at| Spot::new(&layout, at));
        search.parent = search.frontier.keep(&entry)?;
        search.bound = (entry.key * steps_per_cost) as u32 as usize;
        search.expand(Spot::new(&layout, entry.at as Index), before, entry.value);
        if search.bound.min(longest_line) > LONG_SCAN {
            watch.check()?;
        }
    }
    Ok(None)
}

/// A row and a column, counting the padding.
#[derive(Clone, Copy, PartialEq)]
struct Spot {
    row: isize,
    col: isize,
}

impl Spot {
    fn new(layout: &Layout, at: Index) -> Self {
        let (row, col) = layout.split(at);
        Self { row: row as isize, col: col as isize }
    }

    fn moved(self, down: isize, right: isize) -> Self {
        Self { row: self.row + down, col: self.col + right }
    }
}

struct Search<'a, H, const EIGHT: bool> {
    map: &'a JumpMap,
    heuristic: &'a H,
    frontier: &'a mut Frontier,
    in_rows: Goals,
    in_cols: Goals,
    jump_cost: f64,
    march_cost: f64,
    /// The node being expanded.
    parent: u32,
    /// The least length that the route can still have, in steps. Looking much further than that
    /// would make a short query on an empty map cost the whole map.
    bound: usize,
}

impl<H: Heuristic, const EIGHT: bool> Search<'_, H, EIGHT> {
    #[inline(always)]
    fn expand(&mut self, here: Spot, before: Option<Spot>, cost: f64) {
        let Some(before) = before else { return self.expand_start(here, cost) };
        let (rows, cols) = (here.row - before.row, here.col - before.col);
        let (down, right) = (rows.signum(), cols.signum());
        let came_level = if EIGHT { cols.abs() > rows.abs() } else { cols != 0 };
        if came_level {
            self.jump_level(here, right, cost);
            for side in [-1, 1] {
                if self.is_open(here.moved(side, 0)) && !self.is_open(here.moved(side, -right)) {
                    if EIGHT {
                        self.jump_vertical(here, side, cost);
                    }
                    self.march(here, side, right, cost);
                }
            }
        } else if EIGHT && rows.abs() > cols.abs() {
            self.jump_vertical(here, down, cost);
            for side in [-1, 1] {
                if self.is_open(here.moved(0, side)) && !self.is_open(here.moved(-down, side)) {
                    self.jump_level(here, side, cost);
                    self.march(here, down, side, cost);
                }
            }
        } else {
            self.branch(here, down, right, cost);
            self.march(here, down, right, cost);
        }
    }

    #[cold]
    fn expand_start(&mut self, here: Spot, cost: f64) {
        for sign in [-1, 1] {
            self.jump_level(here, sign, cost);
            self.march(here, sign, 1, cost);
            if EIGHT {
                self.jump_vertical(here, sign, cost);
                self.march(here, sign, -1, cost);
            }
        }
    }

    /// Walks cell by cell, and jumps from each. With four moves, `right` has no effect.
    #[inline(always)]
    fn march(&mut self, from: Spot, down: isize, right: isize, cost: f64) {
        match (down > 0, EIGHT && right < 0) {
            (true, true) => self.march_in::<1, -1>(from, cost),
            (true, false) => self.march_in::<1, 1>(from, cost),
            (false, true) => self.march_in::<-1, -1>(from, cost),
            (false, false) => self.march_in::<-1, 1>(from, cost),
        }
    }

    fn march_in<const DOWN: isize, const RIGHT: isize>(&mut self, mut here: Spot, mut cost: f64) {
        let (rows, cols) =
            (self.in_rows.lines_ahead(here.row, DOWN), self.in_cols.lines_ahead(here.col, RIGHT));
        let nearing = if EIGHT { rows.min(cols) } else { rows };
        let mut steps_left = nearing.max(0) as usize + self.bound / 16 + 1;
        loop {
            let next = here.moved(DOWN, if EIGHT { RIGHT } else { 0 });
            let squeezed =
                EIGHT && !(self.is_open(here.moved(DOWN, 0)) & self.is_open(here.moved(0, RIGHT)));
            if squeezed | !self.is_open(next) {
                return;
            }
            (here, cost, steps_left) = (next, cost + self.march_cost, steps_left - 1);
            if steps_left == 0 || self.in_rows.contains(here.row, self.index(here)) {
                return self.offer(here, cost);
            }
            self.branch(here, DOWN, RIGHT, cost);
        }
    }

    /// The two jumps from a cell of a march.
    #[inline(always)]
    fn branch(&mut self, from: Spot, down: isize, right: isize, cost: f64) {
        if EIGHT {
            self.jump_level(from, right, cost);
            self.jump_vertical(from, down, cost);
        } else {
            self.jump_level(from, -1, cost);
            self.jump_level(from, 1, cost);
        }
    }

    #[inline(always)]
    fn jump_level(&mut self, from: Spot, sign: isize, cost: f64) {
        if let Some(steps) = self.land(&self.map.rows, &self.in_rows, (from.row, from.col), sign) {
            self.offer(from.moved(0, steps * sign), cost + steps as f64 * self.jump_cost);
        }
    }

    #[inline(always)]
    fn jump_vertical(&mut self, from: Spot, sign: isize, cost: f64) {
        if let Some(steps) = self.land(&self.map.cols, &self.in_cols, (from.col, from.row), sign) {
            self.offer(from.moved(steps * sign, 0), cost + steps as f64 * self.jump_cost);
        }
    }

    /// How many steps a jump takes, unless it ends in a wall.
    #[inline(always)]
    fn land(
        &self,
        lines: &map::Lines,
        goals: &Goals,
        (line, along): (isize, isize),
        sign: isize,
    ) -> Option<isize> {
        let from = line as usize * lines.stride + along as usize;
        if !lines.lands(from, sign) && !goals.may_be_in(line) {
            return None;
        }
        let steps = lines.jump(from, sign, self.bound) as isize;
        if let Some(to_goal) = goals.steps_ahead(line, from, sign)
            && to_goal <= steps
        {
            return Some(to_goal);
        }
        lines.is_open(from.wrapping_add_signed(steps * sign)).then_some(steps)
    }

    #[inline(always)]
    fn offer(&mut self, spot: Spot, cost: f64) {
        let at = self.index(spot);
        self.frontier.offer(at, cost, self.parent, || self.heuristic.to_go(at));
    }

    #[inline(always)]
    fn is_open(&self, spot: Spot) -> bool {
        self.map.rows.is_open(self.index(spot))
    }

    #[inline(always)]
    fn index(&self, spot: Spot) -> Index {
        spot.row as usize * self.map.rows.stride + spot.col as usize
    }
}

/// Fills in the cells between the queued ones, which come from the goal backward. `cells` is empty,
/// and has room for them.
fn unfold<const EIGHT: bool>(
    layout: &Layout,
    queued: impl Iterator<Item = u32>,
    mut cells: Vec<u32>,
) -> Vec<u32> {
    for before in queued {
        let Some(mut at) = cells.last().copied() else {
            cells.push(before);
            continue;
        };
        let march_then_jump = layout.beeline(before as Index, at as Index, EIGHT);
        for (steps, offset) in march_then_jump.into_iter().rev() {
            cells.extend((0..steps).map(|_| {
                at = at.wrapping_add_signed(-offset as i32);
                at
            }));
        }
    }
    cells.reverse();
    cells
}
