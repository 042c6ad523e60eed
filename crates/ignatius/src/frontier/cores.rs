//! Sharing work among the cores. Without the feature `rayon`, all of it is done on the caller's thread.

use std::cell::Cell;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::model::{Error, memory};

/// How many calls are keeping the cores busy.
static CLAIMS: AtomicUsize = AtomicUsize::new(0);

struct Claim {
    is_first: bool,
}

impl Claim {
    fn new() -> Self {
        Self { is_first: CLAIMS.fetch_add(1, Ordering::Relaxed) == 0 }
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        CLAIMS.fetch_sub(1, Ordering::Relaxed);
    }
}

thread_local!(static ALLOWED: Cell<Option<usize>> = const { Cell::new(None) });

/// Runs `work`, in which one search of a large map may use so many threads. It is for a caller that must not
/// start rayon's own pool, which would not survive a `fork`.
pub fn with_threads<T>(threads: usize, work: impl FnOnce() -> T) -> T {
    let before = ALLOWED.replace(Some(threads.max(1)));
    let result = work();
    ALLOWED.set(before);
    result
}

pub(crate) fn count() -> usize {
    #[cfg(feature = "rayon")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "rayon"))]
    1
}

/// Works on each item, with its number, and returns the first error in their order. A core takes up to
/// `grain` items at a time.
pub(crate) fn each<T: Send>(
    items: &mut [T],
    #[cfg_attr(not(feature = "rayon"), expect(unused))] grain: usize,
    work: impl Fn(usize, &mut T) -> Result<(), Error> + Sync,
) -> Result<(), Error> {
    #[cfg(feature = "rayon")]
    if items.len() > 1 {
        use rayon::prelude::*;
        let _claim = Claim::new();
        let numbered = items.par_iter_mut().enumerate().with_max_len(grain);
        return numbered
            .find_map_first(|(number, item)| work(number, item).err())
            .map_or(Ok(()), Err);
    }
    items.iter_mut().enumerate().try_for_each(|(number, item)| work(number, item))
}

/// What `work` makes of each number below `count`.
pub(crate) fn map<T: Send>(
    count: usize,
    work: impl Fn(usize) -> Result<T, Error> + Sync,
) -> Result<Vec<T>, Error> {
    let mut results = memory::collect((0..count).map(|_| None))?;
    each(&mut results, 1, |number, slot| work(number).map(|result| *slot = Some(result)))?;
    Ok(memory::collect(results.into_iter().map(|result| result.expect("no work failed")))?)
}

pub(crate) fn join<A: Send, B: Send>(
    one: impl FnOnce() -> A + Send,
    other: impl FnOnce() -> B + Send,
) -> (A, B) {
    #[cfg(feature = "rayon")]
    return rayon::join(one, other);
    #[cfg(not(feature = "rayon"))]
    (one(), other())
}

/// Works on each item from inside a search, with the cores that no other call has claimed. Each thread works
/// with one of the `hands`, to which `new_hand` adds.
///
/// The threads are its own, since one of rayon's would begin another query while it waited.
pub(crate) fn share<T: Send, H: Send>(
    items: &mut [T],
    hands: &mut Vec<H>,
    new_hand: impl Fn() -> H,
    work: impl Fn(&mut T, &mut H) -> Result<(), Error> + Sync,
) -> Result<(), Error> {
    let claim = Claim::new();
    let threads = match items.len() {
        len @ 2.. if claim.is_first => ALLOWED.get().unwrap_or_else(count).min(len),
        _ => 1,
    };
    hands.resize_with(hands.len().max(threads), new_hand);
    let items = Mutex::new(items.iter_mut());
    let next = || items.lock().expect("nothing panics under this lock").next();
    let work = &|hand: &mut H| std::iter::from_fn(next).try_for_each(|item| work(item, hand));
    let (own, others) = hands[..threads].split_first_mut().expect("at least one");
    std::thread::scope(|scope| {
        // If a thread cannot be started, the others do its share.
        let start = |hand| std::thread::Builder::new().spawn_scoped(scope, move || work(hand)).ok();
        let helpers = Vec::from_iter(others.iter_mut().filter_map(start));
        helpers.into_iter().fold(work(own), |result, helper| {
            result.and(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    })
}
