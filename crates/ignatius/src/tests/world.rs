//! Random problems, as plain data.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    Cell, CutCorners, Drain, Edit, Grid, Hex, Link, Mercator, Moves, OneWay, Planner, Query, Rules,
    SlopeCost, StepCost, Timing, Window, Wrap,
};
use fastrand::Rng;

#[derive(Clone, Debug)]
pub struct World {
    /// 0 is a wall.
    pub costs: Vec<Vec<f64>>,
    pub drains: Vec<Vec<Option<f64>>>,
    /// Empty for none. NaN is only on walls.
    pub heights: Vec<Vec<f64>>,
    pub arrows: BTreeMap<Cell, OneWay>,
    pub timings: BTreeMap<Cell, Timing>,
    pub costs_are_preferences: bool,
    pub links: Vec<Link>,
    /// Empty for a map of one floor. All other cells are walls.
    pub floors: Vec<Window>,
    pub stations: Vec<Cell>,
    pub rules: Rules,
    pub starts: Vec<Cell>,
    pub goals: Vec<Cell>,
    pub within: f64,
    pub avoid: Vec<Cell>,
    pub vias: Vec<Cell>,
    /// The time and the drain of each via, if they are stops.
    pub stops: Vec<(f64, Option<f64>)>,
    pub any_order: bool,
    pub initial: Option<f64>,
    /// Whether the query gives the reserve, and the planner has none.
    pub asks_for_reserve: bool,
    pub end_safe: bool,
    pub snap: f64,
}

pub fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

const GROUNDS: [&[f64]; 10] = [
    &[1.0],
    &[1.0],
    &[0.3],
    &[1.0, 1.0, 1.0, 2.0, 3.0],
    &[1.0, 1.0, 2.0, 5.0, 10.0],
    &[2.0, 3.0, 4.0],
    &[1.0, 1.0, 255.0],
    &[0.1, 0.5, 1.0, 1.7],
    &[1.0, 2.0, 1000.0, 1e6],
    &[1.0, 1.0, 3.0, 1e15],
];

/// A positive function of row and column that changes over about ten cells.
fn hills(rng: &mut Rng) -> impl Fn(usize, usize) -> f64 + use<> {
    let waves = [(); 4].map(|()| [0.6 * rng.f64() - 0.3, 0.6 * rng.f64() - 0.3, 7.0 * rng.f64()]);
    move |row, col| {
        let height = |[down, across, phase]: [f64; 3]| {
            (down * row as f64 + across * col as f64 + phase).sin()
        };
        (0.5 * waves.map(height).iter().sum::<f64>()).exp()
    }
}

impl World {
    /// Any way of moving, with no budget.
    pub fn free(rng: &mut Rng, rows: usize, cols: usize) -> Self {
        let (ground, walls) = (pick(rng, &GROUNDS), pick(rng, &[0.0, 0.02, 0.1, 0.2, 0.35]));
        let mut cost = || if rng.f64() < walls { 0.0 } else { pick(rng, ground) };
        let costs = (0..rows).map(|_| (0..cols).map(|_| cost()).collect()).collect();
        let (never, root) = (CutCorners::Never, std::f64::consts::SQRT_2);
        let size = pick(rng, &[1.0, 1.0, 1.0, 0.05, 30.0]);
        let rules = Rules::new()
            .moves(pick(rng, &[Moves::Four, Moves::Eight]))
            .diagonal(pick(rng, &[root, root, root, 1.0, 1.5, 1.99, 2.0]))
            .cut_corners(pick(rng, &[never, never, never, CutCorners::OneSide, CutCorners::Always]))
            .step_cost(pick(rng, &[StepCost::Entered, StepCost::Entered, StepCost::Mean]))
            .cell_size(size)
            .radius(if rng.u8(..8) == 0 {
                size * pick(rng, &[0.9, 1.0, 1.5, 2.0, 3.0])
            } else {
                0.0
            });
        let mut world = Self {
            costs,
            drains: vec![vec![None; cols]; rows],
            heights: vec![],
            arrows: BTreeMap::new(),
            timings: BTreeMap::new(),
            costs_are_preferences: false,
            links: vec![],
            floors: vec![],
            stations: vec![],
            rules,
            starts: vec![],
            goals: vec![],
            within: 0.0,
            avoid: vec![],
            vias: vec![],
            stops: vec![],
            any_order: false,
            asks_for_reserve: false,
            initial: None,
            end_safe: false,
            snap: size * pick(rng, &[0.0, 0.0, 0.0, 1.0, 1.5, 3.0]),
        };
        world.move_ends(rng);
        world
    }

    /// Any way of moving, with any kind of budget.
    pub fn budgeted(rng: &mut Rng, rows: usize, cols: usize) -> Self {
        let mut world = Self::free(rng, rows, cols);
        let size = world.rules.cell_size;
        let capacity = pick(rng, &[0.0, 1.0, 2.0, 2.4, 3.0, 3.0, 4.0, 4.0, 5.0, 6.0, 9.0]);
        let reserve = pick(rng, &[0.0, 0.0, 0.0, 0.5, 1.0_f64]).min(capacity);
        world.rules = (world.rules.clone())
            .capacity(capacity * size)
            .reserve(reserve * size)
            .drain(pick(rng, &[Drain::Cost, Drain::Distance]))
            .refill_time(pick(rng, &[0.0, 0.0, 0.0, 0.25, 3.0]));
        world.initial = (rng.u8(..4) == 0).then(|| (capacity / 2.0).max(reserve) * size);
        world.end_safe = rng.u8(..4) == 0;
        let stations = rows * cols / pick(rng, &[3, 6, 6, 12, 100]);
        world.stations = (0..stations).map(|_| world.cell(rng)).collect();
        let (none, some): (&[Option<f64>], &[Option<f64>]) = (&[None], &[None, None, Some(0.0)]);
        let drains = pick(rng, &[none, none, none, some, &[Some(0.0), Some(0.5), Some(2.0)]]);
        world.drains.iter_mut().flatten().for_each(|drain| *drain = pick(rng, drains));
        world
    }

    /// Rolling ground and a range of some tens of steps, so that the budget binds within a leg.
    pub fn smooth(rng: &mut Rng, side: usize) -> Self {
        let mut world = Self::budgeted(rng, side, side);
        let (size, is_whole, walls) = (world.rules.cell_size, rng.bool(), pick(rng, &[0.0, 0.05]));
        let rounded = |value: f64| if is_whole { (2.0 * value).ceil() } else { value };
        let (costs, drains, has_drains) = (hills(rng), hills(rng), rng.bool());
        for (row, col) in world.cells() {
            world.costs[row][col] = if rng.f64() < walls { 0.0 } else { rounded(costs(row, col)) };
            world.drains[row][col] = has_drains.then(|| rounded(drains(row, col)));
        }
        let drain = pick(rng, &[Drain::Distance, Drain::Distance, Drain::Cost]);
        let typical = if has_drains || drain == Drain::Cost { rounded(1.0) } else { 1.0 };
        let capacity = pick(rng, &[18.0, 25.0, 32.0]) * typical * size;
        world.rules = world.rules.clone().radius(0.0).drain(drain).capacity(capacity);
        world.initial = world.initial.map(|_| capacity / 2.0);
        world.stations =
            (0..side * side / pick(rng, &[60, 250])).map(|_| world.cell(rng)).collect();
        world
    }

    /// Adds up to so many vias, some of them on ends, on stations or on each other.
    pub fn with_vias(mut self, rng: &mut Rng, most: usize) -> Self {
        for _ in 0..rng.usize(1..=most) {
            let known = [&self.starts[..], &self.goals, &self.stations, &self.vias].concat();
            let open =
                (0..3).map(|_| self.cell(rng)).find(|&(row, col)| self.costs[row][col] > 0.0);
            self.vias.push(open.filter(|_| rng.u8(..5) > 0).unwrap_or_else(|| pick(rng, &known)));
        }
        if rng.u8(..4) == 0 {
            self.goals = self.starts.clone();
        }
        self.any_order = rng.bool();
        self
    }

    /// Adds a refill rate, and makes all drains multiples of one amount, which the slow solver needs.
    pub fn with_rate(mut self, rng: &mut Rng) -> Self {
        let size = self.rules.cell_size;
        let rounded = |amount: f64| (2.0 * amount / size).round() / 2.0 * size;
        self.costs.iter_mut().flatten().for_each(|cost| *cost = cost.ceil().min(1000.0));
        self.rules.diagonal = (2.0 * self.rules.diagonal).round() / 2.0;
        self.rules.capacity = self.rules.capacity.map(rounded);
        self.rules.refill_rate = Some(pick(rng, &[0.1, 0.5, 1.0, 3.0, 20.0]));
        self.initial = self.initial.map(rounded);
        self
    }

    pub fn with_inflation(mut self, rng: &mut Rng) -> Self {
        let size = self.rules.cell_size;
        self.rules.radius = size * pick(rng, &[0.0, 0.0, 1.0, 1.5]);
        self.rules.inflation_radius = size * pick(rng, &[0.5, 1.0, 2.0, 2.3, 5.0, 500.0]);
        self.rules.inflation_decay = pick(rng, &[0.0, 0.4, 3.0]) / size;
        self.rules.inflation_weight = pick(rng, &[0.0, 0.5, 2.0, 2.0]);
        self
    }

    /// Adds one or more of heights, arrows, unequal sides and degrees.
    pub fn with_relief(mut self, rng: &mut Rng) -> Self {
        let (size, (rows, cols), kinds) = (self.rules.cell_size, self.shape(), rng.u8(1..8));
        if kinds & 1 > 0 {
            let (land, rough) = (hills(rng), pick(rng, &[0.0, 0.1, 0.1, 0.5, 7.0]));
            self.heights = vec![vec![0.0; cols]; rows];
            for (row, col) in self.cells() {
                let has_none = self.costs[row][col] == 0.0 && rng.bool();
                self.heights[row][col] = if has_none {
                    f64::NAN
                } else {
                    (land(row, col) + rough * rng.f64() - 2.0) * size
                };
            }
            let table = SlopeCost::Table(vec![(-0.4, 2.0), (-0.1, 0.5), (0.0, 1.0), (0.25, 3.0)]);
            self.rules.slope_cost =
                [SlopeCost::Tobler, SlopeCost::None, table][pick(rng, &[0, 0, 1, 2])].clone();
            self.rules.geodesy.unit = pick(rng, &[1.0, 1.0, 0.3048]);
            self.rules.climb_drain =
                self.rules.capacity.map_or(0.0, |_| pick(rng, &[0.0, 0.5, 4.0]));
        }
        if kinds & 2 > 0 {
            let count = rows * cols / pick(rng, &[2, 6, 20]) + 1;
            self.arrows = (0..count).map(|_| (self.cell(rng), pick(rng, &OneWay::ALL))).collect();
        }
        if kinds & 4 > 0 {
            self.rules.diagonal = std::f64::consts::SQRT_2;
            self.rules.cell_height = Some(size * pick(rng, &[0.4, 0.5, 1.01, 2.0]));
        }
        if kinds & 4 > 0 && rng.bool() {
            // Steps then stay about as long as they were, or on a map of a continent far longer.
            let degrees = if self.rules.capacity.is_none() && rng.bool() {
                20.0 / rows.max(cols) as f64
            } else {
                size / 1e5
            };
            // Between tiny cells, only rounding tells the one to the north from the one to the south.
            self.snap *= if degrees > 0.01 { degrees * 1e5 / size } else { 0.0 };
            let rules = self
                .rules
                .clone()
                .radius(0.0)
                .inflation_radius(0.0)
                .south_latitude(pick(rng, &[-60.0, -1.0, 45.0, 69.0]));
            self.rules = rules.cell_size(degrees * pick(rng, &[1.0, 2.5])).cell_height(degrees);
            let geodesy = &mut self.rules.geodesy;
            if rng.bool() {
                (geodesy.radius, geodesy.flattening) = (3_396_190.0, pick(rng, &[0.0, 0.0059]));
            }
            // Between tiny cells, the ruler's own rounding would be larger than the tests allow.
            if degrees > 0.01 && rng.bool() {
                let eccentricity = pick(rng, &[0.0, 0.08]);
                geodesy.mercator = Some(Mercator { per_radian: 50.0, eccentricity });
            }
        }
        self
    }

    /// Adds links: some free, some one way, and some beside a step or another link.
    pub fn with_links(mut self, rng: &mut Rng) -> Self {
        let size = self.rules.cell_size;
        let (have_drains, some_go_one_way) = (rng.bool(), rng.bool());
        let costs = pick(rng, &[[0.0, 0.5, 1.0, 3.0, 8.0], [0.0, 1.0, 1.0, 2.0, 900.0]]);
        for _ in 0..rng.usize(1..7) {
            let (from, other) = (self.cell(rng), self.cell(rng));
            let beside = (from.0, from.1.saturating_sub(1));
            let to = pick(rng, &[other, other, other, beside]);
            for _ in 0..pick(rng, &[1, 1, 2]) {
                let mut link = Link::new(from, to, size * pick(rng, &costs));
                link.drain = have_drains.then(|| size * pick(rng, &[0.0, 1.0, 2.5]));
                self.links.push(link.one_way(some_go_one_way && rng.bool()));
            }
        }
        self
    }

    /// Takes away all that hexagons and sizes are refused with.
    fn in_plain_cells(mut self) -> Self {
        (self.heights, self.arrows) = Default::default();
        self.rules = Rules { climb_drain: 0.0, slope_cost: SlopeCost::Tobler, ..self.rules };
        Self { rules: self.rules.radius(0.0).inflation_radius(0.0), ..self }
    }

    pub fn with_hexagons(self, rng: &mut Rng) -> Self {
        let hex = pick(rng, &[Hex::OddR, Hex::EvenR, Hex::OddQ, Hex::EvenQ]);
        Self { rules: self.rules.moves(Moves::Four).hex(hex), ..self }.in_plain_cells()
    }

    /// Also opens most walls, so that there is room.
    pub fn with_size(mut self, rng: &mut Rng) -> Self {
        let walls = self.costs.iter_mut().flatten().filter(|cost| **cost == 0.0);
        walls.for_each(|cost| *cost = pick(rng, &[0.0, 1.0, 1.0, 1.0]));
        Self { rules: self.rules.size(pick(rng, &[2, 2, 2, 3, 5])), ..self }.in_plain_cells()
    }

    pub fn with_wrap(self, rng: &mut Rng) -> Self {
        let kinds = if self.rules.south_latitude.is_some() { 1 } else { 3 };
        let wrap = pick(rng, &[Wrap::Cols, Wrap::Rows, Wrap::Both][..kinds]);
        Self { rules: self.rules.radius(0.0).inflation_radius(0.0).wrap(wrap), ..self }
    }

    /// Cuts a flat map into two floors, of which one may be narrower.
    pub fn with_floors(mut self, rng: &mut Rng) -> Self {
        let (rows, cols) = self.shape();
        if rows < 5 || self.rules.south_latitude.is_some() {
            return self;
        }
        let upper = rng.usize(1..rows - 2);
        let mut widths = [cols, cols - rng.usize(..cols.min(3))];
        rng.shuffle(&mut widths);
        self.floors = vec![
            Window { rows: 0..upper, cols: 0..widths[0] },
            Window { rows: upper + 2 - upper % 2..rows, cols: 0..widths[1] },
        ];
        for (row, col) in Vec::from_iter(self.cells().filter(|&cell| self.floor(cell).is_none())) {
            self.costs[row][col] = 0.0;
        }
        self.stations =
            self.stations.iter().copied().filter(|&at| self.floor(at).is_some()).collect();
        self
    }

    /// `None` between floors.
    pub fn floor(&self, (row, col): Cell) -> Option<usize> {
        let holds = |floor: &Window| floor.rows.contains(&row) && floor.cols.contains(&col);
        if self.floors.is_empty() { Some(0) } else { self.floors.iter().position(holds) }
    }

    /// Gives 16 or 32 moves, and takes away all that they are refused with.
    pub fn with_leaps(self, rng: &mut Rng) -> Self {
        let moves = pick(rng, &[Moves::Sixteen, Moves::ThirtyTwo]);
        let rules =
            Rules { hex: None, ..self.rules.moves(moves).diagonal(std::f64::consts::SQRT_2) };
        Self { rules, arrows: BTreeMap::new(), ..self }
    }

    /// Adds a turn cost, a max turn or both, and takes away all that they are refused with.
    pub fn with_turns(self, rng: &mut Rng) -> Self {
        let length = self.length((0, 0), [0, 1]);
        let mut rules = Rules { hex: None, ..self.rules.without_budget() };
        let kinds = rng.u8(1..4);
        if kinds & 1 > 0 {
            rules.turn_cost = length * pick(rng, &[0.1, 1.0, 1.0, 3.0, 50.0]);
        }
        if kinds & 2 > 0 {
            rules.max_turn =
                Some(pick(rng, &[0.0, 20.0, 30.0, 45.0, 45.0, 90.0, 90.0, 135.0, 180.0]));
        }
        Self { rules, initial: None, end_safe: false, ..self }
    }

    pub fn has_turns(&self) -> bool {
        self.rules.turn_cost > 0.0 || self.rules.max_turn.is_some_and(|angle| angle < 180.0)
    }

    pub fn max_cost(&self, rng: &mut Rng) -> f64 {
        pick(rng, &[f64::INFINITY, f64::INFINITY, 0.0, 0.9, 5.0]) * self.rules.cell_size
    }

    pub fn shape(&self) -> (usize, usize) {
        (self.costs.len(), self.costs[0].len())
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let (rows, cols) = self.shape();
        (0..rows).flat_map(move |row| (0..cols).map(move |col| (row, col)))
    }

    pub fn cell(&self, rng: &mut Rng) -> Cell {
        (rng.usize(..self.shape().0), rng.usize(..self.shape().1))
    }

    pub fn move_ends(&mut self, rng: &mut Rng) {
        let mut ends = || (0..pick(rng, &[1, 1, 1, 1, 1, 2, 6])).map(|_| self.cell(rng)).collect();
        (self.starts, self.goals) = (ends(), ends());
    }

    /// Makes the same random change here and in a planner.
    pub fn edit(&mut self, rng: &mut Rng, planner: &mut Planner) {
        let (cell, edit) = self.change(rng);
        planner.set_cell(cell, edit).unwrap();
    }

    /// Makes a random change, and returns it.
    pub fn change(&mut self, rng: &mut Rng) -> (Cell, Edit) {
        let cell = self.cell(rng);
        let edit = match rng.u8(..8) {
            _ if self.floor(cell).is_none() => Edit::new().cost(1.0),
            0 => {
                let station = rng.bool();
                self.stations.retain(|&other| other != cell);
                self.stations.extend(station.then_some(cell));
                Edit::new().station(station)
            }
            // A drain map differs from drains that edits have given every cell, in what a link drains.
            1 if self.drains.iter().flatten().filter(|drain| drain.is_none()).count() == 1 => {
                Edit::new()
            }
            1 => Edit::new().drain(*self.drains[cell.0][cell.1].insert(pick(rng, &[0.0, 2.0]))),
            3 if !self.arrows.is_empty() => {
                let arrow = pick(rng, &OneWay::ALL);
                self.arrows.insert(cell, arrow);
                Edit::new().one_way(arrow)
            }
            _ if self.heights.get(cell.0).is_some_and(|row| row[cell.1].is_nan()) => {
                Edit::new().cost(1.0)
            }
            kind => {
                let usual = self.costs.iter().flatten().copied().fold(0.0, f64::max);
                let costs = if kind == 2 { [0.5, 1.0, 700.0] } else { [0.0, usual, usual] };
                self.costs[cell.0][cell.1] = pick(rng, &costs);
                self.timings.entry(cell).and_modify(|timing| timing.has_speed = false);
                Edit::new().cost(self.costs[cell.0][cell.1])
            }
        };
        (cell, edit)
    }

    pub fn timing(&self, cell: Cell) -> Timing {
        self.timings.get(&cell).copied().unwrap_or_default()
    }

    pub fn has_drain_map(&self) -> bool {
        self.drains.iter().flatten().all(Option::is_some)
    }

    fn grid(&self, window: &Window) -> Grid {
        let values =
            |layer: &[Vec<f64>]| Vec::from_iter(window.cells().map(|at| layer[at.0][at.1]));
        let mut grid =
            Grid::new(window.rows.len(), window.cols.len(), &values(&self.costs)).unwrap();
        let has_drain_map = self.has_drain_map();
        let drains = window.cells().map(|(row, col)| self.drains[row][col]);
        if has_drain_map {
            grid = grid.with_drain_map(&Vec::from_iter(drains.map(Option::unwrap))).unwrap();
        }
        if !self.heights.is_empty() {
            grid = grid.with_elevation(&values(&self.heights)).unwrap();
        }
        if !self.timings.is_empty() {
            let timings = Vec::from_iter(window.cells().map(|cell| self.timings[&cell]));
            grid = grid.with_timings(&timings).unwrap();
        }
        if self.costs_are_preferences {
            grid = grid.with_costs_as_preferences().unwrap();
        }
        let stations = BTreeSet::from_iter(&self.stations);
        let mut edits = Vec::new();
        for cell in window.cells() {
            let drain = self.drains[cell.0][cell.1].filter(|_| !has_drain_map);
            let edit = Edit {
                drain,
                station: stations.contains(&cell).then_some(true),
                one_way: self.arrows.get(&cell).copied(),
                ..Edit::new()
            };
            edits.push(((cell.0 - window.rows.start, cell.1), edit));
        }
        grid.set_cells(&edits).unwrap();
        grid
    }

    pub fn planner(&self) -> Planner {
        let (rows, cols) = self.shape();
        let grid = if self.floors.is_empty() {
            self.grid(&Window { rows: 0..rows, cols: 0..cols })
        } else {
            Grid::stack(&Vec::from_iter(self.floors.iter().map(|floor| self.grid(floor)))).unwrap()
        };
        assert_eq!(grid.panels(), self.floors);
        let reserve = if self.asks_for_reserve { 0.0 } else { self.rules.reserve };
        let rules = self.rules.clone().reserve(reserve);
        Planner::new(grid.with_links(self.links.clone()).unwrap(), rules).unwrap()
    }

    pub fn query(&self) -> Query {
        let query = Query::default().starts(self.starts.clone()).goals(self.goals.clone());
        let query = query.via(self.vias.clone()).any_order(self.any_order);
        let mut query = query
            .end_safe(self.end_safe)
            .snap(self.snap)
            .within(self.within)
            .avoid(self.avoid.clone());
        if !self.vias.is_empty() && !self.stops.is_empty() {
            query = query.via_times(self.stops.iter().map(|stop| stop.0));
            if self.rules.capacity.is_some() {
                query = query.via_drains(self.stops.iter().map(|stop| stop.1));
            }
        }
        if self.asks_for_reserve {
            query = query.reserve(self.rules.reserve);
        }
        match self.initial {
            Some(initial) => query.initial(initial),
            None => query,
        }
    }
}
