//! The network whose edges are *segments*: ways from one stop to the next, where a stop is the
//! starts, a via, a refill or a goal.
//!
//! A segment has the least cost and the least drain of any such way, which need not be one way's. So
//! a leg may cost more than its segments add up to, and the rest is its *surcharge*. To charge that,
//! each leg that has one gets places of its own for its vias, shared with legs that begin alike.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::frontier::MemoryLimit;
use crate::kernels::network::{Edge, Network, State};
use crate::kernels::{Heuristic, Octile, Trip};
use crate::model::tolerance::MARGIN;
use crate::model::{Budget, Error, Index, Metric, OutOfMemory, memory};
use crate::solve::spares::Spares;
use crate::solve::{Problem, fan};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Stop {
    Starts,
    Via(Index),
    Refill(Index),
    Goal(Index),
}

impl Stop {
    pub fn cell(&self) -> Option<&Index> {
        match self {
            Self::Starts => None,
            Self::Via(at) | Self::Refill(at) | Self::Goal(at) => Some(at),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Segment {
    to: Index,
    pub cost: f64,
    pub drain: f64,
}

pub(super) struct Segments<'a> {
    problem: &'a Problem<'a>,
    budget: &'a Budget<'a>,
    spares: &'a Spares<'a>,
    /// Those of the problem's goals at which a route may end now.
    pub goals: &'a [Index],
    counts_costs: bool,
    /// Every cell that is a stop, sorted.
    cells: Vec<Index>,
    /// The segments in range of a cell or of the starts, sorted. Each row is made when first needed.
    rows: FxHashMap<Option<Index>, Vec<Segment>>,
    pub memory_limit: MemoryLimit,
    places: Places,
}

impl<'a> Segments<'a> {
    pub fn new(
        problem: &'a Problem<'a>,
        budget: &'a Budget<'a>,
        spares: &'a Spares<'a>,
    ) -> Result<Self, Error> {
        let Trip { board, goals, .. } = &problem.trip;
        let mut cells = budget.open_stations(board)?;
        memory::extend(&mut cells, problem.vias.cells)?;
        memory::extend(&mut cells, goals)?;
        cells.sort_unstable();
        cells.dedup();
        Ok(Self {
            problem,
            budget,
            spares,
            goals,
            counts_costs: true,
            cells,
            rows: FxHashMap::default(),
            memory_limit: problem.memory_limit(!board.model.is_proportional()),
            places: Places::new(),
        })
    }

    /// The same, with costs that mean nothing.
    pub fn by_drain_alone(
        problem: &'a Problem<'a>,
        budget: &'a Budget<'a>,
        spares: &'a Spares<'a>,
    ) -> Result<Self, Error> {
        let memory_limit = problem.memory_limit(false);
        Ok(Self { counts_costs: false, memory_limit, ..Self::new(problem, budget, spares)? })
    }

    /// `None` for the sink.
    pub fn stop(&self, state: State) -> Option<Stop> {
        (state != State::SINK).then(|| self.places.stops[state.place as usize])
    }

    /// The segments of a leg that a search has taken.
    pub fn along(&self, leg: &[Stop]) -> impl Iterator<Item = Segment> {
        leg.windows(2).map(|two| {
            let to = *two[1].cell().expect("no leg ends at the starts");
            find(&self.rows[&two[0].cell().copied()], to).expect("a leg is made of segments")
        })
    }

    /// Makes a leg cost this much in all.
    pub fn set_cost(&mut self, leg: &[Stop], cost: f64) -> Result<(), OutOfMemory> {
        let surcharge = cost - self.along(leg).map(|segment| segment.cost).sum::<f64>();
        if surcharge > 0.0 { self.places.set_surcharge(leg, surcharge) } else { Ok(()) }
    }

    fn survey(&self, from: Option<Index>) -> Result<Vec<Segment>, Error> {
        let (problem, model) = (self.problem, self.problem.trip.board.model);
        let starts = if from.is_some() { from.as_slice() } else { problem.trip.starts };
        let used = if from.is_some() { 0.0 } else { self.budget.used_at_start() };
        let most_cost = problem.max_cost * (1.0 + MARGIN);
        let range = (self.budget.limit - used).min(most_cost / model.least_cost_per_drain());

        let by_drain = Trip { starts, ..problem.trip.by(Metric::DRAIN) };
        let near = self.near(&by_drain, range)?;
        let drains = fan::weights(problem, &Trip { goals: &near, ..by_drain }, range)?;
        let cost_per_drain = model.cost_per_drain.unwrap_or(0.0);
        let segment =
            |(to, drain): (Index, f64)| Segment { to, cost: drain * cost_per_drain, drain };
        let mut row = memory::collect(near.into_iter().zip(drains).map(segment))?;
        row.retain(|segment| segment.drain.is_finite());
        if self.counts_costs && !model.is_proportional() {
            let goals = &memory::collect(row.iter().map(|segment| segment.to))?;
            let costs = fan::weights(problem, &Trip { starts, goals, ..problem.trip }, most_cost)?;
            row.iter_mut().zip(costs).for_each(|(segment, cost)| segment.cost = cost);
        }
        row.shrink_to_fit();
        Ok(row)
    }

    /// The stops that the octile distance puts within `range` of a trip's starts.
    fn near(&self, trip: &Trip, range: f64) -> Result<Vec<Index>, OutOfMemory> {
        let (octile, range) = (Octile::new(&trip.board, trip.starts), range * (1.0 + MARGIN));
        let (layout, mut near) = (&trip.board.layout, Vec::new());
        let rows = (range / octile.down).min(layout.rows as f64) as usize + 1;
        let [first, last] = [octile.rows[0].saturating_sub(rows), octile.rows[1] + rows]
            .map(|row| self.cells.partition_point(|&at| layout.split(at).0 < row));
        for &at in self.cells[first..last].iter().filter(|&&at| octile.to_go(at) <= range) {
            memory::push(&mut near, at)?;
        }
        Ok(near)
    }
}

impl Network for Segments<'_> {
    fn edges(&mut self, from: State, edges: &mut Vec<Edge>) -> Result<(), Error> {
        let (vias, stop) = (self.problem.vias, self.places.stops[from.place as usize]);
        if let Stop::Goal(at) = stop {
            edges.extend(self.spares.last_edge(at, self.problem.trip.board.model.toll));
            return Ok(());
        }
        let cell = stop.cell().copied();
        if !self.rows.contains_key(&cell) {
            self.problem.trip.watch.check()?;
            let row = self.survey(cell)?;
            self.memory_limit = self.memory_limit.less(size_of_val(&*row));
            self.memory_limit.check(0)?;
            memory::reserve(&mut self.rows, 1)?;
            self.rows.insert(cell, row);
        }
        let row = &self.rows[&cell];
        let mut add = |to: Stop, made, Segment { cost, drain, .. }| {
            let (place, surcharge) = self.places.follow(from.place, to)?;
            let (to, refills) = (State { place, made }, matches!(to, Stop::Refill(_)));
            memory::push(edges, Edge { to, cost: cost + surcharge, drain, refills })
        };
        for &segment in row {
            if self.budget.stations.contains(segment.to) && stop != Stop::Refill(segment.to) {
                add(Stop::Refill(segment.to), from.made, segment)?;
            }
            if from.made == vias.all() && self.goals.binary_search(&segment.to).is_ok() {
                add(Stop::Goal(segment.to), from.made, segment)?;
            }
        }
        for (via, made) in vias.next(from.made) {
            if let Some(segment) = find(row, vias.cells[via]) {
                add(Stop::Via(segment.to), made, segment)?;
            }
        }
        Ok(())
    }

    fn cell(&self, state: State) -> Option<Index> {
        self.stop(state)?.cell().copied()
    }
}

fn find(row: &[Segment], to: Index) -> Option<Segment> {
    row.binary_search_by_key(&to, |segment| segment.to).ok().map(|number| row[number])
}

/// The network's places: one for each stop, and a trie of the legs that have surcharges.
struct Places {
    stops: Vec<Stop>,
    usual: FxHashMap<Stop, u32>,
    /// Where going from a place to a stop leads, if it is on such a leg, and what it adds.
    special: FxHashMap<(u32, Stop), (u32, f64)>,
}

impl Places {
    fn new() -> Self {
        let usual = FxHashMap::from_iter([(Stop::Starts, State::SOURCE.place)]);
        // The second stands for the sink.
        Self { stops: vec![Stop::Starts; 2], usual, special: FxHashMap::default() }
    }

    fn usual(&mut self, stop: Stop) -> Result<u32, OutOfMemory> {
        memory::reserve(&mut self.usual, 1)?;
        Ok(match self.usual.entry(stop) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(slot) => *slot.insert(add(&mut self.stops, stop)?),
        })
    }

    fn follow(&mut self, from: u32, to: Stop) -> Result<(u32, f64), OutOfMemory> {
        match self.special.get(&(from, to)) {
            Some(&special) => Ok(special),
            None => Ok((self.usual(to)?, 0.0)),
        }
    }

    fn set_surcharge(&mut self, leg: &[Stop], surcharge: f64) -> Result<(), OutOfMemory> {
        let (mut place, end) = (self.usual(leg[0])?, leg[leg.len() - 1]);
        memory::reserve(&mut self.special, leg.len())?;
        for &via in &leg[1..leg.len() - 1] {
            place = match self.special.entry((place, via)) {
                Entry::Occupied(known) => known.get().0,
                Entry::Vacant(slot) => slot.insert((add(&mut self.stops, via)?, 0.0)).0,
            };
        }
        let after = self.usual(end)?;
        self.special.insert((place, end), (after, surcharge));
        Ok(())
    }
}

/// Returns the number of a new place.
fn add(stops: &mut Vec<Stop>, stop: Stop) -> Result<u32, OutOfMemory> {
    memory::push(stops, stop)?;
    Ok(stops.len() as u32 - 1)
}
