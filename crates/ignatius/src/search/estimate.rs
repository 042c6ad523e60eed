//! Lower bounds on the cost still to come.

use crate::Moves;
use crate::board::Board;
use crate::grid::{Index, Layout};

/// An estimate never exceeds the truth, so it is 0 at a goal. It is *consistent* if, besides, no
/// step lowers it by more than the step costs.
pub(crate) trait Estimate {
    fn to_go(&self, at: Index) -> f64;
}

/// No estimate, for a search that has no goal.
impl Estimate for () {
    fn to_go(&self, _: Index) -> f64 {
        0.0
    }
}

/// The cost of going to the goals' bounding box over the cheapest ground, with no walls.
#[derive(Clone, Copy)]
pub(crate) struct Beeline {
    layout: Layout,
    rows: [usize; 2],
    cols: [usize; 2],
    straight: f64,
    /// What a diagonal step adds to a straight one.
    slant: f64,
}

impl Beeline {
    pub fn new(board: &Board, goals: &[Index]) -> Self {
        let straight = board.cost_scale().least;
        let (mut rows, mut cols) = ([usize::MAX, 0], [usize::MAX, 0]);
        for &goal in goals {
            let (row, col) = board.layout.split(goal);
            rows = [rows[0].min(row), rows[1].max(row)];
            cols = [cols[0].min(col), cols[1].max(col)];
        }
        let diagonal = if board.rules.moves == Moves::Four { 2.0 } else { board.rules.diagonal };
        Self { layout: board.layout, rows, cols, straight, slant: straight * (diagonal - 1.0) }
    }
}

impl Estimate for Beeline {
    #[inline(always)]
    fn to_go(&self, at: Index) -> f64 {
        let (row, col) = self.layout.split(at);
        let gap = |value: usize, [low, high]: [usize; 2]| {
            (low as i32 - value as i32).max(value as i32 - high as i32).max(0)
        };
        let (down, across) = (gap(row, self.rows), gap(col, self.cols));
        f64::from(down.max(across)) * self.straight + f64::from(down.min(across)) * self.slant
    }
}
