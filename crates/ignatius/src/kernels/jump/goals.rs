//! The goals as they lie in the rows, or in the columns, so that a jump can stop at one.

use smallvec::SmallVec;

use super::map::Lines;
use crate::model::{Index, OutOfMemory, memory};

pub(super) struct Goals {
    /// Their places in the lines, sorted.
    places: SmallVec<[Index; 2]>,
    /// The first line that has one, and how many lines further on the last is.
    first: isize,
    span: usize,
}

impl Goals {
    /// Each of one or more goals is a line, and a place along it.
    #[inline]
    pub fn new(
        goals: impl ExactSizeIterator<Item = (usize, usize)>,
        lines: &Lines,
    ) -> Result<Self, OutOfMemory> {
        let (mut places, mut first, mut last) = (SmallVec::new(), usize::MAX, 0);
        memory::reserve(&mut places, goals.len())?;
        for (line, along) in goals {
            places.push(line * lines.stride + along);
            (first, last) = (first.min(line), last.max(line));
        }
        places.sort_unstable();
        Ok(Self { places, first: first as isize, span: last - first })
    }

    #[inline(always)]
    pub fn contains(&self, line: isize, at: Index) -> bool {
        self.may_be_in(line) && self.places.binary_search(&at).is_ok()
    }

    /// How far it is in the direction `sign` to the next goal, which may be past the line's end.
    #[inline(always)]
    pub fn steps_ahead(&self, line: isize, from: Index, sign: isize) -> Option<isize> {
        if self.may_be_in(line) { self.find_ahead(from, sign) } else { None }
    }

    #[inline(never)]
    fn find_ahead(&self, from: Index, sign: isize) -> Option<isize> {
        let next = if sign > 0 {
            self.places.partition_point(|&at| at <= from)
        } else {
            self.places.partition_point(|&at| at < from).checked_sub(1)?
        };
        Some(self.places.get(next)?.abs_diff(from) as isize)
    }

    /// How many lines it is in the direction `sign` to the first of theirs; negative if that is behind.
    #[inline(always)]
    pub fn lines_ahead(&self, line: isize, sign: isize) -> isize {
        if sign > 0 { self.first - line } else { line - self.first - self.span as isize }
    }

    #[inline(always)]
    pub fn may_be_in(&self, line: isize) -> bool {
        (line - self.first) as usize <= self.span
    }
}
