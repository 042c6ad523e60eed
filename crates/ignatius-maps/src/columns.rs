//! Which of a table's columns hold the positions, by their titles.

use std::rc::Rc;

use ignatius::message;

use crate::crs::{FromWgs84, Kind};
use crate::error::Error;
use crate::map::Map;
use crate::words::quoted;

#[derive(Clone, Copy, PartialEq)]
enum Axis {
    Row,
    Col,
    X,
    Y,
    Lon,
    Lat,
}

const AXES: [(Axis, &[&str]); 6] = [
    (Axis::Row, &["row", "rows", "r"]),
    (Axis::Col, &["col", "cols", "column", "c"]),
    (Axis::X, &["x", "easting", "eastings", "east"]),
    (Axis::Y, &["y", "northing", "northings", "north"]),
    (Axis::Lon, &["lon", "lng", "long", "longitude"]),
    (Axis::Lat, &["lat", "latitude"]),
];

/// The words for the two ends of a query.
const ENDS: [&[&str]; 2] = [
    &["from", "start", "source", "src", "origin", "orig", "s"],
    &["to", "goal", "end", "target", "destination", "dest", "dst", "g", "t"],
];

const FLOORS: [&str; 6] = ["floor", "floors", "level", "storey", "story", "z"];

/// The columns of one position.
#[derive(Clone)]
pub struct PositionColumns {
    /// Of its two numbers.
    pub pair: [usize; 2],
    /// Of its floor, if it has one.
    pub floor: Option<usize>,
    /// For a longitude and a latitude on a projected map.
    pub conversion: Option<Rc<FromWgs84>>,
}

/// What a column's title says.
struct Title {
    axis: Option<Axis>,
    end: Option<usize>,
    is_floor: bool,
    /// Whether it says nothing else.
    is_bare: bool,
}

impl Title {
    fn new(title: &str) -> Self {
        let axis_of = |word: &str| AXES.iter().find(|axis| axis.1.contains(&word)).map(|it| it.0);
        let end_of = |word: &str| ENDS.iter().position(|words| words.contains(&word));
        let (title, mut words) = (title.to_lowercase(), Vec::new());
        for word in title.split(|symbol: char| !symbol.is_alphabetic()).filter(|it| !it.is_empty())
        {
            // `startx` is two words.
            let is_known = axis_of(word).is_some() || end_of(word).is_some();
            let parts = ENDS.concat().into_iter().find_map(|end| {
                let is_word = |rest: &&str| axis_of(rest).is_some() || FLOORS.contains(rest);
                Some([end, word.strip_prefix(end).filter(is_word)?])
            });
            match parts.filter(|_| !is_known) {
                Some(parts) => words.extend(parts),
                None => words.push(word),
            }
        }
        let axis = words.iter().find_map(|word| axis_of(word));
        let end = words.iter().find_map(|word| end_of(word));
        let others = words.len() - usize::from(end.is_some());
        let is_floor = others == 1 && words.iter().any(|word| FLOORS.contains(word));
        Self { axis, end, is_floor, is_bare: others == usize::from(axis.is_some()) }
    }
}

/// The columns of each of a row's positions, of which there are one or two. They are among those that are
/// `free`, of which `titles` has the titles if there are any. `None` if the titles do not name them all,
/// and there are too many or too few to be taken in their usual order.
///
/// # Errors
/// If a title speaks against that order, or of other coordinates than the map has.
pub fn position_columns(
    map: &Map,
    titles: &[String],
    mut free: Vec<usize>,
    positions: usize,
    reads_floors: bool,
) -> Result<Option<Vec<PositionColumns>>, Error> {
    let mut floors = vec![None; positions];
    for (column, title) in titles.iter().enumerate().filter(|_| reads_floors) {
        let Title { end, is_floor: true, .. } = Title::new(title) else { continue };
        free.retain(|&other| other != column);
        // A plain `floor` is for both ends, unless one has its own.
        for (nth, floor) in floors.iter_mut().enumerate() {
            if (positions > 1 && end == Some(nth))
                || (floor.is_none() && (positions == 1 || end.is_none()))
            {
                *floor = Some(column);
            }
        }
    }
    let has_triples =
        !map.floors.is_empty() && floors.iter().all(Option::is_none) && free.len() == 3 * positions;
    let titled = |columns: &[usize]| {
        Vec::from_iter(columns.iter().filter_map(|&at| titles.get(at).cloned()))
    };
    let mut named = pair_columns(map, &titled(&free), positions)?;
    if named.is_none() && has_triples {
        floors = free.chunks(3).map(|triple| Some(triple[2])).collect();
        free.retain(|column| !floors.contains(&Some(*column)));
        named = pair_columns(map, &titled(&free), positions)?;
    }
    let is_longitude =
        |order: &Vec<usize>| Title::new(&titles[free[order[0]]]).axis == Some(Axis::Lon);
    let mut conversion = None;
    if map.georef.as_ref().and_then(|it| it.kind()) == Some(Kind::Projected)
        && named.as_ref().is_some_and(is_longitude)
    {
        let off_earth = || {
            Error::new("the header says lon,lat, but the map is not on the Earth")
                .remedy("give its own x,y")
        };
        conversion = Some(Rc::new(FromWgs84::new(map)?.ok_or_else(off_earth)?));
    }
    let order = named.or_else(|| (free.len() == 2 * positions).then(|| (0..free.len()).collect()));
    let columns = |(pair, &floor): (&[usize], _)| PositionColumns {
        pair: [free[pair[0]], free[pair[1]]],
        floor,
        conversion: conversion.clone(),
    };
    Ok(order.map(|order| order.chunks(2).zip(&floors).map(columns).collect()))
}

/// The same for the two numbers of each alone. `None` if the titles do not name them all.
fn pair_columns(
    map: &Map,
    titles: &[String],
    positions: usize,
) -> Result<Option<Vec<usize>>, Error> {
    let read = Vec::from_iter(titles.iter().map(|title| Title::new(title)));
    let families: &[[Axis; 2]] = match map.frame {
        None => &[[Axis::Row, Axis::Col]],
        Some(_) => &[[Axis::X, Axis::Y], [Axis::Lon, Axis::Lat]],
    };
    let is_for = |title: &Title, nth: usize| positions == 1 || title.end == Some(nth / 2);
    let column = |nth: usize, axes: &[Axis; 2]| {
        let fits = |&at: &usize| read[at].axis == Some(axes[nth % 2]) && is_for(&read[at], nth);
        let all = Vec::from_iter((0..read.len()).filter(fits));
        let bare = Vec::from_iter(all.iter().copied().filter(|&at| read[at].is_bare));
        match (&bare[..], &all[..]) {
            (&[one], _) | (_, &[one]) => Some(one),
            _ => None,
        }
    };
    let named =
        families.iter().find_map(|axes| (0..2 * positions).map(|nth| column(nth, axes)).collect());
    if named.is_some() || read.len() != 2 * positions {
        return Ok(named);
    }

    let agrees = |(nth, title): (usize, &Title)| {
        // Rows go down a picture as its y does.
        let pictured = map.frame.is_none().then_some(&[Axis::Y, Axis::X]);
        let is_usual = |axis| families.iter().chain(pictured).any(|axes| axes[nth % 2] == axis);
        title.axis.is_none_or(is_usual) && (title.end.is_none() || is_for(title, nth))
    };
    if read.iter().enumerate().all(agrees) {
        return Ok(None);
    }
    let cause = message!(
        "the header says {titles}, but this map takes {names}",
        titles = quoted(&titles.join(",")),
        names = names(map, positions)
    );
    let has = |axis| read.iter().any(|title| title.axis == Some(axis));
    Err(Error::new(cause).remedy(match map.frame {
        None if has(Axis::X) => {
            "if x is the column and y is the row from the top, name them col and row"
        }
        Some(_) if has(Axis::Row) => "give the map's own coordinates, or read the map in cells",
        _ => "name the columns so, in any order",
    }))
}

/// The titles that the map's positions usually have.
pub(crate) fn names(map: &Map, positions: usize) -> &'static str {
    match (map.frame.is_some(), positions) {
        (true, 1) => "x,y",
        (false, 1) => "row,col",
        (true, _) => "from_x,from_y,to_x,to_y",
        (false, _) => "from_row,from_col,to_row,to_col",
    }
}
