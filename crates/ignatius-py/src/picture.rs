//! A Python route, as the draw crate wants it.

use ignatius::Cell;
use ignatius_draw::{Course, Scene, snapped};
use ignatius_maps::Map;
use ignatius_maps::internal::{Georef, Track, geojson};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::errors::Result;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Picture {
    title: String,
    path: Vec<Cell>,
    elapsed: Vec<f64>,
    left: Vec<f64>,
    refills: Vec<usize>,
    refilled: Vec<f64>,
    vias: Vec<usize>,
    waypoints: Vec<usize>,
    is_partial: bool,
    goals: Vec<[f64; 2]>,
    snap: f64,
    format: String,
}

impl Picture {
    fn course(&self, planner: &ignatius::Planner) -> Result<Course<'_>> {
        let Self { path, elapsed, left, refills, refilled, vias, waypoints, .. } = self;
        // The arrays are the user's, who may have changed them.
        let (rows, cols) = planner.grid().shape();
        let is_step =
            |step: &[Cell]| step[0].0.abs_diff(step[1].0).max(step[0].1.abs_diff(step[1].1)) == 1;
        let intact = !path.is_empty()
            && path.iter().all(|&(row, col)| row < rows && col < cols)
            && path.windows(2).all(is_step)
            && elapsed.len() == path.len()
            && left.len() == if planner.rules().capacity.is_some() { path.len() } else { 0 }
            && refills.iter().all(|&stop| stop < path.len() - 1)
            && refills.len() == refilled.len()
            && vias.iter().chain(waypoints).all(|&index| index < path.len());
        if !intact {
            return Err(PyValueError::new_err(
                "the route's arrays were changed, so it cannot be drawn or written",
            )
            .into());
        }
        Ok(Course { path, elapsed, left, refills, refilled, vias, waypoints })
    }

    pub fn geojson(&self, planner: &ignatius::Planner, georef: Option<&Georef>) -> Result<String> {
        let Course { path, elapsed, refills, refilled, vias, waypoints, .. } =
            self.course(planner)?;
        let (cost, is_partial) = (elapsed[path.len() - 1], self.is_partial);
        let track = Track { cost, is_partial, path, refills, refilled, vias, waypoints };
        Ok(geojson(Some(track), georef, planner.grid().shape())?)
    }

    pub fn scene<'a>(&'a self, planner: &'a ignatius::Planner, map: &'a Map) -> Result<Scene<'a>> {
        let goals = Vec::from_iter(self.goals.iter().filter_map(|&goal| map.locate(goal).ok()));
        let goals = snapped(planner, &goals, self.snap)?;
        let course = self.course(planner)?;
        Ok(Scene {
            title: self.title.clone(),
            caption: course.summary(),
            frame: map.frame.as_ref(),
            format: self.format.parse()?,
            ..Scene::new(planner, &self.path[..1], &goals, self.snap)?.with_course(course)
        })
    }
}
