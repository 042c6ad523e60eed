//! Each rule's name, default and checks. The command and the libraries get them from here.

use std::f64::consts::SQRT_2;

use super::rule_value::{Rule, RuleValue};
use super::tolerance::SQUARE;
use super::{
    CutCorners, Drain, Error, Geodesy, Hex, Moves, SlopeCost, StepCost, UsualDrain, Wrap, require,
    require_amount,
};

const SECONDS_AN_HOUR: f64 = 3600.0;

/// Declares [`Rules`] from a line for each rule: its name, its type, what its setter takes if that
/// differs, its default, and what a message calls it if it needs a budget.
macro_rules! rules {
    ($(
        $(#[$doc:meta])*
        $name:ident: $type:ty $(as $given:ty)? = $default:expr $(, needs_budget $what:literal)?;
    )*) => {
        /// How a traveller moves, and the budget that it moves on.
        ///
        /// Each field has a method of the same name that sets it. [`Planner::new`](crate::Planner::new)
        /// checks the values.
        ///
        /// ```
        /// use ignatius::{Drain, Moves, Rules};
        ///
        /// let robot = Rules::new().moves(Moves::Eight).capacity(400.0).drain(Drain::Distance);
        /// assert_eq!(robot.capacity, Some(400.0));
        /// ```
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct Rules {
            $($(#[$doc])* pub $name: $type,)*
        }

        impl Default for Rules {
            fn default() -> Self {
                Self { $($name: $default,)* }
            }
        }

        impl Rules {
            $(rules!(@setter $name, $($given,)? $type);)*

            /// The same moves with the budget lifted: no capacity, and none of the rules that need one.
            #[must_use]
            pub fn without_budget(mut self) -> Self {
                self.capacity = None;
                $($(rules!(@if $what, self.$name = $default);)?)*
                self
            }

            /// Whether a rule means nothing without a capacity.
            #[doc(hidden)]
            pub fn needs_budget(name: &str) -> bool {
                $($(rules!(@if $what, if name == stringify!($name) { return true });)?)*
                // A map may say what steps drain though it has no budget, so lifting one keeps this.
                name == "drain"
            }

            #[inline]
            fn check_unbudgeted(&self) -> Result<(), Error> {
                $($(if self.$name != $default {
                    return Err(Error::NeedsCapacity { what: $what });
                })?)*
                Ok(())
            }

            /// Every rule's name, and the words that it may be.
            #[doc(hidden)]
            pub const CHOICES: &[(&str, &[&str])] = &[$((stringify!($name), <$type as Rule>::WORDS),)*];

            /// Every rule, by name.
            #[doc(hidden)]
            pub fn values(&self) -> Vec<(&'static str, RuleValue)> {
                vec![$((stringify!($name), self.$name.value()),)*]
            }

            /// Sets a rule by name, and returns whether there is one.
            #[doc(hidden)]
            pub fn set(&mut self, name: &str, value: RuleValue) -> Result<bool, Error> {
                match name {
                    $(stringify!($name) => self.$name = Rule::read(stringify!($name), value)?,)*
                    _ => return Ok(false),
                }
                Ok(true)
            }
        }
    };
    (@if $present:literal, $statement:expr) => { $statement };
    (@setter geodesy, $type:ty) => {};
    (@setter $name:ident, $given:ty $(, $type:ty)?) => {
        #[doc = concat!("Sets [`", stringify!($name), "`](field@Self::", stringify!($name), ").")]
        #[must_use]
        pub fn $name(self, $name: $given) -> Self {
            Self { $name: $name.into(), ..self }
        }
    };
}

rules! {
    /// The directions in which a step can go. Sixteen and thirty-two do not go with `diagonal` or arrows.
    /// Default: four.
    ///
    /// ```
    /// use ignatius::{Grid, Moves, Planner, Query, Rules};
    ///
    /// let planner = Planner::new(Grid::from_u8(3, 5, &[1; 15])?, Rules::new().moves(Moves::Sixteen))?;
    /// let route = planner.route(&Query::new((0, 0), (2, 4)))?.unwrap();
    /// assert_eq!(route.path, [(0, 0), (1, 2), (2, 4)]);
    /// # Ok::<(), ignatius::Error>(())
    /// ```
    moves: Moves = Moves::Four;
    /// The length of a diagonal step, from 1 to 2 straight steps. Default: √2.
    diagonal: f64 = SQRT_2;
    /// Which walls a diagonal step may brush. Default: none.
    cut_corners: CutCorners = CutCorners::Never;
    /// What a turn through a right angle adds to the cost, and other turns in proportion. Angles are those
    /// of square cells. No turn counts at a start, a via or a link. It does not go with a budget, the fewest
    /// turns or waypoints. Default: 0.
    ///
    /// ```
    /// use ignatius::{Grid, Planner, Query, Rules};
    ///
    /// let planner = Planner::new(Grid::from_u8(3, 3, &[1; 9])?, Rules::new().turn_cost(10.0))?;
    /// let route = planner.route(&Query::new((0, 0), (2, 2)))?.unwrap();
    /// assert_eq!(route.elapsed, [0.0, 1.0, 2.0, 13.0, 14.0]);
    /// # Ok::<(), ignatius::Error>(())
    /// ```
    turn_cost: f64 = 0.0;
    /// Bars a turn of more than so many degrees, wherever `turn_cost` would count. A route may then loop.
    /// Default: no turn is barred.
    max_turn: Option<f64> as f64 = None;
    /// Makes the cells hexagons, each with six neighbours that are one step away. It does not go with other
    /// moves, the rules of turns, unequal sides, wrapping, a size, a radius, inflation, heights or arrows.
    /// Default: no.
    ///
    /// ```
    /// use ignatius::{Grid, Hex, Planner, Query, Rules};
    ///
    /// let planner = Planner::new(Grid::from_u8(3, 3, &[1; 9])?, Rules::new().hex(Hex::OddR))?;
    /// assert_eq!(planner.route_cost(&Query::new((0, 0), (2, 2)))?, Some(3.0));
    /// # Ok::<(), ignatius::Error>(())
    /// ```
    hex: Option<Hex> as Hex = None;
    /// Which edges are joined. It does not go with a size, a radius or inflation. Default: the columns of a
    /// grid that goes right round the Earth, and else none.
    wrap: Option<Wrap> as Wrap = None;
    /// The traveller covers so many cells each way, and its position is the top left one. That is closed
    /// if any of them is closed or off the grid, and has their greatest cost and drain. It does not go
    /// with unequal sides, a radius, inflation, heights or arrows. Default: 1.
    size: usize = 1;
    /// Which cell's cost a step pays. Default: the entered cell's.
    step_cost: StepCost = StepCost::Entered;
    /// Divides each cell's cost by so many units of length a second, so that costs are seconds. Those of
    /// links, turns, refills and stops are seconds already. It is the speed on the level, so a slope's factor
    /// is divided by its value at 0. Default: none.
    speed: Option<f64> as f64 = None;
    /// The width of a cell, and so the length of a straight step on square cells. It is in the unit of
    /// `radius` and of snapping. Default: 1.
    cell_size: f64 = 1.0;
    /// The length of a step between rows, where it is not `cell_size`. A diagonal step is then as long
    /// as the distance between its centres, and `diagonal` must be left as it is. Default: cells are
    /// square, as they also are if the two are within 1e-9, relative.
    cell_height: Option<f64> as f64 = None;
    /// Puts the grid on the Earth, with its lower edge at this latitude. `cell_size` and
    /// `cell_height` are then degrees, and all other lengths are metres: a step is the geodesic
    /// between its centres on WGS 84. There can be no radius or inflation. Default: a flat grid.
    ///
    /// ```
    /// use ignatius::{Grid, Planner, Query, Rules};
    ///
    /// let at_the_equator = Rules::new().cell_size(1.0).south_latitude(-0.5);
    /// let planner = Planner::new(Grid::from_u8(1, 2, &[1, 1])?, at_the_equator)?;
    /// let metres = planner.route_cost(&Query::new((0, 0), (0, 1)))?.unwrap();
    /// assert_eq!(metres.round(), 111_319.0);
    /// # Ok::<(), ignatius::Error>(())
    /// ```
    south_latitude: Option<f64> as f64 = None;
    #[doc(hidden)]
    geodesy: Geodesy = Geodesy::default();
    /// What a step's cost is multiplied by for its slope, on a grid with
    /// [heights](crate::Grid::with_elevation). Default: Tobler's.
    slope_cost: SlopeCost = SlopeCost::Tobler;
    /// Closes every cell whose centre is this near a wall's centre, or nearer. Default: 0.
    radius: f64 = 0.0;
    /// Makes the open cells this near a wall dearer, so that a route keeps clear where it can. A
    /// cell whose centre is d from the nearest wall's has its cost multiplied by
    /// 1 + weight × exp(−decay × (d − radius)), as in Nav2. Default: 0.
    ///
    /// ```
    /// use ignatius::{Grid, Planner, Query, Rules};
    ///
    /// let rules = Rules::new().inflation_radius(1.0).inflation_decay(0.0);
    /// let planner = Planner::new(Grid::from_u8(1, 4, &[1, 1, 1, 0])?, rules)?;
    /// let towards_the_wall = planner.route(&Query::new((0, 0), (0, 2)))?.unwrap();
    /// assert_eq!(towards_the_wall.elapsed, [0.0, 1.0, 4.0]);
    /// # Ok::<(), ignatius::Error>(())
    /// ```
    inflation_radius: f64 = 0.0;
    /// How quickly inflation falls off, for each unit of length. Default: 3.
    inflation_decay: f64 = 3.0;
    /// What inflation adds at its most, as a share of a cell's cost. Default: 2.
    inflation_weight: f64 = 2.0;
    /// What a full budget holds. Default: there is no budget.
    capacity: Option<f64> as f64 = None;
    /// What must be left after every step, before any refill. Default: 0.
    reserve: f64 = 0.0, needs_budget "a reserve";
    /// What a step drains, where the entered cell has no drain of its own. Default: its cost.
    drain: Drain = Drain::Cost;
    /// In place of `drain`, a step drains this times its time over 3600, so watts and seconds give
    /// watt-hours. Its time is its cost without inflation and ROS occupancy. It does not go with a drain map.
    /// Default: none.
    ///
    /// ```
    /// use ignatius::{Grid, Planner, Query, Rules};
    ///
    /// let cart = Rules::new().cell_size(900.0).speed(0.5).power(80.0).capacity(100.0);
    /// let planner = Planner::new(Grid::from_u8(1, 3, &[1; 3])?, cart)?;
    /// let route = planner.route(&Query::new((0, 0), (0, 2)))?.unwrap();
    /// assert_eq!((route.cost, route.left), (3600.0, Some(vec![100.0, 60.0, 20.0])));
    /// # Ok::<(), ignatius::Error>(())
    /// ```
    power: Option<f64> as f64 = None, needs_budget "a power";
    /// What a step drains besides, for each unit that it rises. It needs heights. Default: 0.
    climb_drain: f64 = 0.0, needs_budget "a climb drain";
    /// What a step gives back for each unit that it falls, up to the capacity. It is at most the climb drain,
    /// and does not go with a refill rate, vias in any order or a start below the reserve. A link gives nothing
    /// back. Default: 0.
    ///
    /// ```
    /// use ignatius::{Grid, Planner, Query, Rules, SlopeCost};
    ///
    /// let hill = Grid::from_u8(1, 4, &[1; 4])?.with_elevation(&[0.0, 0.5, 0.0, -1.0])?;
    /// let bike = Rules::new().slope_cost(SlopeCost::None).capacity(9.0).climb_drain(10.0).descent_gain(8.0);
    /// let route = Planner::new(hill, bike)?.route(&Query::new((0, 0), (0, 3)))?.unwrap();
    /// assert_eq!(route.left, Some(vec![9.0, 3.0, 6.0, 9.0]));
    /// # Ok::<(), ignatius::Error>(())
    /// ```
    descent_gain: f64 = 0.0, needs_budget "a descent gain";
    /// What a refill adds to a route's cost. Default: 0.
    refill_time: f64 = 0.0, needs_budget "a refill time";
    /// What a station gives for each unit of cost. A refill may then stop short of full, and adds
    /// its amount over this rate to the refill time. The planner chooses the stops and the amounts.
    /// Default: every refill is a full one.
    ///
    /// ```
    /// use ignatius::{Grid, Planner, Query, Rules};
    ///
    /// let grid = Grid::from_u8(1, 7, &[1; 7])?.with_stations([(0, 3)])?;
    /// let planner = Planner::new(grid, Rules::new().capacity(5.0).refill_rate(2.0))?;
    /// let route = planner.route(&Query::new((0, 0), (0, 6)))?.unwrap();
    /// assert_eq!((route.cost, route.refilled), (6.5, Some(vec![1.0])));
    /// # Ok::<(), ignatius::Error>(())
    /// ```
    refill_rate: Option<f64> as f64 = None, needs_budget "a refill rate";
    /// In place of `refill_rate`, 3600 times that: watts, where costs are seconds and the budget is watt-hours.
    charge_power: Option<f64> as f64 = None, needs_budget "a charge power";
    /// The most MiB that one search under a budget may hold in partial routes. More than
    /// 32,000 counts as that. Default: 1024.
    memory_limit: usize = 1024;
}

impl Rules {
    /// The defaults: four moves and no budget.
    pub fn new() -> Self {
        Self::default()
    }

    /// A map's own rules, with what a user gave laid over them. An unset capacity lifts the budget, and
    /// hexagons take the place of its moves.
    #[doc(hidden)]
    pub fn amended(mut self, changes: Vec<(String, RuleValue)>) -> Result<Self, Error> {
        let own_drain = self.drain;
        let sets = |rule| changes.iter().any(|(name, it)| name == rule && *it != RuleValue::Unset);
        if sets("power") && sets("drain") {
            return Err(Error::mix("power", "drain"));
        }
        let lifts =
            changes.iter().any(|(name, value)| name == "capacity" && *value == RuleValue::Unset);
        if lifts {
            self = self.without_budget();
        }
        if sets("hex") {
            self.moves = Moves::Four;
        }
        for (name, value) in changes {
            if !self.set(&name, value)? {
                return Err(Error::Choice {
                    name: "a rule's name",
                    word: name,
                    expected: "a known one",
                });
            }
        }
        if self.capacity.is_none() && !lifts && self.drain != own_drain {
            return Err(Error::NeedsCapacity { what: "a drain" });
        }
        Ok(self)
    }

    #[inline]
    pub(super) fn has_equal_sides(&self) -> bool {
        let is_near = |height: f64| (height - self.cell_size).abs() <= SQUARE * self.cell_size;
        self.cell_height.is_none_or(is_near)
    }

    /// The refill rate, by whichever rule gives it.
    #[doc(hidden)]
    #[inline]
    pub fn rate(&self) -> Option<f64> {
        self.refill_rate.or(self.charge_power.map(|power| power / SECONDS_AN_HOUR))
    }

    #[inline]
    pub(crate) fn usual_drain(&self) -> UsualDrain {
        match (self.power, self.drain) {
            (Some(power), _) => UsualDrain::Time(power / SECONDS_AN_HOUR),
            (None, Drain::Cost) => UsualDrain::Cost,
            (None, Drain::Distance) => UsualDrain::Length,
        }
    }

    /// The name of a rule that bears on turns, if one is set.
    #[inline]
    pub(crate) fn rule_of_turns(&self) -> Option<&'static str> {
        if self.turn_cost > 0.0 { Some("turn_cost") } else { self.max_turn.and(Some("max_turn")) }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let Self { diagonal, cell_size, reserve, .. } = *self;
        require((1.0..=2.0).contains(&diagonal), "diagonal", diagonal, "from 1 to 2")?;
        require_amount("turn cost", self.turn_cost)?;
        if let Some(angle) = self.max_turn {
            require((0.0..=180.0).contains(&angle), "max turn", angle, "from 0 to 180 degrees")?;
        }
        require_side("cell size", cell_size)?;
        self.cell_height.map_or(Ok(()), |height| require_side("cell height", height))?;
        self.geodesy.check()?;
        self.slope_cost.check()?;
        require_amount("climb drain", self.climb_drain)?;
        let is_lossy = (0.0..=self.climb_drain).contains(&self.descent_gain);
        require(is_lossy, "descent gain", self.descent_gain, "from 0 to the climb drain")?;
        require_amount("radius", self.radius)?;
        require_amount("inflation radius", self.inflation_radius)?;
        require_amount("inflation decay", self.inflation_decay)?;
        require_amount("inflation weight", self.inflation_weight)?;
        require_amount("reserve", reserve)?;
        require_amount("refill time", self.refill_time)?;
        for (name, rate) in [
            ("speed", self.speed),
            ("power", self.power),
            ("refill rate", self.refill_rate),
            ("charge power", self.charge_power),
        ] {
            let rate = rate.unwrap_or(1.0);
            require(rate > 0.0 && rate.is_finite(), name, rate, "finite and above 0")?;
        }
        require(self.size > 0, "size", 0.0, "1 or more")?;
        require(self.memory_limit > 0, "memory limit", 0.0, "1 MiB or more")?;
        let Some(capacity) = self.capacity else { return self.check_unbudgeted() };
        require_amount("capacity", capacity)?;
        require(reserve <= capacity, "reserve", reserve, "at most the capacity")
    }
}

#[inline]
fn require_side(name: &'static str, side: f64) -> Result<(), Error> {
    require(side > 0.0, name, side, "above 0")?;
    require(side.is_normal(), name, side, "finite, and 1e-307 or more")
}
