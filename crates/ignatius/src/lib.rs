//! Exact route planning on grids, for a traveller whose budget runs down and is refilled.
//!
//! A [`Grid`] says what each cell costs to enter and where the stations are. A [`Planner`] joins
//! it with [`Rules`] and answers any number of [`Query`]s. Every answer is optimal.
//!
//! ```
//! use ignatius::{Grid, Planner, Query, Rules};
//!
//! let costs = [
//!     1, 1, 1, 1, 1, 1, 1, //
//!     0, 0, 0, 1, 0, 0, 0, // 0 is a wall
//! ];
//! let grid = Grid::from_u8(2, 7, &costs)?.with_stations([(1, 3)])?;
//! let planner = Planner::new(grid, Rules::new().capacity(5.0))?;
//!
//! // Six steps are one too many, so the route dips into the station and back.
//! let route = planner.route(&Query::new((0, 0), (0, 6)))?.expect("a route");
//! assert_eq!(route.cost, 8.0);
//! assert_eq!(route.path[route.refills.unwrap()[0]], (1, 3));
//! # Ok::<(), ignatius::Error>(())
//! ```
//!
//! This crate does no I/O. The `ignatius-maps` crate reads map files.
//!
//! # Stability
//!
//! What is documented here keeps working in later releases. These may change: hidden items, the
//! wording of messages and of `Debug`, the choice among equally cheap routes, the lowest Rust
//! version, and the fact that work for many cores runs on the current [rayon] pool.

mod area;
mod board;
mod budget;
mod error;
mod grid;
mod planner;
mod prepared;
mod query;
mod route;
mod rules;
mod search;
mod trail;

pub use area::{Field, Reach, ReachClass};
pub use error::Error;
pub use grid::{Edit, Grid};
pub use planner::Planner;
pub use query::Query;
pub use route::{NoRoute, Reason, Route};
pub use rules::{CutCorners, Drain, Moves, Rules, StepCost};

/// A position: `(row, col)`, from 0, top left.
pub type Cell = (usize, usize);

/// The relative allowance for rounding where a decimal number meets a limit. It is half of the
/// promised 1e-9, which leaves the other half to the rounding itself.
const ALLOWANCE: f64 = 5e-10;

fn is_whole(number: f64) -> bool {
    // From 2^63 the cast saturates. Sums that large are not exact anyway.
    number as i64 as f64 == number
}

/// An attribute can only stand on a closure that is an argument.
fn inlined<F>(closure: F) -> F {
    closure
}
