//! What every question refuses, before any search.

use super::vias::PerVia;
use super::{Query, Uses};
use crate::model::{Error, FarMoves, Grid, Pace, Relief, Rules, require, require_amount};

pub(super) fn check_query(query: &Query, uses: Uses, rules: &Rules) -> Result<(), Error> {
    require_amount("snap", query.snap)?;
    require_amount("snap", query.station_snap)?;
    require_amount("snap", query.snap_of_starts())?;
    require_amount("within", query.within)?;
    require_amount("gap", query.gap)?;
    if let Some(max_cost) = query.max_cost {
        require(max_cost >= 0.0, "max cost", max_cost, "0 or more")?;
    }
    let unbudgeted = rules.capacity.is_none();
    if uses != Uses::Goals && query.starts.is_empty() {
        Err(Error::Query { cause: "there is no start: give at least one" })
    } else if uses != Uses::Starts && query.goals.is_empty() {
        Err(Error::Query { cause: "there is no goal: give at least one" })
    } else if query.gap > 0.0 && query.max_cost.is_some() {
        Err(Error::Query {
            cause: "a gap could carry a route past a max cost: drop one of the two",
        })
    } else if query.gap > 0.0 && query.fewest_turns {
        Err(Error::Query {
            cause: "the fewest turns are among the cheapest routes, which a gap gives up: drop one of the two",
        })
    } else if query.deadline.is_some() && query.max_cost.is_some() {
        Err(Error::Query {
            cause: "a deadline could leave a route past a max cost: drop one of the two",
        })
    } else if query.deadline.is_some() && query.fewest_turns {
        Err(Error::Query {
            cause: "the fewest turns are among the cheapest routes, which a deadline gives up: drop one of the two",
        })
    } else if query.gap > 0.0 && uses != Uses::Both {
        Err(Error::Query { cause: "a gap is for routes: a field or a reach is always exact" })
    } else if !query.vias.is_empty() && uses != Uses::Both {
        Err(Error::Query { cause: "vias are for routes: a field or a reach passes none" })
    } else if let Some(rule) =
        shapes_the_route(rules).filter(|_| query.fewest_turns || query.waypoints)
    {
        Err(Error::mix(rule, if query.waypoints { "waypoints" } else { "fewest_turns" }))
    } else if unbudgeted && query.initial.is_some() {
        Err(Error::NeedsCapacity { what: "an initial budget" })
    } else if unbudgeted && query.reserve.is_some() {
        Err(Error::NeedsCapacity { what: "a reserve" })
    } else if unbudgeted && query.via_drains != PerVia::Unsaid {
        Err(Error::NeedsCapacity { what: "a via's drain" })
    } else if unbudgeted && query.end_safe {
        Err(Error::NeedsCapacity { what: "ending safe" })
    } else {
        Ok(())
    }
}

/// The name of a rule under which a route cannot be straightened afterwards.
fn shapes_the_route(rules: &Rules) -> Option<&'static str> {
    rules.hex.and(Some("hex")).or(rules.rule_of_turns())
}

pub(super) fn largest_value(grid: &Grid) -> f64 {
    grid.layers.ground.spread.most.max(grid.layers.drain_spread.most)
}

/// Refuses values that could make a total infinite, on a route through so many vias.
pub(super) fn check_totals(
    grid: &Grid,
    rules: &Rules,
    relief: &Relief,
    pace: Pace,
    far_moves: &FarMoves,
    largest: f64,
    vias: usize,
) -> Result<(), Error> {
    // Between two vias, a route enters a cell at most once on each leg, and has at most one leg a
    // station.
    let cells = grid.layers.layout.cells() as f64;
    let mut between_vias = if rules.capacity.is_some() { cells * cells } else { cells };
    if rules.rule_of_turns().is_some() {
        between_vias *= rules.moves.count() as f64;
    }
    let steps = between_vias * (vias + 1) as f64;
    let by_rates = pace.slowest().max(1.0) * rules.power.unwrap_or(1.0).max(1.0);
    let per_length = largest.max(1.0) * by_rates * relief.factors.most.max(1.0)
        + rules.climb_drain * relief.steepest;
    let longest = if relief.lengths.are_square { rules.cell_size } else { relief.lengths.longest };
    let mut step = 2.0 * per_length * longest.max(1.0) * rules.moves.reach() as f64;
    if rules.inflation_radius > 0.0 {
        step *= 1.0 + rules.inflation_weight;
    }
    let links = far_moves.links.summary;
    step = step.max(links.costs.most).max(links.drains.most);
    if let Some((rate, capacity)) = rules.rate().zip(rules.capacity) {
        step += (step + capacity / steps) / rate;
    }
    step += rules.refill_time + 2.0 * rules.turn_cost;
    step += rules.descent_gain * (relief.heights[1] - relief.heights[0]);
    // A heuristic can add as much again.
    if (2.0 * steps * step).is_finite() { Ok(()) } else { Err(Error::Overflow) }
}
