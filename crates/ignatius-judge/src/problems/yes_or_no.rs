//! What the problems share whose output is one word a case: whether there is a route within its limit.

use ignatius::{Message, message};

use super::least_time::mismatch;
use crate::Maze;
use crate::check::{Fault, Output};

pub(super) struct YesOrNo {
    pub yes: &'static str,
    pub no: &'static str,
    /// Compares the least that a route needs with the limit.
    pub why: fn(least: u64, limit: usize) -> Message,
}

impl YesOrNo {
    pub fn write(&self, is_in_limit: bool, output: &mut Vec<u8>) {
        output.extend_from_slice(self.word(is_in_limit).as_bytes());
        output.push(b'\n');
    }

    pub fn check(&self, maze: &Maze, least: Option<u64>, output: &mut Output) -> Result<(), Fault> {
        let expected =
            message!("`{yes}` or `{no}`", yes = self.yes.to_owned(), no = self.no.to_owned());
        let line = output.expect(&expected)?;
        let right = self.word(least.is_some_and(|least| least <= maze.limit as u64));
        if line == right {
            Ok(())
        } else if line == self.yes || line == self.no {
            let why = least
                .map_or("there is no route at all".into(), |least| (self.why)(least, maze.limit));
            Err(output.wrong(mismatch(line, right.into(), why)))
        } else {
            Err(output.unexpected(&expected, &line))
        }
    }

    fn word(&self, is_in_limit: bool) -> &'static str {
        if is_in_limit { self.yes } else { self.no }
    }
}
