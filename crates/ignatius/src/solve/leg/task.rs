//! The searches of the map that one leg needs, each sped up by what the chain already knows.

use crate::frontier::MemoryLimit;
use crate::kernels::constrained::{Band, Course, ToEnd, Totals};
use crate::kernels::range::DrainWave;
use crate::kernels::{Heuristic, Trip, Wave, each_cell};
use crate::model::tolerance::{ALLOWANCE, MARGIN};
use crate::model::{Bits, Board, Budget, Error, Index, Metric, Octile, Path};
use crate::solve::plain::{self, Potential};
use crate::solve::problem::{Accuracy, Problem};

/// A drain of so many ranges puts the stations beside a leg's ends out of range too.
const SIBLINGS_RANGE: f64 = 1.1;

pub(crate) struct Task<'a> {
    pub problem: &'a Problem<'a>,
    pub budget: &'a Budget<'a>,
    pub accuracy: Accuracy,
    /// Any potentials of the whole route guide the searches of a leg.
    pub cost_potential: Option<&'a Potential<'a>>,
    pub drain_potential: Option<&'a Potential<'a>>,
    pub parts: Vec<Part<'a>>,
    /// The most that the leg's steps may drain.
    pub range: f64,
    pub band: Option<Band>,
    pub memory_limit: MemoryLimit,
}

/// One segment of a leg: up to its next via, or to its end.
pub(crate) struct Part<'a> {
    pub trip: Trip<'a>,
    /// The leg's range, less what the other parts drain at least.
    pub range: f64,
}

pub(super) struct Candidate {
    pub path: Path,
    /// Under a band, the drain is the [effective](Course::effective_drain) one.
    pub totals: Totals,
    /// What its steps drain, which is what a search has added up.
    pub drain: f64,
}

/// Cells that hold every path of a leg that fits and costs less than `to_beat`. A search may stray
/// outside them, which only lowers the bounds that it gives.
pub(super) struct Corridor {
    /// A set for each part, or none for all cells.
    cells: Vec<Bits>,
    to_beat: f64,
}

impl Corridor {
    pub const EVERYWHERE: Self = Self { cells: Vec::new(), to_beat: f64::INFINITY };

    pub fn to_beat(&self) -> f64 {
        self.to_beat
    }
}

#[inline]
fn is_within(cells: Option<&Bits>, at: Index) -> bool {
    cells.is_none_or(|cells| cells.contains(at))
}

impl Task<'_> {
    pub(super) fn board(&self) -> &Board<'_> {
        &self.problem.trip.board
    }

    pub(super) fn fits(&self, totals: Totals) -> bool {
        totals.drain <= self.range
    }

    pub fn course(&self) -> Course<'_> {
        let parts = self.parts.iter().map(|part| part.trip).collect();
        Course {
            parts,
            range: self.range,
            band: self.band.as_ref(),
            memory_limit: self.memory_limit,
        }
    }

    pub(super) fn measure(&self, path: Path) -> Candidate {
        let mut totals @ Totals { drain, .. } = Totals::of(&path, self.board());
        if self.band.is_some() {
            totals.drain = self.course().effective_drain(&path);
        }
        Candidate { path, totals, drain }
    }

    /// Under a band, the path in the corridor that has the most in hand at each via and at its end. `None` if
    /// the budget runs out on all.
    pub(super) fn fullest(
        &self,
        corridor: &Corridor,
        band: &Band,
    ) -> Result<Option<Candidate>, Error> {
        let (mut path, mut used) = (Path::default(), -band.full[0] - band.first_floor);
        for (number, Part { trip, .. }) in self.parts.iter().enumerate() {
            let board = self.budget.drain_board(trip.board);
            let mut wave = DrainWave(plain::wave(Trip { board, starts: &[], ..*trip })?);
            trip.starts.iter().try_for_each(|&start| wave.seed(start, used))?;
            let guide = self.guide(corridor, number, Metric::DRAIN);
            let Some((part, on_arrival)) = wave.path(self.budget, Some(&guide))? else {
                return Ok(None);
            };
            path.extend(&part)?;
            used =
                on_arrival + band.full.get(number + 1).map_or(0.0, |next| band.full[number] - next);
        }
        Ok(Some(self.measure(path)))
    }

    /// A path that weighs no more than any in the corridor that fits, if each part of it is within
    /// `ceiling`. It may itself overdraw or leave the corridor, as some kernels take no guide.
    pub(super) fn lightest(
        &self,
        corridor: &Corridor,
        metric: Metric,
        ceiling: f64,
    ) -> Result<Option<Candidate>, Error> {
        let mut path = Path::default();
        for part in 0..self.parts.len() {
            let Some(found) = self.search(corridor, part, metric, ceiling)? else {
                return Ok(None);
            };
            path.extend(&found)?;
        }
        Ok(Some(self.measure(path)))
    }

    /// Lowers a corridor's `to_beat`, and drops each cell through which all paths weigh too much to both
    /// fit and cost less than that. Returns the least weights to the leg's end, from the cells that are left.
    pub(super) fn narrow(
        &self,
        corridor: &mut Corridor,
        metric: Metric,
        to_beat: f64,
    ) -> Result<ToEnd<'_>, Error> {
        corridor.to_beat = corridor.to_beat.min(to_beat);
        let (mut waves, mut narrowed) = (Vec::new(), Vec::new());
        let from_starts = self.waves(corridor, metric)?;
        for (part, (from_start, heaviest)) in from_starts.into_iter().enumerate() {
            let so_far = Within { cells: corridor.cells.get(part), wave: &from_start };
            let mut to_end = plain::wave(self.parts[part].trip.by(metric).reversed())?;
            let mut cells = Bits::with_room(self.board().layout.len())?;
            to_end.run(heaviest, Some(&so_far))?;
            to_end.take_gains(each_cell(|at, weight| {
                if so_far.to_go(at) + weight <= heaviest {
                    cells.set(at, true);
                }
            }))?;
            narrowed.push(cells);
            waves.push(to_end);
        }
        corridor.cells = narrowed;
        Ok(ToEnd::new(waves))
    }

    /// The least weights from a trip's starts to each of its goals, whether or not the paths fit. A drain
    /// that is well out of range is only a lower bound.
    pub fn least_weights(&self, trip: &Trip, metric: Metric) -> Result<Vec<f64>, Error> {
        let ((guide, ceiling), trip) = (self.unbounded(trip, metric), &trip.by(metric));
        let weights = plain::guided_distances(self.problem, trip, ceiling, Some(&guide))?;
        Ok(weights.into_iter().map(|weight| weight.min(ceiling)).collect())
    }

    /// The same for the nearest goal.
    pub fn least_weight(&self, trip: &Trip, metric: Metric) -> Result<f64, Error> {
        let ((guide, ceiling), trip) = (self.unbounded(trip, metric), &trip.by(metric));
        let path = plain::path(self.problem, trip, ceiling, Some(&guide))?;
        Ok(path.map_or(ceiling, |path| plain::weight(trip, &path)))
    }

    /// A guide that rules out no cell, and a ceiling.
    fn unbounded(&self, trip: &Trip, metric: Metric) -> (LegGuide<'_>, f64) {
        let (forward, aim) =
            if trip.board.backward { (trip.reversed(), Aim::Start) } else { (*trip, Aim::End) };
        let part = Part { trip: forward, range: f64::INFINITY };
        let ceiling =
            if metric == Metric::DRAIN { self.range * SIBLINGS_RANGE } else { f64::INFINITY };
        (self.guide_within(None, &part, metric, aim), ceiling)
    }

    /// A lightest path for one part.
    fn search(
        &self,
        corridor: &Corridor,
        part: usize,
        metric: Metric,
        ceiling: f64,
    ) -> Result<Option<Path>, Error> {
        let guide = self.guide(corridor, part, metric);
        plain::path(self.problem, &self.parts[part].trip.by(metric), ceiling, Some(&guide))
    }

    /// A wave from the start of each part, with the weight up to which it has run. Past that the whole
    /// path overdraws, or does not beat the corridor's cost, even if the other parts are at their lightest.
    fn waves(&self, corridor: &Corridor, metric: Metric) -> Result<Vec<(Wave<'_>, f64)>, Error> {
        let whole = metric.weigh(corridor.to_beat, self.range) * (1.0 + ALLOWANCE);
        let (mut waves, mut to_share) = (Vec::new(), whole);
        for (number, part) in self.parts.iter().enumerate() {
            let mut wave = plain::wave(part.trip.by(metric))?;
            let end = wave.run_to_goal(whole, Some(&self.guide(corridor, number, metric)))?;
            let least = end.map_or(f64::MAX, |end| wave.amount(end));
            to_share -= least;
            waves.push((wave, least));
        }
        for (number, (wave, heaviest)) in waves.iter_mut().enumerate() {
            *heaviest = (*heaviest + to_share).min(whole);
            wave.run(*heaviest, Some(&self.guide(corridor, number, metric)))?;
        }
        Ok(waves)
    }

    fn guide<'a>(&'a self, corridor: &'a Corridor, part: usize, metric: Metric) -> LegGuide<'a> {
        self.guide_within(corridor.cells.get(part), &self.parts[part], metric, Aim::End)
    }

    fn guide_within<'a>(
        &'a self,
        cells: Option<&'a Bits>,
        Part { trip, range }: &Part,
        metric: Metric,
        aim: Aim,
    ) -> LegGuide<'a> {
        let by_drain = trip.by(Metric::DRAIN);
        LegGuide {
            cells,
            metric,
            range: *range,
            cost: Between::new(self.cost_potential, trip, aim),
            drain_ahead: Between::new(self.drain_potential, &by_drain, aim),
            drain_behind: Between::new(self.drain_potential, &by_drain, aim.opposite()),
        }
    }
}

/// The end of a leg that a search heads for.
#[derive(Clone, Copy)]
enum Aim {
    Start,
    End,
}

impl Aim {
    fn opposite(self) -> Self {
        match self {
            Self::Start => Self::End,
            Self::End => Self::Start,
        }
    }
}

/// A lower bound on the weight between a cell and one end of a leg: the board's own, or the
/// drop in a potential.
struct Between<'a> {
    potential: Option<&'a Potential<'a>>,
    aim: Aim,
    at_aim: f64,
    octile: Octile,
}

impl<'a> Between<'a> {
    fn new(potential: Option<&'a Potential<'a>>, trip: &Trip, aim: Aim) -> Self {
        let (cells, at_aim) = match aim {
            Aim::Start => (trip.starts, potential.map_or(0.0, |it| it.least(trip.starts))),
            Aim::End => (trip.goals, potential.map_or(0.0, |it| it.most(trip.goals))),
        };
        Self { potential, aim, at_aim, octile: trip.board.lower_bound(cells) }
    }

    #[inline]
    fn potential(&self, at: Index) -> Option<f64> {
        self.potential?.by_wave(at)
    }

    /// `here` is the potential at the cell.
    #[inline]
    fn given(&self, at: Index, here: Option<f64>) -> f64 {
        let drop = match (here, self.aim) {
            (None, _) => 0.0,
            (Some(here), Aim::Start) => self.at_aim - here,
            (Some(here), Aim::End) => here - self.at_aim,
        };
        self.octile.to_go(at).max(drop)
    }
}

/// Rules out the cells through which no path can fit, and bounds the weight from the others.
struct LegGuide<'a> {
    cells: Option<&'a Bits>,
    metric: Metric,
    range: f64,
    cost: Between<'a>,
    drain_ahead: Between<'a>,
    drain_behind: Between<'a>,
}

impl Heuristic for LegGuide<'_> {
    fn to_go(&self, at: Index) -> f64 {
        if !is_within(self.cells, at) {
            return f64::INFINITY;
        }
        let here = self.drain_ahead.potential(at);
        let drain = self.drain_ahead.given(at, here);
        if (drain + self.drain_behind.given(at, here)) * (1.0 - MARGIN) > self.range {
            f64::INFINITY
        } else if self.metric.cost == 0.0 {
            drain
        } else {
            self.metric.weigh(self.cost.given(at, self.cost.potential(at)), drain)
        }
    }
}

/// A wave's amounts, as a guide for the wave that comes the other way.
struct Within<'a> {
    cells: Option<&'a Bits>,
    wave: &'a Wave<'a>,
}

impl Heuristic for Within<'_> {
    #[inline]
    fn to_go(&self, at: Index) -> f64 {
        if is_within(self.cells, at) { self.wave.amount(at) } else { f64::INFINITY }
    }
}
