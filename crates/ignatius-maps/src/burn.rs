//! Giving the cells of some shapes a meaning, as a legend does to those of a symbol.

use std::path::PathBuf;

use ignatius::{Cell, Edit, OneWay, Timing, memory, message};

use crate::error::Error;
use crate::legend::{Entry, Meaning};
use crate::map::Map;
use crate::setting;
use crate::shapes::Shapes;
use crate::words::quoted;

/// What the cells of some shapes are to mean.
#[derive(Clone, Debug)]
pub struct Burn(Entry);

impl Burn {
    /// From the words of a legend's meaning.
    pub fn new(meaning: &str) -> Result<Self, Error> {
        let entry = Entry::read(
            meaning,
            &message!("the meaning {meaning}", meaning = quoted(meaning)),
            "",
        )?;
        if entry.is_own() {
            return Err(Error::new("a shape has no number of its own to cost")
                .remedy("write out a cost, or leave it out to keep that of each cell"));
        }
        Ok(Self(entry))
    }
}

/// A later file wins.
pub(crate) fn burn_files(map: &mut Map, files: &[(PathBuf, Burn)]) -> Result<(), Error> {
    for (path, meaning) in files {
        burn(map, &Shapes::load(path, map)?, meaning)?;
        map.files.push(path.clone());
    }
    Ok(())
}

/// A meaning with a cost takes the place of all that the ground was, and any other adds to it.
pub fn burn(map: &mut Map, shapes: &Shapes, Burn(entry): &Burn) -> Result<(), Error> {
    let mut meaning = entry.meaning(f64::NAN);
    if let Some(speed) = entry.speed() {
        if map.grid.costs_are_preferences() {
            let cause = "the costs of a ROS map are no times, so a shape can give it no speed";
            return Err(Error::new(cause)
                .remedy(message!("use {speed_mask}", speed_mask = setting::SPEED_MASK)));
        }
        meaning.cost = speed.on(map, map.frame.is_none() && map.georef.is_some())?.recip();
    }
    let needs_timings = map.grid.has_timings() || meaning.timing != Timing::default();
    let mut timings = if needs_timings { map.timings()? } else { Vec::new() };
    let width = map.grid.shape().1;
    shapes.each_run(map, |map, row, cols| {
        for col in cols {
            if let Some(timing) = timings.get_mut(row * width + col) {
                timing.is_level |= meaning.timing.is_level;
                if entry.has_cost() {
                    *timing = Timing { slowdown: timing.slowdown, ..meaning.timing };
                }
            }
            mark(map, (row, col), &meaning, entry.has_cost())?;
        }
        Ok(())
    })?;
    if needs_timings {
        map.grid = map.take_grid().with_timings(&timings)?;
    }
    for ends in [&mut map.starts, &mut map.goals] {
        ends.sort_unstable();
        ends.dedup();
    }
    Ok(())
}

fn mark(map: &mut Map, cell: Cell, meaning: &Meaning, replaces: bool) -> Result<(), Error> {
    let mut edit = Edit::new();
    if replaces {
        map.unsettled.settle(cell.0 * map.grid.shape().1 + cell.1)?;
        map.grid.clear_drain(cell)?;
        if !map.grid.is_keepout(cell) {
            edit = edit.cost(meaning.cost);
        }
    }
    if meaning.station || replaces {
        edit = edit.station(meaning.station);
    }
    if meaning.one_way != OneWay::None || (replaces && map.grid.has_arrows()) {
        edit = edit.one_way(meaning.one_way);
    }
    map.grid.set_cell(cell, meaning.drain.into_iter().fold(edit, Edit::drain))?;
    for (is_one, ends) in [(meaning.start, &mut map.starts), (meaning.goal, &mut map.goals)] {
        if is_one {
            memory::push(ends, cell)?;
        }
    }
    Ok(())
}
