//! A* from station to station, for one goal on a planner that has a graph of stations.
//!
//! Two floods join the starts and the goal to the graph. The search then picks the refills, and
//! the cells between them are found again leg by leg. [`Legs`] says why that is exact.

use super::estimate::Estimate;
use super::queue::Ties;
use super::scratch::{ROOT, Scratch};
use super::{Trip, each_cell};
use crate::budget::Budget;
use crate::grid::Index;
use crate::prepared::Legs;

/// The refills of a cheapest route, then its goal. `spare` must be left there.
pub(super) fn stops(
    trip: &Trip,
    (budget, spare): (&Budget, f64),
    legs: &Legs,
    estimate: &impl Estimate,
    scratch: &mut Scratch,
) -> Option<Vec<u32>> {
    let goal = trip.goals[0];
    let range = |used: f64| (budget.limit - used) * legs.cost_per_drain;
    let (mut first_legs, mut last_legs) = (Vec::new(), Vec::new());
    let note_first = |at, cost| {
        if budget.stations.contains(at)
            || (at == goal && cost <= range(budget.used_at_start() + spare))
        {
            first_legs.push((at, cost));
        }
    };
    trip.flood_freely(range(budget.used_at_start()), scratch, each_cell(note_first));
    let backward = Trip { board: trip.board.reversed(), starts: trip.goals, ..*trip };
    let note_last = |at, cost| last_legs.extend(budget.stations.contains(at).then_some((at, cost)));
    backward.flood_freely(range(spare), scratch, each_cell(note_last));
    last_legs.sort_unstable_by_key(|&(at, _)| at);

    let frontier = &mut scratch.frontier;
    frontier.reset(trip.board.layout.len(), trip.board.cost_scale(), Ties::Newest);
    for (at, cost) in first_legs {
        frontier.offer(at, cost, ROOT, || estimate.to_go(at));
    }
    while let Some(entry) = frontier.take() {
        let station = entry.at as Index;
        if station == goal {
            let mut stops = Vec::new();
            frontier.trace(&entry, &mut stops);
            return Some(stops);
        }
        let (node, full_at) = (frontier.keep(&entry), entry.value + budget.refill_time);
        let last_leg = last_legs
            .binary_search_by_key(&station, |&(at, _)| at)
            .map(|leg| (goal, last_legs[leg].1));
        for (to, cost) in legs.from(station).iter().copied().chain(last_leg) {
            frontier.offer(to, full_at + cost, node, || estimate.to_go(to));
        }
    }
    None
}
