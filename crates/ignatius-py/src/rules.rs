//! Rules on their way in from Python, and out.

use ignatius::{RuleValue, Rules};
use pyo3::prelude::*;
use pyo3::types::PyDict;

/// Some rules by name, as a dict.
pub struct Named(pub Vec<(String, RuleValue)>);

impl Named {
    pub fn over_defaults(self) -> Result<Rules, ignatius::Error> {
        let mut rules = Rules::new();
        for (name, value) in self.0 {
            rules.set(&name, value)?;
        }
        Ok(rules)
    }
}

impl From<&Rules> for Named {
    fn from(rules: &Rules) -> Self {
        Self(rules.values().into_iter().map(|(name, value)| (name.into(), value)).collect())
    }
}

impl FromPyObject<'_, '_> for Named {
    type Error = PyErr;

    fn extract(dict: Borrowed<PyAny>) -> PyResult<Self> {
        let read = |(name, value): (Bound<PyAny>, Bound<PyAny>)| {
            Ok((name.extract()?, pythonize::depythonize(&value)?))
        };
        dict.cast::<PyDict>()?.iter().map(read).collect::<PyResult<_>>().map(Self)
    }
}

impl<'py> IntoPyObject<'py> for Named {
    type Target = PyDict;
    type Output = Bound<'py, PyDict>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let dict = PyDict::new(py);
        for (name, value) in self.0 {
            dict.set_item(name, pythonize::pythonize(py, &value)?)?;
        }
        Ok(dict)
    }
}
