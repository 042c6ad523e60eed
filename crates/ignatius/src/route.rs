//! Routes, the reasons for having none, and the one replay that turns a kernel's cells into a route.

use std::fmt;

use crate::Cell;
use crate::board::{Board, Step};
use crate::budget::Budget;
use crate::grid::Index;

/// A cheapest route, cell by cell.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Route {
    /// The total of its steps and refill times.
    pub cost: f64,
    /// Every cell, from the start to the end. A cell may occur more than once.
    pub path: Vec<Cell>,
    /// The cost so far on arrival at each cell, before any refill there.
    pub elapsed: Vec<f64>,
    /// The budget on arrival at each cell, before any refill there; `None` without a budget.
    pub left: Option<Vec<f64>>,
    /// The indices into `path` at which the budget is refilled; `None` without a budget.
    pub refills: Option<Vec<usize>>,
    /// Why the route ends short of a goal. Only [`nearest`](crate::Planner::nearest) sets it.
    pub reason: Option<Reason>,
}

/// Why a query has no route.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NoRoute {
    /// The first reason that holds.
    pub reason: Reason,
    /// With [`Reason::Budget`], the least capacity that has a route when starting full, if any
    /// has. Where it is no more than the capacity, the initial budget is the cause.
    pub min_capacity: Option<f64>,
}

/// What stands in the way. It prints as the word that the command's JSON uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// Every start is closed.
    StartBlocked,
    /// Every goal is closed.
    GoalBlocked,
    /// There is no route even without a budget.
    WalledOff,
    /// There is a way, but the budget does not last.
    Budget,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::StartBlocked => "start_blocked",
            Self::GoalBlocked => "goal_blocked",
            Self::WalledOff => "walled_off",
            Self::Budget => "budget",
        })
    }
}

/// What a kernel found: neighbouring cells from a start to a goal. A cell twice in a row is a
/// refill that takes time.
#[derive(Clone, Copy)]
pub(crate) struct Trail<'a> {
    pub board: &'a Board<'a>,
    pub budget: Option<&'a Budget<'a>>,
    pub cells: &'a [u32],
}

impl Trail<'_> {
    pub fn cost(&self) -> f64 {
        self.replay(|_, _| {})
    }

    pub fn route(&self) -> Route {
        let layout = self.board.layout;
        let mut path = Vec::with_capacity(self.cells.len());
        let mut elapsed = Vec::with_capacity(self.cells.len());
        let cost = self.replay(|at, so_far| {
            path.push(layout.cell(at));
            elapsed.push(so_far);
        });
        let (left, refills) = self.budget.map(|budget| self.gauge(budget)).unzip();
        Route { cost, path, elapsed, left, refills, reason: None }
    }

    /// Whether the budget lasts, with `spare` still to be had at the end.
    pub fn lasts(&self, budget: &Budget, spare: f64) -> bool {
        let mut used = budget.used_at_start();
        let arrives = self.cells.windows(2).all(|pair| {
            let before = if budget.refills_freely(pair[0] as Index) { 0.0 } else { used };
            used = before + self.drain(pair[0] as Index, pair[1] as Index);
            used <= budget.limit
        });
        arrives && used + spare <= budget.limit
    }

    /// Reports each arrival with the cost so far, and returns the total.
    ///
    /// Straight and diagonal steps are summed apart and multiplied by their lengths last, so that
    /// with whole costs every cheapest route has the same total to the last bit.
    #[inline]
    fn replay(&self, mut arrive: impl FnMut(Index, f64)) -> f64 {
        let Board { costs, rules, .. } = *self.board;
        let uniform = self.board.uniform_cost();
        let (mut straight, mut diagonal, mut stops, mut total) = (0.0, 0.0, 0.0, 0.0);
        arrive(self.cells[0] as Index, 0.0);
        for pair in self.cells.windows(2) {
            let (from, to) = (pair[0] as Index, pair[1] as Index);
            if from == to {
                stops += 1.0;
                continue;
            }
            let price = uniform.unwrap_or_else(|| self.board.price(costs.get(from), costs.get(to)));
            if self.is_diagonal(from, to) {
                diagonal += price;
            } else {
                straight += price;
            }
            total = (straight + diagonal * rules.diagonal) * rules.cell_size
                + stops * rules.refill_time;
            arrive(to, total);
        }
        total
    }

    /// What is left on each arrival, and where the refills are.
    fn gauge(&self, budget: &Budget) -> (Vec<f64>, Vec<usize>) {
        let mut left = Vec::with_capacity(self.cells.len());
        let mut refills = Vec::new();
        let (mut filled_to, mut used) = (budget.initial, 0.0);
        left.push(filled_to);
        for pair in self.cells.windows(2) {
            let (from, to) = (pair[0] as Index, pair[1] as Index);
            let full = filled_to == budget.capacity && used == 0.0;
            if from == to || (budget.refills_freely(from) && !full) {
                refills.push(left.len() - 1);
                (filled_to, used) = (budget.capacity, 0.0);
            }
            if from != to {
                used += self.drain(from, to);
                left.push((filled_to - used).max(budget.reserve));
            }
        }
        (left, refills)
    }

    fn drain(&self, from: Index, to: Index) -> f64 {
        let Board { costs, rules, .. } = *self.board;
        let length =
            rules.cell_size * if self.is_diagonal(from, to) { rules.diagonal } else { 1.0 };
        let cost = self.board.price(costs.get(from), costs.get(to)) * length;
        self.board.drain(Step { from, to, cost, length })
    }

    fn is_diagonal(&self, from: Index, to: Index) -> bool {
        let gap = from.abs_diff(to);
        gap != 1 && gap != self.board.layout.stride
    }
}
