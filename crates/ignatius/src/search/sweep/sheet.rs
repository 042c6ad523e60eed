//! The least amounts found so far, kept only for the windows that a search has reached.
//!
//! Neighbouring windows share a row or a column, so that every step lies inside some window. Each
//! has its own copy of what it shares, and all copies of a cell are kept equal, unless its key
//! overflows.

use std::ops::Range;

use super::amount::Amount;
use crate::grid::{Index, Layout};
use crate::search::scratch::Table;

pub(super) const HEIGHT: usize = 8;

/// A row and a column, counting the padding, as [`Layout::split`] gives them.
pub(super) type Place = (usize, usize);

/// The amounts of one window.
pub(super) type Pane<A> = [<A as Amount>::Lanes; HEIGHT];

#[derive(Default)]
pub(super) struct Sheet<A: Amount> {
    /// A grid with a cell for each window.
    windows: Layout,
    /// Each window's pane. Number 0 is a blank one, for the windows that have none.
    numbers: Table<u32>,
    panes: Vec<Pane<A>>,
    /// The windows that have a pane.
    opened: Vec<u32>,
}

impl<A: Amount> Sheet<A> {
    /// How many rows and columns it is from one window to the next.
    pub const PITCH: Place = (HEIGHT - 1, A::WIDTH - 1);

    /// Returns the number of indices that windows can have.
    pub fn reset(&mut self, grid: &Layout) -> usize {
        self.windows = grid.blocks(Self::PITCH);
        self.numbers.reset(self.windows.len());
        self.panes.clear();
        self.panes.push([A::ALL_FAR; HEIGHT]);
        self.opened.clear();
        self.windows.len()
    }

    /// Makes room for every window at once, which leaves no outgrown blocks with the allocator.
    pub fn reserve_all(&mut self) {
        self.panes.reserve_exact(self.windows.cells());
    }

    #[inline(always)]
    pub fn at(&self, (row, col): Place) -> A {
        let (down, across) = Self::PITCH;
        let number = self.numbers.values[self.windows.index((row / down, col / across))];
        self.panes[number as usize][row % down][col % across]
    }

    /// Sets a cell to 0, and reports each window that holds it.
    pub fn begin_at(&mut self, (row, col): Place, mut report: impl FnMut(Index)) {
        let (down, across) = Self::PITCH;
        for band in (row - 1) / down..=row / down {
            for strip in (col - 1) / across..=col / across {
                let window = self.windows.index((band, strip));
                self.pane(window)[row - band * down][col - strip * across] = 0.into();
                report(window);
            }
        }
    }

    /// A window's first cell.
    #[inline(always)]
    pub fn corner(&self, window: Index) -> Place {
        let (band, strip) = self.windows.cell(window);
        (band * Self::PITCH.0, strip * Self::PITCH.1)
    }

    #[inline(always)]
    pub fn pane(&mut self, window: Index) -> &mut Pane<A> {
        if self.numbers.values[window] == 0 {
            self.open(window);
        }
        &mut self.panes[self.numbers.values[window] as usize]
    }

    fn open(&mut self, window: Index) {
        self.numbers.values[window] = self.panes.len() as u32;
        self.numbers.note([window as u32]);
        self.panes.push([A::ALL_FAR; HEIGHT]);
        self.opened.push(window as u32);
    }

    /// Copies to a neighbour the cells that a window shares with it, and returns the neighbour.
    /// `way` is -1, 0 or 1 windows down, and across.
    #[inline(always)]
    pub fn share(&mut self, window: Index, way: [isize; 2]) -> Index {
        let neighbour = window.wrapping_add_signed(way[0] * self.windows.stride as isize + way[1]);
        self.pane(neighbour);
        let numbers = [window, neighbour].map(|window| self.numbers.values[window] as usize);
        let [ours, theirs] = self.panes.get_disjoint_mut(numbers).expect("two panes");
        let ((rows, cols), (their_rows, their_cols)) =
            (Self::edge(way), Self::edge(way.map(|way| -way)));
        for (row, their_row) in rows.zip(their_rows) {
            for (col, their_col) in cols.clone().zip(their_cols.clone()) {
                theirs[their_row][their_col] = ours[row][col];
            }
        }
        neighbour
    }

    /// The rows and columns of a pane that a neighbour shares.
    #[inline(always)]
    fn edge(way: [isize; 2]) -> (Range<usize>, Range<usize>) {
        let span = |way: isize, last: usize| match way {
            -1 => 0..1,
            0 => 0..last + 1,
            _ => last..last + 1,
        };
        (span(way[0], Self::PITCH.0), span(way[1], Self::PITCH.1))
    }

    /// Reports each cell of the panes once, in runs along a row, at what its amount is `worth`.
    pub fn read(
        &mut self,
        grid: &Layout,
        worth: impl Fn(A) -> f64,
        mut report: impl FnMut(Index, &[f64]),
    ) {
        self.opened.sort_unstable();
        let ((down, across), mut run) = (Self::PITCH, Vec::new());
        for windows in self.opened.chunk_by(|left, right| left + 1 == *right) {
            let (top, left) = self.corner(windows[0] as Index);
            let cols = left.max(1)..(left + across * windows.len()).min(grid.cols + 1);
            run.resize(across * windows.len() + 1, 0.0);
            for row in top.max(1)..(top + down).min(grid.rows + 1) {
                for (number, &window) in windows.iter().enumerate() {
                    let lanes =
                        self.panes[self.numbers.values[window as Index] as usize][row - top];
                    let costs = run[number * across..][..A::WIDTH].iter_mut();
                    costs.zip(lanes.as_ref()).for_each(|(cost, &amount)| *cost = worth(amount));
                }
                report(row * grid.stride + cols.start, &run[cols.start - left..cols.end - left]);
            }
        }
    }

    /// Whether each amount is less than `limit`, or `FAR`.
    pub fn stays_below(&self, limit: A) -> bool {
        let is_low = |&amount: &A| (amount < limit) | (amount == A::FAR);
        let rows = self.panes.as_flattened().iter();
        rows.fold(true, |all, lanes| {
            lanes.as_ref().iter().fold(all, |all, amount| all & is_low(amount))
        })
    }
}
