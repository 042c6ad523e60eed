//! The top of the search for a route.

use super::{full_refills, rate};
use crate::model::{Budget, Error, Path};
use crate::solve::end_charges::EndCharges;
use crate::solve::problem::Problem;
use crate::solve::{homing, plain};

/// A cheapest route, or one within the gap.
pub(crate) fn route(problem: &Problem) -> Result<Option<Path>, Error> {
    let trip = &problem.trip;
    if trip.starts.is_empty()
        || trip.goals.is_empty()
        || problem.has_closed_via
        || problem.max_cost < 0.0
    {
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
    } else if budget.is_below_reserve() {
        from_below_reserve(problem, budget, &ends)
    } else if budget.refill_rate.is_some() {
        rate::route(problem, budget, &ends)
    } else {
        full_refills::route(problem, budget, &ends)
    }
}

fn from_below_reserve(
    problem: &Problem,
    budget: &Budget,
    ends: &EndCharges,
) -> Result<Option<Path>, Error> {
    let (mut best, mut least, mut bound) = (None, f64::INFINITY, f64::INFINITY);
    homing::each_departure(problem, budget, |departure| {
        let Some(rest) = route(&departure.onward)? else { return Ok(()) };
        let path = departure.followed_by(&rest, ends)?;
        let cost = path.cost(&problem.trip.board);
        bound = bound.min(path.lower_bound.unwrap_or(cost));
        if cost < least {
            (best, least) = (Some(path), cost);
        }
        Ok(())
    })?;
    Ok(best.map(|path| Path { lower_bound: (bound < least).then_some(bound), ..path }))
}
