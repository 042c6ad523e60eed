//! Files that lie on a map.

mod antimeridian;
mod contours;
#[cfg(not(target_family = "wasm"))]
mod file;
mod geojson;
mod geotiff;
mod number;
mod raster;

#[cfg(not(target_family = "wasm"))]
pub use file::{Destination, Poll};
pub use geojson::{
    Pairing, Track, bands_geojson, check_bands, is_geojson, matrix_geojson, route_geojson,
};
pub use number::Number;
pub use raster::{Raster, RasterKind, Sample};
