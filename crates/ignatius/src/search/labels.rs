//! Label search, for every budget.
//!
//! A label is one way of arriving at a cell: a cost, and the budget used since it was last full.
//! A cell may need several, since a dearer arrival with more left can be the only one that gets
//! through. Labels leave the queue in order of cost plus a consistent estimate, so those of one
//! cell leave in order of cost. A label is therefore useless unless it has used less than every
//! label taken at its cell before, and that is one comparison.

use super::estimate::Estimate;
use super::queue::{Entry, Ties};
use super::scratch::{Frontier, ROOT};
use crate::Error;
use crate::board::Board;
use crate::budget::Budget;
use crate::grid::Index;

/// Reports each useful label as its cell, cost and use, in order, and returns the first that
/// `stop` accepts.
pub(crate) fn search(
    board: &Board,
    budget: &Budget,
    starts: &[Index],
    estimate: &impl Estimate,
    frontier: &mut Frontier,
    mut stop: impl FnMut(Index, f64, f64) -> bool,
) -> Result<Option<Entry>, Error> {
    // Where cells have drains of their own, equally cheap routes differ in use. Taking the newest
    // first would improve on them one at a time.
    let ties = if board.layers.drains.is_empty() { Ties::Newest } else { Ties::LeastValue };
    frontier.reset(board, board.cost_scale(), ties);
    for &start in starts {
        let (key, value) = (estimate.to_go(start), budget.used_at_start());
        frontier.queue.push(Entry { key, value, at: start as u32, parent: ROOT });
    }
    while let Some(label) = frontier.queue.pop() {
        let at = label.at as Index;
        let used = if budget.refills_freely(at) { 0.0 } else { label.value };
        if used >= frontier.least(at) * budget.margin {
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
        board.steps(
            at,
            #[inline(always)]
            |step| {
                let used = used + board.drain(step);
                if used <= budget.limit && used < frontier.least(step.to) * budget.margin {
                    let key = cost + step.cost + estimate.to_go(step.to);
                    frontier.queue.push(Entry { key, value: used, at: step.to as u32, parent });
                }
            },
        );
    }
    Ok(None)
}

fn check_memory(frontier: &Frontier, limit: usize) -> Result<(), Error> {
    // Nodes are numbered in 32 bits, and take 8 bytes each.
    let limit = limit.min(32_000);
    if frontier.memory() >> 20 >= limit { Err(Error::MemoryLimit(limit)) } else { Ok(()) }
}
