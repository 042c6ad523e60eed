//! Every allowance for rounding. None applies where sums are exact, as whole numbers are.
//!
//! Two things are promised, each to 1e-9, relative.
//!
//! **What fits.** A leg passes if its drain, as summed, is within [`ALLOWANCE`] (5e-10) of fitting.
//! A search for the least drain is at most [`STEP_SLACK`] (1e-10) too high, and a label gives way
//! to one that has used at most [`SAME_USE`] more. So a leg that fits on paper is always found,
//! and one that overdraws by 1e-9 never is.
//!
//! With a descent gain, uses are differences of floors, so [`SAME_USE`] of the highest is allowed too.
//!
//! **What a route costs.** A search ignores a gain under [`STEP_SLACK`] of the lightest step, so
//! each step, and hence the total, is at most 1e-10 too dear. A chain of legs meets that three
//! times over: in its heuristic, in the search for the chain, and in the search for a leg. A leg,
//! and then the chain, is taken as cheapest within [`CLOSED`] (2e-10 each) of its lower bound. That
//! makes 7e-10. Sums of a million steps round by at most 1e-10 more.
//!
//! Under a refill rate, these shares are of the cost plus the time that the initial budget would
//! take to refill, since that is the total which a search adds up.

/// Where a decimal number meets a limit: a capacity, a radius, a max cost or a tie.
pub(crate) const ALLOWANCE: f64 = 5e-10;

/// Cells whose sides are this near, relative, are square.
pub(crate) const SQUARE: f64 = 1e-9;

/// Keys this share of the lightest step apart are tied.
pub(crate) const STEP_SLACK: f64 = 1e-10;

/// A search in whole numbers may take a diagonal to be this much off. It needs no [`STEP_SLACK`], so this
/// takes that one's share.
pub(crate) const RATIO_SLACK: f64 = STEP_SLACK / 2.0;

/// Uses this close are the same drains added in another order.
pub(crate) const SAME_USE: f64 = 1e-13;

/// Squared distances this close differ by rounding alone.
pub(crate) const SAME_DISTANCE: f64 = 1e-13;

/// A priced total shrinks by this before a bound is drawn from it. The bound is a difference,
/// which would magnify the search's own slack.
pub(crate) const PRICED_SLACK: f64 = 2.0 * STEP_SLACK;

/// A cost this near its lower bound is the least.
pub(crate) const CLOSED: f64 = 2e-10;

/// A step is on a cheapest route if it wastes no more than this share of the cost still to come. Sums
/// of thousands of steps round by less.
pub(crate) const TIGHT: f64 = 1e-12;

/// The same step, added up in another order, gives a total this near.
pub(crate) const SAME_TOTAL: f64 = 1e-15;

/// A total this many times a step still changes when the step is added.
pub(crate) const WIDEST_RATIO: f64 = (1_u64 << 52) as f64;

/// Every whole number up to this is an `f64`.
pub(crate) const GREATEST_EXACT: f64 = (1_u64 << 53) as f64;

/// Keeps a quantity on the safe side of another by far more than rounding, where being a
/// thousandth off loses only speed.
pub(crate) const MARGIN: f64 = 1e-3;

/// A wider gap counts as this. Nearly any route is within it.
pub(crate) const WIDEST_GAP: f64 = 1e6;

/// A narrower gap is searched exactly, since rounding could take up its [`MARGIN`].
pub(crate) const NARROWEST_GAP: f64 = 1e-6;
