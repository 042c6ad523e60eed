//! Lower bounds on the weight still to come.

use super::Wave;
use crate::model::{Index, Octile};

/// A heuristic is *admissible*: it never exceeds the truth, so it is 0 at a goal. It is
/// *consistent* if, besides, no step lowers it by more than the step weighs.
pub(crate) trait Heuristic {
    fn to_go(&self, at: Index) -> f64;

    /// The same for several cells. With no call between them, their misses of the cache overlap.
    fn to_go_each(&self, cells: &[Index], to_go: &mut [f64]) {
        for (to_go, &at) in to_go.iter_mut().zip(cells) {
            *to_go = self.to_go(at);
        }
    }
}

/// A heuristic for a search to use beside the board's lower bound, if there is one. It may be infinite
/// at cells that the search need not pass.
pub(crate) type Guide<'a> = Option<&'a dyn Heuristic>;

impl Heuristic for Octile {
    #[inline(always)]
    fn to_go(&self, at: Index) -> f64 {
        self.distance(at)
    }
}

/// For a backward wave that has run to its end.
impl Heuristic for Wave<'_> {
    #[inline]
    fn to_go(&self, at: Index) -> f64 {
        self.amount(at)
    }
}
