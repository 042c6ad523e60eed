//! One case of a contest input.

use ignatius::Cell;

/// One case, in the problem's own symbols.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Maze {
    /// The number of rows.
    pub rows: usize,
    /// The number of columns.
    pub cols: usize,
    /// One ASCII symbol a cell, row by row, and floor by floor.
    pub symbols: Vec<u8>,
    /// The limit on the time or the turns, in a problem that has one.
    pub limit: usize,
}

impl Maze {
    /// With no limit.
    pub fn new(rows: usize, cols: usize, symbols: Vec<u8>) -> Self {
        Self { rows, cols, symbols, limit: 0 }
    }

    /// The same with each symbol changed.
    #[must_use]
    pub fn with_symbols(&self, change: impl Fn(u8) -> u8) -> Self {
        Self { symbols: self.symbols.iter().copied().map(change).collect(), ..*self }
    }

    /// The cells that hold a symbol. The rows of each floor follow those of the one before.
    #[inline]
    pub fn find(&self, symbol: u8) -> impl Iterator<Item = Cell> {
        let (cols, symbols, mut next, mut found) = (self.cols as u32, &self.symbols, 0, 0_u64);
        // Eight cells at a time, since most mazes are too small for a call to memchr to pay.
        std::iter::from_fn(move || {
            while found == 0 {
                let rest = symbols.get(next..).filter(|rest| !rest.is_empty())?;
                let word = match (rest.first_chunk(), symbols.last_chunk()) {
                    (Some(&eight), _) => u64::from_le_bytes(eight),
                    (_, Some(&last)) => u64::from_le_bytes(last) >> (64 - 8 * rest.len()),
                    _ => rest.iter().rev().fold(0, |word, &cell| word << 8 | u64::from(cell)),
                };
                // Symbols are ASCII, so the sum sets the top bit of each byte that differs.
                let differs = word ^ u64::from_ne_bytes([symbol; 8]);
                found = !(differs + u64::from_ne_bytes([0x7f; 8])) & u64::from_ne_bytes([0x80; 8]);
                next += 8;
            }
            let at = next as u32 - 8 + found.trailing_zeros() / 8;
            found &= found - 1;
            Some(((at / cols) as usize, (at % cols) as usize))
        })
    }
}
