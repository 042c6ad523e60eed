//! Links and a knight's moves, mixed with all the other rules. No quick kernel knows them, so whichever
//! is forced, each question must fall to a search that does.

use fastrand::Rng;

use super::kernels::{Tally, budgeted};
use super::slow::{Slow, close};
use super::trips::{roomy, trip};
use super::world::{World, pick};
use super::{check, each_world, expect_often, small, wide};
use crate::Planner;
use crate::model::Metric;
use crate::solve::kernel::{Kernel, Survey};
use crate::solve::probe::Event;

const QUICK: [Kernel; 5] =
    [Kernel::Hierarchy, Kernel::JumpPoints, Kernel::Sweeps, Kernel::Bitboards, Kernel::Countdown];

const GENERAL: [Kernel; 10] = [
    Kernel::AStar,
    Kernel::Stops(Survey::Guessed),
    Kernel::Stops(Survey::Remembered),
    Kernel::Stops(Survey::Guided),
    Kernel::Stops(Survey::Measured),
    Kernel::Stops(Survey::Indexed),
    Kernel::Floods,
    Kernel::BoundedLabels,
    Kernel::Labels,
    Kernel::Pareto,
];

fn any(rng: &mut Rng) -> World {
    let world = match rng.u8(..16) {
        0 => wide(rng),
        1..=4 => small(rng),
        5..=7 => budgeted(rng),
        8..=10 => roomy(rng),
        11 | 12 => roomy(rng).with_relief(rng),
        _ => trip(rng),
    };
    // The slow solver's amounts of charge are halves, which a knight's length is not.
    let mut world = match rng.u8(..3) {
        0 if world.rules.refill_rate.is_none() => world.with_knights_moves(),
        1 if world.rules.refill_rate.is_none() => world.with_knights_moves().with_links(rng),
        _ => world.with_links(rng),
    };
    // Sums of huge costs are too coarse for the checks of ties.
    world.costs.iter_mut().flatten().for_each(|cost| *cost = cost.min(1e3));
    world
}

fn every_question(world: &World, planner: &Planner, rng: &mut Rng) {
    check::route(world, planner);
    let world = &World { vias: vec![], end_safe: false, ..world.clone() };
    check::field(world, planner, world.max_cost(rng));
    check::nearest(world, planner, world.max_cost(rng));
    if world.rules.capacity.is_none() {
        check::allocation(world, planner, world.max_cost(rng));
    } else if world.cells().count() < 30 {
        check::reach(world, planner);
    }
}

#[test]
fn every_question_with_each_kernel_forced() {
    for kernel in QUICK.into_iter().chain(GENERAL) {
        let mut tally = Tally::default();
        each_world(600, any, |world, rng| {
            let mut planner = world.planner();
            (0..rng.usize(..3)).for_each(|_| world.edit(rng, &mut planner));
            if rng.bool() {
                planner.prepare();
            }
            if world.has_knights_moves || !world.links.is_empty() {
                tally.force(kernel, || every_question(world, &planner, rng));
            }
        });
        if QUICK.contains(&kernel) {
            tally.expect_never(Event::Ran(kernel));
        } else {
            tally.expect(Event::Ran(kernel), 15);
        }
    }
}

#[test]
fn routes_take_links_and_leaps() {
    let (mut by_links, mut by_leaps) = (0, 0);
    each_world(3000, any, |world, _| {
        check::route(world, &world.planner());
        let cost = |world: &World| Slow::new(world).cheapest(Slow::new(world).budget());
        let gains_on = |without: World| match (cost(world), cost(&without)) {
            (Some(with), Some(without)) => !close(with, without),
            (with, _) => with.is_some(),
        };
        by_links += usize::from(gains_on(World { links: vec![], ..world.clone() }));
        by_leaps += usize::from(gains_on(World { has_knights_moves: false, ..world.clone() }));
    });
    expect_often("a route that needs a link", by_links, 150);
    expect_often("a route that needs a leap", by_leaps, 150);
}

/// On a map so large that a fill would run beside the search, and find the goal walled in.
#[test]
fn a_link_leads_into_a_closed_room() {
    let parted = |rng: &mut Rng| {
        let mut world = World::free(rng, 70, 70);
        world.costs[35].fill(0.0);
        (world.starts, world.goals) = (vec![(2, 2)], vec![(66, 66)]);
        world.with_links(rng).with_links(rng)
    };
    let mut found = 0;
    each_world(60, parted, |world, _| {
        found += usize::from(check::route(world, &world.planner()) == "found")
    });
    expect_often("a route", found, 8);
}

#[test]
fn the_lower_bound_is_consistent_under_every_move() {
    each_world(2000, any, |world, rng| {
        let planner = world.planner();
        let metric = pick(rng, &[Metric::COST, Metric::DRAIN, Metric::priced(2.0).unwrap()]);
        let board = planner.board().by(metric);
        let board = if rng.bool() { board.reversed() } else { board };
        let bound = board.lower_bound(&[board.layout.index(world.cell(rng))]);
        for from in board.layout.indices().filter(|&at| board.costs.is_open(at)) {
            for step in board.steps(from, |_| true) {
                let through = board.weight(step) + bound.distance(step.to);
                assert!(bound.distance(from) <= through * (1.0 + 1e-12));
            }
        }
    });
}
