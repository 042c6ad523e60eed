//! One file a format. Each only translates into the planner's model.

pub(crate) mod csv;
pub(crate) mod esri;
pub mod hdu;
pub(crate) mod image;
pub(crate) mod movingai;
pub(crate) mod ros;
pub(crate) mod symbols;
