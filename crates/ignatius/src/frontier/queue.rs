//! The priority queue: a ring of buckets, sorted only when their turn comes, with a heap for what
//! does not fit the ring. It gives entries in order of key whatever the keys are. It is fast when
//! they lie a few steps above the last one taken, as a search's do.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use crate::model::{Board, Features, Index, Move, OutOfMemory, Scale, memory};

/// The parent of a start.
pub(crate) const ROOT: u32 = u32::MAX;

const RING: usize = 256;

/// With no more entries in any list, the queue is small.
const FEW: usize = 256;

#[derive(Clone, Copy)]
pub(crate) struct Entry {
    /// Never negative or NaN, so that its bits sort as it does.
    pub key: f64,
    /// The kernel's own amount: a cost so far, or a budget used.
    pub value: f64,
    pub at: u32,
    /// The node of the search tree that this entry grew from.
    pub parent: u32,
    /// The move that led to it, where a search records its moves.
    pub by: Move,
}

impl Entry {
    pub fn start(key: f64, value: f64, at: Index) -> Self {
        Self { key, value, at: at as u32, parent: ROOT, by: Move::NONE }
    }
}

/// Which of the entries with one key comes first.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Ties {
    /// This drives a search straight at its goal where many routes cost the same.
    Newest,
    LeastValue,
}

impl Ties {
    /// Where drains are apart from costs and lengths, equally cheap routes differ in use. Taking the
    /// newest label first would improve on them one at a time.
    pub fn for_labels(board: &Board) -> Self {
        let apart = Features::OWN_DRAINS | Features::CLIMBS | Features::LINK_DRAINS;
        let uses_differ = board.model.features.intersects(apart);
        if uses_differ { Self::LeastValue } else { Self::Newest }
    }
}

pub(crate) struct Queue {
    /// The current bucket is sorted, with the next entry last.
    ring: [Vec<Entry>; RING],
    occupied: [u64; RING / 64],
    heap: BinaryHeap<Entry>,
    current: u64,
    buckets_per_unit: f64,
    ties: Ties,
    /// Whether the entries of a bucket need sorting.
    mixed: bool,
    /// Whether a bucket or the heap has ever held many entries.
    has_grown: bool,
    /// Keys this close are a tie: they differ by rounding alone.
    pub slack: f64,
}

impl Default for Queue {
    fn default() -> Self {
        Self {
            ring: [const { Vec::new() }; RING],
            occupied: [0; RING / 64],
            heap: BinaryHeap::new(),
            current: 0,
            buckets_per_unit: 1.0,
            ties: Ties::Newest,
            mixed: false,
            has_grown: false,
            slack: 0.0,
        }
    }
}

impl Queue {
    /// Empties the queue and fits it to a search.
    pub fn reset(&mut self, scale: Scale, ties: Ties) {
        for (number, word) in self.occupied.iter_mut().enumerate() {
            while *word != 0 {
                self.ring[number * 64 + word.trailing_zeros() as usize].clear();
                *word &= *word - 1;
            }
        }
        self.heap.clear();
        self.current = 0;
        self.ties = ties;
        // Exact keys are multiples of a half, so that each can have a bucket of its own.
        let coarse = !scale.exact || scale.typical > 12.0;
        self.buckets_per_unit = if coarse { (24.0 / scale.typical).min(f64::MAX) } else { 2.0 };
        self.mixed = coarse || ties == Ties::LeastValue;
        self.slack = scale.slack();
    }

    /// Lets keys begin again from 0 at full speed, in a search that gains new starts.
    pub fn rewind(&mut self) -> Result<(), OutOfMemory> {
        if self.current > 0 {
            for number in 0..RING / 64 {
                while self.occupied[number] != 0 {
                    let slot = number * 64 + self.occupied[number].trailing_zeros() as usize;
                    memory::reserve(&mut self.heap, self.ring[slot].len())?;
                    self.heap.extend(self.ring[slot].drain(..));
                    self.occupied[number] &= self.occupied[number] - 1;
                }
            }
            self.current = 0;
        }
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.heap.len() + self.ring.iter().map(Vec::len).sum::<usize>()
    }

    /// How many entries it has room for. 0 stands for few.
    #[inline]
    pub fn room(&self) -> usize {
        let ring = || self.ring.iter().map(Vec::capacity).sum::<usize>();
        if self.has_grown { self.heap.capacity() + ring() } else { 0 }
    }

    /// Gives back the room that no entry takes.
    pub fn shrink(&mut self) {
        self.heap.shrink_to_fit();
        // A fresh copy, since shrinking in place would leave the allocator only scraps.
        for bucket in self.ring.iter_mut().filter(|bucket| bucket.capacity() > 2 * bucket.len()) {
            if let Ok(copy) = memory::collect(bucket.iter().copied()) {
                *bucket = copy;
            }
        }
    }

    #[inline(always)]
    pub fn push(&mut self, entry: Entry) -> Result<(), OutOfMemory> {
        let bucket = self.bucket(&entry);
        let ahead = bucket.wrapping_sub(self.current);
        let slot = bucket as usize % RING;
        let out_of_order =
            || self.ring[slot].last().is_some_and(|next| self.precedes(next, &entry));
        if ahead >= RING as u64 || (self.mixed && ahead == 0 && out_of_order()) {
            if self.heap.len() == self.heap.capacity() {
                self.grow(None)?;
            }
            self.heap.push(entry);
        } else {
            if self.ring[slot].len() == self.ring[slot].capacity() {
                self.grow(Some(slot))?;
            }
            self.ring[slot].push(entry);
            self.occupied[slot / 64] |= 1 << (slot % 64);
        }
        Ok(())
    }

    /// Grows a bucket, or else the heap.
    #[cold]
    fn grow(&mut self, slot: Option<usize>) -> Result<(), OutOfMemory> {
        let len = slot.map_or(self.heap.len(), |slot| self.ring[slot].len());
        self.has_grown |= len >= FEW;
        let grown = match slot {
            Some(slot) => self.ring[slot].try_reserve_exact(memory::growth(len)),
            None => self.heap.try_reserve_exact(memory::growth(len)),
        };
        grown.map_err(|_| OutOfMemory::of::<Entry>(len + memory::growth(len)))
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Entry> {
        if self.ring[self.current as usize % RING].is_empty() {
            self.advance();
        }
        let slot = self.current as usize % RING;
        match (self.ring[slot].last(), self.heap.peek()) {
            (Some(next), Some(other)) if self.precedes(other, next) => self.heap.pop(),
            (Some(_), _) => self.ring[slot].pop(),
            (None, _) => self.heap.pop(),
        }
    }

    /// Moves on to the first bucket that has an entry, in the ring or in the heap.
    fn advance(&mut self) {
        let slot = self.current as usize % RING;
        self.occupied[slot / 64] &= !(1 << (slot % 64));
        let in_heap = self.heap.peek().map_or(u64::MAX, |entry| self.bucket(entry));
        match self.next_occupied() {
            Some(bucket) if bucket <= in_heap => {
                self.current = bucket;
                let entries = &mut self.ring[bucket as usize % RING];
                if self.ties == Ties::LeastValue {
                    entries.sort_unstable();
                } else if self.mixed {
                    entries.sort_unstable_by_key(|entry| !entry.key.to_bits());
                }
            }
            // The ring stays short of where buckets saturate, so such keys wait in the heap, in order.
            _ if in_heap != u64::MAX => self.current = self.current.max(in_heap.min(1 << 62)),
            _ => {}
        }
    }

    fn next_occupied(&self) -> Option<u64> {
        let mut bucket = self.current + 1;
        while bucket < self.current + RING as u64 {
            let slot = bucket as usize % RING;
            match self.occupied[slot / 64] >> (slot % 64) {
                0 => bucket += 64 - bucket % 64,
                bits => return Some(bucket + u64::from(bits.trailing_zeros())),
            }
        }
        None
    }

    #[inline(always)]
    fn bucket(&self, entry: &Entry) -> u64 {
        (entry.key * self.buckets_per_unit) as i64 as u64
    }

    #[inline(always)]
    fn precedes(&self, a: &Entry, b: &Entry) -> bool {
        a.key + self.slack < b.key
            || (self.ties == Ties::LeastValue && a.key <= b.key + self.slack && a.value < b.value)
    }
}

/// The entry to take first is the greatest.
impl Ord for Entry {
    fn cmp(&self, other: &Self) -> Ordering {
        let rank = |entry: &Self| {
            u128::from(entry.key.to_bits()) << 64 | u128::from(entry.value.to_bits())
        };
        rank(other).cmp(&rank(self))
    }
}

impl PartialOrd for Entry {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Entry {}
