//! Shapes on their way in from Python.

use std::collections::BTreeMap;
use std::path::PathBuf;

use ignatius::{Cell, memory};
use ignatius_maps::Map;
use ignatius_maps::internal::{self, Burn, Places, Shapes, Stated};
use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray2};
use pyo3::prelude::*;

use crate::errors::{Result, for_python};
use crate::grid::Grid;
use crate::positions::{Placement, locator_with_system};
use crate::rules::Named;

/// A file, or GeoJSON with any system.
#[derive(FromPyObject)]
pub enum Given {
    Text(String, Option<String>),
    File(PathBuf),
}

impl Given {
    fn read(&self, map: &Map) -> std::result::Result<Shapes, ignatius_maps::Error> {
        match self {
            Self::Text(text, system) => {
                Shapes::parse(text, system.as_deref().map_or(Stated::Nowhere, Stated::As), map)
            }
            Self::File(path) => Shapes::load(path, map),
        }
    }
}

/// The fields of Python's `Features`.
type Features<'py> =
    (Bound<'py, PyArray2<f64>>, Vec<usize>, BTreeMap<usize, String>, BTreeMap<usize, String>);

/// With `single`, each must be one point, and that is what an error calls it.
#[pyfunction]
pub fn read_shapes<'py>(
    py: Python<'py>,
    grid: &Grid,
    placement: Placement,
    given: Given,
    single: Option<String>,
) -> Result<Features<'py>> {
    let map = locator_with_system(grid, placement)?;
    let Places { points, ends, names, titles } = py.detach(|| {
        let shapes = given.read(&map)?;
        single.map_or_else(
            || Places::of_shapes(&shapes),
            |what| Places::of_single_points(&shapes, what.into()),
        )
    })?;
    let position = |point| {
        let location = map.location_of(point);
        location.point.unwrap_or([location.cell.0 as f64, location.cell.1 as f64])
    };
    let positions = Array2::from(memory::collect(points.into_iter().map(position))?);
    let titles = titles.iter().map(|(&number, title)| (number, for_python(title))).collect();
    Ok((positions.into_pyarray(py), ends, names, titles))
}

/// The new grid, the starts and the goals that the shapes add, and any warnings.
type Burnt = (Grid, [Vec<Cell>; 2], Vec<String>);

/// With no meaning, the shapes are a keep-out zone.
#[pyfunction]
pub fn burn(
    py: Python,
    grid: &Grid,
    placement: Placement,
    rules: Named,
    given: Given,
    meaning: Option<&str>,
) -> Result<Burnt> {
    let mut map = locator_with_system(grid, placement)?;
    map.rules = rules.over_defaults()?;
    py.detach(|| {
        let (meaning, shapes) = (meaning.map(Burn::new).transpose()?, given.read(&map)?);
        match meaning {
            Some(meaning) => internal::burn(&mut map, &shapes, &meaning),
            None => internal::keep_shapes_out(&mut map, &shapes),
        }
    })?;
    Ok((Grid(map.grid), [map.starts, map.goals], map.warnings))
}
