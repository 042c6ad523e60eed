//! A *dock* is a few stations that touch. They share a survey, and their legs share their
//! [bounds](super::siblings).

use rustc_hash::FxHashMap;

use crate::model::{Board, Budget, Index, OutOfMemory, memory};

/// A dock holds the stations up to so many rows and columns from its first.
const REACH: usize = 5;
/// Fewer have too little work to share.
const LEAST: usize = 3;

#[derive(Default)]
pub(crate) struct Docks {
    /// The cells of each, sorted.
    all: Vec<Vec<Index>>,
    numbers: FxHashMap<Index, usize>,
}

impl Docks {
    /// `open` has the open stations, sorted.
    pub fn new(board: &Board, budget: &Budget, open: &[Index]) -> Result<Self, OutOfMemory> {
        let (mut docks, layout) = (Self::default(), board.layout);
        let is_station = |at| budget.stations.contains(at) && board.costs.is_open(at);
        for &first in open {
            let touches = is_station(first + 1) || is_station(first + layout.stride);
            if !touches || docks.numbers.contains_key(&first) {
                continue;
            }
            let (top, middle) = layout.cell(first);
            let rows = top..layout.rows.min(top + REACH + 1);
            let cols = middle.saturating_sub(REACH)..layout.cols.min(middle + REACH + 1);
            let near = rows.flat_map(|row| cols.clone().map(move |col| layout.index((row, col))));
            let cells = Vec::from_iter(
                near.filter(|at| is_station(*at) && !docks.numbers.contains_key(at)),
            );
            if cells.len() < LEAST {
                continue;
            }
            memory::reserve(&mut docks.numbers, cells.len())?;
            docks.numbers.extend(cells.iter().map(|&at| (at, docks.all.len())));
            memory::push(&mut docks.all, cells)?;
        }
        Ok(docks)
    }

    /// How many stations there are, if each dock counts as one.
    pub fn count(&self, budget: &Budget) -> usize {
        budget.stations.count() - self.numbers.len() + self.all.len()
    }

    /// The cells of a station's dock, if it has one.
    pub(super) fn of(&self, station: Index) -> Option<&[Index]> {
        Some(&self.all[*self.numbers.get(&station)?])
    }
}
