//! A sweep's turn of one tile, and what its search keeps.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use rustc_hash::FxHashMap;

use super::aim::Aim;
use super::amount::{Amount, apart};
use super::arrival::Arrival;
use super::level::Weigher;
use super::stint::{MOST_CROSSINGS, Order, Rota, Stint, Tiled, crossings};
use super::store::Store;
use super::tile::Rows;
use super::tiles::{HEIGHT, Place};
use crate::frontier::{Lease, Reusable};
use crate::kernels::{Guide, Heuristic, Trip, Until};
use crate::model::{Board, Error, Index, Move, Octile, inlined, memory};

/// A tile's turn takes about as long as so many cells take in other kernels.
const TURN_IN_ENTRIES: u32 = 5;

/// The most cells that a tile shares.
const LONGEST_RIM: usize = 2 * (HEIGHT + <u16 as Amount>::WIDTH) - 4;

/// One search. Its methods are those of a [`Wave`](crate::kernels::Wave).
pub(crate) struct Sweep<'a, A: Amount> {
    pub trip: Trip<'a>,
    octile: Octile,
    arrival: Arrival,
    pub(super) memory: Lease<Memory<A>>,
}

#[derive(Default)]
pub(super) struct Memory<A: Amount> {
    pub store: Store<A>,
    pub rota: Rota,
    tools: (),
    /// For each cell that has gained by a link or across a seam, the last such step. Going downhill would
    /// not find a link that weighs nothing.
    pub crossed: FxHashMap<Index, Crossing>,
}

#[derive(Clone, Copy)]
pub(super) struct Crossing {
    pub from: Index,
    pub by: Move,
    /// What it gave the cell. If that has gained since, the step is not on its path.
    pub amount: f64,
}

impl<A: Amount> Reusable for Memory<A> {
    fn is_waste(&self) -> bool {
        self.store.is_waste() || self.rota.is_waste() || self.crossed.capacity() > MOST_CROSSINGS
    }
}

impl<'a, A: Amount> Sweep<'a, A> {
    pub fn new(trip: Trip<'a>) -> Result<Self, Error> {
        let mut memory = Lease::<Memory<A>>::new();
        let tiles = memory.store.reset(&trip.board.layout, 1)?;
        memory.rota.reset(tiles, trip.board.scale)?;
        memory.crossed.clear();
        let octile = trip.board.lower_bound(trip.goals);
        let mut sweep = Self { trip, octile, arrival: Arrival::NONE, memory };
        trip.starts.iter().try_for_each(|&start| sweep.seed(start, 0.0))?;
        Ok(sweep)
    }

    pub fn seed(&mut self, at: Index, amount: f64) -> Result<(), Error> {
        if amount < self.amount(at) {
            let Memory { store, rota, .. } = &mut *self.memory;
            let (place, key) = (self.trip.board.layout.split(at), amount + self.octile.to_go(at));
            rota.frontier.rewind()?;
            store.reserve_around()?;
            store.set(place, A::of(amount), |tile| rota.queue(tile, key));
        }
        Ok(())
    }

    pub fn run(
        &mut self,
        until: Until,
        ceiling: f64,
        guide: Guide,
    ) -> Result<Option<Index>, Error> {
        self.follow(Order { until, ceiling: ceiling.min(greatest_key::<A>()), guide })?;
        Ok(self.arrival.within(ceiling.min(A::FAR.into().next_down())))
    }

    pub fn next_key(&mut self) -> Result<f64, Error> {
        self.memory.rota.frontier.next_key(self.trip.watch)
    }

    #[inline]
    pub fn amount(&self, at: Index) -> f64 {
        self.memory.store.at(self.trip.board.layout.split(at)).into()
    }

    /// What the amounts of a row are `worth`.
    pub fn read_row(&self, row: usize, worth: impl Fn(A) -> f64, costs: &mut [f64]) {
        dispatch!(Level::new(), _simd => self.memory.store.read_row(row + 1, worth, costs));
    }

    pub fn take_gains(&mut self, report: impl FnMut(Index, &[f64])) -> Result<(), Error> {
        self.read(A::into, report)
    }

    /// Like [`take_gains`](Self::take_gains), with each amount as what it is `worth`.
    pub(super) fn read(
        &mut self,
        worth: impl Fn(A) -> f64,
        report: impl FnMut(Index, &[f64]),
    ) -> Result<(), Error> {
        let Memory { store, rota, .. } = &mut *self.memory;
        let Trip { board, watch, .. } = &self.trip;
        dispatch!(Level::new(), _simd => store.read(&board.layout, rota.sorted(), watch, worth, report))?;
        rota.turned.clear();
        Ok(())
    }

    pub fn reserve_all(&mut self) {
        self.memory.store.reserve_all(&self.trip.board.layout);
    }

    /// Whether each amount is less than `limit`, or `FAR`.
    pub(super) fn stays_below(&self, limit: A) -> bool {
        dispatch!(Level::new(), simd => self.memory.store.stays_below(simd, limit))
    }
}

impl<A: Amount> Tiled<A, 1> for Sweep<'_, A> {
    type Tools = ();

    fn fit((): &mut (), _: &Board) {}

    fn stint<'s>(&'s mut self, order: Order<'s>) -> (Stint<'s, A, 1>, &'s mut ()) {
        let Self { trip, octile, arrival, memory } = self;
        let Memory { store, rota, tools, .. } = &mut **memory;
        (Stint::of_all(trip, octile, order, arrival, rota, store), tools)
    }

    #[inline(never)]
    fn turns(stint: &mut Stint<A, 1>, (): &mut ()) -> Result<Option<Place>, Error> {
        if stint.trip.board.model.diagonal.is_some() {
            dispatch!(Level::new(), simd => turns::<_, _, true>(simd, stint))
        } else {
            dispatch!(Level::new(), simd => turns::<_, _, false>(simd, stint))
        }
    }

    fn cross(&mut self, corner: Place, guide: Guide) -> Result<(), Error> {
        let (board, Memory { store, rota, crossed, .. }) = (&self.trip.board, &mut *self.memory);
        let to_go = |at| guide.map_or(0.0, |guide| guide.to_go(at)).max(self.octile.to_go(at));
        for from in crossings(board, corner, A::WIDTH) {
            let before: f64 = store.at(board.layout.split(from)).into();
            if before >= A::FAR.into() {
                continue;
            }
            for step in board.crossings(from) {
                let place = board.layout.split(step.to);
                let amount = A::of((before + board.weight(step)).min(A::FAR.into()));
                if amount.into() + rota.frontier.slack() < store.at(place).into() {
                    store.reserve_around()?;
                    memory::reserve(crossed, 1)?;
                    crossed.insert(step.to, Crossing { from, by: step.by, amount: amount.into() });
                    let key = raised::<A>(amount, amount.into() + to_go(step.to));
                    store.set(place, amount, |tile| rota.queue(tile, key.into()));
                }
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn turns<A: Amount, S: Simd, const EIGHT: bool>(
    simd: S,
    stint: &mut Stint<A, 1>,
) -> Result<Option<Place>, Error> {
    let (trip, guide) = (stint.trip, stint.order.guide);
    let far = A::Row::splat(simd, A::FAR);
    let margin = A::Row::splat(simd, A::of(stint.rota.frontier.slack()));
    let (weigher, aim) = (Weigher::<A>::new(&trip.board), Aim::<A, S>::new(simd, stint.octile));
    while let Some((tile, corner)) = stint.next(TURN_IN_ENTRIES)? {
        let stored = &mut stint.tiles.blocks_mut(tile)[0];
        let mut amounts = [far; HEIGHT];
        for row in 0..HEIGHT {
            amounts[row] = A::Row::load_array(simd, stored[row]);
        }
        let weights = apart!(simd, weigher.tile::<S, EIGHT>(simd, &trip.board, corner));
        apart!(simd, weights.settle(&mut amounts, margin));

        // A cell that has not gained gets no key.
        let mut keys = apart!(simd, aim.octiles::<EIGHT>(simd, corner));
        for row in 0..HEIGHT {
            let before = A::Row::load_array(simd, stored[row]);
            let gained = A::plus(amounts[row], margin).simd_lt(before);
            stored[row] = gained.select(amounts[row], before).to_array();
            keys[row] = gained.select(A::plus(amounts[row], keys[row]), far);
        }
        if let Some(guide) = guide.filter(|_| EIGHT || !A::IS_WHOLE) {
            let (mut places, mut cells, mut count) = ([(0, 0); LONGEST_RIM], [0; LONGEST_RIM], 0);
            for place @ (row, col) in rim::<A>() {
                places[count] = place;
                cells[count] = (corner.0 + row) * trip.board.layout.stride + corner.1 + col;
                count += usize::from(keys[row][col] < A::FAR);
            }
            let mut to_go = [0.0; LONGEST_RIM];
            guide.to_go_each(&cells[..count], &mut to_go[..count]);
            for (&(row, col), to_go) in places[..count].iter().zip(to_go) {
                keys[row][col] = raised::<A>(keys[row][col], amounts[row][col].into() + to_go);
            }
        }
        apart!(simd, wake::<A, S>(tile, &keys, stint));
        if stint.finish(tile, corner, 1) {
            return Ok(Some(corner));
        }
    }
    Ok(None)
}

/// Queues each neighbour that shares a cell with a key.
#[inline(always)]
fn wake<A: Amount, S: Simd>(
    tile: Index,
    keys: &Rows<A, S>,
    Stint { tiles, layout, rota, .. }: &mut Stint<A, 1>,
) {
    let (top, bottom, last) = (keys[0], keys[HEIGHT - 1], A::WIDTH - 1);
    let mut columns = top;
    for &row in keys {
        columns = columns.min(row);
    }
    let mut wake = inlined(
        #[inline(always)]
        |direction: [i8; 2], key: A| {
            if key < A::FAR {
                rota.queue(tiles.share(layout, tile, direction), key.into());
            }
        },
    );
    wake([-1, 0], top.reduce_min());
    wake([1, 0], bottom.reduce_min());
    wake([0, -1], columns[0]);
    wake([0, 1], columns[last]);
    wake([-1, -1], top[0]);
    wake([-1, 1], top[last]);
    wake([1, -1], bottom[0]);
    wake([1, 1], bottom[last]);
}

/// The greatest key that gets a turn. The one above it is for cells that a guide rules out, which must
/// still be shared.
#[inline(always)]
fn greatest_key<A: Amount>() -> f64 {
    if A::IS_WHOLE { A::FAR.into() - 2.0 } else { f64::MAX.next_down() }
}

/// A key, raised to what a guide gives.
#[inline(always)]
fn raised<A: Amount>(key: A, guided: f64) -> A {
    let ruled_out = if A::IS_WHOLE { A::FAR.into() - 1.0 } else { f64::MAX };
    A::of(if guided.is_finite() {
        guided.max(key.into()).min(greatest_key::<A>())
    } else {
        ruled_out
    })
}

/// The places in a tile that it shares.
fn rim<A: Amount>() -> impl Iterator<Item = Place> {
    let sides = (1..HEIGHT - 1).flat_map(|row| [(row, 0), (row, A::WIDTH - 1)]);
    (0..A::WIDTH).flat_map(|col| [(0, col), (HEIGHT - 1, col)]).chain(sides)
}
