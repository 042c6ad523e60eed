//! The bands that a field is coloured by.

use colorous::Color;
use ignatius::Field;

use crate::{Scene, palette};

/// Round bands cover this share of the cells, so that a few dear ones do not turn the rest one colour.
const COVERED: f64 = 0.98;
const MOST_BANDS: f64 = 10.0;
/// Quantiles are taken from about so many cells.
const SAMPLE: usize = 100_000;

pub(crate) struct Bands {
    /// The most that each holds, rising. What is beyond the last has a band of its own.
    pub limits: Vec<f64>,
    pub has_beyond: bool,
    /// What the limits are best shown in, and how much cost that is.
    pub unit: (&'static str, f64),
    /// Some of the finite costs, rising, from the least to the greatest.
    pub sample: Vec<f64>,
}

impl Bands {
    pub fn new(scene: &Scene, field: &Field, given: &[f64]) -> Self {
        let costs = field.as_slice().iter().copied().filter(|cost| cost.is_finite());
        let mut sample = Vec::from_iter(costs.clone().step_by(costs.clone().count() / SAMPLE + 1));
        let most = costs.fold(0.0, f64::max);
        sample.extend([0.0, most]);
        sample.sort_by(f64::total_cmp);
        let covered = sample[(COVERED * (sample.len() - 2) as f64) as usize];
        let top = given.last().copied().unwrap_or(if covered > 0.0 { covered } else { most });
        let unit = match scene.cost_unit() {
            "s" if top >= 3.0 * 3600.0 => ("h", 3600.0),
            "s" if top >= 300.0 => ("min", 60.0),
            "m" if top >= 5000.0 => ("km", 1000.0),
            unit => (unit, 1.0),
        };
        let mut limits = given.to_vec();
        if limits.is_empty() {
            let step = unit.1 * round_step((top / unit.1 / MOST_BANDS).max(1e-300));
            limits
                .extend((1..=((top / step).ceil() as usize).max(1)).map(|band| band as f64 * step));
        }
        Self { has_beyond: most > limits[limits.len() - 1], limits, unit, sample }
    }

    pub fn count(&self) -> usize {
        self.limits.len() + usize::from(self.has_beyond)
    }

    pub fn colour(&self, band: usize) -> Color {
        palette::heat(band as f64 / (self.count() - 1).max(1) as f64)
    }

    pub fn colour_of(&self, cost: f64) -> Color {
        self.colour(self.limits.partition_point(|&limit| limit < cost))
    }
}

/// The least of 1, 2 or 5 times a power of ten that reaches `least`.
pub(crate) fn round_step(least: f64) -> f64 {
    let power = 10_f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0].into_iter().find(|factor| factor * power >= least * 0.999).unwrap_or(10.0)
        * power
}
