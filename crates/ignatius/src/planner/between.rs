//! The routes between places, each of which is any number of cells.

use super::{Matrix, Planner, Query, Uses};
use crate::frontier::{Watch, cores};
use crate::model::{Cell, Error, Route, memory};
use crate::solve::deadline::Deadline;
use crate::solve::strategy;

impl Planner {
    /// For each of the query's goals, in order, the [`route`](Self::route) to it or `None`. They share one search,
    /// unless the budget binds.
    ///
    /// ```
    /// use ignatius::{Grid, Planner, Query, Rules};
    ///
    /// let planner = Planner::new(Grid::from_u8(1, 5, &[1; 5])?, Rules::new())?;
    /// let one_turn = Query::default().starts([(0, 1)]).goals([(0, 0), (0, 4)]).max_cost(2.0);
    /// let routes = planner.routes(&one_turn)?;
    /// assert_eq!(routes[0].as_ref().unwrap().path, [(0, 1), (0, 0)]);
    /// assert_eq!(routes[1], None);
    /// # Ok::<(), ignatius::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`route`](Self::route), except that there may be no goal, or if the query has vias.
    pub fn routes(&self, query: &Query) -> Result<Vec<Option<Route>>, Error> {
        let deadline = query.deadline.map(Deadline::new);
        self.row(
            &query.watch(),
            deadline.as_ref(),
            query,
            &one_each(query.goals.len())?,
            &|route| route,
        )
    }

    /// Like [`matrix`](Self::matrix), for places as [`between`](Self::between) takes them.
    #[doc(hidden)]
    pub fn matrix_between(&self, query: &Query, ends: [&[usize]; 2]) -> Result<Matrix, Error> {
        let is_single = |ends: &[usize]| ends.iter().copied().eq(1..=ends.len());
        if ends.into_iter().all(is_single) {
            return self.matrix(query);
        }
        self.matrix_of_routes(query, ends)
    }

    pub(super) fn matrix_of_routes(
        &self,
        query: &Query,
        ends: [&[usize]; 2],
    ) -> Result<Matrix, Error> {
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
        let (watch, deadline) = (query.watch(), query.deadline.map(Deadline::new));
        cores::map(start_ends.len(), |number| match place(&query.starts, start_ends, number) {
            [] => Ok(memory::collect(goal_ends.iter().map(|_| None))?),
            starts => {
                let query = &query.clone().starts(starts.iter().copied());
                self.row(&watch, deadline.as_ref(), query, goal_ends, &keep)
            }
        })
    }

    /// The routes from all of a query's starts.
    fn row<T>(
        &self,
        watch: &Watch,
        deadline: Option<&Deadline>,
        query: &Query,
        goal_ends: &[usize],
        keep: &impl Fn(Route) -> T,
    ) -> Result<Vec<Option<T>>, Error> {
        if !query.vias.is_empty() {
            return Err(Error::Query {
                cause: "vias are for one route: a list of routes passes none",
            });
        } else if query.goals.is_empty() {
            return Ok(memory::collect(goal_ends.iter().map(|_| None))?);
        }
        self.ask_under(watch, "routes", query, Uses::Both, |problem| {
            let (snapper, mut places) =
                (self.snapper_of(problem), memory::with_room(goal_ends.len())?);
            for number in 0..goal_ends.len() {
                places.push(snapper.goals(place(&query.goals, goal_ends, number), query)?);
            }
            let places = memory::collect(places.iter().map(|goals| &goals[..]))?;
            let mut row = memory::with_room(places.len())?;
            for (path, goals) in
                strategy::to_each(problem, &places, deadline)?.into_iter().zip(&places)
            {
                let route = path.map(|path| self.finish(&problem.with_goals(goals), query, path));
                row.push(route.transpose()?.map(keep));
            }
            Ok(row)
        })
    }
}

/// The cells of the place with this number.
fn place<'a>(cells: &'a [Cell], ends: &[usize], number: usize) -> &'a [Cell] {
    &cells[number.checked_sub(1).map_or(0, |before| ends[before])..ends[number]]
}

/// The ends of so many places of one cell each.
pub(super) fn one_each(count: usize) -> Result<Vec<usize>, Error> {
    Ok(memory::collect(1..count + 1)?)
}
