//! What the slope of a step does to its cost.

use std::ops::RangeInclusive;

use super::tolerance::ALLOWANCE;
use super::{Error, require};

/// What a step's cost is multiplied by for its slope: the rise over its level length.
///
/// ```
/// use ignatius::{Grid, Planner, Query, Rules, SlopeCost};
///
/// let ramp = Grid::from_u8(1, 2, &[1, 1])?.with_elevation(&[0.0, 0.5])?;
/// let rules = Rules::new().slope_cost(SlopeCost::Table(vec![(-1.0, 1.0), (1.0, 5.0)]));
/// let costs = Planner::new(ramp, rules)?.route_costs(&[Query::new((0, 0), (0, 1)), Query::new((0, 1), (0, 0))])?;
/// assert_eq!(costs, [4.0, 2.0]);
/// # Ok::<(), ignatius::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum SlopeCost {
    /// Tobler's hiking function, 0.6 × exp(3.5 × |slope + 0.05|): the seconds that a walker takes for
    /// a metre. A step that is steeper than 5, up or down, is barred.
    #[default]
    Tobler,
    /// The slope changes no cost, and bars no step.
    None,
    /// Two or more pairs of a slope and a factor above 0, rising in slope. The factor is linear
    /// between them, and a slope outside them is barred.
    Table(Vec<(f64, f64)>),
}

pub(crate) mod tobler {
    use std::ops::{Add, Mul};

    /// The factor at the easiest slope, how quickly it grows from there, and the steepest slope.
    pub const LEAST: f64 = 0.6;
    pub const EASIEST: f64 = -0.05;
    pub const GROWTH: f64 = 3.5;
    pub const STEEPEST: f64 = 5.0 * (1.0 + super::ALLOWANCE);

    #[inline(always)]
    pub fn factor(slope: f64) -> f64 {
        LEAST * exp(GROWTH * (slope - EASIEST).abs())
    }

    /// e^x to 1e-13, for x from -18 to 18. Unlike the library's, it gives the same on every machine.
    #[inline(always)]
    fn exp(x: f64) -> f64 {
        let mut power = series(x * (1.0 / 128.0));
        for _ in 0..7 {
            power *= power;
        }
        power
    }

    /// Up to here, [`series`] is good to the last few bits.
    pub const SERIES_REACH: f64 = 18.0 / 128.0;

    /// Taylor's series for e^x, of a number or a vector. It is summed in parts that do not wait for each other.
    #[inline(always)]
    pub fn series<T>(x: T) -> T
    where
        T: Copy + Add<f64, Output = T> + Add<Output = T> + Mul<f64, Output = T> + Mul<Output = T>,
    {
        let x2 = x * x;
        let x4 = x2 * x2;
        let low = (x + 1.0) + x2 * (x * (1.0 / 6.0) + 1.0 / 2.0);
        let middle = (x * (1.0 / 120.0) + 1.0 / 24.0) + x2 * (x * (1.0 / 5040.0) + 1.0 / 720.0);
        let high = x * (1.0 / 362_880.0) + 1.0 / 40_320.0;
        low + x4 * (middle + x4 * high)
    }
}

impl SlopeCost {
    #[inline]
    pub(crate) fn check(&self) -> Result<(), Error> {
        let Self::Table(rows) = self else { return Ok(()) };
        require(rows.len() >= 2, "a slope table's number of rows", rows.len() as f64, "2 or more")?;
        let mut before = f64::NEG_INFINITY;
        for &(slope, factor) in rows {
            require(slope.abs() <= 1e100, "a table's slope", slope, "finite, and at most 1e100")?;
            require(
                slope - before >= f64::MIN_POSITIVE,
                "a table's slope",
                slope,
                "above the one before it",
            )?;
            require(
                factor > 0.0 && factor.is_normal(),
                "a slope's factor",
                factor,
                "finite and above 0",
            )?;
            before = slope;
        }
        Ok(())
    }

    /// Infinite where the step is barred.
    #[inline]
    pub(crate) fn factor(&self, slope: f64) -> f64 {
        match self {
            Self::Tobler if slope.abs() <= tobler::STEEPEST => tobler::factor(slope),
            Self::Tobler => f64::INFINITY,
            Self::None => 1.0,
            Self::Table(rows) => interpolate(rows, slope),
        }
    }
}

/// The slopes that a table allows.
#[inline(always)]
pub(crate) fn table_range(rows: &[(f64, f64)]) -> RangeInclusive<f64> {
    let (first, last) = (rows[0].0, rows[rows.len() - 1].0);
    first - ALLOWANCE * first.abs()..=last + ALLOWANCE * last.abs()
}

#[inline]
fn interpolate(rows: &[(f64, f64)], slope: f64) -> f64 {
    if !table_range(rows).contains(&slope) {
        return f64::INFINITY;
    }
    let next = rows.partition_point(|row| row.0 <= slope).clamp(1, rows.len() - 1);
    let (low, high) = (rows[next - 1], rows[next]);
    let share = ((slope - low.0) / (high.0 - low.0)).clamp(0.0, 1.0);
    ((1.0 - share) * low.1 + share * high.1).max(low.1.min(high.1))
}
