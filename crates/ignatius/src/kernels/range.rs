//! How far a budget goes, whatever the cost. Each function drives a wave that adds up drain and has
//! no goals. Seeding a station with 0 is a refill, and lowers only the cells that it helps.

use super::{Guide, Wave, each_member};
use crate::model::{Bits, Budget, Error, Index, Path, memory};

/// A wave whose amounts are what a budget has used. With a descent gain, the one inside counts from the floors.
pub(crate) struct DrainWave<'a>(pub Wave<'a>);

impl DrainWave<'_> {
    pub fn seed(&mut self, at: Index, used: f64) -> Result<(), Error> {
        self.0.seed(at, if used > 0.0 { used + self.0.trip().board.floor(at) } else { 0.0 })
    }

    /// Prepares for a wave that will go as far as it can from each station.
    pub fn reserve_for(&mut self, budget: &Budget) {
        if self.0.trip().goes_far(budget.limit, budget.stations.count() + 1) {
            self.0.reserve_all();
        }
    }

    /// Goes on until every cell that is within the limit has its least amount.
    pub fn run(&mut self, budget: &Budget) -> Result<(), Error> {
        self.0.run(budget.limit + self.0.trip().board.highest_floor(), None)
    }

    /// The path that uses least to the trip's one goal, and what it uses, if that is within the limit.
    pub fn path(&mut self, budget: &Budget, guide: Guide) -> Result<Option<(Path, f64)>, Error> {
        let trip = *self.0.trip();
        let goal = self.0.run_to_goal(budget.limit + trip.board.floor(trip.goals[0]), guide)?;
        goal.map(|goal| Ok((self.0.path(goal)?, self.amount(goal)))).transpose()
    }

    #[inline]
    pub fn amount(&self, at: Index) -> f64 {
        above(self.0.amount(at), self.0.trip().board.floor(at))
    }

    /// The same for each cell of a row.
    pub fn read_row(&self, row: usize, uses: &mut [f64]) {
        let board = &self.0.trip().board;
        self.0.read_row(row, f64::INFINITY, uses);
        for (at, used) in (board.layout.index((row, 0))..).zip(uses) {
            *used = above(*used, board.floor(at));
        }
    }

    fn take_gains(&mut self, mut report: impl FnMut(Index, &[f64])) -> Result<(), Error> {
        let (board, mut uses) = (self.0.trip().board, Vec::new());
        self.0.take_gains(|first, amounts| {
            if board.gauge.is_none() {
                return report(first, amounts);
            }
            uses.clear();
            uses.extend((first..).zip(amounts).map(|(at, &amount)| above(amount, board.floor(at))));
            report(first, &uses);
        })
    }
}

/// A cell with no height has a floor of NaN, and is never reached.
#[inline(always)]
fn above(amount: f64, floor: f64) -> f64 {
    if amount < f64::INFINITY { (amount - floor).max(0.0) } else { amount }
}

/// Breadth-first search over refills.
pub(crate) struct Rounds<'a> {
    /// A cell's amount, if within the limit, is the least use with which the rounds so far get there.
    pub wave: DrainWave<'a>,
    budget: &'a Budget<'a>,
    refilled: Bits,
    /// The stations that the last round was the first to reach.
    reached: Vec<Index>,
}

impl<'a> Rounds<'a> {
    pub fn new(wave: DrainWave<'a>, budget: &'a Budget<'a>) -> Result<Self, Error> {
        let refilled = Bits::with_room(wave.0.trip().board.layout.len())?;
        Ok(Self { wave, budget, refilled, reached: memory::with_room(budget.stations.count())? })
    }

    /// Allows one more refill than the round before, and none at first. Returns the stations that
    /// come into reach; once there are none, later rounds add nothing.
    pub fn advance(&mut self) -> Result<&[Index], Error> {
        self.advance_reporting(|_, _| {})
    }

    /// The same, and reports the wave's gains.
    fn advance_reporting(
        &mut self,
        mut report: impl FnMut(Index, &[f64]),
    ) -> Result<&[Index], Error> {
        let Self { wave, budget, refilled, reached } = self;
        reached.drain(..).try_for_each(|station| wave.seed(station, 0.0))?;
        wave.run(budget)?;
        let mut at_stations = each_member(budget.stations, |at, used| {
            if used <= budget.limit && !refilled.contains(at) {
                refilled.set(at, true);
                reached.push(at);
            }
        });
        wave.take_gains(move |first, amounts| {
            report(first, amounts);
            at_stations(first, amounts);
        })?;
        Ok(reached)
    }

    /// The wave after any number of refills.
    pub fn finish(mut self) -> Result<DrainWave<'a>, Error> {
        while !self.advance()?.is_empty() {}
        Ok(self.wave)
    }
}

/// Every amount within the limit that each cell has had at the end of a round. A walk that keeps to these
/// gets wherever any does. The least alone would not do: near a station, that is the amount after a refill
/// there.
pub(crate) struct Records {
    /// Each cell's place in `all`. The first there is infinite.
    newest: Vec<u32>,
    /// An amount, and the place of the cell's record before it.
    all: Vec<(f64, u32)>,
}

impl Records {
    pub fn of(mut rounds: Rounds) -> Result<Self, Error> {
        let (len, limit) = (rounds.wave.0.trip().board.layout.len(), rounds.budget.limit);
        let (mut newest, mut all) = (memory::zeroed::<u32>(len)?, vec![(f64::INFINITY, 0)]);
        let mut room = Ok(());
        let mut note = |first: Index, amounts: &[f64]| {
            if let Err(refused) = memory::reserve(&mut all, amounts.len()) {
                room = Err(refused);
                return;
            }
            for (newest, &amount) in newest[first..].iter_mut().zip(amounts) {
                if amount <= limit && amount < all[*newest as usize].0 {
                    all.push((amount, *newest));
                    *newest = all.len() as u32 - 1;
                }
            }
        };
        while !rounds.advance_reporting(&mut note)?.is_empty() {}
        room?;
        Ok(Self { newest, all })
    }

    /// Infinite for a cell that no round reaches.
    #[inline]
    pub fn least(&self, at: Index) -> f64 {
        self.all[self.newest[at] as usize].0
    }

    /// A cell's amounts, the least first.
    #[inline]
    pub fn at(&self, at: Index) -> impl Iterator<Item = f64> {
        let older = |&(_, older): &(f64, u32)| Some(self.all[older as usize]);
        let records = std::iter::successors(Some(self.all[self.newest[at] as usize]), older);
        records.map(|record| record.0).take_while(|amount| amount.is_finite())
    }
}

/// The least drain to a station; infinite if none is in range. There must be no descent gain.
pub(crate) fn to_nearest_station(
    DrainWave(mut wave): DrainWave,
    budget: &Budget,
) -> Result<f64, Error> {
    let mut least = f64::INFINITY;
    while wave.next_key()? < least && wave.next_key()? <= budget.limit {
        let ceiling = wave.next_ceiling()?.min(budget.limit);
        wave.run(ceiling, None)?;
        wave.take_gains(each_member(budget.stations, |_, used| {
            if used <= budget.limit {
                least = least.min(used);
            }
        }))?;
    }
    Ok(least)
}
