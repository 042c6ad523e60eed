use std::ops::Range;

use crate::model::Cell;

/// A rectangle of cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Window {
    /// From the top.
    pub rows: Range<usize>,
    /// From the left.
    pub cols: Range<usize>,
}

impl Window {
    /// With so many more cells all round, as far as `bounds` go.
    pub(crate) fn grown(&self, by: usize, bounds: &Self) -> Self {
        let grow = |range: &Range<usize>, bounds: &Range<usize>| {
            range.start.saturating_sub(by).max(bounds.start)
                ..range.end.saturating_add(by).min(bounds.end)
        };
        Self { rows: grow(&self.rows, &bounds.rows), cols: grow(&self.cols, &bounds.cols) }
    }

    /// The numbers of rows and columns.
    pub fn shape(&self) -> (usize, usize) {
        (self.rows.len(), self.cols.len())
    }

    /// Its cells, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.rows.clone().flat_map(|row| self.cols.clone().map(move |col| (row, col)))
    }
}
