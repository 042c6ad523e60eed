//! Each kind of answer, held to the slow solver's. Each check names the outcome that it met.

use std::collections::BTreeSet;

use super::slow::{Slow, at_most, close};
use super::world::World;
use crate::{Cell, Planner, Query, ReachClass, Reason, Route, SlopeCost};

fn expected_reason(slow: &Slow) -> Reason {
    if slow.starts.is_empty() {
        Reason::StartBlocked
    } else if slow.goals.is_empty() {
        Reason::GoalBlocked
    } else if slow.vias.contains(&None) {
        Reason::ViaBlocked
    } else if slow.cheapest(None).is_none() {
        Reason::WalledOff
    } else {
        Reason::Budget
    }
}

/// The vias that a reason may name. There are several only where a via can free a turn on the way to another.
fn expected_vias(slow: &Slow, reason: Reason, any_order: bool) -> Vec<Option<usize>> {
    let is_missed = |&via: &usize| {
        let mut part = slow.clone();
        part.vias.truncate(via + 1);
        part.goals =
            part.vias[if any_order { 0 } else { via }..].iter().flatten().copied().collect();
        part.end_safe = false;
        !part.has_route(slow.budget().filter(|_| reason == Reason::Budget))
    };
    let is_first_missed = |&via: &usize| is_missed(&via) && (via == 0 || !is_missed(&(via - 1)));
    match reason {
        Reason::ViaBlocked => vec![slow.vias.iter().position(Option::is_none)],
        Reason::WalledOff | Reason::Budget
            if slow.vias.len().checked_sub(1).is_some_and(|last| is_missed(&last)) =>
        {
            (0..slow.vias.len()).filter(is_first_missed).map(Some).collect()
        }
        _ => vec![None],
    }
}

/// The least capacity has a route, and a hair less has none.
pub fn min_capacity(world: &World, planner: &Planner) -> Option<f64> {
    let (slow, least) = (Slow::new(world), planner.min_capacity(&world.query()).unwrap());
    let suffices = |capacity: f64| slow.has_route(Some((capacity, capacity)));
    match least {
        Some(least) => {
            let less = least * (1.0 - 1e-9) - 1e-6;
            assert!(suffices(least * (1.0 + 1e-12)), "{least} is too little");
            assert!(less < world.rules.reserve || !suffices(less), "{least} is too much");
        }
        None => assert!(!suffices(1e12)),
    }
    least
}

/// The reason under a max cost.
fn bounded_reason(slow: &Slow) -> Reason {
    match expected_reason(slow) {
        Reason::WalledOff | Reason::Budget => Reason::MaxCost,
        blocked => blocked,
    }
}

/// A max cost lets the `cheapest` route through, and a hair less does not.
pub fn within_max_cost(planner: &Planner, query: &Query, cheapest: f64) {
    let found = planner.route_cost(&query.clone().max_cost(cheapest)).unwrap();
    assert!(found.is_some_and(|cost| close(cost, cheapest)), "{found:?} within {cheapest}");
    if cheapest > 0.0 {
        let why = planner.explain(&query.clone().max_cost(cheapest * (1.0 - 1e-8))).unwrap();
        assert_eq!(why.map(|why| why.reason), Some(Reason::MaxCost));
    }
}

/// The route, or its explanation.
pub fn route(world: &World, planner: &Planner) -> &'static str {
    let (slow, query) = (Slow::new(world), world.query());
    let route = planner.route(&query).unwrap();
    let why = planner.explain(&query).unwrap();
    assert_eq!(planner.route_cost(&query).unwrap(), route.as_ref().map(|route| route.cost));
    if let Some(cost) = slow.cheapest(slow.budget()) {
        let route = route.expect("a route");
        assert!(close(route.cost, cost), "{route:?} should cost {cost}");
        assert!(slow.goals.contains(route.path.last().unwrap()));
        assert_eq!((why, route.reason), (None, None));
        slow.replay(&route);
        within_max_cost(planner, &query, route.cost);
        let crosses_itself = BTreeSet::from_iter(&route.path).len() < route.path.len();
        return match route.refills.as_deref() {
            _ if crosses_itself => "detour",
            Some([_, ..]) if world.rules.refill_time > 0.0 => "timed refill",
            Some([_, ..]) => "refill",
            _ if world.end_safe => "safe",
            _ => "found",
        };
    }
    assert_eq!(route, None);
    let why = why.expect("a reason");
    assert_eq!(why.reason, expected_reason(&slow));
    assert!(expected_vias(&slow, why.reason, world.any_order).contains(&why.via_index), "{why:?}");
    let level = World { rules: world.rules.clone().slope_cost(SlopeCost::None), ..world.clone() };
    assert_eq!(why.too_steep, why.reason == Reason::WalledOff && Slow::new(&level).has_route(None));
    let bounded = planner.explain(&query.max_cost(7.0 * world.rules.cell_size)).unwrap().unwrap();
    assert_eq!((bounded.reason, bounded.min_capacity), (bounded_reason(&slow), None));
    if why.reason == Reason::Budget {
        assert_eq!(why.min_capacity, min_capacity(world, planner));
    }
    match (why.reason, why.min_capacity) {
        (Reason::StartBlocked, None) => "start blocked",
        (Reason::GoalBlocked, None) => "goal blocked",
        (Reason::ViaBlocked, None) => "via blocked",
        (Reason::WalledOff, None) => "walled off",
        (Reason::Budget, None) => "no capacity will do",
        (Reason::Budget, least) if least <= world.rules.capacity => "low initial",
        (Reason::Budget, _) => "low capacity",
        _ => panic!("{why:?}"),
    }
}

/// For the answer to a query with a `gap`. Returns whether it is dearer than the `cheapest`.
pub fn within_gap(slow: &Slow, route: Option<Route>, gap: f64, cheapest: Option<f64>) -> bool {
    assert_eq!(route.is_some(), cheapest.is_some(), "{route:?} against {cheapest:?}");
    let Some((route, cheapest)) = route.zip(cheapest) else { return false };
    slow.replay(&route);
    let bound = route.lower_bound.unwrap_or(route.cost);
    assert!(at_most(bound, cheapest), "{bound} over {cheapest} in {route:?}");
    assert!(
        gap.is_infinite() || route.cost <= (1.0 + gap) * bound,
        "{} over {bound} in {route:?}",
        route.cost
    );
    !close(route.cost, cheapest)
}

pub fn nearest(world: &World, planner: &Planner, max_cost: f64) -> &'static str {
    let (slow, query) = (Slow::new(world), world.query().max_cost(max_cost));
    let nearest = planner.nearest(&query).unwrap();
    let within = |cost: f64| at_most(cost, max_cost);
    if slow.starts.is_empty() || slow.cheapest(slow.budget()).is_some_and(within) {
        assert_eq!(nearest, planner.route(&query).unwrap());
        return if nearest.is_some() { "whole" } else { "none" };
    }
    let goals = world.goals.iter().map(|&goal| slow.snap(goal).unwrap_or(goal));
    let goals: Vec<Cell> = goals.collect();
    let gap = |cell| goals.iter().map(|&goal| world.distance(cell, goal)).fold(f64::MAX, f64::min);
    let arrivals = slow.arrivals(&slow.starts, slow.budget());
    let ranked = arrivals.iter().map(|(&cell, ways)| (gap(cell), ways[0].0, cell));
    let ranked = ranked.filter(|&(gap, cost, _)| within(cost) && gap < f64::MAX);
    let better = |a: (f64, f64, Cell), b: (f64, f64, Cell)| {
        let is_as_near = (a.0 - b.0).abs() <= 1e-14 * a.0;
        let is_better = if is_as_near { b.1 < a.1 && !close(a.1, b.1) } else { b.0 < a.0 };
        if is_better { b } else { a }
    };
    // From below the reserve, a traveller may have to stay where it is.
    let mut starts = Vec::from_iter(slow.starts.iter().map(|&cell| (gap(cell), 0.0, cell)));
    starts.sort_by_key(|start| start.2);
    let staying = || starts.into_iter().filter(|start| start.0 < f64::MAX).reduce(better);
    let Some((_, cost, end)) = ranked.reduce(better).or_else(staying) else {
        assert_eq!(nearest, None);
        return "on another floor";
    };
    let route = nearest.unwrap();
    if route.cost > 0.0 || !slow.is_below_reserve() {
        slow.replay(&route);
    }
    assert!(close(route.cost, cost));
    let reason = if max_cost.is_finite() { bounded_reason(&slow) } else { expected_reason(&slow) };
    assert_eq!((route.path.last(), route.reason), (Some(&end), Some(reason)));
    if reason == Reason::MaxCost { "cut off" } else { "partial" }
}

pub fn field(world: &World, planner: &Planner, max_cost: f64) -> &'static str {
    let field = planner.field(&world.query().max_cost(max_cost)).unwrap();
    assert_eq!(field.shape(), world.shape());
    let slow = Slow::new(world);
    let arrivals = slow.arrivals(&slow.starts, slow.budget());
    let within = |&cost: &f64| at_most(cost, max_cost);
    for cell in world.cells() {
        let cost = arrivals.get(&cell).map(|ways| ways[0].0).filter(within);
        let cost = if slow.starts.contains(&cell) { Some(0.0) } else { cost };
        assert!(close(field[cell], cost.unwrap_or(f64::INFINITY)), "at {cell:?}");
    }
    if arrivals.values().all(|ways| within(&ways[0].0)) { "whole" } else { "cut off" }
}

/// The matrix, and the routes from each start.
pub fn matrix(world: &World, planner: &Planner) {
    let (matrix, mut slow) = (planner.matrix(&world.query()).unwrap(), Slow::new(world));
    for (row, &start) in world.starts.iter().enumerate() {
        let routes = planner.routes(&world.query().starts([start])).unwrap();
        for (col, &goal) in world.goals.iter().enumerate() {
            slow.set_ends(&[start], &[goal]);
            let cost = slow.cheapest(slow.budget()).unwrap_or(f64::INFINITY);
            assert!(close(matrix[(row, col)], cost), "from {start:?} to {goal:?}");
            assert!(close(routes[col].as_ref().map_or(f64::INFINITY, |route| route.cost), cost));
            if let Some(route) = &routes[col] {
                slow.replay(route);
                assert!(slow.goals.contains(route.path.last().unwrap()));
            }
        }
    }
}

pub fn reach(world: &World, planner: &Planner) -> &'static str {
    let slow = Slow::new(world);
    let reach = planner.reach(&world.query()).unwrap();
    let arrivals = slow.arrivals(&slow.starts, slow.budget());
    let (capacity, initial) = slow.budget().unwrap();
    for cell in world.cells() {
        let class = match arrivals.get(&cell).and_then(|ways| ways.last()) {
            None => ReachClass::Unreachable,
            Some(&(_, left)) if slow.is_safe(cell, left, capacity) => ReachClass::Safe,
            Some(_) => ReachClass::Stranded,
        };
        let mut as_a_start = ReachClass::Unreachable;
        if slow.is_below_reserve() && slow.starts.contains(&cell) {
            let is_stuck = slow.ways_to_stations(cell, initial).is_empty();
            as_a_start = if is_stuck { ReachClass::Stranded } else { ReachClass::Safe };
        }
        assert_eq!(reach[cell], class.max(as_a_start), "at {cell:?}");
        if slow.open.contains(&cell) {
            let safely = world.query().goals([cell]).within(0.0).end_safe(true);
            assert_eq!(planner.route(&safely).unwrap().is_some(), class == ReachClass::Safe);
        }
    }
    if BTreeSet::from_iter(reach.as_slice()).len() == 3 { "all three classes" } else { "fewer" }
}

/// The field to the goals, and which of them each cell goes to.
pub fn field_to(world: &World, planner: &Planner, max_cost: f64) -> &'static str {
    let (mut slow, query) = (Slow::new(world), world.query().max_cost(max_cost));
    let (field, allocation) =
        (planner.field_to(&query).unwrap(), planner.allocation_to(&query).unwrap());
    let mut cells_of = |&goal: &Cell| {
        slow.set_ends(&[], &[goal]);
        slow.goals.clone()
    };
    let goals = Vec::from_iter(world.goals.iter().map(&mut cells_of));
    for cell in world.cells() {
        let arrivals = slow.arrivals(&Vec::from_iter(slow.open.get(&cell).copied()), None);
        let cost_to = |goal: &Vec<Cell>| {
            goal.iter().filter_map(|end| Some(arrivals.get(end)?[0].0)).reduce(f64::min)
        };
        let cost = goals.iter().filter_map(cost_to).reduce(f64::min);
        let cost = cost.filter(|&cost| at_most(cost, max_cost));
        assert!(close(field[cell], cost.unwrap_or(f64::INFINITY)), "at {cell:?}");
        let own = goals.get(allocation[cell] as usize).map(|goal| cost_to(goal).unwrap());
        assert!(close(own.unwrap_or(f64::INFINITY), field[cell]), "the goal of {cell:?}");
    }
    if goals.concat().is_empty() { "none" } else { "some" }
}

/// Each step of a flow is legal and lies on a cheapest route, and following them ends on a goal.
pub fn flow(world: &World, planner: &Planner, max_cost: f64) -> &'static str {
    let (mut slow, query) = (Slow::new(world), world.query().max_cost(max_cost));
    if world.has_turns() {
        assert!(planner.flow(&query).is_err());
        return "refused";
    }
    slow.set_ends(&[], &world.goals);
    let (field, flow) = (planner.field_to(&query).unwrap(), planner.flow(&query).unwrap());
    let (cells, mut outcome) = (world.cells().count(), "plain");
    for cell in world.cells() {
        let Some(next) = flow.next(cell) else {
            assert_eq!(flow[cell], [-1, -1]);
            assert!(slow.goals.contains(&cell) || field[cell].is_infinite(), "at {cell:?}");
            continue;
        };
        let mut steps = slow.steps(cell).filter(|step| step.1 == next);
        assert!(steps.any(|step| close(step.2 + field[next], field[cell])), "at {cell:?}");
        assert!(field[cell].is_finite() && !slow.goals.contains(&cell));
        let way = std::iter::successors(Some(cell), |&cell| flow.next(cell));
        assert!(slow.goals.contains(&way.take(cells).last().unwrap()), "from {cell:?}");
        outcome = if field[next] == field[cell] { "a free link" } else { outcome };
    }
    outcome
}

pub fn allocation(world: &World, planner: &Planner, max_cost: f64) {
    let (slow, query) = (Slow::new(world), world.query().max_cost(max_cost));
    let (field, allocation) = (planner.field(&query).unwrap(), planner.allocation(&query).unwrap());
    let from = |&start| slow.arrivals(&Vec::from_iter(slow.snap(start)), None);
    let arrivals = Vec::from_iter(world.starts.iter().map(from));
    let read = planner.read_field(&query, false, |cost| Vec::from_iter(world.cells().map(cost)));
    for (cell, read) in world.cells().zip(read.unwrap()) {
        let own = arrivals.get(allocation[cell] as usize).map(|arrivals| arrivals[&cell][0].0);
        assert!(
            close(own.unwrap_or(f64::INFINITY), field[cell]) && close(read, field[cell]),
            "at {cell:?}"
        );
    }
}
