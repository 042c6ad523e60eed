//! Questions about the way from starts to goals.

use std::time::Instant;

use rayon::prelude::*;

use super::{Planner, Query, Uses};
use crate::frontier::{Clock, Watch};
use crate::model::{Error, Index, Path, Route, memory, visits, waypoints};
use crate::solve::deadline::Deadline;
use crate::solve::straighten::straighten;
use crate::solve::{Problem, strategy};

impl Planner {
    /// The cheapest route from any start through the [vias](Query::via) to any goal, or one within
    /// the query's [gap](Query::gap), or `None`. The same query gives the same route every time,
    /// unless it has a [deadline](Query::deadline).
    ///
    /// # Errors
    /// If the query lacks a start or a goal, has one outside the grid or has a setting that does
    /// not fit the rules, or if the search runs out of memory or time, or is cancelled.
    pub fn route(&self, query: &Query) -> Result<Option<Route>, Error> {
        self.ask("a route", query, Uses::Both, |problem| {
            let path = best_route(problem, query.deadline.map(Deadline::new).as_ref())?;
            path.map(|path| self.finish(problem, query, path)).transpose()
        })
    }

    /// The cost of [`route`](Self::route), without building the route.
    ///
    /// # Errors
    /// As for [`route`](Self::route).
    pub fn route_cost(&self, query: &Query) -> Result<Option<f64>, Error> {
        self.ask("a route", query, Uses::Both, |problem| cost(problem, query))
    }

    /// The cost for each query, in order; infinite where there is no route. The work is shared
    /// among the cores. Each query's time limit counts from the start of the whole call.
    ///
    /// # Errors
    /// The first error, in the queries' order, that [`route`](Self::route) would give.
    pub fn route_costs(&self, queries: &[Query]) -> Result<Vec<f64>, Error> {
        let began = queries.iter().any(|query| query.time_limit.is_some()).then(Instant::now);
        let mut costs = memory::filled(f64::INFINITY, queries.len())?;
        let pairs = queries.par_iter().zip(&mut costs).with_max_len(16);
        let first_error = pairs.find_map_first(|(query, slot)| {
            let clock = began.zip(query.time_limit).map(|(began, limit)| Clock { began, limit });
            let watch = Watch { clock, cancel: query.cancel.as_ref(), on_poll: None };
            let answer = self
                .ask_under(&watch, "a route", query, Uses::Both, |problem| cost(problem, query));
            answer.map(|cost| *slot = cost.unwrap_or(f64::INFINITY)).err()
        });
        first_error.map_or(Ok(costs), Err)
    }

    /// Gives a path the shape that a query asks for, and makes it a route.
    #[inline]
    pub(super) fn finish(
        &self,
        problem: &Problem,
        query: &Query,
        mut path: Path,
    ) -> Result<Route, Error> {
        let (board, mut vias) = (&problem.trip.board, Vec::new());
        if !query.vias.is_empty() {
            vias = self.snapped_vias(query, problem.trip.watch)?;
        }
        let replay = |path: &Path| {
            let mut route = path.route(board, problem.budget.as_ref())?;
            route.vias = visits(&path.cells, &vias, query.any_order)?;
            if query.any_order && board.model.turning.is_some() {
                // A via frees one turn, which may be that of a later visit.
                for (index, &via) in route.vias.iter_mut().zip(&vias) {
                    let joint = path.joints.iter().find(|&&it| path.cells[it] as Index == via);
                    *index = *joint.expect("a route is joined at each via");
                }
            }
            Ok::<_, Error>(route)
        };
        if query.fewest_turns {
            path = straighten(problem, path, |path| stops(&replay(path)?))?;
        }
        let mut route = replay(&path)?;
        if problem.gap > 0.0 || query.deadline.is_some() {
            route.lower_bound = Some(path.lower_bound.unwrap_or(route.cost).min(route.cost));
        }
        if query.waypoints {
            route.waypoints = Some(waypoints(board, &path, stops(&route)?)?);
        }
        Ok(route)
    }
}

#[inline]
pub(super) fn best_route(
    problem: &Problem,
    deadline: Option<&Deadline>,
) -> Result<Option<Path>, Error> {
    match deadline {
        Some(deadline) => strategy::anytime::route_by(problem, deadline),
        None => strategy::route(problem),
    }
}

#[inline]
fn cost(problem: &Problem, query: &Query) -> Result<Option<f64>, Error> {
    let path = best_route(problem, query.deadline.map(Deadline::new).as_ref())?;
    Ok(path.map(|path| path.cost(&problem.trip.board)))
}

/// The indices of a route's vias and refills, sorted.
fn stops(route: &Route) -> Result<Vec<usize>, Error> {
    let mut stops = memory::collect(route.vias.iter().copied())?;
    memory::extend(&mut stops, route.refills.as_deref().unwrap_or_default())?;
    stops.sort_unstable();
    stops.dedup();
    Ok(stops)
}
