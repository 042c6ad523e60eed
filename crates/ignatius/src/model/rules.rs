use std::f64::consts::SQRT_2;
use std::fmt;
use std::str::FromStr;

use super::{Error, Geodesy, SlopeCost, require, require_amount};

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
    /// Which cells are neighbours. Default: four.
    pub moves: Moves,
    /// The length of a diagonal step, from 1 to 2 straight steps. Default: √2.
    pub diagonal: f64,
    /// Which walls a diagonal step may brush. Default: none.
    pub cut_corners: CutCorners,
    /// Which cell's cost a step pays. Default: the entered cell's.
    pub step_cost: StepCost,
    /// The width of a cell, and so the length of a straight step on square cells. It is in the unit of
    /// `radius` and of snapping. Default: 1.
    pub cell_size: f64,
    /// The length of a step between rows, where it is not `cell_size`. A diagonal step is then as long
    /// as the distance between its centres, and `diagonal` must be left as it is. Default: cells are
    /// square, as they also are if the two are within 1e-9, relative.
    pub cell_height: Option<f64>,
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
    pub south_latitude: Option<f64>,
    #[doc(hidden)]
    pub geodesy: Geodesy,
    /// What a step's cost is multiplied by for its slope, on a grid with
    /// [heights](crate::Grid::with_elevation). Default: Tobler's.
    pub slope_cost: SlopeCost,
    /// Closes every cell whose centre is this near a wall's centre, or nearer. Default: 0.
    pub radius: f64,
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
    pub inflation_radius: f64,
    /// How quickly inflation falls off, for each unit of length. Default: 3.
    pub inflation_decay: f64,
    /// What inflation adds at its most, as a share of a cell's cost. Default: 2.
    pub inflation_weight: f64,
    /// What a full budget holds. Default: there is no budget.
    pub capacity: Option<f64>,
    /// What must be left after every step, before any refill. Default: 0.
    pub reserve: f64,
    /// What a step drains, where the entered cell has no drain of its own. Default: its cost.
    pub drain: Drain,
    /// What a step drains besides, for each unit that it rises. It needs heights. Default: 0.
    pub climb_drain: f64,
    /// What a refill adds to a route's cost. Default: 0.
    pub refill_time: f64,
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
    pub refill_rate: Option<f64>,
    /// The most MiB that one search under a budget may hold in partial routes. More than
    /// 32,000 counts as that. Default: 1024.
    pub memory_limit: usize,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            moves: Moves::Four,
            diagonal: SQRT_2,
            cut_corners: CutCorners::Never,
            step_cost: StepCost::Entered,
            cell_size: 1.0,
            cell_height: None,
            south_latitude: None,
            geodesy: Geodesy::default(),
            slope_cost: SlopeCost::Tobler,
            radius: 0.0,
            inflation_radius: 0.0,
            inflation_decay: 3.0,
            inflation_weight: 2.0,
            capacity: None,
            reserve: 0.0,
            drain: Drain::Cost,
            climb_drain: 0.0,
            refill_time: 0.0,
            refill_rate: None,
            memory_limit: 1024,
        }
    }
}

macro_rules! setters {
    ($($field:ident: $type:ty),* $(,)?) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](field@Self::", stringify!($field), ").")]
        #[must_use]
        pub fn $field(self, $field: $type) -> Self {
            Self { $field: $field.into(), ..self }
        }
    )*};
}

impl Rules {
    /// The defaults: four moves and no budget.
    pub fn new() -> Self {
        Self::default()
    }

    setters! {
        moves: Moves,
        diagonal: f64,
        cut_corners: CutCorners,
        step_cost: StepCost,
        cell_size: f64,
        cell_height: f64,
        south_latitude: f64,
        slope_cost: SlopeCost,
        radius: f64,
        inflation_radius: f64,
        inflation_decay: f64,
        inflation_weight: f64,
        capacity: f64,
        reserve: f64,
        drain: Drain,
        climb_drain: f64,
        refill_time: f64,
        refill_rate: f64,
        memory_limit: usize,
    }

    /// The same moves with the budget lifted: no capacity, and none of the rules that need one.
    #[must_use]
    pub fn without_budget(self) -> Self {
        Self {
            capacity: None,
            reserve: 0.0,
            climb_drain: 0.0,
            refill_time: 0.0,
            refill_rate: None,
            ..self
        }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let Self { diagonal, cell_size, reserve, .. } = *self;
        require((1.0..=2.0).contains(&diagonal), "diagonal", diagonal, "from 1 to 2")?;
        require_side("cell size", cell_size)?;
        self.cell_height.map_or(Ok(()), |height| require_side("cell height", height))?;
        self.geodesy.check()?;
        self.slope_cost.check()?;
        require_amount("climb drain", self.climb_drain)?;
        require_amount("radius", self.radius)?;
        require_amount("inflation radius", self.inflation_radius)?;
        require_amount("inflation decay", self.inflation_decay)?;
        require_amount("inflation weight", self.inflation_weight)?;
        require_amount("reserve", reserve)?;
        require_amount("refill time", self.refill_time)?;
        if let Some(rate) = self.refill_rate {
            require(rate > 0.0 && rate.is_finite(), "refill rate", rate, "finite and above 0")?;
        }
        require(self.memory_limit > 0, "memory limit", 0.0, "1 MiB or more")?;
        match self.capacity {
            Some(capacity) => {
                require_amount("capacity", capacity)?;
                require(reserve <= capacity, "reserve", reserve, "at most the capacity")
            }
            None if reserve != 0.0 => Err(Error::NeedsCapacity { what: "a reserve" }),
            None if self.refill_time != 0.0 => Err(Error::NeedsCapacity { what: "a refill time" }),
            None if self.climb_drain != 0.0 => Err(Error::NeedsCapacity { what: "a climb drain" }),
            None if self.refill_rate.is_some() => {
                Err(Error::NeedsCapacity { what: "a refill rate" })
            }
            None => Ok(()),
        }
    }
}

#[inline]
fn require_side(name: &'static str, side: f64) -> Result<(), Error> {
    require(side > 0.0, name, side, "above 0")?;
    require(side.is_normal(), name, side, "finite, and 1e-307 or more")
}

/// Declares a rule's choices together with the words that flags and keywords spell them with.
macro_rules! choice {
    ($(#[$doc:meta])* $type:ident, $name:literal, $expected:literal {
        $($(#[$variant_doc:meta])* $variant:ident = $word:literal,)*
    }) => {
        $(#[$doc])*
        ///
        #[doc = concat!("It prints as, and parses from, ", $expected, ".")]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $type {
            $($(#[$variant_doc])* $variant,)*
        }

        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self { $(Self::$variant => $word,)* })
            }
        }

        impl FromStr for $type {
            type Err = Error;

            fn from_str(word: &str) -> Result<Self, Error> {
                match word {
                    $($word => Ok(Self::$variant),)*
                    _ => Err(Error::Choice { name: $name, word: word.into(), expected: $expected }),
                }
            }
        }
    };
}

choice! {
    /// Which cells are neighbours.
    Moves, "moves", "4 or 8" {
        /// Up, down, left and right.
        #[default]
        Four = "4",
        /// The diagonals too.
        Eight = "8",
    }
}

choice! {
    /// How many of the two cells beside a diagonal step may be walls.
    CutCorners, "cut corners", "never, one-side or always" {
        /// Neither.
        #[default]
        Never = "never",
        /// One.
        OneSide = "one-side",
        /// Both.
        Always = "always",
    }
}

choice! {
    /// What a step pays for each unit of its length.
    StepCost, "step cost", "entered or mean" {
        /// The cost of the cell that it enters.
        #[default]
        Entered = "entered",
        /// The mean of both cells' costs, as in GIS tools.
        Mean = "mean",
    }
}

choice! {
    /// What a step takes from the budget.
    Drain, "drain", "cost or distance" {
        /// Its cost, as from a clock.
        #[default]
        Cost = "cost",
        /// Its length, as from a battery.
        Distance = "distance",
    }
}

choice! {
    /// The arrow of a cell. No step into or out of the cell has a part against it, so crossing it
    /// sideways is allowed.
    OneWay, "one way", "none, up, down, left or right" {
        /// There is no arrow.
        #[default]
        None = "none",
        /// Towards row 0.
        Up = "up",
        /// Away from row 0.
        Down = "down",
        /// Towards column 0.
        Left = "left",
        /// Away from column 0.
        Right = "right",
    }
}

impl OneWay {
    /// Every choice, in the order in which `as u8` numbers them.
    #[doc(hidden)]
    pub const ALL: [Self; 5] = [Self::None, Self::Up, Self::Down, Self::Left, Self::Right];

    /// The rows and the columns of a step along the arrow.
    #[doc(hidden)]
    #[inline(always)]
    pub fn along(self) -> [i8; 2] {
        [[0, 0], [-1, 0], [1, 0], [0, -1], [0, 1]][self as usize]
    }
}
