//! The planner, which threads share.
//!
//! Each call works on the planner as it was when the call began, and an edit changes a copy if any
//! call is still using it. So nothing ever waits for a search. The lock is only held together with
//! the GIL, which means that neither a signal handler nor a forked child can find it taken.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ignatius::{Cell, Edit, OneWay, Point, Preparation, Query, Rules, memory};
use ignatius_draw::Kind;
use ignatius_maps::Map;
use ignatius_maps::internal::Georef;
use numpy::{IntoPyArray, PyArrayMethods, PyReadonlyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::errors::Result;
use crate::grid::Grid;
use crate::links;
use crate::output::Source;
use crate::picture::Picture;
use crate::positions::{Placement, Places, Position, locate, locator};
use crate::query::{Asked, Found, Matrix, Vector, Why, duration};
use crate::remarks::{
    StationNotes, closed_stations, warn_of_closed, warn_of_links, warn_of_stations,
};
use crate::rules::Named;
use crate::signals::{no_thread, on_another_thread, on_this_thread};

/// On a smaller grid, a radius is applied before anyone could press Ctrl-C.
const MANY_CELLS: usize = 1 << 22;

#[pyclass(frozen, module = "ignatius._native")]
pub struct Planner {
    planner: Mutex<Arc<ignatius::Planner>>,
    map: Arc<Map>,
    stations: Mutex<StationNotes>,
}

/// What becomes of a query whose starts, or whose goals, are all closed.
#[derive(Clone, Copy, PartialEq)]
enum AllClosed {
    /// Its answer is that there is no route.
    IsTheAnswer,
    NeedsAWarning,
}

/// A query's starts, or its goals, after snapping.
struct Ends {
    cells: Vec<Cell>,
    /// If they were shapes, where the cells of each end.
    of_features: Option<Vec<usize>>,
}

impl Ends {
    /// Where the cells of each place end.
    fn of_places(&self) -> Result<Vec<usize>> {
        Ok(self.of_features.clone().map_or_else(|| memory::collect(1..self.cells.len() + 1), Ok)?)
    }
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
        self.ask(py, &asked, AllClosed::IsTheAnswer, ask)?
            .map(|route| Found::new(py, route, &self.map))
            .transpose()
    }

    fn explain(&self, py: Python, asked: Asked) -> Result<Option<Why>> {
        Ok(self.ask(py, &asked, AllClosed::IsTheAnswer, ignatius::Planner::explain)?.map(Why::from))
    }

    fn min_capacity(&self, py: Python, asked: Asked) -> Result<Option<f64>> {
        self.ask(py, &asked, AllClosed::IsTheAnswer, ignatius::Planner::min_capacity)
    }

    fn field<'py>(
        &self,
        py: Python<'py>,
        asked: Asked,
        backward: bool,
    ) -> Result<(Matrix<'py, f64>, Option<Vector<'py, f64>>)> {
        let ask = if backward { ignatius::Planner::field_to } else { ignatius::Planner::field };
        let field = self.ask(py, &asked, AllClosed::NeedsAWarning, ask)?;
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
        let (query, [starts, goals]) =
            self.query(py, &planner, &asked, AllClosed::NeedsAWarning)?;
        let ends = if backward { goals.of_features } else { starts.of_features };
        let query = query.starts(starts.cells).goals(goals.cells);
        let mut owners = on_this_thread(py, || ask(&planner, &query))?;
        if let Some(ends) = ends {
            owners = owners.grouped(&ends);
        }
        let shape = owners.shape();
        Ok(owners.into_vec().into_pyarray(py).reshape(shape)?)
    }

    fn reach<'py>(&self, py: Python<'py>, asked: Asked) -> Result<Matrix<'py, u8>> {
        let reach = self.ask(py, &asked, AllClosed::NeedsAWarning, ignatius::Planner::reach)?;
        let shape = reach.shape();
        // This reuses the classes' own memory.
        let classes: Vec<u8> = reach.into_vec().into_iter().map(|class| class as u8).collect();
        Ok(classes.into_pyarray(py).reshape(shape)?)
    }

    fn route_costs<'py>(
        &self,
        py: Python<'py>,
        asked: Asked,
        threads: usize,
    ) -> Result<Vector<'py, f64>> {
        let planner = self.snapshot();
        let (query, [starts, goals]) =
            self.query(py, &planner, &asked, AllClosed::NeedsAWarning)?;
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
        threads: usize,
    ) -> Result<(Vector<'py, f64>, Option<Vector<'py, f64>>)> {
        let planner = self.snapshot();
        let (query, [starts, goals]) =
            self.query(py, &planner, &asked, AllClosed::NeedsAWarning)?;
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

    fn prepare(&self, py: Python, threads: usize, time_limit: Option<f64>) -> Result<()> {
        let before = self.snapshot();
        let mut planner = ignatius::Planner::clone(&before);
        let (planner, outcome) = on_another_thread(py, move |cancel| {
            let mut preparation = Preparation::new().cancel(cancel);
            if let Some(seconds) = time_limit {
                preparation = preparation.time_limit(duration(seconds));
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
        all_closed: AllClosed,
        question: fn(&ignatius::Planner, &Query) -> std::result::Result<T, ignatius::Error>,
    ) -> Result<T> {
        let planner = self.snapshot();
        let (query, [starts, goals]) = self.query(py, &planner, asked, all_closed)?;
        let query = query.starts(starts.cells).goals(goals.cells);
        if asked.may_use_cores() {
            return on_another_thread(py, move |cancel| {
                Ok(pool(0)?.install(|| question(&planner, &query.cancel(cancel)))?)
            });
        }
        on_this_thread(py, || question(&planner, &query))
    }

    /// A query that lacks only its ends, and those after snapping. It warns of closed places.
    fn query(
        &self,
        py: Python,
        planner: &ignatius::Planner,
        asked: &Asked,
        all_closed: AllClosed,
    ) -> Result<(Query, [Ends; 2])> {
        let (query, snap) = (asked.without_places(), asked.snap);
        let ends = |places: &Places, what: Option<&str>, snap: f64| -> Result<Ends> {
            let is_open = |cell| planner.is_open(cell);
            let mut features = places.features(&self.map)?;
            features.iter_mut().for_each(|features| features.drop_closed(is_open));
            let mut alone = if features.is_none() { places.points(&self.map)? } else { Vec::new() };
            let points = features.as_mut().map_or(&mut alone, |features| &mut features.points);
            if snap != 0.0 {
                let targets = on_this_thread(py, || planner.snap_all(points, snap, &query))?;
                for (point, target) in points.iter_mut().zip(targets) {
                    *point = target.map_or(*point, Point::from);
                }
            }
            let cells = memory::collect(points.iter().map(|point| point.cell))?;
            if let Some(what) = what
                && (all_closed == AllClosed::NeedsAWarning || cells.iter().copied().any(is_open))
            {
                let alone = alone.iter().filter(|it| !is_open(it.cell)).map(|&it| (None, Some(it)));
                let closed = features.iter().flat_map(|features| features.closed(is_open));
                warn_of_closed(py, &self.map, what, closed.chain(alone))?;
            }
            Ok(Ends { cells, of_features: features.map(|features| features.ends) })
        };
        let snap_start = asked.more.as_ref().and_then(|more| more.snap_start).unwrap_or(snap);
        let both = [
            ends(&asked.starts, Some("start"), snap_start)?,
            ends(&asked.goals, Some("goal"), snap)?,
        ];
        let vias = ends(&asked.vias, None, snap)?.cells;
        if planner.rules().capacity.is_some() && self.station_notes().snap != Some(snap) {
            let fates = on_this_thread(py, || closed_stations(planner, snap, &query))?;
            let news = self.station_notes().news(snap, fates);
            warn_of_stations(py, &self.map, &news)?;
        }
        Ok((query.via(vias), both))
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
