//! The cost from each start to each goal.

use rayon::prelude::*;

use super::{Matrix, Planner, Query, Uses};
use crate::frontier::journal;
use crate::kernels::Trip;
use crate::model::{Cell, Error, memory};
use crate::solve::{Problem, strategy};

impl Planner {
    /// A row for each of the query's starts, with the cost of the route to each of its goals;
    /// infinite where there is none. The rows are shared among the cores, and each shares the work
    /// among its goals.
    ///
    /// ```
    /// use ignatius::{Grid, Planner, Query, Rules};
    ///
    /// let planner = Planner::new(Grid::from_u8(1, 3, &[1, 2, 4])?, Rules::new())?;
    /// let points = [(0, 0), (0, 2)];
    /// let costs = planner.matrix(&Query::default().starts(points).goals(points))?;
    /// assert_eq!((costs[(0, 1)], costs[(1, 0)]), (6.0, 3.0));
    /// # Ok::<(), ignatius::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`route`](Self::route), or if the query has vias.
    pub fn matrix(&self, query: &Query) -> Result<Matrix, Error> {
        if !query.vias.is_empty() {
            return Err(Error::Query { cause: "vias are for routes: a matrix passes none" });
        }
        self.ask("a matrix", query, Uses::Both, |problem| {
            let snapped = |cells: &[Cell]| self.snap_cells(cells, query.snap, problem.trip.watch);
            let index = |cell: Option<Cell>| self.grid.index(cell?);
            let goals = snapped(&query.goals)?.into_iter();
            let columns = memory::collect(goals.map(|goal| problem.trip.goal(index(goal)?)))?;
            let (starts, cols) = (snapped(&query.starts)?, columns.len());
            let mut values = memory::filled(f64::INFINITY, starts.len().saturating_mul(cols))?;
            let fill = |(start, row): (Option<Cell>, &mut [f64])| {
                let Some(start) = index(start) else { return Ok(()) };
                let trip = Trip { starts: &[start], ..problem.trip };
                let _call = journal::call("a row of a matrix");
                let costs = strategy::matrix_row(&Problem { trip, ..*problem })?;
                for (slot, column) in row.iter_mut().zip(&columns) {
                    *slot = column.map_or(f64::INFINITY, |column| costs[column]);
                }
                Ok::<_, Error>(())
            };
            let rows = starts.into_par_iter().zip(values.par_chunks_mut(cols));
            rows.with_max_len(1).try_for_each(fill)?;
            Ok(Matrix { cols, values })
        })
    }
}
