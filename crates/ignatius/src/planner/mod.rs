//! The public face of the engine. This file makes a planner.

mod area;
mod areas;
mod ask;
mod avoid;
mod between;
mod by_name;
mod checks;
mod edits;
mod ends;
mod explain;
mod ground;
mod matrix;
mod nearest;
mod prepare;
mod query;
mod routes;
mod snap;
mod vias;

use std::fmt;
use std::sync::{Arc, OnceLock};

pub use area::{Allocation, Field, Flow, Matrix, Reach, ReachClass};
use ask::Uses;
use avoid::Spares;
use checks::{check_totals, largest_value};
pub use prepare::Preparation;
pub use query::Query;
use snap::SnappedStations;

use crate::index::Prepared;
use crate::kernels::jump::JumpMap;
use crate::model::{
    Board, Body, Cell, Costs, Error, FarMoves, Grid, Pace, Relief, Rules, StepModel, Wrap,
    check_mixes,
};
use crate::solve::RangeMemo;

/// A grid under rules, ready for queries. Make one and reuse it, from any number of threads.
///
/// ```
/// use ignatius::{Edit, Grid, Moves, Planner, Query, Reason, Rules};
///
/// let grid = Grid::from_u8(3, 3, &[1; 9])?;
/// let mut planner = Planner::new(grid, Rules::new().moves(Moves::Eight))?;
/// let across = Query::new((0, 0), (2, 2));
/// assert_eq!(planner.route(&across)?.unwrap().path, [(0, 0), (1, 1), (2, 2)]);
///
/// planner.set_cell((2, 2), Edit::new().cost(0.0))?;
/// assert_eq!(planner.route(&across)?, None);
/// assert_eq!(planner.explain(&across)?.unwrap().reason, Reason::GoalBlocked);
/// # Ok::<(), ignatius::Error>(())
/// ```
#[derive(Clone)]
pub struct Planner {
    grid: Grid,
    rules: Rules,
    relief: Relief,
    pace: Pace,
    far_moves: FarMoves,
    model: StepModel,
    body: Option<Arc<Body>>,
    jump_map: OnceLock<Arc<JumpMap>>,
    range_memo: RangeMemo,
    snapped: SnappedStations,
    spares: Spares,
    prepared: Option<Prepared>,
}

impl Planner {
    /// Joins a grid and rules. It takes constant time, or a few passes over the grid with a radius,
    /// inflation, a size, a speed or heights.
    ///
    /// # Errors
    /// If a rule is out of its range or conflicts with another or with the grid, if a route's total
    /// could overflow, or if memory runs out.
    #[inline]
    pub fn new(grid: Grid, rules: Rules) -> Result<Self, Error> {
        rules.check()?;
        check_mixes(&rules, &grid.layers, grid.has_arrows())?;
        let relief = Relief::new(&rules, &grid.layers)?;
        let far_moves = FarMoves::new(&grid, &rules, relief.lengths.wrap)?;
        let pace = Pace::new(&rules, &grid.layers, &relief)?;
        check_totals(&grid, &rules, &relief, pace, &far_moves, largest_value(&grid), 0)?;
        let body = Body::new(&grid.layers, &rules, &relief.lengths, pace)?.map(Arc::new);
        Ok(Self {
            model: StepModel::new(&rules, &grid.layers, &relief, body.as_deref(), &far_moves),
            grid,
            rules,
            relief,
            pace,
            far_moves,
            body,
            jump_map: OnceLock::new(),
            range_memo: RangeMemo::default(),
            snapped: SnappedStations::default(),
            spares: Spares::default(),
            prepared: None,
        })
    }

    /// The grid, with this planner's edits and without its radius, inflation, size or speed.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Whether a traveller may stand on a cell: it is in the grid, no wall, and has room for its radius
    /// or size.
    pub fn is_open(&self, cell: Cell) -> bool {
        self.grid.index(cell).is_some_and(|at| self.costs().is_open(at))
    }

    /// What a cell costs in the [grid](Self::grid); `None` for a wall, and outside the grid.
    pub fn cost_at(&self, cell: Cell) -> Option<f64> {
        self.grid.cost(cell)
    }

    /// What a cell costs after the radius, inflation, size and speed; `None` if it is closed.
    #[doc(hidden)]
    pub fn cost(&self, cell: Cell) -> Option<f64> {
        Some(self.costs().get(self.grid.index(cell)?)).filter(|&cost| cost > 0.0)
    }

    /// Whether a speed or a power says that its times are seconds.
    #[doc(hidden)]
    pub fn counts_seconds(&self) -> bool {
        self.pace.has_speeds || self.rules.power.or(self.rules.charge_power).is_some()
    }

    /// The edges that are joined, whether by a rule or by default.
    #[doc(hidden)]
    pub fn wrap(&self) -> Wrap {
        self.relief.lengths.wrap
    }

    /// As the traveller's body has them.
    fn costs(&self) -> &Costs {
        &self.body.as_ref().map_or(&self.grid.layers.ground, |body| &body.ground).costs
    }

    fn renew_model(&mut self) {
        let Self { grid, rules, relief, far_moves, .. } = &*self;
        self.model = StepModel::new(rules, &grid.layers, relief, self.body.as_deref(), far_moves);
    }

    pub(crate) fn board(&self) -> Board<'_> {
        Board::new(
            &self.grid.layers,
            self.body.as_deref(),
            &self.relief,
            &self.far_moves,
            &self.model,
        )
    }

    fn check_totals(&self, largest: f64, vias: usize) -> Result<(), Error> {
        check_totals(
            &self.grid,
            &self.rules,
            &self.relief,
            self.pace,
            &self.far_moves,
            largest,
            vias,
        )
    }
}

impl fmt::Debug for Planner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { grid, rules, .. } = self;
        f.debug_struct("Planner").field("grid", grid).field("rules", rules).finish_non_exhaustive()
    }
}
