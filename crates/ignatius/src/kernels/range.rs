//! How far a budget goes, whatever the cost. Each function drives a wave that adds up drain and has
//! no goals. Seeding a station with 0 is a refill, and lowers only the cells that it helps.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Wave, each_cell, each_member};
use crate::model::{Bits, Budget, Error, Index, memory};

/// Breadth-first search over refills.
pub(crate) struct Rounds<'a> {
    /// A cell's amount, if within the limit, is the least use with which the rounds so far get there.
    pub wave: Wave<'a>,
    budget: &'a Budget<'a>,
    refilled: Bits,
    /// The stations that the last round was the first to reach.
    reached: Vec<Index>,
}

impl<'a> Rounds<'a> {
    pub fn new(wave: Wave<'a>, budget: &'a Budget<'a>) -> Result<Self, Error> {
        let refilled = Bits::with_room(wave.trip().board.layout.len())?;
        Ok(Self { wave, budget, refilled, reached: memory::with_room(budget.stations.count())? })
    }

    /// Allows one more refill than the round before, and none at first. Returns the stations that
    /// come into reach; once there are none, later rounds add nothing.
    pub fn advance(&mut self) -> Result<&[Index], Error> {
        let Self { wave, budget, refilled, reached } = self;
        reached.drain(..).try_for_each(|station| wave.seed(station, 0.0))?;
        wave.run(budget.limit, None)?;
        wave.take_gains(each_member(budget.stations, |at, used| {
            if used <= budget.limit && !refilled.contains(at) {
                refilled.set(at, true);
                reached.push(at);
            }
        }))?;
        Ok(reached)
    }

    /// The wave after any number of refills.
    pub fn finish(mut self) -> Result<Wave<'a>, Error> {
        while !self.advance()?.is_empty() {}
        Ok(self.wave)
    }
}

/// The least drain to a station; infinite if none is in range.
pub(crate) fn to_nearest_station(mut wave: Wave, budget: &Budget) -> Result<f64, Error> {
    let mut least = f64::INFINITY;
    while wave.next_key()? < least && wave.next_key()? <= budget.limit {
        let ceiling = wave.next_ceiling()?.min(budget.limit);
        wave.run(ceiling, None)?;
        wave.take_gains(each_member(budget.stations, |_, used| {
            if used <= budget.limit {
                least = least.min(used);
            }
        }))?;
    }
    Ok(least)
}

/// The least range that gets from a start to an end: the bottleneck of the best chain of legs.
/// `end_charge` gives what must be in hand at a cell for it to be an end, or infinity.
///
/// As in Prim's algorithm, the range grows only when no other station is within it.
pub(crate) fn least_range(
    mut wave: Wave,
    stations: &Bits,
    end_charge: impl Fn(Index) -> f64,
) -> Result<Option<f64>, Error> {
    let (mut range, mut ceiling, mut to_end) = (0.0_f64, 0.0, f64::INFINITY);
    // The bits of a drain sort as it does.
    let mut waiting: BinaryHeap<Reverse<(u64, Index)>> = BinaryHeap::new();
    loop {
        wave.run(ceiling, None)?;
        memory::reserve(&mut waiting, stations.count())?;
        wave.take_gains(each_cell(|at, used| {
            to_end = to_end.min(used + end_charge(at));
            if used > 0.0 && stations.contains(at) {
                waiting.push(Reverse((used.to_bits(), at)));
            }
        }))?;
        while waiting.peek().is_some_and(|&Reverse((_, at))| wave.amount(at) == 0.0) {
            waiting.pop();
        }
        let to_station = waiting.peek().map_or(f64::INFINITY, |next| f64::from_bits(next.0.0));
        let nearest = to_station.min(to_end);
        if wave.next_key()? < nearest {
            ceiling = wave.next_ceiling()?.min(nearest);
            continue;
        }
        range = range.max(nearest);
        if to_end <= range {
            return Ok(range.is_finite().then_some(range));
        }
        ceiling = range;
        while let Some(&Reverse((used, station))) = waiting.peek()
            && f64::from_bits(used) <= range
        {
            waiting.pop();
            wave.seed(station, 0.0)?;
        }
    }
}
