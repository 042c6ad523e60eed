//! Making a failing input smaller while it stays valid for the judge and still fails.

use std::io;
use std::ops::Range;

use crate::{Maze, Problem};

/// Whether the program fails on an input; `None` once the time for asking has run out.
pub(super) type Test<'a> = dyn FnMut(&[Maze]) -> io::Result<Option<bool>> + 'a;

pub(super) struct Shrinker<'a, 'b> {
    pub problem: &'static Problem,
    pub fails: &'a mut Test<'b>,
    pub mazes: Vec<Maze>,
}

pub(super) fn cells(mazes: &[Maze]) -> usize {
    mazes.iter().map(|maze| maze.symbols.len()).sum()
}

impl Shrinker<'_, '_> {
    /// Cuts cases, rows and columns and makes cells plainer, until none of that works.
    pub fn shrink(mut self) -> io::Result<Vec<Maze>> {
        loop {
            let before = self.mazes.clone();
            self.cut(<[Maze]>::len, |mazes, cases| drop(mazes.drain(cases)))?;
            for case in 0..self.mazes.len() {
                self.shrink_case(case)?;
            }
            if self.mazes == before {
                return Ok(before);
            }
        }
    }

    fn shrink_case(&mut self, case: usize) -> io::Result<()> {
        let problem = self.problem;
        let crop = |maze: &mut Maze, rows: Range<usize>, cols: Range<usize>| {
            let kept = |at: &usize| {
                !rows.contains(&(at / maze.cols % maze.rows)) && !cols.contains(&(at % maze.cols))
            };
            let symbols = (0..maze.symbols.len()).filter(kept).map(|at| maze.symbols[at]).collect();
            let mut cut = Maze {
                rows: maze.rows - rows.len(),
                cols: maze.cols - cols.len(),
                symbols,
                ..*maze
            };
            if !cut.symbols.is_empty() {
                (problem.mend)(&mut cut, maze);
                cut = keeping_slack(problem, cut, maze);
            }
            *maze = cut;
        };
        self.cut(|mazes| mazes[case].rows, |mazes, rows| crop(&mut mazes[case], rows, 0..0))?;
        self.cut(|mazes| mazes[case].cols, |mazes, cols| crop(&mut mazes[case], 0..0, cols))?;
        let rank = |symbol: u8| problem.plain_to_odd.iter().position(|&other| other == symbol);
        // The plainest three are enough to try: floor, wall, and the least of what is left.
        for &plain in problem.plain_to_odd.iter().take(3) {
            let flatten = |mazes: &mut Vec<Maze>, cells: Range<usize>| {
                let before = mazes[case].clone();
                let odder = mazes[case].symbols[cells]
                    .iter_mut()
                    .filter(|symbol| rank(**symbol) > rank(plain));
                odder.for_each(|symbol| *symbol = plain);
                mazes[case] = keeping_slack(problem, std::mem::take(&mut mazes[case]), &before);
            };
            self.cut(|mazes| mazes[case].symbols.len(), flatten)?;
        }
        Ok(())
    }

    /// Tries a change on ever shorter stretches of something, from its end backward.
    fn cut(
        &mut self,
        len: impl Fn(&[Maze]) -> usize,
        change: impl Fn(&mut Vec<Maze>, Range<usize>),
    ) -> io::Result<()> {
        let mut stretch = len(&self.mazes).next_power_of_two();
        while stretch > 0 {
            let mut end = len(&self.mazes);
            while end > 0 {
                let (start, mut changed) = (end.saturating_sub(stretch), self.mazes.clone());
                change(&mut changed, start..end);
                let valid = !changed.is_empty()
                    && changed.iter().all(|maze| self.problem.breach(maze).is_none());
                if valid && changed != self.mazes {
                    match (self.fails)(&changed)? {
                        Some(true) => self.mazes = changed,
                        Some(false) => {}
                        None => return Ok(()),
                    }
                }
                end = start;
            }
            stretch /= 2;
        }
        Ok(())
    }
}

/// Moves a changed maze's limit with its least time, since a failure often hinges on the gap between them.
fn keeping_slack(problem: &Problem, changed: Maze, before: &Maze) -> Maze {
    if before.limit == 0 || changed == *before || problem.breach(&changed).is_some() {
        return changed;
    }
    let Some((now, then)) = problem.time(&changed).zip(problem.time(before)) else {
        return changed;
    };
    let moved = Maze {
        limit: (before.limit + now as usize).saturating_sub(then as usize),
        ..changed.clone()
    };
    if problem.breach(&moved).is_none() { moved } else { changed }
}
