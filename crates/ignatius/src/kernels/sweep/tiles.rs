//! The least amounts found so far, kept only for the tiles that a search has come near.

use std::ops::Range;

use super::amount::Amount;
use crate::frontier::{MOST_KEPT, Table};
use crate::model::{Index, Layout, OutOfMemory, memory};

pub(crate) const HEIGHT: usize = 8;

/// A tile and its neighbours.
const AROUND: usize = 9;

/// A map of so many cells is worth sharing among the cores. Tests take that path on maps that the slow
/// solver can check.
pub(crate) const LARGE: usize = if cfg!(test) { 1 << 12 } else { 1 << 21 };

/// A row and a column, counting the padding, as [`Layout::split`] gives them.
pub(crate) type Place = (usize, usize);

/// An amount for each cell of a tile.
pub(super) type Block<A> = [<A as Amount>::Array; HEIGHT];

/// Neighbouring tiles have `OVERLAP` rows or columns in common.
#[derive(Default)]
pub(super) struct Tiles<A: Amount, const OVERLAP: usize> {
    /// A grid with a cell for each tile.
    pub layout: Layout,
    /// How many blocks a tile has.
    pub depth: usize,
    /// Where each tile's blocks begin. The first in `blocks` are blank, for the tiles not yet reached.
    places: Table<u32>,
    blocks: Vec<Block<A>>,
    /// Whether each tile has its own place, so that a run of tiles is a run of blocks. If not, they lie in
    /// the order in which they were reached.
    pub is_in_order: bool,
}

impl<A: Amount, const OVERLAP: usize> Tiles<A, OVERLAP> {
    /// How many rows and columns it is from one tile to the next.
    pub const PITCH: Place = (HEIGHT - OVERLAP, A::WIDTH - OVERLAP);
    const BLANK: Block<A> = [A::ALL_FAR; HEIGHT];

    /// Returns the number of indices that tiles can have.
    pub fn reset(&mut self, grid: &Layout, depth: usize) -> Result<usize, OutOfMemory> {
        (self.layout, self.depth, self.is_in_order) = (grid.blocks(Self::PITCH), depth, false);
        self.places.reset(self.layout.len())?;
        self.blocks.clear();
        self.blocks.resize(depth, Self::BLANK);
        Ok(self.layout.len())
    }

    /// Makes room for every tile at once, if there is that much, and on a large map puts them in order. A
    /// search may well need less, and pages that it does not touch cost nothing.
    pub fn reserve_all(&mut self, grid: &Layout) {
        let len = self.layout.len().saturating_mul(self.depth);
        if grid.cells() < LARGE {
            _ = self.blocks.try_reserve_exact(len);
        } else if !self.is_in_order {
            self.is_in_order = self.put_in_order(len).is_ok();
        }
    }

    fn put_in_order(&mut self, len: usize) -> Result<(), OutOfMemory> {
        let reached = memory::collect(self.blocks.iter().copied())?;
        if self.blocks.capacity() >= len {
            self.blocks.resize(len, Self::BLANK);
        } else {
            self.blocks = memory::zeroed(len)?;
        }
        // The first tile is in the padding, and no step ends there.
        self.blocks[..self.depth].fill(Self::BLANK);
        self.places.note_all();
        let places = self.places.values[..self.layout.len()].iter_mut().enumerate();
        for (tile, place) in places.filter(|(_, place)| **place != 0) {
            let blocks = &reached[*place as usize..][..self.depth];
            *place = (tile * self.depth) as u32;
            self.blocks[*place as usize..][..self.depth].copy_from_slice(blocks);
        }
        Ok(())
    }

    /// Makes room for a tile and its neighbours. It must come before any of them is written.
    #[inline(always)]
    pub fn reserve_around(&mut self) -> Result<(), OutOfMemory> {
        memory::reserve(&mut self.blocks, if self.is_in_order { 0 } else { AROUND * self.depth })
    }

    pub fn is_waste(&self) -> bool {
        self.blocks.capacity() * size_of::<Block<A>>() > MOST_KEPT
    }

    /// The last of the tiles that hold a cell.
    #[inline(always)]
    pub fn tile(&self, (row, col): Place) -> Index {
        self.layout.index((row / Self::PITCH.0, col / Self::PITCH.1))
    }

    /// A tile's first cell.
    #[inline(always)]
    pub fn corner(layout: &Layout, tile: Index) -> Place {
        let (row, col) = layout.cell(tile);
        (row * Self::PITCH.0, col * Self::PITCH.1)
    }

    /// The blocks from a tile's first on.
    #[inline(always)]
    pub fn blocks(&self, tile: Index) -> &[Block<A>] {
        &self.blocks[self.places.values[tile] as usize..]
    }

    #[inline(always)]
    pub fn blocks_mut(&mut self, tile: Index) -> &mut [Block<A>] {
        let place = self.open(tile);
        &mut self.blocks[place..]
    }

    #[inline(always)]
    fn open(&mut self, tile: Index) -> usize {
        if self.places.values[tile] == 0 {
            self.add(tile);
        }
        self.places.values[tile] as usize
    }

    fn add(&mut self, tile: Index) {
        let place = if self.is_in_order { tile * self.depth } else { self.blocks.len() };
        self.places.values[tile] = place as u32;
        self.places.note([tile as u32]);
        for place in place..place + self.depth {
            match self.blocks.get_mut(place) {
                Some(block) => *block = Self::BLANK,
                None => self.blocks.push(Self::BLANK),
            }
        }
    }

    /// The blocks of the tiles that have been reached, and maybe some blank ones.
    #[inline(always)]
    pub fn reached(&self) -> impl Iterator<Item = &Block<A>> {
        let is_reached = |place| !self.is_in_order || self.places.values[place / self.depth] != 0;
        self.blocks.iter().enumerate().filter(move |it| is_reached(it.0)).map(|it| it.1)
    }

    /// Cuts tiles that are in order into bands of so many, after a first of `first_len`.
    pub fn bands(&mut self, first_len: usize, len: usize) -> impl Iterator<Item = Band<'_, A>> {
        let (depth, mut first) = (self.depth, 0);
        let mut rest = (&mut self.places.values[..self.layout.len()], &mut self.blocks[..]);
        std::iter::from_fn(move || {
            let len = rest.0.len().min(if first == 0 { first_len } else { len });
            let (places, blocks) =
                (rest.0.split_off_mut(..len)?, rest.1.split_off_mut(..len * depth)?);
            first += len;
            (len > 0).then_some(Band { tiles: first - len..first, depth, places, blocks })
        })
    }
}

/// A run of tiles, which one thread has to itself.
pub(super) struct Band<'a, A: Amount> {
    pub tiles: Range<Index>,
    depth: usize,
    places: &'a mut [u32],
    blocks: &'a mut [Block<A>],
}

impl<A: Amount> Band<'_, A> {
    #[inline(always)]
    fn open(&mut self, tile: Index) -> usize {
        let number = tile - self.tiles.start;
        if self.places[number] == 0 {
            self.add(number);
        }
        number * self.depth
    }

    fn add(&mut self, number: usize) {
        self.places[number] = ((self.tiles.start + number) * self.depth) as u32;
        self.blocks[number * self.depth..][..self.depth].fill([A::ALL_FAR; HEIGHT]);
    }
}

/// The tiles that turns may write.
pub(super) enum Lent<'a, A: Amount, const OVERLAP: usize> {
    All(&'a mut Tiles<A, OVERLAP>),
    Band(Band<'a, A>),
}

impl<A: Amount, const OVERLAP: usize> Lent<'_, A, OVERLAP> {
    /// Some blocks, and where among them each of some tiles begins.
    #[inline(always)]
    pub fn open<const N: usize>(&mut self, mut tiles: [Index; N]) -> (&mut [Block<A>], [usize; N]) {
        match self {
            Self::All(all) => {
                for tile in &mut tiles {
                    *tile = all.open(*tile);
                }
                (&mut all.blocks, tiles)
            }
            Self::Band(band) => {
                for tile in &mut tiles {
                    *tile = band.open(*tile);
                }
                (band.blocks, tiles)
            }
        }
    }

    /// The blocks from a tile's first on.
    #[inline(always)]
    pub fn blocks_mut(&mut self, tile: Index) -> &mut [Block<A>] {
        let (blocks, [place]) = self.open([tile]);
        &mut blocks[place..]
    }
}
