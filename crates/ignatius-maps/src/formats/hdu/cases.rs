//! Reads cases one at a time, and never further ahead than the line that ends one.

use std::io::{BufRead, BufReader, Read};

use super::{Maze, Syntax};
use crate::Error;
use crate::text::{self, quoted};

/// The cases of one file.
pub struct Cases<'a> {
    input: BufReader<Box<dyn Read + 'a>>,
    syntax: &'static Syntax,
    /// The current line with every blank as ASCII, its number, and how much of it has been read.
    line: Vec<u8>,
    line_number: usize,
    offset: usize,
    /// Where the last word began.
    word_start: usize,
    promised: Option<usize>,
    done: usize,
    split_rows: bool,
    maze: Maze,
}

impl<'a> Cases<'a> {
    /// Reads nothing yet.
    pub fn new(bytes: impl Read + 'a, syntax: &'static Syntax) -> Self {
        Self {
            input: BufReader::with_capacity(1 << 16, Box::new(text::decode(bytes))),
            syntax,
            line: Vec::new(),
            line_number: 0,
            offset: 0,
            word_start: 0,
            promised: None,
            done: 0,
            split_rows: false,
            maze: Maze::default(),
        }
    }

    /// The next case, or `None` at the proper end of the file.
    pub fn read(&mut self) -> Result<Option<&Maze>, Error> {
        if self.syntax.counted && self.promised.is_none() {
            self.promised = Some(self.count()?);
        }
        match (self.skip_blanks()?, self.promised) {
            (false, Some(promised)) if self.done < promised => {
                let cause = format!(
                    "case {}: the file ends, but its first line promises {promised} cases",
                    self.done + 1
                );
                return Err(
                    self.fault(Error::new(cause).remedy("correct that count, or add the rest"))
                );
            }
            (false, _) => return Ok(None),
            (true, Some(promised)) if self.done == promised => {
                let cause = format!(
                    "there is more after case {promised}, the last that the first line promises"
                );
                return Err(
                    self.fault(Error::new(cause).remedy("correct that count, or remove the rest"))
                );
            }
            (true, _) => self.done += 1,
        }
        self.case().map_err(|error| error.within(format_args!("case {}", self.done)))?;
        Ok(Some(&self.maze))
    }

    /// The number of the line on which the last case ended.
    pub fn line(&self) -> usize {
        self.line_number
    }

    /// Whether any row of characters so far had blanks inside it.
    pub fn has_split_rows(&self) -> bool {
        self.split_rows
    }

    fn count(&mut self) -> Result<usize, Error> {
        let word = self.word("the number of cases")?;
        let count = word.parse().map_err(|_| {
            Error::new(format!("expected the number of cases, but found {}", quoted(word)))
        });
        count.map_err(|error| self.fault(error))
    }

    fn case(&mut self) -> Result<(), Error> {
        let rows =
            text::dimension(self.word("the number of rows")?).map_err(|error| self.fault(error))?;
        let first_line = self.line_number;
        let cols = text::dimension(self.word("the number of columns")?)
            .map_err(|error| self.fault(error))?;
        let cells = text::claimed_cells(rows, cols).map_err(|error| self.fault(error))?;
        (self.maze.rows, self.maze.cols) = (rows, cols);
        self.maze.symbols.clear();
        while self.maze.symbols.len() < cells {
            if !self.skip_blanks()? {
                let cause = format!(
                    "the file ends after {} of its {rows} x {cols} cells",
                    self.maze.symbols.len()
                );
                return Err(self.fault(Error::new(cause)));
            }
            if self.syntax.spaced { self.numbers(cells)? } else { self.row()? }
        }
        let starts =
            |start: u8| self.maze.symbols.iter().filter(|&&symbol| symbol == start).count();
        match self.syntax.start.map(|start| (char::from(start), starts(start))) {
            None | Some((_, 1)) => Ok(()),
            Some((start, count)) => Err(self.fault(Error::new(format!(
                "the maze that begins on line {first_line} has {count} starts ({start}), and needs exactly one"
            )))),
        }
    }

    /// Reads one or more cells written as numbers. As for `scanf`, lines mean nothing.
    fn numbers(&mut self, cells: usize) -> Result<(), Error> {
        let (symbols, is_symbol) = (&mut self.maze.symbols, self.syntax.is_symbol);
        let before = symbols.len();
        let pairs = self.line[self.offset..].as_chunks().0.iter().take(cells - before);
        symbols.extend(pairs.map_while(|&[symbol, next]| {
            (is_symbol(symbol) & next.is_ascii_whitespace()).then_some(symbol)
        }));
        self.offset += 2 * (symbols.len() - before);
        if symbols.len() == before {
            let number =
                self.word("a cell")?.parse::<u8>().ok().and_then(|number| number.checked_add(b'0'));
            let symbol =
                number.filter(|&symbol| is_symbol(symbol)).ok_or_else(|| self.unknown_cell())?;
            self.maze.symbols.push(symbol);
        }
        Ok(())
    }

    /// Reads a row of characters. It must end where a word ends, and on its own line: a row that
    /// is a symbol short would otherwise shift all that follow.
    fn row(&mut self) -> Result<(), Error> {
        let (cols, is_symbol) = (self.maze.cols, self.syntax.is_symbol);
        let mut count = 0;
        while count < cols && self.skip_blanks_on_line() {
            self.offset += word_len(&self.line[self.offset..]);
            let word = &self.line[self.word_start..self.offset];
            if let Some(bad) = word.iter().position(|&symbol| !is_symbol(symbol)) {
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
        let error = Error::new(format!("this row has {count} cells, but the maze is {cols} wide"));
        Err(self.fault(error.remedy("correct the row, or the size above it")))
    }

    fn word(&mut self, expected: &str) -> Result<&str, Error> {
        if !self.skip_blanks()? {
            return Err(self.fault(Error::new(format!("expected {expected}, but the file ends"))));
        }
        self.offset += word_len(&self.line[self.offset..]);
        Ok(str::from_utf8(&self.line[self.word_start..self.offset]).unwrap_or_default())
    }

    /// Moves to the next word; false at the end of the file.
    #[inline]
    fn skip_blanks(&mut self) -> Result<bool, Error> {
        while !self.skip_blanks_on_line() {
            if self.input.fill_buf()?.is_empty() {
                self.word_start = self.line.trim_ascii_end().len();
                return Ok(false);
            }
            self.line.clear();
            self.input.read_until(b'\n', &mut self.line)?;
            (self.line_number, self.offset) = (self.line_number + 1, 0);
            if !self.line.is_ascii() {
                self.line = String::from_utf8_lossy(&self.line)
                    .replace(char::is_whitespace, " ")
                    .into_bytes();
            }
        }
        Ok(true)
    }

    #[inline]
    fn skip_blanks_on_line(&mut self) -> bool {
        self.offset = self.line.len() - self.line[self.offset..].trim_ascii_start().len();
        let found = self.offset < self.line.len();
        if found {
            self.word_start = self.offset;
        }
        found
    }

    fn unknown_cell(&self) -> Error {
        let word = String::from_utf8_lossy(&self.line[self.word_start..self.offset]);
        let shown: String =
            word.chars().take(if self.syntax.spaced { usize::MAX } else { 1 }).collect();
        let error = Error::new(format!("{} is no cell", quoted(&shown)));
        self.fault(error.remedy(format!("a cell is {}", self.syntax.symbols)))
    }

    /// Places an error at the last word.
    #[cold]
    fn fault(&self, error: Error) -> Error {
        error.on_line(
            self.line_number.max(1),
            &String::from_utf8_lossy(&self.line),
            self.word_start,
        )
    }
}

fn word_len(bytes: &[u8]) -> usize {
    bytes.iter().position(u8::is_ascii_whitespace).unwrap_or(bytes.len())
}
