//! Label search, for every budget.
//!
//! A label is one way of arriving at a cell: a cost, and the budget used since it was last full.
//! A cell may need several, since a dearer arrival with more left can be the only one that gets
//! through. Labels leave the queue in order of cost plus a consistent estimate, so those of one
//! cell leave in order of cost. A label is therefore useless unless it has used less than every
//! label taken at its cell before, and that is one comparison.

use super::Trip;
use super::estimate::Estimate;
use super::horizon::Horizon;
use super::queue::{Entry, Ties};
use super::scratch::{Frontier, ROOT};
use crate::board::Step;
use crate::budget::Budget;
use crate::grid::Index;
use crate::{Error, Moves};

/// Reports each useful label as its cell, cost and use, in order, and returns the first that
/// `stop` accepts. If the trip has goals, labels that cannot lead to one may be left out.
pub(crate) fn search(
    trip: &Trip,
    budget: &Budget,
    estimate: &impl Estimate,
    frontier: &mut Frontier,
    mut stop: impl FnMut(Index, f64, f64) -> bool,
) -> Result<Option<Entry>, Error> {
    let board = &trip.board;
    // Where cells have drains of their own, equally cheap routes differ in use. Taking the newest
    // first would improve on them one at a time.
    let ties = if board.layers.drains.is_empty() { Ties::Newest } else { Ties::LeastValue };
    frontier.reset(board.layout.len(), board.cost_scale(), ties);
    for &start in trip.starts {
        let (key, value) = (estimate.to_go(start), budget.used_at_start());
        frontier.queue.push(Entry { key, value, at: start as u32, parent: ROOT });
    }
    let (mut horizon, margin) = (Horizon::new(trip, budget), budget.margin());
    // The least drain for each unit of Manhattan distance, a little less for the sake of rounding.
    let slant = if board.rules.moves == Moves::Four { 1.0 } else { board.rules.diagonal / 2.0 };
    let least_drain = 0.999 * slant * board.drain_scale().least;
    while let Some(label) = frontier.queue.pop() {
        let at = label.at as Index;
        let used = if budget.refills_freely(at) { 0.0 } else { label.value };
        if used >= frontier.least(at) * margin {
            continue;
        }
        frontier.set_least(at, used);
        let cost = (label.key - estimate.to_go(at)).max(0.0);
        if stop(at, cost, used) {
            return Ok(Some(label));
        }
        let parent = frontier.keep(&label);
        if parent % 4096 == 4095 {
            check_memory(frontier, board.rules.memory_limit)?;
        }
        if used > 0.0 && budget.stations.contains(at) {
            let key = label.key + budget.refill_time;
            frontier.queue.push(Entry { key, value: 0.0, at: label.at, parent });
        }
        horizon.advance(1, |station| frontier.least(station).is_finite());
        if used + horizon.least_steps(board.layout.split(at)) as f64 * least_drain > budget.limit {
            continue;
        }
        let useful = |step: Step| {
            let used = used + board.drain(step);
            (used <= budget.limit) & (used < frontier.least(step.to) * margin)
        };
        for step in board.steps(at, useful) {
            let (key, value) =
                (cost + step.cost + estimate.to_go(step.to), used + board.drain(step));
            frontier.queue.push(Entry { key, value, at: step.to as u32, parent });
        }
    }
    Ok(None)
}

fn check_memory(frontier: &Frontier, limit: usize) -> Result<(), Error> {
    // Nodes are numbered in 32 bits, and take 8 bytes each.
    let limit = limit.min(32_000);
    if frontier.memory() >> 20 >= limit { Err(Error::MemoryLimit { mib: limit }) } else { Ok(()) }
}
