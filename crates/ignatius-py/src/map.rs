//! Maps, from files and from arrays.

use std::path::{Path, PathBuf};

use ignatius::Cell;
use ignatius_maps::internal::{Georef, could_be_degrees, degrees_or_planar, raster_rules};
use ignatius_maps::{Coordinates, Format, Frame, Map, Options};
use pyo3::prelude::*;

use crate::errors::{Result, for_python};
use crate::grid::Grid;
use crate::output::Packed;
use crate::positions::{Placement, locator, placement};
use crate::rules::Named;
use crate::signals::on_another_thread;

/// A map, as a dict.
#[derive(IntoPyObject)]
pub struct Loaded {
    grid: Grid,
    starts: Vec<Cell>,
    goals: Vec<Cell>,
    rules: Named,
    placement: Placement,
    georef: Packed,
    format: String,
    warnings: Vec<String>,
    /// The files that it was read from.
    files: Vec<PathBuf>,
}

impl From<Map> for Loaded {
    fn from(map: Map) -> Self {
        Self {
            rules: Named::from(&map.rules),
            placement: placement(&map),
            georef: Packed::new(map.georef.as_ref()),
            format: map.format.to_string(),
            warnings: map.remarks.iter().map(for_python).collect(),
            files: map.files,
            grid: Grid(map.grid),
            starts: map.starts,
            goals: map.goals,
        }
    }
}

/// The keywords of `load`, as a dict.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Reading {
    format: Option<String>,
    legend: Vec<String>,
    burn: Vec<(PathBuf, String)>,
    window: Option<[f64; 4]>,
    case: Option<usize>,
    unknown: Option<String>,
    keepout: Vec<PathBuf>,
    speed_mask: Option<PathBuf>,
    floor: Vec<PathBuf>,
    layer: Option<String>,
    band: Option<usize>,
    coordinates: Option<String>,
    elevation: Option<PathBuf>,
    max_slope: Option<f64>,
    header: Option<bool>,
    cells: bool,
}

#[pyfunction]
pub fn load(py: Python, path: PathBuf, reading: Reading) -> Result<Loaded> {
    let mut options = Options::new().cells(reading.cells);
    options = reading.keepout.into_iter().fold(options, Options::keepout);
    options = reading.speed_mask.into_iter().fold(options, Options::speed_mask);
    options = reading.max_slope.into_iter().fold(options, Options::max_slope);
    options = reading.floor.into_iter().fold(options, Options::floor);
    for entry in &reading.legend {
        options = options.legend(entry)?;
    }
    for (path, meaning) in reading.burn {
        options = options.burn(path, &meaning)?;
    }
    options = reading.window.into_iter().fold(options, Options::window);
    if let Some(format) = reading.format {
        options = options.format(format.parse()?);
    }
    if let Some(unknown) = reading.unknown {
        options = options.unknown(unknown.parse()?);
    }
    if let Some(case) = reading.case {
        options = options.case(case);
    }
    options = reading.layer.into_iter().fold(options, Options::layer);
    if let Some(band) = reading.band {
        options = options.band(band);
    }
    if let Some(coordinates) = reading.coordinates {
        options = options.coordinates(coordinates.parse()?);
    }
    if let Some(elevation) = reading.elevation {
        options = options.elevation(elevation);
    }
    if let Some(header) = reading.header {
        options = options.header(header);
    }
    Ok(on_another_thread(py, move |_| Ok(Map::load(path, &options)?))?.into())
}

/// A grid as if an ESRI file had held it, except that it is planar by default: a robot's map in
/// metres has the same small numbers as one in degrees.
#[pyfunction]
pub fn place(
    grid: &Grid,
    origin: [f64; 2],
    sides: [f64; 2],
    coordinates: Option<&str>,
) -> Result<Loaded> {
    let (shape, mut map) = (grid.0.shape(), Map::new(grid.0.clone(), raster_rules()));
    let georef = Georef::of(&Frame::with_sides(origin, sides, shape));
    if coordinates.is_none() && could_be_degrees(&georef, shape.1) {
        map.warn(ignatius::message!(
            "the coordinates look like degrees; {advice}",
            advice = degrees_or_planar()
        ));
    }
    (map.format, map.georef) = (Format::Esri, Some(georef));
    let coordinates = coordinates.map_or(Ok(Coordinates::Planar), str::parse)?;
    Ok(map.measured(Some(coordinates), Path::new(""))?.into())
}

/// A grid, its frame, its rules, and its starts and its goals.
type Floor<'py> = (PyRef<'py, Grid>, Placement, Named, [Vec<Cell>; 2]);

#[pyfunction]
pub fn stack(floors: Vec<Floor>) -> Result<Loaded> {
    let mut maps = Vec::new();
    for (grid, placement, rules, [starts, goals]) in floors {
        let mut map = locator(&grid, placement);
        (map.rules, map.starts, map.goals) = (rules.over_defaults()?, starts, goals);
        maps.push(map);
    }
    Ok(Map::stack(maps)?.into())
}
