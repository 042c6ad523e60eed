//! What the problems share whose output is one line a case: the least time, or that there is none.

use ignatius::{Message, message};

use crate::check::{Fault, Output, integer};
use crate::push_number;

pub(super) struct LeastTime {
    /// The line for a case with no route.
    pub none: &'static str,
    /// Why that is the answer, and why it is not.
    pub no_way: &'static str,
    pub a_way: &'static str,
}

impl LeastTime {
    #[inline]
    pub fn write(&self, least: Option<u64>, output: &mut Vec<u8>) {
        match least {
            Some(time) => push_number(output, time),
            None => output.extend_from_slice(self.none.as_bytes()),
        }
        output.push(b'\n');
    }

    pub fn check(&self, least: Option<u64>, output: &mut Output) -> Result<(), Fault> {
        self.compare(self.read(output)?, least, output)
    }

    /// The time that an output claims, or `None` if it claims that there is no route.
    pub fn read(&self, output: &mut Output) -> Result<Option<i128>, Fault> {
        let expected = message!("a time or {none}", none = self.shown(None));
        let line = output.expect(&expected)?;
        match integer(&line) {
            _ if line == self.none => Ok(None),
            Some(time) => Ok(Some(time)),
            None => Err(output.unexpected(&expected, &line)),
        }
    }

    pub fn compare(
        &self,
        claimed: Option<i128>,
        least: Option<u64>,
        output: &Output,
    ) -> Result<(), Fault> {
        let least = least.map(i128::from);
        let why = match (claimed, least) {
            _ if claimed == least => return Ok(()),
            (_, None) => self.no_way,
            (None, _) => self.a_way,
            _ if claimed < least => "no route is that quick",
            _ => "there is a quicker route",
        };
        Err(output.wrong(mismatch(self.shown(claimed), self.shown(least), why.into())))
    }

    fn shown(&self, time: Option<i128>) -> String {
        time.or(integer(self.none))
            .map_or_else(|| format!("`{}`", self.none), |time| time.to_string())
    }
}

pub(super) fn mismatch(claimed: String, right: String, why: Message) -> Message {
    message!(
        "the output says {claimed}, but the right answer is {right}: {why}",
        claimed,
        right,
        why
    )
}
