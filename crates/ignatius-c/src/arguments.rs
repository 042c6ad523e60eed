//! What C passes, and how it is read. Each unsafe function here needs pointers that are null, or valid for their
//! counts during the call.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;

use ignatius::{Cell, Error, Grid, Link, Query, RuleValue, memory};

use crate::ignatius_cancel;
use crate::status::Failure;

/// A position. Row 0 is the top one.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ignatius_cell {
    pub row: i32,
    pub col: i32,
}

/// A rule, a query's setting or an edit, under the name that Python gives it. Its value is `word` or `pairs` if
/// one is not NULL, and else `number`. A switch is 0 or 1.
#[repr(C)]
pub struct ignatius_setting {
    pub name: *const c_char,
    pub number: f64,
    pub word: *const c_char,
    /// For "slope_cost": a slope and its factor, `pair_count` times.
    pub pairs: *const [f64; 2],
    pub pair_count: usize,
}

/// One step between any two cells.
#[repr(C)]
pub struct ignatius_link {
    pub from: ignatius_cell,
    pub to: ignatius_cell,
    pub cost: f64,
    pub one_way: bool,
    /// Whether `drain` takes the place of what the rules make it drain.
    pub has_drain: bool,
    pub drain: f64,
}

/// A map. Zero what you do not use.
#[repr(C)]
pub struct ignatius_grid {
    pub rows: usize,
    pub cols: usize,
    /// Row by row. Zero or less, infinity and NaN are walls.
    pub costs: *const f64,
    /// How many values `costs` has, which must be rows * cols. So have the next two, unless they are NULL.
    pub count: usize,
    /// What each cell drains for each unit of length.
    pub drain_map: *const f64,
    pub elevation: *const f64,
    pub stations: *const ignatius_cell,
    pub station_count: usize,
    pub links: *const ignatius_link,
    pub link_count: usize,
}

/// One traveller's question. Zero what you do not use.
#[repr(C)]
pub struct ignatius_query {
    pub starts: *const ignatius_cell,
    pub start_count: usize,
    pub goals: *const ignatius_cell,
    pub goal_count: usize,
    /// Such as "within", "initial", "max_cost" or "time_limit".
    pub settings: *const ignatius_setting,
    pub setting_count: usize,
    /// Walls to this query alone.
    pub avoid: *const ignatius_cell,
    pub avoid_count: usize,
    /// The cells to pass, in order.
    pub vias: *const ignatius_cell,
    pub via_count: usize,
    /// Each of these two is NULL, or has an amount for the stop at each via.
    pub via_times: *const f64,
    pub via_drains: *const f64,
    pub cancel: *const ignatius_cancel,
}

impl ignatius_cell {
    pub fn read(self) -> Result<Cell, Failure> {
        let Self { row, col } = self;
        let cell = usize::try_from(row).ok().zip(usize::try_from(col).ok());
        cell.ok_or_else(|| {
            Failure::bad_input(format!("{row},{col} is outside the grid, whose first cell is 0,0"))
        })
    }
}

impl ignatius_grid {
    pub unsafe fn read(&self) -> Result<Grid, Failure> {
        // SAFETY: As this function asks.
        unsafe {
            let mut grid = Grid::new(self.rows, self.cols, list("costs", self.costs, self.count)?)?;
            if !self.drain_map.is_null() {
                grid = grid.with_drain_map(list("drain_map", self.drain_map, self.count)?)?;
            }
            if !self.elevation.is_null() {
                grid = grid.with_elevation(list("elevation", self.elevation, self.count)?)?;
            }
            let stations = cells("stations", self.stations, self.station_count)?;
            Ok(grid.with_stations(stations)?.with_links(links(self.links, self.link_count)?)?)
        }
    }
}

impl ignatius_query {
    pub unsafe fn read(&self) -> Result<Query, Failure> {
        // SAFETY: As this function asks.
        unsafe {
            let mut query = Query::default()
                .starts(cells("starts", self.starts, self.start_count)?)
                .goals(cells("goals", self.goals, self.goal_count)?)
                .avoid(cells("avoid", self.avoid, self.avoid_count)?)
                .via(cells("vias", self.vias, self.via_count)?);
            for (name, value) in settings("settings", self.settings, self.setting_count)? {
                query = query.set(&name, value)?;
            }
            if !self.via_times.is_null() {
                query =
                    query.via_times(list("via_times", self.via_times, self.via_count)?.to_vec());
            }
            if !self.via_drains.is_null() {
                query =
                    query.via_drains(list("via_drains", self.via_drains, self.via_count)?.to_vec());
            }
            Ok(self.cancel.as_ref().map(|it| &it.0).into_iter().fold(query, Query::cancel))
        }
    }
}

pub unsafe fn settings(
    name: &str,
    first: *const ignatius_setting,
    count: usize,
) -> Result<Vec<(String, RuleValue)>, Failure> {
    // SAFETY: As this function asks. A name or a word ends in a zero, as all C strings do.
    unsafe {
        let text = |text: *const c_char| {
            (!text.is_null()).then(|| CStr::from_ptr(text).to_string_lossy().into_owned())
        };
        let read = |setting: &ignatius_setting| {
            let value =
                match (text(setting.word), list("pairs", setting.pairs, setting.pair_count)?) {
                    (Some(word), _) => RuleValue::Word(word),
                    (None, _) if setting.pairs.is_null() => RuleValue::Number(setting.number),
                    (None, pairs) => {
                        RuleValue::Table(pairs.iter().map(|&pair| pair.into()).collect())
                    }
                };
            Ok((text(setting.name).ok_or_else(|| Failure::null("a setting's name"))?, value))
        };
        list(name, first, count)?.iter().map(read).collect()
    }
}

pub unsafe fn links(first: *const ignatius_link, count: usize) -> Result<Vec<Link>, Failure> {
    let read = |given: &ignatius_link| {
        let link =
            Link::new(given.from.read()?, given.to.read()?, given.cost).one_way(given.one_way);
        Ok(if given.has_drain { link.drain(given.drain) } else { link })
    };
    // SAFETY: As this function asks.
    unsafe { list("links", first, count) }?.iter().map(read).collect()
}

unsafe fn cells(
    name: &str,
    first: *const ignatius_cell,
    count: usize,
) -> Result<Vec<Cell>, Failure> {
    // SAFETY: As this function asks.
    let given = unsafe { list(name, first, count) }?;
    let mut cells = memory::with_room(count).map_err(Error::from)?;
    given.iter().try_for_each(|cell| cell.read().map(|cell| cells.push(cell)))?;
    Ok(cells)
}

pub unsafe fn one<'a, T>(name: &str, item: *const T) -> Result<&'a T, Failure> {
    // SAFETY: As this function asks.
    Ok(&unsafe { list(name, item, 1) }?[0])
}

pub unsafe fn list<'a, T>(name: &str, first: *const T, count: usize) -> Result<&'a [T], Failure> {
    if count == 0 {
        return Ok(&[]);
    }
    check(name, first, count)?;
    // SAFETY: It is not null, so it is valid for `count` items.
    Ok(unsafe { std::slice::from_raw_parts(first, count) })
}

/// The first `needed` of `count` places for an answer, which need not hold values yet.
pub unsafe fn output<'a, T>(
    name: &str,
    first: *mut T,
    count: usize,
    needed: usize,
) -> Result<&'a mut [MaybeUninit<T>], Failure> {
    if count < needed {
        return Err(Failure::bad_input(format!(
            "{name} has room for {count} values, and needs it for {needed}"
        )));
    } else if needed == 0 {
        return Ok(&mut []);
    }
    check(name, first, needed)?;
    // SAFETY: It is not null, so it is valid for `count` items, which are enough.
    Ok(unsafe { std::slice::from_raw_parts_mut(first.cast(), needed) })
}

/// Refuses what can be seen to be no array.
fn check<T>(name: &str, first: *const T, count: usize) -> Result<(), Failure> {
    if first.is_null() {
        Err(Failure::null(name))
    } else if !first.is_aligned() || std::alloc::Layout::array::<T>(count).is_err() {
        Err(Failure::bad_input(format!("{name} is no aligned array of {count} items")))
    } else {
        Ok(())
    }
}
