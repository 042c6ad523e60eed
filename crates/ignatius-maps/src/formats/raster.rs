//! A map from an ESRI raster or a GeoTIFF.

use std::io::Read;

use ignatius::{Moves, Rules, StepCost, message};

use super::band::About;
use super::{esri, geotiff};
use crate::error::Error;
use crate::format::Format;
use crate::map::Map;
use crate::options::Options;
use crate::source::Source;
use crate::values::{Numbers, Role, Values};
use crate::{setting, text};

/// Those of GIS tools.
pub fn raster_rules() -> Rules {
    Rules::new().moves(Moves::Eight).step_cost(StepCost::Mean)
}

/// The map has yet to be [measured](Map::measured).
pub(crate) fn read_map(
    bytes: impl Read,
    format: Format,
    source: Source,
    options: &Options,
    role: Role,
) -> Result<Map, Error> {
    let sink = |about: &About| {
        let (are_classes, are_rounded) =
            (about.has_palette.then_some("it has a palette"), about.is_rounded);
        Values::new(options, role, Numbers { are_a_raster: true, are_classes, are_rounded })
    };
    let (about, values) = match format {
        Format::Esri => esri::parse(&text::read(bytes)?, source, options.bounds(), sink)?,
        _ => geotiff::read(bytes, source, options.band, options.bounds(), sink)?,
    };
    if about.has_only_control_points && !options.cells && role != Role::Mask {
        let remedy = message!("place it with gdalwarp, or say {cells}", cells = setting::CELLS);
        return Err(
            Error::new("only control points place it, so its cells have no size").remedy(remedy)
        );
    }
    let doubt = message!(
        "the map has no-data there, which {legend} opens",
        legend = setting::LEGEND.of("empty=1")
    );
    let map = values.finish(about.shape.1, raster_rules(), Some(doubt))?;
    let crop = about.crop.filter(|_| options.window.is_some());
    Ok(Map { crop, georef: about.georef, files: about.files, ..map })
}
