//! How far it is, at least, to anything still worth reaching.
//!
//! The first label at a station is the cheapest way to refill there. So a label is of no use unless
//! it can reach a goal, or a station that no label has reached yet. Behind the front of a search
//! there is neither, and that is where most labels would otherwise grow.

use super::Trip;
use crate::model::{Bits, Budget, Features, Index, Layout, OutOfMemory, memory};

/// Distances are kept for a lattice of points this many cells apart.
const PITCH: usize = 8;

pub(super) struct Horizon<'a> {
    layout: Layout,
    goals: &'a [Index],
    stations: &'a Bits,
    /// The stations not reached by the last update.
    ahead: Vec<Index>,
    /// Each lattice point's Manhattan distance to the nearest target, row by row. It is empty until
    /// the search is large enough to pay for it.
    distances: Vec<u32>,
    width: usize,
    labels_to_update: usize,
}

/// A refill must fill the budget in a fixed time, or a later arrival at a station could be better.
fn handles(features: Features) -> bool {
    let handled = Features::DIAGONALS
        | Features::CUT_CORNERS
        | Features::LONG_DIAGONALS
        | Features::SCALED
        | Features::VARIED
        | Features::WIDE_COSTS
        | Features::MEAN
        | Features::OTHER_DRAINS
        | Features::OWN_DRAINS
        | Features::MIXED_DRAINS
        | Features::REFILL_TIME;
    handled.contains(features)
}

impl<'a> Horizon<'a> {
    /// With no goals, every cell is worth reaching.
    pub fn new(trip: &Trip<'a>, budget: &Budget<'a>) -> Self {
        let layout = trip.board.layout;
        let prunes = !trip.goals.is_empty() && handles(trip.board.model.features);
        Self {
            layout,
            goals: trip.goals,
            stations: budget.stations,
            ahead: Vec::new(),
            distances: Vec::new(),
            width: layout.cols / PITCH + 2,
            labels_to_update: if prunes { interval(&layout) } else { usize::MAX },
        }
    }

    /// Counts labels taken, and now and then asks which stations they have reached.
    #[inline(always)]
    pub fn advance(
        &mut self,
        labels: usize,
        is_reached: impl Fn(Index) -> bool,
    ) -> Result<(), OutOfMemory> {
        self.labels_to_update = self.labels_to_update.saturating_sub(labels);
        if self.labels_to_update == 0 {
            if !self.is_measured() {
                self.ahead = memory::with_room(self.stations.count())?;
                self.stations.iter().for_each(|station| self.ahead.push(station));
                self.distances = memory::zeroed((self.layout.rows / PITCH + 2) * self.width)?;
            }
            self.ahead.retain(|&station| !is_reached(station));
            self.measure();
            self.labels_to_update =
                interval(&self.layout) + 4 * (self.ahead.len() + self.goals.len());
        }
        Ok(())
    }

    fn measure(&mut self) {
        self.distances.fill(u32::MAX - PITCH as u32);
        for &target in self.ahead.iter().chain(self.goals) {
            let (row, col) = self.layout.split(target);
            for (down, across) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                let point = (row / PITCH + down, col / PITCH + across);
                let distance = row.abs_diff(point.0 * PITCH) + col.abs_diff(point.1 * PITCH);
                let known = &mut self.distances[point.0 * self.width + point.1];
                *known = (distance as u32).min(*known);
            }
        }
        // Manhattan distance spreads along columns and rows independently. Turning the lattice
        // half round lets one pass serve for the other two directions too.
        for _ in 0..2 {
            let mut above: &[u32] = &[];
            for row in self.distances.chunks_mut(self.width) {
                row.iter_mut()
                    .zip(above)
                    .for_each(|(here, above)| *here = (above + PITCH as u32).min(*here));
                row.iter_mut().fold(u32::MAX, |left, here| {
                    *here = left.min(*here);
                    *here + PITCH as u32
                });
                above = row;
            }
            self.distances.reverse();
        }
    }

    /// Until it is, every bound is 0.
    #[inline(always)]
    pub fn is_measured(&self) -> bool {
        !self.distances.is_empty()
    }

    /// A Manhattan distance that no target is nearer than, for a row and column as
    /// [`Layout::split`] gives them.
    #[inline(always)]
    pub fn least_steps(&self, (row, col): (usize, usize)) -> usize {
        let point = ((row + PITCH / 2) / PITCH, (col + PITCH / 2) / PITCH);
        let off = row.abs_diff(point.0 * PITCH) + col.abs_diff(point.1 * PITCH);
        self.distances
            .get(point.0 * self.width + point.1)
            .map_or(0, |&steps| (steps as usize).saturating_sub(off))
    }
}

/// So many labels between two updates keep the updates to a tenth of the work.
fn interval(layout: &Layout) -> usize {
    (layout.len() / 40).max(64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bound_is_never_too_high_and_at_most_two_pitches_too_low() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..100 {
            let layout = Layout::new(rng.usize(1..50), rng.usize(1..50)).unwrap();
            let mut place = || layout.index((rng.usize(..layout.rows), rng.usize(..layout.cols)));
            let (goal, ahead, reached, mut stations) = (place(), place(), place(), Bits::default());
            stations.set(ahead, true);
            stations.set(reached, true);
            let width = layout.cols / PITCH + 2;
            let mut horizon = Horizon {
                layout,
                goals: &[goal],
                stations: &stations,
                ahead: vec![],
                distances: vec![],
                width,
                labels_to_update: 1,
            };
            horizon.advance(1, |station| station != ahead).unwrap();
            for here in layout.indices().map(|at| layout.split(at)) {
                let [first, second] = [goal, ahead]
                    .map(|at| layout.split(at))
                    .map(|there| here.0.abs_diff(there.0) + here.1.abs_diff(there.1));
                let bound = horizon.least_steps(here);
                assert!((bound..=bound + 2 * PITCH).contains(&first.min(second)));
            }
        }
    }
}
