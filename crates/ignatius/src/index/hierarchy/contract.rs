//! Contracting one block of a graph. A node is taken out by joining its neighbours with shortcuts,
//! wherever no other way between them is as light. Weights among the nodes that stay are unchanged.

use fearless_simd::{Level, Simd, dispatch};
use smallvec::SmallVec;

use super::order::Order;
use super::way::{Way, Ways};
use super::witness::Witnesses;
use super::{Arc, BACKWARD, FORWARD, HEAVIEST, Lists};
use crate::frontier::Watch;
use crate::model::{Error, OutOfMemory, memory};

/// The weight of an edge in a direction in which it cannot be taken.
pub(super) const NO_EDGE: u32 = i32::MAX as u32;

/// Both its ends have it, each with the direction away from itself first.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub to: u32,
    pub weights: [u32; 2],
    pub ways: [Way; 2],
}

pub(super) type Edges = SmallVec<[Edge; 8]>;

/// A block's nodes, which its edges name by their places in it.
pub(super) struct Block {
    pub edges: Vec<Edges>,
    /// The nodes that have edges to other blocks too, and so must stay.
    pub is_pinned: Vec<bool>,
    /// How long a climb can lead to each node.
    pub depths: Vec<u16>,
    /// The nodes taken out, in order, and the arcs that each had then.
    pub taken: Vec<u32>,
    pub arcs: [Lists<Arc>; 2],
    pub ways: Ways,
}

/// Which nodes may be taken out.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    /// One with more would add too many shortcuts. A witness search has a lane for each.
    pub most_edges: usize,
    /// Whether they must be [low](super::Hierarchy).
    pub only_low: bool,
}

impl Edge {
    /// In one direction, if it can be taken so.
    pub fn arc(&self, direction: usize) -> Option<Arc> {
        let (weight, way) = (self.weights[direction], self.ways[direction]);
        (weight < NO_EDGE).then_some(Arc { to: self.to, weight, way })
    }

    fn turned(self, to: u32) -> Self {
        let Self { weights: [forth, back], ways: [there, home], .. } = self;
        Self { to, weights: [back, forth], ways: [home, there] }
    }
}

impl Block {
    pub fn with_room(nodes: usize) -> Result<Self, OutOfMemory> {
        Ok(Self {
            edges: memory::with_room(nodes)?,
            is_pinned: memory::with_room(nodes)?,
            depths: memory::with_room(nodes)?,
            taken: memory::with_room(nodes)?,
            arcs: [Lists::with_room(nodes, 4 * nodes)?, Lists::with_room(nodes, 4 * nodes)?],
            ways: Ways::default(),
        })
    }

    pub fn contract(&mut self, limits: Limits, watch: &Watch) -> Result<(), Error> {
        dispatch!(Level::new(), simd => self.contract_with(simd, limits, watch))
    }

    #[inline(always)]
    fn contract_with<S: Simd>(
        &mut self,
        simd: S,
        limits: Limits,
        watch: &Watch,
    ) -> Result<(), Error> {
        let nodes = self.edges.len();
        let (mut order, mut witnesses) =
            (Order::new(nodes)?, Witnesses::new(memory::zeroed(nodes)?));
        // Few edges first, and not where many neighbours have gone already, which keeps climbs short.
        let rank = |block: &Self, node: usize| {
            2 * block.edges[node].len() + usize::from(block.depths[node])
        };
        for node in (0..nodes).filter(|&node| !self.is_pinned[node]) {
            order.offer(node, rank(self, node))?;
        }
        while let Some(node) = order.take(|node| rank(self, node))? {
            if !self.may_go(node, limits) {
                continue;
            } else if self.taken.len().is_multiple_of(256) {
                watch.check()?;
            }
            let mut edges = std::mem::take(&mut self.edges[node]);
            witnesses.search(simd, &self.edges, node as u32, &edges);
            self.take_out(node as u32, &mut edges, &witnesses)?;
            for other in edges.iter().map(|edge| edge.to as usize) {
                self.depths[other] = self.depths[other].max(self.depths[node].saturating_add(1));
                if !self.is_pinned[other] && self.edges[other].len() <= limits.most_edges {
                    order.offer(other, rank(self, other))?;
                }
            }
        }
        Ok(())
    }

    fn may_go(&self, node: usize, limits: Limits) -> bool {
        let fits = |arc: Arc| arc.weight < HEAVIEST / 2 && (arc.way.is_short() || !limits.only_low);
        let edges = &self.edges[node];
        edges.len() <= limits.most_edges
            && edges.iter().all(|edge| {
                [FORWARD, BACKWARD].iter().all(|&direction| edge.arc(direction).is_none_or(fits))
            })
    }

    #[inline(always)]
    fn take_out(
        &mut self,
        node: u32,
        edges: &mut [Edge],
        witnesses: &Witnesses,
    ) -> Result<(), OutOfMemory> {
        bar_needless(edges, witnesses);
        for direction in [FORWARD, BACKWARD] {
            self.arcs[direction].push(edges.iter().filter_map(|edge| edge.arc(direction)))?;
        }
        self.taken.push(node);
        self.detach(node, edges, witnesses);
        self.add_shortcuts(edges, witnesses)
    }

    /// Drops the neighbours' edges to a node, and those among them that a witness beats.
    #[inline(always)]
    fn detach(&mut self, node: u32, edges: &[Edge], witnesses: &Witnesses) {
        for (one, edge) in edges.iter().enumerate() {
            self.edges[edge.to as usize].retain(|edge| {
                if let Some(other) = witnesses.place_of(edge.to) {
                    let least = [witnesses.weight(one, other), witnesses.weight(other, one)];
                    for (weight, least) in edge.weights.iter_mut().zip(least) {
                        *weight = if least < *weight { NO_EDGE } else { *weight };
                    }
                }
                edge.to != node && edge.weights != [NO_EDGE; 2]
            });
        }
    }

    #[inline(always)]
    fn add_shortcuts(&mut self, edges: &[Edge], witnesses: &Witnesses) -> Result<(), OutOfMemory> {
        for (one, first) in edges.iter().enumerate() {
            for (other, second) in edges[..one].iter().enumerate() {
                let forth = first.weights[BACKWARD] + second.weights[FORWARD];
                let back = second.weights[BACKWARD] + first.weights[FORWARD];
                let needed =
                    [forth < witnesses.weight(one, other), back < witnesses.weight(other, one)];
                if needed[FORWARD] | needed[BACKWARD] {
                    let mut shortcut =
                        Edge { to: second.to, weights: [NO_EDGE; 2], ways: first.ways };
                    if needed[FORWARD] {
                        shortcut.weights[FORWARD] = forth;
                        shortcut.ways[FORWARD] =
                            self.ways.join(first.ways[BACKWARD], second.ways[FORWARD])?;
                    }
                    if needed[BACKWARD] {
                        shortcut.weights[BACKWARD] = back;
                        shortcut.ways[BACKWARD] =
                            self.ways.join(second.ways[BACKWARD], first.ways[FORWARD])?;
                    }
                    self.add(first.to, shortcut)?;
                    self.add(second.to, shortcut.turned(first.to))?;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn add(&mut self, from: u32, new: Edge) -> Result<(), OutOfMemory> {
        let edges = &mut self.edges[from as usize];
        if let Some(old) = edges.iter_mut().find(|old| old.to == new.to) {
            for direction in [FORWARD, BACKWARD] {
                if new.weights[direction] < old.weights[direction] {
                    old.weights[direction] = new.weights[direction];
                    old.ways[direction] = new.ways[direction];
                }
            }
        } else {
            push_edge(edges, new)?;
        }
        Ok(())
    }
}

/// Bars each of a node's edges where a way through another neighbour is as light.
#[inline(always)]
fn bar_needless(edges: &mut [Edge], witnesses: &Witnesses) {
    for one in 0..edges.len() {
        let [mut out, mut back] = [NO_EDGE; 2];
        for (other, edge) in edges.iter().enumerate().filter(|&(other, _)| other != one) {
            out = out.min(edge.weights[FORWARD] + witnesses.weight(other, one));
            back = back.min(witnesses.weight(one, other) + edge.weights[BACKWARD]);
        }
        for (weight, round) in edges[one].weights.iter_mut().zip([out, back]) {
            *weight = if round <= *weight { NO_EDGE } else { *weight };
        }
    }
}

#[inline(always)]
pub(super) fn push_edge(edges: &mut Edges, edge: Edge) -> Result<(), OutOfMemory> {
    if edges.len() == edges.capacity() {
        // Doubling would waste much of a block's memory.
        let more = edges.len() / 2;
        edges.try_reserve_exact(more).map_err(|_| OutOfMemory::of::<Edge>(3 * more))?;
    }
    edges.push(edge);
    Ok(())
}
