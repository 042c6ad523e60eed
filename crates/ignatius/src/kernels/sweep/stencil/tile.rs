//! A tile's turn: the steps and the turns from its cells, a row at a time.

use fearless_simd::f64x8;
use fearless_simd::prelude::*;

use super::store::{Layer, SIDE};
use super::terms::{AMOUNTS, Pattern, Term, WEIGHTS, amounts_at};
use crate::model::{Board, Move};

const FAR: f64 = f64::INFINITY;

/// The tile that is having its turn, laid out as [`Term`]s expect.
#[repr(align(64))]
pub(super) struct Tile {
    /// What the steps leave with, after any turn.
    amounts: [f64; AMOUNTS],
    pub weights: [f64; WEIGHTS],
    /// The board's [gauge](Board::gauge), and if it has one, each cell's floor.
    pub gauge: Option<f64>,
    pub floors: Layer,
}

impl Default for Tile {
    fn default() -> Self {
        Self {
            amounts: [FAR; AMOUNTS],
            weights: [FAR; WEIGHTS],
            gauge: None,
            floors: Layer::default(),
        }
    }
}

/// The turns from one layer to another. It is empty where turns do not count.
#[derive(Default)]
pub(super) struct Turns {
    /// Each with the layer that it leaves, the one that it comes to, and its cost.
    each: Vec<(usize, usize, f64)>,
    /// Whether one turn may follow another on the spot. Those between nearest directions, taken in order,
    /// then make up all the others.
    are_chained: bool,
}

impl Turns {
    pub fn fit(&mut self, board: &Board) {
        self.each.clear();
        let Some(turning) = board.model.turning else { return };
        let mut moves =
            Vec::from_iter((0..board.model.directions).map(|way| Move::towards(way, false)));
        moves.sort_by(|a, b| a.line().bearing().total_cmp(&b.line().bearing()));
        let turn = |from: Move, to: Move| (from.0 as usize, to.0 as usize, turning.cost(from, to));
        self.are_chained = !turning.is_limited();
        if self.are_chained {
            // No turn is more than half a circle, so once and a half round meets each from its beginning.
            let count = moves.len();
            let pair = |place: usize| [moves[place % count], moves[(place + 1) % count]];
            for place in 0..3 * count / 2 - 1 {
                let ([from, to], [other_to, other_from]) = (pair(place), pair(2 * count - place));
                self.each.extend([turn(from, to), turn(other_from, other_to)]);
            }
        } else {
            let pairs = moves.iter().flat_map(|&from| moves.iter().map(move |&to| (from, to)));
            let turns = pairs.filter(|(from, to)| from != to).map(|(from, to)| turn(from, to));
            self.each.extend(turns.filter(|&(.., cost)| cost < FAR));
        }
    }
}

impl Tile {
    /// Takes the steps inside the tile until none gains more than `slack`.
    #[inline(always)]
    pub fn settle<S: Simd, const TURNS: bool>(
        &mut self,
        pattern: &Pattern,
        turns: &Turns,
        layers: &mut [Layer],
        slack: f64x8<S>,
    ) {
        for row in 0..SIDE {
            self.turn::<S, TURNS>(slack.simd, turns, layers, row);
        }
        // A pass leaves nothing to gain in its own direction, so one idle pass after it is enough.
        for pass in 0.. {
            let (is_downward, mut gains) = (pass % 2 == 0, f64x8::splat(slack.simd, FAR));
            for turn in 0..SIDE {
                let row = if is_downward { turn } else { SIDE - 1 - turn };
                let terms = &pattern.passes[usize::from(is_downward)][row];
                let gained = self.land::<S, TURNS>(terms, layers, row, slack);
                if !TURNS || gained.simd_lt(FAR).any_true() {
                    self.turn::<S, TURNS>(slack.simd, turns, layers, row);
                }
                gains = gains.min(gained);
            }
            if pass > 0 && gains.simd_lt(FAR).all_false() {
                break;
            }
        }
    }

    /// Takes some steps into one row of some layers. Returns each cell's least new amount, or infinity.
    #[inline(always)]
    pub fn land<S: Simd, const TURNS: bool>(
        &self,
        terms: &[Term],
        layers: &mut [Layer],
        row: usize,
        slack: f64x8<S>,
    ) -> f64x8<S> {
        let mut least = f64x8::splat(slack.simd, FAR);
        for term in terms {
            let offer = self.offer(slack.simd, term);
            least = least.min(if TURNS {
                lower(&mut layers[term.by.0 as usize][row], offer, slack)
            } else {
                offer
            });
        }
        if TURNS { least } else { lower(&mut layers[0][row], least, slack) }
    }

    #[inline(always)]
    pub fn offer<S: Simd>(&self, simd: S, term: &Term) -> f64x8<S> {
        load(simd, &self.amounts, term.amounts.into())
            + load(simd, &self.weights, term.weights.into())
    }

    /// Readies a row for the steps that leave it.
    #[inline(always)]
    pub fn turn<S: Simd, const TURNS: bool>(
        &mut self,
        simd: S,
        turns: &Turns,
        layers: &mut [Layer],
        row: usize,
    ) {
        if !TURNS {
            let mut amounts = f64x8::load_array(simd, layers[0][row]);
            if let Some(limit) = self.gauge {
                let floors = f64x8::load_array(simd, self.floors[row]);
                let lasts = amounts.simd_le(floors + limit);
                amounts = lasts.select(amounts.max(floors), f64x8::splat(simd, FAR));
            }
            return self.leave_with(0, row, amounts.to_array());
        }
        if turns.are_chained {
            // Keeping them spares the tiles round about many arrivals that would gain nothing.
            for &(from, to, cost) in &turns.each {
                let turned = f64x8::load_array(simd, layers[from][row]) + cost;
                layers[to][row] = turned.min(f64x8::load_array(simd, layers[to][row])).to_array();
            }
        }
        for (number, layer) in layers.iter().enumerate() {
            self.leave_with(number, row, layer[row]);
        }
        if !turns.are_chained {
            for &(from, to, cost) in &turns.each {
                let turned = f64x8::load_array(simd, layers[from][row]) + cost;
                let least = turned.min(load(simd, &self.amounts, amounts_at(to, row)));
                self.leave_with(to, row, least.to_array());
            }
        }
    }

    #[inline(always)]
    pub fn leave_with(&mut self, layer: usize, row: usize, amounts: [f64; SIDE]) {
        self.amounts[amounts_at(layer, row)..][..SIDE].copy_from_slice(&amounts);
    }
}

/// Keeps the offers that gain more than `slack`, and returns them, with infinity for the others.
#[inline(always)]
fn lower<S: Simd>(stored: &mut [f64; SIDE], offers: f64x8<S>, slack: f64x8<S>) -> f64x8<S> {
    let before = f64x8::load_array(slack.simd, *stored);
    let gains = (offers + slack).simd_lt(before);
    *stored = gains.select(offers, before).to_array();
    gains.select(offers, f64x8::splat(slack.simd, FAR))
}

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, values: &[f64], first: usize) -> f64x8<S> {
    f64x8::from_slice(simd, &values[first..first + SIDE])
}
