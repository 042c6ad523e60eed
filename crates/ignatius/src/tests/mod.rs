//! On seeded random mixes of all the rules, the planner agrees with a slow solver.

mod areas;
mod bands;
mod check;
mod choice;
mod clearance;
mod constrained;
mod crowds;
mod deadlines;
mod docks;
mod index;
mod kernels;
mod layers;
mod moves;
mod relief;
mod routes;
mod ruler;
mod shapes;
mod slow;
mod stencils;
mod trips;
mod vehicles;
mod world;

use std::collections::BTreeSet;
use std::fmt::Debug;
use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use world::{World, pick};

/// `IGNATIUS_SOAK=1` runs each test on its full count of worlds, and `20` on twenty times as many.
fn soak() -> Option<u64> {
    std::env::var("IGNATIUS_SOAK").ok().map(|factor| factor.parse().unwrap())
}

/// Fails if a soak met some case too seldom for its test to mean much. A sample may well do so.
#[track_caller]
fn expect_often(case: impl Debug, times: usize, least: usize) {
    assert!(times >= least || soak().is_none(), "{case:?} was met {times} times, not {least}");
}

/// Runs `test` on `count` worlds in a soak, and otherwise on a sample of them.
fn each_world(
    count: u64,
    make: impl Fn(&mut Rng) -> World,
    mut test: impl FnMut(&mut World, &mut Rng),
) {
    for seed in 0..soak().map_or(count.div_ceil(10), |factor| count * factor) {
        let mut rng = Rng::with_seed(seed);
        let mut world = make(&mut rng);
        let outcome = catch_unwind(AssertUnwindSafe(|| test(&mut world, &mut rng)));
        assert!(outcome.is_ok(), "seed {seed} fails on {world:?}");
    }
}

/// The same, and expects `test` to meet each of the `outcomes`.
fn for_worlds(
    count: u64,
    make: impl Fn(&mut Rng) -> World,
    outcomes: &[&str],
    test: impl Fn(&mut World, &mut Rng) -> &'static str,
) {
    let mut met = BTreeSet::new();
    each_world(count, make, |world, rng| _ = met.insert(test(world, rng)));
    for outcome in outcomes {
        expect_often(outcome, usize::from(met.contains(outcome)), 1);
    }
}

fn small(rng: &mut Rng) -> World {
    let (rows, cols) = (rng.usize(1..=8), rng.usize(1..=8));
    if rng.u8(..4) == 0 { World::free(rng, rows, cols) } else { World::budgeted(rng, rows, cols) }
}

/// Shapes that cross the words of a bit map, and the widths at which rows are padded further.
fn wide(rng: &mut Rng) -> World {
    let (long, short) = match rng.u8(..4) {
        0 => (rng.usize(10..40), rng.usize(10..40)),
        1 => (pick(rng, &[300, 495, 496, 512, 528]), rng.usize(1..4)),
        _ => (pick(rng, &[62, 63, 64, 65, 127, 128, 129]), rng.usize(1..12)),
    };
    if rng.bool() { World::free(rng, long, short) } else { World::free(rng, short, long) }
}
