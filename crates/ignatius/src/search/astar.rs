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

/// Reports each cell with its least cost, in order, and returns the first that `stop` accepts.
pub(crate) fn search(
    board: &Board,
    starts: &[Index],
    estimate: &impl Estimate,
    frontier: &mut Frontier,
    mut stop: impl FnMut(Index, f64) -> bool,
) -> Option<Entry> {
    frontier.reset(board, board.cost_scale(), Ties::Newest);
    for &start in starts {
        frontier.offer(start, 0.0, ROOT, || estimate.to_go(start));
    }
    while let Some(entry) = frontier.take() {
        let (at, cost) = (entry.at as Index, entry.value);
        if stop(at, cost) {
            return Some(entry);
        }
        let node = frontier.keep(&entry);
        board.steps(
            at,
            #[inline(always)]
            |step| frontier.offer(step.to, cost + step.cost, node, || estimate.to_go(step.to)),
        );
    }
    None
}
