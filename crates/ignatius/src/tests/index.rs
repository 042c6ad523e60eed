//! The index: the hierarchy on maps of many blocks, and all its parts as edits come and go.

use fastrand::Rng;

use super::kernels::{Tally, budgeted};
use super::slow::close;
use super::world::{World, pick};
use super::{check, each_world, wide};
use crate::solve::kernel::{Kernel, Survey};
use crate::solve::probe::{self, Event};
use crate::{Cell, Edit, Grid, Moves, Planner, Query, Rules};

const HIERARCHY: Event = Event::Ran(Kernel::Hierarchy);

/// Too large for the slow solver, and with enough left after contraction to have a core.
#[test]
fn long_routes_through_the_hierarchy_cost_what_others_do() {
    let large = |rng: &mut Rng| {
        let (long, short) = (pick(rng, &[241, 385, 513]), pick(rng, &[3, 49, 140, 200, 310]));
        let (rows, cols) = if rng.bool() { (long, short) } else { (short, long) };
        let mut world = World::free(rng, rows, cols);
        let ground: &[f64] =
            pick(rng, &[&[0.3][..], &[1.0], &[1.0, 1.0, 2.0, 9.0], &[1.0, 200.0, 255.0]]);
        let walls = pick(rng, &[0.1, 0.2, 0.3]);
        let mut cost = || if rng.f64() < walls { 0.0 } else { pick(rng, ground) };
        world.costs.iter_mut().flatten().for_each(|cell| *cell = cost());
        world.rules.radius = 0.0;
        world
    };
    let mut tally = Tally::default();
    each_world(40, large, |world, rng| {
        let (plain, mut prepared) = (world.planner(), world.planner());
        prepared.prepare();
        tally.force(Kernel::Hierarchy, || check::route(world, &prepared));
        for _ in 0..100 {
            world.move_ends(rng);
            let expected = plain.route_cost(&world.query()).unwrap().unwrap_or(f64::INFINITY);
            tally.force(Kernel::Hierarchy, || {
                let cost = prepared.route_cost(&world.query()).unwrap().unwrap_or(f64::INFINITY);
                assert!(close(cost, expected), "{cost} should be {expected}");
            });
        }
    });
    tally.expect(HIERARCHY, 1500);
}

fn set_cost(world: &mut World, planner: &mut Planner, cell: Cell, cost: f64) {
    world.costs[cell.0][cell.1] = cost;
    planner.set_cell(cell, Edit::new().cost(cost)).unwrap();
}

/// Makes cells dearer, often on the route, then one cheaper, and then undoes it all.
fn with_edits(kernel: Kernel, worlds: u64, make: impl Fn(&mut Rng) -> World) -> [Tally; 2] {
    let [mut dearer, mut undone] = [Tally::default(), Tally::default()];
    each_world(worlds, make, |world, rng| {
        let (mut planner, before) = (world.planner(), world.costs.clone());
        planner.prepare();
        for _ in 0..3 {
            let route = planner.route(&world.query()).unwrap().filter(|_| rng.bool());
            let cell = route.map_or(world.cell(rng), |route| pick(rng, &route.path));
            let cost = world.costs[cell.0][cell.1] * pick(rng, &[0.0, 0.0, 1.5, 2.0, 300.0]);
            set_cost(world, &mut planner, cell, cost);
            dearer.force(kernel, || check::route(world, &planner));
        }
        let cell = world.cell(rng);
        set_cost(world, &mut planner, cell, 0.05);
        probe::watch(Some(kernel), || _ = check::route(world, &planner));
        world.cells().for_each(|cell| set_cost(world, &mut planner, cell, before[cell.0][cell.1]));
        undone.force(kernel, || check::route(world, &planner));
    });
    [dearer, undone]
}

#[test]
fn the_hierarchy_outlasts_edits() {
    let [dearer, undone] = with_edits(Kernel::Hierarchy, 1200, wide);
    dearer.expect(HIERARCHY, 600);
    dearer.expect(Event::RouteWasEdited, 200);
    undone.expect(HIERARCHY, 250);
}

#[test]
fn the_station_graph_outlasts_edits() {
    let kernel = Kernel::Stops(Survey::Indexed);
    let [dearer, undone] = with_edits(kernel, 3000, budgeted);
    dearer.expect(Event::Ran(kernel), 600);
    undone.expect(Event::Ran(kernel), 300);
}

#[test]
fn landmarks_outlast_edits() {
    let [dearer, undone] = with_edits(Kernel::AStar, 800, wide);
    dearer.expect(Event::UsedLandmarks, 150);
    undone.expect(Event::UsedLandmarks, 50);
    let [dearer, undone] = with_edits(Kernel::Labels, 1500, budgeted);
    dearer.expect(Event::UsedLandmarks, 150);
    undone.expect(Event::UsedLandmarks, 50);
}

#[test]
fn preparing_again_builds_afresh_only_where_that_helps() {
    // Two halls, with doors at the top and the bottom.
    let is_wall = |at: usize| at % 60 == 30 && !matches!(at / 60, 10 | 59);
    let costs = Vec::from_iter((0..3600).map(|at| u8::from(!is_wall(at))));
    let rules = Rules::new().moves(Moves::Eight);
    let mut planner = Planner::new(Grid::from_u8(60, 60, &costs).unwrap(), rules).unwrap();
    planner.prepare();
    let mut after = |cell: Cell, cost: f64, start: Cell, goal: Cell| {
        planner.set_cell(cell, Edit::new().cost(cost).station(true)).unwrap();
        planner.prepare();
        let events =
            probe::watch(Some(Kernel::Hierarchy), || _ = planner.route(&Query::new(start, goal)));
        (events.contains(&HIERARCHY), events.contains(&Event::RouteWasEdited))
    };
    assert_eq!(after((0, 1), 0.0, (0, 0), (0, 2)), (true, true), "few routes pass the corner");
    assert_eq!(after((10, 30), 0.0, (10, 0), (10, 59)), (true, false), "many pass the door");
    assert_eq!(after((20, 30), 1.0, (10, 0), (10, 59)), (true, false), "a new door");
}
