//! Several grids as one. Each is a *panel* of it, below the one before, and walls fill the rest.
//!
//! Only links join panels. What is measured in a straight line stays within one: the radius, inflation,
//! snapping and nearness.

use super::{Costs, Grid, Ground, Layers, Layout, Link, Timing, Window};
use crate::model::{Cell, Error, OneWay, memory};

impl Grid {
    /// With all their layers and links. None may have panels itself.
    #[doc(hidden)]
    pub fn stack(grids: &[Self]) -> Result<Self, Error> {
        let mut panels = Vec::<Window>::new();
        for (rows, cols) in grids.iter().map(Self::shape) {
            // An even row keeps the stagger of hexagons.
            let top = panels.last().map_or(0, |above| (above.rows.end + 1).next_multiple_of(2));
            panels.push(Window { rows: top..top + rows, cols: 0..cols });
        }
        let cols = panels.iter().map(|panel| panel.cols.end).max().unwrap_or(0);
        let layout = Layout::new(panels.last().map_or(0, |last| last.rows.end), cols)?;
        if grids.iter().any(|grid| grid.has_elevation() != grids[0].has_elevation()) {
            return Err(Error::conflict("either every floor has heights, or none has"));
        }

        let has_floats =
            grids.iter().any(|grid| matches!(grid.layers.ground.costs, Costs::Floats(_)));
        let mut costs = if has_floats {
            Costs::Floats(memory::zeroed(layout.len())?)
        } else {
            Costs::Bytes(memory::zeroed(layout.len())?)
        };
        let mut all = Layers::new(layout, Ground::new(Costs::Bytes(Vec::new())));
        all.stations.reserve(layout.len())?;
        all.keepout.reserve(layout.len())?;
        all.drains_everywhere = true;
        all.costs_are_preferences = grids.iter().all(Self::costs_are_preferences);
        let mut links = Vec::new();
        for (grid, panel) in grids.iter().zip(&panels) {
            let placed = |(row, col): Cell| (panel.rows.start + row, col);
            let own = &grid.layers;
            all.make_room_for_panel(own)?;
            for (from, to) in own.layout.indices().zip(panel.cells().map(|cell| layout.index(cell)))
            {
                costs.set(to, own.ground.costs.get(from));
                all.copy_cell(own, from, to);
            }
            for &link in grid.links() {
                memory::push(
                    &mut links,
                    Link { from: placed(link.from), to: placed(link.to), ..link },
                )?;
            }
        }
        Self::from_layers(Layers { ground: Ground::new(costs), panels, ..all }).with_links(links)
    }

    /// Where the grids of a [`stack`](Self::stack) lie. Empty for any other grid.
    #[doc(hidden)]
    pub fn panels(&self) -> &[Window] {
        &self.layers.panels
    }
}

impl Layers {
    fn make_room_for_panel(&mut self, own: &Self) -> Result<(), Error> {
        let len = self.layout.len();
        if self.drains.is_empty() && !own.drains.is_empty() {
            self.drains = memory::filled(f64::NAN, len)?;
        }
        if self.heights.is_empty() && !own.heights.is_empty() {
            self.heights = memory::filled(f64::NAN, len)?;
        }
        if self.arrows.is_empty() && !own.arrows.is_empty() {
            self.arrows = memory::filled(OneWay::None, len)?;
        }
        if self.timings.is_empty() && !own.timings.is_empty() {
            self.timings = memory::filled(Timing::default(), len)?;
        }
        if !own.drains.is_empty() {
            self.drain_spread = own.drain_spread.union(self.drain_spread);
        }
        self.drains_everywhere &= own.drains_everywhere;
        self.has_level_cells |= own.has_level_cells;
        self.arrow_count += own.arrow_count;
        Ok(())
    }

    /// All but its cost.
    fn copy_cell(&mut self, own: &Self, from: usize, to: usize) {
        if let Some(&drain) = own.drains.get(from) {
            self.drains[to] = drain;
        }
        if let Some(&height) = own.heights.get(from) {
            self.heights[to] = height;
        }
        if let Some(&arrow) = own.arrows.get(from) {
            self.arrows[to] = arrow;
        }
        if let Some(&timing) = own.timings.get(from) {
            self.timings[to] = timing;
        }
        if own.keepout.contains(from) {
            self.keepout.set(to, true);
        }
        if own.stations.contains(from) {
            self.stations.set(to, true);
            self.station_offsets.extend(own.station_offsets.get(&from).map(|&offset| (to, offset)));
        }
    }
}
