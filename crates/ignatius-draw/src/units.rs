//! The time and the charge along a route, in the units that a speed or a power implies.

use ignatius::{Planner, SlopeCost};

use crate::palette::{Span, cells};
use crate::{Course, Scene, short};

const SECONDS_AN_HOUR: f64 = 3600.0;

/// A route's own clock: in time where its costs are seconds, and else in cost.
pub struct Clock<'a> {
    /// `s` or `h`, or nothing for a cost.
    pub unit: &'static str,
    /// The seconds in a unit.
    pub scale: f64,
    /// With any stop or refill at the end.
    pub total: f64,
    arrivals: &'a [f64],
}

impl Clock<'_> {
    /// What it shows on arrival at one of the route's indices.
    pub fn at(&self, arrival: usize) -> f64 {
        self.arrivals[arrival] / self.scale
    }
}

/// `Wh`, or nothing if that is not known.
pub fn budget_unit(planner: &Planner) -> &'static str {
    if planner.rules().power.or(planner.rules().charge_power).is_some() { "Wh" } else { "" }
}

/// "20 Wh", or "20" with no unit.
pub fn in_unit(amount: f64, unit: &str) -> String {
    format!("{} {unit}", short(amount)).trim_end().into()
}

impl Scene<'_> {
    /// `s` or `m`, or nothing if that is not known.
    pub(crate) fn cost_unit(&self) -> &'static str {
        let (planner, rules) = (self.planner, self.planner.rules());
        let has_slopes = planner.grid().has_elevation() && rules.slope_cost != SlopeCost::None;
        let is_even = || {
            cells(planner.grid().shape())
                .filter_map(|cell| planner.cost(cell))
                .all(|cost| cost == 1.0)
        };
        if planner.counts_seconds() || (has_slopes && rules.slope_cost == SlopeCost::Tobler) {
            "s"
        } else if self.frame.is_some() && rules.geodesy.unit == 1.0 && !has_slopes && is_even() {
            "m"
        } else {
            ""
        }
    }
}

impl<'a> Course<'a> {
    /// It counts hours from the first full one.
    pub fn clock(&self, planner: &Planner) -> Clock<'a> {
        if !planner.counts_seconds() {
            return Clock { unit: "", scale: 1.0, total: self.cost, arrivals: self.elapsed };
        }
        let (arrivals, last) =
            (if self.clock.is_empty() { self.elapsed } else { self.clock }, self.path.len() - 1);
        let seconds = arrivals[last] + (self.cost - self.elapsed[last]);
        let (unit, scale) =
            if seconds < SECONDS_AN_HOUR { ("s", 1.0) } else { ("h", SECONDS_AN_HOUR) };
        Clock { unit, scale, total: seconds / scale, arrivals }
    }

    /// What the budget holds on leaving one of the route's indices, after any stop or refill there.
    pub(crate) fn left_on_leaving(&self, at: usize) -> f64 {
        let refilled = self.refills.binary_search(&at).map_or(0.0, |refill| self.refilled[refill]);
        let stops = self.vias.iter().zip(self.stops).filter(|(via, _)| **via == at);
        stops.fold(self.left[at] + refilled, |left, (_, [_, drain])| (left - drain).max(0.0))
    }

    /// The amounts that the colours of the budget span. A vehicle's battery may last for many such routes.
    pub(crate) fn budget_span(&self, planner: &Planner) -> Option<Span> {
        let whole = Span { low: 0.0, high: planner.rules().capacity? };
        let ends = [self.left_on_leaving(self.path.len() - 1)];
        let refills = self.refills.iter().map(|&at| self.left_on_leaving(at));
        let used = Span::of(self.left.iter().copied().chain(refills).chain(ends));
        Some(if planner.counts_seconds() && used.is_spread() { used } else { whole })
    }
}
