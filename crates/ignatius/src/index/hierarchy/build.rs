//! Contracting a whole graph, in rounds. Each round cuts what is left into square blocks, larger than the
//! last, which are contracted apart and on all cores. Until the end, a node is named by its cell.

use std::ops::Range;

use super::base::Base;
use super::contract::{Block, Edge, Edges, Limits, push_edge};
use super::potentials::Potentials;
use super::way::Ways;
use super::{Arc, BACKWARD, FORWARD, Hierarchy, Lists, witness};
use crate::frontier::cores;
use crate::index::Progress;
use crate::kernels::Trip;
use crate::model::{Error, Index, OutOfMemory, memory};

/// The sides of the blocks in the first two rounds, and about how many nodes a block has in the third.
const SMALL_SIDE: usize = 48;
const LARGE_SIDE: usize = 5 * SMALL_SIDE;
const LAST_BLOCK_NODES: usize = 6000;

const LIMITS: [Limits; 3] = [
    Limits { most_edges: 12, only_low: true },
    Limits { most_edges: 14, only_low: false },
    Limits { most_edges: witness::LANES, only_low: false },
];

/// If the first round leaves more edges for each cell, as on smooth ground, or the second for each node, as
/// where walls run aslant through wide spaces, then a hierarchy would be large and slow.
const MOST_EDGES_A_CELL: f64 = 1.1;
const MOST_EDGES_A_NODE: usize = 24;

/// On even ground, jump points are quicker than a hierarchy that is so much core.
const LEAST_TAKEN_A_CORE_NODE: usize = 4;

/// The nodes that a round leaves, with their edges end to end.
#[derive(Default)]
struct Rest {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
}

struct Node {
    cell: u32,
    depth: u16,
    edges: Range<u32>,
}

/// A node's edge to another block, with the node's place in its own.
type Outward = (u32, Edge);

/// Until the end, a node's entry in `node_of` is its place in its block.
struct Builder<'a> {
    trip: &'a Trip<'a>,
    hierarchy: Hierarchy,
    /// Of the nodes taken out that are not low, in order.
    high_cells: Vec<u32>,
}

/// Also returns the cells of the core. The hierarchy has no potentials yet.
pub(super) fn contract_all(
    trip: &Trip,
    base: Base,
    progress: &Progress,
) -> Result<Option<(Hierarchy, Vec<u32>)>, Error> {
    let (layout, mut builder) = (trip.board.layout, Builder::new(trip, base)?);
    let (mut first, mut second) = (Rest::default(), Rest::default());
    memory::reserve(&mut second.edges, layout.cells() / 2)?;
    let mut edges_left = 0;
    // The first two rounds go a band of rows at a time, so that little waits between them.
    for top in (0..layout.rows).step_by(SMALL_SIDE) {
        let (band, before) = (top..layout.rows.min(top + SMALL_SIDE), first.edges.len());
        builder.contract(
            &builder.base_nodes(band.clone())?,
            None,
            SMALL_SIDE,
            LIMITS[0],
            &mut first,
        )?;
        edges_left += first.edges.len() - before;
        // The first bands may be worse than the others.
        let cells = layout.rows.min(band.end + layout.rows / 8) * layout.cols;
        if edges_left as f64 > MOST_EDGES_A_CELL * cells as f64 {
            return Ok(None);
        } else if band.end.is_multiple_of(LARGE_SIDE) || band.end == layout.rows {
            builder.go_on(&mut first, LARGE_SIDE, LIMITS[1], &mut second)?;
        }
        progress.add(0.8 * band.len() as f64 / layout.rows as f64);
    }
    if second.edges.len() > MOST_EDGES_A_NODE * second.nodes.len() {
        return Ok(None);
    }
    let side =
        (layout.cells() / second.nodes.len().max(1)).saturating_mul(LAST_BLOCK_NODES).isqrt();
    builder.go_on(&mut second, side, LIMITS[2], &mut first)?;
    progress.add(0.1);
    let has_subgoals = builder.hierarchy.base.subgoals.is_some();
    if has_subgoals && builder.hierarchy.nodes() < LEAST_TAKEN_A_CORE_NODE * first.nodes.len() {
        return Ok(None);
    }
    builder.finish(&first).map(Some)
}

impl<'a> Builder<'a> {
    fn new(trip: &'a Trip<'a>, base: Base) -> Result<Self, OutOfMemory> {
        let cells = trip.board.layout.cells();
        let low = if base.subgoals.is_some() { cells / 3 } else { cells };
        let hierarchy = Hierarchy {
            base,
            node_of: memory::zeroed(trip.board.layout.len())?,
            low_cells: memory::with_room(low)?,
            low_arcs: [Lists::with_room(low, 4 * low)?, Lists::with_room(low, 4 * low)?],
            arcs: [Lists::with_room(0, cells)?, Lists::with_room(0, cells)?],
            first_of_core: 0,
            ways: Ways::with_room(cells)?,
            potentials: Potentials::default(),
            climb: 0.0,
        };
        Ok(Self { trip, hierarchy, high_cells: Vec::new() })
    }

    /// The base graph's nodes in a band of rows, block by block.
    fn base_nodes(&self, band: Range<usize>) -> Result<Vec<Node>, OutOfMemory> {
        let (layout, mut nodes) = (self.trip.board.layout, Vec::new());
        for left in (0..layout.cols).step_by(SMALL_SIDE) {
            for first in band.clone().map(|row| layout.index((row, left))) {
                let cells = first..first + SMALL_SIDE.min(layout.cols - left);
                for at in cells.filter(|&at| self.hierarchy.base.is_node(at)) {
                    memory::push(&mut nodes, Node { cell: at as u32, depth: 0, edges: 0..0 })?;
                }
            }
        }
        Ok(nodes)
    }

    /// Contracts what a round has left, and empties it.
    fn go_on(
        &mut self,
        left: &mut Rest,
        side: usize,
        limits: Limits,
        rest: &mut Rest,
    ) -> Result<(), Error> {
        left.nodes.sort_unstable_by_key(|node| (self.block_of(node, side), node.cell));
        self.contract(&left.nodes, Some(&left.edges), side, limits, rest)?;
        left.nodes.clear();
        left.edges.clear();
        Ok(())
    }

    fn block_of(&self, node: &Node, side: usize) -> (usize, usize) {
        let (row, col) = self.trip.board.layout.cell(node.cell as Index);
        (row / side, col / side)
    }

    /// `nodes` come block by block. With no `edges`, they have those of the base graph.
    fn contract(
        &mut self,
        nodes: &[Node],
        edges: Option<&[Edge]>,
        side: usize,
        limits: Limits,
        rest: &mut Rest,
    ) -> Result<(), Error> {
        let mut blocks = Vec::new();
        for block in nodes.chunk_by(|a, b| self.block_of(a, side) == self.block_of(b, side)) {
            memory::push(&mut blocks, block)?;
        }
        for (node, place) in blocks.iter().flat_map(|block| block.iter().zip(0..)) {
            self.hierarchy.node_of[node.cell as Index] = place;
        }
        // A few at a time, which keeps the peak of memory near the size of the result.
        for few in blocks.chunks(if limits.only_low { 8 } else { 1 } * cores::count()) {
            let contract = |number: usize| {
                let (mut block, outward) = self.block(few[number], edges)?;
                block.contract(limits, self.trip.watch)?;
                Ok((block, outward))
            };
            let contracted = cores::map(few.len(), contract)?;
            for (nodes, (block, outward)) in few.iter().zip(contracted) {
                self.keep(nodes, &block, &outward, limits.only_low, rest)?;
            }
        }
        Ok(())
    }

    fn block(
        &self,
        nodes: &[Node],
        edges: Option<&[Edge]>,
    ) -> Result<(Block, Vec<Outward>), Error> {
        let Hierarchy { base, node_of, ways, .. } = &self.hierarchy;
        let mut block = Block { ways: Ways::after(ways.len()), ..Block::with_room(nodes.len())? };
        let (mut outward, mut room) = (Vec::new(), Ok(()));
        for (node, place) in nodes.iter().zip(0..) {
            if place % 256 == 0 {
                self.trip.watch.check()?;
            }
            let (mut inward, before) = (Edges::new(), outward.len());
            let sort = |edge: Edge| {
                let to = node_of[edge.to as Index];
                if nodes.get(to as usize).is_none_or(|node| node.cell != edge.to) {
                    room = room.and(memory::push(&mut outward, (place, edge)));
                } else {
                    room = room.and(push_edge(&mut inward, Edge { to, ..edge }));
                }
            };
            match edges {
                Some(edges) => node.edges_in(edges).iter().copied().for_each(sort),
                None => base.edges(&self.trip.board, node.cell as Index, sort),
            }
            block.edges.push(inward);
            block.is_pinned.push(outward.len() > before);
            block.depths.push(node.depth);
        }
        room?;
        Ok((block, outward))
    }

    /// Adds a contracted block to the hierarchy, and what is left of it to the `rest`.
    fn keep(
        &mut self,
        nodes: &[Node],
        block: &Block,
        mut outward: &[Outward],
        are_low: bool,
        rest: &mut Rest,
    ) -> Result<(), OutOfMemory> {
        let (hierarchy, cell) = (&mut self.hierarchy, |place: u32| nodes[place as usize].cell);
        let moved = hierarchy.ways.append(&block.ways)?;
        let mut stays = memory::filled(true, nodes.len())?;
        for (turn, &place) in block.taken.iter().enumerate() {
            stays[place as usize] = false;
            let cells = if are_low { &mut hierarchy.low_cells } else { &mut self.high_cells };
            memory::push(cells, cell(place))?;
            for direction in [FORWARD, BACKWARD] {
                let arcs = block.arcs[direction].of(turn).iter();
                if are_low {
                    hierarchy.low_arcs[direction].push(arcs.map(|arc| arc.way))?;
                } else {
                    let renamed = |arc: &Arc| Arc { to: cell(arc.to), way: moved(arc.way), ..*arc };
                    hierarchy.arcs[direction].push(arcs.map(renamed))?;
                }
            }
        }
        for place in (0..nodes.len()).filter(|&place| stays[place]) {
            let own;
            (own, outward) =
                outward.split_at(outward.iter().take_while(|it| it.0 as usize == place).count());
            let first = rest.edges.len() as u32;
            let renamed =
                |edge: &Edge| Edge { to: cell(edge.to), ways: edge.ways.map(&moved), ..*edge };
            memory::reserve(&mut rest.edges, own.len() + block.edges[place].len())?;
            rest.edges.extend(
                own.iter().map(|&(_, edge)| edge).chain(block.edges[place].iter().map(renamed)),
            );
            let (depth, edges) = (block.depths[place], first..rest.edges.len() as u32);
            memory::push(&mut rest.nodes, Node { cell: nodes[place].cell, depth, edges })?;
        }
        Ok(())
    }

    fn finish(self, core: &Rest) -> Result<(Hierarchy, Vec<u32>), Error> {
        let Self { trip, mut hierarchy, high_cells } = self;
        hierarchy.first_of_core = hierarchy.nodes();
        let core_cells = memory::collect(core.nodes.iter().map(|node| node.cell))?;
        for (&cell, node) in
            hierarchy.low_cells.iter().chain(&high_cells).chain(&core_cells).zip(0..)
        {
            trip.watch.check_turn(node as usize)?;
            hierarchy.node_of[cell as Index] = node;
        }
        for node in &core.nodes {
            for direction in [FORWARD, BACKWARD] {
                let edges = node.edges_in(&core.edges).iter();
                hierarchy.arcs[direction].push(edges.filter_map(|edge| edge.arc(direction)))?;
            }
        }
        for (turn, arc) in hierarchy.arcs.iter_mut().flat_map(|arcs| &mut arcs.all).enumerate() {
            trip.watch.check_turn(turn)?;
            arc.to = hierarchy.node_of[arc.to as Index];
        }
        Ok((hierarchy, core_cells))
    }
}

impl Node {
    fn edges_in<'a>(&self, all: &'a [Edge]) -> &'a [Edge] {
        &all[self.edges.start as usize..self.edges.end as usize]
    }
}
