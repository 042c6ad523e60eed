//! Each kernel, forced on every world that it can answer. A test fails if its kernel ran too seldom.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::slow::Slow;
use super::world::{World, pick};
use super::{check, each_world, expect_often, small, wide};
use crate::solve::kernel::{Kernel, Survey};
use crate::solve::probe::{self, Event};
use crate::{Cell, Drain, Moves, Planner, Rules};

const UNINDEXED: [Survey; 3] = [Survey::Guessed, Survey::Remembered, Survey::Guided];

/// How many checks met each event.
#[derive(Debug, Default)]
pub struct Tally(BTreeMap<Event, usize>);

impl Tally {
    pub fn force<T>(&mut self, kernel: Kernel, check: impl FnOnce() -> T) {
        self.count(Some(kernel), check);
    }

    pub fn count<T>(&mut self, forced: Option<Kernel>, check: impl FnOnce() -> T) {
        for event in probe::watch(forced, || _ = check()) {
            *self.0.entry(event).or_default() += 1;
        }
    }

    #[track_caller]
    pub fn expect_never(&self, event: Event) {
        assert_eq!(self.0.get(&event), None, "{event:?}");
    }

    #[track_caller]
    pub fn expect(&self, event: Event, least: usize) {
        expect_often(event, self.0.get(&event).copied().unwrap_or(0), least);
    }
}

/// Checks routes, with and without the index.
pub fn force_on_routes(kernel: Kernel, worlds: u64, make: impl Fn(&mut Rng) -> World) -> Tally {
    let mut tally = Tally::default();
    each_world(worlds, make, |world, _| {
        let mut planner = world.planner();
        tally.force(kernel, || check::route(world, &planner));
        planner.prepare();
        tally.force(kernel, || check::route(world, &planner));
    });
    tally
}

fn any_shape(rng: &mut Rng) -> World {
    if rng.u8(..4) == 0 { wide(rng) } else { small(rng) }
}

pub fn budgeted(rng: &mut Rng) -> World {
    let (rows, cols) = (rng.usize(1..=12), rng.usize(1..=12));
    World::budgeted(rng, rows, cols)
}

/// Four moves on costs that fit a byte, with no drains of their own.
fn simplified(mut world: World) -> World {
    world.costs.iter_mut().flatten().for_each(|cost| *cost = cost.ceil().min(255.0));
    world.drains.iter_mut().flatten().for_each(|drain| *drain = None);
    world.rules.moves = Moves::Four;
    world
}

#[test]
fn hierarchy() {
    force_on_routes(Kernel::Hierarchy, 3000, wide).expect(Event::Ran(Kernel::Hierarchy), 700);
}

#[test]
fn a_fill_stops_a_search_whose_end_is_shut_in() {
    let pitted = |rng: &mut Rng| {
        let (rows, cols) = pick(rng, &[(64, 64), (70, 127), (200, 30)]);
        let mut world =
            if rng.u8(..4) > 0 { World::free(rng, rows, cols) } else { World::smooth(rng, 64) };
        // A room round the first goal, with perhaps one wall missing, at a corner or not.
        let (middle, reach) = (world.goals[0], rng.usize(1..6));
        let is_wall =
            |cell: &Cell| cell.0.abs_diff(middle.0).max(cell.1.abs_diff(middle.1)) == reach;
        let mut walls = Vec::from_iter(world.cells().filter(is_wall));
        rng.shuffle(&mut walls);
        walls.iter().skip(rng.usize(..2)).for_each(|&(row, col)| world.costs[row][col] = 0.0);
        world
    };
    let mut tally = Tally::default();
    each_world(100, pitted, |world, rng| {
        world.end_safe = false;
        let (kernel, planner) = (
            pick(rng, &[Kernel::Sweeps, Kernel::Stencils, Kernel::AStar, Kernel::JumpPoints]),
            world.planner(),
        );
        tally.force(kernel, || check::route(world, &planner));
        if !world.costs.concat().contains(&1e15) {
            check::nearest(world, &planner, f64::INFINITY);
        }
    });
    tally.expect(Event::Disconnected, 10);
}

#[test]
fn jump_points() {
    force_on_routes(Kernel::JumpPoints, 3000, any_shape)
        .expect(Event::Ran(Kernel::JumpPoints), 300);
}

#[test]
fn sweeps_and_a_star_on_every_question() {
    for kernel in [Kernel::Sweeps, Kernel::Stencils, Kernel::AStar] {
        let mut tally = force_on_routes(kernel, 2000, any_shape);
        tally.expect(Event::Ran(kernel), 1200);
        tally.0.clear();
        each_world(1500, any_shape, |world, rng| {
            world.end_safe = false;
            let planner = world.planner();
            tally.force(kernel, || check::field(world, &planner, world.max_cost(rng)));
            // Among huge whole costs, the planner tells apart what the check takes for ties.
            if !world.costs.concat().contains(&1e15) {
                tally.force(kernel, || check::nearest(world, &planner, world.max_cost(rng)));
            }
            if world.rules.capacity.is_some() {
                tally.force(kernel, || check::reach(world, &planner));
            }
        });
        tally.expect(Event::Ran(kernel), 1500);
    }
}

#[test]
fn countdown() {
    let timed = |rng: &mut Rng| {
        let mut world = simplified(budgeted(rng));
        let capacity = pick(rng, &[1.0, 3.0, 4.0, 6.0, 9.0, 254.0]);
        world.rules = Rules::new().capacity(capacity).reserve(pick(rng, &[0.0, 1.0]));
        world.initial = world.initial.map(|_| 1.0);
        world
    };
    force_on_routes(Kernel::Countdown, 2000, timed).expect(Event::Ran(Kernel::Countdown), 1000);
}

#[test]
fn bitboards() {
    let even = |rng: &mut Rng| {
        let (rows, cols) = pick(rng, &[(9, 9), (1, 36), (54, 1), (8, 8), (5, 14), (3, 4)]);
        let (mut world, cost) =
            (simplified(World::budgeted(rng, rows, cols)), pick(rng, &[1.0, 1.0, 2.0]));
        world.costs.iter_mut().flatten().for_each(|cell| *cell = cell.min(1.0) * cost);
        let capacity = pick(rng, &[1.0, 3.0, 4.0, 6.0, 7.0, 8.0]);
        world.rules = Rules::new().capacity(capacity).reserve(pick(rng, &[0.0, 1.0]));
        world.initial = world.initial.map(|_| 1.0);
        world
    };
    force_on_routes(Kernel::Bitboards, 2000, even).expect(Event::Ran(Kernel::Bitboards), 1200);
}

#[test]
fn labels() {
    for kernel in [Kernel::Labels, Kernel::BoundedLabels] {
        force_on_routes(kernel, 2000, budgeted).expect(Event::Ran(kernel), 1500);
    }
}

#[test]
fn legs_under_any_rules() {
    for rows in UNINDEXED {
        let tally = force_on_routes(Kernel::Stops(rows), 4000, budgeted);
        tally.expect(Event::Ran(Kernel::Stops(rows)), 4000);
        tally.expect(Event::ChainRevised, 50);
        tally.expect(Event::LegOverdrew, 100);
        tally.expect(Event::LegNarrowed, 50);
    }
}

#[test]
fn legs_from_the_index() {
    let kernel = Kernel::Stops(Survey::Indexed);
    force_on_routes(kernel, 4000, budgeted).expect(Event::Ran(kernel), 500);
}

#[test]
fn legs_give_up_guessing_in_a_maze() {
    let comb = |rng: &mut Rng| {
        let mut world = World::free(rng, 21, 21);
        for (row, col) in world.cells() {
            let is_wall = row % 2 == 1 && col != if row % 4 == 1 { 20 } else { 0 };
            world.costs[row][col] = if is_wall { 0.0 } else { 1.0 };
        }
        world.rules = Rules::new().capacity(25.0).drain(Drain::Distance).refill_time(1.0);
        world.stations = (0..80).map(|_| world.cell(rng)).collect();
        (world.starts, world.goals) = (vec![(0, 0)], vec![(20, 20)]);
        world
    };
    force_on_routes(Kernel::Stops(Survey::Guessed), 10, comb).expect(Event::GuessingGaveUp, 5);
}

#[test]
fn fields_under_a_budget() {
    for (kernel, least) in [(Kernel::Floods, 800), (Kernel::Labels, 3000)] {
        let mut tally = Tally::default();
        each_world(3000, budgeted, |world, rng| {
            world.end_safe = false;
            tally.force(kernel, || check::field(world, &world.planner(), world.max_cost(rng)));
        });
        tally.expect(Event::Ran(kernel), least);
    }
}

#[test]
fn partial_routes_and_edits_on_legs() {
    let mut tally = Tally::default();
    each_world(2000, budgeted, |world, rng| {
        let (kernel, mut planner) = (Kernel::Stops(pick(rng, &UNINDEXED)), world.planner());
        tally.force(kernel, || check::route(world, &planner));
        (0..rng.usize(..8)).for_each(|_| world.edit(rng, &mut planner));
        tally.force(kernel, || check::route(world, &planner));
        world.end_safe = false;
        tally.force(kernel, || check::nearest(world, &planner, world.max_cost(rng)));
    });
    UNINDEXED.into_iter().for_each(|rows| tally.expect(Event::Ran(Kernel::Stops(rows)), 600));
}

/// The slow solver runs once a world, and its arrivals then judge routes to many goals.
#[test]
fn legs_on_smooth_ground_exactly_and_within_a_gap() {
    let smooth = |rng: &mut Rng| {
        let side = pick(rng, &[50, 50, 60, 70, 100]);
        World::smooth(rng, side)
    };
    let (mut tally, mut inexact) = (Tally::default(), 0);
    each_world(24, smooth, |world, rng| {
        world.end_safe = false;
        let (slow, planner) = (Slow::new(world), world.planner());
        let arrivals = slow.arrivals(&slow.starts, slow.budget());
        for _ in 0..60 {
            let Some(goal) = slow.snap(world.cell(rng)) else { continue };
            let (kernel, gap) =
                (Kernel::Stops(pick(rng, &UNINDEXED)), pick(rng, &[1e-9, 0.01, 0.2]));
            let cheapest = arrivals.get(&goal).map(|ways| ways[0].0);
            tally.force(kernel, || check_with_gap(&slow, &planner, world, goal, 0.0, cheapest));
            tally.force(kernel, || {
                inexact += usize::from(check_with_gap(&slow, &planner, world, goal, gap, cheapest));
            });
        }
    });
    tally.expect(Event::LegOverdrew, 400);
    tally.expect(Event::LegNeededLabels, 200);
    tally.expect(Event::LegNarrowed, 200);
    tally.expect(Event::ChainRevised, 400);
    expect_often("a route that uses its gap", inexact, 20);
}

/// Returns whether the route is dearer than the `cheapest`.
fn check_with_gap(
    slow: &Slow,
    planner: &Planner,
    world: &World,
    goal: Cell,
    gap: f64,
    cheapest: Option<f64>,
) -> bool {
    let query = world.query().goals([goal]).gap(gap);
    let route = planner.route(&query).unwrap();
    // A clone remembers nothing of what was asked before.
    assert_eq!(planner.clone().route(&query).unwrap(), route);
    if let Some(route) = &route {
        if gap == 0.0 {
            check::within_max_cost(planner, &query, route.cost);
        }
        assert_eq!((route.path.last(), route.lower_bound.is_some()), (Some(&goal), gap > 0.0));
    }
    check::within_gap(slow, route, gap, cheapest)
}

/// A forced kernel skips the test of the cheapest route, and a forced leg has no patience with labels.
/// So this counts what the planner does of its own accord, on maps large enough for all of it.
#[test]
fn the_planners_own_choices() {
    let large = |rng: &mut Rng| {
        let mut world = World::smooth(rng, 33);
        world.stations.truncate(pick(rng, &[6, 40]));
        world
            .stations
            .extend((0..pick(rng, &[0, 0, 40])).map(|_| world.cell(rng)).collect::<Vec<_>>());
        match rng.u8(..6) {
            0 => world.with_vias(rng, 1),
            1 => {
                world.costs.iter_mut().flatten().for_each(|cost| *cost = 1.0);
                world
            }
            _ => world,
        }
    };
    let mut tally = Tally::default();
    each_world(250, large, |world, rng| {
        world.end_safe = false;
        let mut planner = world.planner();
        if rng.bool() {
            planner.prepare();
        }
        let slow = Slow::new(world);
        let cheapest = slow.cheapest(slow.budget());
        tally.count(None, || {
            check::within_gap(&slow, planner.route(&world.query()).unwrap(), 0.0, cheapest)
        });
    });
    for survey in [UNINDEXED.as_slice(), &[Survey::Measured, Survey::Indexed]].concat() {
        tally.expect(Event::Ran(Kernel::Stops(survey)), 3);
    }
    for event in
        [Event::CheapestFitted, Event::ChainRevised, Event::LegOverdrew, Event::LegNeededLabels]
    {
        tally.expect(event, 10);
    }
}
