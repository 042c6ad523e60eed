//! The fewest turns against a search over cell and heading, and waypoints against exact geometry.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use fastrand::Rng;

use super::ruler::share_within;
use super::slow::{Slow, close};
use super::trips::trip;
use super::world::{World, pick};
use super::{each_world, expect_often, small};
use crate::{Cell, Drain, OneWay, Route};

/// Room for many equally cheap routes, on costs near enough for rounding to tell ties from others.
fn open(rng: &mut Rng) -> World {
    let (rows, cols) = (rng.usize(2..20), rng.usize(2..20));
    let mut world = match rng.u8(..6) {
        0 => small(rng),
        1 | 2 => trip(rng),
        3 => World::smooth(rng, 20).with_vias(rng, 2),
        _ => World::free(rng, rows, cols),
    };
    world.costs.iter_mut().flatten().for_each(|cost| *cost = cost.min(255.0));
    if world.rules.refill_rate.is_none() && rng.u8(..5) == 0 {
        world = world.with_inflation(rng);
        world.rules.inflation_radius = pick(rng, &[1.0, 2.0]) * world.rules.cell_size;
    }
    if world.rules.refill_rate.is_none() && rng.u8(..4) == 0 {
        world = world.with_relief(rng);
    } else if rng.u8(..8) == 0 {
        return world.with_size(rng);
    }
    if world.rules.refill_rate.is_none() && rng.u8(..4) == 0 {
        world = world.with_leaps(rng);
    }
    // On a narrower map, two cells would not tell which way a step went.
    if world.shape().0.min(world.shape().1) > 2 * world.rules.moves.reach() && rng.u8(..5) == 0 {
        world = world.with_wrap(rng);
    }
    if rng.u8(..4) == 0 { world.with_links(rng) } else { world }
}

/// The rows and columns of a step, the short way round.
fn heading(world: &World, from: Cell, to: Cell) -> [isize; 2] {
    let (rows, cols) = world.shape();
    [(from.0, to.0, rows), (from.1, to.1, cols)].map(|(from, to, len)| {
        match to as isize - from as isize {
            gap if gap.unsigned_abs() > world.rules.moves.reach() => {
                gap - gap.signum() * len as isize
            }
            gap => gap,
        }
    })
}

/// Those between two of a route's indices.
fn turns(world: &World, route: &Route, first: usize, last: usize) -> usize {
    let is_turn = |&at: &usize| {
        let [before, here, after] = [at - 1, at, at + 1].map(|index| route.path[index]);
        let is_at_link = route.links.contains(&at) || route.links.contains(&(at + 1));
        !is_at_link && heading(world, before, here) != heading(world, here, after)
    };
    (first + 1..last).filter(is_turn).count()
}

/// Both ends of each link, and of each step across a seam.
fn crossings(world: &World, route: &Route) -> Vec<usize> {
    let is_far =
        |a: Cell, b: Cell| a.0.abs_diff(b.0).max(a.1.abs_diff(b.1)) > world.rules.moves.reach();
    let crosses =
        |&at: &usize| route.links.contains(&at) || is_far(route.path[at - 1], route.path[at]);
    (1..route.path.len()).filter(crosses).flat_map(|at| [at - 1, at]).collect()
}

/// The ends, vias and refills.
fn stops(route: &Route) -> Vec<usize> {
    let refills = route.refills.as_deref().unwrap_or_default();
    let mut stops = [&[0, route.path.len() - 1], &route.vias[..], refills].concat();
    stops.sort_unstable();
    stops.dedup();
    stops
}

/// Keeps every cost and count of turns at a cell and heading that no other beats in both.
fn fewest_turns(slow: &Slow, starts: &[Cell], goals: &[Cell]) -> usize {
    let mut heap = BinaryHeap::from_iter(starts.iter().map(|&at| Reverse((0, 0, at, None))));
    let (mut seen, mut best) = (HashMap::new(), None::<(f64, usize)>);
    while let Some(Reverse((cost, turns, at, way))) = heap.pop() {
        let cost = f64::from_bits(cost);
        if best.is_some_and(|(least, _)| cost > least * (1.0 + 1e-12)) {
            break;
        } else if seen.get(&(at, way)).is_some_and(|&fewer| fewer <= turns) {
            continue;
        }
        seen.insert((at, way), turns);
        if goals.contains(&at) {
            best = Some(best.map_or((cost, turns), |(least, fewest)| (least, fewest.min(turns))));
        }
        for (direction, to, price, _) in slow.walks(at) {
            let turns = turns + usize::from(way.is_some_and(|way| way != direction));
            heap.push(Reverse(((cost + price).to_bits(), turns, to, Some(direction))));
        }
        for (to, price, _) in slow.links(at) {
            heap.push(Reverse(((cost + price).to_bits(), turns, to, None)));
        }
    }
    best.expect("a route").1
}

#[test]
fn the_fewest_turns_at_the_same_cost() {
    let (mut plain_gains, mut gains_with_stops) = (0, 0);
    each_world(6000, open, |world, _| {
        let (slow, planner) = (Slow::new(world), world.planner());
        let Some(usual) = planner.route(&world.query()).unwrap() else { return };
        let route = planner.route(&world.query().fewest_turns(true)).unwrap().unwrap();
        slow.replay(&route);
        assert!(close(route.cost, usual.cost) && slow.goals.contains(route.path.last().unwrap()));
        let [before, after] = [&usual, &route].map(|it| {
            stops(it).windows(2).map(|two| turns(world, it, two[0], two[1])).sum::<usize>()
        });
        assert!(after <= before);
        if world.rules.capacity.is_none() && world.vias.is_empty() {
            assert_eq!(after, fewest_turns(&slow, &slow.starts, &slow.goals));
            plain_gains += usize::from(after < before);
            return;
        }
        gains_with_stops += usize::from(after < before);
        let has_drains = world.drains.iter().flatten().any(Option::is_some)
            || world.rules.climb_drain > 0.0
            || world.links.iter().any(|link| link.drain.is_some());
        if world.rules.capacity.is_none() || (world.rules.drain == Drain::Cost && !has_drains) {
            for two in stops(&route).windows(2) {
                let fewest = fewest_turns(&slow, &[route.path[two[0]]], &[route.path[two[1]]]);
                assert_eq!(turns(world, &route, two[0], two[1]), fewest);
            }
        }
    });
    expect_often("fewer turns with no stop", plain_gains, 100);
    expect_often("fewer turns between stops", gains_with_stops, 100);
}

/// What a line costs and drains; `None` if it touches a closed cell.
fn measure(
    world: &World,
    slow: &Slow,
    from: Cell,
    to: Cell,
    must_be_clear: bool,
) -> Option<[f64; 2]> {
    let mut totals = [0.0; 2];
    for (row, col) in world.cells() {
        let Some(share) = share_within(from, to, (row, col)) else { continue };
        if must_be_clear && !slow.open.contains(&(row, col)) {
            return None;
        }
        let (length, cost) = (share * world.distance(from, to), slow.costs[row][col]);
        let usual = if world.rules.drain == Drain::Cost { cost } else { 1.0 };
        let drain = world.rules.capacity.map_or(0.0, |_| slow.drains[row][col].unwrap_or(usual));
        totals = [totals[0] + length * cost, totals[1] + length * drain];
    }
    Some(totals)
}

fn is_allowed(world: &World, slow: &Slow, route: &Route, [first, last]: [usize; 2]) -> bool {
    let steps = &route.path[first..=last];
    let by_steps = |which: usize| -> f64 {
        steps
            .windows(2)
            .map(|two| measure(world, slow, two[0], two[1], false).unwrap()[which])
            .sum()
    };
    let has_arrows = world.arrows.values().any(|&arrow| arrow != OneWay::None);
    let is_plain = world.heights.is_empty() && !has_arrows && world.rules.south_latitude.is_none();
    let line = measure(world, slow, steps[0], steps[steps.len() - 1], true).filter(|_| is_plain);
    turns(world, route, first, last) == 0
        || line.is_some_and(|line| (0..2).all(|it| line[it] <= by_steps(it) * (1.0 + 5e-10)))
}

#[test]
fn waypoints_have_allowed_lines_and_none_to_spare() {
    let (mut shortcuts, mut kept) = (0, 0);
    each_world(4000, open, |world, rng| {
        let (slow, query) = (Slow::new(world), world.query().fewest_turns(rng.bool()));
        let Some(route) = world.planner().route(&query.clone().waypoints(true)).unwrap() else {
            return;
        };
        let points = route.waypoints.clone().unwrap();
        let stops = [stops(&route), crossings(world, &route)].concat();
        assert_eq!(
            world.planner().route(&query).unwrap(),
            Some(Route { waypoints: None, ..route.clone() })
        );
        assert!(
            points.is_sorted_by(|a, b| a < b) && stops.iter().all(|stop| points.contains(stop))
        );
        for two in points.windows(2) {
            assert!(is_allowed(world, &slow, &route, [two[0], two[1]]), "{two:?} of {route:?}");
            shortcuts += usize::from(turns(world, &route, two[0], two[1]) > 0);
        }
        for three in points.windows(3).filter(|three| !stops.contains(&three[1])) {
            assert!(!is_allowed(world, &slow, &route, [three[0], three[2]]), "{three:?}");
            kept += 1;
        }
    });
    expect_often("a shortcut", shortcuts, 1000);
    expect_often("a waypoint that is kept", kept, 1000);
}
