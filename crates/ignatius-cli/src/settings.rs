//! From flags to a map's options and a planner's rules.

use std::path::{Path, PathBuf};

use ignatius::{Rules, SlopeCost};
use ignatius_maps::Options;
use ignatius_maps::internal::read_slope_table;

use crate::failure::Failure;
use crate::flags::{Capacity, MapFlags};

pub fn options(flags: &MapFlags) -> Result<Options, Failure> {
    let of_hills = [
        ("--slope-cost", flags.slope_cost.is_some()),
        ("--climb-drain", flags.climb_drain.is_some()),
    ];
    if let (Some(flag), None) = (first_given(&of_hills), &flags.elevation) {
        return Err(format!("{flag} needs heights: add --elevation").into());
    }
    let mut options = Options::new().cells(flags.cells);
    for entry in &flags.legend {
        options = options.legend(entry)?;
    }
    if let Some(format) = flags.format {
        options = options.format(format);
    }
    if let Some(case) = flags.case {
        options = options.case(case);
    }
    if let Some(unknown) = flags.unknown {
        options = options.unknown(unknown);
    }
    if let Some(band) = flags.band {
        options = options.band(band);
    }
    if let Some(coordinates) = flags.coordinates {
        options = options.coordinates(coordinates);
    }
    if let Some(header) = flags.header {
        options = options.header(header);
    }
    if let Some(path) = &flags.elevation {
        options = options.elevation(path);
    }
    Ok(flags.keepout.iter().fold(options, Options::keepout))
}

pub fn slope_table(flags: &MapFlags) -> Option<&PathBuf> {
    flags.slope_cost.as_ref().filter(|word| !matches!(word.to_str(), Some("tobler" | "none")))
}

fn first_given(flags: &[(&'static str, bool)]) -> Option<&'static str> {
    flags.iter().find(|(_, is_given)| *is_given).map(|&(flag, _)| flag)
}

/// Refuses the flags that the map's lengths leave no room for.
fn check_ground(flags: &MapFlags, own: &Rules) -> Result<(), String> {
    let of_planes = [
        ("--diagonal", flags.diagonal.is_some()),
        ("--radius", flags.radius > Some(0.0)),
        ("--inflation-radius", flags.inflation_radius > Some(0.0)),
    ];
    if let (Some(flag), Some(_)) = (first_given(&of_planes), own.south_latitude) {
        Err(match own.geodesy.mercator {
            None => format!("{flag} is not for a map in degrees: project it first, or say --cells"),
            Some(_) => format!(
                "{flag} is not for a map in Mercator: reproject it, or say --coordinates planar"
            ),
        })
    } else if flags.diagonal.is_some() && own.cell_height.is_some() {
        Err("--diagonal is for square cells, and this map's have unequal sides: drop it, or say --cells".into())
    } else {
        Ok(())
    }
}

/// The map's own rules, with the flags laid over them.
pub fn rules(flags: &MapFlags, own: Rules) -> Result<Rules, Failure> {
    check_ground(flags, &own)?;
    let mut rules = match flags.capacity {
        Some(Capacity(Some(capacity))) => own.capacity(capacity),
        Some(Capacity(None)) => own.without_budget(),
        None => own,
    };
    rules.moves = flags.moves.unwrap_or(rules.moves);
    rules.diagonal = flags.diagonal.unwrap_or(rules.diagonal);
    rules.cut_corners = flags.cut_corners.unwrap_or(rules.cut_corners);
    rules.step_cost = flags.step_cost.unwrap_or(rules.step_cost);
    rules.radius = flags.radius.unwrap_or(rules.radius);
    rules.inflation_radius = flags.inflation_radius.unwrap_or(rules.inflation_radius);
    rules.inflation_decay = flags.inflation_decay.unwrap_or(rules.inflation_decay);
    rules.inflation_weight = flags.inflation_weight.unwrap_or(rules.inflation_weight);
    rules.climb_drain = flags.climb_drain.unwrap_or(rules.climb_drain);
    if let Some(path) = slope_table(flags) {
        rules.slope_cost = SlopeCost::Table(read_slope_table(path)?);
    } else if flags.slope_cost.as_deref() == Some(Path::new("none")) {
        rules.slope_cost = SlopeCost::None;
    }
    rules.reserve = flags.reserve.unwrap_or(rules.reserve);
    rules.drain = flags.drain.unwrap_or(rules.drain);
    rules.refill_time = flags.refill_time.unwrap_or(rules.refill_time);
    rules.refill_rate = flags.refill_rate.or(rules.refill_rate);
    rules.memory_limit = flags.memory_limit.unwrap_or(rules.memory_limit);
    let budget_flags = [
        ("--initial", flags.initial.is_some()),
        ("--reserve", flags.reserve.is_some()),
        ("--drain", flags.drain.is_some()),
        ("--drain-map", flags.drain_map.is_some()),
        ("--climb-drain", flags.climb_drain.is_some()),
        ("--refill-time", flags.refill_time.is_some()),
        ("--refill-rate", flags.refill_rate.is_some()),
        ("--end-safe", flags.end_safe),
    ];
    match (rules.capacity, first_given(&budget_flags), flags.initial) {
        (None, Some(flag), _) => Err(format!("{flag} needs a budget: add --capacity").into()),
        (Some(capacity), ..) if flags.reserve.is_none() && capacity < rules.reserve => {
            Err(format!(
                "--capacity is below the map's own reserve of {}: lower that with --reserve",
                rules.reserve
            )
            .into())
        }
        (Some(capacity), _, Some(initial))
            if rules.reserve <= capacity && !(rules.reserve..=capacity).contains(&initial) =>
        {
            Err(format!(
                "--initial must be from the reserve, {}, to the capacity, {capacity}",
                rules.reserve
            )
            .into())
        }
        _ => Ok(rules),
    }
}
