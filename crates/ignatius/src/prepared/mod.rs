//! The optional index. It is immutable and only ever speeds a search up; an edit drops it.

mod highways;
mod landmarks;
mod legs;
mod regions;

use std::sync::{Mutex, PoisonError};

use highways::Highways;
use landmarks::Landmarks;
pub(crate) use landmarks::Sighting;
pub(crate) use legs::Legs;
use regions::Regions;

use crate::search::Trip;

/// A larger map, padding included, gets neither highways nor landmarks: they would take over 5 GB.
const MOST_CELLS: usize = 80_000_000;

pub(crate) struct Prepared {
    pub regions: Regions,
    /// There are never both highways and landmarks.
    pub highways: Option<Highways>,
    pub landmarks: Option<Landmarks>,
    pub legs: Option<Legs>,
}

impl Prepared {
    /// `blank` is a trip with no ends. `listener` hears what share of the work is done.
    pub fn new(blank: &Trip, listener: &(dyn Fn(f64) + Sync)) -> Self {
        let progress = Progress { listener, done: Mutex::new(0.0) };
        let regions = Regions::new(&blank.board);
        let affordable = blank.board.layout.len() <= MOST_CELLS;
        let on_highways = blank.budget.is_none() && Highways::suit(&blank.board);
        let highways =
            (affordable && on_highways).then(|| Highways::new(&blank.board, &regions, &progress));
        let landmarks =
            (affordable && !on_highways).then(|| Landmarks::new(blank, &regions, &progress));
        let legs = Legs::new(blank);
        listener(1.0);
        Self { regions, highways, landmarks, legs }
    }
}

struct Progress<'a> {
    listener: &'a (dyn Fn(f64) + Sync),
    done: Mutex<f64>,
}

impl Progress<'_> {
    fn add(&self, share: f64) {
        let mut done = self.done.lock().unwrap_or_else(PoisonError::into_inner);
        *done += share;
        (self.listener)(done.min(1.0));
    }
}
