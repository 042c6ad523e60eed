//! What a problem is: the grid, the rules, what a step costs and drains, and what a route is.

mod board;
mod body;
mod budget;
mod charge;
mod choices;
mod clearance;
mod error;
mod far_steps;
mod features;
mod footprint;
mod geodesy;
mod grid;
mod hex;
mod lengths;
mod line;
mod links;
pub mod memory;
mod message;
mod metric;
mod mixes;
mod move_line;
mod moves;
mod octile;
mod pace;
mod path;
mod point;
mod relief;
mod route;
mod rule_value;
mod rules;
mod schedule;
mod slope;
mod step_model;
mod steps;
pub(crate) mod tolerance;
mod transform;
mod turning;
mod vias;
mod waypoints;

pub(crate) use board::Board;
pub(crate) use body::Body;
pub(crate) use budget::Budget;
pub use choices::{CutCorners, Drain, Hex, Moves, OneWay, StepCost, Wrap};
pub use error::Error;
pub(crate) use error::{require, require_amount};
pub(crate) use features::Features;
pub use geodesy::{Geodesy, Mercator};
pub(crate) use grid::{
    Bits, Costs, Ground, Index, Layers, Layout, Spread, open_bits, runs_down, runs_up,
};
pub use grid::{Edit, Grid, Link, Timing, Window};
pub(crate) use lengths::Lengths;
pub(crate) use line::cross;
pub(crate) use links::Links;
pub(crate) use memory::OutOfMemory;
pub use message::{Message, Setting};
pub(crate) use metric::{Metric, Scale};
pub(crate) use mixes::check_mixes;
pub(crate) use moves::{DIRECTIONS, FarMoves, Move, NEIGHBOURS};
pub(crate) use octile::Octile;
pub(crate) use pace::{Pace, UsualDrain};
pub(crate) use path::{Path, Refill, Visit};
pub use point::Point;
pub(crate) use relief::Relief;
pub use route::{NoRoute, Reason, Route};
pub use rule_value::RuleValue;
pub use rules::Rules;
pub use slope::SlopeCost;
pub(crate) use slope::{table_range, tobler};
pub(crate) use step_model::{StepModel, Symmetry};
pub(crate) use steps::Step;
pub(crate) use turning::Turning;
pub(crate) use vias::{Made, Via, ViaList, Vias};
pub(crate) use waypoints::waypoints;

/// A position: `(row, col)`, from 0, top left.
pub type Cell = (usize, usize);

pub(crate) fn is_whole(number: f64) -> bool {
    // From 2^63 the cast saturates. Sums that large are not exact anyway.
    number as i64 as f64 == number
}

/// Lets a closure carry `#[inline(always)]`, which can only stand on one that is an argument.
pub(crate) fn inlined<F>(closure: F) -> F {
    closure
}
