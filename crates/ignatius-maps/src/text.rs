//! From paths to bytes, from bytes to text, and from text to numbers.

use std::io::{self, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use ignatius::memory::OutOfMemory;
use ignatius::{Message, message};

use crate::error::Error;
use crate::format::Format;
use crate::words::{is_stdin, quoted};
use crate::{disk, setting};

/// Opens a file, or standard input for `-`.
pub fn open(path: &Path) -> Result<Box<dyn Read>, Error> {
    if is_stdin(path) { Ok(Box::new(io::stdin())) } else { disk::open(path) }
}

/// Gives valid UTF-8, whatever the bytes are: what cannot be decoded becomes U+FFFD.
pub fn decode(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .build(bytes)
}

/// So many bytes tell what kind of file it is.
pub(crate) const HEAD: usize = 512;

pub(crate) fn read(mut bytes: impl Read) -> Result<String, Error> {
    let mut head = Vec::new();
    bytes.by_ref().take(HEAD as u64).read_to_end(&mut head)?;
    refuse_binary(&head)?;
    let mut text = Vec::new();
    read_rest(decode(head.chain(bytes)), &mut text)?;
    String::from_utf8(text).map_err(|error| Error::new(error.to_string()))
}

/// Adds all that is left of a file to its beginning.
pub(crate) fn read_rest(mut rest: impl Read, bytes: &mut Vec<u8>) -> Result<(), Error> {
    match rest.read_to_end(bytes) {
        Err(error) if error.kind() == io::ErrorKind::OutOfMemory => {
            Err(OutOfMemory::of::<u8>(2 * bytes.len()).into())
        }
        other => Ok(other.map(drop)?),
    }
}

pub(crate) fn is_tiff(head: &[u8]) -> bool {
    [b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"].iter().any(|magic| head.starts_with(*magic))
}

/// What a file that begins so is, in words, if it is of a well-known kind other than text.
fn kind_of(head: &[u8]) -> Option<Message> {
    let kind = infer::get(head).filter(|kind| kind.matcher_type() != infer::MatcherType::Text)?;
    Some(message!("a .{extension} file", extension = kind.extension().to_owned()))
}

/// For a file that does not begin as the `wanted` kind does.
pub(crate) fn not_of_its_kind(head: &[u8], wanted: &'static str) -> Error {
    Error::new(match kind_of(head) {
        Some(kind) => message!("this is {kind}, and no {wanted}", kind, wanted),
        None => message!("this is no {wanted}", wanted),
    })
}

/// Text has no zero bytes, once it is decoded. A few binary formats have none either.
pub(crate) fn refuse_binary(head: &[u8]) -> Result<(), Error> {
    let (text, kind) = (io::read_to_string(decode(head))?, kind_of(head));
    let is_garbled = text.trim_end_matches('\u{fffd}').contains('\u{fffd}');
    let has_mark = encoding_rs::Encoding::for_bom(head).is_some();
    if !(text.contains('\0') || (is_garbled && kind.is_some() && !has_mark)) {
        return Ok(());
    }
    let error = Error::new(message!(
        "this is {kind}, not text",
        kind = kind.clone().unwrap_or("binary data".into())
    ));
    Err(error.remedy(match image::guess_format(head) {
        _ if is_tiff(head) => {
            message!(
                "to read it as a raster, say {format}",
                format = setting::FORMAT.of(Format::GeoTiff)
            )
        }
        Ok(format) if format.reading_enabled() => {
            message!(
                "to read it as a picture, say {format}",
                format = setting::FORMAT.of(Format::Image)
            )
        }
        Ok(_) => "to read it as a picture, save it as a PNG".into(),
        Err(_) if kind.is_some() => "unpack it, or export it as text or CSV".into(),
        Err(_) => "if it is text, save it as UTF-8".into(),
    }))
}

/// Reads a number. One too large or too small for an `f64` is an error, where `str::parse` would
/// make a wall of it. `None` if the word is no number at all.
pub(crate) fn number(word: &str) -> Option<Result<f64, Error>> {
    let Ok(value) = word.parse::<f64>() else { return not_finite(word).map(Ok) };
    let mantissa = || word.split(['e', 'E']).next().unwrap_or(word);
    let lost =
        (value.is_infinite() || value == 0.0) && mantissa().contains(|c| matches!(c, '1'..='9'));
    Some(if lost {
        Err(Error::new(message!("the number {word} is out of range", word = quoted(word))))
    } else {
        Ok(value)
    })
}

/// Reads NaN and infinity as C libraries, old and new, and YAML and .NET write them.
#[cold]
fn not_finite(word: &str) -> Option<f64> {
    let word = word.strip_prefix(['+', '-']).unwrap_or(word).to_ascii_lowercase();
    // Visual C++ pads its words to the precision, as in 1.#IND00.
    match word.trim_end_matches('0') {
        "1.#qnan" | "1.#snan" | "1.#ind" | "nanq" | "nans" | ".nan" => Some(f64::NAN),
        "1.#inf" | ".inf" | "∞" => Some(f64::INFINITY),
        _ => (word.starts_with("nan(") && word.ends_with(')')).then_some(f64::NAN),
    }
}

/// Reads a number of rows or columns.
pub(crate) fn dimension(word: &str) -> Result<usize, Error> {
    let size = word.parse().ok().filter(|size| (1..=ignatius::Grid::MAX_CELLS).contains(size));
    size.ok_or_else(|| {
        Error::new(message!(
            "expected a size from 1 to 2^30, but found {word}",
            word = quoted(word)
        ))
    })
}

/// The number of cells that a header claims, if that is within the limit.
pub(crate) fn claimed_cells(rows: usize, cols: usize) -> Result<usize, Error> {
    let cells = rows.checked_mul(cols).filter(|&cells| cells <= ignatius::Grid::MAX_CELLS);
    cells.ok_or_else(|| {
        Error::new(message!("{rows} x {cols} is past the limit of 2^30 cells", rows, cols))
    })
}
