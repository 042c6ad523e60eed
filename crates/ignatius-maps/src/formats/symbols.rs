//! Text maps: one symbol a cell.

use std::collections::{BTreeMap, BTreeSet};

use ignatius::{Message, Rules, Setting, message};

use crate::canvas::Canvas;
use crate::error::Error;
use crate::format::Format;
use crate::legend::{Entry, Legend, Meaning, value_of};
use crate::map::Map;
use crate::options::Options;
use crate::words::{self, quoted};
use crate::{setting, text};

pub(crate) fn parse(text: &str, options: &Options) -> Result<Map, Error> {
    let legend = &options.legend;
    let alphabet = Alphabet::new(legend, usual_meaning)?;
    let is_comment = |line: &str| line.starts_with(';') && legend.get(";").is_none();
    let rows = alphabet.rows(words::lines(text)).filter(|row| !is_comment(row));
    let cols = rows.clone().next().map_or(0, |row| row.chars().count());
    let spacer = spacer(rows.clone());
    let canvas = alphabet.paint(text, rows.clone(), cols).map_err(|error| {
        match (likely_format(rows.clone()), spacer) {
            (Some(format), _) => error.remedy(message!(
                "this looks like a file for {format}",
                format = setting::FORMAT.of(format)
            )),
            (None, Some(spacer)) if alphabet.get(spacer).is_none() => {
                error.remedy(advice_on_spacing(spacer, rows.clone()))
            }
            _ => error,
        }
    })?;
    let spacer = spacer.filter(|&spacer| usual_meaning(spacer).is_none() && cols > 3);
    if let (Some(spacer), None) = (spacer, options.format) {
        let remedy = message!(
            "{advice}, and else {format}",
            advice = advice_on_spacing(spacer, rows),
            format = setting::FORMAT.of(Format::Text)
        );
        return Err(
            Error::new("the legend makes cells of what stands between the symbols").remedy(remedy)
        );
    }
    Ok(canvas.finish(cols, Rules::new(), None)?.with_warnings(legend.note_unused_in(text)))
}

/// The blank or the punctuation that fills every second column, as it does where a program has
/// printed each symbol and then a separator.
fn spacer<'a>(mut rows: impl Iterator<Item = &'a str> + Clone) -> Option<char> {
    let spacer = rows.clone().next()?.chars().nth(1).filter(|symbol| " \t,;|".contains(*symbol))?;
    rows.all(|row| row.chars().skip(1).step_by(2).all(|other| other == spacer)).then_some(spacer)
}

/// To call a spacer floor would open a gap between every two walls.
fn advice_on_spacing<'a>(spacer: char, rows: impl Iterator<Item = &'a str>) -> Message {
    let symbols: BTreeSet<char> = rows.flat_map(|row| row.chars().step_by(2)).collect();
    let name = if spacer.is_whitespace() {
        Message::from("blank")
    } else {
        quoted(&spacer.to_string()).into()
    };
    let cause =
        message!("every second column is {name}, so if that only spaces the cells out", name);
    if spacer == '|' || symbols.iter().any(|symbol| " \t,;\"".contains(*symbol)) {
        return message!("{cause}, remove those columns", cause);
    }
    let entry = |symbol: char| {
        let meaning = match usual_meaning(symbol)? {
            Meaning { start: true, .. } => "start",
            Meaning { goal: true, .. } => "goal",
            Meaning { station: true, .. } => "station",
            Meaning::WALL => "wall",
            _ if symbol == '.' => "1",
            _ => return None,
        };
        Some(format!("{symbol}={meaning}"))
    };
    let legend = symbols.into_iter().filter_map(entry).fold(setting::LEGEND, Setting::of);
    message!(
        "{cause}, say {format} {legend}",
        cause,
        format = setting::FORMAT.of(Format::Csv),
        legend
    )
}

fn usual_meaning(symbol: char) -> Option<Meaning> {
    let floor = Meaning::FLOOR;
    Some(match symbol.to_ascii_uppercase() {
        '#' => Meaning::WALL,
        '.' => floor,
        '1'..='9' => Meaning::costing(f64::from(symbol.to_digit(10)?)),
        'S' => Meaning { start: true, ..floor },
        'G' | 'E' => Meaning { goal: true, ..floor },
        '+' => Meaning { station: true, ..floor },
        _ => return None,
    })
}

/// What a file that failed as a text map seems to be, by its first lines.
fn likely_format<'a>(mut rows: impl Iterator<Item = &'a str>) -> Option<Format> {
    let (first, second) = (rows.next()?.to_lowercase(), rows.next().unwrap_or(""));
    let rest: String =
        [second].into_iter().chain(rows).take(300).filter(|row| row.len() <= 300).collect();
    let numbers = |line: &str| {
        let words = || line.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
        if words().all(|word| word.parse::<f64>().is_ok()) { words().count() } else { 0 }
    };
    let openings = [
        ("type ", Format::MovingAi),
        ("ncols", Format::Esri),
        ("image:", Format::Ros),
        ("p2", Format::Image),
        ("p5", Format::Image),
    ];
    match (numbers(&first), numbers(second)) {
        (1, 2) => Some(Format::Hdu1072),
        (2, 0 | 1) if !first.contains(',') => Some(match rest {
            _ if rest.contains('Y') => Format::Poj2312,
            _ if rest.contains('a') => Format::Hdu1242,
            _ => Format::Hdu1026,
        }),
        (2, 3..) if !first.contains(',') => Some(Format::P2802),
        (2.., _) => Some(Format::Csv),
        _ => openings
            .into_iter()
            .find(|(opening, _)| first.starts_with(opening))
            .map(|(_, format)| format),
    }
}

/// A format's symbols, with the legend laid over them.
pub(super) struct Alphabet {
    ascii: [Option<Meaning>; 128],
    others: BTreeMap<char, Meaning>,
    /// That of `other`.
    rest: Option<Meaning>,
}

impl Alphabet {
    pub fn new(legend: &Legend, usual: fn(char) -> Option<Meaning>) -> Result<Self, Error> {
        let others = legend.symbols()?;
        let rest = |symbol: char| {
            let is_known = |entry: &&Entry| !entry.is_own() || symbol.is_ascii_digit();
            let entry = legend.get("other").filter(is_known).filter(|_| is_visible(symbol))?;
            Some(entry.meaning(value_of(symbol)))
        };
        let meaning =
            |symbol: char| others.get(&symbol).copied().or(usual(symbol)).or(rest(symbol));
        let ascii = std::array::from_fn(|code| meaning(char::from(code as u8)));
        Ok(Self { ascii, rest: rest('?'), others })
    }

    #[inline]
    fn get(&self, symbol: char) -> Option<&Meaning> {
        match self.ascii.get(symbol as usize) {
            Some(meaning) => meaning.as_ref(),
            None => self.others.get(&symbol).or_else(|| match symbol {
                _ if symbol.is_whitespace() => self.get(' '),
                _ => self.rest.as_ref().filter(|_| is_visible(symbol)),
            }),
        }
    }

    /// The lines that hold cells, less the blanks at their ends that mean nothing.
    pub fn rows<'a>(
        &self,
        lines: impl Iterator<Item = &'a str> + Clone,
    ) -> impl Iterator<Item = &'a str> + Clone {
        let is_padding = |symbol: char| symbol.is_whitespace() && self.get(symbol).is_none();
        lines.map(move |line| line.trim_end_matches(is_padding)).filter(|row| !row.is_empty())
    }

    /// Reads rows of `cols` symbols, which are slices of `text`.
    pub fn paint<'a>(
        &self,
        text: &str,
        rows: impl Iterator<Item = &'a str>,
        cols: usize,
    ) -> Result<Canvas, Error> {
        let mut canvas = Canvas::default();
        for (number, row) in rows.enumerate() {
            text::claimed_cells(number + 1, cols)?;
            let before = canvas.len();
            for (offset, symbol) in row.char_indices() {
                canvas.push(
                    self.get(symbol).ok_or_else(|| unknown(symbol).at(text, &row[offset..]))?,
                )?;
            }
            let count = canvas.len() - before;
            if count != cols {
                let end = row.char_indices().nth(cols).map_or(row.len(), |(offset, _)| offset);
                let error = Error::new(message!(
                    "this row's length is {count}, but the map is {cols} wide",
                    count,
                    cols
                ));
                return Err(error
                    .remedy(message!(
                        "make all rows the same length, or check {format}",
                        format = setting::FORMAT
                    ))
                    .at(text, &row[end..]));
            }
        }
        Ok(canvas)
    }
}

/// Blanks and what cannot be decoded are never left to `other`.
fn is_visible(symbol: char) -> bool {
    !(symbol.is_whitespace() || symbol.is_control() || symbol == char::REPLACEMENT_CHARACTER)
}

fn unknown(symbol: char) -> Error {
    let error =
        Error::new(message!("unknown symbol {symbol}", symbol = quoted(&symbol.to_string())));
    error.remedy(match symbol {
        '\t' => {
            message!("remove the tabs, or use {format}", format = setting::FORMAT.of(Format::Csv))
        }
        _ if symbol.is_whitespace() => {
            message!("if spaces are floor, say {legend}", legend = setting::LEGEND.of("space=1"))
        }
        _ if symbol.is_control() || symbol == char::REPLACEMENT_CHARACTER => {
            message!(
                "this is not UTF-8 or UTF-16 text: save it as such, or give {format}",
                format = setting::FORMAT
            )
        }
        '0' => {
            message!(
                "if 0 is floor and 1 is a wall, say {legend}",
                legend = setting::LEGEND.of("0=1").of("1=wall")
            )
        }
        _ => {
            let meaning = |meaning| setting::LEGEND.of(format!("{symbol}={meaning}"));
            message!(
                "say what it is, as in {as_wall} or {as_floor}",
                as_wall = meaning("wall"),
                as_floor = meaning("1")
            )
        }
    })
}
