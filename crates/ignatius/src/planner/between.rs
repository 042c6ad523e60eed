//! The routes between places, each of which is any number of cells.

use rayon::prelude::*;

use super::{Matrix, Planner, Query, Uses};
use crate::frontier::journal;
use crate::kernels::Trip;
use crate::model::{Cell, Error, Route, memory};
use crate::solve::deadline::Deadline;
use crate::solve::{Problem, strategy};

impl Planner {
    /// Like [`matrix`](Self::matrix), for places as [`between`](Self::between) takes them.
    #[doc(hidden)]
    pub fn matrix_between(&self, query: &Query, ends: [&[usize]; 2]) -> Result<Matrix, Error> {
        let is_single = |ends: &[usize]| ends.iter().copied().eq(1..=ends.len());
        if ends.into_iter().all(is_single) {
            return self.matrix(query);
        }
        let rows = self.between(query, ends, |it| [it.cost, it.lower_bound.unwrap_or(it.cost)])?;
        let all = |nth: usize| {
            let mut all = memory::with_room(ends[0].len().saturating_mul(ends[1].len()))?;
            all.extend(
                rows.iter().flatten().map(|pair| pair.map_or(f64::INFINITY, |pair| pair[nth])),
            );
            Ok::<_, Error>(all)
        };
        Ok(Matrix {
            cols: ends[1].len(),
            values: all(0)?,
            lower_bounds: query.deadline.map(|_| all(1)).transpose()?,
        })
    }

    /// What `keep` makes of the route from each place among the query's starts to each among its goals, row by
    /// row. The `ends` say where each place's cells end in those two lists. The rows are shared among the cores.
    #[doc(hidden)]
    pub fn between<T: Send>(
        &self,
        query: &Query,
        [start_ends, goal_ends]: [&[usize]; 2],
        keep: impl Fn(Route) -> T + Sync,
    ) -> Result<Vec<Vec<Option<T>>>, Error> {
        if !query.vias.is_empty() {
            return Err(Error::Query {
                cause: "vias are for one route: a list of routes passes none",
            });
        }
        if query.starts.is_empty() || query.goals.is_empty() {
            return Ok(start_ends
                .iter()
                .map(|_| goal_ends.iter().map(|_| None).collect())
                .collect());
        }
        self.ask("routes", query, Uses::Both, |problem| {
            let places = |cells: &[Cell], ends: &[usize], snap| {
                let ranges = [0].iter().chain(ends).zip(ends);
                let open = |(&first, &end)| {
                    self.open_ends("", &cells[first..end], snap, problem.trip.watch)
                };
                ranges.map(open).collect::<Result<Vec<_>, Error>>()
            };
            let starts = places(&query.starts, start_ends, query.snap_of_starts())?;
            let goals = places(&query.goals, goal_ends, query.snap)?;
            let goals = memory::collect(goals.iter().map(|cells| &cells[..]))?;
            let deadline = query.deadline.map(Deadline::new);
            let row = |starts: &[_]| {
                let _call = journal::call("the routes from one place");
                let problem = Problem { trip: Trip { starts, ..problem.trip }, ..*problem };
                let mut row = memory::with_room(goals.len())?;
                let paths = strategy::to_each(&problem, &goals, deadline.as_ref())?;
                for (path, goals) in paths.into_iter().zip(&goals) {
                    let route =
                        path.map(|path| self.finish(&problem.with_goals(goals), query, path));
                    row.push(route.transpose()?.map(&keep));
                }
                Ok(row)
            };
            match &starts[..] {
                [only] => Ok(vec![row(only)?]),
                _ => starts.par_iter().with_max_len(1).map(|starts| row(starts)).collect(),
            }
        })
    }
}
