//! Which searches a call ran, and for how long. It goes to the log, at the level of debugging.

use std::cell::RefCell;
use std::fmt::Write;
use std::time::Duration;

use log::{Level, LevelFilter};

use super::Instant;

#[derive(Default)]
struct Journal {
    /// In the order in which they first ran.
    lines: Vec<Line>,
    /// The line of the search that is running now, and since when its time is uncounted.
    running: Option<(usize, Instant)>,
}

/// All the runs of one kind of search. Its time leaves out that of the searches that it ran itself.
struct Line {
    name: &'static str,
    runs: usize,
    time: Duration,
}

thread_local!(static JOURNAL: RefCell<Option<Journal>> = const { RefCell::new(None) });

#[inline(always)]
fn is_wanted() -> bool {
    log::max_level() >= LevelFilter::Debug
}

/// A call on its way. It logs its searches as it ends.
pub(crate) struct Call {
    name: &'static str,
    began: Instant,
    /// A thread that waits for others may take up another call meanwhile.
    interrupted: Option<Journal>,
}

/// `None` if nobody listens.
#[inline(always)]
pub(crate) fn call(name: &'static str) -> Option<Call> {
    (is_wanted() && log::log_enabled!(target: "ignatius", Level::Debug)).then(|| {
        let interrupted = JOURNAL.replace(Some(Journal::default()));
        Call { name, began: Instant::now(), interrupted }
    })
}

impl Drop for Call {
    #[cold]
    fn drop(&mut self) {
        let milliseconds = |time: Duration| format!("{:.3} ms", 1e3 * time.as_secs_f64());
        let mut text = format!("{} took {}", self.name, milliseconds(self.began.elapsed()));
        let journal = JOURNAL.replace(self.interrupted.take()).unwrap_or_default();
        for Line { name, runs, time } in journal.lines {
            let times = if runs == 1 { "once".into() } else { format!("{runs} times") };
            _ = write!(text, "\n  {name}, {times}: {}", milliseconds(time));
        }
        log::debug!(target: "ignatius", "{text}");
    }
}

/// A search on its way. Its time counts until this is dropped.
pub(crate) struct Running {
    /// The line of the search that ran it.
    caller: Option<usize>,
}

#[inline(always)]
pub(crate) fn begin(name: &'static str) -> Option<Running> {
    if is_wanted() { enter(name, 1) } else { None }
}

/// For a search that has begun, and was paused.
#[inline(always)]
pub(crate) fn resume(name: &'static str) -> Option<Running> {
    if is_wanted() { enter(name, 0) } else { None }
}

#[cold]
fn enter(name: &'static str, runs: usize) -> Option<Running> {
    JOURNAL.with_borrow_mut(|journal| {
        let journal = journal.as_mut()?;
        let line = journal.lines.iter().position(|line| line.name == name).unwrap_or_else(|| {
            journal.lines.push(Line { name, runs: 0, time: Duration::ZERO });
            journal.lines.len() - 1
        });
        journal.lines[line].runs += runs;
        Some(Running { caller: journal.switch_to(Some(line)) })
    })
}

impl Drop for Running {
    #[cold]
    fn drop(&mut self) {
        JOURNAL.with_borrow_mut(|journal| journal.as_mut().map(|it| it.switch_to(self.caller)));
    }
}

impl Journal {
    /// Returns the line that was running.
    fn switch_to(&mut self, line: Option<usize>) -> Option<usize> {
        let now = Instant::now();
        let (before, since) = std::mem::replace(&mut self.running, line.map(|line| (line, now)))?;
        self.lines[before].time += now - since;
        Some(before)
    }
}
