//! Building the index.

use std::time::Duration;

use super::Planner;
use crate::frontier::{Cancel, Watch, journal};
use crate::index::{Flood, Prepared};
use crate::kernels::Trip;
use crate::model::{Budget, Error};
use crate::solve::plain;

/// What may stop [`Planner::try_prepare`]. By default, nothing does.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Preparation {
    time_limit: Option<Duration>,
    cancel: Option<Cancel>,
}

impl Preparation {
    /// With no time limit, and no way to cancel.
    pub fn new() -> Self {
        Self::default()
    }

    /// As [`Query::time_limit`](crate::Query::time_limit).
    #[must_use]
    pub fn time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit: Some(time_limit), ..self }
    }

    /// As [`Query::cancel`](crate::Query::cancel).
    #[must_use]
    pub fn cancel(self, cancel: &Cancel) -> Self {
        Self { cancel: Some(cancel.clone()), ..self }
    }
}

impl Planner {
    /// Builds an index that makes routes quicker to find. Every cost stays as it was, though the
    /// choice among equally cheap routes may change.
    ///
    /// It takes a few seconds of CPU for a million cells, shared among the cores, and keeps up to
    /// about 100 bytes a cell, which clones of the planner share. It goes without any part that
    /// there is no memory for.
    ///
    /// It goes on serving after [edits](Self::set_cell) that close cells or make them dearer.
    /// It goes unused while any cell is cheaper than it was at this call. Preparing again takes time
    /// only if that helps.
    ///
    /// ```
    /// use ignatius::{Grid, Planner, Query, Rules};
    ///
    /// let mut planner = Planner::new(Grid::from_u8(8, 8, &[2; 64])?, Rules::new())?;
    /// planner.prepare();
    /// let queries = [Query::new((0, 0), (7, 7)), Query::new((3, 3), (3, 4))];
    /// assert_eq!(planner.route_costs(&queries)?, [28.0, 2.0]);
    /// # Ok::<(), ignatius::Error>(())
    /// ```
    pub fn prepare(&mut self) {
        _ = self.try_prepare(&Preparation::new());
    }

    /// Like [`prepare`](Self::prepare), but it can be stopped, and says if it fell short.
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// use ignatius::{Grid, Planner, Preparation, Rules};
    ///
    /// let mut planner = Planner::new(Grid::from_u8(8, 8, &[2; 64])?, Rules::new())?;
    /// planner.try_prepare(&Preparation::new().time_limit(Duration::from_secs(60)))?;
    /// # Ok::<(), ignatius::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::TimeLimit`] or [`Error::Cancelled`], which leave the planner as it was, or
    /// [`Error::OutOfMemory`], after which it keeps the parts of the index that fit.
    pub fn try_prepare(&mut self, preparation: &Preparation) -> Result<(), Error> {
        let Preparation { time_limit, cancel } = preparation;
        self.prepare_within(&Watch::new(*time_limit, cancel.as_ref()), &|_| {})
    }

    /// Like [`try_prepare`](Self::try_prepare) with no limits, and tells `progress` now and then
    /// what share of the work is done, from 0 to 1.
    #[doc(hidden)]
    pub fn prepare_with_progress(&mut self, progress: impl Fn(f64) + Sync) -> Result<(), Error> {
        self.prepare_within(&Watch::new(None, None), &progress)
    }

    fn prepare_within(
        &mut self,
        watch: &Watch,
        progress: &(dyn Fn(f64) + Sync),
    ) -> Result<(), Error> {
        watch.check()?;
        let trip = Trip { board: self.board(), starts: &[], goals: &[], watch };
        let budget = Budget::new(&trip.board, &self.grid.layers.stations, None, None, &[])?;
        let _call = journal::call("the index");
        let flood: Flood = &|trip, ceiling, report| plain::flood(trip, ceiling, report);
        let built = Prepared::new(&trip, budget.as_ref(), self.prepared.as_ref(), flood, progress);
        let kept = built.and_then(|prepared| match self.prepared.insert(prepared).refused {
            Some(refused) => Err(refused.into()),
            None => Ok(()),
        });
        kept.map_err(|error| error.needed_for("the index"))
    }
}
