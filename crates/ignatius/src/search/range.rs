//! How far a budget goes, whatever the cost: Dijkstra's search on drain, starting afresh at each
//! station that it reaches.
//!
//! Cells leave the queue in order of use, so the greatest use seen so far is the least range that
//! gets a traveller this far. A station may bring cells back into the queue with less used.

use super::queue::{Entry, Ties};
use super::scratch::{Frontier, ROOT};
use crate::board::Board;
use crate::budget::Budget;
use crate::grid::Index;

/// Reports each arrival that has used less than any before it there, until `stop` accepts one.
/// Afterwards `frontier.least` holds the least use at each cell, after any refill.
pub(crate) fn search(
    board: &Board,
    budget: &Budget,
    starts: &[Index],
    frontier: &mut Frontier,
    mut stop: impl FnMut(Index, f64) -> bool,
) {
    frontier.reset(board.layout.len(), board.drain_scale(), Ties::Newest);
    let offer = |frontier: &mut Frontier, at: Index, used: f64| {
        if used <= budget.limit && used < frontier.least(at) * budget.margin() {
            frontier.set_least(at, used);
            frontier.queue.push(Entry { key: used, value: used, at: at as u32, parent: ROOT });
        }
    };
    starts.iter().for_each(|&start| offer(frontier, start, budget.used_at_start()));
    while let Some(entry) = frontier.take() {
        let (at, used) = (entry.at as Index, entry.value);
        if stop(at, used) {
            return;
        }
        if used > 0.0 && budget.stations.contains(at) {
            offer(frontier, at, 0.0);
        } else {
            board
                .steps(at, |_| true)
                .for_each(|step| offer(frontier, step.to, used + board.drain(step)));
        }
    }
}

/// Leaves in `frontier.least` the least drain from each cell to a station, where that is in range.
pub(crate) fn to_stations(board: &Board, budget: &Budget, frontier: &mut Frontier) {
    search(&board.reversed(), &budget.full(), &budget.open_stations(board), frontier, |_, _| false);
}

/// The least drain from each goal to a station; infinite where none is in range.
pub(crate) fn from_goals(
    board: &Board,
    budget: &Budget,
    goals: &[Index],
    frontier: &mut Frontier,
) -> Vec<f64> {
    // A few searches that end at the nearest station touch less than one from all stations.
    if goals.len() > 4 {
        to_stations(board, budget, frontier);
        return goals.iter().map(|&goal| frontier.least(goal)).collect();
    }
    let from_goal = |&goal: &Index| {
        let mut needed = f64::INFINITY;
        search(board, &budget.full(), &[goal], frontier, |at, used| {
            if budget.stations.contains(at) {
                needed = used;
            }
            needed.is_finite()
        });
        needed
    };
    goals.iter().map(from_goal).collect()
}
