use std::path::PathBuf;

use ignatius::{
    Cell, Geodesy, Grid, Message, Planner, Point, Query, Rules, Timing, memory, message,
};

use crate::crop::Crop;
use crate::crs::Kind;
use crate::doubt::Doubt;
use crate::error::Error;
use crate::floors::Floor;
use crate::format::Format;
use crate::frame::Frame;
use crate::georef::Georef;
use crate::setting;
use crate::unsettled::Unsettled;

/// A grid, with all else that its file says.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Map {
    /// The cells: their costs, drains, heights, arrows, stations and links.
    pub grid: Grid,
    /// The starts that the file marks; often none.
    pub starts: Vec<Cell>,
    /// The goals that the file marks; often none.
    pub goals: Vec<Cell>,
    /// The rules that are usual for the format, with the cell size of a map in world units.
    pub rules: Rules,
    /// Where the grid lies in the world, for ROS maps and georeferenced rasters. With floors, it is
    /// floor 0's.
    pub frame: Option<Frame>,
    /// What was read, but may not be what the file's author meant.
    pub warnings: Vec<String>,
    /// The warnings as data.
    #[doc(hidden)]
    pub remarks: Vec<Message>,
    /// The format that the map was read as.
    pub format: Format,
    /// The files that it was read from: its own, a ROS map's image, side files, masks, heights and shapes.
    #[doc(hidden)]
    pub files: Vec<PathBuf>,
    /// The frame and any coordinate system, which stay for output when the map is used in cells.
    #[doc(hidden)]
    pub georef: Option<Georef>,
    #[doc(hidden)]
    pub doubts: Vec<Doubt>,
    /// Empty unless it is a stack.
    #[doc(hidden)]
    pub floors: Vec<Floor>,
    pub(crate) header: Header,
    /// If it is a window of a raster.
    pub(crate) crop: Option<Crop>,
    /// Empty once it has been read.
    pub(crate) unsettled: Unsettled,
}

/// Whether a CSV's first row `0,1,2,...` is a header, for the files that go with a map.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Header {
    /// What the user says.
    pub said: Option<bool>,
    /// Whether the map itself has such a row, which is then why the user said so.
    pub is_for_the_map: bool,
}

impl Map {
    /// A map with no ends and no frame.
    #[doc(hidden)]
    pub fn new(grid: Grid, rules: Rules) -> Self {
        Self {
            grid,
            starts: Vec::new(),
            goals: Vec::new(),
            rules,
            frame: None,
            warnings: Vec::new(),
            remarks: Vec::new(),
            format: Format::Text,
            files: Vec::new(),
            georef: None,
            doubts: Vec::new(),
            floors: Vec::new(),
            header: Header::default(),
            crop: None,
            unsettled: Unsettled::default(),
        }
    }

    #[doc(hidden)]
    pub fn warn(&mut self, warning: impl Into<Message>) {
        let warning = warning.into();
        self.warnings.push(warning.to_string());
        self.remarks.push(warning);
    }

    pub(crate) fn with_warnings(mut self, warnings: impl IntoIterator<Item = Message>) -> Self {
        warnings.into_iter().for_each(|warning| self.warn(warning));
        self
    }

    /// Leaves world units: positions become `row,col`, and a straight step is 1 long. It lifts
    /// degrees and unequal sides. Any heights stay as they are, so their slopes change.
    #[must_use]
    pub fn in_cells(mut self) -> Self {
        self.rules.geodesy = Geodesy::default();
        (self.rules.cell_height, self.rules.south_latitude) = (None, None);
        self.floors.iter_mut().for_each(|floor| floor.frame = None);
        Self { frame: None, rules: self.rules.cell_size(1.0), ..self }
    }

    /// The cell at a position as a user gives it: `[x, y]` on a map with a frame, and else
    /// `[row, col]`.
    ///
    /// # Errors
    /// If the position is outside the map, or a row or a column is not whole.
    pub fn cell(&self, position: [f64; 2]) -> Result<Cell, Error> {
        self.locate(position).map(|point| point.cell)
    }

    /// Like [`cell`](Self::cell), but if a planner has that cell closed, the open one whose centre is
    /// nearest to the position itself. `None` if none is within `distance`.
    ///
    /// ```
    /// use ignatius::Planner;
    /// use ignatius_maps::{Format, Map, Options};
    ///
    /// let raster = "ncols 3\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 -9999 1";
    /// let map = Map::read(raster.as_bytes(), &Options::new().format(Format::Esri))?;
    /// let planner = Planner::new(map.grid.clone(), map.rules.clone())?;
    /// assert_eq!(map.snap(&planner, [1.8, 0.5], 1.0)?, Some((0, 2)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`cell`](Self::cell), or if the distance is negative.
    pub fn snap(
        &self,
        planner: &Planner,
        position: [f64; 2],
        distance: f64,
    ) -> Result<Option<Cell>, Error> {
        Ok(planner.snap_all(&[self.locate(position)?], distance, &Query::default())?[0])
    }

    /// Whether its x is a longitude, even if it is used in cells.
    pub(crate) fn is_in_degrees(&self) -> bool {
        let kind = self.georef.as_ref().and_then(Georef::kind);
        self.frame.as_ref().map_or(kind == Some(Kind::Geographic), Frame::in_degrees)
    }

    /// Gives another remedy for a position off a projected map that could be in degrees.
    pub(crate) fn if_lon_lat(&self, error: Error, [x, y]: [f64; 2]) -> Error {
        let is_projected = self.georef.as_ref().and_then(Georef::kind) == Some(Kind::Projected);
        if self.frame.is_some() && is_projected && x.abs() <= 180.0 && y.abs() <= 90.0 {
            error.remedy(message!(
                "give longitude and latitude as GeoJSON, or in a table with the header lon,lat, and row,col with {cells}",
                cells = setting::CELLS
            ))
        } else {
            error
        }
    }

    /// That of the raster, if it is a window of one.
    pub(crate) fn whole_shape(&self) -> (usize, usize) {
        self.crop.as_ref().map_or(self.grid.shape(), |crop| crop.whole)
    }

    /// For a change that would copy a grid that is shared. The result must be put back.
    pub(crate) fn take_grid(&mut self) -> Grid {
        std::mem::replace(&mut self.grid, Grid::from_u8(1, 1, &[1]).expect("one cell"))
    }

    /// Row by row.
    pub(crate) fn cells(&self) -> impl ExactSizeIterator<Item = Cell> + use<> {
        let (rows, cols) = self.grid.shape();
        (0..rows * cols).map(move |at| (at / cols, at % cols))
    }

    pub(crate) fn timings(&self) -> Result<Vec<Timing>, Error> {
        Ok(memory::collect(self.cells().map(|cell| self.grid.timing(cell)))?)
    }

    /// What to tell a user who may not expect a cell to be a wall.
    #[doc(hidden)]
    pub fn doubt(&self, cell: Cell) -> Option<&Message> {
        let (doubts, cols) = match self.floor_of(cell) {
            Some((_, floor)) => (&floor.doubts, floor.window.cols.len()),
            None => (&self.doubts, self.grid.shape().1),
        };
        let (row, col) = self.location(cell).cell;
        doubts
            .iter()
            .find(|doubt| doubt.cells.contains(row * cols + col))
            .map(|doubt| &doubt.advice)
    }

    #[doc(hidden)]
    pub fn locate(&self, position: [f64; 2]) -> Result<Point, Error> {
        self.locate_on(0.0, position)
    }
}

/// On a map or a floor, which an error calls by `name`.
pub(crate) fn locate(
    frame: Option<&Frame>,
    (rows, cols): (usize, usize),
    [a, b]: [f64; 2],
    name: Message,
) -> Result<Point, Error> {
    let outside = |extent: Message| {
        Error::new(message!("{a},{b} is outside {name}, {extent}", a, b, name = &name, extent))
    };
    if let Some(frame) = frame {
        return frame.locate([a, b]).ok_or_else(|| {
            outside(message!("where {extent}", extent = frame.extent())).remedy(message!(
                "positions on this map are x,y in its own units, or row,col with {cells}",
                cells = setting::CELLS
            ))
        });
    }
    if a.fract() != 0.0 || b.fract() != 0.0 {
        Err(Error::new(message!("{a},{b} is no cell", a, b))
            .remedy("positions on this map are row,col in whole numbers"))
    } else if (0.0..rows as f64).contains(&a) && (0.0..cols as f64).contains(&b) {
        Ok(Point::from((a as usize, b as usize)))
    } else {
        Err(outside(message!(
            "whose rows are 0 to {last_row} and columns 0 to {last_col}",
            last_row = rows - 1,
            last_col = cols - 1
        )))
    }
}
