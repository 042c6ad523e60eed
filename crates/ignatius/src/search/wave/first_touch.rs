//! First touch: routes and fields with no budget. A cell's mark is the step that first touched it,
//! and no cell is queued twice.

use std::hint::select_unpredictable as select;

use super::Wave;
use super::calendar::Turn;
use super::tiles::{Spot, Tiles, Touch};
use crate::board::Board;
use crate::grid::Index;

/// The mark of a start, which no step leaves.
const START: u8 = u8::MAX;

impl Wave {
    /// Writes a cheapest route into `trail`, if there is one.
    pub fn route(
        &mut self,
        board: &Board,
        tiles: &Tiles,
        [start, goal]: [Index; 2],
        trail: &mut Vec<u32>,
    ) -> bool {
        let (bands, spread) = (&tiles.bands, board.layers.cost_spread);
        let (least, goal_spot) = (spread.least as usize, bands.spot(goal));
        self.marks.reset(tiles.costs.len());
        self.cells.reset((spread.most as usize).max(2 * least));
        self.start(bands.spot(start), 0);
        let (mut fresh, aim) = ([0; 256], bands.split(goal_spot));
        while self.marks.values[goal_spot] == 0 {
            match self.cells.next_batch() {
                Some(Turn::First) => {
                    self.cells.defer_batch(2 * least);
                    self.spread(tiles, least, &mut fresh, |from| bands.towards(from, aim));
                }
                Some(Turn::Later) => {
                    self.spread(tiles, least, &mut fresh, |from| bands.all_round(from))
                }
                None => return false,
            }
        }
        let before = |&at: &Index| bands.before(at, self.marks.values[bands.spot(at)]);
        trail.clear();
        trail.extend(std::iter::successors(Some(goal), before).map(|at| at as u32));
        trail.reverse();
        true
    }

    /// Reports each cell that costs at most `max_cost` with its least cost, in no set order.
    pub fn flood(
        &mut self,
        board: &Board,
        tiles: &Tiles,
        starts: &[Index],
        max_cost: f64,
        mut report: impl FnMut(Index, f64),
    ) {
        let (bands, most) = (&tiles.bands, board.layers.cost_spread.most);
        self.marks.reset(tiles.costs.len());
        self.cells.reset(most as usize);
        // Walking backward pays for the cell that is left, so each is charged one step early.
        let charged_early = |spot: Spot| if board.backward { tiles.costs[spot] } else { 0 };
        for start in starts.iter().map(|&start| bands.spot(start)) {
            self.start(start, charged_early(start).into());
        }
        let (mut fresh, last_time) = ([0; 256], max_cost + if board.backward { most } else { 0.0 });
        while self.cells.next_batch().is_some() && self.cells.now as f64 <= last_time {
            let now = self.cells.now as f64;
            for &spot in &self.cells.batch {
                let cost = now - f64::from(charged_early(spot as Spot));
                if cost <= max_cost {
                    report(bands.index(spot as Spot), cost);
                }
            }
            self.spread(tiles, 0, &mut fresh, |from| bands.all_round(from));
        }
    }

    fn start(&mut self, spot: Spot, wait: usize) {
        self.marks.values[spot] = START;
        self.marks.note([spot as u32]);
        self.cells.add(spot as u32, wait);
    }

    /// Takes steps from each cell of the batch, and queues the cells that they touch first.
    #[inline(never)]
    fn spread<const STEPS: usize>(
        &mut self,
        tiles: &Tiles,
        rebate: usize,
        fresh: &mut [u32; 256],
        steps: impl Fn(Spot) -> [Touch; STEPS],
    ) {
        let (marks, mut count) = (&mut self.marks.values[..], 0_u8);
        for &from in &self.cells.batch {
            for (to, step) in steps(from as Spot) {
                let mark = marks[to];
                marks[to] = select(mark == 0, step, mark);
                fresh[usize::from(count)] = to as u32;
                count += u8::from(mark == 0);
            }
        }
        let (fresh, costs) = (&fresh[..usize::from(count)], &tiles.costs[..]);
        self.marks.note(fresh.iter().copied());
        self.cells.add_all(fresh.iter().map(|&spot| (spot, costs[spot as Spot])), rebate);
    }
}
