//! What C gets back.

use std::ffi::c_char;
use std::ptr::null;

use ignatius::{NoRoute, Reason, Route};

use crate::arguments::ignatius_cell;

/// Some indices into a route's path.
#[repr(C)]
pub struct ignatius_indices {
    pub items: *const usize,
    pub count: usize,
}

/// A route. Only the library makes one, and a later release may add fields at its end.
#[repr(C)]
pub struct ignatius_route {
    pub cost: f64,
    /// What no route costs less than. It differs from `cost` only after a "gap" or a "deadline".
    pub lower_bound: f64,
    /// The number of cells in `path`, and of values in each of the next three.
    pub length: usize,
    pub path: *const ignatius_cell,
    /// The cost so far on arrival at each cell.
    pub elapsed: *const f64,
    /// The same in time, which leaves out inflation and turn costs.
    pub clock: *const f64,
    /// The budget on arrival at each cell; NULL without a budget.
    pub left: *const f64,
    pub refills: ignatius_indices,
    /// What each of the refills adds.
    pub refilled: *const f64,
    pub vias: ignatius_indices,
    /// The cells that it reaches by a link.
    pub links: ignatius_indices,
    /// Empty unless the query sets "waypoints".
    pub waypoints: ignatius_indices,
    /// Why it ends short of a goal, as in `ignatius_no_route`; NULL if it does not.
    pub reason: *const c_char,
}

/// Why there is no route.
#[repr(C)]
pub struct ignatius_no_route {
    /// "start_blocked", "goal_blocked", "via_blocked", "walled_off", "budget" or "max_cost"; NULL if there is a
    /// route. The text is static.
    pub reason: *const c_char,
    /// With "budget", the least capacity that has a route when starting full. Otherwise, or if none has, NaN.
    pub min_capacity: f64,
    /// The via that is the cause, or -1.
    pub via_index: isize,
    /// With "walled_off", whether only slopes that are barred stand in the way.
    pub too_steep: bool,
}

/// What C sees, and then what that points into.
#[repr(C)]
struct Held(ignatius_route, Route, Vec<ignatius_cell>);

impl ignatius_route {
    pub fn give(route: Option<Route>) -> *const Self {
        let Some(route) = route else { return null() };
        let cell =
            |&(row, col): &(usize, usize)| ignatius_cell { row: row as i32, col: col as i32 };
        let path = Vec::from_iter(route.path.iter().map(cell));
        let indices = |all: &[usize]| ignatius_indices { items: all.as_ptr(), count: all.len() };
        let seen = Self {
            cost: route.cost,
            lower_bound: route.lower_bound.unwrap_or(route.cost),
            length: path.len(),
            path: path.as_ptr(),
            elapsed: route.elapsed.as_ptr(),
            clock: route.clock.as_ref().unwrap_or(&route.elapsed).as_ptr(),
            left: route.left.as_ref().map_or(null(), Vec::as_ptr),
            refills: indices(route.refills.as_deref().unwrap_or_default()),
            refilled: route.refilled.as_ref().map_or(null(), Vec::as_ptr),
            vias: indices(&route.vias),
            links: indices(&route.links),
            waypoints: indices(route.waypoints.as_deref().unwrap_or_default()),
            reason: word(route.reason),
        };
        Box::into_raw(Box::new(Held(seen, route, path))).cast()
    }
}

/// Ends a route, which may have outlived its planner.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ignatius_route_free(route: *const ignatius_route) {
    if !route.is_null() {
        // SAFETY: Only `give` makes a route, as the first field of a boxed `Held`.
        drop(unsafe { Box::from_raw(route.cast::<Held>().cast_mut()) });
    }
}

impl From<Option<NoRoute>> for ignatius_no_route {
    fn from(why: Option<NoRoute>) -> Self {
        let why = why.as_ref();
        Self {
            reason: word(why.map(|why| why.reason)),
            min_capacity: why.and_then(|why| why.min_capacity).unwrap_or(f64::NAN),
            via_index: why.and_then(|why| why.via_index).map_or(-1, |index| index as isize),
            too_steep: why.is_some_and(|why| why.too_steep),
        }
    }
}

fn word(reason: Option<Reason>) -> *const c_char {
    reason.map_or(null(), |reason| reason.word().as_ptr())
}
