//! A file's name, and the way to the files beside it.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::disk;
use crate::error::Error;
use crate::words::is_stdin;

#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    /// Empty if it has none.
    pub path: &'a Path,
}

impl<'a> Source<'a> {
    pub fn new(path: &'a Path) -> Self {
        Self { path }
    }

    /// Opens it again, if it is a plain file, which can be read in any order.
    pub fn file(&self) -> Option<File> {
        let is_plain = !is_stdin(self.path) && self.path.is_file();
        is_plain.then(|| File::open(self.path).ok()).flatten()
    }

    /// Parses the first of some side files that is there, and adds it to `files`.
    pub fn side_file<T>(
        &self,
        names: fn(&Path) -> Vec<PathBuf>,
        files: &mut Vec<PathBuf>,
        parse: impl FnOnce(Box<dyn Read>) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        if self.path.file_name().is_none() || is_stdin(self.path) {
            return Ok(None);
        }
        for path in names(self.path) {
            use io::ErrorKind::{InvalidFilename, NotFound};
            let opened = disk::open(&path);
            if !opened
                .as_ref()
                .is_err_and(|it| matches!(it.io_kind(), Some(NotFound | InvalidFilename)))
            {
                let parsed = opened.and_then(parse).map_err(|error| error.in_file(&path))?;
                files.push(path);
                return Ok(Some(parsed));
            }
        }
        Ok(None)
    }
}
