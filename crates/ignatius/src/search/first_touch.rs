//! First touch, for four moves and costs that fit a byte.
//!
//! A step pays for the cell that it enters, so all steps into a cell cost the same, and the first
//! neighbour to touch it, in order of cost, is its best. One byte a cell then holds all the state,
//! no cell is queued twice, and the queue is a ring of plain lists.
//!
//! With a goal, the order is cost plus Manhattan distance times the least cost. A step away from
//! the goal then adds two least costs more than a step towards it. Making those steps that much
//! later restores the rule that all steps into a cell add the same.

use std::hint::select_unpredictable as select;

use super::scratch::Table;
use crate::board::Board;
use crate::grid::{Index, Layout};

/// Cells are handled in batches, so that the loops over them have no branch to mispredict.
const BATCH: usize = 64;

// What a cell's mark says: the step that first touched it.
const UP: u8 = 1;
const DOWN: u8 = 2;
const LEFT: u8 = 3;
const RIGHT: u8 = 4;
const START: u8 = 5;

#[derive(Default)]
pub(crate) struct Wave {
    marks: Table<u8>,
    /// Cells by the time at which they step. Walls go into one more list, which nobody reads.
    ring: Vec<Vec<u32>>,
    /// Cells by the time at which they step away from the goal.
    later: Vec<Vec<u32>>,
    /// One less than the number of times in the ring, a power of two.
    mask: usize,
}

/// The cells that a batch was the first to touch.
struct Fresh {
    cells: [u32; 4 * BATCH],
    len: usize,
}

impl Fresh {
    const NONE: Self = Self { cells: [0; 4 * BATCH], len: 0 };

    /// Touches the cells that `steps` names for each cell of a batch.
    #[inline(always)]
    fn touch<const N: usize>(
        &mut self,
        batch: &[u32],
        marks: &mut Table<u8>,
        steps: impl Fn(Index) -> [(Index, u8); N],
    ) {
        let (values, mut len) = (&mut marks.values[..], 0);
        for &from in batch {
            for (to, step) in steps(from as Index) {
                let mark = values[to];
                values[to] = select(mark == 0, step, mark);
                self.cells[len % (4 * BATCH)] = to as u32;
                len += usize::from(mark == 0);
            }
        }
        self.len = len;
        marks.note(self.cells());
    }

    fn cells(&self) -> &[u32] {
        &self.cells[..self.len]
    }
}

fn all_steps(stride: usize) -> impl Fn(Index) -> [(Index, u8); 4] {
    move |at| [(at - stride, UP), (at - 1, LEFT), (at + 1, RIGHT), (at + stride, DOWN)]
}

/// In line with the goal there is one such step; the other stays put and touches nothing new.
fn steps_towards(layout: Layout, goal: Index) -> impl Fn(Index) -> [(Index, u8); 2] {
    let (goal_row, goal_col) = layout.split(goal);
    move |at| {
        let (row, col) = layout.split(at);
        let vertical = at + select(row < goal_row, layout.stride, 0)
            - select(row > goal_row, layout.stride, 0);
        let level = at + usize::from(col < goal_col) - usize::from(col > goal_col);
        [(vertical, UP + u8::from(row < goal_row)), (level, LEFT + u8::from(col < goal_col))]
    }
}

/// Where the last batch of a list begins. The newest cells go first, which heads for the goal.
fn last_batch(list: &[u32]) -> Option<usize> {
    (!list.is_empty()).then(|| list.len().saturating_sub(BATCH))
}

impl Wave {
    /// Writes a cheapest route into `trail`, if there is one.
    pub fn route(
        &mut self,
        board: &Board,
        costs: &[u8],
        [start, goal]: [Index; 2],
        trail: &mut Vec<u32>,
    ) -> bool {
        let spread = board.layers.cost_spread;
        let (least, most) = (spread.least as usize, spread.most as usize);
        self.reset(board, most.max(2 * least));
        self.start(start, 0);
        let towards = steps_towards(board.layout, goal);
        let mut fresh = Fresh::NONE;
        let (mut now, mut last_busy) = (0, 0);
        while self.marks.values[goal] == 0 {
            let slot = now & self.mask;
            if let Some(first) = last_batch(&self.ring[slot]) {
                let batch = &self.ring[slot][first..];
                fresh.touch(batch, &mut self.marks, &towards);
                self.later[(now + 2 * least) & self.mask].extend_from_slice(batch);
                self.ring[slot].truncate(first);
            } else if let Some(first) = last_batch(&self.later[slot]) {
                fresh.touch(
                    &self.later[slot][first..],
                    &mut self.marks,
                    all_steps(board.layout.stride),
                );
                self.later[slot].truncate(first);
            } else if now - last_busy > self.mask {
                return false;
            } else {
                now += 1;
                continue;
            }
            self.enqueue(fresh.cells(), costs, now.wrapping_sub(least));
            last_busy = now;
        }
        self.trace(board.layout.stride, goal, trail);
        true
    }

    /// Reports each cell that costs at most `max_cost` with its least cost, in no set order.
    pub fn flood(
        &mut self,
        board: &Board,
        costs: &[u8],
        starts: &[Index],
        max_cost: f64,
        mut report: impl FnMut(Index, f64),
    ) {
        let most = board.layers.cost_spread.most as usize;
        self.reset(board, most);
        // Walking backward pays for the cell that is left, so each is charged one step early.
        let charged_early = |at: Index| if board.backward { usize::from(costs[at]) } else { 0 };
        starts.iter().for_each(|&start| self.start(start, charged_early(start)));
        let mut fresh = Fresh::NONE;
        let (mut now, mut last_busy) = (0, 0);
        while now - last_busy <= most && now as f64 <= max_cost + most as f64 {
            let slot = now & self.mask;
            let mut list = std::mem::take(&mut self.ring[slot]);
            for batch in list.chunks(BATCH) {
                for &at in batch {
                    let cost = (now - charged_early(at as Index)) as f64;
                    if cost <= max_cost {
                        report(at as Index, cost);
                    }
                }
                fresh.touch(batch, &mut self.marks, all_steps(board.layout.stride));
                self.enqueue(fresh.cells(), costs, now);
                last_busy = now;
            }
            list.clear();
            self.ring[slot] = list;
            now += 1;
        }
    }

    fn reset(&mut self, board: &Board, longest_wait: usize) {
        self.marks.reset(board.layout.len());
        self.mask = (longest_wait + 1).next_power_of_two() - 1;
        for lists in [&mut self.ring, &mut self.later] {
            lists.resize_with(lists.len().max(self.mask + 2), Vec::new);
            lists[..self.mask + 2].iter_mut().for_each(Vec::clear);
        }
    }

    fn start(&mut self, at: Index, time: usize) {
        self.marks.values[at] = START;
        self.marks.note(&[at as u32]);
        self.ring[time].push(at as u32);
    }

    #[inline(always)]
    fn enqueue(&mut self, cells: &[u32], costs: &[u8], base: usize) {
        let (mask, ring) = (self.mask, &mut self.ring[..self.mask + 2]);
        for &at in cells {
            let cost = usize::from(costs[at as Index]);
            ring[select(cost == 0, mask + 1, base.wrapping_add(cost) & mask)].push(at);
        }
        ring[mask + 1].clear();
    }

    fn trace(&self, stride: usize, goal: Index, trail: &mut Vec<u32>) {
        let back = [0, stride, stride.wrapping_neg(), 1, usize::MAX];
        let before =
            |&at: &Index| Some(at.wrapping_add(*back.get(usize::from(self.marks.values[at]))?));
        trail.clear();
        trail.extend(std::iter::successors(Some(goal), before).map(|at| at as u32));
        trail.reverse();
    }
}
