//! The private native module of the Python package. It only converts; `python/ignatius` is the
//! face that users see.

mod ends;
mod errors;
mod grid;
mod heap;
mod links;
mod logging;
mod map;
mod output;
mod picture;
mod planner;
mod positions;
mod query;
mod remarks;
mod rules;
mod shapes;
mod signals;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;

    #[pymodule_export]
    use crate::{
        grid::Grid,
        logging::set_logging,
        map::{load, place, stack},
        output::{write_bands, write_raster},
        planner::Planner,
        positions::{are_inside, cell_at, from_lon_lat, position_columns, positions_of},
        shapes::{burn, read_shapes},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyo3::pyfunction]
    fn run_command(words: Vec<OsString>) -> u8 {
        ignatius_cli::run(&words)
    }
}
