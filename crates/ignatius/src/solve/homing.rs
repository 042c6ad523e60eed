//! Starting below the reserve. A route then goes first to a station that takes the least drain to reach, and
//! refills there. What follows is a trip that starts full.

use super::end_charges::EndCharges;
use super::problem::Problem;
use super::range::drains_to_stations;
use crate::frontier::journal;
use crate::kernels::{Trip, leanest};
use crate::model::{Budget, Error, Path, memory};

/// One way to begin.
pub(super) struct Departure<'a> {
    problem: &'a Problem<'a>,
    low_budget: &'a Budget<'a>,
    way: Path,
    /// Of the way, and of a refill up to the reserve.
    pub cost: f64,
    /// The rest of the trip. Under a refill rate, its steps pay for their own charging, but its stops and its
    /// end charge do not.
    pub onward: Problem<'a>,
    /// That of the onward problem.
    pub budget: Budget<'a>,
}

impl Departure<'_> {
    /// The whole route's cost, from the onward problem's and its goal's end charge.
    pub fn total(&self, onward: f64, end_charge: f64) -> f64 {
        if onward.is_infinite() || end_charge.is_infinite() {
            return f64::INFINITY;
        }
        self.cost
            + onward
            + self.low_budget.charging_time() * (end_charge + self.problem.vias.drain_ahead(0))
    }

    /// The whole route, from one of the onward problem's. It has a lower bound on those that begin this way.
    pub fn followed_by(&self, rest: &Path, ends: &EndCharges) -> Result<Path, Error> {
        let mut path = Path::default();
        path.extend(&self.way)?;
        path.extend(rest)?;
        path.lower_bound = rest.lower_bound.map(|bound| self.total(bound, ends.least));
        Ok(path.scheduled(&self.problem.trip.board, self.low_budget, ends.at(rest.end()))?)
    }
}

/// Visits each departure that is within the max cost.
pub(super) fn each_departure(
    problem: &Problem,
    budget: &Budget,
    mut visit: impl FnMut(&Departure) -> Result<(), Error>,
) -> Result<(), Error> {
    let (board, model) = (&problem.trip.board, &problem.trip.board.model.charging_by_step());
    for way in ways(problem, budget)? {
        let lacking = budget.reserve - (budget.initial - way.drain(board)).max(0.0);
        let cost = way.cost(board) + budget.refill_time + budget.charging_time() * lacking;
        let full = Budget { refill_rate: None, ..budget.starting_full() };
        let trip = Trip { starts: &[way.end()], board: board.under(model), ..problem.trip };
        let max_cost = problem.max_cost - cost;
        let onward = Problem { trip, budget: Some(full), max_cost, ..*problem };
        if max_cost >= 0.0 {
            visit(&Departure { problem, low_budget: budget, way, cost, onward, budget: full })?;
        }
    }
    Ok(())
}

/// For a question that counts no costs: hands `answer` a problem that does not start below its reserve, and
/// reaches the same cells after any first refill.
pub(crate) fn at_reserve_or_above<T>(
    problem: &Problem,
    budget: &Budget,
    answer: impl FnOnce(&Problem, &Budget) -> Result<T, Error>,
) -> Result<T, Error> {
    if !budget.is_below_reserve() {
        return answer(problem, budget);
    }
    let mut stations = memory::collect(ways(problem, budget)?.iter().map(Path::end))?;
    stations.sort_unstable();
    let (trip, budget) = (Trip { starts: &stations, ..problem.trip }, budget.starting_full());
    answer(&Problem { trip, budget: Some(budget), ..*problem }, &budget)
}

fn ways(problem: &Problem, budget: &Budget) -> Result<Vec<Path>, Error> {
    let _running = journal::begin("the way to a station");
    let all_that_is_left = &budget.with_range(budget.initial);
    let to_stations = &drains_to_stations(problem.trip, all_that_is_left)?;
    leanest::ways_to_stations(&problem.trip, all_that_is_left, to_stations, budget.charging_time())
}
