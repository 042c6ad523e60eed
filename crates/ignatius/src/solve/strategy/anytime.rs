//! Answers under a deadline: a first legal one, and then ever better ones while there is time.
//!
//! The first comes from the usual search with a wide gap, if that takes little work, and else from a
//! [coarse](crate::solve::coarse) one. Each later stage is a whole search, with a finer grain or a
//! narrower gap.

use super::areas::{field, matrix_row};
use super::{rate, route};
use crate::kernels::each_cell;
use crate::kernels::labels::Label;
use crate::model::tolerance::{CLOSED, WIDEST_GAP};
use crate::model::{Bits, Budget, Error, Index, Path, memory};
use crate::solve::deadline::{Allowance, Deadline};
use crate::solve::end_charges::EndCharges;
use crate::solve::problem::Problem;
use crate::solve::{coarse, homing, plain, probe};

const FIRST_GAP: f64 = 0.1;
const FIRST_LABELS_A_CELL: f64 = 6.0;
/// A field or a matrix gets this share of those.
const SHARE_FOR_MANY_GOALS: f64 = 1.0 / 3.0;
/// So many coarse routes take less time than one coarse field.
const MOST_ROUTES: usize = 16;

/// The usual search gets a poll for so many cells, which is the work of about ten fields.
const CELLS_A_FIRST_POLL: usize = 320;
/// It gets as much again for so many vias.
const VIAS_A_FIRST_SHARE: usize = 16;
/// It gets no fewer for each part of a trip, since a coarse search cannot plan from one part to the next.
const LEAST_FIRST_POLLS: usize = 400;

#[derive(Clone, Copy)]
pub(crate) enum Stage {
    /// With so many labels a cell. It follows only a first answer that was coarse.
    Coarse(f64),
    Gap(f64),
}

pub(crate) const STAGES: [Stage; 4] =
    [Stage::Coarse(32.0), Stage::Gap(0.01), Stage::Gap(0.001), Stage::Gap(0.0)];

/// An answer that can be improved.
pub(crate) trait Answer {
    /// Of the work that a route's first answer may take. A matrix takes that for each row.
    const SHARE: f64;

    /// Takes in the usual search's result.
    fn search(&mut self, problem: &Problem) -> Result<(), Error>;

    /// Takes in a coarse search's result, and the costs with no budget as lower bounds.
    fn coarse(
        &mut self,
        problem: &Problem,
        budget: &Budget,
        labels_a_cell: f64,
    ) -> Result<(), Error>;

    /// Whether each cost is at most this multiple of its lower bound.
    fn is_within(&self, factor: f64) -> bool;
}

/// An answer on its way.
pub(crate) struct Anytime<A> {
    pub answer: A,
    is_coarse: bool,
    is_over: bool,
}

impl<A: Answer> Anytime<A> {
    pub fn first(mut answer: A, problem: &Problem) -> Result<Self, Error> {
        let Some(budget) = &problem.budget else {
            answer.search(problem)?;
            return Ok(Self { answer, is_coarse: false, is_over: true });
        };
        let (cells, vias) = (problem.trip.board.layout.cells(), problem.vias.cells.len());
        let polls = (cells / CELLS_A_FIRST_POLL * (1 + vias / VIAS_A_FIRST_SHARE))
            .max(LEAST_FIRST_POLLS * (1 + vias));
        // With drain in proportion, an exact field is nearly always quicker than a coarse one.
        let is_field = problem.trip.goals.is_empty() && problem.is_proportional();
        let polls = if is_field { 8 * polls } else { (A::SHARE * polls as f64) as usize };
        // The maps of tests are too small to use that up.
        let work =
            Deadline::new(Allowance::Polls(if probe::forced().is_some() { 0 } else { polls }));
        let wide = Problem { gap: problem.gap.max(FIRST_GAP), ..*problem };
        let is_coarse = !work.allows(&wide, |problem| answer.search(problem))?;
        if is_coarse {
            answer.coarse(problem, budget, FIRST_LABELS_A_CELL)?;
        }
        Ok(Self { answer, is_coarse, is_over: false })
    }

    pub fn improve(
        &mut self,
        problem: &Problem,
        stage: Stage,
        deadline: &Deadline,
    ) -> Result<(), Error> {
        let Self { answer, is_coarse, is_over } = self;
        let is_within = |gap: f64| answer.is_within(1.0 + gap.max(problem.gap).max(CLOSED));
        let Some(budget) = problem.budget.as_ref().filter(|_| !*is_over && !is_within(0.0)) else {
            return Ok(());
        };
        let is_done = match stage {
            Stage::Coarse(labels) if *is_coarse => {
                deadline.allows(problem, |problem| answer.coarse(problem, budget, labels))?
            }
            Stage::Gap(gap) if !is_within(gap) => {
                let narrower = Problem { gap: gap.max(problem.gap), ..*problem };
                deadline.allows(&narrower, |problem| answer.search(problem))?
            }
            _ => true,
        };
        *is_over = !is_done;
        Ok(())
    }

    fn finish(mut self, problem: &Problem, deadline: &Deadline) -> Result<A, Error> {
        STAGES.into_iter().try_for_each(|stage| self.improve(problem, stage, deadline))?;
        Ok(self.answer)
    }
}

/// The best route by the deadline. Its lower bound is at least the cost with no budget.
pub(crate) fn route_by(problem: &Problem, deadline: &Deadline) -> Result<Option<Path>, Error> {
    let best = Anytime::first(BestRoute::NONE, problem)?.finish(problem, deadline)?;
    Ok(best.path.map(|path| Path { lower_bound: Some(best.bound), ..path }))
}

/// The best costs for every cell by the deadline.
pub(crate) fn field_by(problem: &Problem, deadline: &Deadline) -> Result<Costs, Error> {
    let problem = &problem.with_goals(&[]);
    let none = Costs::new(problem.trip.board.layout.cells())?;
    Anytime::first(none, problem)?.finish(problem, deadline)
}

struct BestRoute {
    path: Option<Path>,
    cost: f64,
    /// Infinite once there is known to be no route.
    bound: f64,
    knows_plain_cost: bool,
}

impl BestRoute {
    const NONE: Self =
        Self { path: None, cost: f64::INFINITY, bound: 0.0, knows_plain_cost: false };

    fn offer(&mut self, problem: &Problem, path: Path) -> f64 {
        let cost = path.cost(&problem.trip.board);
        if cost < self.cost {
            (self.path, self.cost) = (Some(path), cost);
        }
        cost
    }

    /// The cheapest route with no budget, whose cost is a lower bound.
    fn plain(&mut self, problem: &Problem) -> Result<Option<Path>, Error> {
        let path = route::route(&problem.unbudgeted())?;
        let cost = path.as_ref().map_or(f64::INFINITY, |path| path.cost(&problem.trip.board));
        (self.bound, self.knows_plain_cost) = (self.bound.max(cost), true);
        Ok(path)
    }
}

impl Answer for BestRoute {
    const SHARE: f64 = 1.0;

    fn search(&mut self, problem: &Problem) -> Result<(), Error> {
        let Some(path) = route::route(problem)? else {
            self.bound = f64::INFINITY;
            return Ok(());
        };
        let bound = path.lower_bound;
        let cost = self.offer(problem, path);
        self.bound = self.bound.max(bound.unwrap_or(cost));
        if bound.is_some() && !self.knows_plain_cost {
            self.plain(problem)?;
        }
        Ok(())
    }

    fn coarse(
        &mut self,
        problem: &Problem,
        budget: &Budget,
        labels_a_cell: f64,
    ) -> Result<(), Error> {
        let board = &problem.trip.board;
        let Some(cheapest) = self.plain(problem)? else { return Ok(()) };
        let ends = EndCharges::new(problem, budget)?;
        if budget.is_below_reserve() {
            homing::each_departure(problem, budget, |departure| {
                let mut rest = Self::NONE;
                rest.coarse(&departure.onward, &departure.budget, labels_a_cell)?;
                if let Some(rest) = &rest.path {
                    self.offer(problem, departure.followed_by(rest, &ends)?);
                }
                Ok(())
            })?;
            self.bound = if self.path.is_some() { self.bound } else { f64::INFINITY };
            return Ok(());
        } else if cheapest.lasts(board, budget, ends.at(cheapest.end())) {
            self.offer(problem, cheapest);
            return Ok(());
        }
        let model = board.model.charging_by_step();
        let (prepaid, full_budget) = rate::prepaid(problem, budget, &model);
        match coarse::route(&prepaid, &full_budget, &ends, &cheapest, labels_a_cell)? {
            Some(path) => {
                let end_charge = ends.at(path.end());
                self.offer(problem, path.scheduled(board, budget, end_charge)?);
                Ok(())
            }
            None if self.path.is_some() => Ok(()),
            // Another order may have a route, or one that fits only by its rounding.
            None if super::capacity::has_route(problem)? => {
                self.search(&Problem { gap: WIDEST_GAP, ..*problem })
            }
            None => {
                self.bound = f64::INFINITY;
                Ok(())
            }
        }
    }

    fn is_within(&self, factor: f64) -> bool {
        self.cost <= factor * self.bound
    }
}

/// For each goal of a problem, or for each cell, row by row, if it has none.
pub(crate) struct Costs {
    /// Of legal routes.
    pub costs: Vec<f64>,
    pub lower_bounds: Vec<f64>,
}

impl Costs {
    pub fn new(len: usize) -> Result<Self, Error> {
        Ok(Self { costs: memory::filled(f64::INFINITY, len)?, lower_bounds: memory::zeroed(len)? })
    }

    /// Where a cell's cost goes, if it is wanted.
    fn slot(problem: &Problem, at: Index) -> Option<usize> {
        let trip = &problem.trip;
        if trip.goals.is_empty() { Some(trip.board.layout.unpadded(at)) } else { trip.goal(at) }
    }

    /// A coarse search for the routes that need no refill, or for those that pay for their charging.
    fn lower_by(
        &mut self,
        problem: &Problem,
        budget: &Budget,
        ends: &EndCharges,
        labels_a_cell: f64,
        mut cost: impl FnMut(usize, Label, f64) -> f64,
    ) -> Result<(), Error> {
        coarse::field(problem, budget, SHARE_FOR_MANY_GOALS * labels_a_cell, |label| {
            let Some(slot) = Self::slot(problem, label.at) else { return };
            let end_charge = if problem.end_safe { ends.at(label.at) } else { 0.0 };
            if label.used + end_charge <= budget.limit {
                self.costs[slot] = self.costs[slot].min(cost(slot, label, end_charge));
            }
        })
    }
}

impl Answer for Costs {
    const SHARE: f64 = 0.5;

    fn search(&mut self, problem: &Problem) -> Result<(), Error> {
        if problem.trip.goals.is_empty() {
            let layout = problem.trip.board.layout;
            let lower = |at, cost: f64| {
                let known = &mut self.costs[layout.unpadded(at)];
                *known = known.min(cost);
            };
            field(&Problem { gap: 0.0, ..*problem }, each_cell(lower))?;
            self.lower_bounds.copy_from_slice(&self.costs);
            return Ok(());
        }
        let (row, gap) = matrix_row(problem)?;
        for ((known, bound), cost) in self.costs.iter_mut().zip(&mut self.lower_bounds).zip(row) {
            *known = known.min(cost);
            *bound = bound.max(cost / (1.0 + gap)).min(*known);
        }
        Ok(())
    }

    fn coarse(
        &mut self,
        problem: &Problem,
        budget: &Budget,
        labels_a_cell: f64,
    ) -> Result<(), Error> {
        let ends = &EndCharges::new(problem, budget)?;
        let board = &problem.trip.board;
        if budget.is_below_reserve() {
            homing::each_departure(problem, budget, |departure| {
                let mut rest = Self::new(self.costs.len())?;
                rest.coarse(&departure.onward, &departure.budget, labels_a_cell)?;
                for (slot, (known, onward)) in self.costs.iter_mut().zip(rest.costs).enumerate() {
                    let end_charge = problem.trip.goals.get(slot).map_or(0.0, |&at| ends.at(at));
                    *known = known.min(departure.total(onward, end_charge));
                }
                Ok(())
            })?;
        } else if (1..=MOST_ROUTES).contains(&problem.trip.goals.len()) {
            let model = board.model.charging_by_step();
            let (prepaid, full_budget) = rate::prepaid(problem, budget, &model);
            let labels_a_cell = SHARE_FOR_MANY_GOALS * labels_a_cell;
            coarse::route_to_each(&prepaid, &full_budget, ends, labels_a_cell, |goal, path| {
                let end_charge = ends.at(path.end());
                let cost = path.scheduled(board, budget, end_charge)?.cost(board);
                self.costs[goal] = self.costs[goal].min(cost);
                Ok(())
            })?;
        } else if budget.refill_rate.is_none() {
            self.lower_by(problem, budget, ends, labels_a_cell, |_, label, _| label.cost)?;
        } else {
            // What the initial charge reaches costs no charging. Any route to elsewhere uses all of it.
            let mut is_direct = memory::filled(false, self.costs.len())?;
            let model = problem.trip.board.model.without_rate();
            let direct = Budget { stations: &Bits::default(), refill_rate: None, ..*budget };
            self.lower_by(
                &problem.under(&model),
                &direct,
                ends,
                labels_a_cell,
                |slot, label, _| {
                    is_direct[slot] = true;
                    label.cost
                },
            )?;
            let model = problem.trip.board.model.charging_by_step();
            let (prepaid, full_budget) = rate::prepaid(problem, budget, &model);
            self.lower_by(
                &prepaid,
                &full_budget,
                ends,
                labels_a_cell,
                |slot, label, end_charge| {
                    let charging = model.charging_time * (end_charge - budget.initial_charge());
                    if is_direct[slot] { f64::INFINITY } else { label.cost + charging }
                },
            )?;
        }
        let raise = |at, plain_cost: f64| {
            if let Some(slot) = Self::slot(problem, at) {
                self.lower_bounds[slot] = self.lower_bounds[slot].max(plain_cost);
            }
        };
        plain::flood(&problem.trip, f64::INFINITY, each_cell(raise))?;
        for (bound, &cost) in self.lower_bounds.iter_mut().zip(&self.costs) {
            if cost.is_infinite() || cost <= *bound * (1.0 + CLOSED) {
                *bound = cost;
            }
        }
        Ok(())
    }

    fn is_within(&self, factor: f64) -> bool {
        self.costs.iter().zip(&self.lower_bounds).all(|(&cost, &bound)| cost <= factor * bound)
    }
}
