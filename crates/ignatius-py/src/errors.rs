//! Rust's errors as Python's.

use std::io;

use ignatius::memory::OutOfMemory;
use ignatius::{Message, Setting};
use pyo3::PyErr;
use pyo3::exceptions::{PyIndexError, PyMemoryError, PyTimeoutError, PyValueError};

/// Lets `?` turn the libraries' errors into exceptions.
pub struct Raised(PyErr);

pub type Result<T> = std::result::Result<T, Raised>;

/// A message, with its settings as keywords.
pub fn for_python(message: &Message) -> String {
    message.worded(keyword)
}

fn keyword(Setting { name, values }: &Setting) -> String {
    match (*name, &values[..]) {
        ("floor", _) => "floors".into(),
        ("cells", _) => "load(..., cells=True)".into(),
        (_, []) => format!("{name}="),
        ("header", [value]) => format!("header={}", if value == "yes" { "True" } else { "False" }),
        ("legend", _) => format!("legend={values:?}"),
        (_, [value, ..]) => format!("{name}={value:?}"),
    }
}

impl From<ignatius::Error> for Raised {
    fn from(error: ignatius::Error) -> Self {
        let message = for_python(&error.message());
        Self(match error {
            ignatius::Error::Outside { .. } => PyIndexError::new_err(message),
            ignatius::Error::OutOfMemory { .. } => PyMemoryError::new_err(message),
            ignatius::Error::TimeLimit { .. } => PyTimeoutError::new_err(message),
            _ => PyValueError::new_err(message),
        })
    }
}

impl From<ignatius_maps::Error> for Raised {
    fn from(error: ignatius_maps::Error) -> Self {
        let message = for_python(&error.message());
        Self(match error.io_kind() {
            Some(kind) => io::Error::new(kind, message).into(),
            None => PyValueError::new_err(message),
        })
    }
}

impl From<OutOfMemory> for Raised {
    fn from(error: OutOfMemory) -> Self {
        ignatius::Error::from(error).into()
    }
}

impl From<io::Error> for Raised {
    fn from(error: io::Error) -> Self {
        Self(error.into())
    }
}

impl From<PyErr> for Raised {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Raised> for PyErr {
    fn from(raised: Raised) -> Self {
        raised.0
    }
}
