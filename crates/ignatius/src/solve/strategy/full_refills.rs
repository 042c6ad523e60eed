//! Routes and fields under a budget with no refill rate.

use super::choice::Choice;
use crate::kernels::{Trip, bitboard, floods};
use crate::model::{Budget, Error, Index, Path};
use crate::solve::end_charges::EndCharges;
use crate::solve::kernel::{Kernel, Survey};
use crate::solve::plain::{self, Detail, ToGo};
use crate::solve::probe::{self, Event};
use crate::solve::problem::Problem;
use crate::solve::stops::{Heuristic, Outcome, StopSearch, Surveyor};
use crate::solve::{dispatch, grid_labels};

/// Some goal's end charge must be finite.
pub(super) fn route(
    problem: &Problem,
    budget: &Budget,
    ends: &EndCharges,
) -> Result<Option<Path>, Error> {
    let ends_differ = problem.trip.board.model.charging_time > 0.0 && !ends.are_equal;
    let choice = Choice::new(problem, budget, ends_differ)?;
    route_by(choice.kernel(), &choice, problem, budget, ends)
}

fn route_by(
    kernel: Kernel,
    choice: &Choice,
    problem: &Problem,
    budget: &Budget,
    ends: &EndCharges,
) -> Result<Option<Path>, Error> {
    let trip = &problem.trip;
    // The cheapest of all routes is the answer if it fits. Where that is likely, a plain search comes first.
    if choice.tries_plain_first(kernel) {
        let Some(cheapest) = plain::route(problem)? else { return Ok(None) };
        if fits(&cheapest, problem, budget, ends) {
            return Ok(Some(cheapest));
        }
    }
    // The search for the cost to go finds that route too, so it gets the same test.
    let detail = choice.detail(kernel);
    let mut cost_to_go = None;
    if let Some(detail) = detail {
        let Some((to_go, cheapest)) = ToGo::searched(problem, detail)? else { return Ok(None) };
        if probe::forced() != Some(kernel) && fits(&cheapest, problem, budget, ends) {
            return Ok(Some(cheapest));
        }
        cost_to_go = Some(to_go);
    }
    let heuristic = |survey| {
        let cost = cost_to_go.unwrap_or_else(|| ToGo::by_lower_bound(trip));
        let heuristic = Heuristic::new(problem, budget, ends.least, cost);
        heuristic.sharpened(problem, ends, survey, detail.unwrap_or(Detail::Any))
    };

    let running = dispatch::begin(kernel);
    match kernel {
        Kernel::Bitboards => {
            let cells = bitboard::route(trip, budget, ends.least);
            Ok(cells.map(|cells| trip.path(cells)).transpose()?)
        }
        Kernel::Countdown => grid_labels::countdown_route(problem, budget, ends),
        Kernel::Labels => grid_labels::labels_route(problem, budget, ends, choice.gap_helps()),
        Kernel::Stops(survey) => {
            let Some(heuristic) = heuristic(survey)? else { return Ok(None) };
            let surveyor = Surveyor::new(problem, budget, ends, survey, heuristic.potentials())?;
            let outcome = StopSearch::new(surveyor).route(&heuristic)?;
            drop((heuristic, running));
            match outcome {
                Outcome::Route(path) => Ok(Some(path)),
                Outcome::NoRoute => Ok(None),
                Outcome::TooManyGuesses => {
                    route_by(Kernel::Stops(Survey::Guided), choice, problem, budget, ends)
                }
            }
        }
        Kernel::Pareto => {
            // It takes the heuristic that serves vias.
            let Some(heuristic) = heuristic(Survey::Measured)? else { return Ok(None) };
            let to_go = |at, made, gauge| heuristic.at(at, made, gauge);
            grid_labels::pareto_route(problem, budget, ends, &to_go, false)
        }
        _ => unreachable!("{kernel:?} finds no route under a budget"),
    }
}

/// Whether a path needs no refill that takes time, and pays nothing more for where it ends.
fn fits(path: &Path, problem: &Problem, budget: &Budget, ends: &EndCharges) -> bool {
    let (board, end_charge) = (&problem.trip.board, ends.at(path.end()));
    let fits = path.lasts(board, budget, end_charge)
        && (board.model.charging_time == 0.0 || end_charge == ends.least);
    if fits {
        probe::note(Event::CheapestFitted);
    }
    fits
}

/// As [`field`](super::field), for a problem with no goals. Pareto takes a refill rate too.
pub(super) fn field(
    problem: &Problem,
    budget: &Budget,
    report: &mut dyn FnMut(Index, &[f64]),
) -> Result<(), Error> {
    let (trip, max_cost) = (problem.trip, problem.max_cost);
    let choice = Choice::new(problem, budget, false)?;
    let kernel = choice.kernel();
    if kernel != Kernel::Floods
        && choice.tries_plain_first(kernel)
        && floods::without_refills(&mut plain::wave(trip)?, budget, max_cost, &mut *report)?
    {
        return Ok(());
    }
    let _running = dispatch::begin(kernel);
    match kernel {
        Kernel::Floods => {
            let blank = || plain::wave(Trip { starts: &[], ..trip });
            floods::field(plain::wave(trip)?, blank, budget, max_cost, report)
        }
        Kernel::Labels => grid_labels::labels(problem, budget, false).field(report),
        _ => grid_labels::pareto_field(problem, budget, report),
    }
}
