//! The grid as single kernels want it. Each view takes a pass or two over the grid when it is first
//! needed, holds no answers, and follows edits cell by cell.

use std::sync::OnceLock;

use super::jump::Stops;
use super::wave::Tiles;
use crate::Moves;
use crate::board::Board;
use crate::grid::{Costs, Index, Layers};

#[derive(Clone, Default)]
pub(crate) struct Views {
    stops: OnceLock<Stops>,
    tiles: OnceLock<Tiles>,
}

impl Views {
    pub(super) fn stops(&self, board: &Board) -> &Stops {
        self.stops.get_or_init(|| Stops::new(&board.layout, board.costs))
    }

    /// `None` where the wave kernels do not apply.
    pub(super) fn tiles(&self, board: &Board) -> Option<&Tiles> {
        match (board.rules.moves, board.costs, &board.layers.costs) {
            // A cost that is no byte may hide in a cell that the radius closes.
            (Moves::Four, Costs::Bytes(costs), Costs::Bytes(_)) if Tiles::suit(&board.layout) => {
                Some(self.tiles.get_or_init(|| Tiles::new(&board.layout, costs)))
            }
            _ => None,
        }
    }

    /// `cost` is 0 for a closed cell. If it is no byte, the tiles are never asked for again.
    pub fn follow_edit(&mut self, layers: &Layers, at: Index, cost: f64) {
        if let Some(stops) = self.stops.get_mut() {
            stops.set(&layers.layout, at, cost > 0.0);
        }
        if let Some(tiles) = self.tiles.get_mut() {
            tiles.set(at, cost as u8);
        }
    }
}
