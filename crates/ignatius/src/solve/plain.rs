//! Searches in which no budget counts.

use std::sync::Arc;

use super::Problem;
use super::choice::{
    BACKWARD_MOST_GOALS, Facts, Kernel, LANDMARKS_LEAST_GAIN, LANDMARKS_LEAST_STEPS,
    LANDMARKS_MOST_SPAN, pick,
};
use super::probe::{self, Event};
use crate::index::{LandmarkHeuristic, Prepared};
use crate::kernels::astar::AStar;
use crate::kernels::jump::{self, JumpMap};
use crate::kernels::sweep::{self, Sweep};
use crate::kernels::{Guide, Heuristic, Octile, Trip, Until, Wave};
use crate::model::{Error, Index};

/// The cells of a cheapest route within the max cost, with the help of any index.
pub(super) fn route(problem: &Problem) -> Result<Option<Vec<u32>>, Error> {
    let (trip, ceiling) = (&problem.trip, problem.max_cost);
    let (facts, hierarchy) =
        (route_facts(problem, trip)?, problem.prepared.and_then(Prepared::hierarchy));
    let mut kernel = pick(&Facts { climb: hierarchy.map(|hierarchy| hierarchy.climb), ..facts });
    if let (Kernel::Hierarchy, Some(prepared), Some(hierarchy)) =
        (kernel, problem.prepared, hierarchy)
    {
        match hierarchy.route(trip)? {
            Some(cells) if !prepared.is_intact(&trip.board, &cells) => {
                probe::note(Event::RouteWasEdited)
            }
            answer => return Ok(answer),
        }
        kernel = pick(&facts);
    }
    match landmarks(problem, &facts, kernel) {
        Some(landmarks) if kernel == Kernel::JumpPoints => {
            jump::route(trip, jump_map(problem)?, &landmarks, ceiling)
        }
        Some(landmarks) => run(kernel, problem, trip, ceiling, Some(&landmarks)),
        None if is_better_backward(trip) => {
            let mut cells = run(kernel, problem, &trip.reversed(), ceiling, None)?;
            cells.iter_mut().for_each(|cells| cells.reverse());
            Ok(cells)
        }
        None => run(kernel, problem, trip, ceiling, None),
    }
}

/// The index's heuristic, where it saves more time than it takes.
#[inline]
fn landmarks<'a>(
    problem: &Problem<'a>,
    facts: &Facts,
    kernel: Kernel,
) -> Option<LandmarkHeuristic<'a>> {
    let trip = &problem.trip;
    let prepared = problem.prepared.filter(|_| facts.steps_apart > LANDMARKS_LEAST_STEPS)?;
    let landmarks = prepared.heuristic(trip)?;
    let gain = landmarks.to_go(trip.starts[0]) / trip.board.scale.least - facts.steps_apart;
    let pays = match kernel {
        Kernel::Sweeps => gain > LANDMARKS_LEAST_GAIN && landmarks.is_fine(&trip.board),
        _ => gain > LANDMARKS_LEAST_GAIN || facts.goals == 1,
    };
    let is_scattered = Octile::new(&trip.board, trip.goals).span() as f64
        > LANDMARKS_MOST_SPAN * facts.steps_apart;
    (pays && !is_scattered).then_some(landmarks)
}

/// A heuristic aims at the box round a search's goals, so the smaller that is the better.
#[inline]
fn is_better_backward(trip: &Trip) -> bool {
    let span = |cells| Octile::new(&trip.board, cells).span();
    (2..=BACKWARD_MOST_GOALS).contains(&trip.goals.len()) && span(trip.goals) > span(trip.starts)
}

/// The cells of a lightest way for one leg of a problem, if one weighs no more than `ceiling`. A
/// leg is too short for the index to pay.
pub(super) fn leg(
    problem: &Problem,
    trip: &Trip,
    ceiling: f64,
    guide: Guide,
) -> Result<Option<Vec<u32>>, Error> {
    run(pick(&route_facts(problem, trip)?), problem, trip, ceiling, guide)
}

fn run(
    kernel: Kernel,
    problem: &Problem,
    trip: &Trip,
    ceiling: f64,
    guide: Guide,
) -> Result<Option<Vec<u32>>, Error> {
    match kernel {
        Kernel::JumpPoints => {
            let octile = Octile::new(&trip.board, trip.goals);
            match jump::route(trip, jump_map(problem)?, &octile, ceiling) {
                // Jumps reserve a table for every cell, where sweeps take only the tiles they reach.
                Err(Error::OutOfMemory { .. }) => sweep::route(trip, ceiling, guide),
                answer => answer,
            }
        }
        Kernel::Sweeps => sweep::route(trip, ceiling, guide),
        _ => {
            let mut search = AStar::new(*trip)?;
            search.run(Until::Goal, ceiling, guide)?.map(|goal| search.trace(goal)).transpose()
        }
    }
}

/// Reports the least weights up to `ceiling` once each, in runs along a row: the first cell, and a
/// weight for each. Infinity says nothing.
pub(super) fn flood(
    trip: &Trip,
    ceiling: f64,
    report: impl FnMut(Index, &[f64]),
) -> Result<(), Error> {
    let trip = trip.without_goals();
    if pick(&facts(&trip)) == Kernel::Sweeps {
        sweep::flood(&trip, ceiling, report)
    } else {
        let mut search = AStar::new(trip)?;
        search.run(Until::Ceiling, ceiling, None)?;
        search.take_gains(report)
    }
}

/// A wave that has yet to leave the trip's starts.
pub(super) fn wave(trip: Trip) -> Result<Wave, Error> {
    match pick(&facts(&trip.without_goals())) {
        Kernel::Sweeps => Sweep::new(trip).map(Wave::Sweep),
        _ => AStar::new(trip).map(Wave::AStar),
    }
}

/// The facts of a trip, less those that take work to find.
#[inline(always)]
pub(super) fn facts(trip: &Trip) -> Facts {
    let octile = Octile::new(&trip.board, trip.goals);
    let steps_from = |&start| octile.to_go(start) / trip.board.scale.least;
    Facts {
        features: trip.board.features,
        rows: trip.board.layout.rows,
        cols: trip.board.layout.cols,
        places: trip.board.layout.len(),
        starts: trip.starts.len(),
        goals: trip.goals.len(),
        steps_apart: trip.starts.iter().map(steps_from).reduce(f64::min).unwrap_or(0.0),
        clutter: None,
        climb: None,
        budget: None,
    }
}

#[inline(always)]
pub(super) fn route_facts(problem: &Problem, trip: &Trip) -> Result<Facts, Error> {
    let mut facts = facts(trip);
    if Kernel::JumpPoints.can_answer(&facts) {
        facts.clutter = Some(jump_map(problem)?.clutter(&trip.board.layout));
    }
    Ok(facts)
}

#[inline]
fn jump_map<'a>(problem: &Problem<'a>) -> Result<&'a JumpMap, Error> {
    if let Some(map) = problem.jump_map.get() {
        return Ok(map);
    }
    // Made outside the lock, which a forked process could otherwise wait on for ever.
    let board = &problem.trip.board;
    let map = Arc::new(JumpMap::new(&board.layout, board.costs, problem.trip.watch)?);
    Ok(problem.jump_map.get_or_init(|| map))
}
