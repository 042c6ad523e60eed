//! The moves that a traveller has: to its neighbours, and perhaps leaps and links.
//!
//! Every kernel knows the moves to the eight neighbours. The others set a flag in
//! [`Features`](super::Features), so only the searches that know them, or take their steps from the board,
//! meet them.

use super::{Bits, Grid, Index, Layout, Links, OutOfMemory, Rules, Wrap};

/// The rows and the columns of each move to a neighbour: the four straight ones, then the diagonal
/// ones.
pub(crate) const DIRECTIONS: [[i8; 2]; 8] =
    [[-1, 0], [0, -1], [0, 1], [1, 0], [-1, -1], [-1, 1], [1, -1], [1, 1]];

/// The number of the move that takes the first link.
const FIRST_LINK: u32 = 64;

/// What a step does, in the direction of travel. The [`DIRECTIONS`] are numbered first, then the
/// leaps, and then the links.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Move(pub u32);

/// A move along the straight line to a cell that is no neighbour, such as a knight's.
#[derive(Clone)]
pub(crate) struct Leap {
    /// In rows and columns.
    pub offset: [i8; 2],
    /// The cells that the line crosses between its ends, in order, each with its share of the line.
    pub crossed: Vec<([i8; 2], f64)>,
    /// The share of the line in each of its two end cells.
    pub end_share: f64,
}

/// The moves besides those to the neighbours in the array.
#[derive(Clone, Default)]
pub(crate) struct FarMoves {
    /// Each is beside its opposite.
    pub leaps: Vec<Leap>,
    pub links: Links,
    /// The cells at which a link ends, or which lie on a seam.
    pub crossings: Bits,
}

/// What a [`Move`] stands for.
pub(crate) enum MoveKind<'a> {
    Neighbour,
    Leap(&'a Leap),
    Link { cost: f64, drain: f64 },
}

impl Move {
    /// Where there is no step, as before a start.
    pub const NONE: Self = Self(u32::MAX);

    /// The move in one of the [`DIRECTIONS`], or against it.
    #[inline(always)]
    pub fn to_neighbour(direction: usize, is_reversed: bool) -> Self {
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

    #[inline]
    pub fn is_link(self) -> bool {
        self.0 >= FIRST_LINK
    }

    #[inline(always)]
    pub fn is_to_neighbour(self) -> bool {
        (self.0 as usize) < DIRECTIONS.len()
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
        for at in links.ends.iter().map(|end| end.at).chain(layout.seam(wrap)) {
            crossings.set(at, true);
        }
        Ok(Self { leaps: Vec::new(), links, crossings })
    }

    pub fn kind(&self, by: Move) -> MoveKind<'_> {
        if by.is_to_neighbour() {
            MoveKind::Neighbour
        } else if by.is_link() {
            let [cost, drain] = self.links.amounts[(by.0 - FIRST_LINK) as usize];
            MoveKind::Link { cost, drain }
        } else {
            MoveKind::Leap(&self.leaps[by.0 as usize - DIRECTIONS.len()])
        }
    }

    /// Each leap, with the move that goes along it, or against it.
    pub fn each_leap(&self, is_reversed: bool) -> impl Iterator<Item = (Move, &Leap)> {
        let by = move |number: usize| DIRECTIONS.len() + (number ^ usize::from(is_reversed));
        self.leaps.iter().enumerate().map(move |(number, leap)| (Move(by(number) as u32), leap))
    }
}

/// No rule gives leaps yet, so only tests make them.
#[cfg(test)]
impl FarMoves {
    /// Each offset stands for its opposite too. Its line must pass through no corner of a cell.
    pub fn with_leaps(self, offsets: &[[i8; 2]]) -> Self {
        let both_ways =
            offsets.iter().flat_map(|&[down, across]| [[down, across], [-down, -across]]);
        Self { leaps: both_ways.map(Leap::new).collect(), ..self }
    }
}

#[cfg(test)]
impl Leap {
    fn new(offset: [i8; 2]) -> Self {
        const MIDDLE: usize = 8;
        let layout = Layout::new(2 * MIDDLE, 2 * MIDDLE).expect("a small grid");
        let [row, col] = offset.map(|part| MIDDLE.wrapping_add_signed(part.into()));
        let ends = [layout.index((MIDDLE, MIDDLE)), layout.index((row, col))];
        let mut crossed = Vec::new();
        let note = |at, share| {
            let (row, col) = layout.cell(at);
            crossed.push(([row, col].map(|part| part as i8 - MIDDLE as i8), share));
        };
        super::cross(&layout, ends, |_| true, note);
        crossed.pop();
        let (_, end_share) = crossed.remove(0);
        Self { offset, crossed, end_share }
    }
}
