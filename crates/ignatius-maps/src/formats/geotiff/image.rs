//! An image's rows, from the strips or tiles that hold them.

use ignatius::memory;

use super::chunk::Coding;
use super::fault::damaged;
use crate::error::Error;

/// A sparse file leaves out the chunks that have no data, and may have so many cells for each byte.
const MOST_CELLS_A_BYTE: usize = 1 << 16;

pub(super) struct Image<'a> {
    pub file: &'a [u8],
    pub shape: (usize, usize),
    pub bands: usize,
    /// The rows and columns of a strip or a tile.
    pub chunk: (usize, usize),
    pub coding: Coding,
    pub offsets: Vec<usize>,
    pub lengths: Vec<usize>,
}

impl Image<'_> {
    /// Reports the rows of a band, from the first, or `upward` from the last. A chunk that the file leaves out holds `absent`.
    /// Nothing is allocated for data that has yet to be unpacked.
    pub fn each_row(
        &self,
        band: usize,
        absent: f64,
        upward: bool,
        mut hear: impl FnMut(&[f64]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let ((rows, cols), (height, width)) = (self.shape, self.chunk);
        let (down, across) = (rows.div_ceil(height), cols.div_ceil(width));
        let (first, sample) = if self.coding.samples == 1 {
            (band.saturating_mul(down * across), 0)
        } else {
            (0, band)
        };
        let stored = self.stored(first..first.saturating_add(down * across))?;
        let (mut unpacked, mut row) = (Vec::new(), Vec::new());
        let in_order =
            |count: usize| (0..count).map(move |at| if upward { count - 1 - at } else { at });
        for number in in_order(down) {
            let lines = height.min(rows - number * height);
            unpacked.clear();
            for &bytes in &stored[number * across..][..across] {
                let samples = if bytes.is_empty() {
                    Vec::new()
                } else {
                    self.coding.unpack(bytes, lines, width)?
                };
                memory::push(&mut unpacked, samples)?;
            }
            for line in in_order(lines) {
                row.clear();
                for samples in &unpacked {
                    let count = width.min(cols - row.len());
                    memory::reserve(&mut row, count)?;
                    match samples.chunks(self.coding.line_bytes(width)).nth(line) {
                        Some(bytes) => self.coding.read(bytes, sample, count, &mut row),
                        None => row.resize(row.len() + count, absent),
                    }
                }
                hear(&row)?;
            }
        }
        Ok(())
    }

    /// The bytes of some chunks, once it is known that the file can hold them all.
    fn stored(&self, chunks: std::ops::Range<usize>) -> Result<Vec<&[u8]>, Error> {
        let ((rows, cols), size) = (self.shape, self.file.len());
        let (Some(offsets), Some(lengths)) =
            (self.offsets.get(chunks.clone()), self.lengths.get(chunks))
        else {
            return Err(damaged("it lists too few strips or tiles"));
        };
        if rows * cols / MOST_CELLS_A_BYTE > size {
            return Err(damaged(format!(
                "the header claims {rows} x {cols} cells, which {size} bytes cannot hold"
            )));
        }
        let bytes = |(&offset, &length): (&usize, &usize)| {
            let stored = self.file.get(offset..).and_then(|rest| rest.get(..length));
            stored.ok_or_else(|| damaged(format!("its data goes on past its end, at {size} bytes")))
        };
        offsets.iter().zip(lengths).map(bytes).collect()
    }
}
