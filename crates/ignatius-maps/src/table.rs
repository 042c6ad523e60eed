//! The syntax of every CSV that the product reads: any usual separator, quotes, empty rows, and
//! lines of words above the data.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::BTreeSet;

use csv::StringRecord;
use ignatius::{Message, memory, message};

use crate::error::Error;
use crate::legend::Legend;
use crate::separators::{Marks, has_trailing_separators, is_grouped, separator};
use crate::words::{self, quoted};
use crate::{setting, text};

const FILL: &str = "if it belongs to the grid, fill it in, as pandas does with na_rep";

/// What R, spreadsheets and databases write for a missing number.
const MISSING: [&str; 7] = ["NA", "<NA>", "N/A", "n/a", "#N/A", "NULL", "null"];

pub(crate) struct Table<'a> {
    text: Cow<'a, str>,
    legend: &'a Legend,
    /// Else it is a list, whose empty rows mean nothing.
    is_grid: bool,
    separator: u8,
    /// The number of cells in the last row. A title above the data usually has another.
    width: usize,
    /// Whether every row ends in a separator, as a loop that prints one after each cell leaves it.
    /// Tile editors leave it off the last row.
    trailing: bool,
    /// `None` where no mark in a number can be in doubt. Else they are looked at once one is.
    marks: Option<OnceCell<Marks>>,
}

/// One row of data.
pub(crate) struct Row<'a> {
    table: &'a Table<'a>,
    record: &'a StringRecord,
    /// The number of its cells.
    pub len: usize,
    /// The cells of the last line of words above the data.
    pub header: &'a [String],
    pub line: usize,
}

impl<'a> Table<'a> {
    pub fn grid(text: &'a str, legend: &'a Legend) -> Result<Self, Error> {
        Self::new(text, legend, true)
    }

    pub fn list(text: &'a str) -> Result<Self, Error> {
        static NONE: Legend = Legend::EMPTY;
        Self::new(text, &NONE, false)
    }

    fn new(text: &'a str, legend: &'a Legend, is_grid: bool) -> Result<Self, Error> {
        let odd_space = |c: char| c.is_whitespace() && !c.is_ascii();
        let plain = text.is_ascii() || !text.contains(odd_space);
        let text = if plain { Cow::from(text) } else { text.replace(odd_space, " ").into() };
        let filled = || {
            words::lines(&text)
                .map(str::trim)
                .filter(|line| line.contains(|c| !",;\t \"".contains(c)))
        };
        let numeric = |line: &str| {
            line.trim_start_matches([',', ';'])
                .starts_with(|c: char| c.is_ascii_digit() || "-\"".contains(c))
                && !line.contains(|c: char| c.is_alphabetic() && !"einfaEINFA".contains(c))
        };
        // The separator is read off the last line that is surely data, or failing that the last line.
        let sample =
            filled().max_by_key(|line| (numeric(line), numeric(line) && separator(line) != b' '));
        let last = sample.unwrap_or("").to_owned();
        let separator = separator(&last);
        let (data, mark) = (|| filled().filter(|line| numeric(line)), char::from(separator));
        let mut trailing = has_trailing_separators(data(), mark).unwrap_or(last.ends_with(mark));
        // With a meaning for empty cells, a last column of them is one of the grid's.
        trailing &= !(legend.get("empty").is_some() && data().all(|line| line.ends_with(mark)));
        let may_have_commas = if mark == ',' { text.contains('"') } else { text.contains(',') };
        let marks = (mark == ';' || (may_have_commas && mark != ' ')).then(OnceCell::new);
        // Tabs at the end of a line are cells only as far as another line has cells.
        let tabbed =
            words::lines(&text).take_while(|_| mark == '\t').filter(|it| numeric(it.trim()));
        let width = tabbed.map(|line| line.trim_end().split('\t').count()).max().unwrap_or(0);
        let mut table = Self { separator, text, legend, is_grid, width, trailing, marks };
        if let Some(Ok(record)) = table.reader(&last).records().next() {
            table.width = table.width.max(table.cells(&record).count());
        }
        Ok(table)
    }

    /// Visits each row of data. All have the same number of cells. Returns warnings for a grid, about
    /// the empty cells round it that were passed over.
    pub fn for_each(
        &self,
        mut visit: impl FnMut(&Row) -> Result<(), Error>,
    ) -> Result<Vec<Message>, Error> {
        let mut reader = self.reader(&self.text);
        let mut lines = words::lines(&self.text).zip(1..).peekable();
        let (mut record, mut width) = (StringRecord::new(), None);
        let (mut header, mut header_fields) = (Vec::new(), 0);
        // Empty rows belong to a grid only once a row of data follows them, and precedes them.
        let (mut empty_rows, mut first_passed_over) = (Vec::new(), None);
        let mut has_empty_column = self.separator != b' ';
        while reader.read_record(&mut record).map_err(|error| Error::new(error.to_string()))? {
            let written = self.line_of(&record);
            while lines.next_if(|(line, _)| line.as_ptr() < written.as_ptr()).is_some() {}
            let line = lines.peek().map_or(0, |&(_, number)| number);
            if self.cells(&record).all(str::is_empty) {
                if self.is_grid && self.is_row(&record, written) {
                    memory::push(&mut empty_rows, (record.clone(), line))?;
                }
                continue;
            }
            let fits_header = record.len() == header_fields && self.separator != b' ';
            if width.is_none() && self.is_words(&record, fits_header) {
                header = self.cells(&record).map(str::to_lowercase).collect();
                header_fields = record.len();
                continue;
            }
            // Under a list's header, the last column may be blank in any row.
            let is_named = fits_header && !self.is_grid;
            let len = if is_named { header.len() } else { self.cells(&record).count() };
            for (record, line) in empty_rows.drain(..) {
                match width {
                    Some(len) => {
                        visit(&Row { table: self, record: &record, len, header: &header, line })?
                    }
                    None => first_passed_over = first_passed_over.or(Some(line)),
                }
            }
            let row = Row { table: self, record: &record, len, header: &header, line };
            row.require_len(*width.get_or_insert(len))?;
            has_empty_column &= record.len() > len;
            visit(&row)?;
        }
        let first = first_passed_over.or(empty_rows.first().map(|&(_, line)| line));
        let of_rows = first.map(|line| {
            message!(
                "line {line} has only empty cells, and is passed over as outside the grid; {fill}",
                line,
                fill = FILL
            )
        });
        let of_column = has_empty_column.then(|| {
            message!(
                "every row ends in a separator, so an empty last column is passed over; {fill}",
                fill = FILL
            )
        });
        Ok(of_rows.into_iter().chain(of_column).collect())
    }

    /// Whether a line with no data is a row of empty cells. A blank one is only spacing.
    fn is_row(&self, record: &StringRecord, written: &str) -> bool {
        record.len() >= self.width
            && !written.trim_matches(' ').is_empty()
            && (self.width > 1 || written.contains('"'))
    }

    fn reader<'t>(&self, text: &'t str) -> csv::Reader<&'t [u8]> {
        let mut builder = csv::ReaderBuilder::new();
        builder
            .has_headers(false)
            .flexible(true)
            .delimiter(self.separator)
            .from_reader(text.as_bytes())
    }

    /// Less the blanks at its end that are no cells.
    fn cells<'r>(&self, record: &'r StringRecord) -> impl Iterator<Item = &'r str> + use<'r> {
        let most_blanks = match self.separator {
            b'\t' => record.len().saturating_sub(self.width),
            _ => usize::from(self.trailing),
        };
        let is_blank = |cell: &&str| cell.trim().is_empty();
        let blanks = record.iter().rev().take(most_blanks).take_while(is_blank).count();
        self.fields(record, record.len() - blanks)
    }

    fn fields<'r>(
        &self,
        record: &'r StringRecord,
        count: usize,
    ) -> impl Iterator<Item = &'r str> + use<'r> {
        let keeps_empty = self.separator != b' ';
        let cells = record.iter().take(count).map(|cell| cell.trim().trim_matches('"'));
        cells.filter(move |cell| keeps_empty || !cell.is_empty())
    }

    fn read_marks(&self) -> Marks {
        let mut marks = Marks::default();
        for record in self.reader(&self.text).records().flatten() {
            self.cells(&record).for_each(|cell| marks.note(cell));
        }
        marks
    }

    fn line_of(&self, record: &StringRecord) -> &str {
        let start = record.position().map_or(0, |position| position.byte() as usize);
        words::lines(self.text[start..].trim_start_matches(['\r', '\n'])).next().unwrap_or("")
    }

    /// Whether a line is a title or a header. A row of data with a typo must never pass for one.
    fn is_words(&self, record: &StringRecord, fits_header: bool) -> bool {
        let cells: Vec<&str> = self.cells(record).filter(|cell| !cell.is_empty()).collect();
        let letters = |cell: &str| cell.chars().filter(|c| c.is_alphabetic()).count();
        let is_word = |cell: &str| {
            let numeric = cell.contains(|c: char| c.is_ascii_digit())
                && !cell.starts_with(char::is_alphabetic);
            let is_data = text::number(cell).is_some()
                || MISSING.contains(&cell)
                || self.legend.get(cell).is_some();
            // `1O` is a typo, but `2nd` and `2楼` are words.
            !is_data && letters(cell) >= if numeric && cell.is_ascii() { 2 } else { 1 }
        };
        let words = cells.iter().filter(|cell| is_word(cell)).count();
        if fits_header && cells.len() >= words + 2 {
            return false;
        } else if cells.len() != self.width {
            return 2 * words >= cells.len();
        }
        // `T,W,T` is data that cannot be read, and `Floor 2` is a title even over two columns.
        let repeats = BTreeSet::from_iter(&cells).len() < cells.len();
        let sentence = self.separator == b' ' && is_word(cells[0]) && letters(cells[0]) >= 5;
        !repeats && (words == cells.len() || (sentence && 2 * words >= cells.len()))
    }
}

/// For a first row that [counts](Row::counts), where the user has not said what that is.
pub(crate) fn header_in_doubt() -> Error {
    Error::new("the first row counts 0,1,2,... as the header that pandas writes does").remedy(
        message!(
            "if it is a header, say {yes}, and if it is data, {no}",
            yes = setting::HEADER.of("yes"),
            no = setting::HEADER.of("no")
        ),
    )
}

impl<'a> Row<'a> {
    pub fn cells(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let empty = std::iter::repeat("");
        self.table.fields(self.record, usize::MAX).chain(empty).take(self.len)
    }

    pub fn cell(&self, column: usize) -> &'a str {
        self.cells().nth(column).unwrap_or("")
    }

    /// Whether it is `0,1,2,...`, with no header of its own above it.
    pub fn counts(&self) -> bool {
        let counts = self.cells().enumerate().all(|(column, cell)| cell.parse() == Ok(column));
        counts && self.header.len() != self.len
    }

    #[inline]
    pub fn number(&self, column: usize, cell: &str) -> Result<f64, Error> {
        self.read_number(column, cell).map_err(|error| self.place(column, error))
    }

    #[inline]
    fn read_number(&self, column: usize, cell: &str) -> Result<f64, Error> {
        let table = self.table;
        if let Some(marks) = &table.marks
            && (is_grouped(cell, '.') || (table.separator == b';' && is_grouped(cell, ',')))
            && let Some(doubt) = marks
                .get_or_init(|| table.read_marks())
                .doubt(cell, table.is_grid && table.separator == b';')
        {
            return Err(Error::new(message!("{cell} {doubt}", cell = quoted(cell), doubt))
                .remedy("save the file without thousands separators"));
        }
        text::number(cell).or_else(|| text::number(&self.with_decimal_point(cell)?)).unwrap_or_else(
            || match cell {
                "" => Err(Error::new(message!(
                    "cell {column} of this row is empty",
                    column = column + 1
                ))),
                _ if MISSING.contains(&cell) => Ok(f64::NAN),
                _ => Err(Error::new(message!("{cell} is not a number", cell = quoted(cell)))),
            },
        )
    }

    /// Between semicolons a comma is a decimal one. Between tabs, or in quotes, it is too, unless it
    /// may group thousands.
    fn with_decimal_point(&self, cell: &str) -> Option<String> {
        let is_decimal = match self.table.separator {
            b';' => true,
            b' ' => false,
            _ => !is_grouped(cell, ','),
        };
        is_decimal.then(|| cell.replacen(',', ".", 1))
    }

    /// Places an error at one of the row's cells.
    pub fn place(&self, column: usize, error: Error) -> Error {
        let (line, separator) = (self.table.line_of(self.record), self.table.separator);
        let cell = line
            .split(char::from(separator))
            .filter(|cell| separator != b' ' || !cell.is_empty())
            .nth(column);
        error.at(&self.table.text, cell.map_or(&line[line.len()..], str::trim_start))
    }

    fn require_len(&self, width: usize) -> Result<(), Error> {
        let count = self.len;
        if count == width {
            return Ok(());
        }
        let error = Error::new(message!(
            "this row's length is {count}, but the first row's is {width}",
            count,
            width
        ));
        Err(self.place(count.min(width), error.remedy("make all rows the same length")))
    }
}
