//! The cost from each start to each goal.

use super::between::one_each;
use super::{Matrix, Planner, Query, Uses};
use crate::frontier::{cores, journal};
use crate::kernels::Trip;
use crate::model::{Cell, Error, Index, memory};
use crate::solve::deadline::Deadline;
use crate::solve::strategy::anytime::{Anytime, Costs, STAGES};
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
        if query.within > 0.0 || self.avoids_its_starts(query)? {
            self.ask("a matrix", query, Uses::Both, |_| Ok(()))?;
            let [starts, goals] = [&query.starts, &query.goals].map(|cells| one_each(cells.len()));
            return self.matrix_of_routes(query, [&starts?, &goals?]);
        }
        self.ask("a matrix", query, Uses::Both, |problem| {
            let snapped = |cells: &[Cell], snap| self.snapper_of(problem).snap(cells, snap);
            let index = |cell: Option<Cell>| self.grid.index(cell?);
            let goals = snapped(&query.goals, query.snap)?.into_iter();
            let columns = memory::collect(goals.map(|goal| problem.trip.goal(index(goal)?)))?;
            let starts = snapped(&query.starts, query.snap_of_starts())?.into_iter();
            let starts = memory::collect(starts.map(index))?;
            let spread = |rows: &mut dyn Iterator<Item = Option<&[f64]>>| {
                let mut values = memory::with_room(starts.len().saturating_mul(columns.len()))?;
                for row in rows {
                    let value = |column: &Option<usize>| {
                        row.zip(*column).map_or(f64::INFINITY, |(row, at)| row[at])
                    };
                    values.extend(columns.iter().map(value));
                }
                Ok::<_, Error>(values)
            };
            let cols = columns.len();
            let Some(allowance) = query.deadline.filter(|_| !problem.trip.goals.is_empty()) else {
                let mut rows = memory::collect(starts.iter().map(|_| None))?;
                each_row(problem, &starts, &mut rows, |problem, row| {
                    *row = Some(strategy::matrix_row(problem)?.0);
                    Ok(())
                })?;
                let values = spread(&mut rows.iter().map(Option::as_deref))?;
                let lower_bounds = query.deadline.map(|_| values.clone());
                return Ok(Matrix { cols, values, lower_bounds });
            };
            // Each row gets its first answer before any gets a better one.
            let deadline = Deadline::new(allowance);
            let mut rows = memory::collect(starts.iter().map(|_| None))?;
            each_row(problem, &starts, &mut rows, |problem, row| {
                *row = Some(Anytime::first(Costs::new(problem.trip.goals.len())?, problem)?);
                Ok(())
            })?;
            for stage in STAGES {
                each_row(problem, &starts, &mut rows, |problem, row| {
                    row.iter_mut().try_for_each(|row| row.improve(problem, stage, &deadline))
                })?;
            }
            let answers = || rows.iter().map(|row| row.as_ref().map(|row| &row.answer));
            let values = spread(&mut answers().map(|row| Some(&*row?.costs)))?;
            let lower_bounds = spread(&mut answers().map(|row| Some(&*row?.lower_bounds)))?;
            Ok(Matrix { cols, values, lower_bounds: Some(lower_bounds) })
        })
    }
}

/// Works on the row of each open start, on all cores.
fn each_row<Row: Send>(
    problem: &Problem,
    starts: &[Option<Index>],
    rows: &mut [Row],
    work: impl Fn(&Problem, &mut Row) -> Result<(), Error> + Sync,
) -> Result<(), Error> {
    cores::each(rows, 1, |number, row| {
        let Some(start) = starts[number] else { return Ok(()) };
        let _call = journal::call("a row of a matrix");
        work(&Problem { trip: Trip { starts: &[start], ..problem.trip }, ..*problem }, row)
    })
}
