//! Moving AI `.scen` files: queries with published lengths.

use ignatius::{Message, Point, memory, message};

use crate::error::Error;
use crate::words::{self, quoted};

/// One row of a file of queries.
#[derive(Clone, Debug, PartialEq)]
pub struct Pair {
    /// Where from.
    pub start: Point,
    /// Where to.
    pub goal: Point,
    /// The row's line in its file, from 1.
    pub line: usize,
    /// The length that a `.scen` file publishes; infinite where it says that there is no route.
    pub length: Option<f64>,
    /// How far a cost may be from `length` and still agree, given the digits of the file.
    pub tolerance: f64,
}

pub(crate) fn parse(text: &str, shape: (usize, usize)) -> Result<Vec<Pair>, Error> {
    let mut lines = words::lines(text).zip(1..).filter(|(line, _)| !line.trim().is_empty());
    let first = lines.next().map_or(text, |(line, _)| line);
    if !matches!(first.split_whitespace().collect::<Vec<_>>()[..], ["version", "1" | "1.0"]) {
        return Err(Error::new("a .scen file must begin with `version 1`").at(text, first));
    }
    let (mut pairs, mut decimals) = (Vec::new(), Vec::new());
    for (line, number) in lines {
        let (pair, length) = parse_row(line, number, shape)?;
        memory::push(&mut pairs, pair)?;
        memory::push(&mut decimals, length.split_once('.').map_or(0, |(_, digits)| digits.len()))?;
    }
    // Files with six significant digits trim their zeros, so one row alone cannot tell its precision.
    let last_digit = if decimals.iter().any(|&decimals| decimals > 6) {
        |_| 1e-8
    } else if decimals.iter().all(|&decimals| decimals == 2) {
        |_| 0.01
    } else {
        |length: f64| 10_f64.powf(length.log10().floor() - 5.0)
    };
    for pair in &mut pairs {
        // The lengths were summed with a rounded √2.
        let length = pair.length.filter(|length| length.is_finite());
        pair.tolerance = length.map_or(0.0, |length| last_digit(length) / 2.0 + 2e-8 * length);
    }
    Ok(pairs)
}

/// Returns the pair, and its length as written.
fn parse_row(
    line: &str,
    number: usize,
    (rows, cols): (usize, usize),
) -> Result<(Pair, &str), Error> {
    let fault = |word: &str, cause: Message| {
        Error::new(cause).on_line(number, line, word.as_ptr().addr() - line.as_ptr().addr())
    };
    // The map's name may hold spaces, so the numbers are counted from the end.
    let words: Vec<&str> = line.split_whitespace().collect();
    let [_, _, .., width, height, start_x, start_y, goal_x, goal_y, written] = words[..] else {
        return Err(fault(
            line,
            "expected bucket, map, width, height, start x, start y, goal x, goal y and length"
                .into(),
        ));
    };
    let whole = |word: &str| {
        word.parse::<usize>().map_err(|_| {
            fault(word, message!("{word} is not a whole number in range", word = quoted(word)))
        })
    };
    if (whole(height)?, whole(width)?) != (rows, cols) {
        let cause = message!(
            "this query is for a map {width} wide and {height} high, but the map is {cols} wide and {rows} high",
            width = width.to_owned(),
            height = height.to_owned(),
            cols,
            rows
        );
        return Err(fault(width, cause));
    }
    let cell = |x: &str, y: &str| match (whole(y)?, whole(x)?) {
        (row, col) if row < rows && col < cols => Ok(Point::from((row, col))),
        _ => Err(fault(
            x,
            message!("x {x}, y {y} is outside the map", x = x.to_owned(), y = y.to_owned()),
        )),
    };
    let (start, goal) = (cell(start_x, start_y)?, cell(goal_x, goal_y)?);
    let length = written.parse().ok().filter(|length| (0.0..f64::INFINITY).contains(length));
    let length = length.ok_or_else(|| {
        fault(written, message!("{written} is not a length", written = quoted(written)))
    })?;
    let length = if length == 0.0 && start != goal { f64::INFINITY } else { length };
    Ok((Pair { start, goal, line: number, length: Some(length), tolerance: 0.0 }, written))
}
