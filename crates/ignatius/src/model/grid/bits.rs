//! A set of indices, one bit each.

use std::ops::Range;

use smallvec::SmallVec;

use super::layout::Index;
use crate::model::OutOfMemory;

/// Bits past the end read as clear, so the empty set takes no memory.
#[derive(Clone, Debug, Default)]
pub(crate) struct Bits {
    words: SmallVec<[u64; 2]>,
    count: usize,
    adjacent: usize,
}

impl Bits {
    /// An empty set, in which indices below `len` can be set with no further allocation.
    pub fn with_room(len: usize) -> Result<Self, OutOfMemory> {
        let mut bits = Self::default();
        bits.reserve(len)?;
        Ok(bits)
    }

    #[inline]
    pub fn reserve(&mut self, len: usize) -> Result<(), OutOfMemory> {
        let more = len.div_ceil(64).saturating_sub(self.words.len());
        self.words.try_reserve_exact(more).map_err(|_| OutOfMemory { bytes: len / 8 })
    }

    pub fn try_clone(&self) -> Result<Self, OutOfMemory> {
        let mut words = Self::with_room(64 * self.words.len())?.words;
        words.extend_from_slice(&self.words);
        Ok(Self { words, ..*self })
    }

    #[inline]
    pub fn contains(&self, at: Index) -> bool {
        self.words.get(at / 64).is_some_and(|word| word >> (at % 64) & 1 == 1)
    }

    #[inline]
    pub fn set(&mut self, at: Index, member: bool) {
        if self.words.len() <= at / 64 {
            self.words.resize(at / 64 + 1, 0);
        }
        let change = isize::from(member) - isize::from(self.contains(at));
        let beside =
            isize::from(self.contains(at.wrapping_sub(1))) + isize::from(self.contains(at + 1));
        self.count = self.count.wrapping_add_signed(change);
        self.adjacent = self.adjacent.wrapping_add_signed(change * beside);
        let word = &mut self.words[at / 64];
        *word = *word & !(1 << (at % 64)) | u64::from(member) << (at % 64);
    }

    /// The members below 128, as one number.
    #[inline]
    pub fn first_128(&self) -> u128 {
        let word = |number: usize| u128::from(self.words.get(number).copied().unwrap_or(0));
        word(1) << 64 | word(0)
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// How many members have the next index as a member too.
    pub fn count_adjacent(&self) -> usize {
        self.adjacent
    }

    pub fn iter(&self) -> impl Iterator<Item = Index> {
        self.words.iter().enumerate().flat_map(|(number, &word)| {
            let mut rest = word;
            (0..word.count_ones()).map(move |_| {
                let bit = rest.trailing_zeros() as usize;
                rest &= rest - 1;
                number * 64 + bit
            })
        })
    }

    /// The members in a range, in order.
    #[inline]
    pub fn within(&self, Range { mut start, end }: Range<Index>) -> impl Iterator<Item = Index> {
        std::iter::from_fn(move || {
            while start < end {
                match self.words.get(start / 64)? >> (start % 64) {
                    0 => {
                        let next = start / 64 + 1;
                        let rest = self.words.get(next..end.div_ceil(64).min(self.words.len()))?;
                        start = 64 * (next + rest.iter().position(|&word| word != 0)?);
                    }
                    ahead => {
                        let member = start + ahead.trailing_zeros() as usize;
                        start = member + 1;
                        return (member < end).then_some(member);
                    }
                }
            }
            None
        })
    }
}

/// The open bits from each open seed up to the next that is not. A carry runs through them.
#[inline(always)]
pub(crate) fn runs_up(open: u64, seeds: u64) -> u64 {
    ((open.wrapping_add(open & seeds) ^ open) | seeds) & open
}

#[inline(always)]
pub(crate) fn runs_down(open: u64, seeds: u64) -> u64 {
    runs_up(open.reverse_bits(), seeds.reverse_bits()).reverse_bits()
}
