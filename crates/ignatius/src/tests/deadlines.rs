//! Answers under a deadline. A deadline here is a count of work, so that each test is seeded.

use fastrand::Rng;

use super::docks::with_docks;
use super::kernels::budgeted;
use super::slow::{Slow, at_most, close};
use super::trips::{opposed, roomy, trip};
use super::world::{World, pick};
use super::{check, each_world, expect_often};
use crate::Query;
use crate::solve::deadline::Allowance;
use crate::solve::kernel::Kernel;
use crate::solve::probe;

fn any(rng: &mut Rng) -> World {
    match rng.u8(..12) {
        0 => with_docks(World::smooth(rng, 20), rng),
        1 => with_docks(budgeted(rng), rng),
        2 => roomy(rng).with_relief(rng).with_links(rng),
        3 => roomy(rng),
        4..=7 => opposed(rng),
        _ => trip(rng),
    }
}

/// Runs a check under a deadline that may fall at any stage. Forcing a kernel makes the first answer coarse.
fn under_a_deadline(query: Query, rng: &mut Rng, check: impl FnOnce(&Query)) {
    let deadline = Some(Allowance::Polls(pick(rng, &[0, 0, 1, 2, 3, 5, 10, 40])));
    let forced = (rng.u8(..3) > 0).then_some(Kernel::AStar);
    probe::watch(forced, || check(&Query { deadline, ..query }));
}

#[test]
fn a_route_is_legal_and_its_bound_is_true() {
    let mut dearer = 0;
    each_world(5000, any, |world, rng| {
        let (slow, planner) = (Slow::new(world), world.planner());
        let cheapest = slow.cheapest(slow.budget());
        under_a_deadline(world.query().gap(pick(rng, &[0.0, 0.0, 0.05])), rng, |query| {
            let route = planner.route(query).unwrap();
            if let Some(route) = &route {
                assert!(at_most(slow.cheapest(None).unwrap(), route.lower_bound.unwrap()));
                assert!(slow.goals.contains(route.path.last().unwrap()));
            }
            dearer += usize::from(check::within_gap(&slow, route, f64::INFINITY, cheapest));
        });
        let patient = Query { deadline: Some(Allowance::Polls(usize::MAX)), ..world.query() };
        check::within_gap(&slow, planner.route(&patient).unwrap(), 1e-9, cheapest);
    });
    expect_often("a route that is not the cheapest", dearer, 50);
}

#[test]
fn fields_and_matrices_have_legal_costs_and_true_bounds() {
    let mut dearer = 0;
    let mut check = |costs: &[f64], bounds: &[f64], exact: &[f64]| {
        for ((&cost, &bound), &exact) in costs.iter().zip(bounds).zip(exact) {
            assert!(at_most(bound, exact) && at_most(exact, cost), "{bound}, {exact}, {cost}");
            assert_eq!(cost.is_finite(), exact.is_finite());
            dearer += usize::from(!close(cost, exact));
        }
    };
    // A matrix's rows must run where the probe is.
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    each_world(3000, any, |world, rng| {
        world.vias.clear();
        world.goals = (0..pick(rng, &[5, 5, 40])).map(|_| world.cell(rng)).collect();
        let (planner, query) = (world.planner(), world.query());
        let exact = planner.matrix(&query).unwrap();
        one_thread.install(|| {
            under_a_deadline(query.clone(), rng, |query| {
                let matrix = planner.matrix(query).unwrap();
                check(matrix.as_slice(), matrix.lower_bounds().unwrap(), exact.as_slice());
            });
        });
        let query = query.end_safe(false);
        let exact = planner.field(&query).unwrap();
        under_a_deadline(query, rng, |query| {
            let field = planner.field(query).unwrap();
            check(field.as_slice(), field.lower_bounds().unwrap(), exact.as_slice());
        });
    });
    expect_often("a cost that is not the cheapest", dearer, 300);
}

#[test]
fn a_partial_route_ends_as_near_under_a_gap_or_a_deadline() {
    let mut partial = 0;
    each_world(2500, any, |world, rng| {
        (world.vias, world.end_safe) = (vec![], false);
        let (slow, planner) = (Slow::new(world), world.planner());
        let exact = planner.nearest(&world.query()).unwrap();
        let goals = Vec::from_iter(world.goals.iter().map(|&goal| slow.snap(goal).unwrap_or(goal)));
        let distance = |route: &crate::Route| {
            let end = *route.path.last().unwrap();
            goals.iter().map(|&goal| world.distance(end, goal)).fold(f64::MAX, f64::min)
        };
        let check = |query: &Query| {
            let route = planner.nearest(query).unwrap();
            assert_eq!(route.as_ref().map(|it| it.reason), exact.as_ref().map(|it| it.reason));
            let Some((route, exact)) = route.as_ref().zip(exact.as_ref()) else { return };
            slow.replay(route);
            assert!(close(distance(route), distance(exact)));
            assert!(at_most(route.lower_bound.unwrap(), exact.cost));
        };
        check(&world.query().gap(0.2));
        under_a_deadline(world.query(), rng, check);
        partial += usize::from(exact.is_some_and(|route| route.reason.is_some()));
    });
    expect_often("a partial route", partial, 200);
}
