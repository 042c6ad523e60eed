//! Queries on their way in from Python, and answers on their way out.

use std::time::{Duration, Instant};

use ignatius::{NoRoute, Query, Route, RuleValue, memory};
use ignatius_maps::Map;
use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray1, PyArray2};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::{Raised, Result};
use crate::positions::Places;
use crate::signals::HANDLERS;

pub type Vector<'py, T> = Bound<'py, PyArray1<T>>;
pub type Matrix<'py, T> = Bound<'py, PyArray2<T>>;

/// Python's `Asked`: a dict of the keywords that were given.
#[derive(Default)]
pub struct Asked<'py> {
    /// All but the places.
    pub query: Query,
    pub starts: Places<'py>,
    pub goals: Places<'py>,
    pub vias: Places<'py>,
    pub avoid: Places<'py>,
    pub within: f64,
    pub snap: f64,
    pub snap_start: Option<f64>,
    pub time_limit: Option<Duration>,
    /// 0 is one for each core.
    pub threads: usize,
    any_order: bool,
    has_deadline: bool,
}

impl<'py> FromPyObject<'_, 'py> for Asked<'py> {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let (mut asked, mut query) = (Self::default(), Query::default());
        for (name, value) in given.cast::<PyDict>()?.iter() {
            let seconds = || value.extract().map(duration);
            match name.extract()? {
                "start" => asked.starts = value.extract()?,
                "goal" => asked.goals = value.extract()?,
                "via" => asked.vias = value.extract()?,
                "avoid" => asked.avoid = value.extract()?,
                "within" => asked.within = value.extract()?,
                "snap" => asked.snap = value.extract()?,
                "snap_start" => asked.snap_start = value.extract()?,
                "time_limit" => asked.time_limit = Some(seconds()?),
                "threads" => asked.threads = value.extract()?,
                "any_order" => asked.any_order = value.extract()?,
                "via_time" => query = query.via_times(value.extract::<Vec<f64>>()?),
                "via_drain" => query = query.via_drains(value.extract::<Vec<Option<f64>>>()?),
                "spent" => query = query.began(Instant::now() - seconds()?),
                name => {
                    asked.has_deadline |= name == "deadline";
                    query = query
                        .set(name, RuleValue::Number(value.extract()?))
                        .map_err(Raised::from)?;
                }
            }
        }
        if let Some(limit) = asked.time_limit {
            query = query.time_limit(limit);
        }
        asked.any_order = asked.any_order && given.contains("via")?;
        query = query.within(asked.within).snap_stations(asked.snap);
        asked.query = query.any_order(asked.any_order).cancel(&HANDLERS);
        Ok(asked)
    }
}

impl Asked<'_> {
    /// Whether a route may search for the order of its vias on all cores.
    pub fn may_use_cores(&self) -> bool {
        self.any_order && self.has_deadline
    }
}

/// Python has checked that it is 0 or more.
fn duration(seconds: f64) -> Duration {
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
