//! How far a budget goes, whatever the cost.

use super::plain;
use crate::kernels::range::Rounds;
use crate::kernels::{Trip, Wave};
use crate::model::{Budget, Error, Index};

/// Each cell's amount, if within the limit, is the least use with which a route gets there.
pub(crate) fn least_uses<'a>(trip: Trip<'a>, budget: &'a Budget) -> Result<Wave<'a>, Error> {
    let starts = trip.starts.iter().map(|&start| (start, budget.used_at_start()));
    Rounds::new(drain_wave(trip, budget, starts)?, budget)?.finish()
}

/// Each cell's amount, if within the limit, is the least that must be in hand there to get to one of
/// some ends with its charge.
pub(super) fn least_needs<'a>(
    trip: Trip<'a>,
    budget: &'a Budget,
    ends: impl IntoIterator<Item = (Index, f64)>,
) -> Result<Wave<'a>, Error> {
    Rounds::new(drain_wave(trip.reversed(), budget, ends)?, budget)?.finish()
}

/// Each cell's amount, if within the limit, is its least drain to a station.
pub(crate) fn drains_to_stations<'a>(trip: Trip<'a>, budget: &Budget) -> Result<Wave<'a>, Error> {
    let stations = budget.open_stations(&trip.board)?.into_iter().map(|station| (station, 0.0));
    let mut wave = drain_wave(trip.reversed(), budget, stations)?;
    wave.run(budget.limit, None)?;
    Ok(wave)
}

/// A wave that adds up drain from some cells, each with what it has used, whatever the trip's ends.
pub(super) fn drain_wave<'a>(
    trip: Trip<'a>,
    budget: &Budget,
    seeds: impl IntoIterator<Item = (Index, f64)>,
) -> Result<Wave<'a>, Error> {
    let board = budget.drain_board(trip.board);
    let mut wave = plain::wave(Trip { board, starts: &[], goals: &[], ..trip })?;
    seeds.into_iter().try_for_each(|(at, used)| wave.seed(at, used))?;
    Ok(wave)
}
