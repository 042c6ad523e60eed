//! A slow solver that shares no code with the kernels. It reads the rules literally, and searches
//! every state of (cell, heading, budget left, vias made). Under a refill rate it tries every amount.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Cell, CutCorners, Drain, Moves, OneWay, Route, Rules, SlopeCost, StepCost};

use super::ruler::share_within;
use super::world::World;

const TINY: f64 = 1e-9;

pub fn close(a: f64, b: f64) -> bool {
    a == b || (a - b).abs() <= TINY * a.abs().min(b.abs()).max(1e-3)
}

pub fn at_most(a: f64, b: f64) -> bool {
    a <= b || close(a, b)
}

/// What a step's cost is multiplied by, unless its slope bars it.
fn factor(rules: &Rules, slope: f64) -> Option<f64> {
    let seconds_a_metre = 0.6 * (3.5 * (slope + 0.05).abs()).exp();
    match &rules.slope_cost {
        SlopeCost::Tobler => (slope.abs() <= 5.0).then_some(seconds_a_metre * rules.geodesy.unit),
        SlopeCost::None => Some(1.0),
        SlopeCost::Table(rows) => {
            let two = rows.windows(2).find(|two| (two[0].0..=two[1].0).contains(&slope))?;
            Some(two[0].1 + (two[1].1 - two[0].1) * (slope - two[0].0) / (two[1].0 - two[0].0))
        }
    }
}

/// Whether the line between two centres touches the square of a wall.
pub fn is_hidden(from: Cell, to: Cell, is_wall: impl Fn(Cell) -> bool) -> bool {
    let apart = |cell: Cell| (cell.0 as i64 - from.0 as i64, cell.1 as i64 - from.1 as i64);
    let (rows, cols) = apart(to);
    let between = |a: usize, b: usize| a.min(b)..=a.max(b);
    between(from.0, to.0).any(|row| {
        between(from.1, to.1).any(|col| {
            let (down, across) = apart((row, col));
            let is_touched = 2 * (down * cols - across * rows).abs() <= rows.abs() + cols.abs();
            is_touched && is_wall((row, col))
        })
    })
}

/// A move on the ground. Its cells are offsets from the one that it leaves.
#[derive(Clone)]
struct Line {
    direction: [isize; 2],
    /// With the ends, and each one's share of the length.
    crossed: Vec<([isize; 2], f64)>,
    touched: Vec<[isize; 2]>,
}

/// The direction of the last step; `None` where the next may go any way for nothing.
type Heading = Option<[isize; 2]>;

fn lines(rules: &Rules) -> Vec<Line> {
    let offsets = || (-3..=3).flat_map(|down| (-3..=3).map(move |across| [down, across]));
    let is_move = |&[down, across]: &[isize; 2]| match down * down + across * across {
        1 => true,
        2 => rules.moves != Moves::Four || rules.hex.is_some(),
        5 => [Moves::Sixteen, Moves::ThirtyTwo].contains(&rules.moves),
        10 | 13 => rules.moves == Moves::ThirtyTwo,
        _ => false,
    };
    let cell = |[down, across]: [isize; 2]| ((3 + down) as usize, (3 + across) as usize);
    let line = |direction| {
        let met =
            offsets().filter_map(|it| Some((it, share_within((3, 3), cell(direction), cell(it))?)));
        let (crossed, touched): (Vec<_>, Vec<_>) = met.partition(|&(_, share)| share > 0.0);
        Line { direction, crossed, touched: touched.into_iter().map(|(it, _)| it).collect() }
    };
    offsets().filter(is_move).map(line).collect()
}

#[derive(Clone)]
pub struct Slow<'a> {
    world: &'a World,
    lines: Vec<Line>,
    /// The positions that are open but for what is avoided.
    clear: FxHashSet<Cell>,
    pub open: FxHashSet<Cell>,
    /// With speeds, inflation, or the traveller's size.
    pub costs: Vec<Vec<f64>>,
    times: Vec<Vec<f64>>,
    pub drains: Vec<Vec<Option<f64>>>,
    pub starts: Vec<Cell>,
    pub goals: Vec<Cell>,
    /// `None` for one that is closed.
    pub vias: Vec<Option<Cell>>,
    pub stations: Vec<Cell>,
    pub end_safe: bool,
    reserve: f64,
    rate: Option<f64>,
}

/// Every way of arriving at each cell, as cost and budget left, cheapest first.
pub type Arrivals = BTreeMap<Cell, Vec<(f64, f64)>>;

/// The cells' costs after their speeds, or their times.
fn paced(world: &World, are_times: bool) -> Vec<Vec<f64>> {
    let (rules, mut costs) = (&world.rules, world.costs.clone());
    let on_the_level = if world.heights.is_empty() { 1.0 } else { factor(rules, 0.0).unwrap() };
    for (row, col) in world.cells().filter(|&(row, col)| world.costs[row][col] > 0.0) {
        let (timing, cost) = (world.timing((row, col)), &mut costs[row][col]);
        if are_times && world.costs_are_preferences {
            *cost = 1.0;
        }
        if let Some(speed) = if timing.has_speed { Some(1.0) } else { rules.speed } {
            *cost /= speed * on_the_level;
        }
        *cost /= 1.0 - f64::from(timing.slowdown) / 100.0;
    }
    costs
}

fn inflated(world: &World) -> Vec<Vec<f64>> {
    let (rules, mut costs) = (&world.rules, paced(world, false));
    let walls = Vec::from_iter(world.cells().filter(|&(row, col)| world.costs[row][col] == 0.0));
    for cell in world.cells().filter(|_| rules.inflation_radius > 0.0) {
        let gap =
            walls.iter().map(|&wall| world.distance(wall, cell)).fold(f64::INFINITY, f64::min);
        if gap <= rules.inflation_radius * (1.0 + TINY) {
            let beyond = gap - rules.radius;
            costs[cell.0][cell.1] *=
                1.0 + rules.inflation_weight * (-rules.inflation_decay * beyond).exp();
        }
    }
    costs
}

fn usual_drain(rules: &Rules, cost: f64, time: f64, length: f64) -> f64 {
    match rules.power {
        Some(power) => power * time / 3600.0,
        None if rules.drain == Drain::Cost => cost,
        None => length,
    }
}

/// The cells under a traveller, if all are on the map.
fn covered(world: &World, (top, left): Cell) -> Option<Vec<Cell>> {
    let (size, (rows, cols)) = (world.rules.size, world.shape());
    let square = (top..top + size).flat_map(|row| (left..left + size).map(move |col| (row, col)));
    (top + size <= rows && left + size <= cols).then(|| square.collect())
}

impl<'a> Slow<'a> {
    pub fn new(world: &'a World) -> Self {
        let is_wall = |&(row, col): &Cell| world.costs[row][col] == 0.0;
        let reach = world.rules.radius * (1.0 + TINY);
        let walls: Vec<Cell> = world.cells().filter(|cell| reach > 0.0 && is_wall(cell)).collect();
        let clear = |&cell: &Cell| {
            covered(world, cell).is_some_and(|cells| !cells.iter().any(is_wall))
                && walls.iter().all(|&wall| world.distance(wall, cell) > reach)
        };
        let open = world.cells().filter(clear).collect();
        let mut slow = Self {
            world,
            lines: lines(&world.rules),
            clear: FxHashSet::default(),
            open,
            costs: inflated(world),
            times: paced(world, true),
            drains: world.drains.clone(),
            starts: vec![],
            goals: vec![],
            vias: vec![],
            stations: vec![],
            end_safe: world.end_safe,
            reserve: world.rules.reserve,
            rate: world.rules.refill_rate,
        };
        let (costs, times) = (slow.costs.clone(), slow.times.clone());
        for &(row, col) in slow.open.iter().filter(|_| world.rules.size > 1) {
            let cells = covered(world, (row, col)).unwrap();
            let greatest =
                |value: &dyn Fn(Cell) -> f64| cells.iter().copied().map(value).fold(0.0, f64::max);
            let cost = |(row, col): Cell| costs[row][col];
            let time = |(row, col): Cell| times[row][col];
            let own = |(row, col): Cell| world.drains[row][col];
            let usual = |cell| usual_drain(&world.rules, cost(cell), time(cell), 1.0);
            (slow.costs[row][col], slow.times[row][col]) = (greatest(&cost), greatest(&time));
            slow.drains[row][col] = (cells.iter().any(|&cell| own(cell).is_some()))
                .then(|| greatest(&|cell| own(cell).unwrap_or(usual(cell))));
        }
        slow.stations = slow.snapped(&world.stations);
        slow.clear = slow.open.clone();
        slow.set_ends(&world.starts, &world.goals);
        slow
    }

    /// Also closes what is avoided from these starts, and snaps the vias.
    pub fn set_ends(&mut self, starts: &[Cell], goals: &[Cell]) {
        let World { avoid, rules, within, .. } = self.world;
        let covers = |(top, left): Cell, (row, col): Cell| {
            (top..top + rules.size).contains(&row) && (left..left + rules.size).contains(&col)
        };
        let avoided =
            || avoid.iter().filter(|&&cell| !starts.iter().any(|&start| covers(start, cell)));
        self.open = self.clear.clone();
        self.open.retain(|&position| !avoided().any(|&cell| covers(position, cell)));
        self.vias = self.world.vias.iter().map(|&via| self.snap(via)).collect();
        (self.starts, self.goals) = (self.snapped(starts), self.snapped(goals));
        if *within > 0.0 {
            let aims = Vec::from_iter(goals.iter().map(|&goal| self.snap(goal).unwrap_or(goal)));
            let is_near = |&cell: &Cell| {
                aims.iter().any(|&aim| self.world.distance(aim, cell) <= within * (1.0 + TINY))
            };
            self.goals = self
                .world
                .cells()
                .filter(|cell| self.open.contains(cell))
                .filter(is_near)
                .collect();
        }
    }

    fn snapped(&self, cells: &[Cell]) -> Vec<Cell> {
        cells.iter().filter_map(|&cell| self.snap(cell)).collect()
    }

    pub fn snap(&self, cell: Cell) -> Option<Cell> {
        let is_wall = |(row, col): Cell| self.world.costs[row][col] == 0.0;
        let reach = self.world.snap * (1.0 + TINY);
        let near = self.world.cells().filter(|&other| {
            self.world.distance(cell, other) <= reach
                && self.open.contains(&other)
                && (is_wall(cell) || !is_hidden(cell, other, is_wall))
        });
        near.min_by(|&a, &b| self.world.distance(cell, a).total_cmp(&self.world.distance(cell, b)))
    }

    /// The cell in some direction, which may be off the map.
    fn beside(&self, (row, col): Cell, [down, across]: [isize; 2]) -> Cell {
        let (shape, wraps) = (self.world.shape(), self.world.rules.wrap.unwrap_or_default().axes());
        let moved = |line: usize, by: isize, len: usize, wraps: bool| {
            let line = line as isize + by;
            (if wraps { line.rem_euclid(len as isize) } else { line }) as usize
        };
        (moved(row, down, shape.0, wraps[0]), moved(col, across, shape.1, wraps[1]))
    }

    /// The cost, the drain and the time of the step along a line, if it is legal.
    fn step(&self, from: Cell, Line { direction, crossed, touched }: &Line) -> Option<[f64; 3]> {
        let (World { rules, heights, .. }, [down, across]) = (self.world, *direction);
        let to = self.beside(from, *direction);
        let is_open = |&offset: &[isize; 2]| self.open.contains(&self.beside(from, offset));
        let walls = touched.iter().filter(|offset| !is_open(offset)).count();
        let is_move = match (rules.hex, rules.cut_corners) {
            _ if !crossed.iter().all(|(offset, _)| is_open(offset)) => false,
            (Some(hex), _) => {
                let [a, b] = [from, to].map(|cell| World::centre(hex, cell));
                close((a[0] - b[0]).hypot(a[1] - b[1]), 1.0)
            }
            (_, CutCorners::Always) => true,
            (_, CutCorners::OneSide) => walls <= 1,
            _ => walls == 0,
        };
        let length = is_move.then(|| self.world.length(from, *direction))?;
        let is_against = |cell| match self.world.arrows.get(cell) {
            Some(OneWay::Up) => down > 0,
            Some(OneWay::Down) => down < 0,
            Some(OneWay::Left) => across > 0,
            Some(OneWay::Right) => across < 0,
            _ => false,
        };
        if is_against(&from) || is_against(&to) {
            return None;
        }
        let rise = self.rise(from, to);
        let is_level = crossed.iter().all(|it| self.world.timing(self.beside(from, it.0)).is_level);
        let slope = if is_level { 0.0 } else { rise / length };
        let by_slope = if heights.is_empty() { 1.0 } else { factor(rules, slope)? };
        // The length within the cell that it leaves is paid at `first`.
        let mean = |first: Cell, value: &dyn Fn(Cell) -> f64| -> f64 {
            let cell = |offset| if offset == [0, 0] { first } else { self.beside(from, offset) };
            crossed.iter().map(|&(offset, share)| share * value(cell(offset))).sum()
        };
        let first = if rules.step_cost == StepCost::Mean { from } else { to };
        let cost = length * by_slope * mean(first, &|(row, col)| self.costs[row][col]);
        let time = length * by_slope * mean(first, &|(row, col)| self.times[row][col]);
        let usual = usual_drain(rules, cost, time, length);
        let drain = mean(to, &|(row, col)| self.drains[row][col].map_or(usual, |own| own * length));
        let by_height = rise * if rise > 0.0 { rules.climb_drain } else { rules.descent_gain };
        Some([cost, drain + by_height, time])
    }

    /// What it costs to go on in another direction, unless that is barred.
    fn turn(&self, before: Heading, after: Heading) -> Option<f64> {
        let Some(([a, b], [c, d])) = before.zip(after) else { return Some(0.0) };
        let angle = ((a * d - b * c).abs() as f64).atan2((a * c + b * d) as f64).to_degrees();
        let rules = &self.world.rules;
        at_most(angle, rules.max_turn.unwrap_or(180.0)).then(|| rules.turn_cost * angle / 90.0)
    }

    fn rise(&self, from: Cell, to: Cell) -> f64 {
        let height = |(row, col): Cell| self.world.heights.get(row).map_or(0.0, |row| row[col]);
        height(to) - height(from)
    }

    /// Each legal step on the ground: its direction, cell, cost and drain.
    pub fn walks(&self, from: Cell) -> impl Iterator<Item = ([isize; 2], Cell, f64, f64)> {
        self.lines.iter().filter_map(move |line| {
            let [cost, drain, _] = self.step(from, line)?;
            Some((line.direction, self.beside(from, line.direction), cost, drain))
        })
    }

    fn drain_of_time(&self, time: f64) -> f64 {
        let rules = &self.world.rules;
        let is_by_map = self.world.has_drain_map() && rules.power.is_none();
        if is_by_map { 0.0 } else { usual_drain(rules, time, time, 0.0) }
    }

    /// The time and the drain of the stop at a via.
    fn stop(&self, via: usize) -> (f64, f64) {
        let (time, drain) = self.world.stops.get(via).copied().unwrap_or_default();
        let is_free = self.vias[via].is_some_and(|cell| self.stations.contains(&cell));
        (time, if is_free { 0.0 } else { drain.unwrap_or(self.drain_of_time(time)) })
    }

    fn has_stops(&self) -> bool {
        let stops = || (0..self.vias.len()).map(|via| self.stop(via));
        stops().any(|(time, drain)| time > 0.0 || (drain > 0.0 && self.budget().is_some()))
    }

    /// Each link that can be taken: its other cell, cost and drain.
    pub fn links(&self, from: Cell) -> impl Iterator<Item = (Cell, f64, f64)> {
        let World { links, rules, .. } = self.world;
        let forth = links.iter().filter(move |it| it.from == from).map(|it| (it.to, it));
        let back =
            links.iter().filter(move |it| it.to == from && !it.one_way).map(|it| (it.from, it));
        forth.chain(back).filter(|(to, _)| self.open.contains(to)).map(move |(to, link)| {
            let drain = link.drain.unwrap_or(self.drain_of_time(link.cost));
            (to, link.cost, drain + rules.climb_drain * self.rise(from, to).max(0.0))
        })
    }

    /// Each legal step's heading, cell, cost and drain. A heading is kept only where turns count.
    pub fn steps(&self, from: Cell) -> impl Iterator<Item = (Heading, Cell, f64, f64)> {
        let keep = |way| Some(way).filter(|_| self.world.has_turns());
        let walks =
            self.walks(from).map(move |(way, to, cost, drain)| (keep(way), to, cost, drain));
        walks.chain(self.links(from).map(|(to, cost, drain)| (None, to, cost, drain)))
    }

    /// An amount of which every drain is a multiple, so that no other amount is worth taking.
    fn grain(&self, (capacity, initial): (f64, f64)) -> f64 {
        let drains = self.open.iter().flat_map(|&cell| self.steps(cell).map(|step| step.3));
        let stops = (0..self.vias.len()).map(|via| self.stop(via).1);
        let amounts = Vec::from_iter(drains.chain(stops).chain([capacity, initial, self.reserve]));
        let mut grains =
            (0..5).map(|halvings| self.world.rules.cell_size / f64::from(1 << halvings));
        let divides = |grain: f64, amount: f64| close((amount / grain).round() * grain, amount);
        grains.find(|&grain| amounts.iter().all(|&amount| divides(grain, amount))).expect("a grain")
    }

    /// The vias that are made on arriving at a cell, a bit for each.
    fn arrive(&self, mut made: u32, cell: Cell) -> u32 {
        for (number, &via) in self.vias.iter().enumerate() {
            if via == Some(cell) && (self.world.any_order || made == (1 << number) - 1) {
                made |= 1 << number;
            }
        }
        made
    }

    /// From below the reserve, each way to a station that drains least: its end, its cost and what it leaves.
    pub fn ways_to_stations(&self, start: Cell, initial: f64) -> Vec<(Cell, f64, f64)> {
        let direct = Self { vias: vec![], stations: vec![], reserve: 0.0, ..self.clone() };
        let arrivals = direct.arrivals(&[start], Some((initial, initial))).into_iter();
        let at_stations = arrivals.filter(|(cell, _)| self.stations.contains(cell));
        let mut ways = Vec::new();
        at_stations.for_each(|(cell, all)| ways.extend(all.iter().map(|way| (cell, way.0, way.1))));
        let most = ways.iter().map(|way| way.2).fold(0.0, f64::max);
        ways.retain(|way| way.2 >= most - 1e-12 * initial);
        ways
    }

    pub fn is_below_reserve(&self) -> bool {
        self.budget().is_some_and(|(_, initial)| initial < self.reserve - TINY)
    }

    /// The arrivals with all vias made. `budget` is a capacity and what it holds at first.
    pub fn arrivals(&self, starts: &[Cell], budget: Option<(f64, f64)>) -> Arrivals {
        let (capacity, initial) = budget.unwrap_or((f64::INFINITY, f64::INFINITY));
        let rules = &self.world.rules;
        let charging = self
            .rate
            .zip(budget)
            .filter(|_| !self.stations.is_empty())
            .map(|(rate, budget)| (rate, self.grain(budget)));
        let has_stops = self.has_stops();
        let state = |cost: f64,
                     cell: Cell,
                     left: f64,
                     made: u32,
                     is_plugged_in: bool,
                     heading: Heading| {
            // Where turns count, a via frees one, and so may be better made on a later visit.
            let made =
                if self.world.has_turns() || has_stops { made } else { self.arrive(made, cell) };
            (Reverse(cost.to_bits()), left.max(0.0).to_bits(), (cell, made, is_plugged_in, heading))
        };
        let mut heap = BinaryHeap::new();
        for &start in starts {
            if initial >= self.reserve - TINY {
                heap.push(state(0.0, start, initial, 0, false, None));
                continue;
            }
            for (station, cost, left) in self.ways_to_stations(start, initial) {
                let level = if self.rate.is_some() { self.reserve } else { capacity };
                let time = rules.refill_time + self.rate.map_or(0.0, |rate| (level - left) / rate);
                heap.extend(
                    [false, true].map(|it| state(cost + time, station, level, 0, it, None)),
                );
            }
        }
        // Up and down a hill that gives everything back, rounding alone may gain a little.
        let noise = if rules.descent_gain > 0.0 { 1e-15 * capacity.max(1e3) } else { 0.0 };
        let (mut arrivals, mut most_left) = (Arrivals::new(), FxHashMap::default());
        while let Some((Reverse(cost), left, place)) = heap.pop() {
            let (cost, left) = (f64::from_bits(cost), f64::from_bits(left));
            if most_left.get(&place).is_some_and(|&had| had + noise >= left) {
                continue;
            }
            most_left.insert(place, left);
            let (cell, made, is_plugged_in, heading) = place;
            for via in (0..self.vias.len()).filter(|&via| has_stops && self.vias[via] == Some(cell))
            {
                let (time, drain) = self.stop(via);
                let is_next = if self.world.any_order {
                    made >> via & 1 == 0
                } else {
                    made == (1 << via) - 1
                };
                if is_next && left - drain >= self.reserve - TINY {
                    heap.push(state(cost + time, cell, left - drain, made | 1 << via, false, None));
                }
            }
            if !has_stops && self.arrive(made, cell) != made {
                heap.push(state(cost, cell, left, self.arrive(made, cell), false, None));
            }
            if made == (1 << self.vias.len()) - 1 && !is_plugged_in {
                arrivals.entry(cell).or_default().push((cost, left));
            }
            match charging {
                Some((rate, grain)) if self.stations.contains(&cell) => {
                    let time = grain / rate + if is_plugged_in { 0.0 } else { rules.refill_time };
                    let level = ((left / grain).round() + 1.0) * grain;
                    heap.push(state(cost + time, cell, level.min(capacity), made, true, heading));
                }
                None if self.stations.contains(&cell) => {
                    heap.push(state(
                        cost + rules.refill_time,
                        cell,
                        capacity,
                        made,
                        false,
                        heading,
                    ));
                }
                _ => {}
            }
            for (way, to, price, drain) in self.steps(cell) {
                if let Some(turn) = self.turn(heading, way)
                    && left - drain >= self.reserve - TINY
                {
                    let left = (left - drain).min(capacity);
                    heap.push(state(cost + price + turn, to, left, made, false, way));
                }
            }
        }
        arrivals
    }

    pub fn budget(&self) -> Option<(f64, f64)> {
        self.world.rules.capacity.map(|capacity| (capacity, self.world.initial.unwrap_or(capacity)))
    }

    /// Whether a traveller with this much left can get to a station.
    pub fn is_safe(&self, cell: Cell, left: f64, capacity: f64) -> bool {
        let direct = Self { vias: vec![], rate: None, ..self.clone() };
        direct
            .arrivals(&[cell], Some((capacity, left)))
            .keys()
            .any(|cell| self.stations.contains(cell))
    }

    pub fn has_route(&self, budget: Option<(f64, f64)>) -> bool {
        Self { rate: None, ..self.clone() }.cheapest(budget).is_some()
    }

    pub fn cheapest(&self, budget: Option<(f64, f64)>) -> Option<f64> {
        let arrivals = self.arrivals(&self.starts, budget);
        let capacity = budget.filter(|_| self.end_safe).map(|budget| budget.0);
        let cheapest_at = |&goal: &Cell| {
            arrivals
                .get(&goal)?
                .iter()
                .find(|&&(_, left)| capacity.is_none_or(|it| self.is_safe(goal, left, it)))
        };
        self.goals.iter().filter_map(cheapest_at).map(|&(cost, _)| cost).reduce(f64::min)
    }

    /// Walks a route step by step, and checks every number in it.
    pub fn replay(&self, route: &Route) {
        let rules = &self.world.rules;
        let (path, last) = (&route.path, route.path.len() - 1);
        assert!(self.starts.contains(&path[0]));
        assert_eq!(route.elapsed.len(), path.len());
        assert_eq!(route.left.as_ref().map(Vec::len), rules.capacity.map(|_| path.len()));
        assert_eq!(route.refills.is_some(), rules.capacity.is_some());
        assert_eq!(route.refilled.as_ref().map(Vec::len), route.refills.as_ref().map(Vec::len));
        // From below the reserve, vias count only after the first station.
        let first_station = path.iter().position(|cell| self.stations.contains(cell));
        let home = if self.is_below_reserve() { first_station.unwrap_or(usize::MAX) } else { 0 };
        let mut from = home;
        let visit = |via: &Option<Cell>| {
            let index = (from..path.len()).find(|&i| Some(path[i]) == *via).expect("a visit");
            from = if self.world.any_order { home } else { index };
            index
        };
        if self.has_stops() {
            assert_eq!(Vec::from_iter(route.vias.iter().map(|&i| Some(path[i]))), self.vias);
            assert!(self.world.any_order || route.vias.is_sorted());
            assert!(route.vias.iter().all(|&index| index >= home));
        } else if self.world.has_turns() && self.world.any_order {
            assert_eq!(Vec::from_iter(route.vias.iter().map(|&i| Some(path[i]))), self.vias);
            assert_eq!(
                BTreeSet::from_iter(&route.vias).len(),
                BTreeSet::from_iter(&self.vias).len()
            );
        } else {
            assert_eq!(route.vias, Vec::from_iter(self.vias.iter().map(visit)));
        }
        let (capacity, mut left) = self.budget().unwrap_or_default();
        let (mut elapsed, mut headings) = (0.0, vec![None]);
        let (shown_clock, mut clock) = (route.clock.as_ref().unwrap_or(&route.elapsed), 0.0);
        for (i, &cell) in path.iter().enumerate() {
            if i > 0 {
                // Several moves may join two cells, and the route's own numbers tell which it may have taken.
                let error = |&(_, cost, drain): &(Heading, f64, f64)| {
                    let in_left = route
                        .left
                        .as_ref()
                        .map_or(0.0, |shown| shown[i] - (left - drain).min(capacity));
                    (route.elapsed[i] - (elapsed + cost)).abs() + in_left.abs()
                };
                let mut steps = Vec::new();
                if route.links.contains(&i) {
                    let links = self.links(path[i - 1]).filter(|link| link.0 == cell);
                    steps.extend(links.map(|(_, cost, drain)| (None, cost, drain)));
                } else {
                    for (way, _, cost, drain) in self.walks(path[i - 1]).filter(|it| it.1 == cell) {
                        let turns = headings.iter().filter_map(|&it| self.turn(it, Some(way)));
                        steps.extend(turns.map(|turn| (Some(way), cost + turn, drain)));
                    }
                }
                let taken = steps.iter().min_by(|a, b| error(a).total_cmp(&error(b)));
                let &(_, cost, drain) = taken.expect("a legal step");
                steps.retain(|step| close(elapsed + step.1, elapsed + cost));
                headings =
                    BTreeSet::from_iter(steps.iter().map(|step| step.0)).into_iter().collect();
                let time = |&(way, cost, _): &(Heading, f64, f64)| {
                    let line = self.lines.iter().find(|line| Some(line.direction) == way);
                    line.map_or(cost, |line| self.step(path[i - 1], line).unwrap()[2])
                };
                let mut clocks = steps.iter().map(|step| clock + time(step));
                clock = clocks.find(|&it| close(it, shown_clock[i])).expect("the clock");
                (elapsed, left) = (elapsed + cost, (left - drain).min(capacity));
            }
            if route.vias.contains(&i) {
                headings = vec![None];
            }
            assert!(close(route.elapsed[i], elapsed), "elapsed at {i}");
            let on_arrival = left;
            for via in (0..self.vias.len()).filter(|&via| route.vias[via] == i) {
                let (time, drain) = self.stop(via);
                (elapsed, clock, left) = (elapsed + time, clock + time, left - drain);
            }
            let (Some(shown), Some(refills)) = (&route.left, &route.refills) else { continue };
            let least = if i <= home && self.is_below_reserve() { 0.0 } else { self.reserve };
            let allowance = TINY * capacity.max(rules.descent_gain * 1e-3);
            assert!((shown[i] - on_arrival).abs() <= allowance && shown[i] >= least, "left at {i}");
            assert!(left >= least - allowance, "the stop at {i}");
            let must_refill = i == home && self.is_below_reserve();
            if must_refill {
                let ways = self.ways_to_stations(path[0], shown[0]);
                assert!(
                    refills.contains(&i) && (ways[0].2 - left).abs() <= allowance,
                    "the way home"
                );
            }
            let may_refill =
                self.stations.contains(&cell) && left < capacity && (i < last || must_refill);
            let is_free = rules.refill_time == 0.0 && self.rate.is_none();
            let Some(number) = refills.iter().position(|&index| index == i) else {
                assert!(!(may_refill && is_free), "no refill at {i}");
                continue;
            };
            let amount = route.refilled.as_ref().unwrap()[number];
            let room = capacity - left;
            assert!(may_refill && amount <= room + TINY * capacity, "refill at {i}");
            match self.rate {
                Some(_) => assert!(amount > 0.0),
                None => assert!(amount >= room - TINY * capacity),
            }
            let time = rules.refill_time + self.rate.map_or(0.0, |rate| amount / rate);
            (elapsed, clock) = (elapsed + time, clock + time);
            left = if self.rate.is_some() { left + amount } else { capacity };
        }
        let ends_on_arrival = !route.vias.contains(&last) && home != last;
        assert!(
            close(route.cost, elapsed) && (route.cost == route.elapsed[last] || !ends_on_arrival)
        );
        assert!(!self.world.end_safe || self.is_safe(path[last], left, capacity));
    }
}
