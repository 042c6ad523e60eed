//! What a traveller that covers a square of cells meets at each position: the greatest of their values.

use super::{Cell, Index, Layers, Layout, OutOfMemory, Window, memory};

/// Working memory for windows up to some size.
pub(super) struct Footprint {
    values: Vec<f64>,
}

impl Footprint {
    pub fn with_room(cells: usize) -> Result<Self, OutOfMemory> {
        Ok(Self { values: memory::with_room(cells)? })
    }

    /// Reports the greatest `cost` at each position in the first window. The second holds all that they cover.
    pub fn costs(
        &mut self,
        layout: &Layout,
        windows: [&Window; 2],
        size: usize,
        cost: impl Fn(Index) -> f64,
        mut report: impl FnMut(Cell, f64),
    ) {
        let cost = |at| Some(cost(at)).filter(|&cost| cost > 0.0).unwrap_or(f64::INFINITY);
        self.greatest(layout, windows, size, cost, |cell, cost| {
            report(cell, cost.filter(|cost| cost.is_finite()).unwrap_or(0.0));
        });
    }

    /// The same for their drains. A position has one of its own only if some cell under it has.
    pub fn drains(
        &mut self,
        Layers { layout, drains: own, .. }: &Layers,
        windows: [&Window; 2],
        size: usize,
        usual: impl Fn(Index) -> f64,
        drains: &mut [f64],
    ) {
        self.greatest(
            layout,
            windows,
            size,
            |at| own[at],
            |cell, drain| {
                drains[layout.index(cell)] = drain.unwrap_or(f64::NAN);
            },
        );
        let any_drain = |at: Index| if own[at].is_nan() { usual(at) } else { own[at] };
        self.greatest(layout, windows, size, any_drain, |cell, drain| {
            let slot = &mut drains[layout.index(cell)];
            *slot = drain.filter(|_| !slot.is_nan()).unwrap_or(f64::NAN);
        });
    }

    /// Reports each cell of `inner` with the greatest `value` in the square of this `size` whose top left it
    /// is. That passes over NaN. It is `None` where the square does not fit in `outer`, which holds `inner`.
    fn greatest(
        &mut self,
        layout: &Layout,
        [inner, outer]: [&Window; 2],
        size: usize,
        value: impl Fn(Index) -> f64,
        mut report: impl FnMut(Cell, Option<f64>),
    ) {
        let (values, width) = (&mut self.values, outer.cols.len());
        values.clear();
        values.extend(outer.cells().map(|cell| value(layout.index(cell))));
        // Each round doubles the run of cells that a value covers: along the rows, and then down the columns.
        let size_that_fits = if size <= width.min(outer.rows.len()) { size } else { 1 };
        for pitch in [1, width] {
            let mut covered = 1;
            while covered < size_that_fits {
                let more = covered.min(size - covered);
                for at in 0..values.len() - more * pitch {
                    values[at] = values[at].max(values[at + more * pitch]);
                }
                covered += more;
            }
        }
        for (row, col) in inner.cells() {
            let fits = size <= outer.rows.end - row && size <= outer.cols.end - col;
            let at = (row - outer.rows.start) * width + col - outer.cols.start;
            report((row, col), fits.then(|| values[at]));
        }
    }
}
