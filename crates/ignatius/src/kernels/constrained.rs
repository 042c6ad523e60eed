//! The cheapest path of one leg that drains no more than its range: the resource-constrained shortest
//! path, which is NP-hard.
//!
//! This is label search under bounds that leave few labels. Waves from the leg's end give each
//! cell's least drain to go, which drops labels that cannot arrive, and its least weight to go
//! under some metrics, each of which bounds the final cost from below (Lagrangian relaxation).
//!
//! If labels leave the queue in order of their best bound, the first to arrive is the cheapest, and
//! the fewest are taken. That is not in order of cost, so each cell keeps a Pareto front to find
//! dominated labels. Where fronts are short anyway, the order of cost is quicker.
//!
//! A leg that passes vias has a *part* up to each and one after the last, and each part has its own
//! copy of the cells.

use super::{Trip, Wave};
use crate::frontier::{Entry, Frontier, Lease, MemoryLimit, Table, Ties};
use crate::model::{Board, Error, Index, Metric, OutOfMemory, Path, Scale, Step, inlined, memory};

/// What it costs and drains to get somewhere.
#[derive(Clone, Copy)]
pub(crate) struct Totals {
    pub cost: f64,
    pub drain: f64,
}

impl Totals {
    pub fn of(path: &Path, board: &Board) -> Self {
        Self { cost: path.cost(board), drain: path.drain(board) }
    }

    /// The price on drain at which this path and a cheaper one that drains more weigh alike.
    pub fn price_against(self, cheaper: Self) -> f64 {
        (self.cost - cheaper.cost) / (cheaper.drain - self.drain)
    }
}

pub(crate) struct Constrained<'a> {
    /// Each but the first begins at the one goal of the part before.
    pub parts: Vec<Trip<'a>>,
    pub range: f64,
    pub least_drain: ToEnd<'a>,
    pub least_weights: Vec<(Metric, ToEnd<'a>)>,
    pub memory_limit: MemoryLimit,
}

/// The least weights to a leg's end. They may be too high only at cells that no wanted path passes.
pub(crate) struct ToEnd<'a> {
    /// For each part, a wave from its end, and the least weight of the parts after it.
    parts: Vec<(Wave<'a>, f64)>,
}

impl<'a> ToEnd<'a> {
    pub fn new(waves: Vec<Wave<'a>>) -> Self {
        let (mut parts, mut after) =
            (Vec::from_iter(waves.into_iter().map(|wave| (wave, 0.0))), 0.0);
        for (wave, beyond) in parts.iter_mut().rev() {
            *beyond = after;
            after += wave.amount(wave.trip().goals[0]);
        }
        Self { parts }
    }

    #[inline]
    fn from(&self, Spot { part, at }: Spot) -> f64 {
        let (wave, beyond) = &self.parts[part];
        wave.amount(at) + beyond
    }
}

/// A cell in one part.
#[derive(Clone, Copy)]
struct Spot {
    part: usize,
    at: Index,
}

/// What one search looks for.
pub(crate) struct Wanted {
    /// Only a path that costs less is wanted.
    pub to_beat: f64,
    /// Bounds up to this count as tied, so that the search heads straight for any such path.
    pub good_enough: f64,
    /// A label counts as dominated by one that is worse by no more than this. A grain above
    /// rounding makes the search quick, but it may then miss the cheapest path, or any.
    pub grain: Totals,
    pub most_labels: usize,
}

pub(crate) enum Outcome {
    /// The cheapest path that fits, or one that is good enough.
    Found(Path),
    /// No path that fits costs less than `to_beat`.
    Nothing,
    /// There were too many labels. No path that fits costs less than the bound.
    GaveUp { bound: f64 },
}

impl Constrained<'_> {
    /// Takes labels in order of their bounds.
    pub fn best_first(&self, wanted: Wanted) -> Result<Outcome, Error> {
        let Wanted { to_beat, good_enough, grain, most_labels } = wanted;
        let Trip { board, watch, .. } = &self.parts[0];
        let (mut frontier, mut fronts) =
            (Lease::<Frontier>::new(), Fronts::new(self.places()?, grain)?);
        let at_start = Totals { cost: 0.0, drain: 0.0 };
        let bounds = self.starts().filter_map(|start| self.bound(start, at_start, to_beat));
        // Keys lie between the first and `to_beat`, which is often less than a step.
        let width = (to_beat - bounds.fold(to_beat, f64::min)).max(f64::MIN_POSITIVE);
        frontier.reset(0, Scale { typical: width / 8.0, ..board.scale }, Ties::Newest)?;
        for start in self.starts() {
            if let Some(key) = self.bound(start, at_start, to_beat) {
                frontier.push(Entry::start(key.max(good_enough), 0.0, self.place(start)));
            }
        }

        // The cost of each node of the frontier's tree.
        let mut costs: Vec<f64> = Vec::new();
        while let Some(label) = frontier.pop(watch)? {
            let (place, here) = (label.at as Index, self.spot(label.at as Index));
            let cost = frontier.cell_of(label.parent).map_or(0.0, |before| {
                let step = board.step(self.spot(before).at, here.at, label.by);
                costs[label.parent as usize] + board.weight(step)
            });
            let totals = Totals { cost, drain: label.value };
            if fronts.dominates(place, totals) {
                continue;
            }
            if self.is_end(here) {
                return self.found(&frontier, &label);
            } else if costs.len() == most_labels {
                return Ok(Outcome::GaveUp { bound: label.key });
            }
            fronts.insert(place, totals)?;
            let node = frontier.keep(&label)?;
            memory::push(&mut costs, cost)?;
            if node % 4096 == 4095 {
                frontier.keep_within(self.memory_limit, size_of_val(&*costs) + fronts.memory())?;
            }
            for step in board.steps(here.at, |_| true) {
                let next = self.arrive(here.part, step.to);
                let (cost, drain) = (cost + board.weight(step), label.value + board.drain(step));
                if let Some(key) = self.bound(next, Totals { cost, drain }, to_beat)
                    && !fronts.dominates(self.place(next), Totals { cost, drain })
                {
                    let (key, at) = (key.max(good_enough), self.place(next) as u32);
                    frontier.push(Entry { key, value: drain, at, parent: node, by: step.by });
                }
            }
        }
        Ok(Outcome::Nothing)
    }

    /// Takes labels in order of cost, so that one comparison finds those that are dominated. That
    /// takes every label whose bound is under `to_beat`, but each far more quickly. It is exact.
    pub fn cheapest_first(&self, wanted: Wanted) -> Result<Outcome, Error> {
        let Wanted { to_beat, grain, most_labels, .. } = wanted;
        let (Trip { board, watch, .. }, mut frontier) = (&self.parts[0], Lease::<Frontier>::new());
        frontier.reset(self.places()?, board.scale, Ties::LeastValue)?;
        for start in self.starts() {
            frontier.push(Entry::start(0.0, 0.0, self.place(start)));
        }
        while let Some(label) = frontier.pop(watch)? {
            let (place, here) = (label.at as Index, self.spot(label.at as Index));
            if label.value + grain.drain >= frontier.best(place) {
                continue;
            } else if self.is_end(here) {
                return self.found(&frontier, &label);
            }
            frontier.set_best(place, label.value);
            let node = frontier.keep(&label)?;
            if node as usize == most_labels {
                return Ok(Outcome::GaveUp { bound: label.key });
            } else if node % 4096 == 4095 {
                frontier.keep_within(self.memory_limit, 0)?;
            }
            let is_leaner = inlined(
                #[inline(always)]
                |step: Step| {
                    let place = self.place(Spot { at: step.to, ..here });
                    label.value + board.drain(step) < frontier.best(place)
                },
            );
            for step in board.steps(here.at, is_leaner) {
                let next = self.arrive(here.part, step.to);
                let (cost, drain) =
                    (label.key + board.weight(step), label.value + board.drain(step));
                if self.bound(next, Totals { cost, drain }, to_beat).is_some() {
                    let at = self.place(next) as u32;
                    frontier.push(Entry { key: cost, value: drain, at, parent: node, by: step.by });
                }
            }
        }
        Ok(Outcome::Nothing)
    }

    /// No path that goes on from a label, and fits, costs less than this. `None` if none is under
    /// `to_beat`.
    #[inline]
    fn bound(&self, spot: Spot, Totals { cost, drain }: Totals, to_beat: f64) -> Option<f64> {
        let (mut bound, scale) = (cost, &self.parts[0].board.scale);
        for (metric, to_end) in &self.least_weights {
            let weight = metric.weigh(cost, drain) + to_end.from(spot);
            bound = bound.max(scale.round_up(metric.least_cost(weight, self.range)));
            if bound >= to_beat {
                return None;
            }
        }
        (drain + self.least_drain.from(spot) <= self.range).then_some(bound)
    }

    fn found(&self, frontier: &Frontier, label: &Entry) -> Result<Outcome, Error> {
        let arrivals = frontier.arrivals(label).map(|(place, by)| (self.spot(place).at, by));
        Ok(Outcome::Found(Path::traced(&self.parts[0].board, arrivals)?))
    }

    fn starts(&self) -> impl Iterator<Item = Spot> {
        self.parts[0].starts.iter().map(|&start| self.arrive(0, start))
    }

    /// Reaching a via is the start of the next part.
    #[inline]
    fn arrive(&self, mut part: usize, at: Index) -> Spot {
        while self.parts.get(part + 1).is_some_and(|next| next.starts[0] == at) {
            part += 1;
        }
        Spot { part, at }
    }

    #[inline]
    fn is_end(&self, Spot { part, at }: Spot) -> bool {
        part + 1 == self.parts.len() && self.parts[part].goal(at).is_some()
    }

    /// How many numbers the spots take. A queue holds them in 32 bits.
    fn places(&self) -> Result<usize, OutOfMemory> {
        let places = self.parts.len().saturating_mul(self.parts[0].board.layout.len());
        u32::try_from(places).map(|_| places).map_err(|_| OutOfMemory::of::<f64>(places))
    }

    #[inline]
    fn place(&self, Spot { part, at }: Spot) -> Index {
        part * self.parts[0].board.layout.len() + at
    }

    #[inline]
    fn spot(&self, place: Index) -> Spot {
        let len = self.parts[0].board.layout.len();
        let part = if place < len { 0 } else { place / len };
        Spot { part, at: place - part * len }
    }
}

/// For each cell, the totals of its labels that no other dominates: rising in drain, and so
/// falling in cost.
struct Fronts {
    /// Each cell's place in `fronts`. The first there is empty.
    numbers: Lease<Table<u32>>,
    fronts: Vec<Vec<Totals>>,
    /// How many labels the fronts have room for.
    room: usize,
    grain: Totals,
}

impl Fronts {
    fn new(places: usize, grain: Totals) -> Result<Self, OutOfMemory> {
        let mut numbers = Lease::<Table<u32>>::new();
        numbers.reset(places)?;
        Ok(Self { numbers, fronts: vec![Vec::new()], room: 0, grain })
    }

    #[inline]
    fn dominates(&self, at: Index, totals: Totals) -> bool {
        let front = &self.fronts[self.numbers.values[at] as usize];
        let leaner = front.partition_point(|other| other.drain <= totals.drain + self.grain.drain);
        front[..leaner].last().is_some_and(|other| other.cost <= totals.cost + self.grain.cost)
    }

    fn insert(&mut self, at: Index, totals: Totals) -> Result<(), OutOfMemory> {
        if self.numbers.values[at] == 0 {
            self.numbers.values[at] = self.fronts.len() as u32;
            self.numbers.note([at as u32]);
            memory::push(&mut self.fronts, Vec::new())?;
        }
        let front = &mut self.fronts[self.numbers.values[at] as usize];
        let first = front.partition_point(|other| other.drain < totals.drain);
        let dominated = front[first..].iter().take_while(|other| other.cost >= totals.cost).count();
        self.room -= front.capacity();
        memory::reserve(front, 1)?;
        self.room += front.capacity();
        front.splice(first..first + dominated, [totals]);
        Ok(())
    }

    /// In bytes.
    fn memory(&self) -> usize {
        // An allocator keeps about two words beside each block.
        self.fronts.len() * (size_of::<Vec<Totals>>() + 16) + self.room * size_of::<Totals>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_front_dominates_what_any_of_its_labels_did() {
        let mut rng = fastrand::Rng::with_seed(0);
        for (cost, drain) in [(0.0, 0.0), (2.0, 0.0), (0.0, 2.0), (1.0, 3.0)] {
            let grain = Totals { cost, drain };
            let (mut fronts, mut kept) = (Fronts::new(20, grain).unwrap(), Vec::new());
            for _ in 0..2000 {
                let (at, cost) = (rng.usize(..20), f64::from(rng.u8(..40)));
                let new = Totals { cost, drain: 40.0 - cost + f64::from(rng.u8(..20)) };
                let is_dominated = kept.iter().any(|&(place, old): &(Index, Totals)| {
                    place == at
                        && old.cost <= new.cost + grain.cost
                        && old.drain <= new.drain + grain.drain
                });
                assert_eq!(fronts.dominates(at, new), is_dominated);
                if !is_dominated {
                    fronts.insert(at, new).unwrap();
                    kept.push((at, new));
                }
            }
        }
    }
}
