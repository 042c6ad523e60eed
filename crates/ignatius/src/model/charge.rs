//! The budget along a path, where descents may give charge back.
//!
//! A step's *net* drain may then be negative. Less the gain times its rise, it never is: Eisner, Funke and
//! Storandt, "Optimal Route Planning for Electric Vehicles in Large Networks" (2011). That is what
//! [`Board::drain`] gives, and what searches add up. In those terms, a full budget has used a cell's *floor*,
//! which is higher the lower the cell lies. What would take it below the floor overflows, and is lost.

use super::{Board, Budget, Index, OutOfMemory, Path, Route, Step, memory};

impl Board<'_> {
    /// For a backward search, which counts what must be in hand, the floor rises with the ground.
    #[inline(always)]
    pub fn floor(&self, at: Index) -> f64 {
        if self.model.descent_gain == 0.0 {
            return 0.0;
        }
        let ([lowest, highest], height) = (self.relief.heights, self.layers.heights[at]);
        self.model.descent_gain * if self.backward { height - lowest } else { highest - height }
    }

    /// No cell's floor is higher.
    #[inline]
    pub fn highest_floor(&self) -> f64 {
        self.model.descent_gain * (self.relief.heights[1] - self.relief.heights[0])
    }

    #[inline]
    pub fn least_floor(&self, cells: &[Index]) -> f64 {
        cells.iter().map(|&at| self.floor(at)).fold(self.highest_floor(), f64::min)
    }

    /// With what amount a search leaves a cell that it has come to with this one. Under a
    /// [gauge](Self::gauge), that is at least the floor, and infinite if the budget has run out.
    #[inline(always)]
    pub fn leaving(&self, at: Index, amount: f64) -> f64 {
        match self.gauge {
            Some(limit) if amount > self.floor(at) + limit => f64::INFINITY,
            Some(_) => amount.max(self.floor(at)),
            None => amount,
        }
    }

    #[inline(always)]
    pub fn net_drain(&self, step: Step) -> f64 {
        if self.model.descent_gain == 0.0 {
            return self.drain(step);
        }
        self.drain(step) + self.model.descent_gain * self.rise(step.from, step.to)
    }

    /// What has been used after a step, or for a backward search, what must be in hand before it.
    #[inline(always)]
    pub fn used_after(&self, used: f64, step: Step) -> f64 {
        let used = used + self.net_drain(step);
        if used > 0.0 { used } else { 0.0 }
    }
}

impl Path {
    /// Tells what the stops drain at each of its indices, all of which must be asked for, in order.
    #[inline]
    pub(super) fn stop_drains(&self) -> impl FnMut(usize) -> f64 {
        let mut visits = self.visits.iter().peekable();
        move |index| {
            let here = std::iter::from_fn(|| visits.next_if(|visit| visit.index == index));
            here.fold(0.0, |sum, visit| sum + visit.drain)
        }
    }

    /// Whether the budget lasts on free refills alone, with `end_charge` still in hand at the end.
    pub fn lasts(&self, board: &Board, budget: &Budget, end_charge: f64) -> bool {
        let (mut used, mut stop_drain) = (budget.used_at_start(), self.stop_drains());
        for (index, step) in self.steps(board).enumerate() {
            let stopped = used + stop_drain(index);
            let leaving = if budget.refills_freely(step.from) { 0.0 } else { stopped };
            used = board.used_after(leaving, step);
            if leaving > budget.limit || used > budget.limit {
                return false;
            }
        }
        used + stop_drain(self.moves.len()) + end_charge <= budget.limit
    }

    /// What its steps have used at their end and at their most, from a full budget and from one that is too
    /// empty to overflow. A path that is no higher in any of these can take its place.
    pub fn profile(&self, board: &Board) -> [f64; 4] {
        self.steps(board).fold([0.0; 4], |[used, most_used, net, most_net], step| {
            let (used, net) = (board.used_after(used, step), net + board.net_drain(step));
            [used, most_used.max(used), net, most_net.max(net)]
        })
    }

    /// Tells a route what is left on each arrival, and the indices and amounts of its refills.
    pub(super) fn gauge(
        &self,
        board: &Board,
        budget: &Budget,
        route: &mut Route,
    ) -> Result<(), OutOfMemory> {
        let mut left = memory::with_room(self.cells.len())?;
        let (mut indices, mut amounts) = (Vec::new(), Vec::new());
        let (mut timed, mut stop_drain) = (self.refills.iter().peekable(), self.stop_drains());
        let (mut steps, mut level, mut used) = (self.steps(board), budget.initial, 0.0);
        for (index, &at) in self.cells.iter().enumerate() {
            let is_low = budget.is_below_reserve() && indices.is_empty();
            let least = if is_low { 0.0 } else { budget.reserve };
            left.push((level - used).max(least).min(budget.capacity));
            let (step, is_full) = (steps.next(), used <= level - budget.capacity);
            let refills_freely = budget.refills_freely(at as Index) && (step.is_some() || is_low);
            let new_level = match timed.next_if(|refill| refill.index == index) {
                Some(refill) => Some(refill.level),
                None => (refills_freely && !is_full).then_some(budget.capacity),
            };
            if let Some(new_level) = new_level {
                memory::push(&mut indices, index)?;
                memory::push(&mut amounts, new_level - left[index])?;
                (level, used) = (new_level, 0.0);
            }
            let drain = stop_drain(index) + step.map_or(0.0, |step| board.net_drain(step));
            used = (used + drain).max(level - budget.capacity);
        }
        (route.left, route.refills, route.refilled) = (Some(left), Some(indices), Some(amounts));
        Ok(())
    }
}
