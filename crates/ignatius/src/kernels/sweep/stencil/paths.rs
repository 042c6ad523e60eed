//! Reading paths back from a stencil's amounts. Unless it has a gauge, all its starts must have begun at 0.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x8};

use super::search::{Memory, Stencil, Tools};
use super::store::{SIDE, Store};
use crate::kernels::Trip;
use crate::kernels::sweep::paths::{CROSSED, in_order_of_paths};
use crate::model::tolerance::SAME_TOTAL;
use crate::model::{DIRECTIONS, Error, Index, Move, Path, memory};

impl Stencil<'_> {
    /// The path between a start and `end`.
    pub fn path(&self, end: Index) -> Result<Path, Error> {
        let (mut arrivals, mut at, mut next) = (Vec::new(), end, Move::NONE);
        while let Some((before, by)) = self.last_step(at, next) {
            memory::push(&mut arrivals, (at, by))?;
            self.trip.watch.check_turn(arrivals.len())?;
            (at, next) = (before, by);
        }
        Ok(Path::traced(&self.trip.board, arrivals.into_iter().chain([(at, Move::NONE)]))?)
    }

    /// The step that best explains how the search came to a cell, given the move by which it goes on: the
    /// cell before, and the move from there. `None` at a start.
    fn last_step(&self, at: Index, next: Move) -> Option<(Index, Move)> {
        let (back, least) = (self.trip.board.reversed(), self.amount(at));
        let link = self.memory.linked.get(&at);
        if let Some(link) = link.filter(|link| link.was_least && link.amount == least) {
            return (link.by != Move::NONE).then_some((link.from, link.by));
        } else if least == 0.0 {
            return None;
        }
        // A link that came later can only have saved a turn.
        let saving = link.filter(|_| back.model.turning.is_some() && !next.is_link());
        let mut best = saving.map(|link| (link.amount, link.from, link.by));
        for step in back.steps(at, |step| !step.by.is_link()) {
            let amount = self.leaving(step.to, step.by)
                + back.weight(step)
                + back.model.turn_cost(step.by, next);
            if best.is_none_or(|(least, ..)| amount < least) {
                best = Some((amount, step.to, step.by));
            }
        }
        best.map(|(_, before, by)| (before, by))
    }

    /// Reports each cell with an amount up to `ceiling`, and the start of its path.
    pub fn each_origin(
        &self,
        ceiling: f64,
        mut report: impl FnMut(Index, Index),
    ) -> Result<(), Error> {
        let Trip { board, watch, .. } = self.trip;
        // Paths to one cell differ with the move that comes next, so each pair of those has its own start.
        let ways = board.model.directions + 1;
        let slot = |at: Index, next: Move| at * ways + (next.0 as usize).min(ways - 1);
        let mut origins = memory::zeroed::<u32>(board.layout.len().saturating_mul(ways))?;
        let mut walked = Vec::new();
        for (turn, end) in board.layout.indices().enumerate() {
            watch.check_turn(turn)?;
            if self.amount(end) > ceiling.min(f64::MAX) {
                continue;
            }
            let (mut at, mut next) = (end, Move::NONE);
            while origins[slot(at, next)] == 0
                && let Some(step) = self.last_step(at, next)
            {
                memory::push(&mut walked, slot(at, next))?;
                (at, next) = step;
            }
            let known = origins[slot(at, next)];
            let origin = if known == 0 { at as u32 } else { known };
            walked.drain(..).for_each(|slot| origins[slot] = origin);
            report(end, origin as Index);
        }
        Ok(())
    }

    pub fn each_step(
        &mut self,
        ceiling: f64,
        visit: impl FnMut(Index, Index, Move),
    ) -> Result<(), Error> {
        let Trip { board, watch, .. } = self.trip;
        let mut moves = memory::zeroed(board.layout.len())?;
        let turned = self.memory.rota.sorted().len();
        for first in (0..turned).step_by(256) {
            watch.check()?;
            dispatch!(Level::new(), simd => {
                for place in first..(first + 256).min(turned) {
                    self.note_moves(simd, self.memory.rota.turned[place] as Index, ceiling, &mut moves);
                }
            });
        }
        for at in board.far_moves.crossings.iter() {
            if self.amount(at) <= ceiling.min(f64::MAX) {
                moves[at] = CROSSED;
            }
        }
        let last_step = |at, noted| match noted {
            CROSSED => self.last_step(at, Move::NONE),
            noted => {
                let by = Move(u32::from(noted) - 1);
                Some((board.layout.shifted(at, by.reversed_if(!board.backward).offset()), by))
            }
        };
        in_order_of_paths(&self.trip, moves, last_step, visit)
    }

    /// Notes 1 more than the move of each step from a tile that explains an amount up to `ceiling`.
    #[inline(always)]
    fn note_moves<S: Simd>(&mut self, simd: S, number: Index, ceiling: f64, moves: &mut [u8]) {
        let board = &self.trip.board;
        let Memory { store, tools: Tools { pattern, surroundings, tile, .. }, .. } =
            &mut *self.memory;
        surroundings.weigh(simd, board, Store::corner(&store.layout, number), tile);
        for (row, &amounts) in store.layers(number)[0].iter().enumerate() {
            tile.leave_with(0, row, amounts);
        }
        let inside = pattern.passes.iter().map(|terms| (terms, [0, 0]));
        for (terms, direction) in inside.chain(pattern.outward.iter().zip(DIRECTIONS)) {
            let number = store.layout.shifted(number, direction);
            for row in (0..SIDE).filter(|&row| !terms[row].is_empty()) {
                let amounts = f64x8::load_array(simd, store.layers(number)[0][row]);
                let most = amounts * (1.0 + SAME_TOTAL) + 2.0 * board.scale.slack();
                let most =
                    amounts.simd_le(ceiling.min(f64::MAX)).select(most, f64x8::splat(simd, -1.0));
                let mut found = f64x8::splat(simd, 0.0);
                for term in &terms[row] {
                    let mark = f64x8::splat(simd, f64::from(term.by.0 + 1));
                    found = tile.offer(simd, term).simd_le(most).select(mark, found);
                }
                if found.simd_gt(0.0).any_true() {
                    let (top, left) = Store::corner(&store.layout, number);
                    let known = &mut moves[(top + row) * board.layout.stride + left..][..SIDE];
                    for (known, found) in known.iter_mut().zip(found.to_array()) {
                        *known = (found as u8).max(*known);
                    }
                }
            }
        }
    }
}
