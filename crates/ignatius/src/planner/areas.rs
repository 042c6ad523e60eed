//! Questions about every cell at once.

use super::{Allocation, Field, Flow, Planner, Query, Reach, ReachClass, Uses};
use crate::model::{Budget, Cell, Error, memory};
use crate::solve::deadline::Deadline;
use crate::solve::strategy::anytime::{Costs, field_by};
use crate::solve::{Problem, homing, plain, range, strategy};

impl Planner {
    /// The least cost from a start to each cell, within the budget if there is one.
    ///
    /// ```
    /// use ignatius::{Grid, Planner, Query, Rules};
    ///
    /// let planner = Planner::new(Grid::from_u8(1, 4, &[1, 2, 3, 4])?, Rules::new())?;
    /// let one_turn = planner.field(&Query::default().starts([(0, 0)]).max_cost(5.0))?;
    /// assert_eq!(one_turn.as_slice(), [0.0, 2.0, 5.0, f64::INFINITY]);
    /// # Ok::<(), ignatius::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`route`](Self::route), except that no goal is needed and ending safe is refused.
    pub fn field(&self, query: &Query) -> Result<Field, Error> {
        self.ask("a field", query, Uses::Starts, |problem| fill(problem, query))
    }

    /// The least cost from each cell to a goal. Any number of units can walk down one such field.
    ///
    /// ```
    /// use ignatius::{Grid, Planner, Query, Rules};
    ///
    /// let planner = Planner::new(Grid::from_u8(1, 4, &[1, 2, 3, 4])?, Rules::new())?;
    /// let to_exit = planner.field_to(&Query::default().goals([(0, 3)]))?;
    /// assert_eq!(to_exit[(0, 1)], 7.0);
    /// # Ok::<(), ignatius::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`route`](Self::route), except that no start is needed. A budget is refused, since
    /// the cost from a cell would depend on what is left there.
    pub fn field_to(&self, query: &Query) -> Result<Field, Error> {
        self.ask_from("a field", query, Uses::Goals, |problem| fill(problem, query))
    }

    /// For each cell, the next one of a cheapest route to a goal. Following them always ends on a goal, so any
    /// number of units can share one search.
    ///
    /// ```
    /// use ignatius::{Grid, Planner, Query, Rules};
    ///
    /// let planner = Planner::new(Grid::from_u8(2, 2, &[1, 9, 1, 1])?, Rules::new())?;
    /// let flow = planner.flow(&Query::default().goals([(1, 1)]))?;
    /// let way = Vec::from_iter(std::iter::successors(Some((0, 0)), |&cell| flow.next(cell)));
    /// assert_eq!(way, [(0, 0), (1, 0), (1, 1)]);
    /// # Ok::<(), ignatius::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`field_to`](Self::field_to), or under a rule of turns.
    pub fn flow(&self, query: &Query) -> Result<Flow, Error> {
        if self.model.turning.is_some() {
            return Err(Error::Query {
                cause: "where turns count, the next cell depends on the last: lift the turn cost and the max turn",
            });
        }
        self.ask_from("a flow", query, Uses::Goals, |problem| {
            Ok(Flow { cols: self.grid.layers.layout.cols, values: plain::flow(problem)? })
        })
    }

    /// Lets `read` have [`field`](Self::field), or with `to_goals` [`field_to`](Self::field_to), a cell
    /// at a time. With no budget, that saves 8 bytes a cell.
    #[doc(hidden)]
    pub fn read_field<T>(
        &self,
        query: &Query,
        to_goals: bool,
        read: impl FnOnce(&dyn Fn(Cell) -> f64) -> T,
    ) -> Result<T, Error> {
        self.ask_from(
            "a field",
            query,
            if to_goals { Uses::Goals } else { Uses::Starts },
            |problem| match problem.budget {
                Some(_) => fill(problem, query).map(|field| read(&|cell| field[cell])),
                None => plain::read_field(problem, read),
            },
        )
    }

    /// Which start each cell's cheapest route comes from. A tie may go to any, the same each time.
    ///
    /// ```
    /// use ignatius::{Grid, Planner, Query, Rules};
    ///
    /// let planner = Planner::new(Grid::from_u8(1, 6, &[1, 1, 1, 1, 0, 1])?, Rules::new())?;
    /// let depots = Query::default().starts([(0, 3), (0, 0)]);
    /// assert_eq!(planner.allocation(&depots)?.as_slice(), [1, 1, 0, 0, -1, -1]);
    /// # Ok::<(), ignatius::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`field`](Self::field), and a budget is refused.
    pub fn allocation(&self, query: &Query) -> Result<Allocation, Error> {
        self.allocate(query, Uses::Starts, &query.starts)
    }

    /// Which goal each cell's cheapest route leads to.
    ///
    /// # Errors
    /// As for [`field_to`](Self::field_to).
    pub fn allocation_to(&self, query: &Query) -> Result<Allocation, Error> {
        self.allocate(query, Uses::Goals, &query.goals)
    }

    fn allocate(&self, query: &Query, uses: Uses, ends: &[Cell]) -> Result<Allocation, Error> {
        if self.rules.capacity.is_some() {
            return Err(Error::Query {
                cause: "an allocation is for travellers with no budget: lift the capacity",
            });
        }
        self.ask_from("an allocation", query, uses, |problem| {
            let (snapper, mut owners) = (self.snapper_of(problem), Vec::new());
            if uses == Uses::Goals && query.within > 0.0 {
                for (number, goal) in (0..).zip(ends.chunks(1)) {
                    snapper
                        .goals(goal, query)?
                        .into_iter()
                        .try_for_each(|at| memory::push(&mut owners, (at, number)))?;
                }
            } else {
                let snap = if uses == Uses::Starts { query.snap_of_starts() } else { query.snap };
                for (number, cell) in (0..).zip(snapper.snap(ends, snap)?) {
                    cell.and_then(|cell| self.grid.index(cell))
                        .map_or(Ok(()), |at| memory::push(&mut owners, (at, number)))?;
                }
            }
            // Backward, so that of several on one cell the first is written last.
            let owners = owners.into_iter().rev();
            Ok(Allocation {
                cols: self.grid.layers.layout.cols,
                values: plain::allocation(problem, owners)?,
            })
        })
    }

    /// Hands `answer` a problem that starts from the ends in use.
    fn ask_from<T>(
        &self,
        what: &'static str,
        query: &Query,
        uses: Uses,
        answer: impl FnOnce(&Problem) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if uses == Uses::Starts {
            return self.ask(what, query, uses, answer);
        } else if self.rules.capacity.is_some() {
            return Err(Error::Query {
                cause: "under a budget, the cost to a goal depends on what is left: lift the capacity",
            });
        }
        self.ask(what, query, uses, |problem| {
            answer(&Problem { trip: problem.trip.reversed(), ..*problem })
        })
    }

    /// Which cells a start reaches, and from which of them a station can still be reached.
    /// A query that ends safe has a route to exactly the [safe](ReachClass::Safe) cells.
    ///
    /// ```
    /// use ignatius::ReachClass::{Safe, Stranded, Unreachable};
    /// use ignatius::{Grid, Planner, Query, Rules};
    ///
    /// let grid = Grid::from_u8(1, 4, &[1; 4])?.with_stations([(0, 0)])?;
    /// let planner = Planner::new(grid, Rules::new().capacity(2.0))?;
    /// let reach = planner.reach(&Query::default().starts([(0, 0)]))?;
    /// assert_eq!(reach.as_slice(), [Safe, Safe, Stranded, Unreachable]);
    /// # Ok::<(), ignatius::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`route`](Self::route), except that no goal is needed and a budget is.
    pub fn reach(&self, query: &Query) -> Result<Reach, Error> {
        if query.max_cost.is_some() {
            return Err(Error::Query {
                cause: "a max cost is for routes and fields: a reach counts no costs",
            });
        }
        self.ask("a reach", query, Uses::Starts, |problem| {
            let budget = problem.budget.as_ref().ok_or(Error::NeedsCapacity { what: "reach" })?;
            let layout = problem.trip.board.layout;
            let mut values = homing::at_reserve_or_above(problem, budget, classes)?;
            if budget.is_below_reserve() {
                let all_that_is_left = budget.with_range(budget.initial);
                let needed = range::drains_to_stations(problem.trip, &all_that_is_left)?;
                for &start in problem.trip.starts {
                    let is_safe = needed.amount(start) <= all_that_is_left.limit;
                    let class = if is_safe { ReachClass::Safe } else { ReachClass::Stranded };
                    values[layout.unpadded(start)] = values[layout.unpadded(start)].max(class);
                }
            }
            Ok(Reach { cols: layout.cols, values })
        })
    }
}

fn classes(problem: &Problem, budget: &Budget) -> Result<Vec<ReachClass>, Error> {
    let used = range::least_uses(problem.trip, budget)?;
    let needed = range::drains_to_stations(problem.trip, budget)?;
    let numbers = problem.trip.by_rows(|row, numbers: &mut [u8]| {
        let [mut uses, mut needs] = [(); 2].map(|()| vec![0.0; numbers.len()]);
        used.read_row(row, &mut uses);
        needed.read_row(row, &mut needs);
        for ((number, used), needed) in numbers.iter_mut().zip(uses).zip(needs) {
            *number = u8::from(used <= budget.limit) + u8::from(used + needed <= budget.limit);
        }
    })?;
    let classes = [ReachClass::Unreachable, ReachClass::Stranded, ReachClass::Safe];
    Ok(numbers.into_iter().map(|number| classes[usize::from(number)]).collect())
}

fn fill(problem: &Problem, query: &Query) -> Result<Field, Error> {
    if problem.end_safe {
        return Err(Error::Query { cause: "a field cannot end safe: ask for the reach instead" });
    }
    let layout = problem.trip.board.layout;
    let mut field = Field { cols: layout.cols, values: Vec::new(), lower_bounds: None };
    if let Some(allowance) = query.deadline {
        let Costs { costs, lower_bounds } = field_by(problem, &Deadline::new(allowance))?;
        (field.values, field.lower_bounds) = (costs, Some(lower_bounds));
    } else if problem.budget.is_none() {
        field.values = plain::field(problem)?;
    } else {
        field.values = problem.trip.watch.filled(f64::INFINITY, layout.cells())?;
        strategy::field(problem, |first, costs| {
            for (value, &cost) in field.values[layout.unpadded(first)..].iter_mut().zip(costs) {
                *value = if cost < *value { cost } else { *value };
            }
        })?;
    }
    // A start counts even from below the reserve.
    for values in [&mut field.values].into_iter().chain(&mut field.lower_bounds) {
        problem.trip.starts.iter().for_each(|&start| values[layout.unpadded(start)] = 0.0);
    }
    Ok(field)
}
