//! Hexagons in offset coordinates. A cell keeps its four straight neighbours, and two of the four diagonal
//! ones: those on the side to which its row or column is shifted.

use super::{Cell, Hex};

impl Hex {
    /// Whether rows are shifted to the right, as opposed to columns downward.
    #[doc(hidden)]
    pub fn shifts_rows(self) -> bool {
        matches!(self, Self::OddR | Self::EvenR)
    }

    /// Whether a cell's row, or column, is one of those that are shifted.
    #[doc(hidden)]
    #[inline]
    pub fn is_shifted(self, (row, col): Cell) -> bool {
        let line = if self.shifts_rows() { row } else { col };
        (line % 2 == 1) == matches!(self, Self::OddR | Self::OddQ)
    }

    /// A bit for each of the [`DIRECTIONS`](super::DIRECTIONS) in which a cell has a neighbour.
    #[inline]
    pub(crate) fn directions(self, cell: Cell) -> u32 {
        match (self.shifts_rows(), self.is_shifted(cell)) {
            (true, true) => 0b1010_1111,
            (true, false) => 0b0101_1111,
            (false, true) => 0b1100_1111,
            (false, false) => 0b0011_1111,
        }
    }

    /// The steps between two cells, where nothing is in the way.
    pub(crate) fn steps_between(self, from: Cell, to: Cell) -> usize {
        // The line that a cell is in, and its place along that line in half cells.
        let doubled = |cell: Cell| {
            let (line, along) = if self.shifts_rows() { cell } else { (cell.1, cell.0) };
            (line, 2 * along + usize::from(self.is_shifted(cell)))
        };
        let (from, to) = (doubled(from), doubled(to));
        let (lines, halves) = (from.0.abs_diff(to.0), from.1.abs_diff(to.1));
        lines + halves.saturating_sub(lines) / 2
    }
}
