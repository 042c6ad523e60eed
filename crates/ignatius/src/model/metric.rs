//! What a search adds up, and what it can expect of the sums.

use super::tolerance::{PRICED_SLACK, STEP_SLACK};

/// What a search adds up. A step's *weight* is `cost` times its cost plus `drain` times its drain.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Metric {
    pub cost: f64,
    pub drain: f64,
}

impl Metric {
    pub const COST: Self = Self { cost: 1.0, drain: 0.0 };
    pub const DRAIN: Self = Self { cost: 0.0, drain: 1.0 };

    /// Cost plus `price` times drain, scaled so that no weight exceeds both. `None` for a price at
    /// which one of the two would not count.
    pub fn priced(price: f64) -> Option<Self> {
        let counts = (f64::EPSILON..=f64::EPSILON.recip()).contains(&price);
        counts.then(|| Self { cost: 1.0 / (1.0 + price), drain: price / (1.0 + price) })
    }

    pub fn price(self) -> f64 {
        self.drain / self.cost
    }

    #[inline(always)]
    pub fn weigh(self, cost: f64, drain: f64) -> f64 {
        self.cost * cost + self.drain * drain
    }

    /// A path that weighs at least `weight`, and drains at most `range`, costs at least this.
    #[inline(always)]
    pub fn least_cost(self, weight: f64, range: f64) -> f64 {
        if self.drain == 0.0 {
            weight / self.cost
        } else {
            (weight * (1.0 - PRICED_SLACK) - self.drain * range) / self.cost
        }
    }
}

/// What a search knows in advance of the weights of straight steps.
#[derive(Clone, Copy)]
pub(crate) struct Scale {
    pub least: f64,
    /// Of links too.
    pub most: f64,
    /// The least, or what a link weighs if that is less and above 0.
    pub finest: f64,
    pub typical: f64,
    /// Whether sums are free of rounding.
    pub exact: bool,
    /// Whether an exact sum may end in a half.
    pub has_halves: bool,
}

impl Scale {
    pub const ONES: Self =
        Self { least: 1.0, most: 1.0, finest: 1.0, typical: 1.0, exact: true, has_halves: false };

    /// Totals this close are tied: they differ by rounding alone.
    pub fn slack(&self) -> f64 {
        if self.exact { 0.0 } else { STEP_SLACK * self.finest }
    }

    /// No total under a limit is more than this.
    pub fn below(&self, limit: f64) -> f64 {
        match (self.exact, self.has_halves) {
            (true, true) => self.round_up(limit) - 0.5,
            (true, false) => self.round_up(limit) - 1.0,
            (false, _) => limit,
        }
    }

    /// The least total that a lower bound allows.
    #[inline(always)]
    pub fn round_up(&self, bound: f64) -> f64 {
        match (self.exact, self.has_halves) {
            (true, true) => (2.0 * bound).ceil() / 2.0,
            (true, false) => bound.ceil(),
            (false, _) => bound,
        }
    }
}
