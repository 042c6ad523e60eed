//! Judging somebody's output. It is untrusted: any bytes give a verdict.

use std::fmt;
use std::io::{BufRead, BufReader, Read};

use ignatius::{Cell, Message, memory, message};
use ignatius_maps::internal::{decode, quoted, within};

use crate::{Error, Maze, Problem};

/// No line of a right output is a hundredth as long.
const LONGEST_LINE: u64 = 1 << 20;

/// How an output fared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It is right.
    Accepted,
    /// It can be read, and is wrong.
    WrongAnswer,
    /// It cannot be read, is cut short, or goes on too long.
    Malformed,
}

/// An outcome, and the sentence that says why.
#[derive(Clone, Debug)]
pub struct Verdict {
    /// How the output fared.
    pub outcome: Outcome,
    /// The case at fault, from 0.
    pub case: Option<usize>,
    /// The first line that passed only because blanks at its end and blank lines are forgiven.
    pub forgiven: Option<usize>,
    /// The line at fault, from 1.
    pub line: Option<usize>,
    /// The output's own route in the case at fault, if it gives one.
    pub trail: Option<Trail>,
    /// What is wrong, or that nothing is.
    pub sentence: Message,
    /// Why a solution might give this wrong answer.
    pub likely_cause: Option<Message>,
}

/// The route that an output gives, as far as it is legal.
#[derive(Clone, Debug, Default)]
pub struct Trail {
    /// From the start.
    pub path: Vec<Cell>,
    /// The time on leaving each cell.
    pub elapsed: Vec<f64>,
    /// From where to where the first wrong step goes, if it is a step that is wrong. It may end a cell outside the maze.
    pub wrong_step: Option<[[isize; 2]; 2]>,
}

impl Verdict {
    /// All that it has to say, in one line.
    pub fn message(&self) -> Message {
        let sentence = &self.sentence;
        match (self.forgiven, &self.likely_cause) {
            (Some(line), _) => {
                message!("{sentence}, but {warning}", sentence, warning = forgiven(line))
            }
            (None, Some(cause)) => message!("{sentence}. Likely cause: {cause}", sentence, cause),
            (None, None) => sentence.clone(),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}

/// What to say of a line that was forgiven.
pub fn forgiven(line: usize) -> Message {
    message!(
        "line {line} is blank or has stray blanks, which the real judge may call a presentation error",
        line
    )
}

/// A verdict that is yet to learn its case.
pub(crate) type Fault = Box<Verdict>;

fn fault(outcome: Outcome, line: usize, sentence: Message) -> Fault {
    Box::new(Verdict {
        outcome,
        case: None,
        forgiven: None,
        line: Some(line),
        trail: None,
        sentence,
        likely_cause: None,
    })
}

/// The lines of an output that are not blank, less the blanks at their ends.
pub(crate) struct Output<'a> {
    bytes: BufReader<Box<dyn Read + 'a>>,
    pub line: usize,
    forgiven: Option<usize>,
}

impl Output<'_> {
    /// The next line. `expected` says what is missing if there is none.
    pub fn expect(&mut self, expected: &Message) -> Result<String, Fault> {
        let cause = || message!("the output ends where {expected} should be", expected);
        self.next()?.ok_or_else(|| fault(Outcome::Malformed, self.line + 1, cause()))
    }

    fn next(&mut self) -> Result<Option<String>, Fault> {
        let mut line = Vec::new();
        loop {
            line.clear();
            let read = self.bytes.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line);
            if read.map_err(|error| {
                self.malformed(message!(
                    "the output cannot be read: {error}",
                    error = error.to_string()
                ))
            })? == 0
            {
                return Ok(None);
            }
            self.line += 1;
            if line.len() as u64 == LONGEST_LINE {
                return Err(self.malformed("the line is far too long".into()));
            }
            let written = String::from_utf8_lossy(&line);
            let text = written.trim_end().replace('\u{a0}', " ");
            if text.is_empty() || written.lines().next() != Some(&text) {
                self.forgiven.get_or_insert(self.line);
            }
            if !text.is_empty() {
                return Ok(Some(text));
            }
        }
    }

    pub fn wrong(&self, cause: Message) -> Fault {
        fault(Outcome::WrongAnswer, self.line, cause)
    }

    fn malformed(&self, cause: Message) -> Fault {
        fault(Outcome::Malformed, self.line, cause)
    }

    pub fn unexpected(&self, expected: &Message, found: &str) -> Fault {
        self.malformed(message!(
            "expected {expected}, but found {found}",
            expected,
            found = quoted(found)
        ))
    }
}

/// Reads a number as `printf` writes one: no plus, and no zeros in front.
pub(crate) fn integer(word: &str) -> Option<i128> {
    word.parse().ok().filter(|number: &i128| number.to_string() == word)
}

impl Problem {
    /// Reads all the cases of an input.
    pub fn read(&self, input: impl Read) -> Result<Vec<Maze>, Error> {
        let (mut cases, mut mazes) = (self.cases(input), Vec::new());
        while let Some(maze) = cases.read()? {
            let symbols = memory::collect(maze.symbols.iter().copied())?;
            memory::push(&mut mazes, Maze { symbols, ..*maze })?;
        }
        Ok(mazes)
    }

    /// Judges an output, accepting every optimal route.
    pub fn check(&self, mazes: &[Maze], output: impl Read) -> Result<Verdict, Error> {
        let mut output =
            Output { bytes: BufReader::new(Box::new(decode(output))), line: 0, forgiven: None };
        let reject = |fault: Fault, case: Option<usize>| {
            let line = fault.line.unwrap_or_default();
            let place = match case {
                Some(case) => message!("case {number}, line {line}", number = case + 1, line),
                None => message!("after case {number}, line {line}", number = mazes.len(), line),
            };
            Ok(Verdict { case, sentence: within(place, &fault.sentence), ..*fault })
        };
        for (case, maze) in mazes.iter().enumerate() {
            if let Err(fault) = (self.check)(maze, self.least(maze)?, &mut output) {
                return reject(fault, Some(case));
            }
        }
        match output.next() {
            Ok(Some(surplus)) => {
                reject(output.unexpected(&"the end of the output".into(), &surplus), None)
            }
            Err(fault) => reject(fault, None),
            Ok(None) => {
                let sentence = match mazes.len() {
                    1 => "the one case is right".into(),
                    count => message!("all {count} cases are right", count),
                };
                let (outcome, forgiven) = (Outcome::Accepted, output.forgiven);
                Ok(Verdict {
                    outcome,
                    case: None,
                    forgiven,
                    line: None,
                    trail: None,
                    sentence,
                    likely_cause: None,
                })
            }
        }
    }
}
