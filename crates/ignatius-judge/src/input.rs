//! Writing cases as the judge's input.

use ignatius_maps::internal::contest::{Extra, Framing, hdu1728};

use crate::{Maze, Problem};

impl Problem {
    /// Writes cases as the judge's input.
    pub fn input(&self, mazes: &[Maze]) -> String {
        let cases: String = mazes.iter().map(|maze| self.case(maze)).collect();
        self.heading(mazes.len()) + &cases + self.closing()
    }

    /// What an input of so many cases begins with.
    pub fn heading(&self, cases: usize) -> String {
        if self.syntax.framing == Framing::Counted { format!("{cases}\n") } else { String::new() }
    }

    /// What an input ends with.
    pub fn closing(&self) -> &'static str {
        if self.syntax.framing == Framing::UntilZeros { "0 0\n" } else { "" }
    }

    /// Writes one case.
    pub fn case(&self, maze: &Maze) -> String {
        let Maze { rows, cols, limit, .. } = *maze;
        match self.syntax.extra {
            Extra::Nothing => format!("{rows} {cols}\n{}", self.cells(maze)),
            // Both such problems have a blank line after each floor, which some solutions count on.
            Extra::Limit => {
                let floors = maze
                    .symbols
                    .chunks(rows * cols)
                    .map(|floor| Maze::new(rows, cols, floor.into()));
                let floors: String = floors.map(|floor| self.cells(&floor) + "\n").collect();
                format!("{rows} {cols} {limit}\n{floors}")
            }
            Extra::LimitAndEnds => {
                let end = |at: Option<usize>| {
                    at.map_or(String::new(), |at| format!(" {} {}", at % cols + 1, at / cols + 1))
                };
                let [start, goal] = hdu1728::ends(maze).map(end);
                let unmarked =
                    maze.with_symbols(|symbol| if symbol == self.wall { symbol } else { b'.' });
                format!("{rows} {cols}\n{}{limit}{start}{goal}\n", self.cells(&unmarked))
            }
        }
    }

    fn cells(&self, maze: &Maze) -> String {
        let mut text = String::new();
        for row in maze.symbols.chunks(maze.cols) {
            for (col, &symbol) in row.iter().enumerate() {
                text.extend((self.syntax.spaced && col > 0).then_some(' '));
                text.push(char::from(symbol));
            }
            text.push('\n');
        }
        text
    }
}
