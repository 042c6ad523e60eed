//! The order in which tiles take their turns, for both kinds of sweep.

use std::ops::Range;

use super::amount::Amount;
use super::arrival::Arrival;
use super::bands;
use super::tiles::{HEIGHT, Lent, Place, Tiles};
use crate::frontier::{Frontier, ROOT, Reusable, Ties};
use crate::kernels::{Guide, Trip, Until};
use crate::model::{Board, Error, Features, Index, Layout, Octile, OutOfMemory, Scale, memory};

/// A larger table of crossings would be slow to clear for a short search.
pub(super) const MOST_CROSSINGS: usize = 1 << 14;

/// A search over tiles.
pub(super) trait Tiled<A: Amount, const OVERLAP: usize>: Sized {
    /// What a thread needs for a turn.
    type Tools: Reusable;

    fn fit(tools: &mut Self::Tools, board: &Board);

    /// A stint over all the tiles.
    fn stint<'s>(&'s mut self, order: Order<'s>) -> (Stint<'s, A, OVERLAP>, &'s mut Self::Tools);

    /// Gives each tile that is due its turn. It breaks off after one that has crossings, and returns its corner.
    fn turns(
        stint: &mut Stint<A, OVERLAP>,
        tools: &mut Self::Tools,
    ) -> Result<Option<Place>, Error>;

    /// Takes the links, and the steps across a seam, from the cells of the tile that begins at `corner`.
    fn cross(&mut self, corner: Place, guide: Guide) -> Result<(), Error>;

    fn follow(&mut self, order: Order) -> Result<(), Error> {
        let (Stint { trip, tiles, .. }, _) = self.stint(order);
        let is_in_order = matches!(tiles, Lent::All(all) if all.is_in_order);
        if is_in_order && trip.goals.is_empty() && order.guide.is_none() {
            bands::follow(self, order)
        } else {
            self.follow_alone(order)
        }
    }

    fn follow_alone(&mut self, mut order: Order) -> Result<(), Error> {
        loop {
            let (mut stint, tools) = self.stint(order);
            let Some(corner) = Self::turns(&mut stint, tools)? else { return Ok(()) };
            order = Order { ceiling: stint.order.ceiling, ..order };
            self.cross(corner, order.guide)?;
        }
    }
}

/// How far a search is to go.
#[derive(Clone, Copy)]
pub(super) struct Order<'a> {
    pub until: Until,
    pub ceiling: f64,
    pub guide: Guide<'a>,
}

/// The tiles that wait for a turn, and those that have had one.
#[derive(Default)]
pub(super) struct Rota {
    /// Each tile has the least key among the cells that have gained since its turn.
    pub frontier: Frontier,
    /// Since the last reading.
    pub turned: Vec<u32>,
    /// Tiles that were due, but lie on the edge of a band, with their keys.
    pub put_off: Vec<(u32, f64)>,
}

impl Reusable for Rota {
    fn is_waste(&self) -> bool {
        self.frontier.is_waste()
    }
}

/// For a search that needs no tools.
impl Reusable for () {
    fn is_waste(&self) -> bool {
        true
    }
}

impl Rota {
    pub fn reset(&mut self, tiles: usize, scale: Scale) -> Result<(), OutOfMemory> {
        self.turned.clear();
        self.put_off.clear();
        self.frontier.reset(tiles, scale, Ties::Newest)
    }

    /// A tile has no amount or parent of its own, so the frontier keeps its key in place of an amount.
    #[inline(always)]
    pub fn queue(&mut self, tile: Index, key: f64) {
        self.frontier.offer(tile, key, ROOT, || 0.0);
    }

    /// The tiles that have had a turn, in order and once each.
    pub fn sorted(&mut self) -> &[u32] {
        self.turned.sort_unstable();
        self.turned.dedup();
        &self.turned
    }
}

/// One thread's run of turns.
pub(super) struct Stint<'s, A: Amount, const OVERLAP: usize> {
    pub trip: &'s Trip<'s>,
    pub octile: &'s Octile,
    pub order: Order<'s>,
    pub arrival: &'s mut Arrival,
    pub rota: &'s mut Rota,
    /// That of the tiles.
    pub layout: Layout,
    pub tiles: Lent<'s, A, OVERLAP>,
}

impl<'s, A: Amount, const OVERLAP: usize> Stint<'s, A, OVERLAP> {
    #[inline]
    pub fn of_all(
        trip: &'s Trip,
        octile: &'s Octile,
        order: Order<'s>,
        arrival: &'s mut Arrival,
        rota: &'s mut Rota,
        tiles: &'s mut Tiles<A, OVERLAP>,
    ) -> Self {
        Self { trip, octile, order, arrival, rota, layout: tiles.layout, tiles: Lent::All(tiles) }
    }

    /// The next tile that is due, and its first cell. Its turn takes about as long as so many `entries` in
    /// other kernels.
    #[inline(always)]
    pub fn next(&mut self, entries: u32) -> Result<Option<(Index, Place)>, Error> {
        let Rota { frontier, turned, put_off } = &mut *self.rota;
        while let Some(entry) = frontier.take_up_to(self.order.ceiling, self.trip.watch)? {
            let tile = entry.at as Index;
            match &mut self.tiles {
                Lent::All(all) => all.reserve_around()?,
                Lent::Band(band) if inner(&band.tiles, &self.layout).contains(&tile) => {}
                Lent::Band(_) => {
                    memory::push(put_off, (entry.at, entry.key))?;
                    continue;
                }
            }
            frontier.set_best(tile, f64::INFINITY);
            frontier.charge(entries);
            memory::push(turned, entry.at)?;
            return Ok(Some((tile, Tiles::<A, OVERLAP>::corner(&self.layout, tile))));
        }
        Ok(None)
    }

    /// Notes any goal in a tile that has had its turn. Returns whether the tile has crossings.
    #[inline(always)]
    pub fn finish(&mut self, tile: Index, corner @ (top, left): Place, depth: usize) -> bool {
        if self.order.until == Until::Goal {
            let (tiles, width) = (&mut self.tiles, width_in_map(&self.trip.board, left, A::WIDTH));
            self.arrival.improve(self.trip, self.octile, corner, width, |(row, col)| {
                let blocks = tiles.blocks_mut(tile)[..depth].iter();
                blocks
                    .map(|block| block[row - top][col - left].into())
                    .fold(f64::INFINITY, f64::min)
            });
            self.stop_short_of_arrival();
        }
        let board = &self.trip.board;
        board.features.intersects(Features::CROSSINGS)
            && crossings(board, corner, A::WIDTH).next().is_some()
    }

    /// Nothing dearer than a goal that has been reached needs a turn.
    #[inline(always)]
    fn stop_short_of_arrival(&mut self) {
        let less = (self.arrival.amount - self.rota.frontier.slack()).next_down();
        self.order.ceiling = self.order.ceiling.min(less);
    }
}

/// Those of some tiles whose neighbours are all among them.
#[inline(always)]
fn inner(tiles: &Range<Index>, layout: &Layout) -> Range<Index> {
    tiles.start + layout.stride + 1..tiles.end.saturating_sub(layout.stride + 1)
}

/// A tile's lanes past the map's edge would be the first cells of the next row.
#[inline(always)]
fn width_in_map(board: &Board, left: usize, width: usize) -> usize {
    width.min(board.layout.cols + 1 - left)
}

/// The cells of a tile that have a link, or a step across a seam.
#[inline(always)]
pub(super) fn crossings(
    board: &Board,
    (top, left): Place,
    width: usize,
) -> impl Iterator<Item = Index> {
    let width = width_in_map(board, left, width);
    let firsts = (top..top + HEIGHT).map(move |row| row * board.layout.stride + left);
    firsts.flat_map(move |first| board.far_moves.crossings.within(first..first + width))
}
