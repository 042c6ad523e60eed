//! Countdown: a route in four moves, on a small whole budget that drains as the clock runs and
//! refills at once. It is label search in one byte a cell.
//!
//! A step pays for the cell that it enters, so all steps into a cell cost the same, and labels
//! *touch* a cell in order of what they cost there. A cell's mark is the most that any had left,
//! and a touch with no more is dominated. Only the refills are remembered, since between two of them
//! a cheapest route also drains least.
//!
//! The order is cost plus Manhattan distance times the least cost. A step away from the goal then
//! adds two least costs more than a step towards it. Making those steps that much later restores
//! the rule that all steps into a cell add the same.

mod calendar;
mod label;

use std::hint::select_unpredictable as select;

use super::horizon::Horizon;
use super::{Heuristic, Trip};
use crate::frontier::{Lease, Reusable, Table};
use crate::model::{Budget, Costs, Error, Features, Layout, memory};
use calendar::{Calendar, Kind};
use label::{Label, Sieve};

/// The mark of a station that has been reached. No label has that much left.
const REFILLED: u8 = u8::MAX;

/// It also needs one start, one goal, and a whole budget.
pub(crate) fn handles(features: Features) -> bool {
    Features::VARIED.contains(features)
}

/// A label has a byte for what is left.
pub(crate) const LONGEST_RANGE: f64 = (REFILLED - 1) as f64;

/// On a larger map, a label could not number the refills.
pub(crate) const MOST_CELLS: usize = 1 << 24;

/// The working memory.
#[derive(Default)]
struct Countdown {
    marks: Table<u8>,
    calendar: Calendar,
    batch: Vec<Label>,
    /// A search that ends in an error may not have noted all its marks.
    is_spoilt: bool,
}

impl Reusable for Countdown {
    fn is_waste(&self) -> bool {
        self.is_spoilt
    }
}

/// The cells at which a cheapest route refills, then its goal. `end_charge` must be left there.
pub(crate) fn stops(
    trip: &Trip,
    budget: &Budget,
    end_charge: f64,
    max_cost: f64,
) -> Result<Option<Vec<u32>>, Error> {
    let mut memory = Lease::<Countdown>::new();
    let stops = memory.search(trip, budget, end_charge, max_cost);
    memory.is_spoilt = stops.is_err();
    stops
}

impl Countdown {
    #[inline(never)]
    fn search(
        &mut self,
        trip: &Trip,
        budget: &Budget,
        end_charge: f64,
        max_cost: f64,
    ) -> Result<Option<Vec<u32>>, Error> {
        let Self { marks, calendar, batch, is_spoilt: _ } = self;
        let Costs::Bytes(costs) = trip.board.costs else { unreachable!("wide costs") };
        let (layout, spread) = (trip.board.layout, trip.board.model.cost.spread);
        let (least, start, goal) = (spread.least as usize, trip.starts[0], trip.goals[0]);
        marks.reset(layout.len())?;
        marks.note([start as u32]);
        calendar.reset((spread.most as usize).max(2 * least));
        let initial = (budget.limit - budget.used_at_start()) as u8;
        calendar.due(Kind::Arrival, 0).push(Label::new(start, initial, 0));
        // Each refill's cell, and the refill before it. The first stands for the start.
        let mut refills = vec![(0, 0)];
        let (aim, mut horizon) = (layout.split(goal), Horizon::new(trip, budget));
        let [mut touches, mut detours, mut cheap, mut dear] = [(); 4].map(|()| Sieve::new());
        let (stations, full) = (budget.stations, budget.limit as u8);
        let latest = max_cost - trip.board.lower_bound(trip.goals).to_go(start);
        let mut batches = 0_u8;

        while let Some(kind) = calendar.next_batch(batch)
            && calendar.now() as f64 <= latest
        {
            batches = batches.wrapping_add(1);
            if batches == 0 {
                trip.watch.check()?;
            }
            let values = &mut marks.values[..];
            // Detours only touch their cells, and leave the batch with no arrivals.
            if kind == Kind::Detour {
                batch.drain(..).for_each(|label| touches.keep_if(label, touch(label, values)));
            }
            horizon.advance(batch.len(), |station| values[station] == REFILLED)?;
            for &(mut label) in &*batch {
                let at = label.at();
                if at == goal && f64::from(label.left()) >= end_charge {
                    marks.note(touches.take().iter().map(|label| label.at() as u32));
                    return Ok(Some(trace(&refills, label)));
                } else if stations.contains(at) && values[at] != REFILLED {
                    values[at] = REFILLED;
                    memory::push(&mut refills, (at as u32, label.refill()))?;
                    label = Label::new(at, full, refills.len() - 1);
                }
                let place = layout.split(at);
                if usize::from(label.left()) >= horizon.least_steps(place) * least {
                    step(label, &layout, [place, aim], values, [&mut touches, &mut detours]);
                }
            }
            memory::extend(calendar.due(Kind::Detour, 2 * least), detours.take())?;

            let touches = touches.take();
            marks.note(touches.iter().map(|label| label.at() as u32));
            // Most cells cost the least, and those labels move on together. A wall costs 0.
            for label in touches {
                let cost = costs[label.at()];
                let affords = cost <= label.left();
                cheap.keep_if(label.paying(cost), affords & (usize::from(cost) == least));
                dear.keep_if(label.paying(cost), affords & (usize::from(cost) > least));
            }
            memory::extend(calendar.due(Kind::Arrival, 0), cheap.take())?;
            for &label in dear.take() {
                let wait = usize::from(costs[label.at()]) - least;
                memory::push(calendar.due(Kind::Arrival, wait), label)?;
            }
        }
        Ok(None)
    }
}

/// Takes a label's four steps. Those towards the goal touch their cells now, and the others later.
#[inline(always)]
fn step(
    label: Label,
    layout: &Layout,
    [(row, col), aim]: [(usize, usize); 2],
    marks: &mut [u8],
    [touches, detours]: [&mut Sieve; 2],
) {
    for (here, there, offset) in [(row, aim.0, layout.stride as isize), (col, aim.1, 1)] {
        let offset = select(here < there, offset, -offset);
        let (towards, away) = (label.moved(offset), label.moved(-offset));
        // Marks only rise, so a detour that is dominated now stays so.
        detours.keep_if(away, away.left() > marks[away.at()]);
        if here == there {
            detours.keep_if(towards, true);
        } else {
            touches.keep_if(towards, touch(towards, marks));
        }
    }
}

/// Marks a label's cell, and returns whether the label has more left than any there before.
#[inline(always)]
fn touch(label: Label, marks: &mut [u8]) -> bool {
    let mark = &mut marks[label.at()];
    label.left() > std::mem::replace(mark, label.left().max(*mark))
}

fn trace(refills: &[(u32, usize)], arrival: Label) -> Vec<u32> {
    let (mut stops, mut last) = (vec![arrival.at() as u32], arrival.refill());
    while last != 0 {
        stops.push(refills[last].0);
        last = refills[last].1;
    }
    stops.reverse();
    stops
}
