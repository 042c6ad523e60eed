//! Sharing work among the cores. Without the feature `rayon`, all of it is done on the caller's thread.

use crate::model::{Error, memory};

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
