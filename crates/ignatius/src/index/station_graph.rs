//! The station graph, for budgets where a step's drain is in proportion to its cost.
//!
//! There the cheapest way between two refills also drains least, so one flood from a station gives
//! the exact cost of every leg that a full budget allows. A search for a chain of legs reads these
//! rows in place of flooding for them.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::Flood;
use crate::frontier::cores;
use crate::kernels::{Trip, each_cell};
use crate::model::{Budget, Error, Index, memory};

/// Past this many stations in range of the average cell, the graph is abandoned. Refills are then
/// so easy to come by that a search heads straight for the goal.
const MOST_OVERLAP: usize = 32;

/// Likewise past this many cells in range of the average station, since each query floods as many.
const MOST_RANGE: usize = 1 << 16;

pub(crate) struct StationGraph {
    /// Sorted.
    stations: Vec<Index>,
    /// For each station, the others in range, with the cost of going there.
    rows: Vec<Vec<(Index, f64)>>,
}

impl StationGraph {
    /// `None` if it would not pay.
    pub(super) fn new(trip: &Trip, budget: &Budget, flood: Flood) -> Result<Option<Self>, Error> {
        let board = &trip.board;
        if !board.model.is_proportional() || budget.refill_rate.is_some() {
            return Ok(None);
        }
        let (stations, range) = (budget.open_stations(board)?, budget.cost_range(board, 0.0));
        let cells = board.layout.cells();
        // An edge counts as 32 cells of work, so the edges take at most 16 bytes a cell.
        let limit =
            cells.saturating_mul(MOST_OVERLAP).min(stations.len().saturating_mul(MOST_RANGE));
        let work = AtomicUsize::new(0);
        let is_abandoned = || work.load(Ordering::Relaxed) > limit;
        let mut rows = memory::filled(Vec::new(), stations.len())?;
        cores::each(&mut rows, 16, |number, row| {
            let station = stations[number];
            if is_abandoned() {
                return Ok(());
            }
            let (mut flooded, mut room) = (0, Ok(()));
            let report = |at: Index, cost: f64| {
                flooded += 1;
                if at != station && budget.stations.contains(at) {
                    room = room.and(memory::push(row, (at, cost)));
                }
            };
            flood(&Trip { starts: &[station], ..*trip }, range, &mut each_cell(report))?;
            work.fetch_add(flooded + 32 * (row.len() + 2), Ordering::Relaxed);
            room.map_err(Error::from)
        })?;
        Ok((!is_abandoned()).then_some(Self { stations, rows }))
    }

    pub fn row(&self, station: Index) -> &[(Index, f64)] {
        self.stations.binary_search(&station).map_or(&[], |number| &self.rows[number])
    }
}
