//! A CSV of links: two positions and a cost in each row, and whatever else a header names.

use std::path::Path;

use ignatius::{Link, message};

use crate::columns::{self, PositionColumns};
use crate::error::Error;
use crate::lists::{
    amount, column_named, columns_of, optional_amount, parse_file, position, read_rows, titles,
};
use crate::map::Map;
use crate::table::Row;
use crate::words::quoted;

/// Where the cost is, unless a title says.
const FIFTH: usize = 4;

struct Columns {
    ends: Vec<PositionColumns>,
    cost: usize,
    drain: Option<usize>,
    one_way: Option<usize>,
}

/// Returns each link with its line. It may add a warning.
pub fn read_links(map: &mut Map, path: &Path) -> Result<Vec<(usize, Link)>, Error> {
    let wanted = message!("give links as a CSV of {names},cost", names = columns::names(map, 2));
    parse_file(path, &wanted, |text| read_rows(map, text, path, Columns::new, link))
}

impl Columns {
    fn new(map: &Map, first: &Row) -> Result<Self, Error> {
        let named = |name| column_named(first, name);
        let (drain, one_way) = (named("drain"), named("oneway"));
        let has_fifth = first.len == FIFTH + 1 || (first.len > FIFTH && !titles(first).is_empty());
        let missing = || {
            let names = columns::names(map, 2);
            let cause = message!(
                "expected the 5 numbers {names},cost, but found {found}",
                names,
                found = first.len
            );
            first
                .place(0, Error::new(cause).remedy("with other columns, name them all in a header"))
        };
        let cost = named("cost").or(has_fifth.then_some(FIFTH)).ok_or_else(missing)?;
        let others = [Some(cost), drain, one_way];
        let free = (0..first.len).filter(|&column| !others.contains(&Some(column))).collect();
        let ends = columns_of(map, first, free, 2, true)?;
        if [drain, one_way, ends[0].floor, ends[1].floor].contains(&Some(cost)) {
            return Err(
                first.place(0, Error::new("no column is named cost, and the fifth is another"))
            );
        }
        Ok(Self { ends, cost, drain, one_way })
    }
}

/// An empty drain or way is the default.
fn link(map: &Map, row: &Row, columns: &Columns) -> Result<Link, Error> {
    let (from, to) = (position(map, row, &columns.ends[0])?, position(map, row, &columns.ends[1])?);
    let mut link = Link::new(from.cell, to.cell, amount(row, columns.cost, "a link's cost")?);
    link.drain = optional_amount(row, columns.drain, "a link's drain")?;
    if let Some(column) = columns.one_way.filter(|&column| !row.cell(column).is_empty()) {
        link.one_way =
            match (&*row.cell(column).to_lowercase(), row.number(column, row.cell(column))) {
                ("true" | "yes", _) | (_, Ok(1.0)) => true,
                ("false" | "no", _) | (_, Ok(0.0)) => false,
                _ => {
                    let cause = message!(
                        "one_way must be 0 or 1, not {word}",
                        word = quoted(row.cell(column))
                    );
                    return Err(row.place(column, Error::new(cause)));
                }
            };
    }
    Ok(link)
}
