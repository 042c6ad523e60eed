//! The flags that belong to one journey.

use std::path::PathBuf;
use std::time::Duration;

use ignatius::Query;

use super::values::{Position, amount};

#[derive(clap::Args)]
pub struct From {
    /// A start, as row,col, or as x,y on maps in world units; may repeat [default: the map's own]
    #[arg(long, value_name = "R,C", allow_hyphen_values = true)]
    pub from: Vec<Position>,
    /// More starts, from a CSV of positions, GeoJSON or a raster of labels
    #[arg(long, value_name = "FILE")]
    pub from_file: Vec<PathBuf>,
}

#[derive(clap::Args)]
pub struct To {
    /// A goal; may repeat
    #[arg(long, value_name = "R,C", allow_hyphen_values = true)]
    pub to: Vec<Position>,
    /// More goals, likewise
    #[arg(long, value_name = "FILE")]
    pub to_file: Vec<PathBuf>,
}

/// The places that a route must pass.
#[derive(clap::Args)]
pub struct Vias {
    /// Pass this cell on the way; may repeat, in the order of the trip
    #[arg(long, help_heading = "Trip", value_name = "R,C", allow_hyphen_values = true)]
    pub via: Vec<Position>,
    /// Then pass the points of a CSV or of GeoJSON, each of which may have a time and a drain
    #[arg(long, help_heading = "Trip", value_name = "FILE")]
    pub vias: Vec<PathBuf>,
    /// Pass the vias in the cheapest order instead; up to 12, or in a good order up to 500 with --deadline
    #[arg(long, help_heading = "Trip")]
    pub any_order: bool,
    /// Stop for T at each via
    #[arg(long, help_heading = "Trip", value_name = "T", value_parser = amount, allow_negative_numbers = true)]
    pub via_time: Option<f64>,
    /// What each stop drains [default: what its time would]
    #[arg(long, help_heading = "Trip", value_name = "D", value_parser = amount, allow_negative_numbers = true)]
    pub via_drain: Option<f64>,
}

/// What a route is to look like.
#[derive(clap::Args)]
pub struct Shape {
    /// Of the cheapest routes, take one with the fewest turns
    #[arg(long, help_heading = "Shape")]
    pub fewest_turns: bool,
    /// Also give the few cells between which one can go in straight lines
    #[arg(long, help_heading = "Shape")]
    pub waypoints: bool,
}

impl Shape {
    pub fn apply(&self, query: Query, bounds: &Bounds) -> Result<Query, String> {
        bounds.need_exact_costs("--fewest-turns", self.fewest_turns)?;
        bounds.apply(query.fewest_turns(self.fewest_turns).waypoints(self.waypoints))
    }
}

#[derive(clap::Args)]
pub struct Bounds {
    /// Look for no route that costs more than this, which keeps a search small
    #[arg(long, value_name = "X", value_parser = amount, allow_negative_numbers = true)]
    pub max_cost: Option<f64>,
    /// Accept a route that costs up to 1 + E times a proven lower bound, which can be far quicker
    #[arg(long, help_heading = "Budget", value_name = "E", default_value = "0", value_parser = amount, allow_negative_numbers = true)]
    pub gap: f64,
    #[command(flatten)]
    pub deadline: Deadline,
}

impl Bounds {
    pub fn apply(&self, query: Query) -> Result<Query, String> {
        self.need_exact_costs("--max-cost", self.max_cost.is_some())?;
        Ok(match self.max_cost {
            Some(max_cost) => query.max_cost(max_cost),
            None => self.deadline.apply(query.gap(self.gap)),
        })
    }

    /// Refuses a gap or a deadline together with a flag that needs the cheapest route.
    pub fn need_exact_costs(&self, flag: &str, is_given: bool) -> Result<(), String> {
        if self.gap > 0.0 && is_given {
            return Err(cannot_take(flag, "--gap"));
        }
        self.deadline.need_exact_costs(flag, is_given)
    }
}

#[derive(clap::Args)]
pub struct Deadline {
    /// After S seconds, give the best legal answer so far, with a proven lower bound; 0 gives the first
    #[arg(long = "deadline", help_heading = "Budget", value_name = "S", value_parser = amount, allow_negative_numbers = true)]
    pub seconds: Option<f64>,
}

impl Deadline {
    pub fn apply(&self, query: Query) -> Query {
        match self.seconds {
            Some(seconds) => {
                query.deadline(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
            }
            None => query,
        }
    }

    pub fn need_exact_costs(&self, flag: &str, is_given: bool) -> Result<(), String> {
        if self.seconds.is_some() && is_given {
            Err(cannot_take(flag, "--deadline"))
        } else {
            Ok(())
        }
    }
}

fn cannot_take(flag: &str, other: &str) -> String {
    format!("{flag} needs exact costs, so it cannot take {other}: drop one of the two")
}
