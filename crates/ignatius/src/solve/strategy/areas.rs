//! The costs from the starts to every cell, or to each of many goals.

use super::choice::Choice;
use super::route::route;
use super::{full_refills, rate};
use crate::model::{Budget, Error, Index, Path, memory};
use crate::solve::end_charges::EndCharges;
use crate::solve::kernel::{Kernel, Survey};
use crate::solve::plain::{self, ToGo};
use crate::solve::problem::Problem;
use crate::solve::stops::{Heuristic, Outcome, StopSearch, Surveyor};
use crate::solve::{dispatch, homing};

/// In a row of a matrix, so few goals have too little work to share.
const UNSHARED_MOST_GOALS: usize = 2;
/// Goals that share their legs survey most stations, and so many surveys take as long as a route.
const STATIONS_A_GOAL: usize = 8;
/// A route through the index takes about as long as a wave over so many cells.
const CELLS_AN_INDEXED_ROUTE: usize = 20_000;
const INDEXED_MOST_GOALS: usize = 32;

/// Reports what cells cost from a start, up to the max cost, in runs along a row: the first cell, and a
/// cost for each. Infinity says nothing, and under a budget a cell may have several costs. From below the
/// reserve, only what comes after the first refill is reported.
pub(crate) fn field(problem: &Problem, mut report: impl FnMut(Index, &[f64])) -> Result<(), Error> {
    let problem = &problem.with_goals(&[]);
    match &problem.budget {
        None => plain::flood(&problem.trip, problem.max_cost, report),
        Some(budget) if budget.is_below_reserve() => {
            let mut costs = Vec::new();
            homing::each_departure(problem, budget, |departure| {
                full_refills::field(&departure.onward, &departure.budget, &mut |first, onward| {
                    costs.clear();
                    costs.extend(onward.iter().map(|cost| departure.cost + cost));
                    report(first, &costs);
                })
            })
        }
        Some(budget) if budget.refill_rate.is_some() && problem.is_proportional() => {
            rate::field(problem, budget, &mut report)
        }
        Some(budget) => full_refills::field(problem, budget, &mut report),
    }
}

/// The cost of the route to each goal; infinite where there is none. There must be no vias. Also the
/// gap that those costs are within.
pub(crate) fn matrix_row(problem: &Problem) -> Result<(Vec<f64>, f64), Error> {
    let is_exact = problem.budget.is_none() || problem.is_proportional();
    let gap = if is_exact { 0.0 } else { problem.gap };
    Ok((row(&Problem { gap, ..*problem })?, gap))
}

fn row(problem: &Problem) -> Result<Vec<f64>, Error> {
    let few = match problem.prepared {
        Some(index) if index.hierarchy().is_some() || index.station_graph().is_some() => {
            let cells = problem.trip.board.layout.cells();
            (cells / CELLS_AN_INDEXED_ROUTE).clamp(UNSHARED_MOST_GOALS, INDEXED_MOST_GOALS)
        }
        _ => UNSHARED_MOST_GOALS,
    };
    match &problem.budget {
        _ if problem.trip.goals.len() <= few => goal_by_goal(problem, route),
        None => plain::distances(problem, &problem.trip, problem.max_cost),
        Some(_) if problem.is_proportional() && !problem.end_safe => row_of_field(problem),
        Some(budget) if budget.is_below_reserve() => row_from_below_reserve(problem, budget),
        Some(budget) if !sharing_pays(problem, budget) => goal_by_goal(problem, route),
        Some(budget) => row_by_shared_legs(problem, budget),
    }
}

fn row_from_below_reserve(problem: &Problem, budget: &Budget) -> Result<Vec<f64>, Error> {
    let (goals, ends) = (problem.trip.goals, EndCharges::new(problem, budget)?);
    let mut costs = memory::filled(f64::INFINITY, goals.len())?;
    homing::each_departure(problem, budget, |departure| {
        for ((known, &goal), onward) in costs.iter_mut().zip(goals).zip(row(&departure.onward)?) {
            let cost = departure.total(onward, ends.at(goal));
            *known = if cost <= problem.max_cost { known.min(cost) } else { *known };
        }
        Ok(())
    })?;
    Ok(costs)
}

/// Whether a row's goals should share their legs.
fn sharing_pays(problem: &Problem, budget: &Budget) -> bool {
    // With charging by step, the gap that is allowed differs from goal to goal.
    let gaps_differ = problem.gap > 0.0 && budget.refill_rate.is_some();
    !gaps_differ && budget.stations.count() <= STATIONS_A_GOAL * problem.trip.goals.len()
}

fn goal_by_goal(
    problem: &Problem,
    mut route: impl FnMut(&Problem) -> Result<Option<Path>, Error>,
) -> Result<Vec<f64>, Error> {
    let mut costs = memory::with_room(problem.trip.goals.len())?;
    for goal in problem.trip.goals.chunks(1) {
        let cost = route(&problem.with_goals(goal))?.map(|path| path.cost(&problem.trip.board));
        costs.push(cost.filter(|&cost| cost <= problem.max_cost).unwrap_or(f64::INFINITY));
    }
    Ok(costs)
}

fn row_of_field(problem: &Problem) -> Result<Vec<f64>, Error> {
    let goals = problem.trip.goals;
    let mut row = memory::filled(f64::INFINITY, goals.len())?;
    field(problem, |first, costs| {
        let from = goals.partition_point(|&goal| goal < first);
        for (slot, goal) in row[from..].iter_mut().zip(&goals[from..]) {
            let Some(&cost) = costs.get(goal - first) else { break };
            *slot = slot.min(cost);
        }
    })?;
    Ok(row)
}

/// The goals share one search over stops, and all that it learns of the legs between stations.
fn row_by_shared_legs(problem: &Problem, budget: &Budget) -> Result<Vec<f64>, Error> {
    let has_rate = budget.refill_rate.is_some();
    let model = problem.trip.board.model.charging_by_step();
    let (prepaid, full_budget) =
        if has_rate { rate::prepaid(problem, budget, &model) } else { (*problem, *budget) };
    let kernel = Choice::new(&prepaid, &full_budget, true)?.kernel();
    if kernel != Kernel::Stops(Survey::Measured) {
        return goal_by_goal(problem, route);
    }
    let _running = dispatch::begin(kernel);
    let ends = EndCharges::new(problem, budget)?;
    let mut surveyor = Surveyor::new(&prepaid, &full_budget, &ends, Survey::Measured, None)?;
    surveyor.keeps_goals_apart = true;
    let mut search = StopSearch::new(surveyor);
    goal_by_goal(problem, |problem| {
        let to_goal = prepaid.with_goals(problem.trip.goals);
        let cost_to_go = ToGo::by_lower_bound(&to_goal.trip);
        search.end_only_at(problem.trip.goals[0]);
        match search.route(&Heuristic::new(&to_goal, &full_budget, ends.least, cost_to_go))? {
            Outcome::Route(path) if has_rate => {
                rate::conclude(problem, budget, &ends.only(&problem.trip), path).map(Some)
            }
            Outcome::Route(path) => Ok(Some(path)),
            Outcome::NoRoute | Outcome::TooManyGuesses => Ok(None),
        }
    })
}
