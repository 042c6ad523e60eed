//! Countdown: a route in four moves, on a small whole budget that drains as the clock runs and
//! refills at once. It is label search in one byte a cell.
//!
//! A step pays for the cell that it enters, so all steps into a cell cost the same, and labels
//! *touch* a cell in order of what they cost there. A cell's mark is the most that any had left,
//! and a touch with no more is useless. Only the refills are remembered, since between two of them
//! a cheapest route also drains least.
//!
//! The order is cost plus Manhattan distance times the least cost. A step away from the goal then
//! adds two least costs more than a step towards it. Making those steps that much later restores
//! the rule that all steps into a cell add the same.

mod calendar;
mod label;

use std::hint::select_unpredictable as select;

use super::Trip;
use super::horizon::Horizon;
use super::scratch::Table;
use crate::budget::Budget;
use crate::grid::{Costs, Layout};
use crate::{Drain, Moves, StepCost};
use calendar::{Calendar, Kind};
use label::{Label, Sieve};

/// The mark of a station that has been reached. No label has that much left.
const REFILLED: u8 = u8::MAX;

pub(super) fn applies(trip: &Trip, budget: &Budget) -> bool {
    let (board, rules) = (trip.board, trip.board.rules);
    let drains_its_cost = rules.drain == Drain::Cost
        && rules.step_cost == StepCost::Entered
        && board.layers.drains.is_empty();
    // On a tiny map, finding the legs again would take longer than the search. On a huge one, a
    // label could not number the refills.
    let fits =
        (256..=1 << 24).contains(&board.layout.cells()) && budget.limit < f64::from(REFILLED);
    let whole = rules.cell_size == 1.0 && budget.exact;
    drains_its_cost
        && fits
        && whole
        && rules.moves == Moves::Four
        && matches!(board.layers.costs, Costs::Bytes(_))
        && budget.refill_time == 0.0
        && trip.starts.len() == 1
        && trip.goals.len() == 1
}

/// The working memory.
#[derive(Default)]
pub(crate) struct Countdown {
    marks: Table<u8>,
    calendar: Calendar,
    batch: Vec<Label>,
}

impl Countdown {
    /// The refills of a cheapest route, then its goal. `spare` must be left there.
    #[inline(never)]
    pub fn stops(&mut self, trip: &Trip, budget: &Budget, spare: f64) -> Option<Vec<u32>> {
        let Self { marks, calendar, batch } = self;
        let Costs::Bytes(costs) = trip.board.costs else { unreachable!("countdown applies") };
        let (layout, spread) = (trip.board.layout, trip.board.layers.cost_spread);
        let (least, start, goal) = (spread.least as usize, trip.starts[0], trip.goals[0]);
        marks.reset(layout.len());
        marks.note([start as u32]);
        calendar.reset((spread.most as usize).max(2 * least));
        let initial = (budget.limit - budget.used_at_start()) as u8;
        calendar.due(Kind::Arrival, 0).push(Label::new(start, initial, 0));
        // Each refill's cell, and the refill before it. The first stands for the start.
        let mut refills = vec![(0, 0)];
        let (aim, mut horizon) = (layout.split(goal), Horizon::new(trip, budget));
        let [mut touches, mut detours, mut cheap, mut dear] = [(); 4].map(|()| Sieve::new());

        while let Some(kind) = calendar.next_batch(batch) {
            let values = &mut marks.values[..];
            // Detours only touch their cells, and leave the batch with no arrivals.
            if kind == Kind::Detour {
                batch.drain(..).for_each(|label| touches.keep_if(label, touch(label, values)));
            }
            horizon.advance(batch.len(), |station| values[station] == REFILLED);
            for &(mut label) in &*batch {
                let at = label.at();
                if at == goal && f64::from(label.left()) >= spare {
                    marks.note(touches.take().iter().map(|label| label.at() as u32));
                    return Some(stops(&refills, label));
                } else if budget.stations.contains(at) && values[at] != REFILLED {
                    values[at] = REFILLED;
                    refills.push((at as u32, label.refill()));
                    label = Label::new(at, budget.limit as u8, refills.len() - 1);
                }
                if usize::from(label.left()) >= horizon.least_steps(layout.split(at)) * least {
                    step(label, &layout, aim, values, [&mut touches, &mut detours]);
                }
            }
            calendar.due(Kind::Detour, 2 * least).extend_from_slice(detours.take());

            let touches = touches.take();
            marks.note(touches.iter().map(|label| label.at() as u32));
            // Most cells cost the least, and those labels move on together. A wall costs 0.
            for label in touches {
                let cost = costs[label.at()];
                let affords = cost <= label.left();
                cheap.keep_if(label.paying(cost), affords & (usize::from(cost) == least));
                dear.keep_if(label.paying(cost), affords & (usize::from(cost) > least));
            }
            calendar.due(Kind::Arrival, 0).extend_from_slice(cheap.take());
            for &label in dear.take() {
                calendar.due(Kind::Arrival, usize::from(costs[label.at()]) - least).push(label);
            }
        }
        None
    }
}

/// Takes a label's four steps. Those towards the goal touch their cells now, and the others later.
#[inline(always)]
fn step(
    label: Label,
    layout: &Layout,
    aim: (usize, usize),
    marks: &mut [u8],
    [touches, detours]: [&mut Sieve; 2],
) {
    let (row, col) = layout.split(label.at());
    for (here, there, offset) in [(row, aim.0, layout.stride as isize), (col, aim.1, 1)] {
        let offset = select(here < there, offset, -offset);
        let (towards, away) = (label.moved(offset), label.moved(-offset));
        // Marks only rise, so a detour that is useless now stays so.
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

fn stops(refills: &[(u32, usize)], arrival: Label) -> Vec<u32> {
    let (mut stops, mut last) = (vec![arrival.at() as u32], arrival.refill());
    while last != 0 {
        stops.push(refills[last].0);
        last = refills[last].1;
    }
    stops.reverse();
    stops
}
