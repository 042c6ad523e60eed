//! Luogu P2802: the rules of HDU 1072, on one maze that may be a cell larger each way.

use ignatius_maps::Format;
use ignatius_maps::internal::contest::P2802;

use super::hdu1072::{DETOUR, ENDS, HDU1072, LONGEST, ONE_LEFT, ZERO_LEFT};
use super::marked;
use crate::Problem;
use crate::generate::{self, Kind};

pub(super) static PROBLEM: Problem = Problem {
    name: "p2802",
    format: Some(Format::P2802),
    kinds: &KINDS,
    syntax: &P2802,
    sides: 1..=9,
    ..HDU1072
};

const KINDS: [Kind; 10] = [
    generate::RANDOM,
    DETOUR,
    ZERO_LEFT,
    ONE_LEFT,
    generate::TIES,
    generate::NO_ROUTE,
    generate::SMALLEST,
    generate::LARGEST,
    generate::far_corner(|dice| marked::far_corner(dice, ENDS)),
    LONGEST,
];
