//! Moving AI benchmark maps: a short header, then one symbol a cell.

use ignatius::{Moves, Rules, message};

use super::symbols::Alphabet;
use crate::error::Error;
use crate::format::Format;
use crate::legend::Meaning;
use crate::map::Map;
use crate::options::Options;
use crate::{setting, text, words};

pub(crate) fn parse(text: &str, options: &Options) -> Result<Map, Error> {
    let legend = &options.legend;
    let mut lines = words::lines(text);
    let mut header = |form: &str| {
        let line = lines.find(|line| !line.trim().is_empty()).unwrap_or(&text[text.len()..]);
        let (words, wanted): (Vec<_>, Vec<_>) =
            (line.split_whitespace().collect(), form.split(' ').collect());
        let fits =
            |(word, wanted): (&&str, &&str)| *wanted == "N" || word.eq_ignore_ascii_case(wanted);
        match words.last() {
            Some(&last) if words.len() == wanted.len() && words.iter().zip(&wanted).all(fits) => {
                Ok(last)
            }
            _ => Err(Error::new(message!(
                "expected `{form}` in the header of a Moving AI map",
                form = form.to_owned()
            ))
            .remedy(message!(
                "for a map with no header, say {format}",
                format = setting::FORMAT.of(Format::Text)
            ))
            .at(text, line)),
        }
    };
    let size = |word: &str| text::dimension(word).map_err(|error| error.at(text, word));
    header("type octile")?;
    let height = header("height N")?;
    let (rows, cols) = (size(height)?, size(header("width N")?)?);
    header("map")?;
    text::claimed_cells(rows, cols)?;
    let alphabet = Alphabet::new(legend, usual_meaning)?;
    let body =
        lines.clone().next().map_or("", |row| &text[row.as_ptr().addr() - text.as_ptr().addr()..]);
    let warnings = legend.note_unused_in(body);
    let canvas = alphabet.paint(text, alphabet.rows(lines), cols)?;
    if canvas.len() != rows * cols {
        let cause = message!(
            "the header says {rows} rows, but the map has {count}",
            rows,
            count = canvas.len() / cols
        );
        return Err(Error::new(cause).at(text, height));
    }
    let doubt = message!("`W` is water, which {legend} opens", legend = setting::LEGEND.of("W=1"));
    Ok(canvas.finish(cols, Rules::new().moves(Moves::Eight), Some(doubt))?.with_warnings(warnings))
}

fn usual_meaning(symbol: char) -> Option<Meaning> {
    match symbol {
        // The League of Robot Runners marks where its robots deliver with `E`.
        '.' | 'G' | 'S' | 'E' => Some(Meaning::FLOOR),
        '@' | 'O' | 'T' => Some(Meaning::WALL),
        'W' => Some(Meaning::DOUBTFUL_WALL),
        _ => None,
    }
}
