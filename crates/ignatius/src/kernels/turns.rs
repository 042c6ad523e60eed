//! Of the cheapest routes, one with the fewest turns.
//!
//! A backward wave gives each cell's cost to the goals. A step is *tight* if that cost falls by just
//! what the step costs, and the cheapest routes are those of tight steps from a cheapest start. This is
//! breadth-first search over straight runs of them: each round goes as far as it can in every direction
//! from the cells that the round before was first to reach.

use super::{Trip, Wave};
use crate::frontier::{Lease, ROOT, Table};
use crate::model::tolerance::TIGHT;
use crate::model::{Error, Index, memory};

/// A cell's low byte has a bit for each direction in which a run has left it.
const REACHED: u16 = 1 << 8;

/// A cell, and the one at which the run that first reached it began.
#[derive(Clone, Copy)]
struct Reached {
    at: u32,
    parent: u32,
}

/// Every move must be to a neighbour. `to_go` must have settled every cell of the cheapest routes. `None` if it has reached no start, or
/// if rounding hides their steps.
pub(crate) fn fewest(trip: &Trip, to_go: &Wave) -> Result<Option<Vec<u32>>, Error> {
    let (board, mut marks) = (&trip.board, Lease::<Table<u16>>::new());
    marks.reset(board.layout.len())?;
    let tie = if board.scale.exact { 1.0 } else { 1.0 + TIGHT };
    let at_most = |cost: f64| cost * tie + board.scale.slack();
    let least = trip.starts.iter().map(|&start| to_go.amount(start)).fold(f64::MAX, f64::min);
    let mut reached = memory::with_room(trip.starts.len())?;
    for &start in trip.starts.iter().filter(|&&start| to_go.amount(start) <= at_most(least)) {
        marks.values[start] = REACHED;
        marks.note([start as u32]);
        reached.push(Reached { at: start as u32, parent: ROOT });
        if trip.goal(start).is_some() {
            return Ok(Some(vec![start as u32]));
        }
    }

    let mut next = 0;
    while let Some(&Reached { at, .. }) = reached.get(next) {
        if next % 1024 == 1023 {
            trip.watch.check()?;
        }
        let (from, most) = (at as Index, at_most(to_go.amount(at as Index)));
        let runs_before = marks.values[from];
        let is_new = |direction: usize| runs_before & 1 << direction == 0;
        for (direction, mut step) in
            board.neighbour_steps(from, |_| true).with_directions().filter(|it| is_new(it.0))
        {
            let mut most = most;
            loop {
                let rest = to_go.amount(step.to);
                if step.cost + rest > most {
                    break;
                }
                marks.values[step.from] |= 1 << direction;
                if marks.values[step.to] == 0 {
                    marks.values[step.to] = REACHED;
                    marks.note([step.to as u32]);
                    memory::push(
                        &mut reached,
                        Reached { at: step.to as u32, parent: next as u32 },
                    )?;
                    if rest == 0.0 && trip.goal(step.to).is_some() {
                        return trace(trip, &reached).map(Some);
                    }
                }
                match board.step_towards(step.to, direction) {
                    Some(further) if marks.values[step.to] & 1 << direction == 0 => {
                        (step, most) = (further, at_most(rest));
                    }
                    _ => break,
                }
            }
        }
        next += 1;
    }
    Ok(None)
}

/// The cells from a start to the last one reached.
fn trace(trip: &Trip, reached: &[Reached]) -> Result<Vec<u32>, Error> {
    let (layout, mut end) = (&trip.board.layout, reached[reached.len() - 1]);
    let mut cells = vec![end.at];
    while let Some(&corner) = reached.get(end.parent as usize) {
        let (mut here, there) = (layout.cell(end.at as Index), layout.cell(corner.at as Index));
        let nearer =
            |from: usize, to: usize| from + usize::from(to > from) - usize::from(to < from);
        while here != there {
            here = (nearer(here.0, there.0), nearer(here.1, there.1));
            memory::push(&mut cells, layout.index(here) as u32)?;
        }
        end = corner;
    }
    cells.reverse();
    Ok(cells)
}
