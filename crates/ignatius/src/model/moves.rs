//! The moves that a traveller has: to its neighbours, and perhaps leaps and links.
//!
//! Every kernel knows the moves to the eight neighbours. The others set a flag in
//! [`Features`](super::Features), so only the searches that know them, or take their steps from the board,
//! meet them.

use super::{Bits, Grid, Index, Layout, Links, OutOfMemory, Rules, Wrap};

/// The rows and the columns of each move on the ground: four straight ones, four diagonal ones, and then the
/// *leaps*, which go past the neighbours. A traveller has the first 4, 8, 16 or 32.
#[rustfmt::skip]
pub(crate) const DIRECTIONS: [[i8; 2]; 32] = [
    [-1, 0], [0, -1], [0, 1], [1, 0],
    [-1, -1], [-1, 1], [1, -1], [1, 1],
    [-1, -2], [-1, 2], [1, -2], [1, 2],
    [-2, -1], [-2, 1], [2, -1], [2, 1],
    [-1, -3], [-1, 3], [1, -3], [1, 3],
    [-3, -1], [-3, 1], [3, -1], [3, 1],
    [-2, -3], [-2, 3], [2, -3], [2, 3],
    [-3, -2], [-3, 2], [3, -2], [3, 2],
];

/// So many of the [`DIRECTIONS`] lead to neighbours.
pub(crate) const NEIGHBOURS: usize = 8;

/// The number of the move that takes the first link.
const FIRST_LINK: u32 = 64;

/// What a step does, in the direction of travel. The [`DIRECTIONS`] are numbered first, and then the links.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Move(pub u32);

/// The steps that the shape of the array does not show.
#[derive(Clone, Default)]
pub(crate) struct FarMoves {
    pub links: Links,
    /// The cells at which a link ends, or from which a step can cross a seam.
    pub crossings: Bits,
}

impl Move {
    /// Where there is no step, as before a start.
    pub const NONE: Self = Self(u32::MAX);

    /// The move in one of the [`DIRECTIONS`], or against it.
    #[inline(always)]
    pub fn towards(direction: usize, is_reversed: bool) -> Self {
        // Each four are listed so that opposites mirror each other.
        Self(direction as u32 ^ if is_reversed { 3 } else { 0 })
    }

    /// The move from a cell to one of its neighbours.
    #[inline(always)]
    pub fn between_neighbours(layout: &Layout, from: Index, to: Index) -> Self {
        const BY_OFFSET: [u32; 16] = [4, 0, 5, 0, 1, 0, 2, 0, 6, 3, 7, 0, 0, 0, 0, 0];
        let row = usize::from(to + 1 >= from) + usize::from(to > from + 1);
        let col = to + layout.stride + 1 - from - row * layout.stride;
        Self(BY_OFFSET[(4 * row + col) % 16])
    }

    pub fn by_link(number: u32) -> Self {
        Self(FIRST_LINK + number)
    }

    /// The move on the ground that undoes this one, if `is_reversed`.
    #[inline(always)]
    pub fn reversed_if(self, is_reversed: bool) -> Self {
        Self::towards(self.0 as usize, is_reversed)
    }

    /// The rows and the columns of a move on the ground.
    #[inline(always)]
    pub fn offset(self) -> [i8; 2] {
        DIRECTIONS[self.0 as usize]
    }

    pub fn link_number(self) -> usize {
        (self.0 - FIRST_LINK) as usize
    }

    /// It holds for [`NONE`](Self::NONE) too.
    #[inline]
    pub fn is_link(self) -> bool {
        self.0 >= FIRST_LINK
    }

    #[inline(always)]
    pub fn is_to_neighbour(self) -> bool {
        (self.0 as usize) < NEIGHBOURS
    }

    /// For a move to a neighbour.
    #[inline(always)]
    pub fn is_diagonal(self) -> bool {
        self.0 >= 4
    }
}

impl FarMoves {
    #[inline]
    pub fn new(grid: &Grid, rules: &Rules, wrap: Wrap) -> Result<Self, OutOfMemory> {
        if grid.links().is_empty() && wrap == Wrap::None {
            return Ok(Self::default());
        }
        let (layout, links) = (grid.layers.layout, Links::new(grid, rules)?);
        let mut crossings = Bits::with_room(layout.len())?;
        let seam = layout.seam(wrap, rules.moves.reach());
        for at in links.ends.iter().map(|end| end.at).chain(seam) {
            crossings.set(at, true);
        }
        Ok(Self { links, crossings })
    }
}
