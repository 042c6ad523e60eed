//! GeoTIFF rasters, read as GDAL reads them.
//!
//! The `tiff` crate reads the tags. Its decoder takes a TIFF for a picture, and so refuses palettes and
//! turns some values over, and its zstd needs a C library. So the samples are unpacked here.

mod chunk;
mod fault;
mod image;
mod placement;
mod stored;
mod tags;

use std::io::Read;
use std::path::PathBuf;

use ignatius::{memory, message};

use super::band::{About, Sink};
use super::metadata::Metadata;
use crate::crop::{Bounds, Crop};
use crate::error::Error;
use crate::source::Source;
use crate::{setting, side_files};
use chunk::Number;
use image::Image;
use placement::Placement;
use stored::Stored;
use tags::Tiff;

/// `band` counts from 1.
pub(crate) fn read<S: Sink>(
    bytes: impl Read,
    source: Source,
    band: Option<usize>,
    bounds: Option<Bounds>,
    sink: impl FnOnce(&About) -> S,
) -> Result<(About, S), Error> {
    let file = Stored::new(bytes, Some(source))?;
    let mut tiff = Tiff::new(&file)?;
    let (image, mut files) = (tiff.main_image()?, Vec::new());
    let band = match band {
        Some(band) if !(1..=image.bands).contains(&band) => {
            let cause = message!(
                "{setting} must be from 1 to {bands}, the file's number of bands, not {band}",
                setting = setting::BAND,
                bands = image.bands,
                band
            );
            return Err(Error::new(cause));
        }
        Some(band) => band - 1,
        None => 0,
    };
    let metadata = Metadata::beside(source, band, &mut files)?.over_tag(&tiff.metadata(), band)?;
    let Placement { mut georef, is_south_up, has_only_control_points } =
        Placement::read(&mut tiff, image.shape.0, &metadata, source, &mut files)?;
    let crop = Crop::new(image.shape, georef.as_mut(), bounds)?;
    let no_data = metadata.no_data.or(tiff.no_data()?).map(|value| as_stored(value, &image));

    // As in GDAL, a mask comes first, then the no-data value, and then an alpha band.
    let mut hidden = match tiff.mask(image.shape)? {
        Some(mask) => zeros(&mask, 0, &crop, is_south_up)?,
        None => mask_beside(source, &crop, band, is_south_up, &mut files)?,
    };
    if let (Some(alpha), None, []) = (tiff.alpha_band(&image)?, no_data, &hidden[..])
        && alpha != band
    {
        hidden = zeros(&image, alpha, &crop, is_south_up)?;
    }
    let about = About {
        shape: crop.shape(),
        crop: Some(crop.clone()),
        georef,
        has_only_control_points,
        has_palette: metadata.has_palette || tiff.has_palette(),
        is_rounded: metadata.is_scaled() || is_single(&image),
        unit: metadata.unit(),
        files,
    };
    let (mut sink, [scale, offset]) = (sink(&about), metadata.scaling());
    let mut hidden = hidden.into_iter();
    image.each_row(band, &crop, no_data.unwrap_or(0.0), is_south_up, |row| {
        for &value in row {
            match (hidden.next() == Some(true), Some(value) == no_data) {
                (_, true) => sink.missing(value)?,
                (true, _) => sink.missing(f64::NAN)?,
                _ => sink.value(value * scale + offset)?,
            }
        }
        Ok(())
    })?;
    Ok((about, sink))
}

/// Which cells a raster's `.msk` file hides. Empty if it has none.
pub(super) fn mask_beside(
    source: Source,
    crop: &Crop,
    band: usize,
    upward: bool,
    files: &mut Vec<PathBuf>,
) -> Result<Vec<bool>, Error> {
    let parse = |bytes| {
        let file = Stored::new(bytes, None)?;
        let mask = Tiff::new(&file)?.main_image()?;
        if mask.shape != crop.whole {
            return Err(
                Error::new("this mask has another shape than its raster").remedy("delete it")
            );
        }
        zeros(&mask, band.min(mask.bands - 1), crop, upward)
    };
    Ok(source.side_file(side_files::mask, files, parse)?.unwrap_or_default())
}

/// Whether each cell of a band is 0.
fn zeros(image: &Image, band: usize, crop: &Crop, upward: bool) -> Result<Vec<bool>, Error> {
    let mut zeros = Vec::new();
    image.each_row(band, crop, 0.0, upward, |row| {
        memory::reserve(&mut zeros, row.len())?;
        zeros.extend(row.iter().map(|&value| value == 0.0));
        Ok(())
    })?;
    Ok(zeros)
}

fn is_single(image: &Image) -> bool {
    (image.coding.number, image.coding.bits) == (Number::Float, 32)
}

/// A no-data value, as the image's samples hold it.
fn as_stored(value: f64, image: &Image) -> f64 {
    if !is_single(image) {
        value
    } else if (value.abs() / f64::from(f32::MAX) - 1.0).abs() < 1e-6 {
        // The largest such float is a usual marker, and may be written with too few digits.
        f64::from(f32::MAX).copysign(value)
    } else {
        f64::from(value as f32)
    }
}
