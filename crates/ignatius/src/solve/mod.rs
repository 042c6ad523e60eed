//! From a checked query to its answer. Each part uses only those listed after it.
//!
//! | part | its job |
//! |---|---|
//! | [`nearest`], [`straighten`] | Answers that are made of other answers |
//! | [`strategy`] | Looks at a problem, decides how it is solved, and runs that |
//! | [`coarse`], [`grid_labels`] | Label searches over the cells of the grid |
//! | [`homing`] | The way to a station from below the reserve |
//! | [`stops`] | The lazy search over stops: starts, vias, stations and goals |
//! | [`leg`] | One resource-constrained shortest path |
//! | [`range`], [`end_charges`] | How far a budget goes, whatever the cost |
//! | [`plain`] | Searches with no budget |
//! | [`deadline`], [`problem`] | The data |
//! | [`dispatch`], [`probe`], [`kernel`] | The kernels' names, for the log and for tests |

mod coarse;
pub(crate) mod deadline;
mod dispatch;
mod end_charges;
mod grid_labels;
pub(crate) mod homing;
pub(crate) mod kernel;
mod leg;
pub(crate) mod nearest;
pub(crate) mod plain;
pub(crate) mod probe;
mod problem;
pub(crate) mod range;
mod stops;
pub(crate) mod straighten;
pub(crate) mod strategy;

pub(crate) use problem::{Problem, RangeMemo};
