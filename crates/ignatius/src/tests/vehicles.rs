//! Speeds, powers, stops, regained charge and starts below the reserve, mixed with all the other rules.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::docks::with_docks;
use super::kernels::{Tally, budgeted};
use super::moves::{self, GENERAL, LOCAL, every_question};
use super::slow::{Slow, at_most, close};
use super::trips::{opposed, roomy, trip};
use super::world::{World, pick};
use super::{check, each_world, expect_often};
use crate::solve::deadline::Allowance;
use crate::solve::kernel::{Kernel, Survey};
use crate::solve::probe::{self, Event};
use crate::{Error, Query, Route, Timing};

impl World {
    /// Adds some of a speed, timings and a power. Under a refill rate, drains stay multiples of one amount.
    fn with_times(mut self, rng: &mut Rng) -> Self {
        let is_round = self.rules.refill_rate.is_some();
        let speeds = if is_round { [0.5; 3] } else { [0.5, 1.1, 3.0] };
        self.rules.speed = (rng.u8(..4) > 0).then(|| pick(rng, &speeds));
        self.costs_are_preferences = self.rules.speed.is_some() && rng.u8(..3) == 0;
        if rng.bool() {
            let slowdowns =
                pick(rng, &[[0, 0, 0], [0, 0, 50], [0, 50, if is_round { 0 } else { 99 }]]);
            let level = pick(rng, &[0.0, 0.5, 0.9]);
            let mut timing = || Timing {
                slowdown: pick(rng, &slowdowns),
                has_speed: rng.u8(..4) == 0,
                is_level: rng.f64() < level,
            };
            self.timings = self.cells().map(|cell| (cell, timing())).collect();
        }
        if self.rules.capacity.is_some() && !self.has_drain_map() && rng.u8(..4) > 0 {
            let powers = if is_round { [1800.0, 3600.0] } else { [900.0, 4000.0] };
            self.rules.power = Some(pick(rng, &powers));
        }
        self
    }

    /// Makes its vias stops, and adds some if it has none.
    fn with_stops(mut self, rng: &mut Rng) -> Self {
        if self.vias.is_empty() {
            self = self.with_vias(rng, 3);
        }
        let (size, has_drains) =
            (self.rules.cell_size, self.rules.capacity.is_some() && rng.bool());
        let mut stop = || {
            let drain = pick(rng, &[None, Some(0.0), Some(size), Some(2.5 * size)]);
            (size * pick(rng, &[0.0, 1.0, 2.0]), drain.filter(|_| has_drains))
        };
        self.stops = self.vias.iter().map(|_| stop()).collect();
        self
    }

    /// Adds hills that give charge back, and takes away all that they are refused with.
    fn with_gain(mut self, rng: &mut Rng) -> Self {
        (self.rules.refill_rate, self.any_order) = (None, false);
        while self.heights.is_empty() {
            let hilly = self.clone().with_relief(rng);
            self = if hilly.heights.is_empty() { self } else { hilly };
        }
        let steepening = pick(rng, &[1.0, 3.0]);
        self.heights.iter_mut().flatten().for_each(|height| *height *= steepening);
        self.rules.climb_drain = pick(rng, &[1.0, 4.0, 8.0]);
        self.rules.descent_gain = self.rules.climb_drain * pick(rng, &[0.4, 0.8, 1.0]);
        self.initial = self.initial.map(|initial| initial.max(self.rules.reserve));
        self
    }

    fn below_reserve(mut self, rng: &mut Rng) -> Self {
        let Some(capacity) = self.rules.capacity else { return self };
        let size = self.rules.cell_size;
        self.rules.reserve = (size * pick(rng, &[1.0, 2.5, 4.0])).min(capacity);
        self.initial = Some((self.rules.reserve - size * pick(rng, &[0.5, 1.0, 2.0])).max(0.0));
        self.asks_for_reserve = rng.bool();
        self
    }

    fn with_some(mut self, rng: &mut Rng, kinds: u8) -> Self {
        if kinds & 1 > 0 {
            self = self.with_times(rng);
        }
        if kinds & 2 > 0 {
            self = self.with_stops(rng);
        }
        self
    }
}

fn regaining(rng: &mut Rng) -> World {
    let mut world = if rng.bool() { roomy(rng) } else { budgeted(rng) }.with_gain(rng);
    world.costs.iter_mut().flatten().for_each(|cost| *cost = cost.min(1e3));
    world = match rng.u8(..8) {
        0 => world.with_links(rng),
        1 => world.with_leaps(rng),
        2 => with_docks(world, rng),
        _ => world,
    };
    let kinds = rng.u8(..4);
    World { any_order: false, ..world.with_some(rng, kinds) }
}

fn any(rng: &mut Rng) -> World {
    let mut world = match rng.u8(..8) {
        0 | 1 => return regaining(rng),
        2 | 3 => moves::any(rng),
        4 => opposed(rng),
        5 => roomy(rng).with_inflation(rng),
        _ => trip(rng),
    };
    world.costs.iter_mut().flatten().for_each(|cost| *cost = cost.min(1e3));
    if rng.u8(..3) == 0 {
        world = world.below_reserve(rng);
    }
    let kinds = rng.u8(..4);
    world.with_some(rng, kinds)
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
            tally.force(kernel, || every_question(world, &planner, rng));
        });
        if GENERAL.contains(&kernel) {
            tally.expect(Event::Ran(kernel), 5);
        }
    }
}

/// Whether a descent gave back more than the budget had room for.
fn overflows(world: &World, route: &Route) -> bool {
    let (Some(left), Some(refills)) = (&route.left, &route.refills) else { return false };
    (1..left.len()).any(|at| Some(left[at]) == world.rules.capacity && !refills.contains(&at))
        && world.rules.descent_gain > 0.0
}

#[test]
fn routes_need_each_rule() {
    let mut met = BTreeMap::<&str, usize>::new();
    each_world(8000, any, |world, _| {
        let planner = world.planner();
        check::route(world, &planner);
        let Some(route) = planner.route(&world.query()).unwrap() else { return };
        let refills = |route: &Route| route.refills.as_ref().map_or(0, Vec::len);
        let with_no_stops = planner.route(&World { stops: vec![], ..world.clone() }.query());
        let mut lossy = world.clone();
        lossy.rules.descent_gain = 0.0;
        let lossy = lossy.planner().route_cost(&world.query()).unwrap();
        let is_first = |&at: &usize| !route.path[..at].contains(&route.path[at]);
        for (case, is_met) in [
            (
                "a stop that forces a refill",
                refills(&route) > refills(&with_no_stops.unwrap().unwrap()),
            ),
            ("a stop on a later visit", world.any_order && !route.vias.iter().all(is_first)),
            ("a descent that overflows", overflows(world, &route)),
            ("a route that needs its descents", lossy.is_none_or(|it| !close(it, route.cost))),
            ("a start below the reserve", world.initial.is_some_and(|it| it < world.rules.reserve)),
            ("a clock", route.clock.is_some_and(|clock| clock != route.elapsed)),
        ] {
            *met.entry(case).or_default() += usize::from(is_met);
        }
    });
    met.into_iter().for_each(|(case, times)| expect_often(case, times, 20));
}

#[test]
fn the_least_capacity_is_the_least() {
    each_world(3000, any, |world, _| {
        if world.rules.capacity.is_some() {
            check::min_capacity(world, &world.planner());
        }
    });
}

#[test]
fn gaps_deadlines_and_the_fewest_turns() {
    each_world(5000, any, |world, rng| {
        let (slow, planner, query) = (Slow::new(world), world.planner(), world.query());
        let (cheapest, gap) = (slow.cheapest(slow.budget()), pick(rng, &[0.01, 0.3]));
        check::within_gap(&slow, planner.route(&query.clone().gap(gap)).unwrap(), gap, cheapest);
        if let Ok(route) = planner.route(&query.clone().fewest_turns(true)) {
            check::within_gap(&slow, route, 1e-9, cheapest);
        }
        // Forcing a kernel makes the first answer coarse.
        let deadline = Some(Allowance::Polls(pick(rng, &[0, 0, 2, 10])));
        probe::watch(Some(Kernel::AStar), || {
            let route = planner.route(&Query { deadline, ..query }).unwrap();
            check::within_gap(&slow, route, f64::INFINITY, cheapest);
            let query = World { vias: vec![], end_safe: false, ..world.clone() }.query();
            let exact = planner.field(&query).unwrap();
            let early = planner.field(&Query { deadline, ..query }).unwrap();
            let bounds = early.lower_bounds().unwrap().iter().zip(early.as_slice());
            for ((&bound, &cost), &exact) in bounds.zip(exact.as_slice()) {
                assert!(at_most(bound, exact) && at_most(exact, cost), "{bound}, {exact}, {cost}");
                assert_eq!(cost.is_finite(), exact.is_finite());
            }
        });
    });
}

/// The search by steps, which the other tests hold to the slow solver, is the judge on these larger maps.
#[test]
fn long_legs_that_regain_charge() {
    let hilly = |rng: &mut Rng| {
        let mut world = World::smooth(rng, 26).with_gain(rng);
        world.stations.truncate(6);
        world = match rng.u8(..4) {
            0 => world.with_stops(rng),
            1 => with_docks(world, rng),
            _ => world,
        };
        World { any_order: false, ..world }
    };
    let (mut tally, mut overflowed) = (Tally::default(), 0);
    each_world(1000, hilly, |world, rng| {
        let (planner, query, mut cheapest) = (world.planner(), world.query(), None);
        probe::watch(Some(Kernel::Pareto), || cheapest = planner.route_cost(&query).unwrap());
        let survey = pick(rng, &[Survey::Guessed, Survey::Remembered, Survey::Guided]);
        for forced in [None, Some(Kernel::Stops(survey))] {
            tally.count(forced, || {
                let route = planner.route(&query).unwrap();
                overflowed += usize::from(route.as_ref().is_some_and(|it| overflows(world, it)));
                check::within_gap(&Slow::new(world), route, 0.0, cheapest)
            });
        }
    });
    tally.expect(Event::LegNeededLabels, 50);
    expect_often("a descent that overflows", overflowed, 50);
}

/// Thirteen vias are one too many to be ordered exactly. With the first as the start, the others can be.
#[test]
fn many_vias_get_a_good_order_and_a_true_bound() {
    let many = |rng: &mut Rng| {
        let mut world = World::smooth(rng, 16);
        world.costs.iter_mut().flatten().for_each(|cost| *cost = cost.max(0.5));
        world = match rng.u8(..4) {
            0 => world.with_links(rng),
            1 => world.with_relief(rng),
            _ => world,
        };
        if rng.bool() {
            (world.rules, world.initial, world.end_safe) =
                (world.rules.without_budget(), None, false);
        }
        (world.starts, world.any_order) = (vec![world.cell(rng)], true);
        world.vias = world.starts.iter().copied().chain((0..12).map(|_| world.cell(rng))).collect();
        world.stops = vec![(0.25 * world.rules.cell_size, None); 13];
        world
    };
    let (mut found, mut best) = (0, 0);
    each_world(200, many, |world, rng| {
        let polls = pick(rng, &[0, 1_000_000]);
        let query = Query { deadline: Some(Allowance::Polls(polls)), ..world.query() };
        let free = World { rules: world.rules.clone().without_budget(), ..world.clone() };
        let others =
            Query::default().starts(free.starts.clone()).goals(free.goals.clone()).snap(free.snap);
        let others = others.via(free.vias[1..].to_vec()).any_order(true);
        let least =
            free.planner().route_cost(&others).unwrap().map(|it| it + 13.0 * free.stops[0].0);
        match world.planner().route(&query) {
            Ok(route) => {
                let (route, least) = (route.unwrap(), least.unwrap());
                Slow::new(world).replay(&route);
                assert!(at_most(route.lower_bound.unwrap(), least) && at_most(least, route.cost));
                if polls > 0 && world.rules.capacity.is_none() {
                    (found, best) = (found + 1, best + usize::from(close(route.cost, least)));
                }
            }
            Err(error) => {
                assert!(matches!(error, Error::NoOrder { .. }));
                assert!(least.is_none() || world.rules.capacity.is_some());
            }
        }
    });
    expect_often("the best order", best, 30.max(found * 9 / 10));
}
