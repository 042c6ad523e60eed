//! The order of many vias: a travelling salesman's path with two fixed ends. These know nothing of grids.

mod bound;
mod search;

pub(crate) use bound::least_cost;
pub(crate) use search::Tour;

use crate::model::{OutOfMemory, memory};

/// The cost from each node to each other, which may be infinite. A path begins at the first node, and ends at the
/// last.
pub(crate) struct Table {
    pub len: usize,
    /// Row by row.
    pub costs: Vec<f64>,
}

impl Table {
    pub fn new(len: usize) -> Result<Self, OutOfMemory> {
        Ok(Self { len, costs: memory::filled(f64::INFINITY, len * len)? })
    }

    #[inline(always)]
    pub fn get(&self, from: usize, to: usize) -> f64 {
        self.costs[from * self.len + to]
    }

    pub fn row(&self, from: usize) -> &[f64] {
        &self.costs[from * self.len..][..self.len]
    }

    /// Lowers each cost to that of the cheapest way through other nodes, as Floyd and Warshall do.
    pub fn close(&mut self) {
        for middle in 1..self.len - 1 {
            let onward = self.row(middle).to_vec();
            for row in self.costs.chunks_mut(self.len).filter(|row| row[middle].is_finite()) {
                let so_far = row[middle];
                for (cost, &rest) in row.iter_mut().zip(&onward) {
                    *cost = if so_far + rest < *cost { so_far + rest } else { *cost };
                }
            }
        }
    }
}
