use super::costs;
use crate::model::OneWay;

/// A change to one cell. What it does not mention stays as it is.
///
/// ```
/// use ignatius::{Edit, Grid};
///
/// let mut grid = Grid::from_u8(1, 2, &[1, 1])?;
/// grid.set_cell((0, 1), Edit::new().cost(3.0).station(true))?;
/// assert_eq!((grid.cost((0, 1)), grid.stations().next()), (Some(3.0), Some((0, 1))));
/// # Ok::<(), ignatius::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Edit {
    pub(crate) cost: Option<f64>,
    pub(crate) drain: Option<f64>,
    pub(crate) station: Option<bool>,
    pub(crate) station_offset: [f64; 2],
    pub(crate) one_way: Option<OneWay>,
}

impl Edit {
    /// An edit that changes nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the cost. Zero or less, infinity and NaN make a wall.
    #[must_use]
    pub fn cost(self, cost: f64) -> Self {
        Self { cost: Some(costs::stored(cost)), ..self }
    }

    /// Gives the cell a drain of its own.
    #[must_use]
    pub fn drain(self, drain: f64) -> Self {
        Self { drain: Some(drain), ..self }
    }

    /// Adds or removes a station.
    #[must_use]
    pub fn station(self, station: bool) -> Self {
        Self { station: Some(station), ..self }
    }

    /// Says where in the cell its [station](Self::station) is, as a [`Point`](crate::Point) does.
    #[doc(hidden)]
    #[must_use]
    pub fn station_offset(self, station_offset: [f64; 2]) -> Self {
        Self { station_offset, ..self }
    }

    /// Gives the cell an arrow, or with [`OneWay::None`] takes it away.
    ///
    /// ```
    /// use ignatius::{Edit, Grid, OneWay, Planner, Query, Rules};
    ///
    /// let mut planner = Planner::new(Grid::from_u8(1, 3, &[1; 3])?, Rules::new())?;
    /// planner.set_cell((0, 1), Edit::new().one_way(OneWay::Right))?;
    /// assert_eq!(planner.route_cost(&Query::new((0, 0), (0, 2)))?, Some(2.0));
    /// assert_eq!(planner.route_cost(&Query::new((0, 2), (0, 0)))?, None);
    /// # Ok::<(), ignatius::Error>(())
    /// ```
    #[must_use]
    pub fn one_way(self, one_way: OneWay) -> Self {
        Self { one_way: Some(one_way), ..self }
    }

    pub(crate) fn changes_more_than_cost(&self) -> bool {
        *self != Self { cost: self.cost, ..Self::default() }
    }
}
