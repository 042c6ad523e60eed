//! The native module of the npm package. It only converts; js/index.js is the face that users see.
//! The playground's module has it too.
//!
//! A planner holds the query, or the edits, that JavaScript is putting together. An object for each would cost more
//! than a short route does.

#![allow(missing_docs)]

mod values;

use std::mem::take;
use std::time::Duration;

use ignatius::{Cell, Edit, Field, Grid, Planner, Preparation, Query, RuleValue, Rules, memory};
use js_sys::{Array, Float64Array};
use values::{Result, cells, links, route, setting};
use wasm_bindgen::prelude::*;

/// Each rule's name and then the words that it may be, with spaces between them.
#[wasm_bindgen]
pub fn rules() -> Vec<String> {
    Rules::CHOICES.iter().map(|&(name, words)| [&[name], words].concat().join(" ")).collect()
}

/// The same for the settings of a query.
#[wasm_bindgen]
pub fn settings() -> Vec<String> {
    Query::settings()
        .map(|(name, is_switch)| name.to_owned() + if is_switch { " true false" } else { "" })
        .collect()
}

/// A grid, and the rules that its map brings.
#[wasm_bindgen]
pub struct NativeGrid(Grid, Rules);

impl From<(Grid, Rules)> for NativeGrid {
    fn from((grid, rules): (Grid, Rules)) -> Self {
        Self(grid, rules)
    }
}

#[wasm_bindgen]
impl NativeGrid {
    #[wasm_bindgen(constructor)]
    pub fn new(
        rows: usize,
        cols: usize,
        costs: &[f64],
        drain_map: Option<Vec<f64>>,
        elevation: Option<Vec<f64>>,
        stations: &[u32],
        joins: &[f64],
    ) -> Result<Self> {
        let mut grid = Grid::new(rows, cols, costs)?
            .with_stations(cells(stations))?
            .with_links(links(joins))?;
        if let Some(drains) = drain_map {
            grid = grid.with_drain_map(&drains)?;
        }
        if let Some(heights) = elevation {
            grid = grid.with_elevation(&heights)?;
        }
        Ok(Self(grid, Rules::new()))
    }
}

#[wasm_bindgen]
pub struct Native {
    planner: Planner,
    query: Query,
    edits: Vec<(Cell, Edit)>,
}

impl Native {
    pub fn question(&self) -> (&Planner, &Query) {
        (&self.planner, &self.query)
    }
}

#[wasm_bindgen]
impl Native {
    #[wasm_bindgen(constructor)]
    pub fn new(grid: NativeGrid, names: Vec<String>, values: Vec<JsValue>) -> Result<Self> {
        let NativeGrid(grid, own) = grid;
        let rules = own.amended(names.into_iter().zip(values.iter().map(setting)).collect())?;
        Ok(Self { planner: Planner::new(grid, rules)?, query: Query::default(), edits: Vec::new() })
    }

    pub fn begin_query(&mut self, starts: &[u32], goals: &[u32]) {
        self.query = Query::default().starts(cells(starts)).goals(cells(goals));
    }

    /// Sets the setting at this place among [`settings`].
    pub fn set(&mut self, place: usize, value: f64) -> Result<()> {
        let (name, _) = Query::settings().nth(place).expect("a setting");
        self.query = take(&mut self.query).set(name, RuleValue::Number(value))?;
        Ok(())
    }

    pub fn avoid(&mut self, avoided: &[u32]) {
        self.query = take(&mut self.query).avoid(cells(avoided));
    }

    pub fn via(&mut self, vias: &[u32]) {
        self.query = take(&mut self.query).via(cells(vias));
    }

    pub fn via_times(&mut self, times: Vec<f64>) {
        self.query = take(&mut self.query).via_times(times);
    }

    pub fn via_drains(&mut self, drains: Vec<f64>) {
        self.query = take(&mut self.query).via_drains(drains);
    }

    pub fn route(&self) -> Result<JsValue> {
        Ok(route(self.planner.route(&self.query)?))
    }

    pub fn nearest(&self) -> Result<JsValue> {
        Ok(route(self.planner.nearest(&self.query)?))
    }

    pub fn routes(&self) -> Result<Vec<JsValue>> {
        Ok(self.planner.routes(&self.query)?.into_iter().map(route).collect())
    }

    /// For the starts and the goals in pairs, in place of the query's own.
    pub fn route_costs(&self, starts: &[u32], goals: &[u32]) -> Result<Vec<f64>> {
        let pair = |(start, goal)| self.query.clone().starts([start]).goals([goal]);
        Ok(self
            .planner
            .route_costs(&memory::collect(cells(starts).zip(cells(goals)).map(pair))?)?)
    }

    /// The reason, the least capacity, the via's index, and whether it is too steep. Empty if there is a route.
    pub fn explain(&self) -> Result<Vec<JsValue>> {
        Ok(self.planner.explain(&self.query)?.map_or(Vec::new(), |why| {
            vec![
                why.reason.to_string().into(),
                why.min_capacity.into(),
                why.via_index.into(),
                why.too_steep.into(),
            ]
        }))
    }

    pub fn min_capacity(&self) -> Result<Option<f64>> {
        Ok(self.planner.min_capacity(&self.query)?)
    }

    pub fn field(&self) -> Result<Array> {
        let field = self.planner.field(&self.query)?;
        Ok(bounded(field.as_slice(), field.lower_bounds()))
    }

    pub fn matrix(&self) -> Result<Array> {
        let matrix = self.planner.matrix(&self.query)?;
        Ok(bounded(matrix.as_slice(), matrix.lower_bounds()))
    }

    pub fn field_to(&self) -> Result<Vec<f64>> {
        Ok(self.planner.field_to(&self.query).map(Field::into_vec)?)
    }

    pub fn flow(&self) -> Result<Vec<i32>> {
        Ok(self.planner.flow(&self.query)?.into_vec().into_flattened())
    }

    pub fn allocation(&self) -> Result<Vec<i32>> {
        Ok(self.planner.allocation(&self.query)?.into_vec())
    }

    pub fn allocation_to(&self) -> Result<Vec<i32>> {
        Ok(self.planner.allocation_to(&self.query)?.into_vec())
    }

    pub fn reach(&self) -> Result<Vec<u8>> {
        Ok(self
            .planner
            .reach(&self.query)?
            .into_vec()
            .into_iter()
            .map(|class| class as u8)
            .collect())
    }

    pub fn cost_at(&self, row: usize, col: usize) -> Result<f64> {
        self.planner.grid().check_cell((row, col))?;
        Ok(self.planner.cost_at((row, col)).unwrap_or(f64::INFINITY))
    }

    pub fn begin_edits(&mut self, edited: &[u32]) -> Result<()> {
        self.edits = memory::collect(cells(edited).map(|cell| (cell, Edit::new())))?;
        Ok(())
    }

    /// Adds to each edit, with one value for all or one for each.
    pub fn edit(&mut self, name: &str, values: Vec<JsValue>) -> Result<()> {
        for ((_, edit), value) in self.edits.iter_mut().zip(values.iter().map(setting).cycle()) {
            *edit = take(edit).set(name, value)?;
        }
        Ok(())
    }

    pub fn make_edits(&mut self) -> Result<()> {
        Ok(self.planner.set_cells(&take(&mut self.edits))?)
    }

    pub fn set_links(&mut self, joins: &[f64]) -> Result<()> {
        Ok(self.planner.set_links(links(joins))?)
    }

    pub fn prepare(&mut self, seconds: f64) -> Result<()> {
        let limit = Duration::try_from_secs_f64(seconds).ok();
        Ok(self
            .planner
            .try_prepare(&limit.into_iter().fold(Preparation::new(), Preparation::time_limit))?)
    }
}

fn bounded(costs: &[f64], bounds: Option<&[f64]>) -> Array {
    [costs].into_iter().chain(bounds).map(Float64Array::new_from_slice).map(JsValue::from).collect()
}
