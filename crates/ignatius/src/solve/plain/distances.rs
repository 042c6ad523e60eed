//! The least weights from one place to several.

use super::choice::Facts;
use super::search;
use crate::kernels::{Guide, Heuristic, Trip, Wave};
use crate::model::tolerance::MARGIN;
use crate::model::{Error, Index, Path, memory};
use crate::solve::kernel::Kernel;
use crate::solve::problem::Problem;

/// So many jump point searches take less time than one wave to all their goals.
const MOST_JUMP_SEARCHES: usize = 32;

/// The least weight from a trip's starts to each of its goals. Those past `ceiling` are infinite.
pub(crate) fn distances(problem: &Problem, trip: &Trip, ceiling: f64) -> Result<Vec<f64>, Error> {
    guided_distances(problem, trip, ceiling, None)
}

/// The same, with a guide that is 0 at each goal.
pub(crate) fn guided_distances(
    problem: &Problem,
    trip: &Trip,
    ceiling: f64,
    guide: Guide,
) -> Result<Vec<f64>, Error> {
    match trip.goals {
        [] => Ok(Vec::new()),
        goals if goals.len() == 1 || jumps_pay(problem, trip, goals)? => {
            one_by_one(problem, trip, goals, ceiling, guide)
        }
        goals => {
            let mut wave = search::wave(*trip)?;
            wave.run_to_goal(ceiling * (1.0 + MARGIN), guide)?;
            by_wave(&mut wave, goals, ceiling, guide)
        }
    }
}

/// A cheapest path to each set of goals, within the max cost.
pub(crate) fn paths(problem: &Problem, places: &[&[Index]]) -> Result<Vec<Option<Path>>, Error> {
    let (trip, ceiling) = (problem.trip, problem.max_cost * (1.0 + MARGIN));
    let is_within = |path: &Path| path.cost(&trip.board) <= problem.max_cost;
    let mut paths = memory::collect(places.iter().map(|_| None))?;
    let mut waiting = memory::collect(places.iter().zip(&mut paths))?;
    waiting.retain(|(goals, _)| !goals.is_empty());
    if waiting.len() == 1 || jumps_pay(problem, &trip, trip.goals)? {
        for (goals, path) in waiting {
            *path =
                search::path(problem, &Trip { goals, ..trip }, ceiling, None)?.filter(is_within);
        }
        return Ok(paths);
    }
    let (mut wave, mut front) = (search::wave(trip.without_goals())?, 0.0);
    while !waiting.is_empty() && front <= ceiling.min(f64::MAX) {
        let further = wave.next_ceiling()?.min(ceiling);
        wave.run(further, None)?;
        front = wave.next_key()?;
        let mut unreached = Vec::new();
        for (goals, path) in waiting {
            let nearest =
                goals.iter().map(|&at| (wave.amount(at), at)).min_by(|a, b| a.0.total_cmp(&b.0));
            match nearest.filter(|&(amount, _)| amount < front) {
                Some((_, end)) => *path = Some(wave.path(end)?).filter(is_within),
                None => memory::push(&mut unreached, (goals, path))?,
            }
        }
        waiting = unreached;
    }
    Ok(paths)
}

/// Whether a search for each of some targets is quicker than one wave.
pub(super) fn jumps_pay(problem: &Problem, trip: &Trip, targets: &[Index]) -> Result<bool, Error> {
    let to_first = Trip { goals: &targets[..1], ..*trip };
    Ok(targets.len() <= MOST_JUMP_SEARCHES
        && Facts::of_route(problem, &to_first)?.choose() == Kernel::JumpPoints)
}

pub(super) fn one_by_one(
    problem: &Problem,
    trip: &Trip,
    targets: &[Index],
    ceiling: f64,
    guide: Guide,
) -> Result<Vec<f64>, Error> {
    let weigh = |&target: &Index| {
        let trip = Trip { goals: &[target], ..*trip };
        let path = search::path(problem, &trip, ceiling * (1.0 + MARGIN), guide)?;
        Ok(path.map_or(f64::INFINITY, |path| within(weight(&trip, &path), ceiling)))
    };
    targets.iter().map(weigh).collect()
}

/// By a trip's metric.
pub(crate) fn weight(trip: &Trip, path: &Path) -> f64 {
    let board = if trip.board.backward { trip.board.reversed() } else { trip.board };
    let weigh = |(index, step)| board.weight(step) + path.turn_cost(board.model, index);
    path.steps(&board).enumerate().map(weigh).fold(0.0, |sum, weight| sum + weight)
}

/// Takes a wave just far enough to settle the targets. It heads for its trip's goals.
pub(super) fn by_wave(
    wave: &mut Wave,
    targets: &[Index],
    ceiling: f64,
    guide: Guide,
) -> Result<Vec<f64>, Error> {
    let lower_bound = wave.trip().board.lower_bound(wave.trip().goals);
    let mut stride = wave.trip().board.scale.typical;
    loop {
        let key =
            |&at: &Index| wave.amount(at).min(ceiling * (1.0 + MARGIN)) + lower_bound.to_go(at);
        let last_key = targets.iter().map(key).fold(0.0, f64::max);
        let next_key = wave.next_key()?;
        if next_key > last_key || next_key.is_infinite() {
            let weights = targets.iter().map(|&at| within(wave.amount(at), ceiling));
            return Ok(memory::collect(weights)?);
        }
        stride *= 2.0;
        let further = wave.next_ceiling()?.min(next_key + stride);
        wave.run(further.min(last_key), guide)?;
    }
}

fn within(weight: f64, ceiling: f64) -> f64 {
    if weight <= ceiling { weight } else { f64::INFINITY }
}
