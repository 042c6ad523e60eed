//! What the command says of a search under a budget that takes long, and of an answer that is not exact.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use ignatius::{Cancel, Error, Planner, Query};

use crate::output::say;

const PATIENCE: Duration = Duration::from_secs(2);

/// Runs an exact `search`. If that takes long, another thread asks the same `query` with deadlines, and
/// says what it has `found`, and which `flags` would end the search.
pub fn watched<T>(
    planner: &Planner,
    query: &Query,
    flags: &str,
    found: impl Fn(&Query) -> Result<String, Error> + Sync,
    search: impl FnOnce() -> T,
) -> T {
    if planner.rules().capacity.is_none() || flags.is_empty() {
        return search();
    }
    let (done, is_done) = mpsc::channel::<()>();
    let cancel = &Cancel::new();
    let found = &found;
    let report = move || {
        // Each report waits twice as long as the one before, and takes a small share of that time.
        let mut wait = PATIENCE;
        let mut deadline = Duration::ZERO;
        while is_done.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
            let Ok(found) = found(&query.clone().deadline(deadline).cancel(cancel)) else { return };
            say(format_args!("still searching: {found}; {flags} would end the search sooner"));
            (wait, deadline) = (2 * wait, wait / 4);
        }
    };
    thread::scope(|scope| {
        // With no room for a thread, the search goes on unwatched.
        _ = thread::Builder::new().spawn_scoped(scope, report);
        let result = search();
        cancel.cancel();
        drop(done);
        result
    })
}

/// What share of the finite costs equal their lower bounds.
pub fn share_proven(costs: &[f64], lower_bounds: Option<&[f64]>) -> String {
    let finite =
        costs.iter().zip(lower_bounds.unwrap_or(costs)).filter(|(cost, _)| cost.is_finite());
    let all = finite.clone().count();
    let proven = finite.filter(|(cost, bound)| cost <= bound).count();
    // Rounded down, so that 100% is all of them.
    let per_mille = (1000 * proven as u64).checked_div(all as u64).unwrap_or(1000);
    format!("{}% of the costs are proven cheapest", per_mille as f64 / 10.0)
}
