//! Pictures as maps, and the decoding that ROS maps share.

use std::io::{Cursor, Read};

use ignatius::{Message, Rules, memory, message};
use image::metadata::Orientation;
use image::{DynamicImage, GenericImageView, ImageDecoder, ImageFormat, ImageReader};

use crate::canvas::Canvas;
use crate::error::Error;
use crate::legend::Meaning;
use crate::map::Map;
use crate::options::Unknown;
use crate::{setting, text};

pub(crate) fn read(bytes: impl Read, unknown: Option<Unknown>) -> Result<Map, Error> {
    let (mut image, orientation) = decode(bytes)?;
    if orientation != Orientation::NoTransforms {
        memory::ensure(image.as_bytes().len())?;
        image.apply_orientation(orientation);
    }
    let is_dark = |[red, green, blue, _]: [u8; 4]| {
        u16::from(red) + u16::from(green) + u16::from(blue) < 3 * 128
    };
    let is_clear = |[.., alpha]: [u8; 4]| alpha < 128;
    let any =
        |test: &dyn Fn([u8; 4]) -> bool| image.color().has_alpha() && pixels(&image).any(test);
    // Walls drawn on an empty layer. The colour that lies under its transparency is the editor's
    // own choice, and is often black.
    let is_drawing = || !any(&|pixel| !is_clear(pixel) && !is_dark(pixel));
    if unknown.is_none() && any(&is_clear) && !is_drawing() {
        return Err(Error::new("it has transparent pixels beside its light ones").remedy(
            message!(
                "if they are floor too, say {as_floor}, and else {as_wall}",
                as_floor = setting::UNKNOWN.of(Unknown::Free),
                as_wall = setting::UNKNOWN.of(Unknown::Wall)
            ),
        ));
    }
    paint(image, Rules::new(), None, |pixel| {
        let is_wall = if is_clear(pixel) { unknown == Some(Unknown::Wall) } else { is_dark(pixel) };
        if is_wall { Meaning::WALL } else { Meaning::FLOOR }
    })
}

/// `meaning` is given each pixel's red, green, blue and alpha.
pub(super) fn paint(
    image: DynamicImage,
    rules: Rules,
    doubt: Option<Message>,
    mut meaning: impl FnMut([u8; 4]) -> Meaning,
) -> Result<Map, Error> {
    let (mut canvas, cols) = (Canvas::default(), image.width() as usize);
    if let DynamicImage::ImageLuma8(greys) = &image {
        // A robot's map is long runs of three greys.
        for run in greys.chunk_by(|a, b| a == b) {
            canvas.push_run(&meaning([run[0], run[0], run[0], u8::MAX]), run.len())?;
        }
    } else {
        pixels(&image).try_for_each(|pixel| canvas.push(&meaning(pixel)))?;
    }
    drop(image);
    canvas.finish(cols, rules, doubt)
}

/// Each pixel's red, green, blue and alpha. Samples of one byte are many times quicker to read directly.
fn pixels(image: &DynamicImage) -> impl Iterator<Item = [u8; 4]> {
    let (size, cols) = (image.color().bytes_per_pixel(), image.width() as usize);
    let are_bytes = size == image.color().channel_count();
    image.as_bytes().chunks_exact(size.into()).enumerate().map(
        move |(number, pixel)| match *pixel {
            [grey] => [grey, grey, grey, u8::MAX],
            [grey, alpha] if are_bytes => [grey, grey, grey, alpha],
            [red, green, blue] => [red, green, blue, u8::MAX],
            [red, green, blue, alpha] if are_bytes => [red, green, blue, alpha],
            _ => image.get_pixel((number % cols) as u32, (number / cols) as u32).0,
        },
    )
}

/// The pixels as they are stored, and how a camera says that they are to be turned.
pub(super) fn decode(mut bytes: impl Read) -> Result<(DynamicImage, Orientation), Error> {
    let mut file = Vec::new();
    bytes.by_ref().take(text::HEAD as u64).read_to_end(&mut file)?;
    let format = image::guess_format(&file).ok().filter(ImageFormat::reading_enabled);
    let Some(format) = format else {
        return Err(text::not_of_its_kind(&file, "PNG, PGM, BMP or JPEG image"));
    };
    text::read_rest(bytes, &mut file)?;
    let unreadable = |error: image::ImageError| {
        Error::new(message!("cannot decode the image: {error}", error = error.to_string()))
    };
    let damaged = |cause: Message| Error::new(cause).remedy("the file is cut short or damaged");
    // The best that the format's compression can do. A file that claims more is cut short.
    let most_compression = match format {
        ImageFormat::Png => 1032,
        ImageFormat::Bmp | ImageFormat::Jpeg => 1024,
        _ => 2,
    };
    let reader = ImageReader::with_format(Cursor::new(&file), format);
    let mut decoder = reader.into_decoder().map_err(unreadable)?;
    let (cols, rows) = decoder.dimensions();
    let cells = text::claimed_cells(rows as usize, cols as usize)?;
    let mut orientation = Orientation::NoTransforms;
    let mut needed = (decoder.total_bytes() as usize).saturating_add(16 * cols as usize);
    if cells == 0 {
        return Err(Error::new("the image has no pixels"));
    } else if cells / 8 / most_compression > file.len() {
        let size = file.len();
        return Err(damaged(message!(
            "the header claims {rows} x {cols} pixels, which {size} bytes cannot hold",
            rows,
            cols,
            size
        )));
    } else if format == ImageFormat::Jpeg {
        // The decoder would fill what is missing with grey.
        let last = |marker: u8| memchr::memmem::rfind(&file, &[0xff, marker]);
        if last(END_OF_IMAGE) < last(START_OF_SCAN) {
            return Err(damaged("the image has no end".into()));
        }
        orientation = decoder.orientation().map_err(unreadable)?;
        // A progressive one is first held in two bytes a sample.
        needed = needed.saturating_mul(3);
    }
    memory::ensure(needed)?;
    Ok((DynamicImage::from_decoder(decoder).map_err(unreadable)?, orientation))
}

const START_OF_SCAN: u8 = 0xda;
const END_OF_IMAGE: u8 = 0xd9;
