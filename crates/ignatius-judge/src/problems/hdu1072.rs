//! HDU 1072: reach the exit before the bomb's timer does, resetting it at stations.

use ignatius::Planner;
use ignatius_maps::Format;
use ignatius_maps::internal::contest;

use super::least_time::LeastTime;
use super::marked;
use crate::generate::{self, Dice, Kind};
use crate::{Maze, Problem};

const WALL: u8 = b'0';
const FLOOR: u8 = b'1';
const START: u8 = b'2';
const EXIT: u8 = b'3';
const STATION: u8 = b'4';
pub(super) const ENDS: [u8; 2] = [START, EXIT];

const OUTPUT: LeastTime =
    LeastTime { none: "-1", no_way: "no route gets out in time", a_way: "there is a way out" };

pub(super) static PROBLEM: Problem = HDU1072;

pub(super) const HDU1072: Problem = Problem {
    name: "hdu1072",
    format: Some(Format::Hdu1072),
    seconds: 3.0,
    kinds: &KINDS,
    syntax: &contest::HDU1072,
    sides: 1..=8,
    breach: |maze| match (maze.find(START).count(), maze.find(EXIT).count()) {
        (1, 1) => None,
        (1, _) => Some("there must be exactly one exit (3)"),
        _ => Some("there must be exactly one start (2)"),
    },
    answer: |problem, maze, output| {
        problem.plain_least(maze).map(|least| OUTPUT.write(least, output))
    },
    check: |_, least, output| OUTPUT.check(least, output),
    least: Problem::plain_least,
    view: Problem::as_a_map,
    work: |maze| maze.symbols.len(),
    random,
    wall: WALL,
    plain_to_odd: &[FLOOR, WALL, STATION],
    mend: |cut, whole| marked::mend(cut, whole, ENDS),
};

fn random(dice: &mut Dice, rows: usize, cols: usize) -> Maze {
    let (walls, stations) = (dice.pick(&[0, 15, 30, 40]), dice.pick(&[0, 5, 10, 20]));
    let mut maze = dice.scatter((rows, cols), FLOOR, &[(WALL, walls), (STATION, stations)]);
    marked::place_ends(dice, &mut maze, ENDS);
    maze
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
    let (problem, mut maze) = (dice.problem, dice.maze_of(dice.largest()));
    let (mut time, last) = (problem.time(&maze), maze.symbols.len() - 1);
    for _ in 0..30 * last {
        let (mut changed, at) = (maze.clone(), dice.roll(0..=last));
        if ENDS.contains(&changed.symbols[at]) {
            changed.symbols.swap(at, dice.roll(0..=last));
        } else {
            changed.symbols[at] = dice.pick(problem.plain_to_odd);
        }
        let changed_time = problem.time(&changed);
        if changed_time >= time {
            (maze, time) = (changed, changed_time);
        }
    }
    vec![maze]
}

pub(super) const DETOUR: Kind = Kind {
    name: "detour",
    about: "the route turns aside to a station, and crosses a cell twice",
    make: |dice| dice.until(Dice::maze, Problem::doubles_back),
};

pub(super) const ZERO_LEFT: Kind = Kind {
    name: "zero-left",
    about: "a tempting route reaches a station or the exit with exactly 0 left",
    make: |dice| dice.until(Dice::maze, |problem, maze| hinges_on_timer(problem, maze, 7.0)),
};

pub(super) const ONE_LEFT: Kind = Kind {
    name: "one-left",
    about: "the route reaches a station or the exit with exactly 1 left",
    make: |dice| dice.until(Dice::maze, |problem, maze| hinges_on_timer(problem, maze, 5.0)),
};

pub(super) const LONGEST: Kind = Kind {
    name: "longest",
    about: "the largest size, with a long and winding route",
    make: longest,
};

const KINDS: [Kind; 10] = [
    generate::RANDOM,
    DETOUR,
    ZERO_LEFT,
    ONE_LEFT,
    generate::TIES,
    generate::NO_ROUTE,
    generate::SMALLEST,
    generate::LARGEST,
    LONGEST,
    generate::LARGE_THEN_SMALL,
];
