//! POJ 2312: a tank drives to its target, and shooting a brick wall away takes a turn.

use ignatius_maps::Format;
use ignatius_maps::internal::contest::POJ2312;

use super::least_time::LeastTime;
use super::marked;
use crate::generate::{self, Dice, Kind};
use crate::{Maze, Problem};

const STEEL: u8 = b'S';
const RIVER: u8 = b'R';
const EMPTY: u8 = b'E';
const BRICK: u8 = b'B';
const ENDS: [u8; 2] = *b"YT";

const OUTPUT: LeastTime = LeastTime {
    none: "-1",
    no_way: "the target cannot be reached",
    a_way: "the target can be reached",
};

pub(super) static PROBLEM: Problem = Problem {
    name: "poj2312",
    format: Some(Format::Poj2312),
    seconds: 3.0,
    kinds: &KINDS,
    syntax: &POJ2312,
    sides: 2..=300,
    breach: |maze| match ENDS.map(|end| maze.find(end).count()) {
        [1, 1] => None,
        [1, _] => Some("there must be exactly one target (T)"),
        _ => Some("there must be exactly one tank (Y)"),
    },
    answer: |problem, maze, output| {
        problem.plain_least(maze).map(|least| OUTPUT.write(least, output))
    },
    check: |_, least, output| OUTPUT.check(least, output),
    least: Problem::plain_least,
    view: Problem::as_a_map,
    work: |maze| maze.symbols.len(),
    random,
    wall: STEEL,
    plain_to_odd: &[EMPTY, STEEL, BRICK, RIVER],
    mend: |cut, whole| marked::mend(cut, whole, ENDS),
};

fn random(dice: &mut Dice, rows: usize, cols: usize) -> Maze {
    let (walls, bricks) = (dice.pick(&[0, 5, 10, 15]), dice.pick(&[0, 10, 30, 50]));
    let shares = [(STEEL, walls), (RIVER, walls), (BRICK, bricks)];
    let mut maze = dice.scatter((rows, cols), EMPTY, &shares);
    marked::place_ends(dice, &mut maze, ENDS);
    maze
}

fn hinges_on_river(problem: &Problem, maze: &Maze) -> bool {
    problem.tells_apart(
        maze,
        &maze.with_symbols(|symbol| if symbol == RIVER { EMPTY } else { symbol }),
    )
}

const KINDS: [Kind; 9] = [
    generate::RANDOM,
    generate::MORE_STEPS,
    Kind {
        name: "river",
        about: "a river is in the way, which the tank cannot cross",
        make: |dice| dice.until(Dice::maze, hinges_on_river),
    },
    generate::NO_ROUTE,
    generate::SMALLEST,
    generate::LARGEST,
    generate::far_corner(|dice| marked::far_corner(dice, ENDS)),
    Kind {
        name: "longest",
        about: "the largest size, with a route of over 65,535 turns",
        make: |dice| marked::corridor(dice, STEEL, b"BBBBBBBE", ENDS),
    },
    generate::LARGE_THEN_SMALL,
];
