use std::time::Duration;

use super::{Cell, OutOfMemory};

/// Bad input, or a limit reached. "No route" is an answer, never an error.
///
/// Match on its variants, and not on the wording of its messages, which may change.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A grid has no cells, or more than [`Grid::MAX_CELLS`](crate::Grid::MAX_CELLS).
    #[error("a grid needs from 1 to 2^30 cells, and this one is {rows} x {cols}")]
    #[non_exhaustive]
    Size {
        /// The number of rows asked for.
        rows: usize,
        /// The number of columns asked for.
        cols: usize,
    },
    /// A slice does not hold one value for each cell.
    #[error("expected {expected} values, one for each cell, but got {found}")]
    #[non_exhaustive]
    Length {
        /// The number of cells.
        expected: usize,
        /// The number of values.
        found: usize,
    },
    /// A position lies outside the grid.
    #[error(
        "{what} {},{} is outside the grid, whose rows are 0 to {} and columns 0 to {}",
        cell.0, cell.1, shape.0 - 1, shape.1 - 1
    )]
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
    #[error("{name} must be {expected}, not {value:?}")]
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
    #[error("{name} must be {expected}, not {word:?}")]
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
    #[error("{what} needs a budget: give a capacity")]
    #[non_exhaustive]
    NeedsCapacity {
        #[doc(hidden)]
        what: &'static str,
    },
    /// Two rules, or a rule and the grid, do not go together.
    #[error("{}", conflict(cause, *other, &|setting| setting.into()))]
    #[non_exhaustive]
    Conflict {
        /// With an `other`, the first of the two.
        #[doc(hidden)]
        cause: &'static str,
        #[doc(hidden)]
        other: Option<&'static str>,
    },
    /// The query does not fit the question that it was used for.
    #[error("{cause}")]
    #[non_exhaustive]
    Query {
        #[doc(hidden)]
        cause: &'static str,
    },
    /// Of more than 12 vias in any order, no order with a route was found. There may still be one.
    #[error("no legal order of the vias was found: {cause}")]
    #[non_exhaustive]
    NoOrder {
        #[doc(hidden)]
        cause: &'static str,
    },
    /// A route's total could exceed the largest `f64`.
    #[error("costs, drains or times this large could overflow a route's total: scale them down")]
    #[non_exhaustive]
    Overflow,
    /// A search under a budget needed more than [`Rules::memory_limit`](crate::Rules).
    #[error(
        "{}: raise the limit{}",
        limit_reached(*mib), if *gap_helps { ", or allow a wider gap" } else { "" }
    )]
    #[non_exhaustive]
    MemoryLimit {
        /// The limit.
        mib: usize,
        #[doc(hidden)]
        gap_helps: bool,
    },
    /// The system refused the memory that a grid, a search or an index needs.
    #[error("{}", needed.worded(purpose))]
    #[non_exhaustive]
    OutOfMemory {
        #[doc(hidden)]
        needed: OutOfMemory,
        #[doc(hidden)]
        purpose: &'static str,
    },
    /// A call was still at work after its [time limit](crate::Query::time_limit).
    #[error("the time limit of {} s has passed", limit.as_secs_f64())]
    #[non_exhaustive]
    TimeLimit {
        /// The limit.
        limit: Duration,
    },
    /// A call was stopped through its [`Cancel`](crate::Cancel).
    #[error("the call was cancelled")]
    #[non_exhaustive]
    Cancelled,
    /// Ends a search once walls are known to part its ends. The planner answers "no route".
    #[doc(hidden)]
    #[error("walls part the ends")]
    Disconnected,
    /// Ends a search whose deadline has come. The planner answers with the best so far.
    #[doc(hidden)]
    #[error("the deadline has come")]
    Deadline,
}

#[doc(hidden)]
impl From<OutOfMemory> for Error {
    fn from(needed: OutOfMemory) -> Self {
        Self::OutOfMemory { needed, purpose: "the map" }
    }
}

/// A setting that may cure an error. The command and Python each word it in their own terms.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Remedy {
    RaiseMemoryLimit,
    AllowGap,
    /// One of two that are refused together, by its name.
    Drop(&'static str),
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

    /// The message, with each remedy as `spell` gives it.
    #[doc(hidden)]
    pub fn worded(&self, spell: impl Fn(Remedy) -> String) -> String {
        if let Self::Conflict { cause, other } = *self {
            return conflict(cause, other, &|setting| spell(Remedy::Drop(setting)));
        }
        let Self::MemoryLimit { mib, gap_helps } = *self else { return self.to_string() };
        let message = format!("{}: {}", limit_reached(mib), spell(Remedy::RaiseMemoryLimit));
        if gap_helps { format!("{message}, or {}", spell(Remedy::AllowGap)) } else { message }
    }
}

fn conflict(
    cause: &'static str,
    other: Option<&'static str>,
    spell: &dyn Fn(&'static str) -> String,
) -> String {
    let Some(other) = other else { return cause.into() };
    let [one, other] =
        [cause, other].map(|part| if part.contains(' ') { part.into() } else { spell(part) });
    format!("{one} cannot go with {other}: drop one of the two")
}

fn limit_reached(mib: usize) -> String {
    format!("the search reached its memory limit of {mib} MiB")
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
