//! What speeds make of a grid's costs.
//!
//! A cell's *time* is its cost without what only states a preference.

use super::{Error, Index, Layers, Relief, Rules};

/// What a cell's cost is divided by, before any slowdown.
#[derive(Clone, Copy)]
pub(crate) struct Pace {
    usual: f64,
    /// For a cell that has a speed of its own.
    own: f64,
    has_slowdowns: bool,
    /// Whether any cell has a speed, its own or the rules'.
    pub has_speeds: bool,
}

impl Pace {
    #[inline]
    pub fn new(rules: &Rules, layers: &Layers, relief: &Relief) -> Result<Self, Error> {
        if rules.power.is_some() && rules.speed.is_none() && layers.costs_are_preferences {
            return Err(Error::conflict(
                "a power needs a speed on a ROS map, which states no times",
            ));
        }
        let has_own = layers.timings.iter().any(|timing| timing.has_speed);
        let has_speeds = has_own || rules.speed.is_some();
        // A speed is that on the level, so a slope's factor counts from there.
        let level = if has_speeds { relief.factor(0.0) } else { 1.0 };
        if level.is_infinite() {
            return Err(Error::conflict(
                "a speed is that on the level, which the slope table bars: let the table span 0",
            ));
        }
        Ok(Self {
            usual: rules.speed.map_or(1.0, |speed| speed * level),
            own: if has_own { level } else { 1.0 },
            has_slowdowns: layers.timings.iter().any(|timing| timing.slowdown > 0),
            has_speeds,
        })
    }

    #[inline]
    pub fn changes_costs(&self) -> bool {
        self.usual != 1.0 || self.own != 1.0 || self.has_slowdowns
    }

    /// No cost is multiplied by more.
    #[inline]
    pub fn slowest(&self) -> f64 {
        (if self.has_slowdowns { 100.0 } else { 1.0 }) / self.usual.min(self.own)
    }

    /// 0 for a wall.
    #[inline]
    pub fn cost(&self, layers: &Layers, at: Index) -> f64 {
        match layers.ground.costs.get(at) {
            cost if cost > 0.0 && self.changes_costs() => self.divided(cost, layers, at),
            cost => cost,
        }
    }

    /// 0 for a wall.
    #[inline]
    pub fn time(&self, layers: &Layers, at: Index) -> f64 {
        if layers.costs_are_preferences && layers.ground.costs.is_open(at) {
            self.divided(1.0, layers, at)
        } else {
            self.cost(layers, at)
        }
    }

    #[inline]
    fn divided(&self, cost: f64, layers: &Layers, at: Index) -> f64 {
        let timing = layers.timings.get(at).copied().unwrap_or_default();
        let speed = if timing.has_speed { self.own } else { self.usual };
        (cost / (speed * (f64::from(100 - timing.slowdown) / 100.0))).max(f64::MIN_POSITIVE)
    }
}

/// What a step drains where the entered cell has no drain of its own.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum UsualDrain {
    Cost,
    Length,
    /// So much for each unit of its time.
    Time(f64),
}

impl UsualDrain {
    /// What a stop or a link drains for each unit of its time, unless it is told.
    pub fn per_time(self, layers: &Layers) -> f64 {
        match self {
            Self::Cost if !layers.drains_everywhere => 1.0,
            Self::Cost | Self::Length => 0.0,
            Self::Time(per_time) => per_time,
        }
    }
}
