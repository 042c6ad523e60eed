//! A trip as a graph of states, for the searches that know nothing of grids. Its edges may be the
//! grid's own steps, as here, or whole paths between a few cells.

use super::Trip;
use crate::model::{Budget, Error, Index, Made, Move, Vias, memory};

/// Where a traveller is, and which vias are behind it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct State {
    /// The network's own number for it, from 2.
    pub place: u32,
    pub made: Made,
}

impl State {
    /// Before any start, and after any goal.
    pub const SOURCE: Self = Self { place: 0, made: 0 };
    pub const SINK: Self = Self { place: 1, made: 0 };
}

#[derive(Clone, Copy)]
pub(crate) struct Transition {
    pub to: State,
    /// Where it is one step on the grid.
    pub by: Move,
    pub cost: f64,
    /// Negative where a descent gives more back.
    pub drain: f64,
    /// Whether it ends in a refill.
    pub refills: bool,
}

impl Transition {
    /// The last edge of a route. What must be in hand at the goal counts as its drain.
    pub fn last(end_charge: f64, cost: f64) -> Self {
        Self { to: State::SINK, by: Move::NONE, cost, drain: end_charge, refills: false }
    }
}

pub(crate) trait Network {
    /// Adds the edges that leave a state to an empty list.
    fn edges(&mut self, from: State, edges: &mut Vec<Transition>) -> Result<(), Error>;

    /// `None` for the source, the sink, and any other state that has no heuristic.
    fn cell(&self, state: State) -> Option<Index>;

    fn vias(&self) -> Vias<'_>;
}

/// The grid's own steps. A place is a cell's index, as the first two indices are padding.
pub(crate) struct GridNetwork<'a> {
    pub trip: &'a Trip<'a>,
    pub vias: Vias<'a>,
    pub budget: &'a Budget<'a>,
    /// The last edge from a cell, if a route may end there.
    pub last: &'a dyn Fn(Index) -> Option<Transition>,
}

impl GridNetwork<'_> {
    fn edge(&self, made: Made, to: Index, by: Move, cost: f64, drain: f64) -> Transition {
        let refills = self.budget.refill_time == 0.0 && self.budget.stations.contains(to);
        let to = State { place: to as u32, made: self.vias.arrive(made, to) };
        Transition { to, by, cost, drain, refills }
    }
}

impl Network for GridNetwork<'_> {
    fn edges(&mut self, from: State, edges: &mut Vec<Transition>) -> Result<(), Error> {
        let Some(at) = self.cell(from) else {
            memory::reserve(edges, self.trip.starts.len())?;
            edges.extend(
                self.trip.starts.iter().map(|&start| self.edge(0, start, Move::NONE, 0.0, 0.0)),
            );
            return Ok(());
        };
        if self.budget.refill_time > 0.0 && self.budget.stations.contains(at) {
            edges.push(Transition {
                to: from,
                by: Move::NONE,
                cost: 0.0,
                drain: 0.0,
                refills: true,
            });
        }
        for (via, made) in self.vias.next(from.made).filter(|&(via, _)| self.vias.cells[via] == at)
        {
            edges.push(self.edge(made, at, Move::NONE, 0.0, self.vias.drain(via)));
        }
        let board = &self.trip.board;
        for step in board.steps(at, |_| true) {
            edges.push(self.edge(
                from.made,
                step.to,
                step.by,
                board.weight(step),
                board.net_drain(step),
            ));
        }
        if from.made == self.vias.all() {
            edges.extend((self.last)(at));
        }
        Ok(())
    }

    fn vias(&self) -> Vias<'_> {
        self.vias
    }

    fn cell(&self, state: State) -> Option<Index> {
        (state.place > State::SINK.place).then_some(state.place as Index)
    }
}
