//! Stopping a search from outside: by the clock, or from another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::Instant;
use crate::model::{Error, memory};

/// Lets one thread stop the work of others. Its clones are the same signal, and once given, the
/// signal stays.
///
/// ```
/// use ignatius::{Cancel, Error, Grid, Planner, Query, Rules};
///
/// let planner = Planner::new(Grid::from_u8(1, 2, &[1, 1])?, Rules::new())?;
/// let cancel = Cancel::new();
/// let query = Query::new((0, 0), (0, 1)).cancel(&cancel);
/// std::thread::spawn(move || cancel.cancel()).join().unwrap();
/// assert!(matches!(planner.route(&query), Err(Error::Cancelled { .. })));
/// # Ok::<(), ignatius::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel {
    is_given: Arc<AtomicBool>,
    poll: Option<fn() -> bool>,
}

impl Cancel {
    /// A signal that has not been given.
    pub fn new() -> Self {
        Self::default()
    }

    /// A signal that also counts as given when `poll`, which a search calls on its own thread,
    /// says so.
    #[doc(hidden)]
    pub fn polling(poll: fn() -> bool) -> Self {
        Self { poll: Some(poll), ..Self::default() }
    }

    /// Makes all work that has this signal end with [`Error::Cancelled`].
    pub fn cancel(&self) {
        self.is_given.store(true, Ordering::Relaxed);
    }

    fn is_given(&self) -> bool {
        self.is_given.load(Ordering::Relaxed) || self.poll.is_some_and(|poll| poll())
    }
}

/// Two are equal if they are the same signal.
impl PartialEq for Cancel {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.is_given, &other.is_given)
    }
}

/// What may stop one call. Any loop that grows with the map checks it now and then.
#[derive(Clone, Copy)]
pub(crate) struct Watch<'a> {
    pub clock: Option<Clock>,
    pub cancel: Option<&'a Cancel>,
    /// Other work, which gets a turn at each check, and may fail it.
    pub on_poll: Option<&'a (dyn Fn() -> Result<(), Error> + Sync)>,
}

#[derive(Clone, Copy)]
pub(crate) struct Clock {
    pub began: Instant,
    pub limit: Duration,
}

impl<'a> Watch<'a> {
    /// A loop over cells checks once for so many.
    pub const CELLS: usize = 1 << 16;

    /// Starts the clock, if there is a limit. Some targets have no clock to read.
    #[inline]
    pub fn new(time_limit: Option<Duration>, cancel: Option<&'a Cancel>) -> Self {
        let clock = time_limit.map(|limit| Clock { began: Instant::now(), limit });
        Self { clock, cancel, on_poll: None }
    }

    #[inline]
    pub fn check(&self) -> Result<(), Error> {
        if self.cancel.is_some_and(Cancel::is_given) {
            return Err(Error::Cancelled);
        }
        match self.clock {
            Some(Clock { began, limit }) if began.elapsed() >= limit => {
                Err(Error::TimeLimit { limit })
            }
            _ => self.on_poll.map_or(Ok(()), |on_poll| on_poll()),
        }
    }

    /// So many copies of a value. Fresh memory is slow to touch, so this checks as it goes.
    pub fn filled<T: Clone>(&self, value: T, len: usize) -> Result<Vec<T>, Error> {
        let mut list = memory::with_room(len)?;
        while list.len() < len {
            self.check()?;
            list.resize(len.min(list.len() + Self::CELLS), value.clone());
        }
        Ok(list)
    }

    /// Checks on some turns of a loop over cells.
    #[inline(always)]
    pub fn check_turn(&self, turn: usize) -> Result<(), Error> {
        if turn % Self::CELLS == Self::CELLS - 1 { self.check() } else { Ok(()) }
    }
}
