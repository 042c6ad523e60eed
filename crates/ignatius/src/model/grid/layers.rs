//! What a grid holds for each cell, in padded arrays.

use std::collections::BTreeMap;

use super::{Bits, Edit, Ground, Index, Layout, Spread, Timing, Window};
use crate::model::{Cell, OneWay, OutOfMemory, memory};

pub(crate) struct Layers {
    pub layout: Layout,
    pub ground: Ground,
    /// NaN where a cell has no drain of its own, and empty if none has.
    pub drains: Vec<f64>,
    pub drain_spread: Spread,
    /// Whether a drain map gave every cell its own.
    pub drains_everywhere: bool,
    /// NaN where a cell has no height, which makes it a wall, and empty if none has.
    pub heights: Vec<f64>,
    /// Empty if no cell has ever had one.
    pub arrows: Vec<OneWay>,
    pub arrow_count: usize,
    /// Empty if every cell's is the default.
    pub timings: Vec<Timing>,
    pub has_level_cells: bool,
    /// Whether a cell takes the time of one that costs 1, whatever it costs.
    pub costs_are_preferences: bool,
    pub stations: Bits,
    /// Those of the stations that were given off their cells' centres, as in a `Point`.
    pub station_offsets: BTreeMap<Index, [f64; 2]>,
    /// The walls that a keep-out mask made, which only pictures tell from others.
    pub keepout: Bits,
    /// Empty unless the grid is a [stack](super::Grid::stack).
    pub panels: Vec<Window>,
}

impl Layers {
    #[inline]
    pub(super) fn new(layout: Layout, ground: Ground) -> Self {
        Self {
            layout,
            ground,
            drains: Vec::new(),
            drain_spread: Spread::EMPTY,
            drains_everywhere: false,
            heights: Vec::new(),
            arrows: Vec::new(),
            arrow_count: 0,
            timings: Vec::new(),
            has_level_cells: false,
            costs_are_preferences: false,
            stations: Bits::default(),
            station_offsets: BTreeMap::new(),
            keepout: Bits::default(),
            panels: Vec::new(),
        }
    }

    /// The panel that holds a cell, or the whole grid if it has no panels. `None` between panels.
    pub fn panel_of(&self, (row, col): Cell) -> Option<Window> {
        if self.panels.is_empty() {
            return Some(Window { rows: 0..self.layout.rows, cols: 0..self.layout.cols });
        }
        let panel = self.panels.get(self.panels.partition_point(|panel| panel.rows.end <= row))?;
        (panel.rows.contains(&row) && panel.cols.contains(&col)).then(|| panel.clone())
    }

    pub(super) fn try_clone(&self) -> Result<Self, OutOfMemory> {
        Ok(Self {
            ground: self.ground.try_clone()?,
            drains: memory::collect(self.drains.iter().copied())?,
            heights: memory::collect(self.heights.iter().copied())?,
            arrows: memory::collect(self.arrows.iter().copied())?,
            timings: memory::collect(self.timings.iter().copied())?,
            stations: self.stations.try_clone()?,
            station_offsets: self.station_offsets.clone(),
            keepout: self.keepout.try_clone()?,
            panels: self.panels.clone(),
            ..*self
        })
    }

    /// Allocates all that an edit needs, and changes no value.
    pub(super) fn make_room_for(&mut self, edit: &Edit) -> Result<(), OutOfMemory> {
        if edit.drain.is_some() && self.drains.is_empty() {
            memory::reserve(&mut self.drains, self.layout.len())?;
        }
        if edit.one_way.is_some() && self.arrows.is_empty() {
            self.arrows = memory::filled(OneWay::None, self.layout.len())?;
        }
        if edit.station.is_some() {
            self.stations.reserve(self.layout.len())?;
        }
        edit.cost.map_or(Ok(()), |cost| self.ground.make_room_for(cost))
    }

    pub fn apply(&mut self, at: Index, edit: &Edit) {
        if self.panel_of(self.layout.cell(at)).is_none() {
            return;
        }
        let Edit { cost, drain, station, station_offset, one_way } = *edit;
        let has_no_height = self.heights.get(at).is_some_and(|height| height.is_nan());
        if let Some(cost) = cost.filter(|_| !has_no_height) {
            self.ground.set(at, cost);
            if let Some(timing) = self.timings.get_mut(at) {
                timing.has_speed = false;
            }
            if cost > 0.0 && self.keepout.contains(at) {
                self.keepout.set(at, false);
            }
        }
        if let Some(drain) = drain {
            self.drains.resize(self.layout.len(), f64::NAN);
            self.drains[at] = drain.abs();
            self.drain_spread.include(drain);
        }
        if let Some(station) = station {
            self.stations.set(at, station);
            if station && station_offset != [0.0; 2] {
                self.station_offsets.insert(at, station_offset);
            } else {
                self.station_offsets.remove(&at);
            }
        }
        if let Some(arrow) = one_way {
            self.arrow_count -= usize::from(self.arrows[at] != OneWay::None);
            self.arrow_count += usize::from(arrow != OneWay::None);
            self.arrows[at] = arrow;
        }
    }

    /// Closes the cells that are walls whatever they cost.
    pub(super) fn close_fixed_walls(&mut self) {
        let no_heights = self.heights.iter().enumerate().filter(|(_, height)| height.is_nan());
        for at in no_heights.map(|(at, _)| at).chain(self.keepout.iter()) {
            self.ground.set(at, 0.0);
        }
    }
}
