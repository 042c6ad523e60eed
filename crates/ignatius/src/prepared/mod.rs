//! The optional index. It is immutable and only ever speeds a search up; an edit drops it.

mod landmarks;
mod legs;
mod regions;

use landmarks::Landmarks;
pub(crate) use landmarks::Sighting;
pub(crate) use legs::Legs;
use regions::Regions;

use crate::search::Trip;

pub(crate) struct Prepared {
    pub regions: Regions,
    pub landmarks: Landmarks,
    pub legs: Option<Legs>,
}

impl Prepared {
    /// `blank` is a trip with no ends. `progress` hears what share of the work is done.
    pub fn new(blank: &Trip, progress: &(dyn Fn(f64) + Sync)) -> Self {
        let regions = Regions::new(&blank.board);
        let landmarks = Landmarks::new(blank, &regions, &|share| progress(0.9 * share));
        let legs = Legs::new(blank);
        progress(1.0);
        Self { regions, landmarks, legs }
    }
}
