//! A route of the same cost with fewer turns.
//!
//! With no budget and no vias, it is one with the fewest. Otherwise the stops stay where they are, and
//! each part between two of them gets the fewest, if that is no worse for the budget.

use super::plain;
use super::problem::Problem;
use crate::frontier::journal;
use crate::kernels::{Trip, turns};
use crate::model::tolerance::{ALLOWANCE, SAME_USE};
use crate::model::{Error, Path, Refill, Visit, memory};

/// A new part may pass a station or a via, which makes new stops. They settle in a round or two.
const MOST_ROUNDS: usize = 8;

/// A part that is dear on purpose is tried in halves, down to so many steps.
const SHORTEST_PIECE: usize = 32;

/// `stops_of` gives the indices of a path's vias and refills, sorted.
pub(crate) fn straighten(
    problem: &Problem,
    mut path: Path,
    stops_of: impl Fn(&Path) -> Result<Vec<usize>, Error>,
) -> Result<Path, Error> {
    let _running = journal::begin("fewest turns");
    if problem.budget.is_none() && problem.vias.is_empty() {
        return Ok(straightest(&problem.trip, &path)?.unwrap_or(path));
    }
    let mut stops = stops_of(&path)?;
    let most_turns = count_turns(&path, &stops);
    for _ in 0..MOST_ROUNDS {
        let (next, moved) = by_parts(problem, &path, &stops)?;
        stops = stops_of(&next)?;
        if count_turns(&next, &stops) > most_turns {
            break;
        }
        path = next;
        if stops == moved {
            break;
        }
    }
    Ok(path)
}

/// Also returns where the stops are now.
fn by_parts(problem: &Problem, path: &Path, stops: &[usize]) -> Result<(Path, Vec<usize>), Error> {
    let mut next = Path::default();
    let mut moved = memory::with_room(stops.len() + 1)?;
    let mut first = 0;
    for &stop in stops.iter().chain([&path.moves.len()]) {
        next.extend(&straighter(problem, path.part(first..=stop)?)?)?;
        moved.push(next.moves.len());
        first = stop;
    }
    moved.pop();
    let follow = |index| moved[stops.partition_point(|&stop| stop < index)];
    let refills = path.refills.iter().map(|it| Refill { index: follow(it.index), ..*it });
    let visits = path.visits.iter().map(|it| Visit { index: follow(it.index), ..*it });
    (next.refills, next.visits) = (memory::collect(refills)?, memory::collect(visits)?);
    Ok((next, moved))
}

/// For a part with no stop in it.
fn straighter(problem: &Problem, old: Path) -> Result<Path, Error> {
    let turns = count_turns(&old, &[]);
    if turns == 0 {
        return Ok(old);
    }
    let trip = Trip { starts: &[old.start()], goals: &[old.end()], ..problem.trip };
    let new = match straightest(&trip, &old)? {
        Some(new) if may_replace(problem, &old, &new) => new,
        _ if old.cells.len() < 2 * SHORTEST_PIECE => return Ok(old),
        _ => {
            let middle = old.cells.len() / 2;
            let mut halves = straighter(problem, old.part(0..=middle)?)?;
            halves.extend(&straighter(problem, old.part(middle..=old.moves.len())?)?)?;
            halves
        }
    };
    Ok(if count_turns(&new, &[]) < turns { new } else { old })
}

/// One of a trip's cheapest routes with the fewest turns, which is no dearer than a `known` one.
fn straightest(trip: &Trip, known: &Path) -> Result<Option<Path>, Error> {
    let most = known.cost(&trip.board) * (1.0 + ALLOWANCE);
    let mut wave = plain::wave(trip.reversed())?;
    wave.run(most, None)?;
    Ok(turns::fewest(trip, &wave)?.filter(|path| path.cost(&trip.board) <= most))
}

/// A part may drain less, unless a refill's amount was reckoned from it.
fn may_replace(problem: &Problem, old: &Path, new: &Path) -> bool {
    let Some(budget) = problem.budget.filter(|_| !problem.is_proportional()) else { return true };
    if problem.trip.board.model.descent_gain > 0.0 {
        let [old, new] = [old, new].map(|path| path.profile(&problem.trip.board));
        return (0..4).all(|it| new[it] <= old[it] + SAME_USE * budget.limit);
    }
    let (old, new) = (old.drain(&problem.trip.board), new.drain(&problem.trip.board));
    let rounding = if budget.exact { 0.0 } else { SAME_USE * old };
    new <= old + rounding && (budget.refill_rate.is_none() || new >= old - rounding)
}

/// One at a stop does not count.
fn count_turns(path: &Path, stops: &[usize]) -> usize {
    let counts = |&index: &usize| path.turns_at(index) && stops.binary_search(&index).is_err();
    (1..path.moves.len()).filter(counts).count()
}
