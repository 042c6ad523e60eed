//! The route to the reachable cell that is nearest a goal.

use super::problem::Problem;
use super::{homing, plain, range, strategy};
use crate::kernels::closest::Set;
use crate::kernels::fill::{self, Fill, Side, Verdict};
use crate::kernels::{Heuristic, Trip, each_cell};
use crate::model::tolerance::{ALLOWANCE, GREATEST_EXACT, SAME_DISTANCE};
use crate::model::{Bits, Board, Error, Index, Lengths, Path, memory};

/// So many closed rooms round the goals are passed over, before all that can be reached is listed.
const MOST_ROOMS: usize = 8;

/// Measuring from a goal to one cell takes as long as passing so many in the rings round it.
const CELLS_A_MEASUREMENT: usize = 16;

/// Finds the best route of a problem, or one that is good enough.
pub(crate) type Router<'a> = &'a dyn Fn(&Problem) -> Result<Option<Path>, Error>;

/// For a problem with no route. The `goals` are sorted, and may be closed.
pub(crate) fn route(
    problem: &Problem,
    goals: &[Index],
    route: Router,
) -> Result<Option<Path>, Error> {
    for ends in [nearest_joined, nearest_reachable] {
        if let Some(path) = to_first_of_cheapest(problem, &ends(problem, goals)?, route)? {
            return Ok(Some(path));
        }
    }
    // From below the reserve with no station in range, a traveller stays where it is.
    let trip = &problem.trip;
    let starts = nearest_members(trip, goals, |at| trip.starts.binary_search(&at).is_ok())?;
    let Some(start) = starts.first().map(std::slice::from_ref) else { return Ok(None) };
    plain::route(&problem.with_goals(start))
}

/// Open cells that are nearest one of some sorted goals, but for any that walls part from the starts.
/// If a route leads to one of them, no other reachable cell is as near. Empty where finding them would
/// not save listing all that can be reached.
fn nearest_joined(problem: &Problem, goals: &[Index]) -> Result<Vec<Index>, Error> {
    let (trip, costs) = (&problem.trip, problem.trip.board.costs);
    let lower_bound = trip.board.lower_bound(goals);
    let is_too_far = trip.starts.iter().all(|&start| lower_bound.to_go(start) >= problem.max_cost);
    if is_too_far || !fill::handles(trip.board.features) {
        return Ok(Vec::new());
    }
    let mut fill = Fill::new(trip)?;
    let mut verdict = fill.finish(trip)?;
    for _ in 0..MOST_ROOMS {
        if verdict != Verdict::ShutIn(Side::Goals) {
            break;
        }
        let may_be_joined = |at| costs.is_open(at) && !fill.contains(Side::Goals, at);
        let ends = nearest_members(trip, goals, may_be_joined)?;
        fill.seed(Side::Goals, &ends)?;
        verdict = fill.finish(trip)?;
        if verdict == Verdict::Joined {
            return Ok(ends);
        }
    }
    Ok(Vec::new())
}

/// The reachable cells that are nearest one of some sorted goals, sorted.
fn nearest_reachable(problem: &Problem, goals: &[Index]) -> Result<Vec<Index>, Error> {
    match &problem.budget {
        Some(budget) if problem.max_cost.is_infinite() => {
            homing::at_reserve_or_above(problem, budget, |problem, budget| {
                let used = range::least_uses(problem.trip, budget)?;
                nearest_members(&problem.trip, goals, |at| used.amount(at) <= budget.limit)
            })
        }
        _ => {
            let mut reached = Bits::with_room(problem.trip.board.layout.len())?;
            strategy::field(problem, each_cell(|at, _| reached.set(at, true)))?;
            // Rings round a goal could cross most of the map before they came to so few.
            if CELLS_A_MEASUREMENT * reached.count() * goals.len()
                < problem.trip.board.layout.cells()
            {
                return nearest_of_few(&problem.trip.board, goals, &reached);
            }
            nearest_members(&problem.trip, goals, |at| reached.contains(at))
        }
    }
}

fn nearest_of_few(board: &Board, goals: &[Index], cells: &Bits) -> Result<Vec<Index>, Error> {
    let (layout, lengths) = (board.layout, &board.relief.lengths);
    let panel = |at| board.layers.panel_of(layout.cell(at));
    let gap = |at: Index| {
        let in_panel = goals.iter().filter(|&&goal| panel(goal) == panel(at));
        let gaps = in_panel.map(|&goal| lengths.squared(layout.cell(goal), layout.cell(at)));
        gaps.fold(f64::INFINITY, f64::min)
    };
    let reach =
        as_near_as(lengths, cells.iter().map(gap).fold(f64::INFINITY, f64::min)).min(f64::MAX);
    let mut members = memory::with_room(cells.count())?;
    members.extend(cells.iter().filter(|&at| gap(at) <= reach));
    Ok(members)
}

/// The greatest squared distance that ties with one.
fn as_near_as(lengths: &Lengths, squared: f64) -> f64 {
    let is_whole = lengths.are_square && squared < GREATEST_EXACT;
    if is_whole { squared } else { squared * (1.0 + SAME_DISTANCE) }
}

fn nearest_members(
    &Trip { board, watch, .. }: &Trip,
    goals: &[Index],
    contains: impl Fn(Index) -> bool,
) -> Result<Vec<Index>, Error> {
    let (layout, mut gaps) = (board.layout, memory::with_room(goals.len())?);
    let lengths = &board.relief.lengths;
    let set = Set { layers: board.layers, lengths, contains: &contains, reach: f64::MAX, watch };
    set.closest_to(goals, |goal, closest| gaps.push((f64::from_bits(closest.squared), goal)))?;
    let Some(least) = gaps.iter().map(|gap| gap.0).reduce(f64::min) else { return Ok(Vec::new()) };
    // A goal may have several members at that distance. With square cells, few offsets can give it.
    let reach = as_near_as(lengths, least);
    let is_one_plane = lengths.are_euclidean() && board.layers.panels.is_empty();
    let is_whole = lengths.are_square && is_one_plane && reach == least;
    let (tied, mut members) = (Set { reach, ..set }, Vec::new());
    let offsets = if is_whole { circle(least as u64, layout.rows) } else { Vec::new() };
    for &(_, goal) in gaps.iter().filter(|gap| gap.0 <= reach) {
        let (row, col) = layout.cell(goal);
        for &(down, across) in &offsets {
            let cell = (row.wrapping_add_signed(down), col.wrapping_add_signed(across));
            if cell.0 < layout.rows && cell.1 < layout.cols && contains(layout.index(cell)) {
                memory::push(&mut members, layout.index(cell))?;
            }
        }
        if !is_whole {
            tied.all_near(goal, |member| members.push(member))?;
        }
    }
    members.sort_unstable();
    members.dedup();
    Ok(members)
}

/// The offsets of a squared length that fit in so many rows.
fn circle(squared: u64, rows: usize) -> Vec<(isize, isize)> {
    let mut offsets = Vec::new();
    for down in 0..=squared.isqrt().min(rows as u64) {
        let across = (squared - down * down).isqrt();
        if down * down + across * across == squared {
            let (down, across) = (down as isize, across as isize);
            offsets.extend([(down, across), (down, -across), (-down, across), (-down, -across)]);
        }
    }
    offsets
}

/// A cheapest route to any of some sorted cells, and of tied ones the route to the first.
fn to_first_of_cheapest(
    problem: &Problem,
    ends: &[Index],
    route: Router,
) -> Result<Option<Path>, Error> {
    let Some(mut best) = route(&problem.with_goals(ends))? else { return Ok(None) };
    // A route that may not be the cheapest has no ties to break.
    if best.lower_bound.is_some() {
        return Ok(Some(best));
    }
    let board = &problem.trip.board;
    let tie = best.cost(board) * if problem.is_exact() { 1.0 } else { 1.0 + ALLOWANCE };
    // The ends before the best one that may still tie with it. Each search rules out half.
    let before = |ends: &[Index], path: &Path| ends.partition_point(|&end| end < path.end());
    let mut rivals = &ends[..before(ends, &best)];
    while !rivals.is_empty() {
        let (first_half, rest) = rivals.split_at(rivals.len().div_ceil(2));
        match strategy::route(&problem.with_goals(first_half))?
            .filter(|path| path.cost(board) <= tie)
        {
            Some(path) => (rivals, best) = (&first_half[..before(first_half, &path)], path),
            None => rivals = rest,
        }
    }
    Ok(Some(best))
}
