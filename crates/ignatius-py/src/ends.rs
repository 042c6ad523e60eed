//! From the places that a query names to its cells: snapped, and with a warning of any that are closed.

use ignatius::{Cell, Planner, Point, Query, memory};
use ignatius_maps::Map;
use pyo3::prelude::*;

use crate::errors::Result;
use crate::positions::Places;
use crate::query::Asked;
use crate::remarks::warn_of_closed;
use crate::signals::on_this_thread;

/// What a query's ends are to it.
#[derive(Clone, Copy, PartialEq)]
pub enum Question {
    /// Those of one route. If all its starts or all its goals are closed, the answer says so.
    Route,
    /// Each goal has a route of its own, which is `None` if it is closed.
    Routes,
    Area,
    /// Each start has routes of its own, and avoids what it does not cover itself.
    Rows,
}

/// A query's starts, or its goals, after snapping.
pub struct Ends {
    pub cells: Vec<Cell>,
    /// If they were shapes, where the cells of each end.
    pub of_features: Option<Vec<usize>>,
}

impl Ends {
    /// Where the cells of each place end.
    pub fn of_places(&self) -> Result<Vec<usize>> {
        Ok(self.of_features.clone().map_or_else(|| memory::collect(1..self.cells.len() + 1), Ok)?)
    }
}

/// A query that lacks only its starts and goals, and those.
pub fn placed(
    py: Python,
    planner: &Planner,
    map: &Map,
    asked: &Asked,
    kind: Question,
) -> Result<(Query, [Ends; 2])> {
    let snap_start = asked.snap_start.unwrap_or(asked.snap);
    let avoided = asked.avoid.points(map)?;
    let mut query = asked.query.clone().avoid(avoided.iter().map(|point| point.cell));
    // What is open then differs from row to row, so the engine must snap each itself.
    let snaps_by_row = kind == Question::Rows && !avoided.is_empty();
    if snaps_by_row {
        query = query.snap(asked.snap).snap_start(snap_start);
    }
    // No cell under a start is avoided. `starts` is `None` while they are being snapped themselves.
    let ends = |places: &Places, what: &str, snap: f64, starts: Option<&[Cell]>| -> Result<Ends> {
        let is_open = |cell| (asked.within > 0.0 && what == "goal") || planner.is_open(cell);
        let mut features = places.features(map)?;
        features.iter_mut().for_each(|features| features.drop_closed(is_open));
        let mut alone = if features.is_none() { places.points(map)? } else { Vec::new() };
        let points = features.as_mut().map_or(&mut alone, |features| &mut features.points);
        let given =
            snaps_by_row.then(|| memory::collect(points.iter().map(|it| it.cell))).transpose()?;
        if snap != 0.0 {
            let query = match starts {
                Some(starts) => query.clone().starts(starts.iter().copied()),
                None => query.clone().starts(points.iter().map(|point| point.cell)),
            };
            let targets = on_this_thread(py, || planner.snap_all(points, snap, &query))?;
            for (point, target) in points.iter_mut().zip(targets) {
                *point = target.map_or(*point, Point::from);
            }
        }
        let cells = memory::collect(points.iter().map(|point| point.cell))?;
        let warns = match (kind, what) {
            (_, "via") | (Question::Routes, "goal") => false,
            (Question::Area | Question::Rows, _) => true,
            _ => cells.iter().copied().any(is_open),
        };
        if warns {
            let alone = alone.iter().filter(|it| !is_open(it.cell)).map(|&it| (None, Some(it)));
            let closed = features.iter().flat_map(|features| features.closed(is_open));
            warn_of_closed(py, map, what, closed.chain(alone))?;
        }
        Ok(Ends { cells: given.unwrap_or(cells), of_features: features.map(|it| it.ends) })
    };
    let starts = ends(&asked.starts, "start", snap_start, None)?;
    let goals = ends(&asked.goals, "goal", asked.snap, Some(&starts.cells))?;
    let vias = ends(&asked.vias, "via", asked.snap, Some(&starts.cells))?;
    Ok((query.via(vias.cells), [starts, goals]))
}
