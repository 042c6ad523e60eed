//! The label search of one leg, alone. In a whole query the earlier stages have nearly always found
//! the best way, so a search that found nothing would seldom show.

use std::sync::atomic::{AtomicUsize, Ordering};

use fastrand::Rng;

use super::slow::{Slow, at_most, close};
use super::world::{World, pick};
use super::{expect_often, for_worlds, trips};
use crate::frontier::{MemoryLimit, Watch};
use crate::kernels::astar::AStar;
use crate::kernels::constrained::{Course, Labels, Outcome, Sidetracks, ToEnd, Totals, Wanted};
use crate::kernels::{Trip, Wave};
use crate::model::{Bits, Budget, Index, Metric};
use crate::{Grid, Planner, Rules};

/// Ground where the cheap cells drain most, with no stations and a few vias in a fixed order.
fn one_leg(rng: &mut Rng) -> World {
    let mut world = trips::opposed(rng);
    world.rules.refill_rate = None;
    world.rules.capacity = Some(pick(rng, &[4.0, 8.0, 14.0]) * world.rules.cell_size);
    (world.initial, world.end_safe, world.any_order) = (None, false, false);
    world.stations.clear();
    world.starts.truncate(1);
    world.goals.truncate(1);
    world
}

fn to_end<'a>(parts: &[Trip<'a>], metric: Metric) -> ToEnd<'a> {
    let whole = |part: &Trip<'a>| {
        let mut wave = Wave::AStar(AStar::new(part.by(metric).reversed()).unwrap());
        wave.run(f64::INFINITY, None).unwrap();
        wave
    };
    ToEnd::new(parts.iter().map(whole).collect())
}

#[test]
fn both_searches_find_the_cheapest_way_that_fits() {
    let proofs = &AtomicUsize::new(0);
    for_worlds(3000, one_leg, &["none fits", "bound by the range", "free"], |world, rng| {
        let (planner, watch) = (world.planner(), Watch::new(None, None));
        let (board, no_stations) = (planner.board(), Bits::default());
        let stops = [&world.starts[..], &world.vias, &world.goals].concat();
        let stops: Vec<Index> = stops.iter().flat_map(|&cell| planner.grid().index(cell)).collect();
        let part =
            |i| Trip { board, starts: &stops[i..=i], goals: &stops[i + 1..=i + 1], watch: &watch };
        let parts = Vec::from_iter((0..stops.len() - 1).map(part));
        let priced = Metric::priced(pick(rng, &[0.1, 1.0, 5.0])).unwrap();
        let range = Budget::new(&board, &no_stations, None, None, &[]).unwrap().unwrap().limit;
        let bounds = [priced, Metric::COST, Metric::DRAIN].map(|by| (by, to_end(&parts, by)));
        let course =
            &Course { parts, range, band: None, memory_limit: MemoryLimit::new(100, false) };
        let slow = Slow::new(world);
        let cheapest = slow.cheapest(slow.budget());
        let labels = Labels { course, bounds: &bounds };
        let is_proven = check(course, |wanted| labels.search(wanted).unwrap(), cheapest);
        assert_eq!(is_proven, cheapest.is_some());
        let mut sidetracks = Sidetracks::new(course, &bounds[0]);
        let is_proven = check(course, |wanted| sidetracks.search(wanted).unwrap(), cheapest);
        proofs.fetch_add(usize::from(is_proven), Ordering::Relaxed);
        match cheapest {
            None => "none fits",
            Some(cost) if close(cost, slow.cheapest(None).unwrap()) => "free",
            Some(_) => "bound by the range",
        }
    });
    expect_often("a proof by sidetracks", proofs.load(Ordering::Relaxed), 1000);
}

/// As where some cells cost a million times what others do.
#[test]
fn sidetracks_give_up_soon_where_laps_cost_next_to_nothing() {
    let planner = Planner::new(Grid::from_u8(1, 4, &[1; 4]).unwrap(), Rules::new()).unwrap();
    let (board, watch) = (planner.board(), Watch::new(None, None));
    let [start, goal] = [(0, 0), (0, 3)].map(|cell| [board.layout.index(cell)]);
    let parts = vec![Trip { board, starts: &start, goals: &goal, watch: &watch }];
    let priced = Metric::priced(1.0).unwrap();
    let bound = (priced, to_end(&parts, priced));
    let course =
        Course { parts, range: 1.0, band: None, memory_limit: MemoryLimit::new(100, false) };
    let (grain, most_labels) = (Totals::default(), 10_000_000);
    let wanted = Wanted { to_beat: 1e6, enough: 1.0, grain, bucket: 0.0, most_labels };
    let Outcome { path, work, .. } = Sidetracks::new(&course, &bound).search(wanted).unwrap();
    assert!(path.is_none() && work < most_labels / 100, "{work}");
}

/// Whatever a search is asked, its path fits and its bound is true. Returns whether it has found and proven
/// the cheapest path.
fn check(
    course: &Course,
    mut search: impl FnMut(Wanted) -> Outcome,
    cheapest: Option<f64>,
) -> bool {
    let board = &course.parts[0].board;
    let least = cheapest.unwrap_or(f64::INFINITY);
    let mut run = |to_beat, bucket, most_labels| {
        let grain = Totals::default();
        let found = search(Wanted { to_beat, enough: 1.0, grain, bucket, most_labels });
        assert!(at_most(found.bound, least), "{} over {least}", found.bound);
        let cost = found.path.map(|path| {
            assert!(path.drain(board) <= course.range && at_most(least, path.cost(board)));
            path.cost(board)
        });
        (cost, found.bound)
    };
    let near = least.min(20.0 * board.scale.typical);
    for (to_beat, bucket, most_labels) in
        [(0.9 * near, 0.0, 100_000), (1.5 * near, 0.0, 20), (1.5 * near, 1.0, 100_000)]
    {
        run(to_beat, bucket, most_labels);
    }
    cheapest.is_some_and(|cheapest| {
        let (cost, bound) = run(cheapest * 1.001 + 1e-6, 0.0, 1_000_000);
        cost.is_some_and(|cost| close(cost, cheapest)) && close(bound, cheapest)
    })
}
