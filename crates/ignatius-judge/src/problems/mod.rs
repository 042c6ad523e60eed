//! One file a problem.

mod hdu1026;
mod hdu1072;

use crate::Problem;

/// Every problem that the command knows.
pub static PROBLEMS: [&Problem; 2] = [&hdu1072::PROBLEM, &hdu1026::PROBLEM];
