//! HDU 1429: fetch keys for the doors, and get out before the time is up.

use ignatius::message;
use ignatius_maps::internal::contest::hdu1429::{KEYS, SYNTAX, in_maze, with_open_doors};

use super::least_time::LeastTime;
use super::marked;
use crate::check::{Fault, Output};
use crate::generate::{self, Dice, Kind};
use crate::{Error, Maze, Problem, View, planned};

const WALL: u8 = b'*';
const ROAD: u8 = b'.';
const START: u8 = b'@';
const EXIT: u8 = b'^';
const ENDS: [u8; 2] = [START, EXIT];
const DOORS_AND_KEYS: &[u8] = b"AaBbCcDdEeFfGgHhIiJj";

const OUTPUT: LeastTime =
    LeastTime { none: "-1", no_way: "no route gets out in time", a_way: "there is a way out" };

pub(super) static PROBLEM: Problem = Problem {
    name: "hdu1429",
    format: None,
    seconds: 10.0,
    kinds: &KINDS,
    syntax: &SYNTAX,
    sides: 2..=20,
    breach: |maze| match ENDS.map(|end| maze.find(end).count()) {
        _ if maze.limit == 0 => Some("the time must be above 0"),
        [1, 1] => None,
        [1, _] => Some("there must be exactly one exit (^)"),
        _ => Some("there must be exactly one start (@)"),
    },
    least: |problem, maze| problem.translated_least(maze, f64::INFINITY),
    answer: |problem, maze, output| {
        let least = problem.translated_least(maze, maze.limit as f64);
        least.map(|least| OUTPUT.write(in_time(maze, least), output))
    },
    check,
    view,
    work: |maze| maze.symbols.len() << KEYS.iter().filter(|key| maze.symbols.contains(key)).count(),
    random,
    wall: WALL,
    plain_to_odd: b".*AaBbCcDdEeFfGgHhIiJj",
    mend: |cut, whole| marked::mend(cut, whole, ENDS),
};

/// To arrive just as the time is up is too late.
fn in_time(maze: &Maze, least: Option<u64>) -> Option<u64> {
    least.filter(|&least| least < maze.limit as u64)
}

fn check(maze: &Maze, least: Option<u64>, output: &mut Output) -> Result<(), Fault> {
    let claimed = OUTPUT.read(output)?;
    OUTPUT.compare(claimed, in_time(maze, least), output).map_err(|mut fault| {
        if claimed == least.map(i128::from) {
            fault.likely_cause = Some(message!(
                "a route must take less than t, which is {limit}",
                limit = maze.limit
            ));
        }
        fault
    })
}

/// The route through all the copies of the maze, laid on one.
fn view(_: &Problem, maze: &Maze) -> Result<View, Error> {
    let (planner, query) = planned(&SYNTAX.map(maze)?)?;
    let route = planner.route(&query)?.map(|mut route| {
        route.path.iter_mut().for_each(|cell| *cell = in_maze(maze, *cell));
        route.path.dedup();
        route.elapsed.dedup();
        route.links.clear();
        route
    });
    Ok(View::new(with_open_doors(maze)?, route)?.labelled(maze, DOORS_AND_KEYS, |_, cell| cell))
}

fn random(dice: &mut Dice, rows: usize, cols: usize) -> Maze {
    let walls = dice.pick(&[10, 20, 30, 40]);
    let mut maze = dice.scatter((rows, cols), ROAD, &[(WALL, walls)]);
    for _ in 0..dice.pick(&[1, 2, 3, 5]) {
        let key = dice.pick(KEYS);
        for (symbol, most) in [(key.to_ascii_uppercase(), 2 + rows * cols / 20), (key, 2)] {
            for _ in 0..dice.roll(1..=most) {
                maze.symbols[dice.roll(0..=rows * cols - 1)] = symbol;
            }
        }
    }
    marked::place_ends(dice, &mut maze, ENDS);
    dice.with_close_limit(maze, 4 * rows * cols)
}

/// Whether there is no route, though every door has a key, and there would be one through the doors.
fn has_a_key_locked_away(problem: &Problem, maze: &Maze) -> bool {
    let has_key = |door: &u8| maze.symbols.contains(&door.to_ascii_lowercase());
    let unlocked =
        maze.with_symbols(|symbol| if symbol.is_ascii_uppercase() { ROAD } else { symbol });
    maze.symbols.iter().all(has_key)
        && problem.time(maze).is_none()
        && problem.tells_apart(maze, &unlocked)
}

/// The exit lies behind all the doors that the last row has room for.
fn all_keys(dice: &mut Dice) -> Vec<Maze> {
    let make = |dice: &mut Dice| {
        let (rows, cols) = dice.largest();
        if rows < 4 {
            return dice.maze();
        }
        let mut maze = dice.scatter((rows, cols), ROAD, &[(WALL, 20)]);
        let keys = &KEYS[..KEYS.len().min(cols - 2)];
        let (field, fence) = maze.symbols.split_at_mut((rows - 2) * cols);
        for &symbol in keys.iter().chain([&START]) {
            field[dice.roll(0..=field.len() - 1)] = symbol;
        }
        fence.fill(WALL);
        let passage = [&[ROAD], &keys.to_ascii_uppercase()[..], &[EXIT]].concat();
        fence[0] = ROAD;
        fence[cols..][..passage.len()].copy_from_slice(&passage);
        Maze { limit: 10 * rows * cols, ..maze }
    };
    dice.until(make, |problem, maze| problem.time(maze).is_some())
}

const KINDS: [Kind; 10] = [
    generate::RANDOM,
    Kind {
        name: "detour",
        about: "the route turns aside for a key, and crosses a cell twice",
        make: |dice| dice.until(Dice::maze, Problem::doubles_back),
    },
    Kind {
        name: "locked-key",
        about: "a key that is needed lies behind its own door, or is walled in",
        make: |dice| dice.until(Dice::maze, has_a_key_locked_away),
    },
    Kind {
        name: "just-in-time",
        about: "the quickest route takes one less than t",
        make: |dice| dice.with_slack(1),
    },
    Kind {
        name: "just-late",
        about: "the quickest route takes exactly t",
        make: |dice| dice.with_slack(0),
    },
    Kind {
        name: "all-keys",
        about: "the largest size, where all ten keys are needed",
        make: all_keys,
    },
    generate::NO_ROUTE,
    generate::SMALLEST,
    generate::LARGEST,
    generate::LARGE_THEN_SMALL,
];
