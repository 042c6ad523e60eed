//! From a query to the problem that the searches see.

use super::avoid::View;
use super::checks::check_query;
use super::{Planner, Query};
use crate::frontier::{Watch, journal};
use crate::kernels::Trip;
use crate::model::tolerance::{ALLOWANCE, GREATEST_EXACT};
use crate::model::{Budget, Error, ViaList, is_whole};
use crate::solve::Problem;

/// The ends that a question uses.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Uses {
    Both,
    Starts,
    Goals,
}

impl Planner {
    /// The kernel that a route would begin with, or a field if the query has no goals.
    #[cfg(test)]
    pub(crate) fn first_kernel(
        &self,
        query: &Query,
    ) -> Result<crate::solve::kernel::Kernel, Error> {
        let uses = if query.goals.is_empty() { Uses::Starts } else { Uses::Both };
        self.ask("", query, uses, crate::solve::strategy::first_kernel)
    }

    /// Checks a query, and hands it to `answer` in the kernels' terms. The log calls it `what`.
    #[inline]
    pub(super) fn ask<T>(
        &self,
        what: &'static str,
        query: &Query,
        uses: Uses,
        answer: impl FnOnce(&Problem) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.ask_under(&query.watch(), what, query, uses, answer)
    }

    /// The same for one of several queries that share a clock.
    #[inline]
    pub(super) fn ask_under<T>(
        &self,
        watch: &Watch,
        what: &'static str,
        query: &Query,
        uses: Uses,
        answer: impl FnOnce(&Problem) -> Result<T, Error>,
    ) -> Result<T, Error> {
        check_query(query, uses, &self.rules)?;
        let starts = if uses == Uses::Goals { &[] } else { &*query.starts };
        let goals = if uses == Uses::Starts { &[] } else { &*query.goals };
        self.with_view(query, starts, watch, |view| {
            let View { costs, jump_map, may_jump, range_memo, prepared } = view;
            let snapper = self.snapper(costs, watch);
            let starts = snapper.ends("start", starts, query.snap_of_starts())?;
            let goals = snapper.goals(goals, query)?;
            let mut board = self.board();
            board.costs = costs;
            let reach = query.station_snap;
            let snaps_stations = reach > 0.0 && self.rules.capacity.is_some();
            let snapped = if snaps_stations { self.snapped_stations(reach, watch)? } else { None };
            let stations = snapped.as_deref().unwrap_or(&self.grid.layers.stations);
            let (mut given_vias, mut vias) = (Vec::new(), ViaList::default());
            if !query.vias.is_empty() {
                self.check_vias(query)?;
                given_vias = self.open_vias(query, stations, &snapper)?;
                vias = ViaList::new(&given_vias, query.any_order)?;
            }
            let mut problem = Problem {
                trip: Trip { board, starts: &starts, goals: &goals, watch },
                vias: vias.vias(),
                given_vias: &given_vias,
                has_closed_via: given_vias.len() < query.vias.len(),
                budget: Budget::new(&board, stations, query.initial, query.reserve, &given_vias)?,
                has_other_stations: snapped.is_some(),
                end_safe: query.end_safe,
                gap: query.gap,
                max_cost: query.max_cost.unwrap_or(f64::INFINITY),
                may_take_gap: query.max_cost.is_none() && !query.fewest_turns,
                memory_limit: self.rules.memory_limit,
                jump_map,
                may_jump,
                range_memo,
                prepared,
            };
            let stopped = given_vias.iter().fold(0.0, |sum, via| sum + via.time);
            if problem.max_cost > GREATEST_EXACT || !problem.is_exact() || !is_whole(stopped) {
                problem.max_cost *= 1.0 + ALLOWANCE;
            }
            problem.max_cost -= stopped;
            watch.check()?;
            let _call = journal::call(what);
            answer(&problem).map_err(|error| error.needed_for("the search"))
        })
    }
}
