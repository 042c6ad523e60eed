//! A*, the general search without a budget; with no goals it is Dijkstra's algorithm. It knows steps
//! only through the board, so it handles every feature. Its methods are those of a [`Wave`](super::Wave).
//!
//! It searches *states*: a cell, and where turns count, the way that the search faces there.
//!
//! It is exact because states leave the queue in order of amount plus an admissible heuristic, and
//! one that is reached more cheaply goes in again. With a consistent heuristic, each leaves only once.

use std::ops::Range;

use super::{Guide, Heuristic, Trip, Until};
use crate::frontier::{Frontier, Lease, MOST_KEPT, ROOT, Reusable, Ties};
use crate::model::{Error, Index, Move, Octile, OutOfMemory, Path, Step, memory};

pub(crate) struct AStar<'a> {
    pub trip: Trip<'a>,
    octile: Octile,
    states: States,
    memory: Lease<Memory>,
}

/// Numbers the states: a cell's index, and then so many bits for its heading.
#[derive(Clone, Copy)]
struct States(u32);

impl States {
    #[inline(always)]
    fn of(self, at: Index, headings: Range<usize>) -> Range<usize> {
        (at << self.0) + headings.start..(at << self.0) + headings.end
    }

    #[inline(always)]
    fn cell(self, state: usize) -> Index {
        state >> self.0
    }

    #[inline(always)]
    fn heading(self, state: usize) -> Move {
        Move(state as u32 & ((1 << self.0) - 1))
    }
}

#[derive(Default)]
struct Memory {
    frontier: Frontier,
    /// For each state that has been reached, the one before it and the number of the move from there.
    parents: Vec<[u32; 2]>,
    gains: Vec<u32>,
}

impl Reusable for Memory {
    fn is_waste(&self) -> bool {
        self.frontier.is_waste() || self.gains.capacity() * size_of::<u32>() > MOST_KEPT
    }
}

impl<'a> AStar<'a> {
    pub fn new(trip: Trip<'a>) -> Result<Self, Error> {
        let (mut memory, headings) = (Lease::<Memory>::new(), trip.board.model.headings());
        let len = trip.board.layout.len().saturating_mul(headings);
        if len >= ROOT as usize {
            return Err(OutOfMemory::of::<[f64; 2]>(len).into());
        }
        memory.frontier.reset(len, trip.board.scale, Ties::Newest)?;
        memory.gains.clear();
        if memory.parents.len() < len {
            memory.parents = memory::zeroed(len)?;
        }
        let (octile, states) = (trip.board.lower_bound(trip.goals), States(headings.ilog2()));
        let mut search = Self { trip, octile, states, memory };
        trip.starts.iter().try_for_each(|&start| search.seed(start, 0.0))?;
        Ok(search)
    }

    pub fn seed(&mut self, at: Index, amount: f64) -> Result<(), Error> {
        let states = self.states_at(at);
        let Memory { frontier, parents, .. } = &mut *self.memory;
        frontier.rewind()?;
        for state in states {
            if frontier.improves(state, amount) {
                parents[state] = [ROOT, Move::NONE.0];
                frontier.offer(state, amount, ROOT, || self.octile.to_go(at));
            }
        }
        Ok(())
    }

    pub fn run(
        &mut self,
        until: Until,
        ceiling: f64,
        guide: Guide,
    ) -> Result<Option<Index>, Error> {
        let Self { trip, octile, states, memory } = self;
        let Memory { frontier, parents, gains } = &mut **memory;
        let (board, model) = (&trip.board, trip.board.model);
        let to_go = |at| match guide {
            Some(guide) => guide.to_go(at).max(octile.to_go(at)),
            None => octile.to_go(at),
        };
        while let Some(entry) = frontier.take_up_to(ceiling.min(f64::MAX), trip.watch)? {
            let (at, heading) = (states.cell(entry.at as usize), states.heading(entry.at as usize));
            if until == Until::Goal && trip.goal(at).is_some() {
                frontier.push(entry);
                return Ok(Some(at));
            }
            memory::push(gains, entry.at)?;
            let leaving = board.leaving(at, entry.value);
            let amount = |step| leaving + board.weight(step);
            let may_gain =
                |step: Step| model.turning.is_some() || frontier.improves(step.to, amount(step));
            for step in board.steps(at, may_gain) {
                let amount = amount(step) + model.turn_cost(heading, step.by);
                for state in states.of(step.to, model.headings_after(step.by)) {
                    if frontier.improves(state, amount) {
                        parents[state] = [entry.at, step.by.0];
                        frontier.offer(state, amount, ROOT, || to_go(step.to));
                    }
                }
            }
        }
        Ok(None)
    }

    pub fn next_key(&mut self) -> Result<f64, Error> {
        self.memory.frontier.next_key(self.trip.watch)
    }

    #[inline]
    pub fn amount(&self, at: Index) -> f64 {
        self.memory.frontier.best(self.best_state(at))
    }

    pub fn take_gains(&mut self, mut report: impl FnMut(Index, &[f64])) -> Result<(), Error> {
        for (turn, &state) in self.memory.gains.iter().enumerate() {
            self.trip.watch.check_turn(turn)?;
            let at = self.states.cell(state as usize);
            if state as usize == self.best_state(at) {
                report(at, &[self.amount(at)]);
            }
        }
        self.memory.gains.clear();
        Ok(())
    }

    /// Only cells within the ceiling have left the queue, each after the one before it.
    pub fn each_step(
        &self,
        _ceiling: f64,
        mut visit: impl FnMut(Index, Index, Move),
    ) -> Result<(), Error> {
        for (turn, &at) in self.memory.gains.iter().enumerate() {
            self.trip.watch.check_turn(turn)?;
            if let Some(parent) = self.parent(at as Index) {
                visit(parent, at as Index, Move(self.memory.parents[at as Index][1]));
            }
        }
        Ok(())
    }

    /// Reports each cell that has left the queue, and the start of its path.
    pub fn each_origin(&self, mut report: impl FnMut(Index, Index)) -> Result<(), Error> {
        let mut origins = memory::zeroed::<u32>(self.memory.parents.len())?;
        for (turn, state) in self.memory.gains.iter().map(|&state| state as usize).enumerate() {
            self.trip.watch.check_turn(turn)?;
            let at = self.states.cell(state);
            origins[state] = self.parent(state).map_or(at as u32, |parent| origins[parent]);
            if state == self.best_state(at) {
                report(at, origins[state] as Index);
            }
        }
        Ok(())
    }

    /// For a cell that has been reached.
    pub fn path(&self, end: Index) -> Result<Path, Error> {
        let states = std::iter::successors(Some(self.best_state(end)), |&state| self.parent(state));
        let arrival = |state| (self.states.cell(state), Move(self.memory.parents[state][1]));
        Ok(Path::traced(&self.trip.board, states.map(arrival))?)
    }

    #[inline]
    fn states_at(&self, at: Index) -> Range<usize> {
        self.states.of(at, 0..self.trip.board.model.headings())
    }

    #[inline]
    fn best_state(&self, at: Index) -> usize {
        let amount = |state| self.memory.frontier.best(state);
        let better = |best, state| if amount(state) < amount(best) { state } else { best };
        self.states_at(at).reduce(better).expect("a heading")
    }

    fn parent(&self, state: usize) -> Option<usize> {
        let [parent, _] = self.memory.parents[state];
        (parent != ROOT).then_some(parent as usize)
    }
}
