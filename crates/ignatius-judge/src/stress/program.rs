//! Running somebody's program. Its three streams are files, as on most judges, so neither side
//! can ever wait for the other.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::meter::{Limits, Meter};

/// Ten times the longest right output of a stress run.
const OUTPUT_LIMIT: u64 = 32 << 20;

/// Debugging output is no fault, unless it would fill the disk.
const ERROR_LIMIT: u64 = 512 << 20;

/// A command to test.
#[derive(Clone, Copy)]
pub struct Program<'a> {
    /// The program, then its arguments.
    pub command: &'a [OsString],
    /// Where it runs, with `ONLINE_JUDGE` set, if it was built from its source.
    pub folder: Option<&'a Path>,
    /// Ends the run with an error when set. Ctrl-C does not reach the program's process group.
    pub interrupted: &'a AtomicBool,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    /// By itself.
    Exited(ExitStatus),
    /// It used up its CPU time.
    TimedOut,
    /// It slept or waited for too long.
    Stalled,
    /// It kept writing.
    Flooded,
}

impl Ending {
    pub(super) fn is_hang(self) -> bool {
        matches!(self, Self::TimedOut | Self::Stalled)
    }
}

/// What came of one run.
pub struct Run {
    /// How it ended.
    pub ending: Ending,
    /// How long it took.
    pub time: Duration,
    /// Its standard output.
    pub output: Vec<u8>,
    /// The beginning of its standard error.
    pub errors: Vec<u8>,
}

impl Program<'_> {
    pub(super) fn run(&self, input: &str, limits: Limits) -> io::Result<Run> {
        let (mut stdin, stdout, stderr) =
            (tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?);
        stdin.write_all(input.as_bytes())?;
        stdin.rewind()?;
        let mut command = Command::new(&self.command[0]);
        command
            .args(&self.command[1..])
            .stdin(stdin)
            .stdout(stdout.try_clone()?)
            .stderr(stderr.try_clone()?);
        if let Some(folder) = self.folder {
            command.current_dir(folder).env("ONLINE_JUDGE", "1");
        }
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);

        let began = Instant::now();
        let mut family = Family(command.spawn()?);
        let mut meter = Meter::new(family.0.id());
        let ending = loop {
            if self.interrupted.load(Ordering::Relaxed) {
                return Err(io::ErrorKind::Interrupted.into());
            } else if stdout.metadata()?.len() > OUTPUT_LIMIT
                || stderr.metadata()?.len() > ERROR_LIMIT
            {
                break Ending::Flooded;
            } else if let Some(status) = family.0.try_wait()? {
                break Ending::Exited(status);
            } else if began.elapsed() > limits.cpu {
                if let Some(ending) = meter.breach(limits) {
                    break ending;
                }
                // Each reading lists all the machine's processes.
                std::thread::sleep(Duration::from_millis(30));
            }
            std::thread::sleep((began.elapsed() / 8).min(Duration::from_millis(5)));
        };
        let time = began.elapsed();
        drop(family);
        Ok(Run {
            ending,
            time,
            output: head(stdout, OUTPUT_LIMIT)?,
            errors: head(stderr, 1 << 16)?,
        })
    }
}

/// A program and all that it started, ended when dropped.
struct Family(Box<dyn ChildWrapper>);

impl Drop for Family {
    fn drop(&mut self) {
        // It fails when all of them have ended already.
        let _ = self.0.kill();
    }
}

fn head(mut file: File, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}
