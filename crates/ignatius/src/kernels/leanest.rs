//! The cheapest of the ways that drain least to a station.
//!
//! A backward wave gives each cell's least drain to a station. A step is *tight* if that falls by just what
//! the step drains, and the ways in question are those of tight steps. This is Dijkstra's algorithm over them.

use super::Trip;
use super::range::DrainWave;
use crate::frontier::{Entry, Frontier, Lease, Ties};
use crate::model::tolerance::TIGHT;
use crate::model::{Budget, Error, Index, Path, Scale, Step, memory};

/// One for each station that is nearest to a start which has one within the `budget`'s limit. A way begins with
/// the cost of refilling what it drains, at `charging_time` a unit.
pub(crate) fn ways_to_stations(
    trip: &Trip,
    budget: &Budget,
    to_stations: &DrainWave,
    charging_time: f64,
) -> Result<Vec<Path>, Error> {
    let (board, mut frontier) = (&trip.board, Lease::<Frontier>::new());
    frontier.reset(board.layout.len(), Scale { exact: false, ..board.scale }, Ties::Newest)?;
    for &start in trip.starts.iter().filter(|&&at| to_stations.amount(at) <= budget.limit) {
        let cost = charging_time * to_stations.amount(start);
        frontier.set_best(start, cost);
        frontier.push(Entry::start(cost, cost, start));
    }
    let mut ways = Vec::new();
    while let Some(entry) = frontier.take(trip.watch)? {
        let at = entry.at as Index;
        if budget.stations.contains(at) {
            memory::push(&mut ways, Path::traced(board, frontier.arrivals(&entry))?)?;
            continue;
        }
        let (parent, mut most) = (frontier.keep(&entry)?, to_stations.amount(at));
        if !budget.exact {
            most = most * (1.0 + TIGHT) + budget.drain_scale.slack();
        }
        let is_tight = |step: Step| board.drain(step) + to_stations.amount(step.to) <= most;
        for step in board.steps(at, is_tight) {
            let cost = entry.value + step.cost;
            if frontier.improves(step.to, cost) {
                frontier.set_best(step.to, cost);
                frontier.push(Entry { parent, by: step.by, ..Entry::start(cost, cost, step.to) });
            }
        }
    }
    Ok(ways)
}
