//! The heuristic of a search under a budget: the cost to go with no budget, plus the time of the
//! refills that no route can do without.

use rustc_hash::FxHashMap;

use crate::index::LandmarkHeuristic;
use crate::kernels::Heuristic as _;
use crate::kernels::pareto::Gauge;
use crate::kernels::range::Rounds;
use crate::model::tolerance::MARGIN;
use crate::model::{Board, Budget, Error, Index, Made, Metric, Scale, memory};
use crate::solve::end_charges::EndCharges;
use crate::solve::kernel::Survey;
use crate::solve::plain::{Detail, Potential, ToGo};
use crate::solve::probe::{self, Event};
use crate::solve::problem::Problem;
use crate::solve::range::drain_wave;

const BY_WAVES: Detail = Detail::Waves { beyond: 0.0 };

pub(crate) struct Heuristic<'a> {
    cost: ToGo<'a>,
    drain: ToGo<'a>,
    /// Each range that is drained takes a refill, but for the last. So drain has a price in time.
    priced: Option<(Metric, ToGo<'a>)>,
    landmarks: Option<LandmarkHeuristic<'a>>,
    refills: Option<RefillCounts>,
    budget: &'a Budget<'a>,
    board: Board<'a>,
    /// What is drained besides the steps, by the vias that are made: by the stops ahead, and as the end
    /// charge. The floor of the lowest goal is taken off.
    besides: Vec<f64>,
    scale: Scale,
}

/// Those of a route with no vias, which also bound and guide its legs.
#[derive(Clone, Copy)]
pub(crate) struct Potentials<'a> {
    pub cost: &'a Potential<'a>,
    pub drain: &'a Potential<'a>,
}

/// How many more refills a route needs after one at each station.
struct RefillCounts {
    counts: FxHashMap<Index, u32>,
    /// The other stations need at least so many.
    elsewhere: u32,
}

impl<'a> Heuristic<'a> {
    /// From the cost to go, and with no further search.
    pub fn new(
        problem: &Problem<'a>,
        budget: &'a Budget<'a>,
        end_charge: f64,
        cost: ToGo<'a>,
    ) -> Self {
        let (board, vias) = (problem.trip.board, problem.vias);
        let at_end =
            end_charge - problem.trip.goals.iter().map(|&at| board.floor(at)).fold(0.0, f64::max);
        let sets = if vias.drains.is_empty() || budget.refill_time == 0.0 { 0 } else { vias.all() };
        Self {
            cost,
            drain: ToGo::by_lower_bound(&problem.trip.by(Metric::DRAIN)),
            priced: None,
            landmarks: None,
            refills: None,
            budget,
            board,
            besides: (0..=sets).map(|made| vias.drain_ahead(made) + at_end).collect(),
            scale: budget.cost_scale(&problem.trip.board),
        }
    }

    /// Adds what pays for itself under a survey. `None` if that shows that there is no route.
    pub(in crate::solve) fn sharpened(
        mut self,
        problem: &Problem<'a>,
        ends: &EndCharges,
        survey: Survey,
        detail: Detail,
    ) -> Result<Option<Self>, Error> {
        let budget = self.budget;
        let searched = |metric, detail| {
            let found = ToGo::searched(&problem.plain_by(metric), detail)?;
            Ok::<_, Error>(found.map(|(to_go, _)| to_go))
        };
        match survey {
            Survey::Remembered if !problem.is_proportional() => {
                self.drain = searched(Metric::DRAIN, BY_WAVES)?.unwrap_or(self.drain);
            }
            Survey::Measured if budget.refill_time > 0.0 => {
                self.drain = searched(Metric::DRAIN, detail)?.unwrap_or(self.drain);
            }
            Survey::Guided => {
                let Some(refills) = RefillCounts::new(problem, budget, ends)? else {
                    return Ok(None);
                };
                self.refills = Some(refills);
                if !problem.is_proportional()
                    && let Some(metric) = Metric::priced(budget.refill_time / budget.limit)
                {
                    self.priced = searched(metric, BY_WAVES)?.map(|to_go| (metric, to_go));
                }
            }
            Survey::Indexed => {
                self.landmarks =
                    problem.prepared.and_then(|prepared| prepared.heuristic(&problem.trip));
                self.landmarks.iter().for_each(|_| probe::note(Event::UsedLandmarks));
            }
            _ => {}
        }
        Ok(Some(self))
    }

    pub fn potentials(&self) -> Option<Potentials<'_>> {
        Some(Potentials { cost: self.cost.direct()?, drain: self.drain.direct()? })
    }

    /// No route that goes on from a label costs less.
    #[inline]
    pub fn at(&self, at: Index, made: Made, gauge: Gauge) -> f64 {
        let Budget { limit, refill_time, .. } = *self.budget;
        let besides = self.besides[(made as usize).min(self.besides.len() - 1)];
        let used = gauge.used + self.board.floor(at) + besides;
        let mut bound = match &self.landmarks {
            Some(landmarks) => landmarks.to_go(at),
            None => self.cost.at(at, made),
        };
        if refill_time > 0.0 && limit > 0.0 {
            let drain = used + self.drain.at(at, made);
            let by_drain = (drain * (1.0 - MARGIN) / limit).ceil() - 1.0;
            let counted = self.refills.as_ref().filter(|_| self.budget.stations.contains(at));
            let counted = counted.map_or(0, |refills| refills.after(at));
            bound += by_drain.max(counted.into()) * refill_time;
        }
        if let Some((metric, to_go)) = &self.priced {
            let by_price = metric.least_cost(to_go.at(at, made), limit - used);
            bound = bound.max(self.scale.round_up(by_price));
        }
        bound
    }
}

impl RefillCounts {
    /// Spreads backward from the goals, a refill at a time, until a start is in range. `None` if
    /// none is within the max cost.
    fn new(problem: &Problem, budget: &Budget, ends: &EndCharges) -> Result<Option<Self>, Error> {
        let trip = &problem.trip;
        let goals = trip.goals.iter().map(|&goal| (goal, ends.at(goal)));
        let mut rounds = Rounds::new(drain_wave(trip.reversed(), budget, goals)?, budget)?;
        // A route need not refill twice within one range, and the max cost bounds what it drains.
        let most_drain = problem.max_cost / trip.board.model.least_cost_per_drain();
        let is_bounded = trip.board.model.descent_gain == 0.0;
        let most_refills =
            if is_bounded { 2.0 * most_drain / budget.limit + 3.0 } else { f64::INFINITY };
        let mut refills = Self { counts: FxHashMap::default(), elsewhere: 0 };
        loop {
            let stations = rounds.advance()?;
            let is_last = stations.is_empty() || f64::from(refills.elsewhere) > most_refills;
            memory::reserve(&mut refills.counts, stations.len())?;
            refills.counts.extend(stations.iter().map(|&station| (station, refills.elsewhere)));
            refills.elsewhere += 1;
            let used = |&start| budget.used_at_start() + rounds.wave.amount(start);
            if trip.starts.iter().any(|start| used(start) <= budget.limit) {
                return Ok(Some(refills));
            } else if is_last {
                return Ok(None);
            }
        }
    }

    fn after(&self, station: Index) -> u32 {
        self.counts.get(&station).copied().unwrap_or(self.elsewhere)
    }
}
