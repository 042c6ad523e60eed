//! Picking a kernel from a list, and noting that it runs.

use super::kernel::Kernel;
use super::probe::{self, Event};
use crate::frontier::journal::{self, Running};

/// The first kernel that both can answer a question and suits it. The first test keeps answers right,
/// and the second only keeps them quick. A test may force another that can answer.
#[inline(always)]
#[expect(clippy::manual_find, reason = "`find` is left as a call, which tiny maps notice")]
pub(super) fn first_fit<const N: usize>(
    kernels: [Kernel; N],
    can_answer: impl Fn(Kernel) -> bool,
    suits: impl Fn(Kernel) -> bool,
) -> Option<Kernel> {
    if let Some(forced) = probe::forced().filter(|&kernel| can_answer(kernel)) {
        return Some(forced);
    }
    for kernel in kernels {
        if suits(kernel) && can_answer(kernel) {
            return Some(kernel);
        }
    }
    None
}

/// The log counts the kernel's time until the result is dropped.
#[inline(always)]
pub(super) fn begin(kernel: Kernel) -> Option<Running> {
    probe::note(Event::Ran(kernel));
    journal::begin(kernel.name())
}
