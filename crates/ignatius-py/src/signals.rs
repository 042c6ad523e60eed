//! Work without the GIL that Ctrl-C can stop. Python runs signal handlers only when its main thread
//! asks for them, so that thread asks now and then, and whatever a handler raises ends the work.

use std::cell::RefCell;
use std::panic::resume_unwind;
use std::sync::LazyLock;
use std::sync::mpsc::{RecvTimeoutError, sync_channel};
use std::thread::available_parallelism;
use std::time::{Duration, Instant};

use ignatius::Cancel;
use pyo3::prelude::*;

use crate::errors::Result;
use crate::heap::trimmed;

const INTERVAL: Duration = Duration::from_millis(50);

/// How one search on this thread stands.
#[derive(Default)]
enum Listening {
    #[default]
    NotYet,
    Since(Instant),
    /// This is not the main thread, so taking the GIL would only be a wait.
    Never,
    Raised(PyErr),
}

thread_local!(static LISTENING: RefCell<Listening> = RefCell::default());

/// Goes into each query that [`on_this_thread`] runs.
pub static HANDLERS: LazyLock<Cancel> = LazyLock::new(|| Cancel::polling(is_raised));

/// For a write, or for one search, which uses the working memory that the calling thread keeps.
pub fn on_this_thread<T: Send>(
    py: Python,
    search: impl FnOnce() -> std::result::Result<T, ignatius::Error> + Send,
) -> Result<T> {
    with_helpers(py, 0, search)
}

/// The same with up to so many `threads` in all, or with 0 one for each core.
pub fn with_helpers<T: Send>(
    py: Python,
    threads: usize,
    search: impl FnOnce() -> std::result::Result<T, ignatius::Error> + Send,
) -> Result<T> {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| available_parallelism().map_or(1, usize::from));
    let threads = if threads == 0 { *CORES } else { threads };
    let answer = py.detach(|| ignatius::with_threads(threads, || trimmed(search)));
    match LISTENING.take() {
        Listening::Raised(error) => Err(error.into()),
        _ => Ok(answer?),
    }
}

/// Runs the handlers if it is time to, and tells whether one has raised.
pub fn is_raised() -> bool {
    // It is taken out meanwhile, since a handler may run a search of its own.
    let next = match LISTENING.take() {
        Listening::NotYet => Listening::Since(Instant::now()),
        Listening::Since(last) if last.elapsed() > INTERVAL => {
            let heard = Python::try_attach(|py| listen(py).unwrap_or_else(Listening::Raised));
            heard.unwrap_or(Listening::Never)
        }
        other => other,
    };
    let is_raised = matches!(next, Listening::Raised(_));
    LISTENING.set(next);
    is_raised
}

fn listen(py: Python) -> PyResult<Listening> {
    py.check_signals()?;
    let threading = py.import("threading")?;
    let main = threading.call_method0("main_thread")?.getattr("ident")?;
    let is_main = main.eq(threading.call_method0("get_ident")?)?;
    Ok(if is_main { Listening::Since(Instant::now()) } else { Listening::Never })
}

/// For longer work, on a thread of its own. After a signal it is cancelled, and not waited for.
pub fn on_another_thread<T: Send + 'static>(
    py: Python,
    work: impl FnOnce(&Cancel) -> Result<T> + Send + 'static,
) -> Result<T> {
    let (cancel, (sender, receiver)) = (Cancel::new(), sync_channel(1));
    let theirs = cancel.clone();
    // As much stack as a main thread has, for the readers of nested files.
    let builder = std::thread::Builder::new().stack_size(8 << 20);
    let worker =
        builder.spawn(move || _ = sender.send(trimmed(|| work(&theirs)))).map_err(no_thread)?;
    py.detach(move || {
        loop {
            match receiver.recv_timeout(INTERVAL) {
                Ok(result) => return result,
                Err(RecvTimeoutError::Disconnected) => {
                    resume_unwind(worker.join().expect_err("only a panic sends nothing"))
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
            if let Some(Err(error)) = Python::try_attach(|py| py.check_signals()) {
                cancel.cancel();
                return Err(error.into());
            }
        }
    })
}

/// The usual cause is that there is no room for its stack.
pub fn no_thread(error: impl std::fmt::Display) -> PyErr {
    pyo3::exceptions::PyMemoryError::new_err(format!("cannot start a thread: {error}"))
}
