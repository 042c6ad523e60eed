//! Landmarks: a far better estimate than the beeline, from the triangle inequality.
//!
//! If a landmark is 90 from the goal and 50 from a cell, the cell is at least 40 from the goal.
//! Each cell keeps its cost from 32 landmarks round the rim of its region, in one cache line.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::regions::{Extent, Regions};
use crate::board::Board;
use crate::grid::{Costs, Index};
use crate::search::{Beeline, Estimate, Scratch, Trip, each_cell};
use crate::{Moves, StepCost};

pub(super) const LANES: usize = 32;

/// Any search in a smaller region is quick as it is.
const LEAST_REGION: u32 = 16;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Lanes(pub [u16; LANES]);

impl Lanes {
    /// The most by which any lane exceeds the other's. It compiles to a few vector instructions.
    #[inline(always)]
    pub fn excess_over(&self, other: &Self) -> u16 {
        (0..LANES).fold(0, |most, lane| most.max(self.0[lane].saturating_sub(other.0[lane])))
    }
}

pub(crate) struct Landmarks {
    /// Costs in whole `unit`s, rounded down and capped. Capping only weakens a bound.
    table: Vec<Lanes>,
    unit: f64,
    /// Whether nothing was rounded. If something was, estimates are a unit lower to make up for
    /// it. They then stay below the truth, but are no longer consistent.
    exact: bool,
}

/// Whether the cost of going somewhere gives the cost of coming back.
fn is_mirrored(board: &Board) -> bool {
    board.rules.moves == Moves::Four
        || board.rules.step_cost == StepCost::Mean
        || board.uniform_cost().is_some()
}

/// Where it does not, every other lane holds costs *to* its landmark.
fn is_backward(board: &Board, lane: usize) -> bool {
    lane % 2 == 1 && !is_mirrored(board)
}

impl Landmarks {
    pub(super) fn new(blank: &Trip, regions: &Regions, progress: &super::Progress) -> Self {
        let board = blank.board;
        // Working memory of its own, which the threads would otherwise keep.
        let spare: Mutex<Vec<Scratch>> = Mutex::default();
        let spare = || spare.lock().unwrap_or_else(PoisonError::into_inner);
        let flood = |lane: usize, report: &mut dyn FnMut(Index, f64)| {
            let board = if is_backward(&board, lane) { board.reversed() } else { board };
            let trip = Trip {
                board,
                starts: &on_rims(&board, regions, board.layout.indices(), lane),
                ..*blank
            };
            let mut scratch = spare().pop().unwrap_or_default();
            trip.flood_freely(f64::INFINITY, &mut scratch, each_cell(report));
            spare().push(scratch);
        };
        // A few very dear cells should not coarsen the rest. Their lanes saturate, which is safe.
        let (least, mut seen, mut sample) = (board.cost_scale().least, 0_usize, Vec::new());
        let every = 1 + board.layout.cells() / 4096;
        flood(0, &mut |_, cost| {
            sample.extend(seen.is_multiple_of(every).then_some(cost));
            seen += 1;
        });
        sample.sort_unstable_by(f64::total_cmp);
        let furthest = sample.get(sample.len() * 99 / 100).map_or(least, |cost| cost.max(least));
        let finest = 1.5 * furthest / f64::from(u16::MAX);
        let grain = if board.rules.step_cost == StepCost::Mean { 0.5 } else { 1.0 };
        let exact = board.cost_scale().exact && finest <= grain;
        let unit = if exact { grain } else { finest.max(f64::MIN_POSITIVE) };

        let table = Mutex::new(vec![Lanes([0; LANES]); board.layout.len()]);
        (0..LANES).into_par_iter().for_each(|lane| {
            let mut column = vec![0; board.layout.len()];
            flood(lane, &mut |at, cost| column[at] = (cost / unit) as u16);
            let mut table = table.lock().unwrap_or_else(PoisonError::into_inner);
            table.iter_mut().zip(column).for_each(|(Lanes(lanes), cost)| lanes[lane] = cost);
            progress.add(1.0 / LANES as f64);
        });
        let table = table.into_inner().unwrap_or_else(PoisonError::into_inner);
        Self { table, unit, exact }
    }

    pub fn towards<'a>(&'a self, board: &Board<'a>, goal: Index) -> Sighting<'a> {
        let Lanes(lanes) = self.table[goal];
        let select = |used: &dyn Fn(usize) -> bool, unused: u16| {
            Lanes(std::array::from_fn(|lane| if used(lane) { lanes[lane] } else { unused }))
        };
        // With four moves, going and coming back differ by the costs of the two ends alone.
        let Board { rules, .. } = board;
        let tilted = rules.moves == Moves::Four
            && rules.step_cost == StepCost::Entered
            && board.uniform_cost().is_none();
        Sighting {
            table: &self.table,
            beyond: select(&|lane| !is_backward(board, lane), 0),
            before: select(&|lane| is_mirrored(board) || is_backward(board, lane), u16::MAX),
            unit: self.unit,
            rounding: if self.exact { 0.0 } else { 1.001 * self.unit },
            tilt: tilted.then(|| (board.costs, board.costs.get(goal), rules.cell_size)),
            beeline: Beeline::new(board, &[goal]),
        }
    }
}

/// For each region, the one of its `cells` that is nearest to a point that goes round its bounding box with `lane`.
pub(super) fn on_rims(
    board: &Board,
    regions: &Regions,
    cells: impl Iterator<Item = Index>,
    lane: usize,
) -> Vec<Index> {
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
    let aims: Vec<_> = regions.extents.iter().map(aim).collect();
    let mut nearest = vec![(usize::MAX, 0); aims.len()];
    for at in cells {
        let Some(region) = regions.of(at) else { continue };
        let ((row, col), aim) = (board.layout.cell(at), aims[region]);
        nearest[region] = nearest[region].min((row.abs_diff(aim.0) + col.abs_diff(aim.1), at));
    }
    let large = nearest
        .into_iter()
        .zip(&regions.extents)
        .filter(|((gap, _), extent)| *gap < usize::MAX && extent.cells >= LEAST_REGION);
    large.map(|((_, at), _)| at).collect()
}

/// The landmarks' estimate for one goal.
pub(crate) struct Sighting<'a> {
    table: &'a [Lanes],
    /// The goal's lanes, for a goal further from a landmark than the cell is, and for one nearer.
    /// A lane that gives no such bound holds a value that makes it 0.
    beyond: Lanes,
    before: Lanes,
    unit: f64,
    rounding: f64,
    /// The costs, the goal's cost and the cell size.
    tilt: Option<(&'a Costs, f64, f64)>,
    beeline: Beeline,
}

impl Sighting<'_> {
    pub fn is_consistent(&self) -> bool {
        self.rounding == 0.0
    }

    /// Whether rounding is less than a few steps. A coarser estimate would order a search at random.
    pub fn is_fine(&self, board: &Board) -> bool {
        self.rounding < 4.0 * board.cost_scale().typical
    }
}

impl Estimate for Sighting<'_> {
    #[inline(always)]
    fn to_go(&self, at: Index) -> f64 {
        let here = &self.table[at];
        let tilt = self.tilt.map_or(0.0, |(costs, goal, size)| (goal - costs.get(at)) * size);
        let beyond = f64::from(self.beyond.excess_over(here)) * self.unit;
        let before = f64::from(here.excess_over(&self.before)) * self.unit + tilt;
        let larger = |a: f64, b: f64| if a > b { a } else { b };
        larger(larger(beyond, before) - self.rounding, self.beeline.to_go(at))
    }
}
