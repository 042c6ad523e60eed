//! The cells that a route must pass, and which of them it has passed so far.

use super::{Index, OutOfMemory, memory};

/// The vias made so far: their count, or in any order a bit for each.
pub(crate) type Made = u32;

#[derive(Clone, Copy)]
pub(crate) struct Vias<'a> {
    /// Open, and none twice in a row. In any order they are sorted too.
    pub cells: &'a [Index],
    pub any_order: bool,
}

impl Vias<'_> {
    pub const NONE: Self = Self { cells: &[], any_order: false };

    /// The work doubles with each.
    pub const MOST_IN_ANY_ORDER: usize = 12;

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    pub fn all(&self) -> Made {
        let count = self.cells.len() as Made;
        if self.any_order { (1 << count) - 1 } else { count }
    }

    /// Whether all that `other` has made is `made` too.
    pub fn includes(&self, made: Made, other: Made) -> bool {
        if self.any_order { other & !made == 0 } else { other <= made }
    }

    /// How many are made.
    pub fn count(&self, made: Made) -> u32 {
        if self.any_order { made.count_ones() } else { made }
    }

    /// The vias that may come next, each by its number and with what is made once it has.
    #[inline]
    pub fn next(&self, made: Made) -> impl Iterator<Item = (usize, Made)> + use<> {
        let (count, any_order) = (self.cells.len(), self.any_order);
        let numbers =
            if any_order { 0..count } else { made as usize..count.min(made as usize + 1) };
        numbers
            .map(move |number| (number, if any_order { made | 1 << number } else { made + 1 }))
            .filter(move |&(_, after)| after != made)
    }

    /// What is made on arriving at a cell.
    #[inline]
    pub fn arrive(&self, made: Made, at: Index) -> Made {
        self.next(made).find(|&(number, _)| self.cells[number] == at).map_or(made, |next| next.1)
    }
}

/// Where a route's cells pass each via, in the order given: at its first visit, or if the order
/// counts, at the first that is not before the previous via's.
pub(crate) fn visits(
    cells: &[u32],
    vias: &[Index],
    any_order: bool,
) -> Result<Vec<usize>, OutOfMemory> {
    let mut from = 0;
    memory::collect(vias.iter().map(|&via| {
        let ahead = cells[from..].iter().position(|&at| at as Index == via);
        let index = from + ahead.expect("a route passes its vias");
        from = if any_order { 0 } else { index };
        index
    }))
}
