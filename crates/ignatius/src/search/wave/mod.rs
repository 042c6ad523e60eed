//! Two kernels for four moves and costs that fit a byte, which keep one byte of state a cell.
//!
//! A step pays for the cell that it enters, so all steps into a cell cost the same, and whoever
//! touches it first, in order of cost, gets there cheapest. Cells are therefore settled when they
//! are touched, not when they leave the queue, and the queue is a ring of plain lists.
//!
//! With a goal, the order is cost plus Manhattan distance times the least cost. A step away from
//! the goal then adds two least costs more than a step towards it. Making those steps that much
//! later restores the rule that all steps into a cell add the same.

mod calendar;
mod countdown;
mod first_touch;
mod tiles;

use calendar::Calendar;
pub(crate) use countdown::applies as countdown_applies;
pub(crate) use tiles::Tiles;

use super::scratch::Table;

/// The kernels' working memory.
#[derive(Default)]
pub(crate) struct Wave {
    marks: Table<u8>,
    cells: Calendar<u32>,
    labels: Calendar<countdown::Label>,
}
