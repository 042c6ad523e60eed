//! The least range that gets from a start to an end: the bottleneck of the best chain of legs.
//!
//! As in Prim's algorithm, the range grows only when no other station is within it. A leg may go on through a via, where
//! a longer range can arrive with less used. So each part of a trip hands the next all its best arrivals.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::each_cell;
use super::range::DrainWave;
use crate::model::{Budget, Error, Index, memory};

/// A range, and the least use with which it gets somewhere. In a list, ranges rise and uses fall.
#[derive(Clone, Copy)]
pub(crate) struct Arrival {
    pub range: f64,
    pub used: f64,
}

/// The arrivals at an end within the budget's limit, from those at the `starts`. The wave must be new, and have no
/// descent gain.
///
/// `end_charge` gives what must be in hand at a cell for it to be an end, or infinity. `from_a_station` is the least
/// use with which any station leads to an end. Without it, only the first arrival is sought.
pub(crate) fn arrivals(
    DrainWave(mut wave): DrainWave,
    budget: &Budget,
    starts: &[Index],
    mut at_starts: &[Arrival],
    end_charge: impl Fn(Index) -> f64,
    from_a_station: Option<f64>,
) -> Result<Vec<Arrival>, Error> {
    let (mut range, mut ceiling, mut to_end) = (0.0_f64, 0.0, f64::INFINITY);
    let mut at_ends: Vec<Arrival> = Vec::new();
    // The bits of a drain sort as it does.
    let mut waiting: BinaryHeap<Reverse<(u64, Index)>> = BinaryHeap::new();
    loop {
        wave.run(ceiling, None)?;
        memory::reserve(&mut waiting, budget.stations.count())?;
        wave.take_gains(each_cell(|at, used| {
            to_end = to_end.min(used + end_charge(at));
            if used > 0.0 && budget.stations.contains(at) {
                waiting.push(Reverse((used.to_bits(), at)));
            }
        }))?;
        if to_end <= range {
            if at_ends.last().is_none_or(|last| to_end < last.used) {
                at_ends.pop_if(|last| last.range == range);
                memory::push(&mut at_ends, Arrival { range, used: to_end })?;
            }
            let is_best = |least| at_starts.is_empty() && to_end * budget.margin() <= least;
            if from_a_station.is_none_or(is_best) {
                return Ok(at_ends);
            }
        }

        while waiting.peek().is_some_and(|&Reverse((_, at))| wave.amount(at) == 0.0) {
            waiting.pop();
        }
        let to_station = waiting.peek().map(|next| f64::from_bits(next.0.0));
        let ahead =
            [to_station, at_starts.first().map(|it| it.range), (to_end > range).then_some(to_end)];
        let nearest = ahead.into_iter().flatten().fold(f64::INFINITY, f64::min);
        if wave.next_key()? < nearest && wave.next_key()? <= budget.limit {
            ceiling = wave.next_ceiling()?.min(nearest);
            continue;
        }
        if nearest > budget.limit {
            return Ok(at_ends);
        }

        range = range.max(nearest);
        ceiling = range;
        while let [first, rest @ ..] = at_starts
            && first.range <= range
        {
            starts.iter().try_for_each(|&start| wave.seed(start, first.used))?;
            at_starts = rest;
        }
        while let Some(&Reverse((used, station))) = waiting.peek()
            && f64::from_bits(used) <= range
        {
            waiting.pop();
            wave.seed(station, 0.0)?;
        }
    }
}
