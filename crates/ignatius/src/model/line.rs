//! The cells under a straight line.

use super::{Index, Layout};

/// Reports each cell that the line between two centres crosses, with the share of the line that is
/// in it. Returns whether all that it touches are open, and stops at the first that is not.
#[inline]
pub(crate) fn cross(
    layout: &Layout,
    [first, last]: [Index; 2],
    is_open: impl Fn(Index) -> bool,
    mut report: impl FnMut(Index, f64),
) -> bool {
    let (from, to) = (layout.split(first), layout.split(last));
    let (rows, cols) = (from.0.abs_diff(to.0) as u64, from.1.abs_diff(to.1) as u64);
    let down = if to.0 < from.0 { layout.stride.wrapping_neg() } else { layout.stride };
    let across = if to.1 < from.1 { usize::MAX } else { 1 };
    // Time runs from 0 to `end`, so that the line meets each edge of a cell at a whole time.
    let (row_time, col_time) = (2 * cols.max(1), 2 * rows.max(1));
    let end = row_time * rows.max(1);
    let mut next_row = if rows > 0 { row_time / 2 } else { end };
    let mut next_col = if cols > 0 { col_time / 2 } else { end };
    let (mut at, mut now) = (first, 0);
    while is_open(at) {
        let leaves = next_row.min(next_col).min(end);
        report(at, (leaves - now) as f64 / end as f64);
        if leaves == end {
            return true;
        }
        let beside = [at.wrapping_add(down), at.wrapping_add(across)];
        if next_row == next_col && !beside.into_iter().all(&is_open) {
            return false;
        }
        if next_row == leaves {
            (at, next_row) = (at.wrapping_add(down), next_row + row_time);
        }
        if next_col == leaves {
            (at, next_col) = (at.wrapping_add(across), next_col + col_time);
        }
        now = leaves;
    }
    false
}
