//! The goal with the least amount so far.

use super::tiles::{HEIGHT, Place};
use crate::kernels::Trip;
use crate::model::{Index, Octile};

#[derive(Clone, Copy)]
pub(super) struct Arrival {
    goal: Index,
    pub amount: f64,
}

impl Arrival {
    pub const NONE: Self = Self { goal: 0, amount: f64::INFINITY };

    pub fn within(self, ceiling: f64) -> Option<Index> {
        (self.amount <= ceiling).then_some(self.goal)
    }

    /// Looks at the goals in a tile, which has this first cell and this width.
    #[inline(always)]
    pub fn improve(
        &mut self,
        trip: &Trip,
        Octile { rows, cols, .. }: &Octile,
        (top, left): Place,
        width: usize,
        mut amount_at: impl FnMut(Place) -> f64,
    ) {
        if (top > rows[1])
            | (rows[0] >= top + HEIGHT)
            | (left > cols[1])
            | (cols[0] >= left + width)
        {
            return;
        }
        let layout = trip.board.layout;
        for row in top.max(rows[0])..(top + HEIGHT).min(rows[1] + 1) {
            let first = row * layout.stride + left;
            for goal in trip.goals_within(first..first + width) {
                let amount = amount_at(layout.split(goal));
                if amount < self.amount {
                    *self = Self { goal, amount };
                }
            }
        }
    }
}
