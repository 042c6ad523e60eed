//! Positions on their way in from Python, and out.

use std::collections::BTreeMap;

use ignatius::{Cell, Point, memory};
use ignatius_maps::internal::{self, Floor, FromWgs84, Georef};
use ignatius_maps::{Frame, Location, Map};
use numpy::{PyArray2, PyArrayMethods, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use crate::errors::{Result, for_python};
use crate::grid::Grid;
use crate::output::Packed;

/// The frames as Python holds them: each floor's origin, a cell's width and height, whether x is a
/// longitude, and the georef.
pub type Placement = Option<(Vec<[f64; 2]>, [f64; 2], bool, Packed)>;

/// Two numbers, and perhaps a floor.
#[derive(Clone, Copy)]
pub struct Position([f64; 2], Option<f64>);

impl Position {
    fn new(numbers: &[f64]) -> Self {
        Self([numbers[0], numbers[1]], numbers.get(2).copied())
    }

    pub fn on(self, map: &Map) -> std::result::Result<Point, ignatius_maps::Error> {
        map.locate_on(self.1.unwrap_or(0.0), self.0)
    }
}

impl<'py> FromPyObject<'_, 'py> for Position {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if given.len()? == 3 {
            Ok(Self::new(&given.extract::<[f64; 3]>()?))
        } else {
            Ok(Self(given.extract()?, None))
        }
    }
}

/// Python's `Places`.
pub enum Places<'py> {
    List(Vec<Position>),
    Array(PyReadonlyArray2<'py, f64>),
    Mask(PyReadonlyArray2<'py, bool>),
    Features(Features<'py>),
}

impl Default for Places<'_> {
    fn default() -> Self {
        Self::List(Vec::new())
    }
}

/// Python's `Features`.
#[derive(FromPyObject)]
pub struct Features<'py> {
    positions: PyReadonlyArray2<'py, f64>,
    ends: Vec<usize>,
    names: BTreeMap<usize, String>,
    titles: BTreeMap<usize, String>,
}

/// The derived one would make an exception for each form that it tries in vain.
impl<'py> FromPyObject<'_, 'py> for Places<'py> {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if given.is_instance_of::<PyList>() {
            Ok(Self::List(given.extract()?))
        } else if let Ok(mask) = given.extract() {
            Ok(Self::Mask(mask))
        } else if let Ok(array) = given.cast::<PyArray2<f64>>() {
            Ok(Self::Array(array.try_readonly()?))
        } else {
            Ok(Self::Features(given.extract()?))
        }
    }
}

impl Places<'_> {
    /// `None` unless they were shapes.
    pub fn features(&self, map: &Map) -> Result<Option<internal::Places>> {
        let Self::Features(Features { ends, names, titles, .. }) = self else { return Ok(None) };
        let (ends, names) = (ends.clone(), names.clone());
        let titles = titles.iter().map(|(&number, title)| (number, title.clone().into())).collect();
        Ok(Some(internal::Places { points: self.points(map)?, ends, names, titles }))
    }

    /// A mask's are row by row.
    pub fn points(&self, map: &Map) -> Result<Vec<Point>> {
        let mut points = Vec::new();
        match self {
            Self::List(positions) => {
                memory::reserve(&mut points, positions.len())?;
                for &position in positions {
                    points.push(locate(map, position)?);
                }
            }
            Self::Array(array) | Self::Features(Features { positions: array, .. }) => {
                memory::reserve(&mut points, array.shape()[0])?;
                for numbers in array.as_slice().map_err(PyErr::from)?.chunks(array.shape()[1]) {
                    points.push(locate(map, Position::new(numbers))?);
                }
            }
            Self::Mask(mask) => {
                let (flags, cols) = (mask.as_slice().map_err(PyErr::from)?, mask.shape()[1]);
                memory::reserve(&mut points, flags.iter().filter(|&&flag| flag).count())?;
                for (row, flags) in flags.chunks(cols).enumerate() {
                    let set = (0..cols).filter(|&col| flags[col]);
                    points.extend(set.map(|col| Point::from((row, col))));
                }
            }
        }
        Ok(points)
    }
}

/// Whether each row of an array is a position inside the map. One that is no position at all is an error.
#[pyfunction]
pub fn are_inside(
    py: Python,
    grid: &Grid,
    placement: Placement,
    positions: PyReadonlyArray2<f64>,
) -> PyResult<Vec<bool>> {
    let map = locator(grid, placement);
    let is_inside = |numbers: &[f64]| match locate(&map, Position::new(numbers)) {
        // A ray that hit nothing.
        _ if numbers[..2].iter().any(|number| number.is_infinite()) => Ok(false),
        Err(error) if error.is_instance_of::<PyIndexError>(py) => Ok(false),
        located => located.map(|_| true),
    };
    positions.as_slice()?.chunks(positions.shape()[1]).map(is_inside).collect()
}

pub fn placement(map: &Map) -> Placement {
    let ground = map.frame.as_ref()?;
    let above = map.floors.iter().skip(1).filter_map(|floor| floor.frame.as_ref());
    let origins = [ground].into_iter().chain(above).map(Frame::origin).collect();
    Some((
        origins,
        [ground.cell_size(), ground.cell_height()],
        ground.in_degrees(),
        Packed::new(map.georef.as_ref()),
    ))
}

/// A map that is only good for reading positions.
pub fn locator(grid: &Grid, placement: Placement) -> Map {
    let frame = |floor: usize, shape| {
        let (origins, sides, in_degrees, _) = placement.as_ref()?;
        Some(Frame::with_sides(origins[floor], *sides, shape).with_degrees(*in_degrees))
    };
    let mut map = Map::new(grid.0.clone(), ignatius::Rules::new());
    for (number, window) in grid.0.panels().iter().enumerate() {
        map.floors.push(Floor::new(window.clone(), frame(number, window.shape())));
    }
    map.frame = frame(0, grid.0.panels().first().map_or(grid.0.shape(), |it| it.shape()));
    map
}

/// The same, which is also good for converting them.
pub fn locator_with_system(grid: &Grid, placement: Placement) -> PyResult<Map> {
    let georef: Option<Georef> = placement.as_ref().map_or(Ok(None), |it| it.3.unpack())?;
    let mut map = locator(grid, placement);
    map.georef = georef.or(map.frame.as_ref().map(Georef::of));
    Ok(map)
}

/// A position as Python has it: a pair or, with floors, a triple.
pub fn tuple<'py>(py: Python<'py>, map: &Map, point: Point) -> PyResult<Bound<'py, PyTuple>> {
    let Location { floor, cell: (row, col), point, .. } = map.location_of(point);
    match (point, floor) {
        (Some([x, y]), Some(floor)) => (x, y, floor).into_pyobject(py),
        (Some([x, y]), None) => (x, y).into_pyobject(py),
        (None, Some(floor)) => (row, col, floor).into_pyobject(py),
        (None, None) => (row, col).into_pyobject(py),
    }
}

pub fn locate(map: &Map, given @ Position(position, floor): Position) -> PyResult<Point> {
    given.on(map).map_err(|error| {
        let is_position = |value: &f64| {
            if map.frame.is_some() { value.is_finite() } else { value.fract() == 0.0 }
        };
        let message = for_python(&error.message());
        if position.iter().all(is_position) && floor.is_none_or(|floor| floor.fract() == 0.0) {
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

/// The inverse of `cell_at`.
#[pyfunction]
pub fn positions_of<'py>(
    py: Python<'py>,
    grid: &Grid,
    placement: Placement,
    cells: Vec<Cell>,
) -> PyResult<Vec<Bound<'py, PyTuple>>> {
    let map = locator(grid, placement);
    cells.into_iter().map(|cell| tuple(py, &map, cell.into())).collect()
}

/// Which of a table's columns hold the numbers of a position, if their titles tell, and whether those are a
/// longitude and a latitude that need converting.
#[pyfunction]
pub fn position_columns(
    grid: &Grid,
    placement: Placement,
    titles: Vec<String>,
) -> Result<Option<(Vec<usize>, bool)>> {
    let (map, all) = (locator_with_system(grid, placement)?, (0..titles.len()).collect());
    let columns = internal::position_columns(&map, &titles, all, 1, !map.floors.is_empty())?;
    Ok(columns.map(|all| {
        (all[0].pair.into_iter().chain(all[0].floor).collect(), all[0].conversion.is_some())
    }))
}

/// To the map's own coordinates.
#[pyfunction]
pub fn from_lon_lat(
    grid: &Grid,
    placement: Placement,
    places: Vec<[f64; 2]>,
) -> Result<Vec<[f64; 2]>> {
    let Some(conversion) = FromWgs84::new(&locator_with_system(grid, placement)?)? else {
        return Ok(places);
    };
    Ok(places
        .into_iter()
        .map(|place| conversion.convert(place))
        .collect::<std::result::Result<_, _>>()?)
}
