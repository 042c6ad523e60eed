//! Floods of maps that are large enough to be cut into bands.

use fastrand::Rng;

use super::stencils::varied;
use super::world::World;
use super::{check, each_world};
use crate::with_threads;

fn tall(rng: &mut Rng) -> World {
    let (rows, cols) = (rng.usize(90..140), rng.usize(46..60));
    let world = World::free(rng, rows, cols);
    match rng.u8(..8) {
        0 => varied(rng, world).with_leaps(rng),
        1 => varied(rng, world).with_turns(rng),
        2 => world.with_hexagons(rng),
        3 | 4 => varied(rng, world),
        _ => world,
    }
}

#[test]
fn bands_give_the_least_costs() {
    each_world(80, tall, |world, _| {
        let planner = world.planner();
        check::field(world, &planner, f64::INFINITY);
        if !world.has_turns() {
            check::flow(world, &planner, f64::INFINITY);
        }
    });
}

#[test]
fn bands_give_the_same_bits_on_any_threads() {
    each_world(80, tall, |world, _| {
        let (planner, query) = (world.planner(), world.query());
        let answers = || (planner.field(&query).unwrap(), planner.allocation(&query).unwrap());
        assert!(with_threads(1, answers) == with_threads(3, answers));
    });
}
