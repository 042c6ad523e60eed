//! Whether walls part two sets of cells, by a flood fill from each, 64 cells to a word.
//!
//! It passes over all that bars a step but walls. So where it finds the sets apart, no route joins
//! them under any rules. The side with less left to do goes next, so the work is about that of the
//! smaller region.

use std::collections::VecDeque;

use super::Trip;
use crate::frontier::{Lease, Reusable, Table};
use crate::model::{
    Board, Costs, Error, Features, Index, OutOfMemory, memory, open_bits, runs_down, runs_up,
};

/// It takes a link as if it went both ways, and hexagons as if they had eight neighbours. A leap crosses a
/// chain of open neighbours, so it joins nothing new.
pub(crate) fn handles(features: Features) -> bool {
    let handled = Features::DIAGONALS
        | Features::CUT_CORNERS
        | Features::LONG_DIAGONALS
        | Features::SCALED
        | Features::VARIED
        | Features::WIDE_COSTS
        | Features::MEAN
        | Features::VANISHING
        | Features::OTHER_METRIC
        | Features::OTHER_DRAINS
        | Features::OWN_DRAINS
        | Features::MIXED_DRAINS
        | Features::RELIEF
        | Features::CROSSINGS
        | Features::HEXAGONS
        | Features::LEAPS
        | Features::TURNS;
    handled.contains(features)
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Side {
    Starts,
    Goals,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Verdict {
    Joined,
    /// That side has filled all that it can, and has not met the other.
    ShutIn(Side),
}

pub(crate) struct Fill<'a> {
    board: Board<'a>,
    /// Whether a step may pass between two walls. Any other diagonal has a way round.
    squeezes: bool,
    memory: Lease<Memory>,
}

#[derive(Default)]
struct Memory {
    /// For each word of cells, those that each side has filled.
    filled: Table<[u64; 2]>,
    /// For each side, words with the cells that it is to go on from.
    queues: [VecDeque<(usize, u64)>; 2],
}

impl Reusable for Memory {
    fn is_waste(&self) -> bool {
        self.filled.is_waste() || self.queues.iter().any(|queue| queue.capacity() > 1 << 16)
    }
}

impl<'a> Fill<'a> {
    pub fn new(Trip { board, starts, goals, .. }: &Trip<'a>) -> Result<Self, OutOfMemory> {
        let mut memory = Lease::<Memory>::new();
        memory.filled.reset(board.layout.len().div_ceil(64))?;
        memory.queues.iter_mut().for_each(VecDeque::clear);
        let squeezes = board.model.diagonal.is_some() && board.model.most_walls == 2;
        let mut fill = Self { board: *board, squeezes, memory };
        fill.seed(Side::Starts, starts)?;
        fill.seed(Side::Goals, goals)?;
        Ok(fill)
    }

    /// Adds some sorted cells to a side.
    pub fn seed(&mut self, side: Side, cells: &[Index]) -> Result<(), OutOfMemory> {
        for cells in cells.chunk_by(|a, b| a / 64 == b / 64) {
            let bits = cells.iter().fold(0, |bits, at| bits | 1 << (at % 64));
            self.offer(side, (cells[0] / 64 * 64) as isize, bits)?;
        }
        Ok(())
    }

    pub fn contains(&self, side: Side, at: Index) -> bool {
        self.memory.filled.values[at / 64][side as usize] >> (at % 64) & 1 == 1
    }

    pub fn finish(&mut self, trip: &Trip) -> Result<Verdict, Error> {
        loop {
            match self.advance(4096)? {
                Some(verdict) => return Ok(verdict),
                None => trip.watch.check()?,
            }
        }
    }

    /// Takes up to so many words.
    pub fn advance(&mut self, words: usize) -> Result<Option<Verdict>, OutOfMemory> {
        for _ in 0..words {
            let Memory { filled, queues } = &mut *self.memory;
            let side = if queues[0].len() < queues[1].len() { Side::Starts } else { Side::Goals };
            let Some((word, seeds)) = queues[side as usize].pop_front() else {
                return Ok(self.conclude(side));
            };
            let open = open_word(self.board.costs, word) & !filled.values[word][side as usize];
            let new = runs_up(open, seeds) | runs_down(open, seeds);
            if new == 0 {
                continue;
            } else if new & filled.values[word][1 - side as usize] != 0 {
                return Ok(Some(Verdict::Joined));
            }
            filled.values[word][side as usize] |= new;
            filled.note([word as u32]);
            let (first, stride) = (64 * word as isize, self.board.layout.stride as isize);
            self.offer(side, first - 1, new & 1)?;
            self.offer(side, first + 1, new & 1 << 63)?;
            for aside in -isize::from(self.squeezes)..=isize::from(self.squeezes) {
                self.offer(side, first - stride + aside, new)?;
                self.offer(side, first + stride + aside, new)?;
            }
            if self.board.features.intersects(Features::CROSSINGS) {
                self.cross(side, 64 * word, new)?;
            }
        }
        Ok(None)
    }

    /// Queues what links and seams join to some cells, where the lowest bit stands for `first`.
    fn cross(&mut self, side: Side, first: Index, bits: u64) -> Result<(), OutOfMemory> {
        let Board { layout, far_moves, relief, .. } = self.board;
        let crossings = far_moves.crossings.within(first..first + 64);
        for at in crossings.filter(|at| bits >> (at - first) & 1 == 1) {
            let around = layout.neighbours(at, relief.lengths.wrap);
            let beside = around.into_iter().take(if self.squeezes { 8 } else { 4 });
            for other in beside.chain(far_moves.links.ends_at(at).map(|end| end.other)) {
                self.offer(side, other as isize, 1)?;
            }
        }
        Ok(())
    }

    /// For a side with nothing left to do. The other may have yet to take a cell that it began with.
    fn conclude(&self, side: Side) -> Option<Verdict> {
        let Memory { filled, queues } = &*self.memory;
        let is_met = |&(word, bits): &(usize, u64)| bits & filled.values[word][side as usize] != 0;
        let is_joined = queues[1 - side as usize].iter().any(is_met);
        Some(if is_joined { Verdict::Joined } else { Verdict::ShutIn(side) })
    }

    /// Queues cells, where the lowest bit stands for `first`.
    #[inline(always)]
    fn offer(&mut self, side: Side, first: isize, bits: u64) -> Result<(), OutOfMemory> {
        let Memory { filled, queues } = &mut *self.memory;
        let (spread, queue) = (u128::from(bits) << (first & 63), &mut queues[side as usize]);
        for (word, bits) in [(first >> 6, spread as u64), ((first >> 6) + 1, (spread >> 64) as u64)]
        {
            if bits != 0 && bits & !filled.values[word as usize][side as usize] != 0 {
                memory::reserve(queue, 1)?;
                queue.push_back((word as usize, bits));
            }
        }
        Ok(())
    }
}

fn open_word(costs: &Costs, word: usize) -> u64 {
    match costs {
        Costs::Bytes(costs) => open_bits(&costs[64 * word..]),
        Costs::Floats(costs) => open_bits(&costs[64 * word..]),
    }
}
