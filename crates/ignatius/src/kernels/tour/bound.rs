//! A lower bound on every order.
//!
//! A path is a spanning tree, so it costs no less than the least one. A price on each node's edges adds the same
//! to every path, and is moved until that tree is nearly a path. This is from Held and Karp, "The
//! Traveling-Salesman Problem and Minimum Spanning Trees: Part II" (1971).

use super::Table;
use crate::model::Error;
use crate::model::tolerance::ALLOWANCE;

const MOST_ROUNDS: usize = 300;
/// Each round's stride is this share of the one before.
const COOLING: f64 = 0.98;

/// The `table` may hold lower bounds, and some path must cost `known`. It asks whether to go on after each round.
pub(crate) fn least_cost(
    table: &Table,
    known: f64,
    mut goes_on: impl FnMut() -> Result<bool, Error>,
) -> Result<f64, Error> {
    let len = table.len;
    let mut either_way = Table::new(len)?;
    for (at, cost) in either_way.costs.iter_mut().enumerate() {
        *cost = table.get(at / len, at % len).min(table.get(at % len, at / len));
    }
    let (mut prices, mut best, mut stride) = (vec![0.0; len], 0.0_f64, 2.0);
    for _ in 0..MOST_ROUNDS {
        let (cost, mut excess) = least_tree(&either_way, &prices);
        // On a path, each node but the ends has two edges.
        (0..len).for_each(|node| excess[node] -= if node % (len - 1) == 0 { 1.0 } else { 2.0 });
        let bound =
            cost + prices.iter().zip(&excess).map(|(price, more)| price * more).sum::<f64>();
        best = best.max(bound);
        let squares: f64 = excess.iter().map(|more| more * more).sum();
        if squares == 0.0 || bound >= known || !goes_on()? {
            break;
        }
        for (price, more) in prices.iter_mut().zip(excess) {
            *price += stride * (known - bound) * more / squares;
        }
        stride *= COOLING;
    }
    Ok(best * (1.0 - ALLOWANCE))
}

/// Prim's algorithm. Returns the cost of the tree that is least with the prices, and each node's edges in it.
fn least_tree(table: &Table, prices: &[f64]) -> (f64, Vec<f64>) {
    let (mut cost, mut degrees, mut last) = (0.0, vec![0.0; table.len], 0);
    // Each node that is not in the tree, with its lightest edge to one that is.
    let mut outside = Vec::from_iter((1..table.len).map(|node| (node, f64::INFINITY, 0)));
    while !outside.is_empty() {
        let (row, mut lightest) = (table.row(last), (f64::INFINITY, 0));
        for (place, (node, weight, parent)) in outside.iter_mut().enumerate() {
            let through_last = row[*node] + prices[last] + prices[*node];
            if through_last < *weight {
                (*weight, *parent) = (through_last, last);
            }
            if *weight < lightest.0 {
                lightest = (*weight, place);
            }
        }
        let (node, _, parent) = outside.swap_remove(lightest.1);
        cost += table.get(parent, node);
        (degrees[node], degrees[parent], last) = (1.0, degrees[parent] + 1.0, node);
    }
    (cost, degrees)
}
