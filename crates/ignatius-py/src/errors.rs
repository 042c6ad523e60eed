//! Rust's errors as Python's.

use std::io;

use pyo3::PyErr;
use pyo3::exceptions::{PyIndexError, PyValueError};

/// Lets `?` turn the libraries' errors into exceptions.
pub struct Raised(PyErr);

pub type Result<T> = std::result::Result<T, Raised>;

/// The readers' messages speak of the command's flags.
pub fn for_python(message: impl ToString) -> String {
    match message.to_string() {
        message if message.contains(" --") => {
            message + " (in Python, flags are keywords of load or of Planner)"
        }
        message => message,
    }
}

impl From<ignatius::Error> for Raised {
    fn from(error: ignatius::Error) -> Self {
        Self(match error {
            ignatius::Error::Outside { .. } => PyIndexError::new_err(error.to_string()),
            ignatius::Error::MemoryLimit { .. } => {
                PyValueError::new_err(format!("{error} with memory_limit="))
            }
            _ => PyValueError::new_err(error.to_string()),
        })
    }
}

impl From<ignatius_maps::Error> for Raised {
    fn from(error: ignatius_maps::Error) -> Self {
        Self(match error.io_kind() {
            Some(kind) => io::Error::new(kind, for_python(error)).into(),
            None => PyValueError::new_err(for_python(error)),
        })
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
