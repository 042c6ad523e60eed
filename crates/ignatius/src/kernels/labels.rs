//! Label setting, the general search under a budget that refills in full. It knows steps only through
//! the board, so it handles every feature but a refill rate.
//!
//! A label is one way of arriving at a cell: a cost, and the budget used since it was last full.
//! A cell may need several, since a dearer arrival with more left can be the only one that gets
//! through. Labels leave the queue in order of cost plus a consistent heuristic, so those of one
//! cell leave in order of cost. A label is therefore dominated unless it has used less than every
//! label taken at its cell before, and that is one comparison.

use super::horizon::Horizon;
use super::{Heuristic, Trip};
use crate::frontier::{Entry, Frontier, Lease, MemoryLimit, Ties};
use crate::model::tolerance::MARGIN;
use crate::model::{Budget, Error, Index, Move, Path, Step, inlined};

pub(crate) struct Labels<'a, Keeps> {
    pub trip: &'a Trip<'a>,
    pub budget: &'a Budget<'a>,
    pub used_at_start: f64,
    /// Labels that must cost more are not taken.
    pub max_cost: f64,
    pub memory_limit: MemoryLimit,
    /// Whether to keep a label that is not dominated. The answer is the best of those that are kept.
    pub keeps: Keeps,
}

#[derive(Clone, Copy)]
pub(crate) struct Label {
    pub at: Index,
    pub cost: f64,
    pub used: f64,
    /// The least that a label before it has used at its cell.
    pub least_used: f64,
}

impl<Keeps: Fn(Label) -> bool> Labels<'_, Keeps> {
    /// A cheapest path, with no refills placed, and what it has used at its end. `end_charge` gives
    /// what must be in hand at a cell for it to be an end, or infinity.
    pub fn route(
        &self,
        heuristic: &impl Heuristic,
        end_charge: impl Fn(Index) -> f64,
    ) -> Result<Option<(Path, f64)>, Error> {
        let mut frontier = Lease::<Frontier>::new();
        let arrives = |label: Label| label.used + end_charge(label.at) <= self.budget.limit;
        let Some(end) = self.search(heuristic, &mut frontier, arrives)? else { return Ok(None) };
        Ok(Some((Path::traced(&self.trip.board, frontier.arrivals(&end))?, end.value)))
    }

    /// Reports every label, cheapest first.
    pub fn field(&self, mut report: impl FnMut(Label)) -> Result<(), Error> {
        let never = |label| {
            report(label);
            false
        };
        self.search(&self.trip.board.lower_bound(&[]), &mut Lease::new(), never).map(drop)
    }

    /// Shows `accepts` each label that is kept, in order, and returns the first that it takes. Labels
    /// that cannot lead to a goal may be left out.
    fn search(
        &self,
        heuristic: &impl Heuristic,
        frontier: &mut Frontier,
        mut accepts: impl FnMut(Label) -> bool,
    ) -> Result<Option<Entry>, Error> {
        let Self { trip, budget, used_at_start, max_cost, memory_limit, .. } = *self;
        let board = &trip.board;
        frontier.reset(board.layout.len(), budget.cost_scale(board), Ties::for_labels(board))?;
        for &start in trip.starts {
            frontier.push(Entry::start(heuristic.to_go(start), used_at_start, start));
        }
        let (mut horizon, margin) = (Horizon::new(trip, budget), budget.margin());
        // The least drain for each unit of Manhattan distance.
        let slant = board.model.diagonal.map_or(1.0, |diagonal| diagonal / 2.0);
        let least_drain = (1.0 - MARGIN) * slant * budget.drain_scale.least;
        while let Some(label) = frontier.pop(trip.watch)?
            && label.key <= max_cost.min(f64::MAX)
        {
            let at = label.at as Index;
            let used = if budget.refills_freely(at) { 0.0 } else { label.value };
            if used >= frontier.best(at) * margin {
                continue;
            }
            let cost = (label.key - heuristic.to_go(at)).max(0.0);
            let new = Label { at, cost, used, least_used: frontier.best(at) };
            if !(self.keeps)(new) {
                continue;
            }
            frontier.set_best(at, used);
            if accepts(new) {
                return Ok(Some(Entry { value: used, ..label }));
            }
            let parent = frontier.keep(&label)?;
            if parent % 4096 == 4095 {
                frontier.keep_within(memory_limit, 0)?;
            }
            if used > 0.0 && budget.stations.contains(at) {
                let key = label.key + budget.refill_time;
                frontier.push(Entry { key, value: 0.0, at: label.at, parent, by: Move::NONE });
            }
            horizon.advance(1, |station| frontier.best(station).is_finite())?;
            let steps_to_go = || horizon.least_steps(board.layout.split(at)) as f64;
            if horizon.is_measured() && used + steps_to_go() * least_drain > budget.limit {
                continue;
            }
            let useful = inlined(
                #[inline(always)]
                |step: Step| {
                    let used = board.used_after(used, step);
                    (used <= budget.limit) & (used < frontier.best(step.to) * margin)
                },
            );
            for step in board.steps(at, useful) {
                let (cost, value) = (cost + board.weight(step), board.used_after(used, step));
                let after = if budget.refills_freely(step.to) { 0.0 } else { value };
                let least_used = frontier.best(step.to);
                if !(self.keeps)(Label { at: step.to, cost, used: after, least_used }) {
                    continue;
                }
                let key = cost + heuristic.to_go(step.to);
                frontier.push(Entry { key, value, at: step.to as u32, parent, by: step.by });
            }
        }
        Ok(None)
    }
}
