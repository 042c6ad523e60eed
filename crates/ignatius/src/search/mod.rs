//! The kernels, and the trip that they are handed.

mod astar;
mod choice;
mod countdown;
mod estimate;
mod hops;
mod horizon;
mod jump;
mod labels;
mod queue;
pub(crate) mod range;
mod scratch;
mod sweep;

pub(crate) use choice::each_cell;
pub(crate) use estimate::{Beeline, Estimate};
pub(crate) use jump::Stops;
pub(crate) use queue::{Entry, Ties};
pub(crate) use scratch::{Frontier, ROOT, Scratch};

use std::sync::OnceLock;

use crate::board::Board;
use crate::budget::Budget;
use crate::grid::Index;
use crate::prepared::Prepared;

/// A query, checked and ready for the kernels.
#[derive(Clone, Copy)]
pub(crate) struct Trip<'a> {
    pub board: Board<'a>,
    pub budget: Option<Budget<'a>>,
    /// Open, sorted and distinct, as are the goals.
    pub starts: &'a [Index],
    pub goals: &'a [Index],
    pub end_safe: bool,
    /// Made when jump point search first needs them.
    pub stops: &'a OnceLock<Stops>,
    pub prepared: Option<&'a Prepared>,
}

impl Trip<'_> {
    /// The least capacity that has a route when starting full.
    pub fn min_capacity(&self, budget: &Budget) -> Option<f64> {
        let budget = budget.unlimited();
        let (mut longest_leg, mut least) = (0.0_f64, f64::INFINITY);
        Scratch::with(|scratch| {
            let spares = self.spares(&budget, scratch);
            range::search(&self.board, &budget, self.starts, &mut scratch.frontier, |at, used| {
                longest_leg = longest_leg.max(used);
                if let Some(goal) = self.goal(at) {
                    least = least.min(longest_leg.max(used + spares.get(goal).unwrap_or(&0.0)));
                }
                longest_leg >= least
            });
        });
        least.is_finite().then_some(least + budget.reserve)
    }

    /// What must be in hand at each goal; empty where nothing need be.
    fn spares(&self, budget: &Budget, scratch: &mut Scratch) -> Vec<f64> {
        if self.end_safe {
            range::from_goals(&self.board, budget, self.goals, &mut scratch.frontier)
        } else {
            Vec::new()
        }
    }

    /// Which goal a cell is.
    #[inline]
    fn goal(&self, at: Index) -> Option<usize> {
        match *self.goals {
            [goal] => (at == goal).then_some(0),
            _ => self.goals.binary_search(&at).ok(),
        }
    }
}
