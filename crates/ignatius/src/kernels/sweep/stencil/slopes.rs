//! [`Relief::factor`] in vectors.

use fearless_simd::f64x8;
use fearless_simd::prelude::*;

use super::store::SIDE;
use super::weights::Rows;
use crate::model::{Relief, SlopeCost, table_range, tobler};

const FAR: f64 = f64::INFINITY;

/// Multiplies the costs of some rows of steps by the factors of their slopes. That is infinite where a slope
/// is barred, or NaN.
#[inline(always)]
pub(super) fn apply<S: Simd>(relief: &Relief, slopes: &Rows<S>, costs: &mut Rows<S>) {
    match &relief.slope_cost {
        SlopeCost::None => {}
        SlopeCost::Tobler => apply_tobler(relief.pace, slopes, costs),
        SlopeCost::Table(rows) => apply_table(rows, slopes, costs),
    }
}

/// Each stage goes through all the rows, so that no product waits for the one before it.
#[inline(always)]
fn apply_tobler<S: Simd>(pace: f64, slopes: &Rows<S>, costs: &mut Rows<S>) {
    let zero = f64x8::splat(slopes[0].simd, 0.0);
    let (mut powers, mut most) = (*slopes, zero);
    for (power, cost) in powers.iter_mut().zip(&mut *costs) {
        let is_legal = power.abs().simd_le(tobler::STEEPEST);
        *cost = is_legal.select(*cost * (pace * tobler::LEAST), zero + FAR);
        *power = is_legal.select((*power - tobler::EASIEST).abs(), zero);
        most = most.max(*power);
    }
    // Gentle slopes need few of the halvings that bring the steepest within the series' reach.
    let halvings = ((most.reduce_max() * (tobler::GROWTH / tobler::SERIES_REACH)) as u32 + 1)
        .next_power_of_two()
        .ilog2();
    let growth = tobler::GROWTH / f64::from(1 << halvings);
    for power in &mut powers {
        *power = tobler::series(*power * growth);
    }
    for _ in 0..halvings {
        for power in &mut powers {
            *power *= *power;
        }
    }
    for (cost, power) in costs.iter_mut().zip(powers) {
        *cost *= power;
    }
}

/// Neighbouring slopes are alike, so it goes through only the few pairs of a table's rows that lie between their
/// least and their greatest.
#[inline(always)]
fn apply_table<S: Simd>(table: &[(f64, f64)], slopes: &Rows<S>, costs: &mut Rows<S>) {
    let (zero, allowed) = (f64x8::splat(slopes[0].simd, 0.0), table_range(table));
    let (mut least, mut most) = (zero + FAR, zero - FAR);
    for (&slope, cost) in slopes.iter().zip(&mut *costs) {
        let is_legal = slope.simd_ge(*allowed.start()) & slope.simd_le(*allowed.end());
        *cost = is_legal.select(*cost, zero + FAR);
        (least, most) =
            (is_legal.select(slope.min(least), least), is_legal.select(slope.max(most), most));
    }
    let pair_at =
        |slope: f64| table.partition_point(|row| row.0 <= slope).clamp(1, table.len() - 1) - 1;
    let first = pair_at(least.reduce_min());
    let mut factors = [zero + 1.0; SIDE];
    for pair in first..=pair_at(most.reduce_max()) {
        let (low, high) = (table[pair], table[pair + 1]);
        let (from, per_slope) =
            (if pair == first { -FAR } else { low.0 }, (high.0 - low.0).recip());
        for (&slope, factor) in slopes.iter().zip(&mut factors) {
            let share = ((slope - low.0) * per_slope).max(zero).min(zero + 1.0);
            let between = (zero + 1.0 - share) * low.1 + share * high.1;
            *factor = slope.simd_ge(from).select(between.max(zero + low.1.min(high.1)), *factor);
        }
    }
    for (cost, factor) in costs.iter_mut().zip(factors) {
        *cost *= factor;
    }
}
