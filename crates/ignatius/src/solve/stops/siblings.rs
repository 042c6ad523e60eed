//! The legs from one dock to another, through the same vias, are *siblings*. They cost nearly the same, so
//! a lazy search would work on each in turn. Instead a wave or two give a *cut*, which bounds them all.

use super::docks::Docks;
use super::stop::Stop;
use super::survey::Surveyor;
use crate::kernels::Trip;
use crate::model::tolerance::PRICED_SLACK;
use crate::model::{Error, Metric};
use crate::solve::leg::{Leg, Task};
use crate::solve::plain;
use crate::solve::probe::{self, Event};

#[derive(Default)]
pub(super) struct Siblings {
    cuts: Vec<Cut>,
    /// That of the first one that needed a price. It is nearly right for the others.
    price: Option<Metric>,
}

/// Under its metric, a sibling weighs at least the sum of a term for its first stop and one for its last.
struct Cut {
    metric: Metric,
    /// The first stop for which that sum is the weight itself. `None` if it is for all.
    exact_from: Option<Stop>,
    firsts: Vec<(Stop, f64)>,
    lasts: Vec<(Stop, f64)>,
}

impl Siblings {
    /// The stops of the first of a leg's siblings, which stands for them all. `None` if it has none.
    pub fn first(stops: &[Stop], docks: &Docks) -> Option<Vec<Stop>> {
        stops[0].dock(docks).or(stops[stops.len() - 1].dock(docks))?;
        let first = |&stop: &Stop| stop.dock(docks).map_or(stop, |dock| Stop::Refill(dock[0]));
        Some(stops.iter().map(first).collect())
    }

    /// Whether the cuts have more to say of one leg, so that its own work can wait. If they have not, and
    /// one is missing, this makes it.
    pub fn cut(
        &mut self,
        surveyor: &Surveyor,
        stops: &[Stop],
        leg: &Leg,
        task: &Task,
    ) -> Result<bool, Error> {
        let (docks, from) = (&surveyor.docks, stops[0]);
        let place = |stop: Stop| {
            stop.dock(docks).map_or(0, |dock| dock.partition_point(|&at| Stop::Refill(at) < stop))
        };
        if self.bound([place(from), place(stops[stops.len() - 1])], surveyor, stops)
            > leg.progress.bound()
        {
            return Ok(true);
        }
        let is_missing = |&metric: &Metric| {
            let is_exact = |cut: &Cut| cut.exact_from.is_none_or(|exact| exact == from);
            !self.cuts.iter().any(|cut| cut.metric == metric && is_exact(cut))
        };
        let ahead = leg.metrics_ahead().iter().copied().filter(|&it| !surveyor.measures(from, it));
        let Some(metric) = self.price.into_iter().chain(ahead).find(is_missing) else {
            return Ok(false);
        };
        probe::note(if self.price.is_some() { Event::CutByPrice } else { Event::Cut });
        self.cuts.push(Cut::new(docks, stops, task, metric)?);
        Ok(true)
    }

    /// Takes a leg through all its prices, if it is the first to need them.
    pub fn find_price(&mut self, leg: &mut Leg, task: &Task) -> Result<(), Error> {
        if self.price.is_none() {
            while leg.effort() == Leg::EFFORT_OF_A_PRICE && !leg.progress.is_settled(task.accuracy)
            {
                leg.refine(task)?;
            }
            self.price = leg.price();
        }
        Ok(())
    }

    /// Each one's first and last stop, and a lower bound on its cost. There must be a cut.
    pub fn bounds(&self, surveyor: &Surveyor, stops: &[Stop]) -> Vec<(Stop, Stop, f64)> {
        let Cut { firsts, lasts, .. } = &self.cuts[0];
        let places = (0..firsts.len()).flat_map(|from| (0..lasts.len()).map(move |to| (from, to)));
        places
            .map(|(from, to)| {
                (firsts[from].0, lasts[to].0, self.bound([from, to], surveyor, stops))
            })
            .collect()
    }

    /// For the sibling of a leg that goes between two places in the docks.
    fn bound(&self, [from, to]: [usize; 2], surveyor: &Surveyor, stops: &[Stop]) -> f64 {
        let by_cut = |cut: &Cut| {
            let range = surveyor.range_of([cut.firsts[from].0, cut.lasts[to].0], stops);
            let weight = (cut.firsts[from].1 + cut.lasts[to].1).max(0.0);
            match cut.metric {
                Metric::DRAIN if weight * (1.0 - PRICED_SLACK) > range => f64::INFINITY,
                Metric::DRAIN => 0.0,
                metric => metric.least_cost(weight, range),
            }
        };
        surveyor.problem.trip.board.scale.round_up(self.cuts.iter().map(by_cut).fold(0.0, f64::max))
    }
}

impl Cut {
    /// From the stops and the task of one sibling.
    fn new(docks: &Docks, stops: &[Stop], task: &Task, metric: Metric) -> Result<Self, Error> {
        let (from, last) = (stops[0], task.parts.len() - 1);
        let part = |number: usize| task.parts[number].trip;
        // The weight to each station of a stop's dock, or else to the trip's goals.
        let terms = |stop: Stop, trip: Trip| match stop.dock(docks) {
            Some(goals) => {
                let weights = task.least_weights(&Trip { goals, ..trip }, metric)?;
                Ok(goals.iter().map(|&at| Stop::Refill(at)).zip(weights).collect())
            }
            None => Ok::<_, Error>(vec![(stop, task.least_weight(&trip, metric)?)]),
        };
        let lasts = terms(stops[last + 1], part(last))?;
        if last > 0 {
            let mut firsts = terms(from, part(0).reversed())?;
            for middle in 1..last {
                let weight = task.least_weight(&part(middle), metric)?;
                firsts.iter_mut().for_each(|(_, term)| *term += weight);
            }
            return Ok(Self { metric, exact_from: None, firsts, lasts });
        }
        // The triangle inequality: a path from this leg's start may go by a sibling's.
        let mut firsts = vec![(from, 0.0)];
        if let Some(goals) = from.dock(docks) {
            let within_dock = Trip { goals, ..part(0).by(metric) };
            let weights = plain::distances(task.problem, &within_dock, f64::INFINITY)?;
            let term = |(&at, weight): (_, f64)| (Stop::Refill(at), -weight * (1.0 + PRICED_SLACK));
            firsts = goals.iter().zip(weights).map(term).collect();
        }
        Ok(Self { metric, exact_from: Some(from), firsts, lasts })
    }
}
