//! The cells that a route must pass, and which of them it has passed so far.

use super::{Index, OutOfMemory, memory};

/// The vias made so far: their count, or in any order a bit for each.
pub(crate) type Made = u32;

/// An open via as a query gives it, with what the stop there takes.
#[derive(Clone, Copy)]
pub(crate) struct Via {
    pub at: Index,
    pub time: f64,
    pub drain: f64,
}

/// What a search needs of the vias. Their times are the same for every route, so they play no part.
#[derive(Clone, Copy)]
pub(crate) struct Vias<'a> {
    /// In any order they are sorted. Unless they are stops, none comes twice in a row.
    pub cells: &'a [Index],
    /// Empty unless they are *stops*: some take time, or drain.
    pub drains: &'a [f64],
    pub any_order: bool,
}

/// Holds what [`Vias`] borrows.
#[derive(Default)]
pub(crate) struct ViaList {
    cells: Vec<Index>,
    drains: Vec<f64>,
    any_order: bool,
}

impl ViaList {
    pub fn new(given: &[Via], any_order: bool) -> Result<Self, OutOfMemory> {
        let mut vias = memory::collect(given.iter().copied())?;
        if any_order {
            vias.sort_unstable_by_key(|via| (via.at, via.drain.to_bits()));
        }
        let mut drains = Vec::new();
        if vias.iter().any(|via| via.time > 0.0 || via.drain > 0.0) {
            drains = memory::collect(vias.iter().map(|via| via.drain))?;
        } else {
            vias.dedup_by_key(|via| via.at);
        }
        Ok(Self { cells: memory::collect(vias.iter().map(|via| via.at))?, drains, any_order })
    }

    #[inline]
    pub fn vias(&self) -> Vias<'_> {
        Vias { cells: &self.cells, drains: &self.drains, any_order: self.any_order }
    }
}

impl Vias<'_> {
    pub const NONE: Self = Self { cells: &[], drains: &[], any_order: false };

    /// The best order of so many is found exactly, and the work doubles with each.
    pub const MOST_IN_ANY_ORDER: usize = 12;
    /// A good order of so many is found under a deadline.
    pub const MOST_UNDER_A_DEADLINE: usize = 500;

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// Whether there are too many for their best order to be found.
    #[inline]
    pub fn are_too_many(&self) -> bool {
        self.any_order && self.cells.len() > Self::MOST_IN_ANY_ORDER
    }

    /// What the stop at a via drains, by the via's number.
    #[inline]
    pub fn drain(&self, number: usize) -> f64 {
        self.drains.get(number).copied().unwrap_or(0.0)
    }

    /// One of them, by its number.
    pub fn only(self, number: usize) -> Self {
        let drains = self.drains.get(number..=number).unwrap_or_default();
        Self { cells: &self.cells[number..=number], drains, any_order: false }
    }

    /// What the stops that are yet to be made drain.
    pub fn drain_ahead(&self, made: Made) -> f64 {
        let ahead = self.drains.iter().enumerate().filter(|&(number, _)| !self.has(made, number));
        ahead.fold(0.0, |sum, (_, drain)| sum + drain)
    }

    pub fn all(&self) -> Made {
        let count = self.cells.len() as Made;
        if self.any_order { (1 << count) - 1 } else { count }
    }

    pub fn has(&self, made: Made, number: usize) -> bool {
        if self.any_order { made >> number & 1 == 1 } else { number < made as usize }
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

    /// What is made on arriving at a cell. A stop that drains may be better made on a later visit, so it is not.
    #[inline]
    pub fn arrive(&self, mut made: Made, at: Index) -> Made {
        let is_free =
            |&(number, _): &(usize, Made)| self.cells[number] == at && self.drain(number) == 0.0;
        while let Some((_, after)) = self.next(made).find(is_free) {
            made = after;
        }
        made
    }
}
