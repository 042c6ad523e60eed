//! Sweeps: routes to one goal, and fields, with no budget.
//!
//! This is A* over windows of 8 rows by 8 or 16 columns. A window's turn takes every step inside it,
//! a row of cells to each vector instruction, until none gains. Where that lowers a cell that a
//! neighbour shares, the neighbour is queued, with the cell's cost plus its estimate as the key.
//!
//! It is exact because any step that could still gain leaves such a cell, so nothing cheaper than
//! the first key in the queue remains to be found. With a consistent estimate, that key's cell has
//! its least cost, so a window has at most one turn for each cell on its rim. Two is usual.

mod amount;
mod search;
mod sheet;
mod window;

use fearless_simd::{Level, dispatch};

use super::estimate::Estimate;
use super::scratch::Frontier;
use crate::board::Board;
use crate::grid::{Costs, Index};
use crate::{Moves, Rules, StepCost};
use amount::Amount;
use search::{Until, search};
use sheet::{HEIGHT, Sheet};

pub(super) fn applies(board: &Board) -> bool {
    let (layout, spread) = (board.layout, board.layers.cost_spread);
    // A route is read back by going downhill, so no step may be lost in rounding a total.
    let steps_count = 16.0 * spread.most * layout.cells() as f64 / spread.least < 2_f64.powi(53);
    // On a thinner map, windows would be mostly empty.
    steps_count && layout.rows.min(layout.cols) >= 4
}

/// The working memory. A search counts in the narrowest type first, and in the next if that overflows.
#[derive(Default)]
pub(crate) struct Sweep {
    short: Sheet<u16>,
    long: Sheet<u32>,
    real: Sheet<f64>,
}

impl Sweep {
    /// Writes a cheapest route into `trail`, if there is one.
    pub fn route(
        &mut self,
        board: &Board,
        (starts, goal): (&[Index], Index),
        estimate: Option<&impl Estimate>,
        frontier: &mut Frontier,
        trail: &mut Vec<u32>,
    ) -> bool {
        let (rules, unit) = unscaled(board.rules);
        let to_go = estimate.map(|estimate| move |at| estimate.to_go(at) / unit);
        let until = Until::Goal(goal, to_go.as_ref().map(|to_go| to_go as _));
        let (board, ask) = (&board.under(&rules), (starts, until));
        if self.short.fill(board, ask, frontier) {
            self.short.trace(board, goal, trail)
        } else if self.long.fill(board, ask, frontier) {
            self.long.trace(board, goal, trail)
        } else {
            self.real.fill(board, ask, frontier);
            self.real.trace(board, goal, trail)
        }
    }

    /// Reports the least costs up to `max_cost`, as [`Trip::flood`](super::Trip::flood) does.
    pub fn flood(
        &mut self,
        board: &Board,
        (starts, max_cost): (&[Index], f64),
        frontier: &mut Frontier,
        report: impl FnMut(Index, &[f64]),
    ) {
        let (rules, unit) = unscaled(board.rules);
        let (board, most) = (&board.under(&rules), max_cost / unit);
        let ask = (starts, Until::Cost(most));
        if self.short.fill(board, ask, frontier) {
            self.short.read(&board.layout, worth(most, unit), report);
        } else if self.long.fill(board, ask, frontier) {
            self.long.read(&board.layout, worth(most, unit), report);
        } else {
            self.real.fill(board, ask, frontier);
            self.real.read(&board.layout, worth(most, unit), report);
        }
    }
}

/// The same moves in a unit that makes straight steps whole wherever costs are, and that unit.
fn unscaled(rules: &Rules) -> (Rules, f64) {
    let cell_size = if rules.step_cost == StepCost::Mean { 2.0 } else { 1.0 };
    (rules.clone().without_budget().cell_size(cell_size), rules.cell_size / cell_size)
}

/// The cost that an amount stands for; infinite past `most`.
fn worth<A: Amount>(most: f64, unit: f64) -> impl Fn(A) -> f64 {
    let most = most.min(A::FAR.into() - 1.0);
    move |amount| if amount.into() <= most { amount.into() * unit } else { f64::INFINITY }
}

impl<A: Amount> Sheet<A> {
    /// Searches, and returns whether the answer fits the type.
    fn fill(&mut self, board: &Board, ask: (&[Index], Until), frontier: &mut Frontier) -> bool {
        let (layout, eight) = (board.layout, board.rules.moves == Moves::Eight);
        let longest_beeline =
            (layout.rows + layout.cols + HEIGHT + A::WIDTH) as f64 * board.cost_scale().least;
        let room = A::FAR.into() - longest_beeline - 2.0 * board.layers.cost_spread.most;
        let whole = matches!(board.layers.costs, Costs::Bytes(_)) && !eight;
        if A::IS_WHOLE && !(whole && room > 0.0) {
            return false;
        } else if !A::IS_WHOLE && eight {
            dispatch!(Level::new(), simd => search::<A, _, true>(simd, board, ask, self, frontier));
        } else {
            dispatch!(Level::new(), simd => search::<A, _, false>(simd, board, ask, self, frontier));
        }
        // What overflows is dearer than a goal that does not.
        let arrived = matches!(ask.1, Until::Goal(goal, _) if self.at(layout.split(goal)) < A::FAR);
        !A::IS_WHOLE || arrived || self.stays_below(A::of(room))
    }

    /// Walks back from the goal, if it was reached, by the steps that explain its cost best.
    fn trace(&self, board: &Board, goal: Index, trail: &mut Vec<u32>) -> bool {
        let (back, least) = (board.reversed(), |at: Index| self.at(board.layout.split(at)).into());
        let (mut at, mut after, mut cost) = (goal, goal, least(goal));
        if cost >= A::FAR.into() {
            return false;
        }
        trail.clear();
        trail.push(goal as u32);
        while cost > 0.0 {
            let mut best = (f64::INFINITY, at, 0.0);
            for step in back.steps(at, |step| step.to != after) {
                let before = least(step.to);
                if before + step.cost < best.0 {
                    best = (before + step.cost, step.to, before);
                }
            }
            (after, (_, at, cost)) = (at, best);
            trail.push(at as u32);
        }
        trail.reverse();
        true
    }
}
