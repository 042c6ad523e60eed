//! The steps inside one tile, and the passes that take them a row at a time.

use fearless_simd::prelude::*;

use super::amount::{Amount, leftward, rightward};
use super::tiles::{Block, HEIGHT, Place};
use crate::model::tolerance::SAME_TOTAL;
use crate::model::{Board, DIRECTIONS, Hex};

pub(crate) type Rows<A, S> = [<A as Amount>::Row<S>; HEIGHT];

/// What each of the search's steps into each cell weighs; `FAR` where there is none. `EIGHT` is whether
/// there are eight moves.
pub(crate) struct Tile<A: Amount, S: Simd, const EIGHT: bool> {
    /// By the [direction](DIRECTIONS) back to the cell that the step leaves.
    pub from: [Rows<A, S>; 8],
}

pub(super) const ABOVE: usize = 0;
pub(super) const LEFT: usize = 1;
pub(super) const RIGHT: usize = 2;
pub(super) const BELOW: usize = 3;
pub(super) const ABOVE_LEFT: usize = 4;
pub(super) const ABOVE_RIGHT: usize = 5;
pub(super) const BELOW_LEFT: usize = 6;
pub(super) const BELOW_RIGHT: usize = 7;

impl<A: Amount, S: Simd, const EIGHT: bool> Tile<A, S, EIGHT> {
    /// Bars the diagonals that hexagons do not have, in the tile that begins at `corner`.
    #[inline(always)]
    pub fn keep_hexagons(&mut self, simd: S, hex: Hex, (top, left): Place) {
        // Which they are depends on whether the row, or the column, is odd. Places count the padding.
        for parity in 0..2 {
            let [even, odd] =
                [0, 1].map(|lane| hex.directions((top + parity + 1, left + lane + 1)));
            for direction in ABOVE_LEFT..=BELOW_RIGHT {
                let bar = |directions: u32| {
                    if directions >> direction & 1 == 1 { 0.into() } else { A::FAR }
                };
                let bars = [bar(even), bar(odd)];
                let bars = A::Row::from_fn(simd, |lane| bars[lane % 2]);
                for row in (parity..HEIGHT).step_by(2) {
                    self.from[direction][row] = self.from[direction][row].max(bars);
                }
            }
        }
    }

    /// Takes steps until none gains more than `slack`.
    #[inline(always)]
    pub fn settle(&self, amounts: &mut Rows<A, S>, slack: A::Row<S>) {
        // A pass leaves nothing to gain in its own direction, so one idle pass after it is enough.
        self.pass::<true>(amounts, slack);
        while self.pass::<false>(amounts, slack) && self.pass::<true>(amounts, slack) {}
    }

    /// Takes one step each way along each row, and every step from the row before it. Returns
    /// whether any gained.
    #[inline(always)]
    fn pass<const DOWN: bool>(&self, amounts: &mut Rows<A, S>, slack: A::Row<S>) -> bool {
        let mut kept = slack.simd_eq(slack);
        for turn in 0..HEIGHT {
            let row = if DOWN { turn } else { HEIGHT - 1 - turn };
            let level = self.offer::<LEFT>(amounts, row).min(self.offer::<RIGHT>(amounts, row));
            let mut best = amounts[row].min(level);
            if turn > 0 && DOWN {
                best = best.min(self.offer::<ABOVE>(amounts, row));
                if EIGHT {
                    best = best.min(
                        self.offer::<ABOVE_LEFT>(amounts, row)
                            .min(self.offer::<ABOVE_RIGHT>(amounts, row)),
                    );
                }
            } else if turn > 0 {
                best = best.min(self.offer::<BELOW>(amounts, row));
                if EIGHT {
                    best = best.min(
                        self.offer::<BELOW_LEFT>(amounts, row)
                            .min(self.offer::<BELOW_RIGHT>(amounts, row)),
                    );
                }
            }
            kept &= if A::IS_WHOLE {
                best.simd_eq(amounts[row])
            } else {
                (best + slack).simd_ge(amounts[row])
            };
            amounts[row] = best;
        }
        kept.any_false()
    }

    /// What a row's cells get from their neighbours on one side, which must lie in the tile.
    #[inline(always)]
    fn offer<const DIRECTION: usize>(&self, amounts: &Rows<A, S>, row: usize) -> A::Row<S> {
        A::plus(beside::<A, S, DIRECTION>(amounts, row), self.from[DIRECTION][row])
    }
}

/// What a row's neighbours on one side hold. It is of no use for those outside the tile.
#[inline(always)]
pub(super) fn beside<A: Amount, S: Simd, const DIRECTION: usize>(
    rows: &Rows<A, S>,
    row: usize,
) -> A::Row<S> {
    let [down, across] = DIRECTIONS[DIRECTION];
    let line = rows[row.wrapping_add_signed(down.into()) % HEIGHT];
    match across {
        -1 => rightward::<A, S>(line),
        0 => line,
        _ => leftward::<A, S>(line),
    }
}

impl<A: Amount, S: Simd> Tile<A, S, true> {
    /// Notes 1 more than the direction of the step back from each cell, if that is inside this tile.
    #[inline(always)]
    pub fn note_parents(
        &self,
        simd: S,
        board: &Board,
        (top, left): Place,
        stored: &Block<A>,
        ceiling: f64,
        directions: &mut [u8],
    ) {
        let far = A::Row::splat(simd, A::FAR);
        let ceiling = A::of(if A::IS_WHOLE { ceiling.floor() } else { ceiling.min(f64::MAX) });
        let mut amounts = [far; HEIGHT];
        for row in 0..HEIGHT {
            amounts[row] = A::Row::load_array(simd, stored[row]);
        }
        for row in 0..HEIGHT.min(board.layout.rows + 1 - top) {
            let mut offers = [far; 8];
            offers[LEFT] = self.offer::<LEFT>(&amounts, row);
            offers[RIGHT] = self.offer::<RIGHT>(&amounts, row);
            if row > 0 {
                offers[ABOVE] = self.offer::<ABOVE>(&amounts, row);
                offers[ABOVE_LEFT] = self.offer::<ABOVE_LEFT>(&amounts, row);
                offers[ABOVE_RIGHT] = self.offer::<ABOVE_RIGHT>(&amounts, row);
            }
            if row + 1 < HEIGHT {
                offers[BELOW] = self.offer::<BELOW>(&amounts, row);
                offers[BELOW_LEFT] = self.offer::<BELOW_LEFT>(&amounts, row);
                offers[BELOW_RIGHT] = self.offer::<BELOW_RIGHT>(&amounts, row);
            }
            let most = if A::IS_WHOLE {
                amounts[row]
            } else {
                amounts[row] * A::of(1.0 + SAME_TOTAL) + A::of(2.0 * board.scale.slack())
            };
            let (mut found, is_within) =
                (A::Row::splat(simd, 0.into()), amounts[row].simd_le(ceiling));
            for (note, offer) in (1_u8..).zip(offers).take(board.model.directions) {
                found = (offer.simd_le(most) & is_within)
                    .select(A::Row::splat(simd, note.into()), found);
            }
            let found = found.to_array();
            let known = &mut directions[(top + row) * board.layout.stride + left..][..A::WIDTH];
            for lane in 0..A::WIDTH {
                known[lane] = known[lane].max(found[lane].to_byte());
            }
        }
    }
}
