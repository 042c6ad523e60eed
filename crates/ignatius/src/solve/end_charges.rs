//! A goal's *end charge* is what must be in hand there. To end safe, it is the least drain to a
//! station. Otherwise it is 0.

use super::problem::Problem;
use super::range::{drain_wave, drains_to_stations};
use crate::kernels::network::Transition;
use crate::kernels::{Trip, range};
use crate::model::{Budget, Error, Index, memory};

/// So many searches that end at the nearest station touch less than one from all stations.
const MOST_SEARCHES: usize = 4;

pub(super) struct EndCharges<'a> {
    trip: &'a Trip<'a>,
    /// Empty where all are 0, and infinite for a goal with no station in range.
    charges: Vec<f64>,
    pub least: f64,
    pub are_equal: bool,
}

impl<'a> EndCharges<'a> {
    pub fn new(problem: &'a Problem, budget: &Budget) -> Result<Self, Error> {
        let trip = &problem.trip;
        let charges: Vec<f64> = if !problem.end_safe {
            Vec::new()
        } else if trip.goals.len() <= MOST_SEARCHES && trip.board.model.descent_gain == 0.0 {
            let from = |&goal| {
                range::to_nearest_station(drain_wave(*trip, budget, [(goal, 0.0)])?, budget)
            };
            trip.goals.iter().map(from).collect::<Result<_, _>>()?
        } else {
            let wave = drains_to_stations(*trip, budget)?;
            let in_range = |drain| if drain <= budget.limit { drain } else { f64::INFINITY };
            memory::collect(trip.goals.iter().map(|&goal| in_range(wave.amount(goal))))?
        };
        let least = charges.iter().copied().reduce(f64::min).unwrap_or(0.0);
        let are_equal = charges.iter().all(|&charge| charge == least);
        Ok(Self { trip, charges, least, are_equal })
    }

    /// Infinite for a cell that is no goal.
    #[inline]
    pub fn at(&self, at: Index) -> f64 {
        match self.trip.goal(at) {
            Some(goal) => self.charges.get(goal).copied().unwrap_or(0.0),
            None => f64::INFINITY,
        }
    }

    /// That of one goal, for a trip that has no other.
    pub fn only<'b>(&self, trip: &'b Trip<'b>) -> EndCharges<'b> {
        let least = self.at(trip.goals[0]);
        EndCharges { trip, charges: vec![least], least, are_equal: true }
    }

    /// The last edge of a network, for a route that ends with a charge. Where steps pay for their
    /// `charging_time`, it pays for what that charge has over the least.
    pub fn last_edge(&self, charge: f64, charging_time: f64) -> Option<Transition> {
        charge.is_finite().then(|| Transition::last(charge, charging_time * (charge - self.least)))
    }
}
