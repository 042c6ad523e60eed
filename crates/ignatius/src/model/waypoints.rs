//! The few cells of a route between which a traveller can go in straight lines.
//!
//! A line may replace some steps if they all have one direction. It also may if it touches no closed
//! cell, even at a corner, and costs and drains no more than they do. For that test both are measured
//! as the true length within each cell times that cell's value. With heights, arrows or degrees,
//! only the first kind is allowed.

use super::tolerance::ALLOWANCE;
use super::{Board, Index, OutOfMemory, Path, cross, memory};

/// Rising indices into a path's cells: the ends, the `stops`, both ends of each link and each step across a
/// seam, and others of which none can be dropped.
pub(crate) fn waypoints(
    board: &Board,
    path: &Path,
    mut stops: Vec<usize>,
) -> Result<Vec<usize>, OutOfMemory> {
    let cells = &path.cells;
    for index in path.crossings(&board.layout) {
        memory::extend(&mut stops, &[index - 1, index])?;
    }
    stops.sort_unstable();
    let (line, mut kept) = (Lines { board, path }, vec![0]);
    for &stop in stops.iter().chain([&(cells.len() - 1)]) {
        let (fixed, first) = (kept.len(), kept[kept.len() - 1]);
        let mut corners = Vec::new();
        for index in (first + 1..=stop).filter(|&index| index == stop || path.turns_at(index)) {
            memory::push(&mut corners, index)?;
        }
        let mut ahead = &corners[..];
        while !ahead.is_empty() {
            let next;
            (next, ahead) = line.far_corner(kept[kept.len() - 1], ahead);
            while kept.len() > fixed && line.is_allowed(kept[kept.len() - 2], next) {
                kept.pop();
            }
            memory::push(&mut kept, next)?;
        }
    }
    Ok(kept)
}

struct Lines<'a> {
    board: &'a Board<'a>,
    path: &'a Path,
}

impl Lines<'_> {
    /// A corner that a line reaches while the next is out of reach, and the corners after it. The
    /// first is always in reach. Galloping tests few lines, however much a route zigzags.
    fn far_corner<'c>(&self, from: usize, corners: &'c [usize]) -> (usize, &'c [usize]) {
        let (mut reached, mut leap) = (0, 1);
        while corners.get(reached + leap).is_some_and(|&to| self.is_allowed(from, to)) {
            (reached, leap) = (reached + leap, 2 * leap);
        }
        let doubtful = &corners[reached + 1..corners.len().min(reached + leap)];
        let (mut low, mut high) = (0, doubtful.len());
        while low < high {
            let middle = (low + high) / 2;
            if self.is_allowed(from, doubtful[middle]) { low = middle + 1 } else { high = middle }
        }
        (corners[reached + low], &corners[reached + low + 1..])
    }

    /// For two indices with a turn between them.
    fn is_allowed(&self, from: usize, to: usize) -> bool {
        let (board, model) = (self.board, self.board.model);
        if !board.layers.heights.is_empty()
            || board.layers.arrow_count > 0
            || !board.relief.lengths.is_flat()
        {
            return false;
        }
        let (first, last) = (self.path.cells[from] as Index, self.path.cells[to] as Index);
        let is_no_more = |value: &dyn Fn(Index) -> f64| {
            let mut on_line = 0.0;
            self.cross(first, last, |at, length| on_line += length * value(at))
                && on_line <= self.along_steps(from, to, value) * (1.0 + ALLOWANCE)
        };
        // Where the values are all alike, no line has more than the steps.
        let counts_cost = !model.cost.spread.is_uniform();
        let counts_drain = model.capacity.is_some()
            && !model.drains_its_cost()
            && !model.drain.spread.is_uniform();
        self.cross(first, last, |_, _| {})
            && (!counts_cost || is_no_more(&|at| board.costs.get(at)))
            && (!counts_drain || is_no_more(&|at| board.drain_of(at)))
    }

    fn along_steps(&self, from: usize, to: usize, value: impl Fn(Index) -> f64) -> f64 {
        let aspect = self.board.relief.lengths.aspect();
        let step = |index: usize| {
            let [at, next] = [index, index + 1].map(|index| self.path.cells[index] as Index);
            let by = self.path.moves[index];
            let between =
                by.line().crossed().map(|(cell, share)| share * value(self.board.moved(at, cell)));
            let mean =
                by.line().share_at_ends() * (value(at) + value(next)) / 2.0 + between.sum::<f64>();
            let [down, across] = by.offset().map(f64::from);
            mean * ((down * aspect).powi(2) + across * across).sqrt()
        };
        (from..to).map(step).sum()
    }

    /// Like [`cross`], with the line's length in each cell, in widths.
    #[inline]
    fn cross(&self, first: Index, last: Index, mut report: impl FnMut(Index, f64)) -> bool {
        let Board { layout, costs, relief, .. } = self.board;
        let length = relief.lengths.squared(layout.cell(first), layout.cell(last)).sqrt();
        cross(layout, [first, last], |at| costs.is_open(at), |at, share| report(at, share * length))
    }
}
