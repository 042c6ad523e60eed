//! Speeds as people write them.

use std::str::FromStr;

use ignatius::{Edit, message};

use crate::error::Error;
use crate::legend::Legend;
use crate::map::Map;
use crate::setting;
use crate::words::quoted;

/// Each unit, and how many of it make a metre a second.
const UNITS: [(&str, f64); 2] = [("m/s", 1.0), ("km/h", 3.6)];

/// A number of the map's units a second, or one with `m/s` or `km/h` after it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Speed {
    pub(crate) per_second: f64,
    is_in_metres: bool,
}

impl FromStr for Speed {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let lower = text.trim().to_lowercase();
        let with_unit = |(unit, per_metre)| Some((lower.strip_suffix(unit)?, Some(per_metre)));
        let (number, per_metre) = UNITS.into_iter().find_map(with_unit).unwrap_or((&lower, None));
        let Ok(number) = number.trim().parse::<f64>() else {
            return Err(Error::new(message!(
                "the speed {text} is in no known unit",
                text = quoted(text)
            ))
            .remedy("write a number of the map's units a second, or one such as 1.1m/s or 5km/h"));
        };
        let per_second = number / per_metre.unwrap_or(1.0);
        if !(per_second > 0.0 && per_second.is_normal()) {
            return Err(Error::new(message!(
                "a speed must be finite and above 0, not {text}",
                text = quoted(text)
            )));
        }
        Ok(Self { per_second, is_in_metres: per_metre.is_some() })
    }
}

impl Speed {
    /// In a map's own units a second. `is_in_cells` is whether it was read so.
    pub fn on(self, map: &Map, is_in_cells: bool) -> Result<f64, Error> {
        if self.is_in_metres && is_in_cells {
            let cause =
                message!("a speed in m/s or km/h cannot go with {cells}", cells = setting::CELLS);
            return Err(Error::new(cause).remedy("give it in cells a second"));
        }
        Ok(self.per_second / if self.is_in_metres { map.rules.geodesy.unit } else { 1.0 })
    }
}

/// A legend's speeds became costs before the map's unit was known. This converts those that are in metres.
pub(crate) fn convert_legend(
    mut map: Map,
    legend: &Legend,
    is_in_cells: bool,
) -> Result<Map, Error> {
    let factor = |speed: Speed| Ok(speed.per_second / speed.on(&map, is_in_cells)?);
    let factors = legend.speeds().map(factor).collect::<Result<Vec<f64>, Error>>()?;
    if factors.iter().all(|&factor| factor == 1.0) {
        return Ok(map);
    } else if factors.contains(&1.0) {
        return Err(Error::new(
            "the map is not in metres, and only some of the legend's speeds have a unit",
        )
        .remedy("give one to each, or to none"));
    }
    let timings = map.timings()?;
    for (cell, _) in map.cells().zip(&timings).filter(|(_, timing)| timing.has_speed) {
        let cost = map.grid.cost(cell).map_or(0.0, |cost| cost * map.rules.geodesy.unit);
        map.grid.set_cell(cell, Edit::new().cost(cost))?;
    }
    map.grid = map.grid.with_timings(&timings)?;
    Ok(map)
}
