//! A TIFF's bytes, of which only those that are asked for are read from a disk.

use std::borrow::Cow;
use std::fs::File;
use std::io::{BufReader, Cursor, Read, Seek, SeekFrom};

use ignatius::memory;

use crate::error::Error;
use crate::source::Source;
use crate::text;

pub(super) trait ReadSeek: Read + Seek {}
impl<T: Read + Seek> ReadSeek for T {}

pub(super) struct Stored {
    /// Unless it is a stream, or is in memory.
    file: Option<File>,
    /// All the bytes, or those that a file begins with.
    bytes: Vec<u8>,
    pub len: usize,
}

impl Stored {
    pub fn new(mut stream: impl Read, source: Option<Source>) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        stream.by_ref().take(text::HEAD as u64).read_to_end(&mut bytes)?;
        if !text::is_tiff(&bytes) {
            return Err(text::not_of_its_kind(&bytes, "TIFF file"));
        } else if let Some(file) = source.and_then(|source| source.file()) {
            return Ok(Self { len: file.metadata()?.len() as usize, file: Some(file), bytes });
        }
        text::read_rest(stream, &mut bytes)?;
        Ok(Self { file: None, len: bytes.len(), bytes })
    }

    pub fn is_big_endian(&self) -> bool {
        self.bytes.starts_with(b"MM")
    }

    /// It shares a file's position, so it must seek before each read that follows a [`part`](Self::part).
    pub fn reader(&self) -> Box<dyn ReadSeek + '_> {
        match &self.file {
            Some(file) => Box::new(BufReader::new(file)),
            None => Box::new(Cursor::new(&self.bytes)),
        }
    }

    /// They must lie within it.
    pub fn part(&self, offset: usize, length: usize) -> Result<Cow<'_, [u8]>, Error> {
        let Some(mut file) = self.file.as_ref() else {
            return Ok(self.bytes[offset..][..length].into());
        };
        let mut bytes = memory::zeroed::<u8>(length)?;
        file.seek(SeekFrom::Start(offset as u64))?;
        file.read_exact(&mut bytes)?;
        Ok(bytes.into())
    }
}
