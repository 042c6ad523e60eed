//! How each question is solved. A route goes down this list, and nothing calls back up.
//!
//! 1. [`route()`] sees whether there is a budget, whether it starts below its reserve, and whether it has a
//!    refill rate.
//! 2. [`rate`] turns a problem with a rate into one or two whose refills are full.
//! 3. [`full_refills`] tries the cheapest of all routes, and then runs a kernel.
//! 4. [`choice`] says which kernel that is.

pub(crate) mod anytime;
mod areas;
mod capacity;
mod choice;
mod each;
mod full_refills;
pub(crate) mod ordering;
mod rate;
mod regained;
mod route;

pub(crate) use areas::{field, matrix_row};
pub(crate) use capacity::{has_route, min_capacity};
#[cfg(test)]
pub(crate) use choice::first_kernel;
pub(crate) use each::to_each;
pub(crate) use route::route;
