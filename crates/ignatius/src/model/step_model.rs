//! The step model: all that the engine knows of the rules and of a grid's layers.
//!
//! No kernel sees [`Rules`]. [`StepModel::new`] takes the rules and the layers apart with no `..`,
//! so a new rule or layer does not compile until it is classified here.

use std::ops::Range;

use super::grid::Spread;
use super::lengths::as_ratio;
use super::links::{Amounts, Summary};
use super::octile::octile_distance;
use super::tolerance::MARGIN;
use super::{
    Body, Costs, CutCorners, FarMoves, Features, Layers, Lengths, Move, Moves, NEIGHBOURS, Relief,
    Rules, SlopeCost, StepCost, Turning, UsualDrain, Wrap,
};

/// What a route rises for each unit of its length, over hills. It only sizes queues.
const TYPICAL_CLIMB: f64 = 0.03;

#[derive(Clone, Copy)]
pub(crate) struct StepModel {
    /// The length of a straight step, or of the shortest.
    pub cell_size: f64,
    /// How many of the [`DIRECTIONS`](super::DIRECTIONS) there are steps in.
    pub directions: usize,
    /// The most rows or columns that one of them spans.
    pub reach: usize,
    pub turning: Option<Turning>,
    /// A diagonal step's length in straight steps; `None` with four moves.
    pub diagonal: Option<f64>,
    /// Whole lengths for a straight and a diagonal step on square cells, if some small ones are in the
    /// right ratio.
    pub whole_lengths: Option<[u32; 2]>,
    /// Of the steps down, across and diagonal, in straight steps. No detour or leap is shorter than
    /// these say.
    pub shortest: [f64; 3],
    /// With unequal sides, the longest step in straight steps, and else 1.
    pub stretch: f64,
    /// How many of the two cells beside a diagonal step may be walls.
    pub most_walls: u8,
    /// The shares of a step's cost that come from the cell left and from the cell entered.
    pub shares: [f64; 2],
    /// Whether some cell's cost states a preference, and so is more than its time.
    pub has_preferences: bool,
    pub usual_drain: UsualDrain,
    /// What a rise drains beyond the descent gain. The floors account for the rest.
    pub climb_drain: f64,
    pub descent_gain: f64,
    pub symmetry: Symmetry,
    /// The greatest factor of a slope, over the mean that a route can have.
    pub cliffs: f64,

    pub cost: Measure,
    pub drain: Measure,
    /// What every step costs for each unit that it drains, if that is one number.
    pub cost_per_drain: Option<f64>,
    pub links: Summary,

    pub capacity: Option<f64>,
    pub reserve: f64,
    pub refill_time: f64,
    pub refill_rate: Option<f64>,
    /// What a step costs besides, for each unit that it drains. See [`Self::charging_by_step`].
    pub charging_time: f64,
    /// The features of the moves, the costs, the drains and the refills together.
    pub features: Features,
}

/// What is known in advance of the steps' costs, or of their drains.
#[derive(Clone, Copy)]
pub(crate) struct Measure {
    /// For each unit of length, so links count only towards whether all are whole.
    pub spread: Spread,
    pub features: Features,
}

/// How the cost of a route compares with the cost of the same route backward.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Symmetry {
    Same,
    /// They differ by the costs of the two end cells alone.
    ButForEnds,
    Unrelated,
}

impl StepModel {
    pub fn new(
        rules: &Rules,
        layers: &Layers,
        relief: &Relief,
        body: Option<&Body>,
        far_moves: &FarMoves,
    ) -> Self {
        let Rules {
            moves,
            diagonal,
            cut_corners,
            step_cost,
            // These are in the turning.
            turn_cost: _,
            max_turn: _,
            // These are in the relief.
            hex: _,
            wrap: _,
            cell_size: _,
            cell_height: _,
            south_latitude: _,
            geodesy: _,
            slope_cost: _,
            // These are in the costs and the drains.
            speed: _,
            size: _,
            radius: _,
            inflation_radius: _,
            inflation_decay: _,
            inflation_weight: _,
            capacity,
            reserve,
            climb_drain,
            descent_gain,
            refill_time,
            // These give the usual drain, and the rate.
            drain: _,
            power: _,
            refill_rate: _,
            charge_power: _,
            // This can stop a search, but changes no answer.
            memory_limit: _,
        } = *rules;
        let Layers {
            layout: _,
            ground: _,
            ref drains,
            drain_spread,
            drains_everywhere,
            heights: _,
            arrows: _,
            arrow_count,
            // They are in the costs, and the steps read which cells are level.
            timings: _,
            has_level_cells: _,
            costs_are_preferences,
            // A query may snap them, so they reach the kernels through its budget.
            stations: _,
            station_offsets: _,
            // They are walls like any other.
            keepout: _,
            // No step joins two of them.
            panels: _,
        } = *layers;

        let ground = body.map_or(&layers.ground, |body| &body.ground);
        let (usual_drain, refill_rate) = (rules.usual_drain(), rules.rate());
        let Relief { lengths, slope_cost, pace: _, factors, mean_factor, steepest, heights: _ } =
            relief;
        let (sides, has_slopes) = (lengths.shortest, *slope_cost != SlopeCost::None);
        let cell_size = sides.across.min(sides.down).min(sides.diagonal);
        let diagonal = match moves {
            _ if lengths.hex.is_some() => Some(1.0),
            Moves::Four => None,
            _ if lengths.are_square => Some(diagonal),
            _ => Some(sides.diagonal / cell_size),
        };
        let [down, across] = [sides.down, sides.across].map(|side| side / cell_size);
        let aslant = diagonal.unwrap_or(f64::INFINITY).min(down + across);
        let shortest = [down.min(aslant), across.min(aslant), aslant];
        let most_walls = match cut_corners {
            _ if lengths.hex.is_some() => 2,
            CutCorners::Never => 0,
            CutCorners::OneSide => 1,
            CutCorners::Always => 2,
        };
        let directions = if lengths.hex.is_some() { NEIGHBOURS } else { moves.count() };
        let turning = Turning::new(rules);
        let of_moves = Features::DIAGONALS.when(diagonal.is_some())
            | Features::LEAPS.when(directions > NEIGHBOURS)
            | Features::TURNS.when(turning.is_some())
            | Features::CUT_CORNERS.when(diagonal.is_some() && most_walls > 0)
            | Features::LONG_DIAGONALS.when(diagonal >= Some(2.0 - MARGIN))
            | Features::SCALED.when(cell_size != 1.0)
            | Features::UNEQUAL_SIDES.when(!lengths.are_square)
            | Features::ONE_WAY.when(arrow_count > 0)
            | Features::SLOPES.when(has_slopes)
            | Features::WRAP.when(lengths.wrap != Wrap::None)
            | Features::HEXAGONS.when(lengths.hex.is_some());

        let (shares, mean) = match step_cost {
            StepCost::Entered => ([0.0, 1.0], false),
            StepCost::Mean => ([0.5, 0.5], true),
        };
        let cost_spread = ground.spread.times(*factors);
        let uniform = cost_spread.is_uniform();
        let cost = Measure {
            spread: cost_spread,
            features: of_moves
                | Features::VARIED.when(!uniform)
                | Features::WIDE_COSTS.when(matches!(ground.costs, Costs::Floats(_)))
                | Features::MEAN.when(mean),
        };
        let symmetry = match diagonal {
            _ if has_slopes || arrow_count > 0 => Symmetry::Unrelated,
            _ if mean || uniform => Symmetry::Same,
            None if lengths.are_square => Symmetry::ButForEnds,
            _ if lengths.hex.is_some() => Symmetry::ButForEnds,
            _ => Symmetry::Unrelated,
        };

        let Spread { least, most, .. } = layers.ground.spread;
        let has_preferences = body.is_some_and(Body::inflates)
            || (costs_are_preferences && [least, most] != [1.0; 2]);
        let times = body.and_then(|body| body.times.as_ref()).filter(|_| has_preferences);
        let (usual, usual_cost_per_drain) = match (usual_drain, times) {
            (UsualDrain::Cost, _) => (cost, Some(1.0)),
            (UsualDrain::Length, _) => (
                Measure { spread: Spread::ONES, features: Features::OTHER_DRAINS | of_moves },
                uniform.then_some(cost_spread.least),
            ),
            (UsualDrain::Time(per_time), None) => (cost.drained(per_time), Some(per_time.recip())),
            (UsualDrain::Time(per_time), Some(times)) => {
                let spread = times.spread.times(*factors);
                let features = (cost.features - Features::VARIED)
                    | Features::VARIED.when(!spread.is_uniform());
                (Measure { spread, features }.drained(per_time), None)
            }
        };
        let (mut drain, mut cost_per_drain) = if drains.is_empty() {
            (usual, usual_cost_per_drain)
        } else {
            let own = Measure { spread: drain_spread, features: of_moves | Features::OWN_DRAINS };
            let mut drain = if drains_everywhere { own } else { usual.mixed_with(own) };
            drain.features |= Features::VARIED.when(!drain.spread.is_uniform());
            (drain, None)
        };
        let (has_climbs, climb_drain) = (climb_drain > 0.0, climb_drain - descent_gain);
        if has_climbs {
            drain.features |= Features::CLIMBS | Features::VARIED;
            drain.spread.most += climb_drain * steepest;
            drain.spread.typical += climb_drain * steepest.min(TYPICAL_CLIMB);
            (drain.spread.whole, cost_per_drain) = (false, None);
        }

        let mut model = Self {
            cell_size,
            directions,
            reach: moves.reach(),
            turning,
            diagonal,
            whole_lengths: diagonal.map_or(Some([1, 2]), as_ratio),
            shortest,
            stretch: if lengths.are_square { 1.0 } else { lengths.longest / cell_size },
            most_walls,
            shares,
            has_preferences,
            usual_drain,
            climb_drain,
            descent_gain,
            symmetry,
            cliffs: (factors.most / mean_factor).max(1.0),
            cost,
            drain,
            cost_per_drain,
            links: far_moves.links.summary,
            capacity,
            reserve,
            refill_time,
            refill_rate,
            charging_time: 0.0,
            features: cost.features
                | drain.features
                | Features::REFILL_TIME.when(refill_time > 0.0)
                | Features::REFILL_RATE.when(refill_rate.is_some()),
        };
        if directions > NEIGHBOURS {
            model.add_leaps(lengths);
        }
        if !far_moves.links.is_empty() {
            model.add_links();
        }
        model
    }

    /// Shrinks the octile distance until no leap is shorter.
    fn add_leaps(&mut self, lengths: &Lengths) {
        let mut factor = 1.0_f64;
        // Each four of them mirror each other.
        for leap in (NEIGHBOURS..self.directions).step_by(4).map(|way| Move::towards(way, false)) {
            let offset = leap.offset().map(|part| i32::from(part).abs());
            let apart = octile_distance(offset, self.shortest) * self.cell_size;
            factor = factor.min(lengths.of_shortest(leap) / apart);
        }
        self.shortest = self.shortest.map(|length| length * factor);
        (self.cost.spread.whole, self.drain.spread.whole) = (false, false);
    }

    fn add_links(&mut self) {
        let Summary { costs, drains, cost_per_drain, drain_their_costs, has_one_way } = self.links;
        for (measure, Amounts { whole, .. }) in [(&mut self.cost, costs), (&mut self.drain, drains)]
        {
            measure.features |= Features::LINKS | Features::ONE_WAY_LINKS.when(has_one_way);
            measure.spread.whole &= whole;
        }
        self.drain.features |= Features::LINK_DRAINS.when(!drain_their_costs);
        self.features |= self.drain.features;
        let [least, most] = cost_per_drain;
        self.cost_per_drain = self.cost_per_drain.filter(|&usual| usual <= least && most <= usual);
        if has_one_way || self.symmetry == Symmetry::ButForEnds {
            self.symmetry = Symmetry::Unrelated;
        }
    }

    /// How many ways of facing a search must tell apart at each cell. Each is the number of a move.
    #[inline]
    pub fn headings(&self) -> usize {
        if self.turning.is_some() { self.directions } else { 1 }
    }

    /// Those that a search has after a move. After a link, or none, it may leave any way with no turn.
    #[inline]
    pub fn headings_after(&self, by: Move) -> Range<usize> {
        if self.turning.is_none() || by.is_link() {
            0..self.headings()
        } else {
            by.0 as usize..by.0 as usize + 1
        }
    }

    /// Infinite for a turn that is barred.
    #[inline]
    pub fn turn_cost(&self, before: Move, after: Move) -> f64 {
        self.turning.map_or(0.0, |turning| turning.cost(before, after))
    }

    /// The model in which each step pays at once for the time that its drain takes to refill, and
    /// refills have no rate. A board's costs then include that time, but `cost` does not.
    pub fn charging_by_step(&self) -> Self {
        let Some(charging_time) = self.refill_rate.map(f64::recip) else { return *self };
        let cost_per_drain = self.cost_per_drain.map(|cost| cost + charging_time);
        Self { charging_time, cost_per_drain, ..self.without_rate() }
    }

    pub fn without_rate(&self) -> Self {
        Self { refill_rate: None, features: self.features - Features::REFILL_RATE, ..*self }
    }

    /// Whether every step drains just what it costs.
    pub fn drains_its_cost(&self) -> bool {
        // Any rule that bears on drains alone sets them apart.
        self.drain.features == self.cost.features
    }

    /// Whether every step drains in proportion to its cost.
    pub fn is_proportional(&self) -> bool {
        self.cost_per_drain.is_some()
    }

    /// No step costs less than this for each unit that it drains.
    pub fn least_cost_per_drain(&self) -> f64 {
        // Where nothing costs or drains, the quotient is NaN, which `max` passes over.
        let on_the_ground = (self.cost.spread.least / self.drain.spread.most).max(0.0);
        let least = on_the_ground.min(self.links.cost_per_drain[0]) + self.charging_time;
        self.cost_per_drain.unwrap_or(least).min(f64::MAX)
    }
}

impl Measure {
    /// The drains of steps that take these times.
    fn drained(self, per_time: f64) -> Self {
        let factor = Spread { least: per_time, most: per_time, typical: per_time, whole: false };
        Self { spread: self.spread.times(factor), features: self.features | Features::OTHER_DRAINS }
    }

    /// The drains of a grid on which only some cells have their `own`.
    fn mixed_with(self, own: Self) -> Self {
        let mixed = Features::MIXED_DRAINS.when(self.features.contains(Features::MEAN));
        Self {
            spread: self.spread.union(own.spread),
            features: self.features | own.features | mixed,
        }
    }
}
