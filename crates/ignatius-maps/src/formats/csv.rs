//! CSV maps: one cost a cell.

use ignatius::{Message, Rules, message};

use crate::error::Error;
use crate::map::Map;
use crate::options::Options;
use crate::setting;
use crate::table::{Row, Table, header_in_doubt};
use crate::values::{Numbers, Role, Values};

/// Advice spells out a legend for up to so many different values.
const MOST_TILES: usize = 8;

pub(crate) fn parse(text: &str, options: &Options, role: Role) -> Result<Map, Error> {
    let (mut values, mut tiles) =
        (Values::new(options, role, Numbers::default()), Tiles::default());
    let (mut cols, mut counts) = (0, false);
    let has_words = options.legend.has_words();
    let warnings = Table::grid(text, &options.legend)?.for_each(|row| {
        if cols == 0 {
            (cols, counts) = (row.len, row.counts());
            refuse_row_labels(row)?;
            // A narrow map may well begin so, and a narrow table is seldom a map.
            let usual = (cols < 3 && role != Role::Mask).then_some(false);
            if counts && options.header.or(usual).ok_or_else(|| row.place(0, header_in_doubt()))? {
                return Ok(());
            }
        }
        for (column, cell) in row.cells().enumerate() {
            if (has_words || cell.is_empty()) && values.push_word(cell)? {
                continue;
            }
            let number =
                row.number(column, cell).map_err(|error| error.or_remedy(advice_on(cell)))?;
            if values.push(number)? && role != Role::Heights {
                tiles.count(number);
            }
        }
        Ok(())
    })?;
    let mut map = values.finish(cols, Rules::new(), tiles.advice())?;
    map = map.with_warnings(warnings);
    map.header.is_for_the_map = counts;
    Ok(map)
}

fn advice_on(cell: &str) -> Message {
    if cell.is_empty() {
        let as_wall = setting::LEGEND.of("empty=wall");
        return message!("fill it in, or if it is pandas's NaN, say {as_wall}", as_wall);
    }
    message!(
        "write a cost, or 0 for a wall, or give it a meaning with {legend}",
        legend = setting::LEGEND
    )
}

/// R and pandas write them in a first column that has no name.
fn refuse_row_labels(first: &Row) -> Result<(), Error> {
    let header = first.header;
    let is_under_names =
        header.len() == first.len && header.iter().rposition(String::is_empty) == Some(0);
    let is_label = |(column, cell): (usize, &str)| match column {
        0 => cell.is_empty(),
        _ => cell.parse() == Ok(column - 1),
    };
    if is_under_names || (first.len > 1 && first.cells().enumerate().all(is_label)) {
        let cause = "the first column has no name, like the row labels that R and pandas write";
        let error = Error::new(cause).remedy("save with row.names=FALSE or index=False");
        return Err(first.place(0, error));
    }
    Ok(())
}

/// The values of a file that may hold the numbers of tiles, or occupancies, in place of costs.
/// Such files write an empty cell as 0 or -1, which are walls here.
#[derive(Default)]
struct Tiles {
    zeros: usize,
    minus_ones: usize,
    /// The first few.
    others: Vec<f64>,
    has_fractions: bool,
}

impl Tiles {
    #[inline]
    fn count(&mut self, value: f64) {
        self.has_fractions |= value.fract() > 0.0;
        if value == 0.0 {
            self.zeros += 1;
        } else if value == -1.0 {
            self.minus_ones += 1;
        } else if value > 0.0 && self.others.len() <= MOST_TILES && !self.others.contains(&value) {
            self.others.push(value);
        }
    }

    fn advice(mut self) -> Option<Message> {
        if self.has_fractions || self.zeros + self.minus_ones == 0 {
            return None;
        }
        let floor = if self.zeros >= self.minus_ones { 0 } else { -1 };
        let mut legend = setting::LEGEND.of(format!("{floor}=1"));
        let cause = message!(
            "{floor} is a wall in a CSV, so if this one has {floor} for floor",
            floor = floor.to_string()
        );
        if self.others.len() > MOST_TILES || (self.zeros > 0 && self.minus_ones > 0) {
            legend = legend.of("other=wall");
        } else {
            self.others.sort_by(f64::total_cmp);
            legend = self.others.iter().fold(legend, |all, value| all.of(format!("{value}=wall")));
        }
        Some(message!("{cause} and the other numbers for walls, say {legend}", cause, legend))
    }
}
