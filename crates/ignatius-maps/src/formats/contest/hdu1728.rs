//! HDU 1728: a limit on the number of turns.
//!
//! A turn costs more than all the steps of a route together, so the cheapest route has the fewest turns.

use ignatius::{Grid, Rules, memory};

use super::maze::Maze;
use super::syntax::{Extra, Framing, PLAIN, Syntax, costs};
use crate::error::Error;
use crate::map::Map;

/// The symbols that stand in a maze for the ends, which an input gives as numbers.
pub const ENDS: [u8; 2] = *b"sg";
/// For a start that is the goal too.
pub const BOTH_ENDS: u8 = b'b';

/// Its input.
pub const SYNTAX: Syntax = Syntax {
    framing: Framing::Counted,
    extra: Extra::LimitAndEnds,
    costs: costs(&[(b"*", 0), (b".", 1)]),
    symbols: "`*` (wall) or `.` (floor)",
    translation: Some(translate),
    ..PLAIN
};

/// Each is a place among the symbols. One on a wall gets no mark.
pub fn mark_ends(maze: &mut Maze, ends: [usize; 2]) {
    for (at, symbol) in ends.into_iter().zip(ENDS) {
        if maze.symbols[at] != b'*' {
            maze.symbols[at] = if ends[0] == ends[1] { BOTH_ENDS } else { symbol };
        }
    }
}

/// The places of the start and of the goal among the symbols.
pub fn ends(maze: &Maze) -> [Option<usize>; 2] {
    ENDS.map(|end| memchr::memchr2(end, BOTH_ENDS, &maze.symbols))
}

/// A power of ten, so that a cost's first digits are the turns and its last are the steps.
pub fn turn_cost(maze: &Maze) -> f64 {
    10_f64.powi(maze.symbols.len().saturating_sub(1).max(1).ilog10() as i32 + 1)
}

fn translate(maze: &Maze) -> Result<Map, Error> {
    let costs = memory::collect(maze.symbols.iter().map(|&symbol| u8::from(symbol != b'*')))?;
    let grid = Grid::from_u8(maze.rows, maze.cols, &costs)?;
    let [starts, goals] =
        ends(maze).map(|end| Vec::from_iter(end.map(|at| (at / maze.cols, at % maze.cols))));
    Ok(Map { starts, goals, ..Map::new(grid, Rules::new().turn_cost(turn_cost(maze))) })
}
