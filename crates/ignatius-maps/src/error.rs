use std::path::{Path, PathBuf};
use std::{fmt, io};

use ignatius::memory::OutOfMemory;
use ignatius::{Message, Setting, message};

use crate::{setting, words};

/// A file or an option that cannot be read. It prints as `file:line:column: cause; remedy`, less
/// the parts that do not apply.
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    cause: Message,
    remedy: Option<Message>,
    path: Option<PathBuf>,
    excerpt: Option<Excerpt>,
    io_kind: Option<io::ErrorKind>,
}

/// The place of a fault, with the text around it.
#[derive(Debug)]
pub struct Excerpt {
    /// From 1.
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
    /// The end of what precedes the fault on its line.
    pub before: String,
    /// The beginning of the rest of the line.
    pub after: String,
}

impl Error {
    /// The file at fault.
    pub fn path(&self) -> Option<&Path> {
        self.0.path.as_deref()
    }

    /// The line and the column of the fault, both from 1.
    pub fn line_column(&self) -> Option<(usize, usize)> {
        self.excerpt().map(|excerpt| (excerpt.line, excerpt.column))
    }

    /// The kind of failure, if the file could not be opened, read or written at all, or does not fit in
    /// memory.
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.0.io_kind
    }

    #[doc(hidden)]
    pub fn excerpt(&self) -> Option<&Excerpt> {
        self.0.excerpt.as_ref()
    }

    /// What it prints, with the settings that it speaks of as data.
    #[doc(hidden)]
    pub fn message(&self) -> Message {
        let cause = match &self.0.remedy {
            Some(remedy) => message!("{cause}; {remedy}", cause = &self.0.cause, remedy),
            None => self.0.cause.clone(),
        };
        let place = match (self.path().map(words::file_name), self.line_column()) {
            (Some(file), Some((line, column))) => format!("{file}:{line}:{column}").into(),
            (Some(file), None) => file.into(),
            (None, Some((line, column))) => message!("line {line}, column {column}", line, column),
            (None, None) => return cause,
        };
        within(place, cause)
    }

    #[doc(hidden)]
    #[must_use]
    pub fn in_file(mut self, path: &Path) -> Self {
        self.0.path.get_or_insert_with(|| path.to_owned());
        self
    }

    pub(crate) fn new(cause: impl Into<Message>) -> Self {
        Self(Box::new(Details {
            cause: cause.into(),
            remedy: None,
            path: None,
            excerpt: None,
            io_kind: None,
        }))
    }

    pub(crate) fn of_io(verb: &'static str, error: &io::Error) -> Self {
        Self::new(message!("cannot {verb} it: {error}", verb, error = error.to_string()))
            .of_kind(error.kind())
    }

    pub(crate) fn of_kind(mut self, kind: io::ErrorKind) -> Self {
        self.0.io_kind = Some(kind);
        self
    }

    pub(crate) fn remedy(mut self, remedy: impl Into<Message>) -> Self {
        self.0.remedy = Some(remedy.into());
        self
    }

    /// Adds a remedy unless a more specific one is there.
    pub(crate) fn or_remedy(self, remedy: impl Into<Message>) -> Self {
        if self.0.remedy.is_some() { self } else { self.remedy(remedy) }
    }

    /// For a file other than the map, to which a format or a legend does not apply.
    pub(crate) fn without_settings(self, remedy: impl Into<Message>) -> Self {
        let is_for_the_map = |setting: &Setting| setting.name != setting::HEADER.name;
        let cannot_work = self.0.remedy.as_ref().is_some_and(|it| it.has_setting(is_for_the_map));
        if cannot_work { self.remedy(remedy) } else { self }
    }

    pub(crate) fn within(mut self, context: Message) -> Self {
        self.0.cause = within(context, self.0.cause);
        self
    }

    /// Places the error where `part`, a slice of `whole`, begins.
    pub(crate) fn at(self, whole: &str, part: &str) -> Self {
        let starts_by = |line: &&str| line.as_ptr() <= part.as_ptr();
        let (index, line) =
            words::lines(whole).take_while(starts_by).enumerate().last().unwrap_or((0, part));
        self.on_line(index + 1, line, part.as_ptr().addr() - line.as_ptr().addr())
    }

    /// Places the error `offset` bytes into a line.
    pub(crate) fn on_line(mut self, number: usize, line: &str, offset: usize) -> Self {
        let (before, after) = line.split_at_checked(offset).unwrap_or((line, ""));
        let column = before.chars().count() + 1;
        let before = before.chars().skip(column.saturating_sub(48)).collect();
        let after = after.trim_end().chars().take(24).collect();
        self.0.excerpt = Some(Excerpt { line: number, column, before, after });
        self
    }
}

/// A cause, after the place that it is about.
pub fn within(place: impl Into<Message>, cause: impl Into<Message>) -> Message {
    message!("{place}: {cause}", place = place.into(), cause = cause.into())
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::of_io("read", &error)
    }
}

impl From<ignatius::Error> for Error {
    fn from(error: ignatius::Error) -> Self {
        let mut converted = Self::new(error.message());
        if let ignatius::Error::OutOfMemory { .. } = error {
            converted.0.io_kind = Some(io::ErrorKind::OutOfMemory);
        }
        converted
    }
}

#[doc(hidden)]
impl From<OutOfMemory> for Error {
    fn from(error: OutOfMemory) -> Self {
        ignatius::Error::from(error).into()
    }
}
