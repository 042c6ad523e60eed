//! Label setting for one leg, under bounds that leave few labels.
//!
//! Labels leave the queue in order of cost, so one comparison finds those that are dominated.

use super::{Bound, Course, Outcome, Spot, Wanted};
use crate::frontier::{Entry, Frontier, Lease, Ties};
use crate::kernels::Trip;
use crate::model::{Error, Index, OutOfMemory, Path, Step, inlined};

pub(crate) struct Labels<'a> {
    pub course: &'a Course<'a>,
    pub bounds: &'a [Bound<'a>],
}

impl Labels<'_> {
    pub fn search(&self, wanted: Wanted) -> Result<Outcome, Error> {
        let Wanted { to_beat, grain, most_labels, .. } = wanted;
        let course = self.course;
        let (Trip { board, watch, .. }, mut frontier) =
            (&course.parts[0], Lease::<Frontier>::new());
        frontier.reset(self.places()?, board.scale, Ties::LeastValue)?;
        for (start, drain) in course.starts() {
            frontier.push(Entry::start(0.0, drain, self.place(start)));
        }
        let heaviest = Vec::from_iter(self.bounds.iter().map(|it| course.heaviest(it.0, to_beat)));
        let mut work = 0;
        while let Some(label) = frontier.pop(watch)? {
            let (place, here) = (label.at as Index, self.spot(label.at as Index));
            if label.value + grain.drain >= frontier.best(place) {
                continue;
            } else if course.is_end(here) {
                let arrivals = frontier.arrivals(&label).map(|(at, by)| (self.spot(at).at, by));
                let path = Some(Path::traced(board, arrivals)?);
                return Ok(Outcome { path, bound: label.key, work });
            } else if work == most_labels {
                return Ok(Outcome { path: None, bound: label.key, work });
            } else if work % 4096 == 4095 {
                frontier.keep_within(course.memory_limit, 0)?;
            }
            work += 1;
            frontier.set_best(place, label.value);
            let node = frontier.keep(&label)?;
            let is_leaner = inlined(
                #[inline(always)]
                |step: Step| {
                    let place = self.place(Spot { at: step.to, ..here });
                    label.value + board.drain(step) < frontier.best(place)
                },
            );
            for step in board.steps(here.at, is_leaner) {
                let next = course.arrive(here.part, step.to);
                let [least, most] = course.band(here.part, next);
                let cost = label.key + board.weight(step);
                let drain = least.max(label.value + board.drain(step));
                let allows = |((metric, to_end), &heaviest): (&Bound, &f64)| {
                    metric.weigh(cost, drain) + to_end.from(next) <= heaviest
                };
                if drain <= most.min(course.range) && self.bounds.iter().zip(&heaviest).all(allows)
                {
                    let at = self.place(next) as u32;
                    frontier.push(Entry { key: cost, value: drain, at, parent: node, by: step.by });
                }
            }
        }
        Ok(Outcome { path: None, bound: to_beat, work })
    }

    /// How many numbers the spots take. A queue holds them in 32 bits.
    fn places(&self) -> Result<usize, OutOfMemory> {
        let places =
            self.course.parts.len().saturating_mul(self.course.parts[0].board.layout.len());
        u32::try_from(places).map(|_| places).map_err(|_| OutOfMemory::of::<f64>(places))
    }

    #[inline]
    fn place(&self, Spot { part, at }: Spot) -> Index {
        part * self.course.parts[0].board.layout.len() + at
    }

    #[inline]
    fn spot(&self, place: Index) -> Spot {
        let len = self.course.parts[0].board.layout.len();
        let part = if place < len { 0 } else { place / len };
        Spot { part, at: place - part * len }
    }
}
