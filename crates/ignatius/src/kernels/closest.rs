//! The member of a set of cells that is closest to a given cell, in a straight line. A tie goes to
//! the lower row, then the lower column.
//!
//! A few cells look outward in rings. Once that has cost as much as a pass over the grid, the rest
//! share one such pass, so the work is never much more than linear. On the Earth, across a seam, on
//! hexagons and among panels, all use rings.

use std::ops::{Range, RangeInclusive};

use crate::frontier::Watch;
use crate::model::{Cell, Error, Index, Layers, Lengths, Window, memory};

/// A member, and the bits of its squared distance, which sort as it does. Indices rise with the row and then the column, so the least
/// of these is the one that wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Closest {
    pub squared: u64,
    pub at: Index,
}

pub(crate) struct Set<'a, F> {
    pub layers: &'a Layers,
    pub lengths: &'a Lengths,
    pub contains: F,
    /// Members at a greater squared distance do not count.
    pub reach: f64,
    pub watch: &'a Watch<'a>,
}

impl<F: Fn(Index) -> bool> Set<'_, F> {
    /// Reports each of some sorted cells that has a member in reach, with the closest.
    pub fn closest_to(
        &self,
        cells: &[Index],
        mut report: impl FnMut(Index, Closest),
    ) -> Result<(), Error> {
        let is_one_plane = self.lengths.are_euclidean() && self.layers.panels.is_empty();
        let mut looked_at = 0;
        for (number, &at) in cells.iter().enumerate() {
            if looked_at > self.layers.layout.cells() && is_one_plane {
                return self.by_rows(&cells[number..], report);
            }
            self.watch.check()?;
            if let Some(closest) = self.by_rings(at, &mut looked_at)? {
                report(at, closest);
            }
        }
        Ok(())
    }

    /// Reports the members that are no further from a cell than the set's reach.
    pub fn all_near(&self, at: Index, mut report: impl FnMut(Index)) -> Result<(), Error> {
        self.in_rings(at, &mut 0, |member| {
            report(member.at);
            self.reach.to_bits()
        })
    }

    fn by_rings(&self, at: Index, looked_at: &mut usize) -> Result<Option<Closest>, Error> {
        let mut best = None::<Closest>;
        self.in_rings(at, looked_at, |other| {
            best.insert(best.map_or(other, |best| best.min(other))).squared
        })?;
        Ok(best)
    }

    /// Shows `hear` the members in reach of a cell, some twice. It returns how far to look from then on.
    fn in_rings(
        &self,
        at: Index,
        looked_at: &mut usize,
        mut hear: impl FnMut(Closest) -> u64,
    ) -> Result<(), Error> {
        let (layout, mut reach) = (self.layers.layout, self.reach.to_bits());
        let from = layout.cell(at);
        let Some(Window { rows, cols }) = self.layers.panel_of(from) else { return Ok(()) };
        let wraps = self.lengths.wrap.axes();
        let (rows, cols) = (Axis::new(from.0, rows, wraps[0]), Axis::new(from.1, cols, wraps[1]));
        for ring in 0..=rows.furthest().max(cols.furthest()) {
            if self.lengths.squared_beyond(from, ring as usize).to_bits() > reach {
                break;
            } else if ring % 64 == 63 {
                self.watch.check()?;
            }
            let mut consider = |down, across| {
                let cell = (rows.line(down), cols.line(across));
                *looked_at += 1;
                if (self.contains)(layout.index(cell)) {
                    let other = self.measure(from, cell);
                    if other.squared <= reach {
                        reach = hear(other);
                    }
                }
            };
            for down in rows.at_distance(ring) {
                cols.within(ring).for_each(|across| consider(down, across));
            }
            for across in cols.at_distance(ring) {
                rows.within(ring).for_each(|down| consider(down, across));
            }
        }
        Ok(())
    }

    /// Goes down the grid. For each row, only the closest member of each column is a candidate.
    fn by_rows(
        &self,
        cells: &[Index],
        mut report: impl FnMut(Index, Closest),
    ) -> Result<(), Error> {
        let layout = self.layers.layout;
        let mut columns = memory::filled(Column::default(), layout.cols)?;
        let mut candidates = memory::with_room(layout.cols)?;
        for cells in cells.chunk_by(|&a, &b| layout.cell(a).0 == layout.cell(b).0) {
            let row = layout.cell(cells[0]).0;
            candidates.clear();
            for (col, column) in columns.iter_mut().enumerate() {
                if col % 256 == 0 {
                    self.watch.check()?;
                }
                let contains = |row| (self.contains)(layout.index((row, col)));
                candidates.extend(column.closest(row, layout.rows, contains).map(|row| (row, col)));
            }
            self.assign(cells, &candidates, 0..candidates.len(), &mut report);
        }
        Ok(())
    }

    /// A cell further right never has its closest candidate further left. So the middle cell's
    /// splits the candidates between the cells on its two sides.
    fn assign(
        &self,
        cells: &[Index],
        candidates: &[Cell],
        among: Range<usize>,
        report: &mut impl FnMut(Index, Closest),
    ) {
        let (left, rest) = cells.split_at(cells.len() / 2);
        let Some((&middle, right)) = rest.split_first() else { return };
        let cell = self.layers.layout.cell(middle);
        let ranked = among.clone().map(|number| (self.measure(cell, candidates[number]), number));
        let Some((closest, number)) = ranked.min() else { return };
        if closest.squared <= self.reach.to_bits() {
            report(middle, closest);
        }
        self.assign(left, candidates, among.start..number + 1, report);
        self.assign(right, candidates, number..among.end, report);
    }

    fn measure(&self, from: Cell, to: Cell) -> Closest {
        Closest {
            squared: self.lengths.squared(from, to).to_bits(),
            at: self.layers.layout.index(to),
        }
    }
}

/// The rows, or the columns, that can be looked at from a cell, as offsets from its own.
struct Axis {
    own: isize,
    least: isize,
    most: isize,
    /// One past the last of them.
    end: isize,
}

impl Axis {
    fn new(own: usize, all: Range<usize>, wraps: bool) -> Self {
        let [own, start, end] = [own, all.start, all.end].map(|line| line as isize);
        let (least, most) = if wraps { (-end / 2, end / 2) } else { (start - own, end - 1 - own) };
        Self { own, least, most, end }
    }

    fn furthest(&self) -> isize {
        self.most.max(-self.least)
    }

    fn within(&self, distance: isize) -> RangeInclusive<isize> {
        self.least.max(-distance)..=self.most.min(distance)
    }

    fn at_distance(&self, distance: isize) -> impl Iterator<Item = isize> {
        [-distance, distance].into_iter().filter(|offset| (self.least..=self.most).contains(offset))
    }

    #[inline]
    fn line(&self, offset: isize) -> usize {
        let line = self.own + offset;
        (if (0..self.end).contains(&line) { line } else { line.rem_euclid(self.end) }) as usize
    }
}

/// How far one column has been read.
#[derive(Clone, Copy, Default)]
struct Column {
    /// The last member before `next`.
    above: Option<usize>,
    next: usize,
}

impl Column {
    /// The row of its member closest to a row, which must be no less than the one asked for before.
    fn closest(
        &mut self,
        row: usize,
        rows: usize,
        contains: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        while self.next < rows {
            if contains(self.next) {
                if self.next >= row {
                    break;
                }
                self.above = Some(self.next);
            }
            self.next += 1;
        }
        let below = (self.next < rows).then_some(self.next);
        self.above.into_iter().chain(below).min_by_key(|other| other.abs_diff(row))
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;
    use std::collections::BTreeMap;

    use super::*;
    use crate::model::{Grid, Rules};

    #[test]
    fn rings_and_rows_agree_with_trying_every_member_and_take_linear_work() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let (rows, cols) = (rng.usize(1..30), rng.usize(1..30));
            let layers = &*Grid::from_u8(rows, cols, &vec![1; rows * cols]).unwrap().layers;
            let layout = layers.layout;
            let (rarity, looks) = (rng.u8(2..150), Cell::new(0));
            let cells: Vec<Index> = layout.indices().filter(|_| rng.u8(..4) > 0).collect();
            let members: Vec<Index> = layout.indices().filter(|_| rng.u8(..rarity) == 0).collect();
            let contains = |at| {
                looks.set(looks.get() + 1);
                members.contains(&at)
            };
            let watch = &Watch::new(None, None);
            let rules = Rules::new().cell_height([1.0, 1.0, 0.5, 3.0][rng.usize(..4)]);
            let (lengths, reach) =
                (&Lengths::new(&rules, &layout).unwrap(), [5.0, 25.0, f64::MAX][rng.usize(..3)]);
            let set = Set { layers, lengths, contains, reach, watch };
            let mut found = BTreeMap::new();
            set.closest_to(&cells, |at, closest| _ = found.insert(at, closest)).unwrap();
            for at in cells {
                let all = members.iter().map(|&to| set.measure(layout.cell(at), layout.cell(to)));
                assert_eq!(
                    found.get(&at).copied(),
                    all.min().filter(|it| it.squared <= reach.to_bits())
                );
            }
            assert!(looks.get() <= 8 * layout.cells() + 8);
        }
    }
}
