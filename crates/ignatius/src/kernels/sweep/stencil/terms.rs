//! Which steps land on each row of a tile and of its neighbours, worked out once for a pattern of moves.
//!
//! A row gets its offers from one move by a single load of amounts and one of weights. Both begin at the cell
//! that steps to the row's first, so no vector is shifted. Each row of amounts has infinities on both sides,
//! for the lanes whose step would come from outside the tile.

use super::store::SIDE;
use crate::model::{Board, DIRECTIONS, Move, NEIGHBOURS};

/// In place of a neighbour's direction, for the tile itself.
const OWN: [i8; 2] = [0, 0];

/// The length of a layer of the amounts that steps leave with, and of all of them.
const LAYER: usize = 2 * SIDE * SIDE;
pub(super) const AMOUNTS: usize = DIRECTIONS.len() * LAYER + SIDE;
pub(super) const WEIGHTS: usize = DIRECTIONS.len() * SIDE * SIDE + 2 * SIDE;

/// Where a row of a layer begins among those amounts.
#[inline(always)]
pub(super) fn amounts_at(layer: usize, row: usize) -> usize {
    SIDE + layer * LAYER + row * 2 * SIDE
}

/// Where the weights of one move's steps from a row begin.
#[inline(always)]
pub(super) fn weights_at(by: Move, row: usize) -> usize {
    SIDE + (by.0 as usize * SIDE + row) * SIDE
}

/// One move's steps into one row.
#[derive(Clone, Copy)]
pub(super) struct Term {
    pub amounts: u16,
    pub weights: u16,
    pub by: Move,
}

/// The terms into each row.
pub(super) type Terms = [Vec<Term>; SIDE];

#[derive(Default)]
pub(super) struct Pattern {
    /// The number of moves, whether they are taken backward, and whether each has a layer.
    made_for: (usize, bool, bool),
    /// Inside a tile, for a pass that goes up and for one that goes down. Both have the steps along a row.
    pub passes: [Terms; 2],
    /// Into the neighbour in each of the [`DIRECTIONS`].
    pub outward: [Terms; NEIGHBOURS],
}

impl Pattern {
    pub fn fit(&mut self, board: &Board) {
        let wanted = (board.model.directions, board.backward, board.model.turning.is_some());
        if std::mem::replace(&mut self.made_for, wanted) != wanted {
            self.passes = [self.terms(OWN, |down| down <= 0), self.terms(OWN, |down| down >= 0)];
            self.outward = std::array::from_fn(|way| self.terms(DIRECTIONS[way], |_| true));
        }
    }

    /// Into the tile that is so far down and across, by the moves whose number of rows is `wanted`.
    fn terms(&self, tile: [i8; 2], wanted: impl Fn(i8) -> bool) -> Terms {
        let (directions, backward, has_layers) = self.made_for;
        let mut moves = Vec::from_iter((0..directions).map(|way| Move::towards(way, false)));
        // The row just before is the last to be ready.
        moves.sort_by_key(|by| by.offset()[0].abs() == 1);
        let side = SIDE as i8;
        let term = |row: usize, by: Move| {
            let [down, across] = by.reversed_if(backward).offset();
            let (from_row, from_col) = (tile[0] * side + row as i8 - down, tile[1] * side - across);
            let begin = |row_begins: usize| row_begins.wrapping_add_signed(from_col.into()) as u16;
            let layer = if has_layers { by.0 as usize } else { 0 };
            (wanted(down) && (0..side).contains(&from_row) && from_col.abs() < side).then(|| Term {
                amounts: begin(amounts_at(layer, from_row as usize)),
                weights: begin(weights_at(by, from_row as usize)),
                by,
            })
        };
        std::array::from_fn(|row| moves.iter().filter_map(|&by| term(row, by)).collect())
    }
}
