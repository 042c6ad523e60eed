//! What searches work in: queues, tables, the memory that holds them, and the limits on time
//! and memory.

pub(crate) mod cores;
pub(crate) mod journal;
mod limit;
mod memo;
mod pool;
mod queue;
mod table;
mod watch;

#[cfg(not(feature = "web-time"))]
pub(crate) use std::time::Instant;

pub(crate) use limit::MemoryLimit;
pub(crate) use memo::Memo;
pub(crate) use pool::{Lease, MOST_KEPT, Pool, Reusable};
pub(crate) use queue::{Entry, ROOT, Ties};
pub(crate) use table::Table;
pub use watch::Cancel;
pub(crate) use watch::{Clock, Watch};
#[cfg(feature = "web-time")]
pub(crate) use web_time::Instant;

use crate::model::{Error, Index, Move, OutOfMemory, Scale, memory};
use queue::Queue;

/// What the best-first kernels share: a queue, the best amount known at each place, and the tree
/// of entries taken.
///
/// A search meets its limits as it takes an entry. Adding one never fails on the spot: if there is
/// no memory for it, the next take does.
#[derive(Default)]
pub(crate) struct Frontier {
    queue: Queue,
    /// The bits of an `f64`, flipped so that zero reads as infinity.
    best: Table<u64>,
    tree: Vec<Node>,
    /// How many more entries may be taken before the watch is checked. It runs on from one search
    /// to the next, so that many short ones are stopped too.
    patience: u32,
    refused: Option<OutOfMemory>,
}

/// So many entries take from ten microseconds to a few milliseconds.
const PATIENCE: u32 = 256;

/// A thread keeps a queue and a tree of up to so many bytes.
const MOST_KEPT_IN_ROUTES: usize = 6 << 20;

#[derive(Clone, Copy)]
struct Node {
    at: u32,
    parent: u32,
    by: Move,
}

impl Frontier {
    /// `len` is the number of places that the search can name.
    pub fn reset(&mut self, len: usize, scale: Scale, ties: Ties) -> Result<(), OutOfMemory> {
        self.queue.reset(scale, ties);
        self.tree.clear();
        self.refused = None;
        self.best.reset(len)
    }

    /// Keys this close are a tie: they differ by rounding alone.
    #[inline(always)]
    pub fn slack(&self) -> f64 {
        self.queue.slack
    }

    /// How many entries wait, counting those that have been beaten.
    pub fn len(&self) -> usize {
        self.queue.len()
    }

    /// Lets keys begin again from 0 at full speed, in a search that gains new starts.
    pub fn rewind(&mut self) -> Result<(), OutOfMemory> {
        self.queue.rewind()
    }

    #[inline(always)]
    pub fn push(&mut self, entry: Entry) {
        if let Err(refused) = self.queue.push(entry) {
            self.lose_an_entry(refused);
        }
    }

    #[cold]
    fn lose_an_entry(&mut self, refused: OutOfMemory) {
        (self.refused, self.patience) = (Some(refused), 0);
    }

    /// The next entry, whatever has been offered at its place since.
    #[inline(always)]
    pub fn pop(&mut self, watch: &Watch) -> Result<Option<Entry>, Error> {
        if self.patience == 0 {
            self.check(watch)?;
        }
        self.patience -= 1;
        Ok(self.queue.pop())
    }

    /// Counts the last entry as the work of so many more.
    #[inline(always)]
    pub fn charge(&mut self, entries: u32) {
        self.patience = self.patience.saturating_sub(entries);
    }

    #[cold]
    fn check(&mut self, watch: &Watch) -> Result<(), Error> {
        if let Some(refused) = self.refused {
            return Err(refused.into());
        }
        self.patience = PATIENCE;
        watch.check()
    }

    #[inline(always)]
    pub fn best(&self, at: Index) -> f64 {
        f64::from_bits(self.best.values[at] ^ f64::INFINITY.to_bits())
    }

    #[inline(always)]
    pub fn set_best(&mut self, at: Index, amount: f64) {
        self.best.values[at] = amount.to_bits() ^ f64::INFINITY.to_bits();
        self.best.note([at as u32]);
    }

    /// Queues a place if `cost` beats the best known for it. `to_go` is the heuristic there.
    #[inline(always)]
    pub fn offer(&mut self, at: Index, cost: f64, parent: u32, to_go: impl FnOnce() -> f64) {
        if self.improves(at, cost) {
            self.set_best(at, cost);
            self.push(Entry { parent, ..Entry::start(cost + to_go(), cost, at) });
        }
    }

    #[inline(always)]
    pub fn improves(&self, at: Index, cost: f64) -> bool {
        cost + self.queue.slack < self.best(at)
    }

    /// The next offer that no later one has beaten, and that has not been withdrawn.
    #[inline(always)]
    pub fn take(&mut self, watch: &Watch) -> Result<Option<Entry>, Error> {
        while let Some(entry) = self.pop(watch)? {
            if entry.value == self.best(entry.at as Index) {
                return Ok(Some(entry));
            }
        }
        Ok(None)
    }

    /// The same, unless its key is above `ceiling`.
    #[inline(always)]
    pub fn take_up_to(&mut self, ceiling: f64, watch: &Watch) -> Result<Option<Entry>, Error> {
        match self.take(watch)? {
            Some(entry) if entry.key > ceiling => {
                self.queue.push(entry)?;
                Ok(None)
            }
            taken => Ok(taken),
        }
    }

    /// No offer that is still to be taken has a lower key. Infinite if there is none.
    pub fn next_key(&mut self, watch: &Watch) -> Result<f64, Error> {
        let Some(entry) = self.take(watch)? else { return Ok(f64::INFINITY) };
        self.queue.push(entry)?;
        Ok(entry.key)
    }

    /// Adds an entry to the tree, and returns the node for its successors to name as parent.
    #[inline(always)]
    pub fn keep(&mut self, entry: &Entry) -> Result<u32, OutOfMemory> {
        memory::push(&mut self.tree, Node { at: entry.at, parent: entry.parent, by: entry.by })?;
        Ok(self.tree.len() as u32 - 1)
    }

    /// A node's cell; `None` for the root.
    pub fn cell_of(&self, node: u32) -> Option<Index> {
        self.tree.get(node as usize).map(|node| node.at as Index)
    }

    /// The places from an entry back to its start, each with the move that led there.
    pub fn arrivals(&self, entry: &Entry) -> impl Iterator<Item = (Index, Move)> + use<'_> {
        let last = Node { at: entry.at, parent: entry.parent, by: entry.by };
        std::iter::successors(Some(last), |node| self.tree.get(node.parent as usize).copied())
            .map(|node| (node.at as Index, node.by))
    }

    /// The same with no moves.
    pub fn ancestry(&self, entry: &Entry) -> impl Iterator<Item = u32> + use<'_> {
        self.arrivals(entry).map(|(at, _)| at as u32)
    }

    /// The cells from an entry's start to the entry.
    pub fn trace(&self, entry: &Entry) -> Result<Vec<u32>, OutOfMemory> {
        // Room for a short route at once.
        let mut cells = Vec::with_capacity(32);
        self.ancestry(entry).try_for_each(|at| memory::push(&mut cells, at))?;
        cells.reverse();
        Ok(cells)
    }

    /// Holds the partial routes to a limit, together with so many bytes `elsewhere`.
    pub fn keep_within(&mut self, limit: MemoryLimit, elsewhere: usize) -> Result<(), Error> {
        let held = elsewhere + size_of_val(&*self.tree) + self.queue.len() * size_of::<Entry>();
        limit.check(held)?;
        // Each bucket keeps the room of its fullest turn, which in all can be many times as much.
        if elsewhere + self.room() > (limit.bytes / 2).max(held + limit.bytes / 8) {
            self.queue.shrink();
        }
        Ok(())
    }

    /// The bytes set aside for partial routes.
    #[inline]
    fn room(&self) -> usize {
        self.tree.capacity() * size_of::<Node>() + self.queue.room() * size_of::<Entry>()
    }
}

impl Reusable for Frontier {
    #[inline]
    fn is_waste(&self) -> bool {
        self.room() > MOST_KEPT_IN_ROUTES || self.best.is_waste()
    }
}
