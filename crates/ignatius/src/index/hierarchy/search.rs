//! A route through the hierarchy: a climb from each end, and A* across the core between them.

use fearless_simd::{Level, dispatch};

use super::climb::Climb;
use super::way::{Walker, Way};
use super::{BACKWARD, FORWARD, Hierarchy};
use crate::frontier::{Frontier, Lease, ROOT, Ties};
use crate::kernels::{Heuristic, Trip};
use crate::model::{Error, Index};

/// The lightest route so far, by the nodes from the top of one climb to the top of the other.
struct Best {
    weight: u64,
    nodes: Vec<u32>,
}

/// A route before it is unpacked. Nothing is in the way from its start to its first node, nor from the
/// end of its ways to its goal.
struct Outline {
    start: Index,
    first_node: Index,
    ways: Vec<Way>,
    goal: Index,
}

impl Hierarchy {
    /// The cells of a cheapest route on the costs that it was built on, if there is one.
    pub fn route(&self, trip: &Trip) -> Result<Option<Vec<u32>>, Error> {
        let (mut up, mut down) = (Lease::<Climb>::new(), Lease::<Climb>::new());
        let best = dispatch!(Level::new(), _simd => self.search(trip, &mut up, &mut down))?;
        let outline = match self.beeline(trip, best.weight) {
            Some(outline) => outline,
            None if best.weight == u64::MAX => return Ok(None),
            None => self.outline(&best.nodes, &up, &down),
        };
        let (board, Outline { start, first_node, ways, goal }) = (&trip.board, outline);
        let steps = board.lower_bound(&[goal]).to_go(start) / board.scale.least;
        let mut walker = Walker::new(board, start, 2 * steps as usize + 16)?;
        walker.stretch(first_node)?;
        self.ways.walk(ways, &mut walker)?;
        walker.stretch(goal)?;
        Ok(Some(walker.cells))
    }

    #[inline(always)]
    fn search(&self, trip: &Trip, up: &mut Climb, down: &mut Climb) -> Result<Best, Error> {
        up.run(self, trip.starts, FORWARD, trip.watch)?;
        down.run(self, trip.goals, BACKWARD, trip.watch)?;
        let through = |node: usize| up.weight(node).saturating_add(down.weight(node));
        let meeting = up.reached.iter().map(|&node| (through(node as usize), node)).min();
        let (weight, node) = meeting.unwrap_or((u64::MAX, 0));
        let mut best = Best { weight, nodes: vec![node] };
        self.cross(trip, up, down, &mut best)?;
        Ok(best)
    }

    /// A route between two ends that are in sight needs no node.
    fn beeline(&self, trip: &Trip, mut to_beat: u64) -> Option<Outline> {
        let (subgoals, mut best) = (self.base.subgoals.as_ref()?, None);
        for &start in trip.starts {
            for &goal in trip.goals {
                if let Some(weight) = subgoals.beeline(start, goal, to_beat) {
                    best = Some(Outline { start, first_node: start, ways: Vec::new(), goal });
                    to_beat = weight;
                }
            }
        }
        best
    }

    /// Up one climb, along some `nodes`, and down the other.
    fn outline(&self, nodes: &[u32], up: &Climb, down: &Climb) -> Outline {
        let (first, last) = (nodes[0] as usize, nodes[nodes.len() - 1] as usize);
        let mut ways = Vec::with_capacity(64);
        let [start, first_node] = up.descend(self, first, FORWARD, &mut ways);
        ways.reverse();
        ways.extend(
            nodes.windows(2).map(|two| self.way(two[0] as usize, two[1] as usize, FORWARD)),
        );
        let [goal, _] = down.descend(self, last, BACKWARD, &mut ways);
        Outline { start, first_node, ways, goal }
    }

    /// Looks in the core for a better route.
    #[inline(always)]
    fn cross(&self, trip: &Trip, up: &Climb, down: &Climb, best: &mut Best) -> Result<(), Error> {
        let first = self.first_of_core;
        let in_core =
            |climb: &Climb| climb.reached.partition_point(|&node| (node as usize) < first);
        let (entries, exits) = (&up.reached[in_core(up)..], &down.reached[in_core(down)..]);
        if entries.is_empty() || exits.is_empty() {
            return Ok(());
        }
        let goals = self.potentials.of_goals(
            exits.iter().map(|&node| (node as usize - first, down.weight(node as usize))),
        );
        let to_go = |node: usize| self.potentials.to_go(node, &goals);
        let mut frontier = Lease::<Frontier>::new();
        frontier.reset(self.nodes() - first, self.potentials.scale(3.0), Ties::Newest)?;
        for &node in entries {
            let (at, weight) = (node as usize - first, up.weight(node as usize));
            frontier.offer(at, weight as f64, ROOT, || to_go(at));
        }
        let mut last = None;
        while let Some(entry) =
            frontier.take(trip.watch)?.filter(|entry| entry.key < best.weight as f64)
        {
            let node = first + entry.at as usize;
            let total = (entry.value as u64).saturating_add(down.weight(node));
            if total < best.weight {
                (best.weight, last) = (total, Some(entry));
            }
            let parent = frontier.keep(&entry)?;
            for arc in self.arcs(node, FORWARD) {
                let at = arc.to as usize - first;
                frontier.offer(at, entry.value + f64::from(arc.weight), parent, || to_go(at));
            }
        }
        if let Some(last) = last {
            best.nodes = frontier.trace(&last)?;
            best.nodes.iter_mut().for_each(|node| *node += first as u32);
        }
        Ok(())
    }
}
