//! Legal answers in a time that does not depend on how hard the problem is.
//!
//! This is label setting in which a cell keeps a further label only if that has used less by a *grain*.
//! So a cell has few labels, and the answer is good but may not be the cheapest. The grain loses no
//! route, since a label is also kept if it is the first to match one of its cell's [`Records`].

use super::end_charges::EndCharges;
use super::grid_labels::labels;
use super::plain;
use super::problem::Problem;
use super::range;
use crate::frontier::{MemoryLimit, journal};
use crate::kernels::labels::{Label, Labels};
use crate::kernels::range::Records;
use crate::kernels::{Trip, Wave};
use crate::model::tolerance::{SAME_USE, STEP_SLACK};
use crate::model::{Budget, Error, Index, Path, Vias, memory};

/// Past so many vias, keeping a wave for each would take too much memory.
const MOST_WAVES: usize = 16;

/// A path with no refills placed. Vias in any order keep that of the `cheapest` route with no budget, so
/// `None` says only that there is no route in that order.
pub(super) fn route(
    problem: &Problem,
    budget: &Budget,
    ends: &EndCharges,
    cheapest: &Path,
    labels_a_cell: f64,
) -> Result<Option<Path>, Error> {
    let (trip, visits) = (problem.trip, cheapest.visits.iter());
    let vias = memory::collect(visits.clone().map(|visit| cheapest.cells[visit.index] as Index))?;
    let drains = memory::collect(visits.map(|visit| visit.drain))?;
    // What must be in hand at each via, and each part's wave while there are few.
    let mut charges = memory::filled(0.0, vias.len())?;
    let mut waves = Vec::new();
    let needs_of = |part: usize, charges: &[f64]| match vias.get(part) {
        Some(&via) => range::needs(trip, budget, [(via, charges[part])]),
        None => range::needs(trip, budget, trip.goals.iter().map(|&goal| (goal, ends.at(goal)))),
    };
    for part in (0..=vias.len()).rev() {
        let needs = needs_of(part, &charges)?;
        if part > 0 {
            charges[part - 1] = needs.least(vias[part - 1]) + drains[part - 1];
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
        let mut needs = waves.pop().map_or_else(|| needs_of(part, &charges), Ok)?;
        // Where little is to spare, a part that took it all would leave the later ones only their
        // leanest paths, which may be very dear. So they keep their share.
        let need =
            |needs: &Records| starts.iter().map(|&at| needs.least(at)).fold(f64::MAX, f64::min);
        let (in_hand, least) = (budget.limit - used, need(&needs));
        if let Some(&charge) = charges.get(part).filter(|&&it| it < least && in_hand < 2.0 * least)
        {
            charges[part] *= in_hand / least;
            match needs_of(part, &charges)? {
                sharing if need(&sharing) <= in_hand => needs = sharing,
                _ => charges[part] = charge,
            }
        }
        let trip = Trip { starts, goals: vias.get(part..=part).unwrap_or(trip.goals), ..trip };
        let end_charge = |at| match vias.get(part) {
            Some(&via) if via == at => charges[part] * (1.0 - SAME_USE),
            Some(_) => f64::INFINITY,
            None => ends.at(at),
        };
        let search = Search { problem, budget, needs, to_go: cost_to_go(trip)?, labels_a_cell };
        let Some(found) = search.path(&trip, used, end_charge)? else { return Ok(None) };
        let in_order = Vias { cells: &vias, drains: &drains, any_order: false };
        path.extend_to(&found.0, &in_order, part)?;
        (starts, used) = (trip.goals, found.1 + in_order.drain(part));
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
    let needs = range::uses(problem.trip, budget)?;
    let from_starts = cost_to_go(problem.trip.reversed())?;
    let search = Search { problem, budget, needs, to_go: from_starts, labels_a_cell };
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
pub(super) struct Search<'a> {
    problem: &'a Problem<'a>,
    budget: &'a Budget<'a>,
    /// What each cell needs in hand.
    needs: Records,
    pub to_go: Wave<'a>,
    labels_a_cell: f64,
}

impl<'a> Search<'a> {
    /// For a problem with no vias.
    pub fn new(
        problem: &'a Problem,
        budget: &'a Budget,
        ends: &EndCharges,
        labels_a_cell: f64,
    ) -> Result<Self, Error> {
        let trip = problem.trip;
        let needs = range::needs(trip, budget, trip.goals.iter().map(|&at| (at, ends.at(at))))?;
        Ok(Self { problem, budget, needs, to_go: cost_to_go(trip)?, labels_a_cell })
    }

    /// A path, and what it has used at its end.
    pub fn path(
        &self,
        trip: &Trip,
        used_at_start: f64,
        end_charge: impl Fn(Index) -> f64,
    ) -> Result<Option<(Path, f64)>, Error> {
        let _running = journal::begin("coarse labels");
        let grain = self.budget.limit / self.labels_a_cell;
        let is_first_to_meet =
            |label: Label, need| self.has(label.used, need) && !self.has(label.least_used, need);
        let keeps = |label: Label| {
            if is_distinct(label, grain) {
                self.can_finish(label)
            } else {
                self.needs.at(label.at).any(|need| is_first_to_meet(label, need))
            }
        };
        let labels = labels(self.problem, self.budget, false, keeps);
        Labels { trip, used_at_start, memory_limit: MemoryLimit::NONE, ..labels }
            .route(&self.to_go, end_charge)
    }

    #[inline]
    pub fn can_finish(&self, label: Label) -> bool {
        self.has(label.used, self.needs.least(label.at))
    }

    /// The label's sum and the wave's add the same drains in other orders.
    #[inline]
    fn has(&self, used: f64, need: f64) -> bool {
        (used + need) * (1.0 - SAME_USE) <= self.budget.limit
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
    let uses = range::uses(problem.trip, budget)?;
    let grain = budget.limit / labels_a_cell;
    let keeps = |label: Label| {
        let is_first_to_meet =
            |record: f64| (label.used..label.least_used).contains(&(record * (1.0 + STEP_SLACK)));
        is_distinct(label, grain) || uses.at(label.at).any(is_first_to_meet)
    };
    Labels { memory_limit: MemoryLimit::NONE, ..labels(problem, budget, false, keeps) }
        .field(report)
}

/// The exact cost from every cell to the goals, with no budget.
fn cost_to_go(trip: Trip) -> Result<Wave, Error> {
    let mut wave = plain::wave(trip.reversed().without_goals())?;
    wave.run(f64::INFINITY, None)?;
    Ok(wave)
}

/// A refill always counts, since the label before it may be able to do nothing else.
#[inline]
fn is_distinct(label: Label, grain: f64) -> bool {
    label.used + grain < label.least_used || label.used == 0.0
}
