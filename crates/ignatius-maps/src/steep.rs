//! Closing the ground that would tip a vehicle, whichever way it crosses.

use ignatius::{Edit, Planner, SlopeCost, message};

use crate::doubt::{CellSet, Doubt};
use crate::error::Error;
use crate::map::Map;
use crate::setting;

pub(crate) fn close(mut map: Map, most: f64) -> Result<Map, Error> {
    if !(0.0..f64::INFINITY).contains(&most) {
        let cause = message!(
            "{max_slope} must be a finite number, 0 or more, not {most}",
            max_slope = setting::MAX_SLOPE,
            most
        );
        return Err(Error::new(cause));
    } else if !map.grid.has_elevation() {
        let cause = message!("{max_slope} needs heights", max_slope = setting::MAX_SLOPE);
        return Err(
            Error::new(cause).remedy(message!("add {elevation}", elevation = setting::ELEVATION))
        );
    }
    let ground = Planner::new(map.grid.clone(), map.rules.clone().slope_cost(SlopeCost::None))?;
    let mut steep = CellSet::default();
    for (at, cell) in map.cells().enumerate() {
        let is_steep =
            ground.gradient(cell).is_some_and(|[down, across]| down.hypot(across) > most);
        if is_steep && ground.is_open(cell) && !map.grid.timing(cell).is_level {
            steep.insert(at)?;
        }
    }
    drop(ground);
    for (_, cell) in map.cells().enumerate().filter(|&(at, _)| steep.contains(at)) {
        map.grid.set_cell(cell, Edit::new().cost(0.0))?;
    }
    if steep.is_empty() {
        let warning = message!(
            "{max_slope} closes no cell; it is a rise over a length, so 15% is 0.15",
            max_slope = setting::MAX_SLOPE
        );
        map.warn(warning);
    }
    let advice =
        message!("its ground is steeper than {max_slope} allows", max_slope = setting::MAX_SLOPE);
    map.doubts.push(Doubt { cells: steep.into(), advice });
    Ok(map)
}
