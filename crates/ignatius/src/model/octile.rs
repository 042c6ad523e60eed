//! The board's lower bound on the weight between cells.

use std::ops::Range;

use super::links::End;
use super::{Board, Features, Index, Layout};

const NO_SEAM: i32 = i32::MAX;

/// The octile distance to the goals' bounding box, over the lightest ground and with no walls.
/// With four moves it is the Manhattan distance, and with no goals it is 0.
///
/// It is a consistent heuristic under any moves, forward and backward. The step model scales it down until
/// no leap beats it, it goes round a seam where that is shorter, and it stops growing at the least
/// weight of any way that a link shortens.
#[derive(Clone, Copy)]
pub(crate) struct Octile {
    layout: Layout,
    /// The box's first and last row and column, as [`Layout::split`] counts them.
    pub rows: [usize; 2],
    pub cols: [usize; 2],
    /// The least weight that gets one row further, one column, and both.
    pub down: f64,
    pub across: f64,
    pub diagonal: f64,
    /// The rows, and the columns, from one side of the box round a seam to its other side. `NO_SEAM` if
    /// there is none.
    pub around: [i32; 2],
    /// No distance is more than this.
    pub cap: f64,
}

impl Board<'_> {
    /// The lower bound on the weight from each cell to some goals.
    pub fn lower_bound(&self, goals: &[Index]) -> Octile {
        let (layout, around, cap) = (self.layout, [NO_SEAM; 2], f64::INFINITY);
        if goals.is_empty() {
            let (rows, cols) = ([0; 2], [0; 2]);
            return Octile {
                layout,
                rows,
                cols,
                down: 0.0,
                across: 0.0,
                diagonal: 0.0,
                around,
                cap,
            };
        }
        let (mut rows, mut cols) = ([usize::MAX, 0], [usize::MAX, 0]);
        for &goal in goals {
            let (row, col) = layout.split(goal);
            rows = [rows[0].min(row), rows[1].max(row)];
            cols = [cols[0].min(col), cols[1].max(col)];
        }
        let [down, across, diagonal] = self.model.shortest.map(|length| length * self.scale.least);
        let octile = Octile { layout, rows, cols, down, across, diagonal, around, cap };
        if self.features.intersects(Features::CROSSINGS) {
            self.with_crossings(octile)
        } else {
            octile
        }
    }

    fn with_crossings(&self, mut octile: Octile) -> Octile {
        let Octile { layout, rows, cols, .. } = octile;
        let wraps = self.relief.lengths.wrap.axes();
        for (axis, (len, [first, last])) in
            [(layout.rows, rows), (layout.cols, cols)].iter().enumerate()
        {
            if wraps[axis] {
                octile.around[axis] = (len - (last - first)) as i32;
            }
        }
        Octile { cap: self.least_by_shortcut(&octile), ..octile }
    }

    /// The least that a link and the distance from its end add up to, among the links that lead nearer the
    /// box by more than they weigh. It reads outward from the box, until no end can be near enough.
    fn least_by_shortcut(&self, octile: &Octile) -> f64 {
        let (links, mut least) = (&self.far_moves.links, f64::INFINITY);
        let first_row = octile.rows[0] * self.layout.stride;
        let (above, below) =
            links.ends.split_at(links.ends.partition_point(|end| end.at < first_row));
        for side in [&mut above.iter().rev() as &mut dyn Iterator<Item = &End>, &mut below.iter()] {
            for end in side {
                let rows_away = gap(self.layout.split(end.at).0, octile.rows);
                if f64::from(rows_away) * octile.down >= least && octile.around[0] == NO_SEAM {
                    break;
                }
                let [cost, drain] = links.amounts[end.number as usize];
                let through =
                    self.rescaled(self.metric.weigh(cost, drain)) + octile.distance(end.at);
                if through < least && through < octile.distance(end.other) {
                    least = through;
                }
            }
        }
        least
    }
}

impl Octile {
    /// The steps from one corner of the box to the opposite one, in four moves.
    pub fn span(&self) -> usize {
        self.rows[1] - self.rows[0] + self.cols[1] - self.cols[0]
    }

    /// Whether a seam or a link can make it less than the plain octile distance.
    pub fn has_shortcuts(&self) -> bool {
        self.around != [NO_SEAM; 2] || self.cap.is_finite()
    }

    /// The indices of the rows that can be within some weight of the box.
    pub fn rows_within(&self, weight: f64) -> Range<Index> {
        let Layout { rows, stride, .. } = self.layout;
        if weight >= self.cap || self.around[0] != NO_SEAM {
            return 0..self.layout.len();
        }
        let more = (weight / self.down).min(rows as f64) as usize + 1;
        self.rows[0].saturating_sub(more) * stride..(self.rows[1] + more).min(rows + 1) * stride
    }

    #[inline(always)]
    pub fn distance(&self, at: Index) -> f64 {
        let (row, col) = self.layout.split(at);
        let (rows, cols) = (gap(row, self.rows), gap(col, self.cols));
        let offset = [rows.min(self.around[0] - rows), cols.min(self.around[1] - cols)];
        let distance = octile_distance(offset, [self.down, self.across, self.diagonal]);
        if distance < self.cap { distance } else { self.cap }
    }
}

/// How far a row or a column is from a range of them.
#[inline(always)]
fn gap(value: usize, [low, high]: [usize; 2]) -> i32 {
    (low as i32 - value as i32).max(value as i32 - high as i32).max(0)
}

/// The distance over so many rows and columns, from those of a step down, across and diagonal.
#[inline(always)]
pub(super) fn octile_distance([rows, cols]: [i32; 2], [down, across, diagonal]: [f64; 3]) -> f64 {
    let both = rows.min(cols);
    let straight = if rows > cols { down } else { across };
    f64::from(rows.max(cols) - both) * straight + f64::from(both) * diagonal
}
