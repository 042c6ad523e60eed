//! A query's vias: where each is, what its stop takes, and where a route makes it.

use super::checks::largest_value;
use super::snap::Snapper;
use super::{Planner, Query};
use crate::model::{
    Bits, Error, Index, Path, Route, Via, Vias, Visit, memory, require, require_amount,
};
use crate::solve::Problem;

/// What a query says of its stops' times, or of their drains.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum PerVia {
    #[default]
    Unsaid,
    All(f64),
    Each(Vec<Option<f64>>),
}

impl PerVia {
    fn of(&self, number: usize) -> Option<f64> {
        match self {
            Self::Unsaid => None,
            Self::All(amount) => Some(*amount),
            Self::Each(amounts) => amounts[number],
        }
    }

    /// The two names are those of one amount, and of their number.
    fn check(&self, [one, count]: [&'static str; 2], vias: usize) -> Result<(), Error> {
        match self {
            Self::Unsaid => Ok(()),
            Self::All(amount) => require_amount(one, *amount),
            Self::Each(amounts) => {
                require(amounts.len() == vias, count, amounts.len() as f64, "that of the vias")?;
                amounts.iter().flatten().try_for_each(|&amount| require_amount(one, amount))
            }
        }
    }
}

impl Planner {
    /// Refuses vias that lie outside the grid or are too many, and stops that do not fit them.
    pub(super) fn check_vias(&self, query: &Query) -> Result<(), Error> {
        query.via_times.check(["a via's time", "the number of via times"], query.vias.len())?;
        query.via_drains.check(["a via's drain", "the number of via drains"], query.vias.len())?;
        let mut given = memory::with_room(query.vias.len())?;
        for &cell in &query.vias {
            given.push(self.grid.layers.layout.checked_index("via", cell)?);
        }
        if query.any_order && self.rules.descent_gain > 0.0 {
            return Err(Error::mix("descent_gain", "any_order"));
        }
        if query.any_order {
            given.sort_unstable();
        }
        if (&query.via_times, &query.via_drains) == (&PerVia::Unsaid, &PerVia::Unsaid) {
            given.dedup();
        }
        let cause = match given.len() {
            _ if !query.any_order => None,
            count if count > Vias::MOST_UNDER_A_DEADLINE => {
                Some("any order takes up to 500 vias: fix their order, or split the trip")
            }
            count if count > Vias::MOST_IN_ANY_ORDER && query.deadline.is_none() => Some(
                "any order takes up to 12 vias, or 500 with a deadline: give one, or fix their order",
            ),
            _ => None,
        };
        cause.map_or(Ok(()), |cause| Err(Error::Query { cause }))?;
        let amounts = |number| [&query.via_times, &query.via_drains].map(|it| it.of(number));
        let stops = (0..query.vias.len()).flat_map(amounts).flatten();
        self.check_totals(stops.fold(largest_value(&self.grid), f64::max), given.len())
    }

    /// In the order given, up to the first that stays closed.
    pub(super) fn open_vias(
        &self,
        query: &Query,
        stations: &Bits,
        snapper: &Snapper,
    ) -> Result<Vec<Via>, Error> {
        let per_time = self.model.usual_drain.per_time(&self.grid.layers);
        let via = |(number, at): (usize, Index)| {
            let time = query.via_times.of(number).map_or(0.0, f64::abs);
            let drain = query.via_drains.of(number).map_or(per_time * time, f64::abs);
            let drains = self.rules.capacity.is_some() && !stations.contains(at);
            Via { at, time, drain: if drains { drain } else { 0.0 } }
        };
        let snapped = snapper.snap(&query.vias, query.snap)?.into_iter();
        let mut open = memory::with_room(query.vias.len())?;
        open.extend(snapped.map_while(|cell| self.grid.index(cell?)).enumerate().map(via));
        Ok(open)
    }
}

/// Whether it matters on which of its visits a route makes a via. One may drain, or free a turn.
pub(super) fn visits_matter(problem: &Problem) -> bool {
    !problem.vias.drains.is_empty() || problem.trip.board.model.turning.is_some()
}

/// The index at which a path makes each of the problem's vias, in the order given. Unless that matters, it is
/// the first visit that counts.
pub(super) fn indices(problem: &Problem, path: &Path) -> Result<Vec<usize>, Error> {
    let (given, any_order) = (problem.given_vias, problem.vias.any_order);
    if !problem.vias.drains.is_empty() && !any_order {
        return Ok(memory::collect(path.visits.iter().map(|visit| visit.index))?);
    } else if visits_matter(problem) && any_order {
        let mut visits = memory::collect(path.visits.iter().copied())?;
        return Ok(memory::collect(given.iter().map(|via| {
            let is_it =
                |it: &Visit| path.cells[it.index] as Index == via.at && it.drain == via.drain;
            let number = visits.iter().position(is_it).expect("a route makes its vias");
            // A via that repeats is made once, unless it is a stop.
            if problem.vias.drains.is_empty() {
                visits[number].index
            } else {
                visits.remove(number).index
            }
        }))?);
    }
    let mut from = 0;
    if let Some(budget) = problem.budget.filter(|budget| budget.is_below_reserve()) {
        from = path.cells.iter().position(|&at| budget.stations.contains(at as Index)).unwrap_or(0);
    }
    Ok(memory::collect(given.iter().map(|via| {
        let ahead = path.cells[from..].iter().position(|&at| at as Index == via.at);
        let index = from + ahead.expect("a route passes its vias");
        from = if any_order { from } else { index };
        index
    }))?)
}

/// Tells a route of its stops, and adds the time of each to all that comes after it.
pub(super) fn add_stops(problem: &Problem, route: &mut Route) -> Result<(), Error> {
    route.stops = memory::collect(problem.given_vias.iter().map(|via| [via.time, via.drain]))?;
    let mut times = memory::filled(0.0, route.path.len())?;
    route.vias.iter().zip(problem.given_vias).for_each(|(&index, via)| times[index] += via.time);
    let mut stopped = 0.0;
    for (index, time) in times.into_iter().enumerate() {
        route.elapsed[index] += stopped;
        route.clock.iter_mut().for_each(|clock| clock[index] += stopped);
        stopped += time;
    }
    route.cost += stopped;
    route.lower_bound.iter_mut().for_each(|bound| *bound += stopped);
    Ok(())
}
