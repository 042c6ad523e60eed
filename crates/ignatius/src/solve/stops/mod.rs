//! The search over stops, for routes under a budget, with vias or without.
//!
//! A route is a *chain* of [legs](super::leg). Working a leg out takes searches of the map, so each
//! begins as a lower bound on its cost. We find the cheapest chain under the bounds, and work on its
//! legs alone, a stage at a time. If that raises the chain's bound, we look for the cheapest chain
//! again. A chain whose legs cost what their bounds say is the answer, since every other chain costs at
//! least its own bound, which is no lower.
//!
//! This is LazySP, from Dellin and Srinivasa, "A Unifying Formalism for Shortest Path Problems with
//! Expensive Edge Evaluations via Lazy Best-First Search over Paths with Edge Selectors" (2016).

mod docks;
mod graph;
mod heuristic;
mod siblings;
mod stop;
mod survey;

pub(super) use docks::Docks;
use graph::Graph;
pub(super) use heuristic::Heuristic;
use rustc_hash::FxHashMap;
use siblings::Siblings;
use stop::Stop;
pub(super) use survey::Surveyor;

use super::kernel::Survey;
use super::leg::{Leg, Part, Progress, Task};
use super::probe::{self, Event};
use crate::frontier::Ties;
use crate::kernels::pareto::Pareto;
use crate::kernels::{Trip, bottleneck};
use crate::model::{Error, Index, Path, Visit, memory};

/// In a maze, guesses are far too low, and nearly every pair of stations would be tried. Guessing
/// gives up after a leg for so many cells of the map, which is about the work of searching instead.
const CELLS_FOR_A_GUESS: usize = 4096;
const LEAST_GUESSES: usize = 64;

/// A stage of a leg takes about as long as so many labels in the search for a chain.
const LABELS_A_STAGE: usize = 300;

/// It keeps its graph and its legs, so that routes to several goals share them.
pub(super) struct StopSearch<'a> {
    graph: Graph<'a>,
    /// Each leg that has been on a chain or bounded by a cut, with its stops.
    legs: Vec<(Vec<Stop>, Leg)>,
    leg_numbers: FxHashMap<Vec<Stop>, usize>,
    /// How many of them have been worked on.
    begun: usize,
    /// By the first of them.
    siblings: FxHashMap<Vec<Stop>, Siblings>,
    /// How many labels the last search for a chain took.
    labels: usize,
}

pub(super) enum Outcome {
    Route(Path),
    NoRoute,
    /// Only guessed bounds lead to this.
    TooManyGuesses,
}

impl<'a> StopSearch<'a> {
    pub fn new(surveyor: Surveyor<'a>) -> Self {
        Self {
            graph: Graph::new(surveyor),
            legs: Vec::new(),
            leg_numbers: FxHashMap::default(),
            begun: 0,
            siblings: FxHashMap::default(),
            labels: 0,
        }
    }

    /// From now on, routes end at this one of the problem's goals.
    pub fn end_only_at(&mut self, goal: Index) {
        self.graph.only_goal = Some(goal);
    }

    pub fn route(&mut self, heuristic: &Heuristic) -> Result<Outcome, Error> {
        let Surveyor { problem, budget, ends, survey, .. } = self.graph.surveyor;
        let board = &problem.trip.board;
        let most_guesses = LEAST_GUESSES + board.layout.cells() / CELLS_FOR_A_GUESS;
        while let Some(chain) = self.cheapest_chain(heuristic)? {
            if survey == Survey::Guessed && self.begun > most_guesses {
                probe::note(Event::GuessingGaveUp);
                return Ok(Outcome::TooManyGuesses);
            }
            let Some(bound) = self.settle(&chain)? else { continue };
            let lower_bound = problem.accuracy().has_gap.then_some(bound);
            let mut path = Path { lower_bound, ..Path::default() };
            for (stops, leg) in chain.iter().map(|&leg| &self.legs[leg]) {
                let best = leg.progress.best().expect("a settled chain has its paths");
                if !problem.vias.drains.is_empty() {
                    let (task, first) = (task(&self.graph, stops), path.moves.len());
                    for (index, via) in task.course().visits(best).zip(&stops[1..]) {
                        memory::push(
                            &mut path.visits,
                            Visit { index: first + index, drain: via.drain() },
                        )?;
                    }
                }
                path.extend(best)?;
            }
            let end_charge = ends.at(path.end());
            return Ok(Outcome::Route(path.scheduled(board, budget, end_charge)?));
        }
        Ok(Outcome::NoRoute)
    }

    /// As [`bottleneck::least_range`].
    pub fn least_range(&mut self, at_least: f64) -> Result<Option<f64>, Error> {
        let Surveyor { problem, budget, .. } = self.graph.surveyor;
        let memory_limit = problem.memory_limit(false);
        bottleneck::least_range(&mut self.graph, budget, at_least, memory_limit, problem.trip.watch)
    }

    /// The numbers of the legs of the chain that is cheapest under the present bounds.
    fn cheapest_chain(&mut self, heuristic: &Heuristic) -> Result<Option<Vec<usize>>, Error> {
        let Surveyor { problem, budget, .. } = self.graph.surveyor;
        let Trip { board, watch, .. } = &problem.trip;
        let (ceiling, memory_limit) = (problem.max_cost, self.graph.memory_limit);
        let search = Pareto { board, budget, ceiling, ties: Ties::Newest, memory_limit, watch };
        let to_go = |at, made, gauge| heuristic.at(at, made, gauge);
        self.labels = 0;
        let Some(states) = search.search(&mut self.graph, &to_go, &mut |_, _| self.labels += 1)?
        else {
            return Ok(None);
        };
        let mut chain = Vec::new();
        let mut stops = Vec::new();
        for (state, _) in states.into_iter().rev() {
            let Some(stop) = self.graph.stop(state) else { continue };
            memory::push(&mut stops, stop)?;
            if !matches!(stop, Stop::Starts | Stop::Via(..)) {
                let leg = self.leg_number(std::mem::replace(&mut stops, vec![stop]))?;
                memory::push(&mut chain, leg)?;
            }
        }
        Ok(Some(chain))
    }

    /// A new leg begins with the sum of its segments' bounds.
    fn leg_number(&mut self, stops: Vec<Stop>) -> Result<usize, Error> {
        if let Some(&number) = self.leg_numbers.get(&stops) {
            return Ok(number);
        }
        let Surveyor { problem, survey, .. } = self.graph.surveyor;
        let bound = self.graph.segments(&stops).map(|segment| segment.cost).sum();
        // With drain in proportion, the cheapest path is the leanest.
        let is_in_doubt = survey == Survey::Guessed && !problem.is_proportional();
        memory::reserve(&mut self.leg_numbers, 1)?;
        self.leg_numbers.insert(stops.clone(), self.legs.len());
        memory::push(&mut self.legs, (stops, Leg::new(bound, is_in_doubt)))?;
        Ok(self.legs.len() - 1)
    }

    /// Works on a chain's legs, and returns its bound once its cost is near enough to that. `None` once
    /// its bound has risen, since another chain may then be cheaper.
    fn settle(&mut self, chain: &[usize]) -> Result<Option<f64>, Error> {
        let accuracy = self.graph.surveyor.problem.accuracy();
        let bound = self.total(chain, Progress::bound);
        while self.total(chain, Progress::bound) <= bound * accuracy.same {
            if self.total(chain, Progress::cost) / accuracy.enough <= bound
                || !self.refine(chain, u8::MAX)?
            {
                return Ok(Some(bound));
            }
        }
        probe::note(Event::ChainRevised);
        // The next chain will share most of these legs. So where chains take long to find, the legs get as
        // much work first.
        for _ in 0..self.labels / LABELS_A_STAGE {
            if !self.refine(chain, Leg::EFFORT_OF_A_PRICE)? {
                break;
            }
        }
        Ok(None)
    }

    /// Takes one of a chain's legs a stage further, if one is unsettled and takes no more effort than this.
    fn refine(&mut self, chain: &[usize], most_effort: u8) -> Result<bool, Error> {
        let accuracy = self.graph.surveyor.problem.accuracy();
        // Cheap stages first. A goal that nothing reaches shows soonest in the last leg.
        let unsettled =
            chain.iter().rev().filter(|&&leg| !self.legs[leg].1.progress.is_settled(accuracy));
        let next = unsettled.map(|&leg| (self.legs[leg].1.effort(), leg)).min_by_key(|next| next.0);
        let Some((_, next)) = next.filter(|&(effort, _)| effort <= most_effort) else {
            return Ok(false);
        };
        let first = Siblings::first(&self.legs[next].0, &self.graph.surveyor.docks);
        let (stops, leg) = &mut self.legs[next];
        let task = task(&self.graph, stops);
        let mut siblings = match first {
            Some(first) => {
                memory::reserve(&mut self.siblings, 1)?;
                Some(self.siblings.entry(first).or_default())
            }
            None => None,
        };
        if let Some(siblings) = &mut siblings
            && siblings.cut(&self.graph.surveyor, stops, leg, &task)?
        {
            let bounds = siblings.bounds(&self.graph.surveyor, stops);
            return self.raise_siblings(next, bounds).map(|()| true);
        }
        self.begun +=
            usize::from(leg.effort() < Leg::EFFORT_OF_A_PRICE && leg.progress.best().is_none());
        leg.refine(&task)?;
        if let Some(siblings) = siblings {
            siblings.find_price(leg, &task)?;
        }
        self.graph.raise_cost(stops, leg.progress.bound())?;
        Ok(true)
    }

    /// Each of the `bounds` has a sibling's first and last stop.
    fn raise_siblings(&mut self, leg: usize, bounds: Vec<(Stop, Stop, f64)>) -> Result<(), Error> {
        let mut sibling = self.legs[leg].0.clone();
        let last = sibling.len() - 1;
        for (from, to, bound) in bounds {
            (sibling[0], sibling[last]) = (from, to);
            if self.graph.has(&sibling) {
                let number = self.leg_number(sibling.clone())?;
                let (stops, leg) = &mut self.legs[number];
                leg.progress.learn(bound);
                self.graph.raise_cost(stops, leg.progress.bound())?;
            }
        }
        Ok(())
    }

    /// The sum of something over a chain's legs, plus what its refills and its end charge cost.
    fn total(&self, chain: &[usize], of_leg: fn(&Progress) -> f64) -> f64 {
        let surveyor = &self.graph.surveyor;
        let (last_stops, _) = &self.legs[chain[chain.len() - 1]];
        let extra_charge =
            surveyor.end_charge(last_stops[last_stops.len() - 1]) - surveyor.ends.least;
        chain.iter().map(|&leg| of_leg(&self.legs[leg].1.progress)).sum::<f64>()
            + (chain.len() - 1) as f64 * surveyor.budget.refill_time
            + extra_charge * surveyor.problem.trip.board.model.charging_time
    }
}

/// What the searches of a leg need to know.
fn task<'a>(graph: &Graph<'a>, stops: &'a [Stop]) -> Task<'a> {
    let surveyor = &graph.surveyor;
    let Surveyor { problem, budget, potentials, .. } = *surveyor;
    let range = surveyor.range_of([stops[0], stops[stops.len() - 1]], stops);
    let least_drain: f64 = graph.segments(stops).map(|segment| segment.drain).sum();
    let parts = stops.windows(2).zip(graph.segments(stops)).map(|(two, segment)| Part {
        trip: Trip { starts: two[0].cells(problem), goals: two[1].cells(problem), ..problem.trip },
        range: segment.drain + (range - least_drain).max(0.0),
    });
    Task {
        problem,
        budget,
        accuracy: problem.accuracy(),
        cost_potential: potentials.map(|potentials| potentials.cost),
        drain_potential: potentials.map(|potentials| potentials.drain),
        parts: parts.collect(),
        range,
        band: surveyor.band_of(stops),
        memory_limit: graph.memory_limit,
    }
}
