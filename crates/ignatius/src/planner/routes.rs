//! Questions about the way from starts to goals.

use rayon::prelude::*;

use super::{Planner, Uses};
use crate::search::Trip;
use crate::{Error, NoRoute, Query, Reason, Route};

impl Planner {
    /// The cheapest route from any start to any goal, or `None`. The same query gives the same
    /// route every time.
    ///
    /// # Errors
    /// If the query lacks a start or a goal, has one outside the grid or has a setting that does
    /// not fit the rules, or if the search reaches the memory limit.
    pub fn route(&self, query: &Query) -> Result<Option<Route>, Error> {
        self.ask(query, Uses::Both, |trip| trip.find(|trail| trail.route()))
    }

    /// The cost of [`route`](Self::route), without building the route.
    ///
    /// # Errors
    /// As for [`route`](Self::route).
    pub fn route_cost(&self, query: &Query) -> Result<Option<f64>, Error> {
        self.ask(query, Uses::Both, |trip| trip.find(|trail| trail.cost()))
    }

    /// The cost for each query, in order; infinite where there is no route. The work is shared
    /// among the cores.
    ///
    /// # Errors
    /// The first error, in the queries' order, that [`route`](Self::route) would give.
    pub fn route_costs(&self, queries: &[Query]) -> Result<Vec<f64>, Error> {
        let costs: Vec<_> =
            queries.par_iter().with_max_len(16).map(|query| self.route_cost(query)).collect();
        costs.into_iter().map(|cost| Ok(cost?.unwrap_or(f64::INFINITY))).collect()
    }

    /// Why there is no route, or `None` if there is one.
    ///
    /// ```
    /// use ignatius::{Grid, Planner, Query, Reason, Rules};
    ///
    /// let planner = Planner::new(Grid::from_u8(1, 8, &[1; 8])?, Rules::new().capacity(5.0))?;
    /// let why = planner.explain(&Query::new((0, 0), (0, 7)))?.unwrap();
    /// assert_eq!((why.reason, why.min_capacity), (Reason::Budget, Some(7.0)));
    /// # Ok::<(), ignatius::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`route`](Self::route).
    pub fn explain(&self, query: &Query) -> Result<Option<NoRoute>, Error> {
        self.ask(query, Uses::Both, |trip| {
            if trip.find(|_| ())?.is_some() {
                return Ok(None);
            }
            let reason = reason(trip)?;
            let budget = trip.budget.filter(|_| reason == Reason::Budget);
            let min_capacity = budget.and_then(|budget| trip.min_capacity(&budget));
            Ok(Some(NoRoute { reason, min_capacity }))
        })
    }
}

/// The reason for a trip that is known to have no route.
pub(super) fn reason(trip: &Trip) -> Result<Reason, Error> {
    Ok(if trip.starts.is_empty() {
        Reason::StartBlocked
    } else if trip.goals.is_empty() {
        Reason::GoalBlocked
    } else if trip.budget.is_some() && (Trip { budget: None, ..*trip }).find(|_| ())?.is_some() {
        Reason::Budget
    } else {
        Reason::WalledOff
    })
}
