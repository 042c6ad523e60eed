//! What `prepare` builds, and the searches that read it. The index only ever speeds a search up.
//!
//! Its parts never change, and speak of the costs that they were built on. While edits have only closed
//! cells or made them dearer, no route is cheaper than it was. So regions that were apart still are,
//! bounds still hold, and a cheapest route that no edit has touched is still a cheapest one.

mod changes;
pub(crate) mod hierarchy;
mod landmarks;
mod regions;
mod station_graph;

use std::sync::{Arc, Mutex, PoisonError};

use changes::Changes;
use hierarchy::Hierarchy;
pub(crate) use landmarks::LandmarkHeuristic;
use landmarks::Landmarks;
use regions::Regions;
pub(crate) use station_graph::StationGraph;

use crate::kernels::Trip;
use crate::model::{Board, Budget, Costs, Error, Features, Index, OutOfMemory};

/// A larger map, padding included, gets no hierarchy and no landmarks: they would take over 5 GB.
const MOST_CELLS: usize = 80_000_000;

/// Reports the least costs from a trip's starts up to a ceiling, each cell once.
pub(crate) type Flood<'a> =
    &'a (dyn Fn(&Trip, f64, &mut dyn FnMut(Index, &[f64])) -> Result<(), Error> + Sync);

/// Once this share of the cells is dearer, preparing again builds afresh. So it does once this share
/// of the hierarchy's routes pass such a cell.
const WORN_CELLS: f64 = 0.01;
const WORN_ROUTES: f64 = 0.2;

#[derive(Clone)]
pub(crate) struct Prepared {
    parts: Arc<Parts>,
    station_graph: Option<Arc<StationGraph>>,
    changes: Changes,
    /// Whether it has every part that suits the rules.
    is_complete: bool,
    /// The memory for lack of which a part was left out.
    pub refused: Option<OutOfMemory>,
}

/// What rests on the costs alone.
struct Parts {
    costs: Costs,
    regions: Option<Regions>,
    /// There are never both a hierarchy and landmarks.
    hierarchy: Option<Hierarchy>,
    landmarks: Option<Landmarks>,
    refused: Option<OutOfMemory>,
}

/// Regions, and all that is built on them, need each step to be legal backward too. Landmarks need the
/// triangle inequality, which turns break.
fn handles(features: Features) -> bool {
    let handled = Features::DIAGONALS
        | Features::CUT_CORNERS
        | Features::LONG_DIAGONALS
        | Features::SCALED
        | Features::VARIED
        | Features::WIDE_COSTS
        | Features::MEAN
        | Features::VANISHING
        | Features::UNEQUAL_SIDES
        | Features::FAR_MOVES
        | Features::WRAP
        | Features::HEXAGONS;
    handled.contains(features)
}

impl Prepared {
    /// `trip` has no ends. `listener` hears what share of the work is done.
    pub fn new(
        trip: &Trip,
        budget: Option<&Budget>,
        old: Option<&Self>,
        flood: Flood,
        listener: &(dyn Fn(f64) + Sync),
    ) -> Result<Self, Error> {
        let parts = match old.filter(|old| old.has_all_parts(&trip.board)) {
            Some(old) if (old.is_complete || budget.is_none()) && !old.is_worn(trip)? => {
                return Ok(Self { is_complete: true, refused: None, ..old.clone() });
            }
            Some(old) if old.changes == Changes::default() => old.parts.clone(),
            _ => {
                let progress = &Progress { listener, done: Mutex::new(0.0) };
                Arc::new(Parts::new(trip, budget.is_some(), flood, progress)?)
            }
        };
        let (mut station_graph, mut refused) = (None, parts.refused);
        if let Some(budget) = budget {
            let built = StationGraph::new(trip, budget, flood);
            station_graph = if_it_fits(built, &mut refused)?.flatten().map(Arc::new);
        }
        listener(1.0);
        let is_complete = refused.is_none();
        Ok(Self { parts, station_graph, changes: Changes::default(), is_complete, refused })
    }

    /// Hears that an edit has changed a cell's cost.
    pub fn follow(&mut self, at: Index, before: f64, cost: f64) {
        let built_on = self.parts.costs.get(at);
        self.changes.add(built_on, before, -1);
        self.changes.add(built_on, cost, 1);
    }

    /// For an edit of stations, drains or arrows.
    pub fn drop_station_graph(&mut self) {
        (self.station_graph, self.is_complete) = (None, false);
    }

    /// Whether it is known that no walk joins a trip's ends.
    pub fn separates(&self, trip: &Trip) -> bool {
        let regions = self.parts.regions.as_ref().filter(|_| self.changes.opened == 0);
        regions.is_some_and(|regions| !regions.connect(trip.starts, trip.goals))
    }

    /// Whether it knows of all ends that walls part.
    pub fn knows_regions(&self) -> bool {
        self.parts.regions.is_some() && self.changes.opened + self.changes.closed == 0
    }

    pub fn hierarchy(&self) -> Option<&Hierarchy> {
        self.parts.hierarchy.as_ref().filter(|_| self.changes.keep_bounds())
    }

    pub fn station_graph(&self) -> Option<&StationGraph> {
        self.station_graph.as_deref().filter(|_| self.changes.keep_bounds())
    }

    /// `None` unless there are landmarks.
    pub fn heuristic<'a>(&'a self, trip: &Trip<'a>) -> Option<LandmarkHeuristic<'a>> {
        Some(self.parts.landmarks.as_ref().filter(|_| self.changes.keep_bounds())?.towards(trip))
    }

    /// Whether a route of the hierarchy's is still legal, and costs what it did.
    pub fn is_intact(&self, board: &Board, cells: &[u32]) -> bool {
        let is_same = |at: Index| board.costs.get(at) == self.parts.costs.get(at);
        let is_legal = |pair: &[u32]| {
            let [from, to] = [pair[0] as Index, pair[1] as Index];
            !board.is_diagonal(from, to) || board.steps(from, |step| step.to == to).next().is_some()
        };
        self.changes.worse() == 0
            || (cells.iter().all(|&at| is_same(at as Index)) && cells.windows(2).all(is_legal))
    }

    /// Whether edits have cost it so much that building afresh is worth the time.
    fn is_worn(&self, trip: &Trip) -> Result<bool, Error> {
        const SAMPLE: usize = 32;
        let (board, cells) = (&trip.board, trip.board.layout.cells());
        if !self.changes.keep_bounds() || self.changes.worse() as f64 > WORN_CELLS * cells as f64 {
            return Ok(true);
        }
        let Some(hierarchy) = self.hierarchy().filter(|_| self.changes.worse() > 0) else {
            return Ok(false);
        };
        let ends = Vec::from_iter(board.scattered().take(2 * SAMPLE));
        let mut touched = 0.0;
        for pair in ends.chunks_exact(2) {
            let route =
                hierarchy.route(&Trip { starts: &pair[..1], goals: &pair[1..], ..*trip })?;
            touched += f64::from(route.is_some_and(|cells| !self.is_intact(board, &cells)));
        }
        Ok(touched > WORN_ROUTES * (ends.len() / 2) as f64)
    }

    fn has_all_parts(&self, board: &Board) -> bool {
        self.parts.refused.is_none() && self.parts.regions.is_some() == handles(board.features)
    }
}

impl Parts {
    fn new(
        trip: &Trip,
        has_budget: bool,
        flood: Flood,
        progress: &Progress,
    ) -> Result<Self, Error> {
        let (board, costs) = (&trip.board, trip.board.costs.try_clone()?);
        let (mut regions, mut hierarchy, mut landmarks, mut refused) = (None, None, None, None);
        if handles(board.features) {
            regions = if_it_fits(Regions::new(trip), &mut refused)?;
        }
        if let Some(regions) = regions.as_ref().filter(|_| board.layout.len() <= MOST_CELLS) {
            if !has_budget {
                let built = Hierarchy::new(trip, regions, progress);
                hierarchy = if_it_fits(built, &mut refused)?.flatten();
            }
            if hierarchy.is_none() {
                let built = Landmarks::new(trip, regions, flood, progress);
                landmarks = if_it_fits(built, &mut refused)?;
            }
        }
        Ok(Self { costs, regions, hierarchy, landmarks, refused })
    }
}

/// Goes without a part that there is no memory for.
fn if_it_fits<T>(
    part: Result<T, Error>,
    refused: &mut Option<OutOfMemory>,
) -> Result<Option<T>, Error> {
    if let Err(Error::OutOfMemory { needed, .. }) = part {
        *refused = Some(needed);
        return Ok(None);
    }
    part.map(Some)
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
