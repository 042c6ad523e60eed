use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use ignatius::message;

use crate::burn::Burn;
use crate::crop::Bounds;
use crate::error::Error;
use crate::format::Format;
use crate::legend::Legend;
use crate::setting;
use crate::words::quoted;

/// How to read a map. An option that does not apply to the map's format is an error.
///
/// ```
/// use ignatius_maps::{Format, Map, Options};
///
/// let occupancy = Options::new().format(Format::Csv).legend("0=1")?.legend("1=wall")?;
/// let grid = Map::read("0,1".as_bytes(), &occupancy)?.grid;
/// assert_eq!((grid.cost((0, 0)), grid.cost((0, 1))), (Some(1.0), None));
/// # Ok::<(), ignatius_maps::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(crate) format: Option<Format>,
    pub(crate) legend: Legend,
    pub(crate) burns: Vec<(PathBuf, Burn)>,
    pub(crate) window: Option<[f64; 4]>,
    pub(crate) case: Option<usize>,
    pub(crate) unknown: Option<Unknown>,
    pub(crate) keepout: Vec<PathBuf>,
    pub(crate) speed_mask: Option<PathBuf>,
    pub(crate) floors: Vec<PathBuf>,
    pub(crate) layer: Option<String>,
    pub(crate) band: Option<usize>,
    pub(crate) coordinates: Option<Coordinates>,
    pub(crate) elevation: Option<PathBuf>,
    pub(crate) max_slope: Option<f64>,
    pub(crate) header: Option<bool>,
    pub(crate) cells: bool,
}

impl Options {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Overrides the format that the extension implies.
    #[must_use]
    pub fn format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Gives a meaning to a symbol of a text or Moving AI map, or to a value of a CSV, a Tiled map or a raster.
    ///
    /// The entry is `SYMBOL=MEANING`. The meaning is `wall`, or any of a cost, `own`, `start`,
    /// `goal`, `station`, `drain:D`, `speed:V`, `level` and `one-way:up` (or `down`, `left`, `right`), joined
    /// by commas. `own` is a cell's own number as its cost. A speed, which may end in `m/s` or `km/h`, gives
    /// a cost of 1/V on the level. Slopes do not change the cost of a step whose cells are all `level`.
    ///
    /// The symbol may be a range `A..B`, `other` for all
    /// that is left, `empty` for an empty cell, or `space`.
    ///
    /// Once a number has a cost, the map's numbers are classes, and each needs a meaning.
    ///
    /// ```
    /// use ignatius_maps::{Format, Map, Options};
    ///
    /// let forest = Options::new().format(Format::Csv).legend("41..43=2")?;
    /// assert!(Map::read("41,11".as_bytes(), &forest).is_err());
    /// let grid = Map::read("41,11".as_bytes(), &forest.legend("other=wall")?)?.grid;
    /// assert_eq!((grid.cost((0, 0)), grid.cost((0, 1))), (Some(2.0), None));
    /// # Ok::<(), ignatius_maps::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the entry is not of that form, or its range overlaps another.
    pub fn legend(mut self, entry: &str) -> Result<Self, Error> {
        self.legend.add(entry)?;
        Ok(self)
    }

    /// Gives the cells of a GeoJSON file's shapes a meaning of a [legend](Self::legend). A later file wins.
    ///
    /// A line has every cell that it touches, and a polygon those whose centres are inside. A meaning with no cost
    /// keeps each cell's own. If the map has a coordinate system, the shapes are converted to it.
    ///
    /// ```
    /// use ignatius_maps::{Map, Options};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let river = folder.path().join("river.geojson");
    /// std::fs::write(&river, r#"{"type": "LineString", "coordinates": [[1, 0], [1, 1]]}"#)?;
    /// let map = Map::read("S.G\n...".as_bytes(), &Options::new().burn(river, "wall")?)?;
    /// assert_eq!(map.grid.cost((1, 1)), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the meaning is not of that form.
    pub fn burn(mut self, path: impl Into<PathBuf>, meaning: &str) -> Result<Self, Error> {
        self.burns.push((path.into(), Burn::new(meaning)?));
        Ok(self)
    }

    /// Reads only the cells of a raster, and of its second rasters, that overlap `[west, south, east, north]` in its
    /// own coordinates. In degrees, a west beyond the east crosses the antimeridian.
    #[must_use]
    pub fn window(self, bounds: [f64; 4]) -> Self {
        Self { window: Some(bounds), ..self }
    }

    /// Picks the case of a contest file, from 1. Default: the first.
    #[must_use]
    pub fn case(self, case: usize) -> Self {
        Self { case: Some(case), ..self }
    }

    /// Says what the unknown cells of a ROS map are, or the transparent pixels of a picture.
    /// Default: walls on a ROS map.
    #[must_use]
    pub fn unknown(self, unknown: Unknown) -> Self {
        Self { unknown: Some(unknown), ..self }
    }

    /// Adds a keep-out mask: a map file whose walls become walls of this map too, or GeoJSON whose shapes do.
    ///
    /// A ROS mask on a ROS map is placed by its own origin and resolution. It closes each cell whose
    /// centre it covers with occupancy 100, and a lower occupancy raises the cell's cost to its own.
    /// Any other mask must have the map's shape, and if both are georeferenced, its place.
    ///
    /// ```
    /// use ignatius_maps::{Map, Options};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let mask = folder.path().join("mask.txt");
    /// std::fs::write(&mask, ".#.")?;
    /// let map = Map::read("S.G".as_bytes(), &Options::new().keepout(mask))?;
    /// assert_eq!(map.grid.cost((0, 1)), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn keepout(mut self, path: impl Into<PathBuf>) -> Self {
        self.keepout.push(path.into());
        self
    }

    /// Slows the map down by Nav2's speed mask, which is placed like a [keep-out mask](Self::keepout).
    /// Occupancy k from 1 to 99 leaves 100 − k percent of the speed, and any other sets no limit.
    #[must_use]
    pub fn speed_mask(self, path: impl Into<PathBuf>) -> Self {
        Self { speed_mask: Some(path.into()), ..self }
    }

    /// Adds a floor, numbered from 1: a map file that is read with the same options. The result is a
    /// [stack](crate::Map::stack). For masks or heights, load each floor with its own, and stack them.
    #[must_use]
    pub fn floor(mut self, path: impl Into<PathBuf>) -> Self {
        self.floors.push(path.into());
        self
    }

    /// Picks the tile layer of a Tiled map, by its name or as `group/name`. A map with several needs it.
    #[must_use]
    pub fn layer(self, name: impl Into<String>) -> Self {
        Self { layer: Some(name.into()), ..self }
    }

    /// Picks the band of a GeoTIFF, from 1. Default: the first.
    #[must_use]
    pub fn band(self, band: usize) -> Self {
        Self { band: Some(band), ..self }
    }

    /// Says what the coordinates of an ESRI or GeoTIFF raster are. Default: as its coordinate system
    /// says. A raster that has none is planar, unless it could as well be in degrees: then this or
    /// [`cells`](Self::cells) is needed.
    #[must_use]
    pub fn coordinates(self, coordinates: Coordinates) -> Self {
        Self { coordinates: Some(coordinates), ..self }
    }

    /// Gives the cells heights, from a CSV of the map's shape or a raster that lines up with it. A cell
    /// with no height is a wall. If it is the map's own file, every cell with a height costs 1.
    ///
    /// ```
    /// use ignatius_maps::{Map, Options};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let heights = folder.path().join("heights.csv");
    /// std::fs::write(&heights, "5,7,6")?;
    /// let map = Map::read("S.G".as_bytes(), &Options::new().elevation(heights))?;
    /// assert_eq!(map.grid.elevation((0, 1)), Some(7.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn elevation(self, path: impl Into<PathBuf>) -> Self {
        Self { elevation: Some(path.into()), ..self }
    }

    /// Closes each cell whose ground rises by more than this for each unit of length, in any direction, unless
    /// the legend makes it `level`. The slope is Horn's, as in `gdaldem slope -compute_edges`. It needs an
    /// [elevation](Self::elevation).
    #[must_use]
    pub fn max_slope(self, max_slope: f64) -> Self {
        Self { max_slope: Some(max_slope), ..self }
    }

    /// Says whether a CSV's first row of `0,1,2,...` is a header, as pandas writes one, or data.
    /// Default: such a file is refused.
    #[must_use]
    pub fn header(self, is_header: bool) -> Self {
        Self { header: Some(is_header), ..self }
    }

    /// Reads the map [in cells](crate::Map::in_cells), so that its coordinate system needs no
    /// measuring, and is never refused. Default: no.
    #[must_use]
    pub fn cells(self, cells: bool) -> Self {
        Self { cells, ..self }
    }

    pub(crate) fn bounds(&self) -> Option<Bounds> {
        self.window.map(|edges| Bounds {
            edges,
            are_degrees: self.coordinates == Some(Coordinates::Degrees),
        })
    }

    pub(crate) fn check(&self, format: Format) -> Result<(), Error> {
        if self.window.is_some_and(|it| !(it.iter().all(|edge| edge.is_finite()) && it[1] <= it[3]))
        {
            let cause = message!(
                "{window} must be finite, with its south below its north",
                window = setting::WINDOW
            );
            return Err(Error::new(cause).remedy("give west, south, east and north, in that order"));
        }
        let is_raster = matches!(format, Format::Esri | Format::GeoTiff);
        let has_legend = is_raster
            || matches!(format, Format::Text | Format::Csv | Format::MovingAi | Format::Tiled);
        let misfit = match format {
            _ if !self.legend.is_empty() && !has_legend => {
                message!(
                    "{legend} is for text, CSV, Moving AI, Tiled, ESRI and GeoTIFF maps",
                    legend = setting::LEGEND
                )
            }
            _ if self.case.is_some() && !format.is_contest() => {
                message!("{case} is for the formats of contest problems", case = setting::CASE)
            }
            _ if self.unknown.is_some() && !matches!(format, Format::Ros | Format::Image) => {
                message!("{unknown} is for ROS maps and pictures", unknown = setting::UNKNOWN)
            }
            _ if self.layer.is_some() && format != Format::Tiled => {
                message!("{layer} is for Tiled maps", layer = setting::LAYER)
            }
            _ if self.band.is_some() && format != Format::GeoTiff => {
                message!("{band} is for GeoTIFF maps", band = setting::BAND)
            }
            _ if self.coordinates.is_some() && !is_raster => {
                message!(
                    "{coordinates} is for ESRI and GeoTIFF maps",
                    coordinates = setting::COORDINATES
                )
            }
            _ if self.window.is_some() && !is_raster => {
                message!("{window} is for ESRI and GeoTIFF maps", window = setting::WINDOW)
            }
            _ => return Ok(()),
        };
        Err(Error::new(message!("{misfit}, and this one is read as {format}", misfit, format))
            .remedy(message!("drop it, or give {format}", format = setting::FORMAT)))
    }
}

/// What the unknown cells of a ROS map are. It prints as, and parses from, `wall` or `free`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Unknown {
    /// Walls, to the radius too.
    Wall,
    /// Open at cost 1.
    Free,
}

impl fmt::Display for Unknown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Wall => "wall",
            Self::Free => "free",
        })
    }
}

impl FromStr for Unknown {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self, Error> {
        match word {
            "wall" => Ok(Self::Wall),
            "free" => Ok(Self::Free),
            _ => Err(Error::new(message!(
                "unknown must be wall or free, not {word}",
                word = quoted(word)
            ))),
        }
    }
}

/// What a raster's coordinates are. It prints as, and parses from, `planar` or `degrees`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Coordinates {
    /// Lengths on a plane.
    Planar,
    /// Longitude and latitude. Lengths are then metres on WGS 84.
    Degrees,
}

impl fmt::Display for Coordinates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Planar => "planar",
            Self::Degrees => "degrees",
        })
    }
}

impl FromStr for Coordinates {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self, Error> {
        match word {
            "planar" => Ok(Self::Planar),
            "degrees" => Ok(Self::Degrees),
            _ => Err(Error::new(message!(
                "coordinates must be planar or degrees, not {word}",
                word = quoted(word)
            ))),
        }
    }
}
