//! Label setting on a network: the most general search under a budget. It handles every feature, and
//! vias.
//!
//! A label has a cost, the budget used since the last refill, and what is left of the initial charge.
//! Under a refill rate, drain past that charge is paid for as it happens, as if the last refill had
//! taken just that much more. So no amount is ever chosen.
//!
//! It is exact because labels leave the queue in order of cost plus an admissible heuristic, and
//! one is dropped only if another at its state can follow it everywhere at no greater cost.

use rustc_hash::FxHashMap;

use super::network::{Network, State};
use crate::frontier::{Entry, Frontier, Lease, MemoryLimit, ROOT, Ties, Watch};
use crate::model::{Board, Budget, Error, Index, Made, Move, OutOfMemory, Scale, memory};

pub(crate) struct Pareto<'a> {
    pub board: &'a Board<'a>,
    pub budget: &'a Budget<'a>,
    /// Labels that must cost more are not taken.
    pub ceiling: f64,
    pub ties: Ties,
    pub memory_limit: MemoryLimit,
    pub watch: &'a Watch<'a>,
}

/// What a label has spent, and still has.
#[derive(Clone, Copy)]
pub(crate) struct Gauge {
    pub cost: f64,
    pub used: f64,
    pub initial_charge: f64,
}

struct Label {
    state: State,
    gauge: Gauge,
    parent: u32,
    by: Move,
    /// The label that was taken before it at its state.
    older: u32,
}

/// The labels of one state.
#[derive(Clone, Copy)]
struct Front {
    /// Of those that have been taken.
    newest: u32,
    least_used: f64,
    /// Of all that have been queued.
    cheapest: u32,
}

impl Pareto<'_> {
    /// The states of a cheapest route from the sink back to the source, each with the move into it.
    /// `to_go` is the heuristic, and `report` hears each cell's costs as they are found.
    pub fn search(
        &self,
        network: &mut dyn Network,
        to_go: &dyn Fn(Index, Made, Gauge) -> f64,
        report: &mut dyn FnMut(Index, f64),
    ) -> Result<Option<Vec<(State, Move)>>, Error> {
        let budget = self.budget;
        let scale = Scale { exact: false, ..self.board.scale };
        let mut frontier = Lease::<Frontier>::new();
        frontier.reset(0, scale, self.ties)?;
        let mut labels = Tree {
            all: Vec::new(),
            fronts: Fronts::default(),
            charging_time: budget.charging_time(),
            slack: scale.slack(),
            margin: budget.margin(),
        };
        let first = Gauge {
            cost: 0.0,
            used: budget.used_at_start(),
            initial_charge: budget.initial_charge(),
        };
        frontier.push(labels.add(State::SOURCE, first, (ROOT, Move::NONE), 0.0)?);

        let (mut edges, mut next_check) = (Vec::new(), 0);
        while let Some(Entry { at: number, .. }) = frontier.pop(self.watch)? {
            let Label { state, gauge, .. } = labels.all[number as usize];
            if state == State::SINK {
                return Ok(Some(labels.trace(number)?));
            } else if labels.is_dominated(state, gauge, number) {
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
                let owed = (edge.drain - gauge.initial_charge).max(0.0);
                let mut next = Gauge {
                    cost: gauge.cost + edge.cost + labels.charging_time * owed,
                    used: (gauge.used + edge.drain).max(0.0),
                    initial_charge: (gauge.initial_charge - edge.drain).max(0.0),
                };
                if edge.refills {
                    (next.cost, next.used) = (next.cost + budget.refill_time, 0.0);
                }
                if !labels.is_dominated(edge.to, next, ROOT) {
                    let ahead =
                        network.cell(edge.to).map_or(0.0, |at| to_go(at, edge.to.made, next));
                    if next.cost + ahead <= self.ceiling.min(f64::MAX) {
                        frontier.push(labels.add(
                            edge.to,
                            next,
                            (number, edge.by),
                            next.cost + ahead,
                        )?);
                    }
                }
            }
        }
        Ok(None)
    }
}

struct Tree {
    all: Vec<Label>,
    fronts: Fronts,
    /// The time that a unit takes to refill.
    charging_time: f64,
    slack: f64,
    margin: f64,
}

impl Tree {
    /// Adds a label that grew from a parent by a move, and returns its entry for the queue.
    fn add(
        &mut self,
        state: State,
        gauge: Gauge,
        (parent, by): (u32, Move),
        key: f64,
    ) -> Result<Entry, OutOfMemory> {
        let number = self.all.len() as u32;
        memory::push(&mut self.all, Label { state, gauge, parent, by, older: ROOT })?;
        let front = self.fronts.open(state)?;
        if self.all.get(front.cheapest as usize).is_none_or(|old| gauge.cost < old.gauge.cost) {
            front.cheapest = number;
        }
        Ok(Entry::start(key, gauge.used, number as Index))
    }

    fn take(&mut self, number: u32) -> Result<(), OutOfMemory> {
        let label = &mut self.all[number as usize];
        let front = self.fronts.open(label.state)?;
        label.older = front.newest;
        front.newest = number;
        front.least_used = front.least_used.min(label.gauge.used);
        Ok(())
    }

    /// Whether another label is as good as one, which has this number if it has been queued.
    #[inline]
    fn is_dominated(&self, state: State, new: Gauge, number: u32) -> bool {
        let Some(front) = self.fronts.get(state) else { return false };
        let is_as_lean = |used: f64| used * self.margin <= new.used;
        let is_as_good = |Label { gauge: old, .. }: &Label| {
            // Each unit of the initial charge that it lacks costs it at most its charging time later.
            let lacking = (new.initial_charge - old.initial_charge).max(0.0);
            is_as_lean(old.used) && old.cost + self.charging_time * lacking <= new.cost + self.slack
        };
        let mut taken = self.follow(front.newest, |label| label.older);
        (front.cheapest != number && is_as_good(&self.all[front.cheapest as usize]))
            || (is_as_lean(front.least_used) && taken.any(is_as_good))
    }

    fn follow(&self, first: u32, next: fn(&Label) -> u32) -> impl Iterator<Item = &Label> {
        let label = |number: u32| self.all.get(number as usize);
        std::iter::successors(label(first), move |before| label(next(before)))
    }

    fn trace(&self, last: u32) -> Result<Vec<(State, Move)>, OutOfMemory> {
        let mut arrivals = Vec::new();
        for label in self.follow(last, |label| label.parent) {
            memory::push(&mut arrivals, (label.state, label.by))?;
        }
        Ok(arrivals)
    }

    /// In bytes.
    fn memory(&self) -> usize {
        size_of_val(&*self.all) + size_of_val(&*self.fronts.blocks)
    }
}

/// The states' fronts, in blocks of places that follow each other, since a search asks about those together.
#[derive(Default)]
struct Fronts {
    blocks: Vec<[Front; BLOCK]>,
    /// By the vias made, and the place divided by the size of a block.
    numbers: FxHashMap<(Made, u32), u32>,
}

const BLOCK: usize = 16;

impl Fronts {
    /// `None` for a state with no label.
    #[inline]
    fn get(&self, State { place, made }: State) -> Option<&Front> {
        let number = *self.numbers.get(&(made, place / BLOCK as u32))?;
        Some(&self.blocks[number as usize][place as usize % BLOCK]).filter(|it| it.cheapest != ROOT)
    }

    fn open(&mut self, State { place, made }: State) -> Result<&mut Front, OutOfMemory> {
        memory::reserve(&mut self.numbers, 1)?;
        let next = self.blocks.len() as u32;
        let number = *self.numbers.entry((made, place / BLOCK as u32)).or_insert(next);
        if number == next {
            let empty = Front { newest: ROOT, least_used: f64::INFINITY, cheapest: ROOT };
            memory::push(&mut self.blocks, [empty; BLOCK])?;
        }
        Ok(&mut self.blocks[number as usize][place as usize % BLOCK])
    }
}
