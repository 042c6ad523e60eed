//! Vias, refill rates, the least capacity and matrices, mixed with all the other rules.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::kernels::{Tally, budgeted, force_on_routes};
use super::slow::{Slow, close};
use super::world::{World, pick};
use super::{check, each_world, expect_often, for_worlds, small, wide};
use crate::solve::kernel::{Kernel, Survey};
use crate::solve::probe::{self, Event};
use crate::{Drain, Route};

/// A budget that lasts for some way, on ground with few walls.
pub fn roomy(rng: &mut Rng) -> World {
    let (rows, cols) = (rng.usize(2..=7), rng.usize(3..=7));
    let mut world = World::budgeted(rng, rows, cols);
    let ground = pick(rng, &[[1.0, 1.0, 1.0], [1.0, 1.0, 3.0], [1.0, 2.0, 6.0]]);
    let open = world.costs.iter_mut().flatten().filter(|cost| **cost > 0.0);
    open.for_each(|cost| *cost = pick(rng, &ground));
    let capacity = pick(rng, &[4.0, 6.0, 9.0, 12.0]) * world.rules.cell_size;
    world.rules = world.rules.clone().radius(0.0).capacity(capacity);
    world.rules.drain = pick(rng, &[Drain::Cost, Drain::Distance, Drain::Distance]);
    world.initial = world.initial.map(|_| capacity / 2.0);
    world.stations = (0..rng.usize(1..6)).map(|_| world.cell(rng)).collect();
    world
}

/// Vias, a rate, or both.
pub fn trip(rng: &mut Rng) -> World {
    let world = if rng.u8(..3) == 0 { budgeted(rng) } else { roomy(rng) };
    match rng.u8(..3) {
        0 => world.with_rate(rng),
        1 => world.with_vias(rng, 4),
        _ => world.with_rate(rng).with_vias(rng, 3),
    }
}

/// What is notable about a route.
fn traits(world: &World, route: &Route) -> Vec<&'static str> {
    let (slow, mut met) = (Slow::new(world), Vec::new());
    let (refills, left) = (route.refills.as_ref().unwrap(), route.left.as_ref().unwrap());
    let levels =
        refills.iter().zip(route.refilled.as_ref().unwrap()).map(|(&i, more)| left[i] + more);
    if levels.into_iter().any(|level| !close(level, world.rules.capacity.unwrap())) {
        met.push("partial refill");
    }
    if !route.vias.is_sorted() {
        met.push("reordered");
    }
    let mut stops = [&[0, route.path.len() - 1], &route.vias[..], refills].concat();
    stops.sort_unstable();
    for two in stops.windows(2) {
        let cells = &route.path[two[0]..=two[1]];
        let step = |two: &[crate::Cell]| slow.steps(two[0]).find(|step| step.1 == two[1]).unwrap();
        let cost: f64 = cells.windows(2).map(|two| step(two).2).sum();
        let mut part = slow.clone();
        (part.starts, part.goals, part.vias) = (vec![cells[0]], vec![route.path[two[1]]], vec![]);
        part.end_safe = false;
        if !close(cost, part.cheapest(None).unwrap()) {
            met.push(if route.vias.contains(&two[1]) { "dearer to a via" } else { "dearer leg" });
            let level = left[two[0]];
            if world.rules.refill_rate.is_some() && !refills.contains(&two[0]) {
                part.stations.clear();
                if part.cheapest(Some((level, level))).is_some_and(|least| !close(least, cost)) {
                    met.push("dearer to charge less");
                }
            }
        }
    }
    met
}

#[test]
fn trips_under_any_rules() {
    let mut counts = BTreeMap::<&str, usize>::new();
    each_world(9000, trip, |world, rng| {
        let mut planner = world.planner();
        if rng.u8(..4) == 0 {
            planner.prepare();
        }
        let mut met = vec![check::route(world, &planner)];
        met.extend(planner.route(&world.query()).unwrap().iter().flat_map(|it| traits(world, it)));
        met.into_iter().for_each(|outcome| *counts.entry(outcome).or_default() += 1);
    });
    for outcome in [
        "partial refill",
        "reordered",
        "dearer leg",
        "dearer to a via",
        "dearer to charge less",
        "via blocked",
        "walled off",
        "low initial",
        "low capacity",
    ] {
        expect_often(outcome, counts.get(outcome).copied().unwrap_or(0), 20);
    }
}

#[test]
fn trips_with_no_budget() {
    let free = |rng: &mut Rng| {
        let mut world = if rng.u8(..8) == 0 { wide(rng) } else { small(rng) };
        (world.rules, world.initial, world.end_safe) = (world.rules.without_budget(), None, false);
        let is_long = rng.u8(..10) == 0;
        let mut world = world.with_vias(rng, if is_long { 24 } else { 4 });
        world.any_order &= !is_long;
        world
    };
    for_worlds(2500, free, &["found", "detour", "via blocked", "walled off"], |world, rng| {
        let mut planner = world.planner();
        if rng.bool() {
            planner.prepare();
        }
        check::route(world, &planner)
    });
}

#[test]
fn segments_and_steps_on_every_trip() {
    let any = |rng: &mut Rng| if rng.u8(..5) == 0 { budgeted(rng) } else { trip(rng) };
    for kernel in [Kernel::Stops(Survey::Measured), Kernel::Pareto] {
        let tally = force_on_routes(kernel, 2000, any);
        tally.expect(Event::Ran(kernel), 2000);
        tally.expect(Event::RefillInDoubt, 20);
        if kernel == Kernel::Stops(Survey::Measured) {
            tally.expect(Event::ChainRevised, 50);
            tally.expect(Event::ViaLegNeededLabels, 10);
        }
    }
}

#[test]
fn long_rounds_in_a_fixed_order() {
    let round = |rng: &mut Rng| World { any_order: false, ..roomy(rng).with_vias(rng, 24) };
    for kernel in [Kernel::Stops(Survey::Measured), Kernel::Pareto] {
        force_on_routes(kernel, 150, round).expect(Event::Ran(kernel), 150);
    }
}

#[test]
fn a_rate_on_each_kind_of_chain() {
    for rows in [Survey::Guessed, Survey::Remembered, Survey::Guided] {
        let tally = force_on_routes(Kernel::Stops(rows), 1000, |rng| roomy(rng).with_rate(rng));
        tally.expect(Event::Ran(Kernel::Stops(rows)), 1200);
    }
}

/// Dear drain-free ground beside cheap draining ground, so that few totals lie between the two.
pub fn opposed(rng: &mut Rng) -> World {
    let mut world = roomy(rng).with_rate(rng);
    for (row, col) in world.cells() {
        let (cost, drain) = pick(rng, &[(1.0, 3.0), (1.0, 2.0), (4.0, 0.0), (5.0, 1.0)]);
        (world.costs[row][col], world.drains[row][col]) = (cost, Some(drain));
    }
    world.rules = world.rules.clone().refill_rate(0.5).refill_time(pick(rng, &[0.0, 0.01]));
    if rng.bool() { world.with_vias(rng, 2) } else { world }
}

#[test]
fn a_refill_can_beat_a_lean_route_that_needs_none() {
    let mut tally = Tally::default();
    each_world(2500, opposed, |world, rng| {
        let (planner, query) = (world.planner(), world.query());
        tally.force(Kernel::Stops(Survey::Measured), || check::route(world, &planner));
        let cheapest = planner.route_cost(&query).unwrap();
        let gap = pick(rng, &[0.01, 0.1, 1.0]);
        let route = planner.route(&query.gap(gap)).unwrap();
        check::within_gap(&Slow::new(world), route, gap, cheapest);
    });
    tally.expect(Event::RefillInDoubt, 200);
    tally.expect(Event::RefillWon, 10);
}

#[test]
fn fields_and_partial_routes_count_the_charging() {
    for kernel in [Kernel::Floods, Kernel::Labels, Kernel::Pareto] {
        let mut tally = Tally::default();
        each_world(
            800,
            |rng| World { end_safe: false, ..roomy(rng).with_rate(rng) },
            |world, rng| {
                let planner = world.planner();
                tally.force(kernel, || check::field(world, &planner, 3.0 * world.max_cost(rng)));
                check::nearest(world, &planner, world.max_cost(rng));
            },
        );
        tally.expect(Event::Ran(kernel), 100);
    }
    for_worlds(
        100,
        |rng| roomy(rng).with_rate(rng),
        &["all three classes"],
        |world, _| check::reach(world, &world.planner()),
    );
}

#[test]
fn the_least_capacity_is_the_least() {
    let many_stations = |rng: &mut Rng| {
        let mut world = World::budgeted(rng, 30, 30).with_vias(rng, 2);
        world.stations.truncate(40);
        world
    };
    let mut tally = Tally::default();
    let mut test = |world: &mut World, rng: &mut Rng| {
        let kernel = pick(rng, &[Kernel::Stops(Survey::Measured), Kernel::Pareto]);
        // Sums of huge costs are too coarse for the check's hair.
        world.costs.iter_mut().flatten().for_each(|cost| *cost = cost.min(1e3));
        tally.force(kernel, || check::min_capacity(world, &world.planner()));
    };
    each_world(2500, trip, &mut test);
    each_world(30, many_stations, &mut test);
    for (any_order, vias) in [(false, 6), (true, 4)] {
        each_world(1500, |rng| World { any_order, ..roomy(rng).with_vias(rng, vias) }, &mut test);
    }
    tally.expect(Event::Ran(Kernel::Stops(Survey::Measured)), 400);
    tally.expect(Event::Ran(Kernel::Pareto), 100);
    tally.expect(Event::ViaHadSeveralArrivals, 50);
}

#[test]
fn a_matrix_holds_the_cost_of_each_route() {
    let any = |rng: &mut Rng| match rng.u8(..8) {
        0 => wide(rng),
        1 | 2 => small(rng),
        3 => roomy(rng),
        4 => roomy(rng).with_relief(rng),
        _ => roomy(rng).with_rate(rng),
    };
    each_world(2500, any, |world, rng| {
        let (planner, max_cost) = (world.planner(), 4.0 * world.max_cost(rng));
        world.goals = (0..pick(rng, &[2, 5, 5, 40])).map(|_| world.cell(rng)).collect();
        let matrix = planner.matrix(&world.query().max_cost(max_cost)).unwrap();
        assert_eq!(matrix.shape(), (world.starts.len(), world.goals.len()));
        for (row, &start) in matrix.as_slice().chunks(world.goals.len()).zip(&world.starts) {
            for (&cost, &goal) in row.iter().zip(&world.goals) {
                let one = world.query().starts([start]).goals([goal]).max_cost(max_cost);
                let expected = planner.route_cost(&one).unwrap().unwrap_or(f64::INFINITY);
                assert!(close(cost, expected), "{cost} for {expected}, {start:?} to {goal:?}");
            }
        }
    });
}

/// Fractional drains allow no trial of every amount, and these maps are too large for it anyway.
/// So the search by steps, which the other tests hold to the slow solver, is the judge here.
#[test]
fn trips_on_smooth_ground_exactly_and_within_a_gap() {
    let smooth = |rng: &mut Rng| {
        let mut world = World::smooth(rng, 26);
        if rng.u8(..4) == 0 {
            world = world.with_relief(rng);
        }
        world.stations.truncate(5);
        world.rules.refill_rate = pick(rng, &[None, Some(0.3), Some(2.0)]);
        if rng.u8(..4) == 0 { world } else { world.with_vias(rng, 3) }
    };
    let (mut tally, mut inexact) = (Tally::default(), 0);
    each_world(900, smooth, |world, rng| {
        let (planner, query, mut cheapest) = (world.planner(), world.query(), None);
        probe::watch(Some(Kernel::Pareto), || cheapest = planner.route_cost(&query).unwrap());
        for gap in [0.0, pick(rng, &[0.01, 0.3])] {
            tally.force(Kernel::Stops(Survey::Measured), || {
                let route = planner.route(&query.clone().gap(gap)).unwrap();
                inexact += usize::from(check::within_gap(&Slow::new(world), route, gap, cheapest));
            });
        }
    });
    tally.expect(Event::ViaLegNeededLabels, 20);
    tally.expect(Event::LegNarrowed, 30);
    tally.expect(Event::RefillInDoubt, 10);
    expect_often("a route that uses its gap", inexact, 10);
}
