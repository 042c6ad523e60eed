//! The cells whose numbers could mean more than one thing. They are an error, unless a shape gives them a cost.

use std::ops::Range;

use ignatius::memory::{self, OutOfMemory};
use ignatius::{Message, message};

use crate::doubt::CellSet;
use crate::error::Error;
use crate::setting;

/// An error lists up to so many of the classes that have no meaning.
const MOST_LISTED: usize = 20;

/// Each cell is known by its place in the map, row by row.
#[derive(Clone, Debug, Default)]
pub(crate) struct Unsettled {
    /// Why each number needs a meaning, if it does.
    classes: Option<Message>,
    /// Whether the numbers were stored in single precision.
    are_rounded: bool,
    /// If not, one cell of each of the first few classes is enough for the error.
    may_be_settled: bool,
    /// Runs of cells that hold a class with no meaning.
    unnamed: Vec<(Range<usize>, f64)>,
    /// Of a raster, where 0 may be free ground.
    zeros: CellSet,
    settled: CellSet,
}

impl Unsettled {
    pub fn new(classes: Option<Message>, are_rounded: bool, may_be_settled: bool) -> Self {
        Self { classes, are_rounded, may_be_settled, ..Self::default() }
    }

    /// For a cell whose number the legend does not have.
    #[inline]
    pub fn note_unnamed(&mut self, at: usize, number: f64) -> Result<(), OutOfMemory> {
        if self.classes.is_none() || !number.is_finite() {
            return Ok(());
        } else if let Some((run, _)) =
            self.unnamed.last_mut().filter(|it| (it.0.end, it.1) == (at, number))
        {
            run.end += 1;
        } else if self.may_be_settled
            || (self.unnamed.len() <= MOST_LISTED && self.unnamed.iter().all(|it| it.1 != number))
        {
            memory::push(&mut self.unnamed, (at..at + 1, number))?;
        }
        Ok(())
    }

    pub fn note_zero(&mut self, at: usize) -> Result<(), OutOfMemory> {
        self.zeros.insert(at)
    }

    pub fn settle(&mut self, at: usize) -> Result<(), OutOfMemory> {
        self.settled.insert(at)
    }

    pub fn check(self) -> Result<(), Error> {
        self.check_classes()?;
        match self.zeros.count_outside(&self.settled) {
            0 => Ok(()),
            zeros => Err(Error::new(message!(
                "0 could be a wall or free ground, and is in {zeros} of the cells",
                zeros
            ))
            .remedy(message!(
                "say {as_wall}, or to cross it as GIS tools do, {as_free}",
                as_wall = setting::LEGEND.of("0=wall"),
                as_free = setting::LEGEND.of("0=0.001")
            ))),
        }
    }

    fn check_classes(&self) -> Result<(), Error> {
        let mut unnamed = Vec::new();
        for (run, number) in &self.unnamed {
            if unnamed.len() <= MOST_LISTED
                && !unnamed.contains(number)
                && !run.clone().all(|at| self.settled.contains(at))
            {
                unnamed.push(*number);
            }
        }
        unnamed.sort_by(f64::total_cmp);
        let (Some(why), [first, ..]) = (&self.classes, &unnamed[..]) else { return Ok(()) };
        let name = |&number: &f64| {
            if self.are_rounded { (number as f32).to_string() } else { number.to_string() }
        };
        let listed = Vec::from_iter(unnamed.iter().take(MOST_LISTED).map(name)).join(", ");
        let more = if unnamed.len() > MOST_LISTED { " and more" } else { "" };
        let cause = message!(
            "the map's numbers are classes, since {why}, and the legend has no meaning for {listed}{more}",
            why,
            listed,
            more
        );
        Err(Error::new(cause).remedy(message!("give each one, as in {one}, or all the rest {rest}, or their own numbers as costs with {own}", one = setting::LEGEND.of(format!("{}=wall", name(first))), rest = setting::LEGEND.of("other=wall"), own = setting::LEGEND.of("other=own"))))
    }
}
