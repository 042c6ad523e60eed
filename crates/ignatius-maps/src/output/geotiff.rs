//! Writing a GeoTIFF, in tiles that all the cores compress.

use std::io::{self, Seek, Write};
use std::ops::Range;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use ignatius::memory;
use rayon::prelude::*;
use tiff::TiffResult;
use tiff::encoder::{DirectoryEncoder, TiffEncoder, TiffKind};
use tiff::tags::Tag;

use super::raster::{NO_DATA, Raster, Sample};
use crate::crs::{Crs, Keys};
use crate::georef::Georef;

/// The side of a tile, unless the raster is smaller. TIFF wants a multiple of 16.
const TILE: usize = 256;
const DEFLATE: u16 = 8;

impl Sample {
    /// Its bytes, and TIFF's codes for its kind of number and for the predictor that suits it.
    fn coding(self) -> (usize, u16, u16) {
        match self {
            Self::Float => (8, 3, 3),
            Self::Single => (4, 3, 3),
            Self::Index => (4, 2, 1),
            Self::Class => (1, 1, 1),
        }
    }

    /// Fills in one line of a tile.
    fn encode(self, values: &[f64], line: &mut [u8]) -> io::Result<()> {
        let known = |value: f64| if value.is_finite() { value } else { NO_DATA };
        match self {
            Self::Float => predict(values, line, |value| known(value).to_be_bytes()),
            Self::Single if values.iter().any(|&value| (known(value) as f32).is_infinite()) => {
                return Err(io::Error::other("a value is too large for single precision"));
            }
            Self::Single => predict(values, line, |value| (known(value) as f32).to_be_bytes()),
            Self::Index => (line.as_chunks_mut().0.iter_mut().zip(values))
                .for_each(|(bytes, &value)| *bytes = (value as i32).to_ne_bytes()),
            Self::Class => {
                line.iter_mut().zip(values).for_each(|(byte, &value)| *byte = value as u8)
            }
        }
        Ok(())
    }
}

/// TIFF's predictor for floats: the first bytes of all the values, then the second bytes, each less the last.
fn predict<const SIZE: usize>(values: &[f64], line: &mut [u8], bytes: impl Fn(f64) -> [u8; SIZE]) {
    let mut planes = [0; 8 * TILE + 1];
    for (at, &value) in values.iter().enumerate() {
        for (plane, byte) in bytes(value).into_iter().enumerate() {
            planes[1 + plane * (line.len() / SIZE) + at] = byte;
        }
    }
    line.iter_mut()
        .zip(planes.windows(2))
        .for_each(|(byte, two)| *byte = two[1].wrapping_sub(two[0]));
}

impl Raster<'_> {
    pub(super) fn write_tiff(&self, file: impl Write + Seek) -> TiffResult<()> {
        // A classic TIFF holds 4 GiB, and noise does not compress.
        if self.shape.0 * self.shape.1 < 400_000_000 {
            self.encode(TiffEncoder::new(file)?)
        } else {
            self.encode(TiffEncoder::new_big(file)?)
        }
    }

    fn encode<W: Write + Seek, K: TiffKind>(&self, mut tiff: TiffEncoder<W, K>) -> TiffResult<()> {
        let ((rows, cols), sample) = (self.shape, self.sample);
        let tile @ [height, width] = [rows, cols].map(|cells| cells.next_multiple_of(16).min(TILE));
        let (mut image, mut offsets, mut lengths) =
            (tiff.image_directory()?, Vec::new(), Vec::new());
        // A lasting pool would not survive a `fork`.
        let pool = rayon::ThreadPoolBuilder::new().build().map_err(io::Error::other)?;
        let (mut values, mut next) = (Vec::new(), Vec::new());
        self.read_rows(0..height, &mut values)?;
        for top in (0..rows).step_by(height) {
            // One row of tiles is compressed while the next is read.
            let mut tiles = Ok(Vec::new());
            pool.in_place_scope(|scope| {
                scope.spawn(|_| {
                    let lefts = (0..cols).into_par_iter().step_by(width);
                    tiles = lefts.map(|left| compress(&values, cols, left, tile, sample)).collect();
                });
                self.read_rows(top + height..top + 2 * height, &mut next)
            })?;
            for bytes in tiles? {
                offsets.push(K::convert_offset(image.write_data(&bytes[..])?)?);
                lengths.push(K::convert_offset(bytes.len() as u64)?);
            }
            std::mem::swap(&mut values, &mut next);
        }
        let (bytes, number, predictor) = sample.coding();
        let sizes = [
            (Tag::ImageLength, rows),
            (Tag::ImageWidth, cols),
            (Tag::TileLength, height),
            (Tag::TileWidth, width),
        ];
        sizes.into_iter().try_for_each(|(tag, size)| image.write_tag(tag, size as u32))?;
        for (tag, code) in [
            (Tag::BitsPerSample, 8 * bytes as u16),
            (Tag::Compression, DEFLATE),
            (Tag::PhotometricInterpretation, 1),
            (Tag::SamplesPerPixel, 1),
            (Tag::Predictor, predictor),
            (Tag::SampleFormat, number),
        ] {
            image.write_tag(tag, code)?;
        }
        image.write_tag(Tag::TileOffsets, K::convert_slice(&offsets))?;
        image.write_tag(Tag::TileByteCounts, K::convert_slice(&lengths))?;
        self.write_tags(&mut image)?;
        image.finish()
    }

    /// Those of them that the raster has.
    fn read_rows(&self, rows: Range<usize>, values: &mut Vec<f64>) -> io::Result<()> {
        values.clear();
        for row in rows.start..rows.end.min(self.shape.0) {
            memory::reserve(values, self.shape.1)?;
            values.extend((0..self.shape.1).map(|col| (self.value)((row, col))));
        }
        Ok(())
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

/// The tile that begins at one column of some rows.
fn compress(
    rows: &[f64],
    cols: usize,
    left: usize,
    [height, width]: [usize; 2],
    sample: Sample,
) -> io::Result<Vec<u8>> {
    let line = width * sample.coding().0;
    let mut bytes = memory::zeroed::<u8>(height * line)?;
    for (values, line) in rows.chunks(cols).zip(bytes.chunks_mut(line)) {
        sample.encode(&values[left..cols.min(left + width)], line)?;
    }
    // The low bytes of floats are noise, on which more effort gains little.
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(&bytes)?;
    encoder.finish()
}
