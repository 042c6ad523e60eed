//! What a sweep counts in. The narrower the type, the more cells a vector holds.

use std::ops::IndexMut;

use bytemuck::Zeroable;
use fearless_simd::prelude::*;
use fearless_simd::{SimdElement, f64x8, u16x16, u32x8};

pub(crate) trait Amount:
    SimdElement + From<u8> + Into<f64> + Default + Send + Sync + 'static
{
    /// An amount for each cell of a tile's row, at rest.
    type Array: Copy + Send + Sync + Zeroable + AsRef<[Self]> + IndexMut<usize, Output = Self>;
    /// The same in a vector.
    type Row<S: Simd>: SimdBase<S, Element = Self, Array = Self::Array>;

    const WIDTH: usize = size_of::<Self::Array>() / size_of::<Self>();
    const IS_WHOLE: bool;
    /// Out of reach.
    const FAR: Self;
    const ALL_FAR: Self::Array;

    /// The nearest.
    fn of(number: f64) -> Self;

    /// A number that fits.
    fn count(number: u32) -> Self;

    /// For a whole number that fits.
    fn to_byte(self) -> u8;

    /// A sum of two that are at most `FAR`. It is `FAR` or more if it is too large.
    fn plus<S: Simd>(a: Self::Row<S>, b: Self::Row<S>) -> Self::Row<S>;
}

macro_rules! amount {
    ($row:ident: [$type:ty; $width:literal], $is_whole:literal, $far:expr, $plus:expr) => {
        impl Amount for $type {
            type Array = [Self; $width];
            type Row<S: Simd> = $row<S>;

            const IS_WHOLE: bool = $is_whole;
            const FAR: Self = $far;
            const ALL_FAR: Self::Array = [$far; $width];

            #[inline(always)]
            fn of(number: f64) -> Self {
                (if $is_whole { number + 0.5 } else { number }) as Self
            }

            #[inline(always)]
            fn count(number: u32) -> Self {
                number as Self
            }

            #[inline(always)]
            fn to_byte(self) -> u8 {
                // Adding 2^52 leaves a small whole number in the low bits, and unlike a cast it suits vectors.
                if $is_whole {
                    self as u8
                } else {
                    (self as f64 + (1_u64 << 52) as f64).to_bits() as u8
                }
            }

            #[inline(always)]
            fn plus<S: Simd>(a: $row<S>, b: $row<S>) -> $row<S> {
                $plus(a, b)
            }
        }
    };
}

amount!(u16x16: [u16; 16], true, u16::MAX, SimdInt::saturating_add);
amount!(u32x8: [u32; 8], true, u32::MAX / 2, std::ops::Add::add);
amount!(f64x8: [f64; 8], false, f64::INFINITY, std::ops::Add::add);

/// In a debug build, gives an expression a stack frame of its own. Unoptimised, all that a tile's turn inlines would
/// take more than a thread's 2 MB.
macro_rules! apart {
    ($simd:expr, $work:expr) => {
        if cfg!(debug_assertions) {
            $simd.vectorize(
                #[inline(always)]
                || $work,
            )
        } else {
            $work
        }
    };
}
pub(super) use apart;

/// Each lane gets what is to its right.
#[inline(always)]
pub(super) fn leftward<A: Amount, S: Simd>(row: A::Row<S>) -> A::Row<S> {
    row.shift_elements_left::<1>(A::FAR)
}

#[inline(always)]
pub(super) fn rightward<A: Amount, S: Simd>(row: A::Row<S>) -> A::Row<S> {
    row.shift_elements_right::<1>(A::FAR)
}

/// 0, 1, 2 and so on.
#[inline(always)]
pub(super) fn lane_numbers<A: Amount, S: Simd>(simd: S) -> A::Row<S> {
    A::Row::from_fn(simd, |lane| A::from(lane as u8))
}

#[inline(always)]
pub(super) fn load<A: Amount, S: Simd, T: Copy>(
    simd: S,
    costs: &[T],
    convert: impl Fn(T) -> A,
) -> A::Row<S> {
    let costs = &costs[..A::WIDTH];
    A::Row::from_fn(simd, |lane| convert(costs[lane]))
}
