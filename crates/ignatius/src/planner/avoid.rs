//! Cells that are walls to one query alone.
//!
//! The kernels read costs straight from an array. So such a query borrows a spare copy of the planner's, closes its
//! cells there, and opens them again afterwards. Edits keep the copies up to date.

use std::mem::discriminant;
use std::sync::{Arc, Mutex, OnceLock};

use smallvec::SmallVec;

use super::{Planner, Query};
use crate::frontier::Watch;
use crate::index::Prepared;
use crate::kernels::jump::JumpMap;
use crate::model::{Cell, Costs, Error, Index, Layout, memory};
use crate::solve::RangeMemo;

/// While more queries than this are avoiding cells at once, each of the others makes a copy for itself.
const MOST_SPARES: usize = 64;

/// Closing a cell in the jump map takes as long as jump points save on a route of so many steps.
const STEPS_A_CELL: usize = 4;

/// The costs that a query sees, and all that rests on them.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub costs: &'a Costs,
    pub jump_map: &'a OnceLock<Arc<JumpMap>>,
    pub may_jump: bool,
    pub range_memo: &'a RangeMemo,
    pub prepared: Option<&'a Prepared>,
}

/// Nobody ever waits for one, as with a [`Memo`](crate::frontier::Memo).
#[derive(Default)]
pub(super) struct Spares(OnceLock<Vec<Mutex<Option<Spare>>>>);

struct Spare {
    costs: Costs,
    jump_map: OnceLock<Arc<JumpMap>>,
}

/// A clone starts empty.
impl Clone for Spares {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Spares {
    fn slots(&mut self) -> impl Iterator<Item = &mut Option<Spare>> {
        self.0.get_mut().into_iter().flatten().filter_map(|slot| slot.get_mut().ok())
    }

    /// Hears that an edit has changed a cell's cost.
    pub fn follow(&mut self, layout: &Layout, at: Index, cost: f64) {
        self.slots().flatten().for_each(|spare| spare.set(layout, at, cost));
    }

    /// Drops those that an edit has left too narrow to hold these costs.
    pub fn keep_like(&mut self, costs: &Costs) {
        for slot in self.slots() {
            slot.take_if(|spare| discriminant(&spare.costs) != discriminant(costs));
        }
    }
}

impl Spare {
    fn set(&mut self, layout: &Layout, at: Index, cost: f64) {
        if let Some(map) = self.jump_map.get_mut().and_then(Arc::get_mut)
            && self.costs.is_open(at) != (cost > 0.0)
        {
            map.set(layout, at, cost > 0.0);
        }
        self.costs.set(at, cost);
    }
}

impl Planner {
    /// Lets `work` see the costs with the cells closed that a query avoids.
    #[inline]
    pub(super) fn with_view<T>(
        &self,
        query: &Query,
        starts: &[Cell],
        watch: &Watch,
        work: impl FnOnce(View) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if query.avoid.is_empty() {
            let Self { jump_map, range_memo, prepared, .. } = self;
            return work(View {
                costs: self.costs(),
                jump_map,
                may_jump: true,
                range_memo,
                prepared: prepared.as_ref(),
            });
        }
        let (layout, avoided) = (&self.grid.layers.layout, self.avoided(query, starts, watch)?);
        let slots =
            self.spares.0.get_or_init(|| (0..MOST_SPARES).map(|_| Mutex::default()).collect());
        let (mut borrowed, mut own) = (slots.iter().find_map(|slot| slot.try_lock().ok()), None);
        let spare = match borrowed.as_deref_mut().unwrap_or(&mut own) {
            Some(spare) => spare,
            none => {
                none.insert(Spare { costs: self.costs().try_clone()?, jump_map: OnceLock::new() })
            }
        };
        let steps =
            |(start, goal): (&Cell, &Cell)| start.0.abs_diff(goal.0) + start.1.abs_diff(goal.1);
        let may_jump = !query.vias.is_empty()
            || starts.first().zip(query.goals.first()).map_or(0, steps)
                > STEPS_A_CELL * avoided.len();
        let set = |spare: &mut Spare, at, cost| {
            if may_jump { spare.set(layout, at, cost) } else { spare.costs.set(at, cost) }
        };
        let mut prepared = self.prepared.clone();
        for &at in &avoided {
            prepared.iter_mut().for_each(|it| it.follow(at, spare.costs.get(at), 0.0));
            set(spare, at, 0.0);
        }
        let (Spare { costs, jump_map }, range_memo) = (&*spare, &RangeMemo::default());
        let answer =
            work(View { costs, jump_map, may_jump, range_memo, prepared: prepared.as_ref() });
        avoided.iter().for_each(|&at| set(spare, at, self.costs().get(at)));
        answer
    }

    /// The positions at which the traveller would cover an avoided cell, some twice.
    fn avoided(
        &self,
        query: &Query,
        starts: &[Cell],
        watch: &Watch,
    ) -> Result<SmallVec<[Index; 16]>, Error> {
        let (layout, is_under_start) = (self.grid.layers.layout, self.under(starts)?);
        let mut avoided = SmallVec::new();
        for &cell in &query.avoid {
            layout.checked_index("the avoided cell", cell)?;
            for position in self.covering(cell).filter(|_| !is_under_start(cell)) {
                watch.check_turn(avoided.len())?;
                memory::reserve(&mut avoided, 1)?;
                avoided.push(layout.index(position));
            }
        }
        Ok(avoided)
    }

    /// Whether a query avoids other cells from one of its starts than from another.
    pub(super) fn avoids_its_starts(&self, query: &Query) -> Result<bool, Error> {
        if query.avoid.is_empty() || query.starts.len() == 1 {
            return Ok(false);
        }
        Ok(query.avoid.iter().copied().any(self.under(&query.starts)?))
    }

    /// Tells whether a traveller on any of some positions covers a cell.
    fn under(&self, positions: &[Cell]) -> Result<impl Fn(Cell) -> bool, Error> {
        let mut sorted = SmallVec::<[Cell; 1]>::new();
        memory::reserve(&mut sorted, positions.len())?;
        sorted.extend_from_slice(positions);
        sorted.sort_unstable();
        Ok(move |cell| self.covering(cell).any(|position| sorted.binary_search(&position).is_ok()))
    }

    /// The positions at which the traveller covers a cell.
    fn covering(&self, (row, col): Cell) -> impl Iterator<Item = Cell> + use<> {
        let more = self.rules.size - 1;
        let lines = move |line: usize| line.saturating_sub(more)..line.saturating_add(1);
        lines(row).flat_map(move |row| lines(col).map(move |col| (row, col)))
    }
}
