//! The cells that an arc stands for, in 32 bits. Most arcs are a few steps, which fit in those, so a
//! route is unpacked with few visits to memory.

use crate::model::{Board, Index, Layout, OutOfMemory, memory};

/// Its top two bits say what the others are.
#[derive(Clone, Copy, Default)]
pub(super) struct Way(u32);

/// Up to nine of the [ways](crate::model::DIRECTIONS), three bits each, with the first lowest and a 1 above the last.
const STEPS: u32 = 0;
/// A difference of cells, with nothing in the way between them.
const STRETCH: u32 = 1;
/// A place in [`Ways`].
const PAIR: u32 = 2;

const BITS: u32 = 30;
const MOST_STEPS: usize = 9;

impl Way {
    pub fn step(way: usize) -> Self {
        Self(8 | way as u32)
    }

    /// Between two cells that differ, and have nothing in the way.
    pub fn beeline(board: &Board, from: Index, to: Index) -> Self {
        let runs = board.layout.beeline(from, to, board.model.diagonal.is_some());
        if runs[0].0 + runs[1].0 > MOST_STEPS {
            return Self(STRETCH << BITS | (to.wrapping_sub(from) as u32) << 2 >> 2);
        }
        let (offsets, mut bits) = (board.layout.offsets(), 1);
        for (steps, offset) in runs.into_iter().rev() {
            let way = offsets.iter().position(|&other| other == offset).unwrap_or(0);
            bits = (0..steps).fold(bits, |bits, _| bits << 3 | way as u32);
        }
        Self(bits)
    }

    /// Whether it holds all its steps itself.
    pub fn is_short(self) -> bool {
        self.kind() == STEPS
    }

    /// Those of a short way.
    #[inline(always)]
    pub fn steps(self) -> impl Iterator<Item = usize> {
        (0..self.0.ilog2() / 3).map(move |step| (self.0 >> (3 * step)) as usize % 8)
    }

    fn kind(self) -> u32 {
        self.0 >> BITS
    }
}

/// The ways that are one way and then another.
#[derive(Default)]
pub(super) struct Ways {
    /// The number of the first pair.
    first: usize,
    pairs: Vec<[Way; 2]>,
}

impl Ways {
    pub fn with_room(pairs: usize) -> Result<Self, OutOfMemory> {
        Ok(Self { first: 0, pairs: memory::with_room(pairs)? })
    }

    /// A list of new pairs, whose halves may be among so many old ones.
    pub fn after(first: usize) -> Self {
        Self { first, pairs: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.pairs.len()
    }

    /// Adds the pairs of such a list, and returns what each of its ways has become.
    pub fn append(&mut self, new: &Self) -> Result<impl Fn(Way) -> Way + use<>, OutOfMemory> {
        let (first, gap) = (PAIR << BITS | new.first as u32, (self.len() - new.first) as u32);
        let moved = move |way: Way| if way.0 >= first { Way(way.0 + gap) } else { way };
        memory::reserve(&mut self.pairs, new.len())?;
        self.pairs.extend(new.pairs.iter().map(|pair| pair.map(moved)));
        Ok(moved)
    }

    pub fn join(&mut self, first: Way, second: Way) -> Result<Way, OutOfMemory> {
        let (length, more) = (first.0.ilog2(), second.0.ilog2());
        if length + more < BITS {
            return Ok(Way(second.0 << length | first.0 ^ 1 << length));
        }
        memory::push(&mut self.pairs, [first, second])?;
        Ok(Way(PAIR << BITS | (self.first + self.len() - 1) as u32))
    }

    /// Goes on from the last of some cells by each of some ways.
    pub fn walk(&self, mut ways: Vec<Way>, walker: &mut Walker) -> Result<(), OutOfMemory> {
        // A level at a time, so that the waits for memory overlap.
        let mut next = Vec::new();
        while ways.iter().any(|way| way.kind() == PAIR) {
            next.clear();
            memory::reserve(&mut next, 2 * ways.len())?;
            for &way in &ways {
                match way.kind() {
                    PAIR => next.extend(self.pairs[(way.0 ^ PAIR << BITS) as usize]),
                    _ => next.push(way),
                }
            }
            std::mem::swap(&mut ways, &mut next);
        }
        for way in ways {
            match way.kind() {
                STEPS => walker.step(way.0)?,
                _ => walker.stretch(
                    walker.here().wrapping_add_signed((way.0 << 2) as i32 as isize >> 2),
                )?,
            }
        }
        Ok(())
    }
}

/// Lists the cells of a route.
pub(super) struct Walker {
    pub cells: Vec<u32>,
    layout: Layout,
    offsets: [i32; 8],
    has_diagonals: bool,
}

impl Walker {
    pub fn new(board: &Board, start: Index, room: usize) -> Result<Self, OutOfMemory> {
        let (layout, has_diagonals) = (board.layout, board.model.diagonal.is_some());
        let offsets = layout.offsets().map(|offset| offset as i32);
        let mut cells = memory::with_room(room)?;
        cells.push(start as u32);
        Ok(Self { cells, layout, offsets, has_diagonals })
    }

    /// Goes to a cell with nothing in the way.
    pub fn stretch(&mut self, to: Index) -> Result<(), OutOfMemory> {
        let mut at = self.here() as u32;
        for (steps, offset) in self.layout.beeline(self.here(), to, self.has_diagonals) {
            memory::reserve(&mut self.cells, steps)?;
            let first = at;
            self.cells.extend(
                (1..steps as u32 + 1)
                    .map(|step| first.wrapping_add(step.wrapping_mul(offset as u32))),
            );
            at = first.wrapping_add((steps as u32).wrapping_mul(offset as u32));
        }
        Ok(())
    }

    fn step(&mut self, steps: u32) -> Result<(), OutOfMemory> {
        // All nine, of which some may be nonsense, take less time than a loop whose end is unknown.
        let (mut at, len) = (self.here() as u32, self.cells.len() + steps.ilog2() as usize / 3);
        let cells: [u32; MOST_STEPS] = std::array::from_fn(|step| {
            at = at.wrapping_add_signed(self.offsets[(steps >> (3 * step)) as usize % 8]);
            at
        });
        memory::extend(&mut self.cells, &cells)?;
        self.cells.truncate(len);
        Ok(())
    }

    fn here(&self) -> Index {
        self.cells[self.cells.len() - 1] as Index
    }
}
