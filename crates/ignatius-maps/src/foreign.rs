//! Files that are given where they do not belong, by name, with what to do instead.

use std::path::Path;

use ignatius::{Message, message};

use crate::error::Error;
use crate::format::Format;
use crate::words::in_a_shell;

const AS_GEOTIFF: &str = "convert it, as with `gdal_translate FILE out.tif`";
const AS_SHAPES: &str = "a map is a raster, and shapes in GeoJSON can be burnt into one";

const OTHER_SHAPES: [&str; 11] =
    ["shp", "gpkg", "kml", "kmz", "gpx", "gml", "fgb", "gdb", "tab", "topojson", "geojsonl"];

const KINDS: [(&[&str], &str, &str); 10] = [
    (&["tmj"], "a Tiled map in JSON", "save it as .tmx"),
    (
        &["ldtk", "ldtkl"],
        "an LDtk project",
        "export an IntGrid layer as CSV, with its Super Simple Export",
    ),
    (&["json"], "JSON", "write its grid as CSV; Tiled and LDtk can export that"),
    (&["vrt"], "a GDAL virtual raster", AS_GEOTIFF),
    (&["nc", "hdf", "h5", "grib", "grb2"], "a scientific data set", AS_GEOTIFF),
    (
        &["img", "hgt", "jp2", "bil", "flt", "adf", "sdat", "rst"],
        "a GIS raster of another format",
        AS_GEOTIFF,
    ),
    (
        &["gpkg"],
        "a GeoPackage",
        "convert a raster in it with gdal_translate, or shapes with gdal_rasterize",
    ),
    (&["geojson", "shp", "kml", "gpx"], "a vector file", AS_SHAPES),
    (&["xlsx", "xls", "ods"], "a spreadsheet", "save the sheet as CSV"),
    (
        &["npy", "npz"],
        "a NumPy array",
        "save it with numpy.savetxt, or give the array to the Python package",
    ),
];

/// What its extension says that a file is, and how to make a map of that.
fn kind_of(path: &Path) -> Option<(&'static str, &'static str)> {
    let extension = path.extension()?.to_ascii_lowercase();
    let kind = KINDS.iter().find(|kind| kind.0.iter().any(|&known| extension == known))?;
    Some((kind.1, kind.2))
}

/// The error for a map that failed to be read as text, for lack of a better format.
pub(crate) fn as_a_map(error: Error, path: &Path) -> Error {
    match kind_of(path).filter(|_| error.io_kind().is_none()) {
        Some((kind, remedy)) => {
            Error::new(message!("this is {kind}, which is not read", kind)).remedy(remedy)
        }
        None => error,
    }
}

/// Refuses a file whose name says that it has shapes in another format than GeoJSON.
pub(crate) fn refuse_other_shapes(path: &Path) -> Result<(), Error> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    if !OTHER_SHAPES.iter().any(|&known| extension == known) {
        return Ok(());
    }
    let (new, old) = (in_a_shell(&path.with_extension("geojson")), in_a_shell(path));
    let remedy = message!("convert it, as with `ogr2ogr -t_srs EPSG:4326 {new} {old}`", new, old);
    Err(Error::new("shapes are read only as GeoJSON").remedy(remedy).in_file(path))
}

/// Refuses a file that goes with the map, if its name says that it is neither a table nor in one of
/// some formats. `wanted` says what it should be.
pub(crate) fn refuse(path: &Path, formats: &[Format], wanted: &Message) -> Result<(), Error> {
    let kind = match Format::of(path) {
        format if formats.contains(&format) => None,
        Format::Ros => Some("a ROS map"),
        Format::MovingAi => Some("a Moving AI map"),
        Format::Tiled => Some("a Tiled map"),
        Format::Esri => Some("an ESRI raster"),
        Format::GeoTiff => Some("a GeoTIFF"),
        Format::Image => Some("a picture"),
        _ => kind_of(path).map(|kind| kind.0),
    };
    kind.map_or(Ok(()), |kind| {
        Err(Error::new(message!("this is {kind}", kind)).remedy(wanted).in_file(path))
    })
}
