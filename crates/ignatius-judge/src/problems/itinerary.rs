//! Checking the output of HDU 1026, which tells a route second by second.

use ignatius::{Cell, Message, message};

use super::hdu1026::{FINISH, NO_ROUTE, PROBLEM, TIME_AFTER, TIME_BEFORE, WALL};
use crate::Maze;
use crate::check::{Fault, Output, Trail, integer};

pub(super) fn check(maze: &Maze, least: Option<u64>, output: &mut Output) -> Result<(), Fault> {
    let opening = message!(
        "`{yes}` or `{no}`",
        yes = format!("{TIME_BEFORE}N{TIME_AFTER}"),
        no = NO_ROUTE.to_owned()
    );
    let line = output.expect(&opening)?;
    if line == NO_ROUTE {
        if let Some(least) = least {
            return Err(output.wrong(message!(
                "the output says that there is no route, but one takes {least} s",
                least
            )));
        }
        let line = output.expect(&FINISH.into())?;
        return if line == FINISH { Ok(()) } else { Err(output.unexpected(&FINISH.into(), &line)) };
    }
    let claimed =
        line.strip_prefix(TIME_BEFORE).and_then(|rest| integer(rest.strip_suffix(TIME_AFTER)?));
    let claimed = claimed.ok_or_else(|| output.unexpected(&opening, &line))?;
    let trail = Trail { path: vec![(0, 0)], elapsed: vec![0.0], wrong_step: None };
    let mut hero =
        Hero { maze, at: (0, 0), fight_left: 0, clock: 0, trail, lines: vec![output.line] };
    if hero.symbol(hero.at) == Some(WALL) {
        return Err(output.wrong("the start is a wall, so there is no route".into()));
    }
    hero.follow(output).and_then(|()| hero.check_time(claimed, least, output)).map_err(
        |mut fault| {
            fault.trail = Some(hero.trail);
            fault
        },
    )
}

/// A position as somebody printed it, which may be anywhere.
type Spot = (i128, i128);

enum Act {
    Step(Spot, Spot),
    Fight(Spot),
}

fn parse_second(line: &str) -> Option<(i128, Act)> {
    let spot = |text: &str| {
        let (row, col) = text.strip_prefix('(')?.strip_suffix(')')?.split_once(',')?;
        Some((integer(row)?, integer(col)?))
    };
    let (clock, rest) = line.split_once("s:")?;
    let act = match rest.split_once("->") {
        Some((from, to)) => Act::Step(spot(from)?, spot(to)?),
        None => Act::Fight(spot(rest.strip_prefix("FIGHT AT ")?)?),
    };
    Some((integer(clock)?, act))
}

/// Follows an itinerary by the problem's rules.
struct Hero<'a> {
    maze: &'a Maze,
    at: Spot,
    fight_left: u8,
    clock: i128,
    trail: Trail,
    /// The line that tells of each cell of the trail. The start has the first.
    lines: Vec<usize>,
}

impl Hero<'_> {
    fn follow(&mut self, output: &mut Output) -> Result<(), Fault> {
        loop {
            let has_arrived = self.fight_left == 0 && self.at == self.target();
            let expected = Message::from(if has_arrived { FINISH } else { "a step or a fight" });
            let line = output.expect(&expected)?;
            if line == FINISH {
                return self.finish().map_err(|cause| output.wrong(cause));
            }
            let (clock, act) =
                parse_second(&line).ok_or_else(|| output.unexpected(&expected, &line))?;
            self.clock += 1;
            if clock != self.clock {
                let cause = message!(
                    "the output numbers this second {clock}, but it is second {second}",
                    clock,
                    second = self.clock
                );
                return Err(output.wrong(cause));
            }
            let (Act::Step(_, aim) | Act::Fight(aim)) = act;
            let done = match act {
                Act::Step(from, to) => self.step(from, to, output.line),
                Act::Fight(spot) => self.fight(spot),
            };
            done.map_err(|cause| {
                self.blame(self.at, aim);
                output.wrong(cause)
            })?;
        }
    }

    fn fight(&mut self, spot: Spot) -> Result<(), Message> {
        let (there, here) = (name(spot), name(self.at));
        if spot != self.at {
            return Err(message!("a fight at {there}, but the hero is at {here}", there, here));
        } else if self.fight_left == 0 {
            return Err(message!(
                "a fight at {there}, where there is nothing left to fight",
                there
            ));
        }
        self.fight_left -= 1;
        Ok(())
    }

    fn step(&mut self, from: Spot, to: Spot, line: usize) -> Result<(), Message> {
        self.leave()?;
        if from != self.at {
            return Err(message!(
                "a step from {there}, but the hero is at {here}",
                there = name(from),
                here = name(self.at)
            ));
        }
        let symbol = self.symbol(to).ok_or_else(|| {
            message!("a step to {there}, which is outside the maze", there = name(to))
        })?;
        if from.0.abs_diff(to.0) + from.1.abs_diff(to.1) != 1 {
            return Err(message!(
                "a jump from {here} to {there}, which is not its neighbour",
                here = name(from),
                there = name(to)
            ));
        } else if symbol == WALL {
            return Err(message!("a step into the wall at {there}", there = name(to)));
        }
        (self.at, self.fight_left) = (to, symbol.saturating_sub(b'0'));
        self.trail.path.push((to.0 as usize, to.1 as usize));
        self.trail.elapsed.push(self.clock as f64 + f64::from(self.fight_left));
        self.lines.push(line);
        Ok(())
    }

    fn leave(&self) -> Result<(), Message> {
        match self.fight_left {
            0 => Ok(()),
            left => Err(message!(
                "the fight at {here} is cut short by {left} s",
                here = name(self.at),
                left
            )),
        }
    }

    fn finish(&self) -> Result<(), Message> {
        self.leave()?;
        if self.at == self.target() {
            return Ok(());
        }
        Err(message!(
            "the route ends at {here}, not at the target {target}",
            here = name(self.at),
            target = name(self.target())
        ))
    }

    /// For a legal route.
    fn check_time(
        &mut self,
        claimed: i128,
        least: Option<u64>,
        output: &Output,
    ) -> Result<(), Fault> {
        let (arrival, cause) = match least {
            _ if claimed != self.clock => (
                0,
                message!(
                    "the output says {claimed} s, but its own itinerary takes {total} s",
                    claimed,
                    total = self.clock
                ),
            ),
            Some(least) if i128::from(least) < claimed => {
                let arrival = self.first_loss(least).unwrap_or(1);
                let [from, to] = [arrival - 1, arrival].map(|at| spot(self.trail.path[at]));
                self.blame(from, to);
                let cause = message!(
                    "the output's route is legal and takes {claimed} s, but the quickest takes {least} s; it first loses time with the step from {here} to {there}",
                    claimed,
                    least,
                    here = name(from),
                    there = name(to)
                );
                (arrival, cause)
            }
            _ => return Ok(()),
        };
        let mut fault = output.wrong(cause);
        fault.line = Some(self.lines[arrival]);
        Err(fault)
    }

    /// The first arrival after which the least time is out of reach.
    fn first_loss(&self, least: u64) -> Option<usize> {
        let (planner, query) = PROBLEM.plan(self.maze).ok()?;
        let to_go = planner.field_to(&query).ok()?;
        let Trail { path, elapsed, .. } = &self.trail;
        path.iter().zip(elapsed).position(|(&cell, elapsed)| elapsed + to_go[cell] > least as f64)
    }

    fn blame(&mut self, from: Spot, to: Spot) {
        let near = |value: i128, len: usize| value.clamp(-1, len as i128) as isize;
        self.trail.wrong_step = Some(
            [from, to].map(|(row, col)| [near(row, self.maze.rows), near(col, self.maze.cols)]),
        );
    }

    fn target(&self) -> Spot {
        spot((self.maze.rows - 1, self.maze.cols - 1))
    }

    fn symbol(&self, (row, col): Spot) -> Option<u8> {
        let row = self.maze.symbols.chunks(self.maze.cols).nth(row.try_into().ok()?)?;
        row.get(usize::try_from(col).ok()?).map(u8::to_ascii_uppercase)
    }
}

fn spot((row, col): Cell) -> Spot {
    (row as i128, col as i128)
}

fn name((row, col): Spot) -> String {
    format!("({row},{col})")
}
