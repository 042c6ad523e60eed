//! A planner's map and its answers, packed for the replay's scripts.

use ignatius::{Cell, Planner, Query, Route};
use ignatius_draw::{Course, Scene, Shading, reached, snapped};
use ignatius_js::Native;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::sheet::Sheet;

/// Snapping is offered up to 2 to this power cells away.
const FARTHEST_SNAP: i32 = 10;

/// The map alone.
#[wasm_bindgen]
pub fn ground(native: &Native, head: &str, snap: f64) -> Result<String> {
    let ((planner, _), sheet) = (native.question(), serde_json::from_str::<Sheet>(head)?);
    let (frame, mut scene) = (sheet.frame(), Scene::new(planner, &[], &[], snap)?);
    (scene.frame, scene.format) = (frame.as_ref(), sheet.format.parse()?);
    if planner.rules().capacity.is_none() {
        // They do nothing yet, but somebody who paints one must see it.
        scene.stations = planner.grid().stations().collect();
    }
    Ok(scene.ground_data()?.to_string())
}

/// Answers the planner's query. The `question` is the name of a method, and the sheet has only the ends that it uses.
#[wasm_bindgen]
pub fn answer(
    native: &Native,
    head: &str,
    question: &str,
    snap: f64,
    has_max_cost: bool,
) -> Result<String> {
    let ((planner, query), sheet) = (native.question(), serde_json::from_str::<Sheet>(head)?);
    let (starts, goals) =
        (snapped(planner, &sheet.starts, snap)?, snapped(planner, &sheet.goals, snap)?);
    let scene = Scene::new(planner, &starts, &goals, snap)?;
    let mut reply = match question {
        "field" => {
            json!({ "answer": shaded(&scene, Shading::Field(&planner.field(query)?, &[]))? })
        }
        "reach" => json!({ "answer": shaded(&scene, Shading::Reach(&planner.reach(query)?))? }),
        "nearest" => outcome(&scene, query, planner.nearest(query)?.as_ref(), has_max_cost)?,
        _ => outcome(&scene, query, planner.route(query)?.as_ref(), has_max_cost)?,
    };
    if !starts.iter().any(|&cell| planner.is_open(cell)) {
        reply["reason"] = "start_blocked".into();
    }
    if reply["reason"].as_str().is_some_and(|reason| reason.ends_with("_blocked")) {
        reply["snap"] =
            enough_snap(planner, &[sheet.starts, sheet.goals, sheet.vias].concat())?.into();
    }
    Ok(reply.to_string())
}

/// A route, or how far one gets, and why it is no whole one.
pub fn outcome(
    scene: &Scene,
    query: &Query,
    route: Option<&Route>,
    has_max_cost: bool,
) -> Result<Value> {
    let mut reply = match route {
        Some(route) => json!({
            "answer": scene.clone().with_course(Course::from(route)).answer_data()?,
            "lower_bound": route.lower_bound,
        }),
        None => {
            json!({ "answer": shaded(scene, Shading::Reached(&*reached(scene.planner, query, has_max_cost)?))? })
        }
    };
    if route.is_none_or(|route| route.reason.is_some())
        && let Some(why) = scene.planner.explain(query)?
    {
        reply["reason"] =
            if why.too_steep { "too_steep".into() } else { why.reason.to_string().into() };
        (reply["min_capacity"], reply["via"]) = (why.min_capacity.into(), why.via_index.into());
    }
    Ok(reply)
}

fn shaded(scene: &Scene, shading: Shading) -> Result<Value> {
    Ok(Scene { shading, ..scene.clone() }.answer_data()?)
}

/// A distance within which each of the ends has an open cell.
fn enough_snap(planner: &Planner, ends: &[Cell]) -> Result<Option<f64>> {
    let side = planner.step_length((0, 0), [0, 1]);
    for distance in (0..=FARTHEST_SNAP).map(|power| side * 2_f64.powi(power)) {
        if planner.snap_all(ends, distance, &Query::default())?.iter().all(Option::is_some) {
            return Ok(Some(distance));
        }
    }
    Ok(None)
}
