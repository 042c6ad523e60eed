//! Rules on their way in from Python, and out.

use ignatius::SlopeCost;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::errors::Result;
use crate::output::Packed;

#[derive(FromPyObject, IntoPyObject)]
enum Slopes {
    Word(String),
    Table(Vec<(f64, f64)>),
}

/// Rules as a dict.
#[derive(FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
pub struct Rules {
    moves: u8,
    diagonal: f64,
    cut_corners: String,
    step_cost: String,
    cell_size: f64,
    cell_height: Option<f64>,
    south_latitude: Option<f64>,
    geodesy: Packed,
    /// `None` unless the user chose one.
    slope_cost: Option<Slopes>,
    radius: f64,
    inflation_radius: f64,
    inflation_decay: f64,
    inflation_weight: f64,
    capacity: Option<f64>,
    reserve: f64,
    drain: String,
    climb_drain: f64,
    refill_time: f64,
    refill_rate: Option<f64>,
    memory_limit: usize,
}

impl From<&ignatius::Rules> for Rules {
    fn from(rules: &ignatius::Rules) -> Self {
        Self {
            moves: if rules.moves == ignatius::Moves::Four { 4 } else { 8 },
            diagonal: rules.diagonal,
            cut_corners: rules.cut_corners.to_string(),
            step_cost: rules.step_cost.to_string(),
            cell_size: rules.cell_size,
            cell_height: rules.cell_height,
            south_latitude: rules.south_latitude,
            geodesy: Packed::new(rules.geodesy),
            slope_cost: None,
            radius: rules.radius,
            inflation_radius: rules.inflation_radius,
            inflation_decay: rules.inflation_decay,
            inflation_weight: rules.inflation_weight,
            capacity: rules.capacity,
            reserve: rules.reserve,
            drain: rules.drain.to_string(),
            climb_drain: rules.climb_drain,
            refill_time: rules.refill_time,
            refill_rate: rules.refill_rate,
            memory_limit: rules.memory_limit,
        }
    }
}

impl Rules {
    pub fn parse(self) -> Result<ignatius::Rules> {
        let mut rules = ignatius::Rules::new()
            .moves(self.moves.to_string().parse()?)
            .diagonal(self.diagonal)
            .cut_corners(self.cut_corners.parse()?)
            .step_cost(self.step_cost.parse()?)
            .cell_size(self.cell_size)
            .radius(self.radius)
            .inflation_radius(self.inflation_radius)
            .inflation_decay(self.inflation_decay)
            .inflation_weight(self.inflation_weight)
            .reserve(self.reserve)
            .drain(self.drain.parse()?)
            .climb_drain(self.climb_drain)
            .refill_time(self.refill_time)
            .memory_limit(self.memory_limit);
        (rules.capacity, rules.refill_rate) = (self.capacity, self.refill_rate);
        (rules.cell_height, rules.south_latitude) = (self.cell_height, self.south_latitude);
        rules.geodesy = self.geodesy.unpack()?;
        rules.slope_cost = match self.slope_cost {
            None => SlopeCost::default(),
            Some(Slopes::Table(rows)) => SlopeCost::Table(rows),
            Some(Slopes::Word(word)) if word == "tobler" => SlopeCost::Tobler,
            Some(Slopes::Word(word)) if word == "none" => SlopeCost::None,
            Some(Slopes::Word(word)) => {
                let choices = "\"tobler\", \"none\" or a list of (slope, factor) pairs";
                let message = format!("slope_cost must be {choices}, not {word:?}");
                return Err(PyValueError::new_err(message).into());
            }
        };
        Ok(rules)
    }
}
