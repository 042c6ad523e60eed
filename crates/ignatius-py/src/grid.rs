//! Arrays to grids and back. The arrays that come in are C-contiguous and of the right shape.

use ignatius::{Cell, Edit, OneWay, Point, Timing, memory};
use numpy::{IntoPyArray, PyArray2, PyArrayMethods, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::errors::Result;
use crate::links;
use crate::positions::{Placement, Places, locator};

#[pyclass(frozen, module = "ignatius._native")]
pub struct Grid(pub ignatius::Grid);

#[pymethods]
impl Grid {
    #[staticmethod]
    fn from_floats(costs: PyReadonlyArray2<f64>) -> Result<Self> {
        let values = costs.as_slice().map_err(PyErr::from)?;
        Ok(Self(ignatius::Grid::new(costs.shape()[0], costs.shape()[1], values)?))
    }

    #[staticmethod]
    fn from_u8(costs: PyReadonlyArray2<u8>) -> Result<Self> {
        let values = costs.as_slice().map_err(PyErr::from)?;
        Ok(Self(ignatius::Grid::from_u8(costs.shape()[0], costs.shape()[1], values)?))
    }

    fn with_stations(&self, placement: Placement, places: Places) -> Result<Self> {
        Ok(Self(self.0.clone().with_stations_at(places.points(&locator(self, placement))?)?))
    }

    /// Adds some.
    fn with_links(
        &self,
        py: Python,
        placement: Placement,
        more: Vec<links::Given>,
    ) -> Result<Self> {
        let more = links::read(py, &locator(self, placement), more)?;
        Ok(Self(self.0.clone().with_links(self.0.links().iter().copied().chain(more))?))
    }

    fn links(&self) -> Vec<(Cell, Cell, f64, Option<f64>, bool)> {
        self.0.links().iter().map(|it| (it.from, it.to, it.cost, it.drain, it.one_way)).collect()
    }

    #[staticmethod]
    fn stack(floors: Vec<PyRef<Self>>) -> Result<Self> {
        Ok(Self(ignatius::Grid::stack(&Vec::from_iter(floors.iter().map(|it| it.0.clone())))?))
    }

    /// The first row, the rows and the columns of each floor. Empty without floors.
    fn floors(&self) -> Vec<(usize, usize, usize)> {
        self.0.panels().iter().map(|it| (it.rows.start, it.rows.len(), it.cols.len())).collect()
    }

    /// The stations that were given away from their cells' centres, and by how much.
    fn station_offsets(&self) -> Vec<(Cell, [f64; 2])> {
        let off_centre = self.0.station_points().filter(|point| point.offset != [0.0; 2]);
        off_centre.map(|point| (point.cell, point.offset)).collect()
    }

    fn with_station_offsets(&self, offsets: Vec<(Cell, [f64; 2])>) -> Result<Self> {
        let points = offsets.into_iter().map(|(cell, offset)| Point { cell, offset });
        Ok(Self(self.0.clone().with_stations_at(points)?))
    }

    fn with_drain_map(&self, drains: PyReadonlyArray2<f64>) -> Result<Self> {
        Ok(Self(self.0.clone().with_drain_map(drains.as_slice().map_err(PyErr::from)?)?))
    }

    fn with_drains(&self, cells: Vec<Cell>, drains: Vec<f64>) -> Result<Self> {
        let mut grid = self.0.clone();
        cells
            .into_iter()
            .zip(drains)
            .try_for_each(|(cell, drain)| grid.set_cell(cell, Edit::new().drain(drain)))?;
        Ok(Self(grid))
    }

    fn with_elevation(&self, heights: PyReadonlyArray2<f64>) -> Result<Self> {
        Ok(Self(self.0.clone().with_elevation(heights.as_slice().map_err(PyErr::from)?)?))
    }

    fn with_arrows(&self, cells: Vec<Cell>, way: &str) -> Result<Self> {
        let (mut grid, edit) = (self.0.clone(), Edit::new().one_way(way.parse()?));
        cells.into_iter().try_for_each(|cell| grid.set_cell(cell, edit.clone()))?;
        Ok(Self(grid))
    }

    /// The other grid has the same shape.
    fn with_costs_of(&self, other: &Self) -> Result<Self> {
        Ok(Self(self.0.clone().with_costs_of(&other.0)?))
    }

    fn with_keepout(&self, mask: PyReadonlyArray2<bool>) -> Result<Self> {
        let mask = mask.as_array();
        Ok(Self(self.0.clone().with_keepout(|cell| mask[cell])?))
    }

    /// 1 in a keep-out zone, and else 0. `None` if there is none.
    fn keepout<'py>(&self, py: Python<'py>) -> Result<Option<Bound<'py, PyArray2<f64>>>> {
        let zones = || self.layer(py, |cell| u8::from(self.0.is_keepout(cell)).into());
        self.0.has_keepout().then(zones).transpose()
    }

    /// Each cell's slowdown, plus 100 if it has a speed, plus 200 if it is level. `None` if all are 0.
    fn timings<'py>(&self, py: Python<'py>) -> Result<Option<Bound<'py, PyArray2<f64>>>> {
        let code = |Timing { slowdown, has_speed, is_level }| {
            f64::from(slowdown) + 100.0 * f64::from(has_speed) + 200.0 * f64::from(is_level)
        };
        self.0.has_timings().then(|| self.layer(py, |cell| code(self.0.timing(cell)))).transpose()
    }

    fn with_timings(&self, codes: PyReadonlyArray2<u16>) -> Result<Self> {
        let timing = |&code: &u16| Timing {
            slowdown: (code % 100) as u8,
            has_speed: code % 200 >= 100,
            is_level: code >= 200,
        };
        Ok(Self(
            self.0.clone().with_timings(&memory::collect(codes.as_array().iter().map(timing))?)?,
        ))
    }

    fn costs_are_preferences(&self) -> bool {
        self.0.costs_are_preferences()
    }

    fn with_costs_as_preferences(&self) -> Result<Self> {
        Ok(Self(self.0.clone().with_costs_as_preferences()?))
    }

    fn shape(&self) -> (usize, usize) {
        self.0.shape()
    }

    /// Infinite for a wall.
    fn costs<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyArray2<f64>>> {
        self.layer(py, |cell| self.0.cost(cell).unwrap_or(f64::INFINITY))
    }

    /// NaN for a cell that has no drain of its own.
    fn drains<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyArray2<f64>>> {
        self.layer(py, |cell| self.0.drain(cell).unwrap_or(f64::NAN))
    }

    fn costs_are_heights(&self) -> bool {
        ignatius_maps::internal::costs_are_heights(&self.0)
    }

    fn has_elevation(&self) -> bool {
        self.0.has_elevation()
    }

    /// NaN for a cell that has no height.
    fn elevation<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyArray2<f64>>> {
        self.layer(py, |cell| self.0.elevation(cell).unwrap_or(f64::NAN))
    }

    /// The cells whose arrows point one way.
    fn arrows(&self, way: &str) -> Result<Vec<Cell>> {
        let (way, mut cells): (OneWay, _) = (way.parse()?, Vec::new());
        let (rows, cols) = if self.0.has_arrows() { self.0.shape() } else { (0, 0) };
        (0..rows * cols)
            .map(|at| (at / cols, at % cols))
            .filter(|&cell| self.0.one_way(cell) == way)
            .try_for_each(|cell| memory::push(&mut cells, cell))?;
        Ok(cells)
    }

    fn stations(&self) -> Result<Vec<Cell>> {
        let mut stations = Vec::new();
        self.0.stations().try_for_each(|cell| memory::push(&mut stations, cell))?;
        Ok(stations)
    }
}

impl Grid {
    fn layer<'py>(
        &self,
        py: Python<'py>,
        value: impl Fn(Cell) -> f64,
    ) -> Result<Bound<'py, PyArray2<f64>>> {
        let (rows, cols) = self.0.shape();
        let mut values = memory::with_room(rows * cols)?;
        for row in 0..rows {
            py.check_signals()?;
            values.extend((0..cols).map(|col| value((row, col))));
        }
        Ok(values.into_pyarray(py).reshape([rows, cols])?)
    }
}
