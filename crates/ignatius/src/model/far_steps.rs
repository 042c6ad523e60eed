//! When a leap or a link is legal, and what it costs and drains.

use super::moves::{Leap, MoveKind};
use super::{Board, Drain, Index, Move, SlopeCost, Step};

impl Board<'_> {
    /// The legal leaps and links from an open cell that are `wanted`.
    #[inline(never)]
    pub(super) fn far_steps(&self, from: Index, wanted: &dyn Fn(Step) -> bool) -> Vec<Step> {
        let leaps = self.far_moves.each_leap(self.backward);
        let leaps = leaps.filter_map(|(by, leap)| Some((by, self.landing(from, leap)?)));
        let links = self.far_moves.links.ends_at(from);
        let links = links
            .filter(|end| end.ways[usize::from(self.backward)] && self.costs.is_open(end.other));
        leaps
            .chain(links.map(|end| (Move::by_link(end.number), end.other)))
            .map(|(by, to)| self.far_step(from, to, by))
            .filter(|&step| step.cost < f64::INFINITY && wanted(step))
            .collect()
    }

    /// Where a leap ends, if all its cells are open. They are tried in order, so the wall round the
    /// grid stops a leap before it leaves the array.
    fn landing(&self, from: Index, leap: &Leap) -> Option<Index> {
        let is_open = |offset| self.costs.is_open(self.layout.shifted(from, offset));
        let is_clear = leap.crossed.iter().all(|&(offset, _)| is_open(offset));
        (is_clear && is_open(leap.offset)).then(|| self.layout.shifted(from, leap.offset))
    }

    /// Its cost is infinite if its slope bars it.
    #[cold]
    pub(super) fn far_step(&self, from: Index, to: Index, by: Move) -> Step {
        match self.far_moves.kind(by) {
            MoveKind::Neighbour => self.near_step(from, to, by),
            MoveKind::Link { cost, .. } => {
                Step { from, to, by, cost: self.rescaled(cost), length: 0.0 }
            }
            MoveKind::Leap(leap) => {
                let length = self.relief.lengths.of_offset(leap.offset);
                let origin = if self.backward { to } else { from };
                let mean_cost =
                    self.mean_along(origin, leap, self.model.shares, |at| self.costs.get(at));
                let mut cost = mean_cost * length;
                if self.relief.slope_cost != SlopeCost::None {
                    cost *= self.relief.factor(self.rise(from, to) / length);
                }
                Step { from, to, by, cost, length }
            }
        }
    }

    /// What a leap or a link drains, apart from its climb.
    #[cold]
    pub(super) fn far_drain(&self, step: Step) -> f64 {
        let usual = match self.model.usual_drain {
            Drain::Cost => step.cost,
            Drain::Distance => step.length,
        };
        match self.far_moves.kind(step.by) {
            MoveKind::Link { drain, .. } => self.rescaled(drain),
            MoveKind::Leap(leap) if !self.drains.is_empty() => {
                let origin = if self.backward { step.to } else { step.from };
                let own = |at: Index| self.drains[at] * step.length;
                let drain = |at| if own(at).is_nan() { usual } else { own(at) };
                self.mean_along(origin, leap, [0.0, 1.0], drain)
            }
            _ => usual,
        }
    }

    /// The mean of the cells' values over a leap's line. Its two end cells count in these `shares`.
    fn mean_along(
        &self,
        origin: Index,
        leap: &Leap,
        shares: [f64; 2],
        value: impl Fn(Index) -> f64,
    ) -> f64 {
        let at = |offset| value(self.layout.shifted(origin, offset));
        let at_ends = shares[0] * value(origin) + shares[1] * at(leap.offset);
        let between: f64 = leap.crossed.iter().map(|&(offset, share)| share * at(offset)).sum();
        2.0 * leap.end_share * at_ends + between
    }
}
