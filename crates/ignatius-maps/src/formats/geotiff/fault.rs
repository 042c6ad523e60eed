//! The two ways in which a TIFF cannot be read.

use ignatius::{Message, message};

use crate::error::Error;

pub(super) fn damaged(cause: impl Into<Message>) -> Error {
    Error::new(message!("cannot read the TIFF: {cause}", cause = cause.into()))
        .remedy("the file is cut short or damaged")
}

/// With a decoder's own words.
pub(super) fn undecodable(error: impl ToString) -> Error {
    damaged(error.to_string())
}

pub(super) fn unsupported(what: impl Into<Message>) -> Error {
    Error::new(message!("the TIFF has {what}, which cannot be read", what = what.into()))
        .remedy("rewrite it with gdal_translate")
}
