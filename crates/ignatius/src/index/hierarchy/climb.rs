//! The search from one end up the hierarchy, as far as the core. Arcs only lead to later nodes, so it takes
//! the nodes in order of their numbers, and needs no queue of weights.

use super::way::Way;
use super::{Arc, Hierarchy};
use crate::frontier::{Reusable, Table, Watch};
use crate::model::{Error, Index, inlined, memory};

#[derive(Default)]
pub(super) struct Climb {
    /// For each node, its weight with the bits flipped, so that 0 is out of reach, and the node below it.
    marks: Table<[u64; 2]>,
    /// A bit for each node that is yet to be taken, and one for each word of those that has any.
    waiting: Vec<u64>,
    waiting_words: Vec<u64>,
    /// In order, so those of the core are last.
    pub reached: Vec<u32>,
    /// Each way in from an end: its cell, and that of its first node. They are numbered after the nodes.
    entrances: Vec<[Index; 2]>,
    /// A climb that ends in an error leaves nodes waiting.
    is_spoilt: bool,
}

impl Reusable for Climb {
    fn is_waste(&self) -> bool {
        self.is_spoilt || self.marks.is_waste()
    }
}

impl Climb {
    #[inline(always)]
    pub fn run(
        &mut self,
        hierarchy: &Hierarchy,
        ends: &[Index],
        direction: usize,
        watch: &Watch,
    ) -> Result<(), Error> {
        let (nodes, mut room) = (hierarchy.nodes(), Ok(()));
        self.is_spoilt = true;
        self.marks.reset(nodes)?;
        if self.waiting.len() <= nodes / 64 {
            self.waiting = memory::zeroed(nodes / 64 + 1)?;
            self.waiting_words = memory::zeroed(nodes / 4096 + 1)?;
        }
        self.reached.clear();
        self.entrances.clear();
        for &end in ends {
            hierarchy.base.connect(end, |at, weight| {
                self.offer(
                    hierarchy.node_of[at] as usize,
                    weight.into(),
                    nodes + self.entrances.len(),
                );
                room = room.and(memory::push(&mut self.entrances, [end, at]));
            });
        }
        room?;
        for group in 0..=nodes / 4096 {
            while self.waiting_words[group] != 0 {
                let word = 64 * group + self.waiting_words[group].trailing_zeros() as usize;
                while self.waiting[word] != 0 {
                    let node = 64 * word + self.waiting[word].trailing_zeros() as usize;
                    self.waiting[word] &= self.waiting[word] - 1;
                    self.marks.note([node as u32]);
                    memory::push(&mut self.reached, node as u32)?;
                    watch.check_turn(self.reached.len())?;
                    if node < hierarchy.first_of_core {
                        let weight = self.weight(node);
                        hierarchy.each_arc(
                            node,
                            direction,
                            inlined(
                                #[inline(always)]
                                |arc: Arc| {
                                    self.offer(
                                        arc.to as usize,
                                        weight + u64::from(arc.weight),
                                        node,
                                    );
                                },
                            ),
                        );
                    }
                }
                self.waiting_words[group] &= self.waiting_words[group] - 1;
            }
        }
        self.is_spoilt = false;
        Ok(())
    }

    #[inline(always)]
    fn offer(&mut self, node: usize, weight: u64, below: usize) {
        let mark = &mut self.marks.values[node];
        *mark = std::hint::select_unpredictable(!weight > mark[0], [!weight, below as u64], *mark);
        self.waiting[node / 64] |= 1 << (node % 64);
        self.waiting_words[node / 4096] |= 1 << (node / 64 % 64);
    }

    /// The greatest number where the climb has not been.
    #[inline(always)]
    pub fn weight(&self, node: usize) -> u64 {
        !self.marks.values[node][0]
    }

    /// Adds the way of each arc from a node down to an end. Returns the cells of that end and of the
    /// lowest node.
    pub fn descend(
        &self,
        hierarchy: &Hierarchy,
        mut node: usize,
        direction: usize,
        ways: &mut Vec<Way>,
    ) -> [Index; 2] {
        loop {
            let below = self.marks.values[node][1] as usize;
            if let Some(entrance) = below.checked_sub(hierarchy.nodes()) {
                return self.entrances[entrance];
            }
            ways.push(hierarchy.way(below, node, direction));
            node = below;
        }
    }
}
