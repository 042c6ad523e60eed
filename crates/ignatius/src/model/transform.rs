//! Each cell's distance to the nearest wall, up to some reach.
//!
//! This is Meijster's exact Euclidean distance transform. A pass down and a pass up find each cell's
//! vertical distance to a wall. Along a row, the squared distance to each such wall is a parabola, and
//! the nearest wall's is the lowest. The work is linear in the cells.

use super::{Cell, Costs, Layers, OutOfMemory, Window, memory};

/// Working memory for windows up to some size.
pub(super) struct Transform {
    vertical: Vec<u32>,
    lowest: Vec<Parabola>,
}

/// The squared distance along a row to the nearest wall of one column.
#[derive(Clone, Copy)]
struct Parabola {
    col: f64,
    /// The square of the wall's vertical distance.
    height: f64,
    /// From where it is the lowest.
    from: f64,
}

impl Transform {
    pub fn with_room(cells: usize, cols: usize) -> Result<Self, OutOfMemory> {
        Ok(Self { vertical: memory::with_room(cells)?, lowest: memory::with_room(cols)? })
    }

    /// Reports each cell of `inner` with its squared distance to the nearest wall in `outer`, which
    /// holds it. That is in widths of a cell, whose height is `aspect` of them. A distance of more than
    /// `reach` rows may come out greater than it is.
    pub fn measure(
        &mut self,
        layers: &Layers,
        [inner, outer]: [&Window; 2],
        reach: usize,
        aspect: f64,
        mut report: impl FnMut(Cell, f64),
    ) {
        self.find_vertical(layers, outer);
        let width = outer.cols.len();
        for row in inner.rows.clone() {
            let line = &self.vertical[(row - outer.rows.start) * width..][..width];
            let near = outer
                .cols
                .clone()
                .zip(line)
                .filter(|&(_, &rise)| rise as usize <= reach.min(1 << 30));
            self.lowest.clear();
            near.for_each(|(col, &rise)| {
                add(&mut self.lowest, col as f64, (f64::from(rise) * aspect).powi(2))
            });
            let mut lowest = &self.lowest[..];
            for col in inner.cols.clone() {
                while lowest.get(1).is_some_and(|next| next.from < col as f64) {
                    lowest = &lowest[1..];
                }
                report((row, col), lowest.first().map_or(f64::INFINITY, |it| it.at(col as f64)));
            }
        }
    }

    fn find_vertical(&mut self, layers: &Layers, window: &Window) {
        let (width, vertical) = (window.cols.len(), &mut self.vertical);
        vertical.clear();
        vertical.resize(window.rows.len() * width, u32::MAX);
        let mut above: &[u32] = &[];
        for (row, line) in window.rows.clone().zip(vertical.chunks_mut(width)) {
            line.iter_mut().zip(above).for_each(|(here, above)| *here = above.saturating_add(1));
            let first = layers.layout.index((row, window.cols.start));
            match &layers.ground.costs {
                Costs::Bytes(costs) => zero_walls(line, &costs[first..]),
                Costs::Floats(costs) => zero_walls(line, &costs[first..]),
            }
            above = line;
        }
        let mut below: &[u32] = &[];
        for line in vertical.chunks_mut(width).rev() {
            line.iter_mut()
                .zip(below)
                .for_each(|(here, below)| *here = below.saturating_add(1).min(*here));
            below = line;
        }
    }
}

impl Parabola {
    fn at(&self, col: f64) -> f64 {
        (col - self.col).powi(2) + self.height
    }
}

fn zero_walls<T: Copy + Default + PartialEq>(line: &mut [u32], costs: &[T]) {
    for (here, &cost) in line.iter_mut().zip(costs) {
        *here = if cost == T::default() { 0 } else { *here };
    }
}

/// Adds a column's parabola to the lower envelope of those to its left.
#[inline]
fn add(lowest: &mut Vec<Parabola>, col: f64, height: f64) {
    let mut from = 0.0;
    while let Some(last) = lowest.last() {
        // Where the two cross.
        from = ((height - last.height) / (col - last.col) + col + last.col) / 2.0;
        if from > last.from {
            break;
        }
        lowest.pop();
    }
    lowest.push(Parabola {
        col,
        height,
        from: if lowest.is_empty() { f64::NEG_INFINITY } else { from },
    });
}
