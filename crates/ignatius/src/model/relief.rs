//! The lie of the land: the lengths of steps, and what is known in advance of their slopes.

use super::{Error, Layers, Lengths, Rules, SlopeCost, Spread, tobler};

/// Regained charge is counted from the highest cell, so on a taller map rounding would show.
const MOST_CELLS_HIGH: f64 = 1e7;

#[derive(Clone)]
pub(crate) struct Relief {
    pub lengths: Lengths,
    /// [`SlopeCost::None`] on a grid with no heights.
    pub slope_cost: SlopeCost,
    /// What its factors are multiplied by: with Tobler's, the metres in a unit of length.
    pub pace: f64,
    /// Of the factors of the steps that are not barred.
    pub factors: Spread,
    /// A route's factors add up to no more than this for each cell of the grid. One cliff raises it
    /// far less than it does the greatest factor.
    pub mean_factor: f64,
    /// No step rises more for each unit of its length.
    pub steepest: f64,
    /// Where descents give charge back, the least height and the greatest.
    pub heights: [f64; 2],
}

impl Relief {
    #[inline]
    pub fn new(rules: &Rules, layers: &Layers) -> Result<Self, Error> {
        let lengths = Lengths::new(rules, &layers.layout)?;
        let level = Self {
            lengths,
            slope_cost: SlopeCost::None,
            pace: 1.0,
            factors: Spread::ONES,
            mean_factor: 1.0,
            steepest: 0.0,
            heights: [0.0; 2],
        };
        if !layers.heights.is_empty() && rules.descent_gain > 0.0 {
            level.with_heights(rules, layers).with_span(&layers.heights)
        } else if !layers.heights.is_empty() {
            Ok(level.with_heights(rules, layers))
        } else if rules.climb_drain > 0.0 {
            Err(Error::conflict("a climb drain needs heights: give an elevation"))
        } else if matches!(rules.slope_cost, SlopeCost::Table(_)) {
            Err(Error::conflict("a slope cost needs heights: give an elevation"))
        } else {
            Ok(level)
        }
    }

    pub fn without_slope_cost(&self) -> Self {
        Self {
            slope_cost: SlopeCost::None,
            pace: 1.0,
            factors: Spread::ONES,
            mean_factor: 1.0,
            ..self.clone()
        }
    }

    /// What a step's cost is multiplied by. Infinite where its slope bars it.
    #[inline]
    pub fn factor(&self, slope: f64) -> f64 {
        self.pace * self.slope_cost.factor(slope)
    }

    fn with_span(self, heights: &[f64]) -> Result<Self, Error> {
        let known = || heights.iter().copied().filter(|height| !height.is_nan());
        let heights = [f64::min, f64::max].map(|keep| known().reduce(keep).unwrap_or(0.0));
        if heights[1] - heights[0] > MOST_CELLS_HIGH * self.lengths.longest {
            return Err(Error::conflict(
                "the heights span over 1e7 cells, too much for a descent gain: see that no-data is marked as such",
            ));
        }
        Ok(Self { heights, ..self })
    }

    fn with_heights(self, rules: &Rules, Layers { layout, heights, .. }: &Layers) -> Self {
        let slope_cost = &rules.slope_cost;
        let pace = if *slope_cost == SlopeCost::Tobler { rules.geodesy.unit } else { 1.0 };
        let factor = |slope: f64| pace * tobler::factor(slope.min(tobler::STEEPEST));
        let (mut steepest, mut slopes, mut factors) = (0.0_f64, 0.0, 0.0);
        for row in 0..layout.rows {
            let sides = self.lengths.of_row(row + 1);
            let (first, per_length) =
                (layout.index((row, 0)), sides.across.min(sides.down).recip());
            let [here, right, left_below, below, right_below] =
                [0, 1, layout.stride - 1, layout.stride, layout.stride + 1]
                    .map(|offset| &heights[first + offset..][..layout.cols]);
            for col in 0..layout.cols {
                // `max` passes over the NaN of a cell with no height.
                let rises = [right, left_below, below, right_below]
                    .map(|other| (other[col] - here[col]).abs());
                let slope = rises.into_iter().fold(0.0, f64::max) * per_length;
                steepest = steepest.max(slope);
                slopes += slope.min(1.0);
                factors += factor(slope);
            }
        }
        for at in layout.seam(self.lengths.wrap, 1) {
            let row = layout.split(at).0;
            let [above, here] = [row - 1, row].map(|row| self.lengths.of_row(row));
            let neighbours = layout.neighbours(at, self.lengths.wrap);
            let rise = neighbours.map(|other| (heights[other] - heights[at]).abs());
            let shortest = here.across.min(here.down).min(above.down);
            let slope = rise.into_iter().fold(0.0, f64::max) / shortest;
            steepest = steepest.max(slope);
            factors += factor(slope);
        }
        if !self.lengths.is_flat() {
            // Near a pole, a leap may be no longer than one of the steps that it spans.
            steepest *= rules.moves.reach() as f64;
        }
        let cells = layout.cells() as f64;
        let (factors, mean_factor) = match slope_cost {
            SlopeCost::None => (Spread::ONES, 1.0),
            SlopeCost::Tobler => {
                let (most, typical) = (factor(steepest), factor(slopes / cells / 2.0));
                // A route takes at most two of a cell's steps.
                (
                    Spread { least: pace * tobler::LEAST, most, typical, whole: false },
                    2.0 * factors / cells,
                )
            }
            SlopeCost::Table(rows) => {
                let spread = Spread::of(rows.iter().map(|row| row.1));
                let typical = slope_cost.factor(0.0).min(spread.most);
                (Spread { typical, whole: false, ..spread }, spread.most)
            }
        };
        Self { slope_cost: slope_cost.clone(), pace, factors, mean_factor, steepest, ..self }
    }
}
