//! Allocations that may be refused. Whatever grows with the input is made here, so that a map that
//! is too large gives an error where a plain `Vec` would end the process.

use std::collections::{BinaryHeap, HashMap, HashSet, VecDeque};
use std::hash::{BuildHasher, Hash};
use std::io;
use std::sync::Arc;

use bytemuck::Zeroable;

use super::Message;
use crate::message;

/// The system refused an allocation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OutOfMemory {
    /// The size of the list that could not be made, or grown.
    pub bytes: usize,
}

impl OutOfMemory {
    /// For a list of so many items.
    #[cold]
    pub fn of<T>(len: usize) -> Self {
        Self { bytes: len.saturating_mul(size_of::<T>()) }
    }

    /// What to tell a user, given what the memory was for.
    pub(super) fn message(self, purpose: &'static str) -> Message {
        let amount = match self.bytes as f64 {
            bytes @ 1e9.. => format!("{:.1} GB", bytes / 1e9),
            bytes => format!("{} MB", (bytes / 1e6).ceil()),
        };
        message!(
            "there is not enough memory for {purpose}, which needs {amount} or more",
            purpose,
            amount
        )
    }
}

impl From<OutOfMemory> for io::Error {
    fn from(error: OutOfMemory) -> Self {
        Self::new(io::ErrorKind::OutOfMemory, error.message("the output").to_string())
    }
}

/// An empty list with room for so many items.
#[inline]
pub fn with_room<T>(len: usize) -> Result<Vec<T>, OutOfMemory> {
    let mut list = Vec::new();
    list.try_reserve_exact(len).map_err(|_| OutOfMemory::of::<T>(len))?;
    Ok(list)
}

/// So many copies of a value.
#[inline]
pub fn filled<T: Clone>(value: T, len: usize) -> Result<Vec<T>, OutOfMemory> {
    let mut list = with_room(len)?;
    list.resize(len, value);
    Ok(list)
}

/// So many zeros, whose pages cost nothing until they are touched.
pub fn zeroed<T: Zeroable>(len: usize) -> Result<Vec<T>, OutOfMemory> {
    bytemuck::try_zeroed_vec(len).map_err(|()| OutOfMemory::of::<T>(len))
}

/// A list of the items, whose number is known.
#[inline]
pub fn collect<T>(items: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>, OutOfMemory> {
    let mut list = with_room(items.len())?;
    list.extend(items);
    Ok(list)
}

/// Adds one item.
#[inline(always)]
pub fn push<T>(list: &mut Vec<T>, item: T) -> Result<(), OutOfMemory> {
    if list.len() == list.capacity() {
        grow(list)?;
    }
    list.push(item);
    Ok(())
}

#[cold]
fn grow<T>(list: &mut Vec<T>) -> Result<(), OutOfMemory> {
    let more = growth(list.len());
    list.try_reserve_exact(more).map_err(|_| OutOfMemory::of::<T>(list.len() + more))
}

/// By how much a full list grows. A long one does not double, so that it stays near the size that
/// a memory limit counts.
pub fn growth(len: usize) -> usize {
    len.clamp(4, 1024).max(len / 8)
}

/// Adds some items.
#[inline]
pub fn extend<T: Clone>(list: &mut Vec<T>, items: &[T]) -> Result<(), OutOfMemory> {
    reserve(list, items.len())?;
    list.extend_from_slice(items);
    Ok(())
}

/// A collection that can ask for room.
pub trait Collection {
    /// Makes room for so many more items.
    fn make_room(&mut self, more: usize) -> Result<(), OutOfMemory>;
}

macro_rules! collection {
    ($([$($generics:tt)*] $type:ty => $item:ty;)*) => {$(
        impl<$($generics)*> Collection for $type {
            #[inline]
            fn make_room(&mut self, more: usize) -> Result<(), OutOfMemory> {
                // It doubles, unless that is too little.
                let len = self.len().saturating_add(more.max(self.len()));
                self.try_reserve(more).map_err(|_| OutOfMemory::of::<$item>(len))
            }
        }
    )*};
}

collection! {
    [T] Vec<T> => T;
    [T] VecDeque<T> => T;
    [T: Ord] BinaryHeap<T> => T;
    [A: smallvec::Array] smallvec::SmallVec<A> => A::Item;
    [K: Eq + Hash, V, S: BuildHasher] HashMap<K, V, S> => (K, V);
    [K: Eq + Hash, S: BuildHasher] HashSet<K, S> => K;
}

/// Makes room for so many more items.
#[inline]
pub fn reserve(items: &mut impl Collection, more: usize) -> Result<(), OutOfMemory> {
    items.make_room(more)
}

/// A value to change, which is first copied if it is shared.
#[inline]
pub(crate) fn unshared<T>(
    value: &mut Arc<T>,
    try_clone: impl FnOnce(&T) -> Result<T, OutOfMemory>,
) -> Result<&mut T, OutOfMemory> {
    if Arc::strong_count(value) > 1 {
        *value = Arc::new(try_clone(value)?);
    }
    Ok(Arc::get_mut(value).expect("one owner"))
}

/// Asks for so many bytes and gives them back. It is for a size that a file claims, before a library
/// allocates that much in a way that cannot fail.
pub fn ensure(bytes: usize) -> Result<(), OutOfMemory> {
    with_room::<u8>(bytes).map(|room| drop(std::hint::black_box(room)))
}
