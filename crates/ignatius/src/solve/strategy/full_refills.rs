//! Routes and fields under a budget with no refill rate.

use super::choice::Choice;
use crate::kernels::labels::Label;
use crate::kernels::pareto::Gauge;
use crate::kernels::{Trip, bitboard, floods};
use crate::model::{Budget, Error, Index, Path, memory};
use crate::solve::end_charges::EndCharges;
use crate::solve::kernel::{Kernel, Survey};
use crate::solve::plain::{self, Detail, ToGo};
use crate::solve::probe::{self, Event};
use crate::solve::problem::Problem;
use crate::solve::stops::{Heuristic, Outcome, StopSearch, Surveyor};
use crate::solve::{coarse, dispatch, grid_labels};

/// So many coarse labels give a route that leaves few exact ones to try.
const LABELS_A_CELL: f64 = 16.0;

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
    let (mut cost_to_go, mut plain_route) = (None, None);
    if let Some(detail) = detail {
        let Some((to_go, cheapest)) = ToGo::searched(problem, detail)? else { return Ok(None) };
        if probe::forced() != Some(kernel) && fits(&cheapest, problem, budget, ends) {
            return Ok(Some(cheapest));
        }
        (cost_to_go, plain_route) = (Some(to_go), Some(cheapest));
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
        Kernel::BoundedLabels => {
            let Some(heuristic) = heuristic(Survey::Guided)? else { return Ok(None) };
            bounded_labels(problem, budget, ends, &heuristic)
        }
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
            let search = |max_cost| {
                let within = Problem { max_cost, ..*problem };
                grid_labels::pareto_route(&within, budget, ends, &to_go, false)
            };
            let good = match plain_route.filter(|_| problem.accuracy().has_gap) {
                Some(cheapest) => coarse::route(problem, budget, ends, &cheapest, LABELS_A_CELL)?,
                None => None,
            };
            improved(problem, budget, ends, good, search)
        }
        _ => unreachable!("{kernel:?} finds no route under a budget"),
    }
}

/// The exact search keeps only the labels that can finish, and that might beat a coarse route.
fn bounded_labels(
    problem: &Problem,
    budget: &Budget,
    ends: &EndCharges,
    heuristic: &Heuristic,
) -> Result<Option<Path>, Error> {
    let trip = &problem.trip;
    let coarse = coarse::Search::new(problem, budget, ends, LABELS_A_CELL)?;
    let good = coarse.path(trip, budget.used_at_start(), |at| ends.at(at))?;
    improved(problem, budget, ends, good.map(|(path, _)| path), |to_beat| {
        let keeps = |label: Label| {
            let gauge = Gauge { cost: label.cost, used: label.used, initial_charge: 0.0 };
            coarse.can_finish(label) && label.cost + heuristic.at(label.at, 0, gauge) <= to_beat
        };
        let labels = grid_labels::labels(problem, budget, !problem.is_proportional(), keeps);
        Ok(labels.route(&coarse.to_go, |at| ends.at(at))?.map(|(path, _)| path))
    })
}

/// The cheapest route up to some cost, if a `search` finds one that beats a `good` one by more than the gap.
/// Otherwise the good one.
fn improved(
    problem: &Problem,
    budget: &Budget,
    ends: &EndCharges,
    good: Option<Path>,
    search: impl FnOnce(f64) -> Result<Option<Path>, Error>,
) -> Result<Option<Path>, Error> {
    let (board, accuracy) = (&problem.trip.board, problem.accuracy());
    let scheduled = |path: Path| {
        let end_charge = ends.at(path.end());
        path.scheduled(board, budget, end_charge)
    };
    // Where steps pay for their charging, so does a goal for its end charge.
    let cost = |path: &Path| {
        path.cost(board) + board.model.charging_time * (ends.at(path.end()) - ends.least)
    };
    let good = good.map(scheduled).transpose()?;
    let to_beat = good.as_ref().map_or(problem.max_cost, |good| cost(good) / accuracy.enough);
    Ok(match search(to_beat)? {
        Some(better) => Some(scheduled(better)?),
        None => good.map(|good| Path { lower_bound: accuracy.has_gap.then_some(to_beat), ..good }),
    })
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
        && plain_field_fits(problem, budget, report)?
    {
        return Ok(());
    }
    let _running = dispatch::begin(kernel);
    match kernel {
        Kernel::Floods => {
            let blank = || plain::wave(Trip { starts: &[], ..trip });
            floods::field(plain::wave(trip)?, blank, budget, max_cost, report)
        }
        Kernel::Labels => grid_labels::labels(problem, budget, false, |_| true)
            .field(|label| report(label.at, &[label.cost])),
        _ => grid_labels::pareto_field(problem, budget, report),
    }
}

/// Reports the field with no budget, if the budget lasts along the path to every cell of it.
fn plain_field_fits(
    problem: &Problem,
    budget: &Budget,
    report: &mut dyn FnMut(Index, &[f64]),
) -> Result<bool, Error> {
    let (trip, max_cost) = (problem.trip, problem.max_cost);
    let mut wave = plain::wave(trip)?;
    wave.run(max_cost, None)?;
    let mut used = memory::zeroed::<f64>(trip.board.layout.len())?;
    trip.starts.iter().for_each(|&start| used[start] = budget.used_at_start());
    let mut fits = true;
    wave.each_step(max_cost, |from, to, by| {
        let before = if budget.refills_freely(from) { 0.0 } else { used[from] };
        used[to] = trip.board.used_after(before, trip.board.step(from, to, by));
        fits &= used[to] <= budget.limit;
    })?;
    if fits {
        probe::note(Event::CheapestFitted);
        let mut within = Vec::new();
        wave.take_gains(|first, costs| {
            within.clear();
            within.extend(
                costs.iter().map(|&cost| if cost <= max_cost { cost } else { f64::INFINITY }),
            );
            report(first, &within);
        })?;
    }
    Ok(fits)
}
