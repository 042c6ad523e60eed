//! Floods: a field under a budget, where every step drains in proportion to its cost.
//!
//! The cheapest path on from a refill then drains least too. So a cell costs the least, over the
//! stations that have it in range, of being full there plus the plain cost from there. Stations are
//! taken in order of the first, and seeded into one wave. A later station can only help a cell that
//! it is nearer to than all before it, and those are just the cells that the wave lowers.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Wave, each_member};
use crate::model::{Bits, Budget, Error, Features, Index};

/// The waves handle the steps. This needs only that a refill fills the budget, in a fixed time.
pub(crate) fn handles(features: Features) -> bool {
    Features::REFILL_TIME.contains(features & Features::OF_REFILLS)
}

/// Reports the costs that the first budget reaches. Returns whether those are all the costs up to
/// `max_cost`.
fn without_refills(
    wave: &mut Wave,
    budget: &Budget,
    max_cost: f64,
    report: impl FnMut(Index, &[f64]),
) -> Result<bool, Error> {
    let range = budget.cost_range(&wave.trip().board, budget.used_at_start());
    let is_whole = spread(wave, 0.0, range.min(max_cost), report)?;
    Ok(is_whole || max_cost <= range)
}

/// Reports what cells cost, up to `max_cost`. A cell may be reported with several costs.
/// `from_starts` is seeded with the starts, and `blank` makes a wave with none.
pub(crate) fn field<'a>(
    mut from_starts: Wave<'a>,
    blank: impl FnOnce() -> Result<Wave<'a>, Error>,
    budget: &Budget,
    max_cost: f64,
    mut report: impl FnMut(Index, &[f64]),
) -> Result<(), Error> {
    let taken = Bits::with_room(from_starts.trip().board.layout.len())?;
    let mut stations = Stations { waiting: BinaryHeap::new(), taken };
    let mut hear = |stations: &mut Stations, first, costs: &[f64]| {
        report(first, costs);
        each_member(budget.stations, |at, cost| stations.offer(at, cost + budget.refill_time))(
            first, costs,
        );
    };
    let first_leg = |first, costs: &[f64]| hear(&mut stations, first, costs);
    if without_refills(&mut from_starts, budget, max_cost, first_leg)? {
        return Ok(());
    }
    // A start that is not full must not hide the cells near it from a station.
    let mut wave = if budget.used_at_start() == 0.0 { from_starts } else { blank()? };
    let range = budget.cost_range(&wave.trip().board, 0.0);
    while let Some((station, full_at)) = stations.take_cheapest()
        && full_at <= max_cost
    {
        wave.seed(station, 0.0)?;
        let ceiling = range.min(max_cost - full_at);
        spread(&mut wave, full_at, ceiling, |first, costs| hear(&mut stations, first, costs))?;
    }
    Ok(())
}

/// Runs a wave, and reports `base` plus each amount up to `ceiling`. Returns whether none is above.
fn spread(
    wave: &mut Wave,
    base: f64,
    ceiling: f64,
    mut report: impl FnMut(Index, &[f64]),
) -> Result<bool, Error> {
    wave.run(ceiling, None)?;
    let (mut costs, mut is_cut) = (Vec::new(), wave.next_key()?.is_finite());
    wave.take_gains(|first, amounts| {
        costs.clear();
        costs.extend(amounts.iter().map(|&amount| {
            is_cut |= (amount > ceiling) & (amount < f64::INFINITY);
            if amount <= ceiling { base + amount } else { f64::INFINITY }
        }));
        report(first, &costs);
    })?;
    Ok(!is_cut)
}

/// The stations that have been reached, by the cost of being full there.
struct Stations {
    /// The bits of a cost sort as it does.
    waiting: BinaryHeap<Reverse<(u64, Index)>>,
    taken: Bits,
}

impl Stations {
    #[inline]
    fn offer(&mut self, at: Index, full_at: f64) {
        if !self.taken.contains(at) {
            self.waiting.push(Reverse((full_at.to_bits(), at)));
        }
    }

    fn take_cheapest(&mut self) -> Option<(Index, f64)> {
        loop {
            let Reverse((cost, at)) = self.waiting.pop()?;
            if !self.taken.contains(at) {
                self.taken.set(at, true);
                return Some((at, f64::from_bits(cost)));
            }
        }
    }
}
