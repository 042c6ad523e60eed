//! A query's budget, in the form that searches use: they count what has been *used* since the
//! budget was last full, which keeps small drains precise under a huge capacity.

use crate::board::Board;
use crate::error::require;
use crate::grid::{Bits, Index};
use crate::{ALLOWANCE, Error, is_whole};

#[derive(Clone, Copy)]
pub(crate) struct Budget<'a> {
    pub stations: &'a Bits,
    pub capacity: f64,
    pub initial: f64,
    pub reserve: f64,
    pub refill_time: f64,
    /// The most that may be used after a step.
    pub limit: f64,
    /// Whether all its sums are free of rounding.
    pub exact: bool,
}

impl<'a> Budget<'a> {
    pub fn new(
        board: &Board,
        stations: &'a Bits,
        capacity: f64,
        initial: Option<f64>,
    ) -> Result<Self, Error> {
        let (reserve, refill_time) = (board.rules.reserve, board.rules.refill_time);
        let initial = initial.unwrap_or(capacity);
        let fits = (reserve..=capacity).contains(&initial);
        require(fits, "the initial budget", initial, "from the reserve to the capacity")?;
        let exact =
            board.drain_scale().exact && [capacity, initial, reserve].into_iter().all(is_whole);
        let allowance = if exact { 0.0 } else { ALLOWANCE };
        let limit = (capacity - reserve + allowance * capacity).min(f64::MAX);
        Ok(Self { stations, capacity, initial, reserve, refill_time, limit, exact })
    }

    /// A budget that starts full and never runs out, to measure what a trip would need.
    pub fn unlimited(self) -> Self {
        Self { limit: f64::MAX, ..self.full() }
    }

    /// The same, starting full.
    pub fn full(self) -> Self {
        Self { initial: self.capacity, ..self }
    }

    /// A use counts as lower than another only below this multiple of it. Without the margin,
    /// the same drains added in another order would pass for an improvement.
    #[inline]
    pub fn margin(&self) -> f64 {
        if self.exact { 1.0 } else { 1.0 - 1e-13 }
    }

    pub fn open_stations(&self, board: &Board) -> Vec<Index> {
        self.stations.iter().filter(|&at| board.costs.is_open(at)).collect()
    }

    pub fn used_at_start(&self) -> f64 {
        self.capacity - self.initial
    }

    /// Whether a traveller here refills as a matter of course, since it takes no time.
    #[inline]
    pub fn refills_freely(&self, at: Index) -> bool {
        self.refill_time == 0.0 && self.stations.contains(at)
    }
}
