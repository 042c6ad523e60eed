//! Links, seams, hexagons, sizes, floors, leaps and turns, mixed with all the other rules. Whichever
//! kernel is forced, each question must fall to a search that knows them.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::kernels::{Tally, budgeted};
use super::slow::{Slow, close};
use super::trips::{roomy, trip};
use super::world::{World, pick};
use super::{check, each_world, expect_often, small, wide};
use crate::model::Metric;
use crate::solve::kernel::{Kernel, Survey};
use crate::solve::probe::Event;
use crate::{Moves, Planner, Rules};

/// They know only the neighbours in the array.
pub const LOCAL: [Kernel; 4] =
    [Kernel::Hierarchy, Kernel::JumpPoints, Kernel::Bitboards, Kernel::Countdown];

pub const GENERAL: [Kernel; 12] = [
    Kernel::Sweeps,
    Kernel::Stencils,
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

pub fn any(rng: &mut Rng) -> World {
    let mut world = match rng.u8(..16) {
        0 => wide(rng),
        1..=4 => small(rng),
        5..=7 => budgeted(rng),
        8..=10 => roomy(rng),
        11 => roomy(rng).with_relief(rng),
        12 => World::free(rng, 9, 10).with_relief(rng),
        _ => trip(rng),
    };
    let are_plain = world.rules.cell_height.is_none();
    world = match rng.u8(..8) {
        0 | 1 if are_plain => world.with_hexagons(rng),
        2 if are_plain => world.with_size(rng),
        3 | 4 => world.with_wrap(rng),
        _ => world,
    };
    if world.rules.wrap.is_none() && rng.u8(..4) == 0 {
        world = world.with_floors(rng);
    }
    // The slow solver's amounts of charge are halves, which a leap's length is not.
    if world.rules.refill_rate.is_none() && rng.u8(..4) == 0 {
        world = world.with_leaps(rng);
    }
    if rng.u8(..6) == 0 {
        world = world.with_turns(rng);
    }
    if rng.u8(..3) > 0 {
        world = world.with_links(rng);
    }
    // Sums of huge costs are too coarse for the checks of ties.
    world.costs.iter_mut().flatten().for_each(|cost| *cost = cost.min(1e3));
    world
}

pub fn every_question(world: &World, planner: &Planner, rng: &mut Rng) {
    check::route(world, planner);
    check::matrix(&World { vias: vec![], ..world.clone() }, planner);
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
    for kernel in LOCAL.into_iter().chain(GENERAL) {
        let mut tally = Tally::default();
        each_world(600, any, |world, rng| {
            let mut planner = world.planner();
            (0..rng.usize(..3)).for_each(|_| world.edit(rng, &mut planner));
            if rng.bool() {
                planner.prepare();
            }
            let are_local = (world.rules.hex, world.rules.wrap) == (None, None)
                && world.rules.moves.reach() == 1
                && !world.has_turns()
                && world.links.is_empty();
            let counted = if are_local { &mut Tally::default() } else { &mut tally };
            counted.force(kernel, || every_question(world, &planner, rng));
        });
        if LOCAL.contains(&kernel) {
            tally.expect_never(Event::Ran(kernel));
        } else {
            tally.expect(Event::Ran(kernel), 15);
        }
    }
}

#[test]
fn routes_need_each_kind_of_move() {
    let mut met = BTreeMap::<&str, usize>::new();
    each_world(6000, any, |world, rng| {
        check::route(world, &world.planner());
        let cost = |world: &World| Slow::new(world).cheapest(Slow::new(world).budget());
        let differs_from = |other: World| match (cost(world), cost(&other)) {
            (Some(with), Some(without)) => !close(with, without),
            (with, _) => with.is_some(),
        };
        let under = |rules| World { rules, ..world.clone() };
        let route = world.planner().route(&world.query()).unwrap();
        let refills_beyond_link = route.is_some_and(|route| {
            let last_refill = route.refills.and_then(|refills| refills.last().copied());
            route.links.first().zip(last_refill).is_some_and(|(&link, refill)| link <= refill)
        });
        let alone = &World { vias: vec![], end_safe: false, ..world.clone() };
        let partial = check::nearest(alone, &world.planner(), world.max_cost(rng));
        for (case, is_met) in [
            ("a link", differs_from(World { links: vec![], ..world.clone() })),
            (
                "a leap",
                world.rules.moves.reach() > 1
                    && differs_from(under(world.rules.clone().moves(Moves::Eight))),
            ),
            ("a seam", differs_from(under(Rules { wrap: None, ..world.rules.clone() }))),
            ("hexagons", differs_from(under(Rules { hex: None, ..world.rules.clone() }))),
            ("a size", differs_from(under(world.rules.clone().size(1)))),
            ("a refill beyond a link", refills_beyond_link),
            ("a goal on a floor out of reach", partial == "on another floor"),
        ] {
            *met.entry(case).or_default() += usize::from(is_met);
        }
    });
    met.into_iter().for_each(|(case, times)| expect_often(case, times, 40));
}

/// Many tiles each way, with links by the dozen, and new links in place of the old.
#[test]
fn sweeps_cross_from_tile_to_tile() {
    let roomy = |rng: &mut Rng| {
        let (rows, cols) = (rng.usize(14..48), rng.usize(14..48));
        let mut world = World::free(rng, rows, cols);
        world.costs.iter_mut().flatten().for_each(|cost| *cost = cost.min(255.0));
        match rng.u8(..6) {
            0 | 1 => world.with_hexagons(rng),
            2 => world.with_relief(rng).with_wrap(rng),
            3 => world.with_wrap(rng),
            4 => world.with_inflation(rng).with_floors(rng),
            _ => world.with_size(rng).with_floors(rng),
        }
    };
    let mut tally = Tally::default();
    each_world(500, roomy, |world, rng| {
        let mut planner = world.planner();
        for rounds in [0, 1, 8] {
            world.links.clear();
            (0..rounds).for_each(|_| *world = world.clone().with_links(rng));
            planner.set_links(world.links.clone()).unwrap();
            (0..rng.usize(..3)).for_each(|_| world.edit(rng, &mut planner));
            world.move_ends(rng);
            tally.count(None, || every_question(world, &planner, rng));
            planner.prepare();
            tally.count(None, || check::route(world, &planner));
        }
    });
    tally.expect(Event::Ran(Kernel::Sweeps), 1200);
    tally.expect(Event::UsedLandmarks, 5);
}

/// Long legs, as the planner itself chooses to search them.
#[test]
fn budgets_on_smooth_ground() {
    let smooth = |rng: &mut Rng| {
        let world = World::smooth(rng, 34);
        let world = match rng.u8(..4) {
            0 => world.with_hexagons(rng),
            1 => world.with_wrap(rng),
            2 => world.with_floors(rng),
            _ => world.with_vias(rng, 1),
        };
        World { end_safe: false, ..world.with_links(rng) }
    };
    let mut tally = Tally::default();
    each_world(150, smooth, |world, rng| {
        let (slow, mut planner) = (Slow::new(world), world.planner());
        if rng.bool() {
            planner.prepare();
        }
        let cheapest = slow.cheapest(slow.budget());
        for gap in [0.0, 0.05] {
            let route = || planner.route(&world.query().gap(gap)).unwrap();
            tally.count(None, || check::within_gap(&slow, route(), gap, cheapest));
        }
    });
    tally.expect(Event::LegOverdrew, 10);
}

/// On a map so large that a fill would run beside the search, and find the goal walled in.
#[test]
fn a_link_or_a_seam_leads_into_a_closed_room() {
    let parted = |rng: &mut Rng| {
        let mut world = World::free(rng, 70, 70);
        world.costs[35].fill(0.0);
        (world.starts, world.goals) = (vec![(2, 2)], vec![(66, 66)]);
        if rng.bool() { world.with_wrap(rng) } else { world.with_links(rng).with_links(rng) }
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
