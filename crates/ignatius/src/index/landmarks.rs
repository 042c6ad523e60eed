//! Landmarks (ALT): a far better heuristic than the octile distance, from the triangle inequality.
//! See Goldberg and Harrelson, "Computing the Shortest Path: A* Search Meets Graph Theory" (2005).
//!
//! If a landmark is 90 from the goal and 50 from a cell, the cell is at least 40 from the goal.
//! Each cell keeps its cost from 32 landmarks round the rim of its region, in one cache line.

use std::sync::{Mutex, PoisonError};

use super::regions::{Extent, Regions};
use super::{Flood, Progress};
use crate::frontier::{Pool, Watch, cores};
use crate::kernels::{Heuristic, Trip, each_cell};
use crate::model::Octile;
use crate::model::tolerance::MARGIN;
use crate::model::{Board, Costs, Error, Features, Index, Symmetry, memory};

pub(super) const LANES: usize = 32;

/// About so many costs set the unit.
const SAMPLE: usize = 4096;

/// Any search in a smaller region is quick as it is.
const LEAST_REGION: u32 = 16;

/// A cell's costs from the landmarks, one in each lane of a vector.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Distances(pub [u16; LANES]);

impl Distances {
    /// Keeps an unrounded cost, 16 bits to a lane.
    fn holding(cost: f64) -> Self {
        Self(std::array::from_fn(|lane| (cost.to_bits() >> (lane % 4 * 16)) as u16))
    }

    fn held(&self) -> f64 {
        f64::from_bits((0..4).map(|lane| u64::from(self.0[lane]) << (lane * 16)).sum())
    }

    /// The most by which any lane exceeds the other's. It compiles to a few vector instructions.
    #[inline(always)]
    pub fn excess_over(&self, other: &Self) -> u16 {
        let mut most = 0;
        for lane in 0..LANES {
            most = most.max(self.0[lane].saturating_sub(other.0[lane]));
        }
        most
    }
}

pub(crate) struct Landmarks {
    /// Costs in whole `unit`s, rounded down and capped. Capping only weakens a bound.
    table: Vec<Distances>,
    unit: f64,
    /// Whether nothing was rounded. If something was, bounds are a unit lower to make up for
    /// it. They then stay below the truth, but are no longer consistent.
    exact: bool,
    /// Of the costs that they were built on.
    symmetry: Symmetry,
}

/// Where the cost of going somewhere does not give the cost of coming back, every other lane holds
/// costs *to* its landmark.
fn is_backward(symmetry: Symmetry, lane: usize) -> bool {
    lane % 2 == 1 && symmetry == Symmetry::Unrelated
}

impl Landmarks {
    pub(super) fn new(
        trip: &Trip,
        regions: &Regions,
        flood: Flood,
        progress: &Progress,
    ) -> Result<Self, Error> {
        let (Trip { board, watch, .. }, symmetry) = (trip, trip.board.model.symmetry);
        // Working memory of its own, which the threads would otherwise keep.
        let pools: Mutex<Vec<Pool>> = Mutex::default();
        let pools = || pools.lock().unwrap_or_else(PoisonError::into_inner);
        let measure = |lane: usize, report: &mut dyn FnMut(Index, f64)| {
            let starts = &on_rims(trip, regions, board.layout.indices(), lane)?;
            let board = if is_backward(symmetry, lane) { board.reversed() } else { *board };
            let trip = Trip { board, starts, ..*trip };
            let mut pool = pools().pop().unwrap_or_default();
            pool.lend(|| flood(&trip, f64::INFINITY, &mut each_cell(report)))?;
            pools().push(pool);
            Ok::<_, Error>(())
        };

        // The first lane sets the unit, and waits for it in the table, which has the room.
        let mut table = watch.filled(Distances::holding(0.0), board.layout.len())?;
        let (mut sample, mut count) = (Vec::new(), 0_usize);
        measure(0, &mut |at, cost| {
            table[at] = Distances::holding(cost);
            count += 1;
            if cost > 0.0 && count.is_multiple_of(1 + board.layout.cells() / SAMPLE) {
                sample.push(cost);
            }
        })?;
        let finest = 1.5 * furthest(board, sample) / f64::from(u16::MAX);
        let grain = if board.features.contains(Features::MEAN) { 0.5 } else { 1.0 };
        let exact = board.scale.exact && finest <= grain;
        let unit = if exact { grain } else { finest.max(f64::MIN_POSITIVE) };
        let in_units = |cost: f64| (cost / unit) as u16;

        for part in table.chunks_mut(Watch::CELLS) {
            watch.check()?;
            part.iter_mut().for_each(|cell| cell.0[0] = in_units(cell.held()));
        }
        let table = Mutex::new(table);
        cores::map(LANES - 1, |number| {
            let lane = number + 1;
            let mut column = memory::zeroed(board.layout.len())?;
            measure(lane, &mut |at, cost| column[at] = in_units(cost))?;
            let mut table = table.lock().unwrap_or_else(PoisonError::into_inner);
            for (part, costs) in table.chunks_mut(Watch::CELLS).zip(column.chunks(Watch::CELLS)) {
                watch.check()?;
                part.iter_mut().zip(costs).for_each(|(Distances(lanes), &cost)| lanes[lane] = cost);
            }
            progress.add(1.0 / LANES as f64);
            Ok(())
        })?;
        let table = table.into_inner().unwrap_or_else(PoisonError::into_inner);
        Ok(Self { table, unit, exact, symmetry })
    }

    pub fn towards<'a>(&'a self, Trip { board, goals, .. }: &Trip<'a>) -> LandmarkHeuristic<'a> {
        let (mut least, mut most, mut at_goal) = ([u16::MAX; LANES], [0; LANES], f64::MAX);
        for &goal in *goals {
            for (lane, cost) in self.table[goal].0.into_iter().enumerate() {
                (least[lane], most[lane]) = (least[lane].min(cost), most[lane].max(cost));
            }
            at_goal = at_goal.min(board.costs.get(goal));
        }
        for lane in 0..LANES {
            if is_backward(self.symmetry, lane) {
                least[lane] = 0;
            } else if self.symmetry == Symmetry::Unrelated {
                most[lane] = u16::MAX;
            }
        }
        let tilt = Tilt { costs: board.costs, at_goal, cell_size: board.model.cell_size };
        LandmarkHeuristic {
            table: &self.table,
            beyond: Distances(least),
            before: Distances(most),
            unit: self.unit,
            rounding: if self.exact { 0.0 } else { (1.0 + MARGIN) * self.unit },
            tilt: (self.symmetry == Symmetry::ButForEnds).then_some(tilt),
            octile: board.lower_bound(goals),
        }
    }
}

/// A cost that few exceed. A few very dear cells should not coarsen the rest: their lanes
/// saturate, which is safe.
fn furthest(board: &Board, mut sample: Vec<f64>) -> f64 {
    sample.sort_unstable_by(f64::total_cmp);
    sample.get(sample.len() * 99 / 100).copied().unwrap_or(board.scale.least)
}

/// For each region, the one of its `cells` that is nearest to a point that goes round its bounding
/// box with `lane`.
pub(super) fn on_rims(
    Trip { board, watch, .. }: &Trip,
    regions: &Regions,
    cells: impl Iterator<Item = Index>,
    lane: usize,
) -> Result<Vec<Index>, Error> {
    let aim = |&Extent { rows, cols, .. }: &Extent| {
        let (height, width) = (u64::from(rows[1] - rows[0]), u64::from(cols[1] - cols[0]));
        let mut way = 2 * (height + width) * lane as u64 / LANES as u64;
        let [right, down, left, up] = [width, height, width, height].map(|side| {
            let part = way.min(side);
            way -= part;
            part
        });
        ((u64::from(rows[0]) + down - up) as usize, (u64::from(cols[0]) + right - left) as usize)
    };
    let aims = memory::collect(regions.extents.iter().map(aim))?;
    let mut nearest = memory::filled((usize::MAX, 0), aims.len())?;
    for (turn, at) in cells.enumerate() {
        watch.check_turn(turn)?;
        let Some(region) = regions.of(at) else { continue };
        let ((row, col), aim) = (board.layout.cell(at), aims[region]);
        nearest[region] = nearest[region].min((row.abs_diff(aim.0) + col.abs_diff(aim.1), at));
    }
    let large = nearest
        .into_iter()
        .zip(&regions.extents)
        .filter(|((gap, _), extent)| *gap < usize::MAX && extent.cells >= LEAST_REGION);
    let mut landmarks = Vec::new();
    large.map(|((_, at), _)| at).try_for_each(|at| memory::push(&mut landmarks, at))?;
    Ok(landmarks)
}

/// The landmarks' heuristic for some goals.
pub(crate) struct LandmarkHeuristic<'a> {
    table: &'a [Distances],
    /// The goals' lanes, for a goal further from a landmark than the cell is, and for one nearer.
    /// A lane that gives no such bound holds a value that makes it 0.
    beyond: Distances,
    before: Distances,
    unit: f64,
    rounding: f64,
    tilt: Option<Tilt<'a>>,
    octile: Octile,
}

/// What turns the cost of coming back into the cost of going, where they differ by their ends.
#[derive(Clone, Copy)]
struct Tilt<'a> {
    costs: &'a Costs,
    at_goal: f64,
    cell_size: f64,
}

impl LandmarkHeuristic<'_> {
    pub fn is_consistent(&self) -> bool {
        self.rounding == 0.0
    }

    /// Whether rounding is less than a few steps. A coarser heuristic would order a search at random.
    pub fn is_fine(&self, board: &Board) -> bool {
        self.rounding < 4.0 * board.scale.typical
    }
}

impl Heuristic for LandmarkHeuristic<'_> {
    #[inline(always)]
    fn to_go(&self, at: Index) -> f64 {
        let here = &self.table[at];
        let tilt =
            self.tilt.map_or(0.0, |tilt| (tilt.at_goal - tilt.costs.get(at)) * tilt.cell_size);
        let beyond = f64::from(self.beyond.excess_over(here)) * self.unit;
        let before = f64::from(here.excess_over(&self.before)) * self.unit + tilt;
        let larger = |a: f64, b: f64| if a > b { a } else { b };
        larger(larger(beyond, before) - self.rounding, self.octile.to_go(at))
    }
}
