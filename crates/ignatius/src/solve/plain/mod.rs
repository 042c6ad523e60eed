//! Searches in which no budget counts.

mod areas;
mod choice;
mod disconnected;
mod distances;
mod potential;
mod route;
mod search;
mod to_go;

pub(crate) use areas::{allocation, field, flow, read_field};
pub(super) use choice::Facts;
pub(super) use disconnected::unless_disconnected;
pub(super) use distances::{distances, guided_distances, paths, weight};
pub(super) use potential::Potential;
pub(super) use route::route;
pub(crate) use search::flood;
pub(super) use search::{path, wave};
pub(super) use to_go::{Detail, ToGo};
