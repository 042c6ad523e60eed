//! The heuristic of the search for a chain: the cost to a goal with no budget, plus the time of the
//! refills that no route can do without.

use std::collections::HashMap;

use super::{RowSource, Setting};
use crate::index::LandmarkHeuristic;
use crate::kernels::Heuristic;
use crate::kernels::range::Rounds;
use crate::model::{Budget, Error, Index, Metric, Scale, memory};
use crate::solve::potential::Potential;
use crate::solve::reach;

pub(super) struct ToGo<'a> {
    pub cost: Potential<'a>,
    pub drain: Potential<'a>,
    /// Each range that is drained takes a refill, but for the last. So drain has a price in time.
    priced: Option<(Metric, Potential<'a>)>,
    landmarks: Option<LandmarkHeuristic<'a>>,
    refills: Option<Refills>,
    budget: &'a Budget<'a>,
    scale: Scale,
}

/// How many more refills a route needs after one at each station.
struct Refills {
    counts: HashMap<Index, u32>,
    /// The other stations need at least so many.
    elsewhere: u32,
}

impl<'a> ToGo<'a> {
    /// The first part to make. `None` if there is no route even without a budget.
    pub fn cost_potential(setting: &Setting<'a>) -> Result<Option<Potential<'a>>, Error> {
        let trip = &setting.problem.trip;
        match setting.rows {
            RowSource::Indexed => Ok(Some(Potential::octile(trip))),
            // Jump points then find all the legs in less time than a wave takes.
            RowSource::Guessed if setting.is_proportional() => Ok(Some(Potential::octile(trip))),
            _ => Potential::searched(trip, setting.problem.max_cost),
        }
    }

    /// `None` if this already shows that there is no route.
    pub fn new(setting: &Setting<'a>, cost: Potential<'a>) -> Result<Option<Self>, Error> {
        let Setting { problem, budget, rows, .. } = *setting;
        let (trip, by_drain) = (&problem.trip, &problem.trip.by(Metric::DRAIN));
        let mut to_go = Self {
            cost,
            drain: Potential::octile(by_drain),
            priced: None,
            landmarks: None,
            refills: None,
            budget,
            scale: budget.cost_scale(&trip.board),
        };
        match rows {
            RowSource::Guessed => {}
            RowSource::Remembered if setting.is_proportional() => {}
            RowSource::Remembered => {
                to_go.drain = Potential::searched(by_drain, f64::INFINITY)?.unwrap_or(to_go.drain)
            }
            RowSource::Flooded => {
                let Some(refills) = Refills::count(setting)? else { return Ok(None) };
                to_go.refills = Some(refills);
                if !setting.is_proportional()
                    && let Some(metric) = Metric::priced(budget.refill_time / budget.limit)
                {
                    let priced = Potential::searched(&trip.by(metric), f64::INFINITY)?;
                    to_go.priced = priced.map(|potential| (metric, potential));
                }
            }
            RowSource::Indexed => {
                to_go.landmarks = problem.prepared.and_then(|prepared| prepared.heuristic(trip));
            }
        }
        Ok(Some(to_go))
    }

    /// No route from a station, with a full budget, costs less.
    #[inline]
    pub fn when_full(&self, station: Index) -> f64 {
        let mut bound = match &self.landmarks {
            Some(landmarks) => landmarks.to_go(station),
            None => self.cost.to_go(station),
        };
        if let Some(Refills { counts, elsewhere }) = &self.refills {
            bound +=
                f64::from(*counts.get(&station).unwrap_or(elsewhere)) * self.budget.refill_time;
        }
        if let Some((metric, potential)) = &self.priced {
            let by_price = metric.least_cost(potential.to_go(station), self.budget.limit);
            bound = bound.max(self.scale.round_up(by_price));
        }
        bound
    }
}

impl Refills {
    /// Spreads backward from the goals, a refill at a time, until a start is in range. `None` if
    /// none is within the max cost.
    fn count(&Setting { problem, budget, spares, .. }: &Setting) -> Result<Option<Self>, Error> {
        let trip = &problem.trip;
        let goals = trip.goals.iter().map(|&goal| (goal, spares.at(goal)));
        let wave = reach::drain_wave(trip.reversed(), budget, goals)?;
        let mut rounds = Rounds::new(wave, budget)?;
        // A route need not refill twice within one range, and the max cost bounds what it drains.
        let most_drain = problem.max_cost / trip.board.model.least_cost_per_drain();
        let most_refills = 2.0 * most_drain / budget.limit + 3.0;
        let mut refills = Self { counts: HashMap::new(), elsewhere: 0 };
        loop {
            let stations = rounds.advance()?;
            let is_last = stations.is_empty() || f64::from(refills.elsewhere) > most_refills;
            memory::reserve(&mut refills.counts, stations.len())?;
            refills.counts.extend(stations.iter().map(|&station| (station, refills.elsewhere)));
            refills.elsewhere += 1;
            let used = |&start| budget.used_at_start() + rounds.wave.amount(start);
            if trip.starts.iter().any(|start| used(start) <= budget.limit) {
                return Ok(Some(refills));
            } else if is_last {
                return Ok(None);
            }
        }
    }
}
