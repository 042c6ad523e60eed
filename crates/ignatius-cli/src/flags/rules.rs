//! The flags that go to the engine by name.

use std::fmt::Display;

use clap::builder::PossibleValuesParser;
use ignatius::{CutCorners, Drain, Hex, Moves, Rules, StepCost, Wrap};
use serde::Serialize;

use super::values::{Capacity, amount, rate};

/// Each field is the rule of that name.
#[derive(clap::Args, Serialize)]
pub struct RuleFlags {
    /// The directions of a step; 16 and 32 add long steps, for straighter routes [default: 4, or 8 on Moving AI and ROS maps and on rasters]
    #[arg(long, help_heading = "Steps", value_parser = PossibleValuesParser::new(Moves::WORDS))]
    pub moves: Option<String>,
    /// The length of a diagonal step, from 1 to 2 [default: the square root of 2]
    #[arg(long, help_heading = "Steps", value_name = "F", value_parser = amount, allow_negative_numbers = true)]
    pub diagonal: Option<f64>,
    #[arg(help = with_default("How many of the cells beside a diagonal step may be walls", Rules::new().cut_corners))]
    #[arg(long, help_heading = "Steps", value_parser = PossibleValuesParser::new(CutCorners::WORDS))]
    pub cut_corners: Option<String>,
    #[arg(help = with_default("What a turn through a right angle costs, and other turns in proportion", Rules::new().turn_cost))]
    #[arg(long, help_heading = "Steps", value_name = "K", value_parser = amount, allow_negative_numbers = true)]
    pub turn_cost: Option<f64>,
    /// Bar a turn of more than A degrees between two steps
    #[arg(long, help_heading = "Steps", value_name = "A", value_parser = amount, allow_negative_numbers = true)]
    pub max_turn: Option<f64>,
    /// Cells are hexagons, and these rows (r) lie half a cell to the right, or these columns (q) lower
    #[arg(long, help_heading = "Steps", conflicts_with = "moves", value_parser = PossibleValuesParser::new(Hex::WORDS))]
    pub hex: Option<String>,
    /// The last column, or row, neighbours the first [default: none, or cols right round the Earth]
    #[arg(long, help_heading = "Steps", value_parser = PossibleValuesParser::new(Wrap::WORDS))]
    pub wrap: Option<String>,
    /// Which cell's cost a step pays [default: entered, or mean on rasters]
    #[arg(long, help_heading = "Steps", value_parser = PossibleValuesParser::new(StepCost::WORDS))]
    pub step_cost: Option<String>,
    #[arg(help = with_default("The traveller covers N by N cells, and its position is the top left one", Rules::new().size))]
    #[arg(long, help_heading = "Clearance", value_name = "N", value_parser = clap::value_parser!(u32).range(1..), allow_negative_numbers = true)]
    pub size: Option<u32>,
    #[arg(help = with_default("Also close every cell this near a wall", Rules::new().radius))]
    #[arg(long, help_heading = "Clearance", value_name = "R", value_parser = amount, allow_negative_numbers = true)]
    pub radius: Option<f64>,
    #[arg(help = with_default("Make a cell at d <= D from a wall cost 1 + W exp(-K (d - R)) times as much", Rules::new().inflation_radius))]
    #[arg(long, help_heading = "Clearance", value_name = "D", value_parser = amount, allow_negative_numbers = true)]
    pub inflation_radius: Option<f64>,
    #[arg(help = with_default("How quickly that falls off; Nav2's cost_scaling_factor", Rules::new().inflation_decay))]
    #[arg(long, help_heading = "Clearance", value_name = "K", value_parser = amount, allow_negative_numbers = true)]
    pub inflation_decay: Option<f64>,
    #[arg(help = with_default("What it adds at its most; Nav2's cost_travel_multiplier", Rules::new().inflation_weight))]
    #[arg(long, help_heading = "Clearance", value_name = "W", value_parser = amount, allow_negative_numbers = true)]
    pub inflation_weight: Option<f64>,
    #[arg(help = with_default("What a step drains besides, for each unit that it rises", Rules::new().climb_drain))]
    #[arg(long, help_heading = "Hills", value_name = "E", value_parser = amount, allow_negative_numbers = true)]
    pub climb_drain: Option<f64>,
    #[arg(help = with_default("What a step gives back for each unit that it falls, up to the capacity", Rules::new().descent_gain))]
    #[arg(long, help_heading = "Hills", value_name = "E", value_parser = amount, allow_negative_numbers = true)]
    pub descent_gain: Option<f64>,
    /// What a full budget holds; none lifts the map's own budget
    #[arg(long, help_heading = "Budget", value_name = "C", allow_negative_numbers = true)]
    pub capacity: Option<Capacity>,
    #[arg(help = with_default("What must be left after every step", Rules::new().reserve))]
    #[arg(long, help_heading = "Budget", value_name = "R", value_parser = amount, allow_negative_numbers = true)]
    pub reserve: Option<f64>,
    /// What a step drains [default: cost, or distance on ROS maps]
    #[arg(long, help_heading = "Budget", value_parser = PossibleValuesParser::new(Drain::WORDS))]
    pub drain: Option<String>,
    /// Instead, P watts: a step of t seconds drains P t / 3600 watt-hours
    #[arg(long, help_heading = "Budget", value_name = "P", value_parser = rate, allow_negative_numbers = true)]
    pub power: Option<f64>,
    #[arg(help = with_default("What a refill adds to the cost", Rules::new().refill_time))]
    #[arg(long, help_heading = "Budget", value_name = "T", value_parser = amount, allow_negative_numbers = true)]
    pub refill_time: Option<f64>,
    /// Refill only as much as is needed, at Q for each unit of cost
    #[arg(long, help_heading = "Budget", value_name = "Q", value_parser = rate, allow_negative_numbers = true)]
    pub refill_rate: Option<f64>,
    /// The same at P watts, which is a rate of P / 3600
    #[arg(long, help_heading = "Budget", value_name = "P", value_parser = rate, allow_negative_numbers = true)]
    pub charge_power: Option<f64>,
    #[arg(help = with_default("The most memory for one search under a budget, in MiB", Rules::new().memory_limit))]
    #[arg(long, help_heading = "Budget", value_name = "MIB")]
    pub memory_limit: Option<usize>,
}

fn with_default(help: &str, default: impl Display) -> String {
    format!("{help} [default: {default}]")
}
