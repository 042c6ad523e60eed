//! What bears on the time that a cell takes to cross, besides its cost.

use super::Grid;
use crate::model::{Cell, Error, require};

/// What a legend or a speed mask says of one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Timing {
    /// The percent of the speed that is lost here, up to 99.
    pub slowdown: u8,
    /// Whether its cost is 1 over a speed of its own, on the level.
    pub has_speed: bool,
    /// Whether it is a road, on which slopes change no cost.
    pub is_level: bool,
}

impl Grid {
    /// Gives every cell its timing, row by row.
    #[doc(hidden)]
    pub fn with_timings(mut self, timings: &[Timing]) -> Result<Self, Error> {
        let most = timings.iter().map(|timing| timing.slowdown).max().unwrap_or(0);
        require(most < 100, "a slowdown", most.into(), "at most 99 percent")?;
        let layers = self.own_layers()?;
        layers.timings = layers.layout.pad(timings, Timing::default(), |timing| timing)?;
        layers.has_level_cells = timings.iter().any(|timing| timing.is_level);
        Ok(self)
    }

    #[doc(hidden)]
    pub fn timing(&self, cell: Cell) -> Timing {
        self.index(cell).and_then(|at| self.layers.timings.get(at).copied()).unwrap_or_default()
    }

    #[doc(hidden)]
    pub fn has_timings(&self) -> bool {
        !self.layers.timings.is_empty()
    }

    /// Says that its costs only state a preference, as a ROS map's occupancies do, and take no time.
    #[doc(hidden)]
    pub fn with_costs_as_preferences(mut self) -> Result<Self, Error> {
        self.own_layers()?.costs_are_preferences = true;
        Ok(self)
    }

    #[doc(hidden)]
    pub fn costs_are_preferences(&self) -> bool {
        self.layers.costs_are_preferences
    }
}
