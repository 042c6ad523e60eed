//! Walls that a file's author may take for open ground, such as water and no-data.

use std::sync::Arc;

use ignatius::Message;
use ignatius::memory::{self, OutOfMemory};

/// Some cells, each by its place in the map, row by row.
#[derive(Clone, Debug, Default)]
pub(crate) struct CellSet(Vec<u64>);

impl CellSet {
    #[inline]
    pub fn insert(&mut self, at: usize) -> Result<(), OutOfMemory> {
        while self.0.len() <= at / 64 {
            memory::push(&mut self.0, 0)?;
        }
        self.0[at / 64] |= 1 << (at % 64);
        Ok(())
    }

    pub fn contains(&self, at: usize) -> bool {
        self.0.get(at / 64).is_some_and(|word| word >> (at % 64) & 1 == 1)
    }

    /// How many of its cells another set lacks.
    pub fn count_outside(&self, other: &Self) -> u32 {
        let others = other.0.iter().chain(std::iter::repeat(&0));
        self.0.iter().zip(others).map(|(word, other)| (word & !other).count_ones()).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// Some such walls, and what to tell a user who finds one in the way.
#[derive(Clone, Debug)]
pub struct Doubt {
    pub(crate) cells: Arc<CellSet>,
    pub(crate) advice: Message,
}
