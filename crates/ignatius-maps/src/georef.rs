//! Where a raster lies, as its file says.

use ignatius::message;
use serde::{Deserialize, Serialize};

use crate::crs::{self, Crs, Kind};
use crate::error::Error;
use crate::frame::Frame;

/// All that a file written for a map needs, to lie where the map does.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Georef {
    /// The lower left corner.
    pub origin: [f64; 2],
    /// The upper edge. A file gives this or the lower one, and keeping both spares each the rounding.
    pub top: f64,
    /// A cell's width and height.
    pub sides: [f64; 2],
    pub(crate) crs: Option<Crs>,
}

impl Georef {
    /// With no coordinate system.
    pub fn of(frame: &Frame) -> Self {
        let (origin, sides) = (frame.origin(), [frame.cell_size(), frame.cell_height()]);
        Self { origin, top: origin[1] + frame.shape.0 as f64 * sides[1], sides, crs: None }
    }

    /// The same in the system that some well-known text describes.
    #[must_use]
    pub fn with_system(self, text: &str) -> Self {
        Self { crs: Crs::from_text(text), ..self }
    }

    /// Its coordinate system as well-known text.
    pub fn system(&self) -> Option<String> {
        self.crs.as_ref()?.to_wkt()
    }

    /// Whether its system is the one of a `.prj` file's text. `None` if either has none.
    pub fn is_in(&self, text: &str) -> Option<bool> {
        Some(crs::are_same(self.crs.as_ref()?, &Crs::from_text(text)?, &self.sample((99, 99), 2)))
    }

    /// For a grid of this shape.
    pub fn frame(&self, shape: (usize, usize)) -> Frame {
        Frame::with_sides(self.origin, self.sides, shape)
    }

    pub(crate) fn kind(&self) -> Option<Kind> {
        self.crs.as_ref().map(Crs::kind)
    }

    /// The centres of so many cells along each side, spread evenly from corner to corner.
    pub(crate) fn sample(&self, (rows, cols): (usize, usize), count: usize) -> Vec<[f64; 2]> {
        let (frame, nth) = (self.frame((rows, cols)), |nth, of| nth * (of - 1) / (count - 1));
        let point = |at| frame.point((nth(at / count, rows), nth(at % count, cols)));
        (0..count * count).map(point).collect()
    }

    /// Refuses a second raster of the map's shape that lies elsewhere. `what` is its role.
    pub(crate) fn require_aligned(
        &self,
        second: &Self,
        shape: (usize, usize),
        what: &'static str,
    ) -> Result<(), Error> {
        let cause = match (&self.crs, &second.crs) {
            (Some(ours), Some(theirs)) if !crs::are_same(ours, theirs, &self.sample(shape, 3)) => {
                let (here, there) = (ours.name(), theirs.name());
                message!(
                    "the {what} is in another coordinate system, {there}, than the map, {here}",
                    what,
                    there,
                    here
                )
            }
            _ if !self.has_corners_of(second, shape) => {
                let [there, here] = [second, self].map(|georef| georef.frame(shape).extent());
                message!(
                    "the {what}, where {there}, does not line up with the map, where {here}",
                    what,
                    there,
                    here
                )
            }
            _ => return Ok(()),
        };
        Err(Error::new(cause).remedy("resample it onto the map's grid, as gdalwarp does"))
    }

    /// To a hundredth of a cell.
    fn has_corners_of(&self, other: &Self, (rows, cols): (usize, usize)) -> bool {
        let in_degrees = [self, other].iter().any(|it| it.kind() == Some(Kind::Geographic));
        let turns = ((self.origin[0] - other.origin[0]) / 360.0).round();
        let shift = [if in_degrees { 360.0 * turns } else { 0.0 }, 0.0];
        [(0, 0), (0, cols), (1, 0), (1, rows)].into_iter().all(|(axis, cells)| {
            let [ours, theirs] =
                [self, other].map(|it| it.origin[axis] + cells as f64 * it.sides[axis]);
            (ours - theirs - shift[axis]).abs() <= 0.01 * self.sides[axis]
        })
    }
}
