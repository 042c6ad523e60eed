//! Reading only a window of a raster.

use std::ops::Range;

use ignatius::message;

use crate::crs::Kind;
use crate::error::Error;
use crate::georef::Georef;
use crate::map::Map;
use crate::setting;

/// A bound that is on the edge of a cell in decimal may fall just beyond it in binary.
const ROUNDING: f64 = 1e-6;

/// The west, south, east and north of what is wanted, in a raster's coordinates.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub edges: [f64; 4],
    /// Whether those are known to be degrees, whatever the raster says.
    pub are_degrees: bool,
}

/// The cells of a raster that are kept.
#[derive(Clone, Debug)]
pub(crate) struct Crop {
    /// The raster's own rows and columns.
    pub whole: (usize, usize),
    /// From the north.
    pub rows: Range<usize>,
    /// The second is empty, unless the window goes on from the last column to the first.
    pub cols: [Range<usize>; 2],
}

impl Bounds {
    /// Those that give a second raster the cells of a map that is a window.
    pub fn of(map: &Map) -> Option<Self> {
        let (georef, (rows, cols)) =
            (map.crop.as_ref().and(map.georef.as_ref())?, map.grid.shape());
        let ([west, north], [east, south]) = (
            georef.frame((rows, cols)).point((0, 0)),
            georef.frame((rows, cols)).point((rows - 1, cols - 1)),
        );
        Some(Self { edges: [west, south, east, north], are_degrees: map.is_in_degrees() })
    }
}

impl Crop {
    /// The cells that overlap any bounds. It moves the raster's `georef` to them. One that has none is kept whole.
    pub fn new(
        whole: (usize, usize),
        georef: Option<&mut Georef>,
        bounds: Option<Bounds>,
    ) -> Result<Self, Error> {
        let mut crop = Self { whole, rows: 0..whole.0, cols: [0..whole.1, 0..0] };
        let (Some(georef), Some(Bounds { edges: [west, south, east, north], are_degrees })) =
            (georef, bounds)
        else {
            return Ok(crop);
        };
        let ([left, _], [width, height]) = (georef.origin, georef.sides);
        let overlap = |first: f64, last: f64, len: usize| {
            (first + ROUNDING) as usize..len.min((last - ROUNDING).ceil() as usize)
        };
        crop.rows = overlap((georef.top - north) / height, (georef.top - south) / height, whole.0);
        if are_degrees || georef.kind() == Some(Kind::Geographic) {
            let (span, round) =
                (if west > east { east + 360.0 - west } else { east - west }, 360.0 / width);
            let first = (west - left + ROUNDING * width / 2.0).rem_euclid(360.0) / width;
            let last = first - ROUNDING / 2.0 + span / width;
            // A raster may repeat its first column after its last.
            let len = whole.1.min(round.round() as usize);
            crop.cols = match [overlap(first, last, whole.1), overlap(0.0, last - round, len)] {
                [before, after] if before.is_empty() => [after, 0..0],
                [before, after] if after.is_empty() => [before, 0..0],
                [before, after] if len as f64 >= round - 0.5 && after.end < before.start => {
                    [before.start..len, after]
                }
                _ => crop.cols,
            };
        } else if west > east {
            return Err(Error::new(message!(
                "{window} has its west beyond its east, which only degrees allow",
                window = setting::WINDOW
            )));
        } else {
            crop.cols[0] = overlap((west - left) / width, (east - left) / width, whole.1);
        }
        if crop.shape().0 == 0 || crop.shape().1 == 0 {
            let cause = message!(
                "{window} misses the raster, where {extent}",
                window = setting::WINDOW,
                extent = georef.frame(whole).extent()
            );
            return Err(
                Error::new(cause).remedy("give west, south, east and north in its own coordinates")
            );
        }
        georef.origin[0] += crop.cols[0].start as f64 * width;
        georef.origin[1] += (whole.0 - crop.rows.end) as f64 * height;
        georef.top -= crop.rows.start as f64 * height;
        Ok(crop)
    }

    pub fn shape(&self) -> (usize, usize) {
        (self.rows.len(), self.cols[0].len() + self.cols[1].len())
    }

    /// The raster's columns, in the window's order.
    pub fn each_col(&self) -> impl Iterator<Item = usize> + use<> {
        self.cols.clone().into_iter().flatten()
    }
}
