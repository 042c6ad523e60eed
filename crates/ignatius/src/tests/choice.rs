//! What is chosen for each workload of the benchmark. The maps are of the same kind and size, and
//! the facts about them are the planner's own.

use fastrand::Rng;

use crate::solve::kernel::Kernel::{self, *};
use crate::solve::kernel::Survey::{Guessed, Guided, Indexed, Measured, Remembered};
use crate::{Cell, Drain, Grid, Moves, Planner, Query, Rules};

const SIDE: usize = 1024;

fn grid(mut cost: impl FnMut(Cell, &mut Rng) -> f64) -> Grid {
    let mut rng = Rng::with_seed(1);
    let mut cost = |cell: Cell| if cell.0 == cell.1 { 1.0 } else { cost(cell, &mut rng) };
    let costs: Vec<f64> = (0..SIDE * SIDE).map(|at| cost((at / SIDE, at % SIDE))).collect();
    Grid::new(SIDE, SIDE, &costs).unwrap()
}

fn with_stations(grid: &Grid, count: usize) -> Grid {
    let mut rng = Rng::with_seed(2);
    grid.clone().with_stations((0..count).map(|_| (rng.usize(..SIDE), rng.usize(..SIDE)))).unwrap()
}

fn rolling((row, col): Cell) -> f64 {
    ((row as f64 / 20.0).sin() + (col as f64 / 17.0).sin()).exp()
}

fn chosen(grid: &Grid, rules: &Rules, prepare: bool, query: &Query, field: bool) -> Kernel {
    let mut planner = Planner::new(grid.clone(), rules.clone()).unwrap();
    if prepare {
        planner.prepare();
    }
    let query = if field { &query.clone().goals([]) } else { query };
    planner.first_kernel(query).unwrap()
}

#[test]
fn the_benchmarks_workloads_get_their_kernels() {
    let walled = |rng: &mut Rng, cost: f64| if rng.u8(..5) == 0 { 0.0 } else { cost };
    let slow = |rng: &mut Rng| if rng.u8(..10) < 3 { f64::from(rng.u8(2..=10)) } else { 1.0 };
    let terrain = grid(|_, rng| slow(rng) * walled(rng, 1.0));
    let fractional = grid(|_, rng| slow(rng) * walled(rng, 1.1));
    let cluttered = grid(|_, rng| walled(rng, 1.0));
    let is_shelf = |(row, col): Cell| row % 100 == 50 && col % 200 > 40;
    let rooms = grid(|cell, _| if is_shelf(cell) { 0.0 } else { 1.0 });
    let inflated = grid(|cell, _| if is_shelf(cell) { 0.0 } else { 1.0 + rolling(cell) });
    let hills = grid(|cell, _| rolling(cell));
    let drains: Vec<f64> = (0..SIDE * SIDE).map(|at| rolling((at % SIDE, at / SIDE))).collect();
    let drained = with_stations(&hills, 12).with_drain_map(&drains).unwrap();
    let (budget, everywhere) =
        (with_stations(&cluttered, 1050), with_stations(&cluttered, 2_000_000));
    let robot = with_stations(&rooms, 12);

    let (four, eight) = (Rules::new(), Rules::new().moves(Moves::Eight));
    let timer = |capacity| four.clone().capacity(capacity).reserve(1.0);
    let battery = eight.clone().capacity(460.0).drain(Drain::Distance);
    let slow_refills = battery.clone().refill_time(10.0);

    let far = Query::new((0, 0), (SIDE - 1, SIDE - 1));
    let routes = [
        ("terrain", &terrain, &four, Sweeps),
        ("terrain, 8 moves", &terrain, &eight, Sweeps),
        ("fractional", &fractional, &four, Sweeps),
        ("uniform", &rooms, &eight, JumpPoints),
        ("uniform, 4 moves", &rooms, &four, JumpPoints),
        ("uniform and cluttered", &cluttered, &eight, Sweeps),
        ("budget", &budget, &timer(70.0), Countdown),
        ("stations everywhere", &everywhere, &timer(70.0), Countdown),
        ("capacity 1,000", &budget, &timer(1000.0), Labels),
        ("robot", &robot, &battery, Stops(Guessed)),
        ("robot with a refill time", &robot, &slow_refills, Stops(Guessed)),
        ("inflated", &with_stations(&inflated, 12), &battery, Stops(Guessed)),
        ("hills", &with_stations(&hills, 12), &battery, Stops(Guessed)),
        ("e-bike and opposed", &drained, &battery, Stops(Remembered)),
        ("stations on 0.1%", &with_stations(&hills, 1000), &slow_refills, Stops(Guided)),
        ("stations on 1%", &with_stations(&hills, 10_000), &slow_refills, Stops(Guided)),
        ("stations on most cells", &everywhere, &slow_refills, BoundedLabels),
    ];
    for (name, grid, rules, kernel) in routes {
        assert_eq!(chosen(grid, rules, false, &far, false), kernel, "{name}");
    }
    for (name, grid, rules, kernel) in [
        ("terrain", &terrain, &four, Sweeps),
        ("robot", &robot, &battery, Floods),
        ("e-bike", &drained, &battery, Labels),
    ] {
        assert_eq!(chosen(grid, rules, false, &far, true), kernel, "a field on {name}");
    }
    for (name, grid, rules, kernel) in
        [("terrain", &terrain, &four, Hierarchy), ("budget", &budget, &timer(70.0), Stops(Indexed))]
    {
        assert_eq!(chosen(grid, rules, true, &far, false), kernel, "{name}, prepared");
    }

    let tour = far.clone().via([(500, 500)]);
    assert_eq!(chosen(&robot, &battery, false, &tour, false), Stops(Measured), "a trip");

    let contest = |side: usize, dearest: usize| {
        let costs = Vec::from_iter((0..side * side).map(|at| (1 + at % dearest) as f64));
        Grid::new(side, side, &costs).unwrap()
    };
    let near = Query::new((0, 0), (7, 7));
    assert_eq!(chosen(&contest(100, 3), &four, false, &near, false), Sweeps, "hdu1026");
    assert_eq!(chosen(&contest(8, 1), &timer(6.0), false, &near, false), Bitboards, "hdu1072");
}
