//! Whether there is a route, and the least capacity that has one. Cost plays no part in either.

use super::choice::{Choice, FEW_STATIONS};
use super::regained::{self, uses_at_vias};
use super::route::route;
use crate::kernels::range;
use crate::kernels::widening::{self, Arrival};
use crate::model::{Budget, Error, Metric, memory};
use crate::solve::end_charges::EndCharges;
use crate::solve::kernel::{Kernel, Survey};
use crate::solve::probe::{self, Event};
use crate::solve::problem::Problem;
use crate::solve::range::drain_wave;
use crate::solve::stops::{StopSearch, Surveyor};
use crate::solve::{dispatch, grid_labels, homing};

/// The search among many stations first tries a range of so many typical steps.
const FIRST_RANGE: f64 = 16.0;

pub(crate) fn has_route(problem: &Problem) -> Result<bool, Error> {
    let Some(budget) = problem.budget.as_ref().filter(|_| problem.max_cost.is_infinite()) else {
        return Ok(route(problem)?.is_some());
    };
    homing::at_reserve_or_above(problem, budget, |problem, budget| {
        let trip = problem.trip;
        if trip.starts.is_empty() || trip.goals.is_empty() || problem.has_closed_via {
            return Ok(false);
        }
        let ends = EndCharges::new(problem, budget)?;
        if problem.vias.is_empty() || trip.board.model.descent_gain > 0.0 {
            Ok(uses_at_vias(problem, budget, &ends)?.1)
        } else {
            Ok(range_through_vias(problem, budget, &ends, budget.limit)?.is_some())
        }
    })
}

/// For a traveller that starts full.
pub(crate) fn min_capacity(problem: &Problem, budget: &Budget) -> Result<Option<f64>, Error> {
    let budget = budget.unlimited();
    let ends = EndCharges::new(problem, &budget)?;
    let range = if problem.has_closed_via {
        None
    } else if problem.trip.board.model.descent_gain > 0.0 {
        is_open_to_any_range(problem, &ends)?
            .then(|| regained::least_range(problem, &budget))
            .transpose()?
    } else if problem.vias.is_empty() {
        range_part_by_part(problem, &budget, &ends, 0.0)?
    } else {
        range_through_vias(problem, &budget, &ends, 0.0)?
    };
    Ok(range.map(|range| range + budget.reserve))
}

/// Whether there is a route with no budget, to a goal that has an end charge.
fn is_open_to_any_range(problem: &Problem, ends: &EndCharges) -> Result<bool, Error> {
    let mut goals = memory::collect(problem.trip.goals.iter().copied())?;
    goals.retain(|&goal| ends.at(goal).is_finite());
    // Jump points can often tell by drain, where they could not by cost.
    has_route(&problem.with_goals(&goals).plain_by(Metric::DRAIN))
}

/// The least range that has a route, or `at_least` if that is more. `None` if the budget's is too little.
fn range_through_vias(
    problem: &Problem,
    budget: &Budget,
    ends: &EndCharges,
    mut at_least: f64,
) -> Result<Option<f64>, Error> {
    let model = problem.trip.board.model.without_rate();
    let problem = &Problem { max_cost: f64::INFINITY, ..problem.under(&model) };
    if !is_open_to_any_range(problem, ends)? {
        return Ok(None);
    }
    let kernel = Choice::new(problem, budget, false)?.kernel();
    // The search over stops takes a wave from each station, and that by parts a longer one from each via.
    let stations_outnumber = budget.stations.count() > FEW_STATIONS.max(problem.vias.cells.len());
    if stations_outnumber || kernel == Kernel::Pareto {
        let through = |vias, at_least| {
            range_part_by_part(&Problem { vias, ..*problem }, budget, ends, at_least)
        };
        let as_listed = through(problem.vias, at_least)?;
        let meets = |bound| as_listed.is_some_and(|range| range * budget.margin() <= bound);
        if !problem.vias.any_order || meets(at_least) {
            return Ok(as_listed);
        }
        // No order needs less than one via alone does, and among many stations most need no more.
        for number in 0..problem.vias.cells.len() {
            let Some(alone) = through(problem.vias.only(number), at_least)? else {
                return Ok(None);
            };
            if meets(alone) {
                return Ok(as_listed);
            }
            at_least = alone;
        }
    }
    range_on_a_network(problem, budget, ends, at_least, kernel)
}

/// The same by a bottleneck search, of the grid's steps or of the graph of stops.
fn range_on_a_network(
    problem: &Problem,
    budget: &Budget,
    ends: &EndCharges,
    at_least: f64,
    kernel: Kernel,
) -> Result<Option<f64>, Error> {
    let _running = dispatch::begin(kernel);
    if kernel == Kernel::Pareto {
        return grid_labels::least_range(problem, budget, ends, at_least);
    }
    // A stop's segments take a search of the whole range, so many stations call for a short one.
    let mut trial = *budget;
    if budget.stations.count() > FEW_STATIONS {
        trial.limit = (FIRST_RANGE * budget.drain_scale.typical).clamp(at_least, budget.limit);
    }
    loop {
        let mut surveyor = Surveyor::new(problem, &trial, ends, Survey::Measured, None)?;
        surveyor.counts_costs = false;
        let range = StopSearch::new(surveyor).least_range(at_least)?;
        if range.is_some() || trial.limit == budget.limit {
            return Ok(range);
        }
        trial.limit = (2.0 * trial.limit).max(f64::MIN_POSITIVE).min(budget.limit);
    }
}

/// The same for any vias in the order listed, with one wave for each part of the trip.
fn range_part_by_part(
    problem: &Problem,
    budget: &Budget,
    ends: &EndCharges,
    at_least: f64,
) -> Result<Option<f64>, Error> {
    let (trip, mut starts) = (problem.trip, problem.trip.starts);
    let mut arrivals = vec![Arrival { range: at_least, used: budget.used_at_start() }];
    for (number, via) in problem.vias.cells.iter().enumerate() {
        let drain = problem.vias.drain(number);
        let backward = drain_wave(trip.reversed(), budget, [(*via, drain)])?;
        let from_a_station = Some(range::to_nearest_station(backward, budget)?);
        let stop = |at| if at == *via { drain } else { f64::INFINITY };
        let wave = drain_wave(trip, budget, [])?;
        arrivals = widening::arrivals(wave, budget, starts, &arrivals, stop, from_a_station)?;
        if arrivals.len() > 1 {
            probe::note(Event::ViaHadSeveralArrivals);
        }
        starts = std::slice::from_ref(via);
    }
    let wave = drain_wave(trip, budget, [])?;
    let at_goals = widening::arrivals(wave, budget, starts, &arrivals, |at| ends.at(at), None)?;
    Ok(at_goals.first().map(|arrival| arrival.range))
}
