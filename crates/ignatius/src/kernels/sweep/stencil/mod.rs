//! Stencil sweeps: the same search over tiles where each step has its own weight. They serve leaps, turns,
//! slopes, climbs, arrows and unequal sides.
//!
//! A leap reaches too far for tiles to overlap by it, so here they do not overlap. A tile's turn takes every
//! step *from* its cells: first those that stay inside, until none gains, and then once those that land in
//! its eight neighbours. A neighbour that gains is queued, so this is exact for the same reason.
//!
//! Where turns count, a cell has a *layer* for each move: the least weight with which the search is at that
//! cell, facing that way. Otherwise it has one layer. A start and the end of a link face every way.

mod paths;
mod search;
mod slopes;
mod store;
mod terms;
mod tile;
mod weights;

pub(crate) use search::Stencil;

use crate::model::Features;

/// A route is read back by going downhill, so no step but a link may vanish in a total.
pub(crate) fn handles(features: Features) -> bool {
    let handled = Features::DIAGONALS
        | Features::CUT_CORNERS
        | Features::LONG_DIAGONALS
        | Features::SCALED
        | Features::VARIED
        | Features::WIDE_COSTS
        | Features::MEAN
        | Features::OTHER_METRIC
        | Features::OTHER_DRAINS
        | Features::OWN_DRAINS
        | Features::MIXED_DRAINS
        | Features::RELIEF
        | Features::CROSSINGS
        | Features::LEAPS
        | Features::TURNS;
    handled.contains(features)
}
