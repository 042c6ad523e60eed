//! The routes from the same starts to each of many sets of goals.

use super::{anytime, route::route};
use crate::model::{Error, Index, Path, memory};
use crate::solve::deadline::Deadline;
use crate::solve::end_charges::EndCharges;
use crate::solve::plain;
use crate::solve::problem::Problem;

/// The problem's goals are all those of the `places`. One wave finds the cheapest routes with no budget, and only
/// those that the budget does not last for get a search of their own.
pub(crate) fn to_each(
    problem: &Problem,
    places: &[&[Index]],
    deadline: Option<&Deadline>,
) -> Result<Vec<Option<Path>>, Error> {
    if problem.trip.starts.is_empty() || problem.trip.goals.is_empty() {
        return Ok(memory::collect(places.iter().map(|_| None))?);
    }
    let mut paths = plain::paths(problem, places)?;
    let Some(budget) = &problem.budget else { return Ok(paths) };
    let ends = EndCharges::new(problem, budget)?;
    let lasts = |path: &Path| path.lasts(&problem.trip.board, budget, ends.at(path.end()));
    for (path, goals) in paths.iter_mut().zip(places) {
        if path.as_ref().is_some_and(|path| budget.is_below_reserve() || !lasts(path)) {
            let problem = &problem.with_goals(goals);
            *path = deadline.map_or_else(|| route(problem), |it| anytime::route_by(problem, it))?;
        }
    }
    Ok(paths)
}
