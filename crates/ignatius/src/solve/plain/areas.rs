//! Answers for every cell that are read from one wave.

use std::cell::RefCell;

use super::choice::Facts;
use super::search;
use crate::kernels::{RowReader, Trip, Wave, sweep};
use crate::model::{Cell, Error, Index, memory};
use crate::solve::dispatch;
use crate::solve::kernel::Kernel;
use crate::solve::problem::Problem;

/// For each cell, row by row, the cell that the search reaches it from, or -1 twice.
pub(crate) fn flow(problem: &Problem) -> Result<Vec<[i32; 2]>, Error> {
    let trip = problem.trip.without_goals();
    if Facts::of(&trip).choose() == Kernel::Sweeps {
        let _running = dispatch::begin(Kernel::Sweeps);
        return sweep::parents(&trip, problem.max_cost);
    }
    let (layout, mut wave) = (trip.board.layout, flooded(problem)?);
    let mut values = trip.watch.filled([-1; 2], layout.cells())?;
    wave.each_step(problem.max_cost, |from, to, _| {
        let (row, col) = layout.cell(from);
        values[layout.unpadded(to)] = [row as i32, col as i32];
    })?;
    Ok(values)
}

/// For each cell, row by row, the number that `owners` gives to the start of its cheapest route, or -1
/// if there is none.
pub(crate) fn allocation(
    problem: &Problem,
    owners: impl Iterator<Item = (Index, i32)>,
) -> Result<Vec<i32>, Error> {
    let Trip { board, watch, .. } = problem.trip;
    let mut wave = flooded(problem)?;
    let mut values = watch.filled(-1, board.layout.cells())?;
    for (start, number) in owners {
        values[board.layout.unpadded(start)] = number;
    }
    let place = |at| board.layout.unpadded(at);
    wave.each_with_kin(problem.max_cost, |at, kin| values[place(at)] = values[place(kin)])?;
    Ok(values)
}

/// Each cell's cost, row by row.
pub(crate) fn field(problem: &Problem) -> Result<Vec<f64>, Error> {
    read_rows(problem, |read_row| problem.trip.by_rows(read_row))?
}

/// Runs a field, and lets `read` have each cell's cost, row by row. This takes less memory than a whole
/// field, which would be a second copy.
pub(crate) fn read_field<T>(
    problem: &Problem,
    read: impl FnOnce(&dyn Fn(Cell) -> f64) -> T,
) -> Result<T, Error> {
    let line = RefCell::new((usize::MAX, memory::filled(0.0, problem.trip.board.layout.cols)?));
    read_rows(problem, |read_row| {
        read(&|(row, col)| {
            let (held, costs) = &mut *line.borrow_mut();
            if std::mem::replace(held, row) != row {
                read_row(row, costs);
            }
            costs[col]
        })
    })
}

fn read_rows<T>(problem: &Problem, read: impl FnOnce(RowReader) -> T) -> Result<T, Error> {
    let (trip, most) = (problem.trip.without_goals(), problem.max_cost);
    if Facts::of(&trip).choose() == Kernel::Sweeps {
        let _running = dispatch::begin(Kernel::Sweeps);
        return sweep::read_rows(&trip, most, read);
    }
    let wave = flooded(problem)?;
    Ok(read(&|row, costs| wave.read_row(row, most, costs)))
}

/// A wave that has gone as far as the problem's max cost.
fn flooded<'a>(problem: &Problem<'a>) -> Result<Wave<'a>, Error> {
    let mut wave = search::wave(problem.trip.without_goals())?;
    if problem.trip.goes_far(problem.max_cost, problem.trip.starts.len()) {
        wave.reserve_all();
    }
    wave.run(problem.max_cost, None)?;
    Ok(wave)
}
