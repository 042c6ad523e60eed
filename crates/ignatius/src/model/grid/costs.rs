//! The cost of every cell, stored as narrowly as the values allow. A wall is 0.

use super::layout::{Index, Layout};
use crate::model::{Error, OutOfMemory, is_whole, memory};

#[derive(Debug)]
pub(crate) enum Costs {
    Bytes(Vec<u8>),
    Floats(Vec<f64>),
}

/// The stored form of a cost: 0 for each way of writing a wall.
pub(crate) fn stored(cost: f64) -> f64 {
    if cost > 0.0 && cost < f64::INFINITY { cost } else { 0.0 }
}

/// The cost as a byte, if it is one. Adding 2^52 leaves a small whole number in the low bits, and
/// unlike a cast it compiles to vector instructions.
fn as_byte(cost: f64) -> u8 {
    (cost + (1_u64 << 52) as f64).to_bits() as u8
}

pub(super) fn fits_byte(cost: f64) -> bool {
    f64::from(as_byte(cost)) == cost
}

/// A bit for each of up to 64 costs, set where the cell is open.
#[inline]
pub(crate) fn open_bits<T: Copy + Default + PartialEq>(costs: &[T]) -> u64 {
    let mut flags = [0; 64];
    flags.iter_mut().zip(costs).for_each(|(flag, &cost)| *flag = u8::from(cost != T::default()));
    // The product gathers the low bits of eight bytes in the top byte.
    let gather = |eight| u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().rev().fold(0, |word, &eight| word << 8 | gather(eight))
}

impl Costs {
    pub fn new(layout: &Layout, costs: &[f64]) -> Result<Self, Error> {
        let all_fit =
            |costs: &[f64]| costs.iter().fold(true, |all, &cost| all & fits_byte(stored(cost)));
        Ok(if costs.chunks(256).all(all_fit) {
            Self::Bytes(layout.pad(costs, 0, |cost| as_byte(stored(cost)))?)
        } else {
            Self::Floats(layout.pad(costs, 0.0, stored)?)
        })
    }

    #[inline]
    pub fn get(&self, at: Index) -> f64 {
        let [cost] = self.gather([at]);
        cost
    }

    /// Reads several cells for one test of the storage, which spares the kernels a type parameter.
    #[inline(always)]
    pub fn gather<const N: usize>(&self, indices: [Index; N]) -> [f64; N] {
        let mut found = [0.0; N];
        match self {
            Self::Bytes(costs) => (0..N).for_each(|i| found[i] = f64::from(costs[indices[i]])),
            Self::Floats(costs) => (0..N).for_each(|i| found[i] = costs[indices[i]]),
        }
        found
    }

    #[inline]
    pub fn is_open(&self, at: Index) -> bool {
        self.get(at) > 0.0
    }

    pub fn try_clone(&self) -> Result<Self, OutOfMemory> {
        Ok(match self {
            Self::Bytes(costs) => Self::Bytes(memory::collect(costs.iter().copied())?),
            Self::Floats(costs) => Self::Floats(memory::collect(costs.iter().copied())?),
        })
    }

    /// A copy that can hold any cost.
    pub fn to_floats(&self) -> Result<Self, OutOfMemory> {
        match self {
            Self::Bytes(costs) => {
                Ok(Self::Floats(memory::collect(costs.iter().map(|&cost| cost.into()))?))
            }
            Self::Floats(_) => self.try_clone(),
        }
    }

    /// Bytes hold nonsense in place of a cost that is none.
    pub fn set(&mut self, at: Index, cost: f64) {
        match self {
            Self::Bytes(costs) => costs[at] = cost as u8,
            Self::Floats(costs) => costs[at] = cost,
        }
    }

    pub fn spread(&self) -> Spread {
        match self {
            Self::Floats(costs) => {
                let spread = Spread::of(costs.iter().copied().filter(|&cost| cost > 0.0));
                if spread.most > 0.0 { spread } else { Spread::ONES }
            }
            Self::Bytes(costs) => {
                // Wrapping turns walls into 255, so this is a plain vector loop.
                let widen = |(least, most): (u8, u8), &cost: &u8| {
                    (least.min(cost.wrapping_sub(1)), most.max(cost))
                };
                let (least, most) = costs.iter().fold((u8::MAX, 1), widen);
                let (least, most) = (f64::from(least.wrapping_add(1).max(1)), f64::from(most));
                Spread { least, most, typical: (least * most).sqrt(), whole: true }
            }
        }
    }
}

/// What is known of a layer's values. It may be wider than they are.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spread {
    pub least: f64,
    pub most: f64,
    /// A value from the thick of them, which sizes the queue's buckets.
    pub typical: f64,
    pub whole: bool,
}

impl Spread {
    pub const EMPTY: Self = Self { least: f64::MAX, most: 0.0, typical: 1.0, whole: true };
    pub const ONES: Self = Self { least: 1.0, most: 1.0, typical: 1.0, whole: true };

    pub fn of(values: impl Iterator<Item = f64>) -> Self {
        let mut spread = Self::EMPTY;
        // The mean of the bit patterns is near the geometric mean, which outliers barely move.
        let (mut patterns, mut count) = (0_u64, 0);
        for value in values {
            spread.include(value);
            patterns += value.to_bits() >> 32;
            count += u64::from(value > 0.0);
        }
        if let Some(mean) = patterns.checked_div(count) {
            spread.typical = f64::from_bits(mean << 32);
        }
        spread
    }

    #[inline]
    pub fn is_uniform(&self) -> bool {
        self.least == self.most
    }

    /// The spread of these values times those.
    pub fn times(self, other: Self) -> Self {
        Self {
            least: self.least * other.least,
            most: self.most * other.most,
            typical: self.typical * other.typical,
            whole: self.whole && other.whole,
        }
    }

    /// The spread of these values with a few others among them.
    pub fn union(self, others: Self) -> Self {
        Self {
            least: self.least.min(others.least),
            most: self.most.max(others.most),
            typical: self.typical,
            whole: self.whole && others.whole,
        }
    }

    pub fn include(&mut self, value: f64) {
        self.least = self.least.min(value);
        self.most = self.most.max(value);
        self.whole &= is_whole(value);
    }
}
