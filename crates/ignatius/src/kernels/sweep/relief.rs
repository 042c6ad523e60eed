//! The weights of a tile's steps where each has its own: with slopes, climbs, arrows or unequal sides.
//! It restates [`Board::steps`] in vectors, and works the weights out afresh on each turn, since
//! keeping them would take 64 bytes a cell.

use fearless_simd::f64x8;
use fearless_simd::prelude::*;

use super::amount::{lane_numbers, load};
use super::store::{HEIGHT, Place};
use super::tile::*;
use crate::model::{Board, Costs, Drain, Relief, SlopeCost, tobler};

const FAR: f64 = f64::INFINITY;

/// The weights of the search's steps between two cells: from the upper or left one, and back.
type Both<S> = [f64x8<S>; 2];

/// What a row of cells holds.
#[derive(Clone, Copy)]
struct Cells<S: Simd> {
    cost: f64x8<S>,
    height: f64x8<S>,
    /// NaN where a cell has none of its own.
    drain: f64x8<S>,
    /// The rows and the columns of a step along its arrow.
    arrow: [f64x8<S>; 2],
}

/// With four moves, its diagonals are barred.
#[inline(always)]
pub(super) fn tile<S: Simd>(simd: S, board: &Board, (top, left): Place) -> Tile<f64, S, true> {
    let mut from = [[f64x8::splat(simd, FAR); HEIGHT]; 8];
    let rows = HEIGHT.min(board.layout.rows + 1 - top);
    let mut upper = Cells::load(simd, board, (top, left));
    // Each pair of neighbours is weighed at the upper left corner of the square that holds it.
    for row in 0..rows {
        let (sides, upper_right) = (board.relief.lengths.of_row(top + row), upper.leftward());
        let [forth, back] = weigh(board, &upper, &upper_right, sides.across, [0.0, 1.0]);
        (from[LEFT][row], from[RIGHT][row]) = (rightward(forth), back);
        if row + 1 == rows {
            break;
        }
        let lower = Cells::load(simd, board, (top + row + 1, left));
        [from[ABOVE][row + 1], from[BELOW][row]] =
            weigh(board, &upper, &lower, sides.down, [1.0, 0.0]);
        if board.model.diagonal.is_some() {
            let lower_right = lower.leftward();
            let falling = weigh(board, &upper, &lower_right, sides.diagonal, [1.0, 1.0]);
            let [forth, back] = past_corners(board, falling, upper_right.cost, lower.cost);
            (from[ABOVE_LEFT][row + 1], from[BELOW_RIGHT][row]) = (rightward(forth), back);
            let rising = weigh(board, &upper_right, &lower, sides.diagonal, [1.0, -1.0]);
            let [forth, back] = past_corners(board, rising, upper.cost, lower_right.cost);
            (from[ABOVE_RIGHT][row + 1], from[BELOW_LEFT][row]) = (forth, rightward(back));
        }
        upper = lower;
    }
    let mut tile = Tile { from };
    if let Some(hex) = board.relief.lengths.hex {
        tile.keep_hexagons(simd, hex, (top, left));
    }
    tile
}

impl<S: Simd> Cells<S> {
    #[inline(always)]
    fn load(simd: S, board: &Board, (row, left): Place) -> Self {
        let (first, zero) = (row * board.layout.stride + left, f64x8::splat(simd, 0.0));
        let cost = match board.costs {
            Costs::Bytes(costs) => load::<f64, S, _>(simd, &costs[first..], f64::from),
            Costs::Floats(costs) => load::<f64, S, _>(simd, &costs[first..], |cost| cost),
        };
        // Lanes past the grid's edge hold the first cells of the next row.
        let beyond = lane_numbers::<f64, S>(simd).simd_gt((board.layout.cols - left) as f64);
        let mut cells = Self {
            cost: beyond.select(zero, cost),
            height: zero,
            drain: zero + f64::NAN,
            arrow: [zero; 2],
        };
        let layers = board.layers;
        if !layers.heights.is_empty() {
            cells.height = load::<f64, S, _>(simd, &layers.heights[first..], |height| height);
        }
        if !board.drains.is_empty() {
            cells.drain = load::<f64, S, _>(simd, &board.drains[first..], |drain| drain);
        }
        if layers.arrow_count > 0 {
            for axis in 0..2 {
                cells.arrow[axis] = load::<f64, S, _>(simd, &layers.arrows[first..], |arrow| {
                    arrow.along()[axis].into()
                });
            }
        }
        cells
    }

    /// Each lane gets the cell to its right, and the last a wall.
    #[inline(always)]
    fn leftward(&self) -> Self {
        Self {
            cost: self.cost.shift_elements_left::<1>(0.0),
            height: leftward(self.height),
            drain: leftward(self.drain),
            arrow: [leftward(self.arrow[0]), leftward(self.arrow[1])],
        }
    }
}

/// `direction` is the rows and the columns from the `first` cells to the `second`.
#[inline(always)]
fn weigh<S: Simd>(
    board: &Board,
    first: &Cells<S>,
    second: &Cells<S>,
    length: f64,
    direction: [f64; 2],
) -> Both<S> {
    let (model, metric, rise) = (board.model, board.metric, second.height - first.height);
    let (zero, far) = (f64x8::splat(rise.simd, 0.0), f64x8::splat(rise.simd, FAR));
    let factors = factors(board.relief, rise * length.recip());
    let are_open = first.cost.min(second.cost).simd_gt(0.0);
    let mut weights = [far; 2];
    for (end, (left, entered, sign)) in
        [(first, second, 1.0), (second, first, -1.0)].into_iter().enumerate()
    {
        let cost =
            (left.cost * model.shares[0] + entered.cost * model.shares[1]) * length * factors[end];
        let (mut weight, mut is_legal) = (cost * metric.cost, are_open & cost.simd_lt(FAR));
        if metric.drain > 0.0 {
            let usual = match model.usual_drain {
                Drain::Cost => cost,
                Drain::Distance => zero + length,
            };
            let level = entered.drain.simd_ge(0.0).select(entered.drain * length, usual);
            weight += (level + (rise * sign).max(zero) * model.climb_drain) * metric.drain;
        }
        if board.layers.arrow_count > 0 {
            for cells in [left, entered] {
                is_legal &= (cells.arrow[0] * (sign * direction[0])
                    + cells.arrow[1] * (sign * direction[1]))
                    .simd_ge(0.0);
            }
        }
        weights[end] = is_legal.select(weight, far);
    }
    if board.backward { [weights[1], weights[0]] } else { weights }
}

/// For going up a slope, and for coming back. Infinite where that is barred.
#[inline(always)]
fn factors<S: Simd>(relief: &Relief, slope: f64x8<S>) -> Both<S> {
    let one = f64x8::splat(slope.simd, 1.0);
    match relief.slope_cost {
        SlopeCost::None => [one; 2],
        SlopeCost::Tobler => {
            // Both ways share one exponential, since e^|x| is the greater of e^x and its reciprocal.
            let (power, tilt) = (
                tobler::exp(slope * tobler::GROWTH),
                tobler::exp(-tobler::GROWTH * tobler::EASIEST),
            );
            let (inverse, is_legal) = (one / power, slope.abs().simd_le(tobler::STEEPEST));
            let least = relief.pace * tobler::LEAST;
            let (more, less) = (least * tilt, least / tilt);
            let (forth, back) =
                ((power * more).max(inverse * less), (inverse * more).max(power * less));
            [is_legal.select(forth, one * FAR), is_legal.select(back, one * FAR)]
        }
        SlopeCost::Table(_) => {
            let slopes = slope.to_array();
            [1.0, -1.0]
                .map(|sign| f64x8::from_fn(slope.simd, |lane| relief.factor(sign * slopes[lane])))
        }
    }
}

/// Bars the diagonals that have too many walls among the two cells beside them.
#[inline(always)]
fn past_corners<S: Simd>(
    board: &Board,
    [forth, back]: Both<S>,
    one: f64x8<S>,
    other: f64x8<S>,
) -> Both<S> {
    let is_legal = match board.model.most_walls {
        0 => one.min(other).simd_gt(0.0),
        1 => one.max(other).simd_gt(0.0),
        _ => return [forth, back],
    };
    let far = f64x8::splat(one.simd, FAR);
    [is_legal.select(forth, far), is_legal.select(back, far)]
}

#[inline(always)]
fn leftward<S: Simd>(row: f64x8<S>) -> f64x8<S> {
    row.shift_elements_left::<1>(FAR)
}

#[inline(always)]
fn rightward<S: Simd>(row: f64x8<S>) -> f64x8<S> {
    row.shift_elements_right::<1>(FAR)
}
