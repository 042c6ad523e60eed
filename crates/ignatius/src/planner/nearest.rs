//! Getting as close as one can.

use super::explain::reason;
use super::routes::best_route;
use super::{Planner, Query, Uses};
use crate::model::{Error, Route};
use crate::solve::deadline::Deadline;
use crate::solve::{Problem, nearest};

impl Planner {
    /// The [`route`](Self::route), or else the cheapest route to the reachable cell nearest a
    /// goal in a straight line, with its [`reason`](Route::reason) set. A tie goes to the cheaper
    /// route, then the lower row, then the lower column. `None` only if every start is closed, or no goal's floor
    /// can be reached.
    /// With a [max cost](Query::max_cost), only the cells within it count as reachable. With a gap
    /// or a deadline, the end is as near as any, and a tie may go to any.
    ///
    /// ```
    /// use ignatius::{Grid, Planner, Query, Reason, Rules};
    ///
    /// let planner = Planner::new(Grid::from_u8(1, 4, &[1, 1, 0, 1])?, Rules::new())?;
    /// let partial = planner.nearest(&Query::new((0, 0), (0, 3)))?.unwrap();
    /// assert_eq!((partial.path.last(), partial.reason), (Some(&(0, 1)), Some(Reason::WalledOff)));
    /// # Ok::<(), ignatius::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`route`](Self::route), or if the query is to end safe, or has vias.
    pub fn nearest(&self, query: &Query) -> Result<Option<Route>, Error> {
        if query.end_safe {
            return Err(Error::Query {
                cause: "a partial route cannot promise to end safe: drop one of the two",
            });
        }
        if !query.vias.is_empty() {
            return Err(Error::Query {
                cause: "a route to the nearest cell cannot promise to pass its vias: drop one of the two",
            });
        }
        self.ask("a route", query, Uses::Both, |problem| {
            let deadline = query.deadline.map(Deadline::new);
            let route = |problem: &Problem| best_route(problem, deadline.as_ref());
            if let Some(path) = route(problem)? {
                return self.finish(problem, query, path).map(Some);
            }
            let goals = self.snapper_of(problem).aims(&query.goals, query.snap)?;
            let Some(path) = nearest::route(problem, &goals, &route)? else { return Ok(None) };
            let route = self.finish(&problem.with_goals(&[path.end()]), query, path)?;
            Ok(Some(Route { reason: Some(reason(problem)?), ..route }))
        })
    }
}
