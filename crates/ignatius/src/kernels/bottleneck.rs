//! The least range that gets through a network, whatever the cost.
//!
//! Edges are taken in order of what a leg has used at their end, so the range grows only when no
//! edge is left within it, as in Prim's algorithm. A state needs only its least use so far, since
//! every way that has been taken to it is within the present range.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::network::{Network, State};
use crate::frontier::{MemoryLimit, Watch};
use crate::model::{Budget, Error, memory};

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Arrival {
    /// The bits of what is used, which sort as it does.
    used: Reverse<u64>,
    made: u32,
    place: u32,
    refills: bool,
}

/// For a traveller that starts full. `None` if the budget's limit is too little.
pub(crate) fn least_range(
    network: &mut dyn Network,
    budget: &Budget,
    memory_limit: MemoryLimit,
    watch: &Watch,
) -> Result<Option<f64>, Error> {
    let State { place, made } = State::SOURCE;
    let mut waiting = BinaryHeap::from([Arrival { used: Reverse(0), made, place, refills: false }]);
    let mut least_used = FxHashMap::<State, f64>::default();
    let (mut range, mut edges, mut turn) = (0.0_f64, Vec::new(), 0_usize);
    while let Some(Arrival { used: Reverse(used), made, place, refills }) = waiting.pop() {
        let (state, used) = (State { place, made }, f64::from_bits(used));
        range = range.max(used);
        if state == State::SINK {
            return Ok(Some(range));
        }
        let improves = |least_used: &FxHashMap<State, f64>, state, used: f64| {
            least_used.get(&state).is_none_or(|&least| used < least * budget.margin())
        };
        let used = if refills { 0.0 } else { used };
        if !improves(&least_used, state, used) {
            continue;
        }
        turn += 1;
        if turn.is_multiple_of(256) {
            watch.check()?;
            let table = 2 * least_used.capacity() * size_of::<(State, f64)>();
            memory_limit.check(table + waiting.capacity() * size_of::<Arrival>())?;
        }
        memory::reserve(&mut least_used, 1)?;
        least_used.insert(state, used);

        edges.clear();
        network.edges(state, &mut edges)?;
        memory::reserve(&mut waiting, edges.len())?;
        for edge in &edges {
            let (State { place, made }, used) = (edge.to, used + edge.drain);
            let after = if edge.refills { 0.0 } else { used };
            if used <= budget.limit && improves(&least_used, edge.to, after) {
                let used = Reverse(used.to_bits());
                waiting.push(Arrival { used, made, place, refills: edge.refills });
            }
        }
    }
    Ok(None)
}
