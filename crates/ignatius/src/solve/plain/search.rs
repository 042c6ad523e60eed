//! One search of the grid, by whichever kernel suits it.

use super::choice::Facts;
use crate::kernels::astar::AStar;
use crate::kernels::sweep::stencil::Stencil;
use crate::kernels::sweep::{self, Sweep};
use crate::kernels::{Guide, Trip, Until, Wave, jump};
use crate::model::{Error, Index, Path};
use crate::solve::dispatch;
use crate::solve::kernel::Kernel;
use crate::solve::problem::Problem;

/// A lightest path, if one weighs no more than `ceiling`. It is for a part of a route, which is too
/// short for the index to pay.
pub(crate) fn path(
    problem: &Problem,
    trip: &Trip,
    ceiling: f64,
    guide: Guide,
) -> Result<Option<Path>, Error> {
    path_by(Facts::of_route(problem, trip)?.choose(), problem, trip, ceiling, guide)
}

pub(super) fn path_by(
    kernel: Kernel,
    problem: &Problem,
    trip: &Trip,
    ceiling: f64,
    guide: Guide,
) -> Result<Option<Path>, Error> {
    let _running = dispatch::begin(kernel);
    match kernel {
        Kernel::JumpPoints => {
            let lower_bound = trip.board.lower_bound(trip.goals);
            match jump::route(trip, problem.jump_map()?, &lower_bound, ceiling) {
                // Jumps reserve a table for every cell, where sweeps take only the tiles they reach.
                Err(Error::OutOfMemory { .. }) => sweep::route(trip, ceiling, guide),
                cells => Ok(cells?.map(|cells| trip.path(cells)).transpose()?),
            }
        }
        Kernel::Sweeps => sweep::route(trip, ceiling, guide),
        Kernel::Stencils => {
            let mut search = Stencil::new(*trip)?;
            let goal = search.run(Until::Goal, ceiling, guide)?;
            goal.map(|goal| search.path(goal)).transpose()
        }
        _ => {
            let mut search = AStar::new(*trip)?;
            let goal = search.run(Until::Goal, ceiling, guide)?;
            goal.map(|goal| search.path(goal)).transpose()
        }
    }
}

/// Reports the least weights up to `ceiling` once each, in runs along a row: the first cell, and a
/// weight for each. Infinity says nothing.
pub(crate) fn flood(
    trip: &Trip,
    ceiling: f64,
    report: impl FnMut(Index, &[f64]),
) -> Result<(), Error> {
    let trip = trip.without_goals();
    let kernel = Facts::of(&trip).choose();
    let _running = dispatch::begin(kernel);
    match kernel {
        Kernel::Sweeps => sweep::flood(&trip, ceiling, report),
        Kernel::Stencils => {
            let mut search = Stencil::new(trip)?;
            if trip.goes_far(ceiling, trip.starts.len()) {
                search.reserve_all();
            }
            search.run(Until::Ceiling, ceiling, None)?;
            search.take_gains_up_to(ceiling, report)
        }
        _ => {
            let mut search = AStar::new(trip)?;
            search.run(Until::Ceiling, ceiling, None)?;
            search.take_gains(report)
        }
    }
}

/// A wave that has yet to leave the trip's starts.
pub(crate) fn wave(trip: Trip) -> Result<Wave, Error> {
    let kernel = Facts::of(&trip.without_goals()).choose();
    let _running = dispatch::begin(kernel);
    match kernel {
        Kernel::Sweeps => Sweep::new(trip).map(Wave::Sweep),
        Kernel::Stencils => Stencil::new(trip).map(Wave::Stencil),
        _ => AStar::new(trip).map(Wave::AStar),
    }
}
