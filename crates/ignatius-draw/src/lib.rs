//! Pictures of routes, fields and reach: terminal text, SVG, PNG, and an HTML replay.
//!
//! This crate is internal to the `ignatius` command and package, and may change in any release.

mod bands;
mod catchments;
#[cfg(not(target_family = "wasm"))]
mod kind;
mod palette;
mod places;
#[cfg(not(target_family = "wasm"))]
mod png;
mod replay;
mod shape;
mod svg;
mod terminal;
mod units;
mod words;

use ignatius::{
    Allocation, Cell, Error, Field, Moves, Planner, Point, Query, Reach, ReachClass, Route,
    StepCost, Window, memory,
};
use ignatius_maps::internal::{Floor, Places, Track};
use ignatius_maps::{Format, Frame};
#[cfg(not(target_family = "wasm"))]
pub use kind::Kind;
pub use shape::Stride;
pub use units::{Clock, budget_unit, in_unit};
pub use words::{counted, short};

/// Everything that a picture shows.
#[derive(Clone)]
pub struct Scene<'a> {
    /// The map and the rules.
    pub planner: &'a Planner,
    /// The first line of a picture; any text.
    pub title: String,
    /// The second line; any text.
    pub caption: String,
    /// The starts.
    pub starts: Vec<Cell>,
    /// The goals.
    pub goals: Vec<Cell>,
    /// The places that the starts, and the goals, belong to, where that is known.
    pub places: [Option<&'a Places>; 2],
    /// The vias, in the order given.
    pub vias: Vec<Cell>,
    /// The stations in use, row by row.
    pub stations: Vec<Cell>,
    /// The reserve in use.
    pub reserve: f64,
    /// The route, if there is one.
    pub course: Option<Course<'a>>,
    /// What the open cells are coloured by.
    pub shading: Shading<'a>,
    /// World coordinates, for axes and positions.
    pub frame: Option<&'a Frame>,
    /// Empty for a map without floors. Each has a frame of its own.
    pub floors: &'a [Floor],
    /// What the map was read as, which gives its words and its units.
    pub format: Format,
    /// Symbols to show in some cells, in a terminal and in the playground.
    pub labels: &'a [(Cell, char)],
    /// Puts the words of a terminal's key in the reader's language.
    pub translate: fn(&'static str) -> &'static str,
}

/// The parts of a route. `left`, `refills` and `refilled` are empty without a budget, and `clock`
/// is where it would be the same as `elapsed`.
#[derive(Clone, Copy, Default)]
#[allow(missing_docs, reason = "the fields are those of `Route`")]
pub struct Course<'a> {
    pub cost: f64,
    pub path: &'a [Cell],
    pub elapsed: &'a [f64],
    pub clock: &'a [f64],
    pub left: &'a [f64],
    pub refills: &'a [usize],
    pub refilled: &'a [f64],
    pub vias: &'a [usize],
    pub stops: &'a [[f64; 2]],
    pub links: &'a [usize],
    pub waypoints: &'a [usize],
}

/// What the open cells are coloured by.
#[derive(Clone, Copy)]
pub enum Shading<'a> {
    /// Their own cost.
    Terrain,
    /// The band of a field's value. With no limits for those, round ones are chosen.
    Field(&'a Field, &'a [f64]),
    /// The end that they go with.
    Allocation(&'a Allocation),
    /// Their class.
    Reach(&'a Reach),
    /// Whether a field is finite there, which shows how far one gets.
    Reached(&'a dyn Fn(Cell) -> bool),
}

/// For [`Shading::Reached`]: tells whether a route of a query that has none leads to a cell.
pub fn reached(
    planner: &Planner,
    query: &Query,
    has_max_cost: bool,
) -> Result<Box<dyn Fn(Cell) -> bool>, Error> {
    let query = query.clone().via([]).end_safe(false).gap(0.0);
    Ok(if planner.rules().capacity.is_some() && !has_max_cost {
        let reach = planner.reach(&query)?;
        Box::new(move |cell| reach[cell] != ReachClass::Unreachable)
    } else {
        let field = planner.field(&query)?;
        Box::new(move |cell| field[cell].is_finite())
    })
}

impl<'a> Scene<'a> {
    /// The map alone, with its ends, and the stations where `snap` puts them.
    pub fn new(
        planner: &'a Planner,
        starts: &[Cell],
        goals: &[Cell],
        snap: f64,
    ) -> Result<Self, Error> {
        let mut stations = Vec::new();
        if planner.rules().capacity.is_some() {
            planner.grid().station_points().try_for_each(|it| memory::push(&mut stations, it))?;
        }
        let mut stations = snapped(planner, &stations, snap)?;
        stations.retain(|&cell| planner.is_open(cell));
        stations.sort_unstable();
        stations.dedup();
        Ok(Self {
            planner,
            title: String::new(),
            caption: String::new(),
            starts: memory::collect(starts.iter().copied())?,
            goals: memory::collect(goals.iter().copied())?,
            places: [None; 2],
            vias: Vec::new(),
            stations,
            reserve: planner.rules().reserve,
            course: None,
            shading: Shading::Terrain,
            frame: None,
            floors: &[],
            format: Format::Text,
            labels: &[],
            translate: |english| english,
        })
    }

    /// The same with a route, and the vias that it passes.
    #[must_use]
    pub fn with_course(self, course: Course<'a>) -> Self {
        let vias = course.vias.iter().map(|&index| course.path[index]).collect();
        Self { course: Some(course), vias, ..self }
    }

    /// The floors, or the whole map as the only one.
    fn panes(&self) -> Vec<Floor> {
        if !self.floors.is_empty() {
            return self.floors.to_vec();
        }
        let (rows, cols) = self.planner.grid().shape();
        vec![Floor::new(Window { rows: 0..rows, cols: 0..cols }, self.frame.cloned())]
    }

    /// What to call the open cells that the traveller's body closes.
    fn closed_words(&self) -> &'static str {
        if self.planner.rules().size > 1 { "no room" } else { "within the radius" }
    }

    /// Whether the time past a step's first second is a fight, as in HDU 1026.
    fn fights(&self) -> bool {
        let rules = self.planner.rules();
        self.format == Format::Hdu1026
            && rules.moves == Moves::Four
            && rules.turn_cost == 0.0
            && !self.planner.counts_seconds()
            && rules.step_cost == StepCost::Entered
    }

    /// The number that a cell shows for its cost: its monster where there are fights.
    fn shown_cost(&self, cell: Cell) -> Option<f64> {
        let cost = self.planner.cost(cell).filter(|&cost| cost != 1.0)?;
        Some(if self.fights() { cost - 1.0 } else { cost })
    }
}

/// Where `snap` puts each point. One that stays closed stays in its cell.
pub fn snapped<P: Copy + Into<Point>>(
    planner: &Planner,
    points: &[P],
    snap: f64,
) -> Result<Vec<Cell>, Error> {
    let moved = planner.snap_all(points, snap, &Query::default())?.into_iter().zip(points);
    Ok(memory::collect(moved.map(|(to, &own)| to.unwrap_or(own.into().cell)))?)
}

impl<'a> Course<'a> {
    /// What GeoJSON holds of it.
    pub fn track(&self, planner: &Planner, is_partial: bool) -> Track<'a> {
        let Self { cost, path, refills, refilled, vias, waypoints, .. } = *self;
        let (mut length, mut climb, mut seams) = (0.0, 0.0, Vec::new());
        let height = |index: usize| planner.grid().elevation(path[index]).unwrap_or(0.0);
        for arrival in 1..path.len() {
            let stride = self.stride(planner, arrival);
            let (Stride::Step(offset) | Stride::Seam(offset)) = stride else { continue };
            length += planner.step_length(path[arrival - 1], offset);
            climb += (height(arrival) - height(arrival - 1)).max(0.0);
            seams.extend((stride == Stride::Seam(offset)).then_some(arrival));
        }
        let climb = planner.grid().has_elevation().then_some(climb);
        Track { cost, length, climb, is_partial, path, refills, refilled, vias, waypoints, seams }
    }
}

impl<'a> From<&'a Route> for Course<'a> {
    fn from(route: &'a Route) -> Self {
        Self {
            cost: route.cost,
            path: &route.path,
            elapsed: &route.elapsed,
            clock: route.clock.as_deref().unwrap_or_default(),
            left: route.left.as_deref().unwrap_or_default(),
            refills: route.refills.as_deref().unwrap_or_default(),
            refilled: route.refilled.as_deref().unwrap_or_default(),
            vias: &route.vias,
            stops: &route.stops,
            links: &route.links,
            waypoints: route.waypoints.as_deref().unwrap_or_default(),
        }
    }
}
