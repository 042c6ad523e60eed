//! A grid's links under some rules, as searches look them up.

use super::tolerance::MARGIN;
use super::{Grid, Index, OutOfMemory, Rules, is_whole, memory};

#[derive(Clone, Default)]
pub(crate) struct Links {
    /// The cost and the drain of each, in the grid's order. The drain leaves out any climb.
    pub amounts: Vec<[f64; 2]>,
    /// Both ends of each, sorted by cell.
    pub ends: Vec<End>,
    pub summary: Summary,
}

#[derive(Clone, Copy)]
pub(crate) struct End {
    pub at: Index,
    pub other: Index,
    pub number: u32,
    /// Whether a traveller may leave by the link from here, and whether one may arrive by it.
    pub ways: [bool; 2],
}

/// What the step model needs of all the links together. It outlasts edits, so that they stay quick.
#[derive(Clone, Copy)]
pub(crate) struct Summary {
    pub costs: Amounts,
    pub drains: Amounts,
    /// The least and the most that one costs for each unit that it drains.
    pub cost_per_drain: [f64; 2],
    pub drain_their_costs: bool,
    pub has_one_way: bool,
}

/// What is known of the links' costs, or of their drains.
#[derive(Clone, Copy)]
pub(crate) struct Amounts {
    /// Of those above 0.
    pub least: f64,
    pub most: f64,
    /// Whether each is a whole number of cell widths.
    pub whole: bool,
}

impl Default for Summary {
    fn default() -> Self {
        let none = Amounts { least: f64::INFINITY, most: 0.0, whole: true };
        Self {
            costs: none,
            drains: none,
            cost_per_drain: [f64::INFINITY, 0.0],
            drain_their_costs: true,
            has_one_way: false,
        }
    }
}

impl Amounts {
    fn include(&mut self, amount: f64, cell_size: f64) {
        self.least = if amount > 0.0 { self.least.min(amount) } else { self.least };
        self.most = self.most.max(amount);
        // A quotient that underflows would pass for whole.
        let widths = amount / cell_size;
        self.whole &= is_whole(widths) && widths * cell_size >= amount * (1.0 - MARGIN);
    }
}

impl Links {
    pub fn new(grid: &Grid, rules: &Rules) -> Result<Self, OutOfMemory> {
        let (layers, count) = (&grid.layers, grid.links().len());
        let (mut amounts, mut ends) = (memory::with_room(count)?, memory::with_room(2 * count)?);
        let mut summary = Summary::default();
        let per_time = rules.usual_drain().per_time(layers);
        for (number, link) in (0..).zip(grid.links()) {
            let [from, to] = [link.from, link.to].map(|cell| layers.layout.index(cell));
            let cost = link.cost.abs();
            let drain = link.drain.map_or(per_time * cost, f64::abs);
            amounts.push([cost, drain]);
            ends.push(End { at: from, other: to, number, ways: [true, !link.one_way] });
            ends.push(End { at: to, other: from, number, ways: [!link.one_way, true] });

            let rise = grid.elevation(link.to).zip(grid.elevation(link.from));
            let climb = rules.climb_drain * rise.map_or(0.0, |(to, from)| (to - from).abs());
            summary.costs.include(cost, rules.cell_size);
            for drain in [drain, drain + climb] {
                summary.drains.include(drain, rules.cell_size);
                // Where it neither costs nor drains, the quotient is NaN, which both pass over.
                let is_usual = cost > 0.0 && drain == per_time * cost;
                let ratio = if is_usual { per_time.recip() } else { cost / drain };
                let [least, most] = summary.cost_per_drain;
                summary.cost_per_drain = [least.min(ratio), most.max(ratio)];
            }
            summary.drain_their_costs &= drain == cost;
            summary.has_one_way |= link.one_way;
        }
        ends.sort_unstable_by_key(|end| (end.at, end.number));
        Ok(Self { amounts, ends, summary })
    }

    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// The ends that lie on a cell.
    pub fn ends_at(&self, at: Index) -> impl Iterator<Item = &End> {
        let from_here = &self.ends[self.ends.partition_point(|end| end.at < at)..];
        from_here.iter().take_while(move |end| end.at == at)
    }
}
