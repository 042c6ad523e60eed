//! The planner, which threads share.
//!
//! Each call works on the planner as it was when the call began, and an edit changes a copy if any
//! call is still using it. So nothing ever waits for a search. The lock is only held together with
//! the GIL, which means that neither a signal handler nor a forked child can find it taken.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ignatius::{Cell, Edit, OneWay, Point, Preparation, Query, Route, Rules, memory};
use ignatius_draw::Kind;
use ignatius_maps::Map;
use ignatius_maps::internal::Georef;
use numpy::{IntoPyArray, PyArray3, PyArrayMethods, PyReadonlyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::ends::{Ends, Question, placed};
use crate::errors::Result;
use crate::grid::Grid;
use crate::links;
use crate::output::Source;
use crate::picture::Picture;
use crate::positions::{Placement, Places, Position, locate, locator};
use crate::query::{Asked, Found, Matrix, Vector, Why};
use crate::remarks::{StationNotes, closed_stations, warn_of_links, warn_of_stations};
use crate::rules::Named;
use crate::signals::{no_thread, on_another_thread, on_this_thread, with_helpers};

/// On a smaller grid, a radius is applied before anyone could press Ctrl-C.
const MANY_CELLS: usize = 1 << 22;

#[pyclass(frozen, module = "ignatius._native")]
pub struct Planner {
    planner: Mutex<Arc<ignatius::Planner>>,
    map: Arc<Map>,
    stations: Mutex<StationNotes>,
}

#[pymethods]
impl Planner {
    #[new]
    fn new(
        py: Python,
        grid: &Grid,
        placement: Placement,
        of_map: Named,
        given: Named,
    ) -> Result<Self> {
        let rules = of_map.over_defaults()?.amended(given.0)?;
        let (own, (rows, cols)) = (grid.0.clone(), grid.0.shape());
        let has_body = rules.radius.max(rules.inflation_radius) > 0.0
            || rules.size > 1
            || rules.speed.is_some();
        let planner = if has_body && rows * cols > MANY_CELLS {
            on_another_thread(py, |_| Ok(ignatius::Planner::new(own, rules)?))?
        } else {
            py.detach(|| ignatius::Planner::new(own, rules))?
        };
        let map = Arc::new(locator(grid, placement));
        warn_of_links(py, &map, &planner)?;
        Ok(Self { planner: Mutex::new(Arc::new(planner)), map, stations: Mutex::default() })
    }

    #[staticmethod]
    fn default_rules() -> Named {
        Named::from(&Rules::new())
    }

    fn rules(&self) -> Named {
        Named::from(self.lock().rules())
    }

    fn grid(&self) -> Grid {
        Grid(self.lock().grid().clone())
    }

    fn route<'py>(
        &self,
        py: Python<'py>,
        asked: Asked,
        nearest: bool,
    ) -> Result<Option<Found<'py>>> {
        let ask = if nearest { ignatius::Planner::nearest } else { ignatius::Planner::route };
        self.ask(py, &asked, Question::Route, ask)?
            .map(|route| Found::new(py, route, &self.map))
            .transpose()
    }

    fn routes<'py>(&self, py: Python<'py>, asked: Asked) -> Result<Vec<Option<Found<'py>>>> {
        let planner = self.snapshot();
        let (query, [starts, goals]) = self.query(py, &planner, &asked, Question::Routes)?;
        let ends = [&[starts.cells.len()][..], &goals.of_places()?];
        let query = query.starts(starts.cells).goals(goals.cells);
        let rows = on_this_thread(py, || planner.between(&query, ends, |route| route))?;
        let found =
            |route: Option<Route>| route.map(|route| Found::new(py, route, &self.map)).transpose();
        rows.into_iter().flatten().map(found).collect()
    }

    fn flow<'py>(&self, py: Python<'py>, asked: Asked) -> Result<Bound<'py, PyArray3<i32>>> {
        let flow = self.ask(py, &asked, Question::Area, ignatius::Planner::flow)?;
        let (rows, cols) = flow.shape();
        Ok(flow.into_vec().into_flattened().into_pyarray(py).reshape((rows, cols, 2))?)
    }

    fn cost_at(&self, position: Position) -> Result<f64> {
        Ok(self.lock().cost_at(locate(&self.map, position)?.cell).unwrap_or(f64::INFINITY))
    }

    fn explain(&self, py: Python, asked: Asked) -> Result<Option<Why>> {
        Ok(self.ask(py, &asked, Question::Route, ignatius::Planner::explain)?.map(Why::from))
    }

    fn min_capacity(&self, py: Python, asked: Asked) -> Result<Option<f64>> {
        self.ask(py, &asked, Question::Route, ignatius::Planner::min_capacity)
    }

    fn field<'py>(
        &self,
        py: Python<'py>,
        asked: Asked,
        backward: bool,
    ) -> Result<(Matrix<'py, f64>, Option<Vector<'py, f64>>)> {
        let ask = if backward { ignatius::Planner::field_to } else { ignatius::Planner::field };
        let field = self.ask(py, &asked, Question::Area, ask)?;
        let (shape, bounds) = (field.shape(), copied(field.lower_bounds())?);
        Ok((
            field.into_vec().into_pyarray(py).reshape(shape)?,
            bounds.map(|it| it.into_pyarray(py)),
        ))
    }

    fn allocation<'py>(
        &self,
        py: Python<'py>,
        asked: Asked,
        backward: bool,
    ) -> Result<Matrix<'py, i32>> {
        let ask =
            if backward { ignatius::Planner::allocation_to } else { ignatius::Planner::allocation };
        let planner = self.snapshot();
        let (query, [starts, goals]) = self.query(py, &planner, &asked, Question::Area)?;
        let ends = if backward { goals.of_features } else { starts.of_features };
        let query = query.starts(starts.cells).goals(goals.cells);
        let mut owners = with_helpers(py, asked.threads, || ask(&planner, &query))?;
        if let Some(ends) = ends {
            owners = owners.grouped(&ends);
        }
        let shape = owners.shape();
        Ok(owners.into_vec().into_pyarray(py).reshape(shape)?)
    }

    fn reach<'py>(&self, py: Python<'py>, asked: Asked) -> Result<Matrix<'py, u8>> {
        let reach = self.ask(py, &asked, Question::Area, ignatius::Planner::reach)?;
        let shape = reach.shape();
        // This reuses the classes' own memory.
        let classes: Vec<u8> = reach.into_vec().into_iter().map(|class| class as u8).collect();
        Ok(classes.into_pyarray(py).reshape(shape)?)
    }

    fn route_costs<'py>(&self, py: Python<'py>, asked: Asked) -> Result<Vector<'py, f64>> {
        let planner = self.snapshot();
        let (query, [starts, goals]) = self.query(py, &planner, &asked, Question::Rows)?;
        let threads = asked.threads;
        let costs = on_another_thread(py, move |cancel| {
            let pair = |(start, goal)| query.clone().cancel(cancel).starts([start]).goals([goal]);
            let queries = memory::collect(starts.cells.into_iter().zip(goals.cells).map(pair))?;
            Ok(pool(threads)?.install(|| planner.route_costs(&queries))?)
        })?;
        Ok(costs.into_pyarray(py))
    }

    /// The costs and any lower bounds, row by row.
    fn matrix<'py>(
        &self,
        py: Python<'py>,
        asked: Asked,
    ) -> Result<(Vector<'py, f64>, Option<Vector<'py, f64>>)> {
        let planner = self.snapshot();
        let (query, [starts, goals]) = self.query(py, &planner, &asked, Question::Rows)?;
        let threads = asked.threads;
        let costs = on_another_thread(py, move |cancel| {
            let ends = [starts.of_places()?, goals.of_places()?];
            let query = query.cancel(cancel).starts(starts.cells).goals(goals.cells);
            Ok(pool(threads)?.install(|| planner.matrix_between(&query, [&ends[0], &ends[1]]))?)
        })?;
        let bounds = copied(costs.lower_bounds())?;
        Ok((costs.into_vec().into_pyarray(py), bounds.map(|it| it.into_pyarray(py))))
    }

    fn set_cell(
        &self,
        position: Position,
        cost: Option<f64>,
        drain: Option<f64>,
        station: Option<bool>,
        one_way: Option<&str>,
    ) -> Result<()> {
        let (point, arrow) = (locate(&self.map, position)?, one_way.map(str::parse).transpose()?);
        let (cell, edit) = edit(point, cost, drain, station, arrow);
        self.station_notes().snap = None;
        Ok(Arc::make_mut(&mut self.lock()).set_cell(cell, edit)?)
    }

    /// Each array has a value for each place. `ways` has one for each, one for all, or none.
    fn set_cells(
        &self,
        places: Places,
        costs: Option<PyReadonlyArray1<f64>>,
        drains: Option<PyReadonlyArray1<f64>>,
        stations: Option<PyReadonlyArray1<bool>>,
        ways: Vec<String>,
    ) -> Result<()> {
        let ways: std::result::Result<Vec<OneWay>, _> =
            ways.iter().map(|way| way.parse()).collect();
        let mut arrows = ways?.into_iter().cycle();
        let points = places.points(&self.map)?;
        let mut edits = memory::with_room(points.len())?;
        for (number, point) in points.into_iter().enumerate() {
            let [cost, drain] =
                [&costs, &drains].map(|all| all.as_ref().map(|all| all.as_array()[number]));
            let station = stations.as_ref().map(|all| all.as_array()[number]);
            edits.push(edit(point, cost, drain, station, arrows.next()));
        }
        self.station_notes().snap = None;
        Ok(Arc::make_mut(&mut self.lock()).set_cells(&edits)?)
    }

    fn set_links(&self, py: Python, links: Vec<links::Given>) -> Result<()> {
        let links = links::read(py, &self.map, links)?;
        Arc::make_mut(&mut self.lock()).set_links(links)?;
        warn_of_links(py, &self.map, &self.snapshot())
    }

    fn prepare(&self, py: Python, asked: Asked) -> Result<()> {
        let Asked { threads, time_limit, .. } = asked;
        let before = self.snapshot();
        let mut planner = ignatius::Planner::clone(&before);
        let (planner, outcome) = on_another_thread(py, move |cancel| {
            let mut preparation = Preparation::new().cancel(cancel);
            if let Some(limit) = time_limit {
                preparation = preparation.time_limit(limit);
            }
            let outcome = pool(threads)?.install(|| planner.try_prepare(&preparation));
            Ok((planner, outcome))
        })?;
        // An edit that came meanwhile must not be lost, and the index is.
        let mut current = self.lock();
        if Arc::ptr_eq(&current, &before) {
            *current = Arc::new(planner);
        }
        Ok(outcome?)
    }

    fn draw(&self, py: Python, picture: Picture, path: PathBuf, source: Source) -> Result<()> {
        let bytes = self.render(py, picture, Kind::of(&path).map_err(PyValueError::new_err)?)?;
        source.write(py, &path, &bytes)
    }

    fn write(&self, py: Python, picture: Picture, path: PathBuf, source: Source) -> Result<()> {
        let georef: Option<Georef> = source.georef.unpack()?;
        source.write(
            py,
            &path,
            picture.geojson(&self.snapshot(), &self.map, georef.as_ref())?.as_bytes(),
        )
    }

    /// In the map's own coordinates.
    fn geojson(&self, picture: Picture) -> Result<String> {
        let frame = self.map.frame.as_ref().filter(|_| self.map.floors.is_empty());
        picture.geojson(&self.snapshot(), &self.map, frame.map(Georef::of).as_ref())
    }

    fn svg(&self, py: Python, picture: Picture) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.render(py, picture, Kind::Svg)?).into_owned())
    }
}

impl Planner {
    fn lock(&self) -> MutexGuard<'_, Arc<ignatius::Planner>> {
        self.planner.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn snapshot(&self) -> Arc<ignatius::Planner> {
        self.lock().clone()
    }

    fn ask<T: Send + 'static>(
        &self,
        py: Python,
        asked: &Asked,
        kind: Question,
        question: fn(&ignatius::Planner, &Query) -> std::result::Result<T, ignatius::Error>,
    ) -> Result<T> {
        let planner = self.snapshot();
        let (query, [starts, goals]) = self.query(py, &planner, asked, kind)?;
        let query = query.starts(starts.cells).goals(goals.cells);
        if asked.may_use_cores() {
            return on_another_thread(py, move |cancel| {
                Ok(pool(0)?.install(|| question(&planner, &query.cancel(cancel)))?)
            });
        }
        with_helpers(py, asked.threads, || question(&planner, &query))
    }

    /// A query that lacks only its ends, and those after snapping. It warns of closed places.
    fn query(
        &self,
        py: Python,
        planner: &ignatius::Planner,
        asked: &Asked,
        kind: Question,
    ) -> Result<(Query, [Ends; 2])> {
        let (query, ends) = placed(py, planner, &self.map, asked, kind)?;
        let snap = asked.snap;
        if planner.rules().capacity.is_some() && self.station_notes().snap != Some(snap) {
            // Stations snap whatever is avoided.
            let limits = query.clone().avoid([]);
            let fates = on_this_thread(py, || closed_stations(planner, snap, &limits))?;
            let news = self.station_notes().news(snap, fates);
            warn_of_stations(py, &self.map, &news)?;
        }
        Ok((query, ends))
    }

    fn station_notes(&self) -> MutexGuard<'_, StationNotes> {
        self.stations.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn render(&self, py: Python, picture: Picture, kind: Kind) -> Result<Vec<u8>> {
        let (planner, map) = (self.snapshot(), self.map.clone());
        on_another_thread(py, move |_| picture.render(&planner, &map, kind))
    }
}

fn copied(values: Option<&[f64]>) -> Result<Option<Vec<f64>>> {
    Ok(values.map(|values| memory::collect(values.iter().copied())).transpose()?)
}

fn edit(
    point: Point,
    cost: Option<f64>,
    drain: Option<f64>,
    station: Option<bool>,
    arrow: Option<OneWay>,
) -> (Cell, Edit) {
    let mut edit = Edit::new();
    if let Some(cost) = cost {
        edit = edit.cost(cost);
    }
    if let Some(drain) = drain {
        edit = edit.drain(drain);
    }
    if let Some(station) = station {
        edit = edit.station(station).station_offset(point.offset);
    }
    if let Some(arrow) = arrow {
        edit = edit.one_way(arrow);
    }
    (point.cell, edit)
}

/// A pool for one call, with 0 for all cores. A lasting one would not survive a `fork`.
fn pool(threads: usize) -> PyResult<rayon::ThreadPool> {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(no_thread)
}
