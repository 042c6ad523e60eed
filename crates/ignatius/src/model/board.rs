//! A grid under a step model, as one search sees it: in one direction, and by one metric.

use super::links::Summary;
use super::tolerance::WIDEST_RATIO;
use super::{
    Body, Costs, FarMoves, Features, Index, Layers, Layout, Metric, Relief, Scale, StepModel,
    is_whole,
};

#[derive(Clone, Copy)]
pub(crate) struct Board<'a> {
    pub layout: Layout,
    /// The grid's costs and drains, as the traveller's body has them.
    pub costs: &'a Costs,
    /// NaN where a cell has no drain of its own, and empty if none has.
    pub drains: &'a [f64],
    /// Where steps drain their time and that is not their cost, the cells' times. Otherwise it is empty.
    pub times: &'a [f64],
    /// For its heights, arrows and level cells.
    pub layers: &'a Layers,
    pub relief: &'a Relief,
    pub far_moves: &'a FarMoves,
    pub model: &'a StepModel,
    /// What a kernel must handle to search this board, and what it can expect of the weights.
    pub features: Features,
    pub scale: Scale,
    pub metric: Metric,
    /// Whether steps are taken against the direction of travel.
    pub backward: bool,
    /// For a search that adds up what a budget with a descent gain has used, that budget's limit.
    pub gauge: Option<f64>,
    /// The shares of a step's cost from the cell that a search comes from, and goes to.
    pub shares: [f64; 2],
    pub(super) cell_size: f64,
}

impl<'a> Board<'a> {
    /// The board for a search by cost, in the direction of travel.
    #[inline]
    pub fn new(
        layers: &'a Layers,
        body: Option<&'a Body>,
        relief: &'a Relief,
        far_moves: &'a FarMoves,
        model: &'a StepModel,
    ) -> Self {
        let board = Self {
            layout: layers.layout,
            costs: &body.map_or(&layers.ground, |body| &body.ground).costs,
            drains: body.and_then(Body::drains).unwrap_or(&layers.drains),
            times: match body.and_then(|body| body.times.as_ref()).map(|times| &times.costs) {
                Some(Costs::Floats(times)) if model.has_preferences => times,
                _ => &[],
            },
            layers,
            relief,
            far_moves,
            model,
            features: Features::empty(),
            scale: Scale::ONES,
            metric: Metric::COST,
            backward: false,
            gauge: None,
            shares: model.shares,
            cell_size: model.cell_size,
        };
        board.by(Metric::COST)
    }

    /// The board for a search that begins where the traveller ends.
    pub fn reversed(self) -> Self {
        Self { backward: !self.backward, shares: [self.shares[1], self.shares[0]], ..self }
    }

    /// The board for a search that adds up something else. Where steps pay for their charging, "cost"
    /// includes that time.
    #[inline]
    pub fn by(self, metric: Metric) -> Self {
        let drain = metric.drain + metric.cost * self.model.charging_time;
        self.weighing(Metric { drain, ..metric })
    }

    /// The board for a search by cost under another model of the same grid.
    pub fn under(self, model: &'a StepModel) -> Self {
        Self { model, ..self }.by(Metric::COST)
    }

    /// `metric` includes any charging time.
    #[inline]
    fn weighing(self, mut metric: Metric) -> Self {
        let StepModel { cost, drain, diagonal, .. } = self.model;
        if self.model.drains_its_cost() {
            metric = Metric { cost: metric.cost + metric.drain, drain: 0.0 };
        }
        let whole = (metric == Metric::COST && cost.spread.whole)
            || (metric == Metric::DRAIN && drain.spread.whole);
        let weigh = |cost, drain| metric.weigh(cost, drain) * self.cell_size;
        let least = weigh(cost.spread.least, drain.spread.least);
        let mut scale = Scale {
            least,
            finest: least,
            most: weigh(cost.spread.most, drain.spread.most) * self.model.stretch,
            typical: weigh(cost.spread.typical, drain.spread.typical),
            // The mean of two whole costs may end in a half, which binary holds exactly too.
            exact: whole
                && self.model.stretch == 1.0
                && self.model.turning.is_none()
                && is_whole(self.cell_size)
                && diagonal.is_none_or(is_whole),
            has_halves: cost.features.contains(Features::MEAN),
        };
        let cliffs = if metric.drain > 0.0 { 1.0 } else { self.model.cliffs };
        let mut mean_step = scale.most / cliffs;
        if cost.features.contains(Features::LINKS) {
            let Summary { costs, drains, .. } = self.model.links;
            let heaviest = self.rescaled(metric.weigh(costs.most, drains.most));
            (scale.most, mean_step) = (scale.most.max(heaviest), mean_step.max(heaviest));
            // A part that does not count gives 0, or NaN.
            for part in [metric.cost * costs.least, metric.drain * drains.least] {
                scale.finest =
                    scale.finest.min(if part > 0.0 { self.rescaled(part) } else { least });
            }
        }
        if let Some(turning) = self.model.turning {
            // A route may enter a cell from each direction.
            mean_step = (mean_step + turning.dearest()) * self.model.directions as f64;
        }
        // A key is a route plus a heuristic, of steps up to 4 straight ones long.
        let greatest_key = 8.0 * mean_step * self.layout.cells() as f64;
        let features = cost.features.when(metric.cost > 0.0)
            | drain.features.when(metric.drain > 0.0)
            | Features::OTHER_METRIC.when(metric != Metric::COST)
            | Features::VANISHING.when(greatest_key >= WIDEST_RATIO * scale.least);
        Self { metric, features, scale, ..self }
    }

    /// The board with straight steps of a whole length, or of twice that to cancel the halves of a mean,
    /// so that whole costs give whole weights. Also what a weight of 1 then stands for.
    pub fn unscaled(self, straight: u32) -> (Self, f64) {
        if self.has_relief() || self.features.intersects(Features::LEAPS | Features::TURNS) {
            return (self, 1.0);
        }
        let cell_size = f64::from(straight << u32::from(self.features.contains(Features::MEAN)));
        (Self { cell_size, ..self }.weighing(self.metric), self.cell_size / cell_size)
    }

    /// A length, or a link's cost or drain, on a board that may be [unscaled](Self::unscaled).
    #[inline]
    pub fn rescaled(&self, amount: f64) -> f64 {
        let own_size = self.model.cell_size;
        if self.cell_size == own_size { amount } else { amount / own_size * self.cell_size }
    }

    /// Open cells from all over the map, in an order that jumps about. It soon ends if they are rare.
    pub fn scattered(&self) -> impl Iterator<Item = Index> {
        let (places, golden_ratio) = (self.layout.len() as u64, 0x9e37_79b9_u32);
        let place = move |turn: u32| (u64::from(turn.wrapping_mul(golden_ratio)) * places) >> 32;
        (1..1000).map(move |turn| place(turn) as Index).filter(|&at| self.costs.is_open(at))
    }

    pub fn has_far_moves(&self) -> bool {
        self.features.intersects(Features::FAR_MOVES)
    }

    /// Whether a step's weight or legality takes more than [`coefficients`](Self::coefficients) to tell.
    pub fn has_relief(&self) -> bool {
        self.features.intersects(Features::RELIEF)
    }
}
