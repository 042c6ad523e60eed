//! HDU 1242: the quickest of Angel's friends reaches him, and a guard on the way takes a second.

use ignatius::message;
use ignatius_maps::Format;
use ignatius_maps::internal::contest::HDU1242;

use super::least_time::LeastTime;
use super::marked;
use crate::check::{Fault, Output};
use crate::generate::{self, Dice, Kind};
use crate::{Maze, Problem};

const WALL: u8 = b'#';
const ROAD: u8 = b'.';
const GUARD: u8 = b'x';
const FRIEND: u8 = b'r';
const ANGEL: u8 = b'a';
const ENDS: [u8; 2] = [FRIEND, ANGEL];

const OUTPUT: LeastTime = LeastTime {
    none: "Poor ANGEL has to stay in the prison all his life.",
    no_way: "no friend can reach Angel",
    a_way: "a friend can reach Angel",
};

pub(super) static PROBLEM: Problem = Problem {
    name: "hdu1242",
    format: Some(Format::Hdu1242),
    seconds: 3.0,
    kinds: &KINDS,
    syntax: &HDU1242,
    sides: 1..=200,
    breach: |maze| match (maze.find(FRIEND).count(), maze.find(ANGEL).count()) {
        (1.., 1) => None,
        (1.., _) => Some("there must be exactly one Angel (a)"),
        _ => Some("there must be a friend (r)"),
    },
    answer: |problem, maze, output| {
        problem.plain_least(maze).map(|least| OUTPUT.write(least, output))
    },
    check,
    least: Problem::plain_least,
    view: Problem::as_a_map,
    work: |maze| maze.symbols.len(),
    random,
    wall: WALL,
    plain_to_odd: &[ROAD, WALL, GUARD, FRIEND],
    mend: |cut, whole| marked::mend(cut, whole, ENDS),
};

fn check(maze: &Maze, least: Option<u64>, output: &mut Output) -> Result<(), Fault> {
    let claimed = OUTPUT.read(output)?;
    OUTPUT.compare(claimed, least, output).map_err(|mut fault| {
        // Solutions are most often for the first friend that they read, or for the last.
        if with_one_friend(&PROBLEM, maze).iter().any(|time| time.map(i128::from) == claimed) {
            fault.likely_cause = Some(message!(
                "that is right for one friend, but the maze has {count}, and each is a start. The statement allows several, though the real judge may accept a solution for one",
                count = maze.find(FRIEND).count()
            ));
        }
        fault
    })
}

fn random(dice: &mut Dice, rows: usize, cols: usize) -> Maze {
    let (walls, guards) = (dice.pick(&[0, 10, 20, 30]), dice.pick(&[0, 10, 30, 50]));
    let mut maze = dice.scatter((rows, cols), ROAD, &[(WALL, walls), (GUARD, guards)]);
    for _ in 0..dice.pick(&[0, 0, 1, 3]) {
        maze.symbols[dice.roll(0..=rows * cols - 1)] = FRIEND;
    }
    marked::place_ends(dice, &mut maze, ENDS);
    maze
}

/// The least time with only the first friend, and with only the last.
fn with_one_friend(problem: &Problem, maze: &Maze) -> [Option<u64>; 2] {
    marked::with_first_or_last(maze, FRIEND, ROAD).map(|alone| problem.time(&alone))
}

fn needs_every_friend(problem: &Problem, maze: &Maze) -> bool {
    !with_one_friend(problem, maze).contains(&problem.time(maze))
}

const KINDS: [Kind; 9] = [
    generate::RANDOM,
    Kind {
        name: "several-starts",
        about: "the quickest friend is neither the first that is read nor the last",
        make: |dice| dice.until(Dice::maze, needs_every_friend),
    },
    generate::MORE_STEPS,
    generate::NO_ROUTE,
    generate::SMALLEST,
    generate::LARGEST,
    generate::far_corner(|dice| marked::far_corner(dice, ENDS)),
    Kind {
        name: "longest",
        about: "the largest size, with a route of over 32,767 seconds",
        make: |dice| marked::corridor(dice, WALL, b"xxxxxxx.", ENDS),
    },
    generate::LARGE_THEN_SMALL,
];
