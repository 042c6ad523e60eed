//! A query's budget, in the form that searches use: they count what has been *used* since the
//! budget was last full, which keeps small drains precise under a huge capacity.

use super::tolerance::{ALLOWANCE, SAME_USE};
use super::{
    Bits, Board, Error, Index, Metric, OutOfMemory, Scale, Via, is_whole, memory, require,
};

#[derive(Clone, Copy)]
pub(crate) struct Budget<'a> {
    pub stations: &'a Bits,
    pub capacity: f64,
    /// What searches take for full: the capacity, or less if no route could tell the difference.
    pub full: f64,
    pub initial: f64,
    pub reserve: f64,
    pub refill_time: f64,
    pub refill_rate: Option<f64>,
    /// The most that may be used after a step.
    pub limit: f64,
    pub drain_scale: Scale,
    /// Whether all its sums are free of rounding.
    pub exact: bool,
}

impl<'a> Budget<'a> {
    /// `None` if the rules have no capacity.
    #[inline]
    pub fn new(
        board: &Board,
        stations: &'a Bits,
        initial: Option<f64>,
        reserve: Option<f64>,
        vias: &[Via],
    ) -> Result<Option<Self>, Error> {
        let Some(capacity) = board.model.capacity else { return Ok(None) };
        let (initial, reserve) =
            (initial.unwrap_or(capacity), reserve.unwrap_or(board.model.reserve));
        for (name, amount) in [("reserve", reserve), ("the initial budget", initial)] {
            require((0.0..=capacity).contains(&amount), name, amount, "from 0 to the capacity")?;
        }
        if initial < reserve && board.model.descent_gain > 0.0 {
            return Err(Error::mix("descent_gain", "an initial budget below the reserve"));
        }
        let drain_scale = board.by(Metric::DRAIN).scale;
        let mut full = capacity;
        if initial < capacity {
            // Beside a huge capacity, the initial budget would be lost in rounding. A cheapest route enters a cell once
            // on its way to each via, to the goal and on to a station, by steps of up to 4 straight ones.
            let steps = 4.0 * board.layout.cells() as f64 * (vias.len() + 2) as f64;
            let most_drained =
                vias.iter().fold(steps * drain_scale.most, |sum, via| sum + via.drain);
            full = capacity.min((initial.max(reserve) + most_drained).ceil());
        }
        let exact = drain_scale.exact && [full, initial, reserve].into_iter().all(is_whole);
        let allowance = if exact { 0.0 } else { ALLOWANCE };
        let rounding = allowance * full + SAME_USE * board.highest_floor();
        let limit = (full - reserve + rounding).min(f64::MAX);
        Ok(Some(Self {
            stations,
            capacity,
            full,
            initial,
            reserve,
            refill_time: board.model.refill_time,
            refill_rate: board.model.refill_rate,
            limit,
            drain_scale,
            exact,
        }))
    }

    /// A budget that starts full and never runs out, to measure what a trip would need.
    pub fn unlimited(self) -> Self {
        Self { limit: f64::MAX, ..self.starting_full() }
    }

    pub fn starting_full(self) -> Self {
        Self { initial: self.full, ..self }
    }

    /// One that may use so much, to rounding.
    pub fn with_range(self, range: f64) -> Self {
        Self { limit: if self.exact { range } else { range + ALLOWANCE * self.full }, ..self }
    }

    #[inline]
    pub fn is_below_reserve(&self) -> bool {
        self.used_at_start() > self.limit
    }

    /// A use counts as lower than another only below this multiple of it.
    #[inline]
    pub fn margin(&self) -> f64 {
        if self.exact { 1.0 } else { 1.0 - SAME_USE }
    }

    /// The board for a search that adds up drains to what this budget has used.
    pub fn drain_board<'b>(&self, board: Board<'b>) -> Board<'b> {
        let mut board = board.by(Metric::DRAIN);
        board.scale.exact = self.exact;
        board.gauge = (board.model.descent_gain > 0.0).then_some(self.limit);
        board
    }

    /// The scale of costs that include refills.
    pub fn cost_scale(&self, board: &Board) -> Scale {
        let is_whole = is_whole(self.refill_time) && self.refill_rate.is_none();
        Scale { exact: board.scale.exact && is_whole, ..board.scale }
    }

    /// A path that costs no more than this fits in what is left after `used`. Where drain is in
    /// proportion to cost, no dearer path does.
    pub fn cost_range(&self, board: &Board, used: f64) -> f64 {
        let range = (self.limit - used) * board.model.least_cost_per_drain();
        // Whole drains get no allowance, but the costs that stand for them may need one.
        if self.exact && !board.scale.exact { range * (1.0 + ALLOWANCE) } else { range }
    }

    pub fn open_stations(&self, board: &Board) -> Result<Vec<Index>, OutOfMemory> {
        let mut open = memory::with_room(self.stations.count())?;
        open.extend(self.stations.iter().filter(|&at| board.costs.is_open(at)));
        Ok(open)
    }

    pub fn used_at_start(&self) -> f64 {
        self.full - self.initial
    }

    /// The initial budget above the reserve: what a route may drain before it has to take any from a station.
    pub fn initial_charge(&self) -> f64 {
        self.initial - self.reserve
    }

    /// The time that a unit of drain takes to refill, while refills pay for it. Once steps do, this is 0
    /// and the step model's is not.
    pub fn charging_time(&self) -> f64 {
        self.refill_rate.map_or(0.0, f64::recip)
    }

    #[inline]
    pub fn refills_take_time(&self) -> bool {
        self.refill_time > 0.0 || self.refill_rate.is_some()
    }

    /// Whether a traveller here refills as a matter of course, since it takes no time.
    #[inline]
    pub fn refills_freely(&self, at: Index) -> bool {
        !self.refills_take_time() && self.stations.contains(at)
    }
}
