//! The cells of a map of numbers, a CSV or a raster, through its legend.

use std::collections::BTreeMap;

use ignatius::memory::OutOfMemory;
use ignatius::{Message, Rules, message};

use crate::canvas::Canvas;
use crate::error::Error;
use crate::legend::{Entry, Key, Legend, Meaning, none_used};
use crate::map::Map;
use crate::options::Options;
use crate::unsettled::Unsettled;
use crate::words::quoted;

/// What a file is read for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Costs,
    /// It is the map's elevation too, so each cell with a height costs 1.
    Heights,
    /// It is a keep-out mask.
    Mask,
}

/// What a file says of its numbers.
#[derive(Clone, Copy, Default)]
pub(crate) struct Numbers {
    /// Then 0 may be free ground, as GIS tools have it.
    pub are_a_raster: bool,
    /// Why they are classes, if they are.
    pub are_classes: Option<&'static str>,
    /// Then they only equal a legend's in single precision.
    pub are_rounded: bool,
}

pub(crate) struct Values<'a> {
    options: &'a Options,
    role: Role,
    numbers: Numbers,
    canvas: Canvas,
    singles: BTreeMap<u64, &'a Entry>,
    /// Rising.
    ranges: Vec<(f64, f64, &'a Entry)>,
    other: Option<&'a Entry>,
    unsettled: Unsettled,
    has_words: bool,
    uses_the_legend: bool,
}

impl<'a> Values<'a> {
    pub fn new(options: &'a Options, role: Role, numbers: Numbers) -> Self {
        let legend = &options.legend;
        let by_legend = || {
            legend.class_with_a_cost().map(|symbol| {
                message!("the legend gives {symbol} a cost", symbol = symbol.to_owned())
            })
        };
        let classes = numbers.are_classes.map(Message::from).or_else(by_legend);
        let mut values = Self {
            options,
            role,
            numbers,
            canvas: Canvas::default(),
            singles: BTreeMap::new(),
            ranges: Vec::new(),
            other: legend.get("other"),
            unsettled: Unsettled::new(
                classes.filter(|_| role == Role::Costs),
                numbers.are_rounded,
                !options.burns.is_empty(),
            ),
            has_words: false,
            uses_the_legend: false,
        };
        for (_, key, entry) in legend.entries() {
            match key {
                Key::Number(number) => _ = values.singles.insert(values.bits(number), entry),
                Key::Range(low, high) => {
                    values.ranges.push((values.rounded(low), values.rounded(high), entry));
                }
                _ => {}
            }
        }
        values.ranges.sort_by(|a, b| a.0.total_cmp(&b.0));
        values
    }

    fn legend(&self) -> &'a Legend {
        &self.options.legend
    }

    #[inline]
    fn rounded(&self, number: f64) -> f64 {
        if self.numbers.are_rounded { f64::from(number as f32) } else { number }
    }

    #[inline]
    fn bits(&self, number: f64) -> u64 {
        // Adding zero turns -0 into 0.
        if number.is_nan() { u64::MAX } else { (self.rounded(number) + 0.0).to_bits() }
    }

    /// Adds a cell that holds no number, if the legend has its word, and returns whether it has.
    pub fn push_word(&mut self, word: &str) -> Result<bool, OutOfMemory> {
        let entry = self.legend().get(if word.is_empty() { "empty" } else { word });
        let Some(entry) = entry.filter(|entry| !entry.is_own() && word.parse::<f64>().is_err())
        else {
            return Ok(false);
        };
        self.has_words |= !word.is_empty();
        self.uses_the_legend = true;
        self.canvas.push(&entry.meaning(f64::NAN)).map(|()| true)
    }

    /// Adds a cell with no data. Only `empty`, or the number that marks it, gives it a meaning.
    pub fn push_missing(&mut self, marker: f64) -> Result<(), OutOfMemory> {
        let entry = self.singles.get(&self.bits(marker)).copied().filter(|entry| !entry.is_own());
        let entry = entry.or_else(|| self.legend().get("empty"));
        self.uses_the_legend |= entry.is_some();
        let wall = Meaning { is_doubtful: self.numbers.are_a_raster, ..Meaning::WALL };
        self.canvas.push(&entry.map_or(wall, |entry| entry.meaning(marker)))
    }

    /// Returns whether the number is taken as its cost for lack of an entry.
    #[inline]
    pub fn push(&mut self, number: f64) -> Result<bool, OutOfMemory> {
        if number.is_nan() {
            return self.push_missing(number).map(|()| false);
        }
        let entry = if self.legend().is_empty() { None } else { self.entry(number) };
        let meaning = match entry {
            Some(entry) => entry.meaning(number),
            None if self.role == Role::Heights && number.is_finite() => Meaning::FLOOR,
            None => {
                self.unsettled.note_unnamed(self.canvas.len(), number)?;
                // Tile editors and occupancy grids write an empty cell so.
                let is_doubtful = !self.numbers.are_a_raster && (number == 0.0 || number == -1.0);
                Meaning { is_doubtful, ..Meaning::costing(number) }
            }
        };
        self.uses_the_legend |= entry.is_some();
        let is_zero = meaning.cost == 0.0 && entry.is_none_or(Entry::is_own);
        if is_zero && self.numbers.are_a_raster && self.role != Role::Mask {
            self.unsettled.note_zero(self.canvas.len())?;
        }
        self.canvas.push(&meaning).map(|()| entry.is_none())
    }

    fn entry(&self, number: f64) -> Option<&'a Entry> {
        let in_a_range = || {
            let number = self.rounded(number);
            let range = self.ranges.get(self.ranges.partition_point(|range| range.1 < number))?;
            (range.0 <= number).then_some(range.2)
        };
        let single = self.singles.get(&self.bits(number)).copied();
        single.or_else(in_a_range).or(self.other.filter(|_| number.is_finite()))
    }

    /// `doubt` is what to say of a doubtful wall.
    pub fn finish(self, cols: usize, rules: Rules, doubt: Option<Message>) -> Result<Map, Error> {
        self.check_words()?;
        let is_idle = !self.uses_the_legend && !self.legend().is_empty();
        let map = Map { unsettled: self.unsettled, ..self.canvas.finish(cols, rules, doubt)? };
        Ok(map.with_warnings(is_idle.then(none_used)))
    }

    /// A mistyped key would leave its cells at their own numbers.
    fn check_words(&self) -> Result<(), Error> {
        match self.legend().entries().find(|&(_, key, _)| key == Key::Word) {
            Some((word, ..)) if !self.has_words => Err(Error::new(message!(
                "the legend's {word} is no number, and the map has only numbers",
                word = quoted(word)
            ))
            .remedy("a key is one number, a range such as 41..43, other or empty")),
            _ => Ok(()),
        }
    }
}
