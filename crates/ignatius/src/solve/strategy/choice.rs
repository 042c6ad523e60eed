//! Which kernel searches under a budget. The thresholds are where measured times cross.

use crate::kernels::{bitboard, countdown, floods};
use crate::model::{Budget, Error, Features, Metric};
use crate::solve::dispatch::first_fit;
use crate::solve::kernel::{Kernel, Survey};
use crate::solve::plain::{Detail, Facts};
use crate::solve::probe;
use crate::solve::problem::Problem;
use crate::solve::stops::Docks;

/// On a smaller map, finding the legs again would take longer than countdown's search.
const COUNTDOWN_LEAST_CELLS: usize = 256;
/// On a smaller map, labels are done before the searches for legs are set up.
const STOPS_LEAST_CELLS: usize = 1024;
/// A shorter range allows few labels a cell. In typical steps.
const STOPS_LEAST_RANGE: f64 = 16.0;
/// So many stations may touch, as those of docks do.
const STOPS_MOST_TOUCHING: usize = 512;
/// Of more, if a greater share have another beside them, they are whole regions, or nearly everywhere.
/// Segments would be very many, while refills are so easy that labels are few.
const STOPS_MOST_ADJACENT: f64 = 0.25;
/// Floods sweep a cell again for each station that comes nearer to it, so they need stations to be
/// on few of the cells, and few to be in range of one cell.
const FLOODS_MOST_DENSITY: f64 = 0.03;
const FLOODS_MOST_IN_RANGE: f64 = 50.0;
/// So many stations can each be tried in turn, without first finding which are worth it.
pub(super) const FEW_STATIONS: usize = 32;
/// The same where each try is a jump point search.
const FEW_STATIONS_WITH_JUMPS: usize = 1024;
/// A range this long allows so many labels a cell that a plain search costs little beside them.
const LONG_RANGE: f64 = 100.0;

/// In order of preference. What none of them takes falls to Pareto.
const QUICK_KERNELS: [Kernel; 10] = [
    Kernel::Bitboards,
    Kernel::Stops(Survey::Indexed),
    Kernel::Countdown,
    Kernel::Stops(Survey::Guessed),
    Kernel::Stops(Survey::Remembered),
    Kernel::Stops(Survey::Guided),
    Kernel::Floods,
    Kernel::Stops(Survey::Measured),
    Kernel::BoundedLabels,
    Kernel::Labels,
];

/// What a route or a field under a budget is like.
pub(super) struct Choice<'a> {
    problem: &'a Problem<'a>,
    budget: &'a Budget<'a>,
    features: Features,
    /// Whether jump points can find a leg's least drain, and quickly.
    jumps_far: bool,
    /// How many stations there are, if those that touch count as one.
    docks: usize,
    /// Whether a route could do without a refill, over typical ground.
    may_suffice: bool,
    /// Whether only the general searches can tell where a route may end: there are vias, or goals that
    /// differ in what it costs to end there.
    is_general: bool,
}

impl<'a> Choice<'a> {
    #[inline(always)]
    pub fn new(problem: &'a Problem, budget: &'a Budget, ends_differ: bool) -> Result<Self, Error> {
        let trip = &problem.trip;
        let likely_drain = Facts::of(trip).steps_apart * budget.drain_scale.typical;
        // This takes work to find, and only the search over stops needs it.
        let jumps_far = trip.board.layout.cells() >= STOPS_LEAST_CELLS
            && Facts::of_route(problem, &trip.by(Metric::DRAIN))?.jumps_far();
        let mut docks = budget.stations.count();
        if jumps_far && (FEW_STATIONS..=STOPS_MOST_TOUCHING).contains(&docks) {
            docks =
                Docks::new(&trip.board, budget, &budget.open_stations(&trip.board)?)?.count(budget);
        }
        Ok(Self {
            docks,
            problem,
            budget,
            features: trip.board.model.features | trip.board.features,
            jumps_far,
            may_suffice: budget.used_at_start() + likely_drain <= budget.limit,
            is_general: ends_differ || !problem.vias.is_empty(),
        })
    }

    #[inline(always)]
    pub fn kernel(&self) -> Kernel {
        first_fit(QUICK_KERNELS, |it| self.can_answer(it), |it| self.suits(it))
            .unwrap_or(Kernel::Pareto)
    }

    /// How well a kernel needs to know the cost to go. `None` if the board's lower bound will do.
    pub fn detail(&self, kernel: Kernel) -> Option<Detail> {
        match kernel {
            Kernel::Stops(Survey::Indexed) => None,
            // Jump points then find all the legs in less time than a wave takes.
            Kernel::Stops(Survey::Guessed) if self.problem.is_proportional() => None,
            Kernel::Stops(Survey::Measured) if self.stations() <= FEW_STATIONS => Some(Detail::Any),
            Kernel::Stops(_) | Kernel::BoundedLabels | Kernel::Pareto => {
                Some(Detail::Waves { beyond: 0.0 })
            }
            _ => None,
        }
    }

    /// Whether a search without the budget is worth its time before `kernel` runs, in case the answer
    /// fits.
    pub fn tries_plain_first(&self, kernel: Kernel) -> bool {
        let is_long = self.range_in_steps() >= LONG_RANGE;
        match kernel {
            _ if probe::forced() == Some(kernel) || self.is_general => false,
            // With many stations, a route may refill by chance.
            Kernel::Stops(Survey::Guided) if self.refills_freely() => self.may_suffice || is_long,
            Kernel::Stops(_) => self.may_suffice,
            _ => is_long,
        }
    }

    /// Whether a gap would bring in the search over stops, and let it end sooner.
    pub fn gap_helps(&self) -> bool {
        !self.problem.is_proportional() && self.are_stations_scattered()
    }

    #[inline(always)]
    fn can_answer(&self, kernel: Kernel) -> bool {
        let Self { problem, budget, features, .. } = *self;
        let (starts, goals) = (problem.trip.starts.len(), problem.trip.goals.len());
        // The general searches take their steps from the board, so only refills can bar them.
        let refills_in_full = Features::REFILL_TIME.contains(features & Features::OF_REFILLS);
        match kernel {
            Kernel::Pareto => true,
            Kernel::Stops(Survey::Measured) => refills_in_full && goals > 0,
            _ if self.is_general => false,
            Kernel::Stops(Survey::Indexed) if problem.station_graph().is_none() => false,
            Kernel::Stops(_) | Kernel::BoundedLabels => refills_in_full && goals > 0,
            Kernel::Labels => refills_in_full,
            Kernel::Floods => floods::handles(features) && goals == 0 && problem.is_proportional(),
            Kernel::Bitboards => {
                problem.trip.board.layout.len() <= bitboard::MOST_PLACES
                    && bitboard::handles(features)
                    && goals == 1
                    && budget.exact
                    && budget.limit <= bitboard::LONGEST_RANGE as f64
            }
            Kernel::Countdown => {
                countdown::handles(features)
                    && (starts, goals) == (1, 1)
                    && budget.exact
                    && budget.limit <= countdown::LONGEST_RANGE
                    && self.cells() <= countdown::MOST_CELLS
            }
            _ => false,
        }
    }

    /// Whether it is quicker than the kernels after it.
    #[inline(always)]
    fn suits(&self, kernel: Kernel) -> bool {
        let is_proportional = self.problem.is_proportional();
        match kernel {
            Kernel::Countdown => self.cells() >= COUNTDOWN_LEAST_CELLS,
            Kernel::Stops(Survey::Guessed) => {
                let few = if is_proportional { FEW_STATIONS_WITH_JUMPS } else { FEW_STATIONS };
                self.has_long_legs() && self.jumps_far && self.docks <= few
            }
            Kernel::Stops(Survey::Remembered) => {
                self.has_long_legs() && self.stations() <= FEW_STATIONS
            }
            Kernel::Stops(Survey::Guided) => {
                // On even ground with free refills, labels head straight for the goal.
                self.has_long_legs() && !(self.is_even() && self.refills_freely())
            }
            Kernel::Stops(Survey::Measured) => self.is_general && self.are_stations_scattered(),
            Kernel::BoundedLabels => {
                let is_long =
                    self.cells() >= STOPS_LEAST_CELLS && self.range_in_steps() >= STOPS_LEAST_RANGE;
                is_long && !(self.is_even() && self.refills_freely())
            }
            Kernel::Floods => {
                let cells = self.cells() as f64;
                let density = self.stations() as f64 / cells;
                let in_range = density * self.range_in_steps().powi(2).min(cells);
                self.has_long_legs()
                    && density < FLOODS_MOST_DENSITY
                    && in_range < FLOODS_MOST_IN_RANGE
            }
            _ => true,
        }
    }

    /// Whether labels would be many, so that it pays to think in legs.
    #[inline(always)]
    fn has_long_legs(&self) -> bool {
        let is_long =
            self.cells() >= STOPS_LEAST_CELLS && self.range_in_steps() >= STOPS_LEAST_RANGE;
        // Labels cannot use a gap.
        (is_long && self.are_stations_scattered()) || (self.problem.gap > 0.0 && self.gap_helps())
    }

    fn are_stations_scattered(&self) -> bool {
        let adjacent = self.budget.stations.count_adjacent() as f64;
        self.stations() <= STOPS_MOST_TOUCHING
            || adjacent < STOPS_MOST_ADJACENT * self.stations() as f64
    }

    fn is_even(&self) -> bool {
        // A leap, a link or a hexagon's missing diagonals loosen the lower bound, as varied costs do.
        let uneven = Features::VARIED | Features::FAR_MOVES | Features::HEXAGONS;
        self.problem.is_proportional() && !self.features.intersects(uneven)
    }

    fn refills_freely(&self) -> bool {
        !self.features.contains(Features::REFILL_TIME)
    }

    fn range_in_steps(&self) -> f64 {
        self.budget.limit / self.budget.drain_scale.typical
    }

    fn stations(&self) -> usize {
        self.budget.stations.count()
    }

    fn cells(&self) -> usize {
        self.problem.trip.board.layout.cells()
    }
}

/// The kernel for a problem with no refill rate, unless the cheapest of all routes fits.
#[cfg(test)]
pub(crate) fn first_kernel(problem: &Problem) -> Result<Kernel, Error> {
    if let Some(budget) = &problem.budget {
        return Ok(Choice::new(problem, budget, false)?.kernel());
    }
    let facts = Facts::of_route(problem, &problem.trip)?;
    let hierarchy = problem.prepared.and_then(|prepared| prepared.hierarchy());
    Ok(hierarchy.map_or(facts, |hierarchy| facts.with_climb(hierarchy.climb)).choose())
}
