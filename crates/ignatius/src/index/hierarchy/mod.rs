//! A contraction hierarchy with landmarks on its core, for 4 or 8 moves on even ground or byte costs.
//! See Geisberger, Sanders, Schultes and Delling, "Contraction Hierarchies: Faster and Simpler
//! Hierarchical Routing in Road Networks" (2008).
//!
//! Most nodes of a [`Base`] graph are contracted away. A cheapest route then climbs from each end to
//! nodes that were taken out later, and crosses the small core in between. Weights are whole, so ties
//! are exact.

mod base;
mod build;
mod climb;
mod contract;
mod order;
mod potentials;
mod search;
mod subgoals;
mod way;
mod witness;

use base::Base;
use climb::Climb;
use potentials::Potentials;
use way::{Way, Ways};

use super::Progress;
use super::regions::Regions;
use crate::kernels::Trip;
use crate::model::{Error, Features, Index, OutOfMemory, memory};

/// No arc weighs this much, so that two can be added in 31 bits.
const HEAVIEST: u32 = 1 << 30;

/// Whatever has a side for each direction has the forward one first.
const FORWARD: usize = 0;
const BACKWARD: usize = 1;

/// Nodes are numbered in the order of their contraction, with the core last. Each has a list of the arcs
/// out of it, and one of those into it. A contracted node has only those with later ones.
pub(crate) struct Hierarchy {
    base: Base,
    /// For the cells that are nodes.
    node_of: Vec<u32>,
    /// The first nodes are *low*: all their arcs are short, so a way alone gives its end and its weight.
    /// That is most nodes, in a third of the memory.
    low_cells: Vec<u32>,
    low_arcs: [Lists<Way>; 2],
    /// From the first node that is not low.
    arcs: [Lists<Arc>; 2],
    first_of_core: usize,
    ways: Ways,
    potentials: Potentials,
    /// How many arcs a climb takes, on average.
    pub climb: f64,
}

#[derive(Clone, Copy)]
struct Arc {
    /// The node at its other end.
    to: u32,
    weight: u32,
    /// In the direction of travel.
    way: Way,
}

/// A list for each node, end to end.
struct Lists<T> {
    first: Vec<u32>,
    all: Vec<T>,
}

/// For a board that differs from the one that it was built on by dearer cells at most.
pub(crate) fn handles(features: Features) -> bool {
    let handled = Features::DIAGONALS
        | Features::CUT_CORNERS
        | Features::LONG_DIAGONALS
        | Features::SCALED
        | Features::VARIED
        | Features::WIDE_COSTS
        | Features::MEAN
        | Features::VANISHING;
    handled.contains(features)
}

impl Hierarchy {
    /// `None` if the board has no base graph, or contracts too little for a hierarchy to pay.
    pub(super) fn new(
        trip: &Trip,
        regions: &Regions,
        progress: &Progress,
    ) -> Result<Option<Self>, Error> {
        let Some(base) = Base::new(trip)? else { return Ok(None) };
        let Some((mut hierarchy, core)) = build::contract_all(trip, base, progress)? else {
            return Ok(None);
        };
        hierarchy.potentials = Potentials::new(&hierarchy, &core, trip, regions)?;
        hierarchy.climb = hierarchy.measure_climbs(trip)?;
        Ok(Some(hierarchy))
    }

    fn measure_climbs(&self, trip: &Trip) -> Result<f64, Error> {
        const SAMPLE: usize = 32;
        let (mut climb, mut arcs) = (Climb::default(), 0_u32);
        for end in trip.board.scattered().take(SAMPLE) {
            climb.run(self, &[end], FORWARD, trip.watch)?;
            for &node in climb.reached.iter().filter(|&&node| (node as usize) < self.first_of_core)
            {
                self.each_arc(node as usize, FORWARD, |_| arcs += 1);
            }
        }
        Ok(f64::from(arcs) / SAMPLE as f64)
    }

    fn nodes(&self) -> usize {
        self.low_cells.len() + self.arcs[FORWARD].len()
    }

    /// Those of a node that is not low.
    #[inline(always)]
    fn arcs(&self, node: usize, direction: usize) -> &[Arc] {
        self.arcs[direction].of(node - self.low_cells.len())
    }

    #[inline(always)]
    fn each_arc(&self, node: usize, direction: usize, mut report: impl FnMut(Arc)) {
        if let Some(&cell) = self.low_cells.get(node) {
            for &way in self.low_arcs[direction].of(node) {
                let (end, weight) = self.base.follow(cell as Index, way, direction);
                report(Arc { to: self.node_of[end], weight, way });
            }
        } else {
            for &arc in self.arcs(node, direction) {
                report(arc);
            }
        }
    }

    /// That of a node's arc with another.
    fn way(&self, node: usize, other: usize, direction: usize) -> Way {
        let mut way = Way::default();
        self.each_arc(node, direction, |arc| {
            way = if arc.to as usize == other { arc.way } else { way };
        });
        way
    }
}

impl<T> Lists<T> {
    /// Room that is never filled costs nothing, and growing would leave holes in the heap.
    fn with_room(nodes: usize, items: usize) -> Result<Self, OutOfMemory> {
        let mut first = memory::with_room(nodes + 1)?;
        first.push(0);
        Ok(Self { first, all: memory::with_room(items)? })
    }

    fn len(&self) -> usize {
        self.first.len() - 1
    }

    #[inline(always)]
    fn of(&self, node: usize) -> &[T] {
        &self.all[self.first[node] as usize..self.first[node + 1] as usize]
    }

    #[inline]
    fn push(&mut self, list: impl Iterator<Item = T>) -> Result<(), OutOfMemory> {
        memory::reserve(&mut self.all, list.size_hint().1.unwrap_or_default())?;
        self.all.extend(list);
        memory::push(&mut self.first, self.all.len() as u32)
    }
}
