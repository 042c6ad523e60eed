//! Parsers for the values of flags.

use std::path::PathBuf;
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use ignatius_draw::Kind;
use ignatius_judge::{PROBLEMS, Problem};
use ignatius_maps::internal::{RasterKind, is_geojson};
use serde::Serialize;

pub fn raster(path: PathBuf) -> Result<PathBuf, &'static str> {
    RasterKind::of(&path).map(|_| path)
}

pub fn geojson(path: PathBuf) -> Result<PathBuf, &'static str> {
    is_geojson(&path).then_some(path).ok_or("a route's file must end in .geojson")
}

pub(super) fn burn(text: &str) -> Result<(PathBuf, String), &'static str> {
    let parts = text.rsplit_once('=').filter(|(path, _)| !path.is_empty());
    let (path, meaning) =
        parts.ok_or("write a file and what it means, such as rivers.geojson=wall")?;
    Ok((path.into(), meaning.into()))
}

pub(super) fn bounds(text: &str) -> Result<[f64; 4], &'static str> {
    let numbers = text.split(',').map(|word| word.trim().parse().ok()).collect::<Option<Vec<_>>>();
    let four = numbers.and_then(|numbers| numbers.try_into().ok());
    four.ok_or("write the west, south, east and north, with commas between them")
}

pub(super) fn picture(path: PathBuf) -> Result<(PathBuf, Kind), &'static str> {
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

pub(super) fn rate(text: &str) -> Result<f64, &'static str> {
    amount(text).ok().filter(|&rate| rate > 0.0).ok_or("write a finite number above 0")
}

/// Lists a type's words, for help and completion, and parses them with the type's own code.
pub(super) fn one_of<T>(words: &'static [&'static str]) -> impl TypedValueParser<Value = T>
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
