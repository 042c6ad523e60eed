//! The last stage of a leg, which closes the gap between its bound and its best path.
//!
//! The price's bound is weak where the two paths pass on different sides of some dear ground, since
//! it allows for a blend of them that no route can take. Labels then grow without end. So if they
//! are not soon done, other prices rule out the cells that hold no better path, and the work begins
//! again in the corridor that is left. This is the "reprocessing" of Carlyle, Royset and Wood,
//! "Lagrangian Relaxation and Enumeration for Solving Constrained Shortest-Path Problems" (2007).

use super::progress::Progress;
use super::task::Task;
use crate::frontier::journal;
use crate::kernels::constrained::{Labels, Outcome, Sidetracks, Totals, Wanted};
use crate::model::tolerance::{SAME_USE, TIGHT};
use crate::model::{Error, Metric};
use crate::solve::probe::{self, Event};

/// In the first round, [`Labels`] may take so many for each cell of the best path, and in each later
/// one so many times more.
const FIRST_PATIENCE: usize = 96;
const PATIENCE_GROWTH: usize = 4;

/// So many labels among sidetracks take as long as one of those.
const SIDETRACKS_A_LABEL: usize = 12;
/// Where very many paths tie, the least search of them takes up to so many, and the others may take a
/// multiple of what that took.
const MOST_TIED: usize = 8_000_000;
const MOST_MULTIPLE: usize = 12;

/// Sidetracks first look this share of the way from the bound to the best path's cost.
const FIRST_REACH: f64 = 3e-4;

/// A coarse search has so many buckets for the drain that is worth the gap, and in each later round seven
/// times as many more.
const BUCKETS: usize = 8;

/// Cells are ruled out at the settled price times these and divided by them, a row in each round.
const OTHER_PRICES: [[f64; 3]; 3] = [[3.0, 1.6, 1.2], [7.0, 2.2, 1.07], [20.0, 4.5, 1.4]];

impl Progress {
    /// Returns whether that has settled the leg. If not, the corridor is narrower.
    pub(super) fn search_labels(&mut self, task: &Task, priced: Metric) -> Result<bool, Error> {
        let _running = journal::begin("labels in a leg");
        probe::note(Event::LegNeededLabels);
        if task.parts.len() > 1 {
            probe::note(Event::ViaLegNeededLabels);
        }
        let course = &task.course();
        let cost = self.cost();
        let mut bounds = vec![(priced, task.narrow(&mut self.corridor, priced, cost)?)];
        let mut sidetracks = Sidetracks::new(course, &bounds[0]);
        let most_labels = self.deepen(task, &mut sidetracks)?;
        self.search_coarsely(task, &mut sidetracks, priced, most_labels)?;
        drop(sidetracks);
        if self.is_settled(task.accuracy) {
            return Ok(true);
        }

        // Each further price rules out more cells, and gives the labels one more bound.
        probe::note(Event::LegNarrowed);
        let target = self.target(task.accuracy);
        let ratios = OTHER_PRICES[self.rounds % OTHER_PRICES.len()];
        let multiples = ratios.into_iter().flat_map(|ratio| [ratio, ratio.recip()]);
        let others = multiples.filter_map(|multiple| Metric::priced(multiple * priced.price()));
        for metric in [Metric::COST, Metric::DRAIN].into_iter().chain(others) {
            bounds.push((metric, task.narrow(&mut self.corridor, metric, target)?));
        }
        self.take(task, Labels { course, bounds: &bounds }.search(self.wanted(task))?);
        if self.is_settled(task.accuracy) {
            return Ok(true);
        }
        drop(bounds);
        task.narrow(&mut self.corridor, priced, target)?;
        self.rounds += 1;
        Ok(false)
    }

    /// The cheapest path is mostly far nearer the bound than the best so far, and the work grows steeply
    /// with the cost to beat. So that begins just above the bound, and rises. Returns how many labels a
    /// search was allowed.
    fn deepen(&mut self, task: &Task, sidetracks: &mut Sidetracks) -> Result<usize, Error> {
        let floor = self.bound();
        let mut reach = (self.cost() - floor) * FIRST_REACH;
        let mut allowed = self.wanted(task).most_labels.saturating_mul(SIDETRACKS_A_LABEL);
        let mut last_work = None;
        while !self.is_settled(task.accuracy) {
            let to_beat = (floor + reach).max(floor.next_up()).min(self.target(task.accuracy));
            let is_least = last_work.is_none() && self.rounds == 0 && allowed > 0;
            let most_labels = if is_least { allowed.max(MOST_TIED) } else { allowed };
            let outcome =
                sidetracks.search(Wanted { to_beat, most_labels, ..self.wanted(task) })?;
            let work = outcome.work;
            self.take(task, outcome);
            if is_least {
                allowed = allowed.max(MOST_MULTIPLE * work);
            }
            if self.bound() < to_beat {
                break;
            }
            // The less the work has grown, the longer the next stride.
            let growth = last_work.replace(work).map_or(2.0, |last| work as f64 / last as f64);
            reach = (to_beat - floor) * (4.0 / (growth - 1.0).max(0.0)).clamp(1.6, 16.0);
        }
        Ok(allowed)
    }

    /// Looks for better paths for as long as that halves the gap. The better the best path, the less is left
    /// to rule out.
    fn search_coarsely(
        &mut self,
        task: &Task,
        sidetracks: &mut Sidetracks,
        priced: Metric,
        most_labels: usize,
    ) -> Result<(), Error> {
        let (buckets, mut gap) = (BUCKETS * (1 + 7 * self.rounds), f64::INFINITY);
        while self.cost() - self.bound() < gap / 2.0 && !self.is_settled(task.accuracy) {
            gap = self.cost() - self.bound();
            let wanted = Wanted {
                to_beat: self.cost(),
                bucket: gap / priced.price() / buckets as f64,
                most_labels: most_labels.saturating_mul(4),
                ..self.wanted(task)
            };
            self.take(task, sidetracks.search(wanted)?);
        }
        Ok(())
    }

    /// For an exact search.
    fn wanted(&self, task: &Task) -> Wanted {
        let drain = if task.budget.exact { 0.0 } else { task.range * SAME_USE };
        let cells = self.best().map_or(1, |best| best.cells.len());
        // The maps of tests are too small to use up the usual patience.
        let first = if probe::forced().is_some() { self.rounds.min(1) } else { FIRST_PATIENCE };
        let patience = first.saturating_mul(PATIENCE_GROWTH.saturating_pow(self.rounds as u32));
        Wanted {
            to_beat: self.target(task.accuracy),
            enough: task.accuracy.enough,
            grain: Totals { cost: task.board().scale.slack(), drain },
            bucket: 0.0,
            most_labels: cells.saturating_mul(patience),
        }
    }

    fn take(&mut self, task: &Task, Outcome { path, bound, .. }: Outcome) {
        if let Some(path) = path {
            self.offer(task, task.measure(path));
        }
        // The search has added the same costs in another order.
        let target = self.target(task.accuracy);
        self.raise(task, if bound >= target * (1.0 - TIGHT) { bound.max(target) } else { bound });
    }
}
