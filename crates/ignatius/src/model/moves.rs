//! The moves that a traveller has: to its neighbours, and perhaps leaps and links.
//!
//! Every kernel knows the moves to the eight neighbours. The others set a flag in
//! [`Features`](super::Features), so only the searches that take their steps from the board meet them.

use super::{Index, Layout};

/// The rows and the columns of each move to a neighbour: the four straight ones, then the diagonal
/// ones.
pub(crate) const DIRECTIONS: [[i8; 2]; 8] =
    [[-1, 0], [0, -1], [0, 1], [1, 0], [-1, -1], [-1, 1], [1, -1], [1, 1]];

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

/// A move from one particular cell to another, at a cost and a drain of its own. It has no length.
#[derive(Clone, Copy)]
pub(crate) struct Link {
    pub from: Index,
    pub to: Index,
    pub cost: f64,
    pub drain: f64,
}

/// The moves besides those to neighbours.
#[derive(Clone, Default)]
pub(crate) struct FarMoves {
    /// Each is beside its opposite.
    pub leaps: Vec<Leap>,
    pub links: Vec<Link>,
    /// The links' numbers, sorted by the cell that each leaves, and by the cell that it enters.
    links_by_end: [Vec<(Index, u32)>; 2],
}

/// What a [`Move`] stands for.
pub(crate) enum MoveKind<'a> {
    Neighbour,
    Leap(&'a Leap),
    Link(&'a Link),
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
    pub fn kind(&self, by: Move) -> MoveKind<'_> {
        match (by.0 as usize).checked_sub(DIRECTIONS.len()) {
            None => MoveKind::Neighbour,
            Some(number) if number < self.leaps.len() => MoveKind::Leap(&self.leaps[number]),
            Some(number) => MoveKind::Link(&self.links[number - self.leaps.len()]),
        }
    }

    /// Each leap, with the move that goes along it, or against it.
    pub fn each_leap(&self, is_reversed: bool) -> impl Iterator<Item = (Move, &Leap)> {
        let by = move |number: usize| DIRECTIONS.len() + (number ^ usize::from(is_reversed));
        self.leaps.iter().enumerate().map(move |(number, leap)| (Move(by(number) as u32), leap))
    }

    /// The links that leave a cell, or that enter it, each with its other end.
    pub fn links_at(&self, at: Index, is_reversed: bool) -> impl Iterator<Item = (Move, Index)> {
        let sorted = &self.links_by_end[usize::from(is_reversed)];
        let from_here = &sorted[sorted.partition_point(|&(end, _)| end < at)..];
        let first_move = (DIRECTIONS.len() + self.leaps.len()) as u32;
        from_here.iter().take_while(move |&&(end, _)| end == at).map(move |&(_, number)| {
            let link = &self.links[number as usize];
            (Move(first_move + number), if is_reversed { link.from } else { link.to })
        })
    }
}

/// No rule gives such moves yet, so only tests make them.
#[cfg(test)]
impl FarMoves {
    /// Each offset stands for its opposite too. Its line must pass through no corner of a cell.
    pub fn new(offsets: &[[i8; 2]], links: Vec<Link>) -> Self {
        let both_ways =
            offsets.iter().flat_map(|&[down, across]| [[down, across], [-down, -across]]);
        let sorted_by = |end: fn(&Link) -> Index| {
            let mut numbers = Vec::from_iter(links.iter().map(end).zip(0..));
            numbers.sort_unstable();
            numbers
        };
        let links_by_end = [sorted_by(|link| link.from), sorted_by(|link| link.to)];
        Self { leaps: both_ways.map(Leap::new).collect(), links, links_by_end }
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
