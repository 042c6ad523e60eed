//! When a leap or a link is legal, and what it costs and drains.

use super::{Board, Index, Move, NEIGHBOURS, SlopeCost, Step};

impl Board<'_> {
    /// The legal leaps and links from an open cell that are `wanted`.
    #[inline(never)]
    pub(super) fn far_steps(&self, from: Index, wanted: &dyn Fn(Step) -> bool) -> Vec<Step> {
        let leaps = (NEIGHBOURS..self.model.directions).filter_map(|way| self.leap(from, way));
        leaps.chain(self.links(from)).filter(|&step| wanted(step)).collect()
    }

    /// The links that a search can take from an open cell.
    pub fn links(&self, from: Index) -> impl Iterator<Item = Step> {
        let ends = self.far_moves.links.ends_at(from);
        ends.filter(|end| end.ways[usize::from(self.backward)] && self.costs.is_open(end.other))
            .map(move |end| self.far_step(from, end.other, Move::by_link(end.number)))
    }

    /// The leap in one of the [`DIRECTIONS`](super::DIRECTIONS), if it is legal.
    #[inline]
    pub(super) fn leap(&self, from: Index, direction: usize) -> Option<Step> {
        let along = Move::towards(direction, false);
        let is_open = |offset| self.costs.is_open(self.moved(from, offset));
        // The cells are tried in order, so the wall round the grid stops a leap before it leaves the array.
        if !(along.line().crossed().all(|(cell, _)| is_open(cell)) && is_open(along.offset())) {
            return None;
        }
        let walls = along.line().touched().into_iter().flatten().filter(|&cell| !is_open(cell));
        if walls.count() > self.model.most_walls.into() {
            return None;
        }
        let to = self.moved(from, along.offset());
        let step = self.far_step(from, to, along.reversed_if(self.backward));
        (step.cost < f64::INFINITY).then_some(step)
    }

    /// Its cost is infinite if its slope bars it.
    pub(super) fn far_step(&self, from: Index, to: Index, by: Move) -> Step {
        if by.is_link() {
            let [cost, _] = self.far_moves.links.amounts[by.link_number()];
            return Step { from, to, by, cost: self.rescaled(cost), length: 0.0 };
        }
        let length = self.relief.lengths.of_step(self.layout.split(from.min(to)).0, by);
        let origin = if self.backward { to } else { from };
        let mut cost =
            self.mean_along(origin, by, self.model.shares, |at| self.costs.get(at)) * length;
        if self.relief.slope_cost != SlopeCost::None {
            let mut between = by.line().crossed().map(|(cell, _)| self.moved(origin, cell));
            let is_level =
                self.is_level(from) && self.is_level(to) && between.all(|at| self.is_level(at));
            cost *= self.relief.factor(if is_level {
                0.0
            } else {
                self.rise(from, to) * length.recip()
            });
        }
        Step { from, to, by, cost, length }
    }

    /// What a leap or a link drains, apart from its climb.
    pub(super) fn far_drain(&self, step: Step) -> f64 {
        if step.by.is_link() {
            let [_, drain] = self.far_moves.links.amounts[step.by.link_number()];
            // A link gives nothing back, so it pays what the floors credit it with.
            let gain = self.model.descent_gain;
            let lost = if gain > 0.0 { gain * self.rise(step.to, step.from).max(0.0) } else { 0.0 };
            return self.rescaled(drain) + lost;
        }
        let usual = self.usual_drain(step);
        if self.drains.is_empty() {
            return usual;
        }
        let origin = if self.backward { step.to } else { step.from };
        let own = |at: Index| self.drains[at] * step.length;
        self.mean_along(
            origin,
            step.by,
            [0.0, 1.0],
            |at| if own(at).is_nan() { usual } else { own(at) },
        )
    }

    /// The mean of the cells' values over a leap's line. Its two end cells count in these `shares`.
    #[inline]
    pub(super) fn mean_along(
        &self,
        origin: Index,
        by: Move,
        shares: [f64; 2],
        value: impl Fn(Index) -> f64,
    ) -> f64 {
        let at = |offset| value(self.moved(origin, offset));
        let at_ends = shares[0] * value(origin) + shares[1] * at(by.offset());
        let between: f64 = by.line().crossed().map(|(cell, share)| share * at(cell)).sum();
        by.line().share_at_ends() * at_ends + between
    }

    /// The place so many rows and columns away, round any seam.
    #[inline(always)]
    pub fn moved(&self, at: Index, offset: [i8; 2]) -> Index {
        self.layout.moved(at, offset, self.relief.lengths.wrap)
    }
}
