//! The searches. Each file opens with what its kernel answers and why that is exact, and each quick
//! kernel has a function `handles` that lists the features it knows. None chooses among the others.

pub(crate) mod astar;
pub(crate) mod bitboard;
pub(crate) mod bottleneck;
pub(crate) mod closest;
pub(crate) mod constrained;
pub(crate) mod countdown;
pub(crate) mod fill;
pub(crate) mod floods;
mod heuristic;
mod horizon;
pub(crate) mod jump;
pub(crate) mod labels;
pub(crate) mod leanest;
pub(crate) mod network;
pub(crate) mod pareto;
pub(crate) mod range;
pub(crate) mod sweep;
pub(crate) mod tour;
pub(crate) mod turns;
mod wave;
pub(crate) mod widening;

use std::ops::Range;

use bytemuck::Zeroable;
pub(crate) use heuristic::{Guide, Heuristic};
pub(crate) use wave::{Wave, each_cell, each_member};

use crate::frontier::{Watch, cores};
use crate::model::{Board, Error, Index, Layout, Metric, OutOfMemory, Path, memory};

/// The ends of a search, the board that it runs on, and what may stop it.
#[derive(Clone, Copy)]
pub(crate) struct Trip<'a> {
    pub board: Board<'a>,
    /// Open, sorted and distinct, as are the goals. A flood has no goals.
    pub starts: &'a [Index],
    pub goals: &'a [Index],
    pub watch: &'a Watch<'a>,
}

/// Given a row's number, it writes a weight for each of its cells.
pub(crate) type RowReader<'a> = &'a (dyn Fn(usize, &mut [f64]) + Sync);

/// Whether a search ends at the nearest goal, or goes on to its ceiling in any case.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Until {
    Goal,
    Ceiling,
}

impl Trip<'_> {
    /// The same trip, searched from its goals.
    pub fn reversed(self) -> Self {
        Self { board: self.board.reversed(), starts: self.goals, goals: self.starts, ..self }
    }

    pub fn by(self, metric: Metric) -> Self {
        Self { board: self.board.by(metric), ..self }
    }

    pub fn without_goals(self) -> Self {
        Self { goals: &[], ..self }
    }

    /// Whether a flood up to `ceiling`, from so many cells, may well cover a large map.
    pub fn goes_far(&self, ceiling: f64, sources: usize) -> bool {
        let steps = ceiling / self.board.scale.typical;
        steps * steps * sources as f64 >= sweep::LARGE as f64
    }

    /// A value for each cell, which `write` gives a row at a time. On a large map it uses all cores.
    pub fn by_rows<T: Zeroable + Send>(
        &self,
        write: impl Fn(usize, &mut [T]) + Sync,
    ) -> Result<Vec<T>, Error> {
        let Layout { cols, .. } = self.board.layout;
        let (mut values, rows) =
            (memory::zeroed(self.board.layout.cells())?, sweep::LARGE.div_ceil(cols));
        let mut parts = Vec::from_iter(values.chunks_mut(rows * cols).enumerate());
        cores::share(
            &mut parts,
            &mut Vec::new(),
            || (),
            |(number, part), ()| {
                for (row, values) in (*number * rows..).zip(part.chunks_mut(cols)) {
                    if row % Watch::CELLS.div_ceil(cols) == 0 {
                        self.watch.check()?;
                    }
                    write(row, values);
                }
                Ok(())
            },
        )?;
        Ok(values)
    }

    /// The path through neighbouring cells, given in the order of this trip's search.
    #[inline]
    pub fn path(&self, mut cells: Vec<u32>) -> Result<Path, OutOfMemory> {
        if self.board.backward {
            cells.reverse();
        }
        Path::through_neighbours(&self.board.layout, cells)
    }

    /// The goals among some consecutive cells.
    #[inline]
    pub fn goals_within(&self, cells: Range<Index>) -> impl Iterator<Item = Index> {
        let from_first = &self.goals[self.goals.partition_point(|&goal| goal < cells.start)..];
        from_first.iter().copied().take_while(move |&goal| goal < cells.end)
    }

    /// Which goal a cell is.
    #[inline]
    pub fn goal(&self, at: Index) -> Option<usize> {
        match *self.goals {
            [goal] => (at == goal).then_some(0),
            _ => self.goals.binary_search(&at).ok(),
        }
    }
}
