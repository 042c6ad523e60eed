//! A file's name, and the way to the files beside it.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::error::Error;
use crate::text;
use crate::words::is_stdin;

#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    /// Empty if it has none.
    pub path: &'a Path,
    /// The files by name, where they are not on a disk.
    pub in_memory: Option<&'a [(&'a str, &'a [u8])]>,
}

impl<'a> Source<'a> {
    pub fn on_disk(path: &'a Path) -> Self {
        Self { path, in_memory: None }
    }

    /// Opens it again, if it is a plain file, which can be read in any order.
    pub fn file(&self) -> Option<File> {
        let is_plain = self.in_memory.is_none() && !is_stdin(self.path) && self.path.is_file();
        is_plain.then(|| File::open(self.path).ok()).flatten()
    }

    /// Opens a file that this one names.
    pub fn open(&self, path: &Path) -> Result<Box<dyn Read + 'a>, Error> {
        let Some(files) = self.in_memory else { return Ok(Box::new(text::open_file(path)?)) };
        let wanted = path.to_string_lossy();
        match files.iter().find(|file| Some(file.0) == wanted.rsplit(['/', '\\']).next()) {
            Some(file) => Ok(Box::new(file.1)),
            None => Err(Error::from(io::Error::new(io::ErrorKind::NotFound, "it is missing"))
                .remedy("give it together with the map")),
        }
    }

    /// Parses the first of some side files that is there, and adds it to `files`.
    pub fn side_file<T>(
        &self,
        names: fn(&Path) -> Vec<PathBuf>,
        files: &mut Vec<PathBuf>,
        parse: impl FnOnce(Box<dyn Read + 'a>) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        if self.path.file_name().is_none() || is_stdin(self.path) {
            return Ok(None);
        }
        for path in names(self.path) {
            use io::ErrorKind::{InvalidFilename, NotFound};
            let opened = self.open(&path);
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
