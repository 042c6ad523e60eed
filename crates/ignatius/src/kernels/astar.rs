//! A*, the general search without a budget; with no goals it is Dijkstra's algorithm. It knows steps
//! only through the board, so it handles every feature. Its methods are those of a [`Wave`](super::Wave).
//!
//! It is exact because cells leave the queue in order of amount plus an admissible heuristic, and
//! a cell that is reached more cheaply goes in again. With a consistent one, each leaves only once.

use super::{Guide, Heuristic, Trip, Until};
use crate::frontier::{Frontier, Lease, MOST_KEPT, ROOT, Reusable, Ties};
use crate::model::{Error, Index, Move, Octile, Path, memory};

pub(crate) struct AStar<'a> {
    pub trip: Trip<'a>,
    octile: Octile,
    memory: Lease<Memory>,
}

#[derive(Default)]
struct Memory {
    frontier: Frontier,
    /// For each cell that has been reached, the one before it and the number of the move from there.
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
        let (mut memory, len) = (Lease::<Memory>::new(), trip.board.layout.len());
        memory.frontier.reset(len, trip.board.scale, Ties::Newest)?;
        memory.gains.clear();
        if memory.parents.len() < len {
            memory.parents = memory::zeroed(len)?;
        }
        let mut search = Self { trip, octile: trip.board.lower_bound(trip.goals), memory };
        trip.starts.iter().try_for_each(|&start| search.seed(start, 0.0))?;
        Ok(search)
    }

    pub fn seed(&mut self, at: Index, amount: f64) -> Result<(), Error> {
        let Memory { frontier, parents, .. } = &mut *self.memory;
        frontier.rewind()?;
        if frontier.improves(at, amount) {
            parents[at] = [ROOT, Move::NONE.0];
            frontier.offer(at, amount, ROOT, || self.octile.to_go(at));
        }
        Ok(())
    }

    pub fn run(
        &mut self,
        until: Until,
        ceiling: f64,
        guide: Guide,
    ) -> Result<Option<Index>, Error> {
        let Self { trip, octile, memory } = self;
        let Memory { frontier, parents, gains } = &mut **memory;
        let to_go = |at| match guide {
            Some(guide) => guide.to_go(at).max(octile.to_go(at)),
            None => octile.to_go(at),
        };
        while let Some(entry) = frontier.take_up_to(ceiling.min(f64::MAX), trip.watch)? {
            let at = entry.at as Index;
            if until == Until::Goal && trip.goal(at).is_some() {
                frontier.push(entry);
                return Ok(Some(at));
            }
            memory::push(gains, entry.at)?;
            let amount = |step| entry.value + trip.board.weight(step);
            for step in trip.board.steps(at, |step| frontier.improves(step.to, amount(step))) {
                // Two moves may lead to one cell.
                if frontier.improves(step.to, amount(step)) {
                    parents[step.to] = [entry.at, step.by.0];
                    frontier.offer(step.to, amount(step), ROOT, || to_go(step.to));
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
        self.memory.frontier.best(at)
    }

    pub fn take_gains(&mut self, mut report: impl FnMut(Index, &[f64])) -> Result<(), Error> {
        let Memory { frontier, gains, .. } = &mut *self.memory;
        for (turn, at) in gains.drain(..).enumerate() {
            self.trip.watch.check_turn(turn)?;
            report(at as Index, &[frontier.best(at as Index)]);
        }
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

    /// For a cell that has been reached.
    pub fn path(&self, end: Index) -> Result<Path, Error> {
        let cells = std::iter::successors(Some(end), |&at| self.parent(at));
        let arrivals = cells.map(|at| (at, Move(self.memory.parents[at][1])));
        Ok(Path::traced(&self.trip.board, arrivals)?)
    }

    fn parent(&self, at: Index) -> Option<Index> {
        let [parent, _] = self.memory.parents[at];
        (parent != ROOT).then_some(parent as Index)
    }
}
