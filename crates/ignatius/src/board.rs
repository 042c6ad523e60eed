//! A grid under rules: the one definition of when a step is legal, and what it costs and drains.

use crate::grid::{Costs, Index, Layers, Layout};
use crate::{CutCorners, Drain, Moves, Rules, StepCost, inlined, is_whole};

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

/// Some of the steps from one cell: the four straight ones, then the four diagonal ones.
pub(crate) struct Steps {
    from: Index,
    to: [Index; 8],
    costs: [f64; 8],
    lengths: [f64; 2],
    chosen: u32,
}

impl Iterator for Steps {
    type Item = Step;

    #[inline(always)]
    fn next(&mut self) -> Option<Step> {
        let way = std::num::NonZero::new(self.chosen)?.trailing_zeros() as usize % 8;
        self.chosen &= self.chosen - 1;
        Some(Step {
            from: self.from,
            to: self.to[way],
            cost: self.costs[way],
            length: self.lengths[way / 4],
        })
    }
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

    /// The same board under rules that share out a step's price alike.
    pub fn under(self, rules: &'a Rules) -> Self {
        Self { rules, ..self }
    }

    /// The legal steps from an open cell that are `wanted`.
    ///
    /// `wanted` is also asked about steps into walls, so that nothing here branches on the map.
    #[inline(always)]
    pub fn steps(&self, from: Index, wanted: impl Fn(Step) -> bool) -> Steps {
        let (above, below) = (from - self.layout.stride, from + self.layout.stride);
        let here = self.costs.get(from);
        let mut steps = Steps { from, to: [0; 8], costs: [0.0; 8], lengths: [0.0; 2], chosen: 0 };
        let mut consider = inlined(
            #[inline(always)]
            |group: usize, cells: [Index; 4], allowed: [bool; 4], length: f64| {
                let costs = self.costs.gather(cells);
                steps.lengths[group] = length;
                for way in 0..4 {
                    let step = Step {
                        from,
                        to: cells[way],
                        cost: self.price(here, costs[way]) * length,
                        length,
                    };
                    (steps.to[4 * group + way], steps.costs[4 * group + way]) =
                        (step.to, step.cost);
                    steps.chosen |= u32::from((costs[way] > 0.0) & allowed[way] & wanted(step))
                        << (4 * group + way);
                }
                costs
            },
        );
        let sides =
            consider(0, [above, from - 1, from + 1, below], [true; 4], self.rules.cell_size);
        if self.rules.moves == Moves::Eight {
            let most_walls = match self.rules.cut_corners {
                CutCorners::Never => 0,
                CutCorners::OneSide => 1,
                CutCorners::Always => 2,
            };
            let [up, left, right, down] = sides.map(|cost| u8::from(cost == 0.0));
            let allowed =
                [up + left, up + right, down + left, down + right].map(|walls| walls <= most_walls);
            let length = self.rules.cell_size * self.rules.diagonal;
            consider(1, [above - 1, above + 1, below - 1, below + 1], allowed, length);
        }
        steps
    }

    /// The step between two neighbours, which is known to be legal.
    pub fn step(&self, from: Index, to: Index) -> Step {
        let slant = if self.is_diagonal(from, to) { self.rules.diagonal } else { 1.0 };
        let length = self.rules.cell_size * slant;
        Step {
            from,
            to,
            cost: self.price(self.costs.get(from), self.costs.get(to)) * length,
            length,
        }
    }

    #[inline]
    pub fn is_diagonal(&self, from: Index, to: Index) -> bool {
        let gap = from.abs_diff(to);
        gap != 1 && gap != self.layout.stride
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
