//! An image's rows, from the strips or tiles that hold them.

use std::ops::Range;

use ignatius::{memory, message};

use super::chunk::Coding;
use super::fault::damaged;
use super::stored::Stored;
use crate::crop::Crop;
use crate::error::Error;
use crate::text;

/// A sparse file leaves out the chunks that have no data, and may have so many cells for each byte.
const MOST_CELLS_A_BYTE: usize = 1 << 16;

pub(super) struct Image<'a> {
    pub file: &'a Stored,
    pub shape: (usize, usize),
    pub bands: usize,
    /// The rows and columns of a strip or a tile.
    pub chunk: (usize, usize),
    pub coding: Coding,
    pub offsets: Vec<usize>,
    pub lengths: Vec<usize>,
}

impl Image<'_> {
    /// Reports the rows of a band that a crop keeps, from the north. That is `upward` if the file has the south
    /// first. A chunk that the file leaves out holds `absent`. Nothing is allocated for data that has yet to be
    /// unpacked.
    pub fn each_row(
        &self,
        band: usize,
        crop: &Crop,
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
        self.check(first..first.saturating_add(down * across), crop.shape())?;
        // The column of chunks, and the cells of it, for each part of a row.
        let mut parts = Vec::new();
        for cols in &crop.cols {
            for left in (cols.start / width * width..cols.end).step_by(width) {
                let cells = cols.start.max(left) - left..width.min(cols.end - left);
                memory::push(&mut parts, (left / width, cells))?;
            }
        }
        let (mut unpacked, mut unpacked_top, mut values) = (Vec::new(), None, Vec::new());
        for row in crop.rows.clone().map(|row| if upward { rows - 1 - row } else { row }) {
            let top = row / height * height;
            if unpacked_top.replace(top) != Some(top) {
                unpacked.clear();
                for (col, _) in &parts {
                    let samples =
                        self.unpack(first + row / height * across + col, height.min(rows - top))?;
                    memory::push(&mut unpacked, samples)?;
                }
            }
            values.clear();
            for (samples, (_, cells)) in unpacked.iter().zip(&parts) {
                memory::reserve(&mut values, cells.len())?;
                match samples.chunks(self.coding.line_bytes(width)).nth(row - top) {
                    Some(bytes) => self.coding.read(bytes, sample, cells.clone(), &mut values),
                    None => values.resize(values.len() + cells.len(), absent),
                }
            }
            hear(&values)?;
        }
        Ok(())
    }

    /// Empty if the file leaves that chunk out.
    fn unpack(&self, chunk: usize, lines: usize) -> Result<Vec<u8>, Error> {
        match self.lengths[chunk] {
            0 => Ok(Vec::new()),
            length => self.coding.unpack(
                &self.file.part(self.offsets[chunk], length)?,
                lines,
                self.chunk.1,
            ),
        }
    }

    /// Refuses a file that cannot hold some chunks, or so many rows and columns.
    fn check(&self, chunks: Range<usize>, (rows, cols): (usize, usize)) -> Result<(), Error> {
        let (cells, size) = (text::claimed_cells(rows, cols)?, self.file.len);
        let (Some(offsets), Some(lengths)) =
            (self.offsets.get(chunks.clone()), self.lengths.get(chunks))
        else {
            return Err(damaged("it lists too few strips or tiles"));
        };
        if cells / MOST_CELLS_A_BYTE > size {
            return Err(damaged(message!(
                "the header claims {rows} x {cols} cells, which {size} bytes cannot hold",
                rows,
                cols,
                size
            )));
        } else if offsets
            .iter()
            .zip(lengths)
            .any(|(offset, &length)| offset.saturating_add(length) > size)
        {
            return Err(damaged(message!("its data goes on past its end, at {size} bytes", size)));
        }
        Ok(())
    }
}
