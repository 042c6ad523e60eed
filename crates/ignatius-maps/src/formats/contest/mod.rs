//! The inputs of the contest problems, and their translation into the planner's model.

mod cases;
mod problems;

use std::io::Read;

pub use cases::Cases;
use ignatius::{Cell, Grid, Planner, Rules, memory};
pub use problems::{HDU1026, HDU1072, HDU1242, P2802, POJ2312};

use crate::error::Error;
use crate::map::Map;
use crate::message::{Setting, message};
use crate::options::Options;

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
    #[inline]
    pub fn find(&self, symbol: u8) -> impl Iterator<Item = Cell> {
        let (cols, symbols, mut next, mut found) = (self.cols as u32, &self.symbols, 0, 0_u64);
        // Eight cells at a time, since most mazes are too small for a call to memchr to pay.
        std::iter::from_fn(move || {
            while found == 0 {
                let rest = symbols.get(next..).filter(|rest| !rest.is_empty())?;
                let word = match (rest.first_chunk(), symbols.last_chunk()) {
                    (Some(&eight), _) => u64::from_le_bytes(eight),
                    (_, Some(&last)) => u64::from_le_bytes(last) >> (64 - 8 * rest.len()),
                    _ => rest.iter().rev().fold(0, |word, &cell| word << 8 | u64::from(cell)),
                };
                // Symbols are ASCII, so the sum sets the top bit of each byte that differs.
                let differs = word ^ u64::from_ne_bytes([symbol; 8]);
                found = !(differs + u64::from_ne_bytes([0x7f; 8])) & u64::from_ne_bytes([0x80; 8]);
                next += 8;
            }
            let at = next as u32 - 8 + found.trailing_zeros() / 8;
            found &= found - 1;
            Some(((at / cols) as usize, (at % cols) as usize))
        })
    }
}

/// How a problem's input is written, and what it means.
pub struct Syntax {
    /// How it tells where its cases end.
    pub framing: Framing,
    /// Whether cells are numbers with spaces between them. If not, they are rows of characters.
    pub spaced: bool,
    /// What each byte costs as a symbol: 0 for a wall, and [`NO_SYMBOL`] if it is none.
    costs: [u8; 256],
    /// The symbols, for a message.
    symbols: &'static str,
    ends: Ends,
    station: Option<u8>,
    rules: fn() -> Rules,
}

/// How an input tells where its cases end.
#[derive(Clone, Copy, PartialEq)]
pub enum Framing {
    /// It begins with their number.
    Counted,
    /// There is just one.
    One,
    /// They run to the end of the file.
    ToTheEnd,
    /// They run up to a size of `0 0`.
    UntilZeros,
}

#[derive(Clone, Copy)]
enum Ends {
    /// From the top left to the bottom right.
    Corners,
    Marked {
        start: u8,
        one_start: bool,
        goal: u8,
    },
}

const NO_SYMBOL: u8 = u8::MAX;

const fn costs(mut groups: &[(&[u8], u8)]) -> [u8; 256] {
    let mut costs = [NO_SYMBOL; 256];
    while let [(symbols, cost), other_groups @ ..] = groups {
        let mut symbols = *symbols;
        while let [symbol, rest @ ..] = symbols {
            (costs[*symbol as usize], symbols) = (*cost, rest);
        }
        groups = other_groups;
    }
    costs
}

impl Syntax {
    #[inline(always)]
    fn is_symbol(&self, byte: u8) -> bool {
        self.costs[usize::from(byte)] != NO_SYMBOL
    }

    /// A case's grid under the problem's rules.
    #[inline]
    pub fn planner(&self, maze: &Maze) -> Result<Planner, ignatius::Error> {
        Planner::new(self.grid(maze)?, (self.rules)())
    }

    #[inline]
    fn grid(&self, maze: &Maze) -> Result<Grid, ignatius::Error> {
        let costs =
            memory::collect(maze.symbols.iter().map(|&symbol| self.costs[usize::from(symbol)]))?;
        let grid = Grid::from_u8(maze.rows, maze.cols, &costs)?;
        match self.station {
            Some(station) => grid.with_stations(maze.find(station)),
            None => Ok(grid),
        }
    }

    /// A case's starts, and its goals. Either may be none.
    #[inline]
    pub fn ends(&self, maze: &Maze) -> [impl Iterator<Item = Cell>; 2] {
        let ends = match self.ends {
            Ends::Corners => [(Some((0, 0)), None), (Some((maze.rows - 1, maze.cols - 1)), None)],
            Ends::Marked { start, goal, .. } => [(None, Some(start)), (None, Some(goal))],
        };
        ends.map(|(mut corner, symbol)| {
            let mut marked = symbol.map(|symbol| maze.find(symbol));
            std::iter::from_fn(move || {
                marked.as_mut().map_or_else(|| corner.take(), Iterator::next)
            })
        })
    }
}

pub(crate) fn read_case(
    bytes: impl Read,
    syntax: &'static Syntax,
    options: &Options,
) -> Result<Map, Error> {
    let wanted = options.case.unwrap_or(1);
    if wanted == 0 {
        return Err(Error::new("cases are numbered from 1"));
    }
    let mut cases = Cases::new(bytes, syntax);
    let mut count = 0;
    while let Some(maze) = cases.read()? {
        count += 1;
        if count == wanted {
            let [starts, goals] = syntax.ends(maze).map(Vec::from_iter);
            let mut map = Map { starts, goals, ..Map::new(syntax.grid(maze)?, (syntax.rules)()) };
            if options.case.is_none() && cases.read()?.is_some() {
                let warning = message![
                    "this is the first of several cases; ",
                    Setting::CASE,
                    " picks another"
                ];
                map.warnings.push(options.worded(&warning));
            }
            return Ok(map);
        }
    }
    Err(Error::new(format!("there is no case {wanted}: the file has {count}")))
}
