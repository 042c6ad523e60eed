//! One file a problem, and others for the kinds of output and of maze.

mod hdu1026;
mod hdu1072;
mod hdu1242;
mod hdu1429;
mod hdu1728;
mod hdu2102;
mod itinerary;
mod least_time;
mod marked;
mod p2802;
mod poj2312;
mod uva11624;
mod yes_or_no;

use crate::Problem;

/// Every problem that the command knows.
pub static PROBLEMS: [&Problem; 9] = [
    &hdu1072::PROBLEM,
    &hdu1026::PROBLEM,
    &p2802::PROBLEM,
    &hdu1242::PROBLEM,
    &poj2312::PROBLEM,
    &hdu2102::PROBLEM,
    &hdu1728::PROBLEM,
    &hdu1429::PROBLEM,
    &uva11624::PROBLEM,
];
