//! HDU 1072: reach the exit before the bomb's timer does, resetting it at stations.

use std::collections::BTreeSet;

use ignatius::{Planner, Query};
use ignatius_maps::internal::hdu::HDU1072;

use crate::check::{Fault, Output, integer};
use crate::generate::{self, Dice, Kind};
use crate::{Maze, Problem, push_number};

const WALL: u8 = b'0';
const FLOOR: u8 = b'1';
const START: u8 = b'2';
const EXIT: u8 = b'3';
const STATION: u8 = b'4';

pub(super) static PROBLEM: Problem = Problem {
    name: "hdu1072",
    kinds: &KINDS,
    fights: false,
    syntax: &HDU1072,
    sides: 1..=8,
    breach: |maze| match (maze.find(START).count(), maze.find(EXIT).count()) {
        (1, 1) => None,
        (1, _) => Some("there must be exactly one exit (3)"),
        _ => Some("there must be exactly one start (2)"),
    },
    answer,
    check,
    random,
    wall: WALL,
    plain_to_odd: &[FLOOR, WALL, STATION],
    mend,
};

fn answer(planner: &Planner, query: &Query, output: &mut Vec<u8>) -> Result<(), ignatius::Error> {
    push_number(output, planner.route_cost(query)?.map_or(-1, |cost| cost as i64));
    output.push(b'\n');
    Ok(())
}

fn check(_: &Maze, least: Option<u64>, output: &mut Output) -> Result<(), Fault> {
    let line = output.expect("a time or -1")?;
    let claimed = integer(&line).ok_or_else(|| output.unexpected("a time or -1", &line))?;
    let cause = match least.map(i128::from) {
        least if least.unwrap_or(-1) == claimed => return Ok(()),
        None => format!("the answer is -1, not {claimed}: no route gets out in time"),
        Some(least) if claimed == -1 => {
            format!("the answer is {least}, not -1: there is a way out")
        }
        Some(least) if claimed < least => {
            format!("the answer is {least}, not {claimed}: no route is that quick")
        }
        Some(least) => format!("the answer is {least}, not {claimed}: there is a quicker route"),
    };
    Err(output.wrong(cause))
}

fn random(dice: &mut Dice, rows: usize, cols: usize) -> Maze {
    let (walls, stations) = (dice.pick(&[0, 15, 30, 40]), dice.pick(&[0, 5, 10, 20]));
    let cell = |_| match dice.roll(0..=99) {
        roll if roll < walls => WALL,
        roll if roll < walls + stations => STATION,
        _ => FLOOR,
    };
    let mut symbols: Vec<u8> = (0..rows * cols).map(cell).collect();
    let (start, gap) = (dice.roll(0..=rows * cols - 1), dice.roll(1..=rows * cols - 1));
    symbols[start] = START;
    symbols[(start + gap) % (rows * cols)] = EXIT;
    Maze { rows, cols, symbols }
}

/// Puts a start or an exit that was cut away on the nearest cell that remains.
fn mend(cut: &mut Maze, whole: &Maze) {
    for end in [START, EXIT] {
        let Some((row, col)) = whole.find(end).next().filter(|_| !cut.symbols.contains(&end))
        else {
            continue;
        };
        let free = (0..cut.symbols.len()).filter(|&at| ![START, EXIT].contains(&cut.symbols[at]));
        if let Some(at) =
            free.min_by_key(|at| (at / cut.cols).abs_diff(row) + (at % cut.cols).abs_diff(col))
        {
            cut.symbols[at] = end;
        }
    }
}

/// Whether the answer would differ with another timer.
fn hinges_on_timer(problem: &Problem, maze: &Maze, timer: f64) -> bool {
    problem.plan(maze).is_ok_and(|(planner, query)| {
        let other = Planner::new(planner.grid().clone(), planner.rules().clone().capacity(timer));
        other.is_ok_and(|other| other.route_cost(&query) != planner.route_cost(&query))
    })
}

/// Changes cells one at a time, and keeps each change that makes the route no shorter.
fn longest(dice: &mut Dice) -> Vec<Maze> {
    let mut maze = dice.maze_of(dice.largest());
    let (mut time, last) = (PROBLEM.time(&maze), maze.symbols.len() - 1);
    for _ in 0..30 * last {
        let (mut changed, at) = (maze.clone(), dice.roll(0..=last));
        if [START, EXIT].contains(&changed.symbols[at]) {
            changed.symbols.swap(at, dice.roll(0..=last));
        } else {
            changed.symbols[at] = dice.pick(PROBLEM.plain_to_odd);
        }
        let changed_time = PROBLEM.time(&changed);
        if changed_time >= time {
            (maze, time) = (changed, changed_time);
        }
    }
    vec![maze]
}

const KINDS: [Kind; 10] = [
    generate::RANDOM,
    Kind {
        name: "detour",
        about: "the route turns aside to a station, and crosses a cell twice",
        make: |dice| {
            let doubles_back = |path: &[_]| BTreeSet::from_iter(path).len() < path.len();
            dice.until(Dice::maze, |problem, maze| {
                problem.route(maze).is_some_and(|route| doubles_back(&route.path))
            })
        },
    },
    Kind {
        name: "zero-left",
        about: "a tempting route reaches a station or the exit with exactly 0 left",
        make: |dice| dice.until(Dice::maze, |problem, maze| hinges_on_timer(problem, maze, 7.0)),
    },
    Kind {
        name: "one-left",
        about: "the route reaches a station or the exit with exactly 1 left",
        make: |dice| dice.until(Dice::maze, |problem, maze| hinges_on_timer(problem, maze, 5.0)),
    },
    generate::TIES,
    generate::NO_ROUTE,
    generate::SMALLEST,
    generate::LARGEST,
    Kind {
        name: "longest",
        about: "the largest size, with a long and winding route",
        make: longest,
    },
    generate::LARGE_THEN_SMALL,
];
