//! Whether there is a route, and the least range that has one, where descents may give charge back.
//!
//! How much overflows depends on the range, so no one search finds the least, and this bisects. A range that is too
//! short still tells of one that will do: the least, over the cells, of what it takes to get there plus what it
//! takes to go on. Once the range is near enough for all legs but one, that is the answer.

use crate::model::tolerance::STEP_SLACK;
use crate::model::{Budget, Error, memory};
use crate::solve::end_charges::EndCharges;
use crate::solve::problem::Problem;
use crate::solve::range;

/// The first range above 0 that is tried, in typical steps.
const FIRST_RANGE: f64 = 16.0;

/// For vias in order: the least use after the stop at each that can be made, and whether there is a route.
pub(super) fn uses_at_vias(
    problem: &Problem,
    budget: &Budget,
    ends: &EndCharges,
) -> Result<(Vec<f64>, bool), Error> {
    let (trip, mut uses) = (problem.trip, memory::with_room(problem.vias.cells.len())?);
    let mut wave = range::least_uses(trip, budget)?;
    for (number, &via) in problem.vias.cells.iter().enumerate() {
        let used = wave.amount(via) + problem.vias.drain(number);
        if used > budget.limit {
            return Ok((uses, false));
        }
        uses.push(used);
        drop(wave);
        wave = range::after_refills(trip, budget, [(via, used)])?;
    }
    Ok((uses, trip.goals.iter().any(|&goal| wave.amount(goal) + ends.at(goal) <= budget.limit)))
}

/// For a traveller that starts full. Some range must have a route.
pub(super) fn least_range(problem: &Problem, budget: &Budget) -> Result<f64, Error> {
    let first = FIRST_RANGE * budget.drain_scale.typical;
    let (mut too_short, mut enough, mut trial) = (0.0, f64::INFINITY, 0.0);
    while too_short < enough * (1.0 - STEP_SLACK) {
        let known = known_to_suffice(problem, &Budget { limit: trial, ..*budget })?;
        if known > trial {
            too_short = trial;
        }
        trial = if trial < known && known < enough {
            (known * (1.0 - STEP_SLACK)).max(trial.next_up())
        } else if known.min(enough).is_finite() {
            too_short.midpoint(known.min(enough))
        } else {
            (2.0 * trial).max(first).max(f64::MIN_POSITIVE)
        };
        enough = enough.min(known);
    }
    Ok(enough)
}

/// The budget's limit if that has a route, and else a greater one that has, or infinity.
fn known_to_suffice(problem: &Problem, budget: &Budget) -> Result<f64, Error> {
    let (trip, vias, ends) = (problem.trip, problem.vias, EndCharges::new(problem, budget)?);
    let (uses, has_route) = uses_at_vias(problem, budget, &ends)?;
    if has_route {
        return Ok(budget.limit);
    }
    // Backward, until the budget runs out that way too. The leg that is too long is in a part that both ways get to.
    let mut ends = memory::collect(trip.goals.iter().map(|&goal| (goal, ends.at(goal))))?;
    let mut known = f64::INFINITY;
    for part in (0..=vias.cells.len()).rev() {
        let (needs, via) =
            (range::after_refills(trip.reversed(), budget, ends)?, part.checked_sub(1));
        if part <= uses.len() {
            let used = match via {
                Some(via) => range::after_refills(trip, budget, [(vias.cells[via], uses[via])])?,
                None => range::least_uses(trip, budget)?,
            };
            let through = trip.board.layout.indices().map(|at| used.amount(at) + needs.amount(at));
            known = through.fold(known, f64::min);
        }
        let Some(via) = via.filter(|&via| needs.amount(vias.cells[via]) <= budget.limit) else {
            break;
        };
        ends = vec![(vias.cells[via], needs.amount(vias.cells[via]) + vias.drain(via))];
    }
    Ok(known.max(budget.limit.next_up()))
}
