//! The limit on what a search under a budget may hold in partial routes.

use crate::model::Error;

#[derive(Clone, Copy)]
pub(crate) struct MemoryLimit {
    /// What is left of it for this part of the search.
    pub bytes: usize,
    mib: usize,
    /// Whether the question could take a gap, and a gap could spare it some labels.
    gap_helps: bool,
}

impl MemoryLimit {
    /// Nodes are numbered in 32 bits, and take 8 bytes or more each.
    const MOST_MIB: usize = 32_000;

    /// For a search that keeps few labels a cell.
    pub const NONE: Self = Self { bytes: usize::MAX, mib: usize::MAX, gap_helps: false };

    pub fn new(mib: usize, gap_helps: bool) -> Self {
        let mib = mib.min(Self::MOST_MIB);
        Self { bytes: mib.saturating_mul(1 << 20), mib, gap_helps }
    }

    pub fn less(self, bytes: usize) -> Self {
        Self { bytes: self.bytes.saturating_sub(bytes), ..self }
    }

    pub fn check(self, held: usize) -> Result<(), Error> {
        let Self { bytes, mib, gap_helps } = self;
        if held < bytes { Ok(()) } else { Err(Error::MemoryLimit { mib, gap_helps }) }
    }
}
