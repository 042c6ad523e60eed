//! Dynamic programming over the paths that weigh little more than the lightest, under one price.
//!
//! The wave from the leg's end gives each cell a next step, and any other step is a *sidetrack*
//! (Eppstein, "Finding the k Shortest Paths", 1998). A path is its sidetracks, so each label stands for a
//! whole path, and one that fits lowers the cost to beat at once.
//!
//! Cells are taken in order of falling weight to go, each with its whole Pareto front. A front moves
//! along a next step as it is, and fronts that meet are merged in one pass. A cell keeps nothing once
//! its front has gone, so where paths may well turn back, labels go round in circles, and the search gives up.

use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::{Bound, Course, Outcome, Spot, ToEnd, Totals, Wanted};
use crate::model::tolerance::PRICED_SLACK;
use crate::model::{Error, Index, Metric, Move, OutOfMemory, Path, Step, memory};

/// Taking a cell is the work of so many labels, and so many labels are the work of one poll.
const LABELS_A_CELL: usize = 32;
const LABELS_A_POLL: usize = 8192;

/// Labels go round in circles if the cells that they have met are taken so many times each.
const MOST_LAPS: usize = 256;

const NONE: u32 = u32::MAX;

/// It keeps the cells that it has met, for the next search.
pub(crate) struct Sidetracks<'a> {
    course: &'a Course<'a>,
    metric: Metric,
    to_end: &'a ToEnd<'a>,
    /// That of the lightest path.
    least_weight: f64,
    nodes: Vec<Node>,
    numbers: FxHashMap<Spot, u32>,
}

struct Node {
    spot: Spot,
    /// Its next step. The leg's end has none.
    next: Option<(u32, Move)>,
    /// Of the next steps from here to the end. Infinite if they do not lead there. Under a band, the drain is the
    /// range less the most with which they fit.
    rest: Totals,
    /// The labels that wait here.
    front: Front,
}

/// Labels that do not dominate each other: rising in drain, and so falling in cost.
#[derive(Default)]
struct Front {
    labels: Vec<Label>,
    /// To be added to each.
    offset: Totals,
}

#[derive(Clone, Copy)]
struct Label {
    totals: Totals,
    /// Its last turn off the next steps, or its start.
    turn: u32,
}

/// A sidetrack on some label's path.
#[derive(Clone, Copy)]
struct Turn {
    before: u32,
    from: u32,
    to: u32,
    by: Move,
}

/// The state of one search.
struct Search {
    wanted: Wanted,
    /// A label that must weigh more in the end cannot both fit and beat the cost.
    heaviest: f64,
    /// The nodes with labels, by the bits of their weights to go.
    queue: BinaryHeap<(u64, u32)>,
    turns: Vec<Turn>,
    /// The last turn of the cheapest path that fits, and its cost.
    best: (u32, f64),
    /// Whether no label has been left out that might be wanted.
    is_whole: bool,
    /// How many labels the fronts have room for, and how many have been looked at.
    held: usize,
    work: usize,
}

impl<'a> Sidetracks<'a> {
    pub fn new(course: &'a Course<'a>, &(metric, ref to_end): &'a Bound<'a>) -> Self {
        let least_weight =
            course.starts().map(|it| to_end.from(it.0)).fold(f64::INFINITY, f64::min);
        let (nodes, numbers) = Default::default();
        Self { course, metric, to_end, least_weight, nodes, numbers }
    }

    /// The path that it gives may cost more than was wanted.
    pub fn search(&mut self, wanted: Wanted) -> Result<Outcome, Error> {
        let mut search = Search {
            wanted,
            heaviest: self.course.heaviest(self.metric, wanted.to_beat),
            queue: BinaryHeap::new(),
            turns: Vec::new(),
            best: (NONE, f64::INFINITY),
            is_whole: wanted.bucket == 0.0,
            held: 0,
            work: 0,
        };
        let Self { course, to_end, .. } = *self;
        for (start, drain) in course.starts().filter(|it| to_end.from(it.0).is_finite()) {
            let turn = Turn { before: NONE, from: NONE, to: self.node(start)?, by: Move::NONE };
            let label = Label { totals: Totals { cost: 0.0, drain }, turn: NONE };
            self.turn_off(&mut search, vec![label], turn)?;
        }
        let (mut next_poll, mut taken, mut is_full) = (0, 0, false);
        while let Some((_, node)) = search.queue.pop() {
            if search.work >= next_poll {
                next_poll = search.work + LABELS_A_POLL;
                self.course.parts[0].watch.check()?;
            }
            let front = std::mem::take(&mut self.nodes[node as usize].front);
            search.held -= front.labels.capacity();
            // That is no error, since labels under more bounds may yet do with less.
            is_full |= course.memory_limit.check(self.memory(&search, &front)).is_err();
            taken += 1;
            if is_full || search.work > wanted.most_labels || taken > MOST_LAPS * self.nodes.len() {
                search.is_whole = false;
            } else if !front.labels.is_empty() && self.nodes[node as usize].next.is_some() {
                self.spread(&mut search, node, front)?;
            }
        }
        Ok(Outcome {
            path: (search.best.0 != NONE).then(|| self.path(&search)).transpose()?,
            bound: if search.is_whole { search.wanted.to_beat } else { 0.0 },
            work: search.work,
        })
    }

    /// Takes a node's front along each of its steps.
    fn spread(&mut self, search: &mut Search, from: u32, mut front: Front) -> Result<(), Error> {
        let Self { course, metric, to_end, .. } = *self;
        let board = &course.parts[0].board;
        let Node { spot, next, .. } = self.nodes[from as usize];
        let (next, next_by) = next.expect("a node that is not the end");
        let weigh = |totals: Totals| metric.weigh(totals.cost, totals.drain);
        let to_go = to_end.from(spot);
        // No label is lighter than the lightest path allows.
        let lightest = self.least_weight - to_go;
        search.work += LABELS_A_CELL;
        let mut along = Totals::default();
        for step in board.steps(spot.at, |_| true) {
            let (there, totals) = (course.arrive(spot.part, step.to), self.totals(step));
            let ahead = weigh(totals) + to_end.from(there);
            if (there, step.by) == (self.nodes[next as usize].spot, next_by) {
                along = totals;
            } else if lightest + ahead <= search.heaviest * (1.0 + PRICED_SLACK)
                && (search.is_whole || to_end.from(there) < to_go)
            {
                search.work += front.labels.len();
                let (offset, most) = (front.offset + totals, search.heaviest - ahead);
                let within = |label: &&Label| weigh(label.totals + front.offset) <= most;
                let onward = |label: &Label| Label { totals: label.totals + offset, ..*label };
                let mut labels = memory::with_room(front.labels.len())?;
                labels.extend(front.labels.iter().filter(within).map(onward));
                if course.band.is_some() {
                    confine(&mut labels, 0.0, course.band(spot.part, there));
                }
                if !labels.is_empty() {
                    let turn = Turn { before: NONE, from, to: self.node(there)?, by: step.by };
                    self.turn_off(search, labels, turn)?;
                }
            }
        }
        front.offset = front.offset + along;
        if course.band.is_some() {
            let band = course.band(spot.part, self.nodes[next as usize].spot);
            confine(&mut front.labels, front.offset.drain, band);
        }
        if front.labels.is_empty() { Ok(()) } else { self.join(search, next, front) }
    }

    /// Gives each of some labels a turn, and sees whether the path that it then stands for is the best.
    fn turn_off(
        &mut self,
        search: &mut Search,
        mut labels: Vec<Label>,
        turn: Turn,
    ) -> Result<(), Error> {
        let rest = self.nodes[turn.to as usize].rest;
        if rest.cost.is_infinite() {
            search.is_whole = false;
            return Ok(());
        }
        for label in &mut labels {
            memory::push(&mut search.turns, Turn { before: label.turn, ..turn })?;
            label.turn = search.turns.len() as u32 - 1;
        }
        let fitting =
            labels.partition_point(|it| it.totals.drain + rest.drain <= self.course.range);
        if let Some(cheapest) = labels[..fitting].last()
            && cheapest.totals.cost + rest.cost < search.best.1
        {
            search.best = (cheapest.turn, cheapest.totals.cost + rest.cost);
            search.wanted.to_beat = search.wanted.to_beat.min(search.best.1 / search.wanted.enough);
            search.heaviest = self.course.heaviest(self.metric, search.wanted.to_beat);
        }
        self.join(search, turn.to, Front { labels, offset: Totals::default() })
    }

    /// Merges a front into the one that waits at a node.
    fn join(&mut self, search: &mut Search, node: u32, new: Front) -> Result<(), Error> {
        let Node { spot, rest, front, .. } = &mut self.nodes[node as usize];
        let to_go = self.to_end.from(*spot);
        search.held -= front.labels.capacity();
        if front.labels.is_empty() {
            memory::reserve(&mut search.queue, 1)?;
            search.queue.push((to_go.to_bits(), node));
            *front = new;
        } else {
            search.work += front.labels.len() + new.labels.len();
            let (Wanted { grain, bucket, .. }, most) = (search.wanted, search.heaviest - to_go);
            let weigh = |totals: Totals| self.metric.weigh(totals.cost, totals.drain);
            // By the drain of its whole path, so that a label keeps its bucket from step to step.
            let spare = self.course.range - rest.drain;
            let bucket_of = |totals: Totals| ((spare - totals.drain) / bucket).floor();
            *front = front.merged(&new, |last, next| {
                if weigh(next) > most || last.cost <= next.cost + grain.cost {
                    Keep::Last
                } else if next.drain <= last.drain + grain.drain {
                    Keep::Next
                } else if bucket > 0.0 && bucket_of(last) == bucket_of(next) {
                    if weigh(next) < weigh(last) { Keep::Next } else { Keep::Last }
                } else {
                    Keep::Both
                }
            })?;
        }
        search.held += front.labels.capacity();
        Ok(())
    }

    /// A spot's number. Those on its way to the end get theirs too.
    fn node(&mut self, spot: Spot) -> Result<u32, OutOfMemory> {
        let (first, mut here) = (self.nodes.len(), spot);
        let mut steps = Vec::new();
        while !self.numbers.contains_key(&here) {
            memory::reserve(&mut self.numbers, 1)?;
            self.numbers.insert(here, self.nodes.len() as u32);
            let cost = if self.course.is_end(here) { 0.0 } else { f64::INFINITY };
            let rest = Totals { cost, drain: cost };
            let node = Node { spot: here, next: None, rest, front: Front::default() };
            memory::push(&mut self.nodes, node)?;
            if let Some(step) = self.next_step(here) {
                memory::push(&mut steps, step)?;
                here = self.course.arrive(here.part, step.to);
            }
        }
        let mut next = self.numbers[&here];
        for (number, &step) in steps.iter().enumerate().rev() {
            let (here, after) = (self.nodes[first + number].spot, &self.nodes[next as usize]);
            let mut rest = self.totals(step) + after.rest;
            if self.course.band.is_some() {
                let [least, _] = self.course.band(here.part, after.spot);
                let [_, most] = self.course.band(here.part, here);
                let lasts = least + after.rest.drain <= self.course.range;
                rest.drain =
                    if lasts { rest.drain.max(self.course.range - most) } else { f64::INFINITY };
            }
            let node = &mut self.nodes[first + number];
            (node.next, node.rest) = (Some((next, step.by)), rest);
            next = (first + number) as u32;
        }
        Ok(next)
    }

    /// `None` at the end, and where steps are so light that they vanish in the weight to go.
    fn next_step(&self, spot: Spot) -> Option<Step> {
        let to_go = |step: &Step| self.to_end.from(self.course.arrive(spot.part, step.to));
        let ahead = |step: &Step| {
            let Totals { cost, drain } = self.totals(*step);
            self.metric.weigh(cost, drain) + to_go(step)
        };
        let steps = self.course.parts[0].board.steps(spot.at, |_| true);
        let lightest = steps.map(|step| (ahead(&step), step)).min_by(|a, b| a.0.total_cmp(&b.0));
        lightest.map(|it| it.1).filter(|step| to_go(step) < self.to_end.from(spot))
    }

    fn totals(&self, step: Step) -> Totals {
        let board = &self.course.parts[0].board;
        Totals { cost: board.weight(step), drain: board.drain(step) }
    }

    /// The best path.
    fn path(&self, search: &Search) -> Result<Path, OutOfMemory> {
        let mut turns = Vec::new();
        let turn = |number: u32| search.turns.get(number as usize);
        for turn in std::iter::successors(turn(search.best.0), |last| turn(last.before)) {
            memory::push(&mut turns, turn)?;
        }
        let mut arrivals: Vec<(Index, Move)> = Vec::new();
        let mut node = NONE;
        while let Some((next, by)) = match turns.pop_if(|turn| turn.from == node) {
            Some(turn) => Some((turn.to, turn.by)),
            None => self.nodes[node as usize].next,
        } {
            memory::push(&mut arrivals, (self.nodes[next as usize].spot.at, by))?;
            node = next;
        }
        Path::traced(&self.course.parts[0].board, arrivals.into_iter().rev())
    }

    /// In bytes, once a front has gone along each of its cell's steps.
    fn memory(&self, search: &Search, front: &Front) -> usize {
        let nodes = self.nodes.len() * (size_of::<Node>() + 2 * size_of::<(Spot, u32)>());
        let more = self.course.parts[0].board.model.directions * front.labels.len();
        let turns = (search.turns.capacity() + more) * size_of::<Turn>();
        nodes + turns + (search.held + more) * size_of::<Label>()
    }
}

/// Keeps the labels of a front within a band. Of those that overflow, the cheapest is as good as any.
fn confine(labels: &mut Vec<Label>, offset: f64, [least, most]: [f64; 2]) {
    let up_to = |drain| labels.partition_point(|label| label.totals.drain + offset <= drain);
    let (overflowing, lasting) = (up_to(least), up_to(most));
    labels.truncate(if least <= most { lasting } else { 0 });
    if overflowing > 0 && !labels.is_empty() {
        labels.drain(..overflowing - 1);
        labels[0].totals.drain = least - offset;
    }
}

/// What a merge does with the last label that it has kept, and the next.
enum Keep {
    Last,
    Next,
    Both,
}

impl Front {
    #[inline]
    fn merged(
        &self,
        other: &Self,
        keep: impl Fn(Totals, Totals) -> Keep,
    ) -> Result<Self, OutOfMemory> {
        let mut labels: Vec<Label> = memory::with_room(self.labels.len() + other.labels.len())?;
        let (mut ours, mut theirs) = (self.iter().peekable(), other.iter().peekable());
        while let Some(new) = match (ours.peek(), theirs.peek()) {
            (Some(our), Some(their)) if their.totals.drain < our.totals.drain => theirs.next(),
            _ => ours.next().or_else(|| theirs.next()),
        } {
            let none = Totals { cost: f64::INFINITY, drain: f64::NEG_INFINITY };
            match keep(labels.last().map_or(none, |last| last.totals), new.totals) {
                Keep::Last => continue,
                Keep::Next => _ = labels.pop(),
                Keep::Both => {}
            }
            labels.push(new);
        }
        Ok(Self { labels, offset: Totals::default() })
    }

    fn iter(&self) -> impl Iterator<Item = Label> {
        self.labels.iter().map(|label| Label { totals: label.totals + self.offset, ..*label })
    }
}
