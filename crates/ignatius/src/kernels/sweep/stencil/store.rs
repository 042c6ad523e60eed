//! The tiles of a stencil sweep, which have a block for each layer.

use crate::frontier::Watch;
use crate::kernels::sweep::store::LONGEST_RUN;
use crate::kernels::sweep::tiles::{Place, Tiles};
use crate::model::{Error, Index, Layout};

/// A tile's rows, and its columns.
pub(super) const SIDE: usize = 8;

/// An amount for each cell of a tile.
pub(super) type Layer = [[f64; SIDE]; SIDE];

pub(super) type Store = Tiles<f64, 0>;

impl Store {
    #[inline(always)]
    pub fn layers(&self, tile: Index) -> &[Layer] {
        &self.blocks(tile)[..self.depth]
    }

    /// A cell's amount in each layer.
    #[inline(always)]
    pub fn amounts(&self, place @ (row, col): Place) -> impl Iterator<Item = f64> {
        self.layers(self.tile(place)).iter().map(move |layer| layer[row % SIDE][col % SIDE])
    }

    #[inline(always)]
    pub fn least(&self, place: Place) -> f64 {
        self.amounts(place).fold(f64::INFINITY, lesser)
    }

    /// The least amounts of one row of a tile. Those above `ceiling` read as infinite.
    #[inline(always)]
    fn least_in_row(&self, tile: Index, row: usize, ceiling: f64) -> [f64; SIDE] {
        let mut least = [f64::INFINITY; SIDE];
        for layer in self.layers(tile) {
            for (least, &amount) in least.iter_mut().zip(&layer[row % SIDE]) {
                *least = lesser(*least, amount);
            }
        }
        least.map(|it| if it <= ceiling { it } else { f64::INFINITY })
    }

    /// The same for a row of the map, from its first cell on.
    #[inline(always)]
    pub fn read_row(&self, row: usize, ceiling: f64, amounts: &mut [f64]) {
        let first = self.tile((row, 0));
        // The first tile begins in the padding.
        let (head, rest) = amounts.split_at_mut(amounts.len().min(SIDE - 1));
        head.copy_from_slice(&self.least_in_row(first, row, ceiling)[1..=head.len()]);
        let (whole, tail) = rest.as_chunks_mut();
        for (tile, lanes) in (first + 1..).zip(&mut *whole) {
            *lanes = self.least_in_row(tile, row, ceiling);
        }
        tail.copy_from_slice(
            &self.least_in_row(first + 1 + whole.len(), row, ceiling)[..tail.len()],
        );
    }

    /// Reports the least amounts of the cells of some sorted tiles, in runs along a row. Those above
    /// `ceiling` read as infinite.
    #[inline(always)]
    pub fn read(
        &self,
        grid: &Layout,
        tiles: &[u32],
        ceiling: f64,
        watch: &Watch,
        mut report: impl FnMut(Index, &[f64]),
    ) -> Result<(), Error> {
        let mut run = Vec::new();
        let runs = tiles.chunk_by(|left, right| left + 1 == *right);
        for tiles in runs.flat_map(|run| run.chunks(LONGEST_RUN)) {
            watch.check()?;
            let (top, left) = Self::corner(&self.layout, tiles[0] as Index);
            let cols = left.max(1)..(left + SIDE * tiles.len()).min(grid.cols + 1);
            run.resize(tiles.len(), [0.0; SIDE]);
            for row in top.max(1)..(top + SIDE).min(grid.rows + 1) {
                for (lanes, &tile) in run.iter_mut().zip(tiles) {
                    *lanes = self.least_in_row(tile as Index, row, ceiling);
                }
                let amounts = &run.as_flattened()[cols.start - left..cols.end - left];
                report(row * grid.stride + cols.start, amounts);
            }
        }
        Ok(())
    }
}

/// No amount is NaN, so this needs none of the work of `f64::min`.
#[inline(always)]
fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}
