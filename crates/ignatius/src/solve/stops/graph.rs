//! The graph whose nodes are stops and whose edges are segments, as a network for a label search.
//!
//! A leg may cost more than its segments add up to, and the rest is its *surcharge*. That goes on its
//! last edge. So that it falls on no other leg, the vias of such a leg get nodes of their own, which it
//! shares with legs that begin alike.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::stop::{Segment, Stop};
use super::survey::Surveyor;
use crate::frontier::MemoryLimit;
use crate::kernels::network::{Network, State, Transition};
use crate::model::{Error, Index, Move, OutOfMemory, Vias, memory};

pub(super) struct Graph<'a> {
    pub surveyor: Surveyor<'a>,
    /// If set, no route may end at another.
    pub only_goal: Option<Index>,
    /// What the edges leave of the query's limit.
    pub memory_limit: MemoryLimit,
    /// By a state's place.
    nodes: Vec<Node>,
    /// The node of each stop that all legs share.
    shared: FxHashMap<Stop, u32>,
}

struct Node {
    stop: Stop,
    /// Made when a search first leaves the node. Those to vias come first, in the order of their cells.
    edges: Option<Vec<Edge>>,
}

#[derive(Clone, Copy)]
struct Edge {
    segment: Segment,
    node: u32,
    surcharge: f64,
}

impl<'a> Graph<'a> {
    pub fn new(surveyor: Surveyor<'a>) -> Self {
        let memory_limit = surveyor.problem.memory_limit(!surveyor.problem.is_proportional());
        // The second stands for the sink.
        let nodes = Vec::from([(); 2].map(|()| Node { stop: Stop::Starts, edges: None }));
        let shared = FxHashMap::from_iter([(Stop::Starts, State::SOURCE.place)]);
        Self { surveyor, only_goal: None, memory_limit, nodes, shared }
    }

    /// `None` for the sink.
    pub fn stop(&self, state: State) -> Option<Stop> {
        (state != State::SINK).then(|| self.nodes[state.place as usize].stop)
    }

    /// The segments of a leg that a search has taken.
    pub fn segments(&self, leg: &[Stop]) -> impl Iterator<Item = Segment> {
        leg.windows(2).map(|two| {
            let edges = self.edges_of(self.shared[&two[0]]);
            edges[position(edges, two[1]).expect("a leg is made of segments")].segment
        })
    }

    /// Whether a search could take a leg, as far as stops have been surveyed.
    pub fn has(&self, leg: &[Stop]) -> bool {
        let edges = |stop| self.shared.get(stop).map_or(&[][..], |&node| self.edges_of(node));
        leg.windows(2).all(|two| position(edges(&two[0]), two[1]).is_some())
    }

    /// Makes a leg cost this much in all.
    pub fn raise_cost(&mut self, leg: &[Stop], cost: f64) -> Result<(), Error> {
        let surcharge = cost - self.segments(leg).map(|segment| segment.cost).sum::<f64>();
        if surcharge <= 0.0 {
            return Ok(());
        }
        let mut node = self.shared[&leg[0]];
        for &via in &leg[1..leg.len() - 1] {
            if self.edge(node, via).node == self.shared[&via] {
                let edges = memory::collect(self.edges_of(self.shared[&via]).iter().copied())?;
                let own = self.nodes.len() as u32;
                memory::push(&mut self.nodes, Node { stop: via, edges: None })?;
                self.set_edges(own, edges)?;
                self.edge(node, via).node = own;
            }
            node = self.edge(node, via).node;
        }
        self.edge(node, leg[leg.len() - 1]).surcharge = surcharge;
        Ok(())
    }

    fn edges_of(&self, node: u32) -> &[Edge] {
        self.nodes[node as usize].edges.as_deref().unwrap_or_default()
    }

    fn edge(&mut self, from: u32, to: Stop) -> &mut Edge {
        let edges = self.nodes[from as usize].edges.as_deref_mut().unwrap_or_default();
        &mut edges[position(edges, to).expect("a leg is made of segments")]
    }

    fn set_edges(&mut self, node: u32, edges: Vec<Edge>) -> Result<(), Error> {
        self.memory_limit = self.memory_limit.less(size_of_val(&*edges));
        self.nodes[node as usize].edges = Some(edges);
        self.memory_limit.check(0)
    }

    fn shared_node(&mut self, stop: Stop) -> Result<u32, OutOfMemory> {
        memory::reserve(&mut self.shared, 1)?;
        Ok(match self.shared.entry(stop) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(slot) => {
                memory::push(&mut self.nodes, Node { stop, edges: None })?;
                *slot.insert(self.nodes.len() as u32 - 1)
            }
        })
    }

    fn survey(&mut self, node: u32) -> Result<(), Error> {
        self.surveyor.problem.trip.watch.check()?;
        let segments = self.surveyor.segments_from(self.nodes[node as usize].stop)?;
        let mut edges = memory::with_room(segments.len())?;
        for segment in segments {
            edges.push(Edge { segment, node: self.shared_node(segment.to)?, surcharge: 0.0 });
        }
        self.set_edges(node, edges)
    }
}

impl Network for Graph<'_> {
    fn edges(&mut self, from: State, found: &mut Vec<Transition>) -> Result<(), Error> {
        let Surveyor { problem, ends, .. } = self.surveyor;
        let Node { stop, edges } = &self.nodes[from.place as usize];
        if let Stop::AnyGoal | Stop::Goal(_) = stop {
            let charging_time = problem.trip.board.model.charging_time;
            found.extend(ends.last_edge(self.surveyor.end_charge(*stop), charging_time));
            return Ok(());
        } else if edges.is_none() {
            self.survey(from.place)?;
        }
        let edges = self.edges_of(from.place);
        let floor = self.surveyor.floor(self.nodes[from.place as usize].stop);
        let transition = |&Edge { segment, node, surcharge }: &Edge, made| Transition {
            to: State { place: node, made },
            by: Move::NONE,
            cost: segment.cost + surcharge,
            drain: segment.drain + (floor - self.surveyor.floor(segment.to)) + segment.to.drain(),
            refills: matches!(segment.to, Stop::Refill(_)),
        };
        let is_allowed = |edge: &&Edge| match edge.segment.to {
            Stop::Refill(_) => true,
            Stop::Goal(at) if self.only_goal.is_some_and(|only| only != at) => false,
            _ => from.made == problem.vias.all(),
        };
        let (to_vias, others) = split(edges);
        memory::reserve(found, others.len())?;
        found.extend(others.iter().filter(is_allowed).map(|edge| transition(edge, from.made)));
        for (via, made) in problem.vias.next(from.made) {
            let number = position(to_vias, Stop::via(&problem.vias, via));
            found.extend(number.map(|number| transition(&to_vias[number], made)));
        }
        Ok(())
    }

    fn vias(&self) -> Vias<'_> {
        self.surveyor.problem.vias
    }

    fn cell(&self, state: State) -> Option<Index> {
        match self.stop(state)? {
            Stop::Via(at, _) | Stop::Refill(at) => Some(at),
            Stop::Starts | Stop::AnyGoal | Stop::Goal(_) => None,
        }
    }
}

/// The edges to vias, and the others.
fn split(edges: &[Edge]) -> (&[Edge], &[Edge]) {
    edges.split_at(edges.partition_point(|edge| matches!(edge.segment.to, Stop::Via(..))))
}

fn position(edges: &[Edge], to: Stop) -> Option<usize> {
    let (to_vias, others) = split(edges);
    match to {
        Stop::Via(..) => to_vias.binary_search_by_key(&to, |edge| edge.segment.to).ok(),
        _ => Some(to_vias.len() + others.iter().position(|edge| edge.segment.to == to)?),
    }
}
