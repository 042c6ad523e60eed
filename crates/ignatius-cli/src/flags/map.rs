//! The flags that say how to read a map, and what to add to it.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use ignatius_maps::internal::Speed;
use ignatius_maps::{Coordinates, Format, Unknown};

use super::rules::RuleFlags;
use super::values::{Position, amount, bounds, burn, one_of};

/// A map, and the rules to cross it by.
#[derive(clap::Args)]
pub struct MapFlags {
    /// The map: text, .csv, .map, .tmx, .yaml, .asc, .tif, .png, .pgm, .bmp or .jpg; - is standard input
    #[arg(value_name = "MAP")]
    pub path: PathBuf,

    /// Read the map as this, whatever its extension
    #[arg(long, help_heading = "Map")]
    #[arg(value_parser = PossibleValuesParser::new(Format::names()).try_map(|name| name.parse::<Format>()))]
    pub format: Option<Format>,
    /// Give a symbol, a value, a range A..B, other or empty a meaning: wall, or any of a cost, own or speed:V, start, goal, station, level, drain:D and one-way:up, down, left or right
    #[arg(long, help_heading = "Map", value_name = "SYMBOL=MEANING", allow_hyphen_values = true)]
    pub legend: Vec<String>,
    /// The case of a contest file, from 1 [default: 1]
    #[arg(long, help_heading = "Map", value_name = "K")]
    pub case: Option<usize>,
    /// What the unknown cells of a ROS map or a picture are [default: wall]
    #[arg(long, help_heading = "Map", value_parser = one_of::<Unknown>(&["wall", "free"]))]
    pub unknown: Option<Unknown>,
    /// The tile layer of a Tiled map, if it has several
    #[arg(long, help_heading = "Map", value_name = "NAME")]
    pub layer: Option<String>,
    /// The band of a GeoTIFF, from 1 [default: 1]
    #[arg(long, help_heading = "Map", value_name = "N")]
    pub band: Option<usize>,
    /// With degrees, positions are lon,lat and lengths are metres [default: as the raster says]
    #[arg(long, help_heading = "Map", value_parser = one_of::<Coordinates>(&["planar", "degrees"]))]
    pub coordinates: Option<Coordinates>,
    /// Whether a CSV's first row 0,1,2,... is a header, as pandas writes one
    #[arg(long, help_heading = "Map", value_parser = PossibleValuesParser::new(["yes", "no"]).map(|word| word == "yes"))]
    pub header: Option<bool>,
    /// Give the cells of a GeoJSON file's shapes a meaning, as a legend would; may repeat, and a later one wins
    #[arg(long, help_heading = "Map", value_name = "FILE=MEANING", value_parser = burn)]
    pub burn: Vec<(PathBuf, String)>,
    /// Read only the cells of a raster that overlap these bounds, in its own coordinates
    #[arg(long, help_heading = "Map", value_name = "W,S,E,N", value_parser = bounds, allow_hyphen_values = true)]
    pub window: Option<[f64; 4]>,
    /// Make this map's walls, or this GeoJSON's shapes, walls here too; a ROS mask is placed by its own origin; may repeat
    #[arg(long, help_heading = "Map", value_name = "FILE")]
    pub keepout: Vec<PathBuf>,
    /// Nav2's speed mask, placed like a keep-out mask; occupancy k leaves 100 - k percent of the speed
    #[arg(long, help_heading = "Map", value_name = "FILE")]
    pub speed_mask: Option<PathBuf>,
    /// Another floor, numbered from 1; a position may then have its floor as a third number; may repeat
    #[arg(long, help_heading = "Map", value_name = "FILE", conflicts_with = "drain_map")]
    pub floor: Vec<PathBuf>,
    /// Stairs, lifts or teleporters: a CSV of two positions and a cost; a header may add drain, one_way, from_floor and to_floor
    #[arg(long, help_heading = "Map", value_name = "FILE")]
    pub links: Vec<PathBuf>,
    /// On maps in world units, use row,col and steps of 1 instead of world units
    #[arg(long, help_heading = "Map")]
    pub cells: bool,

    #[command(flatten)]
    pub rules: RuleFlags,

    /// The speed on the level, which makes costs seconds: the map's units a second, or as in 1.1m/s or 5km/h
    #[arg(long, help_heading = "Steps", value_name = "V", allow_hyphen_values = true)]
    pub speed: Option<Speed>,

    /// Move closed starts, goals, vias and stations to the nearest open cell within D
    #[arg(long, help_heading = "Clearance", value_name = "D", value_parser = amount, allow_negative_numbers = true)]
    pub snap: Option<f64>,
    /// The same for the starts alone
    #[arg(long, help_heading = "Clearance", value_name = "D", value_parser = amount, allow_negative_numbers = true)]
    pub snap_start: Option<f64>,

    /// Any open cell within D of a goal is a goal, even if that one is closed
    #[arg(long, help_heading = "Clearance", value_name = "D", value_parser = amount, allow_negative_numbers = true)]
    pub within: Option<f64>,
    /// Treat this cell as a wall, unless the start covers it; the radius and inflation ignore it; may repeat
    #[arg(long, help_heading = "Clearance", value_name = "R,C", allow_hyphen_values = true)]
    pub avoid: Vec<Position>,

    /// Heights, from a CSV or a raster that lines up with the map, or from the map's own file
    #[arg(long, help_heading = "Hills", value_name = "FILE", conflicts_with = "cells")]
    pub elevation: Option<PathBuf>,
    /// What a slope does to a step's cost: tobler, none, or a CSV of slope,factor [default: tobler]
    #[arg(long, help_heading = "Hills", value_name = "tobler|none|FILE")]
    pub slope_cost: Option<PathBuf>,
    /// Close each cell whose ground rises by more than S for each unit of length, in any direction
    #[arg(long, help_heading = "Hills", value_name = "S", value_parser = amount, allow_negative_numbers = true)]
    pub max_slope: Option<f64>,

    /// What it holds at the start; from below the reserve, a route goes to a station first [default: the capacity]
    #[arg(long, help_heading = "Budget", value_name = "I", value_parser = amount, allow_negative_numbers = true)]
    pub initial: Option<f64>,
    /// Instead, a CSV or a raster of what each cell drains
    #[arg(long, help_heading = "Budget", value_name = "FILE", conflicts_with = "drain")]
    pub drain_map: Option<PathBuf>,
    /// Add a station, where the budget refills
    #[arg(long, help_heading = "Budget", value_name = "R,C", allow_hyphen_values = true)]
    pub station: Vec<Position>,
    /// Add the stations of a CSV of positions
    #[arg(long, help_heading = "Budget", value_name = "FILE")]
    pub stations: Vec<PathBuf>,
    /// Arrive with enough left to go on to a station
    #[arg(long, help_heading = "Budget")]
    pub end_safe: bool,

    /// Say on standard error which searches ran, and how long each took
    #[arg(long)]
    pub verbose: bool,
}
