//! Distances and steps' lengths for the slow solver, straight from the rules.

use geographiclib_rs::{Geodesic, InverseGeodesic};

use super::world::World;
use crate::{Cell, Geodesy, Mercator};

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

    /// In a straight line.
    pub fn distance(&self, a: Cell, b: Cell) -> f64 {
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

    /// Of a step between neighbours.
    pub fn length(&self, a: Cell, b: Cell) -> f64 {
        match self.on_earth(a, b) {
            Some(([north, other], east)) => {
                let Geodesy { radius, flattening, .. } = self.rules.geodesy;
                Geodesic::new(radius, flattening).inverse(north, 0.0, other, east)
            }
            None if self.rules.cell_height.is_none() && a.0 != b.0 && a.1 != b.1 => {
                self.rules.cell_size * self.rules.diagonal
            }
            None => self.distance(a, b),
        }
    }
}
