//! The nodes and the edges of the graph of stops.

use super::docks::Docks;
use crate::model::{Index, Vias};
use crate::solve::problem::Problem;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Stop {
    /// All the starts together.
    Starts,
    /// With the bits of what the stop there drains.
    Via(Index, u64),
    Refill(Index),
    /// All the goals together, where nothing tells them apart.
    AnyGoal,
    Goal(Index),
}

impl Stop {
    pub fn via(vias: &Vias, number: usize) -> Self {
        Self::Via(vias.cells[number], vias.drain(number).to_bits())
    }

    /// What stopping here drains.
    pub fn drain(self) -> f64 {
        if let Self::Via(_, drain) = self { f64::from_bits(drain) } else { 0.0 }
    }

    pub fn dock(self, docks: &Docks) -> Option<&[Index]> {
        if let Self::Refill(at) = self { docks.of(at) } else { None }
    }

    pub fn cells<'a>(&'a self, problem: &Problem<'a>) -> &'a [Index] {
        match self {
            Self::Starts => problem.trip.starts,
            Self::AnyGoal => problem.trip.goals,
            Self::Via(at, _) | Self::Refill(at) | Self::Goal(at) => std::slice::from_ref(at),
        }
    }
}

/// The paths from one stop to the next. It has lower bounds on their costs and on their drains, which
/// need not be those of one path.
#[derive(Clone, Copy)]
pub(super) struct Segment<To = Stop> {
    pub to: To,
    pub cost: f64,
    pub drain: f64,
}
