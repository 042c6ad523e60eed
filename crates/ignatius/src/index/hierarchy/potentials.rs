//! Landmarks for the core, in both directions.
//!
//! A *potential* rises along no arc by more than the arc weighs. The weight from a landmark is one, and so
//! is a constant less the weight to it. So from a node to any other is at least the greatest rise.

use super::{BACKWARD, FORWARD, Hierarchy};
use crate::frontier::{Frontier, ROOT, Ties, cores};
use crate::index::landmarks::{Distances, LANES, on_rims};
use crate::index::regions::Regions;
use crate::kernels::Trip;
use crate::model::{Error, Index, Scale, memory};

/// A node's potentials from the landmarks, and to them.
pub(super) type Lanes = [Distances; 2];

#[derive(Default)]
pub(super) struct Potentials {
    /// For each node of the core, in whole `unit`s.
    table: Vec<Lanes>,
    unit: u64,
    /// What a straight step over the usual ground weighs.
    step: f64,
}

impl Potentials {
    /// `core` has the cell of each node of the core.
    pub fn new(
        hierarchy: &Hierarchy,
        core: &[u32],
        trip: &Trip,
        regions: &Regions,
    ) -> Result<Self, Error> {
        let mut potentials = Self { table: Vec::new(), unit: 1, step: hierarchy.base.typical };
        let measure = |lane: usize, direction: usize| {
            let landmarks = on_rims(trip, regions, core.iter().map(|&at| at as Index), lane)?;
            potentials.flood(hierarchy, &landmarks, direction, trip)
        };
        let mut sample = measure(0, FORWARD)?;
        sample.retain(|weight| weight.is_finite());
        sample.sort_unstable_by(f64::total_cmp);
        // A few very dear cells should not coarsen the rest: their lanes saturate, which is safe.
        let furthest = sample.get(sample.len() * 99 / 100).copied().unwrap_or(0.0);
        let unit = (1.5 * furthest / f64::from(u16::MAX)).ceil().max(1.0);
        let column = |number: usize| {
            let (lane, direction) = (number % LANES, number / LANES);
            let flip = if direction == BACKWARD { u16::MAX } else { 0 };
            Ok(memory::collect(
                measure(lane, direction)?.into_iter().map(|weight| (weight / unit) as u16 ^ flip),
            )?)
        };
        let columns = cores::map(2 * LANES, column)?;
        let lanes = |node: usize| {
            [FORWARD, BACKWARD].map(|side| {
                Distances(std::array::from_fn(|lane| columns[side * LANES + lane][node]))
            })
        };
        (potentials.table, potentials.unit) =
            (memory::collect((0..core.len()).map(lanes))?, unit as u64);
        Ok(potentials)
    }

    /// Each core node's weight from the nearest of some cells of the core, or to it.
    fn flood(
        &self,
        hierarchy: &Hierarchy,
        cells: &[Index],
        direction: usize,
        trip: &Trip,
    ) -> Result<Vec<f64>, Error> {
        let (first, len) = (hierarchy.first_of_core, hierarchy.nodes() - hierarchy.first_of_core);
        // Memory of its own, which the thread would otherwise keep.
        let frontier = &mut Frontier::default();
        frontier.reset(len, self.scale(10.0), Ties::Newest)?;
        cells.iter().for_each(|&at| {
            frontier.offer(hierarchy.node_of[at] as usize - first, 0.0, ROOT, || 0.0)
        });
        while let Some(entry) = frontier.take(trip.watch)? {
            for arc in hierarchy.arcs(first + entry.at as usize, direction) {
                frontier.offer(
                    arc.to as usize - first,
                    entry.value + f64::from(arc.weight),
                    ROOT,
                    || 0.0,
                );
            }
        }
        Ok(memory::collect((0..len).map(|node| frontier.best(node)))?)
    }

    /// For a search whose keys rise by about so many steps at a time.
    pub fn scale(&self, steps: f64) -> Scale {
        Scale { most: f64::MAX, typical: steps * self.step, ..Scale::ONES }
    }

    /// The potentials of the goals, given the nodes of the core that lead to them, with their weights.
    pub fn of_goals(&self, exits: impl Iterator<Item = (usize, u64)>) -> Lanes {
        let mut least = [Distances([u16::MAX; LANES]); 2];
        for (node, weight) in exits {
            let rest = u16::try_from(weight / self.unit).unwrap_or(u16::MAX);
            for (least, lanes) in least.iter_mut().zip(&self.table[node]) {
                least.0 = std::array::from_fn(|lane| {
                    least.0[lane].min(lanes.0[lane].saturating_add(rest))
                });
            }
        }
        least
    }

    /// No way from a node of the core to the goals weighs less.
    #[inline(always)]
    pub fn to_go(&self, node: usize, goals: &Lanes) -> f64 {
        let [from, to] = &self.table[node];
        let rise = goals[FORWARD].excess_over(from).max(goals[BACKWARD].excess_over(to));
        // Rounding may have added all but a whole unit.
        ((u64::from(rise) * self.unit).saturating_sub(self.unit - 1)) as i64 as f64
    }
}
