//! Exact route planning on grids, for a traveller whose budget runs down and is refilled.
//!
//! A [`Grid`] says what each cell costs to enter and where the stations are. A [`Planner`] joins
//! it with [`Rules`] and answers any number of [`Query`]s. Every answer is optimal, unless
//! the query allows a [gap](Query::gap).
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
//! # Features
//!
//! - `rayon`, on by default, shares matrices, lists of routes, the index and the fields of large maps among the cores.
//! - `geodesics`, on by default, allows a grid to [lie on the Earth](field@Rules::south_latitude).
//! - `web-time` gives deadlines and time limits a clock in a browser, through `wasm-bindgen`.
//!
//! # Stability
//!
//! What is documented here keeps working in later releases. These may change: hidden items, the
//! wording of messages and of `Debug`, the choice among equally cheap routes, the lowest Rust
//! version, and the fact that work for many cores runs on the current rayon pool.

// Each layer uses only those listed before it. docs/design.md describes them.
mod model;

mod frontier;

mod kernels;

mod index;

mod solve;

mod planner;

#[cfg(test)]
mod tests;

pub use frontier::Cancel;
#[doc(hidden)]
pub use frontier::cores::with_threads;
pub use model::{
    Cell, CutCorners, Drain, Edit, Error, Grid, Hex, Link, Moves, NoRoute, OneWay, Reason, Route,
    Rules, SlopeCost, StepCost, Wrap,
};
#[doc(hidden)]
pub use model::{Geodesy, Mercator, Message, Point, RuleValue, Setting, Timing, Window, memory};
pub use planner::{
    Allocation, Field, Flow, Matrix, Planner, Preparation, Query, Reach, ReachClass,
};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/games.md")]
struct Games;
