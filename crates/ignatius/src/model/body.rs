//! The grid as a traveller with a body or a speed has it. A position's cost may depend on the cells round it, so
//! an edit is followed in a window round itself.

use super::clearance::Clearance;
use super::footprint::Footprint;
use super::transform::Transform;
use super::{
    Cell, Costs, Edit, Ground, Index, Layers, Lengths, OutOfMemory, Pace, Rules, UsualDrain,
    Window, memory,
};

/// Edits share a window if they lie in one square of at least this side.
const LEAST_BLOCK: usize = 32;

pub(crate) struct Body {
    pub ground: Ground,
    /// As in the grid's layers. Only a square's differ from those, so any other body has none.
    drains: Vec<f64>,
    /// Kept only where steps drain their time, and that may differ from their cost.
    pub times: Option<Ground>,
    shape: Shape,
    pace: Pace,
}

#[derive(Clone)]
enum Shape {
    Point,
    /// It has a radius, or keeps clear of walls.
    Round(Box<Clearance>),
    /// It covers so many cells each way.
    Square {
        size: usize,
        usual_drain: UsualDrain,
    },
}

/// All that following some edits takes, so that it cannot fail.
pub(crate) struct Rework {
    /// The cells that may change, and those that they depend on.
    windows: Vec<[Window; 2]>,
    transform: Transform,
    footprint: Footprint,
}

impl Body {
    /// `None` for a traveller that has the grid's own costs.
    #[inline]
    pub fn new(
        layers: &Layers,
        rules: &Rules,
        lengths: &Lengths,
        pace: Pace,
    ) -> Result<Option<Self>, OutOfMemory> {
        let shape = match (rules.size, Clearance::new(rules, lengths)) {
            (1, None) => Shape::Point,
            (1, Some(clearance)) => Shape::Round(Box::new(clearance)),
            (size, _) => Shape::Square { size, usual_drain: rules.usual_drain() },
        };
        let keeps_times =
            rules.power.is_some() && (shape.inflates() || layers.costs_are_preferences);
        if matches!(shape, Shape::Point) && !pace.changes_costs() && !keeps_times {
            return Ok(None);
        }
        Self::with(layers, shape, pace, keeps_times).map(Some)
    }

    fn with(
        layers: &Layers,
        shape: Shape,
        pace: Pace,
        keeps_times: bool,
    ) -> Result<Self, OutOfMemory> {
        let blank = || {
            let walls = Costs::Floats(memory::zeroed(layers.layout.len())?);
            Ok(Ground::with_spread(layers.ground.spread, walls))
        };
        let ground = match &layers.ground {
            _ if pace.changes_costs() => blank()?,
            own if shape.inflates() => Ground::with_spread(own.spread, own.costs.to_floats()?),
            own => Ground::with_spread(own.spread, own.costs.try_clone()?),
        };
        let times = keeps_times.then(blank).transpose()?;
        let mut body = Self { ground, drains: Vec::new(), times, shape, pace };
        let mut panels = layers.panels.clone();
        if panels.is_empty() {
            panels.extend(layers.panel_of((0, 0)));
        }
        let windows = panels.into_iter().map(|panel| [panel.clone(), panel]).collect();
        let rework = body.room_for(layers, windows, !layers.drains.is_empty())?;
        body.update(layers, rework, |_, _, _| {});
        if pace.changes_costs() {
            body.ground = Ground::new(body.ground.costs);
        }
        body.times = body.times.map(|times| Ground::new(times.costs));
        Ok(body)
    }

    pub fn try_clone(&self) -> Result<Self, OutOfMemory> {
        Ok(Self {
            ground: self.ground.try_clone()?,
            drains: memory::collect(self.drains.iter().copied())?,
            times: self.times.as_ref().map(Ground::try_clone).transpose()?,
            shape: self.shape.clone(),
            pace: self.pace,
        })
    }

    /// `None` where they are the grid's own.
    #[inline]
    pub(super) fn drains(&self) -> Option<&[f64]> {
        (!self.drains.is_empty()).then_some(&self.drains)
    }

    pub fn inflates(&self) -> bool {
        self.shape.inflates()
    }

    /// Whether an edit can change anything here.
    pub fn follows(&self, edit: &Edit) -> bool {
        edit.cost.is_some() || (edit.drain.is_some() && matches!(self.shape, Shape::Square { .. }))
    }

    /// Allocates what [`Self::update`] needs, for edits that lie in the grid.
    pub fn plan(&mut self, layers: &Layers, edits: &[(Cell, Edit)]) -> Result<Rework, OutOfMemory> {
        let reach = match &self.shape {
            Shape::Point => 0,
            Shape::Round(clearance) => clearance.reach(),
            Shape::Square { size, .. } => size - 1,
        };
        let side = reach.saturating_mul(8).max(LEAST_BLOCK);
        // Each edited cell, after its panel's first row and its block.
        let mut cells = memory::with_room(edits.len())?;
        for (cell, edit) in edits {
            for ground in [&mut self.ground].into_iter().chain(&mut self.times) {
                edit.cost.map_or(Ok(()), |cost| ground.make_room_for(cost))?;
            }
            if let Some(panel) = layers.panel_of(*cell).filter(|_| self.follows(edit)) {
                cells.push(([panel.rows.start, cell.0 / side, cell.1 / side], *cell));
            }
        }
        cells.sort_unstable();
        let mut windows = Vec::new();
        for cells in cells.chunk_by(|a, b| a.0 == b.0) {
            let span = |axis: fn(Cell) -> usize| {
                let values = || cells.iter().map(|&(_, cell)| axis(cell));
                values().min().unwrap_or(0)..values().max().unwrap_or(0) + 1
            };
            let edited = Window { rows: span(|cell| cell.0), cols: span(|cell| cell.1) };
            let panel = layers.panel_of(cells[0].1).expect("a cell of a panel");
            let changed = edited.grown(reach, &panel);
            let read = changed.grown(reach, &panel);
            memory::push(&mut windows, [changed, read])?;
        }
        self.room_for(layers, windows, edits.iter().any(|(_, edit)| edit.drain.is_some()))
    }

    fn room_for(
        &mut self,
        layers: &Layers,
        windows: Vec<[Window; 2]>,
        sets_drains: bool,
    ) -> Result<Rework, OutOfMemory> {
        let most = |size: fn(&Window) -> usize| windows.iter().map(|[_, read]| size(read)).max();
        let cells = most(|it| it.rows.len() * it.cols.len()).unwrap_or(0);
        let cols = most(|it| it.cols.len()).unwrap_or(0);
        let (transform, footprint) = match self.shape {
            Shape::Point => (Transform::with_room(0, 0)?, Footprint::with_room(0)?),
            Shape::Round(_) => (Transform::with_room(cells, cols)?, Footprint::with_room(0)?),
            Shape::Square { .. } => {
                if sets_drains && self.drains.is_empty() {
                    memory::reserve(&mut self.drains, layers.layout.len())?;
                }
                (Transform::with_room(0, 0)?, Footprint::with_room(cells)?)
            }
        };
        Ok(Rework { windows, transform, footprint })
    }

    /// Follows the edits, and reports each cell whose cost they change, with the old and the new.
    pub fn update(
        &mut self,
        layers: &Layers,
        Rework { windows, mut transform, mut footprint }: Rework,
        mut report: impl FnMut(Index, f64, f64),
    ) {
        let (Self { ground, drains, times, shape, pace }, layout) = (self, &layers.layout);
        let (cost, time) = (|at| pace.cost(layers, at), |at| pace.time(layers, at));
        let mut set_cost = |cell, cost| {
            let at = layout.index(cell);
            let before = ground.costs.get(at);
            if cost != before {
                ground.set(at, cost);
                report(at, before, cost);
            }
        };
        for windows in windows.iter().map(|windows| windows.each_ref()) {
            let mut scale = |cell, factor| set_cost(cell, cost(layout.index(cell)) * factor);
            match *shape {
                Shape::Point => windows[0].cells().for_each(|cell| scale(cell, 1.0)),
                Shape::Round(ref clearance) => {
                    clearance.factors(layers, &mut transform, windows, scale);
                }
                Shape::Square { size, usual_drain } => {
                    footprint.costs(layout, windows, size, cost, &mut set_cost);
                    if !layers.drains.is_empty() {
                        let usual = |at| match usual_drain {
                            UsualDrain::Cost => cost(at),
                            UsualDrain::Length => 1.0,
                            UsualDrain::Time(per_time) => per_time * time(at),
                        };
                        drains.resize(layout.len(), f64::NAN);
                        footprint.drains(layers, windows, size, usual, drains);
                    }
                }
            }
            let Some(times) = times else { continue };
            let mut set_time = |cell, time| times.set(layout.index(cell), time);
            match *shape {
                Shape::Square { size, .. } => {
                    footprint.costs(layout, windows, size, time, set_time)
                }
                _ => windows[0].cells().for_each(|cell| set_time(cell, time(layout.index(cell)))),
            }
        }
    }
}

impl Shape {
    fn inflates(&self) -> bool {
        matches!(self, Self::Round(clearance) if clearance.inflates())
    }
}
