//! Coordinate systems. Each is read into well-known text, whatever its file had, and all that is
//! asked of it is answered from that.
//!
//! `proj4rs` evaluates projections, and `proj-core` knows datums and their shifts. Each is wrong or
//! silent too often at the other's job.

mod arcinfo;
mod datum;
mod from_keys;
mod keys;
mod methods;
mod projection;
mod registry;
mod system;
mod wkt;

pub use datum::FromWgs84;
pub(crate) use datum::{ToWgs84, are_same};
pub(crate) use keys::Keys;
pub(crate) use projection::Projection;
pub(crate) use registry::metres_in;
pub(crate) use system::{Crs, Kind};
