use std::fmt;
use std::time::Duration;

use super::{Cell, Message, OutOfMemory, Setting};
use crate::message;

/// Bad input, or a limit reached. "No route" is an answer, never an error.
///
/// Match on its variants, and not on the wording of its messages, which may change.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// A grid has no cells, or more than [`Grid::MAX_CELLS`](crate::Grid::MAX_CELLS).
    #[non_exhaustive]
    Size {
        /// The number of rows asked for.
        rows: usize,
        /// The number of columns asked for.
        cols: usize,
    },
    /// A slice does not hold one value for each cell.
    #[non_exhaustive]
    Length {
        /// The number of cells.
        expected: usize,
        /// The number of values.
        found: usize,
    },
    /// A position lies outside the grid.
    #[non_exhaustive]
    Outside {
        #[doc(hidden)]
        what: &'static str,
        /// The position.
        cell: Cell,
        /// The grid's rows and columns.
        shape: (usize, usize),
    },
    /// A number is outside its range.
    #[non_exhaustive]
    Range {
        #[doc(hidden)]
        name: &'static str,
        /// What was given.
        value: f64,
        #[doc(hidden)]
        expected: &'static str,
    },
    /// A word names none of a rule's choices.
    #[non_exhaustive]
    Choice {
        #[doc(hidden)]
        name: &'static str,
        /// What was given.
        word: String,
        #[doc(hidden)]
        expected: &'static str,
    },
    /// Something that only has a meaning under a budget was asked for without one.
    #[non_exhaustive]
    NeedsCapacity {
        #[doc(hidden)]
        what: &'static str,
    },
    /// Two rules, or a rule and the grid, do not go together.
    #[non_exhaustive]
    Conflict {
        /// With an `other`, the first of the two.
        #[doc(hidden)]
        cause: &'static str,
        #[doc(hidden)]
        other: Option<&'static str>,
    },
    /// The query does not fit the question that it was used for.
    #[non_exhaustive]
    Query {
        #[doc(hidden)]
        cause: &'static str,
    },
    /// Of more than 12 vias in any order, no order with a route was found. There may still be one.
    #[non_exhaustive]
    NoOrder {
        #[doc(hidden)]
        cause: &'static str,
    },
    /// A route's total could exceed the largest `f64`.
    #[non_exhaustive]
    Overflow,
    /// A search under a budget needed more than [`Rules::memory_limit`](crate::Rules).
    #[non_exhaustive]
    MemoryLimit {
        /// The limit.
        mib: usize,
        #[doc(hidden)]
        gap_helps: bool,
    },
    /// The system refused the memory that a grid, a search or an index needs.
    #[non_exhaustive]
    OutOfMemory {
        #[doc(hidden)]
        needed: OutOfMemory,
        #[doc(hidden)]
        purpose: &'static str,
    },
    /// A call was still at work after its [time limit](crate::Query::time_limit).
    #[non_exhaustive]
    TimeLimit {
        /// The limit.
        limit: Duration,
    },
    /// A call was stopped through its [`Cancel`](crate::Cancel).
    #[non_exhaustive]
    Cancelled,
    /// Ends a search once walls are known to part its ends. The planner answers "no route".
    #[doc(hidden)]
    Disconnected,
    /// Ends a search whose deadline has come. The planner answers with the best so far.
    #[doc(hidden)]
    Deadline,
}

#[doc(hidden)]
impl From<OutOfMemory> for Error {
    fn from(needed: OutOfMemory) -> Self {
        Self::OutOfMemory { needed, purpose: "the map" }
    }
}

impl std::error::Error for Error {}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message().worded(|setting| setting.name.into()))
    }
}

impl Error {
    #[cold]
    pub(crate) fn conflict(cause: &'static str) -> Self {
        Self::Conflict { cause, other: None }
    }

    /// For two things that are refused together. One word is the name of a setting.
    #[cold]
    pub(crate) fn mix(one: &'static str, other: &'static str) -> Self {
        Self::Conflict { cause: one, other: Some(other) }
    }

    /// Says what any memory that was refused was for.
    #[cold]
    pub(crate) fn needed_for(self, purpose: &'static str) -> Self {
        match self {
            Self::OutOfMemory { needed, .. } => Self::OutOfMemory { needed, purpose },
            other => other,
        }
    }

    /// What it prints, as data.
    #[doc(hidden)]
    pub fn message(&self) -> Message {
        match *self {
            Self::Size { rows, cols } => message!(
                "a grid needs from 1 to 2^30 cells, and this one is {rows} x {cols}",
                rows,
                cols
            ),
            Self::Length { expected, found } => message!(
                "expected {expected} values, one for each cell, but got {found}",
                expected,
                found
            ),
            Self::Outside { what, cell: (row, col), shape } => message!(
                "{what} {row},{col} is outside the grid, whose rows are 0 to {last_row} and columns 0 to {last_col}",
                what,
                row,
                col,
                last_row = shape.0 - 1,
                last_col = shape.1 - 1
            ),
            Self::Range { name, value, expected } => {
                not_as_expected(name, expected, format!("{value:?}"))
            }
            Self::Choice { name, ref word, expected } => {
                not_as_expected(name, expected, format!("{word:?}"))
            }
            Self::NeedsCapacity { what } => {
                message!("{what} needs a budget: give a capacity", what)
            }
            Self::Conflict { cause, other: Some(other) } => {
                let [one, other] = [cause, other].map(setting_or_phrase);
                message!("{one} cannot go with {other}: drop one of the two", one, other)
            }
            Self::Conflict { cause, other: None } | Self::Query { cause } => cause.into(),
            Self::NoOrder { cause } => {
                message!("no legal order of the vias was found: {cause}", cause)
            }
            Self::Overflow => {
                "costs, drains or times this large could overflow a route's total: scale them down"
                    .into()
            }
            Self::MemoryLimit { mib, gap_helps } => limit_reached(mib, gap_helps),
            Self::OutOfMemory { needed, purpose } => needed.message(purpose),
            Self::TimeLimit { limit } => {
                message!("the time limit of {seconds} s has passed", seconds = limit.as_secs_f64())
            }
            Self::Cancelled => "the call was cancelled".into(),
            Self::Disconnected => "walls part the ends".into(),
            Self::Deadline => "the deadline has come".into(),
        }
    }
}

fn not_as_expected(name: &'static str, expected: &'static str, value: String) -> Message {
    message!("{name} must be {expected}, not {value}", name, expected, value)
}

fn setting_or_phrase(words: &'static str) -> Message {
    if words.contains(' ') { words.into() } else { Setting::named(words).into() }
}

fn limit_reached(mib: usize, gap_helps: bool) -> Message {
    let (limit, gap) = (Setting::named("memory_limit"), Setting::named("gap"));
    let reached = message!(
        "the search reached its memory limit of {mib} MiB: raise the limit with {limit}",
        mib,
        limit
    );
    if !gap_helps {
        return reached;
    }
    message!(
        "{reached}, or allow a route near the cheapest with a wider {gap}, such as 0.01",
        reached,
        gap
    )
}

/// Passes `value` if `holds`. Write the condition so that NaN fails it.
pub(crate) fn require(
    holds: bool,
    name: &'static str,
    value: f64,
    expected: &'static str,
) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::Range { name, value, expected }) }
}

pub(crate) fn require_amount(name: &'static str, value: f64) -> Result<(), Error> {
    require((0.0..f64::INFINITY).contains(&value), name, value, "a finite number, 0 or more")
}
