//! Sweeps: routes to one goal, and fields, with no budget.
//!
//! This is A* over windows of 8 rows by 8 or 16 columns. A window's turn takes every step inside
//! it, a row of cells to each vector instruction, until none gains. Where that lowers a cell that a
//! neighbour shares, the neighbour is queued, with the cell's cost plus its estimate as the key.
//!
//! It is exact because any step that could still gain leaves such a cell, so nothing cheaper than
//! the first key in the queue remains to be found. With a consistent estimate, that key's cell has
//! its least cost, so a window has at most one turn for each cell on its rim. Most take one or two.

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
    // A route is read back by going downhill, so no step may be lost in rounding a key. A key has
    // a route and an estimate, of steps up to 4 units long.
    let greatest_key = 8.0 * spread.most * layout.cells() as f64;
    // On a thinner map, windows would be mostly empty.
    greatest_key / spread.least < 2_f64.powi(52) && layout.rows.min(layout.cols) >= 4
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

/// The same moves with steps of 1, or of 2 to cancel the halves of a mean, so that whole costs
/// give whole amounts. Also what an amount of 1 then costs.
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
    /// Searches, unless the type plainly cannot hold the answer. Returns whether it does.
    fn fill(&mut self, board: &Board, ask: (&[Index], Until), frontier: &mut Frontier) -> bool {
        let (layout, spread) = (board.layout, board.layers.cost_spread);
        let (eight, bytes) =
            (board.rules.moves == Moves::Eight, matches!(board.layers.costs, Costs::Bytes(_)));
        // No amount below this overflows when a step and a beeline are added to it.
        let most_steps = (layout.rows + layout.cols + HEIGHT + A::WIDTH) as f64;
        let room = A::FAR.into() - 2.0 * spread.most - most_steps * board.cost_scale().least;
        if A::IS_WHOLE && (eight || !bytes || room <= 0.0) {
            return false;
        }
        if !A::IS_WHOLE && eight {
            dispatch!(Level::new(), simd => search::<A, _, true>(simd, board, ask, self, frontier));
        } else {
            dispatch!(Level::new(), simd => search::<A, _, false>(simd, board, ask, self, frontier));
        }
        // A goal that was reached is cheaper than any key that overflowed.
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
