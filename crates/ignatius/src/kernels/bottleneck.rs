//! The least range that gets through a network, whatever the cost.
//!
//! The range grows only when no edge is left within it, as in Prim's algorithm. Of those within it, the
//! one with the most vias made goes first, so a trip that the range allows is soon found.
//!
//! A state needs only its least use so far, since
//! every way that has been taken to it is within the present range.

use std::cmp::Reverse;
use std::collections::binary_heap::{BinaryHeap, PeekMut};

use rustc_hash::FxHashMap;

use super::network::{Network, State};
use crate::frontier::{MemoryLimit, Watch};
use crate::model::{Budget, Error, Made, memory};

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Arrival {
    /// The bits of what is used, which sort as it does.
    used: Reverse<u64>,
    made: u32,
    place: u32,
    refills: bool,
}

/// The least range that has a route, or `at_least` if that is more. `None` if the budget's limit is too
/// little.
pub(crate) fn least_range(
    network: &mut dyn Network,
    budget: &Budget,
    at_least: f64,
    memory_limit: MemoryLimit,
    watch: &Watch,
) -> Result<Option<f64>, Error> {
    let State { place, made } = State::SOURCE;
    let used = Reverse(budget.used_at_start().to_bits());
    let mut waiting = BinaryHeap::from([Arrival { used, made, place, refills: false }]);
    let mut within_range = BinaryHeap::new();
    let mut least_used = FxHashMap::<State, f64>::default();
    // The vias that were made by those who have refilled at each place.
    let mut refilled = FxHashMap::<u32, Vec<Made>>::default();
    let mut range = at_least;
    let mut edges = Vec::new();
    let mut turn = 0_usize;
    loop {
        while let Some(next) = waiting.peek_mut()
            && (within_range.is_empty() || f64::from_bits(next.used.0) <= range)
        {
            let next = PeekMut::pop(next);
            range = range.max(f64::from_bits(next.used.0));
            let progress = if next.place == State::SINK.place {
                u32::MAX
            } else {
                network.vias().count(next.made)
            };
            memory::reserve(&mut within_range, 1)?;
            within_range.push((progress, next));
        }
        let Some((_, Arrival { used: Reverse(used), made, place, refills })) = within_range.pop()
        else {
            return Ok(None);
        };
        let (state, used) = (State { place, made }, f64::from_bits(used));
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
        if refills {
            // Whoever has refilled here with these vias and more can go wherever this one can.
            let vias = network.vias();
            memory::reserve(&mut refilled, 1)?;
            let before = refilled.entry(place).or_default();
            if before.iter().any(|&other| vias.includes(other, made)) {
                continue;
            }
            before.retain(|&other| !vias.includes(made, other));
            memory::push(before, made)?;
        }
        turn += 1;
        if turn.is_multiple_of(256) {
            watch.check()?;
            let table = 2 * least_used.capacity() * size_of::<(State, f64)>();
            memory_limit.check(
                table + (waiting.capacity() + within_range.capacity()) * size_of::<Arrival>(),
            )?;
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
}
