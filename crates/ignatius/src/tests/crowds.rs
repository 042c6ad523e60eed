//! Goals with a range, avoided cells and flows, mixed with all the other rules.

use fastrand::Rng;

use super::moves::{any, every_question};
use super::slow::{Slow, close};
use super::world::{World, pick};
use super::{check, for_worlds, wide};
use crate::{Edit, Grid, Planner, Query, Rules};

fn crowd(world: &mut World, rng: &mut Rng) {
    let count = pick(rng, &[0, 1, 3, world.cells().count() / 6]);
    world.avoid = (0..count).map(|_| world.cell(rng)).collect();
    world.avoid.extend(world.starts.iter().filter(|_| rng.bool()));
    world.within = world.length((0, 0), [0, 1]) * pick(rng, &[0.0, 0.0, 1.1, 1.6, 4.2]);
}

#[test]
fn every_question_in_a_crowd() {
    let outcomes = ["a way round", "a nearer goal", "the same"];
    for_worlds(2500, any, &outcomes, |world, rng| {
        let mut planner = world.planner();
        if rng.bool() {
            planner.prepare();
        }
        // Each round borrows the copy that the last has left, after edits.
        for _ in 0..2 {
            crowd(world, rng);
            every_question(world, &planner, rng);
            (0..rng.usize(..3)).for_each(|_| world.edit(rng, &mut planner));
        }
        if world.rules.capacity.is_none() && world.cells().count() < 100 {
            check::field_to(
                &World { vias: vec![], ..world.clone() },
                &planner,
                world.max_cost(rng),
            );
        }
        let cost = |world: &World| Slow::new(world).cheapest(Slow::new(world).budget());
        let differs_from =
            |other: World| cost(world).zip(cost(&other)).is_some_and(|(a, b)| !close(a, b));
        if differs_from(World { avoid: vec![], ..world.clone() }) {
            "a way round"
        } else if differs_from(World { within: 0.0, ..world.clone() }) {
            "a nearer goal"
        } else {
            "the same"
        }
    });
}

/// Few cells on a long trip are closed in the jump map too, and many are not.
#[test]
fn jump_points_see_avoided_cells() {
    let even = |rng: &mut Rng| {
        let mut world = World::free(rng, 3, 60);
        world.costs.iter_mut().flatten().for_each(|cost| *cost = f64::from(rng.u8(..30) > 0));
        World { starts: vec![(1, 0)], goals: vec![(1, 59)], ..world }
    };
    for_worlds(300, even, &["found", "walled off"], |world, rng| {
        let (mut planner, mut outcome) = (world.planner(), "");
        for count in [3, 20, 5, 5] {
            world.avoid = (0..count).map(|_| world.cell(rng)).collect();
            outcome = check::route(world, &planner);
            world.edit(rng, &mut planner);
        }
        outcome
    });
}

#[test]
fn flows_lead_to_a_goal() {
    let free = |rng: &mut Rng| {
        let world = if rng.u8(..4) == 0 { wide(rng) } else { any(rng) };
        let rules = world.rules.clone().without_budget();
        World { rules, initial: None, end_safe: false, vias: vec![], ..world }
    };
    for_worlds(4000, free, &["plain", "a free link", "refused"], |world, rng| {
        if rng.bool() {
            crowd(world, rng);
        }
        check::flow(world, &world.planner(), world.max_cost(rng))
    });
}

#[test]
fn a_station_opens_no_cell_that_a_body_closes() {
    let mut planner =
        Planner::new(Grid::from_u8(2, 3, &[1; 6]).unwrap(), Rules::new().size(2)).unwrap();
    let down = Query::new((0, 0), (1, 0)).avoid([(0, 2)]);
    assert_eq!(planner.route(&down), Ok(None));
    planner.set_cell((1, 0), Edit::new().station(true)).unwrap();
    assert_eq!(planner.route(&down), Ok(None));
}

#[test]
fn threads_avoid_different_cells_on_one_planner() {
    let planner = &Planner::new(Grid::from_u8(80, 9, &[1; 720]).unwrap(), Rules::new()).unwrap();
    std::thread::scope(|scope| {
        for row in 0..80 {
            scope.spawn(move || {
                let across = Query::new((row, 0), (row, 8));
                for _ in 0..50 {
                    assert_eq!(
                        planner.route_cost(&across.clone().avoid([(row, 4)])),
                        Ok(Some(10.0))
                    );
                    assert_eq!(
                        planner.route_cost(&across.clone().avoid([((row + 1) % 80, 4)])),
                        Ok(Some(8.0))
                    );
                }
            });
        }
    });
}
