//! From a sheet to the scene that answers it.

use ignatius::{Planner, Query};
use ignatius_draw::{Course, Scene, Shading, snapped};
use serde_json::{Value, json};

use crate::Result;
use crate::sheet::Sheet;

/// What dragging an end leaves as it was.
#[derive(Default)]
pub struct Session {
    planner: Option<Planner>,
}

impl Session {
    /// The map alone. `cells` is empty if they have not changed.
    pub fn ground(&mut self, sheet: &Sheet, cells: &[u8]) -> Result<Value> {
        let grid = match self.planner.take() {
            Some(planner) if cells.is_empty() => planner.grid().clone(),
            _ => sheet.grid(cells)?,
        };
        let rules = sheet.rules(&grid)?;
        let planner = self.planner.insert(Planner::new(grid, rules)?);
        let mut ends = sheet.starts.iter().chain(&sheet.goals).chain(&sheet.vias);
        if !ends.all(|&(row, col)| row < sheet.rows && col < sheet.cols) {
            return Err("an end or a via lies outside the map".into());
        }
        let frame = sheet.frame();
        let mut scene = Scene::new(planner, &[], &[], sheet.rules.snap)?;
        (scene.frame, scene.format) = (frame.as_ref(), sheet.format.parse()?);
        if sheet.rules.planner.capacity.is_none() {
            // They do nothing yet, but somebody who paints one must see it.
            scene.stations = planner.grid().stations().collect();
        }
        Ok(scene.ground_data()?)
    }

    /// The answer, on the last ground.
    pub fn plan(&self, sheet: &Sheet) -> Result<Value> {
        let (planner, settings) =
            (self.planner.as_ref().ok_or("there is no map")?, sheet.settings());
        let query = settings.query().starts(sheet.starts.clone()).goals(sheet.goals.clone());
        let query = query.via(sheet.vias().iter().copied());
        let (starts, goals) = (
            snapped(planner, &sheet.starts, settings.snap)?,
            snapped(planner, &sheet.goals, settings.snap)?,
        );
        answer(sheet, Scene::new(planner, &starts, &goals, settings.snap)?, &query)
    }
}

fn answer(sheet: &Sheet, scene: Scene, query: &Query) -> Result<Value> {
    let (planner, settings) = (scene.planner, sheet.settings());
    let shaded = |shading: Shading| Scene { shading, ..scene.clone() }.answer_data();
    if sheet.show == "field" {
        return Ok(json!({ "answer": shaded(Shading::Field(&planner.field(query)?, &[]))? }));
    } else if sheet.show == "reach" {
        return Ok(json!({ "answer": shaded(Shading::Reach(&planner.reach(query)?))? }));
    }
    if let Some(route) =
        if settings.nearest { planner.nearest(query)? } else { planner.route(query)? }
    {
        return Ok(json!({
            "answer": scene.with_course(Course::from(&route)).answer_data()?,
            "refills": route.refills.as_ref().map(Vec::len),
            "reason": route.reason.map(|reason| reason.to_string()),
            "lower_bound": route.lower_bound,
        }));
    }
    let why = planner.explain(query)?.ok_or("the route was lost")?;
    let is_reached = ignatius_draw::reached(planner, query, settings.max_cost.is_some())?;
    Ok(json!({
        "answer": shaded(Shading::Reached(&*is_reached))?,
        "reason": why.reason.to_string(),
        "min_capacity": why.min_capacity,
        "via": why.via_index,
    }))
}
