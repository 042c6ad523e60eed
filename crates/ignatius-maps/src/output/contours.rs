//! The polygons round the cells whose values are within a limit, by marching squares.
//!
//! A ring has a corner on each side that parts such a cell from another, between their centres. Cells that only
//! touch at a corner are kept apart. So no two rings meet, and they hold exactly those centres.

use ignatius::memory::{self, OutOfMemory};

use crate::shapes::{Polygon, Xy};

/// A corner keeps this share of a cell away from each centre.
const CLEARANCE: f64 = 0.05;

/// A row and a column, which may be just outside the grid.
type Cell = [isize; 2];

struct Contours<'a> {
    values: &'a [f64],
    cols: usize,
    limit: f64,
    /// Row by row, the two ends of each run of cells that are within, with the polygon of each once it is known.
    ends: Vec<(Cell, Option<usize>)>,
}

/// In cells from the top left corner, across and down. Seen from above, the outer rings go anticlockwise.
pub(super) fn within(values: &[f64], cols: usize, limit: f64) -> Result<Vec<Polygon>, OutOfMemory> {
    let mut contours = Contours { values, cols, limit, ends: Vec::new() };
    for (row, values) in (0..).zip(values.chunks(cols)) {
        let mut col = 0;
        for run in values.chunk_by(|&a, &b| (a <= limit) == (b <= limit)) {
            let end = col + run.len() as isize;
            if run[0] <= limit {
                memory::extend(&mut contours.ends, &[([row, col], None), ([row, end], None)])?;
            }
            col = end;
        }
    }
    // An outer ring is first met where a run begins, and a hole where a run of its own polygon ends.
    let mut polygons: Vec<Polygon> = Vec::new();
    for number in 0..contours.ends.len() {
        let ([row, col], None) = contours.ends[number] else { continue };
        if number % 2 == 0 {
            let ring = contours.ring([row, col], [0, -1], polygons.len())?;
            memory::push(&mut polygons, vec![ring])?;
        } else {
            let polygon = contours.ends[number - 1].1.expect("the run's other end has its ring");
            memory::push(&mut polygons[polygon], contours.ring([row, col - 1], [0, 1], polygon)?)?;
        }
    }
    Ok(polygons)
}

impl Contours<'_> {
    /// NaN outside the grid.
    fn value(&self, [row, col]: Cell) -> f64 {
        let is_inside = row >= 0 && (0..self.cols as isize).contains(&col);
        let at = is_inside.then(|| row as usize * self.cols + col as usize);
        at.and_then(|at| self.values.get(at)).copied().unwrap_or(f64::NAN)
    }

    /// Follows the ring that passes a cell on its `outward` side, and keeps the cells that are within on its left.
    fn ring(
        &mut self,
        mut cell: Cell,
        mut outward: [isize; 2],
        polygon: usize,
    ) -> Result<Vec<Xy>, OutOfMemory> {
        let beside = |cell: Cell, by: [isize; 2]| [cell[0] + by[0], cell[1] + by[1]];
        let (first, mut ring) = ((cell, outward), Vec::new());
        loop {
            let (here, there) = (self.value(cell), self.value(beside(cell, outward)));
            let share = (self.limit - here) / (there - here);
            let share = if (there - here).is_finite() {
                share.clamp(CLEARANCE, 1.0 - CLEARANCE)
            } else {
                0.5
            };
            memory::push(
                &mut ring,
                [1, 0].map(|axis| cell[axis] as f64 + 0.5 + share * outward[axis] as f64),
            )?;
            if ring.len() > 1 && (cell, outward) == first {
                return Ok(ring);
            } else if outward[0] == 0 {
                let end = [cell[0], cell[1] + outward[1].max(0)];
                let number = self.ends.partition_point(|other| other.0 < end);
                self.ends[number].1 = Some(polygon);
            }
            let onward = [-outward[1], outward[0]];
            let (ahead, aslant) = (beside(cell, onward), beside(beside(cell, onward), outward));
            (cell, outward) = match [ahead, aslant].map(|cell| self.value(cell) <= self.limit) {
                [false, _] => (cell, onward),
                [true, false] => (ahead, outward),
                [true, true] => (aslant, onward.map(|by| -by)),
            };
        }
    }
}
