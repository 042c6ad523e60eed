use std::time::Duration;

use smallvec::{SmallVec, smallvec};

use super::vias::PerVia;
use crate::frontier::{Cancel, Clock, Instant, Watch};
use crate::model::Cell;
use crate::solve::deadline::Allowance;

/// One traveller's question: where from, where to, and with how much in hand.
///
/// A question ignores what has no bearing on its answer: a field has no goals, and a cost has no
/// waypoints. It refuses a setting that it cannot honour, such as a gap or vias on a field.
///
/// ```
/// use ignatius::Query;
///
/// let errand = Query::new((0, 0), (9, 9)).initial(25.0).end_safe(true);
/// let nearest_exit = Query::default().starts([(4, 4)]).goals([(0, 0), (9, 9)]);
/// # assert_ne!(errand, nearest_exit);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Query {
    pub(crate) starts: SmallVec<[Cell; 1]>,
    pub(crate) goals: SmallVec<[Cell; 1]>,
    pub(crate) within: f64,
    pub(crate) avoid: Vec<Cell>,
    pub(crate) vias: Vec<Cell>,
    pub(crate) via_times: PerVia,
    pub(crate) via_drains: PerVia,
    pub(crate) any_order: bool,
    pub(crate) fewest_turns: bool,
    pub(crate) waypoints: bool,
    pub(crate) initial: Option<f64>,
    pub(crate) reserve: Option<f64>,
    pub(crate) end_safe: bool,
    pub(crate) snap: f64,
    pub(crate) start_snap: Option<f64>,
    pub(crate) station_snap: f64,
    pub(crate) max_cost: Option<f64>,
    pub(crate) gap: f64,
    pub(crate) deadline: Option<Allowance>,
    pub(crate) time_limit: Option<Duration>,
    pub(crate) began: Option<Instant>,
    pub(crate) cancel: Option<Cancel>,
}

impl Query {
    /// From one cell to another.
    pub fn new(start: Cell, goal: Cell) -> Self {
        Self { starts: smallvec![start], goals: smallvec![goal], ..Self::default() }
    }

    /// Replaces the starts. A route may begin at any of them.
    #[must_use]
    pub fn starts(self, starts: impl IntoIterator<Item = Cell>) -> Self {
        Self { starts: starts.into_iter().collect(), ..self }
    }

    /// Replaces the goals. A route may end at any of them.
    #[must_use]
    pub fn goals(self, goals: impl IntoIterator<Item = Cell>) -> Self {
        Self { goals: goals.into_iter().collect(), ..self }
    }

    /// Makes a goal of each open cell whose centre is within this distance of a goal's, even of one that is closed.
    /// The distance is a straight line, through walls too. Default: 0.
    ///
    /// ```
    /// use ignatius::{Grid, Planner, Query, Rules};
    ///
    /// let planner = Planner::new(Grid::from_u8(1, 6, &[1, 1, 1, 1, 0, 0])?, Rules::new())?;
    /// let in_range = planner.route(&Query::new((0, 0), (0, 5)).within(3.0))?.unwrap();
    /// assert_eq!(in_range.path.last(), Some(&(0, 2)));
    /// # Ok::<(), ignatius::Error>(())
    /// ```
    #[must_use]
    pub fn within(self, within: f64) -> Self {
        Self { within, ..self }
    }

    /// Replaces the cells that are walls to this query alone. They are walls to a [size](field@crate::Rules::size),
    /// but not to the radius or inflation. A cell that a start covers is never avoided, so a unit can avoid all
    /// units, itself among them.
    ///
    /// The planner keeps a copy of its costs for each thread that has avoided cells at the same time as others.
    ///
    /// ```
    /// use ignatius::{Grid, Planner, Query, Rules};
    ///
    /// let planner = Planner::new(Grid::from_u8(2, 3, &[1; 6])?, Rules::new())?;
    /// let units = [(0, 0), (0, 1)];
    /// assert_eq!(planner.route_cost(&Query::new((0, 0), (0, 2)).avoid(units))?, Some(4.0));
    /// # Ok::<(), ignatius::Error>(())
    /// ```
    #[must_use]
    pub fn avoid(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { avoid: cells.into_iter().collect(), ..self }
    }

    /// Replaces the cells that a route must pass, in this order. It is the cheapest over the whole
    /// trip, so one part may be dearer to leave more of the budget for the next. Passing a goal
    /// early ends nothing.
    ///
    /// ```
    /// use ignatius::{Grid, Planner, Query, Rules};
    ///
    /// let planner = Planner::new(Grid::from_u8(1, 6, &[1; 6])?, Rules::new())?;
    /// let round = Query::new((0, 0), (0, 0)).via([(0, 2), (0, 1), (0, 5)]);
    /// let route = planner.route(&round)?.unwrap();
    /// assert_eq!((route.cost, route.vias), (12.0, vec![2, 3, 7]));
    /// assert_eq!(planner.route_cost(&round.any_order(true))?, Some(10.0));
    /// # Ok::<(), ignatius::Error>(())
    /// ```
    #[must_use]
    pub fn via(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { vias: cells.into_iter().collect(), ..self }
    }

    /// Makes each via a stop that adds this to the cost, even one that repeats. Unless told
    /// [otherwise](Self::via_drain), a stop drains what that time would. It comes before any refill at its cell,
    /// and may be made on any visit.
    ///
    /// ```
    /// use ignatius::{Grid, Planner, Query, Rules};
    ///
    /// let planner = Planner::new(Grid::from_u8(1, 3, &[1; 3])?, Rules::new().capacity(9.0))?;
    /// let route = planner.route(&Query::new((0, 0), (0, 2)).via([(0, 1)]).via_time(5.0))?.unwrap();
    /// assert_eq!((route.elapsed, route.left), (vec![0.0, 1.0, 7.0], Some(vec![9.0, 8.0, 2.0])));
    /// # Ok::<(), ignatius::Error>(())
    /// ```
    #[must_use]
    pub fn via_time(self, time: f64) -> Self {
        Self { via_times: PerVia::All(time), ..self }
    }

    /// The same with a time for each via.
    #[must_use]
    pub fn via_times(self, times: impl IntoIterator<Item = f64>) -> Self {
        Self { via_times: PerVia::Each(times.into_iter().map(Some).collect()), ..self }
    }

    /// Makes each via a stop that drains this, after which the reserve must be left. On a station it drains
    /// nothing.
    #[must_use]
    pub fn via_drain(self, drain: f64) -> Self {
        Self { via_drains: PerVia::All(drain), ..self }
    }

    /// The same with a drain for each via. `None` is what its time would drain.
    #[must_use]
    pub fn via_drains(self, drains: impl IntoIterator<Item: Into<Option<f64>>>) -> Self {
        Self { via_drains: PerVia::Each(drains.into_iter().map(Into::into).collect()), ..self }
    }

    /// Whether the vias are passed in the cheapest order. There may then be up to 12 different ones, or 12
    /// stops. With a [deadline](Self::deadline) there may be 500, in an order that is good but not proven best.
    /// Default: no.
    #[must_use]
    pub fn any_order(self, any_order: bool) -> Self {
        Self { any_order, ..self }
    }

    /// Of the cheapest routes, takes one with the fewest turns. A turn is two successive steps that
    /// differ in direction, unless a via or a refill lies between them. A query with a gap refuses it.
    ///
    /// With a budget or vias, the route has the same cost and no more turns than without this. Where
    /// drain is in proportion to cost, it has the fewest between each two stops.
    ///
    /// ```
    /// use ignatius::{Grid, Planner, Query, Rules};
    ///
    /// let planner = Planner::new(Grid::from_u8(3, 3, &[1, 1, 0, 1, 1, 1, 1, 1, 1])?, Rules::new())?;
    /// let route = planner.route(&Query::new((0, 0), (2, 2)).fewest_turns(true))?.unwrap();
    /// assert_eq!(route.path, [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2)]);
    /// # Ok::<(), ignatius::Error>(())
    /// ```
    #[must_use]
    pub fn fewest_turns(self, fewest_turns: bool) -> Self {
        Self { fewest_turns, ..self }
    }

    /// Whether a route gets [`waypoints`](crate::Route::waypoints): its ends, vias and refills, and
    /// the cells that are needed between them to go in straight lines. Such a line touches no closed
    /// cell, and costs and drains no more than the steps that it replaces, or else it follows them.
    ///
    /// ```
    /// use ignatius::{Grid, Planner, Query, Rules};
    ///
    /// let planner = Planner::new(Grid::from_u8(5, 9, &[1; 45])?, Rules::new())?;
    /// let route = planner.route(&Query::new((0, 0), (4, 8)).waypoints(true))?.unwrap();
    /// assert_eq!(route.waypoints, Some(vec![0, 12]));
    /// # Ok::<(), ignatius::Error>(())
    /// ```
    #[must_use]
    pub fn waypoints(self, waypoints: bool) -> Self {
        Self { waypoints, ..self }
    }

    /// What the budget holds at the start. Default: the capacity.
    ///
    /// From below the reserve, a route goes first to a station that takes the least drain to reach, and refills
    /// there. It may use the reserve on that way alone, and goals and vias count only after it.
    ///
    /// ```
    /// use ignatius::{Grid, Planner, Query, Rules};
    ///
    /// let grid = Grid::from_u8(1, 4, &[1; 4])?.with_stations([(0, 0)])?;
    /// let planner = Planner::new(grid, Rules::new().capacity(9.0).reserve(3.0))?;
    /// let route = planner.route(&Query::new((0, 2), (0, 3)).initial(2.0))?.unwrap();
    /// assert_eq!(route.left, Some(vec![2.0, 1.0, 0.0, 8.0, 7.0, 6.0]));
    /// # Ok::<(), ignatius::Error>(())
    /// ```
    #[must_use]
    pub fn initial(self, initial: f64) -> Self {
        Self { initial: Some(initial), ..self }
    }

    /// What must be left after every step of this query. Default: the [rules'](crate::Rules::reserve).
    #[must_use]
    pub fn reserve(self, reserve: f64) -> Self {
        Self { reserve: Some(reserve), ..self }
    }

    /// Whether a goal counts only with enough left to go on to a station. Default: no.
    #[must_use]
    pub fn end_safe(self, end_safe: bool) -> Self {
        Self { end_safe, ..self }
    }

    /// Moves each closed start, goal, via and station to the nearest open cell within this distance.
    /// A cell that only the [radius](crate::Rules::radius) closes moves to one that no wall hides
    /// from it.
    #[must_use]
    pub fn snap(self, snap: f64) -> Self {
        Self { snap, station_snap: snap, ..self }
    }

    /// The same for the starts alone, in place of [`snap`](Self::snap) for them.
    #[must_use]
    pub fn snap_start(self, snap: f64) -> Self {
        Self { start_snap: Some(snap), ..self }
    }

    #[inline]
    pub(super) fn snap_of_starts(&self) -> f64 {
        self.start_snap.unwrap_or(self.snap)
    }

    /// Moves only the stations, for ends that [`Planner::snap_all`](crate::Planner::snap_all) has
    /// moved already.
    #[doc(hidden)]
    #[must_use]
    pub fn snap_stations(self, snap: f64) -> Self {
        Self { snap: 0.0, station_snap: snap, ..self }
    }

    /// Counts the [time limit](Self::time_limit) from a moment before the call.
    #[doc(hidden)]
    #[must_use]
    pub fn began(self, began: Instant) -> Self {
        Self { began: Some(began), ..self }
    }

    /// Starts the clock, unless it runs already.
    #[inline]
    pub(super) fn watch(&self) -> Watch<'_> {
        let clock = |limit| Clock { began: self.began.unwrap_or_else(Instant::now), limit };
        Watch { clock: self.time_limit.map(clock), ..Watch::new(None, self.cancel.as_ref()) }
    }

    /// Keeps a search small: what costs more, refills included, is not looked for. Such cells of a
    /// field are infinite, and such a route is none, for the reason
    /// [`MaxCost`](crate::Reason::MaxCost). A reach and a query with a gap refuse it.
    #[must_use]
    pub fn max_cost(self, max_cost: f64) -> Self {
        Self { max_cost: Some(max_cost), ..self }
    }

    /// Accepts a route that costs up to 1 + `gap` times its [`lower_bound`](crate::Route). Where
    /// the cheap ground is the draining ground, that can be far quicker than finding the cheapest.
    /// "No route" stays exact. Default: 0, for a cheapest route.
    ///
    /// ```
    /// use ignatius::{Grid, Planner, Query, Rules};
    ///
    /// let planner = Planner::new(Grid::from_u8(8, 8, &[1; 64])?, Rules::new().capacity(20.0))?;
    /// let route = planner.route(&Query::new((0, 0), (7, 7)).gap(0.01))?.unwrap();
    /// assert!(route.cost <= 1.01 * route.lower_bound.unwrap());
    /// # Ok::<(), ignatius::Error>(())
    /// ```
    #[must_use]
    pub fn gap(self, gap: f64) -> Self {
        Self { gap, ..self }
    }

    /// After so long, gives the best legal answer so far, with its [`lower_bound`](crate::Route), or
    /// the [`lower_bounds`](crate::Field::lower_bounds) of a field or a matrix. If there is none yet, it
    /// goes on until the first, so zero asks for the first. "No route" stays exact. A query with a max
    /// cost or the fewest turns refuses it.
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// use ignatius::{Grid, Planner, Query, Rules};
    ///
    /// let planner = Planner::new(Grid::from_u8(8, 8, &[1; 64])?, Rules::new().capacity(20.0))?;
    /// let route = planner.route(&Query::new((0, 0), (7, 7)).deadline(Duration::ZERO))?.unwrap();
    /// assert_eq!((route.cost, route.lower_bound), (14.0, Some(14.0)));
    /// # Ok::<(), ignatius::Error>(())
    /// ```
    #[must_use]
    pub fn deadline(self, deadline: Duration) -> Self {
        Self { deadline: Some(Allowance::Time(deadline)), ..self }
    }

    /// Ends a call that takes longer on the clock with [`Error::TimeLimit`](crate::Error), soon
    /// after the limit. The planner is as good as before.
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// use ignatius::{Error, Grid, Planner, Query, Rules};
    ///
    /// let planner = Planner::new(Grid::from_u8(8, 8, &[1; 64])?, Rules::new())?;
    /// let hurried = Query::new((0, 0), (7, 7)).time_limit(Duration::ZERO);
    /// assert!(matches!(planner.route(&hurried), Err(Error::TimeLimit { .. })));
    /// # Ok::<(), ignatius::Error>(())
    /// ```
    #[must_use]
    pub fn time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit: Some(time_limit), ..self }
    }

    /// Lets another thread end a call, as promptly as a time limit does.
    #[must_use]
    pub fn cancel(self, cancel: &Cancel) -> Self {
        Self { cancel: Some(cancel.clone()), ..self }
    }
}
