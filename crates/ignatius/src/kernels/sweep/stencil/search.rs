//! The order in which tiles take their turns.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x8};
use rustc_hash::FxHashMap;

use super::store::{SIDE, Store};
use super::terms::Pattern;
use super::tile::{Tile, Turns};
use super::weights::Surroundings;
use crate::frontier::{Frontier, Lease, Reusable, Ties};
use crate::kernels::sweep::aim::Aim;
use crate::kernels::sweep::arrival::Arrival;
use crate::kernels::sweep::search::{MOST_CROSSINGS, queue};
use crate::kernels::sweep::store::Place;
use crate::kernels::{Guide, Heuristic, Trip, Until};
use crate::model::{DIRECTIONS, Error, Features, Index, Move, Octile, Step, memory};

const FAR: f64 = f64::INFINITY;

/// One search. Its methods are those of a [`Wave`](crate::kernels::Wave).
pub(crate) struct Stencil<'a> {
    pub trip: Trip<'a>,
    octile: Octile,
    arrival: Arrival,
    pub(super) memory: Lease<Memory>,
}

#[derive(Default)]
pub(super) struct Memory {
    pub store: Store,
    /// Holds tiles, each with the least key among the cells that have gained since its turn.
    frontier: Frontier,
    /// The tiles that have had a turn since the last reading.
    pub turned: Vec<u32>,
    /// For each cell that has gained by a link, the last one. Going downhill would not find a link that
    /// weighs nothing. Under a gauge, a start that begins above 0 is here too, with no move.
    pub linked: FxHashMap<Index, Linked>,
    pub pattern: Pattern,
    turns: Turns,
    pub surroundings: Surroundings,
    pub tile: Tile,
}

#[derive(Clone, Copy)]
pub(super) struct Linked {
    pub from: Index,
    pub by: Move,
    /// What it gave the cell, whichever way that faces.
    pub amount: f64,
    /// Whether that was less than the cell had in every layer.
    pub was_least: bool,
}

impl Reusable for Memory {
    fn is_waste(&self) -> bool {
        self.store.is_waste() || self.frontier.is_waste() || self.linked.capacity() > MOST_CROSSINGS
    }
}

impl<'a> Stencil<'a> {
    pub fn new(trip: Trip<'a>) -> Result<Self, Error> {
        let (board, mut memory) = (&trip.board, Lease::<Memory>::new());
        let tiles = memory.store.reset(&board.layout, board.model.headings())?;
        memory.frontier.reset(tiles, board.scale, Ties::Newest)?;
        memory.turned.clear();
        memory.linked.clear();
        memory.pattern.fit(board);
        memory.turns.fit(board);
        let octile = board.lower_bound(trip.goals);
        let mut stencil = Self { trip, octile, arrival: Arrival::NONE, memory };
        trip.starts.iter().try_for_each(|&start| stencil.seed(start, 0.0))?;
        Ok(stencil)
    }

    pub fn seed(&mut self, at: Index, amount: f64) -> Result<(), Error> {
        self.memory.frontier.rewind()?;
        let gains = self.offer(at, 0..self.trip.board.model.headings(), amount, None)?;
        if gains && amount > 0.0 && self.trip.board.gauge.is_some() {
            memory::reserve(&mut self.memory.linked, 1)?;
            self.memory
                .linked
                .insert(at, Linked { from: at, by: Move::NONE, amount, was_least: true });
        }
        Ok(())
    }

    /// Lowers some layers of one cell, and queues its tile. Returns whether any gained.
    fn offer(
        &mut self,
        at: Index,
        layers: Range<usize>,
        amount: f64,
        guide: Guide,
    ) -> Result<bool, Error> {
        let key = self.key(at, amount, guide);
        let Memory { store, frontier, .. } = &mut *self.memory;
        let (row, col) = self.trip.board.layout.split(at);
        let (tile, mut gains) = (store.tile((row, col)), false);
        for layer in &mut store.layers_mut(tile)?[layers] {
            let stored = &mut layer[row % SIDE][col % SIDE];
            if amount + frontier.slack() < *stored {
                (*stored, gains) = (amount, true);
            }
        }
        if gains {
            queue(frontier, tile, key);
        }
        Ok(gains)
    }

    fn key(&self, at: Index, amount: f64, guide: Guide) -> f64 {
        amount + guide.map_or(0.0, |guide| guide.to_go(at)).max(self.octile.to_go(at))
    }

    pub fn run(
        &mut self,
        until: Until,
        ceiling: f64,
        guide: Guide,
    ) -> Result<Option<Index>, Error> {
        if self.trip.board.model.turning.is_some() {
            dispatch!(Level::new(), simd => self.turns::<_, true>(simd, until, ceiling, guide))?;
        } else {
            dispatch!(Level::new(), simd => self.turns::<_, false>(simd, until, ceiling, guide))?;
        }
        Ok(self.arrival.within(ceiling.min(f64::MAX)))
    }

    #[inline(always)]
    fn turns<S: Simd, const TURNS: bool>(
        &mut self,
        simd: S,
        until: Until,
        mut ceiling: f64,
        guide: Guide,
    ) -> Result<(), Error> {
        let (trip, aim) = (self.trip, Aim::<f64, S>::new(simd, &self.octile));
        let slack = self.memory.frontier.slack();
        while let Some(entry) = self.memory.frontier.take_up_to(ceiling, trip.watch)? {
            let Memory { store, frontier, turned, pattern, turns, surroundings, tile, .. } =
                &mut *self.memory;
            let (number, corner) = (entry.at as Index, store.corner(entry.at as Index));
            frontier.set_best(number, FAR);
            // A turn takes about as long as a cell for each move takes in other kernels.
            frontier.charge(trip.board.model.directions as u32);
            memory::push(turned, entry.at)?;

            surroundings.weigh(simd, &trip.board, corner, tile);
            tile.settle::<S, TURNS>(
                pattern,
                turns,
                store.layers_mut(number)?,
                f64x8::splat(simd, slack),
            );
            self.go_outward::<S, TURNS>(simd, number, &aim, guide)?;
            if trip.board.features.intersects(Features::CROSSINGS) {
                self.cross(corner, guide)?;
            }
            if until == Until::Goal {
                let amount = |place| self.memory.store.least(place);
                self.arrival.improve(&trip, &self.octile, corner, SIDE, amount);
                ceiling = ceiling.min((self.arrival.amount - slack).next_down());
            }
        }
        Ok(())
    }

    /// Takes the steps from a settled tile into its neighbours, and queues those that gain.
    #[inline(always)]
    fn go_outward<S: Simd, const TURNS: bool>(
        &mut self,
        simd: S,
        number: Index,
        aim: &Aim<f64, S>,
        guide: Guide,
    ) -> Result<(), Error> {
        let Memory { store, frontier, pattern, tile, .. } = &mut *self.memory;
        let (far, slack) = (f64x8::splat(simd, FAR), f64x8::splat(simd, frontier.slack()));
        for (terms, &direction) in pattern.outward.iter().zip(&DIRECTIONS) {
            let neighbour = store.beside(number, direction);
            let (layers, mut gains, mut least) = (store.layers_mut(neighbour)?, [far; SIDE], far);
            for row in (0..SIDE).filter(|&row| !terms[row].is_empty()) {
                gains[row] = tile.land::<S, TURNS>(&terms[row], layers, row, slack);
                least = least.min(gains[row]);
            }
            if least.simd_lt(FAR).all_false() {
                continue;
            }
            let (corner, mut least) = (store.corner(neighbour), far);
            let mut keys = [f64x8::splat(simd, 0.0); SIDE];
            if !self.trip.goals.is_empty() {
                keys = aim.octiles::<true>(simd, corner);
            }
            for row in 0..SIDE {
                keys[row] += gains[row];
                if let Some(guide) = guide {
                    let first = (corner.0 + row) * self.trip.board.layout.stride + corner.1;
                    for col in (0..SIDE).filter(|&col| gains[row][col] < FAR) {
                        keys[row][col] =
                            keys[row][col].max(gains[row][col] + guide.to_go(first + col));
                    }
                }
                least = least.min(keys[row]);
            }
            queue(frontier, neighbour, least.reduce_min());
        }
        Ok(())
    }

    /// Takes the links, and the steps across a seam, from the cells of the tile that begins at `corner`.
    #[inline(never)]
    fn cross(&mut self, (top, left): Place, guide: Guide) -> Result<(), Error> {
        let board = self.trip.board;
        let width = SIDE.min(board.layout.cols + 1 - left);
        for first in (top..top + SIDE).map(|row| row * board.layout.stride + left) {
            for from in board.far_moves.crossings.within(first..first + width) {
                if self.amount(from) < FAR {
                    board.crossings(from).try_for_each(|step| self.take(step, guide))?;
                }
            }
        }
        Ok(())
    }

    fn take(&mut self, step @ Step { from, to, by, .. }: Step, guide: Guide) -> Result<(), Error> {
        let amount = self.leaving(from, by) + self.trip.board.weight(step);
        let was_least = amount + self.memory.frontier.slack() < self.amount(to);
        if self.offer(to, self.trip.board.model.headings_after(by), amount, guide)? && by.is_link()
        {
            memory::reserve(&mut self.memory.linked, 1)?;
            self.memory.linked.insert(to, Linked { from, by, amount, was_least });
        }
        Ok(())
    }

    /// The least amount with which the search leaves a cell by some move.
    pub(super) fn leaving(&self, at: Index, by: Move) -> f64 {
        let mut amounts = self.memory.store.amounts(self.trip.board.layout.split(at));
        match self.trip.board.model.turning.filter(|_| !by.is_link()) {
            Some(turning) if turning.is_limited() => {
                let turned =
                    (0..).zip(amounts).map(|(way, amount)| amount + turning.cost(Move(way), by));
                turned.fold(FAR, f64::min)
            }
            Some(_) => amounts.nth(by.0 as usize).expect("a layer for each move"),
            None => self.trip.board.leaving(at, self.amount(at)),
        }
    }

    pub fn next_key(&mut self) -> Result<f64, Error> {
        self.memory.frontier.next_key(self.trip.watch)
    }

    #[inline]
    pub fn amount(&self, at: Index) -> f64 {
        self.memory.store.least(self.trip.board.layout.split(at))
    }

    pub fn take_gains(&mut self, report: impl FnMut(Index, &[f64])) -> Result<(), Error> {
        self.take_gains_up_to(FAR, report)
    }

    /// Amounts above `ceiling` read as infinite.
    pub fn take_gains_up_to(
        &mut self,
        ceiling: f64,
        report: impl FnMut(Index, &[f64]),
    ) -> Result<(), Error> {
        let Memory { store, turned, .. } = &mut *self.memory;
        turned.sort_unstable();
        turned.dedup();
        let Trip { board, watch, .. } = &self.trip;
        dispatch!(Level::new(), _simd => store.read(&board.layout, turned, ceiling, watch, report))?;
        turned.clear();
        Ok(())
    }

    /// Makes room for every tile at once, which leaves no outgrown blocks with the allocator.
    pub fn reserve_all(&mut self) {
        self.memory.store.reserve_all();
    }
}
