//! The graph that is contracted. On even ground its nodes are the [`Subgoals`]. On any other they are all
//! the open cells, joined by their steps.

use super::contract::Edge;
use super::subgoals::Subgoals;
use super::way::Way;
use super::{BACKWARD, FORWARD, HEAVIEST, handles};
use crate::kernels::{Trip, jump};
use crate::model::{Board, Costs, Error, Features, Index, memory};

pub(super) struct Base {
    /// A copy, which edits do not reach. Even ground costs 1.
    costs: Vec<u8>,
    offsets: [isize; 8],
    /// Of a straight and a diagonal step.
    lengths: [u32; 2],
    /// 1 if a step pays for the cell that it leaves too, and else 0.
    leaving: u32,
    /// What a straight step over the usual ground weighs.
    pub typical: f64,
    pub subgoals: Option<Subgoals>,
}

impl Base {
    /// `None` unless all edges can have whole weights.
    pub fn new(trip: &Trip) -> Result<Option<Self>, Error> {
        let Board { layout, features, model, costs, .. } = trip.board;
        let Some(lengths) = model.whole_lengths.filter(|_| handles(features)) else {
            return Ok(None);
        };
        let (offsets, typical) = (layout.offsets(), f64::from(lengths[0]));
        let mut base =
            Self { costs: Vec::new(), offsets, lengths, leaving: 0, typical, subgoals: None };
        let longest = (layout.rows + layout.cols) as u64 * u64::from(lengths[0]);
        if jump::handles(features) && longest < HEAVIEST.into() {
            base.subgoals = Some(Subgoals::new(trip, lengths)?);
            base.costs = memory::collect((0..layout.len()).map(|at| costs.is_open(at).into()))?;
        } else if let Costs::Bytes(costs) = costs {
            base.costs = memory::collect(costs.iter().copied())?;
            base.leaving = features.contains(Features::MEAN).into();
            base.typical *= f64::from(1 + base.leaving) * model.cost.spread.typical;
        } else {
            return Ok(None);
        }
        Ok(Some(base))
    }

    pub fn is_node(&self, at: Index) -> bool {
        self.subgoals.as_ref().map_or(self.costs[at] > 0, |subgoals| subgoals.contains(at))
    }

    /// Reports a node's edges, each with the cell that it leads to.
    #[inline]
    pub fn edges(&self, board: &Board, from: Index, mut report: impl FnMut(Edge)) {
        if let Some(subgoals) = &self.subgoals {
            return subgoals.in_sight(from, |to, weight| {
                let ways = [Way::beeline(board, from, to), Way::beeline(board, to, from)];
                report(Edge { to: to as u32, weights: [weight; 2], ways });
            });
        }
        for (way, step) in board.neighbour_steps(from, |_| true).with_directions() {
            report(Edge {
                to: step.to as u32,
                weights: [self.weigh(from, step.to, way), self.weigh(step.to, from, way)],
                // The ways of each kind are listed so that opposites are equally far from the ends.
                ways: [Way::step(way), Way::step(way ^ 3)],
            });
        }
    }

    /// Reports the nodes by which a route may leave or enter an open cell, with the weights of that.
    pub fn connect(&self, at: Index, mut report: impl FnMut(Index, u32)) {
        match &self.subgoals {
            Some(subgoals) if !subgoals.contains(at) => subgoals.in_sight(at, report),
            _ => report(at, 0),
        }
    }

    /// The other end of a short way that begins at a cell, or ends there, and its weight.
    #[inline(always)]
    pub fn follow(&self, end: Index, way: Way, direction: usize) -> (Index, u32) {
        let span: isize = way.steps().map(|step| self.offsets[step]).sum();
        let ends = [end.wrapping_add_signed(span), end.wrapping_add_signed(-span)];
        let (mut at, mut weight) = (if direction == FORWARD { end } else { ends[BACKWARD] }, 0);
        for step in way.steps() {
            let next = at.wrapping_add_signed(self.offsets[step]);
            (at, weight) = (next, weight + self.weigh(at, next, step));
        }
        (ends[direction], weight)
    }

    #[inline(always)]
    fn weigh(&self, from: Index, to: Index, way: usize) -> u32 {
        let cost = self.leaving * u32::from(self.costs[from]) + u32::from(self.costs[to]);
        cost * self.lengths[way / 4]
    }
}
