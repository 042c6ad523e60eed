//! The radius and inflation, and edits under them.

use fastrand::Rng;

use super::slow::{Slow, close, is_hidden};
use super::world::World;
use super::{check, each_world, for_worlds, small, wide};
use crate::{Cell, Edit, Grid, Planner, Point, Query, Rules};

fn assert_same_costs(world: &World, planner: &Planner) {
    let slow = Slow::new(world);
    for cell in world.cells() {
        let cost = if slow.open.contains(&cell) { slow.costs[cell.0][cell.1] } else { 0.0 };
        assert!(close(planner.cost(cell).unwrap_or(0.0), cost), "at {cell:?}");
        assert_eq!(planner.grid().cost(cell).unwrap_or(0.0), world.costs[cell.0][cell.1]);
    }
}

#[test]
fn inflation_is_the_cost_to_every_rule() {
    let inflated = |rng: &mut Rng| {
        let world = small(rng).with_inflation(rng);
        if rng.u8(..4) == 0 { world.with_vias(rng, 2) } else { world }
    };
    for_worlds(3000, inflated, &["found", "refill", "low capacity"], |world, rng| {
        let mut planner = world.planner();
        if rng.bool() {
            planner.prepare();
        }
        check::route(world, &planner);
        (0..rng.usize(..4)).for_each(|_| world.edit(rng, &mut planner));
        check::route(world, &planner)
    });
}

#[test]
fn many_edits_at_once_are_made_whole_or_not_at_all() {
    let any = |rng: &mut Rng| {
        let world = wide(rng);
        match rng.u8(..4) {
            0 => world,
            1 => world.with_inflation(rng).with_relief(rng),
            _ => world.with_inflation(rng),
        }
    };
    each_world(300, any, |world, rng| {
        let (mut planner, before) = (world.planner(), world.clone());
        check::route(world, &planner);
        let mut edits = Vec::from_iter((0..rng.usize(..60)).map(|_| world.change(rng)));
        let faults = [(world.shape(), Edit::new()), ((0, 0), Edit::new().drain(-1.0))];
        edits.push(faults[rng.usize(..2)].clone());
        assert!(planner.set_cells(&edits).is_err());
        assert_same_costs(&before, &planner);
        check::route(&before, &planner);

        edits.pop();
        planner.set_cells(&edits).unwrap();
        assert_same_costs(world, &planner);
        check::route(world, &planner);
    });
}

#[test]
fn snapping_measures_from_the_point_and_never_crosses_a_wall_that_it_is_not_on() {
    let mut rng = Rng::with_seed(5);
    let (mut moved, mut hidden) = (0, 0);
    for _ in 0..12_000 {
        let (rows, cols) = (rng.usize(1..14), rng.usize(1..14));
        let costs = Vec::from_iter((0..rows * cols).map(|_| u8::from(rng.u8(..9) > 0)));
        let rules = Rules::new().radius([0.0, 1.0, 1.5][rng.usize(..3)]);
        let planner = Planner::new(Grid::from_u8(rows, cols, &costs).unwrap(), rules);
        let (planner, reach) = (planner.unwrap(), [0.75, 2.0, 50.0][rng.usize(..3)]);
        let cell = (rng.usize(..rows), rng.usize(..cols));
        let offset = [(); 2].map(|()| f64::from(rng.i8(-4..=4)) / 8.0);
        let is_wall = |(row, col): Cell| costs[row * cols + col] == 0;
        let squared = |to: Cell| {
            (to.0 as f64 - cell.0 as f64 - offset[0]).powi(2)
                + (to.1 as f64 - cell.1 as f64 - offset[1]).powi(2)
        };
        let closest = |counts: &dyn Fn(Cell) -> bool| {
            let cells = (0..rows * cols).map(|at| (at / cols, at % cols));
            let near = cells.filter(|&to| planner.is_open(to) && squared(to) <= reach * reach);
            near.filter(|&to| counts(to)).min_by(|&a, &b| squared(a).total_cmp(&squared(b)))
        };
        let expected = match planner.is_open(cell) {
            true => Some(cell),
            false => closest(&|to| is_wall(cell) || !is_hidden(cell, to, is_wall)),
        };
        let point = Point { cell, offset };
        assert_eq!(planner.snap_all(&[point], reach, &Query::default()), Ok(vec![expected]));
        moved += usize::from(expected.is_some_and(|to| to != cell));
        hidden += usize::from(!planner.is_open(cell) && expected != closest(&|_| true));
    }
    assert!(moved > 300 && hidden > 10, "{moved} moved, {hidden} hidden");
}
