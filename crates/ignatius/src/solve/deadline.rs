//! Ending a search that has had its time, or its share of work.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use super::problem::Problem;
use crate::frontier::{Instant, Watch};
use crate::kernels::Trip;
use crate::model::Error;

/// How long a search may go on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Allowance {
    Time(Duration),
    /// Polls of its watch, which count its work.
    Polls(usize),
}

pub(crate) struct Deadline {
    allowance: Allowance,
    began: Option<Instant>,
    polls: AtomicUsize,
}

impl Deadline {
    pub fn new(allowance: Allowance) -> Self {
        let began = matches!(allowance, Allowance::Time(_)).then(Instant::now);
        Self { allowance, began, polls: AtomicUsize::new(0) }
    }

    /// One that comes after a share of this one's allowance.
    pub(super) fn share(&self, share: f64) -> Self {
        let allowance = match self.allowance {
            Allowance::Time(time) => Allowance::Time(time.mul_f64(share)),
            Allowance::Polls(polls) => Allowance::Polls((share * polls as f64) as usize),
        };
        Self { allowance, began: self.began, polls: AtomicUsize::new(0) }
    }

    pub(super) fn has_come(&self) -> bool {
        match self.allowance {
            Allowance::Time(time) => self.began.is_some_and(|began| began.elapsed() >= time),
            Allowance::Polls(polls) => self.polls.fetch_add(1, Ordering::Relaxed) >= polls,
        }
    }

    /// Returns whether a search was done in time, and within its memory limit.
    pub(super) fn allows(
        &self,
        problem: &Problem,
        search: impl FnOnce(&Problem) -> Result<(), Error>,
    ) -> Result<bool, Error> {
        let on_poll = || if self.has_come() { Err(Error::Deadline) } else { Ok(()) };
        let watch = &Watch { on_poll: Some(&on_poll), ..*problem.trip.watch };
        let timed = Problem { trip: Trip { watch, ..problem.trip }, ..*problem };
        match on_poll().and_then(|()| search(&timed)) {
            Ok(()) => Ok(true),
            Err(Error::Deadline | Error::MemoryLimit { .. }) => Ok(false),
            Err(other) => Err(other),
        }
    }
}
