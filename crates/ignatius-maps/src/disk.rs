//! Where files come from: the disk, or in a browser, which has none, the files that the page was given.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::rc::Rc;

use crate::error::Error;

/// Each file's name and contents.
pub type Files = Vec<(String, Rc<[u8]>)>;

thread_local!(static IN_MEMORY: RefCell<Option<Files>> = const { RefCell::new(None) });

/// Does some work in which these are the only files. They have no folders.
pub fn with_files<T>(files: Files, work: impl FnOnce() -> T) -> T {
    IN_MEMORY.set(Some(files));
    let result = work();
    IN_MEMORY.take();
    result
}

pub(crate) fn open(path: &Path) -> Result<Box<dyn Read>, Error> {
    let opened = IN_MEMORY.with_borrow(|files| match files {
        Some(files) => find(files, path),
        None => Ok(Box::new(File::open(path)?) as Box<dyn Read>),
    });
    opened.map_err(|error| error.in_file(path))
}

fn find(files: &Files, path: &Path) -> Result<Box<dyn Read>, Error> {
    let path = path.to_string_lossy();
    match files.iter().find(|(name, _)| Some(&**name) == path.rsplit(['/', '\\']).next()) {
        Some((_, bytes)) => Ok(Box::new(Cursor::new(bytes.clone()))),
        None => Err(Error::new("it is missing")
            .of_kind(io::ErrorKind::NotFound)
            .remedy("give it together with the map")),
    }
}
