//! HDU 1026: cross the maze in the least time, fights included, and tell it second by second.

use ignatius::memory;
use ignatius_maps::Format;
use ignatius_maps::internal::contest::HDU1026;

use super::itinerary::check;
use crate::generate::{self, Dice, Kind};
use crate::{Error, Maze, Problem, push_number};

const FLOOR: u8 = b'.';
pub(super) const WALL: u8 = b'X';

pub(super) const TIME_BEFORE: &str = "It takes ";
pub(super) const TIME_AFTER: &str =
    " seconds to reach the target position, let me show you the way.";
pub(super) const NO_ROUTE: &str = "God please help our poor hero.";
pub(super) const FINISH: &str = "FINISH";

/// In bytes, on a maze of any size.
const LONGEST_SECOND: usize = 48;

pub(super) static PROBLEM: Problem = Problem {
    name: "hdu1026",
    seconds: 3.0,
    kinds: &KINDS,
    format: Some(Format::Hdu1026),
    syntax: &HDU1026,
    sides: 2..=100,
    breach: |maze| match maze.symbols[..] {
        _ if maze.symbols.contains(&b'x') => Some("a wall must be a capital `X`"),
        _ if maze.symbols.contains(&b'0') => Some("a monster must be from 1 to 9"),
        [FLOOR, .., WALL] => Some("the target must not be a wall"),
        [FLOOR, ..] => None,
        _ => Some("the start must be `.`"),
    },
    answer,
    check,
    least: Problem::plain_least,
    view: Problem::as_a_map,
    work: |maze| maze.symbols.len(),
    random,
    wall: WALL,
    plain_to_odd: b".X123456789",
    mend: |cut, _| open_ends(cut),
};

fn answer(problem: &Problem, maze: &Maze, output: &mut Vec<u8>) -> Result<(), Error> {
    let (planner, query) = problem.plan(maze)?;
    let Some(route) = planner.route(&query)? else {
        output.extend([NO_ROUTE, "\n", FINISH, "\n"].concat().bytes());
        return Ok(());
    };
    output.extend(format!("{TIME_BEFORE}{}{TIME_AFTER}\n", route.cost).bytes());
    memory::reserve(output, LONGEST_SECOND * (route.cost as usize + 1))?;
    let push_cell = |output: &mut Vec<u8>, before: &str, (row, col): (usize, usize)| {
        output.extend_from_slice(before.as_bytes());
        push_number(output, row);
        output.push(b',');
        push_number(output, col);
    };
    for (step, times) in route.path.windows(2).zip(route.elapsed.windows(2)) {
        let first = times[0] as u64 + 1;
        for second in first..=times[1] as u64 {
            push_number(output, second);
            if second == first {
                push_cell(output, "s:(", step[0]);
                push_cell(output, ")->(", step[1]);
            } else {
                push_cell(output, "s:FIGHT AT (", step[1]);
            }
            output.extend_from_slice(b")\n");
        }
    }
    output.extend(FINISH.bytes().chain(*b"\n"));
    Ok(())
}

fn random(dice: &mut Dice, rows: usize, cols: usize) -> Maze {
    let (walls, monsters) = (dice.pick(&[0, 10, 20, 30]), dice.pick(&[0, 10, 30, 70]));
    let cell = |_| match dice.roll(0..=99) {
        roll if roll < walls => WALL,
        roll if roll < walls + monsters => monster(dice),
        _ => FLOOR,
    };
    let mut maze = Maze::new(rows, cols, (0..rows * cols).map(cell).collect());
    open_ends(&mut maze);
    maze
}

fn monster(dice: &mut Dice) -> u8 {
    dice.pick(b"123456789")
}

fn open_ends(maze: &mut Maze) {
    if let [start, .., target] = &mut maze.symbols[..] {
        *start = FLOOR;
        *target = if *target == WALL { FLOOR } else { *target };
    }
}

/// Full of strong monsters.
fn longest(dice: &mut Dice) -> Vec<Maze> {
    let mut maze = dice.winding(WALL, b"8999999999");
    open_ends(&mut maze);
    vec![maze]
}

const KINDS: [Kind; 9] = [
    generate::RANDOM,
    generate::MORE_STEPS,
    Kind {
        name: "monster-on-target",
        about: "the route ends with a fight",
        make: |dice| {
            let guarded = |dice: &mut Dice| {
                let mut maze = dice.maze();
                maze.symbols[maze.rows * maze.cols - 1] = monster(dice);
                maze
            };
            dice.until(guarded, |problem, maze| problem.time(maze).is_some())
        },
    },
    generate::TIES,
    generate::NO_ROUTE,
    generate::SMALLEST,
    generate::LARGEST,
    Kind {
        name: "longest",
        about: "the largest size, with a route of over 45,000 seconds",
        make: longest,
    },
    generate::LARGE_THEN_SMALL,
];
