//! A Python route, as the draw crate wants it.

use std::collections::BTreeMap;

use ignatius::{Cell, Planner, Point};
use ignatius_draw::{Course, Kind, Scene, snapped};
use ignatius_maps::Map;
use ignatius_maps::internal::{Georef, Places, route_geojson};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::errors::Result;
use crate::positions::Position;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Picture {
    title: String,
    cost: f64,
    /// In the grid that holds all the floors.
    path: Vec<Cell>,
    elapsed: Vec<f64>,
    clock: Vec<f64>,
    left: Vec<f64>,
    refills: Vec<usize>,
    refilled: Vec<f64>,
    vias: Vec<usize>,
    stops: Vec<[f64; 2]>,
    links: Vec<usize>,
    waypoints: Vec<usize>,
    is_partial: bool,
    goals: Vec<Position>,
    /// For goals that were shapes, where the positions of each end, and the names by their numbers.
    features: Option<(Vec<usize>, BTreeMap<usize, String>)>,
    snap: f64,
    reserve: Option<f64>,
    format: String,
}

impl Picture {
    fn course(&self, planner: &Planner) -> Result<Course<'_>> {
        let &Self { cost, .. } = self;
        let Self {
            path,
            elapsed,
            clock,
            left,
            refills,
            refilled,
            vias,
            stops,
            links,
            waypoints,
            ..
        } = self;
        // The arrays are the user's, who may have changed them.
        let ((rows, cols), wraps) = (planner.grid().shape(), planner.wrap().axes());
        let is_step = |arrival: usize| {
            let (from, to) = (path[arrival - 1], path[arrival]);
            let reach = planner.rules().moves.reach();
            let is_near =
                |gap: usize, len: usize, wraps: bool| gap <= reach || (wraps && len - gap <= reach);
            (from != to || wraps.contains(&true))
                && is_near(from.0.abs_diff(to.0), rows, wraps[0])
                && is_near(from.1.abs_diff(to.1), cols, wraps[1])
        };
        let intact = !path.is_empty()
            && path.iter().all(|&(row, col)| row < rows && col < cols)
            && (1..path.len()).all(|at| is_step(at) || links.binary_search(&at).is_ok())
            && elapsed.len() == path.len()
            && [0, path.len()].contains(&clock.len())
            && left.len() == if planner.rules().capacity.is_some() { path.len() } else { 0 }
            && refills.len() == refilled.len()
            && waypoints.is_sorted_by(|a, b| a < b)
            && vias.iter().chain(waypoints).chain(refills).all(|&index| index < path.len());
        if !intact {
            return Err(PyValueError::new_err(
                "the route's arrays were changed, so it cannot be drawn or written",
            )
            .into());
        }
        Ok(Course {
            cost,
            path,
            elapsed,
            clock,
            left,
            refills,
            refilled,
            vias,
            stops,
            links,
            waypoints,
        })
    }

    pub fn geojson(&self, planner: &Planner, map: &Map, georef: Option<&Georef>) -> Result<String> {
        Ok(route_geojson(Some(self.course(planner)?.track(planner, self.is_partial)), map, georef)?)
    }

    pub fn render(&self, planner: &Planner, map: &Map, kind: Kind) -> Result<Vec<u8>> {
        let goals = Vec::from_iter(self.goals.iter().filter_map(|goal| goal.on(map).ok()));
        let mut places = self.features.clone().map(|(ends, names)| Places {
            points: goals.clone(),
            ends,
            names,
            ..Places::default()
        });
        places.iter_mut().for_each(|places| places.drop_closed(|cell| planner.is_open(cell)));
        let goals = snapped(planner, places.as_ref().map_or(&goals, |it| &it.points), self.snap)?;
        places
            .iter_mut()
            .for_each(|places| places.points = goals.iter().copied().map(Point::from).collect());
        let course = self.course(planner)?;
        let scene = Scene {
            title: self.title.clone(),
            caption: course.summary(planner),
            reserve: self.reserve.unwrap_or(planner.rules().reserve),
            frame: map.frame.as_ref(),
            floors: &map.floors,
            format: self.format.parse()?,
            places: [None, places.as_ref()],
            ..Scene::new(planner, &self.path[..1], &goals, self.snap)?.with_course(course)
        };
        Ok(scene.render(kind)?)
    }
}
