//! Answers for every cell that are read from one wave.

use std::cell::RefCell;

use super::search;
use crate::kernels::Trip;
use crate::model::{Cell, Error, Index, memory};
use crate::solve::problem::Problem;

/// A field that is read in place is read so many rows at a time.
const BAND: usize = 14;

/// For each cell, row by row, the number that `owners` gives to the start of its cheapest route, or -1
/// if there is none.
pub(crate) fn allocation(
    problem: &Problem,
    owners: impl Iterator<Item = (Index, i32)>,
) -> Result<Vec<i32>, Error> {
    let Trip { board, watch, .. } = problem.trip;
    let mut wave = search::wave(problem.trip.without_goals())?;
    wave.run(problem.max_cost, None)?;
    let mut values = watch.filled(-1, board.layout.cells())?;
    for (start, number) in owners {
        values[board.layout.unpadded(start)] = number;
    }
    let place = |at| board.layout.unpadded(at);
    wave.each_with_kin(problem.max_cost, |at, kin| values[place(at)] = values[place(kin)])?;
    Ok(values)
}

/// Runs a field, and lets `read` have each cell's cost, row by row. This takes less memory than a whole
/// field, which would be a second copy.
pub(crate) fn read_field<T>(
    problem: &Problem,
    read: impl FnOnce(&dyn Fn(Cell) -> f64) -> T,
) -> Result<T, Error> {
    let (board, unit) = problem.trip.board.unscaled(1);
    let most = problem.max_cost / unit;
    let mut wave = search::wave(Trip { board, goals: &[], ..problem.trip })?;
    wave.reserve_all();
    wave.run(most, None)?;
    // A wave keeps its amounts in tiles, which are slow to read a row at a time.
    let layout = board.layout;
    let height = BAND.min(layout.rows);
    let band = RefCell::new((usize::MAX, memory::filled(0.0, height * layout.cols)?));
    Ok(read(&|(row, col)| {
        let (top, costs) = &mut *band.borrow_mut();
        if !(*top..top.saturating_add(height)).contains(&row) {
            *top = row;
            for (col, costs) in costs.chunks_mut(height).enumerate() {
                for (row, cost) in (row..layout.rows).zip(costs) {
                    let amount = wave.amount(layout.index((row, col)));
                    *cost = if amount <= most { amount * unit } else { f64::INFINITY };
                }
            }
        }
        costs[col * height + row - *top]
    }))
}
