//! Making and mending mazes whose ends are marked by symbols.

use crate::Maze;
use crate::generate::Dice;

/// Puts a start and a goal on two different cells.
pub(super) fn place_ends(dice: &mut Dice, maze: &mut Maze, [start, goal]: [u8; 2]) {
    let cells = maze.symbols.len();
    let (first, gap) = (dice.roll(0..=cells - 1), dice.roll(1..=cells - 1));
    maze.symbols[first] = start;
    maze.symbols[(first + gap) % cells] = goal;
}

/// Puts a start or a goal that was cut away on the nearest cell that remains.
pub(super) fn mend(cut: &mut Maze, whole: &Maze, ends: [u8; 2]) {
    for end in ends {
        let Some((row, col)) = whole.find(end).next().filter(|_| !cut.symbols.contains(&end))
        else {
            continue;
        };
        let free = (0..cut.symbols.len()).filter(|&at| !ends.contains(&cut.symbols[at]));
        if let Some(at) =
            free.min_by_key(|at| (at / cut.cols).abs_diff(row) + (at % cut.cols).abs_diff(col))
        {
            cut.symbols[at] = end;
        }
    }
}

/// The largest maze, with a route, and with one of its ends in the last row and column.
pub(super) fn far_corner(dice: &mut Dice, ends: [u8; 2]) -> Vec<Maze> {
    let make = |dice: &mut Dice| {
        let (mut maze, end) = (dice.maze_of(dice.largest()), dice.pick(&ends));
        let last = maze.symbols.len() - 1;
        if let Some(at) = maze.symbols.iter().position(|&symbol| symbol == end) {
            maze.symbols.swap(at, last);
        }
        maze
    };
    dice.until(make, |problem, maze| problem.time(maze).is_some())
}

/// One corridor that winds to and fro across the largest maze, from its start to its goal.
pub(super) fn corridor(dice: &mut Dice, wall: u8, ground: &[u8], ends: [u8; 2]) -> Vec<Maze> {
    let mut maze = dice.winding(wall, ground);
    let last = maze.symbols.len() - 1;
    [maze.symbols[0], maze.symbols[last]] = ends;
    vec![maze]
}

/// The maze with only the first cell of a symbol, and with only the last. The others become `plain`.
pub(super) fn with_first_or_last(maze: &Maze, symbol: u8, plain: u8) -> [Maze; 2] {
    let is_one = |other: &u8| *other == symbol;
    [maze.symbols.iter().position(is_one), maze.symbols.iter().rposition(is_one)].map(|kept| {
        let mut alone = maze.with_symbols(|other| if other == symbol { plain } else { other });
        kept.into_iter().for_each(|at| alone.symbols[at] = symbol);
        alone
    })
}
