//! Why there is no route, and what would give one.

use super::routes::best_route;
use super::{Planner, Query, Uses};
use crate::kernels::Trip;
use crate::model::{Board, Error, NoRoute, Reason, SlopeCost, StepModel, ViaList};
use crate::solve::Problem;
use crate::solve::deadline::Deadline;
use crate::solve::strategy::{has_route, min_capacity};

impl Planner {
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
        self.ask("an explanation", query, Uses::Both, |problem| {
            let has_route = if problem.vias.are_too_many() {
                best_route(problem, query.deadline.map(Deadline::new).as_ref())?.is_some()
            } else {
                has_route(problem)?
            };
            if has_route {
                return Ok(None);
            }
            let reason = reason(problem)?;
            let mut least = None;
            let via_index = match (reason, &problem.budget) {
                (Reason::ViaBlocked, _) => Some(problem.given_vias.len()),
                (Reason::WalledOff, _) => first_missed(&problem.unbudgeted())?,
                (Reason::Budget, Some(budget)) => {
                    least = min_capacity(problem, budget)?;
                    first_missed(problem)?
                }
                _ => None,
            };
            let too_steep = reason == Reason::WalledOff && self.has_route_on_any_slope(problem)?;
            Ok(Some(NoRoute { reason, min_capacity: least, via_index, too_steep }))
        })
    }

    /// Whether a problem has slopes that can bar a step, and with no budget a route if none did.
    fn has_route_on_any_slope(&self, problem: &Problem) -> Result<bool, Error> {
        if self.relief.slope_cost == SlopeCost::None {
            return Ok(false);
        }
        let (layers, relief) = (&self.grid.layers, &self.relief.without_slope_cost());
        let body = self.body.as_deref();
        let model = StepModel::new(&self.rules, layers, relief, body, &self.far_moves);
        let mut board = Board::new(layers, body, relief, &self.far_moves, &model);
        board.costs = problem.trip.board.costs;
        has_route(&Problem {
            trip: Trip { board, ..problem.trip },
            prepared: None,
            ..problem.unbudgeted()
        })
    }

    /// The least capacity that has a route when starting full, or `None` if none has. The rules
    /// need a budget, for its drain and reserve, but its capacity and the query's initial budget
    /// play no part.
    ///
    /// ```
    /// use ignatius::{Grid, Planner, Query, Rules};
    ///
    /// let grid = Grid::from_u8(1, 8, &[1; 8])?.with_stations([(0, 3)])?;
    /// let planner = Planner::new(grid, Rules::new().capacity(100.0))?;
    /// let there_and_back = Query::new((0, 0), (0, 0)).via([(0, 7)]);
    /// assert_eq!(planner.min_capacity(&there_and_back)?, Some(8.0));
    /// # Ok::<(), ignatius::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`route`](Self::route), or if there is no budget, or the query has a max cost, or more than 12
    /// vias in any order.
    pub fn min_capacity(&self, query: &Query) -> Result<Option<f64>, Error> {
        if query.max_cost.is_some() {
            return Err(Error::Query {
                cause: "a max cost is for routes and fields: the least capacity counts no costs",
            });
        }
        self.ask("the least capacity", query, Uses::Both, |problem| {
            if problem.vias.are_too_many() {
                return Err(Error::Query {
                    cause: "the least capacity takes up to 12 vias in any order: fix their order",
                });
            }
            let needed = Error::NeedsCapacity { what: "the least capacity" };
            min_capacity(problem, problem.budget.as_ref().ok_or(needed)?)
        })
    }
}

/// The reason for a problem that is known to have no route.
pub(super) fn reason(problem: &Problem) -> Result<Reason, Error> {
    Ok(if problem.trip.starts.is_empty() {
        Reason::StartBlocked
    } else if problem.trip.goals.is_empty() {
        Reason::GoalBlocked
    } else if problem.has_closed_via {
        Reason::ViaBlocked
    } else if problem.max_cost.is_finite() {
        Reason::MaxCost
    } else if problem.budget.is_some() && has_route(&problem.unbudgeted())? {
        Reason::Budget
    } else {
        Reason::WalledOff
    })
}

/// The first via that no route passes together with those before it, wherever that route ends.
fn first_missed(problem: &Problem) -> Result<Option<usize>, Error> {
    let (vias, any_order) = (problem.given_vias, problem.vias.any_order);
    let (mut passed, mut at_most) = (0, vias.len());
    // All together come first, since in any order a later via can free a turn on the way to an earlier one.
    let mut count = at_most;
    while passed < at_most {
        let list = ViaList::new(&vias[..count], any_order)?;
        let vias = list.vias();
        let mut ends = vias.cells[if any_order { 0 } else { vias.cells.len() - 1 }..].to_vec();
        ends.dedup();
        if has_route(&Problem { vias, end_safe: false, ..problem.with_goals(&ends) })? {
            passed = count;
        } else {
            at_most = count - 1;
        }
        count = (passed + at_most).div_ceil(2);
    }
    Ok((passed < vias.len()).then_some(passed))
}
