//! Countdown: a route on a small whole budget that drains as the clock runs, and refills at once.
//!
//! This is label search in one byte a cell. A cell's mark is the most that any label had left when
//! it touched the cell. Touches come in order of cost, so one with no more left is useless. Only
//! the refills are remembered, since between two of them a cheapest route also drains least.

use std::hint::select_unpredictable as select;

use super::Wave;
use super::calendar::Turn;
use super::tiles::{Spot, Tiles, Touch};
use crate::budget::Budget;
use crate::grid::Index;
use crate::search::Trip;
use crate::search::horizon::Horizon;
use crate::{Drain, StepCost};

/// The mark of a station that has been reached. No label has that much left.
const REFILLED: u8 = u8::MAX;

/// A spot in the low 32 bits, then 8 for what is left above the reserve, and 24 for the last refill.
pub(super) type Label = u64;

fn left_of(label: Label) -> u8 {
    (label >> 32) as u8
}

pub(crate) fn applies(trip: &Trip, budget: &Budget) -> bool {
    let (board, rules) = (trip.board, trip.board.rules);
    let drains_its_cost = rules.drain == Drain::Cost
        && rules.step_cost == StepCost::Entered
        && board.layers.drains.is_empty();
    // On a tiny map, finding the legs again would take longer than the search.
    let fits =
        (256..=1 << 24).contains(&board.layout.cells()) && budget.limit < f64::from(REFILLED);
    let whole = rules.cell_size == 1.0 && budget.margin == 1.0;
    drains_its_cost
        && fits
        && whole
        && budget.refill_time == 0.0
        && trip.starts.len() == 1
        && trip.goals.len() == 1
}

impl Wave {
    /// The refills of a cheapest route, then its goal. `spare` must be left there.
    pub fn countdown(
        &mut self,
        trip: &Trip,
        tiles: &Tiles,
        budget: &Budget,
        spare: f64,
    ) -> Option<Vec<u32>> {
        let (bands, layout, spread) =
            (&tiles.bands, trip.board.layout, trip.board.layers.cost_spread);
        let (least, goal) = (spread.least as usize, trip.goals[0]);
        self.marks.reset(tiles.costs.len());
        self.labels.reset((spread.most as usize).max(2 * least));
        let initial = (budget.limit - budget.used_at_start()) as Label;
        self.labels.add(bands.spot(trip.starts[0]) as Label | initial << 32, 0);
        // Each refill's cell, and the refill before it. The first stands for the start.
        let mut refills = vec![(0, 0)];
        let (mut fresh, aim) = ([0; 256], layout.split(goal));
        let mut horizon = Horizon::new(trip, budget);
        while let Some(turn) = self.labels.next_batch() {
            if turn == Turn::Later {
                self.pass_on(tiles, least, &mut fresh, |from| bands.all_round(from));
                continue;
            }
            let (batch, marks, mut kept) = (&mut self.labels.batch, &mut self.marks, 0);
            horizon.advance(batch.len(), |station| marks.values[bands.spot(station)] == REFILLED);
            for number in 0..batch.len() {
                let mut label = batch[number];
                let (spot, place) = (label as u32 as Spot, bands.split(label as u32 as Spot));
                let at = place.0 * layout.stride + place.1;
                if at == goal && f64::from(left_of(label)) >= spare {
                    return Some(stops(&refills, (label >> 40) as usize, goal));
                } else if budget.stations.contains(at) && marks.values[spot] != REFILLED {
                    marks.values[spot] = REFILLED;
                    marks.note([spot as u32]);
                    refills.push((at as u32, (label >> 40) as usize));
                    label = spot as Label
                        | (budget.limit as Label) << 32
                        | (refills.len() as Label - 1) << 40;
                }
                batch[kept] = label;
                kept +=
                    usize::from(usize::from(left_of(label)) >= horizon.least_steps(place) * least);
            }
            batch.truncate(kept);
            self.labels.defer_batch(2 * least);
            self.pass_on(tiles, least, &mut fresh, |from| bands.towards(from, aim));
        }
        None
    }

    /// Takes steps with each label of the batch, and queues those that have more left than any before.
    #[inline(never)]
    fn pass_on<const STEPS: usize>(
        &mut self,
        tiles: &Tiles,
        rebate: usize,
        fresh: &mut [Label; 256],
        steps: impl Fn(Spot) -> [Touch; STEPS],
    ) {
        let (marks, mut count) = (&mut self.marks.values[..], 0_u8);
        for &label in &self.labels.batch {
            for (to, _) in steps(label as u32 as Spot) {
                let mark = marks[to];
                marks[to] = mark.max(left_of(label));
                fresh[usize::from(count)] = label >> 32 << 32 | to as Label;
                count += u8::from(left_of(label) > mark);
            }
        }
        let (fresh, costs) = (&fresh[..usize::from(count)], &tiles.costs[..]);
        self.marks.note(fresh.iter().map(|&label| label as u32));
        let paid = |&label: &Label| {
            let cost = costs[label as u32 as Spot];
            (label.wrapping_sub(Label::from(cost) << 32), select(cost <= left_of(label), cost, 0))
        };
        self.labels.add_all(fresh.iter().map(paid), rebate);
    }
}

fn stops(refills: &[(u32, usize)], mut last: usize, goal: Index) -> Vec<u32> {
    let mut stops = vec![goal as u32];
    while last != 0 {
        stops.push(refills[last].0);
        last = refills[last].1;
    }
    stops.reverse();
    stops
}
