//! Warnings of the places that a query passes over or moves.

use std::collections::HashSet;
use std::ffi::CString;

use ignatius::{Cell, Link, Message, Planner, Point, Query, memory};
use ignatius_draw::counted;
use ignatius_maps::Map;
use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;

use crate::errors::{Result, for_python};
use crate::positions::tuple;

/// A warning lists so many places.
const MOST_LISTED: usize = 10;

/// A closed station, and where it was moved.
type Fate = (Point, Option<Cell>);

/// What a planner has said of its closed stations, so that it says it once.
#[derive(Default)]
pub struct StationNotes {
    /// The snapping distance for which they are up to date; `None` after an edit.
    pub snap: Option<f64>,
    told: HashSet<(Cell, Option<Cell>)>,
}

impl StationNotes {
    /// Those of some fates that are new.
    pub fn news(&mut self, snap: f64, mut fates: Vec<Fate>) -> Vec<Fate> {
        let all = fates.iter().map(|&(from, to)| (from.cell, to)).collect();
        let told = std::mem::replace(&mut self.told, all);
        self.snap = Some(snap);
        fates.retain(|&(from, to)| !told.contains(&(from.cell, to)));
        fates
    }
}

/// Each closed station, and where snapping moves it.
pub fn closed_stations(
    planner: &Planner,
    snap: f64,
    limits: &Query,
) -> std::result::Result<Vec<Fate>, ignatius::Error> {
    let mut closed = Vec::new();
    for point in planner.grid().station_points().filter(|it| !planner.is_open(it.cell)) {
        memory::push(&mut closed, point)?;
    }
    let targets = planner.snap_all(&closed, snap, limits)?;
    Ok(memory::collect(closed.into_iter().zip(targets))?)
}

pub fn warn_of_stations(py: Python, map: &Map, fates: &[Fate]) -> Result<()> {
    let moves = fates.iter().filter_map(|&(from, to)| Some((from, to?)));
    let line = |(from, to): (Point, Cell)| {
        format!("from {} to {}", name(py, map, from), name(py, map, to.into()))
    };
    if let Some((count, list)) = listed(moves, line) {
        warn(py, format!("snap= moves {}: {list}", counted(count, "closed station")))?;
    }
    warn_of_closed(
        py,
        map,
        "station",
        fates.iter().filter(|it| it.1.is_none()).map(|it| (None, Some(it.0))),
    )
}

pub fn warn_of_links(py: Python, map: &Map, planner: &Planner) -> Result<()> {
    let closed_end =
        |link: &Link| [link.from, link.to].into_iter().find(|&end| !planner.is_open(end));
    let ends = planner.grid().links().iter().filter_map(closed_end);
    let Some((count, list)) = listed(ends, |end| name(py, map, end.into())) else { return Ok(()) };
    warn(
        py,
        format!("{} cannot be taken, since an end is closed, at {list}", counted(count, "link")),
    )
}

/// Each place has any title, and its first point if it has one.
pub fn warn_of_closed<'a>(
    py: Python,
    map: &Map,
    what: &str,
    closed: impl Iterator<Item = (Option<&'a Message>, Option<Point>)>,
) -> Result<()> {
    let word = |(title, point): (Option<&Message>, _)| match point {
        Some(point) => title.map_or_else(|| name(py, map, point), for_python),
        None => {
            format!("{}, which has no geometry", title.map_or_else(|| what.to_owned(), for_python))
        }
    };
    let Some((count, list)) = listed(closed, word) else { return Ok(()) };
    let (places, remedy) =
        (counted(count, what), "snap= moves each to an open cell within a distance");
    warn(
        py,
        format!(
            "passing over {places} that a wall, the radius or the size closes, at {list}; {remedy}"
        ),
    )
}

/// How many there are, and the first few in words. `None` if there are none.
fn listed<T>(
    mut items: impl Iterator<Item = T>,
    word: impl Fn(T) -> String,
) -> Option<(usize, String)> {
    let first = Vec::from_iter(items.by_ref().take(MOST_LISTED).map(word));
    let more = items.count();
    let end = if more > 0 { ", ..." } else { "" };
    (!first.is_empty()).then(|| (first.len() + more, first.join(", ") + end))
}

fn name(py: Python, map: &Map, point: Point) -> String {
    tuple(py, map, point).map(|position| position.to_string()).unwrap_or_default()
}

/// It points at the line that called the planner.
fn warn(py: Python, message: String) -> Result<()> {
    let message = CString::new(message).map_err(PyErr::from)?;
    Ok(PyErr::warn(py, &py.get_type::<PyUserWarning>(), &message, 2)?)
}
