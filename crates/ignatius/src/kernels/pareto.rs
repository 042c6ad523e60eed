//! Label search on a network: the most general search, and the slowest. It handles every feature,
//! and vias.
//!
//! A label has a cost, the budget used since the last refill, and a *credit*: what is left of the
//! initial budget. Under a refill rate, drain past the credit is paid for as it happens, as if the
//! last refill had taken just that much more. So no amount is ever chosen.
//!
//! It is exact because labels leave the queue in order of cost plus an admissible heuristic, and
//! one is dropped only if another at its state can follow it everywhere at no greater cost.

use rustc_hash::FxHashMap;

use super::network::{Network, State};
use crate::frontier::{Entry, Frontier, Lease, MemoryLimit, ROOT, Ties, Watch};
use crate::model::{Board, Budget, Error, Index, Made, OutOfMemory, Scale, memory};

pub(crate) struct Pareto<'a> {
    pub board: &'a Board<'a>,
    pub budget: &'a Budget<'a>,
    /// Labels that must cost more are not taken.
    pub ceiling: f64,
    pub memory_limit: MemoryLimit,
    pub watch: &'a Watch<'a>,
}

/// What a label has spent, and still has.
#[derive(Clone, Copy)]
pub(crate) struct Gauge {
    pub cost: f64,
    pub used: f64,
    pub credit: f64,
}

struct Label {
    state: State,
    gauge: Gauge,
    parent: u32,
    /// The label that was taken before it at its state.
    older: u32,
}

/// The labels that have been taken at one state.
#[derive(Clone, Copy)]
struct Front {
    newest: u32,
    least_used: f64,
}

impl Pareto<'_> {
    /// The states of a cheapest route, from the source to the sink. `to_go` is the heuristic, and
    /// `report` hears each cell's costs as they are found.
    pub fn search(
        &self,
        network: &mut dyn Network,
        to_go: &dyn Fn(Index, Made, Gauge) -> f64,
        report: &mut dyn FnMut(Index, f64),
    ) -> Result<Option<Vec<State>>, Error> {
        let (budget, scale) = (self.budget, Scale { exact: false, ..self.board.scale });
        let mut frontier = Lease::<Frontier>::new();
        frontier.reset(0, scale, Ties::for_labels(self.board))?;
        let mut labels = Labels {
            all: Vec::new(),
            fronts: FxHashMap::default(),
            toll: budget.toll(),
            slack: scale.slack(),
            margin: budget.margin(),
        };
        let first = Gauge { cost: 0.0, used: budget.used_at_start(), credit: budget.credit() };
        frontier.push(labels.add(State::SOURCE, first, ROOT, 0.0)?);

        let (mut edges, mut next_check) = (Vec::new(), 0);
        while let Some(Entry { at: number, .. }) = frontier.pop(self.watch)? {
            let Label { state, gauge, .. } = labels.all[number as usize];
            if state == State::SINK {
                return Ok(Some(labels.trace(number)?));
            } else if labels.dominate(state, gauge) {
                continue;
            }
            labels.take(number)?;
            if labels.all.len() >= next_check {
                next_check = labels.all.len() + 4096;
                frontier.keep_within(self.memory_limit, labels.memory())?;
            }
            if let Some(at) = network.cell(state) {
                report(at, gauge.cost);
            }
            edges.clear();
            network.edges(state, &mut edges)?;
            for edge in edges.iter().filter(|edge| gauge.used + edge.drain <= budget.limit) {
                let owed = (edge.drain - gauge.credit).max(0.0);
                let mut next = Gauge {
                    cost: gauge.cost + edge.cost + labels.toll * owed,
                    used: gauge.used + edge.drain,
                    credit: (gauge.credit - edge.drain).max(0.0),
                };
                if edge.refills {
                    (next.cost, next.used) = (next.cost + budget.refill_time, 0.0);
                }
                if !labels.dominate(edge.to, next) {
                    let ahead =
                        network.cell(edge.to).map_or(0.0, |at| to_go(at, edge.to.made, next));
                    if next.cost + ahead <= self.ceiling.min(f64::MAX) {
                        frontier.push(labels.add(edge.to, next, number, next.cost + ahead)?);
                    }
                }
            }
        }
        Ok(None)
    }
}

struct Labels {
    all: Vec<Label>,
    fronts: FxHashMap<State, Front>,
    /// The time that a unit takes to refill.
    toll: f64,
    slack: f64,
    margin: f64,
}

impl Labels {
    /// Returns the label's entry for the queue.
    fn add(&mut self, state: State, gauge: Gauge, parent: u32, key: f64) -> Result<Entry, Error> {
        memory::push(&mut self.all, Label { state, gauge, parent, older: ROOT })?;
        Ok(Entry { key, value: gauge.used, at: self.all.len() as u32 - 1, parent })
    }

    fn take(&mut self, number: u32) -> Result<(), OutOfMemory> {
        let label = &mut self.all[number as usize];
        memory::reserve(&mut self.fronts, 1)?;
        let empty = Front { newest: ROOT, least_used: f64::INFINITY };
        let front = self.fronts.entry(label.state).or_insert(empty);
        label.older = front.newest;
        *front = Front { newest: number, least_used: front.least_used.min(label.gauge.used) };
        Ok(())
    }

    /// Whether one that has been taken is as good as a new label.
    fn dominate(&self, state: State, new: Gauge) -> bool {
        let Some(front) = self.fronts.get(&state) else { return false };
        let is_as_lean = |used: f64| used * self.margin <= new.used;
        // Each unit of credit that it lacks costs it at most the toll later.
        let is_as_cheap = |old: Gauge| {
            old.cost + self.toll * (new.credit - old.credit).max(0.0) <= new.cost + self.slack
        };
        is_as_lean(front.least_used)
            && self
                .follow(front.newest, |label| label.older)
                .any(|label| is_as_lean(label.gauge.used) && is_as_cheap(label.gauge))
    }

    fn follow(&self, first: u32, next: fn(&Label) -> u32) -> impl Iterator<Item = &Label> {
        let label = |number: u32| self.all.get(number as usize);
        std::iter::successors(label(first), move |before| label(next(before)))
    }

    fn trace(&self, last: u32) -> Result<Vec<State>, OutOfMemory> {
        let mut states = Vec::new();
        for label in self.follow(last, |label| label.parent) {
            memory::push(&mut states, label.state)?;
        }
        states.reverse();
        Ok(states)
    }

    /// In bytes. A table holds its old and its new memory while it doubles.
    fn memory(&self) -> usize {
        size_of_val(&*self.all) + 2 * self.fronts.capacity() * size_of::<(State, Front)>()
    }
}
