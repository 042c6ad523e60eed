//! The weights of a tile's steps, which follow from the two cells' costs and drains.
//! It restates [`Board::steps`] in vectors.

use fearless_simd::prelude::*;

use super::amount::{Amount, apart, lane_numbers, load};
use super::tile::*;
use super::tiles::{HEIGHT, Place};
use crate::model::{Board, Costs, UsualDrain, inlined};

const STRAIGHT: usize = 0;
const DIAGONAL: usize = 1;
const VACATED: usize = 0;
const ENTERED: usize = 1;

/// What a board's steps weigh, in the type that a sweep counts in.
#[derive(Clone, Copy)]
pub(super) struct Weigher<A> {
    /// For a straight step and a diagonal one, for each unit of cost of the cell vacated and the cell entered.
    per_cost: [[A; 2]; 2],
    /// The same for drain.
    per_drain: [[A; 2]; 2],
    counts_vacated: bool,
    counts_drain: bool,
}

impl<A: Amount> Weigher<A> {
    pub fn new(board: &Board) -> Self {
        let (ends, lengths) = (board.coefficients(), [1.0, board.model.diagonal.unwrap_or(0.0)]);
        Self {
            per_cost: lengths.map(|length| ends.map(|end| A::of(end.per_cost * length))),
            per_drain: lengths.map(|length| ends.map(|end| A::of(end.per_drain * length))),
            counts_vacated: ends[0].per_cost + ends[0].per_drain > 0.0,
            counts_drain: ends[0].per_drain + ends[1].per_drain > 0.0,
        }
    }

    #[inline(always)]
    pub fn tile<S: Simd, const EIGHT: bool>(
        &self,
        simd: S,
        board: &Board,
        corner: Place,
    ) -> Tile<A, S, EIGHT> {
        let cells = apart!(simd, Cells::<A, S>::load(simd, board, corner, self.counts_drain));
        let straight = self.weigh(&cells, STRAIGHT, ENTERED);
        let diagonal = self.weigh(&cells, DIAGONAL, ENTERED);
        let mut tile = Tile::<A, S, EIGHT> {
            from: [straight, straight, straight, straight, diagonal, diagonal, diagonal, diagonal],
        };
        if self.counts_vacated {
            let straight = self.weigh(&cells, STRAIGHT, VACATED);
            tile.add::<ABOVE>(&straight);
            tile.add::<LEFT>(&straight);
            tile.add::<RIGHT>(&straight);
            tile.add::<BELOW>(&straight);
            let diagonal = self.weigh(&cells, DIAGONAL, VACATED);
            tile.add::<ABOVE_LEFT>(&diagonal);
            tile.add::<ABOVE_RIGHT>(&diagonal);
            tile.add::<BELOW_LEFT>(&diagonal);
            tile.add::<BELOW_RIGHT>(&diagonal);
        }
        match board.model.most_walls {
            0 if EIGHT => tile.bar_corners::<true>(&cells.walls),
            1 if EIGHT => tile.bar_corners::<false>(&cells.walls),
            _ => {}
        }
        if EIGHT && let Some(hex) = board.relief.lengths.hex {
            tile.keep_hexagons(simd, hex, corner);
        }
        tile
    }

    /// What each cell adds to one kind of step, as one of its two ends. A wall adds `FAR`.
    #[inline(always)]
    fn weigh<S: Simd>(&self, cells: &Cells<A, S>, kind: usize, end: usize) -> Rows<A, S> {
        let mut weights = cells.walls;
        for (row, weight) in weights.iter_mut().enumerate() {
            let mut own = cells.costs[row] * self.per_cost[kind][end];
            if !A::IS_WHOLE && self.counts_drain {
                own += cells.drains[row] * self.per_drain[kind][end];
            }
            *weight = own.max(*weight);
        }
        weights
    }
}

struct Cells<A: Amount, S: Simd> {
    costs: Rows<A, S>,
    drains: Rows<A, S>,
    /// `FAR` for a wall, and else 0.
    walls: Rows<A, S>,
}

impl<A: Amount, S: Simd> Cells<A, S> {
    #[inline(always)]
    fn load(simd: S, board: &Board, (top, left): Place, with_drains: bool) -> Self {
        let (zero, far) = (A::Row::splat(simd, 0.into()), A::Row::splat(simd, A::FAR));
        let layout = board.layout;
        // Rows past the grid's edge are read from the padding below it.
        let (first, last) = (top * layout.stride + left, (layout.rows + 1) * layout.stride + left);
        let start = |row: usize| (first + row * layout.stride).min(last);
        let [mut costs, mut drains, mut walls] = [[zero; HEIGHT]; 3];
        match board.costs {
            Costs::Bytes(all) => {
                for (row, costs) in costs.iter_mut().enumerate() {
                    *costs = load::<A, S, _>(simd, &all[start(row)..], A::from);
                }
            }
            Costs::Floats(_) if A::IS_WHOLE => unreachable!("whole numbers are chosen for bytes"),
            Costs::Floats(all) => {
                for (row, costs) in costs.iter_mut().enumerate() {
                    *costs = load::<A, S, _>(simd, &all[start(row)..], A::of);
                }
            }
        }
        // Lanes past it hold the first cells of the next row.
        let beyond =
            lane_numbers::<A, S>(simd).simd_gt(A::from((layout.cols - left).min(255) as u8));
        for row in 0..HEIGHT {
            walls[row] = (costs[row].simd_eq(zero) | beyond).select(far, zero);
            if !A::IS_WHOLE && with_drains {
                drains[row] = load_drains::<A, S>(simd, board, start(row), costs[row]);
            }
        }
        Self { costs, drains, walls }
    }
}

impl<A: Amount, S: Simd, const EIGHT: bool> Tile<A, S, EIGHT> {
    /// Adds to the steps from one side what the cells there weigh.
    #[inline(always)]
    fn add<const DIRECTION: usize>(&mut self, weights: &Rows<A, S>) {
        for (row, steps) in self.from[DIRECTION].iter_mut().enumerate() {
            let sum = A::plus(*steps, beside::<A, S, DIRECTION>(weights, row));
            *steps = if A::IS_WHOLE { sum.min(A::FAR) } else { sum };
        }
    }

    /// Bars the diagonals that have two walls beside them, or one if that is enough.
    #[inline(always)]
    fn bar_corners<const ONE_IS_ENOUGH: bool>(&mut self, walls: &Rows<A, S>) {
        for row in 0..HEIGHT {
            let (above, below) =
                (beside::<A, S, ABOVE>(walls, row), beside::<A, S, BELOW>(walls, row));
            let (left, right) =
                (beside::<A, S, LEFT>(walls, row), beside::<A, S, RIGHT>(walls, row));
            let mut bar = inlined(
                #[inline(always)]
                |direction: usize, one: A::Row<S>, other: A::Row<S>| {
                    let bar = if ONE_IS_ENOUGH { one.max(other) } else { one.min(other) };
                    self.from[direction][row] = self.from[direction][row].max(bar);
                },
            );
            bar(ABOVE_LEFT, above, left);
            bar(ABOVE_RIGHT, above, right);
            bar(BELOW_LEFT, below, left);
            bar(BELOW_RIGHT, below, right);
        }
    }
}

/// What the cells from `first` on drain for each unit of length.
#[inline(always)]
fn load_drains<A: Amount, S: Simd>(
    simd: S,
    board: &Board,
    first: usize,
    costs: A::Row<S>,
) -> A::Row<S> {
    let usual = match board.model.usual_drain {
        UsualDrain::Cost => costs,
        UsualDrain::Length => A::Row::splat(simd, 1.into()),
        UsualDrain::Time(per_time) if board.times.is_empty() => costs * A::of(per_time),
        UsualDrain::Time(per_time) => {
            load::<A, S, _>(simd, &board.times[first..], A::of) * A::of(per_time)
        }
    };
    if board.drains.is_empty() {
        return usual;
    }
    // NaN, for a cell with none of its own, compares false.
    let own = load::<A, S, _>(simd, &board.drains[first..], A::of);
    own.simd_ge(A::from(0_u8)).select(own, usual)
}
