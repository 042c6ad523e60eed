//! Points, lines and polygons from GeoJSON, and the cells that they cover.

mod cells;
mod read;
mod system;

use std::ops::Range;
use std::path::{Path, PathBuf};

use geojson::JsonObject;
use ignatius::memory::OutOfMemory;
use ignatius::{Message, Point, message};
pub use system::Stated;

use crate::error::Error;
use crate::frame::Frame;
use crate::map::Map;
use crate::words::quoted;

pub(crate) type Xy = [f64; 2];
/// Its outer ring, and then its holes.
pub(crate) type Polygon = Vec<Vec<Xy>>;

/// The features of one file, in a map's coordinates.
pub struct Shapes {
    pub(crate) features: Vec<Feature>,
    /// That of the map. One with no place in the world has `[col, -row]`.
    frame: Frame,
    /// Whether the file said nothing of a system, so that they were taken for longitudes and latitudes.
    are_taken_for_degrees: bool,
    path: Option<PathBuf>,
}

#[derive(Default)]
pub(crate) struct Feature {
    /// Its place in the file, from 0.
    number: usize,
    pub properties: JsonObject,
    points: Vec<Xy>,
    lines: Vec<Vec<Xy>>,
    polygons: Vec<Polygon>,
}

/// Some cells of a shape.
pub(crate) enum Covered {
    Point(Point),
    /// A row, and some of its columns.
    Run(usize, Range<usize>),
}

/// Whether a file's name says that it has shapes.
pub(crate) fn has_shapes(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    extension == "geojson" || extension == "json"
}

impl Feature {
    pub fn name(&self) -> Option<String> {
        match self.property("name")? {
            serde_json::Value::String(text) => Some(text.clone()),
            other => Some(other.to_string()),
        }
    }

    /// In any letter case.
    pub fn property(&self, name: &str) -> Option<&serde_json::Value> {
        let any_case =
            || Some(self.properties.iter().find(|it| it.0.eq_ignore_ascii_case(name))?.1);
        self.properties.get(name).or_else(any_case).filter(|value| !value.is_null())
    }

    /// For a message.
    pub fn title(&self) -> Message {
        let name = self.name().map_or(String::new(), |name| format!(" ({})", quoted(&name)));
        message!("feature {number}{name}", number = self.number, name)
    }

    /// What it is, unless it is one point.
    pub fn other_than_a_point(&self) -> Option<&'static str> {
        match (self.points.len(), self.lines.len(), self.polygons.len()) {
            (1, 0, 0) => None,
            (0, 0, 0) => Some("has no geometry"),
            (_, 0, 0) => Some("is several points"),
            (.., 0) => Some("is a line"),
            _ => Some("is a polygon"),
        }
    }

    fn coordinates(&self) -> impl Iterator<Item = &Xy> {
        let lines = self.lines.iter().chain(self.polygons.iter().flatten());
        self.points.iter().chain(lines.flatten())
    }
}

impl Shapes {
    /// Visits the cells of all of them, some more than once. Those off the map are passed over, as a layer of roads
    /// often reaches beyond it. If all are, that is an error, or in a window a warning.
    pub(crate) fn each_run(
        &self,
        map: &mut Map,
        mut visit: impl FnMut(&mut Map, usize, Range<usize>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (mut covered, mut is_on_map) = (Vec::new(), false);
        for feature in &self.features {
            self.cover(feature, &mut covered)?;
            for part in covered.drain(..) {
                is_on_map = true;
                match part {
                    Covered::Point(Point { cell: (row, col), .. }) => {
                        visit(map, row, col..col + 1)?
                    }
                    Covered::Run(row, cols) => visit(map, row, cols)?,
                }
            }
        }
        match self.features.iter().find_map(|feature| self.off_the_map(feature)) {
            _ if is_on_map => {}
            Some(error) if map.crop.is_none() => return Err(error),
            _ => map.warn(self.error("no shape lies on the map".into()).message()),
        }
        Ok(())
    }

    /// Adds the cells of one.
    pub(crate) fn cover(
        &self,
        feature: &Feature,
        covered: &mut Vec<Covered>,
    ) -> Result<(), OutOfMemory> {
        cells::cover(feature, &self.frame, covered)
    }

    /// The error for one that has no cells, unless it has no geometry either.
    pub(crate) fn off_the_map(&self, feature: &Feature) -> Option<Error> {
        let [x, y] = feature.coordinates().next()?.map(|number| (number * 1e6).round() / 1e6);
        let (title, (rows, cols)) = (feature.title(), self.frame.shape);
        Some(if self.frame == read::in_cells((rows, cols)) {
            let extent = message!(
                "whose columns are 0 to {last_col} and rows 0 to {last_row}",
                last_col = cols - 1,
                last_row = rows - 1
            );
            self.error(message!(
                "{title}, at {x},{y}, lies wholly off the map, {extent}",
                title,
                x,
                y = 0.0 - y,
                extent
            ))
            .remedy("on this map, shapes have [col, row]")
        } else {
            let cause = message!(
                "{title}, at {x},{y}, lies wholly off the map, where {extent}",
                title,
                x,
                y,
                extent = self.frame.extent()
            );
            self.error(cause).remedy(match self.are_taken_for_degrees {
                true => "check that it has longitude first, and then latitude",
                false => {
                    "check that it is in the coordinate system that it states, or else in the map's"
                }
            })
        })
    }

    pub(crate) fn error(&self, cause: Message) -> Error {
        self.path.iter().fold(Error::new(cause), |error, path| error.in_file(path))
    }
}
