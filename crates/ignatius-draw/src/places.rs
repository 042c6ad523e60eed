//! How starts and goals are drawn: one marker for each place, and an outline round one that has many cells.

use ignatius::{Cell, Point};

use crate::Scene;

/// A cell, and the way from it to a neighbour outside its place.
pub(crate) type Side = (Cell, [i8; 2]);

impl Scene<'_> {
    /// The cell and any name of each marker: for the starts, and for the goals.
    pub(crate) fn markers(&self) -> [Vec<(Cell, Option<&str>)>; 2] {
        [0, 1].map(|end| match self.places[end] {
            None => [&self.starts, &self.goals][end].iter().map(|&cell| (cell, None)).collect(),
            Some(places) => {
                let name = |number| places.names.get(&number).map(String::as_str);
                let marker = |(number, points)| Some((middle(points)?, name(number)));
                places.each().enumerate().filter_map(marker).collect()
            }
        })
    }

    /// Likewise.
    pub(crate) fn outlines(&self) -> [Vec<Side>; 2] {
        self.places.map(|places| {
            let areas = places.iter().flat_map(|it| it.each()).filter(|points| points.len() > 1);
            areas.flat_map(outline).collect()
        })
    }
}

/// The cell that is nearest to the mean.
fn middle(points: &[Point]) -> Option<Cell> {
    let cells = points.iter().map(|point| point.cell);
    let (rows, cols) = cells.clone().fold((0, 0), |sum, cell| (sum.0 + cell.0, sum.1 + cell.1));
    let mean = (rows.checked_div(points.len())?, cols / points.len());
    cells.min_by_key(|cell| {
        (cell.0.abs_diff(mean.0) as u64).pow(2) + (cell.1.abs_diff(mean.1) as u64).pow(2)
    })
}

fn outline(points: &[Point]) -> Vec<Side> {
    let mut cells = Vec::from_iter(points.iter().map(|point| point.cell));
    cells.sort_unstable();
    let is_outer = |&((row, col), [down, across]): &Side| {
        let beside = (row.wrapping_add_signed(down.into()), col.wrapping_add_signed(across.into()));
        cells.binary_search(&beside).is_err()
    };
    let sides = |&cell| [[-1, 0], [0, -1], [0, 1], [1, 0]].map(|way| (cell, way));
    cells.iter().flat_map(sides).filter(is_outer).collect()
}
