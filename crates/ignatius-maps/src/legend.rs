//! What symbols mean.

use std::collections::BTreeMap;

use ignatius::{Message, OneWay, Timing, message};

use crate::error::Error;
use crate::setting;
use crate::speed::Speed;
use crate::words::quoted;

/// Everything that a file can say about one cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Meaning {
    /// Walls are as for `Grid::new`.
    pub cost: f64,
    pub drain: Option<f64>,
    pub start: bool,
    pub goal: bool,
    pub station: bool,
    pub one_way: OneWay,
    pub timing: Timing,
    /// Whether it is a wall that its file's author may take for open ground.
    pub is_doubtful: bool,
}

/// What a legend says of some cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    meaning: Meaning,
    cost: Cost,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Cost {
    /// A wall's, or 1.
    Implied,
    Written,
    OfSpeed(Speed),
    /// Each cell's own number.
    Own,
}

impl Meaning {
    pub const WALL: Self = Self::costing(0.0);
    pub const DOUBTFUL_WALL: Self = Self { is_doubtful: true, ..Self::WALL };
    pub const FLOOR: Self = Self::costing(1.0);

    pub const fn costing(cost: f64) -> Self {
        Self {
            cost,
            drain: None,
            start: false,
            goal: false,
            station: false,
            one_way: OneWay::None,
            timing: Timing { slowdown: 0, has_speed: false, is_level: false },
            is_doubtful: false,
        }
    }
}

impl Entry {
    /// For a cell that holds this number, or NaN if it holds none.
    #[inline]
    pub fn meaning(&self, number: f64) -> Meaning {
        if self.is_own() { Meaning { cost: number, ..self.meaning } } else { self.meaning }
    }

    #[inline]
    pub fn is_own(&self) -> bool {
        self.cost == Cost::Own
    }

    /// Whether it says what its cells cost, or that they are walls.
    pub fn has_cost(&self) -> bool {
        self.cost != Cost::Implied || self.meaning.cost == 0.0
    }

    pub fn speed(&self) -> Option<Speed> {
        if let Cost::OfSpeed(speed) = self.cost { Some(speed) } else { None }
    }

    /// An error calls the words `what`, and shows what must come `before` a meaning.
    pub fn read(words: &str, what: &Message, before: &'static str) -> Result<Self, Error> {
        Self::parse(words).map_err(|error| match error {
            Some(error) => error.within(message!("in {what}", what)),
            None => Error::new(message!("cannot read {what}", what)).remedy(message!(
                "write {before}wall, or {before}{and}any of a cost above 0, own or speed:V, start, goal, station, \
                 level, drain:D and one-way:up, down, left or right, joined by commas",
                before, and = if before.is_empty() { "" } else { " and " }
            )),
        })
    }

    /// The error is `None` unless there is more to say than that it is not of the right form.
    fn parse(words: &str) -> Result<Self, Option<Error>> {
        let words = words.to_lowercase();
        if words.trim() == "wall" {
            return Ok(Self { meaning: Meaning::WALL, cost: Cost::Implied });
        }
        let amount = |word: &str| {
            word.trim()
                .parse()
                .ok()
                .filter(|value| (0.0..f64::INFINITY).contains(value))
                .ok_or(None)
        };
        let (mut meaning, mut cost) = (Meaning::FLOOR, Cost::Implied);
        for word in words.split(',').map(str::trim) {
            match word
                .split_once(':')
                .map_or((word, None), |(name, value)| (name, Some(value.trim())))
            {
                ("start", None) => meaning.start = true,
                ("goal", None) => meaning.goal = true,
                ("station", None) => meaning.station = true,
                ("level", None) => meaning.timing.is_level = true,
                ("one-way", Some(way)) if meaning.one_way == OneWay::None => {
                    meaning.one_way = way.parse().map_err(|_| None)?;
                }
                ("drain", Some(drain)) if meaning.drain.is_none() => {
                    meaning.drain = Some(amount(drain)?)
                }
                _ if cost != Cost::Implied => return Err(None),
                ("own", None) => cost = Cost::Own,
                ("speed", Some(speed)) => {
                    let speed: Speed = speed.parse()?;
                    (meaning.cost, meaning.timing.has_speed) = (speed.per_second.recip(), true);
                    cost = Cost::OfSpeed(speed);
                }
                _ if amount(word)? > 0.0 => (meaning.cost, cost) = (amount(word)?, Cost::Written),
                _ => return Err(None),
            }
        }
        Ok(Self { meaning, cost })
    }
}

/// What a legend's entry is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Key {
    Number(f64),
    /// With both ends.
    Range(f64, f64),
    Other,
    Empty,
    Word,
}

impl Key {
    fn of(symbol: &str) -> Self {
        let number = |word: &str| word.trim().parse::<f64>().ok();
        let range = symbol.split_once("..").and_then(|(low, high)| number(low).zip(number(high)));
        match (symbol, number(symbol), range) {
            ("other", ..) => Self::Other,
            ("empty", ..) => Self::Empty,
            (.., Some((low, high))) => Self::Range(low, high),
            (_, Some(number), _) => Self::Number(number),
            _ => Self::Word,
        }
    }
}

/// The user's entries, each under its symbol as it was written. A later one for the same key replaces
/// an earlier one.
#[derive(Clone, Debug, Default)]
pub(crate) struct Legend(BTreeMap<String, (Key, Entry)>);

impl Legend {
    pub const EMPTY: Self = Self(BTreeMap::new());

    pub fn add(&mut self, written: &str) -> Result<(), Error> {
        let parts = written.rsplit_once('=').filter(|(symbol, _)| !symbol.is_empty());
        let (symbol, words) = parts.unwrap_or_default();
        let entry = Entry::read(
            words,
            &message!("the legend entry {written}", written = quoted(written)),
            "SYMBOL=",
        )?;
        let key = Key::of(symbol);
        self.0.retain(|_, (old, _)| key == Key::Word || *old != key);
        match key {
            Key::Range(low, high) => self.check_range(symbol, low, high)?,
            Key::Word | Key::Empty if entry.is_own() => {
                let cause =
                    message!("{symbol} has no number of its own to cost", symbol = quoted(symbol));
                return Err(Error::new(cause).remedy("write out its cost"));
            }
            _ => {}
        }
        self.0.insert(if symbol == "space" { " " } else { symbol }.to_owned(), (key, entry));
        Ok(())
    }

    fn check_range(&self, symbol: &str, low: f64, high: f64) -> Result<(), Error> {
        let range = quoted(symbol);
        if low.partial_cmp(&high).is_none_or(|order| order.is_gt()) {
            return Err(Error::new(message!("the legend's range {range} is empty", range))
                .remedy("write the lower end first"));
        }
        let overlaps = |key| matches!(key, Key::Range(from, to) if from <= high && low <= to);
        match self.entries().find(|&(_, key, _)| overlaps(key)) {
            Some((other, ..)) => {
                let cause = message!(
                    "the legend's ranges {other} and {range} overlap",
                    other = quoted(other),
                    range
                );
                Err(Error::new(cause).remedy("a range holds both its ends, so move one"))
            }
            None => Ok(()),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn entries(&self) -> impl Iterator<Item = (&str, Key, &Entry)> {
        self.0.iter().map(|(symbol, (key, entry))| (symbol.as_str(), *key, entry))
    }

    pub fn speeds(&self) -> impl Iterator<Item = Speed> {
        self.entries().filter_map(|(.., entry)| entry.speed())
    }

    /// Whether a table's cell that is no number may have an entry.
    pub fn has_words(&self) -> bool {
        self.entries().any(|(_, key, _)| !matches!(key, Key::Number(_)))
    }

    /// The entry for a symbol just as it is written.
    pub fn get(&self, symbol: &str) -> Option<&Entry> {
        self.0.get(symbol).map(|(_, entry)| entry)
    }

    /// The symbol of an entry that makes a map's numbers classes, by giving one a cost. A small cost
    /// for 0 only stands in for free ground.
    pub fn class_with_a_cost(&self) -> Option<&str> {
        let is_class = |key, entry: &Entry| match key {
            Key::Number(0.0) => entry.meaning.cost >= 1.0 || entry.meaning.timing.has_speed,
            Key::Number(number) => !number.is_nan(),
            other => matches!(other, Key::Range(..)),
        };
        let mut costed = self
            .entries()
            .filter(|(.., entry)| matches!(entry.cost, Cost::Written | Cost::OfSpeed(_)));
        costed.find(|&(_, key, entry)| is_class(key, entry)).map(|(symbol, ..)| symbol)
    }

    /// The entries but `other`, for a map that has one character a cell.
    pub fn symbols(&self) -> Result<BTreeMap<char, Meaning>, Error> {
        let mut symbols = BTreeMap::new();
        for (word, key, entry) in self.entries() {
            match (key, word.parse()) {
                (Key::Other, _) => {}
                (Key::Range(low, high), _) => {
                    for digit in ('0'..='9').filter(|&it| (low..=high).contains(&value_of(it))) {
                        symbols.entry(digit).or_insert(entry.meaning(value_of(digit)));
                    }
                }
                (_, Ok(symbol)) => _ = symbols.insert(symbol, entry.meaning(value_of(symbol))),
                (_, Err(_)) => {
                    let cause = message!(
                        "the legend's symbol {word} is not one character",
                        word = quoted(word)
                    );
                    return Err(Error::new(cause));
                }
            }
        }
        Ok(symbols)
    }

    /// A warning if none of its symbols is in a map that has one character a cell.
    pub fn note_unused_in(&self, rows: &str) -> Option<Message> {
        let is_used = |(word, key, _): (&str, Key, _)| {
            rows.contains(word) || word == " " || matches!(key, Key::Other | Key::Range(..))
        };
        (!self.is_empty() && !self.entries().any(is_used)).then(none_used)
    }
}

/// NaN, unless the symbol is a digit.
pub(crate) fn value_of(symbol: char) -> f64 {
    symbol.to_digit(10).map_or(f64::NAN, f64::from)
}

pub(crate) fn none_used() -> Message {
    message!(
        "{legend} changes nothing, since the map has none of its symbols",
        legend = setting::LEGEND
    )
}
