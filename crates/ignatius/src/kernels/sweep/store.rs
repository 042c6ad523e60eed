//! The tiles of a sweep.
//!
//! Neighbouring tiles share a row or a column, so that every step lies inside some tile. Each
//! has its own copy of what it shares, and all copies of a cell are kept equal, unless its key
//! overflows.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::amount::Amount;
use super::tiles::{Lent, Place, Tiles};
use crate::frontier::Watch;
use crate::model::{Error, Index, Layout, inlined};

/// The most tiles in a run that is reported.
pub(super) const LONGEST_RUN: usize = 1024;

pub(super) type Store<A> = Tiles<A, 1>;

impl<A: Amount> Lent<'_, A, 1> {
    /// Copies to a neighbour the cells that a tile shares with it, and returns the neighbour.
    /// `direction` is -1, 0 or 1 tiles down, and across.
    #[inline(always)]
    pub fn share(&mut self, layout: &Layout, tile: Index, direction: [i8; 2]) -> Index {
        let neighbour = layout.shifted(tile, direction);
        let (blocks, places) = self.open([tile, neighbour]);
        let [ours, theirs] = blocks.get_disjoint_mut(places).expect("two tiles");
        let ((rows, cols), (their_rows, their_cols)) =
            (Store::<A>::edge(direction), Store::<A>::edge(direction.map(|direction| -direction)));
        for (row, their_row) in rows.zip(their_rows) {
            for (col, their_col) in cols.clone().zip(their_cols.clone()) {
                theirs[their_row][their_col] = ours[row][col];
            }
        }
        neighbour
    }
}

impl<A: Amount> Store<A> {
    #[inline(always)]
    pub fn at(&self, place @ (row, col): Place) -> A {
        self.blocks(self.tile(place))[0][row % Self::PITCH.0][col % Self::PITCH.1]
    }

    /// What the amounts of a row are `worth`, from its first cell on.
    #[inline(always)]
    pub fn read_row(&self, row: usize, worth: impl Fn(A) -> f64, costs: &mut [f64]) {
        let ((down, across), first) = (Self::PITCH, self.tile((row, 0)));
        let copy = inlined(
            #[inline(always)]
            |tile: Index, costs: &mut [f64]| {
                let mut whole = [0.0; <u16 as Amount>::WIDTH];
                for (cost, &amount) in
                    whole.iter_mut().zip(self.blocks(tile)[0][row % down].as_ref())
                {
                    *cost = worth(amount);
                }
                costs.copy_from_slice(&whole[1..=costs.len()]);
            },
        );
        let (last, mut parts) = (first + costs.len() / across, costs.chunks_exact_mut(across));
        for (tile, part) in (first..).zip(&mut parts) {
            copy(tile, part);
        }
        copy(last, parts.into_remainder());
    }

    /// Sets a cell's amount, and reports each tile that holds it.
    pub fn set(&mut self, (row, col): Place, amount: A, mut report: impl FnMut(Index)) {
        let (down, across) = Self::PITCH;
        for band in (row - 1) / down..=row / down {
            for strip in (col - 1) / across..=col / across {
                let tile = self.layout.index((band, strip));
                self.blocks_mut(tile)[0][row - band * down][col - strip * across] = amount;
                report(tile);
            }
        }
    }

    /// The rows and columns of a tile that a neighbour shares.
    #[inline(always)]
    fn edge(direction: [i8; 2]) -> (Range<usize>, Range<usize>) {
        let span = |direction: i8, last: usize| match direction {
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
            let (top, left) = Self::corner(&self.layout, tiles[0] as Index);
            let cols = left.max(1)..(left + across * tiles.len()).min(grid.cols + 1);
            amounts.resize(across * tiles.len() + 1, A::FAR);
            for row in top.max(1)..(top + down).min(grid.rows + 1) {
                for (number, &tile) in tiles.iter().enumerate() {
                    let lanes = &self.blocks(tile as Index)[0][row - top];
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
        for block in self.reached() {
            for &lanes in block {
                let row = A::Row::load_array(simd, lanes);
                highest = row.simd_lt(A::FAR).select(row.max(highest), highest);
            }
        }
        highest.simd_lt(limit).all_true()
    }
}
