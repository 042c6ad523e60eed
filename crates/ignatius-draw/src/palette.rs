//! Colours. Classes come from Okabe and Ito's set and scales from Viridis and Plasma, all of which
//! differ in lightness as well as hue, so that colour-blind people can tell them apart.

use colorous::Color;
use ignatius::{Cell, Planner, ReachClass};

use crate::bands::Bands;
use crate::{Scene, Shading, catchments};

const fn rgb(hex: u32) -> Color {
    Color { r: (hex >> 16) as u8, g: (hex >> 8) as u8, b: hex as u8 }
}

pub(crate) const INK: Color = rgb(0x1c2330);
pub(crate) const WALL: Color = rgb(0x39414f);
pub(crate) const KEEPOUT: Color = rgb(0xc9707a);
pub(crate) const CLOSED: Color = rgb(0xb3bac6);
pub(crate) const FLOOR: Color = rgb(0xf7f5f0);
pub(crate) const ROUTE: Color = rgb(0x0072b2);
pub(crate) const STATION: Color = rgb(0x007a5a);
pub(crate) const STATION_AREA: Color = rgb(0x9fdcc6);
pub(crate) const GOAL: Color = rgb(0xc44e00);
pub(crate) const VIA: Color = rgb(0x8a3f7d);
pub(crate) const LINK: Color = rgb(0x5b4fc4);
pub(crate) const SAFE: Color = rgb(0x8fcdf0);
pub(crate) const STRANDED: Color = rgb(0xe69f00);

/// More stations than this are an area, not places.
pub(crate) const MOST_MARKERS: usize = 1500;

pub(crate) fn hex(colour: Color) -> String {
    format!("#{colour:x}")
}

pub(crate) fn mix(from: Color, to: Color, share: f64) -> Color {
    let channel = |from: u8, to: u8| {
        (f64::from(from) + (f64::from(to) - f64::from(from)) * share).round() as u8
    };
    Color { r: channel(from.r, to.r), g: channel(from.g, to.g), b: channel(from.b, to.b) }
}

pub(crate) fn is_dark(colour: Color) -> bool {
    3 * u32::from(colour.r) + 6 * u32::from(colour.g) + u32::from(colour.b) < 1300
}

/// Cheapest ground at 0, dearest at 1.
pub(crate) fn terrain(share: f64) -> Color {
    mix(FLOOR, rgb(0xb08d57), share)
}

pub(crate) fn heat(share: f64) -> Color {
    colorous::VIRIDIS.eval_continuous(1.0 - 0.9 * share)
}

/// Empty at 0, full at 1.
pub(crate) fn budget(share: f64) -> Color {
    colorous::PLASMA.eval_continuous(0.88 * (1.0 - share.clamp(0.0, 1.0)))
}

/// For the cells that go with the ends of an allocation. Neighbours in this list differ in lightness.
pub(crate) const CATCHMENTS: [Color; 9] = [
    rgb(0x56b4e9),
    rgb(0xe69f00),
    rgb(0xa6dcc9),
    rgb(0xcc79a7),
    rgb(0xf0e442),
    rgb(0x3b8cc0),
    rgb(0xf2b58a),
    rgb(0x009e73),
    rgb(0xcfc3ee),
];

/// How much darker a cell is for facing away from a sun in the north-west, from 0 to a half.
pub(crate) fn shadow(planner: &Planner, cell: Cell) -> f64 {
    // Slopes are drawn twice as steep as they are, or gentle hills would not show.
    let Some([south, east]) = planner.gradient(cell).map(|slopes| slopes.map(|slope| 2.0 * slope))
    else {
        return 0.0;
    };
    let light =
        (0.5 * (south + east) + 0.5_f64.sqrt()) / (1.0 + south * south + east * east).sqrt();
    0.5 * (1.0 - light.clamp(0.0, 1.0))
}

/// The least and the greatest of some values.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub low: f64,
    pub high: f64,
}

impl Span {
    pub fn of(values: impl Iterator<Item = f64>) -> Self {
        let widen =
            |span: Self, value: f64| Self { low: span.low.min(value), high: span.high.max(value) };
        values.filter(|value| value.is_finite()).fold(Self { low: f64::INFINITY, high: 0.0 }, widen)
    }

    pub fn is_spread(self) -> bool {
        self.low < self.high
    }

    pub fn linear(self, value: f64) -> f64 {
        if self.is_spread() { (value - self.low) / (self.high - self.low) } else { 0.0 }
    }

    /// Costs are compared by ratio: 2 is to 1 as 200 is to 100.
    pub fn logarithmic(self, value: f64) -> f64 {
        if value > self.low {
            (value.ln() - self.low.ln()) / (self.high.ln() - self.low.ln())
        } else {
            0.0
        }
    }
}

/// Why a cell is closed. The replay's scripts know these by their numbers.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Closed {
    Wall = 0,
    Radius = 1,
    Keepout = 2,
}

impl Closed {
    pub const ALL: [Self; 3] = [Self::Wall, Self::Radius, Self::Keepout];

    /// For a cell that is closed.
    pub fn of(planner: &Planner, cell: Cell) -> Self {
        match planner.grid().cost(cell) {
            Some(_) => Self::Radius,
            None if planner.grid().is_keepout(cell) => Self::Keepout,
            None => Self::Wall,
        }
    }

    pub fn colour(self) -> Color {
        match self {
            Self::Wall => WALL,
            Self::Radius => CLOSED,
            Self::Keepout => KEEPOUT,
        }
    }
}

/// Gives each cell of a scene its colour.
pub(crate) struct Painter<'a> {
    scene: &'a Scene<'a>,
    /// Of the costs.
    pub span: Span,
    /// Where a field is shown.
    pub bands: Option<Bands>,
    /// Where an allocation is, which of the [`CATCHMENTS`] each end has.
    pub catchments: Vec<usize>,
    /// Whether stations are too many for markers, and tint their cells instead.
    pub tints_stations: bool,
}

impl<'a> Painter<'a> {
    pub fn new(scene: &'a Scene<'a>) -> Self {
        let grid = scene.planner.grid();
        let span = Span::of(cells(grid.shape()).filter_map(|cell| scene.planner.cost(cell)));
        let (bands, catchments) = match scene.shading {
            Shading::Field(field, limits) => (Some(Bands::new(scene, field, limits)), Vec::new()),
            Shading::Allocation(owners) => (None, catchments::colours(owners)),
            _ => (None, Vec::new()),
        };
        let (rows, cols) = grid.shape();
        let tints_stations = scene.stations.len() > MOST_MARKERS.min(8 + rows * cols / 8);
        Self { scene, span, bands, catchments, tints_stations }
    }

    pub fn colour(&self, cell: Cell) -> Color {
        let Scene { planner, shading, stations, .. } = self.scene;
        let Some(cost) = planner.cost(cell) else { return Closed::of(planner, cell).colour() };
        let ground = || {
            let bare = terrain(self.span.logarithmic(cost));
            let tinted = self.tints_stations && stations.binary_search(&cell).is_ok();
            if tinted { mix(bare, STATION_AREA, 0.75) } else { bare }
        };
        let lit = match shading {
            Shading::Allocation(owners) => {
                usize::try_from(owners[cell]).map_or(FLOOR, |end| CATCHMENTS[self.catchments[end]])
            }
            Shading::Terrain => ground(),
            Shading::Reached(is_reached) if is_reached(cell) => mix(ground(), SAFE, 0.8),
            Shading::Reached(_) => ground(),
            Shading::Field(field, _) => match &self.bands {
                Some(bands) if field[cell].is_finite() => bands.colour_of(field[cell]),
                _ => FLOOR,
            },
            Shading::Reach(reach) => match reach[cell] {
                ReachClass::Unreachable => FLOOR,
                ReachClass::Stranded => STRANDED,
                ReachClass::Safe => SAFE,
            },
        };
        mix(lit, INK, shadow(planner, cell))
    }
}

pub(crate) fn cells((rows, cols): (usize, usize)) -> impl Iterator<Item = Cell> {
    (0..rows).flat_map(move |row| (0..cols).map(move |col| (row, col)))
}
