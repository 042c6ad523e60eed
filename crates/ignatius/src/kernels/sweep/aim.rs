//! The board's lower bound, for all the cells of a tile at once.

use fearless_simd::prelude::*;

use super::amount::{Amount, lane_numbers};
use super::tile::Rows;
use super::tiles::{HEIGHT, Place};
use crate::model::Octile;

/// An [`Octile`] in vectors.
pub(super) struct Aim<A: Amount, S: Simd> {
    rows: [A::Row<S>; 2],
    cols: [A::Row<S>; 2],
    /// For a row, a column, and both.
    weights: [A; 3],
    around: [A; 2],
    cap: A,
    has_shortcuts: bool,
}

impl<A: Amount, S: Simd> Aim<A, S> {
    #[inline(always)]
    pub fn new(simd: S, octile: &Octile) -> Self {
        Self {
            rows: [Self::splat(simd, octile.rows[0]), Self::splat(simd, octile.rows[1])],
            cols: [Self::splat(simd, octile.cols[0]), Self::splat(simd, octile.cols[1])],
            weights: [octile.down, octile.across, octile.diagonal].map(A::of),
            around: octile.around.map(|lines| A::of(f64::from(lines).min(A::FAR.into()))),
            cap: A::of(octile.cap.min(A::FAR.into())),
            has_shortcuts: octile.has_shortcuts(),
        }
    }

    /// The distance of each cell of a tile.
    #[inline(always)]
    pub fn octiles<const EIGHT: bool>(&self, simd: S, corner: Place) -> Rows<A, S> {
        if self.has_shortcuts {
            self.distances::<EIGHT, true>(simd, corner)
        } else {
            self.distances::<EIGHT, false>(simd, corner)
        }
    }

    #[inline(always)]
    fn distances<const EIGHT: bool, const SHORTCUTS: bool>(
        &self,
        simd: S,
        (top, left): Place,
    ) -> Rows<A, S> {
        let mut row = Self::splat(simd, top);
        let cols = Self::splat(simd, left) + lane_numbers::<A, S>(simd);
        let mut across = cols.max(self.cols[0]) - cols.min(self.cols[1]);
        if SHORTCUTS {
            across = across.min(A::Row::splat(simd, self.around[1]) - across);
        }
        let [per_row, per_col, diagonal] = self.weights;
        let mut distances = [across; HEIGHT];
        for distance in &mut distances {
            let mut down = row.max(self.rows[0]) - row.min(self.rows[1]);
            if SHORTCUTS {
                down = down.min(A::Row::splat(simd, self.around[0]) - down);
            }
            *distance = if EIGHT {
                let both = down.min(across);
                (down - both) * per_row + (across - both) * per_col + both * diagonal
            } else {
                (down + across) * per_row
            };
            if SHORTCUTS {
                *distance = distance.min(self.cap);
            }
            row += A::from(1_u8);
        }
        distances
    }

    #[inline(always)]
    fn splat(simd: S, number: usize) -> A::Row<S> {
        A::Row::splat(simd, A::count(number as u32))
    }
}
