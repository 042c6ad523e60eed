//! Routes and fields under a refill rate.
//!
//! A route that refills takes just what it drains past its initial charge. So its charging time is its
//! drain over the rate, less a constant. If each step pays that time for its own drain, what is left is
//! a problem with full refills, which the quick kernels can answer. It undercounts only a route that
//! ends with some of its initial charge unused. So if its best route needs a refill, that is the answer.
//!
//! Otherwise lean routes need no refill, and cheap ones may. The best route with no refill is then
//! nearly always the answer. A price on drain, up to its charging time, gives a lower bound on the
//! others, and labels under that bound look for one that is better.

use super::full_refills;
use crate::kernels::Trip;
use crate::kernels::constrained::Totals;
use crate::kernels::pareto::Gauge;
use crate::model::tolerance::{ALLOWANCE, MARGIN, PRICED_SLACK};
use crate::model::{Bits, Budget, Error, Index, Metric, Path, StepModel};
use crate::solve::end_charges::EndCharges;
use crate::solve::kernel::Kernel;
use crate::solve::plain::{self, Detail, ToGo};
use crate::solve::probe::{self, Event};
use crate::solve::problem::Problem;
use crate::solve::{dispatch, grid_labels};

/// So many prices bring the bound as near to its best as is worth while.
const MOST_PRICES: usize = 12;

pub(super) fn route(
    problem: &Problem,
    budget: &Budget,
    ends: &EndCharges,
) -> Result<Option<Path>, Error> {
    if budget.stations.count() == 0 {
        return without_refill(problem, budget, ends);
    }
    let board = &problem.trip.board;
    if let Some(direct) = too_cheap_for_a_refill(problem, budget, ends)? {
        return Ok(Some(direct));
    }
    let model = board.model.charging_by_step();
    let (mut prepaid, full_budget) = prepaid(problem, budget, &model);
    // A route that refills costs this much less than that problem says, since the initial charge is free.
    let excess = model.charging_time * free_range(problem, budget, ends);
    let mut least_cost = 0.0;
    if problem.gap > 0.0 && !model.is_proportional() {
        let Some(cheapest) = plain::route(problem)? else { return Ok(None) };
        least_cost = cheapest.cost(board);
        // This gap on cost + excess is no more than the query's gap on cost.
        if least_cost > 0.0 {
            prepaid.gap = problem.gap * least_cost / (least_cost + excess.max(0.0));
        }
    }
    let Some(path) = full_refills::route(&prepaid, &full_budget, ends)? else { return Ok(None) };
    let lower_bound = path.lower_bound.map(|bound| (bound - excess).max(least_cost));
    conclude(problem, budget, ends, Path { lower_bound, ..path }).map(Some)
}

/// What the steps may drain before anything has to come from a station. It may be negative.
fn free_range(problem: &Problem, budget: &Budget, ends: &EndCharges) -> f64 {
    budget.initial_charge() - ends.least - problem.vias.drain_ahead(0)
}

/// The best route with no refill, if it costs less than the cheapest of all routes and one refill time. A
/// battery that is just short has such a route, and it takes long enough to find once.
fn too_cheap_for_a_refill(
    problem: &Problem,
    budget: &Budget,
    ends: &EndCharges,
) -> Result<Option<Path>, Error> {
    let (board, charge) = (&problem.trip.board, free_range(problem, budget, ends));
    let leanest = Problem { max_cost: charge, ..problem.plain_by(Metric::DRAIN) };
    if budget.refill_time == 0.0
        || problem.is_proportional()
        || charge < 0.0
        || plain::route(&leanest)?.is_none()
    {
        return Ok(None);
    }
    let Some(cheapest) = plain::route(problem)? else { return Ok(None) };
    if cheapest.lasts(board, budget, ends.at(cheapest.end())) {
        return Ok(Some(cheapest));
    }
    let with_refill = cheapest.cost(board) + budget.refill_time;
    let within = Problem { max_cost: problem.max_cost.min(with_refill), ..*problem };
    Ok(without_refill(&within, budget, ends)?.filter(|path| path.cost(board) <= with_refill))
}

/// The problem and its budget under the `model` in which each step pays for its charging. It has no gap,
/// and its max cost is wider by the most that the initial charge can save.
pub(super) fn prepaid<'a>(
    problem: &Problem<'a>,
    budget: &Budget<'a>,
    model: &'a StepModel,
) -> (Problem<'a>, Budget<'a>) {
    let excess = model.charging_time * budget.initial_charge() * (1.0 + ALLOWANCE);
    let prepaid = Problem { max_cost: problem.max_cost + excess, gap: 0.0, ..problem.under(model) };
    (prepaid, Budget { refill_rate: None, ..*budget })
}

/// The answer, given the best path when each step pays for its charging.
pub(super) fn conclude(
    problem: &Problem,
    budget: &Budget,
    ends: &EndCharges,
    path: Path,
) -> Result<Path, Error> {
    let (board, end_charge) = (&problem.trip.board, ends.at(path.end()));
    let path = path.scheduled(board, budget, end_charge)?;
    // With drain in proportion, the leanest route is the cheapest.
    if !path.refills.is_empty() || (problem.is_proportional() && ends.are_equal) {
        return Ok(path);
    }
    match plain::route(problem)? {
        Some(cheapest) if !cheapest.lasts(board, budget, ends.at(cheapest.end())) => {
            with_or_without_refill(problem, budget, ends, path, &cheapest)
        }
        Some(cheapest) => Ok(cheapest),
        // Nothing is within the max cost, so the caller drops this path.
        None => Ok(path),
    }
}

/// `lean` needs no refill, and the `cheapest` of all routes does.
fn with_or_without_refill(
    problem: &Problem,
    budget: &Budget,
    ends: &EndCharges,
    lean: Path,
    cheapest: &Path,
) -> Result<Path, Error> {
    probe::note(Event::RefillInDoubt);
    let accuracy = problem.accuracy();
    let lean_totals = Totals::of(&lean, &problem.trip.board);
    let mut best =
        without_refill(problem, budget, ends)?.unwrap_or(Path { lower_bound: None, ..lean });
    let to_beat = (best.cost(&problem.trip.board) / accuracy.enough).min(problem.max_cost);
    if accuracy.has_gap {
        best.lower_bound = Some(best.lower_bound.unwrap_or(to_beat).min(to_beat));
    }
    if budget.stations.count() == 0 {
        return Ok(best);
    }
    // With its charging, a route costs at least cost + price × (drain − initial charge), at any price up
    // to the charging time. One that refills also pays the refill time.
    let (metric, bound) = best_price(problem, budget, ends, lean_totals, cheapest)?;
    if bound + budget.refill_time > to_beat {
        return Ok(best);
    }

    let by_cost = ToGo::searched(problem, Detail::Waves { beyond: 0.0 })?;
    let by_price =
        ToGo::searched(&problem.plain_by(metric), Detail::Waves { beyond: to_beat - bound })?;
    let Some(((by_cost, _), (by_price, _))) = by_cost.zip(by_price) else { return Ok(best) };
    // Nor can one be better if every station is too far out of the way.
    if problem.vias.is_empty() {
        let stations = &budget.open_stations(&problem.trip.board)?;
        let to_stations = Trip { goals: stations, ..problem.trip.by(metric) };
        let range = free_range(problem, budget, ends);
        let weights =
            plain::distances(problem, &to_stations, metric.weigh(to_beat, range) * (1.0 + MARGIN))?;
        let through = |(&at, weight)| metric.least_cost(weight + by_price.at(at, 0), range);
        if stations.iter().zip(weights).map(through).all(|cost| cost + budget.refill_time > to_beat)
        {
            return Ok(best);
        }
    }
    let to_go = |at, made, gauge: Gauge| {
        let range = gauge.initial_charge - ends.least - problem.vias.drain_ahead(made);
        let priced = metric.least_cost(by_price.at(at, made), range);
        by_cost.at(at, made).max(priced)
    };
    let _running = dispatch::begin(Kernel::Pareto);
    let within = Problem { max_cost: to_beat, ..*problem };
    let Some(better) = grid_labels::pareto_route(&within, budget, ends, &to_go, true)? else {
        return Ok(best);
    };
    if !better.refills.is_empty() {
        probe::note(Event::RefillWon);
    }
    Ok(better)
}

/// The best route on the initial charge alone.
fn without_refill(
    problem: &Problem,
    budget: &Budget,
    ends: &EndCharges,
) -> Result<Option<Path>, Error> {
    let model = problem.trip.board.model.without_rate();
    let budget = Budget { stations: &Bits::default(), refill_rate: None, ..*budget };
    let problem =
        Problem { budget: Some(budget), has_other_stations: true, ..problem.under(&model) };
    full_refills::route(&problem, &budget, ends)
}

/// The price on drain that gives the highest lower bound on every route's cost, and that bound. It
/// is found as for one [leg](crate::solve::leg).
fn best_price(
    problem: &Problem,
    budget: &Budget,
    ends: &EndCharges,
    lean: Totals,
    cheapest: &Path,
) -> Result<(Metric, f64), Error> {
    let board = &problem.trip.board;
    let range = free_range(problem, budget, ends);
    let mut fitting = lean;
    let mut overdrawn = Totals::of(cheapest, board);
    let mut best = (Metric::COST, overdrawn.cost);
    for _ in 0..MOST_PRICES {
        let price = fitting.price_against(overdrawn);
        if overdrawn.drain <= range || price.is_nan() || price <= 0.0 {
            break;
        }
        // With all of the cost in the metric, the index can still guide the search.
        let metric = Metric { cost: 1.0, drain: price.min(budget.charging_time()) };
        let lightest = plain::route(&problem.plain_by(metric))?.expect("the lean route is one");
        let found = Totals::of(&lightest, board);
        let weigh = |totals: Totals| metric.weigh(totals.cost, totals.drain);
        let bound = metric.least_cost(weigh(found), range);
        if bound > best.1 {
            best = (metric, bound);
        }
        if weigh(found) >= weigh(fitting).min(weigh(overdrawn)) * (1.0 - PRICED_SLACK) {
            break;
        } else if found.drain <= range {
            fitting = found;
        } else {
            overdrawn = found;
        }
    }
    Ok(best)
}

/// As [`field`](super::field), where drain is in proportion to cost. For a cell that the initial charge
/// reaches, the cost with charging is then in proportion to the true one.
pub(super) fn field(
    problem: &Problem,
    budget: &Budget,
    report: &mut dyn FnMut(Index, &[f64]),
) -> Result<(), Error> {
    let model = problem.trip.board.model.charging_by_step();
    let share = problem.trip.board.model.least_cost_per_drain() / model.least_cost_per_drain();
    let excess = model.charging_time * budget.initial_charge();
    let true_cost = |&with_charging: &f64| {
        let cost = (with_charging - excess).max(with_charging * share);
        if cost <= problem.max_cost { cost } else { f64::INFINITY }
    };
    let (prepaid, full_budget) = prepaid(problem, budget, &model);
    let mut costs = Vec::new();
    full_refills::field(&prepaid, &full_budget, &mut |first, with_charging| {
        costs.clear();
        costs.extend(with_charging.iter().map(true_cost));
        report(first, &costs);
    })
}
