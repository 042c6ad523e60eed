//! A second raster that lies on a map: its heights, its drains, or the labels of places.

use std::io::Read;
use std::path::{Path, PathBuf};

use ignatius::{Grid, Message, memory, message};

use crate::crop::Bounds;
use crate::crs::Crs;
use crate::error::Error;
use crate::format::Format;
use crate::formats::band::About;
use crate::formats::{esri, geotiff};
use crate::legend::Legend;
use crate::map::Map;
use crate::options::Coordinates;
use crate::source::Source;
use crate::table::{self, Table};
use crate::words::file_name;
use crate::{disk, foreign, setting, text};

pub(crate) struct Layer {
    /// Row by row, with NaN for no data.
    values: Vec<f64>,
    about: About,
    path: PathBuf,
}

impl Layer {
    /// `band` is for the map's own file. The map is not yet measured, so it takes what the user says of its
    /// `coordinates`.
    pub fn elevation(
        path: &Path,
        band: Option<usize>,
        coordinates: Option<Coordinates>,
        map: &Map,
    ) -> Result<Self, Error> {
        let mut bounds = Bounds::of(map);
        bounds
            .iter_mut()
            .for_each(|it| it.are_degrees |= coordinates == Some(Coordinates::Degrees));
        Self::read(disk::open(path)?, path, band, bounds, "elevation", map)
    }

    /// Row by row, with NaN for no data.
    pub fn labels(path: &Path, map: &mut Map) -> Result<Vec<f64>, Error> {
        let layer =
            Self::read(disk::open(path)?, path, None, Bounds::of(map), "raster of labels", map)?;
        map.files.extend(layer.about.files);
        Ok(layer.values)
    }

    /// Within the `bounds`, it must have the map's shape and place.
    fn read(
        bytes: impl Read,
        path: &Path,
        band: Option<usize>,
        bounds: Option<Bounds>,
        what: &'static str,
        map: &Map,
    ) -> Result<Self, Error> {
        let wanted = message!("give the {what} as a CSV, an ESRI raster or a GeoTIFF", what);
        let mut parsed = parse(bytes, Source::new(path), band, bounds, map);
        if let (Ok((about @ About { georef: None, .. }, values)), Some(crop)) =
            (&mut parsed, &map.crop)
            && about.shape == crop.whole
        {
            let mut kept = memory::with_room(map.cells().len())?;
            for row in crop.rows.clone() {
                kept.extend(crop.each_col().map(|col| values[row * crop.whole.1 + col]));
            }
            (about.shape, *values) = (crop.shape(), kept);
        }
        // A file of another kind could pass for titles with no data under them.
        if !parsed.as_ref().is_ok_and(|(about, _)| about.shape == map.grid.shape()) {
            foreign::refuse(path, &[Format::Esri, Format::GeoTiff], &wanted)?;
        }
        let (about, values) =
            parsed.map_err(|error| error.without_settings(&wanted).in_file(path))?;
        let shape = map.grid.shape();
        if about.shape != shape {
            let mut error = Error::new(other_shape(what, about.shape, shape));
            if map.georef.is_some() && about.georef.is_some() {
                error = error.remedy("resample it onto the map's grid, as gdalwarp does");
            }
            return Err(error.in_file(path));
        }
        if let (Some(ours), Some(theirs)) = (&map.georef, &about.georef) {
            ours.require_aligned(theirs, shape, what).map_err(|error| error.in_file(path))?;
        }
        Ok(Self { values, about, path: path.into() })
    }

    pub fn crs(&self) -> Option<&Crs> {
        self.about.georef.as_ref()?.crs.as_ref()
    }

    /// Gives a map these heights, in its own unit.
    pub fn raise(mut self, mut map: Map, costs_are_meant: bool) -> Result<Map, Error> {
        map.grid = map.grid.with_elevation(&self.values)?;
        if !costs_are_meant && costs_are_heights(&map.grid) {
            let cause = "the map's values are these heights, and would count as its costs too";
            let remedy = message!(
                "for the heights alone, give the map's own file as its elevation, and for both, say {legend}",
                legend = setting::LEGEND.of("other=own")
            );
            return Err(Error::new(cause).remedy(remedy).in_file(&self.path));
        }
        let stated = self.about.unit.or(self.crs().and_then(Crs::height_unit));
        if let Some(factor) = stated.map(|unit| unit / map.rules.geodesy.unit)
            && factor != 1.0
        {
            self.values.iter_mut().for_each(|height| *height *= factor);
            map.grid = map.grid.with_elevation(&self.values)?;
        }
        map.files.push(self.path);
        map.files.extend(self.about.files);
        Ok(map)
    }
}

/// For a second raster that does not fit the map.
pub(crate) fn other_shape(
    what: &'static str,
    own: (usize, usize),
    wanted: (usize, usize),
) -> Message {
    let [own, wanted] = [own, wanted].map(|(rows, cols)| format!("{rows} x {cols}"));
    message!("the {what} is {own}, but the map is {wanted}", what, own, wanted)
}

/// Its content tells its format.
fn parse(
    mut bytes: impl Read,
    source: Source,
    band: Option<usize>,
    bounds: Option<Bounds>,
    map: &Map,
) -> Result<(About, Vec<f64>), Error> {
    let mut head = Vec::new();
    bytes.by_ref().take(4).read_to_end(&mut head)?;
    if text::is_tiff(&head) {
        return geotiff::read(head.chain(bytes), source, band, bounds, |_| Vec::new());
    }
    let text = text::read(head.chain(bytes))?;
    if esri::has_header(&text) {
        return esri::parse(&text, source, bounds, |_| Vec::new());
    }
    let (mut values, mut rows, mut counting) = (Vec::new(), 0, false);
    Table::grid(&text, &Legend::default())?.for_each(|row| {
        counting |= rows == 0 && row.counts();
        rows += 1;
        row.cells().enumerate().try_for_each(|(column, cell)| {
            let value = if cell.is_empty() { f64::NAN } else { row.number(column, cell)? };
            Ok(memory::push(&mut values, value)?)
        })
    })?;
    let cols = values.len() / rows.max(1);
    let may_have_a_header = counting && rows == map.whole_shape().0 + 1;
    if may_have_a_header && map.header.said.ok_or_else(table::header_in_doubt)? {
        values.drain(..cols);
        rows -= 1;
    }
    Ok((About { shape: (rows, cols), ..About::default() }, values))
}

/// Whether each open cell costs as much as it is high, as when a map is a copy of its elevation.
pub fn costs_are_heights(grid: &Grid) -> bool {
    let (rows, cols) = grid.shape();
    let cells = (0..rows * cols).map(|at| (at / cols, at % cols));
    let mut open = cells.filter_map(|cell| grid.cost(cell).zip(grid.elevation(cell)));
    open.clone().all(|(cost, height)| cost == height) && open.any(|(cost, _)| cost != 1.0)
}

/// Gives each cell the drain that a CSV or a raster has for it.
pub fn set_drain_map(map: &mut Map, path: &Path) -> Result<(), Error> {
    read_drains(map, path).map_err(|error| error.in_file(path))
}

fn read_drains(map: &mut Map, path: &Path) -> Result<(), Error> {
    let (name, (rows, cols)) = (file_name(path), map.grid.shape());
    if (0..rows * cols).any(|at| map.grid.drain((at / cols, at % cols)).is_some()) {
        map.warn(message!("{name} replaces the drains that the legend gave", name));
    }
    let mut layer = Layer::read(text::open(path)?, path, None, Bounds::of(map), "drain map", map)?;
    // A wall's drain is never paid, so it may as well be one that the map has anyway.
    let any = layer.values.iter().copied().find(|drain| !drain.is_nan()).unwrap_or(0.0);
    for (at, drain) in layer.values.iter_mut().enumerate() {
        let (row, col) = (at / cols, at % cols);
        if drain.is_nan() && map.grid.cost((row, col)).is_none() {
            *drain = any;
        } else if drain.is_nan() {
            let cause =
                message!("the cell in row {row}, column {col} is open, but has no drain", row, col);
            return Err(Error::new(cause).remedy("give it one, or make it a wall in the map"));
        } else if !(0.0..f64::INFINITY).contains(drain) {
            let cause = message!(
                "a drain must be a finite number, 0 or more, and that in row {row}, column {col} is {drain}",
                row,
                col,
                drain = *drain
            );
            return Err(Error::new(cause).remedy("walls belong in the map itself"));
        }
    }
    map.grid = map.grid.clone().with_drain_map(&layer.values)?;
    map.files.extend(layer.about.files);
    Ok(())
}
