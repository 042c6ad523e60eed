//! Positions on their way in from Python, and out.

use ignatius::{Cell, Point, memory};
use ignatius_maps::{Frame, Map, internal};
use numpy::{PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::errors::{Result, for_python};
use crate::grid::Grid;

/// A frame as Python holds it: the origin, a cell's width and height, and whether x is a longitude.
pub type Placement = Option<([f64; 2], [f64; 2], bool)>;

/// Python's `Places`.
pub enum Places<'py> {
    List(Vec<[f64; 2]>),
    Array(PyReadonlyArray2<'py, f64>),
    Mask(PyReadonlyArray2<'py, bool>),
}

/// The derived one would make an exception for each form that it tries in vain.
impl<'py> FromPyObject<'_, 'py> for Places<'py> {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if given.is_instance_of::<PyList>() {
            Ok(Self::List(given.extract()?))
        } else if let Ok(mask) = given.extract() {
            Ok(Self::Mask(mask))
        } else {
            Ok(Self::Array(given.extract()?))
        }
    }
}

impl Places<'_> {
    /// A mask's are row by row.
    pub fn points(&self, map: &Map) -> Result<Vec<Point>> {
        let mut points = Vec::new();
        let positions = match self {
            Self::List(positions) => &positions[..],
            Self::Array(array) => array.as_slice().map_err(PyErr::from)?.as_chunks().0,
            Self::Mask(mask) => {
                let (flags, cols) = (mask.as_slice().map_err(PyErr::from)?, mask.shape()[1]);
                memory::reserve(&mut points, flags.iter().filter(|&&flag| flag).count())?;
                for (row, flags) in flags.chunks(cols).enumerate() {
                    let set = (0..cols).filter(|&col| flags[col]);
                    points.extend(set.map(|col| Point::from((row, col))));
                }
                return Ok(points);
            }
        };
        memory::reserve(&mut points, positions.len())?;
        for &position in positions {
            points.push(locate(map, position)?);
        }
        Ok(points)
    }
}

pub fn placement(frame: Option<&Frame>) -> Placement {
    frame.map(|it| (it.origin(), [it.cell_size(), it.cell_height()], it.in_degrees()))
}

/// A map that is only good for reading positions.
pub fn locator(grid: &Grid, placement: Placement) -> Map {
    let mut map = Map::new(grid.0.clone(), ignatius::Rules::new());
    map.frame = placement.map(|(origin, sides, in_degrees)| {
        Frame::with_sides(origin, sides, grid.0.shape()).with_degrees(in_degrees)
    });
    map
}

pub fn locate(map: &Map, position: [f64; 2]) -> PyResult<Point> {
    map.locate(position).map_err(|error| {
        let is_position = |value: &f64| {
            if map.frame.is_some() { value.is_finite() } else { value.fract() == 0.0 }
        };
        let message = for_python(&error.message());
        if position.iter().all(is_position) {
            PyIndexError::new_err(message)
        } else {
            PyValueError::new_err(message)
        }
    })
}

#[pyfunction]
pub fn cell_at(grid: &Grid, placement: Placement, places: Places) -> Result<Vec<Cell>> {
    let points = places.points(&locator(grid, placement))?;
    Ok(memory::collect(points.into_iter().map(|point| point.cell))?)
}

#[pyfunction]
pub fn point_of(grid: &Grid, placement: ([f64; 2], [f64; 2], bool), cell: Cell) -> (f64, f64) {
    Frame::with_sides(placement.0, placement.1, grid.0.shape()).point(cell).into()
}

/// Which of a table's columns hold the two numbers of a position, if their titles tell.
#[pyfunction]
pub fn position_columns(
    grid: &Grid,
    placement: Placement,
    titles: Vec<String>,
) -> Result<Option<Vec<usize>>> {
    Ok(internal::position_columns(&locator(grid, placement), &titles, 1)?)
}
