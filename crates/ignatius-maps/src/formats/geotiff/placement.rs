//! Where a TIFF lies. As in GDAL, its `.aux.xml` file comes first, then its tags, and then a world file.

use std::path::PathBuf;

use ignatius::message;
use tiff::tags::Tag;

use super::tags::Tiff;
use crate::crs::{Crs, Keys};
use crate::error::Error;
use crate::formats::metadata::{Metadata, number};
use crate::georef::Georef;
use crate::source::Source;
use crate::{side_files, text};

/// As in [`Metadata::transform`].
type Transform = [f64; 6];

/// What GDAL reports for a raster that lies nowhere, and some programs then save.
const NOWHERE: Transform = [0.0, 1.0, 0.0, 0.0, 0.0, 1.0];

#[derive(Default)]
pub(super) struct Placement {
    pub georef: Option<Georef>,
    /// Whether its first row is the southmost.
    pub is_south_up: bool,
    pub has_only_control_points: bool,
}

impl Placement {
    pub fn read(
        tiff: &mut Tiff,
        rows: usize,
        metadata: &Metadata,
        source: Source,
        files: &mut Vec<PathBuf>,
    ) -> Result<Self, Error> {
        let keys = tiff.keys()?;
        let mut transform = metadata.transform.or(of_tags(tiff, &keys)?);
        if transform.is_none() {
            let parse = |bytes| of_world_file(&text::read(bytes)?);
            transform = source.side_file(side_files::world, files, parse)?;
        }
        let crs = metadata.crs.clone().or_else(|| Crs::from_keys(keys));
        let Some([left, width, skew, y, tilt, rise]) =
            transform.filter(|&transform| transform != NOWHERE || crs.is_some())
        else {
            let has_only_control_points = !tiff.numbers(Tag::ModelTiepointTag)?.is_empty();
            return Ok(Self { has_only_control_points, ..Self::default() });
        };
        if skew != 0.0 || tilt != 0.0 || width < 0.0 {
            let how = if width < 0.0 { "mirrored" } else { "rotated" };
            return Err(Error::new(message!("the raster is {how}", how))
                .remedy("turn it north up with gdalwarp"));
        }
        let far_edge = y + rows as f64 * rise;
        let (origin, top) = ([left, y.min(far_edge)], y.max(far_edge));
        let georef = Some(Georef { origin, top, sides: [width, rise.abs()], crs });
        Ok(Self { georef, is_south_up: rise > 0.0, has_only_control_points: false })
    }
}

fn of_tags(tiff: &mut Tiff, keys: &Keys) -> Result<Option<Transform>, Error> {
    let scale = tiff.numbers(Tag::ModelPixelScaleTag)?;
    let ties = tiff.numbers(Tag::ModelTiepointTag)?;
    let matrix = tiff.numbers(Tag::ModelTransformationTag)?;
    let transform = match (&scale[..], &ties[..], &matrix[..]) {
        // GDAL takes the sign of this height for a writer's mistake.
        (&[width, height, ..], &[col, row, _, x, y, ..], _) if width != 0.0 && height != 0.0 => {
            [x - col * width, width, 0.0, y + row * height.abs(), 0.0, -height.abs()]
        }
        (.., &[width, skew, _, x, tilt, rise, _, y, ..]) => [x, width, skew, y, tilt, rise],
        _ => return Ok(None),
    };
    Ok(Some(if keys.ties_a_centre() { from_centre(transform) } else { transform }))
}

fn of_world_file(text: &str) -> Result<Transform, Error> {
    let numbers = text.split_whitespace().take(6).map(number).collect::<Result<Vec<_>, _>>()?;
    let [width, tilt, skew, rise, x, y] = numbers[..] else {
        return Err(Error::new("a world file needs six numbers, one on each line"));
    };
    Ok(from_centre([x, width, skew, y, tilt, rise]))
}

/// From a transform that begins at the first cell's centre, the one that begins at its corner.
fn from_centre([x, width, skew, y, tilt, rise]: Transform) -> Transform {
    [x - width / 2.0, width, skew, y - rise / 2.0, tilt, rise]
}
