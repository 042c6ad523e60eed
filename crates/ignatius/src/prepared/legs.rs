//! The graph of stations, for budgets where a step's drain is in proportion to its cost.
//!
//! There the cheapest way between two refills also drains least, so every leg of a cheapest route
//! is a plain cheapest route. The graph has an edge for each leg that a full budget allows.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use crate::Drain;
use crate::grid::Index;
use crate::search::{Scratch, Trip, each_cell};

/// Past this many stations in range of the average cell, the graph is abandoned. Refills are then
/// so easy to come by that label search heads straight for the goal.
const MOST_OVERLAP: usize = 32;

/// Likewise past this many cells in range of the average station, since each query floods as many.
const MOST_RANGE: usize = 1 << 16;

pub(crate) struct Legs {
    /// Sorted.
    stations: Vec<Index>,
    /// For each station, the others in range, with the cost of going there.
    edges: Vec<Vec<(Index, f64)>>,
    pub cost_per_drain: f64,
}

impl Legs {
    pub fn new(blank: &Trip) -> Option<Self> {
        let (board, budget) = (blank.board, blank.budget?);
        let cost_per_drain = match board.rules.drain {
            _ if !board.layers.drains.is_empty() => return None,
            Drain::Cost => 1.0,
            Drain::Distance => board.uniform_cost()?,
        };
        // Whole drains get no allowance for rounding, but the costs that stand for them may need one.
        let rounds = budget.exact && !board.cost_scale().exact;
        let cost_per_drain = cost_per_drain * if rounds { 1.0 + 1e-11 } else { 1.0 };
        let stations = budget.open_stations(&board);
        let cells = board.layout.cells();
        // An edge counts as 32 cells of work, so the edges take at most 16 bytes a cell.
        let limit =
            cells.saturating_mul(MOST_OVERLAP).min(stations.len().saturating_mul(MOST_RANGE));
        let work = AtomicUsize::new(0);
        let edges_from = |&station: &Index| {
            let (mut edges, mut flooded) = (Vec::new(), 0);
            let report = |at: Index, cost: f64| {
                flooded += 1;
                edges.extend((at != station && budget.stations.contains(at)).then_some((at, cost)));
            };
            let trip = Trip { starts: &[station], ..*blank };
            Scratch::with(|scratch| {
                trip.flood_freely(budget.limit * cost_per_drain, scratch, each_cell(report))
            });
            let spent = flooded + 32 * (edges.len() + 2);
            (work.fetch_add(spent, Ordering::Relaxed) + spent <= limit).then_some(edges)
        };
        let edges = stations.par_iter().map(edges_from).collect::<Option<_>>()?;
        Some(Self { stations, edges, cost_per_drain })
    }

    pub fn from(&self, station: Index) -> &[(Index, f64)] {
        self.stations.binary_search(&station).map_or(&[], |number| &self.edges[number])
    }
}
