//! One strip or tile, from its bytes in the file to its numbers.

use std::io::{self, Read};
use std::ops::Range;

use ignatius::memory::{self, OutOfMemory};
use ignatius::message;
use weezl::{BitOrder, LzwStatus};

use super::fault::{damaged, undecodable, unsupported};
use crate::error::Error;

#[derive(Clone, Copy)]
pub(super) enum Compression {
    None,
    Lzw,
    Deflate,
    PackBits,
    Zstd,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Predictor {
    None,
    /// Each sample is stored less the one to its left.
    Horizontal,
    /// A line holds the first bytes of all its samples, then the second bytes, each less the last.
    Float,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Number {
    Unsigned,
    Signed,
    Float,
}

#[derive(Clone, Copy)]
pub(super) struct Coding {
    pub compression: Compression,
    pub predictor: Predictor,
    pub number: Number,
    pub bits: usize,
    /// For each cell of one chunk.
    pub samples: usize,
    pub is_big_endian: bool,
}

impl Compression {
    pub fn of(code: usize) -> Result<Self, Error> {
        let name = match code {
            1 => return Ok(Self::None),
            5 => return Ok(Self::Lzw),
            8 | 32946 => return Ok(Self::Deflate),
            32773 => return Ok(Self::PackBits),
            50000 => return Ok(Self::Zstd),
            2..=4 => "CCITT fax",
            6 | 7 => "JPEG",
            34887 => "LERC",
            34925 => "LZMA",
            50001 => "WebP",
            50002 | 52546 => "JPEG XL",
            _ => return Err(unsupported(message!("compression {code}", code))),
        };
        Err(unsupported(message!("{name} compression", name)))
    }
}

impl Coding {
    pub fn checked(mut self) -> Result<Self, Error> {
        // The other codecs pass over the tag.
        if let Compression::None | Compression::PackBits = self.compression {
            self.predictor = Predictor::None;
        }
        match (self.number, self.bits) {
            (Number::Float, 32 | 64) | (Number::Signed | Number::Unsigned, 8 | 16 | 32 | 64) => {
                Ok(self)
            }
            (Number::Unsigned, 1..32) if self.predictor == Predictor::None && self.bits != 24 => {
                Ok(self)
            }
            (Number::Float, bits) => Err(unsupported(message!("floats of {bits} bits", bits))),
            (_, bits) => Err(unsupported(message!("samples of {bits} bits", bits))),
        }
    }

    pub fn line_bytes(&self, width: usize) -> usize {
        width.saturating_mul(self.samples).saturating_mul(self.bits).div_ceil(8)
    }

    /// The first lines of a chunk, with their samples little-endian.
    pub fn unpack(&self, stored: &[u8], lines: usize, width: usize) -> Result<Vec<u8>, Error> {
        let (wanted, mut bytes) = (self.line_bytes(width).saturating_mul(lines), Vec::new());
        let mut read =
            |source: &mut dyn Read| source.take(wanted as u64).read_to_end(&mut bytes).map(drop);
        let outcome = match self.compression {
            Compression::None => read(&mut &*stored),
            Compression::Deflate => read(&mut flate2::bufread::ZlibDecoder::new(stored)),
            Compression::Lzw => read(&mut Lzw(
                stored,
                weezl::decode::Decoder::with_tiff_size_switch(BitOrder::Msb, 8),
            )),
            Compression::Zstd => {
                read(&mut ruzstd::decoding::StreamingDecoder::new(stored).map_err(undecodable)?)
            }
            Compression::PackBits => unpack_bits(stored, wanted, &mut bytes),
        };
        match outcome {
            Err(error) if error.kind() == io::ErrorKind::OutOfMemory => {
                return Err(OutOfMemory::of::<u8>(wanted).into());
            }
            Err(error) => return Err(undecodable(error)),
            Ok(()) if bytes.len() < wanted => {
                return Err(damaged("a strip or a tile holds too little"));
            }
            Ok(()) => bytes.truncate(wanted),
        }
        if self.bits.is_multiple_of(8) {
            bytes.chunks_mut(self.line_bytes(width)).try_for_each(|line| self.restore(line))?;
        }
        Ok(bytes)
    }

    fn restore(&self, line: &mut [u8]) -> Result<(), Error> {
        let size = self.bits / 8;
        if self.predictor == Predictor::Float {
            add_up::<1>(line, self.samples);
            let (planes, count) = (memory::collect(line.iter().copied())?, line.len() / size);
            for (number, sample) in line.chunks_mut(size).enumerate() {
                sample
                    .iter_mut()
                    .rev()
                    .enumerate()
                    .for_each(|(plane, byte)| *byte = planes[plane * count + number]);
            }
            return Ok(());
        }
        if self.is_big_endian {
            line.chunks_mut(size).for_each(<[u8]>::reverse);
        }
        match (self.predictor, size) {
            (Predictor::None, _) => {}
            (_, 1) => add_up::<1>(line, self.samples),
            (_, 2) => add_up::<2>(line, self.samples),
            (_, 4) => add_up::<4>(line, self.samples),
            _ => add_up::<8>(line, self.samples),
        }
        Ok(())
    }

    /// Adds one `sample` of each of some cells of a line to a row.
    pub fn read(&self, line: &[u8], sample: usize, cells: Range<usize>, row: &mut Vec<f64>) {
        let places = cells.map(|cell| cell * self.samples + sample);
        macro_rules! read_as {
            ($type:ty) => {{
                let samples = line.as_chunks().0;
                row.extend(places.map(|place| <$type>::from_le_bytes(samples[place]) as f64))
            }};
        }
        match (self.number, self.bits) {
            (Number::Float, 32) => read_as!(f32),
            (Number::Float, _) => read_as!(f64),
            (Number::Signed, 8) => read_as!(i8),
            (Number::Signed, 16) => read_as!(i16),
            (Number::Signed, 32) => read_as!(i32),
            (Number::Signed, _) => read_as!(i64),
            (Number::Unsigned, 8) => read_as!(u8),
            (Number::Unsigned, 16) => read_as!(u16),
            (Number::Unsigned, 32) => read_as!(u32),
            (Number::Unsigned, 64) => read_as!(u64),
            (Number::Unsigned, bits) => {
                let bit = |at: usize| u32::from(line[at / 8] >> (7 - at % 8) & 1);
                let value = |place: usize| {
                    (place * bits..(place + 1) * bits).fold(0, |value, at| 2 * value + bit(at))
                };
                row.extend(places.map(|place| f64::from(value(place))));
            }
        }
    }
}

/// Adds to each little-endian number of `SIZE` bytes the one that is `gap` before it.
fn add_up<const SIZE: usize>(line: &mut [u8], gap: usize) {
    let numbers = line.as_chunks_mut::<SIZE>().0;
    let wide = |bytes: [u8; SIZE]| {
        u64::from_le_bytes(std::array::from_fn(|at| bytes.get(at).copied().unwrap_or(0)))
    };
    for at in gap..numbers.len() {
        let sum = wide(numbers[at]).wrapping_add(wide(numbers[at - gap]));
        numbers[at].copy_from_slice(&sum.to_le_bytes()[..SIZE]);
    }
}

fn unpack_bits(mut stored: &[u8], wanted: usize, bytes: &mut Vec<u8>) -> io::Result<()> {
    while let [count, first, ..] = *stored
        && bytes.len() < wanted
    {
        let (run, length) = match usize::from(count) {
            count @ ..128 => (&stored[1..stored.len().min(count + 2)], count + 2),
            128 => (&[][..], 1),
            count => (&[first; 128][..257 - count], 2),
        };
        memory::extend(bytes, run)?;
        stored = &stored[length.min(stored.len())..];
    }
    Ok(())
}

struct Lzw<'a>(&'a [u8], weezl::decode::Decoder);

impl Read for Lzw<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let result = self.1.decode_bytes(self.0, buffer);
            self.0 = &self.0[result.consumed_in..];
            if !matches!(result.status.map_err(io::Error::other)?, LzwStatus::Ok)
                || result.consumed_out > 0
            {
                return Ok(result.consumed_out);
            }
        }
    }
}
