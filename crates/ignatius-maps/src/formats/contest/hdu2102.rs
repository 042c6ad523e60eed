//! HDU 2102: two floors, with teleporters between them.
//!
//! A knight who steps onto a teleporter lands at once on the same cell of the other floor. Nobody ever stands on one,
//! so it is a wall, and each step onto it is a link to where it leads. One that leads into a wall, or onto another
//! teleporter, leads nowhere.

use ignatius::{Grid, Link, memory};

use super::maze::Maze;
use super::syntax::{Ends, Extra, Framing, PLAIN, Syntax, costs};
use crate::error::Error;
use crate::map::Map;

/// Its input.
pub const SYNTAX: Syntax = Syntax {
    framing: Framing::Counted,
    floors: 2,
    extra: Extra::Limit,
    costs: costs(&[(b"*#", 0), (b".SP", 1)]),
    symbols: "`*` (wall), `.` (floor), `#` (teleporter), `S` (start) or `P` (princess)",
    ends: Ends::Marked { start: b'S', one_start: true, goal: b'P' },
    translation: Some(translate),
    ..PLAIN
};

fn translate(maze: &Maze) -> Result<Map, Error> {
    let Maze { rows, cols, .. } = *maze;
    let costs = SYNTAX.costs_of(maze)?;
    let (lower, upper) = costs.split_at(rows * cols);
    let floors = [Grid::from_u8(rows, cols, lower)?, Grid::from_u8(rows, cols, upper)?];
    let mut map = Map::stack(floors.map(|grid| Map::new(grid, (SYNTAX.rules)())))?;
    let stacked = |(row, col): (usize, usize)| map.floors[row / rows].stacked((row % rows, col));
    let is_open = |(row, col): (usize, usize)| costs[row * cols + col] > 0;

    let mut links = Vec::new();
    for (row, col) in maze.find(b'#') {
        let landing = ((row + rows) % (2 * rows), col);
        let sides = [
            (row.wrapping_sub(1), col),
            (row + 1, col),
            (row, col.wrapping_sub(1)),
            (row, col + 1),
        ];
        for side in sides.into_iter().filter(|side| side.0 / rows == row / rows && side.1 < cols) {
            if is_open(side) && is_open(landing) {
                memory::push(
                    &mut links,
                    Link::new(stacked(side), stacked(landing), 1.0).one_way(true),
                )?;
            }
        }
    }
    [map.starts, map.goals] = SYNTAX.ends(maze).map(|ends| ends.map(stacked).collect());
    map.grid = map.grid.with_links(links)?;
    Ok(map)
}
