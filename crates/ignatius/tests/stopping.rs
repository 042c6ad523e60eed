//! Time limits and cancelling. A search is stopped at a chosen check, so no test reads a clock.

use std::cell::Cell;
use std::time::Duration;

use ignatius::{Cancel, Drain, Error, Grid, Moves, Planner, Preparation, Query, Rules};

const SIDE: usize = 150;
const VIAS: [(usize, usize); 2] = [(60, 90), (100, 70)];

thread_local!(static CHECKS_LEFT: Cell<usize> = const { Cell::new(0) });

fn after_checks(checks: usize) -> Cancel {
    CHECKS_LEFT.set(checks);
    Cancel::polling(|| CHECKS_LEFT.replace(CHECKS_LEFT.get().saturating_sub(1)) == 0)
}

/// One for each kind of kernel.
fn planners() -> Vec<Planner> {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut grid = |most: u8, stations: usize| {
        let mut cost = || if rng.u8(..25) == 0 { 0 } else { rng.u8(1..=most) };
        let mut costs: Vec<u8> = (0..SIDE * SIDE).map(|_| cost()).collect();
        (costs[0], costs[SIDE * SIDE - 1]) = (1, 1);
        VIAS.into_iter().for_each(|(row, col)| costs[row * SIDE + col] = 1);
        let places = (0..stations).map(|_| (rng.usize(..SIDE), rng.usize(..SIDE)));
        Grid::from_u8(SIDE, SIDE, &costs).unwrap().with_stations(places).unwrap()
    };
    let eight = Rules::new().moves(Moves::Eight);
    let worlds = [
        (grid(1, 0), eight.clone()),
        (grid(9, 0), Rules::new()),
        (grid(9, 0), eight.clone()),
        (grid(3, 400), Rules::new().capacity(30.0)),
        (grid(3, 3000), eight.clone().capacity(12.0).refill_time(1.0)),
        (grid(9, 30), eight.clone().capacity(200.0)),
        (grid(9, 60), eight.clone().capacity(45.0).drain(Drain::Distance)),
        (grid(9, 20), eight.capacity(400.0).refill_rate(2.0)),
    ];
    worlds.into_iter().map(|(grid, rules)| Planner::new(grid, rules).unwrap()).collect()
}

type Question = fn(&Planner, &Query) -> Result<String, Error>;

const QUESTIONS: [Question; 6] = [
    |planner, query| Ok(format!("{:?}", planner.route(&query.clone().via(VIAS))?)),
    |planner, query| {
        Ok(format!("{:?}", planner.explain(&query.clone().via(VIAS).any_order(true))?))
    },
    |planner, query| Ok(format!("{:?}", planner.nearest(query)?)),
    |planner, query| Ok(format!("{:?}", planner.explain(query)?)),
    |planner, query| {
        Ok(planner
            .field(query)?
            .as_slice()
            .iter()
            .map(|cost| cost.min(1e6))
            .sum::<f64>()
            .to_string())
    },
    |planner, query| match planner.rules().capacity {
        Some(_) => Ok(format!("{:?}", planner.reach(query)?.as_slice().iter().max())),
        None => Ok(format!("{:?}", planner.field_to(query)?[(0, 0)])),
    },
];

#[test]
fn a_search_that_is_stopped_anywhere_gives_an_error_and_leaves_no_trace() {
    let across = Query::new((0, 0), (SIDE - 1, SIDE - 1));
    for (number, planner) in planners().iter().enumerate() {
        let mut stopped_midway = [0; QUESTIONS.len()];
        for (question, stopped_midway) in QUESTIONS.into_iter().zip(&mut stopped_midway) {
            let expected = question(&planner.clone(), &across).unwrap();
            for checks in [1, 2, 3, 5, 9, 30, 100] {
                match question(planner, &across.clone().cancel(&after_checks(checks))) {
                    Ok(answer) => assert_eq!(answer, expected),
                    Err(Error::Cancelled { .. }) => *stopped_midway += 1,
                    Err(other) => panic!("{other}"),
                }
                assert_eq!(question(planner, &across).unwrap(), expected);
            }
        }
        assert!(
            !stopped_midway.contains(&0),
            "planner {number} was stopped {stopped_midway:?} times"
        );
    }
}

#[test]
fn a_time_limit_is_an_error_on_every_call_and_a_long_one_changes_nothing() {
    let across = Query::new((0, 0), (SIDE - 1, SIDE - 1));
    let is_late = |error| matches!(error, Some(Error::TimeLimit { limit: Duration::ZERO, .. }));
    for mut planner in planners() {
        let hurried = across.clone().time_limit(Duration::ZERO);
        QUESTIONS.iter().for_each(|question| assert!(is_late(question(&planner, &hurried).err())));
        assert!(is_late(planner.route_costs(&[across.clone(), hurried]).err()));
        assert!(is_late(planner.try_prepare(&Preparation::new().time_limit(Duration::ZERO)).err()));
        assert_eq!(
            planner.route(&across.clone().time_limit(Duration::MAX)),
            planner.route(&across)
        );
    }
}

#[test]
fn preparing_can_be_stopped_anywhere() {
    let across = Query::new((0, 0), (SIDE - 1, SIDE - 1));
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    for mut planner in planners() {
        let expected = planner.route_cost(&across).unwrap();
        for checks in [1, 4, 20, 50] {
            let stopped = one_thread
                .install(|| planner.try_prepare(&Preparation::new().cancel(&after_checks(checks))));
            assert!(matches!(stopped, Err(Error::Cancelled { .. })), "{checks}");
        }
        planner.try_prepare(&Preparation::new().cancel(&Cancel::new())).unwrap();
        let cost = planner.route_cost(&across).unwrap();
        assert_eq!(cost.map(|cost| cost as f32), expected.map(|cost| cost as f32));
    }
}

#[test]
fn a_max_cost_keeps_a_search_small() {
    let checks_of = |planner: &Planner, query: Query| {
        planner.explain(&query.cancel(&after_checks(usize::MAX))).unwrap();
        usize::MAX - CHECKS_LEFT.get()
    };
    for mut planner in planners() {
        for cell in [(70, 71), (71, 70), (71, 72), (72, 71)] {
            planner.set_cell(cell, ignatius::Edit::new().cost(0.0)).unwrap();
        }
        for cell in [(71, 71), (68, 68)] {
            planner.set_cell(cell, ignatius::Edit::new().cost(1.0)).unwrap();
        }
        let shut_in = Query::new((68, 68), (71, 71));
        // The first may make what later ones reuse.
        checks_of(&planner, shut_in.clone());
        assert!(checks_of(&planner, shut_in.max_cost(9.0)) <= 5, "{planner:?}");
    }
}
