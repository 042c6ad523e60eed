//! Which kernel searches without a budget. The thresholds are where measured times cross.

use crate::index::hierarchy;
use crate::kernels::sweep::stencil;
use crate::kernels::{Heuristic, Trip, jump, sweep};
use crate::model::{Error, Features};
use crate::solve::dispatch::first_fit;
use crate::solve::kernel::Kernel;
use crate::solve::problem::Problem;

/// Use the hierarchy when the distance squared exceeds this many times the mean arcs of its upward
/// search: for four moves, and for eight.
const HIERARCHY_AREA_AN_ARC: [f64; 2] = [20.0, 4.0];
/// Each start or goal takes an upward search of its own, so it raises that distance by so many steps.
const HIERARCHY_STEPS_AN_END: f64 = 6.0;
/// With more free-standing obstacles a cell, jumps are too short: for four moves, and for eight.
const JUMP_MOST_CLUTTER: [f64; 2] = [0.02, 0.05];
/// On a thinner map, tiles would be mostly empty.
const SWEEP_LEAST_SIDE: usize = 4;

/// All that the choice depends on.
#[derive(Clone, Copy)]
pub(crate) struct Facts {
    pub features: Features,
    shorter_side: usize,
    pub starts: usize,
    /// A flood has none.
    pub goals: usize,
    /// The lower bound from the nearest start to the goals, in straight steps.
    pub steps_apart: f64,
    /// Free-standing obstacles for each cell. It is known just where jump points can answer.
    clutter: Option<f64>,
    /// If there is a hierarchy, how many arcs its upward search takes.
    climb: Option<f64>,
}

impl Facts {
    /// Those that take no work to find.
    #[inline(always)]
    pub fn of(Trip { board, starts, goals, .. }: &Trip) -> Self {
        let lower_bound = board.lower_bound(goals);
        let steps_from = |&start| lower_bound.to_go(start) / board.scale.least;
        Self {
            features: board.features,
            shorter_side: board.layout.rows.min(board.layout.cols),
            starts: starts.len(),
            goals: goals.len(),
            steps_apart: starts.iter().map(steps_from).reduce(f64::min).unwrap_or(0.0),
            clutter: None,
            climb: None,
        }
    }

    #[inline(always)]
    pub fn of_route(problem: &Problem, trip: &Trip) -> Result<Self, Error> {
        let mut facts = Self::of(trip);
        if problem.may_jump && jump::handles(facts.features) && facts.goals > 0 {
            facts.clutter = Some(problem.jump_map()?.clutter(&trip.board.layout));
        }
        Ok(facts)
    }

    #[inline(always)]
    pub fn with_climb(self, climb: f64) -> Self {
        Self { climb: Some(climb), ..self }
    }

    /// What none of the quick kernels takes falls to A*.
    #[inline(always)]
    pub fn choose(&self) -> Kernel {
        let quick = [Kernel::Hierarchy, Kernel::JumpPoints, Kernel::Sweeps, Kernel::Stencils];
        first_fit(quick, |it| self.can_answer(it), |it| self.suits(it)).unwrap_or(Kernel::AStar)
    }

    /// Whether jump points can find routes here, and far more quickly than a wave.
    pub fn jumps_far(&self) -> bool {
        self.clutter.is_some_and(|clutter| clutter < JUMP_MOST_CLUTTER[self.kind_of_moves()])
    }

    #[inline(always)]
    fn can_answer(&self, kernel: Kernel) -> bool {
        let Self { features, goals, .. } = *self;
        match kernel {
            Kernel::Hierarchy => hierarchy::handles(features) && self.climb.is_some() && goals > 0,
            Kernel::JumpPoints => self.clutter.is_some(),
            Kernel::Sweeps => sweep::handles(features),
            Kernel::Stencils => stencil::handles(features),
            Kernel::AStar => true,
            _ => false,
        }
    }

    /// Whether it is quicker than the kernels after it.
    #[inline(always)]
    fn suits(&self, kernel: Kernel) -> bool {
        let has_room_for_tiles = self.shorter_side >= SWEEP_LEAST_SIDE;
        match kernel {
            Kernel::Hierarchy => {
                let ends = (self.starts + self.goals) as f64;
                let area = HIERARCHY_AREA_AN_ARC[self.kind_of_moves()] * self.climb.unwrap_or(0.0);
                self.steps_apart > area.sqrt() + HIERARCHY_STEPS_AN_END * ends
            }
            Kernel::JumpPoints => self.jumps_far() || !has_room_for_tiles,
            _ => has_room_for_tiles,
        }
    }

    fn kind_of_moves(&self) -> usize {
        self.features.contains(Features::DIAGONALS).into()
    }
}
