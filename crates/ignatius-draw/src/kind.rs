//! The kinds of picture file.

use std::io;
use std::path::Path;

use crate::Scene;

/// A kind of picture file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// `.png`
    Png,
    /// `.svg`
    Svg,
    /// `.html`
    Html,
}

impl Kind {
    /// The kind that a file's extension names.
    pub fn of(path: &Path) -> Result<Self, &'static str> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("png") => Ok(Self::Png),
            Some("svg") => Ok(Self::Svg),
            Some("html" | "htm") => Ok(Self::Html),
            _ => Err("a picture's name must end in .png, .svg or .html"),
        }
    }
}

impl Scene<'_> {
    /// The picture, as the contents of a file.
    pub fn render(&self, kind: Kind) -> io::Result<Vec<u8>> {
        match kind {
            Kind::Png => self.png(),
            Kind::Svg => self.svg().map(String::into_bytes),
            Kind::Html => self.html().map(String::into_bytes),
        }
    }
}
