//! The least weight from a cell through the vias that are still to be made, and on to a goal, with
//! no budget. In any order this is Held and Karp's table over the sets of vias.

use std::cell::RefCell;

use super::distances::{by_wave, jumps_pay, one_by_one, weight};
use super::potential::Potential;
use super::search;
use crate::kernels::{Heuristic, Trip, Wave};
use crate::model::tolerance::MARGIN;
use crate::model::{Error, Index, Made, Path, Vias, memory};
use crate::solve::problem::Problem;

/// Past so many vias, keeping a wave for each would take too much memory.
const MOST_WAVES: usize = 16;

/// How well the bounds should know the cells away from the starts and the vias.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Detail {
    /// As well as comes free.
    Any,
    /// From waves, which go on so far `beyond` the paths that they find.
    Waves { beyond: f64 },
}

/// A *target* is a via, by its number, or the goals, which come after the last via.
pub(crate) struct ToGo<'a> {
    vias: Vias<'a>,
    /// To each target.
    potentials: Vec<Potential<'a>>,
    /// From each via to the end, once it is made. In any order there is a row for each set of vias.
    onward: Vec<f64>,
    /// In any order, a search asks about one cell for many sets of vias.
    recent: RefCell<Vec<Recent>>,
}

/// A cell, and its potential for each via.
type Recent = (Index, [f64; Vias::MOST_IN_ANY_ORDER]);

/// So many cells are remembered. It is prime, so that the cells of a column do not share a place.
const RECENT: usize = 16_381;

impl<'a> ToGo<'a> {
    /// With no search. It ignores any vias.
    pub fn by_lower_bound(trip: &Trip) -> Self {
        Self {
            vias: Vias::NONE,
            potentials: vec![Potential::by_lower_bound(trip)],
            onward: Vec::new(),
            recent: RefCell::default(),
        }
    }

    /// By the weights of the problem's board, together with a lightest route. `None` if no route is
    /// within the max cost.
    pub fn searched(problem: &Problem<'a>, detail: Detail) -> Result<Option<(Self, Path)>, Error> {
        let potentials = memory::with_room(problem.vias.cells.len() + 1)?;
        let mut to_go =
            Self { vias: problem.vias, potentials, onward: Vec::new(), recent: RefCell::default() };
        let path = if problem.vias.any_order && !problem.vias.is_empty() {
            to_go.search_in_any_order(problem, detail)?
        } else {
            to_go.search_in_order(problem, detail)?
        };
        Ok(path.map(|path| (to_go, path)))
    }

    /// The potential of a trip with no vias.
    pub fn direct(&self) -> Option<&Potential<'a>> {
        self.potentials.first().filter(|_| self.vias.is_empty())
    }

    /// A lower bound from any cell.
    #[inline]
    pub fn at(&self, at: Index, made: Made) -> f64 {
        let mut recent = self.recent.borrow_mut();
        let known = recent.get_mut(at % RECENT).map(|(cell, values)| {
            if std::mem::replace(cell, at) != at {
                values
                    .iter_mut()
                    .zip(&self.potentials)
                    .for_each(|(value, it)| *value = it.to_go(at));
            }
            &*values
        });
        let through = |(via, after): (usize, Made)| {
            let to_via = known.map_or_else(|| self.potentials[via].to_go(at), |known| known[via]);
            to_via + self.onward[self.slot(via, after)]
        };
        let least = self.vias.next(made).map(through).reduce(f64::min);
        least.unwrap_or_else(|| self.potentials[self.vias.cells.len()].to_go(at))
    }

    fn slot(&self, via: usize, made: Made) -> usize {
        if self.vias.any_order { made as usize * self.vias.cells.len() + via } else { via }
    }

    /// The part of a trip from some starts to a target.
    fn part(&self, trip: Trip<'a>, starts: &'a [Index], target: usize) -> Trip<'a> {
        Trip { starts, goals: self.vias.cells.get(target..=target).unwrap_or(trip.goals), ..trip }
    }

    fn search_in_order(
        &mut self,
        problem: &Problem<'a>,
        detail: Detail,
    ) -> Result<Option<Path>, Error> {
        let count = self.vias.cells.len();
        let mut ceiling = problem.max_cost * (1.0 + MARGIN);
        let mut path = Path::default();
        let mut starts = problem.trip.starts;
        self.onward = memory::with_room(count)?;
        for target in 0..=count {
            let part = self.part(problem.trip, starts, target);
            let goes_without_wave = count > MOST_WAVES
                || (detail == Detail::Any && jumps_pay(problem, &part, part.goals)?);
            let found = if goes_without_wave {
                self.potentials.push(Potential::by_lower_bound(&part));
                search::path(problem, &part, ceiling, None)?
            } else {
                let mut wave = search::wave(part.reversed())?;
                let nearest_start = wave.run_to_goal(ceiling, None)?;
                let found = nearest_start.map(|start| wave.path(start)).transpose()?;
                self.keep(wave, detail)?;
                found
            };
            let Some(found) = found else { return Ok(None) };
            let weight = weight(&part, &found);
            ceiling -= weight;
            self.onward.extend((target > 0).then_some(weight));
            path.extend_to(&found, &self.vias, target)?;
            starts = part.goals;
        }
        for via in (1..count).rev() {
            self.onward[via - 1] += self.onward[via];
        }
        Ok(Some(path))
    }

    fn search_in_any_order(
        &mut self,
        problem: &Problem<'a>,
        detail: Detail,
    ) -> Result<Option<Path>, Error> {
        let (vias, trip) = (self.vias, problem.trip);
        let count = vias.cells.len();
        let ceiling = problem.max_cost * (1.0 + MARGIN);
        let mut sources = vias.cells.to_vec();
        memory::extend(&mut sources, trip.starts)?;
        // To each target from each source. No start comes just before the goals.
        let mut weights = Vec::new();
        for target in 0..=count {
            let sources = if target < count { &sources } else { &sources[..count] };
            let part = self.part(trip, vias.cells, target);
            if detail == Detail::Any && jumps_pay(problem, &part.reversed(), sources)? {
                weights.push(one_by_one(problem, &part.reversed(), sources, ceiling, None)?);
                self.potentials.push(Potential::by_lower_bound(&part));
            } else {
                let mut wave = search::wave(part.reversed())?;
                weights.push(by_wave(&mut wave, sources, ceiling, None)?);
                self.keep(wave, detail)?;
            }
        }
        if problem.budget.is_some() || detail != Detail::Any {
            // No search asks about the first index, which is padding.
            let cells = RECENT.min(trip.board.layout.len());
            self.recent = memory::filled(Recent::default(), cells)?.into();
        }
        self.onward = memory::filled(f64::INFINITY, count << count)?;
        for made in (0..vias.all()).rev() {
            for (via, after) in vias.next(made) {
                let slot = self.slot(via, after);
                self.onward[slot] = self.best_next(&weights, via, after).0;
            }
        }

        let from_starts =
            (count..sources.len()).map(|start| (self.best_next(&weights, start, 0).0, start));
        let (least, mut source) = from_starts.min_by(|a, b| a.0.total_cmp(&b.0)).expect("a start");
        if least > ceiling.min(f64::MAX) {
            return Ok(None);
        }
        let mut path = Path::default();
        let mut made = 0;
        for _ in 0..=count {
            let (_, target, after) = self.best_next(&weights, source, made);
            let mut part = self.potentials[target].path(sources[source])?;
            if part.is_none() {
                let starts = &sources[source..=source];
                let trip = Trip { starts, ..self.part(trip, &[], target) };
                part = search::path(problem, &trip, f64::INFINITY, None)?;
            }
            path.extend_to(&part.expect("a weight is that of a path"), &vias, target)?;
            (source, made) = (target, after);
        }
        Ok(Some(path))
    }

    /// The least weight to the end from a source, the target that comes next, and what is then made.
    fn best_next(&self, weights: &[Vec<f64>], source: usize, made: Made) -> (f64, usize, Made) {
        let through = |(via, after): (usize, Made)| {
            (weights[via][source] + self.onward[self.slot(via, after)], via, after)
        };
        let best = self.vias.next(made).map(through).min_by(|a, b| a.0.total_cmp(&b.0));
        let goals = self.vias.cells.len();
        best.unwrap_or_else(|| (weights[goals][source], goals, made))
    }

    /// Makes a wave the potential of the next target.
    fn keep(&mut self, mut wave: Wave<'a>, detail: Detail) -> Result<(), Error> {
        if let Detail::Waves { beyond } = detail
            && beyond > 0.0
        {
            let front = wave.next_key()?;
            wave.run(front + beyond, None)?;
        }
        self.potentials.push(Potential::of_wave(wave)?);
        Ok(())
    }
}
