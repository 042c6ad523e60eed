//! Ctrl-C and SIGTERM, at the times when there is something to clean up first.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use ignatius_maps::internal::Poll;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

struct Handlers {
    /// Whether a signal ends the process at once, as it does by default.
    is_fatal: Arc<AtomicBool>,
    /// The last signal, or 0.
    caught: Arc<AtomicUsize>,
}

static HANDLERS: LazyLock<Handlers> = LazyLock::new(|| {
    let handlers = Handlers { is_fatal: Arc::new(true.into()), caught: Arc::default() };
    // If a handler is refused, the signal does what it did before.
    for signal in [SIGINT, SIGTERM] {
        _ = flag::register_conditional_default(signal, handlers.is_fatal.clone());
        _ = flag::register_usize(signal, handlers.caught.clone(), signal as usize);
    }
    // A write past the limit on a file's size then fails, as on a full disk.
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
    handlers
});

/// Holds a signal back until `work` has noticed it and cleaned up. Then it ends the process.
pub fn deferred(work: impl FnOnce(Poll) -> io::Result<()>) -> io::Result<()> {
    let Handlers { is_fatal, caught } = &*HANDLERS;
    is_fatal.store(false, Ordering::SeqCst);
    let result = work(&|| match caught.load(Ordering::SeqCst) {
        0 => Ok(()),
        _ => Err(io::Error::other("interrupted")),
    });
    is_fatal.store(true, Ordering::SeqCst);
    if let signal @ 1.. = caught.load(Ordering::SeqCst) {
        low_level::emulate_default_handler(signal as i32)?;
    }
    result
}

/// From now on, a signal to end only sets this flag.
pub fn as_flag() -> io::Result<Arc<AtomicBool>> {
    let interrupted = Arc::<AtomicBool>::default();
    flag::register(SIGINT, interrupted.clone())?;
    flag::register(SIGTERM, interrupted.clone())?;
    #[cfg(unix)]
    flag::register(signal_hook::consts::SIGHUP, interrupted.clone())?;
    Ok(interrupted)
}
