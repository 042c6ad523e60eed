//! The order in which windows are settled.

use fearless_simd::prelude::*;

use super::amount::Amount;
use super::sheet::{HEIGHT, Place, Sheet};
use super::window::{Rows, Window, lane_numbers};
use crate::board::Board;
use crate::grid::Index;
use crate::inlined;
use crate::search::estimate::{Beeline, Estimate};
use crate::search::queue::Ties;
use crate::search::scratch::{Frontier, ROOT};

/// When a search ends.
#[derive(Clone, Copy)]
pub(super) enum Until<'a> {
    /// This cell has its least cost. There may be an estimate that is better than a beeline.
    Goal(Index, Option<&'a dyn Fn(Index) -> f64>),
    /// Every cell that costs no more than this has its least cost.
    Cost(f64),
}

/// The frontier holds windows, each with the least key among the cells that gained since its turn.
#[inline(always)]
pub(super) fn search<A: Amount, S: Simd, const EIGHT: bool>(
    simd: S,
    board: &Board,
    (starts, until): (&[Index], Until),
    sheet: &mut Sheet<A>,
    frontier: &mut Frontier,
) {
    let (layout, scale) = (board.layout, board.cost_scale());
    frontier.reset(sheet.reset(&layout), scale, Ties::Newest);
    // With no goal, the aim is a wall that pulls at nothing, and a cell's key is its cost.
    let (goal, estimate, pull, most) = match until {
        Until::Goal(goal, estimate) => (Some(goal), estimate, scale.least, f64::INFINITY),
        Until::Cost(most) => (None, None, 0.0, most),
    };
    if goal.is_none() && most.is_infinite() {
        sheet.reserve_all();
    }
    let aim = goal.map_or((0, 0), |goal| layout.split(goal));
    for &start in starts {
        let key = goal.map_or(0.0, |goal| Beeline::new(board, &[goal]).to_go(start));
        sheet.begin_at(layout.split(start), |window| queue(frontier, window, key));
    }
    let (far, slack) = (A::Row::splat(simd, A::FAR), frontier.queue.slack);
    let margin = A::Row::splat(simd, A::of(slack));
    while let Some(entry) = frontier.queue.pop() {
        let window = entry.at as Index;
        if entry.key > most || entry.key + slack >= sheet.at(aim).into() {
            return;
        } else if entry.key != frontier.least(window) {
            continue;
        }
        frontier.set_least(window, f64::INFINITY);

        let (corner, pane) = (sheet.corner(window), sheet.pane(window));
        let mut least = [far; HEIGHT];
        for row in 0..HEIGHT {
            least[row] = A::Row::load_array(simd, pane[row]);
        }
        Window::<A, S, EIGHT>::new(simd, board, corner).settle(&mut least, margin);

        // A cell that has not gained gets no key.
        let mut keys = beelines::<A, S, EIGHT>(simd, corner, aim, pull, board.rules.diagonal);
        for row in 0..HEIGHT {
            let before = A::Row::load_array(simd, pane[row]);
            let gained = A::plus(least[row], margin).simd_lt(before);
            pane[row] = gained.select(least[row], before).to_array();
            keys[row] = gained.select(A::plus(least[row], keys[row]), far);
        }
        // Whole amounts sweep so quickly that looking up an estimate would not pay.
        if let Some(to_go) = estimate.filter(|_| !A::IS_WHOLE) {
            rim::<A>().for_each(|(row, col)| {
                if keys[row][col] < A::FAR {
                    let at = (corner.0 + row) * layout.stride + corner.1 + col;
                    keys[row][col] = least[row][col] + A::of(to_go(at));
                }
            });
        }
        wake::<A, S>(window, &keys, sheet, frontier);
    }
}

/// A window has no cost or parent of its own, so the frontier keeps its key in place of a cost.
#[inline(always)]
fn queue(frontier: &mut Frontier, window: Index, key: f64) {
    frontier.offer(window, key, ROOT, || 0.0);
}

/// Queues each neighbour that shares a cell with a key.
#[inline(always)]
fn wake<A: Amount, S: Simd>(
    window: Index,
    keys: &Rows<A, S>,
    sheet: &mut Sheet<A>,
    frontier: &mut Frontier,
) {
    let (top, bottom, last) = (keys[0], keys[HEIGHT - 1], A::WIDTH - 1);
    let mut columns = top;
    for &row in keys {
        columns = columns.min(row);
    }
    let mut wake = inlined(
        #[inline(always)]
        |way: [isize; 2], key: A| {
            if key < A::FAR {
                queue(frontier, sheet.share(window, way), key.into());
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

/// The places in a window that it shares.
fn rim<A: Amount>() -> impl Iterator<Item = Place> {
    let sides = (1..HEIGHT - 1).flat_map(|row| [(row, 0), (row, A::WIDTH - 1)]);
    (0..A::WIDTH).flat_map(|col| [(0, col), (HEIGHT - 1, col)]).chain(sides)
}

/// The [`Beeline`] of each cell of a window, where a straight step costs `pull`.
#[inline(always)]
fn beelines<A: Amount, S: Simd, const EIGHT: bool>(
    simd: S,
    corner: Place,
    aim: Place,
    pull: f64,
    diagonal: f64,
) -> Rows<A, S> {
    let splat = inlined(
        #[inline(always)]
        |number: usize| A::Row::splat(simd, A::of(number as f64)),
    );
    let (mut rows, aim_row) = (splat(corner.0), splat(aim.0));
    let (cols, aim_col) = (splat(corner.1) + lane_numbers::<A, S>(simd), splat(aim.1));
    let across = cols.max(aim_col) - cols.min(aim_col);
    let mut beelines = [across; HEIGHT];
    for beeline in &mut beelines {
        let down = rows.max(aim_row) - rows.min(aim_row);
        let steps = if EIGHT {
            down.max(across) + down.min(across) * A::of(diagonal - 1.0)
        } else {
            down + across
        };
        (*beeline, rows) = (steps * A::of(pull), rows + A::from(1_u8));
    }
    beelines
}
