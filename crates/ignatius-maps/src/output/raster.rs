//! Writing a raster that lies on a map.

use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use ignatius::Cell;
use tiff::TiffError;

use super::Number;
use crate::georef::Georef;
use crate::side_files;

/// A kind of raster file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RasterKind {
    /// `.csv`
    Csv,
    /// `.asc`
    Esri,
    /// `.tif`
    GeoTiff,
}

/// What a raster's cells hold.
#[derive(Clone, Copy, PartialEq)]
pub enum Sample {
    /// Any number. Those that are not finite are no data.
    Float,
    /// The same in single precision.
    Single,
    /// A whole number, where -1 is no data.
    Index,
    /// A whole number from 0 to 255.
    Class,
}

/// A value for each cell of a map.
pub struct Raster<'a> {
    /// The rows and columns.
    pub shape: (usize, usize),
    /// Where it lies.
    pub georef: Option<&'a Georef>,
    /// What it holds.
    pub sample: Sample,
    /// Gives each cell's value. It is asked row by row.
    pub value: &'a dyn Fn(Cell) -> f64,
}

pub(super) const NO_DATA: f64 = -9999.0;

impl RasterKind {
    /// The kind that a file's extension names.
    pub fn of(path: &Path) -> Result<Self, &'static str> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("csv") => Ok(Self::Csv),
            Some("asc") => Ok(Self::Esri),
            Some("tif" | "tiff") => Ok(Self::GeoTiff),
            _ => Err("a raster's name must end in .csv, .asc or .tif"),
        }
    }

    /// The text for the `.prj` file that goes beside it, if one does.
    pub fn prj(self, georef: Option<&Georef>) -> Option<String> {
        georef?.crs.as_ref().filter(|_| self == Self::Esri)?.to_text()
    }

    /// The names of all that GDAL would read with such a file.
    pub fn side_files(self, path: &Path) -> Vec<PathBuf> {
        let own = match self {
            Self::Csv => return Vec::new(),
            Self::Esri => side_files::prj,
            Self::GeoTiff => side_files::world,
        };
        [own, side_files::aux, side_files::mask, side_files::overviews]
            .map(|names| names(path))
            .concat()
    }

    /// A warning, if the map has a coordinate system that this kind of file cannot keep.
    pub fn loss(self, georef: Option<&Georef>) -> Option<String> {
        let crs = georef?.crs.as_ref()?;
        let keeping = [
            (Self::GeoTiff, ".tif", crs.to_keys().is_some()),
            (Self::Esri, ".asc", crs.to_text().is_some()),
        ];
        let mut keeping = keeping.into_iter().filter(|kind| kind.2);
        if keeping.clone().any(|kind| kind.0 == self) {
            return None;
        }
        Some(format!(
            "the map's coordinate system is lost; a {} file would keep it",
            keeping.next()?.1
        ))
    }
}

impl Raster<'_> {
    /// In one of the formats.
    pub fn write(&self, kind: RasterKind, file: impl Write + Seek) -> io::Result<()> {
        let mut file = BufWriter::with_capacity(1 << 16, file);
        match kind {
            RasterKind::Csv => self.write_csv(&mut file)?,
            RasterKind::Esri => self.write_esri(&mut file)?,
            RasterKind::GeoTiff => self.write_tiff(&mut file).map_err(|error| match error {
                TiffError::IoError(error) => error,
                other => io::Error::other(other),
            })?,
        }
        file.flush()
    }

    /// With `inf` for no data.
    pub fn write_csv(&self, file: &mut impl Write) -> io::Result<()> {
        self.write_rows(file, b',', "inf")
    }

    fn write_esri(&self, file: &mut impl Write) -> io::Result<()> {
        let ([left, bottom], [width, height]) =
            self.georef.map_or(([0.0; 2], [1.0; 2]), |it| (it.origin, it.sides));
        let is_square = (height - width).abs() <= 1e-9 * width;
        let sides = if is_square {
            format!("cellsize {width}")
        } else {
            format!("dx {width}\ndy {height}")
        };
        let ((rows, cols), no_data) = (self.shape, self.no_data().unwrap_or(NO_DATA).to_string());
        writeln!(
            file,
            "ncols {cols}\nnrows {rows}\nxllcorner {left}\nyllcorner {bottom}\n{sides}"
        )?;
        writeln!(file, "NODATA_value {no_data}")?;
        self.write_rows(file, b' ', &no_data)
    }

    fn write_rows(&self, file: &mut impl Write, separator: u8, no_data: &str) -> io::Result<()> {
        let ((rows, cols), mut text) = (self.shape, Vec::new());
        for (row, col) in (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col))) {
            text.clear();
            match (self.value)((row, col)) {
                value if value.is_finite() => serde_json::to_writer(&mut text, &Number(value))?,
                _ => text.extend(no_data.as_bytes()),
            }
            text.push(if col + 1 < cols { separator } else { b'\n' });
            file.write_all(&text)?;
        }
        Ok(())
    }

    pub(super) fn no_data(&self) -> Option<f64> {
        match self.sample {
            Sample::Float | Sample::Single => Some(NO_DATA),
            Sample::Index => Some(-1.0),
            Sample::Class => None,
        }
    }
}
