//! Of the cheapest routes, one with the fewest turns.
//!
//! A backward wave gives each cell's cost to the goals. A step is *tight* if that cost falls by just
//! what the step costs, and the cheapest routes are those of tight steps from a cheapest start. This is
//! breadth-first search over straight runs of them: each round goes as far as it can in every direction
//! from the cells that the round before was first to reach. A link counts no turn, so the cell that it
//! leads to joins the round that is under way.

use std::collections::VecDeque;

use super::{Trip, Wave};
use crate::frontier::{Lease, ROOT, Table};
use crate::model::tolerance::TIGHT;
use crate::model::{Error, Features, Index, Move, Path, Step, memory};

/// A cell's low 32 bits are for the directions in which a run has left it.
const REACHED: u64 = 1 << 32;
/// It is a start, or a link has led to it, so leaving it is no turn.
const FREE: u64 = 1 << 33;

/// A cell, and the run or link that reached it: where that began, and its move.
#[derive(Clone, Copy)]
struct Reached {
    at: u32,
    parent: u32,
    by: Move,
}

struct Search<'a> {
    trip: &'a Trip<'a>,
    to_go: &'a Wave<'a>,
    marks: Lease<Table<u64>>,
    reached: Vec<Reached>,
    /// Places in `reached`, those of the fewest turns first.
    waiting: VecDeque<u32>,
    /// The first goal that was reached.
    end: Option<usize>,
}

/// `to_go` must have settled every cell of the cheapest routes. `None` if it has
/// reached no start, or if rounding hides their steps.
pub(crate) fn fewest(trip: &Trip, to_go: &Wave) -> Result<Option<Path>, Error> {
    let (board, mut marks) = (&trip.board, Lease::<Table<u64>>::new());
    marks.reset(board.layout.len())?;
    let mut search =
        Search { trip, to_go, marks, reached: Vec::new(), waiting: VecDeque::new(), end: None };
    let least = trip.starts.iter().map(|&start| to_go.amount(start)).fold(f64::MAX, f64::min);
    let most = search.at_most(least);
    for &start in trip.starts.iter().filter(|&&start| to_go.amount(start) <= most) {
        search.reach(Reached { at: start as u32, parent: ROOT, by: Move::NONE })?;
    }
    while search.end.is_none()
        && let Some(parent) = search.waiting.pop_front()
    {
        if parent % 1024 == 1023 {
            trip.watch.check()?;
        }
        let from = search.reached[parent as usize].at as Index;
        let (left, most) = (search.marks.values[from], search.at_most(to_go.amount(from)));
        for step in board.steps(from, |step| !step.by.is_link() && left >> step.by.0 & 1 == 0) {
            search.run(parent, step, most)?;
        }
    }
    search.end.map(|end| search.path(end)).transpose()
}

impl Search<'_> {
    fn at_most(&self, cost: f64) -> f64 {
        let scale = self.trip.board.scale;
        cost * if scale.exact { 1.0 } else { 1.0 + TIGHT } + scale.slack()
    }

    fn is_tight(&self, step: Step) -> bool {
        step.cost + self.to_go.amount(step.to) <= self.at_most(self.to_go.amount(step.from))
    }

    /// Goes straight on from a first step, up to where another run has gone the same way. That step is tight if
    /// it and what is then to go cost no more than `most`.
    fn run(&mut self, parent: u32, mut step: Step, mut most: f64) -> Result<(), Error> {
        let direction = step.by.0 as usize;
        while self.marks.values[step.from] & 1 << direction == 0
            && let to_go = self.to_go.amount(step.to)
            && step.cost + to_go <= most
        {
            most = self.at_most(to_go);
            self.marks.values[step.from] |= 1 << direction;
            if self.marks.values[step.to] == 0 {
                self.reach(Reached { at: step.to as u32, parent, by: step.by })?;
            }
            let Some(further) = self.trip.board.step_towards(step.to, direction) else { break };
            step = further;
        }
        Ok(())
    }

    /// Queues a cell, and all that tight links lead to from there.
    fn reach(&mut self, first: Reached) -> Result<(), Error> {
        let (board, mut next) = (&self.trip.board, self.reached.len());
        self.add(first)?;
        while board.features.contains(Features::LINKS) && next < self.reached.len() {
            let from = self.reached[next].at as Index;
            for step in board.links(from) {
                if self.marks.values[step.to] & FREE == 0 && self.is_tight(step) {
                    self.add(Reached { at: step.to as u32, parent: next as u32, by: step.by })?;
                }
            }
            next += 1;
        }
        Ok(())
    }

    fn add(&mut self, cell: Reached) -> Result<(), Error> {
        let (at, number) = (cell.at as Index, self.reached.len());
        memory::push(&mut self.reached, cell)?;
        memory::reserve(&mut self.waiting, 1)?;
        self.marks.note([cell.at]);
        if !cell.by.is_link() {
            self.marks.values[at] |= REACHED;
            self.waiting.push_back(number as u32);
        } else {
            self.marks.values[at] |= REACHED | FREE;
            self.waiting.push_front(number as u32);
        }
        if self.end.is_none() && self.to_go.amount(at) == 0.0 && self.trip.goal(at).is_some() {
            self.end = Some(number);
        }
        Ok(())
    }

    fn path(&self, end: usize) -> Result<Path, Error> {
        let (board, mut last) = (&self.trip.board, self.reached[end]);
        let mut arrivals = Vec::new();
        while let Some(&corner) = self.reached.get(last.parent as usize) {
            let mut at = last.at as Index;
            // A link may end where it began.
            if last.by.is_link() {
                memory::push(&mut arrivals, (at, last.by))?;
            }
            while !last.by.is_link() && at != corner.at as Index {
                memory::push(&mut arrivals, (at, last.by))?;
                at = board.moved(at, last.by.reversed_if(true).offset());
            }
            last = corner;
        }
        Ok(Path::traced(board, arrivals.into_iter().chain([(last.at as Index, Move::NONE)]))?)
    }
}
