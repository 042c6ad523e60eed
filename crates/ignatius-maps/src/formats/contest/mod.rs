//! The inputs of the contest problems.

mod cases;
mod maze;
mod problems;
mod syntax;

use std::io::Read;

pub use cases::Cases;
pub use maze::Maze;
pub use problems::{HDU1026, HDU1072, HDU1242, P2802, POJ2312};
pub use syntax::{Framing, Syntax};

use crate::error::Error;
use crate::map::Map;
use crate::message::{Setting, message};
use crate::options::Options;

pub(crate) fn read_case(
    bytes: impl Read,
    syntax: &'static Syntax,
    options: &Options,
) -> Result<Map, Error> {
    let wanted = options.case.unwrap_or(1);
    if wanted == 0 {
        return Err(Error::new("cases are numbered from 1"));
    }
    let mut cases = Cases::new(bytes, syntax);
    let mut count = 0;
    while let Some(maze) = cases.read()? {
        count += 1;
        if count == wanted {
            let [starts, goals] = syntax.ends(maze).map(Vec::from_iter);
            let mut map = Map { starts, goals, ..Map::new(syntax.grid(maze)?, (syntax.rules)()) };
            if options.case.is_none() && cases.read()?.is_some() {
                let warning = message![
                    "this is the first of several cases; ",
                    Setting::CASE,
                    " picks another"
                ];
                map.warnings.push(options.worded(&warning));
            }
            return Ok(map);
        }
    }
    Err(Error::new(format!("there is no case {wanted}: the file has {count}")))
}
