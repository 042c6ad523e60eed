//! The pathfinding crate's A*, set up as well as it can be: flat indices, whole-number costs and
//! the best simple estimate.

use std::f64::consts::SQRT_2;

use ignatius::Cell;
use pathfinding::directed::astar::astar;

use crate::workload::Workload;

/// The crate needs `Ord` costs, so they are counted in these parts of 1.
const PARTS: f64 = (1_u64 << 30) as f64;

pub struct Rival {
    stride: usize,
    /// What a straight and a diagonal step into each cell of a padded grid cost; 0 for a wall.
    steps: Vec<[u64; 2]>,
    stations: Vec<bool>,
    least: [u64; 2],
    eight: bool,
    capacity: Option<u32>,
}

impl Rival {
    pub fn new(workload: &Workload) -> Self {
        let stride = workload.cols + 2;
        let len = (workload.rows + 2) * stride;
        let (mut steps, mut stations) = (vec![[0; 2]; len], vec![false; len]);
        for (at, &cost) in workload.costs.iter().enumerate() {
            let padded = (at / workload.cols + 1) * stride + at % workload.cols + 1;
            steps[padded] = [cost, cost * SQRT_2].map(|cost| (cost * PARTS) as u64);
            stations[padded] = workload.stations[at];
        }
        let least = steps.iter().copied().filter(|step| step[0] > 0).min().expect("an open cell");
        Self { stride, steps, stations, least, eight: workload.eight, capacity: workload.capacity }
    }

    pub fn cost(&self, start: Cell, goal: Cell) -> Option<f64> {
        let [start, goal] =
            [start, goal].map(|(row, col)| ((row + 1) * self.stride + col + 1) as u32);
        let cost = match self.capacity {
            None => {
                astar(
                    &start,
                    |&at| self.neighbours(at),
                    |&at| self.estimate(at, goal),
                    |&at| at == goal,
                )?
                .1
            }
            Some(capacity) => {
                let next = |&(at, left): &(u32, u32)| {
                    self.neighbours(at).filter_map(move |(to, cost)| {
                        let left = left
                            .checked_sub((cost as f64 / PARTS) as u32)
                            .filter(|&left| left >= 1)?;
                        Some(((to, if self.stations[to as usize] { capacity } else { left }), cost))
                    })
                };
                astar(
                    &(start, capacity),
                    next,
                    |&(at, _)| self.estimate(at, goal),
                    |&(at, _)| at == goal,
                )?
                .1
            }
        };
        Some(cost as f64 / PARTS)
    }

    fn neighbours(&self, at: u32) -> impl Iterator<Item = (u32, u64)> + use<> {
        let (at, mut found, mut count) = (at as usize, [(0, 0); 8], 0);
        let mut add = |to: usize, diagonal: usize| {
            found[count] = (to as u32, self.steps[to][diagonal]);
            count += usize::from(self.steps[to][0] > 0);
        };
        let (uprights, levels) = ([at - self.stride, at + self.stride], [at - 1, at + 1]);
        uprights.into_iter().chain(levels).for_each(|to| add(to, 0));
        if self.eight {
            for upright in uprights.into_iter().filter(|&side| self.steps[side][0] > 0) {
                levels
                    .into_iter()
                    .filter(|&side| self.steps[side][0] > 0)
                    .for_each(|level| add(upright + level - at, 1));
            }
        }
        found.into_iter().take(count)
    }

    fn estimate(&self, at: u32, goal: u32) -> u64 {
        let stride = self.stride as u32;
        let (down, across) = (
            u64::from((at / stride).abs_diff(goal / stride)),
            u64::from((at % stride).abs_diff(goal % stride)),
        );
        let [straight, diagonal] = self.least;
        if self.eight {
            down.abs_diff(across) * straight + down.min(across) * diagonal
        } else {
            (down + across) * straight
        }
    }
}
