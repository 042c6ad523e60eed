//! The flags that several commands share.

mod map;
mod query;
mod rules;
mod values;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::builder::TypedValueParser;
use ignatius_draw::Kind;
pub use map::MapFlags;
pub use query::{Bounds, Deadline, From, Shape, To, Vias};
use values::picture;
pub use values::{Capacity, Position, amount, geojson, problem, raster};

#[derive(clap::Args)]
pub struct Threads {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    /// Starts the pool in which all later work runs, and returns its size.
    pub fn start(&self) -> Result<usize, String> {
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let threads = self.threads.map_or(cores, usize::from);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build_global();
        pool.map(|()| threads).map_err(|error| format!("cannot start {threads} threads: {error}"))
    }
}

/// What Polygon tells a checker or a validator about the test, which changes nothing here.
#[derive(clap::Args)]
pub struct Polygon {
    /// Ignored; Polygon passes it
    #[arg(long, value_name = "NAME")]
    testset: Option<String>,
    /// Ignored; Polygon passes it
    #[arg(long, value_name = "NAME")]
    group: Option<String>,
}

#[derive(clap::Args)]
pub struct Draw {
    /// Also write a picture: .png, .svg or .html
    #[arg(long, value_name = "FILE", value_parser = clap::builder::PathBufValueParser::new().try_map(picture))]
    pub draw: Option<(PathBuf, Kind)>,
}

impl Draw {
    pub fn path(&self) -> Option<&Path> {
        self.draw.as_ref().map(|(path, _)| path.as_path())
    }
}

#[derive(clap::Args)]
pub struct Out {
    /// Write a raster that lies on the map, in place of standard output: .csv, .asc or .tif
    #[arg(long, value_name = "FILE", conflicts_with = "floor", value_parser = clap::builder::PathBufValueParser::new().try_map(raster))]
    pub out: Option<PathBuf>,
}
