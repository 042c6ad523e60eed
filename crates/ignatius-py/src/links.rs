//! Links on their way in from Python.

use ignatius::Link;
use ignatius_maps::Map;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::errors::Result;
use crate::positions::{Position, locate};

/// Two ends, a cost, any drain, and whether it is one way.
pub type Given = (Position, Position, f64, Option<f64>, bool);

/// An error names the link by its place in the list.
pub fn read(py: Python, map: &Map, links: Vec<Given>) -> Result<Vec<Link>> {
    let read = |(from, to, cost, drain, one_way): Given| {
        for (what, amount) in [("cost", cost), ("drain", drain.unwrap_or(0.0))] {
            if !(0.0..f64::INFINITY).contains(&amount) {
                let cause = format!("its {what} must be a finite number, 0 or more, not {amount}");
                return Err(PyValueError::new_err(cause));
            }
        }
        let mut link = Link::new(locate(map, from)?.cell, locate(map, to)?.cell, cost);
        link.drain = drain;
        Ok(link.one_way(one_way))
    };
    let numbered = |(number, link)| {
        read(link).map_err(|error: PyErr| {
            PyErr::from_type(error.get_type(py), format!("links[{number}]: {}", error.value(py)))
        })
    };
    Ok(links.into_iter().enumerate().map(numbered).collect::<PyResult<_>>()?)
}
