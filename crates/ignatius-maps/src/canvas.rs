//! Collects a map cell by cell. It grows with the data, never with what a header claims.

use ignatius::{Edit, Grid, Rules};

use crate::legend::Meaning;
use crate::{Error, Map};

#[derive(Default)]
pub(crate) struct Canvas {
    /// The costs, until one is no byte. From then on they are all in `floats`.
    bytes: Vec<u8>,
    floats: Vec<f64>,
    drains: Vec<(usize, f64)>,
    starts: Vec<usize>,
    goals: Vec<usize>,
    stations: Vec<usize>,
}

impl Canvas {
    pub fn len(&self) -> usize {
        self.bytes.len() + self.floats.len()
    }

    #[inline]
    pub fn push(&mut self, meaning: &Meaning) {
        let at = self.len();
        if meaning.start | meaning.goal | meaning.station | meaning.drain.is_some() {
            self.starts.extend(meaning.start.then_some(at));
            self.goals.extend(meaning.goal.then_some(at));
            self.stations.extend(meaning.station.then_some(at));
            self.drains.extend(meaning.drain.map(|drain| (at, drain)));
        }
        if self.floats.is_empty() && f64::from(meaning.cost as u8) == meaning.cost {
            self.bytes.push(meaning.cost as u8);
        } else {
            if self.floats.is_empty() {
                self.floats = std::mem::take(&mut self.bytes).into_iter().map(f64::from).collect();
            }
            self.floats.push(meaning.cost);
        }
    }

    pub fn finish(self, cols: usize, rules: Rules) -> Result<Map, Error> {
        if self.len() == 0 {
            return Err(Error::new("the map has no cells"));
        }
        let rows = self.len() / cols;
        let grid = if self.floats.is_empty() {
            Grid::from_u8(rows, cols, &self.bytes)?
        } else {
            Grid::new(rows, cols, &self.floats)?
        };
        let cell = |at: usize| (at / cols, at % cols);
        let mut grid = grid.with_stations(self.stations.into_iter().map(cell))?;
        for (at, drain) in self.drains {
            grid.set_cell(cell(at), Edit::new().drain(drain))?;
        }
        let starts = self.starts.into_iter().map(cell).collect();
        let goals = self.goals.into_iter().map(cell).collect();
        Ok(Map { starts, goals, ..Map::new(grid, rules) })
    }
}
