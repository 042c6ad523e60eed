//! The kernels, and the choice among them.

mod astar;
mod estimate;
mod first_touch;
mod jump;
mod labels;
mod queue;
pub(crate) mod range;
mod scratch;

use std::sync::OnceLock;

use estimate::{Beeline, Estimate};
pub(crate) use jump::Stops;
pub(crate) use scratch::Scratch;

use crate::board::Board;
use crate::budget::Budget;
use crate::grid::Index;
use crate::route::Trail;
use crate::{Error, Moves, StepCost};

/// A query, checked and ready for the kernels.
#[derive(Clone, Copy)]
pub(crate) struct Trip<'a> {
    pub board: Board<'a>,
    pub budget: Option<Budget<'a>>,
    /// Open, sorted and distinct, as are the goals.
    pub starts: &'a [Index],
    pub goals: &'a [Index],
    pub end_safe: bool,
    /// The planner's bit maps for jumps, made when first needed.
    pub stops: &'a OnceLock<Stops>,
}

impl Trip<'_> {
    /// Finds a cheapest route, and hands it to `read`.
    pub fn find<T>(&self, read: impl FnOnce(Trail) -> T) -> Result<Option<T>, Error> {
        if self.starts.is_empty() || self.goals.is_empty() {
            return Ok(None);
        }
        Scratch::with(|scratch| {
            let beeline = Beeline::new(&self.board, self.goals, self.board.cost_scale().least);
            let found = match &self.budget {
                Some(budget) => self.route_on_budget(budget, &beeline, scratch)?,
                None => self.route_freely(&beeline, scratch),
            };
            Ok(found.then(|| read(self.trail(&scratch.trail))))
        })
    }

    /// The choice of kernel where no budget counts.
    fn route_freely(&self, estimate: &impl Estimate, scratch: &mut Scratch) -> bool {
        let Self { board, starts, goals, .. } = self;
        let Scratch { frontier, wave, trail } = scratch;
        let four = board.rules.moves == Moves::Four;
        match (*starts, *goals, board.byte_costs()) {
            (_, &[goal], _) if jump::applies(board) => {
                let stops = self.stops.get_or_init(|| Stops::new(&board.layout, board.costs));
                let route = if four { jump::route::<false> } else { jump::route::<true> };
                route(board, stops, (starts, goal), estimate, frontier, trail)
            }
            // Between two given cells, mean costs shift every route's total by the same amount.
            (&[start], &[goal], Some(costs)) if four => {
                wave.route(board, costs, [start, goal], trail)
            }
            _ => astar::search(board, starts, estimate, frontier, |at, _| self.goal(at).is_some())
                .map(|end| frontier.trace(&end, trail))
                .is_some(),
        }
    }

    fn route_on_budget(
        &self,
        budget: &Budget,
        estimate: &impl Estimate,
        scratch: &mut Scratch,
    ) -> Result<bool, Error> {
        let spares = self.spares(budget, scratch);
        let spare_at =
            |at: Index| self.goal(at).map(|goal| spares.get(goal).copied().unwrap_or(0.0));
        if self.end_safe && spares.iter().all(|spare| spare.is_infinite()) {
            return Ok(false);
        }
        // A budget that lasts for many steps allows many labels a cell, and often does not bind.
        if budget.limit >= 100.0 * self.board.drain_scale().least {
            if !self.route_freely(estimate, scratch) {
                return Ok(false);
            }
            let spare = scratch.trail.last().and_then(|&end| spare_at(end as Index));
            if spare.is_some_and(|spare| self.trail(&scratch.trail).lasts(budget, spare)) {
                return Ok(true);
            }
        }
        let Scratch { frontier, trail, .. } = scratch;
        let arrived = |at, _, used| spare_at(at).is_some_and(|spare| used + spare <= budget.limit);
        let end = labels::search(&self.board, budget, self.starts, estimate, frontier, arrived)?;
        Ok(end.map(|end| frontier.trace(&end, trail)).is_some())
    }

    /// Reports each cell that a start reaches for at most `max_cost`. A cell's first report has
    /// its least cost; under a budget, dearer ones may follow.
    pub fn flood(&self, max_cost: f64, mut report: impl FnMut(Index, f64)) -> Result<(), Error> {
        let Self { board, starts, .. } = self;
        let small_steps =
            board.rules.moves == Moves::Four && board.rules.step_cost == StepCost::Entered;
        Scratch::with(|Scratch { frontier, wave, .. }| {
            let mut past_max = |at: Index, cost: f64| {
                if cost <= max_cost {
                    report(at, cost);
                }
                cost > max_cost
            };
            match (&self.budget, board.byte_costs()) {
                (Some(budget), _) => {
                    labels::search(board, budget, starts, &(), frontier, |at, cost, _| {
                        past_max(at, cost)
                    })?;
                }
                (None, Some(costs)) if small_steps => {
                    let size = board.rules.cell_size;
                    wave.flood(board, costs, starts, max_cost / size, |at, cost| {
                        report(at, cost * size)
                    });
                }
                (None, _) => _ = astar::search(board, starts, &(), frontier, past_max),
            }
            Ok(())
        })
    }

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

    fn trail<'a>(&'a self, cells: &'a [u32]) -> Trail<'a> {
        Trail { board: &self.board, budget: self.budget.as_ref(), cells }
    }
}
