//! One file a format. Each only translates into the planner's model.

pub(crate) mod band;
pub mod contest;
pub(crate) mod csv;
pub(crate) mod esri;
pub(crate) mod geotiff;
pub(crate) mod image;
mod metadata;
pub(crate) mod movingai;
pub(crate) mod raster;
pub(crate) mod ros;
pub(crate) mod symbols;
pub(crate) mod tmx;
