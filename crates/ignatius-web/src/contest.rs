//! The contest tools, on pasted text.

use ignatius::{Query, message};
use ignatius_draw::{Course, Scene};
use ignatius_judge::{Maze, Outcome, PROBLEMS, Problem, Trail, Verdict, View};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::scene::outcome;
use crate::sheet::Sheet;
use crate::{Reply, Result};

/// A small input.
#[wasm_bindgen]
pub fn sample(name: &str) -> Result<String> {
    named(name).map(|problem| problem.input(&problem.sample()))
}

fn named(name: &str) -> Result<&'static Problem> {
    Ok(PROBLEMS.into_iter().find(|problem| problem.name == name).ok_or("no such problem")?)
}

/// The right output, the verdict on any other, and the scene of a case: by default the one at fault.
#[wasm_bindgen]
pub fn judge(name: &str, input: &str, output: &str, case: Option<usize>) -> Result<Reply> {
    let problem = named(name)?;
    let mazes = read(problem, input)?;
    let mut right = Vec::new();
    mazes.iter().try_for_each(|maze| problem.answer(maze, &mut right))?;
    let verdict = (!output.trim().is_empty())
        .then(|| problem.check(&mazes, output.as_bytes()))
        .transpose()?;
    let at_fault = verdict.as_ref().and_then(|verdict| verdict.case);
    let case = case.filter(|&case| case < mazes.len()).or(at_fault).unwrap_or(0);
    let trail =
        verdict.as_ref().and_then(|it| it.trail.as_ref()).filter(|_| at_fault == Some(case));

    let view = problem.view(&mazes[case])?;
    let mut reply = picture(&view, trail)?;
    reply["right"] = String::from_utf8_lossy(&right).into();
    (reply["cases"], reply["case"]) = (mazes.len().into(), case.into());
    reply["limit"] = mazes[case].limit.into();
    reply["breach"] = json!(problem.validate(input.as_bytes()).err());
    reply["verdict"] = json!(verdict.as_ref().map(verdict_data));
    // The page can edit neither floors nor keys.
    if problem.format.is_none() || !view.map.floors.is_empty() {
        return Ok(Reply(reply, Vec::new()));
    }
    let (sheet, cells) = Sheet::of(&view.map)?;
    reply["sheet"] = json!(sheet);
    Ok(Reply(reply, cells))
}

fn read(problem: &Problem, input: &str) -> Result<Vec<Maze>> {
    match problem.read(input.as_bytes()) {
        Ok(mazes) if mazes.is_empty() => Err("there are no cases".into()),
        Ok(mazes) => Ok(mazes),
        Err(error) => {
            Err(match PROBLEMS.iter().find(|other| other.validate(input.as_bytes()).is_ok()) {
                Some(other) => {
                    message!("this is an input for {name}: choose that problem", name = other.name)
                        .into()
                }
                None => error.into(),
            })
        }
    }
}

fn verdict_data(verdict: &Verdict) -> Value {
    let outcome = match verdict.outcome {
        Outcome::Accepted => "accepted",
        Outcome::WrongAnswer => "wrong",
        Outcome::Malformed => "malformed",
    };
    json!({ "outcome": outcome, "sentence": verdict.message(), "line": verdict.line.or(verdict.forgiven) })
}

/// With a trail, that is the route, and the best one lies beside it.
fn picture(View { map, planner, route, labels }: &View, trail: Option<&Trail>) -> Result<Value> {
    let scene = Scene {
        format: map.format,
        floors: &map.floors,
        labels,
        ..Scene::new(planner, &map.starts, &map.goals, 0.0)?
    };
    let mut reply = if let Some(Trail { path, elapsed, wrong_step }) = trail {
        let course =
            Course { cost: elapsed[elapsed.len() - 1], path, elapsed, ..Course::default() };
        let best = route.as_ref().map(|route| json!({ "path": route.path, "cost": route.cost }));
        json!({ "answer": scene.clone().with_course(course).answer_data()?, "isYours": true, "best": best, "fault": wrong_step })
    } else if map.starts.is_empty() || map.goals.is_empty() {
        json!({ "answer": scene.answer_data()? })
    } else {
        let query = Query::default().starts(map.starts.clone()).goals(map.goals.clone());
        outcome(&scene, &query, route.as_ref(), false)?
    };
    reply["ground"] = scene.ground_data()?;
    Ok(reply)
}
