//! UVa 11624: a fire that spreads.
//!
//! Joe and the fire each have a field of times. If he is first at a cell, he is first all along his quickest way there,
//! since the fire could otherwise follow that way. So two fields answer it, and need no search through time.

use ignatius::{Cell, Grid, Query, Rules, memory};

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

/// The least time to leave the maze, by cells where Joe is at least `lead` minutes before the fire.
pub fn time_to_leave(maze: &Maze, lead: f64) -> Result<Option<u64>, Error> {
    let (planner, joe) = (SYNTAX.planner(maze)?, from(maze, b'J'));
    let exits = Vec::from_iter(edge(maze).filter(|&cell| !is_wall(maze, cell)));
    let times = |query: &Query| {
        planner
            .read_field(query, false, |time| Vec::from_iter(exits.iter().map(|&exit| time(exit))))
    };
    let least = if exits.is_empty() {
        None
    } else if maze.symbols.contains(&b'F') {
        let latest = Vec::from_iter(times(&from(maze, b'F'))?.iter().map(|fire| fire - lead));
        // He need go no further than the last exit that he could reach in time with no walls.
        let (row, col) = maze.find(b'J').next().unwrap_or_default();
        let may_serve = |(exit, &latest): (&Cell, &f64)| {
            ((exit.0.abs_diff(row) + exit.1.abs_diff(col)) as f64 <= latest).then_some(latest)
        };
        let furthest = exits.iter().zip(&latest).filter_map(may_serve).fold(0.0, f64::max);
        let arrivals = times(&joe.max_cost(furthest))?.into_iter().zip(latest);
        arrivals.filter(|&(time, latest)| is_in_time(time, latest)).map(|it| it.0).reduce(f64::min)
    } else {
        planner.route_cost(&joe.goals(exits))?
    };
    // One more step takes him out.
    Ok(least.map(|time| time as u64 + 1))
}

fn is_in_time(time: f64, latest: f64) -> bool {
    time.is_finite() && time <= latest
}

fn from(maze: &Maze, symbol: u8) -> Query {
    Query::default().starts(maze.find(symbol))
}

fn is_wall(maze: &Maze, (row, col): Cell) -> bool {
    maze.symbols[row * maze.cols + col] == b'#'
}

/// Row by row.
fn edge(&Maze { rows, cols, .. }: &Maze) -> impl Iterator<Item = Cell> {
    let step = move |row| if row == 0 || row == rows - 1 { 1 } else { (cols - 1).max(1) };
    (0..rows).flat_map(move |row| (0..cols).step_by(step(row)).map(move |col| (row, col)))
}

/// The cells where the fire is in time are kept out. The map has a rim of one cell round the maze, which is the goal.
fn translate(maze: &Maze) -> Result<Map, Error> {
    let (planner, rows, cols) = (SYNTAX.planner(maze)?, maze.rows + 2, maze.cols + 2);
    let joe = planner.field(&from(maze, b'J'))?;
    let fire =
        maze.symbols.contains(&b'F').then(|| planner.field(&from(maze, b'F'))).transpose()?;
    let inside = |(row, col): Cell| {
        Some((row.wrapping_sub(1), col.wrapping_sub(1)))
            .filter(|it| it.0 < maze.rows && it.1 < maze.cols)
    };
    let cells = || (0..rows * cols).map(|at| (at / cols, at % cols));
    let is_wall = |cell| is_wall(maze, cell);
    let costs = memory::collect(cells().map(|cell| u8::from(!inside(cell).is_some_and(is_wall))))?;
    let burns = |cell| {
        fire.as_ref()
            .is_some_and(|fire| fire[cell].is_finite() && !is_in_time(joe[cell], fire[cell] - 1.0))
    };
    let grid =
        Grid::from_u8(rows, cols, &costs)?.with_keepout(|cell| inside(cell).is_some_and(burns))?;
    let starts = maze.find(b'J').map(|(row, col)| (row + 1, col + 1)).collect();
    let rim = cells().filter(|&cell| inside(cell).is_none());
    Ok(Map { starts, goals: rim.collect(), ..Map::new(grid, Rules::new()) })
}
