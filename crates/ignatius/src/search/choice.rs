//! Which kernel answers which trip.

use super::estimate::{Beeline, Estimate};
use super::{Scratch, Trip, astar, hops, jump, labels, wave};
use crate::budget::Budget;
use crate::grid::Index;
use crate::prepared::Sighting;
use crate::route::Trail;
use crate::{Error, Moves, Rules, StepCost};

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

    /// The choice of kernel where no budget counts.
    fn route_freely(&self, scratch: &mut Scratch) -> bool {
        let Self { board, starts, goals, .. } = self;
        if let Some(sighting) = self.sighting() {
            return self.route_by(&sighting, scratch);
        }
        // Climbing to the highways takes longer than a short search does.
        if let (&[start], &[goal]) = (*starts, *goals)
            && let Some(highways) = self.prepared.and_then(|prepared| prepared.highways.as_ref())
            && Beeline::new(board, goals).to_go(start) > 50.0 * board.cost_scale().least
        {
            return highways.route([start, goal], &mut scratch.frontier, &mut scratch.trail);
        }
        // Between two given cells, mean costs shift every route's total by the same amount, so
        // first touch serves for them too.
        if let (&[start], &[goal], false) = (*starts, *goals, jump::applies(board))
            && let Some(tiles) = self.views.tiles(board)
        {
            return scratch.wave.route(board, tiles, [start, goal], &mut scratch.trail);
        }
        self.route_by(&Beeline::new(board, goals), scratch)
    }

    fn route_by(
        &self,
        estimate: &impl Estimate,
        Scratch { frontier, trail, .. }: &mut Scratch,
    ) -> bool {
        let Self { board, starts, goals, .. } = self;
        if let (&[goal], true) = (*goals, jump::applies(board)) {
            let stops = self.views.stops(board);
            let four = board.rules.moves == Moves::Four;
            let route = if four { jump::route::<false> } else { jump::route::<true> };
            return route(board, stops, (starts, goal), estimate, frontier, trail);
        }
        let end = astar::search::<true>(board, starts, estimate, frontier, |at, _| {
            self.goal(at).is_some()
        });
        end.map(|end| frontier.trace(&end, trail)).is_some()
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
        let legs = legs.filter(|_| {
            self.goals.len() == 1 && std::ptr::eq(budget.stations, &self.board.layers.stations)
        });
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
        } else if wave::countdown_applies(self, budget)
            && let Some(tiles) = self.views.tiles(&self.board)
        {
            scratch.wave.countdown(self, tiles, budget, spare)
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
            Trip { starts, goals: &[stop as Index], prepared: None, ..*self }.route_freely(scratch);
            // A cell twice in a row is a refill that takes time.
            let skipped = usize::from(before.is_some() && budget.refill_time == 0.0);
            trail.extend(&scratch.trail[skipped..]);
        }
        scratch.trail = trail;
    }

    /// Reports each cell that a start reaches for at most `max_cost`. A cell's first report has
    /// its least cost; under a budget, dearer ones may follow.
    pub fn flood(&self, max_cost: f64, mut report: impl FnMut(Index, f64)) -> Result<(), Error> {
        Scratch::with(|scratch| {
            let Some(budget) = &self.budget else {
                self.flood_freely(max_cost, scratch, report);
                return Ok(());
            };
            let past_max = |at, cost, _| (cost <= max_cost).then(|| report(at, cost)).is_none();
            let aimless = Trip { goals: &[], ..*self };
            labels::search(&aimless, budget, &(), &mut scratch.frontier, past_max).map(drop)
        })
    }

    /// The same where no budget counts, so that each cell is reported once.
    pub fn flood_freely(
        &self,
        max_cost: f64,
        scratch: &mut Scratch,
        mut report: impl FnMut(Index, f64),
    ) {
        let Self { board, starts, .. } = self;
        let Rules { step_cost, cell_size, .. } = *board.rules;
        if step_cost == StepCost::Entered
            && let Some(tiles) = self.views.tiles(board)
        {
            scratch.wave.flood(board, tiles, starts, max_cost / cell_size, |at, cost| {
                report(at, cost * cell_size)
            });
        } else {
            let past_max = |at, cost| (cost <= max_cost).then(|| report(at, cost)).is_none();
            astar::search::<false>(board, starts, &(), &mut scratch.frontier, past_max);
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
