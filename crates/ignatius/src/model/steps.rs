//! The one definition of when a step is legal, and of what it costs, drains and weighs.

use super::{
    Board, DIRECTIONS, Features, Index, Metric, Move, NEIGHBOURS, SlopeCost, UsualDrain, Wrap,
    inlined,
};

/// A bit for each of the [`DIRECTIONS`] to a neighbour.
const ALL_DIRECTIONS: u32 = 0xff;

/// A move from one cell. A backward search takes it against the direction of travel.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub from: Index,
    pub to: Index,
    pub by: Move,
    pub cost: f64,
    pub length: f64,
}

/// Some of the steps from one cell.
pub(crate) struct Steps {
    near: NeighbourSteps,
    far: Vec<Step>,
}

impl Iterator for Steps {
    type Item = Step;

    #[inline(always)]
    fn next(&mut self) -> Option<Step> {
        self.near.next().or_else(|| self.far.pop())
    }
}

/// Some of the steps from one cell to its neighbours, in the order of [`DIRECTIONS`].
pub(crate) struct NeighbourSteps {
    from: Index,
    to: [Index; 8],
    costs: [f64; 8],
    lengths: [f64; 8],
    chosen: u32,
    backward: bool,
}

impl Iterator for NeighbourSteps {
    type Item = Step;

    #[inline(always)]
    fn next(&mut self) -> Option<Step> {
        let direction = std::num::NonZero::new(self.chosen)?.trailing_zeros() as usize % 8;
        self.chosen &= self.chosen - 1;
        Some(Step {
            from: self.from,
            to: self.to[direction],
            by: Move::towards(direction, self.backward),
            cost: self.costs[direction],
            length: self.lengths[direction],
        })
    }
}

impl NeighbourSteps {
    /// Each step with its *direction*: its place in [`DIRECTIONS`].
    #[inline(always)]
    pub fn with_directions(mut self) -> impl Iterator<Item = (usize, Step)> {
        std::iter::from_fn(move || Some((self.chosen.trailing_zeros() as usize, self.next()?)))
    }
}

/// What one of a straight step's two cells adds to its weight, for each unit of that cell's cost
/// and of its drain. This is the step for a kernel that takes many at once.
#[derive(Clone, Copy)]
pub(crate) struct Coefficients {
    pub per_cost: f64,
    pub per_drain: f64,
}

impl Board<'_> {
    /// The legal steps from an open cell that are `wanted`, by all the moves that there are.
    ///
    /// `wanted` may also be asked about steps into walls, so that nothing here branches on the map.
    #[inline(always)]
    pub fn steps(&self, from: Index, wanted: impl Fn(Step) -> bool) -> Steps {
        let has_far_steps = self.has_far_moves()
            && (self.features.contains(Features::LEAPS) || self.far_moves.crossings.contains(from));
        let far = if has_far_steps { self.far_steps(from, &wanted) } else { Vec::new() };
        Steps { near: self.neighbour_steps(from, wanted), far }
    }

    /// Of those, the ones that take a link or cross a seam.
    pub fn crossings(&self, from: Index) -> impl Iterator<Item = Step> + use<> {
        let seams = self.layout.seams_at(from, self.relief.lengths.wrap);
        let past_edge = [0b0011_0001, 0b0101_0010, 0b1010_0100, 0b1100_1000];
        let directions =
            (0..4).fold(0, |all, edge| all | (past_edge[edge] * u32::from(seams[edge])));
        let near = (directions != 0).then(|| self.irregular_steps(from, directions, &|_| true));
        let crosses = |Step { to, by, .. }| {
            by.is_link() || to != self.layout.shifted(from, by.reversed_if(self.backward).offset())
        };
        near.into_iter().flatten().chain(self.far_steps(from, &crosses))
    }

    /// Like [`steps`](Self::steps) for the moves to neighbours alone, for a kernel that handles no others.
    #[inline(always)]
    pub fn neighbour_steps(&self, from: Index, wanted: impl Fn(Step) -> bool) -> NeighbourSteps {
        if self.features.intersects(Features::IRREGULAR | Features::WRAP | Features::HEXAGONS) {
            self.irregular_steps(from, ALL_DIRECTIONS, &wanted)
        } else {
            self.regular_steps(from, self.layout.neighbours(from, Wrap::None), wanted)
        }
    }

    #[inline(never)]
    fn irregular_steps(
        &self,
        from: Index,
        mut directions: u32,
        wanted: &dyn Fn(Step) -> bool,
    ) -> NeighbourSteps {
        let lengths = &self.relief.lengths;
        if let Some(hex) = lengths.hex {
            directions &= hex.directions(self.layout.cell(from));
        }
        let mut open =
            self.regular_steps(from, self.layout.neighbours(from, lengths.wrap), |_| true);
        open.chosen &= directions;
        let mut steps = NeighbourSteps { chosen: 0, ..open };
        for (direction, mut step) in open.with_directions() {
            let mut is_legal = true;
            if self.features.intersects(Features::IRREGULAR) {
                step = self.irregular_step(from, step.to, step.by);
                is_legal = step.cost < f64::INFINITY
                    && self.obeys(from, direction)
                    && self.obeys(step.to, direction);
                (steps.costs[direction], steps.lengths[direction]) = (step.cost, step.length);
            }
            steps.chosen |= u32::from(is_legal && wanted(step)) << direction;
        }
        steps
    }

    /// Whether a step that goes in one of the [`DIRECTIONS`] has no part against a cell's arrow.
    fn obeys(&self, at: Index, direction: usize) -> bool {
        let [down, across] = self.layers.arrows.get(at).map_or([0; 2], |arrow| arrow.along());
        let along = down * DIRECTIONS[direction][0] + across * DIRECTIONS[direction][1];
        if self.backward { along <= 0 } else { along >= 0 }
    }

    /// Its cost is infinite if its slope bars it.
    fn irregular_step(&self, from: Index, to: Index, by: Move) -> Step {
        let length = self.relief.lengths.of_step(self.layout.split(from.min(to)).0, by);
        let mut cost = self.cost_per_length(self.costs.get(from), self.costs.get(to)) * length;
        if self.relief.slope_cost != SlopeCost::None {
            let is_level = self.is_level(from) && self.is_level(to);
            cost *= self.relief.factor(if is_level {
                0.0
            } else {
                self.rise(from, to) * length.recip()
            });
        }
        Step { from, to, by, cost, length }
    }

    #[inline]
    pub(super) fn is_level(&self, at: Index) -> bool {
        self.layers.timings.get(at).is_some_and(|timing| timing.is_level)
    }

    /// What the traveller rises on a search's step.
    #[inline]
    pub(super) fn rise(&self, from: Index, to: Index) -> f64 {
        let rise = self.layers.heights[to] - self.layers.heights[from];
        if self.backward { -rise } else { rise }
    }

    /// The steps as they are with square cells on level ground, and no arrows.
    #[inline(always)]
    fn regular_steps(
        &self,
        from: Index,
        [above, left, right, below, corners @ ..]: [Index; 8],
        wanted: impl Fn(Step) -> bool,
    ) -> NeighbourSteps {
        let here = self.costs.get(from);
        let mut steps = NeighbourSteps {
            from,
            to: [0; 8],
            costs: [0.0; 8],
            lengths: [0.0; 8],
            chosen: 0,
            backward: self.backward,
        };
        let mut consider = inlined(
            #[inline(always)]
            |group: usize, cells: [Index; 4], allowed: [bool; 4], length: f64| {
                let costs = self.costs.gather(cells);
                for direction in 0..4 {
                    let cost = self.cost_per_length(here, costs[direction]) * length;
                    let slot = 4 * group + direction;
                    let by = Move::towards(slot, self.backward);
                    let step = Step { from, to: cells[direction], by, cost, length };
                    let is_chosen = (costs[direction] > 0.0) & allowed[direction] & wanted(step);
                    steps.to[slot] = step.to;
                    (steps.costs[slot], steps.lengths[slot]) = (cost, length);
                    steps.chosen |= u32::from(is_chosen) << slot;
                }
                costs
            },
        );
        let sides = consider(0, [above, left, right, below], [true; 4], self.cell_size);
        if let Some(diagonal) = self.model.diagonal {
            let [up, left, right, down] = sides.map(|cost| u8::from(cost == 0.0));
            let allowed = [up + left, up + right, down + left, down + right]
                .map(|walls| walls <= self.model.most_walls);
            consider(1, corners, allowed, self.cell_size * diagonal);
        }
        steps
    }

    /// The step in one of the [`DIRECTIONS`], if it is legal.
    #[inline(always)]
    pub fn step_towards(&self, from: Index, direction: usize) -> Option<Step> {
        if direction >= NEIGHBOURS {
            return self.leap(from, direction);
        }
        let steps = self.neighbour_steps(from, |_| true);
        NeighbourSteps { chosen: steps.chosen & 1 << direction, ..steps }.next()
    }

    /// A step that is known to be legal.
    #[inline(always)]
    pub fn step(&self, from: Index, to: Index, by: Move) -> Step {
        if by.is_to_neighbour() {
            self.near_step(from, to, by)
        } else {
            self.far_step(from, to, by)
        }
    }

    #[inline(always)]
    fn near_step(&self, from: Index, to: Index, by: Move) -> Step {
        if self.features.intersects(Features::IRREGULAR) {
            return self.irregular_step(from, to, by);
        }
        let length = match self.model.diagonal {
            Some(diagonal) if by.is_diagonal() => self.cell_size * diagonal,
            _ => self.cell_size,
        };
        let cost = self.cost_per_length(self.costs.get(from), self.costs.get(to)) * length;
        Step { from, to, by, cost, length }
    }

    /// For two neighbours in the array.
    #[inline]
    pub fn is_diagonal(&self, from: Index, to: Index) -> bool {
        let gap = from.abs_diff(to);
        (gap != 1) & (gap != self.layout.stride)
    }

    /// What a step pays for each unit of its length, from the costs of its two cells.
    #[inline(always)]
    pub fn cost_per_length(&self, here: f64, there: f64) -> f64 {
        self.shares[0] * here + self.shares[1] * there
    }

    /// It is never negative. With a descent gain, see also [`net_drain`](Self::net_drain).
    #[inline(always)]
    pub fn drain(&self, step: Step) -> f64 {
        let entered = if self.backward { step.from } else { step.to };
        let level = match self.drains.get(entered) {
            _ if !step.by.is_to_neighbour() => self.far_drain(step),
            Some(own) if !own.is_nan() => own * step.length,
            _ => self.usual_drain(step),
        };
        if self.model.climb_drain > 0.0 {
            level + self.model.climb_drain * self.rise(step.from, step.to).max(0.0)
        } else {
            level
        }
    }

    #[inline(always)]
    pub(super) fn usual_drain(&self, step: Step) -> f64 {
        match self.model.usual_drain {
            UsualDrain::Cost => step.cost,
            UsualDrain::Length => step.length,
            UsualDrain::Time(per_time) if self.times.is_empty() => per_time * step.cost,
            UsualDrain::Time(per_time) => per_time * self.time(step, |at| self.times[at]),
        }
    }

    /// What a step takes, given each cell's time.
    #[inline]
    pub fn time(&self, step: Step, time_of: impl Fn(Index) -> f64) -> f64 {
        if step.by.is_link() {
            step.cost
        } else if self.relief.slope_cost == SlopeCost::None {
            self.mean(step, time_of) * step.length
        } else {
            step.cost * (self.mean(step, time_of) / self.mean(step, |at| self.costs.get(at)))
        }
    }

    /// Of some values of the cells under a step on the ground, in the shares that its cost has them.
    #[inline]
    fn mean(&self, Step { from, to, by, .. }: Step, value: impl Fn(Index) -> f64) -> f64 {
        if by.is_to_neighbour() {
            self.cost_per_length(value(from), value(to))
        } else {
            self.mean_along(if self.backward { to } else { from }, by, self.model.shares, value)
        }
    }

    /// What a cell drains for each unit of length, by itself.
    pub fn drain_of(&self, at: Index) -> f64 {
        let by = Move::towards(0, false);
        self.drain(Step { from: at, to: at, by, cost: self.costs.get(at), length: 1.0 })
    }

    #[inline(always)]
    pub fn weight(&self, step: Step) -> f64 {
        if self.features.contains(Features::OTHER_METRIC) {
            self.metric.weigh(step.cost, self.drain(step))
        } else {
            step.cost
        }
    }

    /// The coefficients of the cell that a search comes from, and of the one that it goes to. They give
    /// [`weight`](Self::weight) unless there are [`Features::MIXED_DRAINS`], or the board
    /// [has a relief](Self::has_relief).
    pub fn coefficients(&self) -> [Coefficients; 2] {
        let mut drain_shares = if self.backward { [1.0, 0.0] } else { [0.0, 1.0] };
        let Metric { mut cost, mut drain } = self.metric;
        match self.model.usual_drain {
            _ if !self.drains.is_empty() => {}
            UsualDrain::Cost => (cost, drain) = (cost + drain, 0.0),
            UsualDrain::Length => {}
            UsualDrain::Time(per_time) if self.times.is_empty() => {
                (cost, drain) = (cost + drain * per_time, 0.0);
            }
            UsualDrain::Time(_) => drain_shares = self.shares,
        }
        [0, 1].map(|end| Coefficients {
            per_cost: cost * self.shares[end] * self.cell_size,
            per_drain: drain * drain_shares[end] * self.cell_size,
        })
    }
}
