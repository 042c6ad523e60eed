//! How long steps are, and how far apart cells are, on a flat grid or on the Earth.

use std::f64::consts::SQRT_2;

use super::tolerance::{ALLOWANCE, RATIO_SLACK};
use super::{
    Cell, DIRECTIONS, Error, Geodesy, Hex, Layout, Move, NEIGHBOURS, Point, Rules, Wrap, memory,
    require,
};

/// The steps along a row, and from it to the next.
#[derive(Clone, Copy)]
pub(crate) struct Sides {
    pub across: f64,
    pub down: f64,
    pub diagonal: f64,
}

#[derive(Clone)]
pub(crate) struct Lengths {
    /// Of each kind of step. On a flat grid, every step is as long as this.
    pub shortest: Sides,
    pub longest: f64,
    pub are_square: bool,
    /// A flat cell's width and height, in whole numbers if small ones will do. Distances that tie on
    /// paper then tie to the last bit.
    proportions: [f64; 2],
    /// On the Earth, one for each row.
    parallels: Vec<Parallel>,
    globe: Globe,
    /// Where there are leaps, their lengths. On the Earth, those from each row downward, and infinite for one
    /// that would pass the last row.
    leaps: Vec<Leaps>,
    pub hex: Option<Hex>,
    pub wrap: Wrap,
    /// The rows and the columns after which the grid repeats. Infinite along an axis that does not wrap.
    periods: [f64; 2],
}

/// A length for each four of the [`DIRECTIONS`] that are leaps, since they mirror each other.
type Leaps = [f64; 6];

/// Where a grid's rows lie on an ellipsoid.
#[derive(Clone, Copy, Default)]
struct Globe {
    geodesy: Geodesy,
    south: f64,
    rows: usize,
    /// A cell's width in degrees, and its height in the map's units.
    width: f64,
    height: f64,
}

impl Globe {
    /// Rows count from the centre of the first.
    fn latitude(&self, row: f64) -> f64 {
        self.geodesy.latitude(self.south, (self.rows as f64 - row - 0.5) * self.height)
    }

    fn circle(&self, latitude: f64) -> Circle {
        let squashing = (1.0 - self.geodesy.flattening).powi(2);
        let (sin, cos) = latitude.clamp(-90.0, 90.0).to_radians().sin_cos();
        let normal = self.geodesy.radius / (1.0 - (1.0 - squashing) * sin * sin).sqrt();
        Circle { radius: normal * cos, height: normal * squashing * sin }
    }

    /// The square of the chord between two circles, so many columns apart.
    fn squared_chord(&self, a: Circle, b: Circle, cols: f64) -> f64 {
        // The columns are counted the way that a route can go, so more of them are never nearer.
        let half_angle = (cols * self.width.to_radians()).min(std::f64::consts::PI) / 2.0;
        (a.radius - b.radius).powi(2)
            + (a.height - b.height).powi(2)
            + 4.0 * a.radius * b.radius * half_angle.sin().powi(2)
    }
}

#[derive(Clone, Copy)]
struct Parallel {
    sides: Sides,
    circle: Circle,
}

/// A circle of latitude: its distance from the axis, and from the plane of the equator.
#[derive(Clone, Copy)]
struct Circle {
    radius: f64,
    height: f64,
}

impl Lengths {
    #[inline]
    pub fn new(rules: &Rules, &Layout { rows, cols, .. }: &Layout) -> Result<Self, Error> {
        let by_default = if goes_round_the_earth(rules, cols) { Wrap::Cols } else { Wrap::None };
        let wrap = rules.wrap.unwrap_or(by_default);
        let period = |wraps, len| if wraps { len as f64 } else { f64::INFINITY };
        let periods = [period(wrap.axes()[0], rows), period(wrap.axes()[1], cols)];
        let mut lengths = Self { hex: rules.hex, wrap, periods, ..Self::of_steps(rules, rows)? };
        if rules.moves.reach() > 1 {
            lengths.leaps = lengths.of_leaps()?;
        }
        Ok(lengths)
    }

    fn of_leaps(&self) -> Result<Vec<Leaps>, Error> {
        let Self { shortest, globe, .. } = self;
        let geodesic = (!self.is_flat()).then(|| globe.geodesy.geodesics()).transpose()?;
        let length = |row: usize, [down, across]: [f64; 2]| {
            let Some(geodesic) = &geodesic else {
                return (down * shortest.down).hypot(across * shortest.across);
            };
            if row as f64 + down >= globe.rows as f64 {
                return f64::INFINITY;
            }
            let latitude = |row: f64| globe.latitude(row).clamp(-90.0, 90.0);
            let [here, there] = [row as f64, row as f64 + down].map(latitude);
            geodesic(here, there, across * globe.width).max(f64::MIN_POSITIVE)
        };
        let offset = |kind: usize| DIRECTIONS[NEIGHBOURS + 4 * kind].map(|part| -f64::from(part));
        let of_row = |row| std::array::from_fn(|kind| length(row, offset(kind)));
        Ok(memory::collect((0..self.parallels.len().max(1)).map(of_row))?)
    }

    #[inline]
    fn of_steps(rules: &Rules, rows: usize) -> Result<Self, Error> {
        let (across, down) = (rules.cell_size, rules.cell_height.unwrap_or(rules.cell_size));
        if rules.south_latitude.is_none() && rules.has_equal_sides() {
            let diagonal = if rules.hex.is_some() { across } else { across * rules.diagonal };
            return Ok(Self::flat(Sides { across, down: across, diagonal }, true));
        } else if rules.diagonal != SQRT_2 {
            return Err(Error::conflict(
                "diagonal is for square cells: with unequal sides, degrees or Mercator, a step is as long as the way between its centres",
            ));
        }
        match rules.south_latitude {
            Some(_) if rules.radius > 0.0 || rules.inflation_radius > 0.0 => Err(Error::conflict(
                "a radius and inflation are for flat maps, and this one is in degrees or Mercator: project it first",
            )),
            Some(south) => {
                let (geodesy, width) = (rules.geodesy, rules.geodesy.longitudes(across));
                Self::on_earth(Globe { geodesy, south, rows, width, height: down })
            }
            None => Ok(Self::flat(Sides { across, down, diagonal: across.hypot(down) }, false)),
        }
    }

    #[inline]
    fn flat(shortest: Sides, are_square: bool) -> Self {
        let aspect = shortest.down / shortest.across;
        let whole = if are_square { None } else { as_ratio(aspect) };
        Self {
            shortest,
            longest: shortest.diagonal,
            are_square,
            proportions: whole.map_or([1.0, aspect], |sides| sides.map(f64::from)),
            parallels: Vec::new(),
            globe: Globe::default(),
            leaps: Vec::new(),
            hex: None,
            wrap: Wrap::None,
            periods: [f64::INFINITY; 2],
        }
    }

    fn on_earth(globe: Globe) -> Result<Self, Error> {
        let Globe { geodesy, rows, width, .. } = globe;
        for middle in [0, rows - 1].map(|row| globe.latitude(row as f64)) {
            let fits = middle.abs() <= 90.0 * (1.0 + ALLOWANCE);
            require(fits, "the latitude of a cell", middle, "from -90 to 90")?;
        }
        require(width <= 180.0, "a cell's width in degrees", width, "at most 180")?;
        let geodesic = geodesy.geodesics()?;
        let parallel = |row: usize| {
            let (here, below) = (globe.latitude(row as f64), globe.latitude(row as f64 + 1.0));
            let (here, height) = (here.clamp(-90.0, 90.0), here - below);
            // The last row's steps down lead nowhere, and need only be of the usual size.
            let next = if row + 1 < rows {
                below.clamp(-90.0, 90.0)
            } else {
                here - height.min(90.0).copysign(here)
            };
            let length = |to, east| geodesic(here, to, east);
            let down = length(next, 0.0).max(f64::MIN_POSITIVE);
            // At a pole, a row is one point. Its steps must still cost something.
            let across = length(here, width).max(1e-6 * down * (width / height).min(1.0));
            let diagonal = length(next, width).max(f64::MIN_POSITIVE);
            Parallel { sides: Sides { across, down, diagonal }, circle: globe.circle(here) }
        };
        let parallels = memory::collect((0..rows).map(parallel))?;
        let least = |side: fn(&Sides) -> f64| {
            parallels.iter().map(|it| side(&it.sides)).fold(f64::MAX, f64::min)
        };
        let shortest = Sides {
            across: least(|it| it.across),
            down: least(|it| it.down),
            diagonal: least(|it| it.diagonal),
        };
        let longest =
            parallels.iter().map(|it| it.sides.diagonal.max(it.sides.across)).fold(0.0, f64::max);
        Ok(Self { longest, proportions: [1.0; 2], parallels, globe, ..Self::flat(shortest, false) })
    }

    /// The length of a move on the ground. `row` is the upper of its two, as [`Layout::split`] counts them.
    #[inline(always)]
    pub fn of_step(&self, row: usize, by: Move) -> f64 {
        match by.0 as usize {
            0 | 3 => self.of_row(row).down,
            1 | 2 => self.of_row(row).across,
            4..NEIGHBOURS => self.of_row(row).diagonal,
            leap => {
                self.leaps[row.wrapping_sub(1).min(self.leaps.len() - 1)][(leap - NEIGHBOURS) / 4]
            }
        }
    }

    /// The least length that a leap has anywhere.
    pub fn of_shortest(&self, leap: Move) -> f64 {
        (1..=self.leaps.len()).map(|row| self.of_step(row, leap)).fold(f64::INFINITY, f64::min)
    }

    pub fn is_flat(&self) -> bool {
        self.parallels.is_empty()
    }

    /// Whether distances are those of a plane, with no seam to go round and no hexagons.
    pub fn are_euclidean(&self) -> bool {
        self.is_flat() && self.wrap == Wrap::None && self.hex.is_none()
    }

    /// For a row as [`Layout::split`] counts them.
    #[inline(always)]
    pub fn of_row(&self, row: usize) -> &Sides {
        self.parallels.get(row.wrapping_sub(1)).map_or(&self.shortest, |parallel| &parallel.sides)
    }

    /// The square of the straight distance between two centres. On a flat grid it counts in cell
    /// widths, so that with square cells it is whole, and on hexagons it counts steps. On the Earth it is
    /// the chord's, in metres.
    #[inline]
    pub fn squared(&self, from: Cell, to: Cell) -> f64 {
        if let Some(hex) = self.hex {
            return (hex.steps_between(from, to) as f64).powi(2);
        }
        let [rows, cols] =
            self.shorter_way([from.0.abs_diff(to.0) as f64, from.1.abs_diff(to.1) as f64]);
        if self.is_flat() {
            return self.squared_on_a_plane(rows, cols);
        }
        self.globe.squared_chord(self.parallels[from.0].circle, self.parallels[to.0].circle, cols)
    }

    /// The same from a point, to any number of centres.
    pub fn squared_from(&self, Point { cell, offset }: Point) -> impl Fn(Cell) -> f64 {
        let circle = self.globe.circle(self.globe.latitude(cell.0 as f64 + offset[0]));
        move |to| {
            let rows = to.0 as f64 - cell.0 as f64 - offset[0];
            let cols = to.1 as f64 - cell.1 as f64 - offset[1];
            let [rows, cols] = self.shorter_way([rows.abs(), cols.abs()]);
            match self.parallels.get(to.0) {
                Some(parallel) => self.globe.squared_chord(circle, parallel.circle, cols),
                None if self.hex.is_some() => self.squared(cell, to),
                None => self.squared_on_a_plane(rows, cols),
            }
        }
    }

    /// So many rows and columns, or fewer across a seam.
    #[inline]
    fn shorter_way(&self, gaps: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| gaps[axis].min(self.periods[axis] - gaps[axis]))
    }

    #[inline]
    fn squared_on_a_plane(&self, rows: f64, cols: f64) -> f64 {
        let [width, height] = self.proportions;
        ((rows * height).powi(2) + (cols * width).powi(2)) / (width * width)
    }

    /// No cell that is so many rows or columns from this one has a lower [`squared`](Self::squared).
    pub fn squared_beyond(&self, (row, _): Cell, ring: usize) -> f64 {
        if self.is_flat() {
            let ring = ring as f64;
            return self.squared_on_a_plane(ring, 0.0).min(self.squared_on_a_plane(0.0, ring));
        }
        let rows = [row.wrapping_sub(ring), row + ring]
            .into_iter()
            .filter(|&other| other < self.parallels.len());
        let along_meridian =
            rows.map(|other| self.squared((row, 0), (other, 0))).fold(f64::INFINITY, f64::min);
        // The other meridian lies in a plane that is this far off.
        let angle = (ring as f64 * self.globe.width).min(90.0).to_radians();
        let apart = self.parallels[row].circle.radius * angle.sin();
        along_meridian.min(apart.powi(2) * (1.0 - ALLOWANCE))
    }

    /// The greatest [`squared`](Self::squared) that is within a distance.
    #[inline]
    pub fn squared_reach(&self, distance: f64) -> f64 {
        let unit = if self.is_flat() { self.shortest.across } else { 1.0 };
        (distance / unit * (1.0 + ALLOWANCE)).powi(2).min(f64::MAX)
    }

    /// A flat cell's height, in widths.
    #[inline]
    pub fn aspect(&self) -> f64 {
        self.shortest.down / self.shortest.across
    }
}

/// A file may round its cells' width, and may have the meridian of its first column as its last one too.
#[inline]
fn goes_round_the_earth(rules: &Rules, cols: usize) -> bool {
    let spare_cols = || cols as f64 - 360.0 / rules.geodesy.longitudes(rules.cell_size);
    rules.south_latitude.is_some() && (-0.5..1.5).contains(&spare_cols())
}

/// The denominator and the numerator of the first convergent of a number's continued fraction that is
/// near enough. For the square root of 2 they are 80,782 and 114,243.
pub(super) fn as_ratio(number: f64) -> Option<[u32; 2]> {
    // A longer one would leave 32 bits too little room for a route.
    const LONGEST_WHOLE_STEP: f64 = 131_072.0;
    let (mut rest, mut before, mut ratio) = (number, [1.0, 0.0], [0.0, 1.0]);
    while ratio[0] < LONGEST_WHOLE_STEP {
        (before, ratio) = (ratio, [0, 1].map(|part| rest.floor() * ratio[part] + before[part]));
        if (ratio[1] / ratio[0] - number).abs() <= RATIO_SLACK * number {
            return (ratio[0].max(ratio[1]) < LONGEST_WHOLE_STEP)
                .then(|| ratio.map(|part| part as u32));
        }
        rest = rest.fract().recip();
    }
    None
}
