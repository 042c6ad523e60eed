//! What is known of a leg so far.

use super::task::{Candidate, Corridor, Task};
use crate::model::Path;
use crate::solve::problem::Accuracy;

pub(crate) struct Progress {
    bound: f64,
    /// The cheapest path found so far that fits.
    best: Option<Candidate>,
    pub(super) corridor: Corridor,
    /// How often its labels have run out of patience.
    pub(super) rounds: usize,
}

impl Progress {
    pub(super) fn new(bound: f64) -> Self {
        Self { bound, best: None, corridor: Corridor::EVERYWHERE, rounds: 0 }
    }

    /// No path that fits costs less. Infinite if none fits.
    pub fn bound(&self) -> f64 {
        self.bound
    }

    /// What the best path costs; infinite until there is one.
    pub fn cost(&self) -> f64 {
        self.best.as_ref().map_or(f64::INFINITY, |best| best.totals.cost)
    }

    pub fn best(&self) -> Option<&Path> {
        self.best.as_ref().map(|best| &best.path)
    }

    pub fn is_settled(&self, accuracy: Accuracy) -> bool {
        self.bound >= self.target(accuracy)
    }

    /// Takes in a lower bound that was found elsewhere.
    pub fn learn(&mut self, bound: f64) {
        self.bound = self.bound.max(bound).min(self.cost());
    }

    /// The best path is good enough once it is known that no path costs less than this.
    pub(super) fn target(&self, accuracy: Accuracy) -> f64 {
        self.cost() / accuracy.enough
    }

    /// Keeps a path if it fits and is the cheapest yet.
    pub(super) fn offer(&mut self, task: &Task, candidate: Candidate) {
        if task.fits(candidate.totals) && candidate.totals.cost < self.cost() {
            self.best = Some(candidate);
        }
    }

    /// Records that no path in the corridor fits and costs less than `bound`.
    pub(super) fn raise(&mut self, task: &Task, bound: f64) {
        self.learn(task.board().scale.round_up(bound.min(self.corridor.to_beat())));
    }
}
