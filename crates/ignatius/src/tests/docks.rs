//! Stations that touch, as docks and as whole regions.

use fastrand::Rng;

use super::kernels::{Tally, budgeted};
use super::slow::{Slow, close};
use super::trips::{opposed, trip};
use super::world::{World, pick};
use super::{check, each_world};
use crate::Cell;
use crate::solve::kernel::{Kernel, Survey};
use crate::solve::probe::Event;

const SURVEYS: [Survey; 4] =
    [Survey::Guessed, Survey::Remembered, Survey::Guided, Survey::Measured];

/// Puts a block of stations round each of a few.
pub fn with_docks(mut world: World, rng: &mut Rng) -> World {
    let (middles, reach) = (Vec::from_iter(world.stations.drain(..).take(3)), rng.usize(1..=2));
    let is_near = |a: Cell, b: Cell| a.0.abs_diff(b.0).max(a.1.abs_diff(b.1)) <= reach;
    world.stations =
        world.cells().filter(|&cell| middles.iter().any(|&it| is_near(it, cell))).collect();
    world
}

/// Checks routes exactly and within a gap, with each of some kernels forced.
fn force(kernels: &[Kernel], worlds: u64, make: impl Fn(&mut Rng) -> World) -> Tally {
    let mut tally = Tally::default();
    each_world(worlds, make, |world, _| {
        let (slow, planner) = (Slow::new(world), world.planner());
        let cheapest = slow.cheapest(slow.budget());
        for (&kernel, gap) in kernels.iter().flat_map(|it| [(it, 0.0), (it, 0.05)]) {
            let route = || planner.route(&world.query().gap(gap)).unwrap();
            tally.force(kernel, || check::within_gap(&slow, route(), gap, cheapest));
        }
    });
    kernels.iter().for_each(|&kernel| tally.expect(Event::Ran(kernel), worlds as usize / 4));
    tally
}

#[test]
fn routes_between_docks() {
    let kernels = [&SURVEYS.map(Kernel::Stops)[..], &[Kernel::BoundedLabels]].concat();
    let tally = force(&kernels, 1200, |rng| {
        let world = if rng.u8(..4) == 0 { World::smooth(rng, 24) } else { budgeted(rng) };
        with_docks(world, rng)
    });
    tally.expect(Event::Cut, 500);
    tally.expect(Event::CutByPrice, 50);
}

#[test]
fn trips_between_docks() {
    let tally = force(&[Kernel::Stops(Survey::Measured), Kernel::Pareto], 1200, |rng| {
        let world = match rng.u8(..8) {
            0 => World::smooth(rng, 16).with_vias(rng, 2),
            1..=4 => opposed(rng),
            _ => trip(rng),
        };
        with_docks(world, rng)
    });
    tally.expect(Event::Cut, 200);
    tally.expect(Event::CutByPrice, 20);
}

/// A wrong heuristic shows only on a map of many tiles, where the slow solver would take too long over a
/// rate. So labels, which know nothing of docks, stand in for it.
#[test]
fn a_refill_rate_among_docks() {
    let charging = |rng: &mut Rng| {
        let mut world = World::smooth(rng, 48);
        world.rules.refill_rate = Some(pick(rng, &[0.3, 1.0, 3.0]));
        with_docks(world, rng)
    };
    let mut tally = Tally::default();
    each_world(300, charging, |world, _| {
        let planner = world.planner();
        let [by_labels, others @ ..] =
            [Kernel::Labels, Kernel::Stops(Survey::Guessed), Kernel::Stops(Survey::Guided)].map(
                |kernel| {
                    let mut cost = None;
                    tally.force(kernel, || cost = planner.route_cost(&world.query()).unwrap());
                    cost.unwrap_or(-1.0)
                },
            );
        assert!(others.iter().all(|&cost| close(cost, by_labels)), "{others:?}, {by_labels}");
    });
    tally.expect(Event::Cut, 100);
}
