//! The priority queue: a ring of buckets, sorted only when their turn comes, with a heap for what
//! does not fit the ring. It gives entries in order of key whatever the keys are. It is fast when
//! they lie a few steps above the last one taken, as a search's do.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use crate::board::Scale;

const RING: usize = 256;

#[derive(Clone, Copy)]
pub(crate) struct Entry {
    /// Never negative or NaN, so that its bits sort as it does.
    pub key: f64,
    /// The kernel's own amount: a cost so far, or a budget used.
    pub value: f64,
    pub at: u32,
    /// The node of the search tree that this entry grew from.
    pub parent: u32,
}

/// Which of the entries with one key comes first.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Ties {
    /// This drives a search straight at its goal where many routes cost the same.
    #[default]
    Newest,
    LeastValue,
}

#[derive(Default)]
pub(crate) struct Queue {
    /// The current bucket, with the next entry last.
    ready: Vec<Entry>,
    ring: Vec<Vec<Entry>>,
    occupied: [u64; RING / 64],
    heap: BinaryHeap<Entry>,
    current: u64,
    buckets_per_unit: f64,
    ties: Ties,
    /// Whether a bucket can hold different keys.
    mixed: bool,
    /// Keys this close are a tie: they differ by rounding alone.
    pub slack: f64,
}

impl Queue {
    /// Empties the queue and fits it to a search.
    pub fn reset(&mut self, scale: Scale, ties: Ties) {
        self.ring.resize_with(RING, Vec::new);
        for (number, word) in self.occupied.iter_mut().enumerate() {
            while *word != 0 {
                self.ring[number * 64 + word.trailing_zeros() as usize].clear();
                *word &= *word - 1;
            }
        }
        self.ready.clear();
        self.heap.clear();
        self.current = 0;
        self.ties = ties;
        // Exact keys are multiples of a half, so such buckets need no sorting.
        self.mixed = !scale.exact || scale.typical > 12.0;
        self.buckets_per_unit = if self.mixed { (24.0 / scale.typical).min(f64::MAX) } else { 2.0 };
        // Over a route of any length, this much a step stays a tenth of the promised precision.
        self.slack = if scale.exact { 0.0 } else { 1e-10 * scale.least };
    }

    pub fn len(&self) -> usize {
        self.ready.len() + self.heap.len() + self.ring.iter().map(Vec::len).sum::<usize>()
    }

    #[inline(always)]
    pub fn push(&mut self, entry: Entry) {
        let ahead = self.bucket(&entry).saturating_sub(self.current);
        if ahead == 0 && self.ready.last().is_none_or(|next| !self.precedes(next, &entry)) {
            self.ready.push(entry);
        } else if (1..RING as u64).contains(&ahead) {
            let slot = (self.current + ahead) as usize % RING;
            self.ring[slot].push(entry);
            self.occupied[slot / 64] |= 1 << (slot % 64);
        } else {
            self.heap.push(entry);
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Entry> {
        if self.ready.is_empty() {
            self.advance();
        }
        match (self.ready.last(), self.heap.peek()) {
            (Some(next), Some(other)) if self.precedes(other, next) => self.heap.pop(),
            (Some(_), _) => self.ready.pop(),
            (None, _) => self.heap.pop(),
        }
    }

    /// Moves on to the first bucket that has an entry, in the ring or in the heap.
    fn advance(&mut self) {
        let in_heap = self.heap.peek().map_or(u64::MAX, |entry| self.bucket(entry));
        match self.next_occupied() {
            Some(bucket) if bucket <= in_heap => {
                self.current = bucket;
                let slot = bucket as usize % RING;
                self.occupied[slot / 64] &= !(1 << (slot % 64));
                std::mem::swap(&mut self.ready, &mut self.ring[slot]);
                if self.ties == Ties::LeastValue {
                    self.ready.sort_unstable();
                } else if self.mixed {
                    self.ready.sort_unstable_by_key(|entry| !entry.key.to_bits());
                }
            }
            _ if in_heap != u64::MAX => self.current = self.current.max(in_heap),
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
        // The cast saturates at 2^63, which leaves room to add a turn of the ring.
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
