//! Getting as close as one can.

use super::routes::reason;
use super::snap::squared_distance;
use super::{Planner, Uses};
use crate::grid::Index;
use crate::search::{Trip, each_cell};
use crate::{ALLOWANCE, Cell, Error, Query, Route};

impl Planner {
    /// The [`route`](Self::route), or else the cheapest route to the reachable cell nearest a
    /// goal in a straight line, with its [`reason`](Route::reason) set. A tie goes to the cheaper
    /// route, then the lower row, then the lower column. `None` only if every start is closed.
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
    /// As for [`route`](Self::route), or if the query is to end safe.
    pub fn nearest(&self, query: &Query) -> Result<Option<Route>, Error> {
        if query.end_safe {
            return Err(Error::Query {
                cause: "a partial route cannot promise to end safe: drop one of the two",
            });
        }
        self.ask(query, Uses::Both, |trip| {
            if let Some(route) = trip.find(|trail| trail.route())? {
                return Ok(Some(route));
            }
            let snapped = |&goal: &Cell| self.snap(goal, query.snap).unwrap_or(goal);
            let Some(end) = nearest_reachable(trip, query.goals.iter().map(snapped).collect())?
            else {
                return Ok(None);
            };
            let reason = Some(reason(trip)?);
            Trip { goals: &[end], ..*trip }.find(|trail| Route { reason, ..trail.route() })
        })
    }
}

fn nearest_reachable(trip: &Trip, mut goals: Vec<Cell>) -> Result<Option<Index>, Error> {
    goals.sort_unstable();
    let (mut least, mut band) = (u64::MAX, usize::MAX);
    let mut nearest: Vec<(Index, f64)> = Vec::new();
    let consider = |at, cost| {
        let cell = trip.board.layout.cell(at);
        // Only the goals within `band` rows can match the best distance so far.
        let first = goals.partition_point(|goal| goal.0.saturating_add(band) < cell.0);
        let close = goals[first..].iter().take_while(|goal| goal.0 <= cell.0.saturating_add(band));
        let Some(distance) = close.map(|&goal| squared_distance(cell, goal)).min() else { return };
        if distance < least {
            (least, band) = (distance, distance.isqrt() as usize);
            nearest.clear();
        }
        if distance == least {
            nearest.push((at, cost));
        }
    };
    trip.flood(f64::INFINITY, each_cell(consider))?;
    let cheapest = nearest.iter().fold(f64::INFINITY, |cheapest, &(_, cost)| cheapest.min(cost));
    let tie = if trip.board.cost_scale().exact { cheapest } else { cheapest * (1.0 + ALLOWANCE) };
    Ok(nearest.iter().filter(|&&(_, cost)| cost <= tie).map(|&(at, _)| at).min())
}
