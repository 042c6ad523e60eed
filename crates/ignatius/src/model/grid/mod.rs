//! The map itself: costs, drains, heights, arrows, stations and links, with no rules attached.

mod bits;
mod costs;
mod edit;
mod ground;
mod layers;
mod layout;
mod link;
mod stack;
mod timing;
mod window;

use std::fmt;
use std::sync::Arc;

pub(crate) use bits::{Bits, runs_down, runs_up};
pub(crate) use costs::{Costs, Spread, open_bits};
pub use edit::Edit;
pub(crate) use ground::Ground;
pub(crate) use layers::Layers;
pub(crate) use layout::{Index, Layout};
pub use link::Link;
pub use timing::Timing;
pub use window::Window;

use super::{Cell, Error, OneWay, OutOfMemory, Point, memory, require, require_amount};

/// A rectangle of cells, each a wall or open at some cost. Clones share their memory until one is
/// edited.
///
/// ```
/// use ignatius::Grid;
///
/// let grid = Grid::new(2, 2, &[1.0, 2.5, f64::INFINITY, 1.0])?.with_stations([(1, 1)])?;
/// assert_eq!(grid.cost((0, 1)), Some(2.5));
/// assert_eq!(grid.cost((1, 0)), None);
/// # Ok::<(), ignatius::Error>(())
/// ```
#[derive(Clone)]
pub struct Grid {
    pub(crate) layers: Arc<Layers>,
    /// Apart from the layers, so that replacing them copies no cell.
    links: Option<Arc<Vec<Link>>>,
}

impl Grid {
    /// The most cells that a grid can have, in any shape.
    pub const MAX_CELLS: usize = 1 << 30;

    /// Makes a grid from its costs, row by row. Zero or less, infinity and NaN are walls.
    ///
    /// # Errors
    /// If there are no cells or too many, or not one cost for each.
    pub fn new(rows: usize, cols: usize, costs: &[f64]) -> Result<Self, Error> {
        let layout = Layout::new(rows, cols)?;
        Ok(Self::from_costs(layout, Costs::new(&layout, costs)?))
    }

    /// Like [`new`](Self::new), from small whole costs. Zero is a wall.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn from_u8(rows: usize, cols: usize, costs: &[u8]) -> Result<Self, Error> {
        let layout = Layout::new(rows, cols)?;
        Ok(Self::from_costs(layout, Costs::Bytes(layout.pad(costs, 0, |cost| cost)?)))
    }

    fn from_costs(layout: Layout, costs: Costs) -> Self {
        Self::from_layers(Layers::new(layout, Ground::new(costs)))
    }

    fn from_layers(layers: Layers) -> Self {
        Self { layers: Arc::new(layers), links: None }
    }

    /// Replaces the links.
    ///
    /// # Errors
    /// If an end lies outside the grid, or a cost or a drain is negative or not finite.
    pub fn with_links(self, links: impl IntoIterator<Item = Link>) -> Result<Self, Error> {
        let mut checked = Vec::new();
        for link in links {
            self.layers.layout.checked_index("a link's end", link.from)?;
            self.layers.layout.checked_index("a link's end", link.to)?;
            require_amount("a link's cost", link.cost)?;
            require_amount("a link's drain", link.drain.unwrap_or(0.0))?;
            memory::push(&mut checked, link)?;
        }
        let count = checked.len();
        require(count <= Self::MAX_CELLS, "the number of links", count as f64, "at most 2^30")?;
        Ok(Self { links: (count > 0).then(|| Arc::new(checked)), ..self })
    }

    /// The links, in the order given.
    pub fn links(&self) -> &[Link] {
        self.links.as_ref().map_or(&[], |links| links)
    }

    /// Adds stations, where a budget is refilled.
    ///
    /// # Errors
    /// If one lies outside the grid.
    pub fn with_stations(self, cells: impl IntoIterator<Item = Cell>) -> Result<Self, Error> {
        self.with_stations_at(cells.into_iter().map(Point::from))
    }

    /// The same for stations that need not be at their cells' centres.
    #[doc(hidden)]
    pub fn with_stations_at(
        mut self,
        points: impl IntoIterator<Item = Point>,
    ) -> Result<Self, Error> {
        let mut points = points.into_iter().peekable();
        if points.peek().is_some() {
            let layers = self.own_layers()?;
            layers.stations.reserve(layers.layout.len())?;
            for Point { cell, offset } in points {
                let at = layers.layout.checked_index("station", cell)?;
                layers.stations.set(at, true);
                if offset != [0.0; 2] {
                    layers.station_offsets.insert(at, offset);
                }
            }
        }
        Ok(self)
    }

    /// The stations as they were given, row by row.
    #[doc(hidden)]
    pub fn station_points(&self) -> impl Iterator<Item = Point> {
        let Layers { layout, stations, station_offsets, .. } = &*self.layers;
        let offset = |at| station_offsets.get(&at).copied().unwrap_or_default();
        stations.iter().map(move |at| Point { cell: layout.cell(at), offset: offset(at) })
    }

    /// Gives every cell a drain of its own, row by row. A step then drains the entered cell's
    /// value times its length, whatever [`Rules::drain`](crate::Rules) says.
    ///
    /// # Errors
    /// If there is not one drain for each cell, or one is negative or not finite.
    pub fn with_drain_map(mut self, drains: &[f64]) -> Result<Self, Error> {
        drains.iter().try_for_each(|&drain| require_amount("a drain", drain))?;
        let layers = self.own_layers()?;
        layers.drains = layers.layout.pad(drains, f64::NAN, f64::abs)?;
        layers.drain_spread = Spread::of(drains.iter().map(|drain| drain.abs()));
        layers.drains_everywhere = true;
        Ok(self)
    }

    /// Gives every cell a height, row by row, in the unit of length. A cell whose height is NaN or
    /// infinite is a wall, and stays one whatever an edit says.
    ///
    /// ```
    /// use ignatius::{Grid, Planner, Query, Rules, SlopeCost};
    ///
    /// let hill = Grid::from_u8(1, 3, &[1; 3])?.with_elevation(&[0.0, 0.5, 0.0])?;
    /// let bike = Rules::new().slope_cost(SlopeCost::None).capacity(9.0).climb_drain(10.0);
    /// let route = Planner::new(hill, bike)?.route(&Query::new((0, 0), (0, 2)))?.unwrap();
    /// assert_eq!(route.left, Some(vec![9.0, 3.0, 2.0]));
    /// # Ok::<(), ignatius::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there is not one height for each cell, or one is past 1e100.
    pub fn with_elevation(mut self, heights: &[f64]) -> Result<Self, Error> {
        let mut known = heights.iter().filter(|height| height.is_finite());
        known.try_for_each(|&height| {
            require(height.abs() <= 1e100, "a height", height, "at most 1e100")
        })?;
        let layers = self.own_layers()?;
        let finite = |height: f64| if height.is_finite() { height } else { f64::NAN };
        layers.heights = layers.layout.pad(heights, f64::NAN, finite)?;
        layers.close_fixed_walls();
        Ok(self)
    }

    /// This grid's other layers, with the costs of another of its shape.
    #[doc(hidden)]
    pub fn with_costs_of(mut self, other: &Self) -> Result<Self, Error> {
        assert_eq!(self.shape(), other.shape());
        let layers = self.own_layers()?;
        layers.ground = other.layers.ground.try_clone()?;
        layers.timings.iter_mut().for_each(|timing| timing.has_speed = false);
        layers.close_fixed_walls();
        Ok(self)
    }

    /// Turns the open cells that a mask closes into keep-out walls.
    #[doc(hidden)]
    pub fn with_keepout(mut self, closes: impl Fn(Cell) -> bool) -> Result<Self, Error> {
        let Layers { layout, ground, keepout, .. } = self.own_layers()?;
        keepout.reserve(layout.len())?;
        for cell in (0..layout.rows).flat_map(|row| (0..layout.cols).map(move |col| (row, col))) {
            let at = layout.index(cell);
            if closes(cell) && ground.costs.is_open(at) {
                ground.set(at, 0.0);
                keepout.set(at, true);
            }
        }
        Ok(self)
    }

    #[doc(hidden)]
    pub fn is_keepout(&self, cell: Cell) -> bool {
        self.index(cell).is_some_and(|at| self.layers.keepout.contains(at))
    }

    #[doc(hidden)]
    pub fn has_keepout(&self) -> bool {
        self.layers.keepout.count() > 0
    }

    /// Lets a cell drain as the rules say.
    #[doc(hidden)]
    pub fn clear_drain(&mut self, cell: Cell) -> Result<(), Error> {
        if self.drain(cell).is_some() {
            let layers = self.own_layers()?;
            (layers.drains[layers.layout.index(cell)], layers.drains_everywhere) =
                (f64::NAN, false);
        }
        Ok(())
    }

    /// Changes one cell of this grid, and not of its clones.
    ///
    /// # Errors
    /// If the cell lies outside the grid, or the drain is negative or not finite.
    pub fn set_cell(&mut self, cell: Cell, edit: Edit) -> Result<(), Error> {
        self.set_cells(&[(cell, edit)])
    }

    /// Makes all the edits, in order, or none.
    ///
    /// # Errors
    /// As for [`set_cell`](Self::set_cell).
    pub fn set_cells(&mut self, edits: &[(Cell, Edit)]) -> Result<(), Error> {
        let layers = self.ready_for(edits)?;
        edits.iter().for_each(|(cell, edit)| layers.apply(layers.layout.index(*cell), edit));
        Ok(())
    }

    /// Checks some edits, and returns the layers with room for them.
    pub(crate) fn ready_for(&mut self, edits: &[(Cell, Edit)]) -> Result<&mut Layers, Error> {
        for (cell, edit) in edits {
            self.layers.layout.checked_index("cell", *cell)?;
            edit.drain.map_or(Ok(()), |drain| require_amount("a drain", drain))?;
        }
        let layers = self.own_layers()?;
        edits.iter().try_for_each(|(_, edit)| layers.make_room_for(edit))?;
        Ok(layers)
    }

    /// The numbers of rows and columns.
    pub fn shape(&self) -> (usize, usize) {
        (self.layers.layout.rows, self.layers.layout.cols)
    }

    /// Refuses a cell that lies outside the grid.
    #[doc(hidden)]
    pub fn check_cell(&self, cell: Cell) -> Result<(), Error> {
        self.layers.layout.checked_index("cell", cell).map(drop)
    }

    /// What a cell costs; `None` for a wall, and outside the grid.
    #[inline]
    pub fn cost(&self, cell: Cell) -> Option<f64> {
        Some(self.layers.ground.costs.get(self.index(cell)?)).filter(|&cost| cost > 0.0)
    }

    /// A cell's own drain; `None` if it has none, and outside the grid.
    pub fn drain(&self, cell: Cell) -> Option<f64> {
        self.layers.drains.get(self.index(cell)?).copied().filter(|drain| !drain.is_nan())
    }

    /// A cell's height; `None` if it has none, and outside the grid.
    #[inline]
    pub fn elevation(&self, cell: Cell) -> Option<f64> {
        self.layers.heights.get(self.index(cell)?).copied().filter(|height| !height.is_nan())
    }

    /// A cell's arrow. There is none outside the grid.
    #[inline]
    pub fn one_way(&self, cell: Cell) -> OneWay {
        self.index(cell).and_then(|at| self.layers.arrows.get(at).copied()).unwrap_or_default()
    }

    #[doc(hidden)]
    pub fn has_elevation(&self) -> bool {
        !self.layers.heights.is_empty()
    }

    #[doc(hidden)]
    pub fn has_arrows(&self) -> bool {
        self.layers.arrow_count > 0
    }

    /// The stations, row by row, those on walls included.
    pub fn stations(&self) -> impl Iterator<Item = Cell> + Send + Sync + '_ {
        self.layers.stations.iter().map(|at| self.layers.layout.cell(at))
    }

    #[inline]
    pub(crate) fn index(&self, cell: Cell) -> Option<Index> {
        let layout = &self.layers.layout;
        (cell.0 < layout.rows && cell.1 < layout.cols).then(|| layout.index(cell))
    }

    #[inline]
    fn own_layers(&mut self) -> Result<&mut Layers, OutOfMemory> {
        memory::unshared(&mut self.layers, Layers::try_clone)
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grid").field("shape", &self.shape()).finish_non_exhaustive()
    }
}
