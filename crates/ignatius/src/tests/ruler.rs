//! Distances and steps' lengths for the slow solver, straight from the rules.

use geographiclib_rs::{Geodesic, InverseGeodesic};

use super::world::World;
use crate::{Cell, Geodesy, Hex, Mercator};

impl World {
    fn sides(&self) -> [f64; 2] {
        [self.rules.cell_height.unwrap_or(self.rules.cell_size), self.rules.cell_size]
    }

    /// The latitudes of two cells, and the degrees between their meridians.
    fn on_earth(&self, a: Cell, b: Cell) -> Option<([f64; 2], f64)> {
        let (south, [height, width]) = (self.rules.south_latitude?, self.sides());
        let up = [a, b].map(|cell| ((self.shape().0 - cell.0) as f64 - 0.5) * height);
        let east = a.1.abs_diff(b.1) as f64 * width;
        let Some(Mercator { per_radian, eccentricity }) = self.rules.geodesy.mercator else {
            return Some((up.map(|up| south + up), east));
        };
        let y = |latitude: f64| {
            let along = eccentricity * latitude.to_radians().sin();
            let squashed = ((1.0 - along) / (1.0 + along)).powf(eccentricity / 2.0);
            per_radian * ((45.0 + latitude / 2.0).to_radians().tan() * squashed).ln()
        };
        let latitude = |up: f64| {
            let halve = |(low, high): (f64, f64), _| match (low + high) / 2.0 {
                middle if y(middle) < y(south) + up => (middle, high),
                middle => (low, middle),
            };
            (0..60).fold((south, 90.0), halve).0
        };
        Some((up.map(latitude), (east / per_radian).to_degrees()))
    }

    /// A hexagon's centre, where neighbours' centres are 1 apart.
    pub fn centre(hex: Hex, (row, col): Cell) -> [f64; 2] {
        let (line, along, parity) = match hex {
            Hex::OddR => (row, col, 1),
            Hex::EvenR => (row, col, 0),
            Hex::OddQ => (col, row, 1),
            Hex::EvenQ => (col, row, 0),
        };
        [line as f64 * 0.75_f64.sqrt(), along as f64 + if line % 2 == parity { 0.5 } else { 0.0 }]
    }

    /// In a straight line, across a seam if that is shorter. On hexagons it counts steps, and between floors
    /// it is infinite.
    pub fn distance(&self, a: Cell, b: Cell) -> f64 {
        if self.floor(a) != self.floor(b) {
            return f64::INFINITY;
        }
        if let Some(hex) = self.rules.hex {
            let [a, b] = [a, b].map(|cell| Self::centre(hex, cell));
            let (lines, along) = ((a[0] - b[0]) / 0.75_f64.sqrt(), a[1] - b[1]);
            let axes = [lines, along + lines / 2.0, along - lines / 2.0];
            return axes.map(f64::abs).into_iter().fold(0.0, f64::max).round()
                * self.rules.cell_size;
        }
        let (shape, wraps) = (self.shape(), self.rules.wrap.unwrap_or_default().axes());
        let nearest_copy = |a: usize, b: usize, len: usize, wraps: bool| match a.abs_diff(b) {
            gap if wraps && 2 * gap > len => (0, len - gap),
            _ => (a, b),
        };
        let rows = nearest_copy(a.0, b.0, shape.0, wraps[0]);
        let cols = nearest_copy(a.1, b.1, shape.1, wraps[1]);
        self.straight((rows.0, cols.0), (rows.1, cols.1))
    }

    fn straight(&self, a: Cell, b: Cell) -> f64 {
        let Some(([north, other], east)) = self.on_earth(a, b) else {
            let [height, width] = self.sides();
            let rows = a.0.abs_diff(b.0) as f64 * (height / width);
            return (rows * rows + a.1.abs_diff(b.1).pow(2) as f64).sqrt() * width;
        };
        let Geodesy { radius, flattening, .. } = self.rules.geodesy;
        let in_space = |latitude: f64, longitude: f64| {
            let (north, east, eccentricity) =
                (latitude.to_radians(), longitude.to_radians(), flattening * (2.0 - flattening));
            let normal = radius / (1.0 - eccentricity * north.sin().powi(2)).sqrt();
            [north.cos() * east.cos(), north.cos() * east.sin(), (1.0 - eccentricity) * north.sin()]
                .map(|it| it * normal)
        };
        let (a, b) = (in_space(north, -east / 2.0), in_space(other, east / 2.0));
        (0..3).map(|axis| (a[axis] - b[axis]).powi(2)).sum::<f64>().sqrt()
    }

    /// Of a step from a cell in some direction.
    pub fn length(&self, (row, _): Cell, [down, across]: [isize; 2]) -> f64 {
        // Only on the Earth does the row matter, and there rows do not wrap.
        let row = if self.rules.south_latitude.is_some() { row } else { 3 };
        let (a, b) = ((row, 3), (row.wrapping_add_signed(down), (3 + across) as usize));
        match self.on_earth(a, b) {
            None if self.rules.hex.is_some() => self.rules.cell_size,
            Some(([north, other], east)) => {
                let Geodesy { radius, flattening, .. } = self.rules.geodesy;
                Geodesic::new(radius, flattening).inverse(north, 0.0, other, east)
            }
            None if self.rules.cell_height.is_none() && (down * across).abs() == 1 => {
                self.rules.cell_size * self.rules.diagonal
            }
            None => self.straight(a, b),
        }
    }
}

/// The share of the line between two centres that lies in a cell; `None` if it does not touch it.
/// It clips the line to the cell's square, in whole multiples of one fraction.
pub fn share_within(from: Cell, to: Cell, cell: Cell) -> Option<f64> {
    let axes =
        [[from.0, to.0, cell.0], [from.1, to.1, cell.1]].map(|axis| axis.map(|it| it as i64));
    let whole: i64 = axes.iter().map(|[from, to, _]| 2 * (to - from).abs().max(1)).product();
    let (mut enters, mut leaves) = (0, whole);
    for [from, to, middle] in axes {
        if from == to && from != middle {
            return None;
        } else if from != to {
            let [a, b] =
                [-1, 1].map(|side| (2 * (middle - from) + side) * whole / (2 * (to - from)));
            (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
        }
    }
    (enters <= leaves).then(|| (leaves - enters) as f64 / whole as f64)
}
