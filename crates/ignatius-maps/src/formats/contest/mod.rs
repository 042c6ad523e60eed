//! The inputs of the contest problems.

mod cases;
pub mod hdu1429;
pub mod hdu1728;
pub mod hdu2102;
mod maze;
mod problems;
mod syntax;
pub mod uva11624;

use std::io::Read;

pub use cases::Cases;
pub use maze::Maze;
pub use problems::{HDU1026, HDU1072, HDU1242, P2802, POJ2312};
pub use syntax::{Extra, Framing, Syntax};

use ignatius::message;

use crate::error::Error;
use crate::map::Map;
use crate::options::Options;
use crate::setting;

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
            let mut map = syntax.map(maze)?;
            if options.case.is_none() && cases.read()?.is_some() {
                let warning = message!(
                    "this is the first of several cases; {case} picks another",
                    case = setting::CASE
                );
                map.warn(warning);
            }
            return Ok(map);
        }
    }
    Err(Error::new(message!("there is no case {wanted}: the file has {count}", wanted, count)))
}
