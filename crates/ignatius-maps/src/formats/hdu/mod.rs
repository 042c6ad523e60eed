//! The inputs of the two HDU problems, and their translation into the planner's model.

mod cases;

use std::io::Read;

pub use cases::Cases;
use ignatius::{Cell, Grid, Rules};

use crate::{Error, Map};

/// One case, in the problem's own symbols.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Maze {
    /// The number of rows.
    pub rows: usize,
    /// The number of columns.
    pub cols: usize,
    /// One ASCII symbol a cell, row by row.
    pub symbols: Vec<u8>,
}

impl Maze {
    /// The cells that hold a symbol.
    pub fn find(&self, symbol: u8) -> impl Iterator<Item = Cell> {
        memchr::memchr_iter(symbol, &self.symbols).map(|at| (at / self.cols, at % self.cols))
    }
}

/// How a problem's input is written, and what it means.
pub struct Syntax {
    /// Whether the file begins with the number of cases. If not, cases run to its end.
    pub counted: bool,
    /// Whether cells are numbers with spaces between them. If not, they are rows of characters.
    pub spaced: bool,
    /// Whether a byte is a cell's symbol.
    pub is_symbol: fn(u8) -> bool,
    /// The symbols, for a message.
    pub symbols: &'static str,
    /// The symbol that each case must have exactly once, if any.
    pub start: Option<u8>,
    /// The case as a map, with its ends and its budget.
    pub translate: fn(&Maze) -> Result<Map, Error>,
}

/// HDU 1072: a timer of 6 that must not reach 0, and stations that reset it.
pub const HDU1072: Syntax = Syntax {
    counted: true,
    spaced: true,
    is_symbol: |symbol| (b'0'..=b'4').contains(&symbol),
    symbols: "0 (wall), 1 (floor), 2 (start), 3 (exit) or 4 (station), with spaces between",
    start: Some(b'2'),
    translate: |maze| {
        let grid = grid(maze, |symbol| u8::from(symbol != b'0'))?.with_stations(maze.find(b'4'))?;
        let (starts, goals) = (maze.find(b'2').collect(), maze.find(b'3').collect());
        Ok(Map { starts, goals, ..Map::new(grid, Rules::new().capacity(6.0).reserve(1.0)) })
    },
};

/// HDU 1026: from corner to corner, where a monster of n takes n seconds more.
pub const HDU1026: Syntax = Syntax {
    counted: false,
    spaced: false,
    is_symbol: |symbol| symbol.is_ascii_digit() | (symbol == b'.') | (symbol | 0x20 == b'x'),
    symbols: "`.`, `X` or a digit",
    start: None,
    translate: |maze| {
        let cost = |symbol: u8| if symbol > b'9' { 0 } else { 1 + symbol.saturating_sub(b'0') };
        let (starts, goals) = (vec![(0, 0)], vec![(maze.rows - 1, maze.cols - 1)]);
        Ok(Map { starts, goals, ..Map::new(grid(maze, cost)?, Rules::new()) })
    },
};

fn grid(maze: &Maze, cost: impl Fn(u8) -> u8) -> Result<Grid, Error> {
    let costs: Vec<u8> = maze.symbols.iter().map(|&symbol| cost(symbol)).collect();
    Ok(Grid::from_bytes(maze.rows, maze.cols, &costs)?)
}

pub(crate) fn read_case(
    bytes: impl Read,
    syntax: &'static Syntax,
    case: Option<usize>,
) -> Result<Map, Error> {
    let wanted = case.unwrap_or(1);
    if wanted == 0 {
        return Err(Error::new("cases are numbered from 1"));
    }
    let mut cases = Cases::new(bytes, syntax);
    let mut count = 0;
    while let Some(maze) = cases.read()? {
        count += 1;
        if count == wanted {
            let mut map = (syntax.translate)(maze)?;
            if case.is_none() && cases.read()?.is_some() {
                map.warnings
                    .push("this is the first of several cases; --case picks another".into());
            }
            return Ok(map);
        }
    }
    Err(Error::new(format!("there is no case {wanted}: the file has {count}")))
}
