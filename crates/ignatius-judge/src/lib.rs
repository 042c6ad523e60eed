//! The contest side of Ignatius: answers, verdicts, test data and stress runs, returned as data.
//!
//! This crate is internal to the `ignatius` command, and may change in any release.

mod check;
mod generate;
mod input;
mod problems;
#[cfg(not(target_family = "wasm"))]
pub mod stress;
mod validate;
mod view;

use std::ops::RangeInclusive;

use check::{Fault, Output};
pub use check::{Outcome, Trail, Verdict, forgiven};
use generate::Dice;
pub use generate::Kind;
use ignatius::{Grid, Message, Planner, Query, Rules};
pub use ignatius_maps::Error;
pub use ignatius_maps::internal::contest::Maze;
use ignatius_maps::internal::contest::{Cases, Framing, Syntax};
use ignatius_maps::{Format, Map};
pub use problems::PROBLEMS;
pub use view::View;

/// All that is particular to one problem.
pub struct Problem {
    /// What the command calls it.
    pub name: &'static str,
    /// The kinds of test case, each aimed at a mistake.
    pub kinds: &'static [Kind],
    /// The format that reads one of its cases as a map, if its mazes are maps.
    pub format: Option<Format>,
    /// The seconds of CPU time that a right solution in any language has enough with, on one file of a stress run.
    pub seconds: f64,
    syntax: &'static Syntax,
    /// The judge's limits on the rows, and on the columns.
    sides: RangeInclusive<usize>,
    /// The first of the judge's other limits that a maze breaks.
    breach: fn(&Maze) -> Option<&'static str>,
    /// The least time, or the fewest turns, whatever a case's limit is.
    least: fn(&Problem, &Maze) -> Result<Option<u64>, Error>,
    /// Appends the judge's output.
    answer: fn(&Problem, &Maze, &mut Vec<u8>) -> Result<(), Error>,
    /// Reads one case's part of somebody's output, given the least time.
    check: fn(&Maze, Option<u64>, &mut Output) -> Result<(), Fault>,
    /// What a picture shows.
    view: fn(&Problem, &Maze) -> Result<View, Error>,
    /// About how many cells a search of a maze has to visit.
    #[cfg_attr(target_family = "wasm", expect(dead_code))]
    work: fn(&Maze) -> usize,
    /// A maze of the given size, with no aim.
    random: fn(&mut Dice, usize, usize) -> Maze,
    wall: u8,
    /// The symbols that a shrinker may swap, plainest first.
    plain_to_odd: &'static [u8],
    /// Brings a maze that was cut out of another back within the limits, if it can.
    #[cfg_attr(target_family = "wasm", expect(dead_code))]
    mend: fn(cut: &mut Maze, whole: &Maze),
}

impl Problem {
    /// Reads a file case by case.
    pub fn cases<'a>(&self, input: impl std::io::Read + 'a) -> Cases<'a> {
        Cases::new(input, self.syntax)
    }

    /// Whether a file holds just one case.
    pub fn has_one_case(&self) -> bool {
        self.syntax.framing == Framing::One
    }

    /// A case in the engine's terms, where it needs no translation.
    #[inline(always)]
    fn plan(&self, maze: &Maze) -> Result<(Planner, Query), ignatius::Error> {
        let [mut starts, mut goals] = self.syntax.ends(maze);
        let (Some(start), Some(goal)) = (starts.next(), goals.next()) else {
            return no_way();
        };
        let mut query = Query::new(start, goal);
        if starts.next().is_some() || goals.next().is_some() {
            let [starts, goals] = self.syntax.ends(maze);
            query = query.starts(starts).goals(goals);
        }
        Ok((self.syntax.planner(maze)?, query))
    }

    /// Appends the judge's output for one case.
    pub fn answer(&self, maze: &Maze, output: &mut Vec<u8>) -> Result<(), Error> {
        (self.answer)(self, maze, output)
    }

    fn least(&self, maze: &Maze) -> Result<Option<u64>, Error> {
        (self.least)(self, maze)
    }

    /// For a problem that needs no translation.
    #[inline(always)]
    fn plain_least(&self, maze: &Maze) -> Result<Option<u64>, Error> {
        let (planner, query) = self.plan(maze)?;
        Ok(planner.route_cost(&query)?.map(|cost| cost as u64))
    }

    /// The cost of a case's cheapest route, if that is at most `max_cost`.
    fn translated_least(&self, maze: &Maze, max_cost: f64) -> Result<Option<u64>, Error> {
        let (planner, query) = planned(&self.syntax.map(maze)?)?;
        Ok(planner.route_cost(&query.max_cost(max_cost))?.map(|cost| cost as u64))
    }
}

fn planned(map: &Map) -> Result<(Planner, Query), ignatius::Error> {
    if map.starts.is_empty() || map.goals.is_empty() {
        return no_way();
    }
    let query =
        Query::default().starts(map.starts.iter().copied()).goals(map.goals.iter().copied());
    Ok((Planner::new(map.grid.clone(), map.rules.clone())?, query))
}

/// With an end missing there is no way. A planner wants both, so it gets a wall.
fn no_way() -> Result<(Planner, Query), ignatius::Error> {
    Ok((Planner::new(Grid::from_u8(1, 1, &[0])?, Rules::new())?, Query::new((0, 0), (0, 0))))
}

/// "1 case", "2 cases".
pub fn cases(count: usize) -> Message {
    if count == 1 { "1 case".into() } else { ignatius::message!("{count} cases", count) }
}

fn push_number(output: &mut Vec<u8>, number: impl itoa::Integer) {
    output.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}
