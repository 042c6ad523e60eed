//! Queries on their way in from Python, and answers on their way out.

use std::time::{Duration, Instant};

use ignatius::{NoRoute, Query, Route, memory};
use ignatius_maps::Map;
use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray1, PyArray2};
use pyo3::prelude::*;

use crate::errors::Result;
use crate::positions::Places;
use crate::signals::HANDLERS;

pub type Vector<'py, T> = Bound<'py, PyArray1<T>>;
pub type Matrix<'py, T> = Bound<'py, PyArray2<T>>;

/// Python's `Asked`.
#[derive(FromPyObject)]
pub struct Asked<'py> {
    pub starts: Places<'py>,
    pub goals: Places<'py>,
    initial: Option<f64>,
    end_safe: bool,
    pub snap: f64,
    max_cost: Option<f64>,
    gap: f64,
    deadline: Option<f64>,
    time_limit: Option<f64>,
    /// The seconds of it that Python has taken.
    spent: f64,
    pub vias: Places<'py>,
    any_order: bool,
    fewest_turns: bool,
    waypoints: bool,
    pub more: Option<More<'py>>,
}

/// Python's `More`.
#[derive(FromPyObject)]
pub struct More<'py> {
    pub within: f64,
    pub avoid: Places<'py>,
    reserve: Option<f64>,
    pub snap_start: Option<f64>,
    via_times: Option<Vec<f64>>,
    via_drains: Option<Vec<f64>>,
    threads: usize,
}

impl Asked<'_> {
    /// All but the places. It starts the clock.
    pub fn without_places(&self) -> Query {
        let mut query = Query::default().end_safe(self.end_safe).snap_stations(self.snap);
        query = query.gap(self.gap).any_order(self.any_order);
        query = query.fewest_turns(self.fewest_turns).waypoints(self.waypoints);
        if let Some(initial) = self.initial {
            query = query.initial(initial);
        }
        if let Some(max_cost) = self.max_cost {
            query = query.max_cost(max_cost);
        }
        if let Some(seconds) = self.deadline {
            query = query.deadline(duration(seconds));
        }
        if let Some(seconds) = self.time_limit {
            query =
                query.time_limit(duration(seconds)).began(Instant::now() - duration(self.spent));
        }
        if let Some(More { within, reserve, via_times, via_drains, .. }) = &self.more {
            query = query.within(*within);
            query = reserve.iter().copied().fold(query, Query::reserve);
            query = via_times.iter().cloned().fold(query, Query::via_times);
            query = via_drains.iter().cloned().fold(query, Query::via_drains);
        }
        query.cancel(&HANDLERS)
    }

    /// 0 is one for each core.
    pub fn threads(&self) -> usize {
        self.more.as_ref().map_or(0, |more| more.threads)
    }

    /// Whether a route may search for the order of its vias on all cores.
    pub fn may_use_cores(&self) -> bool {
        self.any_order && self.deadline.is_some()
    }
}

/// Python has checked that it is 0 or more.
pub fn duration(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
}

/// A route, as a dict.
#[derive(IntoPyObject)]
pub struct Found<'py> {
    cost: f64,
    lower_bound: Option<f64>,
    path: Matrix<'py, isize>,
    elapsed: Vector<'py, f64>,
    clock: Option<Vector<'py, f64>>,
    left: Option<Vector<'py, f64>>,
    refills: Option<Vector<'py, isize>>,
    refilled: Option<Vector<'py, f64>>,
    vias: Option<Vector<'py, isize>>,
    stops: Option<Vec<[f64; 2]>>,
    links: Option<Vector<'py, isize>>,
    floors: Option<Vector<'py, isize>>,
    waypoints: Option<Vector<'py, isize>>,
    points: Option<Matrix<'py, f64>>,
    reason: Option<String>,
}

impl<'py> Found<'py> {
    pub fn new(py: Python<'py>, route: Route, map: &Map) -> Result<Self> {
        let places = || route.path.iter().map(|&cell| map.location(cell));
        let points = || memory::collect(places().map(|place| place.point.unwrap_or_default()));
        let points = map.frame.is_some().then(points).transpose()?.map(Array2::from);
        let floors = || memory::collect(places().map(|place| place.floor.unwrap_or(0) as isize));
        let floors = (!map.floors.is_empty()).then(floors).transpose()?;
        let own = |cell| if floors.is_some() { map.location(cell).cell } else { cell };
        let path: Vec<[isize; 2]> = route
            .path
            .into_iter()
            .map(own)
            .map(|(row, col)| [row as isize, col as isize])
            .collect();
        let signed =
            |indices: Vec<usize>| Vec::from_iter(indices.into_iter().map(|at| at as isize));
        Ok(Self {
            cost: route.cost,
            lower_bound: route.lower_bound,
            path: Array2::from(path).into_pyarray(py),
            elapsed: route.elapsed.into_pyarray(py),
            clock: route.clock.map(|clock| clock.into_pyarray(py)),
            left: route.left.map(|left| left.into_pyarray(py)),
            refills: route.refills.map(|refills| signed(refills).into_pyarray(py)),
            refilled: route.refilled.map(|amounts| amounts.into_pyarray(py)),
            vias: (!route.vias.is_empty()).then(|| signed(route.vias).into_pyarray(py)),
            stops: (!route.stops.is_empty()).then_some(route.stops),
            links: (!route.links.is_empty()).then(|| signed(route.links).into_pyarray(py)),
            floors: floors.map(|floors| floors.into_pyarray(py)),
            waypoints: route.waypoints.map(|indices| signed(indices).into_pyarray(py)),
            points: points.map(|points| points.into_pyarray(py)),
            reason: route.reason.map(|reason| reason.to_string()),
        })
    }
}

/// Why there is no route, as a dict.
#[derive(IntoPyObject)]
pub struct Why {
    reason: String,
    min_capacity: Option<f64>,
    via_index: Option<usize>,
    too_steep: bool,
}

impl From<NoRoute> for Why {
    fn from(why: NoRoute) -> Self {
        Self {
            reason: why.reason.to_string(),
            min_capacity: why.min_capacity,
            via_index: why.via_index,
            too_steep: why.too_steep,
        }
    }
}
