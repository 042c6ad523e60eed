//! The engine's log, through Python's `logging`.

use log::LevelFilter;
use pyo3::prelude::*;
use pyo3_log::{Caching, Logger};

/// Python says before each call whether anybody listens, so a search never takes the GIL to ask.
#[pyfunction]
pub fn set_logging(py: Python, is_on: bool) -> PyResult<()> {
    if is_on == (log::max_level() == LevelFilter::Debug) {
        return Ok(());
    } else if is_on {
        let logger = Logger::new(py, Caching::Nothing)?.filter(LevelFilter::Off);
        // Only the first is installed.
        _ = logger.filter_target("ignatius".into(), LevelFilter::Debug).install();
    }
    log::set_max_level(if is_on { LevelFilter::Debug } else { LevelFilter::Off });
    Ok(())
}
