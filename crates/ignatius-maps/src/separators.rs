//! The marks between a CSV's cells, and those inside its numbers.

/// Whether each line ends in a separator, but perhaps the last. `None` if there are no lines.
pub(crate) fn has_trailing_separators<'a>(
    mut lines: impl Iterator<Item = &'a str>,
    separator: char,
) -> Option<bool> {
    let (first, count) = (lines.next()?, |line: &str| line.matches(separator).count());
    let mut rest = lines.skip_while(|line| line.ends_with(separator));
    let is_last = |line| count(line) + 1 == count(first);
    Some(first.ends_with(separator) && rest.next().is_none_or(is_last) && rest.next().is_none())
}

/// The separator of one line of data.
pub(crate) fn separator(line: &str) -> u8 {
    let unquoted: String = line.split('"').step_by(2).collect();
    let comma_then_tab = unquoted.contains(",\t") || unquoted.contains("\t,");
    let found = |separator: &u8| {
        unquoted.contains(char::from(*separator)) && !(*separator == b'\t' && comma_then_tab)
    };
    [b';', b'\t', b','].into_iter().find(found).unwrap_or(b' ')
}

/// Whether a number reads as thousands, as `1,250` does.
pub(crate) fn is_grouped(cell: &str, mark: char) -> bool {
    cell.trim_start_matches('-').split_once(mark).is_some_and(|(high, low)| {
        (1..=3).contains(&high.len()) && !high.starts_with('0') && low.len() == 3
    })
}

/// How a file's numbers are written, which tells what `1.200` or `1,200` could be among them.
#[derive(Default)]
pub(crate) struct Marks {
    has_commas: bool,
    has_points: bool,
    /// One that cannot group thousands, as in `2.5`.
    has_decimal_point: bool,
    /// Above 0, and written with no mark.
    has_whole_numbers: bool,
}

impl Marks {
    pub fn note(&mut self, cell: &str) {
        let is_numeric = |symbol: char| symbol.is_ascii_digit() || "-.,".contains(symbol);
        if cell.contains(|symbol: char| symbol.is_ascii_digit()) && cell.chars().all(is_numeric) {
            self.has_commas |= cell.contains(',');
            self.has_points |= cell.contains('.');
            self.has_decimal_point |= cell.contains('.') && !is_grouped(cell, '.');
            self.has_whole_numbers |= cell.parse().is_ok_and(|number: u64| number > 0);
        }
    }

    /// Why the mark of a number that reads as thousands has two readings, if it has. In a file of one
    /// kind of value, `are_alike`, nothing that prints `1` would print `1.200` for 1.2.
    pub fn doubt(&self, cell: &str, are_alike: bool) -> Option<&'static str> {
        if cell.contains(',') {
            self.has_points.then_some("stands among points, so its comma is ambiguous")
        } else if self.has_commas {
            Some("stands among decimal commas, so its point is ambiguous")
        } else {
            let is_odd = cell.ends_with('0') && self.has_whole_numbers && !self.has_decimal_point;
            (is_odd && are_alike).then_some("stands among whole numbers, so its point is ambiguous")
        }
    }
}
