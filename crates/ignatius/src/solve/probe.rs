//! Where tests force a kernel, and count what ran. Outside tests this compiles to nothing.

use super::kernel::Kernel;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Event {
    Ran(Kernel),
    /// A fill stopped a search, since walls part its ends.
    Disconnected,
    /// The hierarchy's route passed a cell that an edit had made dearer.
    RouteWasEdited,
    /// A search had the index's landmarks as its heuristic.
    UsedLandmarks,
    /// The cheapest of all routes fitted the budget.
    CheapestFitted,
    /// The cheapest path of a leg drained too much.
    LegOverdrew,
    /// Pricing its drain did not settle a leg, so labels did.
    LegNeededLabels,
    /// Those were too many, so its corridor was narrowed.
    LegNarrowed,
    /// A leg through a via needed labels.
    ViaLegNeededLabels,
    /// One search bounded all the legs between two docks.
    Cut,
    /// It had the price of one of them.
    CutByPrice,
    /// Work on a chain of legs showed it to be dearer than its bound.
    ChainRevised,
    /// Guessed bounds led to too many legs, and searches took over.
    GuessingGaveUp,
    /// Under a refill rate, the leanest routes needed no refill and the cheapest did.
    RefillInDoubt,
    /// One of the latter then beat every route with no refill.
    RefillWon,
    /// A longer range got to a via with less used.
    ViaHadSeveralArrivals,
}

#[cfg(not(test))]
#[inline(always)]
pub(super) fn note(_: Event) {}

#[cfg(not(test))]
#[inline(always)]
pub(super) fn forced() -> Option<Kernel> {
    None
}

#[cfg(test)]
pub(crate) use in_tests::*;

#[cfg(test)]
mod in_tests {
    use std::cell::{Cell, RefCell};
    use std::collections::BTreeSet;

    use crate::solve::kernel::Kernel;
    use crate::solve::probe::Event;

    thread_local! {
        static FORCED: Cell<Option<Kernel>> = const { Cell::new(None) };
        static EVENTS: RefCell<BTreeSet<Event>> = const { RefCell::new(BTreeSet::new()) };
    }

    pub fn note(event: Event) {
        EVENTS.with_borrow_mut(|events| events.insert(event));
    }

    pub fn forced() -> Option<Kernel> {
        FORCED.get()
    }

    /// Runs `work`, with any `forced` kernel chosen wherever it can answer, and returns what
    /// happened.
    pub fn watch(forced: Option<Kernel>, work: impl FnOnce()) -> BTreeSet<Event> {
        EVENTS.take();
        FORCED.set(forced);
        work();
        FORCED.set(None);
        EVENTS.take()
    }
}
