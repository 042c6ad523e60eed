//! What a search takes from the allocator, and what it gives back. The count is the whole
//! process's, so this file has one test.

use std::alloc::System;

use cap::Cap;
use ignatius::{Error, Grid, Planner, Query, Rules};

#[global_allocator]
static ALLOCATOR: Cap<System> = Cap::new(System, usize::MAX);

const MIB: usize = 1 << 20;

/// Cheap cells drain much and dear ones little, so that labels multiply. Whole drains are even, so that
/// no path proves itself the cheapest by using up an odd capacity.
fn opposed(side: usize, whole: bool) -> Grid {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut cost = || if whole { f64::from(2 * rng.u16(1..500)) } else { 1.0 + 998.0 * rng.f64() };
    let costs: Vec<f64> = (0..side * side).map(|_| cost()).collect();
    let drains: Vec<f64> = costs.iter().map(|cost| 1000.0 - cost).collect();
    Grid::new(side, side, &costs).unwrap().with_drain_map(&drains).unwrap()
}

#[test]
fn the_memory_limit_holds_within_a_quarter_and_the_memory_is_given_back() {
    let (side, limit) = (60, 24);
    let across = Query::new((0, 0), (side - 1, side - 1));
    let with_via = across.clone().via([(side / 2, side / 2)]);
    let cases = [
        (false, None, Some(&across)),
        (true, None, Some(&across)),
        (false, None, Some(&with_via)),
        (false, Some(1000.0), Some(&with_via)),
        (false, None, None),
        (true, None, None),
        (false, Some(1000.0), None),
    ];
    for (number, (whole, rate, route)) in cases.into_iter().enumerate() {
        let mut rules = Rules::new().capacity(59_001.0).memory_limit(limit);
        rules.refill_rate = rate;
        let planner = Planner::new(opposed(side, whole), rules).unwrap();
        let before = ALLOCATOR.allocated();
        // Past this, the error would be another.
        ALLOCATOR.set_limit(before + limit * MIB * 5 / 4).unwrap();
        let error =
            route.map_or_else(|| planner.field(&across).err(), |it| planner.route(it).err());
        ALLOCATOR.set_limit(usize::MAX).unwrap();
        assert!(matches!(error, Some(Error::MemoryLimit { .. })), "case {number}: {error:?}");
        assert!(ALLOCATOR.allocated() < before + limit * MIB / 3, "case {number}");

        ALLOCATOR.set_limit(before + limit * MIB / 2).unwrap();
        let error = planner.field(&across).err();
        ALLOCATOR.set_limit(usize::MAX).unwrap();
        assert!(matches!(error, Some(Error::OutOfMemory { .. })), "{error:?}");
        assert!(planner.route(&Query::new((0, 0), (3, 3))).unwrap().is_some());
    }
}
