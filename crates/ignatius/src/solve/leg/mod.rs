//! A *leg* is the part of a route between two refills, or a refill and an end. Its best path is the
//! cheapest one, through any vias, that drains no more than its range: a resource-constrained shortest
//! path.
//!
//! Each stage of the work raises the leg's lower bound or finds a cheaper path that fits, and the
//! later ones take longest. Most legs are settled, or off the best chain, after the first two.
//!
//! 1. The *cheapest* path. If it fits, it is the answer.
//! 2. The *leanest* path, which drains least. If even that overdraws, the leg is impossible. This
//!    comes first where no search has measured the leg's drain.
//! 3. A price on drain (Lagrangian relaxation). Take the price at which a path that fits and one that
//!    overdraws weigh the same, and search at that price. The path found replaces one of the two,
//!    until none weighs less than they do.
//! 4. Labels, under the bounds that this price gives.
//!
//! The price's bound is weak where the two paths pass on different sides of some dear ground, since
//! it allows for a blend of them that no route can take. Labels then grow without end. So if they
//! are not soon done, other prices rule out the cells that hold no better path, and the work begins
//! again in the [`Corridor`] that is left.
//!
//! The pricing is from Handler and Zang, "A Dual Algorithm for the Constrained Shortest Path
//! Problem" (1980). Ruling out is the "reprocessing" of Carlyle, Royset and Wood, "Lagrangian
//! Relaxation and Enumeration for Solving Constrained Shortest-Path Problems" (2007).

mod task;

use task::{Candidate, Corridor};
pub(super) use task::{Part, Task};

use super::probe::{self, Event};
use super::problem::Accuracy;
use crate::frontier::journal;
use crate::kernels::constrained::{Constrained, Outcome, Totals, Wanted};
use crate::model::tolerance::{MARGIN, SAME_USE};
use crate::model::{Error, Metric, Path};

/// Once a new path weighs within this share of the last, more prices would barely raise the bound.
const SETTLED_PRICE: f64 = 1e-5;

/// With the best path this near the bound, few cells can hold a better one, and it pays to find them.
const NARROWING_GAP: f64 = 0.03;

/// With it this far, a coarse search may well find a better path. A cell then holds about so many
/// labels.
const COARSE_GAP: f64 = 0.003;
const COARSE_LABELS: f64 = 8.0;

/// The first exact search may take so many labels for each cell of the best path, and each later one
/// so many times more.
const FIRST_PATIENCE: usize = 24;
const PATIENCE_GROWTH: usize = 8;

/// The multiples of the settled price at which cells are ruled out.
const OTHER_PRICES: [f64; 6] = [3.0, 1.0 / 3.0, 1.6, 1.0 / 1.6, 1.2, 1.0 / 1.2];

pub(super) struct Leg {
    bound: f64,
    /// The cheapest path found so far that fits.
    best: Option<Candidate>,
    /// The leanest path in the corridor, once it is known.
    leanest: Option<Totals>,
    corridor: Corridor,
    /// How many labels the next exact search may take for each cell of the best path.
    patience: usize,
    next: Stage,
}

#[derive(Clone, Copy)]
enum Stage {
    Leanest,
    Cheapest,
    /// `fitting` is `None` for the leanest path.
    Price {
        fitting: Option<Totals>,
        overdrawn: Totals,
    },
    Labels {
        priced: Metric,
    },
    Done,
}

impl Leg {
    pub const EFFORT_OF_A_PRICE: u8 = 2;

    /// `is_in_doubt` is whether even its leanest path may well overdraw.
    pub fn new(bound: f64, is_in_doubt: bool) -> Self {
        Self {
            bound,
            best: None,
            leanest: None,
            corridor: Corridor::EVERYWHERE,
            // The maps of tests are too small to use it up.
            patience: if probe::forced().is_some() { 0 } else { FIRST_PATIENCE },
            next: if is_in_doubt { Stage::Leanest } else { Stage::Cheapest },
        }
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

    /// Ranks the next stages of legs by the work that they take.
    pub fn effort(&self) -> u8 {
        match self.next {
            Stage::Leanest => 0,
            Stage::Cheapest => 1,
            Stage::Price { .. } => Self::EFFORT_OF_A_PRICE,
            Stage::Labels { .. } | Stage::Done => 3,
        }
    }

    pub fn refine(&mut self, task: &Task) -> Result<(), Error> {
        self.next = match self.next {
            Stage::Leanest => match self.find_leanest(task)? {
                Some(_) => Stage::Cheapest,
                None => self.close(task, f64::INFINITY),
            },
            Stage::Cheapest => self.find_cheapest(task)?,
            Stage::Price { fitting: Some(fitting), overdrawn } => {
                self.price(task, fitting, overdrawn)?
            }
            Stage::Price { fitting: None, overdrawn } => match self.find_leanest(task)? {
                Some(leanest) => self.price(task, leanest, overdrawn)?,
                None => self.close(task, f64::INFINITY),
            },
            Stage::Labels { priced } => self.search_labels(task, priced)?,
            Stage::Done => unreachable!("a leg that is done is settled"),
        };
        Ok(())
    }

    /// `None` if it overdraws.
    fn find_leanest(&mut self, task: &Task) -> Result<Option<Totals>, Error> {
        if self.leanest.is_none() {
            let ceiling = task.range * (1.0 + MARGIN);
            let Some(candidate) = task.lightest(&self.corridor, Metric::DRAIN, ceiling)? else {
                return Ok(None);
            };
            let cost_per_drain = task.board().model.least_cost_per_drain() * (1.0 - MARGIN);
            self.raise(task, candidate.totals.drain * cost_per_drain);
            self.leanest = task.fits(candidate.totals).then_some(candidate.totals);
            self.offer(task, candidate);
        }
        Ok(self.leanest)
    }

    fn find_cheapest(&mut self, task: &Task) -> Result<Stage, Error> {
        let cost_per_drain = task.board().model.cost_per_drain;
        let ceiling = cost_per_drain.map_or(f64::INFINITY, |cost| task.range * cost);
        // A leg that costs more than a whole route may is as good as impossible.
        let ceiling = ceiling.min(task.problem.max_cost);
        let Some(candidate) =
            task.lightest(&self.corridor, Metric::COST, ceiling * (1.0 + MARGIN))?
        else {
            return Ok(self.close(task, f64::INFINITY));
        };
        let cheapest = candidate.totals;
        self.offer(task, candidate);
        if task.fits(cheapest) {
            return Ok(self.close(task, cheapest.cost));
        } else if cost_per_drain.is_some() {
            return Ok(self.close(task, f64::INFINITY));
        }
        probe::note(Event::LegOverdrew);
        self.raise(task, cheapest.cost);
        Ok(Stage::Price { fitting: None, overdrawn: cheapest })
    }

    fn price(&mut self, task: &Task, fitting: Totals, overdrawn: Totals) -> Result<Stage, Error> {
        let price = fitting.price_against(overdrawn);
        let Some(priced) = Metric::priced(price) else {
            return Ok(Stage::Labels { priced: Metric::COST });
        };
        let Some(candidate) = task.lightest(&self.corridor, priced, f64::INFINITY)? else {
            return Ok(self.close(task, f64::INFINITY));
        };
        let found = candidate.totals;
        let weigh = |totals: Totals| priced.weigh(totals.cost, totals.drain);
        self.offer(task, candidate);
        self.raise(task, priced.least_cost(weigh(found), task.range));
        if weigh(found) >= weigh(fitting) * (1.0 - SETTLED_PRICE) {
            return Ok(Stage::Labels { priced });
        }
        let cost = self.cost();
        if self.corridor.to_beat().is_infinite() && cost <= self.bound * (1.0 + NARROWING_GAP) {
            task.narrow(&mut self.corridor, priced, cost)?;
        }
        Ok(if task.fits(found) {
            Stage::Price { fitting: Some(found), overdrawn }
        } else {
            Stage::Price { fitting: Some(fitting), overdrawn: found }
        })
    }

    fn search_labels(&mut self, task: &Task, priced: Metric) -> Result<Stage, Error> {
        let _running = journal::begin("labels in a leg");
        probe::note(Event::LegNeededLabels);
        if task.parts.len() > 1 {
            probe::note(Event::ViaLegNeededLabels);
        }
        let cost = self.cost();
        let by_price = task.narrow(&mut self.corridor, priced, cost)?;
        let mut labels = Constrained {
            parts: task.parts.iter().map(|part| part.trip).collect(),
            range: task.range,
            least_drain: task.to_end(&self.corridor, Metric::DRAIN)?,
            least_weights: vec![
                (priced, by_price),
                (Metric::COST, task.to_end(&self.corridor, Metric::COST)?),
            ],
            memory_limit: task.memory_limit,
        };
        self.search_coarsely(task, &labels, priced, COARSE_LABELS)?;
        if self.search_exactly(task, &labels)? {
            return Ok(Stage::Done);
        }

        // Each further price rules out more cells, and gives the labels one more bound.
        probe::note(Event::LegNarrowed);
        for multiple in OTHER_PRICES {
            if let Some(metric) = Metric::priced(multiple * priced.price()) {
                let target = self.target(task.accuracy);
                labels
                    .least_weights
                    .push((metric, task.narrow(&mut self.corridor, metric, target)?));
            }
        }
        self.search_coarsely(task, &labels, priced, 8.0 * COARSE_LABELS)?;
        if self.search_exactly(task, &labels)? {
            return Ok(Stage::Done);
        }
        drop(labels);
        let target = self.target(task.accuracy);
        task.narrow(&mut self.corridor, priced, target)?;
        self.leanest = None;
        self.patience = self.patience.saturating_mul(PATIENCE_GROWTH).max(1);
        Ok(Stage::Cheapest)
    }

    /// Looks for a better path with about so many labels a cell. The better the best path, the less is
    /// left to rule out.
    fn search_coarsely(
        &mut self,
        task: &Task,
        labels: &Constrained,
        priced: Metric,
        a_cell: f64,
    ) -> Result<(), Error> {
        if priced.drain > 0.0 && self.cost() > self.bound * (1.0 + COARSE_GAP) {
            let cost = (self.cost() - self.bound) / a_cell;
            let grain = Totals { cost, drain: cost / priced.price() };
            let (to_beat, good_enough) = (self.cost(), self.bound * task.accuracy.enough);
            let wanted = Wanted { to_beat, good_enough, grain, most_labels: usize::MAX };
            if let Outcome::Found(path) = labels.best_first(wanted)? {
                self.offer(task, task.measure(path));
            }
        }
        Ok(())
    }

    /// Returns whether that has settled the leg before its patience ran out.
    fn search_exactly(&mut self, task: &Task, labels: &Constrained) -> Result<bool, Error> {
        let target = self.target(task.accuracy);
        let drain = if task.budget.exact { 0.0 } else { task.range * SAME_USE };
        let grain = Totals { cost: task.board().scale.slack(), drain };
        let cells = self.best.as_ref().map_or(1, |best| best.path.cells.len());
        let most_labels = cells.saturating_mul(self.patience);
        let wanted = Wanted { to_beat: target, good_enough: 0.0, grain, most_labels };
        // Whole or even drains have few different sums, which keeps labels few in any order.
        let drains = task.board().model.drain.spread;
        let outcome = if drains.whole || drains.is_uniform() {
            labels.cheapest_first(wanted)?
        } else {
            labels.best_first(wanted)?
        };
        let (bound, is_settled) = match outcome {
            Outcome::Found(path) => {
                self.offer(task, task.measure(path));
                (self.cost(), true)
            }
            Outcome::Nothing => (target, true),
            Outcome::GaveUp { bound } => (bound, false),
        };
        self.raise(task, bound);
        Ok(is_settled)
    }

    /// The best path is good enough once it is known that no path costs less than this.
    fn target(&self, accuracy: Accuracy) -> f64 {
        self.cost() / accuracy.enough
    }

    /// Keeps a path if it fits and is the cheapest yet.
    fn offer(&mut self, task: &Task, candidate: Candidate) {
        if task.fits(candidate.totals) && candidate.totals.cost < self.cost() {
            self.best = Some(candidate);
        }
    }

    /// Records that no path in the corridor fits and costs less than `bound`.
    fn raise(&mut self, task: &Task, bound: f64) {
        let bound = task.board().scale.round_up(bound.min(self.corridor.to_beat()));
        self.bound = self.bound.max(bound).min(self.cost());
    }

    /// The same, where no more is to be learnt. This settles the leg, since what the corridor has to
    /// beat is an earlier cost or target, and so no lower than the present target.
    fn close(&mut self, task: &Task, bound: f64) -> Stage {
        self.raise(task, bound);
        Stage::Done
    }
}
