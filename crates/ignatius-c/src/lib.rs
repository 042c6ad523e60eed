//! The planner as a C library. It only converts.

// The types have the names that C sees.
#![allow(non_camel_case_types)]

mod answers;
mod arguments;
mod status;

use answers::{ignatius_no_route, ignatius_route};
use arguments::{
    ignatius_cell, ignatius_grid, ignatius_link, ignatius_query, ignatius_setting, links, list,
    one, output, settings,
};
use ignatius::{Cancel, Edit, Error, Field, Planner, Preparation, Query, Route, Rules, memory};
use status::{Failure, guarded, ignatius_status};

/// A grid under rules. Make one and reuse it.
pub struct ignatius_planner(Planner);

/// Lets one thread stop the calls of others.
pub struct ignatius_cancel(Cancel);

/// Makes a planner, which `ignatius_planner_free` ends. On failure `*planner` is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ignatius_planner_new(
    grid: *const ignatius_grid,
    rules: *const ignatius_setting,
    rule_count: usize,
    planner: *mut *mut ignatius_planner,
) -> ignatius_status {
    // SAFETY: The caller's pointers are null or valid, as the header asks.
    guarded(|| unsafe {
        let slot = output("planner", planner, 1, 1)?[0].write(std::ptr::null_mut());
        let rules = Rules::new().amended(settings("rules", rules, rule_count)?)?;
        *slot = Box::into_raw(Box::new(ignatius_planner(Planner::new(
            one("grid", grid)?.read()?,
            rules,
        )?)));
        Ok(())
    })
}

/// Ends a planner. NULL is allowed, as for each function that frees.
#[unsafe(no_mangle)]
pub extern "C" fn ignatius_planner_free(planner: Option<Box<ignatius_planner>>) {
    drop(planner);
}

/// Finds the cheapest route, which `ignatius_route_free` ends. With no route, the call succeeds and `*route` is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ignatius_find_route(
    planner: *const ignatius_planner,
    query: *const ignatius_query,
    route: *mut *const ignatius_route,
) -> ignatius_status {
    // SAFETY: The caller's pointers are null or valid.
    guarded(|| unsafe { one_route(planner, query, route, Planner::route) })
}

/// The same, or else the route to the reachable cell nearest a goal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ignatius_find_nearest(
    planner: *const ignatius_planner,
    query: *const ignatius_query,
    route: *mut *const ignatius_route,
) -> ignatius_status {
    // SAFETY: The caller's pointers are null or valid.
    guarded(|| unsafe { one_route(planner, query, route, Planner::nearest) })
}

/// Finds a route or NULL for each goal, from shared work. `count` is at least the number of goals.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ignatius_find_routes(
    planner: *const ignatius_planner,
    query: *const ignatius_query,
    routes: *mut *const ignatius_route,
    count: usize,
) -> ignatius_status {
    // SAFETY: The caller's pointers are null or valid.
    guarded(|| unsafe {
        let slots = output("routes", routes, count, one("query", query)?.goal_count)?;
        slots.iter_mut().for_each(|slot| _ = slot.write(std::ptr::null()));
        let (planner, query) = question(planner, query)?;
        for (slot, route) in slots.iter_mut().zip(planner.routes(&query)?) {
            slot.write(ignatius_route::give(route));
        }
        Ok(())
    })
}

/// Says why there is no route.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ignatius_explain(
    planner: *const ignatius_planner,
    query: *const ignatius_query,
    why: *mut ignatius_no_route,
) -> ignatius_status {
    // SAFETY: The caller's pointers are null or valid.
    guarded(|| unsafe {
        let (slots, (planner, query)) = (output("why", why, 1, 1)?, question(planner, query)?);
        slots[0].write(planner.explain(&query)?.into());
        Ok(())
    })
}

/// Gives the least cost from a start to each cell, row by row, or infinity. `count` is at least rows * cols.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ignatius_field(
    planner: *const ignatius_planner,
    query: *const ignatius_query,
    costs: *mut f64,
    count: usize,
) -> ignatius_status {
    // SAFETY: The caller's pointers are null or valid.
    guarded(|| unsafe {
        area(planner, query, costs, count, |it, query| it.field(query).map(Field::into_vec))
    })
}

/// The same from each cell to a goal. It needs a planner with no budget.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ignatius_field_to(
    planner: *const ignatius_planner,
    query: *const ignatius_query,
    costs: *mut f64,
    count: usize,
) -> ignatius_status {
    // SAFETY: The caller's pointers are null or valid.
    guarded(|| unsafe {
        area(planner, query, costs, count, |it, query| it.field_to(query).map(Field::into_vec))
    })
}

/// Gives each cell the next one of a cheapest route to a goal. That is -1, -1 on a goal and where there is no route.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ignatius_flow(
    planner: *const ignatius_planner,
    query: *const ignatius_query,
    next: *mut ignatius_cell,
    count: usize,
) -> ignatius_status {
    let cells = |planner: &Planner, query: &Query| {
        Ok(planner
            .flow(query)?
            .into_vec()
            .into_iter()
            .map(|[row, col]| ignatius_cell { row, col })
            .collect())
    };
    // SAFETY: The caller's pointers are null or valid.
    guarded(|| unsafe { area(planner, query, next, count, cells) })
}

/// Gives a cell's cost in the grid, which for a wall is infinity.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ignatius_cost_at(
    planner: *const ignatius_planner,
    cell: ignatius_cell,
    cost: *mut f64,
) -> ignatius_status {
    // SAFETY: The caller's pointers are null or valid.
    guarded(|| unsafe {
        let (planner, cell) = (&one("planner", planner)?.0, cell.read()?);
        planner.grid().check_cell(cell)?;
        output("cost", cost, 1, 1)?[0].write(planner.cost_at(cell).unwrap_or(f64::INFINITY));
        Ok(())
    })
}

/// Sets "cost", "drain", "station" or "one_way" in all of some cells, or in none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ignatius_set_cells(
    planner: Option<&mut ignatius_planner>,
    cells: *const ignatius_cell,
    cell_count: usize,
    changes: *const ignatius_setting,
    change_count: usize,
) -> ignatius_status {
    guarded(|| {
        // SAFETY: The caller's pointers are null or valid.
        let (cells, changes) = unsafe {
            (list("cells", cells, cell_count)?, settings("changes", changes, change_count)?)
        };
        let edit = changes
            .into_iter()
            .try_fold(Edit::new(), |edit, (name, value)| edit.set(&name, value))?;
        let mut edits = memory::with_room(cells.len()).map_err(Error::from)?;
        for cell in cells {
            edits.push((cell.read()?, edit.clone()));
        }
        Ok(changing(planner)?.set_cells(&edits)?)
    })
}

/// Replaces the links, and drops the index of `ignatius_prepare`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ignatius_set_links(
    planner: Option<&mut ignatius_planner>,
    given: *const ignatius_link,
    count: usize,
) -> ignatius_status {
    // SAFETY: The caller's pointers are null or valid.
    guarded(|| Ok(changing(planner)?.set_links(unsafe { links(given, count) }?)?))
}

/// Builds an index that makes routes quicker to find, on all cores. `cancel` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn ignatius_prepare(
    planner: Option<&mut ignatius_planner>,
    cancel: Option<&ignatius_cancel>,
) -> ignatius_status {
    let preparation =
        cancel.map(|it| &it.0).into_iter().fold(Preparation::new(), Preparation::cancel);
    guarded(|| Ok(changing(planner)?.try_prepare(&preparation)?))
}

/// Makes a signal that has not been given, which `ignatius_cancel_free` ends.
#[unsafe(no_mangle)]
pub extern "C" fn ignatius_cancel_new() -> Box<ignatius_cancel> {
    Box::new(ignatius_cancel(Cancel::new()))
}

/// Makes each call that has this signal, now or later, end with `IGNATIUS_CANCELLED`. Any thread may give it.
#[unsafe(no_mangle)]
pub extern "C" fn ignatius_cancel_give(cancel: Option<&ignatius_cancel>) {
    cancel.inspect(|it| it.0.cancel());
}

/// Ends a signal, which no call may still be using.
#[unsafe(no_mangle)]
pub extern "C" fn ignatius_cancel_free(cancel: Option<Box<ignatius_cancel>>) {
    drop(cancel);
}

fn changing(planner: Option<&mut ignatius_planner>) -> Result<&mut Planner, Failure> {
    planner.map(|it| &mut it.0).ok_or_else(|| Failure::null("planner"))
}

/// Like each function below, it needs pointers that are null or valid.
unsafe fn question<'a>(
    planner: *const ignatius_planner,
    query: *const ignatius_query,
) -> Result<(&'a Planner, Query), Failure> {
    // SAFETY: As this function asks.
    unsafe { Ok((&one("planner", planner)?.0, one("query", query)?.read()?)) }
}

unsafe fn one_route(
    planner: *const ignatius_planner,
    query: *const ignatius_query,
    route: *mut *const ignatius_route,
    find: fn(&Planner, &Query) -> Result<Option<Route>, Error>,
) -> Result<(), Failure> {
    // SAFETY: As this function asks.
    let (slot, (planner, query)) = unsafe {
        (output("route", route, 1, 1)?[0].write(std::ptr::null()), question(planner, query)?)
    };
    *slot = ignatius_route::give(find(planner, &query)?);
    Ok(())
}

unsafe fn area<T>(
    planner: *const ignatius_planner,
    query: *const ignatius_query,
    values: *mut T,
    count: usize,
    fill: impl Fn(&Planner, &Query) -> Result<Vec<T>, Error>,
) -> Result<(), Failure> {
    // SAFETY: As this function asks.
    let (planner, query) = unsafe { question(planner, query) }?;
    let (rows, cols) = planner.grid().shape();
    // SAFETY: As this function asks.
    let slots = unsafe { output("the array for the answer", values, count, rows * cols) }?;
    slots.iter_mut().zip(fill(planner, &query)?).for_each(|(slot, value)| _ = slot.write(value));
    Ok(())
}
