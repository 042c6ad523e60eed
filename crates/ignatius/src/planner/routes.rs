//! Questions about the way from starts to goals.

use super::{Planner, Query, Uses, vias};
use crate::frontier::{Clock, Instant, Watch, cores};
use crate::model::{Error, Index, Path, Route, memory, waypoints};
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
    /// not fit the rules, or if the search runs out of memory or time, or is cancelled. Also if no legal
    /// order is found for more than 12 vias.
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
        self.ask("a route", query, Uses::Both, |problem| self.cost_of(problem, query))
    }

    /// The cost for each query, in order; infinite where there is no route. The work is shared
    /// among the cores. Each query's time limit counts from the start of the whole call.
    ///
    /// # Errors
    /// The first error, in the queries' order, that [`route`](Self::route) would give.
    pub fn route_costs(&self, queries: &[Query]) -> Result<Vec<f64>, Error> {
        let began = queries.iter().any(|query| query.time_limit.is_some()).then(Instant::now);
        let mut costs = memory::filled(f64::INFINITY, queries.len())?;
        cores::each(&mut costs, 16, |number, slot| {
            let query = &queries[number];
            let clock = began.zip(query.time_limit).map(|(began, limit)| Clock { began, limit });
            let watch = Watch { clock, cancel: query.cancel.as_ref(), on_poll: None };
            let cost_of = |problem: &Problem| self.cost_of(problem, query);
            *slot = self
                .ask_under(&watch, "a route", query, Uses::Both, cost_of)?
                .unwrap_or(f64::INFINITY);
            Ok(())
        })?;
        Ok(costs)
    }

    #[inline]
    fn cost_of(&self, problem: &Problem, query: &Query) -> Result<Option<f64>, Error> {
        match best_route(problem, query.deadline.map(Deadline::new).as_ref())? {
            // The stops' times are added in the route's order, so that the two agree to the last bit.
            Some(path) if !problem.vias.drains.is_empty() => {
                Ok(Some(self.finish(problem, query, path)?.cost))
            }
            path => Ok(path.map(|path| path.cost(&problem.trip.board))),
        }
    }

    /// Gives a path the shape that a query asks for, and makes it a route.
    #[inline]
    pub(super) fn finish(
        &self,
        problem: &Problem,
        query: &Query,
        mut path: Path,
    ) -> Result<Route, Error> {
        let board = &problem.trip.board;
        if !vias::visits_matter(problem) {
            path.visits.clear();
        }
        let replay = |path: &Path| {
            let mut route = path.route(board, problem.budget.as_ref())?;
            if !problem.given_vias.is_empty() {
                route.vias = vias::indices(problem, path)?;
            }
            Ok::<_, Error>(route)
        };
        if query.fewest_turns {
            path = straighten(problem, path, |path| stops(&replay(path)?))?;
        }
        let mut route = replay(&path)?;
        if board.model.has_preferences || self.rules.turn_cost > 0.0 {
            route.clock = Some(path.clock(board, |at| self.time(at))?);
        }
        if problem.gap > 0.0 || query.deadline.is_some() {
            route.lower_bound = Some(path.lower_bound.unwrap_or(route.cost).min(route.cost));
        }
        if !problem.vias.drains.is_empty() {
            vias::add_stops(problem, &mut route)?;
        }
        if query.waypoints {
            route.waypoints = Some(waypoints(board, &path, stops(&route)?)?);
        }
        Ok(route)
    }

    /// What an open position takes for each unit of length: the most of any cell that the traveller covers.
    fn time(&self, at: Index) -> f64 {
        let (layers, size) = (&self.grid.layers, self.rules.size);
        let rows = (0..size).map(|row| at + row * layers.layout.stride);
        let covered = rows.flat_map(|first| first..first + size);
        covered.map(|at| self.pace.time(layers, at)).fold(0.0, f64::max)
    }
}

#[inline]
pub(super) fn best_route(
    problem: &Problem,
    deadline: Option<&Deadline>,
) -> Result<Option<Path>, Error> {
    match deadline {
        Some(deadline) if problem.vias.are_too_many() => {
            strategy::ordering::route_by(problem, deadline)
        }
        Some(deadline) => strategy::anytime::route_by(problem, deadline),
        None => strategy::route(problem),
    }
}

/// The indices of a route's vias and refills, sorted.
fn stops(route: &Route) -> Result<Vec<usize>, Error> {
    let mut stops = memory::collect(route.vias.iter().copied())?;
    memory::extend(&mut stops, route.refills.as_deref().unwrap_or_default())?;
    stops.sort_unstable();
    stops.dedup();
    Ok(stops)
}
