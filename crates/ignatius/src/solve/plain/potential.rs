//! A *potential* is a consistent heuristic for the cost, or the drain, to some goals with no budget.
//! Since it is consistent, the drop in its value from one cell to another is a lower bound on any path
//! between the two.

use crate::kernels::{Heuristic, Trip, Wave};
use crate::model::{Error, Index, Octile, Path};

pub(crate) struct Potential<'a> {
    octile: Octile,
    backward: Option<Backward<'a>>,
}

/// A* from the goals towards the starts.
struct Backward<'a> {
    wave: Wave<'a>,
    to_starts: Octile,
    /// The wave's next key.
    front: f64,
}

impl<'a> Potential<'a> {
    /// From the board's lower bound alone.
    pub fn by_lower_bound(trip: &Trip) -> Self {
        Self { octile: trip.board.lower_bound(trip.goals), backward: None }
    }

    /// From a backward wave, as far as it has come.
    pub fn of_wave(mut wave: Wave<'a>) -> Result<Self, Error> {
        let trip = wave.trip().reversed();
        let front = wave.next_key()?;
        let to_starts = trip.board.lower_bound(trip.starts);
        Ok(Self {
            backward: Some(Backward { wave, to_starts, front }),
            ..Self::by_lower_bound(&trip)
        })
    }

    /// A lightest path from a cell that the wave has settled, if there is a wave.
    pub fn path(&self, from: Index) -> Result<Option<Path>, Error> {
        self.backward.as_ref().map(|backward| backward.wave.path(from)).transpose()
    }

    /// A cell's value, unless that is only the octile distance.
    #[inline]
    pub fn by_wave(&self, at: Index) -> Option<f64> {
        let Backward { wave, to_starts, front, .. } = self.backward.as_ref()?;
        // A cell that the wave has not settled has a key at or past its front.
        Some(wave.amount(at).min(front - to_starts.to_go(at)).max(self.octile.to_go(at)))
    }

    pub fn least(&self, cells: &[Index]) -> f64 {
        cells.iter().map(|&at| self.to_go(at)).fold(f64::INFINITY, f64::min)
    }

    pub fn most(&self, cells: &[Index]) -> f64 {
        cells.iter().map(|&at| self.to_go(at)).fold(0.0, f64::max)
    }
}

impl Heuristic for Potential<'_> {
    #[inline]
    fn to_go(&self, at: Index) -> f64 {
        self.by_wave(at).unwrap_or_else(|| self.octile.to_go(at))
    }
}
