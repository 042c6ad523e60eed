//! The two ways in which a TIFF cannot be read.

use crate::error::Error;

pub(super) fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("cannot read the TIFF: {cause}")).remedy("the file is cut short or damaged")
}

pub(super) fn unsupported(what: impl std::fmt::Display) -> Error {
    Error::new(format!("the TIFF has {what}, which cannot be read"))
        .remedy("rewrite it with gdal_translate")
}
