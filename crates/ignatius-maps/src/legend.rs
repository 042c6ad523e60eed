//! What symbols mean.

use std::collections::BTreeMap;

use crate::Error;
use crate::text::quoted;

/// Everything that a file can say about one cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Meaning {
    /// Walls are as for `Grid::new`.
    pub cost: f64,
    pub drain: Option<f64>,
    pub start: bool,
    pub goal: bool,
    pub station: bool,
}

impl Meaning {
    pub const WALL: Self = Self::costing(0.0);
    pub const FLOOR: Self = Self::costing(1.0);

    pub const fn costing(cost: f64) -> Self {
        Self { cost, drain: None, start: false, goal: false, station: false }
    }

    fn parse(words: &str) -> Option<Self> {
        let words = words.to_lowercase();
        if words.trim() == "wall" {
            return Some(Self::WALL);
        }
        let amount = |word: &str| {
            word.trim().parse().ok().filter(|value| (0.0..f64::INFINITY).contains(value))
        };
        let (mut meaning, mut cost) = (Self::FLOOR, None);
        for word in words.split(',').map(str::trim) {
            match (word, word.strip_prefix("drain:")) {
                ("start", _) => meaning.start = true,
                ("goal", _) => meaning.goal = true,
                ("station", _) => meaning.station = true,
                (_, Some(drain)) if meaning.drain.is_none() => meaning.drain = Some(amount(drain)?),
                _ if cost.is_none() => cost = Some(amount(word).filter(|&cost| cost > 0.0)?),
                _ => return None,
            }
        }
        Some(Self { cost: cost.unwrap_or(1.0), ..meaning })
    }
}

/// The user's entries. A later one for the same symbol replaces an earlier one.
#[derive(Clone, Debug, Default)]
pub(crate) struct Legend {
    words: BTreeMap<String, Meaning>,
    /// The symbols that are numbers, so that `1` also names `1.0`.
    numbers: BTreeMap<u64, Meaning>,
}

impl Legend {
    pub fn add(&mut self, entry: &str) -> Result<(), Error> {
        let parts = entry.rsplit_once('=').filter(|(symbol, _)| !symbol.is_empty());
        let parsed = parts.and_then(|(symbol, words)| Some((symbol, Meaning::parse(words)?)));
        let (symbol, meaning) = parsed.ok_or_else(|| {
            Error::new(format!("cannot read the legend entry {}", quoted(entry))).remedy(
                "write SYMBOL=wall, or SYMBOL= and any of a cost above 0, start, goal, station \
                 and drain:D, joined by commas",
            )
        })?;
        self.words.insert(if symbol == "space" { " " } else { symbol }.to_owned(), meaning);
        if let Ok(number) = symbol.parse() {
            self.numbers.insert(key(number), meaning);
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    pub fn word(&self, word: &str) -> Option<Meaning> {
        self.words.get(word).copied()
    }

    pub fn number(&self, number: f64) -> Option<Meaning> {
        self.numbers.get(&key(number)).copied()
    }

    /// The entries, for a map that has one character a cell.
    pub fn symbols(&self) -> Result<BTreeMap<char, Meaning>, Error> {
        let single = |word: &str| {
            word.parse().map_err(|_| {
                Error::new(format!("the legend's symbol {} is not one character", quoted(word)))
            })
        };
        self.words.iter().map(|(word, &meaning)| Ok((single(word)?, meaning))).collect()
    }
}

fn key(number: f64) -> u64 {
    // Adding zero turns -0 into 0.
    if number.is_nan() { u64::MAX } else { (number + 0.0).to_bits() }
}
