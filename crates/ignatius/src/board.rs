//! A grid under rules: the one definition of when a step is legal, and what it costs and drains.

use crate::grid::{Costs, Index, Layers, Layout};
use crate::{CutCorners, Drain, Moves, Rules, StepCost, is_whole};

#[derive(Clone, Copy)]
pub(crate) struct Board<'a> {
    pub layout: Layout,
    /// The grid's costs, with the cells that the radius closes as walls.
    pub costs: &'a Costs,
    pub layers: &'a Layers,
    pub rules: &'a Rules,
    /// Whether steps are taken against the direction of travel.
    pub backward: bool,
    /// How much of the price is the cost of the cell that a search comes from, and goes to.
    shares: [f64; 2],
}

#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub from: Index,
    pub to: Index,
    pub cost: f64,
    pub length: f64,
}

/// What a search knows in advance of the amounts that it adds up.
#[derive(Clone, Copy)]
pub(crate) struct Scale {
    /// No straight step adds less.
    pub least: f64,
    pub typical: f64,
    /// Whether sums are free of rounding.
    pub exact: bool,
}

impl<'a> Board<'a> {
    pub fn new(layers: &'a Layers, costs: &'a Costs, rules: &'a Rules) -> Self {
        let shares = match rules.step_cost {
            StepCost::Entered => [0.0, 1.0],
            StepCost::Mean => [0.5, 0.5],
        };
        Self { layout: layers.layout, costs, layers, rules, backward: false, shares }
    }

    /// The board for a search that begins where the traveller ends.
    pub fn reversed(self) -> Self {
        Self { backward: !self.backward, shares: [self.shares[1], self.shares[0]], ..self }
    }

    /// Visits every legal step from an open cell.
    #[inline(always)]
    pub fn steps(&self, from: Index, mut visit: impl FnMut(Step)) {
        let (above, below) = (from - self.layout.stride, from + self.layout.stride);
        let here = self.costs.get(from);
        let sides = [above, from - 1, from + 1, below];
        let side_costs = self.costs.gather(sides);
        let mut step = |to: Index, there: f64, length: f64| {
            visit(Step { from, to, cost: self.price(here, there) * length, length });
        };
        for (to, there) in sides.into_iter().zip(side_costs) {
            if there > 0.0 {
                step(to, there, self.rules.cell_size);
            }
        }
        if self.rules.moves == Moves::Four {
            return;
        }
        let [up, left, right, down] = side_costs.map(|cost| u8::from(cost == 0.0));
        let walls_beside = [up + left, up + right, down + left, down + right];
        let most_walls = match self.rules.cut_corners {
            CutCorners::Never => 0,
            CutCorners::OneSide => 1,
            CutCorners::Always => 2,
        };
        let corners = [above - 1, above + 1, below - 1, below + 1];
        for (corner, there) in self.costs.gather(corners).into_iter().enumerate() {
            if there > 0.0 && walls_beside[corner] <= most_walls {
                step(corners[corner], there, self.rules.cell_size * self.rules.diagonal);
            }
        }
    }

    /// What a step pays for each unit of its length, from the costs of its two cells.
    #[inline(always)]
    pub fn price(&self, here: f64, there: f64) -> f64 {
        self.shares[0] * here + self.shares[1] * there
    }

    #[inline(always)]
    pub fn drain(&self, step: Step) -> f64 {
        let entered = if self.backward { step.from } else { step.to };
        match (self.layers.drains.get(entered), self.rules.drain) {
            (Some(own), _) if !own.is_nan() => own * step.length,
            (_, Drain::Cost) => step.cost,
            (_, Drain::Distance) => step.length,
        }
    }

    /// The cost that all open cells share, if they do.
    pub fn uniform_cost(&self) -> Option<f64> {
        let spread = self.layers.cost_spread;
        (spread.least == spread.most).then_some(spread.least)
    }

    /// The costs, if every one of the grid's is a byte.
    pub fn byte_costs(&self) -> Option<&'a [u8]> {
        match (self.costs, &self.layers.costs) {
            (Costs::Bytes(costs), Costs::Bytes(_)) => Some(costs),
            _ => None,
        }
    }

    pub fn cost_scale(&self) -> Scale {
        let spread = self.layers.cost_spread;
        self.scale(spread.least, spread.typical, spread.whole && is_whole(self.rules.refill_time))
    }

    pub fn drain_scale(&self) -> Scale {
        let (costs, own) = (self.layers.cost_spread, self.layers.drain_spread);
        let (least, typical, whole) = match self.rules.drain {
            Drain::Cost => (costs.least, costs.typical, costs.whole),
            Drain::Distance => (1.0, 1.0, true),
        };
        let typical = if self.layers.drains.is_empty() { typical } else { own.typical };
        self.scale(least.min(own.least), typical, whole && own.whole)
    }

    fn scale(&self, least: f64, typical: f64, whole: bool) -> Scale {
        let Rules { cell_size, diagonal, moves, .. } = *self.rules;
        // The mean of two whole costs may end in a half, which binary holds exactly too.
        let exact = whole && is_whole(cell_size) && (moves == Moves::Four || is_whole(diagonal));
        Scale { least: least * cell_size, typical: typical * cell_size, exact }
    }
}
