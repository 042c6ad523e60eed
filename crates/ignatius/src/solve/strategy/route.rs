//! The top of the search for a route.

use super::{full_refills, rate};
use crate::model::{Error, Path};
use crate::solve::end_charges::EndCharges;
use crate::solve::plain;
use crate::solve::problem::Problem;

/// A cheapest route, or one within the gap.
pub(crate) fn route(problem: &Problem) -> Result<Option<Path>, Error> {
    let trip = &problem.trip;
    if trip.starts.is_empty() || trip.goals.is_empty() || problem.has_closed_via {
        return Ok(None);
    }
    let path = plain::unless_disconnected(problem, search)?;
    // A kernel looks little further than the max cost, but may come upon a route there.
    let is_bounded = problem.max_cost.is_finite();
    Ok(path.filter(|path| !is_bounded || path.cost(&trip.board) <= problem.max_cost))
}

#[inline(always)]
fn search(problem: &Problem) -> Result<Option<Path>, Error> {
    let Some(budget) = &problem.budget else { return plain::route(problem) };
    let ends = EndCharges::new(problem, budget)?;
    if ends.least.is_infinite() {
        Ok(None)
    } else if budget.refill_rate.is_some() {
        rate::route(problem, budget, &ends)
    } else {
        full_refills::route(problem, budget, &ends)
    }
}
