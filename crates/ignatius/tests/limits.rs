//! Large maps, extreme numbers, and what is refused.

use ignatius::{
    Drain, Edit, Error, Grid, Moves, Planner, Query, ReachClass, Reason, Rules, SlopeCost,
};

fn line(costs: &[f64], rules: Rules) -> Result<Planner, Error> {
    Planner::new(Grid::new(1, costs.len(), costs)?, rules)
}

fn along(planner: &Planner) -> Query {
    Query::new((0, 0), (0, planner.grid().shape().1 - 1))
}

fn cost(costs: &[f64], rules: Rules) -> Option<f64> {
    let planner = line(costs, rules).unwrap();
    planner.route_cost(&along(&planner)).unwrap()
}

#[test]
fn a_corridor_of_300_000_cells_either_way_up() {
    for (rows, cols) in [(1, 300_000), (300_000, 1)] {
        let query = Query::new((0, 0), (rows - 1, cols - 1));
        for (ground, total) in
            [([1.0, 1.0], 299_999.0), ([1.0, 2.0], 449_999.0), ([1.0, 0.5], 224_999.0)]
        {
            let stations = (0..300_000).step_by(4).map(|at| (at % rows, at % cols));
            let grid = Grid::new(rows, cols, &ground.repeat(150_000))
                .unwrap()
                .with_stations(stations)
                .unwrap();
            for rules in
                [Rules::new(), Rules::new().moves(Moves::Eight), Rules::new().capacity(6.0)]
            {
                let route =
                    Planner::new(grid.clone(), rules).unwrap().route(&query).unwrap().unwrap();
                assert_eq!((route.cost, route.path.len()), (total, 300_000));
            }
        }
    }
}

#[test]
fn a_maze_of_4096_squared_that_winds_through_every_row() {
    const SIDE: usize = 4096;
    let is_open = |row: usize, col: usize| {
        row.is_multiple_of(2) || col == if row % 4 == 1 { SIDE - 1 } else { 0 }
    };
    let mut costs: Vec<u8> =
        (0..SIDE * SIDE).map(|at| u8::from(is_open(at / SIDE, at % SIDE))).collect();
    let steps = (SIDE / 2 * (SIDE + 1) - 1) as f64;
    for slow in [0, 8] {
        costs[1] += slow;
        let planner =
            Planner::new(Grid::from_u8(SIDE, SIDE, &costs).unwrap(), Rules::new()).unwrap();
        assert_eq!(
            planner.route_cost(&Query::new((0, 0), (SIDE - 1, 0))),
            Ok(Some(steps + f64::from(slow)))
        );
    }
}

#[test]
fn totals_are_exact_on_either_side_of_16_bits() {
    for total in (65_525..65_545).chain([64_500, 64_800, 65_000, 65_280]) {
        // A corridor above three rows of wall. Its last cells make up the total.
        let mut costs = vec![255; total / 255 + 1];
        costs.extend(vec![1; total % 255]);
        let cols = costs.len();
        costs.resize(4 * cols, 0);
        let planner = Planner::new(Grid::from_u8(4, cols, &costs).unwrap(), Rules::new()).unwrap();
        let (query, total) = (along(&planner), total as f64);
        assert_eq!(planner.route_cost(&query), Ok(Some(total)));
        assert_eq!(planner.field(&query).unwrap()[(0, cols - 1)], total);
        assert_eq!(planner.field_to(&query).unwrap()[(0, 0)], total);
    }
}

#[test]
fn a_mean_overflows_16_bits_in_half_the_steps() {
    for (cols, first) in (125..135).flat_map(|cols| [(cols, 1), (cols, 100), (cols, 200)]) {
        let mut costs = [vec![1, first], vec![255; cols - 2]].concat();
        costs.resize(4 * cols, 0);
        let rules = Rules::new().step_cost(ignatius::StepCost::Mean);
        let planner = Planner::new(Grid::from_u8(4, cols, &costs).unwrap(), rules).unwrap();
        let total = f64::from(first) + 255.0 * (cols - 2) as f64 - 127.0;
        assert_eq!(planner.route_cost(&along(&planner)), Ok(Some(total)));
    }
}

#[test]
fn whole_numbers_are_exact_up_to_two_to_the_53() {
    let half = 2_f64.powi(52);
    assert_eq!(cost(&[1.0, half, half - 1.0], Rules::new()), Some(2.0 * half - 1.0));
    assert_eq!(cost(&[1.0, half, 1.0], Rules::new().capacity(half + 1.0)), Some(half + 1.0));
    assert_eq!(cost(&[1.0, half, 1.0], Rules::new().capacity(half)), None);
    let grid = Grid::new(2, 2, &[1.0, half + 1.0, half, 1.0]).unwrap();
    let planner = Planner::new(grid, Rules::new()).unwrap();
    assert_eq!(planner.route(&Query::new((0, 0), (1, 1))).unwrap().unwrap().path[1], (1, 0));
    let field = planner.field(&Query::default().starts([(0, 0)]).max_cost(half)).unwrap();
    assert_eq!(field.as_slice(), [0.0, f64::INFINITY, half, f64::INFINITY]);
}

#[test]
fn past_two_to_the_53_a_max_cost_still_includes_its_own_value() {
    let mut costs = [1.0; 16];
    costs[1] = 6_000_000_065.0;
    let planner =
        Planner::new(Grid::new(4, 4, &costs).unwrap(), Rules::new().cell_size(1e9)).unwrap();
    let cost = |query: Query| planner.field(&query).unwrap()[(0, 1)];
    assert_eq!(cost(along(&planner).max_cost(6_000_000_065e9)), 6_000_000_065e9);
}

#[test]
fn stations_exactly_a_budget_apart_are_never_out_of_range() {
    for (row, cost, refill_time) in [(7, 1, 0.0), (7, 3, 0.0), (4, 1, 0.0), (7, 1, 1.0)] {
        let stations = (0..=300).step_by(20).map(|col| (row, col));
        let grid =
            Grid::from_u8(16, 301, &[cost; 16 * 301]).unwrap().with_stations(stations).unwrap();
        let rules = Rules::new().capacity(20.0 * f64::from(cost)).refill_time(refill_time);
        let found =
            Planner::new(grid, rules).unwrap().route_cost(&Query::new((row, 0), (row, 300)));
        assert_eq!(found, Ok(Some(300.0 * f64::from(cost) + 14.0 * refill_time)));
    }
}

#[test]
fn decimals_get_an_allowance_for_rounding_and_no_more() {
    assert!(cost(&[0.1; 4], Rules::new().capacity(0.3)).is_some());
    assert!(cost(&[0.1; 4], Rules::new().capacity(0.3 * (1.0 - 2e-9))).is_none());
    let planner =
        line(&[0.0, 1.0, 1.0, 1.0, 1.0], Rules::new().cell_size(0.05).radius(0.15)).unwrap();
    assert!(!planner.is_open((0, 3)) && planner.is_open((0, 4)));
    assert_eq!(
        planner.snap_all(&[(0, 1), (0, 0)], 0.15, &Query::default()).unwrap(),
        [Some((0, 4)), None]
    );
}

#[test]
fn costs_of_any_magnitude_work_or_are_refused() {
    assert_eq!(cost(&[1.0, 5e-324, 5e-324], Rules::new()), Some(1e-323));
    assert_eq!(cost(&[1.0, 1e-200, 1e200], Rules::new().capacity(f64::MAX)), Some(1e200));
    let mut planner = line(&[1.0; 3], Rules::new()).unwrap();
    for error in [
        line(&[1e308; 3], Rules::new()).err(),
        line(&[1.0; 3], Rules::new().capacity(1.0).refill_time(1e308)).err(),
        line(&[1e200; 3], Rules::new().cell_size(1e200)).err(),
        planner.set_cell((0, 1), Edit::new().cost(1e308)).err(),
    ] {
        assert!(matches!(error, Some(Error::Overflow { .. })));
    }
    assert_eq!(planner.grid().cost((0, 1)), Some(1.0));
}

#[test]
fn a_few_enormous_costs_among_small_ones_still_give_the_cheapest_route() {
    let mut costs = vec![1.0; 30 * 30];
    // Two dear rows lie across the way, and the second has one cheaper cell.
    costs[10 * 30..11 * 30].fill(5e18);
    costs[20 * 30..21 * 30].fill(4e18);
    costs[20 * 30 + 2] = 1e18;
    let planner = Planner::new(Grid::new(30, 30, &costs).unwrap(), Rules::new()).unwrap();
    assert_eq!(planner.route_cost(&Query::new((0, 29), (29, 29))), Ok(Some(6e18)));
}

#[test]
fn every_way_of_writing_a_wall_is_one() {
    for wall in [0.0, -0.0, -3.0, f64::INFINITY, f64::NEG_INFINITY, f64::NAN] {
        assert_eq!(cost(&[1.0, wall, 1.0], Rules::new()), None);
        assert_eq!(cost(&[0.5, wall, 1.0], Rules::new()), None);
    }
}

#[test]
fn bad_grids_are_refused() {
    for (rows, cols) in [(0, 3), (3, 0), (1 << 15, (1 << 15) + 1), (usize::MAX, 2)] {
        assert!(matches!(Grid::new(rows, cols, &[]), Err(Error::Size { .. })));
    }
    assert!(matches!(Grid::from_u8(1 << 15, 1 << 15, &[1]), Err(Error::Length { found: 1, .. })));
    let grid = || Grid::from_u8(1, 2, &[1, 1]).unwrap();
    let outside = grid().with_stations([(1, 0)]).unwrap_err().to_string();
    assert_eq!(
        outside,
        "station 1,0 is outside the grid, whose rows are 0 to 0 and columns 0 to 1"
    );
    assert!(matches!(grid().with_drain_map(&[1.0]), Err(Error::Length { .. })));
    assert!(matches!(grid().with_drain_map(&[1.0, -1.0]), Err(Error::Range { .. })));
    assert!(matches!(
        grid().set_cell((0, 0), Edit::new().drain(f64::NAN)),
        Err(Error::Range { .. })
    ));
    assert_eq!((grid().cost((0, 2)), grid().drain((0, 0))), (None, None));
}

#[test]
fn bad_rules_are_refused() {
    let budget = || Rules::new().capacity(5.0);
    for (rules, message) in [
        (Rules::new().diagonal(0.9), "diagonal must be from 1 to 2, not 0.9"),
        (Rules::new().diagonal(f64::NAN), "diagonal must be from 1 to 2, not NaN"),
        (Rules::new().cell_size(0.0), "cell size must be above 0, not 0.0"),
        (Rules::new().cell_size(-1.0), "cell size must be above 0, not -1.0"),
        (Rules::new().radius(-1.0), "radius must be a finite number, 0 or more, not -1.0"),
        (
            Rules::new().capacity(f64::INFINITY),
            "capacity must be a finite number, 0 or more, not inf",
        ),
        (budget().reserve(6.0), "reserve must be at most the capacity, not 6.0"),
        (budget().memory_limit(0), "memory limit must be 1 MiB or more, not 0.0"),
        (Rules::new().reserve(1.0), "a reserve needs a budget: give a capacity"),
        (Rules::new().refill_time(1.0), "a refill time needs a budget: give a capacity"),
    ] {
        assert_eq!(line(&[1.0], rules).unwrap_err().to_string(), message);
    }
    assert_eq!(budget().reserve(1.0).refill_time(2.0).without_budget(), Rules::new());
    assert_eq!("distance".parse(), Ok(Drain::Distance));
    assert_eq!(
        "6".parse::<Moves>().unwrap_err().to_string(),
        r#"moves must be 4, 8, 16 or 32, not "6""#
    );
}

#[test]
fn bad_queries_are_refused() {
    let free = line(&[1.0; 3], Rules::new()).unwrap();
    let timed = line(&[1.0; 3], Rules::new().capacity(5.0).reserve(1.0)).unwrap();
    let query = || along(&free);
    assert!(matches!(
        free.route(&query().goals([(0, 3)])),
        Err(Error::Outside { cell: (0, 3), .. })
    ));
    for query in [query().goals([]), query().starts([])] {
        assert!(matches!(free.route(&query), Err(Error::Query { .. })));
    }
    for query in [query().initial(1.0), query().end_safe(true)] {
        assert!(matches!(free.route(&query), Err(Error::NeedsCapacity { .. })));
    }
    for query in [query().initial(-0.5), query().initial(6.0), query().snap(f64::NAN)] {
        assert!(matches!(timed.route(&query), Err(Error::Range { .. })));
    }
    assert!(matches!(free.field(&query().max_cost(-1.0)), Err(Error::Range { .. })));
    assert!(matches!(free.reach(&query()), Err(Error::NeedsCapacity { .. })));
    assert!(matches!(timed.reach(&query().max_cost(1.0)), Err(Error::Query { .. })));
    assert!(matches!(timed.field_to(&query()), Err(Error::Query { .. })));
    assert!(matches!(timed.field(&query().end_safe(true)), Err(Error::Query { .. })));
    assert!(matches!(timed.nearest(&query().end_safe(true)), Err(Error::Query { .. })));
    assert!(timed.route_costs(&[query(), query().initial(9.0)]).is_err());
    // A question ignores the ends that it has no use for.
    assert_eq!(
        timed.reach(&query().goals([(9, 9)])).unwrap().into_vec(),
        [ReachClass::Stranded; 3]
    );
    assert_eq!(free.field_to(&query().starts([(9, 9)])).unwrap().into_vec(), [2.0, 1.0, 0.0]);
}

#[test]
fn the_memory_limit_is_an_error_and_never_a_wrong_answer() {
    // Cheap cells drain much and dear ones little, so that every way is as good as any other at one
    // price, and each cell needs many labels.
    let mut rng = fastrand::Rng::with_seed(1);
    let costs: Vec<f64> = (0..11 * 11).map(|_| 1.0 + 8.0 * rng.f64()).collect();
    let drains: Vec<f64> = costs.iter().map(|cost| 10.0 - cost).collect();
    let grid = Grid::new(11, 11, &costs).unwrap().with_drain_map(&drains).unwrap();
    let ask = |limit| {
        Planner::new(grid.clone(), Rules::new().capacity(100.0).memory_limit(limit))?
            .route_cost(&Query::new((0, 0), (10, 10)))
    };
    assert!(matches!(ask(1), Err(Error::MemoryLimit { mib: 1, .. })));
    assert!((100.0 - 1e-6..100.01).contains(&ask(1024).unwrap().unwrap()));
}

#[test]
fn a_gap_answers_what_the_memory_limit_stops() {
    let mut rng = fastrand::Rng::with_seed(1);
    let costs: Vec<f64> = (0..60 * 60).map(|_| 1.0 + 8.0 * rng.f64()).collect();
    let drains: Vec<f64> = costs.iter().map(|cost| 10.0 - cost).collect();
    let grid = Grid::new(60, 60, &costs).unwrap().with_drain_map(&drains).unwrap();
    let planner = Planner::new(grid, Rules::new().capacity(590.0).memory_limit(8)).unwrap();
    let across = Query::new((0, 0), (59, 59));
    let error = planner.route(&across).unwrap_err();
    assert!(
        matches!(error, Error::MemoryLimit { mib: 8, .. }) && error.to_string().contains("gap")
    );
    // These would refuse a gap.
    let (bounded, straight) = (across.clone().max_cost(1e6), across.clone().fewest_turns(true));
    for answer in [planner.route(&bounded), planner.route(&straight)] {
        assert!(answer.unwrap_err().to_string().ends_with("raise the limit with memory_limit"));
    }
    assert_eq!(planner.explain(&across), Ok(None));
    assert!(planner.route(&across.clone().gap(f64::MAX)).unwrap().is_some());

    // Each of the 118 steps costs and drains 10 in all.
    let route = planner.route(&across.gap(0.01)).unwrap().unwrap();
    let bound = route.lower_bound.unwrap();
    assert!(bound <= 590.001 && (590.0 - 1e-6..=1.01 * bound).contains(&route.cost));
}

#[test]
fn legs_that_fit_exactly_still_do_at_the_far_end_of_a_long_route() {
    // So many stations that potentials bound the legs, and round by more than one leg does.
    let cols = 330_001;
    let costs: Vec<f64> = (0..4 * cols).map(|at| if at / cols == 1 { 0.7 } else { 0.0 }).collect();
    let stations = (0..cols).step_by(300).map(|col| (1, col));
    let grid = Grid::new(4, cols, &costs).unwrap().with_stations(stations).unwrap();
    let rules = Rules::new().capacity(300.0).drain(ignatius::Drain::Distance).refill_time(1.0);
    let query = Query::new((1, 0), (1, cols - 1));
    let cost = Planner::new(grid, rules).unwrap().route_cost(&query).unwrap().unwrap();
    assert!((cost - (231_000.0 + 1099.0)).abs() < 1e-4, "{cost}");
}

#[test]
fn a_gap_is_refused_where_it_has_no_meaning() {
    let planner = line(&[1.0; 3], Rules::new().capacity(5.0)).unwrap();
    let query = along(&planner).gap(0.1);
    assert_eq!(planner.route(&query).unwrap().unwrap().lower_bound, Some(2.0));
    assert_eq!(planner.route(&query.clone().gap(0.0)).unwrap().unwrap().lower_bound, None);
    assert_eq!(planner.nearest(&query), planner.route(&query));
    assert!(matches!(planner.field(&query), Err(Error::Query { .. })));
    assert!(matches!(planner.reach(&query), Err(Error::Query { .. })));
    assert!(matches!(planner.route(&query.clone().max_cost(9.0)), Err(Error::Query { .. })));
    for gap in [-0.1, f64::NAN, f64::INFINITY] {
        assert!(matches!(planner.route(&query.clone().gap(gap)), Err(Error::Range { .. })));
    }
}

#[test]
fn results_do_not_depend_on_what_was_asked_before() {
    let planner = line(&[1.0, 1.0, 0.0, 1.0], Rules::new()).unwrap();
    let other =
        Planner::new(Grid::new(50, 50, &[0.5, 1.0].repeat(1250)).unwrap(), Rules::new()).unwrap();
    let first = other.route(&Query::new((3, 3), (40, 45))).unwrap();
    assert_eq!(planner.explain(&along(&planner)).unwrap().unwrap().reason, Reason::WalledOff);
    let again = std::thread::scope(|scope| {
        scope.spawn(|| other.route(&Query::new((3, 3), (40, 45)))).join()
    });
    assert_eq!(again.unwrap().unwrap(), first);
    assert_eq!(other.route(&Query::new((3, 3), (40, 45))).unwrap(), first);
}

#[test]
fn a_tie_in_snapping_goes_to_the_lower_row_whatever_the_cells_sides_round_to() {
    let grid = Grid::from_u8(2, 4, &[0, 0, 0, 1, 1, 0, 0, 0]).unwrap();
    for (width, height) in [(0.1, 0.3), (1.0, 3.0), (0.7, 2.1)] {
        let planner = Planner::new(grid.clone(), Rules::new().cell_size(width).cell_height(height));
        let route = planner.unwrap().route(&Query::new((0, 0), (0, 0)).snap(height)).unwrap();
        assert_eq!(route.unwrap().path, [(0, 3)], "{width} by {height}");
    }
}

#[test]
fn a_huge_capacity_does_not_swallow_the_initial_budget() {
    for capacity in [1e10, 1e17, 1e308] {
        let grid = Grid::from_u8(1, 11, &[1; 11]).unwrap().with_stations([(0, 3)]).unwrap();
        let planner = Planner::new(grid, Rules::new().capacity(capacity)).unwrap();
        let route = |initial| planner.route(&Query::new((0, 0), (0, 10)).initial(initial)).unwrap();
        assert!(route(2.0).is_none() && route(2.999).is_none());
        let left = route(3.5).unwrap().left.unwrap();
        assert_eq!(left[..5], [3.5, 2.5, 1.5, 0.5, capacity - 1.0]);
    }
}

/// The via is 80 from the start, and 40 from the station. A range of 100 goes to the station first, and spares the leg of 120.
#[test]
fn the_least_capacity_may_be_for_a_leg_that_only_saves_charge_for_a_later_one() {
    for (gain, stations) in [(0.0, 1), (1.0, 1), (0.0, 40), (1.0, 40)] {
        let grid = Grid::from_u8(12, 140, &[1; 12 * 140])
            .unwrap()
            .with_elevation(&[0.0; 12 * 140])
            .unwrap();
        let grid = grid.with_stations((100..100 + stations).map(|col| (0, col))).unwrap();
        let rules = Rules::new()
            .capacity(1.0)
            .slope_cost(SlopeCost::None)
            .climb_drain(2.0)
            .descent_gain(gain);
        let trip = Query::new((0, 0), (0, 100)).via([(10, 70)]);
        assert_eq!(Planner::new(grid, rules).unwrap().min_capacity(&trip), Ok(Some(100.0)));
    }
}

#[test]
fn the_least_capacity_among_whole_regions_of_stations_needs_no_labels() {
    const SIDE: usize = 150;
    let cells = || (0..SIDE * SIDE).map(|at| (at / SIDE, at % SIDE));
    let height = |(row, col): (usize, usize)| {
        let (y, x) = (row as f64, col as f64);
        (x / 7.0 + (y / 19.0).sin()).sin() + (y / 5.0 + x / 23.0).sin()
    };
    let grid = Grid::from_u8(SIDE, SIDE, &[1; SIDE * SIDE]).unwrap();
    let grid = grid.with_elevation(&Vec::from_iter(cells().map(height))).unwrap();
    let grid = grid.with_stations(cells().filter(|&cell| height(cell) < -1.5)).unwrap();
    let rules = Rules::new().moves(Moves::Eight).slope_cost(SlopeCost::None).climb_drain(12.0);
    let planner = |rules| Planner::new(grid.clone(), rules).unwrap();
    let vias = (1..=8).map(|via| (via * 53 % SIDE, via * 97 % SIDE));
    let round = Query::new((5, 5), (140, 20)).via(vias).via_drain(2.0);

    let frugal = planner(rules.clone().capacity(1.0).memory_limit(1));
    let least = frugal.min_capacity(&round).unwrap().unwrap();
    let in_any_order = frugal.min_capacity(&round.clone().any_order(true)).unwrap().unwrap();
    assert!((in_any_order - least).abs() < 1e-9);
    let has_route =
        |capacity| planner(rules.clone().capacity(capacity)).route(&round).unwrap().is_some();
    assert!(has_route(least) && !has_route(least * (1.0 - 1e-8)));
}
