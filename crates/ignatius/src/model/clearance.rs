//! What walls do to the cells near them: the radius closes the nearest, and inflation makes those
//! further out dearer.

use super::transform::Transform;
use super::{Cell, Layers, Lengths, Rules, Window};

/// Inflation is worked out in advance for squared distances up to this.
const MOST_FACTORS: u32 = 1 << 14;

#[derive(Clone)]
pub(super) struct Clearance {
    rules: Rules,
    aspect: f64,
    /// The greatest squared distances, in cell widths, that the radius closes and that are inflated.
    closed: f64,
    inflated: f64,
    /// By squared distance, where that is whole.
    factors: Vec<f64>,
}

impl Clearance {
    /// `None` if walls have no effect on any other cell.
    #[inline]
    pub fn new(rules: &Rules, lengths: &Lengths) -> Option<Self> {
        let inflation = if rules.inflation_weight > 0.0 { rules.inflation_radius } else { 0.0 };
        if rules.radius.max(inflation) == 0.0 {
            return None;
        }
        let [closed, inflated] = [rules.radius, inflation].map(|it| lengths.squared_reach(it));
        let aspect = lengths.aspect();
        let mut clearance =
            Self { rules: rules.clone(), aspect, closed, inflated, factors: Vec::new() };
        if lengths.are_square {
            let known = 0..=(closed.max(inflated) as u32).min(MOST_FACTORS);
            clearance.factors = known.map(|squared| clearance.work_out(squared.into())).collect();
        }
        (clearance.reach() > 0).then_some(clearance)
    }

    /// Reports what the cost of each cell of the first window is multiplied by, from the walls of the second,
    /// which holds it.
    #[inline]
    pub fn factors(
        &self,
        layers: &Layers,
        transform: &mut Transform,
        windows: [&Window; 2],
        mut report: impl FnMut(Cell, f64),
    ) {
        transform.measure(layers, windows, self.reach(), self.aspect, |cell, squared| {
            report(cell, self.factor(squared));
        });
    }

    pub fn inflates(&self) -> bool {
        self.inflated > self.closed
    }

    /// In rows or columns. A wall that is further has no effect.
    pub fn reach(&self) -> usize {
        (self.closed.max(self.inflated).sqrt() / self.aspect.min(1.0)) as usize
    }

    /// What a cell's cost is multiplied by, at a squared distance from the nearest wall.
    #[inline]
    fn factor(&self, squared: f64) -> f64 {
        self.factors.get(squared as u32 as usize).copied().unwrap_or_else(|| self.work_out(squared))
    }

    #[inline]
    fn work_out(&self, squared: f64) -> f64 {
        let Rules { cell_size, radius, inflation_decay, inflation_weight, .. } = self.rules;
        if squared <= self.closed {
            0.0
        } else if squared <= self.inflated {
            1.0 + inflation_weight
                * (-inflation_decay * (squared.sqrt() * cell_size - radius)).exp()
        } else {
            1.0
        }
    }
}
