//! The queue of the wave kernels: a ring of lists, one for each time. It hands out batches, so
//! that the loops over them have no branch to mispredict.

use std::hint::select_unpredictable as select;

/// A batch takes at most 252 steps, which a `u8` counts and an array of 256 holds unchecked.
pub(super) const BATCH: usize = 63;

#[derive(Default)]
pub(super) struct Calendar<T> {
    /// Walls go into one more list, which nobody reads.
    due: Vec<Vec<T>>,
    /// What has stepped towards the goal, and has yet to step away from it.
    later: Vec<Vec<T>>,
    /// One less than the number of times in the ring, a power of two.
    mask: usize,
    pub now: usize,
    pub batch: Vec<T>,
}

/// The steps that a batch is due to take.
#[derive(PartialEq)]
pub(super) enum Turn {
    First,
    Later,
}

impl<T: Copy> Calendar<T> {
    pub fn reset(&mut self, longest_wait: usize) {
        (self.mask, self.now) = ((longest_wait + 1).next_power_of_two() - 1, 0);
        for lists in [&mut self.due, &mut self.later] {
            lists.resize_with(lists.len().max(self.mask + 2), Vec::new);
            lists[..self.mask + 2].iter_mut().for_each(Vec::clear);
        }
    }

    /// Fills `batch` from the earliest time. The newest go first, which heads for the goal.
    #[inline(always)]
    pub fn next_batch(&mut self) -> Option<Turn> {
        for _ in 0..=self.mask {
            let (due, later) =
                (&mut self.due[self.now & self.mask], &mut self.later[self.now & self.mask]);
            // Any order within one time is right, so a short list waits to be topped up.
            let (list, turn) = if due.len() >= BATCH || later.is_empty() {
                (due, Turn::First)
            } else {
                (later, Turn::Later)
            };
            if !list.is_empty() {
                let first = list.len().saturating_sub(BATCH);
                self.batch.clear();
                self.batch.extend_from_slice(&list[first..]);
                list.truncate(first);
                return Some(turn);
            }
            self.now += 1;
        }
        None
    }

    /// Gives the batch another turn after a wait.
    #[inline(always)]
    pub fn defer_batch(&mut self, wait: usize) {
        self.later[(self.now + wait) & self.mask].extend_from_slice(&self.batch);
    }

    pub fn add(&mut self, item: T, wait: usize) {
        self.due[(self.now + wait) & self.mask].push(item);
    }

    /// Adds each item after its cost less `rebate`. Cost 0 drops it.
    #[inline(always)]
    pub fn add_all(&mut self, items: impl Iterator<Item = (T, u8)>, rebate: usize) {
        let (mask, base) = (self.mask, self.now.wrapping_sub(rebate));
        let due = &mut self.due[..mask + 2];
        for (item, cost) in items {
            due[select(cost == 0, mask + 1, base.wrapping_add(cost.into()) & mask)].push(item);
        }
        due[mask + 1].clear();
    }
}
