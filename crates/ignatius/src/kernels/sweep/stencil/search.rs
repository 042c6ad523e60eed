//! A stencil sweep's turn of one tile, and what its search keeps.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x8};
use rustc_hash::FxHashMap;

use super::store::{SIDE, Store};
use super::terms::Pattern;
use super::tile::{Tile, Turns};
use super::weights::Surroundings;
use crate::frontier::{Lease, Reusable};
use crate::kernels::sweep::aim::Aim;
use crate::kernels::sweep::arrival::Arrival;
use crate::kernels::sweep::stint::{MOST_CROSSINGS, Order, Rota, Stint, Tiled, crossings};
use crate::kernels::sweep::tiles::Place;
use crate::kernels::{Guide, Heuristic, Trip, Until};
use crate::model::{Board, DIRECTIONS, Error, Index, Move, Octile, Step, memory};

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
    pub rota: Rota,
    /// For each cell that has gained by a link, the last one. Going downhill would not find a link that
    /// weighs nothing. Under a gauge, a start that begins above 0 is here too, with no move.
    pub linked: FxHashMap<Index, Linked>,
    pub tools: Tools,
}

#[derive(Default)]
pub(in crate::kernels::sweep) struct Tools {
    pub(super) pattern: Pattern,
    turns: Turns,
    pub(super) surroundings: Surroundings,
    pub(super) tile: Tile,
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
        self.store.is_waste() || self.rota.is_waste() || self.linked.capacity() > MOST_CROSSINGS
    }
}

impl Reusable for Tools {
    fn is_waste(&self) -> bool {
        false
    }
}

impl<'a> Stencil<'a> {
    pub fn new(trip: Trip<'a>) -> Result<Self, Error> {
        let (board, mut memory) = (&trip.board, Lease::<Memory>::new());
        let tiles = memory.store.reset(&board.layout, board.model.headings())?;
        memory.rota.reset(tiles, board.scale)?;
        memory.linked.clear();
        Self::fit(&mut memory.tools, board);
        let octile = board.lower_bound(trip.goals);
        let mut stencil = Self { trip, octile, arrival: Arrival::NONE, memory };
        trip.starts.iter().try_for_each(|&start| stencil.seed(start, 0.0))?;
        Ok(stencil)
    }

    pub fn seed(&mut self, at: Index, amount: f64) -> Result<(), Error> {
        self.memory.rota.frontier.rewind()?;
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
        let Memory { store, rota, .. } = &mut *self.memory;
        let (row, col) = self.trip.board.layout.split(at);
        let (tile, mut gains) = (store.tile((row, col)), false);
        store.reserve_around()?;
        for layer in &mut store.blocks_mut(tile)[layers] {
            let stored = &mut layer[row % SIDE][col % SIDE];
            if amount + rota.frontier.slack() < *stored {
                (*stored, gains) = (amount, true);
            }
        }
        if gains {
            rota.queue(tile, key);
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
        self.follow(Order { until, ceiling, guide })?;
        Ok(self.arrival.within(ceiling.min(f64::MAX)))
    }

    fn take(&mut self, step @ Step { from, to, by, .. }: Step, guide: Guide) -> Result<(), Error> {
        let amount = self.leaving(from, by) + self.trip.board.weight(step);
        let was_least = amount + self.memory.rota.frontier.slack() < self.amount(to);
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
        self.memory.rota.frontier.next_key(self.trip.watch)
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
        let Memory { store, rota, .. } = &mut *self.memory;
        let Trip { board, watch, .. } = &self.trip;
        dispatch!(Level::new(), _simd => store.read(&board.layout, rota.sorted(), ceiling, watch, report))?;
        rota.turned.clear();
        Ok(())
    }

    /// Amounts above `ceiling` read as infinite.
    pub fn read_row(&self, row: usize, ceiling: f64, amounts: &mut [f64]) {
        dispatch!(Level::new(), _simd => self.memory.store.read_row(row + 1, ceiling, amounts));
    }

    pub fn reserve_all(&mut self) {
        self.memory.store.reserve_all(&self.trip.board.layout);
    }
}

impl Tiled<f64, 0> for Stencil<'_> {
    type Tools = Tools;

    fn fit(tools: &mut Tools, board: &Board) {
        tools.pattern.fit(board);
        tools.turns.fit(board);
    }

    fn stint<'s>(&'s mut self, order: Order<'s>) -> (Stint<'s, f64, 0>, &'s mut Tools) {
        let Self { trip, octile, arrival, memory } = self;
        let Memory { store, rota, tools, .. } = &mut **memory;
        (Stint::of_all(trip, octile, order, arrival, rota, store), tools)
    }

    #[inline(never)]
    fn turns(stint: &mut Stint<f64, 0>, tools: &mut Tools) -> Result<Option<Place>, Error> {
        if stint.trip.board.model.turning.is_some() {
            dispatch!(Level::new(), simd => turns::<_, true>(simd, stint, tools))
        } else {
            dispatch!(Level::new(), simd => turns::<_, false>(simd, stint, tools))
        }
    }

    fn cross(&mut self, corner: Place, guide: Guide) -> Result<(), Error> {
        let board = self.trip.board;
        for from in crossings(&board, corner, SIDE) {
            if self.amount(from) < FAR {
                board.crossings(from).try_for_each(|step| self.take(step, guide))?;
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn turns<S: Simd, const TURNS: bool>(
    simd: S,
    stint: &mut Stint<f64, 0>,
    tools: &mut Tools,
) -> Result<Option<Place>, Error> {
    let (board, aim) = (&stint.trip.board, Aim::<f64, S>::new(simd, stint.octile));
    let slack = f64x8::splat(simd, stint.rota.frontier.slack());
    let depth = if TURNS { board.model.headings() } else { 1 };
    // A turn takes about as long as a cell for each move takes in other kernels.
    while let Some((number, corner)) = stint.next(board.model.directions as u32)? {
        let Tools { pattern, turns, surroundings, tile } = tools;
        surroundings.weigh(simd, board, corner, tile);
        tile.settle::<S, TURNS>(
            pattern,
            turns,
            &mut stint.tiles.blocks_mut(number)[..depth],
            slack,
        );
        go_outward::<S, TURNS>(stint, tools, number, &aim, slack);
        if stint.finish(number, corner, depth) {
            return Ok(Some(corner));
        }
    }
    Ok(None)
}

/// Takes the steps from a settled tile into its neighbours, and queues those that gain.
#[inline(always)]
fn go_outward<S: Simd, const TURNS: bool>(
    Stint { trip, order, rota, layout, tiles, .. }: &mut Stint<f64, 0>,
    Tools { pattern, tile, .. }: &Tools,
    number: Index,
    aim: &Aim<f64, S>,
    slack: f64x8<S>,
) {
    let (simd, far) = (slack.simd, f64x8::splat(slack.simd, FAR));
    for (terms, &direction) in pattern.outward.iter().zip(&DIRECTIONS) {
        let neighbour = layout.shifted(number, direction);
        let (layers, mut gains, mut least) = (tiles.blocks_mut(neighbour), [far; SIDE], far);
        for row in (0..SIDE).filter(|&row| !terms[row].is_empty()) {
            gains[row] = tile.land::<S, TURNS>(&terms[row], layers, row, slack);
            least = least.min(gains[row]);
        }
        if least.simd_lt(FAR).all_false() {
            continue;
        }
        let (corner, mut least) = (Store::corner(layout, neighbour), far);
        let mut keys = [f64x8::splat(simd, 0.0); SIDE];
        if !trip.goals.is_empty() {
            keys = aim.octiles::<true>(simd, corner);
        }
        for row in 0..SIDE {
            keys[row] += gains[row];
            if let Some(guide) = order.guide {
                let first = (corner.0 + row) * trip.board.layout.stride + corner.1;
                for col in (0..SIDE).filter(|&col| gains[row][col] < FAR) {
                    keys[row][col] = keys[row][col].max(gains[row][col] + guide.to_go(first + col));
                }
            }
            least = least.min(keys[row]);
        }
        rota.queue(neighbour, least.reduce_min());
    }
}
