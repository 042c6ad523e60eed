use super::Cell;

/// A position as it was given, which may lie anywhere in its cell. Snapping measures from it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    /// The cell that holds it.
    pub cell: Cell,
    /// The rows and the columns from the cell's centre, each from -0.5 to 0.5.
    pub offset: [f64; 2],
}

impl From<Cell> for Point {
    fn from(cell: Cell) -> Self {
        Self { cell, offset: [0.0; 2] }
    }
}
