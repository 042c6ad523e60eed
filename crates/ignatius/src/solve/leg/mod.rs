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
//! 4. [Labels](labels), under the bounds that this price gives.
//!
//! With a descent gain, all these bounds leave out the leg's [band](crate::kernels::constrained::Band), which
//! only lowers them. It counts in whether a path fits, and in the labels.
//!
//! The pricing is from Handler and Zang, "A Dual Algorithm for the Constrained Shortest Path
//! Problem" (1980).

mod labels;
mod progress;
mod task;

pub(super) use progress::Progress;
pub(super) use task::{Part, Task};

use super::probe::{self, Event};
use crate::kernels::constrained::Totals;
use crate::model::tolerance::MARGIN;
use crate::model::{Error, Metric};

/// Once a new path weighs within this share of the last, more prices would barely raise the bound.
const SETTLED_PRICE: f64 = 1e-5;

/// With the best path this near the bound, few cells can hold a better one, and it pays to find them.
const NARROWING_GAP: f64 = 0.03;

pub(super) struct Leg {
    pub progress: Progress,
    /// The leanest path in the corridor, once it is known.
    leanest: Option<Totals>,
    price: Option<Metric>,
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
        let next = if is_in_doubt { Stage::Leanest } else { Stage::Cheapest };
        Self { progress: Progress::new(bound), leanest: None, price: None, next }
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

    /// Those of the searches that are still to come before any price.
    pub fn metrics_ahead(&self) -> &'static [Metric] {
        match self.next {
            Stage::Leanest => &[Metric::DRAIN, Metric::COST],
            Stage::Cheapest => &[Metric::COST],
            _ => &[],
        }
    }

    /// The last that a search has tried.
    pub fn price(&self) -> Option<Metric> {
        self.price
    }

    pub fn refine(&mut self, task: &Task) -> Result<(), Error> {
        self.next = match self.next {
            Stage::Leanest => match self.find_leanest(task)? {
                Some(_) => Stage::Cheapest,
                None => self.close(task, f64::INFINITY),
            },
            Stage::Cheapest => self.find_cheapest(task)?,
            Stage::Price { fitting: Some(fitting), overdrawn } => {
                self.try_price(task, fitting, overdrawn)?
            }
            Stage::Price { fitting: None, overdrawn } => match self.find_leanest(task)? {
                Some(leanest) => self.try_price(task, leanest, overdrawn)?,
                None => self.close(task, f64::INFINITY),
            },
            Stage::Labels { priced } => {
                let is_settled = self.progress.search_labels(task, priced)?;
                self.leanest = None;
                if is_settled { Stage::Done } else { Stage::Cheapest }
            }
            Stage::Done => unreachable!("a leg that is done is settled"),
        };
        Ok(())
    }

    /// `None` if it overdraws.
    fn find_leanest(&mut self, task: &Task) -> Result<Option<Totals>, Error> {
        if self.leanest.is_none() {
            let ceiling = task.range * (1.0 + MARGIN);
            let Some(mut candidate) =
                task.lightest(&self.progress.corridor, Metric::DRAIN, ceiling)?
            else {
                return Ok(None);
            };
            let cost_per_drain = task.board().model.least_cost_per_drain() * (1.0 - MARGIN);
            self.progress.raise(task, candidate.drain * cost_per_drain);
            if let Some(band) = &task.band
                && candidate.drain <= task.range
                && !task.fits(candidate.totals)
            {
                candidate = task.fullest(&self.progress.corridor, band)?.unwrap_or(candidate);
            }
            self.leanest = task.fits(candidate.totals).then_some(candidate.totals);
            self.progress.offer(task, candidate);
        }
        Ok(self.leanest)
    }

    fn find_cheapest(&mut self, task: &Task) -> Result<Stage, Error> {
        let cost_per_drain = task.board().model.cost_per_drain;
        let ceiling = cost_per_drain.map_or(f64::INFINITY, |cost| task.range * cost);
        // A leg that costs more than a whole route may is as good as impossible.
        let ceiling = ceiling.min(task.problem.max_cost);
        let Some(candidate) =
            task.lightest(&self.progress.corridor, Metric::COST, ceiling * (1.0 + MARGIN))?
        else {
            return Ok(self.close(task, f64::INFINITY));
        };
        let cheapest = candidate.totals;
        self.progress.offer(task, candidate);
        if task.fits(cheapest) {
            return Ok(self.close(task, cheapest.cost));
        } else if cost_per_drain.is_some() {
            return Ok(self.close(task, f64::INFINITY));
        }
        probe::note(Event::LegOverdrew);
        self.progress.raise(task, cheapest.cost);
        Ok(Stage::Price { fitting: None, overdrawn: cheapest })
    }

    fn try_price(
        &mut self,
        task: &Task,
        fitting: Totals,
        overdrawn: Totals,
    ) -> Result<Stage, Error> {
        let price = fitting.price_against(overdrawn);
        let Some(priced) = Metric::priced(price) else {
            return Ok(Stage::Labels { priced: Metric::COST });
        };
        self.price = Some(priced);
        let Some(candidate) = task.lightest(&self.progress.corridor, priced, f64::INFINITY)? else {
            return Ok(self.close(task, f64::INFINITY));
        };
        let found = candidate.totals;
        let weigh = |totals: Totals| priced.weigh(totals.cost, totals.drain);
        let least = priced.least_cost(priced.weigh(found.cost, candidate.drain), task.range);
        self.progress.offer(task, candidate);
        self.progress.raise(task, least);
        if weigh(found) >= weigh(fitting) * (1.0 - SETTLED_PRICE) {
            return Ok(Stage::Labels { priced });
        }
        let cost = self.progress.cost();
        if self.progress.corridor.to_beat().is_infinite()
            && cost <= self.progress.bound() * (1.0 + NARROWING_GAP)
        {
            task.narrow(&mut self.progress.corridor, priced, cost)?;
        }
        Ok(if task.fits(found) {
            Stage::Price { fitting: Some(found), overdrawn }
        } else {
            Stage::Price { fitting: Some(fitting), overdrawn: found }
        })
    }

    /// The same, where no more is to be learnt. This settles the leg, since what the corridor has to
    /// beat is an earlier cost or target, and so no lower than the present target.
    fn close(&mut self, task: &Task, bound: f64) -> Stage {
        self.progress.raise(task, bound);
        Stage::Done
    }
}
