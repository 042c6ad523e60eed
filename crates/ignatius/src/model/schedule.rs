//! Where to refill along given cells, and how much to take.
//!
//! Every station has the same time and rate. So the fewest stops are best, which going on to the
//! last station in range gives, and each should take just enough for the leg after it. That is the
//! case of equal prices in Khuller, Malekian and Mestre's gas station problem.

use super::path::Refill;
use super::tolerance::STEP_SLACK;
use super::{Board, Budget, Index, OutOfMemory, Path, memory};

impl Path {
    /// The path with its cheapest refills in place of any that it had. Some refills must let the
    /// budget last, with `end_charge` in hand at the end.
    pub fn scheduled(
        self,
        board: &Board,
        budget: &Budget,
        end_charge: f64,
    ) -> Result<Self, OutOfMemory> {
        let mut refills = Vec::new();
        if !budget.refills_take_time() {
            return Ok(Self { refills, ..self });
        }
        let (mut level, legs) = (budget.initial, self.legs(board, budget, end_charge)?);
        for (before, leg) in legs.iter().zip(&legs[1..]) {
            let least =
                if refills.is_empty() && budget.is_below_reserve() { 0.0 } else { budget.reserve };
            let (left, mut charging) = ((level - before.drain).max(least), 0.0);
            level = budget.capacity;
            if let Some(rate) = budget.refill_rate {
                level = level.min(budget.reserve + leg.drain);
                charging = (level - left) / rate;
            }
            memory::push(&mut refills, Refill { index: leg.first, level, charging })?;
        }
        Ok(Self { refills, ..self })
    }

    /// The fewest legs. The last one's drain includes `end_charge`.
    fn legs(
        &self,
        board: &Board,
        budget: &Budget,
        end_charge: f64,
    ) -> Result<Vec<Leg>, OutOfMemory> {
        // A search has added the same drains in another order.
        let limit = budget.limit * if budget.exact { 1.0 } else { 1.0 + STEP_SLACK };
        // From below the reserve, the first station is the last in range.
        let mut used =
            if budget.is_below_reserve() { f64::INFINITY } else { budget.used_at_start() };
        let (mut legs, mut stop_drain) = (Vec::new(), self.stop_drains());
        // The leg so far, and the same cut in two at its last station.
        let (mut leg, mut cut) = (Leg { first: 0, drain: 0.0 }, None);
        let steps = self.steps(board).map(|step| board.net_drain(step));
        for (index, onward) in steps.chain([end_charge]).enumerate() {
            if budget.stations.contains(self.cells[index] as Index) {
                cut = Some((leg, Leg { first: index, drain: 0.0 }));
            }
            for drain in [stop_drain(index), onward] {
                if used + drain > limit
                    && let Some((before, after)) = cut.take()
                {
                    memory::push(&mut legs, before)?;
                    (leg, used) = (after, after.drain);
                }
                let after = cut.as_mut().map(|(_, after)| &mut after.drain);
                for used in [&mut used, &mut leg.drain].into_iter().chain(after) {
                    *used = (*used + drain).max(0.0);
                }
            }
        }
        memory::push(&mut legs, leg)?;
        Ok(legs)
    }
}

#[derive(Clone, Copy)]
struct Leg {
    /// The place in the path's cells at which it begins.
    first: usize,
    drain: f64,
}
