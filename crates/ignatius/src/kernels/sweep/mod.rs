//! Sweeps: routes and fields with no budget, at a row of cells to each vector instruction.
//!
//! This is A* over tiles of 8 rows by 8 or 16 columns. A tile's turn takes every step inside it
//! until none gains. Where that lowers a cell that a neighbour shares, the neighbour is queued, with
//! the cell's amount plus its heuristic as the key.
//!
//! It is exact because any step that could still gain leaves such a cell, so nothing cheaper than
//! the first key in the queue remains to be found. With a consistent heuristic, that key's cell has
//! its least amount, so a tile has at most one turn for each cell on its rim. Most take one or two.
//!
//! Links and steps across a seam lie in no tile. After its turn, a tile takes them one by one.
//!
//! The narrower the type that a sweep counts in, the more cells a vector holds. So [`route`] and
//! [`flood`] try 16 bits, then 32, and count in `f64` only if those cannot hold the answer. For a route,
//! a diagonal's length is taken as a ratio of whole numbers.
//!
//! These know the eight neighbours, on level ground with square cells. All else is for a [`stencil`].

mod aim;
mod amount;
mod arrival;
mod bands;
mod level;
mod paths;
mod search;
pub(crate) mod stencil;
mod stint;
mod store;
mod tile;
mod tiles;

use super::{Guide, Heuristic, RowReader, Trip, Until};
use crate::model::{Board, Error, Features, Index, Path};
use amount::Amount;
pub(crate) use search::Sweep;
use tiles::HEIGHT;
pub(crate) use tiles::LARGE;

/// A route is read back by going downhill, so no step but a link may vanish in a total.
pub(crate) fn handles(features: Features) -> bool {
    let in_floats = Features::WIDE_COSTS
        | Features::OTHER_METRIC
        | Features::OTHER_DRAINS
        | Features::OWN_DRAINS;
    (handled_in_whole_numbers() | in_floats).contains(features)
}

fn handled_in_whole_numbers() -> Features {
    Features::DIAGONALS
        | Features::CUT_CORNERS
        | Features::LONG_DIAGONALS
        | Features::SCALED
        | Features::VARIED
        | Features::MEAN
        | Features::CROSSINGS
        | Features::HEXAGONS
}

/// A lightest path, if one weighs no more than `ceiling`.
pub(crate) fn route(trip: &Trip, ceiling: f64, guide: Guide) -> Result<Option<Path>, Error> {
    if let Counted::Exactly(path) = route_in::<u16>(trip, ceiling, guide)? {
        return Ok(path);
    }
    if let Counted::Exactly(path) = route_in::<u32>(trip, ceiling, guide)? {
        return Ok(path);
    }
    match route_in::<f64>(trip, ceiling, guide)? {
        Counted::Exactly(path) => Ok(path),
        Counted::Overflow => unreachable!("the planner refuses totals that overflow a float"),
    }
}

/// What came of a search that counted in one type.
enum Counted<T> {
    Exactly(T),
    /// The type cannot hold the answer.
    Overflow,
}

fn route_in<A: Amount>(
    trip: &Trip,
    ceiling: f64,
    guide: Guide,
) -> Result<Counted<Option<Path>>, Error> {
    let Some(Counting { board, unit, room }) = Counting::<A>::new(&trip.board) else {
        return Ok(Counted::Overflow);
    };
    // With diagonals there is little room, and a search that runs out of it is wasted.
    if A::IS_WHOLE && board.model.diagonal.is_some() {
        let steps = board.lower_bound(trip.goals).to_go(trip.starts[0]) / board.scale.least;
        if steps * board.scale.typical > room.into() {
            return Ok(Counted::Overflow);
        }
    }
    let rescaled = guide.map(|guide| Unscaled { guide, per_unit: unit.recip() });
    let guide = if unit == 1.0 { guide } else { rescaled.as_ref().map(|guide| guide as _) };
    let mut sweep = Sweep::<A>::new(Trip { board, ..*trip })?;
    Ok(match sweep.run(Until::Goal, ceiling / unit, guide)? {
        // A goal that was reached is cheaper than any key that overflowed.
        Some(goal) => Counted::Exactly(Some(sweep.path(goal)?)),
        None if A::IS_WHOLE && !sweep.stays_below(room) => Counted::Overflow,
        None => Counted::Exactly(None),
    })
}

/// Reports the least weights up to `ceiling` once each, in runs along a row: the first cell, and a
/// weight for each. Infinity says nothing.
pub(crate) fn flood(
    trip: &Trip,
    ceiling: f64,
    report: impl FnMut(Index, &[f64]),
) -> Result<(), Error> {
    match Flooded::new(trip, ceiling)? {
        Flooded::Narrow(mut flood) => flood.report(report),
        Flooded::Wide(mut flood) => flood.report(report),
        Flooded::Floats(mut flood) => flood.report(report),
    }
}

/// Lets `read` have the least weights up to `ceiling`, a row at a time.
pub(crate) fn read_rows<T>(
    trip: &Trip,
    ceiling: f64,
    read: impl FnOnce(RowReader) -> T,
) -> Result<T, Error> {
    let flooded = Flooded::new(trip, ceiling)?;
    Ok(read(&|row, costs| match &flooded {
        Flooded::Narrow(flood) => flood.sweep.read_row(row, flood.worth(), costs),
        Flooded::Wide(flood) => flood.sweep.read_row(row, flood.worth(), costs),
        Flooded::Floats(flood) => flood.sweep.read_row(row, flood.worth(), costs),
    }))
}

/// For each cell up to `ceiling`, row by row, the cell before it on a lightest path. Any other, and a start, has -1.
pub(crate) fn parents(trip: &Trip, ceiling: f64) -> Result<Vec<[i32; 2]>, Error> {
    match Flooded::new(trip, ceiling)? {
        Flooded::Narrow(mut flood) => flood.sweep.parents(flood.most),
        Flooded::Wide(mut flood) => flood.sweep.parents(flood.most),
        Flooded::Floats(mut flood) => flood.sweep.parents(flood.most),
    }
}

/// A flood in the narrowest type that holds it.
enum Flooded<'a> {
    Narrow(Flood<'a, u16>),
    Wide(Flood<'a, u32>),
    Floats(Flood<'a, f64>),
}

impl<'a> Flooded<'a> {
    fn new(trip: &Trip<'a>, ceiling: f64) -> Result<Self, Error> {
        Ok(if let Counted::Exactly(flood) = Flood::new(trip, ceiling)? {
            Self::Narrow(flood)
        } else if let Counted::Exactly(flood) = Flood::new(trip, ceiling)? {
            Self::Wide(flood)
        } else if let Counted::Exactly(flood) = Flood::new(trip, ceiling)? {
            Self::Floats(flood)
        } else {
            unreachable!("the planner refuses totals that overflow a float")
        })
    }
}

/// A sweep that has reached each cell up to the amount `most`.
struct Flood<'a, A: Amount> {
    sweep: Sweep<'a, A>,
    most: f64,
    /// What an amount of 1 stands for.
    unit: f64,
}

impl<'a, A: Amount> Flood<'a, A> {
    fn new(trip: &Trip<'a>, ceiling: f64) -> Result<Counted<Self>, Error> {
        // Amounts are the answer here, so a ratio that is only near a diagonal's length will not do.
        let counting =
            Counting::<A>::new(&trip.board).filter(|it| !A::IS_WHOLE || it.board.scale.exact);
        let Some(Counting { board, unit, room }) = counting else { return Ok(Counted::Overflow) };
        let most = (ceiling / unit).min(A::FAR.into() - 1.0);
        let mut sweep = Sweep::<A>::new(Trip { board, ..*trip })?;
        if trip.goes_far(ceiling, trip.starts.len()) {
            sweep.reserve_all();
        }
        sweep.run(Until::Ceiling, most, None)?;
        let fits = !A::IS_WHOLE || sweep.stays_below(room);
        Ok(if fits { Counted::Exactly(Self { sweep, most, unit }) } else { Counted::Overflow })
    }

    fn report(&mut self, report: impl FnMut(Index, &[f64])) -> Result<(), Error> {
        self.sweep.read(self.worth(), report)
    }

    /// The weight that an amount stands for.
    fn worth(&self) -> impl Fn(A) -> f64 + use<A> {
        let Self { most, unit, .. } = *self;
        move |amount| {
            std::hint::select_unpredictable(
                amount.into() <= most,
                amount.into() * unit,
                f64::INFINITY,
            )
        }
    }
}

/// A board as a sweep counts it.
struct Counting<'a, A> {
    board: Board<'a>,
    /// What a weight of 1 stands for.
    unit: f64,
    /// No amount below this overflows when a step and a heuristic are added to it.
    room: A,
}

impl<'a, A: Amount> Counting<'a, A> {
    /// `None` if the type plainly cannot count the board's steps.
    #[inline]
    fn new(board: &Board<'a>) -> Option<Self> {
        if !A::IS_WHOLE {
            let (board, unit) = board.unscaled(1);
            return Some(Self { board, unit, room: A::FAR });
        }
        let is_whole =
            handled_in_whole_numbers().contains(board.features) && board.model.cost.spread.whole;
        let [straight, _] = board.model.whole_lengths.filter(|_| is_whole)?;
        let (board, unit) = board.unscaled(straight);
        let most_steps = (board.layout.rows + board.layout.cols + HEIGHT + A::WIDTH) as f64;
        let dearest = board.scale.most * board.model.diagonal.unwrap_or(1.0);
        let room = A::FAR.into() - dearest - most_steps * board.scale.least;
        (room > 0.0).then(|| Self { board, unit, room: A::of(room.floor()) })
    }
}

/// A guide in the weights of an unscaled board.
struct Unscaled<'a> {
    guide: &'a dyn Heuristic,
    per_unit: f64,
}

impl Heuristic for Unscaled<'_> {
    fn to_go(&self, at: Index) -> f64 {
        self.guide.to_go(at) * self.per_unit
    }

    fn to_go_each(&self, cells: &[Index], to_go: &mut [f64]) {
        self.guide.to_go_each(cells, to_go);
        to_go.iter_mut().for_each(|to_go| *to_go *= self.per_unit);
    }
}
