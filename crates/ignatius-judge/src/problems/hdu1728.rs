//! HDU 1728: get from one cell to another with at most so many turns.

use ignatius::message;
use ignatius_maps::Format;
use ignatius_maps::internal::contest::hdu1728::{
    BOTH_ENDS, ENDS, SYNTAX, ends, mark_ends, turn_cost,
};

use super::marked;
use super::yes_or_no::YesOrNo;
use crate::check::{Fault, Outcome, Output};
use crate::generate::{self, Dice, Kind};
use crate::{Maze, Problem, planned};

const WALL: u8 = b'*';
const FLOOR: u8 = b'.';
const MOST_TURNS: usize = 10;

const OUTPUT: YesOrNo = YesOrNo {
    yes: "yes",
    no: "no",
    why: |least, limit| message!("the fewest turns are {least}, and k is {limit}", least, limit),
};

pub(super) static PROBLEM: Problem = Problem {
    name: "hdu1728",
    format: Some(Format::Hdu1728),
    seconds: 3.0,
    kinds: &KINDS,
    syntax: &SYNTAX,
    sides: 1..=100,
    breach: |maze| match ends(maze) {
        _ if !(1..=MOST_TURNS).contains(&maze.limit) => Some("k must be from 1 to 10"),
        [Some(_), Some(_)] => None,
        _ => Some("neither end may be on a wall"),
    },
    least: |problem, maze| {
        Ok(problem.translated_least(maze, f64::INFINITY)?.map(|cost| cost / turn_cost(maze) as u64))
    },
    answer: |problem, maze, output| {
        let least =
            problem.translated_least(maze, (maze.limit as f64 + 1.0) * turn_cost(maze) - 1.0);
        least.map(|least| OUTPUT.write(least.is_some(), output))
    },
    check,
    view: Problem::as_a_map,
    work: |maze| maze.symbols.len(),
    random,
    wall: WALL,
    plain_to_odd: &[FLOOR, WALL],
    mend: |cut, whole| {
        marked::mend(cut, whole, [BOTH_ENDS; 2]);
        marked::mend(cut, whole, ENDS);
    },
};

fn check(maze: &Maze, least: Option<u64>, output: &mut Output) -> Result<(), Fault> {
    OUTPUT.check(maze, least, output).map_err(|mut fault| {
        if maze.symbols.contains(&BOTH_ENDS) && fault.outcome == Outcome::WrongAnswer {
            fault.likely_cause = Some("the start is the goal, which takes no turn. The statement allows that, though the real judge may accept a solution that misses it".into());
        }
        fault
    })
}

fn random(dice: &mut Dice, rows: usize, cols: usize) -> Maze {
    let walls = dice.pick(&[5, 10, 20, 30]);
    let mut maze = dice.scatter((rows, cols), FLOOR, &[(WALL, walls)]);
    marked::place_ends(dice, &mut maze, ENDS);
    let maze = dice.with_close_limit(maze, MOST_TURNS);
    Maze { limit: maze.limit.min(MOST_TURNS), ..maze }
}

/// Whether only a longer route keeps to the limit, so that a search by steps first reaches its cells with more turns.
fn needs_a_longer_route(problem: &Problem, maze: &Maze) -> bool {
    let fewest_steps = || {
        let mut map = SYNTAX.map(maze).ok()?;
        map.rules.turn_cost = 0.0;
        let (planner, query) = planned(&map).ok()?;
        planner.route_cost(&query).ok()?
    };
    let is_longer = |(route, steps): (ignatius::Route, f64)| route.path.len() > steps as usize + 1;
    problem.time(maze) == Some(maze.limit as u64)
        && problem.route(maze).zip(fewest_steps()).is_some_and(is_longer)
}

fn same_cell(dice: &mut Dice) -> Vec<Maze> {
    let mut maze = dice.maze();
    let [start, _] = ends(&maze);
    maze = maze.with_symbols(|symbol| if symbol == WALL { WALL } else { FLOOR });
    mark_ends(&mut maze, [start.unwrap_or_default(); 2]);
    vec![maze]
}

const KINDS: [Kind; 10] = [
    generate::RANDOM,
    Kind {
        name: "more-steps",
        about: "the shortest route turns too often, and a longer one does not",
        make: |dice| dice.until(Dice::maze, needs_a_longer_route),
    },
    Kind {
        name: "just-enough",
        about: "the fewest turns are exactly k",
        make: |dice| dice.with_slack(0),
    },
    Kind {
        name: "one-too-many",
        about: "the fewest turns are one more than k",
        make: |dice| dice.with_slack(-1),
    },
    Kind { name: "same-cell", about: "the start is the goal", make: same_cell },
    generate::NO_ROUTE,
    generate::SMALLEST,
    generate::LARGEST,
    generate::far_corner(|dice| {
        let mazes = marked::far_corner(dice, ENDS).into_iter();
        let fitted = |maze: Maze| Maze {
            limit: dice.problem.time(&maze).map_or(1, |turns| turns as usize).clamp(1, MOST_TURNS),
            ..maze
        };
        mazes.map(fitted).collect()
    }),
    generate::LARGE_THEN_SMALL,
];
