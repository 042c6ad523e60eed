//! Numbers as files have them.

use serde::{Serialize, Serializer};

/// Prints 3 rather than 3.0, and 0.3 rather than 0.30000000000000004.
#[derive(Clone, Copy)]
pub struct Number(pub f64);

impl Number {
    /// The nearest short decimal, where that differs by rounding alone.
    pub fn tidy(self) -> f64 {
        if self.0.fract() == 0.0 {
            return self.0;
        }
        let scale = 10_f64.powi((9 - self.0.abs().log10().floor() as i32).clamp(1, 22));
        let short = (self.0 * scale).round() / scale;
        if (short - self.0).abs() <= 1e-13 * self.0.abs() { short } else { self.0 }
    }
}

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.tidy() {
            whole if whole.fract() == 0.0 && whole.abs() < 1e18 => {
                serializer.serialize_i64(whole as i64)
            }
            other => serializer.serialize_f64(other),
        }
    }
}
