//! The graph of starts, stations and ends, and A* for its cheapest chain under the present bounds.

use std::collections::hash_map::Entry as Slot;

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::Setting;
use super::rows::{Edge, Surveyor};
use super::to_go::ToGo;
use crate::frontier::{Entry, Frontier, Lease, ROOT, Ties};
use crate::kernels::Trip;
use crate::model::{Error, Index, memory};
use crate::solve::leg::{Part, Task};
use crate::solve::probe::{self, Event};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Node {
    /// All the starts together.
    Start,
    Station(u32),
    /// All the goals together, where they need the same spare.
    AnyGoal,
    Goal(u32),
}

/// A leg, by its two nodes.
pub(super) type Link = (Node, Node);

/// The cells that a leg may begin and end on, and the most that it may drain.
pub(super) struct Ends {
    starts: SmallVec<[Index; 1]>,
    goals: SmallVec<[Index; 1]>,
    range: f64,
}

pub(super) struct Graph<'a> {
    setting: Setting<'a>,
    to_go: ToGo<'a>,
    surveyor: Surveyor,
    /// The edges from each node that a search has left.
    rows: FxHashMap<Node, Vec<Edge>>,
    edges: usize,
    frontier: Lease<Frontier>,
}

impl<'a> Graph<'a> {
    pub fn new(setting: Setting<'a>, to_go: ToGo<'a>) -> Result<Self, Error> {
        let surveyor = Surveyor::new(&setting)?;
        Ok(Self {
            setting,
            to_go,
            surveyor,
            rows: FxHashMap::default(),
            edges: 0,
            frontier: Lease::new(),
        })
    }

    pub fn cheapest_chain(&mut self) -> Result<Option<Vec<Link>>, Error> {
        let Self { setting, to_go, surveyor, rows, edges, frontier } = self;
        let (trip, budget, frontier) = (&setting.problem.trip, setting.budget, &mut **frontier);
        let places = Places { cells: trip.board.layout.len(), goals: trip.goals };
        frontier.reset(
            places.cells + trip.goals.len(),
            budget.cost_scale(&trip.board),
            Ties::Newest,
        )?;
        frontier.offer(places.of(Node::Start), 0.0, ROOT, || 0.0);
        while let Some(entry) = frontier.take_up_to(setting.problem.max_cost, trip.watch)? {
            let node = places.node(entry.at);
            if let Node::AnyGoal | Node::Goal(_) = node {
                let nodes =
                    Vec::from_iter(frontier.trace(&entry)?.into_iter().map(|at| places.node(at)));
                return Ok(Some(nodes.windows(2).map(|two| (two[0], two[1])).collect()));
            }
            trip.watch.check()?;
            memory::reserve(rows, 1)?;
            let row = match rows.entry(node) {
                Slot::Occupied(slot) => slot.into_mut(),
                Slot::Vacant(slot) => {
                    let row = slot.insert(surveyor.row(setting, to_go, node)?);
                    *edges += row.capacity();
                    setting.memory_limit.check(*edges * size_of::<Edge>())?;
                    row
                }
            };
            let parent = frontier.keep(&entry)?;
            for edge in row.iter() {
                let place = places.of(edge.to);
                let (cost, station) = match edge.to {
                    Node::Station(at) => (entry.value + edge.bound + budget.refill_time, Some(at)),
                    _ => (entry.value + edge.bound, None),
                };
                if frontier.improves(place, cost) {
                    let key = cost + station.map_or(0.0, |at| to_go.when_full(at as Index));
                    if key.is_finite() {
                        frontier.set_best(place, cost);
                        frontier.push(Entry { key, value: cost, at: place as u32, parent });
                    }
                } else if cost.is_finite() && cost == frontier.best(place) {
                    probe::note(Event::ChainsTied);
                }
            }
        }
        Ok(None)
    }

    pub fn bound(&mut self, link: Link) -> f64 {
        self.edge(link).bound
    }

    pub fn set_bound(&mut self, link: Link, bound: f64) {
        self.edge(link).bound = bound;
    }

    fn edge(&mut self, (from, to): Link) -> &mut Edge {
        let row = self.rows.get_mut(&from).expect("a chain leaves only nodes with rows");
        row.iter_mut().find(|edge| edge.to == to).expect("a chain is made of edges")
    }

    pub fn ends(&self, (from, to): Link) -> Ends {
        let range = self.setting.budget.limit - from.used(&self.setting) - to.spare(&self.setting);
        let trip = &self.setting.problem.trip;
        Ends { starts: from.cells(trip), goals: to.cells(trip), range }
    }

    pub fn task<'b>(&'b self, Ends { starts, goals, range }: &'b Ends) -> Task<'b> {
        let Setting { problem, budget, accuracy, memory_limit, .. } = self.setting;
        Task {
            problem,
            budget,
            accuracy,
            cost_potential: Some(&self.to_go.cost),
            drain_potential: Some(&self.to_go.drain),
            parts: vec![Part { trip: Trip { starts, goals, ..problem.trip }, range: *range }],
            range: *range,
            memory_limit: memory_limit.less(self.edges * size_of::<Edge>()),
        }
    }
}

impl Node {
    pub fn cells(self, trip: &Trip) -> SmallVec<[Index; 1]> {
        match self {
            Self::Start => trip.starts.into(),
            Self::Station(at) | Self::Goal(at) => smallvec![at as Index],
            Self::AnyGoal => trip.goals.into(),
        }
    }

    /// What a leg from here has used as it sets out.
    pub fn used(self, setting: &Setting) -> f64 {
        if self == Self::Start { setting.budget.used_at_start() } else { 0.0 }
    }

    /// What a leg must have in hand when it gets here.
    pub fn spare(self, setting: &Setting) -> f64 {
        match self {
            Self::Start | Self::Station(_) => 0.0,
            Self::AnyGoal => setting.spares.least(),
            Self::Goal(at) => setting.spares.at(at as Index),
        }
    }
}

/// Numbers the nodes for a frontier. A station has its cell's index. The first two cells are
/// padding, so those numbers are free, as are the ones past the last cell.
#[derive(Clone, Copy)]
struct Places<'a> {
    cells: usize,
    goals: &'a [Index],
}

impl Places<'_> {
    #[inline]
    fn of(self, node: Node) -> Index {
        match node {
            Node::Start => 0,
            Node::AnyGoal => 1,
            Node::Station(at) => at as Index,
            Node::Goal(at) => self.cells + self.goals.partition_point(|&goal| goal < at as Index),
        }
    }

    fn node(self, place: u32) -> Node {
        match place {
            0 => Node::Start,
            1 => Node::AnyGoal,
            _ if (place as usize) < self.cells => Node::Station(place),
            _ => Node::Goal(self.goals[place as usize - self.cells] as u32),
        }
    }
}
