//! What the page edits, to and from a map. Links hold this, so docs/playground.md fixes its fields.

use std::path::Path;

use ignatius::{Cell, Edit, Grid, Link, OneWay, Point, RuleValue, Rules, memory};
use ignatius_js::NativeGrid;
use ignatius_maps::internal::Georef;
use ignatius_maps::{Coordinates, Frame, Map};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::Result;

/// What stands for a keep-out zone among the costs.
const KEEPOUT: f64 = -1.0;

/// The layers of its cells, which come apart from it. A mark is 1 for a station, plus twice the number of any arrow.
const COSTS: usize = 0;
const MARKS: usize = 1;
const DRAINS: usize = 2;
const HEIGHTS: usize = 3;

#[derive(Deserialize, Serialize)]
pub struct Sheet {
    rows: usize,
    cols: usize,
    layers: usize,
    pub format: String,
    origin: Option<[f64; 2]>,
    /// Well-known text.
    system: Option<String>,
    pub starts: Vec<Cell>,
    pub goals: Vec<Cell>,
    pub vias: Vec<Cell>,
    links: Vec<Join>,
    /// Each station that was given off its cell's centre, and by how much. Snapping measures from there.
    offsets: Vec<(Cell, [f64; 2])>,
    /// Only the lengths are read here. The binding takes the rest.
    rules: Value,
}

#[derive(Deserialize, Serialize)]
struct Join {
    from: Cell,
    to: Cell,
    cost: f64,
    drain: Option<f64>,
    one_way: bool,
}

#[wasm_bindgen]
pub fn grid_of(head: &str, cells: &[f64]) -> Result<NativeGrid> {
    let map = serde_json::from_str::<Sheet>(head)?.map(cells)?;
    Ok((map.grid, map.rules).into())
}

/// A choice is a word in a sheet, even where it is a number.
pub fn by_name(rules: &Rules) -> Value {
    let entry = |(name, value)| match value {
        RuleValue::Count(count) => (name, json!(count.to_string())),
        value => (name, json!(value)),
    };
    rules.values().into_iter().map(entry).collect()
}

impl Sheet {
    /// With its cells.
    pub fn of(map: &Map) -> Result<(Self, Vec<f64>)> {
        let (grid, (rows, cols)) = (&map.grid, map.grid.shape());
        let cells = cells_of(grid)?;
        let join = |&Link { from, to, cost, drain, one_way, .. }: &Link| Join {
            from,
            to,
            cost,
            drain,
            one_way,
        };
        let off_centre = grid.station_points().filter(|point| point.offset != [0.0; 2]);
        let mut sheet = Self {
            rows,
            cols,
            layers: cells.len() / (rows * cols),
            format: map.format.to_string(),
            origin: map.frame.as_ref().map(Frame::origin),
            system: map.frame.as_ref().and(map.georef.as_ref()).and_then(Georef::system),
            starts: map.starts.clone(),
            goals: map.goals.clone(),
            vias: Vec::new(),
            links: grid.links().iter().map(join).collect(),
            offsets: off_centre.map(|point| (point.cell, point.offset)).collect(),
            rules: by_name(&map.rules),
        };
        // The user may have overruled the map's system.
        if !sheet.has_lengths_of(map) {
            sheet.system = None;
        }
        if !sheet.has_lengths_of(map) || (grid.has_timings() && grid.has_elevation()) {
            return Err("the playground cannot hold all that this map says: use the command".into());
        }
        Ok((sheet, cells))
    }

    fn has_lengths_of(&self, map: &Map) -> bool {
        let lengths = |rules: &Rules| (rules.geodesy, rules.south_latitude.is_some());
        self.placed(map.grid.clone()).is_ok_and(|own| lengths(&own.rules) == lengths(&map.rules))
    }

    /// Its rules are only its lengths.
    pub fn map(&self, cells: &[f64]) -> Result<Map> {
        let grid = self.grid(cells)?;
        self.starts
            .iter()
            .chain(&self.goals)
            .chain(&self.vias)
            .try_for_each(|&cell| grid.check_cell(cell))?;
        self.placed(grid)
    }

    fn placed(&self, grid: Grid) -> Result<Map> {
        let mut map = Map::new(grid, Rules::new().cell_size(self.sides()[0]));
        (map.format, map.starts, map.goals) =
            (self.format.parse()?, self.starts.clone(), self.goals.clone());
        map.georef = self.frame().as_ref().map(Georef::of);
        let mut given = Some(Coordinates::Planar);
        if let Some(system) = &self.system {
            (map.georef, given) = (map.georef.map(|georef| georef.with_system(system)), None);
        } else if !self.rules["south_latitude"].is_null() {
            given = Some(Coordinates::Degrees);
        }
        Ok(map.measured(given, Path::new(""))?)
    }

    pub fn frame(&self) -> Option<Frame> {
        self.origin.map(|origin| Frame::with_sides(origin, self.sides(), (self.rows, self.cols)))
    }

    fn sides(&self) -> [f64; 2] {
        let width = self.rules["cell_size"].as_f64().unwrap_or(1.0);
        [width, self.rules["cell_height"].as_f64().unwrap_or(width)]
    }

    fn grid(&self, cells: &[f64]) -> Result<Grid> {
        let (count, cols) = (self.rows.saturating_mul(self.cols), self.cols);
        if !(2..=4).contains(&self.layers) || cells.len() != count.saturating_mul(self.layers) {
            return Err("the map's cells do not match its size".into());
        }
        let layer =
            |number: usize| cells.get(number * count..(number + 1) * count).unwrap_or_default();
        let placed = |number| {
            layer(number).iter().enumerate().map(|(at, &value)| ((at / cols, at % cols), value))
        };
        // A zone is laid over open ground, which here costs what some other cell does.
        let usual = layer(COSTS).iter().copied().find(|&cost| cost > 0.0).unwrap_or(1.0);
        let costs = memory::collect(
            layer(COSTS).iter().map(|&cost| if cost == KEEPOUT { usual } else { cost }),
        )?;
        let offsets = std::collections::BTreeMap::from_iter(self.offsets.iter().copied());
        let stations = placed(MARKS).filter(|(_, mark)| mark % 2.0 != 0.0);
        let stations = stations.map(|(cell, _)| Point {
            cell,
            offset: offsets.get(&cell).copied().unwrap_or_default(),
        });
        let mut grid = Grid::new(self.rows, cols, &costs)?
            .with_stations_at(stations)?
            .with_keepout(|(row, col)| layer(COSTS)[row * cols + col] == KEEPOUT)?
            .with_links(self.links.iter().map(Join::link))?;
        for (cell, mark) in placed(MARKS).filter(|&(_, mark)| mark >= 2.0) {
            let arrow = OneWay::ALL.get(mark as usize / 2).ok_or("a cell has an unknown mark")?;
            grid.set_cell(cell, Edit::new().one_way(*arrow))?;
        }
        for (cell, drain) in placed(DRAINS).filter(|(_, drain)| !drain.is_nan()) {
            grid.set_cell(cell, Edit::new().drain(drain))?;
        }
        Ok(if self.layers > HEIGHTS { grid.with_elevation(layer(HEIGHTS))? } else { grid })
    }
}

impl Join {
    fn link(&self) -> Link {
        self.drain
            .into_iter()
            .fold(Link::new(self.from, self.to, self.cost), Link::drain)
            .one_way(self.one_way)
    }
}

fn cells_of(grid: &Grid) -> Result<Vec<f64>> {
    let (rows, cols) = grid.shape();
    let each = || (0..rows * cols).map(|at| (at / cols, at % cols));
    let has_drains = each().any(|cell| grid.drain(cell).is_some());
    let layers = 1 + if grid.has_elevation() {
        HEIGHTS
    } else if has_drains {
        DRAINS
    } else {
        MARKS
    };
    let mut cells = memory::with_room((rows * cols).saturating_mul(layers))?;
    cells.extend(
        each().map(
            |cell| if grid.is_keepout(cell) { KEEPOUT } else { grid.cost(cell).unwrap_or(0.0) },
        ),
    );
    cells.extend(each().map(|cell| 2.0 * f64::from(grid.one_way(cell) as u8)));
    grid.stations().for_each(|(row, col)| cells[(MARKS * rows + row) * cols + col] += 1.0);
    for layer in [Grid::drain, Grid::elevation].into_iter().take(layers - DRAINS) {
        cells.extend(each().map(|cell| layer(grid, cell).unwrap_or(f64::NAN)));
    }
    Ok(cells)
}
