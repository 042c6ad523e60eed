//! The files that a run reads.

use std::path::Path;

use ignatius_maps::internal::is_stdin;

pub fn at_most_one_stdin<'a>(paths: impl Iterator<Item = &'a Path>) -> Result<(), &'static str> {
    match paths.filter(|path| is_stdin(path)).nth(1) {
        Some(_) => Err("only one file can be standard input"),
        None => Ok(()),
    }
}
