//! A query, checked and in the kernels' terms.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use crate::frontier::{Memo, MemoryLimit};
use crate::index::{Prepared, StationGraph};
use crate::kernels::Trip;
use crate::kernels::jump::JumpMap;
use crate::model::tolerance::{CLOSED, MARGIN, NARROWEST_GAP, WIDEST_GAP};
use crate::model::{Budget, Error, Index, Metric, StepModel, Via, Vias};

/// The stations in range of each station, with the drain to each. The key has the bits of the range.
///
/// A search runs the same whether it finds them here or looks for them, so an answer never depends
/// on what was asked before. Only a map with few stations uses it, which bounds its memory.
pub(crate) type RangeMemo = Memo<BTreeMap<(Index, u64), Vec<(Index, f64)>>>;

#[derive(Clone, Copy)]
pub(crate) struct Problem<'a> {
    pub trip: Trip<'a>,
    pub vias: Vias<'a>,
    /// As the query has them, up to the first that is closed.
    pub given_vias: &'a [Via],
    /// Whether the query has a via that is closed, and so has no route.
    pub has_closed_via: bool,
    pub budget: Option<Budget<'a>>,
    /// Whether the budget's stations differ from the grid's.
    pub has_other_stations: bool,
    pub end_safe: bool,
    pub gap: f64,
    /// Whether the question would accept a gap, so that an error may advise it.
    pub may_take_gap: bool,
    /// Dearer routes do not count, and are not looked for. It includes the allowance for rounding, and leaves
    /// out the times of the stops, so it may be negative.
    pub max_cost: f64,
    /// In MiB.
    pub memory_limit: usize,
    /// Made when jump point search first needs it.
    pub jump_map: &'a OnceLock<Arc<JumpMap>>,
    /// If not, the jump map may differ from the board's walls.
    pub may_jump: bool,
    pub range_memo: &'a RangeMemo,
    pub prepared: Option<&'a Prepared>,
}

/// When a cost is near enough to its lower bound.
#[derive(Clone, Copy)]
pub(crate) struct Accuracy {
    /// Bounds up to this multiple of each other differ by rounding alone.
    pub same: f64,
    /// A cost is good enough at this multiple of its lower bound.
    pub enough: f64,
    pub has_gap: bool,
}

impl<'a> Problem<'a> {
    pub fn with_goals(&self, goals: &'a [Index]) -> Self {
        Self { trip: Trip { goals, ..self.trip }, ..*self }
    }

    pub fn unbudgeted(&self) -> Self {
        Self { budget: None, ..*self }
    }

    /// The problem of the lightest route, with no budget and no max cost. An index guides its
    /// searches by cost, so it is left out under a metric that does not count all of that.
    pub(super) fn plain_by(&self, metric: Metric) -> Self {
        let prepared = self.prepared.filter(|_| metric.cost >= 1.0);
        Self {
            trip: self.trip.by(metric),
            budget: None,
            max_cost: f64::INFINITY,
            prepared,
            ..*self
        }
    }

    /// The same problem under another model of its grid and budget.
    pub(super) fn under(&self, model: &'a StepModel) -> Self {
        let trip = Trip { board: self.trip.board.under(model), ..self.trip };
        let budget = self.budget.map(|budget| Budget { refill_rate: model.refill_rate, ..budget });
        Self { trip, budget, ..*self }
    }

    /// Whether the costs of routes are free of rounding.
    pub fn is_exact(&self) -> bool {
        let board = &self.trip.board;
        self.budget.map_or(board.scale, |budget| budget.cost_scale(board)).exact
    }

    /// Whether every step drains in proportion to its cost, so that the cheapest path drains least.
    pub(super) fn is_proportional(&self) -> bool {
        self.trip.board.model.is_proportional()
    }

    pub(super) fn accuracy(&self) -> Accuracy {
        let same = if self.is_exact() { 1.0 } else { 1.0 + CLOSED };
        let has_gap = self.gap >= NARROWEST_GAP;
        let with_gap = 1.0 + self.gap.min(WIDEST_GAP) * (1.0 - MARGIN);
        Accuracy { same, enough: if has_gap { with_gap } else { same }, has_gap }
    }

    /// The limit for a search that a gap could spare some labels, or for one that it could not.
    pub(super) fn memory_limit(&self, gap_helps: bool) -> MemoryLimit {
        MemoryLimit::new(self.memory_limit, gap_helps && self.may_take_gap)
    }

    /// The index's graph, unless the query has other stations or another reserve than it was built for, or goals whose end
    /// charges may differ.
    pub(super) fn station_graph(&self) -> Option<&'a StationGraph> {
        let fits = self.is_proportional()
            && !self.has_other_stations
            && self.budget.is_some_and(|budget| budget.reserve == self.trip.board.model.reserve)
            && !(self.end_safe && self.trip.goals.len() > 1);
        self.prepared?.station_graph().filter(|_| fits)
    }

    #[inline]
    pub(super) fn jump_map(&self) -> Result<&'a JumpMap, Error> {
        if let Some(map) = self.jump_map.get() {
            return Ok(map);
        }
        // Made outside the lock, which a forked process could otherwise wait on for ever.
        let board = &self.trip.board;
        let map = Arc::new(JumpMap::new(&board.layout, board.costs, self.trip.watch)?);
        Ok(self.jump_map.get_or_init(|| map))
    }
}
