//! The least amounts found so far, kept only for the tiles that a search has reached.
//!
//! Neighbouring tiles share a row or a column, so that every step lies inside some tile. Each
//! has its own copy of what it shares, and all copies of a cell are kept equal, unless its key
//! overflows.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::amount::Amount;
use crate::frontier::{MOST_KEPT, Table, Watch};
use crate::model::{Error, Index, Layout, OutOfMemory, memory};

pub(crate) const HEIGHT: usize = 8;

/// A tile and its neighbours.
const AROUND: usize = 9;

/// The most tiles in a run that is reported.
const LONGEST_RUN: usize = 1024;

/// A row and a column, counting the padding, as [`Layout::split`] gives them.
pub(crate) type Place = (usize, usize);

/// The amounts of one tile.
pub(super) type Amounts<A> = [<A as Amount>::Array; HEIGHT];

#[derive(Default)]
pub(super) struct Store<A: Amount> {
    /// A grid with a cell for each tile.
    tiles: Layout,
    /// Each tile's place in `blocks`. The first there is blank, for the tiles not yet reached.
    numbers: Table<u32>,
    blocks: Vec<Amounts<A>>,
}

impl<A: Amount> Store<A> {
    /// How many rows and columns it is from one tile to the next.
    pub const PITCH: Place = (HEIGHT - 1, A::WIDTH - 1);

    /// Returns the number of indices that tiles can have.
    pub fn reset(&mut self, grid: &Layout) -> Result<usize, OutOfMemory> {
        self.tiles = grid.blocks(Self::PITCH);
        self.numbers.reset(self.tiles.len())?;
        self.blocks.clear();
        self.blocks.push([A::ALL_FAR; HEIGHT]);
        Ok(self.tiles.len())
    }

    /// Makes room for every tile at once, if there is that much. A search may well need less.
    pub fn reserve_all(&mut self) {
        _ = self.blocks.try_reserve_exact(self.tiles.cells() + AROUND);
    }

    /// Makes room for a tile and its neighbours. It must come before any of them is written.
    #[inline(always)]
    pub fn reserve_around(&mut self) -> Result<(), OutOfMemory> {
        memory::reserve(&mut self.blocks, AROUND)
    }

    pub fn is_waste(&self) -> bool {
        self.blocks.capacity() * size_of::<Amounts<A>>() > MOST_KEPT
    }

    #[inline(always)]
    pub fn at(&self, (row, col): Place) -> A {
        let (down, across) = Self::PITCH;
        let number = self.numbers.values[self.tiles.index((row / down, col / across))];
        self.blocks[number as usize][row % down][col % across]
    }

    /// The amounts of a row, from its first cell on.
    pub fn read_row(&self, row: usize, amounts: &mut [A]) {
        let (down, across) = Self::PITCH;
        for (strip, part) in amounts.chunks_mut(across).enumerate() {
            let number = self.numbers.values[self.tiles.index((row / down, strip))];
            part.copy_from_slice(
                &self.blocks[number as usize][row % down].as_ref()[1..][..part.len()],
            );
        }
    }

    /// Sets a cell's amount, and reports each tile that holds it.
    pub fn set(&mut self, (row, col): Place, amount: A, mut report: impl FnMut(Index)) {
        let (down, across) = Self::PITCH;
        for band in (row - 1) / down..=row / down {
            for strip in (col - 1) / across..=col / across {
                let tile = self.tiles.index((band, strip));
                self.amounts(tile)[row - band * down][col - strip * across] = amount;
                report(tile);
            }
        }
    }

    /// A tile's first cell.
    #[inline(always)]
    pub fn corner(&self, tile: Index) -> Place {
        let (band, strip) = self.tiles.cell(tile);
        (band * Self::PITCH.0, strip * Self::PITCH.1)
    }

    #[inline(always)]
    pub fn amounts(&mut self, tile: Index) -> &mut Amounts<A> {
        if self.numbers.values[tile] == 0 {
            self.open(tile);
        }
        &mut self.blocks[self.numbers.values[tile] as usize]
    }

    fn open(&mut self, tile: Index) {
        self.numbers.values[tile] = self.blocks.len() as u32;
        self.numbers.note([tile as u32]);
        self.blocks.push([A::ALL_FAR; HEIGHT]);
    }

    /// Copies to a neighbour the cells that a tile shares with it, and returns the neighbour.
    /// `direction` is -1, 0 or 1 tiles down, and across.
    #[inline(always)]
    pub fn share(&mut self, tile: Index, direction: [isize; 2]) -> Index {
        let neighbour =
            tile.wrapping_add_signed(direction[0] * self.tiles.stride as isize + direction[1]);
        self.amounts(neighbour);
        let numbers = [tile, neighbour].map(|tile| self.numbers.values[tile] as usize);
        let [ours, theirs] = self.blocks.get_disjoint_mut(numbers).expect("two tiles");
        let ((rows, cols), (their_rows, their_cols)) =
            (Self::edge(direction), Self::edge(direction.map(|direction| -direction)));
        for (row, their_row) in rows.zip(their_rows) {
            for (col, their_col) in cols.clone().zip(their_cols.clone()) {
                theirs[their_row][their_col] = ours[row][col];
            }
        }
        neighbour
    }

    /// The rows and columns of a tile that a neighbour shares.
    #[inline(always)]
    fn edge(direction: [isize; 2]) -> (Range<usize>, Range<usize>) {
        let span = |direction: isize, last: usize| match direction {
            -1 => 0..1,
            0 => 0..last + 1,
            _ => last..last + 1,
        };
        (span(direction[0], Self::PITCH.0), span(direction[1], Self::PITCH.1))
    }

    /// Reports the cells of some sorted tiles in runs along a row, at what their amounts are
    /// `worth`. A cell that tiles share belongs to the last of them.
    #[inline(always)]
    pub fn read(
        &self,
        grid: &Layout,
        tiles: &[u32],
        watch: &Watch,
        worth: impl Fn(A) -> f64,
        mut report: impl FnMut(Index, &[f64]),
    ) -> Result<(), Error> {
        let ((down, across), mut amounts, mut run) = (Self::PITCH, Vec::new(), Vec::new());
        let runs = tiles.chunk_by(|left, right| left + 1 == *right);
        for tiles in runs.flat_map(|run| run.chunks(LONGEST_RUN)) {
            watch.check()?;
            let (top, left) = self.corner(tiles[0] as Index);
            let cols = left.max(1)..(left + across * tiles.len()).min(grid.cols + 1);
            amounts.resize(across * tiles.len() + 1, A::FAR);
            for row in top.max(1)..(top + down).min(grid.rows + 1) {
                for (number, &tile) in tiles.iter().enumerate() {
                    let lanes =
                        &self.blocks[self.numbers.values[tile as Index] as usize][row - top];
                    amounts[number * across..][..A::WIDTH].copy_from_slice(lanes.as_ref());
                }
                run.resize(cols.len(), 0.0);
                for (cost, &amount) in run.iter_mut().zip(&amounts[cols.start - left..]) {
                    *cost = worth(amount);
                }
                report(row * grid.stride + cols.start, &run);
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub fn stays_below<S: Simd>(&self, simd: S, limit: A) -> bool {
        let mut highest = A::Row::splat(simd, 0.into());
        for &lanes in self.blocks.as_flattened() {
            let row = A::Row::load_array(simd, lanes);
            highest = row.simd_lt(A::FAR).select(row.max(highest), highest);
        }
        highest.simd_lt(limit).all_true()
    }
}
