//! The planner behind a lock. The lock is only ever waited for with the GIL released, so the two
//! cannot deadlock.

use std::path::PathBuf;
use std::sync::{PoisonError, RwLock};
use std::time::{Duration, Instant};

use ignatius::{Cell, Edit, Query};
use ignatius_draw::Kind;
use ignatius_maps::Map;
use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray1, PyArray2, PyArrayMethods};
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;

use crate::errors::Result;
use crate::grid::Grid;
use crate::map::{Placement, Rules, locate, locator};
use crate::picture::Picture;

type Positions = Vec<[f64; 2]>;

/// Starts, goals, initial, end safe and snap.
type Asked = (Positions, Positions, Option<f64>, bool, f64);

type Vector<'py, T> = Bound<'py, PyArray1<T>>;
type Matrix<'py, T> = Bound<'py, PyArray2<T>>;

/// Cost, path, elapsed, left, refills, points and reason.
type Found<'py> = (
    f64,
    Matrix<'py, isize>,
    Vector<'py, f64>,
    Option<Vector<'py, f64>>,
    Option<Vector<'py, isize>>,
    Option<Matrix<'py, f64>>,
    Option<String>,
);

#[pyclass(frozen, module = "ignatius._native")]
pub struct Planner {
    planner: RwLock<ignatius::Planner>,
    map: Map,
}

#[pymethods]
impl Planner {
    #[new]
    fn new(py: Python, grid: &Grid, placement: Placement, rules: Rules) -> Result<Self> {
        let rules = rules.parse()?;
        let planner = py.detach(|| ignatius::Planner::new(grid.0.clone(), rules))?;
        Ok(Self { planner: RwLock::new(planner), map: locator(grid, placement) })
    }

    #[staticmethod]
    fn default_rules() -> Rules {
        Rules::from(&ignatius::Rules::new())
    }

    fn grid(&self, py: Python) -> Grid {
        Grid(self.read(py, |planner| planner.grid().clone()))
    }

    fn closed_stations(&self, py: Python) -> Vec<Cell> {
        self.read(py, |planner| {
            planner.grid().stations().filter(|&cell| !planner.is_open(cell)).collect()
        })
    }

    fn route<'py>(
        &self,
        py: Python<'py>,
        asked: Asked,
        nearest: bool,
    ) -> Result<Option<Found<'py>>> {
        let query = self.query(asked)?;
        let route =
            self.read(
                py,
                |planner| if nearest { planner.nearest(&query) } else { planner.route(&query) },
            )?;
        let Some(route) = route else { return Ok(None) };
        let points = self.map.frame.as_ref().map(|frame| {
            Array2::from(Vec::from_iter(route.path.iter().map(|&cell| frame.point(cell))))
        });
        let path: Vec<[isize; 2]> =
            route.path.into_iter().map(|(row, col)| [row as isize, col as isize]).collect();
        let refills = route
            .refills
            .map(|refills| Vec::from_iter(refills.into_iter().map(|stop| stop as isize)));
        Ok(Some((
            route.cost,
            Array2::from(path).into_pyarray(py),
            route.elapsed.into_pyarray(py),
            route.left.map(|left| left.into_pyarray(py)),
            refills.map(|refills| refills.into_pyarray(py)),
            points.map(|points| points.into_pyarray(py)),
            route.reason.map(|reason| reason.to_string()),
        )))
    }

    fn explain(&self, py: Python, asked: Asked) -> Result<Option<(String, Option<f64>)>> {
        let query = self.query(asked)?;
        let why = self.read(py, |planner| planner.explain(&query))?;
        Ok(why.map(|why| (why.reason.to_string(), why.min_capacity)))
    }

    fn field<'py>(
        &self,
        py: Python<'py>,
        asked: Asked,
        max_cost: Option<f64>,
        backward: bool,
    ) -> Result<Matrix<'py, f64>> {
        let query = max_cost.into_iter().fold(self.query(asked)?, Query::max_cost);
        let field =
            self.read(
                py,
                |planner| if backward { planner.field_to(&query) } else { planner.field(&query) },
            )?;
        let shape = field.shape();
        Ok(field.into_vec().into_pyarray(py).reshape(shape)?)
    }

    fn reach<'py>(&self, py: Python<'py>, asked: Asked) -> Result<Matrix<'py, u8>> {
        let query = self.query(asked)?;
        let reach = self.read(py, |planner| planner.reach(&query))?;
        let classes: Vec<u8> = reach.as_slice().iter().map(|&class| class as u8).collect();
        Ok(classes.into_pyarray(py).reshape(reach.shape())?)
    }

    fn route_costs<'py>(
        &self,
        py: Python<'py>,
        asked: Asked,
        threads: usize,
    ) -> Result<Vector<'py, f64>> {
        let (starts, goals, initial, end_safe, snap) = asked;
        let pair = |(start, goal)| self.query((vec![start], vec![goal], initial, end_safe, snap));
        let queries: Vec<Query> =
            starts.into_iter().zip(goals).map(pair).collect::<PyResult<_>>()?;
        let pool = pool(threads)?;
        let costs = self.read(py, |planner| {
            let (mut costs, mut chunk) =
                (Vec::with_capacity(queries.len()), pool.current_num_threads());
            while costs.len() < queries.len() {
                let (began, next) =
                    (Instant::now(), &queries[costs.len()..queries.len().min(costs.len() + chunk)]);
                costs.extend(pool.install(|| planner.route_costs(next))?);
                // Chunks stay short, so that Ctrl-C is soon noticed.
                let quick = began.elapsed() < Duration::from_millis(50);
                chunk = if quick { 2 * chunk } else { chunk / 2 }
                    .min(512)
                    .max(pool.current_num_threads());
                Python::attach(|py| py.check_signals())?;
            }
            Result::Ok(costs)
        })?;
        Ok(costs.into_pyarray(py))
    }

    fn set_cell(
        &self,
        py: Python,
        position: [f64; 2],
        cost: Option<f64>,
        drain: Option<f64>,
        station: Option<bool>,
    ) -> Result<()> {
        let cell = locate(&self.map, position)?;
        let edit = cost.into_iter().fold(Edit::new(), Edit::cost);
        let edit = drain.into_iter().fold(edit, Edit::drain);
        let edit = station.into_iter().fold(edit, Edit::station);
        Ok(self.write(py, |planner| planner.set_cell(cell, edit))?)
    }

    fn prepare(&self, py: Python, threads: usize) -> PyResult<()> {
        let pool = pool(threads)?;
        self.write(py, |planner| pool.install(|| planner.prepare()));
        Ok(())
    }

    fn draw(&self, py: Python, picture: Picture, path: PathBuf) -> Result<()> {
        let kind = Kind::of(&path).map_err(PyValueError::new_err)?;
        let named = |error: std::io::Error| {
            std::io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()))
        };
        self.read(py, |planner| {
            Ok(picture.scene(planner, &self.map)?.save(&path, kind).map_err(named)?)
        })
    }

    fn svg(&self, py: Python, picture: Picture) -> Result<String> {
        self.read(py, |planner| Ok(picture.scene(planner, &self.map)?.svg()?))
    }
}

impl Planner {
    fn query(&self, (starts, goals, initial, end_safe, snap): Asked) -> PyResult<Query> {
        let cells = |positions: Positions| {
            positions
                .into_iter()
                .map(|position| locate(&self.map, position))
                .collect::<PyResult<Vec<Cell>>>()
        };
        let query = Query::default()
            .starts(cells(starts)?)
            .goals(cells(goals)?)
            .end_safe(end_safe)
            .snap(snap);
        Ok(initial.into_iter().fold(query, Query::initial))
    }

    fn read<T: Send>(&self, py: Python, work: impl FnOnce(&ignatius::Planner) -> T + Send) -> T {
        py.detach(|| work(&self.planner.read().unwrap_or_else(PoisonError::into_inner)))
    }

    fn write<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&mut ignatius::Planner) -> T + Send,
    ) -> T {
        py.detach(|| work(&mut self.planner.write().unwrap_or_else(PoisonError::into_inner)))
    }
}

/// A pool for one call, with 0 for all cores. A lasting one would not survive a `fork`.
fn pool(threads: usize) -> PyResult<rayon::ThreadPool> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|error| PyOSError::new_err(format!("cannot start {threads} threads: {error}")))
}
