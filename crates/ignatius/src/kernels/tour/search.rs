//! A good order, by iterated local search.
//!
//! A *descent* reverses a stretch (2-opt), or moves a short one (Or-opt), for as long as that gains. A *kick*
//! then swaps two stretches, and the descent from there is kept if it ends near the best. See Johnson and McGeoch, "The
//! Traveling Salesman Problem: A Case Study in Local Optimization" (1997).

use std::cmp::Reverse;

use fastrand::Rng;

use super::Table;
use crate::model::tolerance::ALLOWANCE;
use crate::model::{Error, memory};

/// A move puts a node beside one of so many that are nearest to it.
const NEIGHBOURS: usize = 8;
const LONGEST_MOVED: usize = 3;
const LONGEST_KICKED: usize = 50;
/// An order is kept if it is within so many typical edges of the best, so that the search can leave a valley.
const LEEWAY: f64 = 0.5;
/// The search ends after so many kicks for each node that gain nothing.
const PATIENCE: usize = 100;

pub(crate) struct Tour {
    /// With a cost above that of any legal order in place of infinity.
    table: Table,
    barred: f64,
    neighbours: Vec<Vec<usize>>,
    /// The nodes, from the first to the last.
    pub order: Vec<usize>,
    /// Each node's place in that.
    places: Vec<usize>,
    /// The cost up to each place, and the same if every edge were taken backward.
    so_far: Vec<[f64; 2]>,
}

/// Takes out the stretch between two places, and puts it after another, which may be the one before it.
#[derive(Clone, Copy)]
struct Change {
    first: usize,
    last: usize,
    after: usize,
    reverses: bool,
}

impl Tour {
    /// It has a legal order if there is one, provided that the table is [closed](Table::close).
    pub fn new(table: &Table) -> Result<Self, Error> {
        let (len, finite) = (table.len, |cost: &&f64| cost.is_finite());
        let barred = table.costs.iter().filter(finite).fold(1e-300, |a, &b| b.max(a)) * len as f64;
        let costs = memory::collect(table.costs.iter().map(|cost| cost.min(barred)))?;
        let nearest = |node: usize| {
            let mut others = Vec::from_iter((0..len).filter(|&other| other != node));
            others.sort_by_key(|&it| table.get(node, it).min(table.get(it, node)).to_bits());
            others.truncate(NEIGHBOURS);
            others
        };
        let mut order = Vec::from_iter(0..len);
        for place in 1..len - 1 {
            let cost = |&other: &usize| table.get(order[place - 1], order[other]).to_bits();
            let next = (place..len - 1).min_by_key(cost).expect("a node");
            order.swap(place, next);
        }
        // Past a one-way passage, fewer nodes can be reached than before it.
        order[1..len - 1]
            .sort_by_cached_key(|&it| Reverse(table.row(it).iter().filter(finite).count()));
        let mut tour = Self {
            table: Table { len, costs },
            barred,
            neighbours: (0..len).map(nearest).collect(),
            order,
            places: vec![0; len],
            so_far: vec![[0.0; 2]; len],
        };
        tour.renumber(0);
        tour.descend(tour.order.clone());
        Ok(tour)
    }

    /// Infinite if the order is not legal.
    pub fn cost(&self) -> f64 {
        if self.total() < self.barred { self.total() } else { f64::INFINITY }
    }

    fn total(&self) -> f64 {
        self.so_far[self.table.len - 1][0]
    }

    /// It asks whether to go on before each kick.
    pub fn improve(
        &mut self,
        mut goes_on: impl FnMut() -> Result<bool, Error>,
    ) -> Result<(), Error> {
        let (len, mut rng, mut idle) = (self.table.len, Rng::with_seed(0), 0);
        let (mut best, mut least) = (self.order.clone(), self.total());
        while idle < PATIENCE * len && goes_on()? {
            let before = self.order.clone();
            let first = rng.usize(1..len - 2);
            let last = rng.usize(first..(first + LONGEST_KICKED).min(len - 2));
            let after = rng.usize(last + 1..(last + 1 + LONGEST_KICKED).min(len - 1));
            let touched = self.apply(Change { first, last, after, reverses: false });
            self.descend(touched.to_vec());
            idle += 1;
            if self.total() < least * (1.0 - ALLOWANCE) {
                (best, least, idle) = (self.order.clone(), self.total(), 0);
            } else if self.total() > least * (1.0 + LEEWAY / len as f64) {
                self.order = before;
                self.renumber(0);
            }
        }
        self.order = best;
        self.renumber(0);
        Ok(())
    }

    /// Tries the moves of some nodes, and of each that a move touches.
    fn descend(&mut self, mut waiting: Vec<usize>) {
        while let Some(node) = waiting.pop() {
            if let Some(change) = self.best_change(node) {
                for node in self.apply(change) {
                    if !waiting.contains(&node) {
                        waiting.push(node);
                    }
                }
            }
        }
    }

    fn best_change(&self, node: usize) -> Option<Change> {
        let (here, end) = (self.places[node], self.table.len - 1);
        let (mut best, mut most) = (None, self.barred * ALLOWANCE);
        let mut consider = |change @ Change { first, last, after, .. }| {
            let is_legal = 0 < first && first <= last && last < end && after < end;
            if is_legal && !(first..=last).contains(&after) && self.gain(change) > most {
                (best, most) = (Some(change), self.gain(change));
            }
        };
        for there in self.neighbours[node].iter().map(|&other| self.places[other]) {
            let (low, high) = (here.min(there), here.max(there));
            for (first, last) in [(low + 1, high), (low, high - 1)] {
                consider(Change { first, last, after: first.wrapping_sub(1), reverses: true });
            }
            let before = there.wrapping_sub(1);
            for more in 0..LONGEST_MOVED {
                let (first, last) = (here, here + more);
                consider(Change { first, last, after: there, reverses: false });
                consider(Change { first, last, after: before, reverses: true });
                let (first, last) = (here.wrapping_sub(more), here);
                consider(Change { first, last, after: there, reverses: true });
                consider(Change { first, last, after: before, reverses: false });
            }
        }
        best
    }

    #[inline]
    fn gain(&self, Change { first, last, after, reverses }: Change) -> f64 {
        let edge = |from: usize, to: usize| self.table.get(self.order[from], self.order[to]);
        let inside = |way: usize| self.so_far[last][way] - self.so_far[first][way];
        let (head, tail) = if reverses { (last, first) } else { (first, last) };
        let next = if after + 1 == first { last + 1 } else { after + 1 };
        let taken_out =
            edge(first - 1, first) + inside(0) + edge(last, last + 1) - edge(first - 1, last + 1);
        let put_in =
            edge(after, head) + inside(reverses.into()) + edge(tail, next) - edge(after, next);
        taken_out - put_in
    }

    /// Returns the nodes whose edges it changes.
    fn apply(&mut self, Change { first, last, after, reverses }: Change) -> [usize; 6] {
        let touched = [first - 1, first, last, last + 1, after, after + 1].map(|it| self.order[it]);
        if reverses {
            self.order[first..=last].reverse();
        }
        if after < first {
            self.order[after + 1..=last].rotate_right(last + 1 - first);
        } else {
            self.order[first..=after].rotate_left(last + 1 - first);
        }
        self.renumber(first.min(after));
        touched
    }

    /// For an order that has changed from some place on.
    fn renumber(&mut self, first: usize) {
        for place in first.max(1)..self.table.len {
            let ([forth, back], from, to) =
                (self.so_far[place - 1], self.order[place - 1], self.order[place]);
            self.so_far[place] =
                [forth + self.table.get(from, to), back + self.table.get(to, from)];
            self.places[to] = place;
        }
    }
}
