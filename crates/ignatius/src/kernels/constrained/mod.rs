//! The cheapest path of one leg that drains no more than its range: the resource-constrained shortest
//! path, which is NP-hard.
//!
//! Both searches keep to the paths that a price on drain leaves in doubt (Lagrangian relaxation).
//! [`Sidetracks`] is far the quicker, and [`Labels`] can settle any leg.

mod labels;
mod sidetracks;

use std::ops::Add;

pub(crate) use labels::Labels;
pub(crate) use sidetracks::Sidetracks;

use super::{Trip, Wave};
use crate::frontier::MemoryLimit;
use crate::model::tolerance::PRICED_SLACK;
use crate::model::{Board, Index, Metric, Path};

/// What it costs and drains to get somewhere.
#[derive(Clone, Copy, Default)]
pub(crate) struct Totals {
    pub cost: f64,
    pub drain: f64,
}

impl Totals {
    pub fn of(path: &Path, board: &Board) -> Self {
        Self { cost: path.cost(board), drain: path.drain(board) }
    }

    /// The price on drain at which this path and a cheaper one that drains more weigh alike.
    pub fn price_against(self, cheaper: Self) -> f64 {
        (self.cost - cheaper.cost) / (cheaper.drain - self.drain)
    }
}

impl Add for Totals {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { cost: self.cost + other.cost, drain: self.drain + other.drain }
    }
}

/// Where a leg goes. It has a *part* up to each via and one after the last, and each part has its own copy
/// of the cells.
pub(crate) struct Course<'a> {
    /// Each but the first begins at the one goal of the part before.
    pub parts: Vec<Trip<'a>>,
    /// The most that its steps may drain.
    pub range: f64,
    pub band: Option<&'a Band>,
    pub memory_limit: MemoryLimit,
}

/// With a descent gain, a leg's drain so far must also keep within a band at each cell. Below it the budget
/// overflows, which counts as drain, and above it the budget has run out.
pub(crate) struct Band {
    /// For each part, the drain so far at which the budget is full, less the cell's floor.
    pub full: Vec<f64>,
    pub limit: f64,
    /// That of the highest start, where the drain so far is 0.
    pub first_floor: f64,
}

impl Course<'_> {
    /// A path that weighs more cannot both fit and cost less than `to_beat`.
    fn heaviest(&self, metric: Metric, to_beat: f64) -> f64 {
        let most_cost = self.parts[0].board.scale.below(to_beat);
        metric.weigh(most_cost, self.range) / (1.0 - PRICED_SLACK)
    }

    /// Each with the drain that it begins with.
    fn starts(&self) -> impl Iterator<Item = (Spot, f64)> {
        let starts = self.parts[0].starts.iter().map(|&start| self.start(start));
        starts.filter(|&(spot, drain)| drain <= self.band(0, spot)[1])
    }

    fn start(&self, at: Index) -> (Spot, f64) {
        let drain = self.band.map_or(0.0, |band| self.parts[0].board.floor(at) - band.first_floor);
        (self.arrive(0, at), drain)
    }

    /// The least that the drain so far counts as on coming to a spot from some part, and the most that it may be.
    #[inline]
    fn band(&self, from_part: usize, Spot { part, at }: Spot) -> [f64; 2] {
        let Some(Band { full, limit, .. }) = self.band else { return [0.0, f64::INFINITY] };
        let floor = self.parts[0].board.floor(at);
        [full[from_part] + floor, full[part] + floor + limit]
    }

    /// The index at which a path of the leg makes each of its vias.
    pub fn visits(&self, path: &Path) -> impl Iterator<Item = usize> {
        let mut part = 0;
        path.cells.iter().enumerate().flat_map(move |(index, &at)| {
            let before = part;
            part = self.arrive(part, at as Index).part;
            std::iter::repeat_n(index, part - before)
        })
    }

    /// What a path counts as draining under the band: the range, less the least that it has to spare anywhere.
    pub fn effective_drain(&self, path: &Path) -> f64 {
        let (board, (mut here, mut drain)) = (&self.parts[0].board, self.start(path.start()));
        let mut excess = drain - self.band(0, here)[1];
        for step in path.steps(board) {
            let there = self.arrive(here.part, step.to);
            let [least, most] = self.band(here.part, there);
            (here, drain) = (there, least.max(drain + board.drain(step)));
            excess = excess.max(drain - most);
        }
        drain.max(self.range + excess)
    }

    /// Reaching a via is the start of the next part.
    #[inline]
    fn arrive(&self, mut part: usize, at: Index) -> Spot {
        while self.parts.get(part + 1).is_some_and(|next| next.starts[0] == at) {
            part += 1;
        }
        Spot { part, at }
    }

    #[inline]
    fn is_end(&self, Spot { part, at }: Spot) -> bool {
        part + 1 == self.parts.len() && self.parts[part].goal(at).is_some()
    }
}

/// The least weights to a leg's end. They may be too high only at cells that no wanted path passes.
pub(crate) struct ToEnd<'a> {
    /// For each part, a wave from its end, and the least weight of the parts after it.
    parts: Vec<(Wave<'a>, f64)>,
}

impl<'a> ToEnd<'a> {
    pub fn new(waves: Vec<Wave<'a>>) -> Self {
        let (mut parts, mut after) =
            (Vec::from_iter(waves.into_iter().map(|wave| (wave, 0.0))), 0.0);
        for (wave, beyond) in parts.iter_mut().rev() {
            *beyond = after;
            after += wave.amount(wave.trip().goals[0]);
        }
        Self { parts }
    }

    #[inline]
    fn from(&self, Spot { part, at }: Spot) -> f64 {
        let (wave, beyond) = &self.parts[part];
        wave.amount(at) + beyond
    }
}

/// A metric, and its weights to the leg's end. Each such pair rules out some labels.
pub(crate) type Bound<'a> = (Metric, ToEnd<'a>);

/// A cell in one part.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Spot {
    part: usize,
    at: Index,
}

/// What one search looks for.
#[derive(Clone, Copy)]
pub(crate) struct Wanted {
    /// Only a path that costs less is wanted.
    pub to_beat: f64,
    /// Once a path is found, the cost to beat falls to its own over this.
    pub enough: f64,
    /// Totals this close differ by rounding alone.
    pub grain: Totals,
    /// Unless it is 0, [`Sidetracks`] keeps one label at a cell for so much drain. That makes the search
    /// quick, but it then proves no bound.
    pub bucket: f64,
    pub most_labels: usize,
}

pub(crate) struct Outcome {
    /// The cheapest path that it met which fits.
    pub path: Option<Path>,
    /// No path that fits costs less.
    pub bound: f64,
    /// In labels.
    pub work: usize,
}
