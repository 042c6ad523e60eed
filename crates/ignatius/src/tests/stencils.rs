//! Leaps and turns, on maps of many tiles and in the cases that are peculiar to them.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;

use super::kernels::Tally;
use super::moves::every_question;
use super::slow::{Slow, close};
use super::world::{World, pick};
use super::{check, each_world, expect_often};
use crate::solve::kernel::Kernel;
use crate::solve::probe::Event;
use crate::{CutCorners, Grid, Moves, Planner, Query, Rules};

pub fn varied(rng: &mut Rng, mut world: World) -> World {
    world.costs.iter_mut().flatten().for_each(|cost| *cost = cost.min(255.0));
    world = match rng.u8(..8) {
        0 | 1 => world.with_relief(rng),
        2 => world.with_relief(rng).with_wrap(rng),
        3 => world.with_wrap(rng),
        4 => world.with_inflation(rng).with_floors(rng),
        _ => world,
    };
    if rng.u8(..4) == 0 { world.with_links(rng) } else { world }
}

#[test]
fn leaps_go_from_tile_to_tile() {
    let roomy = |rng: &mut Rng| {
        let (rows, cols) = (rng.usize(6..34), rng.usize(6..34));
        let world = World::free(rng, rows, cols);
        varied(rng, world).with_leaps(rng)
    };
    let mut tally = Tally::default();
    each_world(300, roomy, |world, rng| {
        let mut planner = world.planner();
        (0..rng.usize(..3)).for_each(|_| world.edit(rng, &mut planner));
        tally.count(None, || every_question(world, &planner, rng));
        planner.prepare();
        tally.count(None, || check::route(world, &planner));
    });
    tally.expect(Event::Ran(Kernel::Stencils), 400);
}

/// Long legs, whose bounds come from sweeps by drain and by price, forward and backward.
#[test]
fn leaps_under_a_budget() {
    let smooth = |rng: &mut Rng| {
        let world = World::smooth(rng, 20);
        let capacity = world.rules.capacity.unwrap() / 2.0;
        let world = World {
            end_safe: false,
            initial: None,
            rules: world.rules.capacity(capacity),
            ..world
        };
        varied(rng, world).with_leaps(rng)
    };
    let mut tally = Tally::default();
    each_world(60, smooth, |world, _| {
        let slow = Slow::new(world);
        let cheapest = slow.cheapest(slow.budget());
        for gap in [0.0, 0.05] {
            let route = || world.planner().route(&world.query().gap(gap)).unwrap();
            tally.count(None, || check::within_gap(&slow, route(), gap, cheapest));
        }
    });
    tally.expect(Event::Ran(Kernel::Stencils), 20);
}

fn turning(rng: &mut Rng, most_side: usize) -> World {
    let (rows, cols) = (rng.usize(2..most_side), rng.usize(2..most_side));
    let world = World::free(rng, rows, cols);
    let world = varied(rng, world);
    if rng.u8(..4) == 0 { world.with_leaps(rng) } else { world }.with_turns(rng)
}

#[test]
fn turns_count_in_every_question() {
    for kernel in [Kernel::Stencils, Kernel::AStar] {
        let mut tally = Tally::default();
        each_world(
            200,
            |rng| turning(rng, 20),
            |world, rng| {
                let mut planner = world.planner();
                (0..rng.usize(..3)).for_each(|_| world.edit(rng, &mut planner));
                planner.prepare();
                tally.force(kernel, || every_question(world, &planner, rng));
                if world.cells().count() < 60 {
                    tally.force(kernel, || check::field_to(world, &planner, f64::INFINITY));
                }
            },
        );
        tally.expect(Event::Ran(kernel), 150);
    }
}

#[test]
fn routes_need_each_rule_of_turns() {
    let mut met = BTreeMap::<&str, usize>::new();
    let trip = |rng: &mut Rng| {
        let mut world = turning(rng, 10);
        if rng.u8(..20) == 0 {
            world.rules.turn_cost = 1e18;
        }
        if rng.bool() { world.with_vias(rng, 3) } else { world }
    };
    each_world(3000, trip, |world, _| {
        let planner = world.planner();
        check::route(world, &planner);
        let Some(route) = planner.route(&world.query()).unwrap() else { return };
        let is_dearer_than = |rules: Rules| {
            let other = World { rules, ..world.clone() };
            !close(Slow::new(&other).cheapest(None).unwrap(), route.cost)
        };
        let loops = BTreeSet::from_iter(&route.path).len() < route.path.len();
        let stops_later =
            route.vias.iter().any(|&stop| route.path[..stop].contains(&route.path[stop]));
        for (case, is_met) in [
            ("a turn cost", is_dearer_than(world.rules.clone().turn_cost(0.0))),
            ("a max turn", is_dearer_than(world.rules.clone().max_turn(180.0))),
            ("a loop", loops && world.vias.is_empty()),
            ("a link", !route.links.is_empty()),
            ("a via made on a later visit", world.any_order && stops_later),
        ] {
            *met.entry(case).or_default() += usize::from(is_met);
        }
    });
    met.into_iter().for_each(|(case, times)| expect_often(case, times, 3));
}

#[test]
fn no_leap_jumps_a_thin_wall() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..100 {
        // From top to bottom, with no gap at a corner.
        let (mut costs, mut col) = ([[1_u8; 24]; 12], 12);
        for row in &mut costs {
            row[col] = 0;
            col = (col + rng.usize(..3) - 1).clamp(2, 21);
            row[col] = 0;
        }
        let rules = Rules::new().moves(pick(&mut rng, &[Moves::Sixteen, Moves::ThirtyTwo]));
        let grid = Grid::from_u8(12, 24, costs.as_flattened()).unwrap();
        let planner = Planner::new(grid, rules.cut_corners(CutCorners::Always)).unwrap();
        let field = planner.field(&Query::default().starts([(6, 0)])).unwrap();
        assert!((0..12).all(|row| field[(row, 0)].is_finite() && field[(row, 23)].is_infinite()));
    }
}
