//! The label search of one leg, alone. In a whole query the earlier stages have nearly always found
//! the best way, so a search that found nothing would seldom show.

use fastrand::Rng;

use super::slow::{Slow, at_most, close};
use super::world::{World, pick};
use super::{for_worlds, trips};
use crate::frontier::{MemoryLimit, Watch};
use crate::kernels::astar::AStar;
use crate::kernels::constrained::{Constrained, Outcome, ToEnd, Totals, Wanted};
use crate::kernels::{Trip, Wave};
use crate::model::{Bits, Budget, Error, Index, Metric};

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
fn both_orders_find_the_cheapest_way_that_fits() {
    for_worlds(3000, one_leg, &["none fits", "bound by the range", "free"], |world, rng| {
        let (planner, watch) = (world.planner(), Watch::new(None, None));
        let (board, no_stations) = (planner.board(), Bits::default());
        let stops = [&world.starts[..], &world.vias, &world.goals].concat();
        let stops: Vec<Index> = stops.iter().flat_map(|&cell| planner.grid().index(cell)).collect();
        let part =
            |i| Trip { board, starts: &stops[i..=i], goals: &stops[i + 1..=i + 1], watch: &watch };
        let parts = Vec::from_iter((0..stops.len() - 1).map(part));
        let priced = Metric::priced(pick(rng, &[0.1, 1.0, 5.0])).unwrap();
        let search = Constrained {
            range: Budget::new(&board, &no_stations, None).unwrap().unwrap().limit,
            least_drain: to_end(&parts, Metric::DRAIN),
            least_weights: [priced, Metric::COST].map(|by| (by, to_end(&parts, by))).into(),
            parts,
            memory_limit: MemoryLimit::new(100, false),
        };
        let slow = Slow::new(world);
        let cheapest = slow.cheapest(slow.budget());
        check(&search, Constrained::best_first, cheapest, rng);
        check(&search, Constrained::cheapest_first, cheapest, rng);
        match cheapest {
            None => "none fits",
            Some(cost) if close(cost, slow.cheapest(None).unwrap()) => "free",
            Some(_) => "bound by the range",
        }
    });
}

fn check<'a>(
    search: &Constrained<'a>,
    order: fn(&Constrained<'a>, Wanted) -> Result<Outcome, Error>,
    cheapest: Option<f64>,
    rng: &mut Rng,
) {
    let board = &search.parts[0].board;
    let run = |to_beat, most_labels| {
        let grain = Totals { cost: 0.0, drain: 0.0 };
        order(search, Wanted { to_beat, good_enough: 0.0, grain, most_labels }).unwrap()
    };
    let Some(cheapest) = cheapest else {
        return assert!(matches!(run(1e6, usize::MAX), Outcome::Nothing));
    };
    let to_beat = cheapest * pick(rng, &[1.001, 3.0]) + 1e-6;
    let Outcome::Found(path) = run(to_beat, usize::MAX) else { panic!("no way") };
    let steps = path.moves.len();
    assert!(close(path.cost(board), cheapest) && path.drain(board) <= search.range);
    if steps > 0 {
        assert!(matches!(run(cheapest * 0.999, usize::MAX), Outcome::Nothing));
        // Each step of the way takes a label.
        let Outcome::GaveUp { bound } = run(to_beat, steps / 4) else { panic!("it went on") };
        assert!(at_most(bound, cheapest), "{bound} over {cheapest}");
    }
}
