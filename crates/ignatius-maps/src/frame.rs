use ignatius::{Cell, Message, Point, message};

/// Where a grid lies in the world: x runs to the right and y upward, so row 0 is furthest north.
///
/// ```
/// use ignatius_maps::{Format, Map, Options};
///
/// let raster = "ncols 2\nnrows 2\nxllcorner -1\nyllcorner 2\ncellsize 0.5\n1 1\n1 1";
/// let frame = Map::read(raster.as_bytes(), &Options::new().format(Format::Esri))?.frame.unwrap();
/// assert_eq!(frame.cell([-1.0, 2.0]), Some((1, 0)));
/// assert_eq!(frame.point((1, 0)), [-0.75, 2.25]);
/// # Ok::<(), ignatius_maps::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    origin: [f64; 2],
    /// A cell's width and height.
    sides: [f64; 2],
    /// The grid's rows and columns.
    pub(crate) shape: (usize, usize),
    /// Whether x is a longitude.
    in_degrees: bool,
}

impl Frame {
    #[doc(hidden)]
    pub fn new(origin: [f64; 2], cell_size: f64, shape: (usize, usize)) -> Self {
        Self::with_sides(origin, [cell_size; 2], shape)
    }

    #[doc(hidden)]
    pub fn with_sides(origin: [f64; 2], sides: [f64; 2], shape: (usize, usize)) -> Self {
        Self { origin, sides, shape, in_degrees: false }
    }

    #[doc(hidden)]
    #[must_use]
    pub fn with_degrees(self, in_degrees: bool) -> Self {
        Self { in_degrees, ..self }
    }

    #[doc(hidden)]
    pub fn in_degrees(&self) -> bool {
        self.in_degrees
    }

    /// The lower left corner of the lower left cell, as `[x, y]`.
    pub fn origin(&self) -> [f64; 2] {
        self.origin
    }

    /// The width of a cell.
    pub fn cell_size(&self) -> f64 {
        self.sides[0]
    }

    /// The height of a cell.
    pub fn cell_height(&self) -> f64 {
        self.sides[1]
    }

    /// The cell that holds a point, or `None` outside the grid. A point on an edge belongs to the
    /// cell above or to the right. In degrees, longitudes count modulo 360.
    pub fn cell(&self, position: [f64; 2]) -> Option<Cell> {
        self.locate(position).map(|point| point.cell)
    }

    pub(crate) fn locate(&self, [x, y]: [f64; 2]) -> Option<Point> {
        let along = |value: f64, axis: usize, cells: usize| {
            let (origin, side) = (self.origin[axis], self.sides[axis]);
            // A point that is on an edge in decimal may fall just short of it in binary.
            let rounding = 1e-9 + 2.0 * f64::EPSILON * (value.abs() + origin.abs()) / side;
            let exact = (value - origin) / side;
            let steps = exact + rounding.min(1e-3);
            // It is rounded, so that a centre is one, and distances that tie on paper do.
            let offset = ((exact - steps.floor() - 0.5) * 1e6).round() / 1e6;
            (0.0..cells as f64).contains(&steps).then_some((steps as usize, offset.max(-0.5)))
        };
        let (rows, cols) = self.shape;
        let turned = || {
            let turns = ((x - self.origin[0]) / 360.0 + 1e-12).floor();
            along(x - 360.0 * turns, 0, cols).filter(|_| self.in_degrees && x.abs() <= 720.0)
        };
        let (col, right) = along(x, 0, cols).or_else(turned)?;
        let (row, up) = along(y, 1, rows)?;
        Some(Point { cell: (rows - 1 - row, col), offset: [-up, right] })
    }

    /// The centre of a cell, as `[x, y]`.
    pub fn point(&self, cell: Cell) -> [f64; 2] {
        self.position(cell.into())
    }

    /// The same for any point of a cell.
    #[doc(hidden)]
    pub fn position(&self, Point { cell: (row, col), offset: [down, right] }: Point) -> [f64; 2] {
        self.place([col as f64 + 0.5 + right, self.shape.0 as f64 - row as f64 - 0.5 - down])
    }

    /// Where the grid lies, in words.
    pub(crate) fn extent(&self) -> Message {
        let [left, bottom] = self.origin;
        let [right, top] = self.place([self.shape.1 as f64, self.shape.0 as f64]);
        message!("{left} <= x < {right} and {bottom} <= y < {top}", left, right, bottom, top)
    }

    /// The point that is so many cells to the right of the origin, and above it. It rounds far below the size of a cell, so that 0.025 does not come out as 0.025000000000000355.
    pub(crate) fn place(&self, steps: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| {
            let side = self.sides[axis];
            let scale = 10_f64.powi((10 - side.log10().floor() as i32).clamp(0, 22));
            let value = self.origin[axis] + steps[axis] * side;
            let roundable = (value * scale).abs() < 1e15 && side > 1e-12;
            if roundable { (value * scale).round() / scale + 0.0 } else { value }
        })
    }
}
