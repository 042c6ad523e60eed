//! The cells that a shape covers. Within this file, x counts cells across from the left edge, and y down from the top.

use std::ops::Range;

use ignatius::memory::{self, OutOfMemory};

use super::{Covered, Feature, Xy};
use crate::frame::Frame;

/// What comes this near a cell touches it, so that rounding opens no gap.
const TOUCHING: f64 = 1e-9;

/// A line has every cell that it touches, so its cells are joined by their sides. A polygon has those whose centres
/// are inside or, if there are none, those that it touches.
pub(super) fn cover(
    feature: &Feature,
    frame: &Frame,
    covered: &mut Vec<Covered>,
) -> Result<(), OutOfMemory> {
    for point in feature.points.iter().filter_map(|&point| frame.locate(point)) {
        memory::push(covered, Covered::Point(point))?;
    }
    let turns: &[f64] = if frame.in_degrees() { &[0.0, -360.0, 360.0] } else { &[0.0] };
    let sheets = || turns.iter().map(|&turn| Sheet { frame, turn });
    for sheet in sheets() {
        feature.lines.iter().try_for_each(|line| sheet.stroke(line.iter(), covered))?;
    }
    let before = covered.len();
    for sheet in sheets() {
        feature.polygons.iter().try_for_each(|rings| sheet.fill(rings, covered))?;
    }
    if covered.len() == before {
        for sheet in sheets() {
            feature
                .polygons
                .iter()
                .flatten()
                .try_for_each(|ring| sheet.stroke(closed(ring), covered))?;
        }
    }
    Ok(())
}

fn closed(ring: &[Xy]) -> impl Iterator<Item = &Xy> + Clone {
    ring.iter().chain(ring.first())
}

/// The map, as a shape lies on it once so many degrees are added to its longitudes.
struct Sheet<'a> {
    frame: &'a Frame,
    turn: f64,
}

impl Sheet<'_> {
    /// Each with its upper end first.
    fn edges<'p>(
        &self,
        points: impl Iterator<Item = &'p Xy> + Clone,
    ) -> impl Iterator<Item = [Xy; 2]> {
        let (Self { frame, turn }, [left, bottom]) = (self, self.frame.origin());
        let points = points.map(move |&[x, y]| {
            let down = frame.shape.0 as f64 - (y - bottom) / frame.cell_height();
            [(x + turn - left) / frame.cell_size(), down].map(|cells| cells.clamp(-1e150, 1e150))
        });
        points.clone().zip(points.skip(1)).map(|(a, b)| if a[1] <= b[1] { [a, b] } else { [b, a] })
    }

    fn stroke<'p>(
        &self,
        points: impl Iterator<Item = &'p Xy> + Clone,
        covered: &mut Vec<Covered>,
    ) -> Result<(), OutOfMemory> {
        let (rows, cols) = self.frame.shape;
        let touched =
            |a: f64, b: f64, len| among(a.min(b) - TOUCHING, a.max(b) + TOUCHING + 1.0, len);
        for edge @ [[x1, y1], [x2, y2]] in
            self.edges(points).filter(|[a, b]| !touched(a[0], b[0], cols).is_empty())
        {
            for row in touched(y1, y2, rows) {
                let [top, bottom] = [row as f64 - TOUCHING, row as f64 + 1.0 + TOUCHING];
                let enters = if top <= y1 { x1 } else { crossing(edge, top) };
                let leaves = if bottom >= y2 { x2 } else { crossing(edge, bottom) };
                add(row, touched(enters, leaves, cols), covered)?;
            }
        }
        Ok(())
    }

    /// By the even-odd rule. A centre on the outline counts as it does in GDAL, on the top and on the right.
    fn fill(&self, rings: &[Vec<Xy>], covered: &mut Vec<Covered>) -> Result<(), OutOfMemory> {
        let ((rows, cols), mut crossings) = (self.frame.shape, Vec::new());
        for edge @ [[_, y1], [_, y2]] in rings.iter().flat_map(|ring| self.edges(closed(ring))) {
            for row in among((y1 - 0.5).ceil(), (y2 - 0.5).ceil(), rows) {
                memory::push(&mut crossings, (row, crossing(edge, row as f64 + 0.5)))?;
            }
        }
        crossings.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        for &[(row, enters), (_, leaves)] in crossings.as_chunks().0 {
            add(row, among(enters + 0.5, leaves + 0.5, cols), covered)?;
        }
        Ok(())
    }
}

/// The x of an edge at some y.
fn crossing([[x1, y1], [x2, y2]]: [Xy; 2], y: f64) -> f64 {
    if y1 < y2 { x1 + (x2 - x1) * (y - y1) / (y2 - y1) } else { x1 }
}

/// Those of so many cells from the one that holds `first` up to the one that holds `end`.
fn among(first: f64, end: f64, len: usize) -> Range<usize> {
    first as usize..len.min(end as usize)
}

fn add(row: usize, cols: Range<usize>, covered: &mut Vec<Covered>) -> Result<(), OutOfMemory> {
    if cols.is_empty() { Ok(()) } else { memory::push(covered, Covered::Run(row, cols)) }
}
