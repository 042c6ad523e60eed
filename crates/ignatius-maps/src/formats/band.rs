//! What the readers of rasters give: a band's values, and all else that its files say.

use std::path::PathBuf;

use ignatius::memory::{self, OutOfMemory};

use crate::crop::Crop;
use crate::georef::Georef;
use crate::values::Values;

#[derive(Default)]
pub(crate) struct About {
    /// That of the cells that are kept, as is the georef.
    pub shape: (usize, usize),
    pub crop: Option<Crop>,
    pub georef: Option<Georef>,
    /// Whether it has control points in place of that.
    pub has_only_control_points: bool,
    pub has_palette: bool,
    /// Whether its values were stored in single precision, or scaled.
    pub is_rounded: bool,
    /// The metres in the unit of its values, if that is a length.
    pub unit: Option<f64>,
    /// The side files that were read.
    pub files: Vec<PathBuf>,
}

/// Takes a band's cells, row by row from the north.
pub(crate) trait Sink {
    fn value(&mut self, value: f64) -> Result<(), OutOfMemory>;

    /// A cell with no data, which holds the `marker` for that, or NaN if a mask hides it.
    fn missing(&mut self, marker: f64) -> Result<(), OutOfMemory>;

    /// Takes a cell that holds a word, if it knows that word, and returns whether it does.
    fn word(&mut self, _: &str) -> Result<bool, OutOfMemory> {
        Ok(false)
    }
}

/// With NaN for no data.
impl Sink for Vec<f64> {
    #[inline]
    fn value(&mut self, value: f64) -> Result<(), OutOfMemory> {
        memory::push(self, value)
    }

    fn missing(&mut self, _: f64) -> Result<(), OutOfMemory> {
        memory::push(self, f64::NAN)
    }
}

impl Sink for Values<'_> {
    #[inline]
    fn value(&mut self, value: f64) -> Result<(), OutOfMemory> {
        self.push(value).map(drop)
    }

    fn missing(&mut self, marker: f64) -> Result<(), OutOfMemory> {
        self.push_missing(marker)
    }

    fn word(&mut self, word: &str) -> Result<bool, OutOfMemory> {
        Ok(!word.is_empty() && self.push_word(word)?)
    }
}
