//! Finding an input that breaks somebody's program, and then the smallest such input.

mod causes;
mod meter;
mod program;
mod shrink;
mod source;

use std::collections::HashSet;
use std::io;
use std::time::{Duration, Instant};

use fastrand::Rng;
use meter::Limits;
pub use program::{Ending, Program, Run};
use shrink::{Shrinker, cells};
pub use source::{Build, BuildError};

use crate::{Maze, Outcome, Problem, Verdict};

/// After this long, shrinking settles for what it has.
const SHRINKING_TIME: Duration = Duration::from_secs(40);

/// A program may sleep or wait for so many times its time limit.
pub const IDLE_FACTOR: u32 = 5;

/// A wrong answer or a crash may come and go, so it gets so many runs to show again. A hang gets one.
const REPEATS: usize = 3;

/// The most cases in a file, and about the most cells that their searches visit.
const MOST_CASES: usize = 100;
const MOST_WORK: usize = 45_000;

/// The most cells a maze in each round, in turn.
const ROOMS: [usize; 3] = [16, 64, usize::MAX];

/// Shrinking can get stuck, so the search runs again at each of these sizes that is smaller.
const SMALL_ROOMS: [usize; 7] = [4, 6, 9, 12, 16, 25, 36];

/// A stress run.
pub struct Stress<'a> {
    /// The problem that the program should solve.
    pub problem: &'static Problem,
    /// The program.
    pub program: Program<'a>,
    /// The same seed gives the same inputs.
    pub seed: u64,
    /// How many files to try.
    pub rounds: u64,
    /// How much CPU time the program may take on one file.
    pub time_limit: Duration,
}

/// What a stress run is doing.
#[derive(Clone, Copy, Debug)]
pub enum Progress {
    /// One more file has passed.
    Passed {
        /// How many cases it had.
        cases: usize,
        /// As in its [`Verdict`].
        forgiven: Option<usize>,
    },
    /// A file failed, and passed when it was tried again.
    Unrepeated,
    /// A file took too long, but only for the number of its cases. Later files have fewer.
    Slow,
    /// The smallest input known to fail has so many cells.
    Shrinking(usize),
}

/// An input on which the program fails.
pub struct Failure {
    /// The cases.
    pub mazes: Vec<Maze>,
    /// What the program did.
    pub run: Run,
    /// What the checker says of its output.
    pub verdict: Verdict,
    /// Whether the case at fault passes alone, so that an earlier one must have left something behind.
    pub needs_earlier_case: bool,
}

struct Pass {
    time: Duration,
    forgiven: Option<usize>,
}

impl Problem {
    /// How many files a stress run tries unless it is told.
    pub fn usual_rounds(&self) -> u64 {
        if self.has_one_case() { 600 } else { 60 }
    }
}

impl Stress<'_> {
    /// The smallest failure found, if any.
    pub fn run(&self, mut progress: impl FnMut(Progress)) -> io::Result<Option<Failure>> {
        let mut seeds = Rng::with_seed(self.seed);
        let (mut slowest_pass, mut most_cases) = (None, MOST_CASES);
        for (round, room) in (0..self.rounds).zip(ROOMS.into_iter().cycle()) {
            // A file may have room for one large maze only, so each kind gets its turn to be first.
            let mut mazes = self.file(room, seeds.u64(..), Some(round as usize / ROOMS.len()));
            mazes.truncate(most_cases);
            let first = match self.trial(&mazes, self.limits())? {
                Ok(Pass { time, forgiven }) => {
                    slowest_pass = slowest_pass.max(Some(time));
                    progress(Progress::Passed { cases: mazes.len(), forgiven });
                    continue;
                }
                Err(failure) => failure,
            };
            let Some(again) = self.repeat(&first)? else {
                progress(Progress::Unrepeated);
                continue;
            };
            let smaller = self.shrink(&again, slowest_pass, seeds.fork(), &mut progress)?;
            let mut failure = self.confirm(again, &smaller)?;
            if self.is_only_slow(&failure)? {
                most_cases = (failure.mazes.len() / 4).max(1);
                progress(Progress::Slow);
                continue;
            }
            failure.needs_earlier_case = self.needs_earlier_case(&failure)?;
            return Ok(Some(failure));
        }
        Ok(None)
    }

    /// No judge says how many cases it has, so it proves nothing if some take too long together.
    fn is_only_slow(&self, failure: &Failure) -> io::Result<bool> {
        let for_two = Limits { cpu: 2 * self.time_limit, ..self.limits() };
        Ok(match failure.mazes.len() {
            _ if failure.run.ending != Ending::TimedOut => false,
            1 => false,
            // What the first leaves behind may make the second run for ever.
            2 => self.trial(&failure.mazes, for_two)?.is_ok(),
            _ => true,
        })
    }

    fn needs_earlier_case(
        &self,
        Failure { mazes, run, verdict, .. }: &Failure,
    ) -> io::Result<bool> {
        // The output of a program that did not end well may have been cut anywhere.
        let ended_well = matches!(run.ending, Ending::Exited(status) if status.success());
        let at_fault = verdict.case.filter(|_| ended_well).unwrap_or(mazes.len() - 1);
        Ok(at_fault > 0 && self.trial(&mazes[at_fault..=at_fault], self.limits())?.is_ok())
    }

    fn limits(&self) -> Limits {
        Limits { cpu: self.time_limit, idle: self.time_limit * (IDLE_FACTOR - 1) }
    }

    /// Many cases, so that state left over from one shows in the next, yet quick in any language.
    fn file(&self, room: usize, seed: u64, first_kind: Option<usize>) -> Vec<Maze> {
        let (mut mazes, mut work) = (Vec::new(), 0);
        for maze in self.problem.generate_within(room, seed, self.problem.kinds, first_kind) {
            work += (self.problem.work)(&maze);
            mazes.push(maze);
            if work >= MOST_WORK || mazes.len() == MOST_CASES || self.problem.has_one_case() {
                break;
            }
        }
        mazes
    }

    /// The failure once more, if it shows again.
    fn repeat(&self, failure: &Failure) -> io::Result<Option<Failure>> {
        for _ in 0..if failure.run.ending.is_hang() { 1 } else { REPEATS } {
            if let Err(again) = self.trial(&failure.mazes, self.limits())? {
                return Ok(Some(again));
            }
        }
        Ok(None)
    }

    fn trial(&self, mazes: &[Maze], limits: Limits) -> io::Result<Result<Pass, Failure>> {
        let run = self.program.run(&self.problem.input(mazes), limits)?;
        let verdict = self.problem.check(mazes, &run.output[..]).map_err(io::Error::other)?;
        Ok(match run.ending {
            Ending::Exited(status) if status.success() && verdict.outcome == Outcome::Accepted => {
                Ok(Pass { time: run.time, forgiven: verdict.forgiven })
            }
            _ => Err(Failure { mazes: mazes.to_vec(), run, verdict, needs_earlier_case: false }),
        })
    }

    /// Returns ever smaller inputs that were seen to fail.
    fn shrink(
        &self,
        first: &Failure,
        slowest_pass: Option<Duration>,
        mut seeds: Rng,
        mut progress: impl FnMut(Progress),
    ) -> io::Result<Vec<Vec<Maze>>> {
        // Waiting out the whole limit on every hang would take minutes.
        let hangs = first.run.ending.is_hang();
        let usual = if hangs { slowest_pass } else { slowest_pass.max(Some(first.run.time)) };
        let cpu = (usual.unwrap_or_default() * 3 + Duration::from_millis(300)).min(self.time_limit);
        let idle = if first.run.ending == Ending::Stalled { cpu / 2 } else { self.limits().idle };
        let patience = Limits { cpu, idle };
        let began = Instant::now();
        let (mut passed, mut smaller, mut least) =
            (HashSet::new(), Vec::new(), cells(&first.mazes));
        let mut fails = |mazes: &[Maze]| {
            progress(Progress::Shrinking(least));
            if began.elapsed() > SHRINKING_TIME {
                return Ok(None);
            }
            let failure =
                if passed.contains(mazes) { None } else { self.trial(mazes, patience)?.err() };
            let failed = failure.is_some_and(|failure| hangs || !failure.run.ending.is_hang());
            if !failed {
                passed.insert(mazes.to_vec());
            } else if cells(mazes) <= least {
                least = cells(mazes);
                smaller.push(mazes.to_vec());
            }
            Ok(Some(failed))
        };
        let problem = self.problem;
        let mut best =
            cells(&Shrinker { problem, fails: &mut fails, mazes: first.mazes.clone() }.shrink()?);
        let tries = problem.usual_rounds() as usize / 6;
        for room in SMALL_ROOMS.into_iter().flat_map(|room| std::iter::repeat_n(room, tries)) {
            let mazes = if room < best { self.file(room, seeds.u64(..), None) } else { break };
            if fails(&mazes)? == Some(true) {
                best = best.min(cells(&Shrinker { problem, fails: &mut fails, mazes }.shrink()?));
            }
        }
        Ok(smaller)
    }

    /// Picks the last of the inputs that fails again, with the whole time limit. A slow program
    /// may pass the smallest ones after all, and so may one whose faults come and go.
    fn confirm(&self, mut failure: Failure, mut smaller: &[Vec<Maze>]) -> io::Result<Failure> {
        let mut next = smaller.len().saturating_sub(1);
        while let Some(mazes) = smaller.get(next) {
            match self.trial(mazes, self.limits())? {
                Ok(_) => smaller = &smaller[..next],
                Err(again) => (failure, smaller) = (again, &smaller[next + 1..]),
            }
            next = smaller.len() / 2;
        }
        Ok(failure)
    }
}
