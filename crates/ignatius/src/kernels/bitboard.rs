//! Bitboards: a route in four moves over a tiny, even map, on a short whole budget that refills at
//! once. A set of cells is one number, so a few shifts take every step from all of them.
//!
//! This is label search in which one label stands for a set of cells. Steps all cost the same, so a
//! plain queue gives labels in order of cost. A cell is dominated if an earlier label has had it with
//! as many steps in hand.

use super::Trip;
use crate::frontier::{Lease, Reusable};
use crate::model::{Budget, Costs, Features, open_bits};

type Set = u128;

/// The most places in a map's layout, which is room for 9 x 9 cells.
pub(crate) const MOST_PLACES: usize = Set::BITS as usize;

/// Each number of steps in hand takes a set.
pub(crate) const LONGEST_RANGE: usize = 7;

/// It also needs a whole budget, and one goal.
pub(crate) fn handles(features: Features) -> bool {
    features.is_empty()
}

#[derive(Clone, Copy)]
struct Label {
    cells: Set,
    /// How many more steps the budget allows.
    left: u32,
    steps: u32,
    parent: usize,
}

/// Every label so far, which is the queue too.
#[derive(Default)]
struct History(Vec<Label>);

impl Reusable for History {
    fn is_waste(&self) -> bool {
        false
    }
}

/// The cells of a cheapest route. `end_charge` must be left at its end.
pub(crate) fn route(trip: &Trip, budget: &Budget, end_charge: f64) -> Option<Vec<u32>> {
    let Costs::Bytes(costs) = trip.board.costs else { unreachable!("wide costs") };
    let [full, initial, end_charge] =
        [budget.limit, budget.limit - budget.used_at_start(), end_charge]
            .map(|amount| (amount / trip.board.scale.least) as u32);
    let (low, high) = costs.split_at(costs.len().min(64));
    let open = Set::from(open_bits(high)) << 64 | Set::from(open_bits(low));
    // Three rows fit in a set, and a shift known to be under 64 is quicker.
    let stride = trip.board.layout.stride % 64;
    let beside = |set: Set| (set << 1 | set >> 1 | set << stride | set >> stride) & open;
    let (stations, goal) = (budget.stations.first_128(), 1 << trip.goals[0]);

    let History(labels) = &mut *Lease::<History>::new();
    // For each number of steps, the cells that a label has had with at least so many in hand.
    let mut seen = [0; LONGEST_RANGE + 1];
    let mut offer = |labels: &mut Vec<Label>, label: Label| {
        let cells = label.cells & !seen[label.left as usize];
        if cells != 0 {
            seen[..=label.left as usize].iter_mut().for_each(|seen| *seen |= cells);
            labels.push(Label { cells, ..label });
        }
    };
    labels.clear();
    let starts = trip.starts.iter().fold(0, |set: Set, start| set | 1 << start);
    offer(labels, Label { cells: starts & stations, left: full, steps: 0, parent: 0 });
    offer(labels, Label { cells: starts, left: initial, steps: 0, parent: 0 });
    let mut parent = 0;
    while let Some(&label) = labels.get(parent) {
        if label.cells & goal != 0 && label.left >= end_charge {
            return Some(trace(labels, label, goal, beside));
        } else if label.left > 0 {
            let (cells, steps) = (beside(label.cells), label.steps + 1);
            offer(labels, Label { cells: cells & stations, left: full, steps, parent });
            offer(labels, Label { cells, left: label.left - 1, steps, parent });
        }
        parent += 1;
    }
    None
}

fn trace(labels: &[Label], mut label: Label, goal: Set, beside: impl Fn(Set) -> Set) -> Vec<u32> {
    let (mut cells, mut choices) = (Vec::with_capacity(label.steps as usize + 1), goal);
    for _ in 0..=label.steps {
        let at = choices.trailing_zeros();
        cells.push(at);
        label = labels[label.parent];
        choices = beside(1 << at) & label.cells;
    }
    cells.reverse();
    cells
}
