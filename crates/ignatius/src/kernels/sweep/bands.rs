//! A flood of a large map, shared among the cores.
//!
//! The map is cut into bands of tiles. In a *round*, each band takes its turns up to one key, apart from the
//! others. A tile on a band's edge would write to the next band, so it is put off, and the next round cuts
//! the map elsewhere. Turns may come in any order, since a tile that gains is always queued again.
//!
//! The bands and the rounds depend on the map alone, so the amounts are the same to the last bit on any
//! number of cores. One core gains too, since a band's part of the wave stays in its cache.

use super::amount::Amount;
use super::arrival::Arrival;
use super::stint::{Order, Rota, Stint, Tiled};
use super::tiles::{Band, Lent, Place};
use crate::frontier::{Lease, cores};
use crate::model::{Error, Index, memory};

/// The rows of tiles in a band. With fewer than 6, a tile could lie on an edge in both cuts.
const BAND_ROWS: usize = if cfg!(test) { 6 } else { 32 };
/// With fewer tiles waiting, the wave is too narrow to share.
const LEAST_WAITING: usize = if cfg!(test) { 4 } else { 128 };

/// The wave goes about so many tiles further in two rounds. More would waste turns beside the bands' edges.
const TURNS_A_WAITING_TILE: f64 = 6.0;

/// One band's part in a round.
struct Part<'a, A: Amount> {
    band: Option<Band<'a, A>>,
    /// Tiles with their keys: before the round, those that are due, and after it, those that still wait.
    waiting: Vec<(u32, f64)>,
    turned: Vec<u32>,
    /// The corners of the tiles whose crossings are still to be taken.
    crossings: Vec<Place>,
}

/// The trip must have no goals, and its tiles must be in order.
pub(super) fn follow<A: Amount, const OVERLAP: usize, T: Tiled<A, OVERLAP>>(
    search: &mut T,
    order: Order,
) -> Result<(), Error> {
    let (mut hands, mut advance) = (Vec::new(), search.stint(order).0.trip.board.scale.typical);
    loop {
        let (Stint { trip, rota, layout, .. }, _) = search.stint(order);
        let key = rota.frontier.next_key(trip.watch)?;
        if key > order.ceiling.min(f64::MAX) {
            return Ok(());
        }
        let (waiting, turned) = (rota.frontier.len(), rota.turned.len());
        let order = Order { ceiling: order.ceiling.min(key + advance), ..order };
        if waiting < LEAST_WAITING {
            search.follow_alone(order)?;
        } else {
            let len = BAND_ROWS * layout.stride;
            for cuts in [[len, len], [len / 2, len]] {
                for corner in round::<A, OVERLAP, T>(search.stint(order).0, cuts, &mut hands)? {
                    search.cross(corner, None)?;
                }
            }
        }
        let turns = search.stint(order).0.rota.turned.len() - turned;
        // What a tile costs to cross differs from place to place.
        let wanted = TURNS_A_WAITING_TILE * waiting.max(LEAST_WAITING / 4) as f64;
        advance = (advance * (wanted / turns as f64).clamp(0.25, 2.0)).min(f64::MAX);
    }
}

/// Returns the corners of the tiles whose crossings are to be taken. `hands` has what each thread works with.
fn round<A: Amount, const OVERLAP: usize, T: Tiled<A, OVERLAP>>(
    Stint { trip, octile, order, rota, layout, tiles, .. }: Stint<A, OVERLAP>,
    [first_len, len]: [usize; 2],
    hands: &mut Vec<(Lease<Rota>, Lease<T::Tools>)>,
) -> Result<Vec<Place>, Error> {
    let Lent::All(tiles) = tiles else { unreachable!("a band is not cut again") };
    let part = |band| Part { band: Some(band), waiting: vec![], turned: vec![], crossings: vec![] };
    let mut parts = Vec::from_iter(tiles.bands(first_len, len).map(part));
    while let Some(entry) = rota.frontier.take_up_to(order.ceiling, trip.watch)? {
        rota.frontier.set_best(entry.at as Index, f64::INFINITY);
        let number = (entry.at as Index + len - first_len) / len;
        memory::push(&mut parts[number].waiting, (entry.at, entry.key))?;
    }
    parts.retain(|part| !part.waiting.is_empty());
    // The largest first, so that the threads end together.
    parts.sort_by_key(|part| std::cmp::Reverse(part.waiting.len()));

    let (ceiling, until) = (order.ceiling, order.until);
    let hand = || {
        let mut tools = Lease::new();
        T::fit(&mut tools, &trip.board);
        (Lease::new(), tools)
    };
    cores::share(&mut parts, hands, hand, |part, (rota, tools)| {
        let rota: &mut Rota = rota;
        rota.reset(layout.len(), trip.board.scale)?;
        part.waiting.drain(..).for_each(|(tile, key)| rota.queue(tile as Index, key));
        let tiles = Lent::Band(part.band.take().expect("one stint a round"));
        let (order, mut arrival) = (Order { until, ceiling, guide: None }, Arrival::NONE);
        let mut stint = Stint { trip, octile, order, arrival: &mut arrival, rota, layout, tiles };
        while let Some(corner) = T::turns(&mut stint, tools)? {
            memory::push(&mut part.crossings, corner)?;
        }
        while let Some(entry) = rota.frontier.take(trip.watch)? {
            memory::push(&mut part.waiting, (entry.at, entry.key))?;
        }
        memory::extend(&mut part.waiting, &rota.put_off)?;
        Ok(memory::extend(&mut part.turned, &rota.turned)?)
    })?;

    let mut crossings = Vec::new();
    rota.frontier.rewind()?;
    for part in parts {
        part.waiting.into_iter().for_each(|(tile, key)| rota.queue(tile as Index, key));
        memory::extend(&mut rota.turned, &part.turned)?;
        memory::extend(&mut crossings, &part.crossings)?;
    }
    Ok(crossings)
}
