//! The board's lower bound on the weight between cells.

use std::ops::Range;

use super::{Board, Index, Layout};

/// The octile distance to the goals' bounding box, over the lightest ground and with no walls.
/// With four moves it is the Manhattan distance, and with no goals it is 0.
///
/// It is a consistent heuristic under any moves, since the step model scales it down until no leap
/// or link beats it.
#[derive(Clone, Copy)]
pub(crate) struct Octile {
    layout: Layout,
    /// The box's first and last row and column, as [`Layout::split`] counts them.
    pub rows: [usize; 2],
    pub cols: [usize; 2],
    /// The least weight that gets one row further, one column, and both.
    pub down: f64,
    pub across: f64,
    pub diagonal: f64,
}

impl Board<'_> {
    /// The lower bound on the weight from each cell to some goals.
    pub fn lower_bound(&self, goals: &[Index]) -> Octile {
        let layout = self.layout;
        if goals.is_empty() {
            let (rows, cols) = ([0; 2], [0; 2]);
            return Octile { layout, rows, cols, down: 0.0, across: 0.0, diagonal: 0.0 };
        }
        let (mut rows, mut cols) = ([usize::MAX, 0], [usize::MAX, 0]);
        for &goal in goals {
            let (row, col) = layout.split(goal);
            rows = [rows[0].min(row), rows[1].max(row)];
            cols = [cols[0].min(col), cols[1].max(col)];
        }
        let [down, across, diagonal] = self.model.shortest.map(|length| length * self.scale.least);
        Octile { layout, rows, cols, down, across, diagonal }
    }
}

impl Octile {
    /// The steps from one corner of the box to the opposite one, in four moves.
    pub fn span(&self) -> usize {
        self.rows[1] - self.rows[0] + self.cols[1] - self.cols[0]
    }

    /// The indices of the rows that can be within some weight of the box.
    pub fn rows_within(&self, weight: f64) -> Range<Index> {
        let Layout { rows, stride, .. } = self.layout;
        let more = (weight / self.down).min(rows as f64) as usize + 1;
        self.rows[0].saturating_sub(more) * stride..(self.rows[1] + more).min(rows + 1) * stride
    }

    #[inline(always)]
    pub fn distance(&self, at: Index) -> f64 {
        let (row, col) = self.layout.split(at);
        let gap = |value: usize, [low, high]: [usize; 2]| {
            (low as i32 - value as i32).max(value as i32 - high as i32).max(0)
        };
        let offset = [gap(row, self.rows), gap(col, self.cols)];
        octile_distance(offset, [self.down, self.across, self.diagonal])
    }
}

/// The distance over so many rows and columns, from those of a step down, across and diagonal.
#[inline(always)]
pub(super) fn octile_distance([rows, cols]: [i32; 2], [down, across, diagonal]: [f64; 3]) -> f64 {
    let both = rows.min(cols);
    let straight = if rows > cols { down } else { across };
    f64::from(rows.max(cols) - both) * straight + f64::from(both) * diagonal
}
