//! A case as a picture shows it.

use ignatius::{Cell, Planner, Route};
use ignatius_maps::Map;

use crate::{Error, Maze, Problem, planned};

/// A case's map and its best route, whatever its limit is.
pub struct View {
    /// With its ends.
    pub map: Map,
    /// That of the map.
    pub planner: Planner,
    /// `None` if there is none.
    pub route: Option<Route>,
    /// The symbols that the map does not show, such as keys.
    pub labels: Vec<(Cell, char)>,
}

impl Problem {
    /// A case as a picture shows it.
    pub fn view(&self, maze: &Maze) -> Result<View, Error> {
        (self.view)(self, maze)
    }

    /// For a problem whose mazes are maps.
    pub(crate) fn as_a_map(&self, maze: &Maze) -> Result<View, Error> {
        let mut map = self.syntax.map(maze)?;
        map.format = self.format.unwrap_or(map.format);
        let (planner, query) = planned(&map)?;
        View::new(map, planner.route(&query)?)
    }
}

impl View {
    pub(crate) fn new(map: Map, route: Option<Route>) -> Result<Self, Error> {
        let planner = Planner::new(map.grid.clone(), map.rules.clone())?;
        Ok(Self { map, planner, route, labels: Vec::new() })
    }

    /// Labels the cells of some symbols. `place` gives the map's cell for one of the maze.
    pub(crate) fn labelled(
        mut self,
        maze: &Maze,
        symbols: &[u8],
        place: impl Fn(&Map, Cell) -> Cell,
    ) -> Self {
        for &symbol in symbols {
            self.labels
                .extend(maze.find(symbol).map(|cell| (place(&self.map, cell), char::from(symbol))));
        }
        self
    }
}
