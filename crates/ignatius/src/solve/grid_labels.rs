//! Searches under a budget that go over the grid step by step. They suit short legs and dense stations,
//! and they answer whatever the search over stops cannot.

use super::end_charges::EndCharges;
use super::plain;
use super::probe::{self, Event};
use super::problem::Problem;
use crate::frontier::Ties;
use crate::index::LandmarkHeuristic;
use crate::kernels::labels::{Label, Labels};
use crate::kernels::network::{GridNetwork, Network};
use crate::kernels::pareto::{Gauge, Pareto};
use crate::kernels::{Trip, bottleneck, countdown};
use crate::model::{Budget, Error, Index, Made, Move, Path, Visit, memory};

/// Countdown finds the stops, and a plain search then finds the path to each.
pub(super) fn countdown_route(
    problem: &Problem,
    budget: &Budget,
    ends: &EndCharges,
) -> Result<Option<Path>, Error> {
    let Some(stops) = countdown::stops(&problem.trip, budget, ends.least, problem.max_cost)? else {
        return Ok(None);
    };
    let mut path = Path::default();
    let mut from = problem.trip.starts[0];
    for stop in stops {
        let leg = Trip { starts: &[from], goals: &[stop as Index], ..problem.trip };
        let leg = plain::path(problem, &leg, f64::INFINITY, None)?;
        path.extend(&leg.expect("countdown has walked each leg"))?;
        from = path.end();
    }
    Ok(Some(path))
}

/// `gap_helps` is whether a gap would have led to another kernel.
pub(super) fn labels_route(
    problem: &Problem,
    budget: &Budget,
    ends: &EndCharges,
    gap_helps: bool,
) -> Result<Option<Path>, Error> {
    let trip = &problem.trip;
    let labels = labels(problem, budget, gap_helps, |_| true);
    let landmarks = problem.prepared.and_then(|prepared| prepared.heuristic(trip));
    let found = match landmarks.filter(LandmarkHeuristic::is_consistent) {
        Some(landmarks) => {
            probe::note(Event::UsedLandmarks);
            labels.route(&landmarks, |at| ends.at(at))?
        }
        None => labels.route(&trip.board.lower_bound(trip.goals), |at| ends.at(at))?,
    };
    let Some((path, _)) = found else { return Ok(None) };
    let end_charge = ends.at(path.end());
    Ok(Some(path.scheduled(&trip.board, budget, end_charge)?))
}

pub(super) fn labels<'a, Keeps: Fn(Label) -> bool>(
    problem: &'a Problem,
    budget: &'a Budget,
    gap_helps: bool,
    keeps: Keeps,
) -> Labels<'a, Keeps> {
    Labels {
        trip: &problem.trip,
        budget,
        used_at_start: budget.used_at_start(),
        max_cost: problem.max_cost,
        memory_limit: problem.memory_limit(gap_helps),
        keeps,
    }
}

/// A cheapest route that is within the max cost.
pub(super) fn pareto_route(
    problem: &Problem,
    budget: &Budget,
    ends: &EndCharges,
    to_go: &dyn Fn(Index, Made, Gauge) -> f64,
    gap_helps: bool,
) -> Result<Option<Path>, Error> {
    let board = &problem.trip.board;
    let last = &|at| ends.last_edge(ends.at(at), board.model.charging_time);
    let mut grid = GridNetwork { trip: &problem.trip, vias: problem.vias, budget, last };
    let Some(states) =
        pareto(problem, budget, gap_helps).search(&mut grid, to_go, &mut |_, _| {})?
    else {
        return Ok(None);
    };
    let arrivals = states.iter().filter_map(|&(state, by)| Some((grid.cell(state)?, by)));
    let mut path = Path::traced(board, arrivals)?;
    let (vias, mut index, mut made) = (problem.vias, 0, 0);
    for &(state, by) in states[1..].iter().rev() {
        index += usize::from(by != Move::NONE);
        while let Some((via, after)) = vias.next(made).find(|&(via, _)| vias.has(state.made, via)) {
            memory::push(&mut path.visits, Visit { index, drain: vias.drain(via) })?;
            made = after;
        }
    }
    let end_charge = ends.at(path.end());
    Ok(Some(path.scheduled(board, budget, end_charge)?))
}

/// Reports what cells cost. A cell may be reported with several costs.
pub(super) fn pareto_field(
    problem: &Problem,
    budget: &Budget,
    report: &mut dyn FnMut(Index, &[f64]),
) -> Result<(), Error> {
    let mut grid = GridNetwork { trip: &problem.trip, vias: problem.vias, budget, last: &|_| None };
    let report = &mut |at, cost| report(at, &[cost]);
    pareto(problem, budget, false).search(&mut grid, &|_, _, _| 0.0, report).map(drop)
}

/// As [`bottleneck::least_range`].
pub(super) fn least_range(
    problem: &Problem,
    budget: &Budget,
    ends: &EndCharges,
    at_least: f64,
) -> Result<Option<f64>, Error> {
    let last = &|at| ends.last_edge(ends.at(at), 0.0);
    let mut grid = GridNetwork { trip: &problem.trip, vias: problem.vias, budget, last };
    bottleneck::least_range(
        &mut grid,
        budget,
        at_least,
        problem.memory_limit(false),
        problem.trip.watch,
    )
}

fn pareto<'a>(problem: &'a Problem, budget: &'a Budget, gap_helps: bool) -> Pareto<'a> {
    let Trip { board, watch, .. } = &problem.trip;
    let (ties, memory_limit) = (Ties::for_labels(board), problem.memory_limit(gap_helps));
    Pareto { board, budget, ceiling: problem.max_cost, ties, memory_limit, watch }
}
