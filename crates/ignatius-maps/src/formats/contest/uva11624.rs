//! UVa 11624: a fire that spreads.
//!
//! Joe and the fire each have a field of times. If he is first at a cell, he is first all along his quickest way there,
//! since the fire could otherwise follow that way. So two fields answer it, and need no search through time.

use ignatius::{Cell, Field, Grid, Query, Rules, memory};

use super::maze::Maze;
use super::syntax::{Ends, Framing, PLAIN, Syntax, costs};
use crate::error::Error;
use crate::map::Map;

/// Its input.
pub const SYNTAX: Syntax = Syntax {
    framing: Framing::Counted,
    costs: costs(&[(b"#", 0), (b".JF", 1)]),
    symbols: "`#` (wall), `.` (floor), `J` (Joe) or `F` (fire)",
    ends: Ends::Marked { start: b'J', one_start: true, goal: b'F' },
    translation: Some(translate),
    ..PLAIN
};

/// When Joe, and the fire, can be at each cell.
pub struct Race {
    joe: Field,
    fire: Option<Field>,
}

impl Race {
    /// Works out both fields.
    pub fn new(maze: &Maze) -> Result<Self, Error> {
        let planner = SYNTAX.planner(maze)?;
        let field = |symbol| planner.field(&Query::default().starts(maze.find(symbol)));
        let fire = maze.symbols.contains(&b'F').then(|| field(b'F')).transpose()?;
        Ok(Self { joe: field(b'J')?, fire })
    }

    /// The least time to leave the maze, by cells where he is at least `lead` minutes before the fire.
    pub fn time_to_leave(&self, maze: &Maze, lead: f64) -> Option<u64> {
        let exits = edge(maze).filter(|&cell| self.leads(cell, lead));
        // One more step takes him out.
        exits.map(|cell| self.joe[cell] as u64 + 1).min()
    }

    fn leads(&self, cell: Cell, lead: f64) -> bool {
        self.joe[cell].is_finite()
            && self.fire.as_ref().is_none_or(|fire| self.joe[cell] + lead <= fire[cell])
    }
}

/// A corner comes twice.
fn edge(&Maze { rows, cols, .. }: &Maze) -> impl Iterator<Item = Cell> {
    let across = (0..cols).flat_map(move |col| [(0, col), (rows - 1, col)]);
    across.chain((0..rows).flat_map(move |row| [(row, 0), (row, cols - 1)]))
}

/// The cells where the fire is in time are kept out. The map has a rim of one cell round the maze, which is the goal.
fn translate(maze: &Maze) -> Result<Map, Error> {
    let (race, rows, cols) = (Race::new(maze)?, maze.rows + 2, maze.cols + 2);
    let inside = |(row, col): Cell| {
        Some((row.wrapping_sub(1), col.wrapping_sub(1)))
            .filter(|it| it.0 < maze.rows && it.1 < maze.cols)
    };
    let cells = || (0..rows * cols).map(|at| (at / cols, at % cols));
    let is_wall = |(row, col): Cell| maze.symbols[row * maze.cols + col] == b'#';
    let costs = memory::collect(cells().map(|cell| u8::from(!inside(cell).is_some_and(is_wall))))?;
    let burns = |cell| {
        race.fire.as_ref().is_some_and(|fire| fire[cell].is_finite()) && !race.leads(cell, 1.0)
    };
    let grid =
        Grid::from_u8(rows, cols, &costs)?.with_keepout(|cell| inside(cell).is_some_and(burns))?;
    let starts = maze.find(b'J').map(|(row, col)| (row + 1, col + 1)).collect();
    let rim = cells().filter(|&cell| inside(cell).is_none());
    Ok(Map { starts, goals: rim.collect(), ..Map::new(grid, Rules::new()) })
}
