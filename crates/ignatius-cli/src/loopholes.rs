//! Where walls cut a goal off, the defaults that may be all that stands in the way.

use ignatius::{CutCorners, Grid, Moves, Planner, Query, Rules};
use ignatius_maps::{Format, Map, Unknown};

use crate::settings::options;
use crate::setup::Setup;

/// The fewest flags, of those that the user left out, with which there is a way. The query has
/// its `ends` and vias, and no budget or bounds.
pub fn find(setup: &Setup, ends: &Query, too_steep: bool) -> Option<String> {
    let Setup { flags, planner, map, .. } = setup;
    let has_way = |grid: &Grid, rules: Rules| {
        let cost = Planner::new(grid.clone(), rules).and_then(|planner| planner.route_cost(ends));
        matches!(cost, Ok(Some(_)))
    };
    let rules = planner.rules().clone().without_budget();

    if too_steep {
        let more =
            [Moves::Eight, Moves::Sixteen, Moves::ThirtyTwo].into_iter().skip(rules.moves as usize);
        let mut enough = more.filter(|&moves| has_way(planner.grid(), rules.clone().moves(moves)));
        if let Some(moves) = enough.next() {
            return Some(format!("more directions climb at gentler angles, so --moves {moves}"));
        }
    }
    if rules.max_turn.is_some() && has_way(planner.grid(), rules.clone().max_turn(180.0)) {
        return Some("a wider --max-turn".into());
    }
    // A diagonal step with a free side could as well be two straight ones, so only this one helps.
    let needs_moves = rules.moves == Moves::Four;
    let moves = if needs_moves { Moves::Eight } else { rules.moves };
    if flags.rules.cut_corners.is_none()
        && !(needs_moves && (flags.rules.moves.is_some() || map.format.is_contest()))
        && has_way(planner.grid(), rules.clone().moves(moves).cut_corners(CutCorners::Always))
    {
        let moves = if needs_moves { "--moves 8 " } else { "" };
        return Some(format!("a squeeze between two corners with {moves}--cut-corners always"));
    }
    if !flags.path.is_file() {
        return None;
    }
    let options = options(flags).ok()?;
    let (options, advice) = match map.format {
        Format::Ros | Format::Image if flags.unknown.is_none() => {
            (options.unknown(Unknown::Free), "crossing unknown cells with --unknown free")
        }
        Format::MovingAi if !flags.legend.iter().any(|entry| entry.starts_with("W=")) => {
            (options.legend("W=1").ok()?, "crossing water with --legend W=1")
        }
        _ => return None,
    };
    let grid = Map::load(&flags.path, &options).ok()?.grid;
    has_way(&grid.with_links(map.grid.links().iter().copied()).ok()?, rules).then(|| advice.into())
}
