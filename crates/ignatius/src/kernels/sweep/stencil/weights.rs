//! The weights of all the steps from a tile's cells. It restates [`Board::steps`] in vectors, and works them
//! out afresh on each turn, since keeping them would take 8 bytes a cell for each move.

use fearless_simd::f64x8;
use fearless_simd::prelude::*;

use super::slopes;
use super::store::SIDE;
use super::terms::weights_at;
use super::tile::{Tile, load};

use crate::kernels::sweep::tiles::Place;
use crate::model::{Board, Costs, Move, SlopeCost, UsualDrain};

const FAR: f64 = f64::INFINITY;

/// A patch has so many cells on each side of its tile. No step reaches as far.
const MARGIN: usize = 4;
const WIDTH: usize = SIDE + 2 * MARGIN;

/// A value for each cell of a tile and round it.
#[repr(align(64))]
struct Patch([f64; WIDTH * WIDTH]);

impl Default for Patch {
    fn default() -> Self {
        Self([FAR; WIDTH * WIDTH])
    }
}

/// What the steps from a tile can meet.
#[derive(Default)]
pub(super) struct Surroundings {
    /// Infinite for a wall.
    costs: Patch,
    times: Patch,
    heights: Patch,
    /// 0 for a level cell, and else more.
    tilts: Patch,
    /// NaN where a cell has none of its own.
    drains: Patch,
    /// The rows and the columns of a step along each cell's arrow.
    arrows: [Patch; 2],
}

impl Patch {
    /// Copies the cells that a step can reach from a tile. Those off the grid are infinite.
    #[inline(always)]
    fn fill<T: Copy>(
        &mut self,
        board: &Board,
        (top, left): Place,
        values: &[T],
        convert: impl Fn(T) -> f64,
    ) {
        let (layout, reach) = (board.layout, board.model.reach);
        let cols = left.saturating_sub(MARGIN).max(1)..(left + SIDE + MARGIN).min(layout.cols + 1);
        let rows = self.0.as_chunks_mut::<WIDTH>().0.iter_mut().enumerate();
        for (number, slots) in rows.skip(MARGIN - reach).take(SIDE + 2 * reach) {
            let row = (top + number).wrapping_sub(MARGIN);
            if !(1..=layout.rows).contains(&row) {
                slots.fill(FAR);
            } else if cols.len() == WIDTH {
                let values = &values[row * layout.stride + cols.start..][..WIDTH];
                for col in 0..WIDTH {
                    slots[col] = convert(values[col]);
                }
            } else {
                slots.fill(FAR);
                for col in cols.clone() {
                    slots[col + MARGIN - left] = convert(values[row * layout.stride + col]);
                }
            }
        }
    }

    /// The mean over each step's line. Its two end cells count in these `shares`.
    #[inline(always)]
    fn means<S: Simd>(&self, shares: [f64; 2], along: Move, means: &mut Rows<S>) {
        let (here, there) = (self.beside([0, 0]), self.beside(along.offset()));
        let (simd, at_ends) = (means[0].simd, along.line().share_at_ends());
        let shares = [shares[0] * at_ends, shares[1] * at_ends];
        for (row, mean) in means.iter_mut().enumerate() {
            *mean = here.row(simd, row) * shares[0] + there.row(simd, row) * shares[1];
        }
        for (cell, share) in along.line().crossed() {
            let values = self.beside(cell);
            for (row, mean) in means.iter_mut().enumerate() {
                *mean += values.row(simd, row) * share;
            }
        }
    }

    /// The values so far from each row of the tile.
    #[inline(always)]
    fn beside(&self, [down, across]: [i8; 2]) -> Beside<'_> {
        let [row, col] = [down, across].map(|part| MARGIN.wrapping_add_signed(part.into()));
        Beside(self.0[row * WIDTH + col..].first_chunk().expect("a step within the margin"))
    }
}

#[derive(Clone, Copy)]
struct Beside<'a>(&'a [f64; (SIDE - 1) * WIDTH + SIDE]);

impl Beside<'_> {
    #[inline(always)]
    fn row<S: Simd>(self, simd: S, row: usize) -> f64x8<S> {
        load(simd, self.0, row * WIDTH)
    }
}

/// A value for the step from each cell of a tile.
pub(super) type Rows<S> = [f64x8<S>; SIDE];

impl Surroundings {
    /// Gives a tile the weights of the one that begins at `corner`.
    #[inline(always)]
    pub fn weigh<S: Simd>(&mut self, simd: S, board: &Board, corner: Place, tile: &mut Tile) {
        self.fill(board, corner);
        tile.gauge = board.gauge;
        if board.gauge.is_some() {
            let [lowest, highest] = board.relief.heights;
            for (row, floors) in tile.floors.iter_mut().enumerate() {
                let heights = self.heights.beside([0, 0]).row(simd, row);
                let depths = if board.backward { heights - lowest } else { -heights + highest };
                *floors = (depths * board.model.descent_gain).to_array();
            }
        }
        let mut weights = [f64x8::splat(simd, FAR); SIDE];
        for direction in 0..board.model.directions {
            let along = Move::towards(direction, false);
            self.of_move(simd, board, corner.0, along, &mut weights);
            let slots = &mut tile.weights[weights_at(along.reversed_if(board.backward), 0)..];
            for (slots, weights) in slots[..SIDE * SIDE].chunks_exact_mut(SIDE).zip(&weights) {
                // A wall whose share is 0 has given NaN, which compares false.
                weights.simd_lt(FAR).select(*weights, f64x8::splat(simd, FAR)).store_slice(slots);
            }
        }
    }

    #[inline(always)]
    fn fill(&mut self, board: &Board, corner: Place) {
        let cost = |cost: f64| if cost > 0.0 { cost } else { FAR };
        match board.costs {
            Costs::Bytes(costs) => self.costs.fill(board, corner, costs, |byte| cost(byte.into())),
            Costs::Floats(costs) => self.costs.fill(board, corner, costs, cost),
        }
        if !board.layers.heights.is_empty() {
            self.heights.fill(board, corner, &board.layers.heights, |height| height);
        }
        if board.layers.has_level_cells {
            self.tilts.fill(board, corner, &board.layers.timings, |it| f64::from(!it.is_level));
        }
        if board.metric.drain > 0.0 && !board.times.is_empty() {
            self.times.fill(board, corner, board.times, |time| time);
        }
        if board.metric.drain > 0.0 && !board.drains.is_empty() {
            self.drains.fill(board, corner, board.drains, |drain| drain);
        }
        if board.layers.arrow_count > 0 {
            for (axis, patch) in self.arrows.iter_mut().enumerate() {
                patch.fill(board, corner, &board.layers.arrows, |arrow| arrow.along()[axis].into());
            }
        }
    }

    /// For the search's steps `along` one direction. One that is not legal gets infinity or NaN.
    #[inline(always)]
    fn of_move<S: Simd>(
        &self,
        simd: S,
        board: &Board,
        top: usize,
        along: Move,
        weights: &mut Rows<S>,
    ) {
        let first_upper = top.wrapping_add_signed(along.offset()[0].min(0).into());
        let mut lengths = [board.rescaled(board.relief.lengths.of_step(first_upper, along)); SIDE];
        let mut per_length = [lengths[0].recip(); SIDE];
        if !board.relief.lengths.is_flat() {
            for row in 0..SIDE {
                lengths[row] = board.relief.lengths.of_step(first_upper.wrapping_add(row), along);
                per_length[row] = lengths[row].recip();
            }
        }

        self.costs.means(board.shares, along, weights);
        for row in 0..SIDE {
            weights[row] *= lengths[row];
        }
        if board.relief.slope_cost != SlopeCost::None {
            let mut slopes = [f64x8::splat(simd, 0.0); SIDE];
            for row in 0..SIDE {
                slopes[row] = self.rise(simd, board, along, row) * per_length[row];
            }
            if board.layers.has_level_cells {
                let mut tilts = slopes;
                self.tilts.means([0.5; 2], along, &mut tilts);
                for (slope, tilt) in slopes.iter_mut().zip(tilts) {
                    *slope = tilt.simd_eq(0.0).select(tilt, *slope);
                }
            }
            slopes::apply(board.relief, &slopes, weights);
        }
        self.bar(simd, board, along, weights);
        if board.metric.drain > 0.0 {
            let usual = self.usual_drains(board, along, weights, &lengths);
            for row in 0..SIDE {
                let drain = self.drain(board, along, row, usual[row], lengths[row]);
                weights[row] = weights[row] * board.metric.cost + drain * board.metric.drain;
            }
        } else if board.metric.cost != 1.0 {
            weights.iter_mut().for_each(|weight| *weight *= board.metric.cost);
        }
    }

    /// Bars the steps that brush too many walls at a corner, or go against an arrow.
    #[inline(always)]
    fn bar<S: Simd>(&self, simd: S, board: &Board, along: Move, costs: &mut Rows<S>) {
        let (far, most_walls) = (f64x8::splat(simd, FAR), board.model.most_walls);
        if let Some(cells) = along.line().touched().filter(|_| most_walls < 2) {
            let (one, other) = (self.costs.beside(cells[0]), self.costs.beside(cells[1]));
            for (row, cost) in costs.iter_mut().enumerate() {
                let (one, other) = (one.row(simd, row), other.row(simd, row));
                let deciding = if most_walls == 0 { one.max(other) } else { one.min(other) };
                *cost = deciding.simd_lt(FAR).select(*cost, far);
            }
        }
        if board.layers.arrow_count > 0 {
            let travel = along.reversed_if(board.backward).offset().map(f64::from);
            for cell in [[0, 0], along.offset()] {
                let [down, across] = self.arrows.each_ref().map(|patch| patch.beside(cell));
                for (row, cost) in costs.iter_mut().enumerate() {
                    let part = down.row(simd, row) * travel[0] + across.row(simd, row) * travel[1];
                    *cost = part.simd_ge(0.0).select(*cost, far);
                }
            }
        }
    }

    /// What the traveller rises.
    #[inline(always)]
    fn rise<S: Simd>(&self, simd: S, board: &Board, along: Move, row: usize) -> f64x8<S> {
        let (here, there) = (self.heights.beside([0, 0]), self.heights.beside(along.offset()));
        let (from, to) = if board.backward { (there, here) } else { (here, there) };
        to.row(simd, row) - from.row(simd, row)
    }

    #[inline(always)]
    fn usual_drains<S: Simd>(
        &self,
        board: &Board,
        along: Move,
        costs: &Rows<S>,
        lengths: &[f64; SIDE],
    ) -> Rows<S> {
        let mut drains = *costs;
        match board.model.usual_drain {
            UsualDrain::Cost => {}
            UsualDrain::Length => {
                for row in 0..SIDE {
                    drains[row] = f64x8::splat(costs[row].simd, lengths[row]);
                }
            }
            UsualDrain::Time(per_time) if board.times.is_empty() => {
                for drain in &mut drains {
                    *drain *= per_time;
                }
            }
            UsualDrain::Time(per_time) => {
                let (mut mean_times, mut mean_costs) = (*costs, *costs);
                self.times.means(board.shares, along, &mut mean_times);
                self.costs.means(board.shares, along, &mut mean_costs);
                for row in 0..SIDE {
                    drains[row] *= mean_times[row] / mean_costs[row] * per_time;
                }
            }
        }
        drains
    }

    #[inline(always)]
    fn drain<S: Simd>(
        &self,
        board: &Board,
        along: Move,
        row: usize,
        usual: f64x8<S>,
        length: f64,
    ) -> f64x8<S> {
        let (simd, zero) = (usual.simd, f64x8::splat(usual.simd, 0.0));
        let mut drain = usual;
        if !board.drains.is_empty() {
            let entered = if board.backward { [0, 0] } else { along.offset() };
            drain = zero;
            for (cell, share) in
                along.line().crossed().chain([(entered, along.line().share_at_ends())])
            {
                let own = self.drains.beside(cell).row(simd, row);
                drain += own.simd_ge(0.0).select(own * length, usual) * share;
            }
        }
        if board.model.climb_drain > 0.0 {
            drain += self.rise(simd, board, along, row).max(zero) * board.model.climb_drain;
        }
        drain
    }
}
