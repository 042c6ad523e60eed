//! Reads cases one at a time, and never waits for more input than the line that ends one.

use std::io::{BufRead, BufReader, Read};

use ignatius::{memory, message};

use super::hdu1728;
use super::maze::Maze;
use super::syntax::{Ends, Extra, Framing, Syntax};
use crate::error::Error;
use crate::text;
use crate::words::quoted;

/// To test for an ASCII blank without a branch.
static IS_BLANK: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0);
    while byte <= b' ' {
        table[byte as usize] = byte.is_ascii_whitespace();
        byte += 1;
    }
    table
};

/// So many cells are tried at once.
const LONGEST_RUN: usize = 96;

/// The cases of one file.
pub struct Cases<'a> {
    input: BufReader<Box<dyn Read + 'a>>,
    syntax: &'static Syntax,
    /// Whole lines with every blank as ASCII, the number of lines before them, and how much of them
    /// has been read.
    text: Vec<u8>,
    lines_before: usize,
    offset: usize,
    /// Where the last word began.
    word_start: usize,
    promised: Option<usize>,
    done: usize,
    is_closed: bool,
    split_rows: bool,
    maze: Maze,
}

impl<'a> Cases<'a> {
    /// Reads nothing yet.
    pub fn new(bytes: impl Read + 'a, syntax: &'static Syntax) -> Self {
        Self {
            input: BufReader::with_capacity(1 << 16, Box::new(text::decode(bytes))),
            syntax,
            text: Vec::new(),
            lines_before: 0,
            offset: 0,
            word_start: 0,
            promised: None,
            done: 0,
            is_closed: false,
            split_rows: false,
            maze: Maze::default(),
        }
    }

    /// The next case, or `None` at the proper end of the file.
    pub fn read(&mut self) -> Result<Option<&Maze>, Error> {
        if !self.has_case()? {
            return Ok(None);
        }
        self.done += 1;
        match self.case() {
            Ok(true) => Ok(Some(&self.maze)),
            Ok(false) => {
                (self.is_closed, self.done) = (true, self.done - 1);
                self.has_case().map(|_| None)
            }
            Err(error) => Err(error.within(message!("case {number}", number = self.done))),
        }
    }

    /// Whether there is more to read, which is an error if there should not be, and the reverse.
    #[inline]
    fn has_case(&mut self) -> Result<bool, Error> {
        let (framing, done) = (self.syntax.framing, self.done);
        if framing == Framing::Counted && self.promised.is_none() {
            self.promised = Some(self.number("the number of cases")?);
        }
        let error = match (self.skip_blanks()?, self.promised) {
            (false, Some(promised)) if done < promised => Error::new(message!(
                "case {number}: the file ends, but its first line promises {promised} cases",
                number = done + 1,
                promised
            ))
            .remedy("correct that count, or add the rest"),
            (true, Some(promised)) if done == promised => Error::new(message!(
                "there is more after case {promised}, the last that the first line promises",
                promised
            ))
            .remedy("correct that count, or remove the rest"),
            (false, _) if framing == Framing::One && done == 0 => {
                Error::new("the file has no case")
            }
            (true, _) if framing == Framing::One && done == 1 => {
                Error::new("there is more after the one case").remedy("give each its own file")
            }
            (true, _) if self.is_closed => {
                Error::new("there is more after `0 0`, which ends the input")
                    .remedy("remove one of the two")
            }
            (has_more, _) => return Ok(has_more),
        };
        Err(self.fault(error))
    }

    /// Whether the `0 0` that ends some inputs has come.
    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// The number of the line that reading has come to.
    pub fn line(&self) -> usize {
        self.lines_before + 1 + newlines(&self.text[..self.word_start])
    }

    /// Whether any row of characters so far had blanks inside it.
    pub fn has_split_rows(&self) -> bool {
        self.split_rows
    }

    fn number(&mut self, expected: &'static str) -> Result<usize, Error> {
        let word = self.word(expected)?;
        let number = word.parse().map_err(|_| {
            Error::new(message!(
                "expected {expected}, but found {found}",
                expected,
                found = quoted(word)
            ))
        });
        number.map_err(|error| self.fault(error))
    }

    /// Reads a column and a row that count from 1, as a place among the symbols.
    fn end(&mut self) -> Result<usize, Error> {
        let (col, row) = (self.number("an end's column")?, self.number("an end's row")?);
        let Maze { rows, cols, .. } = self.maze;
        if (1..=rows).contains(&row) && (1..=cols).contains(&col) {
            return Ok((row - 1) * cols + col - 1);
        }
        let error = Error::new(message!("column {col}, row {row} is outside the maze", col, row));
        Err(self.fault(error.remedy("the column comes first, and both count from 1")))
    }

    /// False for the `0 0` that stands in the place of a case.
    fn case(&mut self) -> Result<bool, Error> {
        let rest = &self.text[self.offset..];
        if self.syntax.framing == Framing::UntilZeros && rest[..word_len(rest)] == *b"0" {
            self.offset += 1;
            let cause = "a case needs a row, and the end of the input is `0 0`";
            let is_zero = self.word("the second 0 of `0 0`")? == "0";
            return if is_zero { Ok(false) } else { Err(self.fault(Error::new(cause))) };
        }
        let (rows, cols) =
            (self.dimension("the number of rows")?, self.dimension("the number of columns")?);
        let cells = text::claimed_cells(self.syntax.floors * rows, cols)
            .map_err(|error| self.fault(error))?;
        (self.maze.rows, self.maze.cols) = (rows, cols);
        if self.syntax.extra == Extra::Limit {
            self.maze.limit = self.number("the limit on the time")?;
        }
        self.maze.symbols.clear();
        while self.maze.symbols.len() < cells {
            if !self.skip_blanks()? {
                let cause = message!(
                    "the file ends after {count} of its {rows} x {cols} cells",
                    count = self.maze.symbols.len(),
                    rows = self.syntax.floors * rows,
                    cols
                );
                return Err(self.fault(Error::new(cause)));
            }
            // Room for all that the text at hand can hold, and never for what is only claimed.
            let at_hand = (self.text.len() - self.offset).min(cells - self.maze.symbols.len());
            memory::reserve(&mut self.maze.symbols, at_hand)?;
            if self.syntax.spaced { self.numbers(cells)? } else { self.row()? }
        }
        if self.syntax.extra == Extra::LimitAndEnds {
            self.maze.limit = self.number("the limit on the turns")?;
            let ends = [self.end()?, self.end()?];
            hdu1728::mark_ends(&mut self.maze, ends);
        }
        let Ends::Marked { start, one_start: true, .. } = self.syntax.ends else { return Ok(true) };
        match self.maze.symbols.iter().filter(|&&symbol| symbol == start).count() {
            1 => Ok(true),
            count => Err(self.fault(Error::new(message!(
                "the maze that ends here has {count} starts ({start}), and needs exactly one",
                count,
                start = char::from(start)
            )))),
        }
    }

    fn dimension(&mut self, expected: &'static str) -> Result<usize, Error> {
        if self.skip_blanks()?
            && let [digit @ b'1'..=b'9', b' ' | b'\n', ..] = self.text[self.offset..]
        {
            self.offset += 2;
            return Ok(usize::from(digit - b'0'));
        }
        text::dimension(self.word(expected)?).map_err(|error| self.fault(error))
    }

    /// Reads one or more cells written as numbers. As for `scanf`, lines mean nothing.
    fn numbers(&mut self, cells: usize) -> Result<(), Error> {
        let (symbols, syntax) = (&mut self.maze.symbols, self.syntax);
        let pairs = self.text[self.offset..].as_chunks().0;
        let is_cell =
            |&&[symbol, next]: &&[u8; 2]| syntax.is_symbol(symbol) & IS_BLANK[usize::from(next)];
        let pairs = &pairs[..pairs.len().min(cells - symbols.len()).min(LONGEST_RUN)];
        // Usually they all are, which one pass without branches confirms.
        let count = match pairs.iter().fold(true, |all, pair| all & is_cell(&pair)) {
            true => pairs.len(),
            false => pairs.iter().take_while(is_cell).count(),
        };
        symbols.extend(pairs[..count].iter().map(|pair| pair[0]));
        self.offset += 2 * count;
        self.word_start = self.word_start.max(self.offset.saturating_sub(2));
        if count == 0 {
            let number =
                self.word("a cell")?.parse::<u8>().ok().and_then(|number| number.checked_add(b'0'));
            let symbol = number
                .filter(|&symbol| syntax.is_symbol(symbol))
                .ok_or_else(|| self.unknown_cell())?;
            self.maze.symbols.push(symbol);
        }
        Ok(())
    }

    /// Reads a row of characters. It must end where a word ends, and on its own line: a row that
    /// is a symbol short would otherwise shift all that follow.
    fn row(&mut self) -> Result<(), Error> {
        let (cols, syntax) = (self.maze.cols, self.syntax);
        // The usual row is one word of symbols, which one pass without branches confirms.
        if let Some((row, [after, ..])) = self.text[self.offset..].split_at_checked(cols)
            && row
                .iter()
                .fold(after.is_ascii_whitespace(), |all, &symbol| all & syntax.is_symbol(symbol))
        {
            self.maze.symbols.extend_from_slice(row);
            self.offset += cols;
            return Ok(());
        }
        let mut count = 0;
        while count < cols && self.skip(|blank| blank != b'\n') {
            self.offset += word_len(&self.text[self.offset..]);
            let word = &self.text[self.word_start..self.offset];
            if let Some(bad) = word.iter().position(|&symbol| !syntax.is_symbol(symbol)) {
                self.word_start += bad;
                return Err(self.unknown_cell());
            }
            self.maze.symbols.extend_from_slice(word);
            self.split_rows |= count > 0;
            count += word.len();
        }
        if count == cols {
            return Ok(());
        }
        let error = Error::new(message!(
            "this row's length is {count}, but the maze is {cols} wide",
            count,
            cols
        ));
        Err(self.fault(error.remedy("correct the row, or the size above it")))
    }

    fn word(&mut self, expected: &'static str) -> Result<&str, Error> {
        if !self.skip_blanks()? {
            return Err(self
                .fault(Error::new(message!("expected {expected}, but the file ends", expected))));
        }
        self.offset += word_len(&self.text[self.offset..]);
        Ok(str::from_utf8(&self.text[self.word_start..self.offset]).unwrap_or_default())
    }

    /// Moves to the next word; false at the end of the file.
    #[inline]
    fn skip_blanks(&mut self) -> Result<bool, Error> {
        while !self.skip(|_| true) {
            if !self.refill()? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Skips the blanks that it `may`, and says whether a word follows.
    #[inline]
    fn skip(&mut self, may: impl Fn(u8) -> bool) -> bool {
        let rest = &self.text[self.offset..];
        self.offset +=
            rest.iter().take_while(|&&byte| byte.is_ascii_whitespace() && may(byte)).count();
        let found = self.text.get(self.offset).is_some_and(|byte| !byte.is_ascii_whitespace());
        if found {
            self.word_start = self.offset;
        }
        found
    }

    /// Takes the lines that have come, or else waits for one. False at the end of the file.
    #[cold]
    fn refill(&mut self) -> Result<bool, Error> {
        if self.input.fill_buf()?.is_empty() {
            self.word_start = self.text.trim_ascii_end().len();
            return Ok(false);
        }
        self.lines_before += newlines(&self.text);
        (self.offset, self.word_start) = (0, 0);
        self.text.clear();
        loop {
            let at_hand = self.input.fill_buf()?;
            let whole_lines = memchr::memrchr(b'\n', at_hand).map(|last| last + 1);
            let taken = &at_hand[..whole_lines.unwrap_or(at_hand.len())];
            // Binary data is a fault, and need not have a line's end at all.
            let is_last = whole_lines.is_some() || taken.is_empty() || taken.contains(&0);
            memory::extend(&mut self.text, taken)?;
            let count = taken.len();
            self.input.consume(count);
            if is_last {
                break;
            }
        }
        if !self.text.is_ascii() {
            let odd_space = |symbol: char| symbol.is_whitespace() && !symbol.is_ascii();
            self.text = String::from_utf8_lossy(&self.text).replace(odd_space, " ").into_bytes();
        }
        Ok(true)
    }

    fn unknown_cell(&self) -> Error {
        let word = String::from_utf8_lossy(&self.text[self.word_start..self.offset]);
        let shown: String =
            word.chars().take(if self.syntax.spaced { usize::MAX } else { 1 }).collect();
        let error = Error::new(message!("{shown} is no cell", shown = quoted(&shown)));
        self.fault(error.remedy(message!("a cell is {symbols}", symbols = self.syntax.symbols)))
    }

    /// Places an error at the last word.
    #[cold]
    fn fault(&self, error: Error) -> Error {
        let start = memchr::memrchr(b'\n', &self.text[..self.word_start]).map_or(0, |at| at + 1);
        let line = self.text[start..].split(|&byte| byte == b'\n').next().unwrap_or_default();
        error.on_line(self.line(), &String::from_utf8_lossy(line), self.word_start - start)
    }
}

fn newlines(text: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', text).count()
}

fn word_len(bytes: &[u8]) -> usize {
    bytes.iter().position(u8::is_ascii_whitespace).unwrap_or(bytes.len())
}
