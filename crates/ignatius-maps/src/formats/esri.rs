//! ESRI ASCII rasters: a header of keys and values, then the costs, top row first.

use std::collections::BTreeMap;

use ignatius::{memory, message};

use super::band::{About, Sink};
use super::geotiff;
use super::metadata::Metadata;
use crate::crop::{Bounds, Crop};
use crate::crs::{Crs, Kind};
use crate::error::Error;
use crate::frame::Frame;
use crate::georef::Georef;
use crate::source::Source;
use crate::words::quoted;
use crate::{side_files, text};

const KEYS: [&str; 10] = [
    "ncols",
    "nrows",
    "xllcorner",
    "xllcenter",
    "yllcorner",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
];

pub(crate) fn has_header(text: &str) -> bool {
    text.split_whitespace().next().is_some_and(|word| key(word.trim_matches('"')).is_some())
}

fn key(word: &str) -> Option<&'static str> {
    KEYS.into_iter().find(|key| word.eq_ignore_ascii_case(key))
}

pub(crate) fn parse<S: Sink>(
    text: &str,
    source: Source,
    bounds: Option<Bounds>,
    sink: impl FnOnce(&About) -> S,
) -> Result<(About, S), Error> {
    let mut words = text.split_whitespace().map(|word| word.trim_matches('"')).peekable();
    let mut header = Header { text, values: BTreeMap::new() };
    while let Some(key) = words.peek().and_then(|word| key(word)) {
        let value = words.nth(1).unwrap_or(&text[text.len()..]);
        if header.values.insert(key, value).is_some() {
            return Err(Error::new(message!("the header has `{key}` twice", key = key.to_owned()))
                .at(text, value));
        }
    }
    let frame = header.frame()?;
    // It may be a word, such as `null`, `NA` or `*`.
    let no_data_word = header.values.get("nodata_value").copied().unwrap_or("-9999");
    let no_data = match header.number(no_data_word) {
        Err(_) if !no_data_word.contains(|symbol: char| symbol.is_ascii_digit()) => f64::NAN,
        number => number?,
    };
    let ((rows, cols), mut files) = (frame.shape, Vec::new());
    text::claimed_cells(rows, cols)?;
    let metadata = Metadata::beside(source, 0, &mut files)?;
    let prj = source.side_file(side_files::prj, &mut files, text::read)?;
    let crs = prj.and_then(|prj| Crs::from_text(&prj)).or(metadata.crs.clone());
    let mut georef = Georef { crs, ..Georef::of(&frame) };
    let crop = Crop::new(frame.shape, Some(&mut georef), bounds)?;
    let mut hidden = geotiff::mask_beside(source, &crop, 0, false, &mut files)?.into_iter();
    let mut about = About {
        shape: crop.shape(),
        has_palette: metadata.has_palette,
        is_rounded: metadata.is_scaled(),
        unit: metadata.unit(),
        files,
        ..About::default()
    };

    let (mut sink, [scale, offset]) = (sink(&about), metadata.scaling());
    let (promised, mut line) =
        (message!("the header promises {rows} x {cols} values", rows, cols), Vec::new());
    for row in 0..rows {
        line.clear();
        words.by_ref().take(cols).try_for_each(|word| memory::push(&mut line, word))?;
        let kept = crop.each_col().take_while(|_| crop.rows.contains(&row));
        for word in kept.map_while(|col| line.get(col).copied()) {
            if hidden.next() == Some(true) {
                sink.missing(f64::NAN)?;
            } else if !sink.word(word)? {
                let is_marker = word == "null" || (no_data.is_nan() && word == no_data_word);
                match if is_marker { f64::NAN } else { header.number(word)? } {
                    value if is_no_data(value, no_data) => sink.missing(value)?,
                    value => sink.value(value * scale + offset)?,
                }
            }
        }
        if line.len() < cols {
            let count = row * cols + line.len();
            return Err(Error::new(message!(
                "{promised}, but the file ends after {count}",
                promised,
                count
            )));
        }
    }
    // Some programs write notes after the data, or the coordinate system.
    let next = words.next().unwrap_or(&text[text.len()..]);
    if header.number(next).is_ok() || next == no_data_word {
        return Err(Error::new(message!("{promised}, but there are more", promised)).at(text, next));
    }
    let trailer = &text[next.as_ptr().addr() - text.as_ptr().addr()..];
    georef.crs = georef.crs.or_else(|| system_in(trailer));
    (about.georef, about.crop) = (Some(georef), Some(crop));
    Ok((about, sink))
}

/// Well-known text among other words.
fn system_in(notes: &str) -> Option<Crs> {
    let first = notes[..notes.find('[')?].split_whitespace().next_back()?;
    let text = notes.get(first.as_ptr().addr() - notes.as_ptr().addr()..=notes.rfind(']')?)?;
    Crs::from_text(text).filter(|crs| crs.kind() != Kind::Unknown)
}

/// A raster is often stored in single precision, and its header and its cells are then printed with
/// different numbers of digits. GDAL compares them in that precision, unless both are integers.
fn is_no_data(value: f64, no_data: f64) -> bool {
    let is_integer = |value: f64| f64::from(value as i32) == value;
    let is_same_float = value as f32 == no_data as f32 && (value as f32).is_normal();
    value == no_data
        || (is_same_float && !(is_integer(value) && is_integer(no_data)))
        // The largest such float is a usual marker, and may be cut to six digits.
        || (no_data > 1e38 && (value / no_data - 1.0).abs() < 1e-5)
}

struct Header<'a> {
    text: &'a str,
    values: BTreeMap<&'static str, &'a str>,
}

impl Header<'_> {
    fn frame(&self) -> Result<Frame, Error> {
        let size = |key: &str| {
            let word = self.get(key)?;
            text::dimension(word).map_err(|error| error.at(self.text, word))
        };
        let (cols, rows) = (size("ncols")?, size("nrows")?);
        let sides = self.sides()?;
        let corner = |corner: &str, centre: &str, side: f64| match (
            self.values.contains_key(corner),
            self.values.contains_key(centre),
        ) {
            (true, true) => Err(Error::new(message!(
                "the header has both `{corner}` and `{centre}`",
                corner = corner.to_owned(),
                centre = centre.to_owned()
            ))),
            (false, true) => Ok(self.finite(centre)? - side / 2.0),
            _ => self.finite(corner),
        };
        let origin = [
            corner("xllcorner", "xllcenter", sides[0])?,
            corner("yllcorner", "yllcenter", sides[1])?,
        ];
        Ok(Frame::with_sides(origin, sides, (rows, cols)))
    }

    fn sides(&self) -> Result<[f64; 2], Error> {
        let keys = if self.values.contains_key("dx") { ["dx", "dy"] } else { ["cellsize"; 2] };
        let side = |key| match self.finite(key)? {
            side if side > 0.0 => Ok(side),
            _ => Err(Error::new("the cell size must be above 0").at(self.text, self.get(key)?)),
        };
        let (width, height) = (side(keys[0])?, side(keys[1])?);
        Ok([width, if (height / width - 1.0).abs() > 1e-9 { height } else { width }])
    }

    fn get(&self, key: &str) -> Result<&str, Error> {
        self.values.get(key).copied().ok_or_else(|| {
            Error::new(message!("the header has no `{key}`", key = key.to_owned())).remedy(
                "an ESRI ASCII raster begins with ncols, nrows, xllcorner, yllcorner and cellsize",
            )
        })
    }

    fn finite(&self, key: &str) -> Result<f64, Error> {
        let word = self.get(key)?;
        let value = Some(self.number(word)?).filter(|value| value.is_finite());
        value.ok_or_else(|| {
            Error::new(message!("`{key}` must be finite", key = key.to_owned())).at(self.text, word)
        })
    }

    /// Some locales write a decimal comma. The format has no other use for one.
    fn number(&self, word: &str) -> Result<f64, Error> {
        let number = text::number(word).or_else(|| text::number(&word.replacen(',', ".", 1)));
        let number = number.unwrap_or_else(|| {
            Err(Error::new(message!("{word} is not a number", word = quoted(word))))
        });
        number.map_err(|error| error.at(self.text, word))
    }
}
