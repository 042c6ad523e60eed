//! The likely causes of a failure.

use ignatius::{Message, message};

use super::{Build, Ending, Failure, Program};
use crate::Outcome;

impl Failure {
    /// Sentences, if there is more to say than the verdict.
    pub fn likely_causes(&self, program: &Program, build: Option<&Build>) -> Vec<Message> {
        let (run, mut causes) = (&self.run, Vec::from_iter(self.verdict.likely_cause.clone()));
        if self.needs_earlier_case {
            causes.push(
                "the case at fault passes alone, so look for state left from an earlier case"
                    .into(),
            );
        }
        let errors = String::from_utf8_lossy(&run.errors);
        let misses_a_file = ["FileNotFound", "NoSuchFile"].iter().any(|name| errors.contains(name));
        if calls_freopen(program) {
            causes.push("the program calls freopen, but the judge uses standard input and output. Remove the call, or put it between #ifndef ONLINE_JUDGE and #endif".into());
        } else if misses_a_file {
            causes.push(
                "the program opens a file, but the judge uses standard input and output".into(),
            );
        }
        if let Ending::Exited(status) = run.ending
            && let Some(code @ 1..=127 | code @ 255) = status.code()
            && self.verdict.outcome == Outcome::Accepted
            && errors.is_empty()
        {
            causes.push(message!("the output is right, but the exit code is {code}, which a judge calls a runtime error. End main with `return 0`", code = code.to_string()));
        }
        let warnings = build.map_or("", |build| &build.warnings);
        if let Some(warning) = warnings.lines().find(|line| line.contains("[-Wreturn-type]")) {
            causes.push(message!("a function can end with no `return`. That may work without optimising, but not as a judge builds it. The compiler says: {warning}", warning = warning.to_owned()));
        }
        causes
    }
}

/// Whether a compiled program names that function among those that it imports. This leaves out a
/// call in a comment, or one that `ONLINE_JUDGE` removes.
fn calls_freopen(program: &Program) -> bool {
    let [path] = program.command else { return false };
    let Ok(bytes) = std::fs::read(path) else { return false };
    let is_whole = |at: usize| matches!(bytes[at + 7..], [0, ..] | [b'6', b'4', 0, ..]);
    memchr::memmem::find_iter(&bytes, b"freopen").any(is_whole)
}
