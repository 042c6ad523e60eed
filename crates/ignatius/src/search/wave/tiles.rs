//! The costs again, laid out so that a cache line holds a square of 8 x 8 cells. A wave front then
//! crosses an eighth of the lines that it crosses when each line is part of one row.

use std::hint::select_unpredictable as select;

use crate::grid::{Index, Layout};

/// A place among the tiles. Rows come in bands of eight, and a band lists its cells column by column.
pub(super) type Spot = usize;

/// Where a step leads, and which of the four it is.
pub(super) type Touch = (Spot, u8);

const UP: u8 = 1;
const DOWN: u8 = 2;
const LEFT: u8 = 3;
const RIGHT: u8 = 4;

#[derive(Clone)]
pub(crate) struct Tiles {
    pub(super) costs: Vec<u8>,
    pub(super) bands: Bands,
}

#[derive(Clone, Copy)]
pub(super) struct Bands {
    layout: Layout,
    /// What leads to the cell above and to the cell below, by the row within its band.
    vertical: [[isize; 8]; 2],
}

impl Tiles {
    /// A grid of very few rows would be mostly padding.
    pub fn suit(layout: &Layout) -> bool {
        Bands::len(layout) <= (2 * layout.len()).clamp(1 << 24, u32::MAX as usize)
    }

    pub fn new(layout: &Layout, costs: &[u8]) -> Self {
        let stride = layout.stride;
        let mut tiled = vec![0; Bands::len(layout)];
        for (band, rows) in tiled.chunks_mut(8 * stride).zip(costs.chunks(8 * stride)) {
            let columns = band.as_chunks_mut::<8>().0;
            for (row, costs) in rows.chunks(stride).enumerate() {
                columns.iter_mut().zip(costs).for_each(|(column, &cost)| column[row % 8] = cost);
            }
        }
        let (mut up, mut down) = ([-1; 8], [1; 8]);
        (up[0], down[7]) = (7 - 8 * stride as isize, 8 * stride as isize - 7);
        Self { costs: tiled, bands: Bands { layout: *layout, vertical: [up, down] } }
    }

    pub fn set(&mut self, at: Index, cost: u8) {
        self.costs[self.bands.spot(at)] = cost;
    }
}

impl Bands {
    /// A step right from a band's last column lands in the next band's first, which is all wall.
    fn len(layout: &Layout) -> usize {
        (layout.rows + 2).next_multiple_of(8).saturating_mul(layout.stride).saturating_add(8)
    }

    pub fn spot(&self, at: Index) -> Spot {
        let (row, col) = self.layout.split(at);
        (row / 8 * self.layout.stride + col) * 8 + row % 8
    }

    /// Row and column, counting the padding.
    #[inline(always)]
    pub fn split(&self, spot: Spot) -> (usize, usize) {
        let (band, col) = self.layout.split(spot / 8);
        (band * 8 + spot % 8, col)
    }

    #[inline(always)]
    pub fn index(&self, spot: Spot) -> Index {
        let (row, col) = self.split(spot);
        row * self.layout.stride + col
    }

    /// The steps that lead nearer to a row and column. Where there is one, it is taken twice.
    #[inline(always)]
    pub fn towards(&self, from: Spot, aim: (usize, usize)) -> [Touch; 2] {
        let (row, col) = self.split(from);
        let (vertical, level) = (self.vertical(from, row < aim.0), level(from, col < aim.1));
        if row == aim.0 {
            [level; 2]
        } else if col == aim.1 {
            [vertical; 2]
        } else {
            [vertical, level]
        }
    }

    #[inline(always)]
    pub fn all_round(&self, from: Spot) -> [Touch; 4] {
        [
            self.vertical(from, false),
            level(from, false),
            level(from, true),
            self.vertical(from, true),
        ]
    }

    #[inline(always)]
    fn vertical(&self, from: Spot, down: bool) -> Touch {
        (
            from.wrapping_add_signed(self.vertical[usize::from(down)][from % 8]),
            select(down, DOWN, UP),
        )
    }

    /// The cell that a step came from; `None` if `step` is none of the four.
    pub fn before(&self, at: Index, step: u8) -> Option<Index> {
        let stride = self.layout.stride as isize;
        at.checked_add_signed(*[stride, -stride, 1, -1].get(usize::from(step - UP))?)
    }
}

#[inline(always)]
fn level(from: Spot, right: bool) -> Touch {
    (select(right, from + 8, from - 8), select(right, RIGHT, LEFT))
}
