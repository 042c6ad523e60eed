//! The order in which tiles take their turns.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use rustc_hash::FxHashMap;

use super::aim::Aim;
use super::amount::{Amount, apart};
use super::arrival::Arrival;
use super::level::Weigher;
use super::store::{HEIGHT, Place, Store};
use super::tile::Rows;
use crate::frontier::{Frontier, Lease, ROOT, Reusable, Ties};
use crate::kernels::{Guide, Heuristic, Trip, Until};
use crate::model::{Error, Features, Index, Move, Octile, inlined, memory};

/// A tile's turn takes about as long as so many cells take in other kernels.
const TURN_IN_ENTRIES: u32 = 5;

/// A larger table of crossings would be slow to clear for a short search.
pub(super) const MOST_CROSSINGS: usize = 1 << 14;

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
    /// Holds tiles, each with the least key among the cells that have gained since its turn.
    frontier: Frontier,
    /// The tiles that have had a turn since the last reading.
    pub turned: Vec<u32>,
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
        self.store.is_waste()
            || self.frontier.is_waste()
            || self.crossed.capacity() > MOST_CROSSINGS
    }
}

impl<'a, A: Amount> Sweep<'a, A> {
    pub fn new(trip: Trip<'a>) -> Result<Self, Error> {
        let mut memory = Lease::<Memory<A>>::new();
        let tiles = memory.store.reset(&trip.board.layout)?;
        memory.frontier.reset(tiles, trip.board.scale, Ties::Newest)?;
        memory.turned.clear();
        memory.crossed.clear();
        let octile = trip.board.lower_bound(trip.goals);
        let mut sweep = Self { trip, octile, arrival: Arrival::NONE, memory };
        trip.starts.iter().try_for_each(|&start| sweep.seed(start, 0.0))?;
        Ok(sweep)
    }

    pub fn seed(&mut self, at: Index, amount: f64) -> Result<(), Error> {
        if amount < self.amount(at) {
            let Memory { store, frontier, .. } = &mut *self.memory;
            let (place, key) = (self.trip.board.layout.split(at), amount + self.octile.to_go(at));
            frontier.rewind()?;
            store.reserve_around()?;
            store.set(place, A::of(amount), |tile| queue(frontier, tile, key));
        }
        Ok(())
    }

    pub fn run(
        &mut self,
        until: Until,
        ceiling: f64,
        guide: Guide,
    ) -> Result<Option<Index>, Error> {
        if self.trip.board.model.diagonal.is_some() {
            dispatch!(Level::new(), simd => self.turns::<_, true>(simd, until, ceiling, guide))?;
        } else {
            dispatch!(Level::new(), simd => self.turns::<_, false>(simd, until, ceiling, guide))?;
        }
        Ok(self.arrival.within(ceiling.min(A::FAR.into().next_down())))
    }

    #[inline(always)]
    fn turns<S: Simd, const EIGHT: bool>(
        &mut self,
        simd: S,
        until: Until,
        mut ceiling: f64,
        guide: Guide,
    ) -> Result<(), Error> {
        let Self { trip, octile, arrival, memory } = self;
        let Memory { store, frontier, turned, crossed } = &mut **memory;
        let has_crossings = trip.board.features.intersects(Features::CROSSINGS);
        let (far, slack) = (A::Row::splat(simd, A::FAR), frontier.slack());
        let margin = A::Row::splat(simd, A::of(slack));
        let (weigher, aim) = (Weigher::<A>::new(&trip.board), Aim::<A, S>::new(simd, octile));
        ceiling = ceiling.min(greatest_key::<A>());
        while let Some(entry) = frontier.take_up_to(ceiling, trip.watch)? {
            let tile = entry.at as Index;
            frontier.set_best(tile, f64::INFINITY);
            frontier.charge(TURN_IN_ENTRIES);
            memory::push(turned, entry.at)?;
            store.reserve_around()?;

            let (corner, stored) = (store.corner(tile), store.amounts(tile));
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
                for (row, col) in rim::<A>() {
                    if keys[row][col] < A::FAR {
                        let at = (corner.0 + row) * trip.board.layout.stride + corner.1 + col;
                        let key = amounts[row][col].into() + guide.to_go(at);
                        keys[row][col] = raised::<A>(keys[row][col], key);
                    }
                }
            }
            apart!(simd, wake::<A, S>(tile, &keys, store, frontier));
            if has_crossings {
                let to_go = |at| guide.map_or(0.0, |guide| guide.to_go(at)).max(octile.to_go(at));
                cross(trip, corner, &to_go, store, frontier, crossed)?;
            }
            if until == Until::Goal {
                arrival.improve(trip, octile, corner, A::WIDTH, |place| store.at(place).into());
                ceiling = ceiling.min((arrival.amount - slack).next_down());
            }
        }
        Ok(())
    }

    pub fn next_key(&mut self) -> Result<f64, Error> {
        self.memory.frontier.next_key(self.trip.watch)
    }

    #[inline]
    pub fn amount(&self, at: Index) -> f64 {
        self.memory.store.at(self.trip.board.layout.split(at)).into()
    }

    pub fn read_row(&self, row: usize, amounts: &mut [A]) {
        self.memory.store.read_row(row + 1, amounts);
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
        let Memory { store, turned, .. } = &mut *self.memory;
        turned.sort_unstable();
        turned.dedup();
        let Trip { board, watch, .. } = &self.trip;
        dispatch!(Level::new(), _simd => store.read(&board.layout, turned, watch, worth, report))?;
        turned.clear();
        Ok(())
    }

    /// Makes room for every tile at once, which leaves no outgrown blocks with the allocator.
    pub fn reserve_all(&mut self) {
        self.memory.store.reserve_all();
    }

    /// Whether each amount is less than `limit`, or `FAR`.
    pub(super) fn stays_below(&self, limit: A) -> bool {
        dispatch!(Level::new(), simd => self.memory.store.stays_below(simd, limit))
    }
}

/// A tile has no amount or parent of its own, so the frontier keeps its key in place of an amount.
#[inline(always)]
pub(super) fn queue(frontier: &mut Frontier, tile: Index, key: f64) {
    frontier.offer(tile, key, ROOT, || 0.0);
}

/// Queues each neighbour that shares a cell with a key.
#[inline(always)]
fn wake<A: Amount, S: Simd>(
    tile: Index,
    keys: &Rows<A, S>,
    store: &mut Store<A>,
    frontier: &mut Frontier,
) {
    let (top, bottom, last) = (keys[0], keys[HEIGHT - 1], A::WIDTH - 1);
    let mut columns = top;
    for &row in keys {
        columns = columns.min(row);
    }
    let mut wake = inlined(
        #[inline(always)]
        |direction: [isize; 2], key: A| {
            if key < A::FAR {
                queue(frontier, store.share(tile, direction), key.into());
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

/// Takes the links, and the steps across a seam, from the cells of the tile that begins at `corner`.
#[inline(never)]
fn cross<A: Amount>(
    Trip { board, .. }: &Trip,
    (top, left): Place,
    to_go: &dyn Fn(Index) -> f64,
    store: &mut Store<A>,
    frontier: &mut Frontier,
    crossed: &mut FxHashMap<Index, Crossing>,
) -> Result<(), Error> {
    let layout = board.layout;
    let width = A::WIDTH.min(layout.cols + 1 - left);
    for first in (top..top + HEIGHT).map(|row| row * layout.stride + left) {
        for from in board.far_moves.crossings.within(first..first + width) {
            let before: f64 = store.at(layout.split(from)).into();
            if before >= A::FAR.into() {
                continue;
            }
            for step in board.crossings(from) {
                let place = layout.split(step.to);
                let amount = A::of((before + board.weight(step)).min(A::FAR.into()));
                if amount.into() + frontier.slack() < store.at(place).into() {
                    store.reserve_around()?;
                    memory::reserve(crossed, 1)?;
                    crossed.insert(step.to, Crossing { from, by: step.by, amount: amount.into() });
                    let key = raised::<A>(amount, amount.into() + to_go(step.to));
                    store.set(place, amount, |tile| queue(frontier, tile, key.into()));
                }
            }
        }
    }
    Ok(())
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
