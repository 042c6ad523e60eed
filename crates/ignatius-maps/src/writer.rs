//! Writing a raster that lies on a map.

use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use ignatius::Cell;
use tiff::encoder::colortype::{ColorType, Gray8, Gray64Float, GrayI32};
use tiff::encoder::{DirectoryEncoder, TiffEncoder, TiffKind, TiffValue};
use tiff::tags::Tag;
use tiff::{TiffError, TiffResult};

use crate::crs::{Crs, Keys};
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

const NO_DATA: f64 = -9999.0;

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
    /// `number` writes a finite number as text.
    pub fn write(
        &self,
        kind: RasterKind,
        file: impl Write + Seek,
        number: fn(f64, &mut Vec<u8>),
    ) -> io::Result<()> {
        let mut file = BufWriter::with_capacity(1 << 16, file);
        match kind {
            RasterKind::Csv => self.write_csv(&mut file, number)?,
            RasterKind::Esri => self.write_esri(&mut file, number)?,
            RasterKind::GeoTiff => self.write_tiff(&mut file).map_err(|error| match error {
                TiffError::IoError(error) => error,
                other => io::Error::other(other),
            })?,
        }
        file.flush()
    }

    /// With `inf` for no data.
    pub fn write_csv(
        &self,
        file: &mut impl Write,
        number: fn(f64, &mut Vec<u8>),
    ) -> io::Result<()> {
        self.write_rows(file, b',', "inf", number)
    }

    fn write_esri(&self, file: &mut impl Write, number: fn(f64, &mut Vec<u8>)) -> io::Result<()> {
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
        self.write_rows(file, b' ', &no_data, number)
    }

    fn write_rows(
        &self,
        file: &mut impl Write,
        separator: u8,
        no_data: &str,
        number: fn(f64, &mut Vec<u8>),
    ) -> io::Result<()> {
        let ((rows, cols), mut text) = (self.shape, Vec::new());
        for (row, col) in (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col))) {
            text.clear();
            match (self.value)((row, col)) {
                value if value.is_finite() => number(value, &mut text),
                _ => text.extend(no_data.as_bytes()),
            }
            text.push(if col + 1 < cols { separator } else { b'\n' });
            file.write_all(&text)?;
        }
        Ok(())
    }

    fn no_data(&self) -> Option<f64> {
        match self.sample {
            Sample::Float => Some(NO_DATA),
            Sample::Index => Some(-1.0),
            Sample::Class => None,
        }
    }

    fn write_tiff(&self, file: impl Write + Seek) -> TiffResult<()> {
        // A classic TIFF holds 4 GiB.
        if self.shape.0 * self.shape.1 < 500_000_000 {
            self.encode(TiffEncoder::new(file)?)
        } else {
            self.encode(TiffEncoder::new_big(file)?)
        }
    }

    fn encode<W: Write + Seek, K: TiffKind>(&self, tiff: TiffEncoder<W, K>) -> TiffResult<()> {
        match self.sample {
            Sample::Float => self.encode_as::<Gray64Float, _, _>(tiff, |value| {
                if value.is_finite() { value } else { NO_DATA }
            }),
            Sample::Index => self.encode_as::<GrayI32, _, _>(tiff, |value| value as i32),
            Sample::Class => self.encode_as::<Gray8, _, _>(tiff, |value| value as u8),
        }
    }

    fn encode_as<C: ColorType, W: Write + Seek, K: TiffKind>(
        &self,
        mut tiff: TiffEncoder<W, K>,
        convert: impl Fn(f64) -> C::Inner,
    ) -> TiffResult<()>
    where
        [C::Inner]: TiffValue,
    {
        let (rows, cols) = self.shape;
        let mut image = tiff.new_image::<C>(cols as u32, rows as u32)?;
        self.write_tags(image.encoder())?;
        let (mut first, mut strip) = (0, Vec::new());
        while let count @ 1.. = image.next_strip_sample_count() as usize {
            strip.clear();
            ignatius::memory::reserve(&mut strip, count).map_err(io::Error::from)?;
            for row in first..first + count / cols {
                strip.extend((0..cols).map(|col| convert((self.value)((row, col)))));
            }
            image.write_strip(&strip)?;
            first += count / cols;
        }
        image.finish()
    }

    fn write_tags<W: Write + Seek, K: TiffKind>(
        &self,
        tags: &mut DirectoryEncoder<W, K>,
    ) -> TiffResult<()> {
        if let Some(no_data) = self.no_data() {
            tags.write_tag(Tag::GdalNodata, &*no_data.to_string())?;
        }
        let Some(Georef { origin, top, sides, crs }) = self.georef else { return Ok(()) };
        tags.write_tag(Tag::ModelPixelScaleTag, &[sides[0], sides[1], 0.0][..])?;
        tags.write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, origin[0], *top, 0.0][..])?;
        let Some(Keys { directory, numbers, text }) = crs.as_ref().and_then(Crs::to_keys) else {
            return Ok(());
        };
        tags.write_tag(Tag::GeoKeyDirectoryTag, &directory[..])?;
        if !numbers.is_empty() {
            tags.write_tag(Tag::GeoDoubleParamsTag, &numbers[..])?;
        }
        if !text.is_empty() {
            // The keys count its bytes, and the tag is for ASCII.
            let text = String::from_iter(
                text.bytes().map(|byte| if byte.is_ascii() { char::from(byte) } else { '?' }),
            );
            tags.write_tag(Tag::GeoAsciiParamsTag, &*text)?;
        }
        Ok(())
    }
}
