//! Heights, arrows, unequal sides and degrees, mixed with all the other rules.

use fastrand::Rng;

use super::kernels::{Tally, budgeted, force_on_routes};
use super::trips::roomy;
use super::world::{World, pick};
use super::{check, each_world, for_worlds, small, wide};
use crate::solve::kernel::{Kernel, Survey};
use crate::solve::probe::Event;

fn on_a_budget(rng: &mut Rng) -> World {
    if rng.bool() { roomy(rng) } else { budgeted(rng) }.with_relief(rng)
}

#[test]
fn routes_with_budgets_vias_edits_and_the_index() {
    let any = |rng: &mut Rng| {
        let world = if rng.bool() { small(rng).with_relief(rng) } else { on_a_budget(rng) };
        if rng.u8(..3) == 0 { world.with_vias(rng, 3) } else { world }
    };
    let outcomes = [
        "found",
        "refill",
        "timed refill",
        "safe",
        "walled off",
        "low capacity",
        "no capacity will do",
    ];
    for_worlds(5000, any, &outcomes, |world, rng| {
        let mut planner = world.planner();
        check::route(world, &planner);
        (0..rng.usize(..6)).for_each(|_| world.edit(rng, &mut planner));
        planner.prepare();
        check::route(world, &planner)
    });
}

#[test]
fn sweeps_and_a_star_on_every_question() {
    let any = |rng: &mut Rng| match rng.u8(..4) {
        0 => wide(rng).with_relief(rng),
        1 => small(rng).with_relief(rng),
        _ => on_a_budget(rng),
    };
    for kernel in [Kernel::Stencils, Kernel::AStar] {
        let mut tally = Tally::default();
        each_world(1200, any, |world, rng| {
            let planner = world.planner();
            tally.force(kernel, || check::route(world, &planner));
            world.end_safe = false;
            tally.force(kernel, || check::field(world, &planner, world.max_cost(rng)));
            // Among huge whole costs, the planner tells apart what the check takes for ties.
            if !world.costs.concat().contains(&1e15) {
                tally.force(kernel, || check::nearest(world, &planner, world.max_cost(rng)));
            }
            if world.rules.capacity.is_some() {
                tally.force(kernel, || check::reach(world, &planner));
            }
        });
        tally.expect(Event::Ran(kernel), 1800);
    }
}

#[test]
fn each_kernel_with_a_budget() {
    let rows = [Survey::Guessed, Survey::Remembered, Survey::Guided, Survey::Indexed];
    for kernel in
        rows.map(Kernel::Stops).into_iter().chain([Kernel::Stops(Survey::Measured), Kernel::Labels])
    {
        force_on_routes(kernel, 1500, on_a_budget).expect(Event::Ran(kernel), 150);
    }
    let mut tally = Tally::default();
    each_world(1500, on_a_budget, |world, rng| {
        world.end_safe = false;
        tally.force(Kernel::Floods, || check::field(world, &world.planner(), world.max_cost(rng)));
    });
    tally.expect(Event::Ran(Kernel::Floods), 150);
}

#[test]
fn legs_over_hills() {
    let hilly = |rng: &mut Rng| World::smooth(rng, 36).with_relief(rng);
    let mut tally = Tally::default();
    each_world(120, hilly, |world, rng| {
        let rows = pick(rng, &[Survey::Guessed, Survey::Remembered, Survey::Guided]);
        tally.force(Kernel::Stops(rows), || check::route(world, &world.planner()));
    });
    tally.expect(Event::LegOverdrew, 5);
}

#[test]
fn a_rate_with_arrows() {
    let arrows = |rng: &mut Rng| {
        let world = roomy(rng).with_rate(rng).with_vias(rng, 2);
        World { arrows: world.clone().with_relief(rng).arrows, ..world }
    };
    for_worlds(1500, arrows, &["detour", "walled off", "low capacity"], |world, _| {
        check::route(world, &world.planner())
    });
}

#[test]
fn allocations_and_fields_to_goals() {
    for kernel in [Kernel::Stencils, Kernel::AStar] {
        let any = |rng: &mut Rng| {
            let mut world = if rng.u8(..4) == 0 { wide(rng) } else { World::free(rng, 5, 9) };
            world.starts = (0..rng.usize(1..6)).map(|_| world.cell(rng)).collect();
            if rng.bool() { world.with_relief(rng) } else { world }
        };
        let mut tally = Tally::default();
        each_world(500, any, |world, rng| {
            let (planner, max_cost) = (world.planner(), 3.0 * world.max_cost(rng));
            tally.force(kernel, || check::allocation(world, &planner, max_cost));
            if world.shape() == (5, 9) {
                tally.force(kernel, || check::field_to(world, &planner, max_cost));
            }
        });
        tally.expect(Event::Ran(kernel), 600);
    }
}
