//! The open cells that a query's starts and goals stand for.

use smallvec::SmallVec;

use super::Query;
use super::snap::Snapper;
use crate::kernels::closest::Set;
use crate::model::{Cell, Error, Index, memory};

/// They are sorted.
pub(super) type Ends = SmallVec<[Index; 2]>;

impl Snapper<'_> {
    /// Each cell if it is open, or else where it snaps to.
    #[inline]
    pub fn ends(&self, what: &'static str, cells: &[Cell], distance: f64) -> Result<Ends, Error> {
        let layout = self.layers.layout;
        if let &[cell] = cells
            && self.is_open(cell)
        {
            return Ok(SmallVec::from_buf_and_len([layout.index(cell); 2], 1));
        }
        let mut ends = SmallVec::new();
        memory::reserve(&mut ends, cells.len())?;
        for &cell in cells {
            let at = layout.checked_index(what, cell)?;
            if self.costs.is_open(at) {
                ends.push(at);
            }
        }
        if ends.len() < cells.len() && distance > 0.0 {
            ends.clear();
            ends.extend(
                self.snap(cells, distance)?.into_iter().flatten().map(|cell| layout.index(cell)),
            );
        }
        ends.sort_unstable();
        ends.dedup();
        Ok(ends)
    }

    /// The same for some of a query's goals, with the cells that are [near enough](Query::within) to them.
    #[inline]
    pub fn goals(&self, cells: &[Cell], query: &Query) -> Result<Ends, Error> {
        if query.within == 0.0 {
            return self.ends("goal", cells, query.snap);
        }
        let mut goals = self.near(&self.aims(cells, query.snap)?, query.within)?;
        goals.sort_unstable();
        goals.dedup();
        Ok(goals.into())
    }

    /// The goals after snapping, sorted. One that stays closed is still one to get near.
    pub fn aims(&self, goals: &[Cell], distance: f64) -> Result<Vec<Index>, Error> {
        let mut aims = memory::with_room(goals.len())?;
        for (snapped, &own) in self.snap(goals, distance)?.into_iter().zip(goals) {
            aims.push(self.layers.layout.checked_index("goal", snapped.unwrap_or(own))?);
        }
        aims.sort_unstable();
        aims.dedup();
        Ok(aims)
    }

    /// The open cells within a distance of any of some sorted ones, some twice.
    fn near(&self, centres: &[Index], distance: f64) -> Result<Vec<Index>, Error> {
        let Self { layers, lengths, watch, .. } = *self;
        let (reach, mut found, mut room) = (lengths.squared_reach(distance), Vec::new(), Ok(()));
        for &centre in centres {
            // Where they overlap this much, it is quicker for each cell to look for a centre.
            if found.len() > layers.layout.cells() {
                found.clear();
                let is_centre = |at| centres.binary_search(&at).is_ok();
                let mut open = memory::with_room(layers.layout.cells())?;
                open.extend(layers.layout.indices().filter(|&at| self.costs.is_open(at)));
                let centres = Set { layers, lengths, contains: is_centre, reach, watch };
                centres.closest_to(&open, |at, _| found.push(at))?;
                break;
            }
            watch.check()?;
            self.open_cells(reach)
                .all_near(centre, |at| room = room.and(memory::push(&mut found, at)))?;
            room?;
        }
        Ok(found)
    }
}
