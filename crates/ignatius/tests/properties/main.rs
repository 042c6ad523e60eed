//! On seeded random mixes of all the rules, the planner agrees with a slow solver.

mod slow;
mod world;

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use ignatius::{Cell, Planner, Query, ReachClass, Reason, Rules};
use slow::{Slow, close, distance};
use world::{World, pick};

/// Runs `test` on many worlds, and fails unless it met each of the `outcomes`.
/// `IGNATIUS_SOAK=20` runs twenty times as many.
fn for_worlds(
    count: u64,
    make: impl Fn(&mut Rng) -> World,
    outcomes: &[&str],
    test: impl Fn(&mut World, &mut Rng) -> &'static str,
) {
    let soak: u64 = std::env::var("IGNATIUS_SOAK").map_or(1, |factor| factor.parse().unwrap());
    let mut met = BTreeSet::new();
    for seed in 0..count * soak {
        let mut rng = Rng::with_seed(seed);
        let mut world = make(&mut rng);
        match catch_unwind(AssertUnwindSafe(|| test(&mut world, &mut rng))) {
            Ok(outcome) => _ = met.insert(outcome),
            Err(_) => panic!("seed {seed} fails on {world:?}"),
        }
    }
    for outcome in outcomes {
        assert!(met.contains(outcome), "no world gave {outcome:?}, only {met:?}");
    }
}

fn small(rng: &mut Rng) -> World {
    let (rows, cols) = (rng.usize(1..=8), rng.usize(1..=8));
    if rng.u8(..4) == 0 { World::free(rng, rows, cols) } else { World::budgeted(rng, rows, cols) }
}

/// Shapes that cross the words of a bit map, and the widths at which rows are padded further.
fn wide(rng: &mut Rng) -> World {
    let (long, short) = match rng.u8(..4) {
        0 => (rng.usize(10..40), rng.usize(10..40)),
        1 => (pick(rng, &[300, 495, 496, 512, 528]), rng.usize(1..4)),
        _ => (pick(rng, &[62, 63, 64, 65, 127, 128, 129]), rng.usize(1..12)),
    };
    if rng.bool() { World::free(rng, long, short) } else { World::free(rng, short, long) }
}

fn expected_reason(slow: &Slow) -> Reason {
    if slow.starts.is_empty() {
        Reason::StartBlocked
    } else if slow.goals.is_empty() {
        Reason::GoalBlocked
    } else if slow.cheapest(None).is_none() {
        Reason::WalledOff
    } else {
        Reason::Budget
    }
}

/// Checks the route or its explanation, and names the outcome.
fn check_route(world: &World, planner: &Planner) -> &'static str {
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
    let suffices = |capacity: f64| slow.cheapest(Some((capacity, capacity))).is_some();
    match (why.reason, why.min_capacity) {
        (Reason::StartBlocked, None) => "start blocked",
        (Reason::GoalBlocked, None) => "goal blocked",
        (Reason::WalledOff, None) => "walled off",
        (Reason::Budget, None) if !suffices(1e12) => "no capacity will do",
        (Reason::Budget, Some(least)) => {
            let less = least * (1.0 - 1e-9) - 1e-6;
            assert!(
                suffices(least * (1.0 + 1e-12)) && (less < world.rules.reserve || !suffices(less))
            );
            if Some(least) <= world.rules.capacity { "low initial" } else { "low capacity" }
        }
        _ => panic!("{why:?}"),
    }
}

const FREE_OUTCOMES: [&str; 4] = ["found", "start blocked", "goal blocked", "walled off"];
const BUDGET_OUTCOMES: [&str; 7] = [
    "detour",
    "refill",
    "timed refill",
    "safe",
    "low initial",
    "low capacity",
    "no capacity will do",
];

/// Checks a planner, and then the same planner prepared.
fn check_both(world: &mut World, _: &mut Rng) -> &'static str {
    let mut planner = world.planner();
    check_route(world, &planner);
    planner.prepare();
    check_route(world, &planner)
}

#[test]
fn routes_under_any_rules() {
    let outcomes = [&FREE_OUTCOMES[..], &BUDGET_OUTCOMES].concat();
    for_worlds(12_000, small, &outcomes, check_both);
}

#[test]
fn routes_on_wide_and_thin_maps() {
    for_worlds(1500, wide, &FREE_OUTCOMES, check_both);
}

/// Many windows each way, and totals on either side of what 16 bits hold.
#[test]
fn routes_and_fields_across_windows() {
    let roomy = |rng: &mut Rng| {
        let (long, short) = (pick(rng, &[28, 29, 30, 31, 45, 105, 400]), rng.usize(4..23));
        let mut world =
            if rng.bool() { World::free(rng, long, short) } else { World::free(rng, short, long) };
        if long == 400 {
            let open = world.costs.iter_mut().flatten().filter(|cost| **cost > 0.0);
            open.for_each(|cost| *cost = pick(rng, &[1.0, 200.0, 255.0, 255.0, 255.0, 255.0]));
            world.rules.moves = ignatius::Moves::Four;
            (world.starts, world.goals) = (vec![(0, 0)], vec![world.cells().last().unwrap()]);
        }
        world
    };
    for_worlds(500, roomy, &["found", "walled off", "past 16 bits"], |world, rng| {
        let outcome = check_both(world, rng);
        let (slow, planner) = (Slow::new(world), world.planner());
        let field = planner.field(&world.query()).unwrap();
        let arrivals = slow.arrivals(&slow.starts, None);
        for cell in world.cells() {
            let cost = arrivals.get(&cell).map_or(f64::INFINITY, |ways| ways[0].0);
            assert!(close(field[cell], cost), "at {cell:?}");
        }
        let to_goal = planner.field_to(&world.query()).unwrap();
        let best = slow.starts.iter().map(|&start| to_goal[start]).fold(f64::INFINITY, f64::min);
        assert!(close(best, slow.cheapest(None).unwrap_or(f64::INFINITY)));
        let steps = best / world.rules.cell_size;
        if (65_536.0..1e5).contains(&steps) { "past 16 bits" } else { outcome }
    });
}

#[test]
fn routes_on_a_budget_that_lasts_long() {
    let long = |rng: &mut Rng| {
        let (rows, cols) = (rng.usize(1..4), rng.usize(150..300));
        let mut world = World::budgeted(rng, rows, cols);
        world.rules.capacity = Some(pick(rng, &[110.0, 200.0]) * world.rules.cell_size);
        world.stations.truncate(3);
        world
    };
    let outcomes = ["found", "refill", "timed refill", "low capacity", "walled off"];
    for_worlds(400, long, &outcomes, check_both);
}

/// Few stations and drains in proportion to costs, so that preparing builds a graph of stations.
#[test]
fn routes_from_station_to_station() {
    let sparse = |rng: &mut Rng| {
        let (rows, cols) = (rng.usize(4..20), rng.usize(10..20));
        let mut world = World::budgeted(rng, rows, cols);
        world.drains.iter_mut().flatten().for_each(|drain| *drain = None);
        world.rules.capacity = Some(pick(rng, &[5.0, 7.0, 9.0]) * world.rules.cell_size);
        world.stations.truncate(rows * cols / 15);
        world
    };
    for_worlds(2000, sparse, &BUDGET_OUTCOMES, check_both);
}

/// Whole costs, four moves and a budget that drains as the clock runs: HDU 1072 writ large.
#[test]
fn routes_against_a_timer() {
    let timed = |rng: &mut Rng| {
        let (long, short) = (rng.usize(50..70), rng.usize(6..20));
        let mut world = if rng.bool() {
            World::budgeted(rng, long, short)
        } else {
            World::budgeted(rng, short, long)
        };
        let capacity = pick(rng, &[6.0, 9.0, 14.0, 30.0, 254.0, 255.0, 256.0]);
        world.rules = Rules::new().capacity(capacity).reserve(pick(rng, &[0.0, 1.0]));
        // Now and then one rule is just outside what the countdown kernel may take.
        match rng.u8(..12) {
            0 => world.rules.drain = ignatius::Drain::Distance,
            1 => world.rules.step_cost = ignatius::StepCost::Mean,
            2 => world.rules.cell_size = 2.0,
            3 => world.rules.refill_time = 2.0,
            _ => {}
        }
        world.initial = world.initial.map(|_| 3.0);
        world.costs.iter_mut().flatten().for_each(|cost| *cost = cost.ceil().min(255.0));
        world.drains.iter_mut().flatten().for_each(|drain| *drain = None);
        world.stations.truncate(long * short / pick(rng, &[8, 25, 60]));
        world
    };
    let outcomes = ["found", "safe", "detour", "refill", "low initial", "low capacity"];
    for_worlds(800, timed, &outcomes, check_both);
}

/// Maps too large for the slow solver, and so flat that a slightly wrong order would show. A field
/// is searched with no estimate, and under a budget by another kernel.
#[test]
fn long_routes_cost_what_the_field_says() {
    let flat = |rng: &mut Rng| {
        let mut world = World::free(rng, 150, 150);
        let ground =
            pick(rng, &[[1.0, 1.0, 1.0], [1.0, 1.0, 2.0], [2.0, 2.0, 3.0], [1.0, 1.0, 5.0]]);
        let mut cost = || if rng.u8(..5) == 0 { 0.0 } else { pick(rng, &ground) };
        world.costs.iter_mut().flatten().for_each(|cell| *cell = cost());
        world.rules.radius = 0.0;
        if rng.bool() {
            let refill_time = pick(rng, &[0.0, 0.0, 9.0]);
            world.rules = Rules::new().capacity(25.0 * ground[1]).refill_time(refill_time);
            world.stations = (0..150).map(|_| (rng.usize(..150), rng.usize(..150))).collect();
        }
        world
    };
    for_worlds(40, flat, &["free", "on a budget"], |world, rng| {
        let (planner, start) = (world.planner(), (rng.usize(..150), rng.usize(..150)));
        let field = planner.field(&Query::default().starts([start])).unwrap();
        for goal in (0..40).map(|_| (rng.usize(..150), rng.usize(..150))) {
            let cost = planner.route_cost(&Query::new(start, goal)).unwrap();
            assert!(close(cost.unwrap_or(f64::INFINITY), field[goal]), "{start:?} to {goal:?}");
        }
        if world.rules.capacity.is_some() { "on a budget" } else { "free" }
    });
}

/// Several blocks each way, on ground that preparing contracts.
#[test]
fn routes_on_highways() {
    let large = |rng: &mut Rng| loop {
        let (long, short) = (pick(rng, &[385, 386, 450, 513]), pick(rng, &[1, 2, 3, 20, 60, 140]));
        let mut world =
            if rng.bool() { World::free(rng, long, short) } else { World::free(rng, short, long) };
        world.rules =
            Rules::new().step_cost(world.rules.step_cost).cell_size(world.rules.cell_size);
        let costs = world.costs.concat();
        if costs.iter().all(|cost| cost.fract() == 0.0 && *cost <= 255.0)
            && costs.iter().any(|&cost| cost > 1.0)
        {
            break world;
        }
    };
    for_worlds(30, large, &["found", "walled off"], |world, rng| {
        let (plain, mut prepared) = (world.planner(), world.planner());
        prepared.prepare();
        let (outcome, last) = (check_route(world, &prepared), world.shape());
        for _ in 0..100 {
            // Only a long trip takes the highways.
            let mut near_corner = || (rng.usize(..last.0.min(50)), rng.usize(..last.1.min(50)));
            let (one, other) = (near_corner(), near_corner());
            let mut ends = [vec![one], vec![(last.0 - 1 - other.0, last.1 - 1 - other.1)]];
            rng.shuffle(&mut ends);
            [world.starts, world.goals] = ends;
            assert_eq!(prepared.route_cost(&world.query()), plain.route_cost(&world.query()));
        }
        outcome
    });
}

#[test]
fn edits_never_leave_a_stale_answer() {
    let any = |rng: &mut Rng| if rng.u8(..10) == 0 { wide(rng) } else { small(rng) };
    for_worlds(1500, any, &["found", "refill", "walled off"], |world, rng| {
        let (mut planner, before) = (world.planner(), world.clone());
        let untouched = planner.clone();
        for _ in 0..3 {
            if rng.bool() {
                planner.prepare();
            }
            check_route(world, &planner);
            (0..rng.usize(1..12)).for_each(|_| world.edit(rng, &mut planner));
        }
        check_route(&before, &untouched);
        check_route(world, &planner)
    });
}

#[test]
fn partial_routes_end_nearest_a_goal() {
    for_worlds(4000, small, &["partial", "whole", "none"], |world, _| {
        world.end_safe = false;
        let (slow, planner) = (Slow::new(world), world.planner());
        let nearest = planner.nearest(&world.query()).unwrap();
        if slow.starts.is_empty() || slow.cheapest(slow.budget()).is_some() {
            assert_eq!(nearest, planner.route(&world.query()).unwrap());
            return if nearest.is_some() { "whole" } else { "none" };
        }
        let goals = world.goals.iter().map(|&goal| slow.snap(goal).unwrap_or(goal));
        let goals: Vec<Cell> = goals.collect();
        let gap = |cell| goals.iter().map(|&goal| distance(cell, goal)).fold(f64::MAX, f64::min);
        let arrivals = slow.arrivals(&slow.starts, slow.budget());
        let ranked = arrivals.iter().map(|(&cell, ways)| (gap(cell), ways[0].0, cell));
        let better = |a: (f64, f64, Cell), b: (f64, f64, Cell)| {
            if b.0 < a.0 || (b.0 == a.0 && b.1 < a.1 && !close(a.1, b.1)) { b } else { a }
        };
        let (_, cost, end) = ranked.reduce(better).unwrap();
        let route = nearest.unwrap();
        slow.replay(&route);
        assert!(close(route.cost, cost));
        assert_eq!((route.path.last(), route.reason), (Some(&end), Some(expected_reason(&slow))));
        "partial"
    });
}

#[test]
fn fields_from_starts() {
    let any = |rng: &mut Rng| if rng.u8(..10) == 0 { wide(rng) } else { small(rng) };
    for_worlds(3000, any, &["cut off", "whole"], |world, rng| {
        world.end_safe = false;
        let max_cost =
            pick(rng, &[f64::INFINITY, f64::INFINITY, 0.0, 0.9, 5.0]) * world.rules.cell_size;
        let field = world.planner().field(&world.query().max_cost(max_cost)).unwrap();
        assert_eq!(field.shape(), world.shape());
        let slow = Slow::new(world);
        let arrivals = slow.arrivals(&slow.starts, slow.budget());
        let within = |&cost: &f64| cost <= max_cost || close(cost, max_cost);
        for cell in world.cells() {
            let cost = arrivals.get(&cell).map(|ways| ways[0].0).filter(within);
            assert!(close(field[cell], cost.unwrap_or(f64::INFINITY)), "at {cell:?}");
        }
        if arrivals.values().all(|ways| within(&ways[0].0)) { "whole" } else { "cut off" }
    });
}

#[test]
fn fields_to_goals() {
    let free = |rng: &mut Rng| World::free(rng, 5, 6);
    for_worlds(600, free, &["some", "none"], |world, rng| {
        let max_cost = pick(rng, &[f64::INFINITY, 4.0]) * world.rules.cell_size;
        let planner = world.planner();
        let field = planner.field_to(&world.query().max_cost(max_cost)).unwrap();
        let mut slow = Slow::new(world);
        for cell in world.cells() {
            slow.starts = Vec::from_iter(slow.snap(cell).filter(|&snapped| snapped == cell));
            let cost =
                slow.cheapest(None).filter(|&cost| cost <= max_cost || close(cost, max_cost));
            assert!(close(field[cell], cost.unwrap_or(f64::INFINITY)), "at {cell:?}");
        }
        if slow.goals.is_empty() { "none" } else { "some" }
    });
}

#[test]
fn reach_is_where_a_route_can_end_safe() {
    let budgeted = |rng: &mut Rng| World::budgeted(rng, 5, 6);
    for_worlds(800, budgeted, &["all three classes"], |world, _| {
        let (slow, planner) = (Slow::new(world), world.planner());
        let reach = planner.reach(&world.query()).unwrap();
        let arrivals = slow.arrivals(&slow.starts, slow.budget());
        for cell in world.cells() {
            let class = match arrivals.get(&cell).and_then(|ways| ways.last()) {
                None => ReachClass::Unreachable,
                Some(&(_, left)) if slow.is_safe(cell, left) => ReachClass::Safe,
                Some(_) => ReachClass::Stranded,
            };
            assert_eq!(reach[cell], class, "at {cell:?}");
            if planner.is_open(cell) {
                let safely = world.query().goals([cell]).end_safe(true);
                assert_eq!(planner.route(&safely).unwrap().is_some(), class == ReachClass::Safe);
            }
        }
        if BTreeSet::from_iter(reach.as_slice()).len() == 3 { "all three classes" } else { "fewer" }
    });
}

#[test]
fn threads_give_the_same_costs_in_order() {
    for_worlds(40, wide, &["done"], |world, rng| {
        let planner = world.planner();
        let next = |_| {
            world.move_ends(rng);
            world.query()
        };
        let queries: Vec<Query> = (0..50).map(next).collect();
        let one = |query| planner.route_cost(query).unwrap().unwrap_or(f64::INFINITY);
        assert_eq!(planner.route_costs(&queries).unwrap(), Vec::from_iter(queries.iter().map(one)));
        "done"
    });
}
