//! Legal answers in a time that does not depend on how hard the problem is.
//!
//! This is label setting in which a cell keeps a further label only if that has used less by a *grain*.
//! So a cell has few labels, and the answer is good but may not be the cheapest. Searches for the least
//! drain see to it that the grain loses no route.

use super::end_charges::EndCharges;
use super::grid_labels::labels;
use super::plain;
use super::problem::Problem;
use super::range::{least_needs, least_uses};
use crate::frontier::{MemoryLimit, journal};
use crate::kernels::labels::{Label, Labels};
use crate::kernels::{Trip, Wave};
use crate::model::tolerance::{ALLOWANCE, SAME_USE};
use crate::model::{Budget, Error, Index, Path, memory};

/// Past so many vias, keeping a wave for each would take too much memory.
const MOST_WAVES: usize = 16;

/// A path through the vias in the order given, with no refills placed. `None` if there is none.
pub(super) fn route(
    problem: &Problem,
    budget: &Budget,
    ends: &EndCharges,
    labels_a_cell: f64,
) -> Result<Option<Path>, Error> {
    let _running = journal::begin("coarse labels");
    let (trip, vias) = (problem.trip, problem.vias.cells);
    // What must be in hand at each via, and each part's wave while there are few.
    let mut charges = memory::filled(0.0, vias.len())?;
    let mut waves = Vec::new();
    let needs_of = |part: usize, charges: &[f64]| match vias.get(part) {
        Some(&via) => least_needs(trip, budget, [(via, charges[part])]),
        None => least_needs(trip, budget, trip.goals.iter().map(|&goal| (goal, ends.at(goal)))),
    };
    for part in (0..=vias.len()).rev() {
        let needs = needs_of(part, &charges)?;
        if part > 0 {
            charges[part - 1] = needs.amount(vias[part - 1]);
            if charges[part - 1] > budget.limit {
                return Ok(None);
            }
        }
        waves.extend((part < MOST_WAVES).then_some(needs));
    }

    let mut path = Path::default();
    let mut starts = trip.starts;
    let mut used = budget.used_at_start();
    for part in 0..=vias.len() {
        let needs = waves.pop().map_or_else(|| needs_of(part, &charges), Ok)?;
        let trip = Trip { starts, goals: vias.get(part..=part).unwrap_or(trip.goals), ..trip };
        let end_charge = |at| match vias.get(part) {
            Some(&via) if via == at => charges[part] * (1.0 - SAME_USE),
            Some(_) => f64::INFINITY,
            None => ends.at(at),
        };
        let search =
            Search { problem, budget, needs: &needs, to_go: &cost_to_go(trip)?, labels_a_cell };
        let Some(found) = search.path(&trip, used, end_charge)? else { return Ok(None) };
        path.extend(&found.0)?;
        (starts, used) = (trip.goals, found.1);
    }
    Ok(Some(path))
}

/// Reports a path to each goal that has one, with the goal's number and no refills placed.
///
/// Each search runs backward from its goal, so that all share the two waves from the starts.
pub(super) fn route_to_each(
    problem: &Problem,
    budget: &Budget,
    ends: &EndCharges,
    labels_a_cell: f64,
    mut report: impl FnMut(usize, Path) -> Result<(), Error>,
) -> Result<(), Error> {
    let _running = journal::begin("coarse labels");
    let needs = least_uses(problem.trip, budget)?;
    let from_starts = cost_to_go(problem.trip.reversed())?;
    let search = Search { problem, budget, needs: &needs, to_go: &from_starts, labels_a_cell };
    for (number, goal) in problem.trip.goals.chunks(1).enumerate() {
        let trip = Trip { goals: goal, ..problem.trip }.reversed();
        let at_start = |at| trip.goal(at).map_or(f64::INFINITY, |_| budget.used_at_start());
        if let Some((path, _)) = search.path(&trip, ends.at(goal[0]), at_start)? {
            report(number, path)?;
        }
    }
    Ok(())
}

/// A search for one path, which keeps only the labels that have enough in hand to finish.
struct Search<'a> {
    problem: &'a Problem<'a>,
    budget: &'a Budget<'a>,
    /// What each cell needs in hand.
    needs: &'a Wave<'a>,
    to_go: &'a Wave<'a>,
    labels_a_cell: f64,
}

impl Search<'_> {
    /// A path, and what it has used at its end.
    fn path(
        &self,
        trip: &Trip,
        used_at_start: f64,
        end_charge: impl Fn(Index) -> f64,
    ) -> Result<Option<(Path, f64)>, Error> {
        let Self { problem, budget, needs, to_go, labels_a_cell } = *self;
        // A label that can finish only by way of some station may stand in for one that has been there.
        // That seldom loses the route, and a finer grain then finds it.
        let first_grain = budget.limit / labels_a_cell;
        for grain in [first_grain, first_grain / 16.0, 0.0] {
            let keeps =
                |label: Label| is_distinct(label, grain) && can_finish(label, needs, budget);
            let mut labels =
                Labels { trip, used_at_start, ..labels(problem, budget, false, keeps) };
            if grain > 0.0 {
                labels.memory_limit = MemoryLimit::NONE;
            }
            if let Some(found) = labels.route(to_go, &end_charge)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }
}

/// Reports legal arrivals, and for each cell that has any, one that has used the least that can be.
pub(super) fn field(
    problem: &Problem,
    budget: &Budget,
    labels_a_cell: f64,
    report: impl FnMut(Label),
) -> Result<(), Error> {
    let _running = journal::begin("coarse labels");
    let problem = &problem.with_goals(&[]);
    let least = least_uses(problem.trip, budget)?;
    let grain = budget.limit / labels_a_cell;
    let is_leanest = |label: Label| label.used <= least.amount(label.at) * (1.0 + ALLOWANCE);
    let keeps = |label| is_distinct(label, grain) || is_leanest(label);
    Labels { memory_limit: MemoryLimit::NONE, ..labels(problem, budget, false, keeps) }
        .field(report)
}

/// The exact cost from every cell to the goals, with no budget.
pub(super) fn cost_to_go(trip: Trip) -> Result<Wave, Error> {
    let mut wave = plain::wave(trip.reversed().without_goals())?;
    wave.run(f64::INFINITY, None)?;
    Ok(wave)
}

/// The label's sum and the wave's add the same drains in other orders.
#[inline]
pub(super) fn can_finish(label: Label, needs: &Wave, budget: &Budget) -> bool {
    (label.used + needs.amount(label.at)) * (1.0 - SAME_USE) <= budget.limit
}

/// A refill always counts, since the label before it may be able to do nothing else.
#[inline]
fn is_distinct(label: Label, grain: f64) -> bool {
    label.used + grain < label.least_used || label.used == 0.0
}
