//! A value for each cell, which is cleared in the time that it took to write.

use bytemuck::Zeroable;

use super::{MOST_KEPT, Reusable};
use crate::model::{Index, OutOfMemory, memory};

const PAGE: usize = 4096;

/// No kernel notes more cells in one call.
const MOST_AT_ONCE: usize = 256;

/// One value a cell, zero until written. Fresh zeroed pages cost nothing until they are touched.
#[derive(Default)]
pub(crate) struct Table<T> {
    pub values: Vec<T>,
    /// The cells written, up to `most_written`. From there, clearing everything is quicker.
    written: Vec<u32>,
    most_written: usize,
    /// How much of `values` the current search can write.
    len: usize,
}

impl<T: Copy + Zeroable> Table<T> {
    #[inline]
    pub fn reset(&mut self, len: usize) -> Result<(), OutOfMemory> {
        if self.is_crowded() {
            self.values[..self.len].fill(T::zeroed());
        } else {
            self.written.iter().for_each(|&at| self.values[at as Index] = T::zeroed());
        }
        self.written.clear();
        // From this many on, there is a written cell for every other cache line.
        let most_written = len / (128 / size_of::<T>());
        if self.values.len() < len {
            memory::reserve(&mut self.written, most_written + MOST_AT_ONCE)?;
            self.values = memory::zeroed(len)?;
        }
        (self.len, self.most_written) = (len, most_written);
        Ok(())
    }

    #[inline(always)]
    pub fn note(&mut self, written: impl IntoIterator<Item = u32>) {
        if !self.is_crowded() {
            self.written.extend(written);
        }
    }

    /// Any value may now be written with no note.
    pub fn note_all(&mut self) {
        self.most_written = 0;
    }

    #[inline(always)]
    fn is_crowded(&self) -> bool {
        self.written.len() >= self.most_written
    }
}

impl<T: Copy + Default + Zeroable + Send + 'static> Reusable for Table<T> {
    fn is_waste(&self) -> bool {
        // Only pages that were touched count, and a search touches several cells of each.
        (self.len * size_of::<T>()).min(self.written.len().saturating_mul(PAGE / 8)) > MOST_KEPT
    }
}
