//! Several maps as one, and the floor that each cell of it is on.

use ignatius::{Cell, Grid, Message, Point, Window, message};

use crate::doubt::Doubt;
use crate::error::{Error, within};
use crate::frame::Frame;
use crate::map::{Map, locate};
use crate::setting;

/// One of the maps that a [stack](Map::stack) is made of.
#[derive(Clone, Debug)]
pub struct Floor {
    /// Its cells in the stack's grid.
    pub window: Window,
    /// For cells as its own map counts them.
    pub frame: Option<Frame>,
    pub(crate) doubts: Vec<Doubt>,
}

/// A cell as a user knows it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Location {
    /// From 0. `None` on a map without floors.
    pub floor: Option<usize>,
    /// The row and the column on that floor.
    pub cell: Cell,
    /// Its `[x, y]`, on a map with a frame.
    pub point: Option<[f64; 2]>,
}

impl Floor {
    /// For a panel of a stacked grid.
    pub fn new(window: Window, frame: Option<Frame>) -> Self {
        Self { window, frame, doubts: Vec::new() }
    }

    /// A cell of its own map, in the stack's grid.
    pub fn stacked(&self, (row, col): Cell) -> Cell {
        (self.window.rows.start + row, col)
    }
}

impl Map {
    /// One map with these as its floors, numbered from 0. Only [links](ignatius::Link) join them, and no
    /// radius, inflation, snapping or nearness reaches from one to another. It has the first one's rules.
    ///
    /// The floors lie apart in one grid, whose cells are what a planner takes and gives.
    /// [`cell_on`](Self::cell_on) and [`location`](Self::location) translate.
    ///
    /// ```
    /// use ignatius::{Link, Planner, Query};
    /// use ignatius_maps::{Map, Options};
    ///
    /// let floor = |text: &str| Map::read(text.as_bytes(), &Options::new());
    /// let house = Map::stack([floor("S..")?, floor("G..")?])?;
    /// let stairs = Link::new(house.cell_on(0, [0.0, 2.0])?, house.cell_on(1, [0.0, 2.0])?, 5.0);
    /// let planner = Planner::new(house.grid.clone().with_links([stairs])?, house.rules.clone())?;
    /// let route = planner.route(&Query::new(house.starts[0], house.goals[0]))?.unwrap();
    /// let end = house.location(route.path[5]);
    /// assert_eq!((route.cost, end.floor, end.cell), (9.0, Some(1), (0, 0)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there is no map, if their cells differ in size, if only some have heights, or if one is in degrees
    /// or has floors itself.
    pub fn stack(maps: impl IntoIterator<Item = Self>) -> Result<Self, Error> {
        let maps = Vec::from_iter(maps);
        let ground = maps.first().ok_or_else(|| Error::new("a stack needs at least one floor"))?;
        for (number, map) in maps.iter().enumerate() {
            map.check_as_floor(number, ground)?;
        }
        let grid = Grid::stack(&Vec::from_iter(maps.iter().map(|map| map.grid.clone())))?;
        let mut stack = Self {
            frame: ground.frame.clone(),
            format: ground.format,
            header: ground.header,
            ..Self::new(grid.clone(), ground.rules.clone())
        };
        for (number, (map, window)) in maps.into_iter().zip(grid.panels()).enumerate() {
            let floor = Floor { window: window.clone(), frame: map.frame, doubts: map.doubts };
            stack.starts.extend(map.starts.into_iter().map(|cell| floor.stacked(cell)));
            stack.goals.extend(map.goals.into_iter().map(|cell| floor.stacked(cell)));
            stack =
                stack.with_warnings(map.remarks.iter().map(|it| within(floor_name(number), it)));
            stack.files.extend(map.files);
            stack.floors.push(floor);
        }
        Ok(stack)
    }

    fn check_as_floor(&self, number: usize, ground: &Self) -> Result<(), Error> {
        let sides = |map: &Self| {
            [map.rules.cell_size, map.rules.cell_height.unwrap_or(map.rules.cell_size)]
        };
        let cells = |map: &Self| match (sides(map), map.rules.geodesy.unit) {
            ([1.0, 1.0], _) if map.frame.is_none() => "cells with no world units".into(),
            ([width, height], 1.0) => message!("cells of {width} by {height}", width, height),
            ([width, height], unit) => {
                message!("cells of {width} by {height}, in units of {unit} m", width, height, unit)
            }
        };
        let is_near = |a: f64, b: f64| (a - b).abs() <= 1e-9 * a;
        let are_alike = self.frame.is_some() == ground.frame.is_some()
            && is_near(self.rules.geodesy.unit, ground.rules.geodesy.unit)
            && (0..2).all(|axis| is_near(sides(self)[axis], sides(ground)[axis]));
        if !self.grid.panels().is_empty() {
            Err(Error::new(message!("floor {number} has floors itself", number))
                .remedy("stack them all at once"))
        } else if self.rules.south_latitude.is_some() {
            let cause = message!(
                "{floors} cannot go with a map in degrees or Mercator, as floor {number} is",
                floors = setting::FLOOR,
                number
            );
            Err(Error::new(cause).remedy("project it first"))
        } else if !are_alike {
            let cause = message!(
                "floor {number} has {cells}, but floor 0 has {other}",
                number,
                cells = cells(self),
                other = cells(ground)
            );
            Err(Error::new(cause).remedy("give all floors cells of the same size"))
        } else {
            Ok(())
        }
    }

    /// Like [`cell`](Self::cell), on one floor of a [stack](Self::stack).
    ///
    /// # Errors
    /// As for [`cell`](Self::cell), or if there is no such floor.
    pub fn cell_on(&self, floor: usize, position: [f64; 2]) -> Result<Cell, Error> {
        self.locate_on(floor as f64, position).map(|point| point.cell)
    }

    /// Where a cell of the grid is, as a user would say it.
    pub fn location(&self, cell: Cell) -> Location {
        self.location_of(cell.into())
    }

    /// The same for any point of a cell.
    #[doc(hidden)]
    pub fn location_of(&self, point: Point) -> Location {
        let Some((number, floor)) = self.floor_of(point.cell) else {
            let position = self.frame.as_ref().map(|frame| frame.position(point));
            return Location { floor: None, cell: point.cell, point: position };
        };
        let cell = (point.cell.0 - floor.window.rows.start, point.cell.1);
        let position = floor.frame.as_ref().map(|frame| frame.position(Point { cell, ..point }));
        Location { floor: Some(number), cell, point: position }
    }

    /// The last floor that begins at or above a cell's row.
    pub(crate) fn floor_of(&self, (row, _): Cell) -> Option<(usize, &Floor)> {
        let number =
            self.floors.partition_point(|floor| floor.window.rows.start <= row).checked_sub(1)?;
        Some((number, &self.floors[number]))
    }

    pub(crate) fn check_floor(&self, floor: f64) -> Result<(), Error> {
        let count = self.floors.len().max(1);
        if floor.fract() != 0.0 || !(0.0..count as f64).contains(&floor) {
            let floors = match count {
                1 => "the map has only floor 0".into(),
                _ => message!("the floors are 0 to {last}", last = count - 1),
            };
            return Err(Error::new(message!(
                "floor {floor} does not exist: {floors}",
                floor,
                floors
            )));
        }
        Ok(())
    }

    #[doc(hidden)]
    pub fn locate_on(&self, floor: f64, position: [f64; 2]) -> Result<Point, Error> {
        self.check_floor(floor)?;
        let Some(own) = self.floors.get(floor as usize) else {
            let located =
                locate(self.frame.as_ref(), self.grid.shape(), position, "the map".into());
            return located.map_err(|error| self.if_lon_lat(error, position));
        };
        let shape = own.window.shape();
        let point = locate(own.frame.as_ref(), shape, position, floor_name(floor as usize))?;
        Ok(Point { cell: own.stacked(point.cell), ..point })
    }
}

fn floor_name(number: usize) -> Message {
    message!("floor {number}", number)
}
