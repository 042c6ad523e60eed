//! What it costs to change direction between two steps.

use super::tolerance::ALLOWANCE;
use super::{Move, Rules};

#[derive(Clone, Copy)]
pub(crate) struct Turning {
    /// The cost of a right angle.
    per_right_angle: f64,
    /// In degrees.
    sharpest: f64,
}

impl Turning {
    /// `None` where every turn is allowed, and free.
    #[inline]
    pub fn new(rules: &Rules) -> Option<Self> {
        let sharpest = rules.max_turn.unwrap_or(180.0) * (1.0 + ALLOWANCE);
        let turning = Self { per_right_angle: rules.turn_cost, sharpest };
        (rules.turn_cost > 0.0 || turning.is_limited()).then_some(turning)
    }

    /// Whether some turn is barred. If none is, two turns on the spot are as good as the one that they add
    /// up to.
    pub fn is_limited(&self) -> bool {
        self.sharpest < 180.0
    }

    pub fn dearest(&self) -> f64 {
        2.0 * self.per_right_angle
    }

    /// Infinite for a turn that is barred, and 0 beside a link or [no move](Move::NONE).
    pub fn cost(&self, before: Move, after: Move) -> f64 {
        if before.is_link() || after.is_link() {
            return 0.0;
        }
        let apart = (before.line().bearing() - after.line().bearing()).abs();
        let angle = apart.min(360.0 - apart);
        if angle <= self.sharpest { self.per_right_angle * (angle / 90.0) } else { f64::INFINITY }
    }
}
