//! Moving closed ends, vias and stations to open cells.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Planner, Query};
use crate::frontier::{Memo, Watch};
use crate::kernels::closest::{Closest, Set};
use crate::model::tolerance::ALLOWANCE;
use crate::model::{
    Bits, Cell, Costs, Error, Index, Layers, Lengths, Point, cross, memory, require_amount,
};
use crate::solve::Problem;

/// The stations as the last query snapped them, with its distance.
pub(super) type SnappedStations = Memo<Option<(f64, Option<Arc<Bits>>)>>;

/// Finds the cells that are open to one query.
#[derive(Clone, Copy)]
pub(super) struct Snapper<'a> {
    pub layers: &'a Layers,
    pub lengths: &'a Lengths,
    pub costs: &'a Costs,
    pub watch: &'a Watch<'a>,
}

impl Planner {
    /// Where [`Query::snap`](crate::Query::snap) puts each point: in its own cell if that is open, or
    /// else in the nearest open cell within `distance`, the lower row and then column winning a tie.
    /// `None` if there is no such cell, and outside the grid. The query gives its limits, and the cells that it avoids.
    #[doc(hidden)]
    pub fn snap_all<P: Copy + Into<Point>>(
        &self,
        points: &[P],
        distance: f64,
        query: &Query,
    ) -> Result<Vec<Option<Cell>>, Error> {
        require_amount("snap", distance)?;
        let watch = &query.watch();
        self.with_view(query, &query.starts, watch, |view| {
            self.snapper(view.costs, watch).snap(points, distance)
        })
    }

    #[inline]
    pub(super) fn snapper<'a>(&'a self, costs: &'a Costs, watch: &'a Watch) -> Snapper<'a> {
        Snapper { layers: &self.grid.layers, lengths: &self.relief.lengths, costs, watch }
    }

    /// The one that made a problem's ends.
    pub(super) fn snapper_of<'a>(&'a self, problem: &Problem<'a>) -> Snapper<'a> {
        self.snapper(problem.trip.board.costs, problem.trip.watch)
    }

    /// `None` if no station moves.
    pub(super) fn snapped_stations(
        &self,
        distance: f64,
        watch: &Watch,
    ) -> Result<Option<Arc<Bits>>, Error> {
        let kept = self.snapped.recall(|kept| kept.clone().filter(|kept| kept.0 == distance));
        if let Some((_, stations)) = kept {
            return Ok(stations);
        }
        let layers = &self.grid.layers;
        let mut closed = Vec::new();
        for point in self.grid.station_points().filter(|point| !self.is_open(point.cell)) {
            memory::push(&mut closed, point)?;
        }
        let targets = self.snapper(self.costs(), watch).snap(&closed, distance)?;
        let mut snapped = None;
        if targets.iter().any(Option::is_some) {
            let mut stations = layers.stations.try_clone()?;
            stations.reserve(layers.layout.len())?;
            for cell in targets.into_iter().flatten() {
                stations.set(layers.layout.index(cell), true);
            }
            snapped = Some(Arc::new(stations));
        }
        self.snapped.remember(|kept| *kept = Some((distance, snapped.clone())));
        Ok(snapped)
    }
}

impl Snapper<'_> {
    #[inline]
    pub fn is_open(&self, cell: Cell) -> bool {
        self.index(cell).is_some_and(|at| self.costs.is_open(at))
    }

    #[inline]
    fn index(&self, cell: Cell) -> Option<Index> {
        self.layers.layout.checked_index("", cell).ok()
    }

    /// As [`Planner::snap_all`].
    pub fn snap<P: Copy + Into<Point>>(
        &self,
        points: &[P],
        distance: f64,
    ) -> Result<Vec<Option<Cell>>, Error> {
        let points = || points.iter().map(|&point| point.into());
        let own = |Point { cell, .. }| self.is_open(cell).then_some(cell);
        let mut snapped = memory::collect(points().map(own))?;
        if distance == 0.0 || !snapped.contains(&None) {
            return Ok(snapped);
        }
        let (layout, lengths) = (self.layers.layout, self.lengths);
        let (mut closed, mut most_off_centre) = (Vec::new(), 0.0_f64);
        for point in points().filter(|&point| own(point).is_none()) {
            let Some(at) = self.index(point.cell) else { continue };
            memory::push(&mut closed, at)?;
            if point.offset != [0.0; 2] {
                most_off_centre = most_off_centre.max(lengths.squared_from(point)(point.cell));
            }
        }
        closed.sort_unstable();
        closed.dedup();

        // The centres share their work, and what they find bounds the search from each point.
        let (reach, mut from_centres) = (lengths.squared_reach(distance), Vec::new());
        memory::reserve(&mut from_centres, closed.len())?;
        let open = self.open_cells(widened(reach, most_off_centre));
        open.closest_to(&closed, |at, closest| from_centres.push((at, closest)))?;
        from_centres.sort_unstable();
        for (point, slot) in points().zip(&mut snapped).filter(|(_, slot)| slot.is_none()) {
            let Some(at) = self.index(point.cell) else { continue };
            if let Ok(found) = from_centres.binary_search_by_key(&at, |&(from, _)| from) {
                let target = self.target(point, from_centres[found].1, reach)?;
                *slot = target.map(|at| layout.cell(at));
            }
        }
        Ok(snapped)
    }

    /// Where a closed point moves, given the open cell that is closest to its cell's centre.
    fn target(
        &self,
        point: Point,
        from_centre: Closest,
        reach: f64,
    ) -> Result<Option<Index>, Error> {
        let (layout, mut best) = (self.layers.layout, from_centre);
        let at = layout.index(point.cell);
        if point.offset != [0.0; 2] {
            let squared = self.lengths.squared_from(point);
            let measure = |at| Closest { squared: squared(layout.cell(at)).to_bits(), at };
            best = measure(best.at);
            let near = widened(f64::from_bits(best.squared), squared(point.cell));
            self.open_cells(near).all_near(at, |other| best = best.min(measure(other)))?;
        }
        if best.squared > reach.to_bits() {
            Ok(None)
        } else if self.is_wall(at) || self.is_in_sight(at, best.at) {
            Ok(Some(best.at))
        } else {
            self.closest_in_sight(point, reach)
        }
    }

    /// Spreads away from a point, nearest first, and never through a wall.
    fn closest_in_sight(&self, point: Point, mut reach: f64) -> Result<Option<Index>, Error> {
        let (layout, squared) = (self.layers.layout, self.lengths.squared_from(point));
        let (origin, mut best) = (layout.index(point.cell), None::<Closest>);
        let mut waiting = BinaryHeap::from([Reverse(Closest { squared: 0, at: origin })]);
        let mut seen = FxHashSet::default();
        while let Some(Reverse(here)) = waiting.pop().filter(|it| it.0.squared <= reach.to_bits()) {
            if self.costs.is_open(here.at) && self.is_in_sight(origin, here.at) {
                best = Some(best.map_or(here, |best| best.min(here)));
                // Only a tie can still win.
                reach = f64::from_bits(here.squared);
            }
            self.watch.check()?;
            memory::reserve(&mut waiting, 4)?;
            memory::reserve(&mut seen, 4)?;
            let (row, col) = layout.cell(here.at);
            for (is_outward, at) in [
                (row <= point.cell.0, here.at - layout.stride),
                (row >= point.cell.0, here.at + layout.stride),
                (col <= point.cell.1, here.at - 1),
                (col >= point.cell.1, here.at + 1),
            ] {
                if is_outward && !self.is_wall(at) && seen.insert(at) {
                    waiting
                        .push(Reverse(Closest { squared: squared(layout.cell(at)).to_bits(), at }));
                }
            }
        }
        Ok(best.map(|best| best.at))
    }

    /// In the grid itself, before the radius.
    fn is_wall(&self, at: Index) -> bool {
        !self.layers.ground.costs.is_open(at)
    }

    fn is_in_sight(&self, from: Index, to: Index) -> bool {
        cross(&self.layers.layout, [from, to], |at| !self.is_wall(at), |_, _| {})
    }

    pub fn open_cells(&self, reach: f64) -> Set<'_, impl Fn(Index) -> bool> {
        let Self { layers, lengths, costs, watch } = *self;
        Set { layers, contains: |at| costs.is_open(at), lengths, reach, watch }
    }
}

/// The square of the sum of two distances, from their squares.
fn widened(squared: f64, by: f64) -> f64 {
    if by == 0.0 {
        return squared;
    }
    ((squared.sqrt() + by.sqrt()) * (1.0 + ALLOWANCE)).powi(2).min(f64::MAX)
}
