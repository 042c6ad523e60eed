//! UVa 11624: Joe leaves a maze, ahead of a fire that spreads.

use ignatius_maps::Format;
use ignatius_maps::internal::contest::uva11624::{SYNTAX, time_to_leave};

use super::least_time::LeastTime;
use super::marked;
use crate::generate::{self, Dice, Kind};
use crate::{Maze, Problem};

const WALL: u8 = b'#';
const FLOOR: u8 = b'.';
const JOE: u8 = b'J';
const FIRE: u8 = b'F';

const OUTPUT: LeastTime = LeastTime {
    none: "IMPOSSIBLE",
    no_way: "no route gets out in time",
    a_way: "there is a way out",
};

pub(super) static PROBLEM: Problem = Problem {
    name: "uva11624",
    format: Some(Format::Uva11624),
    seconds: 10.0,
    kinds: &KINDS,
    syntax: &SYNTAX,
    sides: 1..=1000,
    breach: |maze| (maze.find(JOE).count() != 1).then_some("there must be exactly one Joe (J)"),
    least: |_, maze| time_to_leave(maze, 1.0),
    answer: |problem, maze, output| problem.least(maze).map(|least| OUTPUT.write(least, output)),
    check: |_, least, output| OUTPUT.check(least, output),
    view: |problem, maze| {
        let mut view =
            problem.as_a_map(maze)?.labelled(maze, &[FIRE], |_, (row, col)| (row + 1, col + 1));
        // The whole rim is the goal, which would crowd a picture.
        view.map.goals =
            Vec::from_iter(view.route.as_ref().and_then(|route| route.path.last().copied()));
        Ok(view)
    },
    work: |maze| maze.symbols.len(),
    random,
    wall: WALL,
    plain_to_odd: &[FLOOR, WALL, FIRE],
    mend: |cut, whole| marked::mend(cut, whole, [JOE; 2]),
};

fn random(dice: &mut Dice, rows: usize, cols: usize) -> Maze {
    let walls = dice.pick(&[0, 15, 25, 35]);
    let mut maze = dice.scatter((rows, cols), FLOOR, &[(WALL, walls)]);
    for _ in 0..dice.pick(&[0, 1, 1, 2, 4, 9]) {
        maze.symbols[dice.roll(0..=rows * cols - 1)] = FIRE;
    }
    maze.symbols[dice.roll(0..=rows * cols - 1)] = JOE;
    maze
}

/// A trap shows as well in a small maze, and one of the largest would take a thousand times as long to try.
fn small(dice: &mut Dice) -> Maze {
    let (rows, cols) = dice.size();
    dice.maze_of((rows.min(20), cols.min(20)))
}

fn hinges_on_a_tie(_: &Problem, maze: &Maze) -> bool {
    time_to_leave(maze, 0.0).ok() != time_to_leave(maze, 1.0).ok()
}

/// Whether the answer would differ with only the first fire, and with only the last.
fn needs_every_fire(problem: &Problem, maze: &Maze) -> bool {
    marked::with_first_or_last(maze, FIRE, FLOOR)
        .iter()
        .all(|alone| problem.tells_apart(maze, alone))
}

/// Whether Joe gets out through cells that a fire never reaches.
fn has_a_fire_walled_in(problem: &Problem, maze: &Maze) -> bool {
    maze.symbols.contains(&FIRE)
        && problem.time(maze).is_some()
        && time_to_leave(maze, f64::MAX).is_ok_and(|time| time > Some(1))
}

/// One corridor that winds through the largest maze, with a wall round it but for its end.
fn longest(dice: &mut Dice) -> Vec<Maze> {
    let (side, _) = dice.largest();
    if side < 4 {
        return vec![dice.maze()];
    }
    let mut maze = Maze::new(side, side, vec![WALL; side * side]);
    for row in (1..side - 1).step_by(2) {
        maze.symbols[row * side + 1..][..side - 2].fill(FLOOR);
        let turn = if row % 4 == 1 { side - 2 } else { 1 };
        for below in [row + 1, row + 2].into_iter().filter(|&below| below < side) {
            maze.symbols[below * side + turn] = FLOOR;
        }
    }
    maze.symbols[side + 1] = JOE;
    vec![maze]
}

const KINDS: [Kind; 11] = [
    generate::RANDOM,
    Kind {
        name: "same-moment",
        about: "the fire reaches a cell at the same moment as Joe would",
        make: |dice| dice.until(small, hinges_on_a_tie),
    },
    Kind {
        name: "several-fires",
        about: "neither the first fire alone nor the last gives the answer",
        make: |dice| dice.until(small, needs_every_fire),
    },
    Kind {
        name: "no-fire",
        about: "nothing burns",
        make: |dice| dice.until(small, |_, maze| !maze.symbols.contains(&FIRE)),
    },
    Kind {
        name: "walled-fire",
        about: "the fire never reaches the way out",
        make: |dice| dice.until(small, has_a_fire_walled_in),
    },
    Kind {
        name: "on-the-edge",
        about: "Joe starts on the edge",
        make: |dice| dice.until(small, |problem, maze| problem.time(maze) == Some(1)),
    },
    generate::NO_ROUTE,
    generate::SMALLEST,
    generate::LARGEST,
    Kind {
        name: "longest",
        about: "the largest size, with a route of over 490,000 minutes",
        make: longest,
    },
    generate::LARGE_THEN_SMALL,
];
