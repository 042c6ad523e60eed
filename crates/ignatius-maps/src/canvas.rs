//! Collects a map cell by cell. It grows with the data, never with what a header claims.

use ignatius::memory::{self, OutOfMemory};
use ignatius::{Edit, Grid, Message, OneWay, Rules, Timing};

use crate::doubt::{CellSet, Doubt};
use crate::error::Error;
use crate::legend::Meaning;
use crate::map::Map;

#[derive(Default)]
pub(crate) struct Canvas {
    /// The costs, until one is no byte. From then on they are all in `floats`.
    bytes: Vec<u8>,
    floats: Vec<f64>,
    drains: Vec<(usize, f64)>,
    arrows: Vec<(usize, OneWay)>,
    /// Up to the last cell that has any but the default.
    timings: Vec<Timing>,
    starts: Vec<usize>,
    goals: Vec<usize>,
    stations: Vec<usize>,
    doubtful: CellSet,
}

impl Canvas {
    pub fn len(&self) -> usize {
        self.bytes.len() + self.floats.len()
    }

    #[inline]
    pub fn push(&mut self, meaning: &Meaning) -> Result<(), OutOfMemory> {
        if has_marks(meaning) {
            self.mark(meaning)?;
        }
        if meaning.is_doubtful {
            self.doubtful.insert(self.len())?;
        }
        if self.floats.is_empty() {
            if f64::from(meaning.cost as u8) == meaning.cost {
                return memory::push(&mut self.bytes, meaning.cost as u8);
            }
            self.floats =
                memory::collect(std::mem::take(&mut self.bytes).into_iter().map(f64::from))?;
        }
        memory::push(&mut self.floats, meaning.cost)
    }

    /// Adds so many cells, at least one, that mean the same.
    pub fn push_run(&mut self, meaning: &Meaning, len: usize) -> Result<(), OutOfMemory> {
        self.push(meaning)?;
        if has_marks(meaning) || meaning.is_doubtful || !self.floats.is_empty() {
            return (1..len).try_for_each(|_| self.push(meaning));
        }
        memory::reserve(&mut self.bytes, len - 1)?;
        self.bytes.extend(std::iter::repeat_n(meaning.cost as u8, len - 1));
        Ok(())
    }

    /// Records all but the cost of the next cell.
    fn mark(&mut self, meaning: &Meaning) -> Result<(), OutOfMemory> {
        let at = self.len();
        for (is_one, list) in [
            (meaning.start, &mut self.starts),
            (meaning.goal, &mut self.goals),
            (meaning.station, &mut self.stations),
        ] {
            if is_one {
                memory::push(list, at)?;
            }
        }
        if meaning.one_way != OneWay::None {
            memory::push(&mut self.arrows, (at, meaning.one_way))?;
        }
        if meaning.timing != Timing::default() {
            self.pad_timings()?;
            memory::push(&mut self.timings, meaning.timing)?;
        }
        meaning.drain.map_or(Ok(()), |drain| memory::push(&mut self.drains, (at, drain)))
    }

    fn pad_timings(&mut self) -> Result<(), OutOfMemory> {
        (self.timings.len()..self.len())
            .try_for_each(|_| memory::push(&mut self.timings, Timing::default()))
    }

    /// `advice` is what to say of a doubtful wall.
    pub fn finish(
        mut self,
        cols: usize,
        rules: Rules,
        advice: Option<Message>,
    ) -> Result<Map, Error> {
        if self.len() == 0 {
            return Err(Error::new("the map has no cells"));
        }
        let rows = self.len() / cols;
        let mut grid = if self.floats.is_empty() {
            Grid::from_u8(rows, cols, &self.bytes)?
        } else {
            Grid::new(rows, cols, &self.floats)?
        };
        if !self.timings.is_empty() {
            self.pad_timings()?;
            grid = grid.with_timings(&self.timings)?;
        }
        let cell = |at: usize| (at / cols, at % cols);
        let mut grid = grid.with_stations(self.stations.into_iter().map(cell))?;
        for (at, drain) in self.drains {
            grid.set_cell(cell(at), Edit::new().drain(drain))?;
        }
        for (at, arrow) in self.arrows {
            grid.set_cell(cell(at), Edit::new().one_way(arrow))?;
        }
        let starts = memory::collect(self.starts.into_iter().map(cell))?;
        let goals = memory::collect(self.goals.into_iter().map(cell))?;
        let advice = advice.filter(|_| !self.doubtful.is_empty());
        let doubts =
            Vec::from_iter(advice.map(|advice| Doubt { cells: self.doubtful.into(), advice }));
        Ok(Map { starts, goals, doubts, ..Map::new(grid, rules) })
    }
}

/// Whether there is more to it than a cost.
#[inline]
fn has_marks(meaning: &Meaning) -> bool {
    meaning.start
        | meaning.goal
        | meaning.station
        | meaning.drain.is_some()
        | (meaning.one_way != OneWay::None)
        | (meaning.timing != Timing::default())
}
