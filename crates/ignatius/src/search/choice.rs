//! Which kernel answers which trip.

use super::estimate::{Beeline, Estimate};
use super::{Scratch, Stops, Trip, astar, countdown, hops, jump, labels, sweep};
use crate::budget::Budget;
use crate::grid::Index;
use crate::prepared::Sighting;
use crate::trail::Trail;
use crate::{Error, Moves};

impl Trip<'_> {
    /// Finds a cheapest route, and hands it to `read`.
    pub fn find<T>(&self, read: impl FnOnce(Trail) -> T) -> Result<Option<T>, Error> {
        let Self { starts, goals, prepared, .. } = *self;
        let apart = prepared.is_some_and(|prepared| !prepared.regions.connect(starts, goals));
        if starts.is_empty() || goals.is_empty() || apart {
            return Ok(None);
        }
        Scratch::with(|scratch| {
            let found = match &self.budget {
                Some(budget) => self.route_on_budget(budget, scratch)?,
                None => self.route_freely(scratch),
            };
            Ok(found.then(|| read(self.trail(&scratch.trail))))
        })
    }

    /// The choice of kernel where no budget counts. The thresholds are where measured times cross.
    fn route_freely(&self, scratch: &mut Scratch) -> bool {
        let Self { board, starts, goals, .. } = self;
        let beeline = Beeline::new(board, goals);
        let &[goal] = *goals else { return self.route_by(&beeline, scratch) };
        if let &[start] = *starts
            && let Some(highways) = self.prepared.and_then(|prepared| prepared.highways.as_ref())
            && beeline.to_go(start) > 280.0 * board.cost_scale().least
        {
            return highways.route([start, goal], &mut scratch.frontier, &mut scratch.trail);
        }
        let most_clutter = if board.rules.moves == Moves::Four { 0.02 } else { 0.05 };
        let jumps =
            self.jump_stops().is_some_and(|stops| stops.clutter(&board.layout) < most_clutter);
        match self.sighting() {
            sighting if !jumps && sweep::applies(board) => {
                let Scratch { sweep, frontier, trail, .. } = scratch;
                let sighting = sighting.filter(|sighting| sighting.is_fine(board));
                sweep.route(board, (starts, goal), sighting.as_ref(), frontier, trail)
            }
            Some(sighting) => self.route_by(&sighting, scratch),
            None => self.route_by(&beeline, scratch),
        }
    }

    /// Jump point search where it applies, and else A*.
    fn route_by(
        &self,
        estimate: &impl Estimate,
        Scratch { frontier, trail, .. }: &mut Scratch,
    ) -> bool {
        let Self { board, starts, goals, .. } = self;
        if let &[goal] = *goals
            && let Some(stops) = self.jump_stops()
        {
            let four = board.rules.moves == Moves::Four;
            let route = if four { jump::route::<false> } else { jump::route::<true> };
            return route(board, stops, (starts, goal), estimate, frontier, trail);
        }
        let end = astar::search::<true>(board, starts, estimate, frontier, |at, _| {
            self.goal(at).is_some()
        });
        end.map(|end| frontier.trace(&end, trail)).is_some()
    }

    /// `None` where jump point search does not apply.
    fn jump_stops(&self) -> Option<&Stops> {
        let new = || Stops::new(&self.board.layout, self.board.costs);
        jump::applies(&self.board).then(|| self.stops.get_or_init(new))
    }

    /// The choice of kernel under a budget.
    fn route_on_budget(&self, budget: &Budget, scratch: &mut Scratch) -> Result<bool, Error> {
        let spares = self.spares(budget, scratch);
        let spare_at =
            |at: Index| self.goal(at).map(|goal| spares.get(goal).copied().unwrap_or(0.0));
        if self.end_safe && spares.iter().all(|spare| spare.is_infinite()) {
            return Ok(false);
        }
        let beeline = Beeline::new(&self.board, self.goals);
        let legs = self.prepared.and_then(|prepared| prepared.legs.as_ref());
        let no_station_snapped = std::ptr::eq(budget.stations, &self.board.layers.stations);
        let legs = legs.filter(|_| self.goals.len() == 1 && no_station_snapped);
        let may_not_bind = match legs {
            Some(legs) => beeline.to_go(self.starts[0]) <= budget.limit * legs.cost_per_drain,
            // A budget that lasts for many steps also allows many labels a cell.
            None => budget.limit >= 100.0 * self.board.drain_scale().least,
        };
        if may_not_bind {
            if !self.route_freely(scratch) {
                return Ok(false);
            }
            let spare = scratch.trail.last().and_then(|&end| spare_at(end as Index));
            if spare.is_some_and(|spare| self.trail(&scratch.trail).lasts(budget, spare)) {
                return Ok(true);
            }
        }
        let (spare, sighting) = (spares.first().copied().unwrap_or(0.0), self.sighting());
        let stops = if let (Some(legs), Some(sighting)) = (legs, &sighting) {
            hops::stops(self, (budget, spare), legs, sighting, scratch)
        } else if countdown::applies(self, budget) {
            scratch.countdown.stops(self, budget, spare)
        } else {
            let frontier = &mut scratch.frontier;
            let arrived =
                |at, _, used| spare_at(at).is_some_and(|spare| used + spare <= budget.limit);
            let end = match sighting.filter(Sighting::is_consistent) {
                Some(sighting) => labels::search(self, budget, &sighting, frontier, arrived)?,
                None => labels::search(self, budget, &beeline, frontier, arrived)?,
            };
            return Ok(end.map(|end| frontier.trace(&end, &mut scratch.trail)).is_some());
        };
        Ok(stops.map(|stops| self.join(&stops, budget, scratch)).is_some())
    }

    /// Fills in the cells from a start through each stop, with a cheapest route for each leg.
    fn join(&self, stops: &[u32], budget: &Budget, scratch: &mut Scratch) {
        let mut trail = Vec::new();
        for &stop in stops {
            let before = trail.last().map(|&at| [at as Index]);
            let starts = before.as_ref().map_or(self.starts, |start| start);
            // A leg is too short for landmarks to pay.
            let leg = Trip { starts, goals: &[stop as Index], prepared: None, ..*self };
            assert!(leg.route_freely(scratch), "a search has walked each leg");
            // A cell twice in a row is a refill that takes time.
            let skipped = usize::from(before.is_some() && budget.refill_time == 0.0);
            trail.extend(&scratch.trail[skipped..]);
        }
        scratch.trail = trail;
    }

    /// Reports what cells cost from a start, up to `max_cost`, in runs along a row: the first cell,
    /// and a cost for each. Infinity says nothing, and under a budget a cell may have several costs.
    pub fn flood(&self, max_cost: f64, report: impl FnMut(Index, &[f64])) -> Result<(), Error> {
        Scratch::with(|scratch| {
            let Some(budget) = &self.budget else {
                self.flood_freely(max_cost, scratch, report);
                return Ok(());
            };
            let mut is_past = up_to(max_cost, report);
            let (aimless, stop) = (Trip { goals: &[], ..*self }, |at, cost, _| is_past(at, cost));
            labels::search(&aimless, budget, &(), &mut scratch.frontier, stop).map(drop)
        })
    }

    /// The same where no budget counts.
    pub fn flood_freely(
        &self,
        max_cost: f64,
        Scratch { sweep, frontier, .. }: &mut Scratch,
        report: impl FnMut(Index, &[f64]),
    ) {
        let Self { board, starts, .. } = self;
        if sweep::applies(board) {
            sweep.flood(board, (starts, max_cost), frontier, report);
        } else {
            astar::search::<false>(board, starts, &(), frontier, up_to(max_cost, report));
        }
    }

    fn sighting(&self) -> Option<Sighting<'_>> {
        let &[goal] = self.goals else { return None };
        Some(self.prepared?.landmarks.as_ref()?.towards(&self.board, goal))
    }

    fn trail<'a>(&'a self, cells: &'a [u32]) -> Trail<'a> {
        Trail { board: &self.board, budget: self.budget.as_ref(), cells }
    }
}

/// Turns a flood's report into the test that stops a search.
fn up_to(max_cost: f64, mut report: impl FnMut(Index, &[f64])) -> impl FnMut(Index, f64) -> bool {
    move |at, cost| (cost <= max_cost).then(|| report(at, &[cost])).is_none()
}

/// Hears a flood one reached cell at a time.
pub(crate) fn each_cell(mut report: impl FnMut(Index, f64)) -> impl FnMut(Index, &[f64]) {
    move |first, costs| {
        let reached = (first..).zip(costs).filter(|(_, cost)| cost.is_finite());
        reached.for_each(|(at, &cost)| report(at, cost));
    }
}
