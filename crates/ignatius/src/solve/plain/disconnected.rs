//! Noticing that an end is walled in. A search from the other end would cross all the rest of the map
//! to learn that, so a flood fill runs beside it on a small share of its time, and stops it.

use std::sync::{Mutex, PoisonError};

use super::choice::Facts;
use crate::frontier::Watch;
use crate::index::Prepared;
use crate::kernels::Trip;
use crate::kernels::fill::{self, Fill, Verdict};
use crate::model::{Error, Path};
use crate::solve::probe::{self, Event};
use crate::solve::problem::Problem;

/// A smaller map is searched whole in about the time that a fill takes to find a closed room.
const LEAST_CELLS: usize = 4096;

/// The fill takes so many words each time that the search polls, and far more once that is overdue.
const WORDS_A_POLL: usize = 3;
const WORDS_WHEN_OVERDUE: usize = 32;

/// A search is overdue once its polls, times this, exceed the square of its trip's steps.
const AREA_A_POLL: f64 = 500.0;

/// Runs a search for a route, unless walls are known to part its ends, or until they are.
#[inline(always)]
pub(crate) fn unless_disconnected(
    problem: &Problem,
    search: impl FnOnce(&Problem) -> Result<Option<Path>, Error>,
) -> Result<Option<Path>, Error> {
    let trip = &problem.trip;
    if problem.prepared.is_some_and(|prepared| prepared.separates(trip)) {
        return Ok(None);
    }
    let needs_fill = trip.board.layout.cells() >= LEAST_CELLS
        && fill::handles(trip.board.features)
        && !problem.prepared.is_some_and(Prepared::knows_regions);
    if !needs_fill {
        return search(problem);
    }
    let beside = Mutex::new(FillBeside::default());
    let on_poll = || {
        trip.watch.on_poll.map_or(Ok(()), |outer| outer())?;
        beside.lock().unwrap_or_else(PoisonError::into_inner).advance(trip)
    };
    let watch = &Watch { on_poll: Some(&on_poll), ..*trip.watch };
    match search(&Problem { trip: Trip { watch, ..*trip }, ..*problem }) {
        Err(Error::Disconnected) => {
            probe::note(Event::Disconnected);
            Ok(None)
        }
        outcome => outcome,
    }
}

#[derive(Default)]
struct FillBeside<'a> {
    /// Made at the first poll, which a short search never comes to.
    fill: Option<Fill<'a>>,
    polls: usize,
    verdict: Option<Verdict>,
}

impl<'a> FillBeside<'a> {
    fn advance(&mut self, trip: &Trip<'a>) -> Result<(), Error> {
        self.polls += 1;
        // Ever more work, ever more seldom, keeps it out of the search's caches.
        if self.verdict.is_none() && self.polls.is_power_of_two() {
            let fill = match &mut self.fill {
                Some(fill) => fill,
                none => none.insert(Fill::new(trip)?),
            };
            let steps = Facts::of(&Trip { starts: &trip.starts[..1], ..*trip }).steps_apart;
            let is_overdue = self.polls as f64 * AREA_A_POLL > steps * steps;
            let words = if is_overdue { WORDS_WHEN_OVERDUE } else { WORDS_A_POLL };
            self.verdict = fill.advance(self.polls.div_ceil(2) * words)?;
        }
        match self.verdict {
            Some(Verdict::ShutIn(_)) => Err(Error::Disconnected),
            _ => Ok(()),
        }
    }
}
