//! How far a budget goes, whatever the cost.

use super::plain;
use crate::kernels::Trip;
use crate::kernels::range::{DrainWave, Records, Rounds};
use crate::model::{Budget, Error, Index};

/// Each cell's amount, if within the limit, is the least use with which a route gets there.
pub(crate) fn least_uses<'a>(trip: Trip<'a>, budget: &'a Budget) -> Result<DrainWave<'a>, Error> {
    let mut rounds = from_starts(trip, budget)?;
    rounds.wave.reserve_for(budget);
    rounds.finish()
}

/// The same from some cells, each with what it has used. Backward, it is the least that must be in hand.
pub(super) fn after_refills<'a>(
    trip: Trip<'a>,
    budget: &'a Budget,
    seeds: impl IntoIterator<Item = (Index, f64)>,
) -> Result<DrainWave<'a>, Error> {
    Rounds::new(drain_wave(trip, budget, seeds)?, budget)?.finish()
}

/// The uses with which routes get to each cell.
pub(super) fn uses(trip: Trip, budget: &Budget) -> Result<Records, Error> {
    Records::of(from_starts(trip, budget)?)
}

/// What must be in hand at each cell to get to one of some ends with its charge.
pub(super) fn needs(
    trip: Trip,
    budget: &Budget,
    ends: impl IntoIterator<Item = (Index, f64)>,
) -> Result<Records, Error> {
    Records::of(Rounds::new(drain_wave(trip.reversed(), budget, ends)?, budget)?)
}

fn from_starts<'a>(trip: Trip<'a>, budget: &'a Budget) -> Result<Rounds<'a>, Error> {
    let starts = trip.starts.iter().map(|&start| (start, budget.used_at_start()));
    Rounds::new(drain_wave(trip, budget, starts)?, budget)
}

/// Each cell's amount, if within the limit, is its least drain to a station.
pub(crate) fn drains_to_stations<'a>(
    trip: Trip<'a>,
    budget: &Budget,
) -> Result<DrainWave<'a>, Error> {
    let stations = budget.open_stations(&trip.board)?.into_iter().map(|station| (station, 0.0));
    let mut wave = drain_wave(trip.reversed(), budget, stations)?;
    wave.reserve_for(budget);
    wave.run(budget)?;
    Ok(wave)
}

/// A wave that adds up drain from some cells, each with what it has used, whatever the trip's ends.
pub(super) fn drain_wave<'a>(
    trip: Trip<'a>,
    budget: &Budget,
    seeds: impl IntoIterator<Item = (Index, f64)>,
) -> Result<DrainWave<'a>, Error> {
    let board = budget.drain_board(trip.board);
    let mut wave = DrainWave(plain::wave(Trip { board, starts: &[], goals: &[], ..trip })?);
    seeds.into_iter().try_for_each(|(at, used)| wave.seed(at, used))?;
    Ok(wave)
}
