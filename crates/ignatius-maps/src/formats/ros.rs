//! ROS occupancy maps, read as Nav2 reads them: a YAML file that names an image.

use std::path::{Path, PathBuf};

use ignatius::{Drain, Message, Moves, Rules, message};
use serde::{Deserialize, Deserializer, de};

use super::image;
use crate::error::Error;
use crate::frame::Frame;
use crate::legend::Meaning;
use crate::map::Map;
use crate::options::Unknown;
use crate::source::Source;
use crate::words::{self, quoted};
use crate::{disk, setting, text};

/// The grey that map savers write for unknown cells.
const UNKNOWN_GREY: u8 = 205;

#[derive(Deserialize)]
struct Yaml {
    image: PathBuf,
    resolution: Number,
    origin: [Number; 3],
    #[serde(deserialize_with = "flag")]
    negate: bool,
    occupied_thresh: Number,
    free_thresh: Number,
    mode: Option<String>,
}

/// Values are read as text, since Nav2 takes them with or without quotes.
fn scalar<'de, D: Deserializer<'de>, T>(
    yaml: D,
    expected: &str,
    parse: fn(&str) -> Option<T>,
) -> Result<T, D::Error> {
    let text = String::deserialize(yaml)?;
    parse(text.trim())
        .ok_or_else(|| de::Error::custom(format!("{} is not {expected}", quoted(&text))))
}

#[derive(Clone, Copy, Deserialize)]
struct Number(#[serde(deserialize_with = "number")] f64);

fn number<'de, D: Deserializer<'de>>(yaml: D) -> Result<f64, D::Error> {
    scalar(yaml, "a number", |text| text::number(&text.replace('_', ""))?.ok())
}

fn flag<'de, D: Deserializer<'de>>(yaml: D) -> Result<bool, D::Error> {
    scalar(yaml, "a number, true or false", |text| match text.to_lowercase().as_str() {
        "true" | "yes" | "on" => Some(true),
        "false" | "no" | "off" => Some(false),
        _ => {
            text.parse().ok().filter(|number: &f64| number.is_finite()).map(|number| number != 0.0)
        }
    })
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Trinary,
    Scale,
    Raw,
}

pub(crate) fn parse(text: &str, source: Source, unknown: Option<Unknown>) -> Result<Map, Error> {
    let (yaml, path) = (Yaml::parse(text)?, source.path);
    let mode = yaml.mode()?;
    let meaning = |occupancy: Option<u8>| match occupancy {
        Some(100) => Meaning::WALL,
        Some(occupancy) => Meaning::costing(cost_of(occupancy)),
        None if unknown == Some(Unknown::Free) => Meaning::FLOOR,
        None => Meaning::DOUBTFUL_WALL,
    };
    let occupancies: Vec<Option<u8>> = (0..=255).map(|grey| yaml.occupancy(mode, grey)).collect();
    let read = |[red, green, blue, alpha]: [u8; 4]| {
        let grey = luma(red, green, blue);
        let occupancy =
            occupancies[usize::from(grey)].filter(|_| alpha == 255 || mode == Mode::Raw);
        meaning(occupancy)
    };
    let rules =
        Rules::new().moves(Moves::Eight).drain(Drain::Distance).cell_size(yaml.resolution.0);
    // Joined to `.`, an image named `-` is a file, not standard input.
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let picture = folder.join(&yaml.image);
    let doubt = message!(
        "its occupancy is unknown, which {unknown} opens",
        unknown = setting::UNKNOWN.of(Unknown::Free)
    );
    let mut map = disk::open(&picture)
        .map_err(|error| error.or_remedy(where_to_look(path, folder, &yaml.image)))
        .and_then(image::decode)
        .and_then(|(image, _)| image::paint(image, rules, Some(doubt), read))
        .map_err(|error| error.in_file(&picture).or_remedy(whose(path)))?;

    map.grid = map.grid.with_costs_as_preferences()?;
    map.files.push(picture);
    let [x, y, yaw] = yaml.origin.map(|number| number.0);
    map.frame = Some(Frame::new([x, y], yaml.resolution.0, map.grid.shape()));
    if yaw.is_nan() {
        map.warn("the origin's yaw is not a number, and is ignored");
    } else if yaw != 0.0 {
        map.warn(message!(
            "the origin's yaw of {yaw} is ignored, as Nav2's planners ignore it",
            yaw
        ));
    }
    Ok(map)
}

fn cost_of(occupancy: u8) -> f64 {
    f64::from(25 + occupancy) / 25.0
}

/// The inverse of [`cost_of`].
pub(crate) fn occupancy_of(cost: f64) -> u8 {
    (25.0 * cost - 25.0).round() as u8
}

/// The grey that GraphicsMagick, which Nav2 uses, makes of a colour.
fn luma(red: u8, green: u8, blue: u8) -> u8 {
    let thousandths = 299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue);
    // It rounds to 16 bits, and then cuts to 8.
    ((257 * thousandths + 500) / 1000 / 257) as u8
}

fn whose(yaml: &Path) -> Message {
    message!("it is the `image` of {yaml}", yaml = words::file_name(yaml))
}

/// Savers write the image's whole path, which is wrong once the two files are moved or renamed.
fn where_to_look(yaml: &Path, folder: &Path, image: &Path) -> Message {
    let written = image.to_string_lossy();
    let name = Path::new(written.rsplit(['/', '\\']).next().unwrap_or_default());
    let renamed = yaml.with_extension(name.extension().unwrap_or_default());
    let names = [Some(name), renamed.file_name().map(Path::new)].into_iter().flatten();
    match names.filter(|&name| name != image).find(|name| folder.join(name).is_file()) {
        Some(name) => {
            message!(
                "{whose}, beside which lies {name}: write that name there",
                whose = whose(yaml),
                name = name.display().to_string()
            )
        }
        None => whose(yaml),
    }
}

impl Yaml {
    fn parse(text: &str) -> Result<Self, Error> {
        let text = text.replace('\u{a0}', " ");
        let yaml: Self = serde_saphyr::from_str(&text).map_err(|error| {
            let cause = match error.without_snippet() {
                serde_saphyr::Error::DuplicateMappingKey { key: Some(key), .. } => {
                    message!("{key} is given twice", key = quoted(key))
                }
                other => {
                    let words = other.render_with_formatter(&serde_saphyr::UserMessageFormatter);
                    words.split(" at line ").next().unwrap_or_default().to_owned().into()
                }
            };
            let converted = Error::new(message!("not a ROS map: {cause}", cause));
            let Some(place) = error.location().filter(|place| place.line() > 0) else {
                return converted;
            };
            let line = words::lines(&text).nth(place.line() as usize - 1).unwrap_or("");
            let before = line.chars().take((place.column() as usize).saturating_sub(1));
            converted.on_line(place.line() as usize, line, before.map(char::len_utf8).sum())
        })?;
        let fault = if !(yaml.resolution.0.is_normal() && yaml.resolution.0 > 0.0) {
            "`resolution` must be above 0"
        } else if !yaml.origin[..2].iter().all(|value| value.0.is_finite()) {
            "`origin` must be finite"
        } else if ![yaml.free_thresh, yaml.occupied_thresh]
            .iter()
            .all(|value| (0.0..=1.0).contains(&value.0))
        {
            "`free_thresh` and `occupied_thresh` must be from 0 to 1"
        } else {
            return Ok(yaml);
        };
        Err(Error::new(fault))
    }

    fn mode(&self) -> Result<Mode, Error> {
        match self.mode.as_deref().unwrap_or("trinary").to_lowercase().as_str() {
            "trinary" => Ok(Mode::Trinary),
            "scale" => Ok(Mode::Scale),
            "raw" => Ok(Mode::Raw),
            other => Err(Error::new(message!(
                "`mode` must be trinary, scale or raw, not {other}",
                other = quoted(other)
            ))),
        }
    }

    /// From 0 for free to 100 for a wall; `None` is unknown. Nav2 works in single precision.
    fn occupancy(&self, mode: Mode, grey: u8) -> Option<u8> {
        let lightness = f32::from(grey) / 255.0;
        let darkness = if self.negate { lightness } else { 1.0 - lightness };
        let (free, occupied) = (self.free_thresh.0, self.occupied_thresh.0);
        match mode {
            Mode::Raw => (grey <= 100).then_some(grey),
            // Savers write this grey for unknown cells, beside a `free_thresh` that would free them.
            Mode::Trinary if grey == UNKNOWN_GREY && !self.negate && darkness < occupied as f32 => {
                None
            }
            _ if darkness <= free as f32 => Some(0),
            _ if darkness >= occupied as f32 => Some(100),
            Mode::Trinary => None,
            Mode::Scale => {
                Some(((darkness - free as f32) / (occupied - free) as f32 * 100.0).round() as u8)
            }
        }
    }
}
