//! The nodes that wait to be contracted, by a small whole rank, and in turn where ranks tie.

use std::collections::VecDeque;

use crate::model::{OutOfMemory, memory};

/// Higher ranks count as this.
const HIGHEST: usize = 254;
const UNQUEUED: u8 = u8::MAX;

pub(super) struct Order {
    /// A node may also be in buckets that it has since left.
    buckets: Vec<VecDeque<u32>>,
    ranks: Vec<u8>,
    lowest: usize,
}

impl Order {
    pub fn new(nodes: usize) -> Result<Self, OutOfMemory> {
        let buckets = vec![VecDeque::new(); HIGHEST + 1];
        Ok(Self { buckets, ranks: memory::filled(UNQUEUED, nodes)?, lowest: 0 })
    }

    /// Queues a node, unless it waits with a rank as low.
    #[inline]
    pub fn offer(&mut self, node: usize, rank: usize) -> Result<(), OutOfMemory> {
        let rank = rank.min(HIGHEST);
        if rank < self.ranks[node].into() {
            (self.ranks[node], self.lowest) = (rank as u8, self.lowest.min(rank));
            memory::reserve(&mut self.buckets[rank], 1)?;
            self.buckets[rank].push_back(node as u32);
        }
        Ok(())
    }

    /// The first node whose `rank` has not risen. Those whose has wait again.
    #[inline]
    pub fn take(&mut self, rank: impl Fn(usize) -> usize) -> Result<Option<usize>, OutOfMemory> {
        while let Some(bucket) = self.buckets.get_mut(self.lowest) {
            let Some(node) = bucket.pop_front().map(|node| node as usize) else {
                self.lowest += 1;
                continue;
            };
            if usize::from(self.ranks[node]) == self.lowest {
                self.ranks[node] = UNQUEUED;
                if rank(node).min(HIGHEST) <= self.lowest {
                    return Ok(Some(node));
                }
                self.offer(node, rank(node))?;
            }
        }
        Ok(None)
    }
}
