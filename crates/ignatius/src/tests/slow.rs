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
    pub open: FxHashSet<Cell>,
    /// With inflation, or the traveller's size.
    pub costs: Vec<Vec<f64>>,
    pub drains: Vec<Vec<Option<f64>>>,
    pub starts: Vec<Cell>,
    pub goals: Vec<Cell>,
    /// `None` for one that is closed.
    pub vias: Vec<Option<Cell>>,
    pub stations: Vec<Cell>,
    pub end_safe: bool,
    rate: Option<f64>,
}

/// Every way of arriving at each cell, as cost and budget left, cheapest first.
pub type Arrivals = BTreeMap<Cell, Vec<(f64, f64)>>;

fn inflated(world: &World) -> Vec<Vec<f64>> {
    let (rules, mut costs) = (&world.rules, world.costs.clone());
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
            open,
            costs: inflated(world),
            drains: world.drains.clone(),
            starts: vec![],
            goals: vec![],
            vias: vec![],
            stations: vec![],
            end_safe: world.end_safe,
            rate: world.rules.refill_rate,
        };
        for &(row, col) in slow.open.iter().filter(|_| world.rules.size > 1) {
            let cells = covered(world, (row, col)).unwrap();
            let greatest =
                |value: &dyn Fn(Cell) -> f64| cells.iter().copied().map(value).fold(0.0, f64::max);
            let cost = |(row, col): Cell| world.costs[row][col];
            let own = |(row, col): Cell| world.drains[row][col];
            let usual = |cell| if world.rules.drain == Drain::Cost { cost(cell) } else { 1.0 };
            slow.costs[row][col] = greatest(&cost);
            slow.drains[row][col] = (cells.iter().any(|&cell| own(cell).is_some()))
                .then(|| greatest(&|cell| own(cell).unwrap_or(usual(cell))));
        }
        slow.vias = world.vias.iter().map(|&via| slow.snap(via)).collect();
        let snapped = |cells: &[Cell]| cells.iter().filter_map(|&cell| slow.snap(cell)).collect();
        (slow.starts, slow.goals, slow.stations) =
            (snapped(&world.starts), snapped(&world.goals), snapped(&world.stations));
        slow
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

    /// The cost and the drain of the step along a line, if it is legal.
    fn step(&self, from: Cell, Line { direction, crossed, touched }: &Line) -> Option<(f64, f64)> {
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
        let by_slope = if heights.is_empty() { 1.0 } else { factor(rules, rise / length)? };
        // The length within the cell that it leaves is paid at `first`.
        let mean = |first: Cell, value: &dyn Fn(Cell) -> f64| -> f64 {
            let cell = |offset| if offset == [0, 0] { first } else { self.beside(from, offset) };
            crossed.iter().map(|&(offset, share)| share * value(cell(offset))).sum()
        };
        let first = if rules.step_cost == StepCost::Mean { from } else { to };
        let cost = length * by_slope * mean(first, &|(row, col)| self.costs[row][col]);
        let usual = if rules.drain == Drain::Cost { cost } else { length };
        let drain = mean(to, &|(row, col)| self.drains[row][col].map_or(usual, |own| own * length));
        Some((cost, drain + rules.climb_drain * rise.max(0.0)))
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
            let (cost, drain) = self.step(from, line)?;
            Some((line.direction, self.beside(from, line.direction), cost, drain))
        })
    }

    /// Each link that can be taken: its other cell, cost and drain.
    pub fn links(&self, from: Cell) -> impl Iterator<Item = (Cell, f64, f64)> {
        let World { links, rules, .. } = self.world;
        let forth = links.iter().filter(move |it| it.from == from).map(|it| (it.to, it));
        let back =
            links.iter().filter(move |it| it.to == from && !it.one_way).map(|it| (it.from, it));
        forth.chain(back).filter(|(to, _)| self.open.contains(to)).map(move |(to, link)| {
            let drains_its_cost = rules.drain == Drain::Cost && !self.world.has_drain_map();
            let drain = link.drain.unwrap_or(if drains_its_cost { link.cost } else { 0.0 });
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
        let amounts = Vec::from_iter(drains.chain([capacity, initial, self.world.rules.reserve]));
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

    /// The arrivals with all vias made. `budget` is a capacity and what it holds at first.
    pub fn arrivals(&self, starts: &[Cell], budget: Option<(f64, f64)>) -> Arrivals {
        let (capacity, initial) = budget.unwrap_or((f64::INFINITY, f64::INFINITY));
        let rules = &self.world.rules;
        let charging = self
            .rate
            .zip(budget)
            .filter(|_| !self.stations.is_empty())
            .map(|(rate, budget)| (rate, self.grain(budget)));
        let state = |cost: f64,
                     cell: Cell,
                     left: f64,
                     made: u32,
                     is_plugged_in: bool,
                     heading: Heading| {
            // Where turns count, a via frees one, and so may be better made on a later visit.
            let made = if self.world.has_turns() { made } else { self.arrive(made, cell) };
            (Reverse(cost.to_bits()), left.max(0.0).to_bits(), (cell, made, is_plugged_in, heading))
        };
        let mut heap: BinaryHeap<_> =
            starts.iter().map(|&start| state(0.0, start, initial, 0, false, None)).collect();
        let (mut arrivals, mut most_left) = (Arrivals::new(), FxHashMap::default());
        while let Some((Reverse(cost), left, place)) = heap.pop() {
            let (cost, left) = (f64::from_bits(cost), f64::from_bits(left));
            if most_left.get(&place).is_some_and(|&had| had >= left) {
                continue;
            }
            most_left.insert(place, left);
            let (cell, made, is_plugged_in, heading) = place;
            if self.arrive(made, cell) != made {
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
                    && left - drain >= rules.reserve - TINY
                {
                    heap.push(state(cost + price + turn, to, left - drain, made, false, way));
                }
            }
        }
        arrivals
    }

    pub fn budget(&self) -> Option<(f64, f64)> {
        self.world.rules.capacity.map(|capacity| (capacity, self.world.initial.unwrap_or(capacity)))
    }

    /// Whether a traveller with this much left can get to a station.
    pub fn is_safe(&self, cell: Cell, left: f64) -> bool {
        let direct = Self { vias: vec![], rate: None, ..self.clone() };
        direct.arrivals(&[cell], Some((left, left))).keys().any(|cell| self.stations.contains(cell))
    }

    pub fn has_route(&self, budget: Option<(f64, f64)>) -> bool {
        Self { rate: None, ..self.clone() }.cheapest(budget).is_some()
    }

    pub fn cheapest(&self, budget: Option<(f64, f64)>) -> Option<f64> {
        let arrivals = self.arrivals(&self.starts, budget);
        let must_be_safe = self.end_safe && budget.is_some();
        let cheapest_at = |&goal: &Cell| {
            arrivals
                .get(&goal)?
                .iter()
                .find(|&&(_, left)| !must_be_safe || self.is_safe(goal, left))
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
        let mut from = 0;
        let visit = |via: &Option<Cell>| {
            let index = (from..path.len()).find(|&i| Some(path[i]) == *via).expect("a visit");
            from = if self.world.any_order { 0 } else { index };
            index
        };
        if self.world.has_turns() && self.world.any_order {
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
        for (i, &cell) in path.iter().enumerate() {
            if i > 0 {
                // Several moves may join two cells, and the route's own numbers tell which it may have taken.
                let error = |&(_, cost, drain): &(Heading, f64, f64)| {
                    let in_left =
                        route.left.as_ref().map_or(0.0, |shown| shown[i] - (left - drain));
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
                (elapsed, left) = (elapsed + cost, left - drain);
            }
            if route.vias.contains(&i) {
                headings = vec![None];
            }
            assert!(close(route.elapsed[i], elapsed), "elapsed at {i}");
            let (Some(shown), Some(refills)) = (&route.left, &route.refills) else { continue };
            assert!(
                (shown[i] - left).abs() <= TINY * capacity && shown[i] >= rules.reserve,
                "left at {i}"
            );
            let may_refill = self.stations.contains(&cell) && left < capacity && i < last;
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
            elapsed += rules.refill_time + self.rate.map_or(0.0, |rate| amount / rate);
            left = if self.rate.is_some() { left + amount } else { capacity };
        }
        assert!(close(route.cost, elapsed) && route.cost == route.elapsed[last]);
        assert!(!self.world.end_safe || self.is_safe(path[last], left));
    }
}
