//! Routes, and the reasons for having none.

use std::ffi::CStr;
use std::fmt;

use super::Cell;

/// A route, cell by cell. It is a cheapest one unless the query allows a [gap](crate::Query::gap).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Route {
    /// The total of its steps, its stops and its refills.
    pub cost: f64,
    /// Every cell, from the start to the end. A cell may occur more than once.
    pub path: Vec<Cell>,
    /// The cost so far on arrival at each cell, before any stop or refill there.
    pub elapsed: Vec<f64>,
    /// The same in time, where costs also state preferences: inflation, turn costs or ROS occupancy.
    /// Otherwise `None`, since `elapsed` is that.
    pub clock: Option<Vec<f64>>,
    /// The budget on arrival at each cell, before any stop or refill there; `None` without a budget.
    pub left: Option<Vec<f64>>,
    /// The indices into `path` at which the budget is refilled; `None` without a budget.
    pub refills: Option<Vec<usize>>,
    /// The amount that each of the `refills` adds; `None` without a budget.
    pub refilled: Option<Vec<f64>>,
    /// For each of the query's [vias](crate::Query::via), in the order given, its index in `path`.
    /// That is its first visit at or after the previous via's, or in any order its first visit. Where
    /// turns count or vias are stops, it is the visit on which the via is made.
    pub vias: Vec<usize>,
    /// If the vias are stops, the time and the drain of each.
    #[doc(hidden)]
    pub stops: Vec<[f64; 2]>,
    /// The indices into `path` of the cells that it reaches by a [link](crate::Link).
    pub links: Vec<usize>,
    /// If the query asks for [them](crate::Query::waypoints), rising indices into `path`. A traveller
    /// can go straight from each one's centre to the next.
    pub waypoints: Option<Vec<usize>>,
    /// Why the route ends short of a goal. Only [`nearest`](crate::Planner::nearest) sets it.
    pub reason: Option<Reason>,
    /// With a [gap](crate::Query::gap) above 0 or a [deadline](crate::Query::deadline), a cost that no
    /// route is below. With a gap alone, this route costs at most 1 + gap times as much.
    pub lower_bound: Option<f64>,
}

/// Why a query has no route.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NoRoute {
    /// The first reason that holds.
    pub reason: Reason,
    /// With [`Reason::Budget`], the least capacity that has a route when starting full, if any
    /// has. Where it is no more than the capacity, the initial budget is the cause.
    pub min_capacity: Option<f64>,
    /// The via that is the cause, by its place among those given, from 0. It is the first that is
    /// closed, or else the first that no route passes together with those given before it. `None`
    /// if the cause lies with the starts, the goals or a max cost.
    pub via_index: Option<usize>,
    /// With [`Reason::WalledOff`], whether only slopes that are [barred](crate::SlopeCost) stand in the way. More
    /// [moves](crate::Moves) may then find a route, since they can take a slope at a gentler angle.
    pub too_steep: bool,
}

/// What stands in the way. It prints as the word that the command's JSON uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// Every start is closed.
    StartBlocked,
    /// Every goal is closed.
    GoalBlocked,
    /// There is no route even without a budget.
    WalledOff,
    /// There is a way, but the budget does not last.
    Budget,
    /// No route is within the query's [max cost](crate::Query::max_cost). It takes the place of
    /// `WalledOff` and `Budget`, since the search goes no further.
    MaxCost,
    /// A via is closed. Only `StartBlocked` and `GoalBlocked` come before this one.
    ViaBlocked,
}

impl Reason {
    #[doc(hidden)]
    pub fn word(self) -> &'static CStr {
        match self {
            Self::StartBlocked => c"start_blocked",
            Self::GoalBlocked => c"goal_blocked",
            Self::ViaBlocked => c"via_blocked",
            Self::WalledOff => c"walled_off",
            Self::Budget => c"budget",
            Self::MaxCost => c"max_cost",
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.word().to_string_lossy())
    }
}
