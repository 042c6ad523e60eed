//! How a contest problem's input is written, and its translation into the planner's model.

use ignatius::{Cell, Grid, Planner, Rules, memory};

use super::maze::Maze;
use crate::error::Error;
use crate::map::Map;

/// How a problem's input is written, and what it means.
pub struct Syntax {
    /// How it tells where its cases end.
    pub framing: Framing,
    /// Whether cells are numbers with spaces between them. If not, they are rows of characters.
    pub spaced: bool,
    /// How many floors a case has.
    pub floors: usize,
    /// What a case has besides its size and its cells.
    pub extra: Extra,
    /// What each byte costs as a symbol: 0 for a wall, and [`NO_SYMBOL`] if it is none.
    pub(super) costs: [u8; 256],
    /// The symbols, for a message.
    pub(super) symbols: &'static str,
    pub(super) ends: Ends,
    pub(super) station: Option<u8>,
    pub(super) rules: fn() -> Rules,
    /// For a problem that its costs and its rules do not say all of.
    pub(super) translation: Option<Translation>,
}

type Translation = fn(&Maze) -> Result<Map, Error>;

/// What a case has besides its size and its cells.
#[derive(Clone, Copy, PartialEq)]
pub enum Extra {
    /// No more.
    Nothing,
    /// Its limit, after its size.
    Limit,
    /// After its cells, its limit and then the column and the row of each end, from 1.
    LimitAndEnds,
}

/// What the problems differ from.
pub(super) const PLAIN: Syntax = Syntax {
    framing: Framing::ToTheEnd,
    spaced: false,
    floors: 1,
    extra: Extra::Nothing,
    costs: costs(&[]),
    symbols: "",
    ends: Ends::Corners,
    station: None,
    rules: Rules::new,
    translation: None,
};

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
pub(super) enum Ends {
    /// From the top left to the bottom right.
    Corners,
    Marked {
        start: u8,
        one_start: bool,
        goal: u8,
    },
}

const NO_SYMBOL: u8 = u8::MAX;

pub(super) const fn costs(mut groups: &[(&[u8], u8)]) -> [u8; 256] {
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
    pub(super) fn is_symbol(&self, byte: u8) -> bool {
        self.costs[usize::from(byte)] != NO_SYMBOL
    }

    /// A case as a map, whose cheapest route is the one that the problem asks for, whatever its limit.
    pub fn map(&self, maze: &Maze) -> Result<Map, Error> {
        self.translation.map_or_else(|| self.plain_map(maze), |translate| translate(maze))
    }

    pub(super) fn plain_map(&self, maze: &Maze) -> Result<Map, Error> {
        let [starts, goals] = self.ends(maze).map(Vec::from_iter);
        Ok(Map { starts, goals, ..Map::new(self.grid(maze)?, (self.rules)()) })
    }

    /// A case's grid under the problem's rules, where it needs no translation.
    #[inline]
    pub fn planner(&self, maze: &Maze) -> Result<Planner, ignatius::Error> {
        Planner::new(self.grid(maze)?, (self.rules)())
    }

    #[inline]
    pub(super) fn costs_of(&self, maze: &Maze) -> Result<Vec<u8>, ignatius::Error> {
        Ok(memory::collect(maze.symbols.iter().map(|&symbol| self.costs[usize::from(symbol)]))?)
    }

    #[inline]
    pub(super) fn grid(&self, maze: &Maze) -> Result<Grid, ignatius::Error> {
        let grid = Grid::from_u8(maze.rows, maze.cols, &self.costs_of(maze)?)?;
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
