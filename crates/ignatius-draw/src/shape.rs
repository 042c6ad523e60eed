//! Where cells lie in a picture, and which way a route's steps go.

use ignatius::{Cell, Hex, Planner};

use crate::Course;

/// The distance between two lines of hexagons, and from one's centre to its corners, where neighbours are
/// 1 apart.
const HEX_PITCH: f64 = 0.866_025_403_784_438_6;
const HEX_RADIUS: f64 = 0.5 / HEX_PITCH;

/// A cell's centre as `[x, y]` from the map's top left corner, where neighbours are 1 apart.
pub(crate) fn centre(hex: Option<Hex>, cell @ (row, col): Cell) -> [f64; 2] {
    let Some(hex) = hex else { return [col as f64 + 0.5, row as f64 + 0.5] };
    let along = |place: usize| place as f64 + if hex.is_shifted(cell) { 1.0 } else { 0.5 };
    let line = |line: usize| line as f64 * HEX_PITCH + HEX_RADIUS;
    if hex.shifts_rows() { [along(col), line(row)] } else { [line(col), along(row)] }
}

/// The width and the height of a map of so many rows and columns.
pub(crate) fn extent(hex: Option<Hex>, (rows, cols): (usize, usize)) -> [f64; 2] {
    let lines = |count: usize| (count - 1) as f64 * HEX_PITCH + 2.0 * HEX_RADIUS;
    match hex {
        None => [cols as f64, rows as f64],
        Some(hex) if hex.shifts_rows() => [cols as f64 + 0.5, lines(rows)],
        Some(_) => [lines(cols), rows as f64 + 0.5],
    }
}

/// A hexagon's corners, from its centre.
pub(crate) fn corners(hex: Hex) -> [[f64; 2]; 6] {
    let first = if hex.shifts_rows() { 30.0 } else { 0.0 };
    std::array::from_fn(|corner| {
        let (sin, cos) = (first + 60.0 * corner as f64).to_radians().sin_cos();
        [HEX_RADIUS * cos, HEX_RADIUS * sin]
    })
}

/// How a route gets from one cell to the next.
#[derive(Clone, Copy, PartialEq)]
pub enum Stride {
    /// To a cell nearby, so far down and across. On hexagons each is -1, 0 or 1, as it is seen.
    Step([isize; 2]),
    /// The same, but to the opposite edge of the map.
    Seam([isize; 2]),
    /// By a link.
    Link,
}

impl Course<'_> {
    /// The step that ends at an index of the path.
    pub fn stride(&self, planner: &Planner, arrival: usize) -> Stride {
        if self.links.binary_search(&arrival).is_ok() {
            return Stride::Link;
        }
        let (rules, from, to) = (planner.rules(), self.path[arrival - 1], self.path[arrival]);
        if rules.hex.is_some() {
            let [from, to] = [from, to].map(|cell| centre(rules.hex, cell));
            let sign = |gap: f64| isize::from(gap > 0.1) - isize::from(gap < -0.1);
            return Stride::Step([sign(to[1] - from[1]), sign(to[0] - from[0])]);
        }
        let gaps = [to.0 as isize - from.0 as isize, to.1 as isize - from.1 as isize];
        let (lens, wraps) = (<[usize; 2]>::from(planner.grid().shape()), planner.wrap().axes());
        let offset = [0, 1].map(|axis| {
            let (gap, len) = (gaps[axis], lens[axis] as isize);
            let goes_round = wraps[axis] && gap.unsigned_abs() > rules.moves.reach();
            if goes_round { gap - gap.signum() * len } else { gap }
        });
        if offset == gaps { Stride::Step(offset) } else { Stride::Seam(offset) }
    }
}
