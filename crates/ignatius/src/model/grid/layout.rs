//! Where each cell lives in a flat array that has walls all round, so that no step needs a test
//! for the edge.

use crate::model::{Cell, DIRECTIONS, Error, Grid, NEIGHBOURS, Wrap, memory};

/// A place in a padded array. It fits in a `u32`, which is how queues store it.
pub(crate) type Index = usize;

/// So many cells can be read into a vector from any place in the grid.
const MOST_LANES: usize = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Layout {
    pub rows: usize,
    pub cols: usize,
    /// One row's right wall is the next row's left wall.
    pub stride: usize,
    /// 2^64 / stride, rounded up: multiplying by it divides any `u32` exactly.
    reciprocal: u64,
}

impl Layout {
    pub fn new(rows: usize, cols: usize) -> Result<Self, Error> {
        if !(1..=Grid::MAX_CELLS).contains(&rows.saturating_mul(cols)) {
            return Err(Error::Size { rows, cols });
        }
        // Near a multiple of 512, the cells of a column or a diagonal would all compete for the
        // same few cache sets.
        let crowded = cols > 64 && (cols + 16) % 512 < 32;
        Ok(Self::with_stride(rows, cols, if crowded { cols + 67 } else { cols + 1 }))
    }

    /// A layout with a cell for each block of so many rows and columns, counting the padding.
    pub fn blocks(&self, (rows, cols): (usize, usize)) -> Self {
        Self::with_stride(self.rows / rows + 1, self.cols / cols + 1, self.cols / cols + 2)
    }

    fn with_stride(rows: usize, cols: usize, stride: usize) -> Self {
        Self { rows, cols, stride, reciprocal: u64::MAX / stride as u64 + 1 }
    }

    pub fn cells(&self) -> usize {
        self.rows * self.cols
    }

    /// The length of a padded array: at most 3 × 2^30 and a little, for a grid of one row.
    pub fn len(&self) -> usize {
        // Whole vectors, so that a pass over a tiny map has no odd end to do a cell at a time.
        ((self.rows + 2) * self.stride + MOST_LANES).next_multiple_of(MOST_LANES)
    }

    #[inline]
    pub fn index(&self, (row, col): Cell) -> Index {
        (row + 1) * self.stride + col + 1
    }

    pub fn checked_index(&self, what: &'static str, cell: Cell) -> Result<Index, Error> {
        if cell.0 < self.rows && cell.1 < self.cols {
            Ok(self.index(cell))
        } else {
            Err(Error::Outside { what, cell, shape: (self.rows, self.cols) })
        }
    }

    /// Row and column, counting the padding: both are one more than the cell's.
    #[inline]
    pub fn split(&self, at: Index) -> (usize, usize) {
        let row = ((at as u128 * u128::from(self.reciprocal)) >> 64) as usize;
        (row, at - row * self.stride)
    }

    #[inline]
    pub fn cell(&self, at: Index) -> Cell {
        let (row, col) = self.split(at);
        (row - 1, col - 1)
    }

    /// The place so many rows and columns away.
    pub fn shifted(&self, at: Index, [down, across]: [i8; 2]) -> Index {
        at.wrapping_add_signed(isize::from(down) * self.stride as isize + isize::from(across))
    }

    /// The same round any seam.
    #[inline(always)]
    pub fn moved(&self, at: Index, offset: [i8; 2], wrap: Wrap) -> Index {
        if wrap == Wrap::None {
            return self.shifted(at, offset);
        }
        let (row, col) = self.cell(at);
        let [row, col] = [(0, row, self.rows), (1, col, self.cols)].map(|(axis, line, len)| {
            let line = line.wrapping_add_signed(offset[axis].into());
            let goes_round = line >= len && wrap.axes()[axis];
            if goes_round { (line as isize).rem_euclid(len as isize) as usize } else { line }
        });
        row.wrapping_add(1) * self.stride + col.wrapping_add(1)
    }

    /// What each step to a neighbour adds to an index, in the order of [`DIRECTIONS`].
    pub fn offsets(&self) -> [isize; NEIGHBOURS] {
        std::array::from_fn(|direction| self.shifted(0, DIRECTIONS[direction]) as isize)
    }

    /// The places beside a cell, in the order of [`DIRECTIONS`]. Past an edge that wraps, they are the cells
    /// of the opposite edge.
    #[inline(always)]
    pub fn neighbours(&self, at: Index, wrap: Wrap) -> [Index; 8] {
        let (mut above, mut below) = (at - self.stride, at + self.stride);
        let (mut left, mut right) = (usize::MAX, 1);
        if wrap != Wrap::None {
            let [is_top, is_left, is_right, is_bottom] = self.seams_at(at, wrap);
            let (height, width) = ((self.rows - 1) * self.stride, self.cols - 1);
            above = if is_top { at + height } else { above };
            below = if is_bottom { at - height } else { below };
            left = if is_left { width } else { left };
            right = if is_right { width.wrapping_neg() } else { right };
        }
        let [left, right] = [left, right].map(|by| move |at: Index| at.wrapping_add(by));
        [above, left(at), right(at), below, left(above), right(above), left(below), right(below)]
    }

    /// Whether a step from a cell crosses a seam, in each of the four straight [`DIRECTIONS`].
    #[inline]
    pub fn seams_at(&self, at: Index, wrap: Wrap) -> [bool; 4] {
        let ((row, col), [rows, cols]) = (self.split(at), wrap.axes());
        [rows & (row == 1), cols & (col == 1), cols & (col == self.cols), rows & (row == self.rows)]
    }

    /// The cells of the first `depth` lines along each edge that wraps, some twice.
    pub fn seam(&self, wrap: Wrap, depth: usize) -> impl Iterator<Item = Index> {
        let lines = move |wraps: bool, len: usize| {
            (0..if wraps { depth.min(len) } else { 0 }).flat_map(move |line| [line, len - 1 - line])
        };
        let level = lines(wrap.axes()[0], self.rows)
            .flat_map(|row| (0..self.cols).map(move |col| (row, col)));
        let upright = lines(wrap.axes()[1], self.cols)
            .flat_map(|col| (0..self.rows).map(move |row| (row, col)));
        level.chain(upright).map(|cell| self.index(cell))
    }

    /// The shortest way from one cell to another where nothing is in it, as two straight runs. Each is a
    /// number of steps, and what a step adds to an index. The diagonal or upright run is first.
    #[inline]
    pub fn beeline(&self, from: Index, to: Index, has_diagonals: bool) -> [(usize, isize); 2] {
        let (from, to) = (self.split(from), self.split(to));
        let (rows, cols) = (to.0.abs_diff(from.0), to.1.abs_diff(from.1));
        let upright = to.0.cmp(&from.0) as isize * self.stride as isize;
        let level = to.1.cmp(&from.1) as isize;
        match has_diagonals {
            true if rows > cols => [(cols, upright + level), (rows - cols, upright)],
            true => [(rows, upright + level), (cols - rows, level)],
            false => [(rows, upright), (cols, level)],
        }
    }

    /// The place of a cell in an array without padding.
    #[inline]
    pub fn unpadded(&self, at: Index) -> usize {
        let (row, col) = self.cell(at);
        row * self.cols + col
    }

    /// Every cell, row by row.
    pub fn indices(&self) -> impl Iterator<Item = Index> + use<> {
        let layout = *self;
        (0..layout.rows).flat_map(move |row| {
            let first = layout.index((row, 0));
            first..first + layout.cols
        })
    }

    /// Spreads one value a cell over a padded array.
    pub fn pad<T: Copy, U: Clone>(
        &self,
        values: &[T],
        padding: U,
        convert: impl Fn(T) -> U,
    ) -> Result<Vec<U>, Error> {
        if values.len() != self.cells() {
            return Err(Error::Length { expected: self.cells(), found: values.len() });
        }
        let mut padded = memory::filled(padding, self.len())?;
        for row in 0..self.rows {
            let slots = &mut padded[self.index((row, 0))..][..self.cols];
            for (slot, &value) in slots.iter_mut().zip(&values[row * self.cols..]) {
                *slot = convert(value);
            }
        }
        Ok(padded)
    }
}
