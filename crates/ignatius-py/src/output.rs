//! Files that lie on a map.

use std::io;
use std::path::{Path, PathBuf};

use ignatius_maps::internal::{
    Destination, Georef, Poll, Raster, RasterKind, Sample, bands_geojson,
};
use numpy::{Element, PyReadonlyArray2};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::errors::Result;
use crate::grid::Grid;
use crate::positions::locator;
use crate::signals::{is_raised, on_this_thread};

/// A value as JSON, which Python only keeps and pickles.
#[derive(FromPyObject, IntoPyObject)]
pub struct Packed(String);

impl Packed {
    pub fn new(value: impl Serialize) -> Self {
        Self(serde_json::json!(value).to_string())
    }

    pub fn unpack<T: DeserializeOwned>(&self) -> PyResult<T> {
        serde_json::from_str(&self.0).map_err(|error| PyValueError::new_err(error.to_string()))
    }
}

/// Python's `Source`.
#[derive(FromPyObject)]
pub struct Source {
    files: Vec<PathBuf>,
    pub georef: Packed,
}

impl Source {
    pub fn write(&self, py: Python, path: &Path, bytes: &[u8]) -> Result<()> {
        let destination = Destination::new(path, &self.files).map_err(PyValueError::new_err)?;
        save(py, path, |poll| destination.write(bytes, poll))
    }
}

/// Whatever a signal's handler raises meanwhile ends it, with the old files in place.
fn save(py: Python, path: &Path, write: impl FnOnce(Poll) -> io::Result<()> + Send) -> Result<()> {
    let poll = || if is_raised() { Err(io::Error::other("interrupted")) } else { Ok(()) };
    let written = on_this_thread(py, || Ok(write(&poll)))?;
    written.map_err(|error| {
        io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display())).into()
    })
}

#[derive(FromPyObject)]
pub enum Values<'py> {
    Floats(PyReadonlyArray2<'py, f64>),
    Indices(PyReadonlyArray2<'py, i32>),
    Classes(PyReadonlyArray2<'py, u8>),
}

/// Returns a warning, if the coordinate system is lost.
#[pyfunction]
pub fn write_raster(
    py: Python,
    path: PathBuf,
    values: Values,
    is_single: bool,
    source: Source,
) -> Result<Option<String>> {
    match values {
        Values::Floats(values) if is_single => write(py, &path, &values, Sample::Single, &source),
        Values::Floats(values) => write(py, &path, &values, Sample::Float, &source),
        Values::Indices(values) => write(py, &path, &values, Sample::Index, &source),
        Values::Classes(values) => write(py, &path, &values, Sample::Class, &source),
    }
}

#[pyfunction]
pub fn write_bands(
    py: Python,
    path: PathBuf,
    grid: &Grid,
    values: PyReadonlyArray2<f64>,
    limits: Vec<f64>,
    source: Source,
) -> Result<()> {
    let (mut map, values) = (locator(grid, None), values.as_slice().map_err(PyErr::from)?);
    map.georef = source.georef.unpack()?;
    let text = py.detach(|| bands_geojson(values, &limits, &map))?;
    source.write(py, &path, text.as_bytes())
}

fn write<T: Element + Copy + Into<f64> + Sync>(
    py: Python,
    path: &Path,
    values: &PyReadonlyArray2<T>,
    sample: Sample,
    source: &Source,
) -> Result<Option<String>> {
    let (georef, values): (Option<Georef>, _) = (source.georef.unpack()?, values.as_array());
    let georef = georef.as_ref();
    let kind = RasterKind::of(path).map_err(PyValueError::new_err)?;
    let destination =
        Destination::of_raster(path, georef, &source.files).map_err(PyValueError::new_err)?;
    save(py, path, |poll| {
        let value = &|cell| values[cell].into();
        destination.write_raster(&Raster { shape: values.dim(), georef, sample, value }, poll)
    })?;
    Ok(kind.loss(georef))
}
