//! From flags to a map's options and a planner's rules.

use std::collections::BTreeMap;
use std::path::PathBuf;

use ignatius::{RuleValue, Rules};
use ignatius_maps::internal::read_slope_table;
use ignatius_maps::{Map, Options};

use crate::failure::Failure;
use crate::flags::{Capacity, MapFlags};

pub fn options(flags: &MapFlags) -> Result<Options, Failure> {
    let of_hills = [
        ("--slope-cost", flags.slope_cost.is_some()),
        ("--climb-drain", flags.rules.climb_drain.is_some()),
        ("--descent-gain", flags.rules.descent_gain.is_some()),
        ("--max-slope", flags.max_slope.is_some()),
    ];
    if let (Some(flag), None) = (first_given(&of_hills), &flags.elevation) {
        return Err(format!("{flag} needs heights: add --elevation").into());
    }
    let mut options = Options::new().cells(flags.cells);
    for entry in &flags.legend {
        options = options.legend(entry)?;
    }
    for (path, meaning) in &flags.burn {
        options = options.burn(path, meaning)?;
    }
    options = flags.window.into_iter().fold(options, Options::window);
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
    if let Some(max_slope) = flags.max_slope {
        options = options.max_slope(max_slope);
    }
    options = flags.layer.iter().fold(options, Options::layer);
    options = flags.speed_mask.iter().fold(options, Options::speed_mask);
    options = flags.floor.iter().fold(options, Options::floor);
    Ok(flags.keepout.iter().fold(options, Options::keepout))
}

pub fn slope_table(flags: &MapFlags) -> Option<&PathBuf> {
    flags.slope_cost.as_ref().filter(|word| !matches!(word.to_str(), Some("tobler" | "none")))
}

fn first_given(flags: &[(&'static str, bool)]) -> Option<&'static str> {
    flags.iter().find(|(_, is_given)| *is_given).map(|&(flag, _)| flag)
}

/// Refuses the flags that the map's lengths leave no room for.
fn check_ground(flags: &MapFlags, Map { rules: own, frame, .. }: &Map) -> Result<(), String> {
    let of_cells = [("--hex", flags.rules.hex.is_some()), ("--size", flags.rules.size > Some(1))];
    let of_planes = [
        ("--diagonal", flags.rules.diagonal.is_some()),
        ("--radius", flags.rules.radius > Some(0.0)),
        ("--inflation-radius", flags.rules.inflation_radius > Some(0.0)),
    ];
    if let (Some(flag), Some(_)) = (first_given(&of_cells), frame) {
        Err(format!("{flag} is for maps in cells, and this one is in world units: say --cells"))
    } else if let (Some(flag), Some(_)) = (first_given(&of_planes), own.south_latitude) {
        Err(match own.geodesy.mercator {
            None => format!("{flag} is not for a map in degrees: project it first, or say --cells"),
            Some(_) => format!(
                "{flag} is not for a map in Mercator: reproject it, or say --coordinates planar"
            ),
        })
    } else if flags.rules.diagonal.is_some() && own.cell_height.is_some() {
        Err("--diagonal is for square cells, and this map's have unequal sides: drop it, or say --cells".into())
    } else {
        Ok(())
    }
}

/// The rules that flags set, by name.
fn changes(flags: &MapFlags, map: &Map) -> Result<Vec<(String, RuleValue)>, Failure> {
    let all: BTreeMap<String, RuleValue> =
        serde_json::from_value(serde_json::json!(flags.rules)).expect("a value for each flag");
    let mut given = Vec::from_iter(all.into_iter().filter(|(_, value)| *value != RuleValue::Unset));
    if let Some(Capacity(None)) = flags.rules.capacity {
        given.push(("capacity".into(), RuleValue::Unset));
    }
    if let Some(speed) = flags.speed {
        given.push(("speed".into(), RuleValue::Number(speed.on(map, flags.cells)?)));
    }
    if let Some(path) = slope_table(flags) {
        given.push(("slope_cost".into(), RuleValue::Table(read_slope_table(path)?)));
    } else if let Some(word) = &flags.slope_cost {
        given.push(("slope_cost".into(), RuleValue::Word(word.display().to_string())));
    }
    Ok(given)
}

/// The map's own rules, with the flags laid over them.
pub fn rules(flags: &MapFlags, map: &Map) -> Result<Rules, Failure> {
    check_ground(flags, map)?;
    let (own, changes) = (map.rules.clone(), changes(flags, map)?);
    let of_budget = changes.iter().map(|(name, _)| name).find(|name| Rules::needs_budget(name));
    let others = [
        ("--initial", flags.initial.is_some()),
        ("--drain-map", flags.drain_map.is_some()),
        ("--end-safe", flags.end_safe),
    ];
    let of_budget = of_budget.map(|name| format!("--{}", name.replace('_', "-")));
    let has_budget = flags.rules.capacity.map_or(own.capacity, |capacity| capacity.0).is_some();
    if let Some(flag) = of_budget.as_deref().or(first_given(&others)).filter(|_| !has_budget) {
        return Err(format!("{flag} needs a budget: add --capacity").into());
    }
    let rules = own.amended(changes)?;
    match (rules.capacity, flags.initial) {
        (Some(capacity), _) if flags.rules.reserve.is_none() && capacity < rules.reserve => {
            Err(format!(
                "--capacity is below the map's own reserve of {}: lower that with --reserve",
                rules.reserve
            )
            .into())
        }
        (Some(capacity), Some(initial)) if initial > capacity => {
            Err(format!("--initial must be at most the capacity, {capacity}").into())
        }
        _ if rules.descent_gain > rules.climb_drain => {
            Err(format!("--descent-gain must be at most --climb-drain, {}", rules.climb_drain)
                .into())
        }
        _ if rules.power.is_some() && rules.speed.is_none() && map.grid.costs_are_preferences() => {
            Err("--power needs times, which a ROS map does not state: add --speed".into())
        }
        _ => Ok(rules),
    }
}
