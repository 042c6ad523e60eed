//! The one replay that turns a kernel's cells into a route.

use crate::Route;
use crate::board::Board;
use crate::budget::Budget;
use crate::grid::Index;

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
            if self.board.is_diagonal(from, to) {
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
        self.board.drain(self.board.step(from, to))
    }
}
