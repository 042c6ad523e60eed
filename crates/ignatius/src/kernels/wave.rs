//! A *wave* is an A* search without a budget that can be paused, read, given more starts, and taken
//! further. The searches under a budget are built from these.

use super::astar::AStar;
use super::sweep::Sweep;
use super::sweep::stencil::Stencil;
use super::{Guide, Trip, Until};
use crate::frontier::journal;
use crate::model::{Bits, Error, Index, Move, Path};

/// A cell's *amount* is the least weight found from a start to it. Its *key* is that plus the
/// heuristic, which draws the wave towards the trip's goals.
pub(crate) enum Wave<'a> {
    Sweep(Sweep<'a, f64>),
    Stencil(Stencil<'a>),
    AStar(AStar<'a>),
}

macro_rules! either {
    ($wave:expr, $kernel:ident => $call:expr) => {
        match $wave {
            Wave::Sweep($kernel) => $call,
            Wave::Stencil($kernel) => $call,
            Wave::AStar($kernel) => $call,
        }
    };
}

impl<'a> Wave<'a> {
    /// What the log calls each kernel.
    pub const SWEEPS: &'static str = "vector sweeps";
    pub const STENCILS: &'static str = "stencil sweeps";
    pub const A_STAR: &'static str = "A*";

    fn name(&self) -> &'static str {
        match self {
            Self::Sweep(_) => Self::SWEEPS,
            Self::Stencil(_) => Self::STENCILS,
            Self::AStar(_) => Self::A_STAR,
        }
    }

    pub fn trip(&self) -> &Trip<'a> {
        either!(self, kernel => &kernel.trip)
    }

    /// Adds a start, which begins with this amount.
    pub fn seed(&mut self, at: Index, amount: f64) -> Result<(), Error> {
        either!(self, kernel => kernel.seed(at, amount))
    }

    /// Prepares for a search that may reach most cells. On a large map, one with no goals then uses all cores.
    pub fn reserve_all(&mut self) {
        match self {
            Self::Sweep(sweep) => sweep.reserve_all(),
            Self::Stencil(stencil) => stencil.reserve_all(),
            Self::AStar(_) => {}
        }
    }

    /// Goes on until every cell with a key up to `ceiling` has its least amount.
    pub fn run(&mut self, ceiling: f64, guide: Guide) -> Result<(), Error> {
        let _running = journal::resume(self.name());
        either!(self, kernel => kernel.run(Until::Ceiling, ceiling, guide)).map(drop)
    }

    /// The same, but stops at the nearest goal, and returns it.
    pub fn run_to_goal(&mut self, ceiling: f64, guide: Guide) -> Result<Option<Index>, Error> {
        let _running = journal::resume(self.name());
        either!(self, kernel => kernel.run(Until::Goal, ceiling, guide))
    }

    /// Every cell with a lower key has its least amount. Infinite once nothing is left to do.
    pub fn next_key(&mut self) -> Result<f64, Error> {
        either!(self, kernel => kernel.next_key())
    }

    /// A ceiling that takes the wave a good step further, so that few are needed to reach any.
    pub fn next_ceiling(&mut self) -> Result<f64, Error> {
        Ok(1.25 * self.next_key()? + self.trip().board.scale.typical)
    }

    /// Infinite where the wave has not been.
    #[inline(always)]
    pub fn amount(&self, at: Index) -> f64 {
        either!(self, kernel => kernel.amount(at))
    }

    /// The same for each cell of a row. Amounts above `ceiling` read as infinite.
    pub fn read_row(&self, row: usize, ceiling: f64, amounts: &mut [f64]) {
        let within = |amount| if amount <= ceiling { amount } else { f64::INFINITY };
        match self {
            Self::Sweep(sweep) => sweep.read_row(row, within, amounts),
            Self::Stencil(stencil) => stencil.read_row(row, ceiling, amounts),
            Self::AStar(search) => {
                let cells = search.trip.board.layout.index((row, 0))..;
                cells.zip(amounts).for_each(|(at, amount)| *amount = within(search.amount(at)));
            }
        }
    }

    /// Reports amounts in runs along a row, each as its first cell and an amount for each. They
    /// cover every cell that has got its least amount since the last call, and maybe others.
    pub fn take_gains(&mut self, report: impl FnMut(Index, &[f64])) -> Result<(), Error> {
        either!(self, kernel => kernel.take_gains(report))
    }

    /// Visits the last step of the path to each cell up to `ceiling`, after the steps before it: its two
    /// cells and its move. There must be no goals, no gains taken, and no turns that count.
    pub fn each_step(
        &mut self,
        ceiling: f64,
        visit: impl FnMut(Index, Index, Move),
    ) -> Result<(), Error> {
        either!(self, kernel => kernel.each_step(ceiling, visit))
    }

    /// Pairs each cell up to `ceiling` with one whose path has the same start: that start itself, or a cell
    /// that has been visited. There must be no goals, and no gains taken.
    pub fn each_with_kin(
        &mut self,
        ceiling: f64,
        mut visit: impl FnMut(Index, Index),
    ) -> Result<(), Error> {
        let has_turns = self.trip().board.model.turning.is_some();
        match self {
            Self::Stencil(stencil) if has_turns => stencil.each_origin(ceiling, visit),
            Self::AStar(search) if has_turns => search.each_origin(visit),
            _ => self.each_step(ceiling, |from, to, _| visit(to, from)),
        }
    }

    /// The path between a start and a cell that has its least amount, in the direction of travel. Unless
    /// the board has a gauge, all starts must have begun at 0.
    pub fn path(&self, end: Index) -> Result<Path, Error> {
        either!(self, kernel => kernel.path(end))
    }
}

/// Hears runs of amounts one reached cell at a time.
pub(crate) fn each_cell(mut report: impl FnMut(Index, f64)) -> impl FnMut(Index, &[f64]) {
    move |first, amounts| {
        for (at, &amount) in (first..).zip(amounts) {
            if amount.is_finite() {
                report(at, amount);
            }
        }
    }
}

/// The same for the members of a set alone, which it skips to a word at a time.
pub(crate) fn each_member(
    set: &Bits,
    mut report: impl FnMut(Index, f64),
) -> impl FnMut(Index, &[f64]) {
    move |first, amounts| {
        for at in set.within(first..first + amounts.len()) {
            if amounts[at - first].is_finite() {
                report(at, amounts[at - first]);
            }
        }
    }
}
