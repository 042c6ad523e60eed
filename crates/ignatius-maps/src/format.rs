use std::fmt;
use std::path::Path;
use std::str::FromStr;

use ignatius::{Message, message};

use crate::error::Error;
use crate::words::quoted;

/// A file format. It prints as, and parses from, its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// One symbol a cell; the format of every extension not named here.
    Text,
    /// One cost a cell: `.csv`, `.tsv`.
    Csv,
    /// A Moving AI benchmark map: `.map`.
    MovingAi,
    /// A ROS occupancy map: `.yaml`, `.yml`.
    Ros,
    /// An ESRI ASCII raster: `.asc`.
    Esri,
    /// A picture, dark for walls: `.png`, `.pgm`, `.bmp`, `.jpg`.
    Image,
    /// The input of HDU problem 1072.
    Hdu1072,
    /// The input of HDU problem 1026.
    Hdu1026,
    /// The input of Luogu problem P2802.
    P2802,
    /// The input of HDU problem 1242.
    Hdu1242,
    /// The input of POJ problem 2312.
    Poj2312,
    /// A GeoTIFF raster: `.tif`, `.tiff`.
    GeoTiff,
    /// One tile layer of a Tiled map: `.tmx`.
    Tiled,
    /// The input of HDU problem 2102, as two floors.
    Hdu2102,
    /// The input of HDU problem 1728, with a cost for each turn.
    Hdu1728,
    /// The input of UVa problem 11624, with the cells that the fire reaches in time kept out.
    Uva11624,
}

const FORMATS: [(Format, &str, &[&str]); 16] = [
    (Format::Text, "text", &[]),
    (Format::Csv, "csv", &["csv", "tsv"]),
    (Format::MovingAi, "movingai", &["map"]),
    (Format::Tiled, "tiled", &["tmx"]),
    (Format::Ros, "ros", &["yaml", "yml"]),
    (Format::Esri, "esri", &["asc"]),
    (Format::GeoTiff, "geotiff", &["tif", "tiff"]),
    (Format::Image, "image", &["png", "pgm", "bmp", "jpg", "jpeg"]),
    (Format::Hdu1072, "hdu1072", &[]),
    (Format::Hdu1026, "hdu1026", &[]),
    (Format::P2802, "p2802", &[]),
    (Format::Hdu1242, "hdu1242", &[]),
    (Format::Poj2312, "poj2312", &[]),
    (Format::Hdu2102, "hdu2102", &[]),
    (Format::Hdu1728, "hdu1728", &[]),
    (Format::Uva11624, "uva11624", &[]),
];

impl Format {
    /// Every format's name.
    #[doc(hidden)]
    pub fn names() -> impl Iterator<Item = &'static str> {
        FORMATS.iter().map(|entry| entry.1)
    }

    /// Whether it is the input of a contest problem.
    #[doc(hidden)]
    pub fn is_contest(self) -> bool {
        matches!(
            self,
            Self::Hdu1072
                | Self::Hdu1026
                | Self::P2802
                | Self::Hdu1242
                | Self::Poj2312
                | Self::Hdu2102
                | Self::Hdu1728
                | Self::Uva11624
        )
    }

    pub(crate) fn of(path: &Path) -> Self {
        let extension = path.extension().unwrap_or_default();
        let claims =
            |known: &[&str]| known.iter().any(|known| extension.eq_ignore_ascii_case(known));
        FORMATS.iter().find(|(.., known)| claims(known)).map_or(Self::Text, |entry| entry.0)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        FORMATS.iter().filter(|entry| entry.0 == *self).try_for_each(|entry| f.pad(entry.1))
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        FORMATS.iter().find(|entry| entry.1 == name).map(|entry| entry.0).ok_or_else(|| {
            let names = FORMATS.map(|entry| entry.1).join(", ");
            Error::new(message!("{name} is no format", name = quoted(name)))
                .remedy(message!("use one of {names}", names))
        })
    }
}

#[doc(hidden)]
impl From<Format> for Message {
    fn from(format: Format) -> Self {
        format.to_string().into()
    }
}
