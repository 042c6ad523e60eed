//! Routes through more vias than can be ordered exactly: a good order is found with no budget, and the trip in
//! that order is then planned like any other.
//!
//! A good order mostly goes from a via to one nearby. So a wave from each goes only as far as its nearest few, and
//! the ways through those, and between vias whose catchments touch, stand in for the others. The waves go further if
//! there is time.

use super::anytime;
use crate::frontier::{cores, journal};
use crate::kernels::tour::{self, Table, Tour};
use crate::kernels::{Heuristic, Trip, Wave};
use crate::model::{Error, Index, Path, Vias, memory};
use crate::solve::deadline::Deadline;
use crate::solve::problem::Problem;
use crate::solve::{homing, plain};

/// The waves first reach so many vias, and then so many times more.
const FIRST_NEAREST: usize = 12;
const WIDENING: usize = 4;

/// By these shares of the deadline, the waves, the order and its bound are done. A budget halves them, to leave
/// time for its refills.
const SHARES: [f64; 3] = [0.4, 0.7, 0.8];

/// `None` only where an end or a via is closed.
pub(crate) fn route_by(problem: &Problem, deadline: &Deadline) -> Result<Option<Path>, Error> {
    if problem.trip.starts.is_empty() || problem.trip.goals.is_empty() || problem.has_closed_via {
        return Ok(None);
    }
    let (order, lower_bound) = match &problem.budget {
        Some(budget) => homing::at_reserve_or_above(problem, budget, |it, _| order(it, deadline))?,
        None => order(problem, deadline)?,
    };
    let Vias { cells, drains, .. } = problem.vias;
    let cells = &memory::collect(order.iter().map(|&via| cells[via]))?;
    let drains = &Vec::from_iter(order.iter().filter_map(|&via| drains.get(via).copied()));
    let in_order = Problem { vias: Vias { cells, drains, any_order: false }, ..*problem };
    match anytime::route_by(&in_order, deadline)? {
        Some(path) => Ok(Some(Path { lower_bound: Some(lower_bound), ..path })),
        None if problem.budget.is_some() => Err(Error::NoOrder {
            cause: "the budget does not last in the best that was tried; raise the capacity, or add stations",
        }),
        None => Err(Error::NoOrder { cause: "the best that was tried has no route" }),
    }
}

/// The numbers of the vias in a good order, and what no order costs less than.
fn order(problem: &Problem, deadline: &Deadline) -> Result<(Vec<usize>, f64), Error> {
    if problem.trip.starts.is_empty() {
        return Err(Error::NoOrder { cause: "the initial budget reaches no station" });
    }
    let _running = journal::begin("the order of the vias");
    let part = if problem.budget.is_some() { 0.5 } else { 1.0 };
    let [for_waves, for_order, for_bound] = SHARES.map(|share| deadline.share(part * share));
    let (count, mut nearest) = (problem.vias.cells.len(), FIRST_NEAREST);
    let (mut tour, mut lower_bounds) = survey(problem, nearest)?;
    while nearest < count {
        nearest *= WIDENING;
        let is_legal = tour.cost().is_finite();
        let mut widen =
            |problem: &Problem| survey(problem, nearest).map(|it| (tour, lower_bounds) = it);
        if !is_legal {
            widen(problem)?;
        } else if !for_waves.allows(problem, widen)? {
            break;
        }
    }
    if tour.cost().is_infinite() {
        return Err(Error::NoOrder {
            cause: "walls or one-way passages part them, or cut an end off",
        });
    }
    let has_time = |deadline: &Deadline| problem.trip.watch.check().map(|()| !deadline.has_come());
    tour.improve(|| has_time(&for_order))?;
    let lower_bound = tour::least_cost(&lower_bounds, tour.cost(), || has_time(&for_bound))?;
    Ok((tour.order[1..=count].iter().map(|node| node - 1).collect(), lower_bound))
}

/// A first tour, and lower bounds on the costs between its nodes: the starts, each via, and the goals.
fn survey(problem: &Problem, nearest: usize) -> Result<(Tour, Table), Error> {
    let (trip, vias) = (problem.trip, problem.vias.cells);
    let len = vias.len() + 2;
    let from = |node: usize| match node {
        0 => measure(trip, vias, vias.len()),
        _ if node == len - 1 => measure(trip.reversed(), vias, vias.len()),
        _ => measure(Trip { starts: &vias[node - 1..node], ..trip }, vias, nearest + 1),
    };
    let (upper, rows) = cores::join(
        || if nearest < vias.len() { across_borders(trip, vias) } else { Ok(Table::new(len)?) },
        || cores::map(len, from),
    );
    let (mut lower, mut upper) = (Table::new(len)?, upper?);
    for (node, row) in rows?.into_iter().enumerate() {
        for (via, [least, most]) in (1..).zip(row) {
            let at = if node == len - 1 { via * len + node } else { node * len + via };
            (lower.costs[at], upper.costs[at]) = (least, most.min(upper.costs[at]));
        }
    }
    if nearest < vias.len() {
        upper.close();
    }
    Ok((Tour::new(&upper)?, lower))
}

/// Bounds on the cost from a trip's starts to each via, which meet for at least so many.
fn measure(trip: Trip, vias: &[Index], nearest: usize) -> Result<Vec<[f64; 2]>, Error> {
    let mut wave = plain::wave(trip.without_goals())?;
    let mut front = 0.0;
    while front < f64::INFINITY
        && vias.iter().filter(|&&at| wave.amount(at) < front).count() < nearest
    {
        let ceiling = wave.next_ceiling()?;
        wave.run(ceiling, None)?;
        front = wave.next_key()?;
    }
    let octile = trip.board.lower_bound(trip.starts);
    let bounds = |&at: &Index| [wave.amount(at).min(front.max(octile.to_go(at))), wave.amount(at)];
    Ok(memory::collect(vias.iter().map(bounds))?)
}

/// The costs of some ways between the nodes of vias whose catchments touch. They join clusters that the waves from
/// each would not leave.
fn across_borders(trip: Trip, vias: &[Index]) -> Result<Table, Error> {
    let (board, mut table) = (trip.board, Table::new(vias.len() + 2)?);
    // Two paths that meet at a border would have a turn between them.
    if board.model.turning.is_some() {
        return Ok(table);
    }
    let (outward, firsts) = catchments(trip, vias)?;
    let (inward, lasts) = catchments(trip.reversed(), vias)?;
    for (turn, at) in board.layout.indices().filter(|&at| firsts[at] > 0).enumerate() {
        trip.watch.check_turn(turn)?;
        for step in board.steps(at, |step| ![0, firsts[at]].contains(&lasts[step.to])) {
            let cost = &mut table.costs[firsts[at] as usize * table.len + lasts[step.to] as usize];
            *cost = cost.min(outward.amount(at) + board.weight(step) + inward.amount(step.to));
        }
    }
    Ok(table)
}

/// A wave from all the vias, and the node from which it reaches each cell, or 0.
fn catchments<'a>(trip: Trip<'a>, vias: &'a [Index]) -> Result<(Wave<'a>, Vec<u16>), Error> {
    let mut wave = plain::wave(Trip { starts: vias, goals: &[], ..trip })?;
    let mut nodes = memory::zeroed::<u16>(trip.board.layout.len())?;
    (1..).zip(vias).for_each(|(node, &at)| nodes[at] = node);
    wave.run(f64::INFINITY, None)?;
    wave.each_with_kin(f64::INFINITY, |at, kin| nodes[at] = nodes[kin])?;
    Ok((wave, nodes))
}
