//! A rule's value in the form that flags, keywords and JSON all have.

use serde::{Deserialize, Serialize};

use super::{CutCorners, Drain, Error, Geodesy, Hex, Moves, SlopeCost, StepCost, Wrap};

/// The value of any rule.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(untagged)]
pub enum RuleValue {
    /// For a rule that may be left out.
    Unset,
    /// It will do for a number too.
    Count(usize),
    /// Not yet checked against the rule's range.
    Number(f64),
    /// One of a rule's choices.
    Word(String),
    /// Of slopes and factors.
    Table(Vec<(f64, f64)>),
    /// From a map's coordinate system.
    Geodesy(Geodesy),
}

/// A type that rules have.
pub(super) trait Rule: Sized {
    /// Its choices. A number has none.
    const WORDS: &[&str] = &[];

    fn value(&self) -> RuleValue;

    fn read(name: &'static str, value: RuleValue) -> Result<Self, Error>;
}

impl RuleValue {
    pub(crate) fn number(self, name: &'static str) -> Result<f64, Error> {
        f64::read(name, self)
    }

    pub(crate) fn switch(self, name: &'static str) -> Result<bool, Error> {
        match self.clone().number(name) {
            Ok(number @ (0.0 | 1.0)) => Ok(number == 1.0),
            _ => self.refused_as(name, "true or false, which are 1 and 0"),
        }
    }

    pub(crate) fn word(self) -> String {
        match self {
            Self::Unset => "none".into(),
            Self::Count(count) => count.to_string(),
            Self::Number(number) => number.to_string(),
            Self::Word(word) => word,
            Self::Table(_) | Self::Geodesy(_) => "a table".into(),
        }
    }

    fn refused_as<T>(self, name: &'static str, expected: &'static str) -> Result<T, Error> {
        Err(Error::Choice { name, word: self.word(), expected })
    }
}

impl Rule for f64 {
    fn value(&self) -> RuleValue {
        RuleValue::Number(*self)
    }

    fn read(name: &'static str, value: RuleValue) -> Result<Self, Error> {
        match value {
            RuleValue::Count(count) => Ok(count as f64),
            RuleValue::Number(number) => Ok(number),
            other => other.refused_as(name, "a number"),
        }
    }
}

impl<T: Rule> Rule for Option<T> {
    const WORDS: &[&str] = T::WORDS;

    fn value(&self) -> RuleValue {
        self.as_ref().map_or(RuleValue::Unset, T::value)
    }

    fn read(name: &'static str, value: RuleValue) -> Result<Self, Error> {
        (value != RuleValue::Unset).then(|| T::read(name, value)).transpose()
    }
}

impl Rule for usize {
    fn value(&self) -> RuleValue {
        RuleValue::Count(*self)
    }

    fn read(name: &'static str, value: RuleValue) -> Result<Self, Error> {
        match value {
            RuleValue::Count(count) => Ok(count),
            RuleValue::Number(number) if number as usize as f64 == number => Ok(number as usize),
            other => other.refused_as(name, "a whole number"),
        }
    }
}

impl Rule for SlopeCost {
    const WORDS: &[&str] = &["tobler", "none"];

    fn value(&self) -> RuleValue {
        match self {
            Self::Tobler => RuleValue::Word("tobler".into()),
            Self::None => RuleValue::Word("none".into()),
            Self::Table(rows) => RuleValue::Table(rows.clone()),
        }
    }

    fn read(name: &'static str, value: RuleValue) -> Result<Self, Error> {
        match value {
            RuleValue::Word(word) if word == "tobler" => Ok(Self::Tobler),
            RuleValue::Word(word) if word == "none" => Ok(Self::None),
            RuleValue::Table(rows) => Ok(Self::Table(rows)),
            other => {
                other.refused_as(name, "\"tobler\", \"none\" or a list of (slope, factor) pairs")
            }
        }
    }
}

impl Rule for Geodesy {
    fn value(&self) -> RuleValue {
        RuleValue::Geodesy(*self)
    }

    fn read(name: &'static str, value: RuleValue) -> Result<Self, Error> {
        match value {
            RuleValue::Geodesy(geodesy) => Ok(geodesy),
            other => other.refused_as(name, "a map's own"),
        }
    }
}

macro_rules! choices {
    ($($type:ty),*) => {$(
        impl Rule for $type {
            const WORDS: &[&str] = <$type>::WORDS;

            /// A word that is a number, such as that of the moves, is given as one.
            fn value(&self) -> RuleValue {
                let word = self.to_string();
                word.parse().map_or(RuleValue::Word(word), RuleValue::Count)
            }

            fn read(_: &'static str, value: RuleValue) -> Result<Self, Error> {
                value.word().parse()
            }
        }
    )*};
}

choices!(Moves, CutCorners, StepCost, Drain, Hex, Wrap);
