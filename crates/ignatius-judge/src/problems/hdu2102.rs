//! HDU 2102: reach the princess in time, on two floors with teleporters between them.

use ignatius::message;
use ignatius_maps::Format;
use ignatius_maps::internal::contest::hdu2102::SYNTAX;

use super::marked;
use super::yes_or_no::YesOrNo;
use crate::generate::{self, Dice, Kind};
use crate::{Maze, Problem};

const WALL: u8 = b'*';
const FLOOR: u8 = b'.';
const TELEPORTER: u8 = b'#';
const START: u8 = b'S';
const PRINCESS: u8 = b'P';

const OUTPUT: YesOrNo = YesOrNo {
    yes: "YES",
    no: "NO",
    why: |least, limit| {
        message!("the quickest route takes {least}, and T is {limit}", least, limit)
    },
};

pub(super) static PROBLEM: Problem = Problem {
    name: "hdu2102",
    format: Some(Format::Hdu2102),
    seconds: 3.0,
    kinds: &KINDS,
    syntax: &SYNTAX,
    sides: 1..=10,
    breach: |maze| match maze.find(PRINCESS).count() {
        _ if maze.symbols[0] != START => Some("the start (S) must be the first cell"),
        _ if maze.limit == 0 => Some("the time must be above 0"),
        1 => None,
        _ => Some("there must be exactly one princess (P)"),
    },
    least: |problem, maze| problem.translated_least(maze, f64::INFINITY),
    answer: |problem, maze, output| {
        let least = problem.translated_least(maze, maze.limit as f64);
        least.map(|least| OUTPUT.write(least.is_some(), output))
    },
    check: |maze, least, output| OUTPUT.check(maze, least, output),
    view: |problem, maze| {
        Ok(problem.as_a_map(maze)?.labelled(maze, &[TELEPORTER], |map, (row, col)| {
            map.floors[row / maze.rows].stacked((row % maze.rows, col))
        }))
    },
    work: |maze| maze.symbols.len(),
    random,
    wall: WALL,
    plain_to_odd: &[FLOOR, WALL, TELEPORTER],
    mend: |cut, whole| {
        cut.symbols[0] = START;
        marked::mend(cut, whole, [START, PRINCESS]);
    },
};

fn random(dice: &mut Dice, rows: usize, cols: usize) -> Maze {
    let (walls, teleporters) = (dice.pick(&[0, 10, 20, 30]), dice.pick(&[5, 10, 20, 30]));
    let mut maze = dice.scatter((rows, cols), FLOOR, &[(WALL, walls), (TELEPORTER, teleporters)]);
    maze.symbols[0] = START;
    maze.symbols[dice.roll(1..=2 * rows * cols - 1)] = PRINCESS;
    dice.with_close_limit(maze, 2 * rows * cols)
}

/// Whether the answer would differ, were the teleporters that lead onto a symbol plain floor.
fn hinges_on_landing(problem: &Problem, maze: &Maze, landing: u8) -> bool {
    let cells = maze.symbols.len();
    let mut plain = maze.clone();
    for at in (0..cells).filter(|&at| maze.symbols[at] == TELEPORTER) {
        if maze.symbols[(at + cells / 2) % cells] == landing {
            plain.symbols[at] = FLOOR;
        }
    }
    problem.tells_apart(maze, &plain)
}

const KINDS: [Kind; 10] = [
    generate::RANDOM,
    Kind {
        name: "onto-teleporter",
        about: "a teleporter that lands on another is in the way",
        make: |dice| {
            dice.until(Dice::maze, |problem, maze| hinges_on_landing(problem, maze, TELEPORTER))
        },
    },
    Kind {
        name: "onto-wall",
        about: "a teleporter that lands in a wall is in the way",
        make: |dice| dice.until(Dice::maze, |problem, maze| hinges_on_landing(problem, maze, WALL)),
    },
    Kind {
        name: "no-walking-over",
        about: "walking over a teleporter would change the answer",
        make: |dice| {
            dice.until(Dice::maze, |problem, maze| hinges_on_landing(problem, maze, FLOOR))
        },
    },
    Kind {
        name: "just-in-time",
        about: "the quickest route takes exactly T",
        make: |dice| dice.with_slack(0),
    },
    Kind {
        name: "just-late",
        about: "the quickest route takes one more than T",
        make: |dice| dice.with_slack(-1),
    },
    generate::NO_ROUTE,
    generate::SMALLEST,
    generate::LARGEST,
    generate::LARGE_THEN_SMALL,
];
