//! Reads map files into grids for the [`ignatius`] route planner, and writes rasters that lie on them.
//!
//! ```
//! use ignatius::{Planner, Query};
//! use ignatius_maps::{Map, Options};
//!
//! let options = Options::new().legend("~=5")?;
//! let map = Map::read("S~G\n...\n".as_bytes(), &options)?;
//! let query = Query::default().starts(map.starts).goals(map.goals);
//! let route = Planner::new(map.grid, map.rules)?.route(&query)?.expect("a route");
//! assert_eq!(route.cost, 4.0); // round the swamp
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Text may be UTF-8, or UTF-16 with a byte order mark, with any line ending.
//!
//! What is documented here is as [stable](ignatius#stability) as the planner is.

mod burn;
mod canvas;
mod columns;
mod crop;
mod crs;
mod disk;
mod doubt;
mod error;
mod floors;
mod foreign;
mod format;
mod formats;
mod frame;
mod georef;
mod layer;
mod legend;
mod links;
mod lists;
mod load;
mod map;
mod masks;
mod measure;
mod options;
mod output;
mod places;
mod scenario;
mod separators;
mod setting;
mod shapes;
mod side_files;
mod source;
mod speed;
mod steep;
mod table;
mod text;
mod unsettled;
mod values;
mod words;

pub use error::Error;
pub use floors::Location;
pub use format::Format;
pub use frame::Frame;
pub use map::Map;
pub use options::{Coordinates, Options, Unknown};

/// What the project's other crates share with this one. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::burn::{Burn, burn};
    pub use crate::columns::{PositionColumns, position_columns};
    pub use crate::crs::FromWgs84;
    pub use crate::disk::{Files, with_files};
    pub use crate::doubt::Doubt;
    pub use crate::error::{Excerpt, within};
    pub use crate::floors::Floor;
    pub use crate::formats::contest;
    pub use crate::formats::raster::raster_rules;
    pub use crate::georef::Georef;
    pub use crate::layer::{costs_are_heights, set_drain_map};
    pub use crate::links::read_links;
    pub use crate::lists::{
        Stop, add_stations, read_places, read_queries, read_slope_table, read_stops,
    };
    pub use crate::load::{add_heights, add_keepout, load_or_stdin};
    pub use crate::masks::keep_shapes_out;
    pub use crate::measure::{could_be_degrees, degrees_or_planar};
    #[cfg(not(target_family = "wasm"))]
    pub use crate::output::{Destination, Poll};
    pub use crate::output::{
        Number, Pairing, Raster, RasterKind, Sample, Track, bands_geojson, check_bands, is_geojson,
        matrix_geojson, route_geojson,
    };
    pub use crate::places::Places;
    pub use crate::scenario::Pair;
    pub use crate::shapes::{Shapes, Stated};
    pub use crate::speed::Speed;
    pub use crate::text::{decode, open};
    pub use crate::words::{is_stdin, lines, quoted};
}
