//! The flags that several commands share.

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use ignatius::{CutCorners, Drain, Hex, Moves, Query, Rules, StepCost, Wrap};
use ignatius_draw::Kind;
use ignatius_judge::{PROBLEMS, Problem};
use ignatius_maps::internal::{RasterKind, Speed, is_geojson};
use ignatius_maps::{Coordinates, Format, Unknown};
use serde::Serialize;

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

/// Each field is the rule of that name.
#[derive(clap::Args, Serialize)]
pub struct RuleFlags {
    /// The directions of a step; 16 and 32 add long steps, for straighter routes [default: 4, or 8 on Moving AI and ROS maps and on rasters]
    #[arg(long, help_heading = "Steps", value_parser = PossibleValuesParser::new(Moves::WORDS))]
    pub moves: Option<String>,
    /// The length of a diagonal step, from 1 to 2 [default: the square root of 2]
    #[arg(long, help_heading = "Steps", value_name = "F", value_parser = amount, allow_negative_numbers = true)]
    pub diagonal: Option<f64>,
    #[arg(help = with_default("How many of the cells beside a diagonal step may be walls", Rules::new().cut_corners))]
    #[arg(long, help_heading = "Steps", value_parser = PossibleValuesParser::new(CutCorners::WORDS))]
    pub cut_corners: Option<String>,
    #[arg(help = with_default("What a turn through a right angle costs, and other turns in proportion", Rules::new().turn_cost))]
    #[arg(long, help_heading = "Steps", value_name = "K", value_parser = amount, allow_negative_numbers = true)]
    pub turn_cost: Option<f64>,
    /// Bar a turn of more than A degrees between two steps
    #[arg(long, help_heading = "Steps", value_name = "A", value_parser = amount, allow_negative_numbers = true)]
    pub max_turn: Option<f64>,
    /// Cells are hexagons, and these rows (r) lie half a cell to the right, or these columns (q) lower
    #[arg(long, help_heading = "Steps", conflicts_with = "moves", value_parser = PossibleValuesParser::new(Hex::WORDS))]
    pub hex: Option<String>,
    /// The last column, or row, neighbours the first [default: none, or cols right round the Earth]
    #[arg(long, help_heading = "Steps", value_parser = PossibleValuesParser::new(Wrap::WORDS))]
    pub wrap: Option<String>,
    /// Which cell's cost a step pays [default: entered, or mean on rasters]
    #[arg(long, help_heading = "Steps", value_parser = PossibleValuesParser::new(StepCost::WORDS))]
    pub step_cost: Option<String>,
    #[arg(help = with_default("The traveller covers N by N cells, and its position is the top left one", Rules::new().size))]
    #[arg(long, help_heading = "Clearance", value_name = "N", value_parser = clap::value_parser!(u32).range(1..), allow_negative_numbers = true)]
    pub size: Option<u32>,
    #[arg(help = with_default("Also close every cell this near a wall", Rules::new().radius))]
    #[arg(long, help_heading = "Clearance", value_name = "R", value_parser = amount, allow_negative_numbers = true)]
    pub radius: Option<f64>,
    #[arg(help = with_default("Make a cell at d <= D from a wall cost 1 + W exp(-K (d - R)) times as much", Rules::new().inflation_radius))]
    #[arg(long, help_heading = "Clearance", value_name = "D", value_parser = amount, allow_negative_numbers = true)]
    pub inflation_radius: Option<f64>,
    #[arg(help = with_default("How quickly that falls off; Nav2's cost_scaling_factor", Rules::new().inflation_decay))]
    #[arg(long, help_heading = "Clearance", value_name = "K", value_parser = amount, allow_negative_numbers = true)]
    pub inflation_decay: Option<f64>,
    #[arg(help = with_default("What it adds at its most; Nav2's cost_travel_multiplier", Rules::new().inflation_weight))]
    #[arg(long, help_heading = "Clearance", value_name = "W", value_parser = amount, allow_negative_numbers = true)]
    pub inflation_weight: Option<f64>,
    #[arg(help = with_default("What a step drains besides, for each unit that it rises", Rules::new().climb_drain))]
    #[arg(long, help_heading = "Hills", value_name = "E", value_parser = amount, allow_negative_numbers = true)]
    pub climb_drain: Option<f64>,
    #[arg(help = with_default("What a step gives back for each unit that it falls, up to the capacity", Rules::new().descent_gain))]
    #[arg(long, help_heading = "Hills", value_name = "E", value_parser = amount, allow_negative_numbers = true)]
    pub descent_gain: Option<f64>,
    /// What a full budget holds; none lifts the map's own budget
    #[arg(long, help_heading = "Budget", value_name = "C", allow_negative_numbers = true)]
    pub capacity: Option<Capacity>,
    #[arg(help = with_default("What must be left after every step", Rules::new().reserve))]
    #[arg(long, help_heading = "Budget", value_name = "R", value_parser = amount, allow_negative_numbers = true)]
    pub reserve: Option<f64>,
    /// What a step drains [default: cost, or distance on ROS maps]
    #[arg(long, help_heading = "Budget", value_parser = PossibleValuesParser::new(Drain::WORDS))]
    pub drain: Option<String>,
    /// Instead, P watts: a step of t seconds drains P t / 3600 watt-hours
    #[arg(long, help_heading = "Budget", value_name = "P", value_parser = rate, allow_negative_numbers = true)]
    pub power: Option<f64>,
    #[arg(help = with_default("What a refill adds to the cost", Rules::new().refill_time))]
    #[arg(long, help_heading = "Budget", value_name = "T", value_parser = amount, allow_negative_numbers = true)]
    pub refill_time: Option<f64>,
    /// Refill only as much as is needed, at Q for each unit of cost
    #[arg(long, help_heading = "Budget", value_name = "Q", value_parser = rate, allow_negative_numbers = true)]
    pub refill_rate: Option<f64>,
    /// The same at P watts, which is a rate of P / 3600
    #[arg(long, help_heading = "Budget", value_name = "P", value_parser = rate, allow_negative_numbers = true)]
    pub charge_power: Option<f64>,
    #[arg(help = with_default("The most memory for one search under a budget, in MiB", Rules::new().memory_limit))]
    #[arg(long, help_heading = "Budget", value_name = "MIB")]
    pub memory_limit: Option<usize>,
}

fn with_default(help: &str, default: impl Display) -> String {
    format!("{help} [default: {default}]")
}

#[derive(clap::Args)]
pub struct From {
    /// A start, as row,col, or as x,y on maps in world units; may repeat [default: the map's own]
    #[arg(long, value_name = "R,C", allow_hyphen_values = true)]
    pub from: Vec<Position>,
    /// More starts, from a CSV of positions, GeoJSON or a raster of labels
    #[arg(long, value_name = "FILE")]
    pub from_file: Vec<PathBuf>,
}

#[derive(clap::Args)]
pub struct To {
    /// A goal; may repeat
    #[arg(long, value_name = "R,C", allow_hyphen_values = true)]
    pub to: Vec<Position>,
    /// More goals, likewise
    #[arg(long, value_name = "FILE")]
    pub to_file: Vec<PathBuf>,
}

/// The places that a route must pass.
#[derive(clap::Args)]
pub struct Vias {
    /// Pass this cell on the way; may repeat, in the order of the trip
    #[arg(long, help_heading = "Trip", value_name = "R,C", allow_hyphen_values = true)]
    pub via: Vec<Position>,
    /// Then pass the points of a CSV or of GeoJSON, each of which may have a time and a drain
    #[arg(long, help_heading = "Trip", value_name = "FILE")]
    pub vias: Vec<PathBuf>,
    /// Pass the vias in the cheapest order instead; up to 12, or in a good order up to 500 with --deadline
    #[arg(long, help_heading = "Trip")]
    pub any_order: bool,
    /// Stop for T at each via
    #[arg(long, help_heading = "Trip", value_name = "T", value_parser = amount, allow_negative_numbers = true)]
    pub via_time: Option<f64>,
    /// What each stop drains [default: what its time would]
    #[arg(long, help_heading = "Trip", value_name = "D", value_parser = amount, allow_negative_numbers = true)]
    pub via_drain: Option<f64>,
}

/// What a route is to look like.
#[derive(clap::Args)]
pub struct Shape {
    /// Of the cheapest routes, take one with the fewest turns
    #[arg(long, help_heading = "Shape")]
    pub fewest_turns: bool,
    /// Also give the few cells between which one can go in straight lines
    #[arg(long, help_heading = "Shape")]
    pub waypoints: bool,
}

impl Shape {
    pub fn apply(&self, query: Query, bounds: &Bounds) -> Result<Query, String> {
        bounds.need_exact_costs("--fewest-turns", self.fewest_turns)?;
        bounds.apply(query.fewest_turns(self.fewest_turns).waypoints(self.waypoints))
    }
}

#[derive(clap::Args)]
pub struct Bounds {
    /// Look for no route that costs more than this, which keeps a search small
    #[arg(long, value_name = "X", value_parser = amount, allow_negative_numbers = true)]
    pub max_cost: Option<f64>,
    /// Accept a route that costs up to 1 + E times a proven lower bound, which can be far quicker
    #[arg(long, help_heading = "Budget", value_name = "E", default_value = "0", value_parser = amount, allow_negative_numbers = true)]
    pub gap: f64,
    #[command(flatten)]
    pub deadline: Deadline,
}

impl Bounds {
    pub fn apply(&self, query: Query) -> Result<Query, String> {
        self.need_exact_costs("--max-cost", self.max_cost.is_some())?;
        Ok(match self.max_cost {
            Some(max_cost) => query.max_cost(max_cost),
            None => self.deadline.apply(query.gap(self.gap)),
        })
    }

    /// Refuses a gap or a deadline together with a flag that needs the cheapest route.
    pub fn need_exact_costs(&self, flag: &str, is_given: bool) -> Result<(), String> {
        if self.gap > 0.0 && is_given {
            return Err(cannot_take(flag, "--gap"));
        }
        self.deadline.need_exact_costs(flag, is_given)
    }
}

#[derive(clap::Args)]
pub struct Deadline {
    /// After S seconds, give the best legal answer so far, with a proven lower bound; 0 gives the first
    #[arg(long = "deadline", help_heading = "Budget", value_name = "S", value_parser = amount, allow_negative_numbers = true)]
    pub seconds: Option<f64>,
}

impl Deadline {
    pub fn apply(&self, query: Query) -> Query {
        match self.seconds {
            Some(seconds) => {
                query.deadline(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
            }
            None => query,
        }
    }

    pub fn need_exact_costs(&self, flag: &str, is_given: bool) -> Result<(), String> {
        if self.seconds.is_some() && is_given {
            Err(cannot_take(flag, "--deadline"))
        } else {
            Ok(())
        }
    }
}

fn cannot_take(flag: &str, other: &str) -> String {
    format!("{flag} needs exact costs, so it cannot take {other}: drop one of the two")
}

#[derive(clap::Args)]
pub struct Threads {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    /// Starts the pool in which all later work runs, and returns its size.
    pub fn start(&self) -> Result<usize, String> {
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let threads = self.threads.map_or(cores, usize::from);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build_global();
        pool.map(|()| threads).map_err(|error| format!("cannot start {threads} threads: {error}"))
    }
}

/// What Polygon tells a checker or a validator about the test, which changes nothing here.
#[derive(clap::Args)]
pub struct Polygon {
    /// Ignored; Polygon passes it
    #[arg(long, value_name = "NAME")]
    testset: Option<String>,
    /// Ignored; Polygon passes it
    #[arg(long, value_name = "NAME")]
    group: Option<String>,
}

#[derive(clap::Args)]
pub struct Draw {
    /// Also write a picture: .png, .svg or .html
    #[arg(long, value_name = "FILE", value_parser = clap::builder::PathBufValueParser::new().try_map(picture))]
    pub draw: Option<(PathBuf, Kind)>,
}

impl Draw {
    pub fn path(&self) -> Option<&Path> {
        self.draw.as_ref().map(|(path, _)| path.as_path())
    }
}

#[derive(clap::Args)]
pub struct Out {
    /// Write a raster that lies on the map, in place of standard output: .csv, .asc or .tif
    #[arg(long, value_name = "FILE", conflicts_with = "floor", value_parser = clap::builder::PathBufValueParser::new().try_map(raster))]
    pub out: Option<PathBuf>,
}

pub fn raster(path: PathBuf) -> Result<PathBuf, &'static str> {
    RasterKind::of(&path).map(|_| path)
}

pub fn geojson(path: PathBuf) -> Result<PathBuf, &'static str> {
    is_geojson(&path).then_some(path).ok_or("a route's file must end in .geojson")
}

fn burn(text: &str) -> Result<(PathBuf, String), &'static str> {
    let parts = text.rsplit_once('=').filter(|(path, _)| !path.is_empty());
    let (path, meaning) =
        parts.ok_or("write a file and what it means, such as rivers.geojson=wall")?;
    Ok((path.into(), meaning.into()))
}

fn bounds(text: &str) -> Result<[f64; 4], &'static str> {
    let numbers = text.split(',').map(|word| word.trim().parse().ok()).collect::<Option<Vec<_>>>();
    let four = numbers.and_then(|numbers| numbers.try_into().ok());
    four.ok_or("write the west, south, east and north, with commas between them")
}

fn picture(path: PathBuf) -> Result<(PathBuf, Kind), &'static str> {
    Kind::of(&path).map(|kind| (path, kind))
}

/// Two numbers, whose meaning depends on the map, and perhaps a floor.
#[derive(Clone, Copy)]
pub struct Position(pub [f64; 2], pub Option<f64>);

impl FromStr for Position {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number =
            |word: &str| word.trim().parse().ok().filter(|number: &f64| number.is_finite());
        let inside = |open, close| text.trim().strip_prefix(open)?.strip_suffix(close);
        let words = inside('(', ')').or(inside('[', ']')).unwrap_or(text).split(',');
        match words.map(number).collect::<Option<Vec<f64>>>().as_deref() {
            Some(&[a, b]) => Ok(Self([a, b], None)),
            Some(&[a, b, floor]) => Ok(Self([a, b], Some(floor))),
            _ => Err("write two numbers with a comma between them, such as 3,4"),
        }
    }
}

/// An amount, or `none`.
#[derive(Clone, Copy, Serialize)]
pub struct Capacity(pub Option<f64>);

impl FromStr for Capacity {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let capacity = (!text.eq_ignore_ascii_case("none")).then(|| amount(text)).transpose();
        capacity.map(Self).map_err(|_| "write a finite number, 0 or more, or none")
    }
}

pub fn amount(text: &str) -> Result<f64, &'static str> {
    let number = text.trim().parse().ok().filter(|number| (0.0..f64::INFINITY).contains(number));
    number.map(f64::abs).ok_or("write a finite number, 0 or more")
}

fn rate(text: &str) -> Result<f64, &'static str> {
    amount(text).ok().filter(|&rate| rate > 0.0).ok_or("write a finite number above 0")
}

/// Lists a type's words, for help and completion, and parses them with the type's own code.
fn one_of<T>(words: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err: std::error::Error + Send + Sync> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(words).try_map(|word| word.parse::<T>())
}

pub fn problem() -> impl TypedValueParser<Value = &'static Problem> {
    PossibleValuesParser::new(PROBLEMS.map(|problem| problem.name)).try_map(|name| {
        PROBLEMS.into_iter().find(|problem| problem.name == name).ok_or("no such problem")
    })
}
