//! What a TIFF's tags say of its images.

use ignatius::message;
use tiff::Directory;
use tiff::decoder::ifd::Value;
use tiff::decoder::{Decoder, Limits};
use tiff::tags::Tag;

use super::chunk::{Coding, Compression, Number, Predictor};
use super::fault::{damaged, undecodable, unsupported};
use super::image::Image;
use super::stored::{ReadSeek, Stored};
use crate::crs::Keys;
use crate::error::Error;
use crate::text;

const GDAL_METADATA: Tag = Tag::Unknown(42112);

/// A mask is looked for among so many images. It follows the main one, or that one's overviews.
const MOST_IMAGES: usize = 64;

pub(super) struct Tiff<'a> {
    file: &'a Stored,
    decoder: Decoder<Box<dyn ReadSeek + 'a>>,
    main: Directory,
}

impl<'a> Tiff<'a> {
    pub fn new(file: &'a Stored) -> Result<Self, Error> {
        let opened = Decoder::new(file.reader()).map_err(|error| match error {
            tiff::TiffError::UnsupportedError(what) => {
                unsupported(message!("a feature ({what})", what = what.to_string()))
            }
            other => undecodable(other),
        })?;
        // No list can be longer than the file, and a value takes 32 bytes once it is read.
        let mut limits = Limits::default();
        limits.decoding_buffer_size = limits.decoding_buffer_size.min(32 * file.len);
        let mut decoder = opened.with_limits(limits);
        let first = decoder.ifd_pointer().ok_or_else(|| damaged("it has no image"))?;
        Ok(Self { file, main: decoder.read_directory(first).map_err(undecodable)?, decoder })
    }

    fn find<T>(
        &mut self,
        tag: Tag,
        convert: fn(Value) -> tiff::TiffResult<T>,
    ) -> Result<Option<T>, Error> {
        let found = self.decoder.read_directory_tags(&self.main).find_tag(tag);
        found.and_then(|value| value.map(convert).transpose()).map_err(undecodable)
    }

    pub fn main_image(&mut self) -> Result<Image<'a>, Error> {
        image(self.file, &mut self.decoder, &self.main)
    }

    /// The image that says which cells of the main one have data.
    pub fn mask(&mut self, shape: (usize, usize)) -> Result<Option<Image<'a>>, Error> {
        const FULL_SIZE_MASK: u32 = 4;
        let mut next = self.main.next();
        for _ in 0..MOST_IMAGES {
            let Some(pointer) = next else { break };
            let directory = self.decoder.read_directory(pointer).map_err(undecodable)?;
            let kind =
                self.decoder.read_directory_tags(&directory).find_tag_unsigned(Tag::NewSubfileType);
            if kind.map_err(undecodable)? == Some(FULL_SIZE_MASK) {
                return Ok(Some(image(self.file, &mut self.decoder, &directory)?)
                    .filter(|mask| mask.shape == shape));
            }
            next = directory.next();
        }
        Ok(None)
    }

    pub fn alpha_band(&mut self, image: &Image) -> Result<Option<usize>, Error> {
        let extra = self.find(Tag::ExtraSamples, Value::into_u16_vec)?.unwrap_or_default();
        Ok((matches!(extra[..], [1 | 2]) && matches!(image.bands, 2 | 4)).then(|| image.bands - 1))
    }

    pub fn no_data(&mut self) -> Result<Option<f64>, Error> {
        let word = self.find(Tag::GdalNodata, Value::into_string)?.unwrap_or_default();
        Ok(text::number(&word.trim().replace(',', ".")).and_then(Result::ok))
    }

    pub fn has_palette(&self) -> bool {
        self.main.contains(Tag::ColorMap)
    }

    /// GDAL's XML, or nothing.
    pub fn metadata(&mut self) -> String {
        self.find(GDAL_METADATA, Value::into_string).ok().flatten().unwrap_or_default()
    }

    /// Empty if the tag is absent.
    pub fn numbers(&mut self, tag: Tag) -> Result<Vec<f64>, Error> {
        Ok(self.find(tag, Value::into_f64_vec)?.unwrap_or_default())
    }

    pub fn keys(&mut self) -> Result<Keys, Error> {
        Ok(Keys {
            directory: self.find(Tag::GeoKeyDirectoryTag, Value::into_u16_vec)?.unwrap_or_default(),
            numbers: self.numbers(Tag::GeoDoubleParamsTag)?,
            text: self.find(Tag::GeoAsciiParamsTag, Value::into_string)?.unwrap_or_default(),
        })
    }
}

fn image<'a>(
    file: &'a Stored,
    decoder: &mut Decoder<Box<dyn ReadSeek + 'a>>,
    directory: &Directory,
) -> Result<Image<'a>, Error> {
    let mut tags = decoder.read_directory_tags(directory);
    let mut list = |tag| {
        Ok::<_, Error>(
            tags.find_tag_unsigned_vec::<usize>(tag).map_err(undecodable)?.unwrap_or_default(),
        )
    };
    let is_tiled = directory.contains(Tag::TileWidth);
    let offsets = list(if is_tiled { Tag::TileOffsets } else { Tag::StripOffsets })?;
    let lengths = list(if is_tiled { Tag::TileByteCounts } else { Tag::StripByteCounts })?;
    let mut one = |tag, default| match list(tag)?[..] {
        [] => Ok(default),
        [first, ref rest @ ..] if rest.iter().all(|&other| other == first) => Ok(first),
        _ => Err(unsupported("bands of different kinds")),
    };
    let shape = (one(Tag::ImageLength, 0)?, one(Tag::ImageWidth, 0)?);
    let chunk = match is_tiled {
        true => (one(Tag::TileLength, 0)?, one(Tag::TileWidth, 0)?),
        false => (one(Tag::RowsPerStrip, shape.0)?.min(shape.0), shape.1),
    };
    let (bands, is_planar) =
        (one(Tag::SamplesPerPixel, 1)?, one(Tag::PlanarConfiguration, 1)? == 2);
    if [shape.0, shape.1, chunk.0, chunk.1, bands].contains(&0) {
        return Err(damaged("a size is 0"));
    }
    // A window of it may be within the limit on cells.
    text::claimed_cells(1, shape.0.max(shape.1))?;
    let coding = Coding {
        compression: Compression::of(one(Tag::Compression, 1)?)?,
        predictor: match one(Tag::Predictor, 1)? {
            1 => Predictor::None,
            2 => Predictor::Horizontal,
            3 => Predictor::Float,
            other => return Err(unsupported(message!("predictor {other}", other))),
        },
        number: match one(Tag::SampleFormat, 1)? {
            1 | 4 => Number::Unsigned,
            2 => Number::Signed,
            3 => Number::Float,
            _ => return Err(unsupported("complex samples")),
        },
        bits: one(Tag::BitsPerSample, 1)?,
        samples: if is_planar { 1 } else { bands },
        is_big_endian: file.is_big_endian(),
    };
    if one(Tag::PhotometricInterpretation, 1)? == 6 {
        return Err(unsupported("YCbCr colours"));
    } else if one(Tag::FillOrder, 1)? != 1 {
        return Err(unsupported("its bits in reverse order"));
    }
    Ok(Image { file, shape, bands, chunk, coding: coding.checked()?, offsets, lengths })
}
