//! Measures of the ground: how long a step is, and how a cell tilts.

use super::Planner;
use crate::model::{Cell, DIRECTIONS, Move};

impl Planner {
    /// The level length of a step from a cell, so far down and across.
    #[doc(hidden)]
    pub fn step_length(&self, (row, _): Cell, offset: [isize; 2]) -> f64 {
        let by = DIRECTIONS.iter().position(|direction| direction.map(isize::from) == offset);
        match by.filter(|_| self.rules.hex.is_none()) {
            Some(by) => {
                let upper = (row + 1).saturating_add_signed(offset[0].min(0)).max(1);
                self.relief.lengths.of_step(upper, Move::towards(by, false))
            }
            None => self.rules.cell_size,
        }
    }

    /// What the ground rises for each unit of length, down the rows and across the columns, by Horn's formula, as
    /// in `gdaldem slope -compute_edges`. `None` for a cell with no height.
    #[doc(hidden)]
    pub fn gradient(&self, cell: Cell) -> Option<[f64; 2]> {
        let here = self.grid.elevation(cell)?;
        let (mut down, mut across) = (0.0, 0.0);
        for [rows, cols] in (-1..=1).flat_map(|rows| (-1..=1).map(move |cols| [rows, cols])) {
            let rise = self.height_beside(cell, [rows, cols]).unwrap_or(here) - here;
            down += (rows * (2 - cols.abs())) as f64 * rise;
            across += (cols * (2 - rows.abs())) as f64 * rise;
        }
        let sides = self.relief.lengths.of_row(cell.0 + 1);
        Some([down / (8.0 * sides.down), across / (8.0 * sides.across)])
    }

    /// Past the grid's edge, the ground goes on as it came.
    fn height_beside(&self, (row, col): Cell, [down, across]: [isize; 2]) -> Option<f64> {
        let (rows, cols) = self.grid.shape();
        let height = |down: isize, across: isize| {
            self.grid.elevation((row.wrapping_add_signed(down), col.wrapping_add_signed(across)))
        };
        let [is_past_rows, is_past_cols] =
            [row.wrapping_add_signed(down) >= rows, col.wrapping_add_signed(across) >= cols];
        if is_past_cols && (row == 0 || row + 1 == rows) && rows > 1 {
            // At a corner, GDAL takes the cell's own column again.
            self.height_beside((row, col), [down, 0])
        } else if is_past_rows {
            Some(2.0 * height(0, across)? - height(-down, across)?)
        } else if is_past_cols {
            Some(2.0 * height(down, 0)? - height(down, -across)?)
        } else {
            height(down, across)
        }
    }
}
