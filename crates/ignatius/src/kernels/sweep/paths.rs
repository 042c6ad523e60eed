//! Reading paths back from a sweep's amounts. All its starts must have begun at 0.

use fearless_simd::{Level, Simd, dispatch};

use super::amount::{Amount, apart};
use super::level::Weigher;
use super::search::{Crossing, Memory, Sweep};
use super::store::Store;
use crate::kernels::Trip;
use crate::model::{Board, DIRECTIONS, Error, Index, Move, NEIGHBOURS, Path, memory};

/// In place of a direction, for a cell whose last step is a crossing.
pub(super) const CROSSED: u8 = u8::MAX;

impl<A: Amount> Sweep<'_, A> {
    /// The path between a start and `end`, found by walking back down the steps that explain each amount
    /// best.
    pub fn path(&self, end: Index) -> Result<Path, Error> {
        let back = self.trip.board.reversed();
        // Room for a short route at once.
        let (mut cells, mut moves) = (Vec::with_capacity(128), Vec::with_capacity(128));
        cells.push(end as u32);
        let (mut at, mut after, mut amount, mut by) = (end, end, self.amount(end), Move::NONE);
        loop {
            let here = at;
            if let Some(crossing) = self.crossing_to(here) {
                (at, by) = (crossing.from, crossing.by);
                (after, amount) = (at, self.amount(at));
            } else if amount > 0.0 {
                (at, by, amount) = self.step_back(&back, here, after, by, amount);
                after = here;
            } else {
                break;
            }
            memory::push(&mut cells, at as u32)?;
            memory::push(&mut moves, by)?;
            self.trip.watch.check_turn(cells.len())?;
        }
        if back.backward {
            cells.reverse();
            moves.reverse();
        }
        Ok(Path { cells, moves, ..Path::default() })
    }

    /// The last step to a cell, if that is a crossing.
    #[inline(always)]
    fn crossing_to(&self, at: Index) -> Option<Crossing> {
        let crossing = *self.memory.crossed.get(&at)?;
        (crossing.amount == self.amount(at)).then_some(crossing)
    }

    /// The neighbour before `here`, the move between the two, and its amount. The walk came `by` a move
    /// from the neighbour `after`, unless that is `here` itself.
    #[inline(always)]
    fn step_back(
        &self,
        back: &Board,
        here: Index,
        after: Index,
        by: Move,
        amount: f64,
    ) -> (Index, Move, f64) {
        // Most routes go straight on for a while, and such a step is legal wherever it explains.
        let is_straight =
            [1, back.layout.stride].contains(&here.abs_diff(after)) && !by.is_diagonal();
        if is_straight {
            let ahead = 2 * here - after;
            let before = self.amount(ahead);
            if before + back.weight(back.step(here, ahead, by)) <= amount {
                return (ahead, by, before);
            }
        }
        let (mut least, mut best) = (f64::INFINITY, (here, by, amount));
        for step in back.neighbour_steps(here, |step| step.to != after && step.to != here) {
            let before = self.amount(step.to);
            if before + back.weight(step) < least {
                (least, best) = (before + back.weight(step), (step.to, step.by, before));
            }
        }
        best
    }
}

impl Sweep<'_, f64> {
    pub fn each_step(
        &mut self,
        ceiling: f64,
        visit: impl FnMut(Index, Index, Move),
    ) -> Result<(), Error> {
        let Board { layout, backward, .. } = self.trip.board;
        let (directions, offsets) = (self.directions(ceiling)?, layout.offsets());
        let last_step = |at: Index, noted| match noted {
            CROSSED => self.memory.crossed.get(&at).map(|crossing| (crossing.from, crossing.by)),
            noted => {
                let back = usize::from(noted - 1) % offsets.len();
                Some((at.wrapping_add_signed(offsets[back]), Move::towards(back, !backward)))
            }
        };
        in_order_of_paths(&self.trip, directions, last_step, visit)
    }
}

impl<A: Amount> Sweep<'_, A> {
    /// As [`super::parents`].
    pub(super) fn parents(&mut self, ceiling: f64) -> Result<Vec<[i32; 2]>, Error> {
        let (directions, layout) = (self.directions(ceiling)?, self.trip.board.layout);
        let mut offsets = [[0; 2]; 256];
        (1..)
            .zip(&DIRECTIONS[..NEIGHBOURS])
            .for_each(|(note, offset)| offsets[note] = offset.map(i32::from));
        let mut parents = memory::with_room(layout.cells())?;
        for row in 0..layout.rows {
            self.trip.watch.check()?;
            let notes = &directions[layout.index((row, 0))..][..layout.cols];
            parents.extend(notes.iter().enumerate().map(|(col, &note)| {
                let [down, across] = offsets[usize::from(note)];
                std::hint::select_unpredictable(
                    note == 0,
                    [-1; 2],
                    [row as i32 + down, col as i32 + across],
                )
            }));
        }
        for (&at, crossing) in self.memory.crossed.iter().filter(|it| directions[*it.0] == CROSSED)
        {
            let (row, col) = layout.cell(crossing.from);
            parents[layout.unpadded(at)] = [row as i32, col as i32];
        }
        Ok(parents)
    }

    /// For each cell but a start with an amount up to `ceiling`, 1 more than the place in
    /// [`DIRECTIONS`] of the step back to the cell before it, or [`CROSSED`].
    fn directions(&mut self, ceiling: f64) -> Result<Vec<u8>, Error> {
        let Trip { board, watch, .. } = &self.trip;
        let Memory { store, rota, .. } = &mut *self.memory;
        let mut directions = memory::zeroed(board.layout.len())?;
        let weigher = Weigher::<A>::new(board);
        for tiles in rota.sorted().chunks(1024) {
            watch.check()?;
            dispatch!(Level::new(), simd => {
                for &tile in tiles {
                    let corner = Store::<A>::corner(&store.layout, tile as Index);
                    let weights = apart!(simd, weigher.tile::<_, true>(simd, board, corner));
                    weights.note_parents(simd, board, corner, &store.blocks(tile as Index)[0], ceiling, &mut directions);
                }
            });
        }
        for &at in self.memory.crossed.keys() {
            if self.crossing_to(at).is_some_and(|crossing| crossing.amount <= ceiling) {
                directions[at] = CROSSED;
            }
        }
        Ok(directions)
    }
}

/// Visits the last step to each cell that has a note above 0, after the steps before it. `last_step` reads
/// the cell before and the move from a note.
#[inline(always)]
pub(super) fn in_order_of_paths(
    Trip { board, watch, .. }: &Trip,
    mut notes: Vec<u8>,
    last_step: impl Fn(Index, u8) -> Option<(Index, Move)>,
    mut visit: impl FnMut(Index, Index, Move),
) -> Result<(), Error> {
    let mut waiting = Vec::new();
    for (turn, mut at) in board.layout.indices().enumerate() {
        watch.check_turn(turn)?;
        // Back along the path to a cell that has been visited, which is seldom far.
        while let note @ 1.. = std::mem::take(&mut notes[at])
            && let Some((before, by)) = last_step(at, note)
        {
            memory::push(&mut waiting, (before, at, by))?;
            at = before;
        }
        waiting.drain(..).rev().for_each(|(from, to, by)| visit(from, to, by));
    }
    Ok(())
}
