//! The segments from a stop, and their first lower bounds.

use std::collections::BTreeMap;

use super::docks::Docks;
use super::heuristic::Potentials;
use super::stop::{Segment, Stop};
use crate::kernels::constrained::Band;
use crate::kernels::{Heuristic, Trip, each_member};
use crate::model::tolerance::MARGIN;
use crate::model::{Budget, Error, Index, Metric, Octile, OutOfMemory, memory};
use crate::solve::end_charges::EndCharges;
use crate::solve::kernel::Survey;
use crate::solve::plain::{self, Potential};
use crate::solve::problem::Problem;
use crate::solve::range::drain_wave;

/// A guided search looks at detours of up to this share of a leg's typical cost. Segments that need a
/// longer one are seldom wanted, and get that as their bound.
const LONGEST_DETOUR: f64 = 0.5;

pub(crate) struct Surveyor<'a> {
    pub(super) problem: &'a Problem<'a>,
    pub(super) budget: &'a Budget<'a>,
    pub(super) ends: &'a EndCharges<'a>,
    pub(super) survey: Survey,
    pub(super) potentials: Option<Potentials<'a>>,
    pub(super) docks: Docks,
    /// Whether each goal is a stop of its own.
    pub keeps_goals_apart: bool,
    /// If not, the segments' costs mean nothing.
    pub counts_costs: bool,
    /// That of the highest start.
    first_floor: f64,
    /// Sorted, as are their cells, and the open stations that a survey may lead to.
    via_stops: Vec<Stop>,
    vias: Vec<Index>,
    stations: Vec<Index>,
    /// Each via but the last, sorted, and beside it the one that follows in the order given.
    steps: Vec<Index>,
    next_vias: Vec<Index>,
    /// The surveys that docks share, by their first stations.
    from_docks: BTreeMap<Index, Vec<Segment<Index>>>,
    /// With the index, the cost from each station that has a goal in range.
    last_segments: BTreeMap<Index, f64>,
}

impl<'a> Surveyor<'a> {
    /// Every survey but the measured one needs `potentials`.
    pub(in crate::solve) fn new(
        problem: &'a Problem<'a>,
        budget: &'a Budget<'a>,
        ends: &'a EndCharges<'a>,
        survey: Survey,
        potentials: Option<Potentials<'a>>,
    ) -> Result<Self, Error> {
        let numbers = 0..problem.vias.cells.len();
        let mut via_stops = memory::collect(numbers.map(|via| Stop::via(&problem.vias, via)))?;
        via_stops.sort_unstable();
        via_stops.dedup();
        let vias = memory::collect(via_stops.iter().map(|stop| stop.cells(problem)[0]))?;
        let mut pairs = memory::collect(problem.vias.cells.windows(2).map(|two| (two[0], two[1])))?;
        pairs.sort_unstable();
        let steps = memory::collect(pairs.iter().map(|pair| pair.0))?;
        let next_vias = memory::collect(pairs.iter().map(|pair| pair.1))?;
        let mut last_segments = BTreeMap::new();
        let board = &problem.trip.board;
        let mut rows = 0..board.layout.len();
        if survey == Survey::Indexed {
            // Only the starts need a survey.
            let from_starts = board.by(Metric::DRAIN).lower_bound(problem.trip.starts);
            rows = from_starts.rows_within(budget.limit * (1.0 + MARGIN));
            let note = |at, cost| _ = last_segments.insert(at, cost);
            let range = budget.cost_range(&problem.trip.board, ends.least).min(problem.max_cost);
            plain::flood(&problem.trip.reversed(), range, each_member(budget.stations, note))?;
        }
        let mut stations = memory::with_room(budget.stations.count())?;
        stations.extend(budget.stations.within(rows).filter(|&at| board.costs.is_open(at)));
        let docks =
            Docks::new(board, budget, if survey == Survey::Indexed { &[] } else { &stations })?;
        Ok(Self {
            problem,
            budget,
            ends,
            survey,
            potentials,
            docks,
            // What a descent gives back depends on where it ends.
            keeps_goals_apart: !ends.are_equal || board.model.descent_gain > 0.0,
            counts_costs: true,
            first_floor: board.least_floor(problem.trip.starts),
            via_stops,
            vias,
            stations,
            steps,
            next_vias,
            from_docks: BTreeMap::new(),
            last_segments,
        })
    }

    /// No less has been used on leaving a stop.
    fn used_at(&self, stop: Stop) -> f64 {
        if stop == Stop::Starts { self.budget.used_at_start() } else { 0.0 }
    }

    /// Of its highest cell. It is 0 where goals need not be kept apart.
    pub(super) fn floor(&self, stop: Stop) -> f64 {
        match stop {
            Stop::Starts => self.first_floor,
            Stop::AnyGoal => 0.0,
            Stop::Via(at, _) | Stop::Refill(at) | Stop::Goal(at) => {
                self.problem.trip.board.floor(at)
            }
        }
    }

    /// The most that may be drained from the cells of a `trip` that stand for a stop, to a cell with this floor.
    fn range_from(&self, trip: &Trip, stop: Stop) -> impl Fn(f64) -> f64 + use<> {
        let range = self.budget.limit - self.used_at(stop);
        let first_floor = trip.board.least_floor(trip.starts);
        move |floor| range + (floor - first_floor)
    }

    /// The most that the steps of a leg may drain, given its two ends and its vias.
    pub(super) fn range_of(&self, [first, last]: [Stop; 2], vias: &[Stop]) -> f64 {
        let stops = vias.iter().fold(0.0, |sum, via| sum + via.drain());
        let regained = self.floor(last) - self.floor(first);
        self.budget.limit - self.used_at(first) - self.end_charge(last) - stops + regained
    }

    /// `None` with no descent gain.
    pub(super) fn band_of(&self, leg: &[Stop]) -> Option<Band> {
        (self.problem.trip.board.model.descent_gain > 0.0).then(|| {
            let first_floor = self.floor(leg[0]);
            let mut full = -self.used_at(leg[0]) - first_floor;
            let after = |stop: &Stop| {
                full -= stop.drain();
                full
            };
            let full = leg[..leg.len() - 1].iter().map(after).collect();
            Band { full, limit: self.budget.limit, first_floor }
        })
    }

    /// Whether the first bounds under a metric are as good as a search of a leg would give.
    pub(super) fn measures(&self, from: Stop, metric: Metric) -> bool {
        match self.survey {
            Survey::Guessed => false,
            Survey::Remembered => metric == Metric::DRAIN || self.problem.is_proportional(),
            _ => metric == Metric::DRAIN || !self.shares_a_survey(from),
        }
    }

    /// What must be in hand at a stop.
    pub(super) fn end_charge(&self, stop: Stop) -> f64 {
        match stop {
            Stop::AnyGoal => self.ends.least,
            Stop::Goal(at) => self.ends.at(at),
            _ => 0.0,
        }
    }

    /// Those that may be in range. The ones to vias come first, in the order of their cells.
    pub(super) fn segments_from(&mut self, from: Stop) -> Result<Vec<Segment>, Error> {
        let trip = Trip { starts: from.cells(self.problem), ..self.problem.trip };
        let mut segments = match (self.survey, from) {
            (Survey::Indexed, Stop::Refill(station)) => return self.look_up(station),
            (Survey::Guessed, _) => {
                self.guess(&trip, from, self.candidates(&trip, from, f64::INFINITY)?)
            }
            (Survey::Remembered, _) => self.guess(&trip, from, self.remembered(&trip, from)?),
            _ if self.shares_a_survey(from) => self.share(&trip, from)?,
            _ => self.measure(&trip, from)?,
        };
        segments.retain(|segment| segment.cost.is_finite());
        self.to_stops(&trip, from, &segments)
    }

    /// The cells of the stops that the board's lower bound puts in range, and within a drain of `most`, sorted.
    fn candidates(
        &self,
        trip: &Trip,
        from: Stop,
        most: f64,
    ) -> Result<Vec<Segment<Index>>, OutOfMemory> {
        let lower_bound = trip.board.by(Metric::DRAIN).lower_bound(trip.starts);
        let range = self.range_from(trip, from);
        let range = |floor| range(floor).min(most) * (1.0 + MARGIN);
        let rows = lower_bound.rows_within(range(trip.board.highest_floor()));
        let among = |sorted: &'_ [Index]| {
            let [first, last] =
                [rows.start, rows.end].map(|end| sorted.partition_point(|&at| at < end));
            first..last
        };
        let mut near = Vec::new();
        let kinds = [&self.stations[..], self.vias_after(from), trip.goals];
        for &to in kinds.into_iter().flat_map(|sorted| &sorted[among(sorted)]) {
            if lower_bound.to_go(to) <= range(trip.board.floor(to)) {
                memory::push(&mut near, Segment { to, cost: 0.0, drain: 0.0 })?;
            }
        }
        near.sort_by_key(|segment| segment.to);
        near.dedup_by_key(|segment| segment.to);
        Ok(near)
    }

    /// The vias that may come next, sorted.
    fn vias_after(&self, from: Stop) -> &[Index] {
        match from {
            Stop::Via(at, _) if !self.problem.vias.any_order => {
                let steps = |end| self.steps.partition_point(|&from| from < end);
                &self.next_vias[steps(at)..steps(at + 1)]
            }
            _ => &self.vias,
        }
    }

    /// Raises the bounds to what the heuristics give, and drops what they show to be out of range.
    fn guess(&self, trip: &Trip, from: Stop, mut near: Vec<Segment<Index>>) -> Vec<Segment<Index>> {
        let range = self.range_from(trip, from);
        let potentials = self.potentials.expect("guessing needs potentials");
        let cost = FromStarts::new(potentials.cost, trip);
        let drain = FromStarts::new(potentials.drain, &trip.by(Metric::DRAIN));
        let cost_per_drain = trip.board.model.cost_per_drain.unwrap_or(f64::INFINITY);
        near.retain_mut(|segment| {
            segment.cost = segment.cost.max(cost.to(segment.to));
            // A potential carries the rounding of a whole route, which must never rule a leg out.
            let guess = drain.to(segment.to).max(segment.cost / cost_per_drain) * (1.0 - MARGIN);
            segment.drain = segment.drain.max(guess);
            segment.drain <= range(trip.board.floor(segment.to))
        });
        near
    }

    /// The stations that are in range, through the planner's memo, and the goals that may be.
    fn remembered(&self, trip: &Trip, from: Stop) -> Result<Vec<Segment<Index>>, Error> {
        let range = self.range_from(trip, from)(trip.board.highest_floor());
        let mut near = self.candidates(trip, from, range)?;
        let key = (trip.starts[0], range.to_bits());
        let memo = Some(self.problem.range_memo)
            .filter(|_| from != Stop::Starts && !self.problem.has_other_stations);
        let drains = match memo.and_then(|memo| memo.recall(|known| known.get(&key).cloned())) {
            Some(drains) => drains,
            None => {
                let cells = near.iter().map(|segment| segment.to);
                let goals = &Vec::from_iter(cells.filter(|&at| self.budget.stations.contains(at)));
                let drains = plain::distances(
                    self.problem,
                    &Trip { goals, ..trip.by(Metric::DRAIN) },
                    range,
                )?;
                let drains = Vec::from_iter(goals.iter().copied().zip(drains));
                memo.inspect(|memo| memo.remember(|known| _ = known.insert(key, drains.clone())));
                drains
            }
        };
        for segment in &mut near {
            if let Ok(number) = drains.binary_search_by_key(&segment.to, |&(at, _)| at) {
                *segment = self.by_drain(segment.to, drains[number].1);
            }
        }
        Ok(near)
    }

    /// Searches for the least drains, and then for the least costs.
    fn measure(&self, trip: &Trip, from: Stop) -> Result<Vec<Segment<Index>>, Error> {
        let (problem, range) = (self.problem, self.range_from(trip, from));
        let most_cost = problem.max_cost * (1.0 + MARGIN);
        let most_drain = most_cost / trip.board.model.least_cost_per_drain();
        let cells =
            |near: &[Segment<Index>]| memory::collect(near.iter().map(|segment| segment.to));

        let goals = &cells(&self.candidates(trip, from, most_drain)?)?;
        let drains = self.least_drains(&Trip { goals, ..*trip }, from, most_drain)?;
        let mut near =
            memory::collect(goals.iter().zip(drains).map(|(&to, drain)| self.by_drain(to, drain)))?;
        near.retain(|segment| {
            segment.drain.is_finite() && segment.drain <= range(trip.board.floor(segment.to))
        });
        if !self.counts_costs || problem.is_proportional() {
            return Ok(near);
        }
        let goals = &cells(&near)?;
        let costs = match self.potentials.filter(|_| self.survey == Survey::Guided) {
            Some(potentials) => self.guided_costs(potentials.cost, &Trip { goals, ..*trip })?,
            None => plain::distances(problem, &Trip { goals, ..*trip }, most_cost)?,
        };
        near.iter_mut().zip(costs).for_each(|(segment, cost)| segment.cost = cost);
        Ok(near)
    }

    /// From a trip's starts to each of its goals. Those that are out of range, or past `most`, may be infinite.
    fn least_drains(&self, trip: &Trip, from: Stop, most: f64) -> Result<Vec<f64>, Error> {
        let (board, range) = (trip.board, self.range_from(trip, from));
        let lowest = trip.goals.iter().map(|&at| board.floor(at)).fold(0.0, f64::max);
        if board.model.descent_gain == 0.0 || !matches!(from, Stop::Refill(_)) {
            return plain::distances(
                self.problem,
                &trip.by(Metric::DRAIN),
                range(lowest).min(most),
            );
        }
        // A refill leaves the budget full, so what overflows is known to be lost, and what summits bar.
        let mut wave = drain_wave(*trip, self.budget, trip.starts.iter().map(|&at| (at, 0.0)))?;
        wave.0.run(self.budget.limit + lowest, None)?;
        let lowest_start = trip.starts.iter().map(|&at| board.floor(at)).fold(0.0, f64::max);
        let drain = |&at: &Index| match wave.amount(at) {
            used if used > self.budget.limit => f64::INFINITY,
            used => (used + board.floor(at) - lowest_start).max(0.0),
        };
        Ok(memory::collect(trip.goals.iter().map(drain))?)
    }

    /// The least capacity needs exact drains.
    fn shares_a_survey(&self, from: Stop) -> bool {
        self.counts_costs && from.dock(&self.docks).is_some()
    }

    /// Measures from all of a station's dock at once, which gives lower bounds for each of its stations.
    fn share(&mut self, trip: &Trip, from: Stop) -> Result<Vec<Segment<Index>>, Error> {
        let starts = from.dock(&self.docks).expect("a station in a dock");
        if !self.from_docks.contains_key(&starts[0]) {
            let near = self.measure(&Trip { starts, ..*trip }, from)?;
            self.from_docks.insert(starts[0], near);
        }
        let lower_bound = trip.board.lower_bound(trip.starts);
        let cost = self.potentials.map(|potentials| FromStarts::new(potentials.cost, trip));
        let raised = |&segment: &Segment<Index>| {
            let guess = cost.as_ref().map_or(lower_bound.to_go(segment.to), |it| it.to(segment.to));
            Segment { cost: segment.cost.max(guess), ..segment }
        };
        Ok(memory::collect(self.from_docks[&starts[0]].iter().map(raised))?)
    }

    /// Where drain is in proportion to cost, the least drain gives the least cost.
    fn by_drain(&self, to: Index, drain: f64) -> Segment<Index> {
        let cost = self.problem.trip.board.model.cost_per_drain.map_or(0.0, |cost| cost * drain);
        Segment { to, cost, drain }
    }

    /// Lower bounds on the costs to a trip's goals, from a wave that the route's potential guides.
    fn guided_costs(&self, potential: &Potential, trip: &Trip) -> Result<Vec<f64>, Error> {
        let (budget, scale) = (self.budget, trip.board.scale);
        let typical_cost = budget.limit / budget.drain_scale.typical * scale.typical;
        let ceiling = scale.round_up(potential.least(trip.starts) + LONGEST_DETOUR * typical_cost);
        let drain = trip.board.by(Metric::DRAIN).lower_bound(trip.starts);
        let mut wave = plain::wave(trip.without_goals())?;
        let range =
            budget.limit + (trip.board.highest_floor() - trip.board.least_floor(trip.starts));
        wave.run(ceiling, Some(&WithinRange { potential, drain, range }))?;
        // A cell that the wave has not settled has a key past the ceiling.
        let bound = |&at: &Index| wave.amount(at).min((ceiling - potential.to_go(at)).max(0.0));
        Ok(memory::collect(trip.goals.iter().map(bound))?)
    }

    fn look_up(&self, station: Index) -> Result<Vec<Segment>, Error> {
        let known = self.problem.station_graph().expect("this survey needs the graph").row(station);
        // The index has only segments that are in range. An edit may have closed a station since, or
        // made a segment dearer than its bound.
        let segment = |to, cost| Segment { to, cost, drain: 0.0 };
        let open = known.iter().filter(|&&(at, _)| self.problem.trip.board.costs.is_open(at));
        let mut segments = memory::with_room(known.len() + 1)?;
        segments.extend(open.map(|&(at, cost)| segment(Stop::Refill(at), cost)));
        segments.extend(self.last_segments.get(&station).map(|&cost| segment(Stop::AnyGoal, cost)));
        Ok(segments)
    }

    /// A segment to each stop that lies on one of some sorted cells.
    fn to_stops(
        &self,
        trip: &Trip,
        from: Stop,
        near: &[Segment<Index>],
    ) -> Result<Vec<Segment>, Error> {
        let range = self.range_from(trip, from);
        let mut to_vias = Vec::new();
        let mut others = Vec::new();
        let mut to_any_goal =
            Segment { to: Stop::AnyGoal, cost: f64::INFINITY, drain: f64::INFINITY };
        for &Segment { to: at, cost, drain } in near {
            let [first, last] = [at, at + 1].map(|end| self.vias.partition_point(|&via| via < end));
            for &to in &self.via_stops[first..last] {
                memory::push(&mut to_vias, Segment { to, cost, drain })?;
            }
            if self.budget.stations.contains(at) && from != Stop::Refill(at) {
                memory::push(&mut others, Segment { to: Stop::Refill(at), cost, drain })?;
            }
            let end_charge = self.ends.at(at);
            if end_charge.is_infinite()
                || drain + end_charge > range(trip.board.floor(at)) * (1.0 + MARGIN)
            {
                continue;
            } else if self.keeps_goals_apart {
                memory::push(&mut others, Segment { to: Stop::Goal(at), cost, drain })?;
            } else {
                to_any_goal.cost = to_any_goal.cost.min(cost);
                to_any_goal.drain = to_any_goal.drain.min(drain);
            }
        }
        others.extend(to_any_goal.cost.is_finite().then_some(to_any_goal));
        // Of tied chains the newest is followed first, and long legs get there in the fewest.
        others.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        memory::extend(&mut to_vias, &others)?;
        Ok(to_vias)
    }
}

/// Lower bounds on the weight from the starts of a trip.
struct FromStarts<'a> {
    potential: &'a Potential<'a>,
    at_starts: f64,
    lower_bound: Octile,
}

impl<'a> FromStarts<'a> {
    fn new(potential: &'a Potential<'a>, trip: &Trip) -> Self {
        let lower_bound = trip.board.lower_bound(trip.starts);
        Self { potential, at_starts: potential.least(trip.starts), lower_bound }
    }

    fn to(&self, at: Index) -> f64 {
        self.lower_bound.to_go(at).max(self.at_starts - self.potential.to_go(at))
    }
}

/// A potential, for the cells that a leg might reach.
struct WithinRange<'a> {
    potential: &'a Potential<'a>,
    /// From the leg's start.
    drain: Octile,
    range: f64,
}

impl Heuristic for WithinRange<'_> {
    fn to_go(&self, at: Index) -> f64 {
        if self.drain.to_go(at) <= self.range { self.potential.to_go(at) } else { f64::INFINITY }
    }
}
