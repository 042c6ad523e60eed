//! Where the map lies in the picture. Its floors stand side by side, in as many rows as suits them.

use ignatius::{Cell, Hex};
use ignatius_maps::internal::Floor;

use super::PIXELS_PER_UNIT;
use crate::{Scene, shape};

/// Between two floors, for their axes and their names: across, and down.
const GAP: [f64; 2] = [56.0, 52.0];

pub(super) struct View {
    /// A cell's width and height. They differ only where a map is too thin to see otherwise.
    pub cell: [f64; 2],
    pub size: [f64; 2],
    pub hex: Option<Hex>,
    pub panes: Vec<Pane>,
}

/// The map, or one of its floors.
pub(super) struct Pane {
    pub floor: Floor,
    pub corner: [f64; 2],
    pub size: [f64; 2],
}

impl View {
    pub fn new(scene: &Scene) -> Self {
        let (floors, hex) = (scene.panes(), scene.planner.rules().hex);
        let extent = |floor: &Floor| shape::extent(hex, floor.window.shape());
        let largest =
            [0, 1].map(|axis| floors.iter().map(|it| extent(it)[axis]).fold(0.0, f64::max));
        let fitted = |abreast: usize| {
            let (width, height) =
                (largest[0] * abreast as f64, largest[1] * floors.len().div_ceil(abreast) as f64);
            (1024.0 / width).min(1024.0 / height).min(64.0).min((720.0 / height).max(1.0))
        };
        let abreast =
            (1..=floors.len()).max_by(|&a, &b| fitted(a).total_cmp(&fitted(b))).unwrap_or(1);
        // A whole number of pixels a cell keeps all cells the same size.
        let side = match fitted(abreast) {
            side if side >= 1.0 => (side * PIXELS_PER_UNIT).floor() / PIXELS_PER_UNIT,
            side => side,
        };
        let room = largest.map(|cells| (side * cells).max(24.0));
        let cell = [0, 1].map(|axis| room[axis] / largest[axis]);
        let for_name = if scene.floors.is_empty() { 0.0 } else { 18.0 };
        let pane = |(number, floor): (usize, Floor)| {
            let place = [number % abreast, number / abreast];
            let [x, y] = [0, 1].map(|axis| place[axis] as f64 * (room[axis] + GAP[axis]).ceil());
            let size = [0, 1].map(|axis| extent(&floor)[axis] * cell[axis]);
            Pane { floor, corner: [x, y + for_name], size }
        };
        let panes = Vec::from_iter(floors.into_iter().enumerate().map(pane));
        let far_edge = |axis: usize| {
            panes.iter().map(|it| it.corner[axis] + it.size[axis]).fold(0.0, f64::max)
        };
        Self { cell, size: [0, 1].map(far_edge), hex, panes }
    }

    pub fn side(&self) -> f64 {
        self.cell[0].min(self.cell[1])
    }

    /// Whether cells are large enough for lines between them and numbers in them.
    pub fn is_close(&self) -> bool {
        self.side() >= 22.0
    }

    pub fn centre(&self, (row, col): Cell) -> [f64; 2] {
        let pane =
            &self.panes[self.panes.partition_point(|it| it.floor.window.rows.start <= row) - 1];
        let centre = shape::centre(self.hex, (row - pane.floor.window.rows.start, col));
        [0, 1].map(|axis| pane.corner[axis] + centre[axis] * self.cell[axis])
    }
}
