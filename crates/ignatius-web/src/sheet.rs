//! What the page edits: a map, its ends and its rules. Links hold this, so docs/playground.md
//! fixes its fields.

use std::path::Path;

use ignatius::{Cell, Edit, Geodesy, Grid, OneWay, Query, Rules, memory};
use ignatius_maps::internal::Georef;
use ignatius_maps::{Frame, Map};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{Reply, Result};

/// What stands for a keep-out zone among the costs.
const KEEPOUT: f64 = -1.0;

/// Its cells come apart from it, as `layers` arrays of little-endian `f64`s: the costs, with
/// [`KEEPOUT`] among them, 1 for each station plus twice the number of any arrow, and perhaps the drains.
#[derive(Deserialize, Serialize)]
pub struct Sheet {
    pub rows: usize,
    pub cols: usize,
    pub layers: usize,
    pub format: String,
    pub origin: Option<[f64; 2]>,
    /// Well-known text, for a map that is measured in Mercator or on another ellipsoid than WGS 84.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub system: Option<String>,
    pub starts: Vec<Cell>,
    pub goals: Vec<Cell>,
    #[serde(default)]
    pub vias: Vec<Cell>,
    pub rules: Settings,
    /// `route`, `field` or `reach`.
    pub show: String,
}

/// The rules and the query, under the names of Python's keywords. A link may leave any out.
#[derive(Clone, Default, Deserialize, PartialEq, Serialize)]
#[serde(default)]
pub struct Settings {
    #[serde(flatten, with = "offered")]
    pub planner: Rules,
    pub snap: f64,
    pub initial: Option<f64>,
    pub any_order: bool,
    pub fewest_turns: bool,
    pub waypoints: bool,
    pub end_safe: bool,
    pub nearest: bool,
    pub gap: f64,
    pub max_cost: Option<f64>,
}

impl Sheet {
    /// A map as the page takes it.
    pub fn reply(map: &Map) -> Result<Reply> {
        let (grid, (rows, cols)) = (&map.grid, map.grid.shape());
        let cells = || (0..rows * cols).map(|at| (at / cols, at % cols));
        let layers = 2 + usize::from(cells().any(|cell| grid.drain(cell).is_some()));
        let size = (rows * cols).saturating_mul(8 * layers);
        let mut bytes = memory::with_room(size).map_err(ignatius::Error::from)?;
        bytes.extend(cells().flat_map(|cell| grid.cost(cell).unwrap_or(0.0).to_le_bytes()));
        let mut stations = grid.stations().peekable();
        let mark =
            |cell| u8::from(stations.next_if_eq(&cell).is_some()) + 2 * grid.one_way(cell) as u8;
        bytes.extend(cells().map(mark).flat_map(|mark| f64::from(mark).to_le_bytes()));
        if layers == 3 {
            bytes.extend(
                cells().flat_map(|cell| grid.drain(cell).unwrap_or(f64::NAN).to_le_bytes()),
            );
        }
        if map.rules.hex.is_some() {
            return Err(
                "this map's cells are hexagons, which the playground lacks: use the command".into(),
            );
        }
        let needs_its_system =
            map.rules.south_latitude.is_some() && map.rules.geodesy != Geodesy::default();
        let sheet = Self {
            rows,
            cols,
            layers,
            format: map.format.to_string(),
            origin: map.frame.as_ref().map(Frame::origin),
            system: map.georef.as_ref().filter(|_| needs_its_system).and_then(Georef::system),
            starts: map.starts.clone(),
            goals: map.goals.clone(),
            vias: Vec::new(),
            rules: Settings::from(&map.rules),
            show: "route".into(),
        };
        Ok((json!({ "sheet": sheet, "warnings": map.warnings }), bytes))
    }

    pub fn grid(&self, bytes: &[u8]) -> Result<Grid> {
        let (values, cols) = (bytes.as_chunks::<8>().0, self.cols);
        let count = self.rows.saturating_mul(cols);
        if !(2..=3).contains(&self.layers) || values.len() != count.saturating_mul(self.layers) {
            return Err("the map's cells do not match its size".into());
        }
        let layer = |number: usize| {
            values[number * count..][..count].iter().map(|&bytes| f64::from_le_bytes(bytes))
        };
        // A zone is laid over open ground, which here costs what some other cell does.
        let usual = layer(0).find(|&cost| cost > 0.0).unwrap_or(1.0);
        let costs = layer(0).map(|cost| if cost == KEEPOUT { usual } else { cost });
        let costs = memory::collect(costs).map_err(ignatius::Error::from)?;
        let cell = |at: usize| (at / cols, at % cols);
        let stations =
            layer(1).enumerate().filter(|&(_, mark)| mark % 2.0 != 0.0).map(|(at, _)| cell(at));
        let mut grid = Grid::new(self.rows, cols, &costs)?.with_stations(stations)?;
        grid = grid
            .with_keepout(|(row, col)| f64::from_le_bytes(values[row * cols + col]) == KEEPOUT)?;
        for (at, mark) in layer(1).enumerate().filter(|&(_, mark)| mark >= 2.0) {
            let arrow = OneWay::ALL.get(mark as usize / 2).ok_or("a cell has an unknown mark")?;
            grid.set_cell(cell(at), Edit::new().one_way(*arrow))?;
        }
        if self.layers == 3 {
            for (at, drain) in layer(2).enumerate().filter(|(_, drain)| !drain.is_nan()) {
                grid.set_cell(cell(at), Edit::new().drain(drain))?;
            }
        }
        Ok(grid)
    }

    /// Its rules, on the ground that its system gives.
    pub fn rules(&self, grid: &Grid) -> Result<Rules> {
        let mut rules = self.settings().planner;
        if let (Some(system), Some(frame)) = (&self.system, self.frame()) {
            let mut map = Map::new(grid.clone(), Rules::new());
            map.georef = Some(Georef::of(&frame).with_system(system));
            rules.geodesy = map.measured(None, Path::new(""))?.rules.geodesy;
        }
        Ok(rules)
    }

    pub fn frame(&self) -> Option<Frame> {
        let Rules { cell_size, cell_height, .. } = self.rules.planner;
        let sides = [cell_size, cell_height.unwrap_or(cell_size)];
        self.origin.map(|origin| Frame::with_sides(origin, sides, (self.rows, self.cols)))
    }

    /// Only a route passes any.
    pub fn vias(&self) -> &[Cell] {
        if self.show == "route" { &self.vias } else { &[] }
    }

    /// Its settings, less those that the question in hand has no use for.
    pub fn settings(&self) -> Settings {
        let mut settings = self.rules.clone();
        if settings.planner.capacity.is_none() {
            (settings.initial, settings.end_safe) = (None, false);
            settings.planner = settings.planner.without_budget();
        }
        settings.any_order &= !self.vias().is_empty();
        if self.show != "route" {
            (settings.end_safe, settings.nearest, settings.gap) = (false, false, 0.0);
            (settings.fewest_turns, settings.waypoints) = (false, false);
        }
        let (rules, usual) = (&mut settings.planner, Rules::new());
        if rules.inflation_radius == 0.0 {
            rules.inflation_decay = usual.inflation_decay;
            rules.inflation_weight = usual.inflation_weight;
        }
        if self.show == "reach" {
            (rules.refill_time, rules.refill_rate) = (usual.refill_time, usual.refill_rate);
            settings.max_cost = None;
        }
        settings
    }
}

/// The rules that the page offers, by their names.
mod offered {
    use ignatius::{RuleValue, Rules};
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};
    use serde_json::{Map, Value};

    const LEFT_OUT: [&str; 13] = [
        "speed",
        "power",
        "charge_power",
        "descent_gain",
        "turn_cost",
        "max_turn",
        "hex",
        "wrap",
        "size",
        "geodesy",
        "slope_cost",
        "climb_drain",
        "memory_limit",
    ];

    pub fn serialize<S: Serializer>(rules: &Rules, serializer: S) -> Result<S::Ok, S::Error> {
        let offered = rules.values().into_iter().filter(|(name, _)| !LEFT_OUT.contains(name));
        serializer.collect_map(offered.map(|(name, value)| match value {
            // A choice is a word in a link, even where it is a number.
            RuleValue::Count(count) => (name, RuleValue::Word(count.to_string())),
            value => (name, value),
        }))
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(deserializer: D) -> Result<Rules, D::Error> {
        let mut given = Map::<String, Value>::deserialize(deserializer)?;
        let mut rules = Rules::new();
        for (name, _) in Rules::new().values() {
            if let Some(value) = given.remove(name).filter(|_| !LEFT_OUT.contains(&name)) {
                let value = serde_json::from_value(value).map_err(Error::custom)?;
                rules.set(name, value).map_err(Error::custom)?;
            }
        }
        Ok(rules)
    }
}

impl From<&Rules> for Settings {
    fn from(rules: &Rules) -> Self {
        Self { planner: rules.clone(), ..Self::default() }
    }
}

impl Settings {
    /// A query with no ends.
    pub fn query(&self) -> Query {
        let mut query = Query::default()
            .snap(self.snap)
            .end_safe(self.end_safe)
            .gap(self.gap)
            .any_order(self.any_order);
        query = query.fewest_turns(self.fewest_turns).waypoints(self.waypoints);
        if let Some(initial) = self.initial {
            query = query.initial(initial);
        }
        if let Some(max_cost) = self.max_cost {
            query = query.max_cost(max_cost);
        }
        query
    }
}
