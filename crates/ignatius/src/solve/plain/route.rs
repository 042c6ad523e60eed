//! A whole route with no budget, with the help of any index.

use super::choice::Facts;
use super::disconnected::unless_disconnected;
use super::search::path_by;
use super::to_go::{Detail, ToGo};
use crate::index::{LandmarkHeuristic, Prepared};
use crate::kernels::{Heuristic, Trip, jump};
use crate::model::{Error, Path};
use crate::solve::dispatch;
use crate::solve::kernel::Kernel;
use crate::solve::probe::{self, Event};
use crate::solve::problem::Problem;

/// A shorter trip is not worth a look at the landmarks.
const LANDMARKS_LEAST_STEPS: f64 = 20.0;
/// Unless landmarks add so many steps to the octile distance, sweeps are over before they pay.
const LANDMARKS_LEAST_GAIN: f64 = 30.0;
/// Nor do landmarks help towards goals that are spread over more than this share of the trip.
const LANDMARKS_MOST_SPAN: f64 = 0.25;
/// Among more goals, one is likely to be near.
const BACKWARD_MOST_GOALS: usize = 256;

/// A lightest route through the vias. It looks little further than the max cost.
#[inline]
pub(crate) fn route(problem: &Problem) -> Result<Option<Path>, Error> {
    if problem.vias.is_empty() {
        direct(problem)
    } else if problem.vias.any_order {
        Ok(ToGo::searched(problem, Detail::Any)?.map(|(_, path)| path))
    } else {
        in_order(problem)
    }
}

/// Joins the routes from the starts to each via in turn, and on to the goals.
fn in_order(problem: &Problem) -> Result<Option<Path>, Error> {
    let mut path = Path::default();
    let mut starts = problem.trip.starts;
    for (via, goals) in problem.vias.cells.chunks(1).chain([problem.trip.goals]).enumerate() {
        let part = Problem { trip: Trip { starts, goals, ..problem.trip }, ..*problem };
        let Some(part) = unless_disconnected(&part, direct)? else { return Ok(None) };
        path.extend_to(&part, &problem.vias, via)?;
        starts = goals;
    }
    Ok(Some(path))
}

/// From the starts to the goals, whatever the vias.
fn direct(problem: &Problem) -> Result<Option<Path>, Error> {
    let (trip, ceiling) = (&problem.trip, problem.max_cost);
    let facts = Facts::of_route(problem, trip)?;
    if let Some(prepared) = problem.prepared
        && let Some(hierarchy) = prepared.hierarchy()
        && facts.with_climb(hierarchy.climb).choose() == Kernel::Hierarchy
    {
        let _running = dispatch::begin(Kernel::Hierarchy);
        match hierarchy.route(trip)? {
            Some(cells) if prepared.is_intact(&trip.board, &cells) => {
                return Ok(Some(trip.path(cells)?));
            }
            Some(_) => probe::note(Event::RouteWasEdited),
            None => return Ok(None),
        }
    }
    let kernel = facts.choose();
    let Some(landmarks) = landmarks(problem.prepared, trip, &facts, kernel) else {
        let trip = if is_better_backward(trip) { &trip.reversed() } else { trip };
        return path_by(kernel, problem, trip, ceiling, None);
    };
    probe::note(Event::UsedLandmarks);
    if kernel != Kernel::JumpPoints {
        return path_by(kernel, problem, trip, ceiling, Some(&landmarks));
    }
    let _running = dispatch::begin(kernel);
    let cells = jump::route(trip, problem.jump_map()?, &landmarks, ceiling)?;
    Ok(cells.map(|cells| trip.path(cells)).transpose()?)
}

/// The index's heuristic, where it saves more time than it takes.
#[inline]
fn landmarks<'a>(
    prepared: Option<&'a Prepared>,
    trip: &Trip<'a>,
    facts: &Facts,
    kernel: Kernel,
) -> Option<LandmarkHeuristic<'a>> {
    let prepared = prepared.filter(|_| facts.steps_apart > LANDMARKS_LEAST_STEPS)?;
    let landmarks = prepared.heuristic(trip)?;
    let gain = landmarks.to_go(trip.starts[0]) / trip.board.scale.least - facts.steps_apart;
    let pays = match kernel {
        Kernel::Sweeps | Kernel::Stencils => {
            gain > LANDMARKS_LEAST_GAIN && landmarks.is_fine(&trip.board)
        }
        _ => gain > LANDMARKS_LEAST_GAIN || facts.goals == 1,
    };
    let span = trip.board.lower_bound(trip.goals).span() as f64;
    (pays && span <= LANDMARKS_MOST_SPAN * facts.steps_apart).then_some(landmarks)
}

/// A heuristic aims at the box round a search's goals, so the smaller that is the better.
#[inline]
fn is_better_backward(trip: &Trip) -> bool {
    let span = |cells| trip.board.lower_bound(cells).span();
    (2..=BACKWARD_MOST_GOALS).contains(&trip.goals.len()) && span(trip.goals) > span(trip.starts)
}
