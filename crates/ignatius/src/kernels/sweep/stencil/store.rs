//! The least amounts found so far, kept only for the tiles that a search has come near.

use crate::frontier::{MOST_KEPT, Table, Watch};
use crate::kernels::sweep::store::Place;
use crate::model::{Error, Index, Layout, OutOfMemory, memory};

/// A tile's rows, and its columns.
pub(super) const SIDE: usize = 8;

/// An amount for each cell of a tile.
pub(super) type Layer = [[f64; SIDE]; SIDE];

const BLANK: Layer = [[f64::INFINITY; SIDE]; SIDE];

#[derive(Default)]
pub(super) struct Store {
    /// A grid with a cell for each tile.
    tiles: Layout,
    /// How many layers a tile has.
    depth: usize,
    /// Each tile's place among those in `layers`. The first there is blank, for the tiles not yet reached.
    numbers: Table<u32>,
    layers: Vec<Layer>,
}

impl Store {
    /// Returns the number of indices that tiles can have.
    pub fn reset(&mut self, grid: &Layout, depth: usize) -> Result<usize, OutOfMemory> {
        (self.tiles, self.depth) = (grid.blocks((SIDE, SIDE)), depth);
        self.numbers.reset(self.tiles.len())?;
        self.layers.clear();
        self.layers.resize(depth, BLANK);
        Ok(self.tiles.len())
    }

    /// Makes room for every tile at once, if there is that much. A search may well need less.
    pub fn reserve_all(&mut self) {
        _ = self.layers.try_reserve_exact(self.tiles.len().saturating_mul(self.depth));
    }

    pub fn is_waste(&self) -> bool {
        self.layers.capacity() * size_of::<Layer>() > MOST_KEPT
    }

    /// The tile that holds a cell.
    #[inline(always)]
    pub fn tile(&self, (row, col): Place) -> Index {
        self.tiles.index((row / SIDE, col / SIDE))
    }

    /// The tile that is -1, 0 or 1 further down, and across.
    #[inline(always)]
    pub fn beside(&self, tile: Index, direction: [i8; 2]) -> Index {
        self.tiles.shifted(tile, direction)
    }

    /// A tile's first cell.
    #[inline(always)]
    pub fn corner(&self, tile: Index) -> Place {
        let (band, strip) = self.tiles.cell(tile);
        (band * SIDE, strip * SIDE)
    }

    #[inline(always)]
    pub fn layers(&self, tile: Index) -> &[Layer] {
        &self.layers[self.numbers.values[tile] as usize * self.depth..][..self.depth]
    }

    #[inline(always)]
    pub fn layers_mut(&mut self, tile: Index) -> Result<&mut [Layer], OutOfMemory> {
        if self.numbers.values[tile] == 0 {
            self.open(tile)?;
        }
        Ok(&mut self.layers[self.numbers.values[tile] as usize * self.depth..][..self.depth])
    }

    #[inline(always)]
    fn open(&mut self, tile: Index) -> Result<(), OutOfMemory> {
        memory::reserve(&mut self.layers, self.depth)?;
        self.numbers.values[tile] = (self.layers.len() / self.depth) as u32;
        self.numbers.note([tile as u32]);
        self.layers.resize(self.layers.len() + self.depth, BLANK);
        Ok(())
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
        /// The most tiles in a run that is reported.
        const LONGEST_RUN: usize = 1024;
        let mut run = Vec::new();
        let runs = tiles.chunk_by(|left, right| left + 1 == *right);
        for tiles in runs.flat_map(|run| run.chunks(LONGEST_RUN)) {
            watch.check()?;
            let (top, left) = self.corner(tiles[0] as Index);
            let cols = left.max(1)..(left + SIDE * tiles.len()).min(grid.cols + 1);
            run.resize(tiles.len(), BLANK[0]);
            for row in top.max(1)..(top + SIDE).min(grid.rows + 1) {
                for (lanes, &tile) in run.iter_mut().zip(tiles) {
                    let mut least = BLANK[0];
                    for layer in self.layers(tile as Index) {
                        for (least, &amount) in least.iter_mut().zip(&layer[row - top]) {
                            *least = lesser(*least, amount);
                        }
                    }
                    *lanes = least.map(|it| if it <= ceiling { it } else { f64::INFINITY });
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
