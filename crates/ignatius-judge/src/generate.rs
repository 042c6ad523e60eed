//! Test data. Only 32-bit draws and whole numbers are used, so a seed means the same everywhere.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use fastrand::Rng;
use ignatius::{Grid, Planner, Rules};

use crate::{Maze, Problem};

/// A kind of test case.
pub struct Kind {
    /// What `--kind` calls it.
    pub name: &'static str,
    /// What its cases are like.
    pub about: &'static str,
    /// One case, or a few that belong together.
    pub(crate) make: fn(&mut Dice) -> Vec<Maze>,
}

pub(crate) const RANDOM: Kind =
    Kind { name: "random", about: "any size, any density", make: |dice| vec![dice.maze()] };

pub(crate) const SMALLEST: Kind = Kind {
    name: "smallest",
    about: "as few rows or columns as the judge allows",
    make: |dice| {
        let least = *dice.problem.sides.start();
        let other = if dice.chance(50) { 2 } else { dice.size().0.max(2) };
        let (rows, cols) = if dice.chance(50) { (least, other) } else { (other, least) };
        vec![dice.maze_of((rows, cols))]
    },
};

pub(crate) const LARGEST: Kind = Kind {
    name: "largest",
    about: "the judge's largest size, with a route",
    make: |dice| {
        dice.until(
            |dice| dice.maze_of(dice.largest()),
            |problem, maze| problem.time(maze).is_some(),
        )
    },
};

pub(crate) const TIES: Kind = Kind {
    name: "ties",
    about: "several routes are the quickest",
    make: |dice| dice.until(Dice::maze, Problem::has_tie),
};

pub(crate) const MORE_STEPS: Kind = Kind {
    name: "more-steps",
    about: "the route with the fewest steps is not the quickest",
    make: |dice| dice.until(Dice::maze, Problem::goes_round),
};

pub(crate) const fn far_corner(make: fn(&mut Dice) -> Vec<Maze>) -> Kind {
    let about = "the largest size, with an end in the last row and column";
    Kind { name: "far-corner", about, make }
}

pub(crate) const NO_ROUTE: Kind = Kind {
    name: "no-route",
    about: "there is no way through",
    make: |dice| dice.until(Dice::maze, |problem, maze| problem.time(maze).is_none()),
};

pub(crate) const LARGE_THEN_SMALL: Kind = Kind {
    name: "large-then-small",
    about: "a large case, then a smaller one that shows what the first left behind",
    make: |dice| {
        let (large, (rows, cols)) = (dice.largest(), dice.size());
        let shorter = |side: usize, limit: usize| side.min(limit - 1).max(2);
        vec![dice.maze_of(large), dice.maze_of((shorter(rows, large.0), shorter(cols, large.1)))]
    },
};

pub(crate) struct Dice {
    rng: Rng,
    pub problem: &'static Problem,
    /// The most cells in a maze.
    room: usize,
}

impl Dice {
    pub fn roll(&mut self, range: RangeInclusive<usize>) -> usize {
        self.rng.u32(*range.start() as u32..=*range.end() as u32) as usize
    }

    pub fn chance(&mut self, percent: usize) -> bool {
        self.roll(0..=99) < percent
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.roll(0..=choices.len() - 1)]
    }

    /// Rows and columns within the limits, for two cells or more.
    pub fn size(&mut self) -> (usize, usize) {
        let (least, most) = (*self.problem.sides.start(), *self.problem.sides.end());
        // Most mistakes show on small mazes, which are also the ones that people can read.
        let most = most.min(self.pick(&[8, 8, 20, most]));
        let rows = self.roll(least..=most.min(self.room / least));
        let cols = self.roll(least.max(2 / rows)..=most.min(self.room / rows));
        (rows, cols)
    }

    pub fn largest(&self) -> (usize, usize) {
        let side = self.room.isqrt().clamp(2, *self.problem.sides.end());
        (side, side)
    }

    pub fn maze(&mut self) -> Maze {
        let size = self.size();
        self.maze_of(size)
    }

    pub fn maze_of(&mut self, (rows, cols): (usize, usize)) -> Maze {
        (self.problem.random)(self, rows, cols)
    }

    /// A maze of `floor`, with each other symbol on so many percent of its cells.
    pub fn scatter(
        &mut self,
        (rows, cols): (usize, usize),
        floor: u8,
        shares: &[(u8, usize)],
    ) -> Maze {
        let floors = self.problem.syntax.floors;
        let cell = |_| {
            let (roll, mut below) = (self.roll(0..=99), 0);
            let is_hit = |&&(_, percent): &&(u8, usize)| {
                below += percent;
                roll < below
            };
            shares.iter().find(is_hit).map_or(floor, |share| share.0)
        };
        Maze::new(rows, cols, (0..floors * rows * cols).map(cell).collect())
    }

    /// The largest maze, as one corridor that winds to and fro from corner to corner.
    pub fn winding(&mut self, wall: u8, ground: &[u8]) -> Maze {
        let ((rows, cols), upright) = (self.largest(), self.chance(50));
        let cell = |at: usize| {
            let (lane, along) =
                if upright { (at % cols, at / cols) } else { (at / cols, at % cols) };
            let gap = if lane % 4 == 1 { cols - 1 } else { 0 };
            if lane % 2 == 1 && along != gap && lane != rows - 1 { wall } else { self.pick(ground) }
        };
        Maze::new(rows, cols, (0..rows * cols).map(cell).collect())
    }

    /// Gives a maze a limit near its least time, since most mistakes show only there.
    pub fn with_close_limit(&mut self, maze: Maze, most: usize) -> Maze {
        let limit = match self.problem.time(&maze) {
            Some(least) if self.chance(70) => (least as usize + self.roll(0..=2)).saturating_sub(1),
            _ => self.roll(1..=most),
        };
        Maze { limit: limit.max(1), ..maze }
    }

    /// A maze with a route, whose limit is its least time plus `slack`.
    pub fn with_slack(&mut self, slack: isize) -> Vec<Maze> {
        let limit = |problem: &Problem, maze: &Maze| {
            (problem.time(maze)? as usize).checked_add_signed(slack)
        };
        let make = |dice: &mut Self| {
            let maze = dice.maze();
            let tight = Maze { limit: limit(dice.problem, &maze).unwrap_or(0), ..maze.clone() };
            if dice.problem.breach(&tight).is_none() { tight } else { maze }
        };
        self.until(make, |problem, maze| limit(problem, maze) == Some(maze.limit))
    }

    /// Makes mazes until one is `wanted`. Where room is short there may be none, so it gives up.
    pub fn until(
        &mut self,
        make: impl Fn(&mut Self) -> Maze,
        wanted: impl Fn(&Problem, &Maze) -> bool,
    ) -> Vec<Maze> {
        let mut tries = if self.room == usize::MAX { usize::MAX } else { 3000 };
        loop {
            let maze = make(self);
            tries -= 1;
            if tries == 0 || wanted(self.problem, &maze) {
                return vec![maze];
            }
        }
    }
}

impl Problem {
    /// Endless valid cases of one kind, or else of all the kinds in turn.
    pub fn generate(
        &'static self,
        seed: u64,
        kind: Option<&'static Kind>,
    ) -> impl Iterator<Item = Maze> {
        self.generate_within(usize::MAX, seed, kind.map_or(self.kinds, std::slice::from_ref), None)
    }

    /// A file of cases that are small enough to read, and have a route that is worth a look.
    pub fn sample(&'static self) -> Vec<Maze> {
        let has_a_route = |maze: &Maze| {
            maze.rows.min(maze.cols) >= 4 && self.route(maze).is_some_and(|it| it.path.len() > 5)
        };
        let mazes = self.generate_within(64, 1, &self.kinds[..2], None).filter(has_a_route);
        mazes.take(if self.has_one_case() { 1 } else { 2 }).collect()
    }

    /// As [`generate`](Self::generate), with at most `room` cells a maze, which must be 4 or more, and perhaps with a
    /// choice of the `first` kind.
    pub(crate) fn generate_within(
        &'static self,
        room: usize,
        seed: u64,
        kinds: &'static [Kind],
        first: Option<usize>,
    ) -> impl Iterator<Item = Maze> {
        let mut dice = Dice { rng: Rng::with_seed(seed), problem: self, room };
        let first = first.unwrap_or_else(|| dice.roll(0..=kinds.len() - 1)) % kinds.len();
        kinds.iter().cycle().skip(first).flat_map(move |kind| (kind.make)(&mut dice))
    }

    /// The route of a maze that was generated, and so cannot be refused.
    pub(crate) fn route(&self, maze: &Maze) -> Option<ignatius::Route> {
        self.view(maze).ok()?.route
    }

    /// Likewise its least time.
    pub(crate) fn time(&self, maze: &Maze) -> Option<u64> {
        self.least(maze).ok()?
    }

    /// Whether the judge's answer would differ for another maze.
    pub(crate) fn tells_apart(&self, maze: &Maze, other: &Maze) -> bool {
        let [mut one, mut another] = [Vec::new(), Vec::new()];
        self.answer(maze, &mut one).and(self.answer(other, &mut another)).is_ok() && one != another
    }

    /// Whether the route crosses a cell twice.
    pub(crate) fn doubles_back(&self, maze: &Maze) -> bool {
        self.route(maze)
            .is_some_and(|route| BTreeSet::from_iter(&route.path).len() < route.path.len())
    }

    /// Whether the quickest route has more steps than the shortest.
    fn goes_round(&self, maze: &Maze) -> bool {
        let Ok((planner, query)) = self.plan(maze) else { return false };
        let is_open = |at| u8::from(planner.is_open((at / maze.cols, at % maze.cols)));
        let even: Vec<u8> = (0..maze.symbols.len()).map(is_open).collect();
        let fewest_steps = Grid::from_u8(maze.rows, maze.cols, &even)
            .and_then(|grid| Planner::new(grid, Rules::new())?.route_cost(&query));
        match (planner.route(&query), fewest_steps) {
            (Ok(Some(route)), Ok(Some(steps))) => route.path.len() > steps as usize + 1,
            _ => false,
        }
    }

    /// Whether a maze has a second cheapest route, which walling off the middle of the first shows.
    fn has_tie(&self, maze: &Maze) -> bool {
        let Some(route) = self.route(maze).filter(|route| route.path.len() > 2) else {
            return false;
        };
        let (row, col) = route.path[route.path.len() / 2];
        let mut walled = maze.clone();
        walled.symbols[row * maze.cols + col] = self.wall;
        self.breach(&walled).is_none() && self.time(&walled) == Some(route.cost as u64)
    }
}
