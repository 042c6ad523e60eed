//! HDU 1429: keys and doors.
//!
//! The map has a copy of the maze for each set of keys, one below another, in which the other keys' doors are walls.
//! A key is a link of no cost to the copy that has it too.

use ignatius::{Cell, Grid, Link, Rules, memory};

use super::maze::Maze;
use super::syntax::{Ends, Extra, PLAIN, Syntax, costs};
use crate::error::Error;
use crate::map::Map;
use crate::text::claimed_cells;

/// The door of each is its capital.
pub const KEYS: &[u8; 10] = b"abcdefghij";

/// Its input.
pub const SYNTAX: Syntax = Syntax {
    extra: Extra::Limit,
    costs: costs(&[(b"*", 0), (b".@^", 1), (KEYS, 1), (b"ABCDEFGHIJ", 1)]),
    symbols: "`*` (wall), `.` (road), `@` (start), `^` (exit), `A` to `J` (doors) or `a` to `j` (keys)",
    ends: Ends::Marked { start: b'@', one_start: true, goal: b'^' },
    translation: Some(translate),
    ..PLAIN
};

/// The maze itself, with its doors open, to draw a route on.
pub fn with_open_doors(maze: &Maze) -> Result<Map, Error> {
    SYNTAX.plain_map(maze)
}

/// Where a cell of any copy is in the maze.
pub fn in_maze(maze: &Maze, (row, col): Cell) -> Cell {
    (row % (maze.rows + 1), col)
}

fn translate(maze: &Maze) -> Result<Map, Error> {
    let has = |symbol: u8| maze.symbols.contains(&symbol);
    let keys = Vec::from_iter(
        KEYS.iter().copied().filter(|&key| has(key) && has(key.to_ascii_uppercase())),
    );
    let bit_of = |key: u8| keys.iter().position(|&other| other == key).map_or(0, |at| 1 << at);
    // A row of walls follows each copy.
    let (sets, height) = (1_usize << keys.len(), maze.rows + 1);
    let in_copy = |set: usize, (row, col): Cell| (set * height + row, col);

    let mut plain = SYNTAX.costs_of(maze)?;
    plain.resize(height * maze.cols, 0);
    let mut costs = memory::with_room(claimed_cells(sets * height, maze.cols)?)?;
    (0..sets).for_each(|_| costs.extend_from_slice(&plain));
    let mut links = Vec::new();
    for &key in KEYS {
        let bit = bit_of(key);
        let without = || (0..sets).filter(|set| set & bit == 0);
        for (row, col) in maze.find(key.to_ascii_uppercase()) {
            without().for_each(|set| costs[(set * height + row) * maze.cols + col] = 0);
        }
        for cell in maze.find(key).filter(|_| bit != 0) {
            let pick_up =
                |set| Link::new(in_copy(set, cell), in_copy(set | bit, cell), 0.0).one_way(true);
            without().try_for_each(|set| memory::push(&mut links, pick_up(set)))?;
        }
    }
    let grid = Grid::from_u8(sets * height, maze.cols, &costs)?.with_links(links)?;
    let [starts, exits] = SYNTAX.ends(maze);
    let goals = exits.flat_map(|exit| (0..sets).map(move |set| in_copy(set, exit))).collect();
    Ok(Map { starts: starts.collect(), goals, ..Map::new(grid, Rules::new()) })
}
