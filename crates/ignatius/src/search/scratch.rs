//! Working memory. Each thread keeps one set for all its planners, and a search undoes only what
//! the one before it touched.

use std::cell::Cell;

use super::countdown::Countdown;
use super::queue::{Entry, Queue, Ties};
use super::sweep::Sweep;
use crate::board::Scale;
use crate::grid::Index;

#[derive(Default)]
pub(crate) struct Scratch {
    pub frontier: Frontier,
    pub sweep: Sweep,
    pub countdown: Countdown,
    /// The cells of the route last found.
    pub trail: Vec<u32>,
}

impl Scratch {
    pub fn with<T>(work: impl FnOnce(&mut Self) -> T) -> T {
        thread_local!(static KEPT: Cell<Option<Box<Scratch>>> = const { Cell::new(None) });
        // Taken, not borrowed: a panic then drops memory that it left half written.
        let mut scratch = KEPT.try_with(Cell::take).ok().flatten().unwrap_or_default();
        let result = work(&mut scratch);
        // This fails only while the thread ends, when there is no later search to keep it for.
        let _ = KEPT.try_with(|kept| kept.set(Some(scratch)));
        result
    }
}

/// One value a cell, zero until written. Fresh zeroed pages cost nothing until they are touched.
#[derive(Default)]
pub(crate) struct Table<T> {
    pub values: Vec<T>,
    /// How much of `values` the current search can write.
    len: usize,
    /// The cells written. It stops growing once clearing everything is the quicker way.
    written: Vec<u32>,
}

impl<T: Copy + Default> Table<T> {
    pub fn reset(&mut self, len: usize) {
        if self.values.len() < len {
            self.values = vec![T::default(); len];
        } else if self.is_crowded() {
            self.values[..self.len].fill(T::default());
        } else {
            self.written.iter().for_each(|&at| self.values[at as Index] = T::default());
        }
        self.written.clear();
        self.len = len;
    }

    #[inline(always)]
    pub fn note(&mut self, written: impl IntoIterator<Item = u32>) {
        if !self.is_crowded() {
            self.written.extend(written);
        }
    }

    #[inline(always)]
    fn is_crowded(&self) -> bool {
        // From here on, there is a written cell for every other cache line.
        self.written.len() >= self.len / (128 / size_of::<T>())
    }
}

/// What the best-first kernels share: a queue, the least amount known at each cell, and the tree
/// of entries taken.
#[derive(Default)]
pub(crate) struct Frontier {
    pub queue: Queue,
    /// The bits of an `f64`, flipped so that zero reads as infinity.
    least: Table<u64>,
    tree: Vec<Node>,
}

#[derive(Clone, Copy)]
struct Node {
    at: u32,
    parent: u32,
}

/// The parent of a start.
pub(crate) const ROOT: u32 = u32::MAX;

impl Frontier {
    /// `len` is the number of places that the search can name.
    pub fn reset(&mut self, len: usize, scale: Scale, ties: Ties) {
        self.queue.reset(scale, ties);
        self.least.reset(len);
        self.tree.clear();
    }

    #[inline(always)]
    pub fn least(&self, at: Index) -> f64 {
        f64::from_bits(self.least.values[at] ^ f64::INFINITY.to_bits())
    }

    #[inline(always)]
    pub fn set_least(&mut self, at: Index, amount: f64) {
        self.least.values[at] = amount.to_bits() ^ f64::INFINITY.to_bits();
        self.least.note([at as u32]);
    }

    /// Queues a cell if `cost` beats the least known for it.
    #[inline(always)]
    pub fn offer(&mut self, at: Index, cost: f64, parent: u32, to_go: impl FnOnce() -> f64) {
        if self.improves(at, cost) {
            self.set_least(at, cost);
            self.queue.push(Entry { key: cost + to_go(), value: cost, at: at as u32, parent });
        }
    }

    #[inline(always)]
    pub fn improves(&self, at: Index, cost: f64) -> bool {
        cost + self.queue.slack < self.least(at)
    }

    /// The next offer that no later one has beaten.
    #[inline(always)]
    pub fn take(&mut self) -> Option<Entry> {
        loop {
            let entry = self.queue.pop()?;
            if entry.value <= self.least(entry.at as Index) {
                return Some(entry);
            }
        }
    }

    /// The same, if it is at hand and ties with an entry just taken.
    #[inline(always)]
    pub fn take_tied(&mut self, with: &Entry) -> Option<Entry> {
        loop {
            let entry = self.queue.pop_tied(with)?;
            if entry.value <= self.least(entry.at as Index) {
                return Some(entry);
            }
        }
    }

    /// Adds an entry to the tree, and returns the node for its successors to name as parent.
    #[inline(always)]
    pub fn keep(&mut self, entry: &Entry) -> u32 {
        self.tree.push(Node { at: entry.at, parent: entry.parent });
        self.tree.len() as u32 - 1
    }

    /// A node's cell; `None` for the root.
    pub fn cell_of(&self, node: u32) -> Option<Index> {
        self.tree.get(node as usize).map(|node| node.at as Index)
    }

    /// The cells from an entry back to its start.
    pub fn ancestry(&self, entry: &Entry) -> impl Iterator<Item = u32> + use<'_> {
        let last = Node { at: entry.at, parent: entry.parent };
        std::iter::successors(Some(last), |node| self.tree.get(node.parent as usize).copied())
            .map(|node| node.at)
    }

    /// Writes the cells from an entry's start to the entry.
    pub fn trace(&self, entry: &Entry, trail: &mut Vec<u32>) {
        trail.clear();
        trail.extend(self.ancestry(entry));
        trail.reverse();
    }

    /// The bytes held in partial routes.
    pub fn memory(&self) -> usize {
        self.tree.len() * size_of::<Node>() + self.queue.len() * size_of::<Entry>()
    }
}
