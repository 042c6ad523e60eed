//! A*, for every search without a budget that no quicker kernel takes.
//!
//! It is exact because cells leave the queue in order of cost plus an estimate that is never too
//! high, and a cell that is reached more cheaply goes in again. With a consistent estimate, each
//! leaves only once.

use super::estimate::Estimate;
use super::queue::{Entry, Ties};
use super::scratch::{Frontier, ROOT};
use crate::board::Board;
use crate::grid::Index;

/// So many entries that tie are taken together, which lets their waits for memory overlap.
const BATCH: usize = 8;

/// Reports each cell with its least cost, in order, and returns the first that `stop` accepts.
/// If `TRACED`, the frontier keeps the way to it.
pub(crate) fn search<const TRACED: bool>(
    board: &Board,
    starts: &[Index],
    estimate: &impl Estimate,
    frontier: &mut Frontier,
    mut stop: impl FnMut(Index, f64) -> bool,
) -> Option<Entry> {
    frontier.reset(board.layout.len(), board.cost_scale(), Ties::Newest);
    for &start in starts {
        frontier.offer(start, 0.0, ROOT, || estimate.to_go(start));
    }
    let mut found = [Entry { key: 0.0, value: 0.0, at: 0, parent: 0 }; 8 * BATCH];
    loop {
        let (mut count, mut next) = (0, Some(frontier.take()?));
        for taken in 1..=BATCH {
            let Some(entry) = next else { break };
            if stop(entry.at as Index, entry.value) {
                return Some(entry);
            }
            let parent = if TRACED { frontier.keep(&entry) } else { ROOT };
            for step in board.steps(entry.at as Index, |step| {
                frontier.improves(step.to, entry.value + step.cost)
            }) {
                let cost = entry.value + step.cost;
                frontier.set_least(step.to, cost);
                found[count] = Entry { key: cost, value: cost, at: step.to as u32, parent };
                count += 1;
            }
            next = if taken < BATCH { frontier.take_tied(&entry) } else { None };
        }
        found[..count].iter_mut().for_each(|entry| entry.key += estimate.to_go(entry.at as Index));
        found[..count].iter().for_each(|&entry| frontier.queue.push(entry));
    }
}
