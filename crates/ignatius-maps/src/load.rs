//! From a file and its options to a map.

use std::io::Read;
use std::path::Path;

use ignatius::message;

use crate::crop::Bounds;
use crate::error::Error;
use crate::format::Format;
use crate::formats::{contest, csv, image, movingai, raster, ros, symbols, tmx};
use crate::georef::Georef;
use crate::layer::Layer;
use crate::map::Map;
use crate::options::{Coordinates, Options, Unknown};
use crate::shapes::{Shapes, has_shapes};
use crate::source::Source;
use crate::values::Role;
use crate::words::file_name;
use crate::{burn, disk, foreign, masks, setting, speed, steep, text};

impl Map {
    /// Reads a map file. Its extension picks the format, unless the options do.
    ///
    /// ```
    /// use ignatius_maps::{Map, Options};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("costs.csv");
    /// std::fs::write(&path, "1,2.5\n0,1\n")?;
    /// let map = Map::load(&path, &Options::new())?;
    /// assert_eq!((map.grid.cost((0, 1)), map.grid.cost((1, 0))), (Some(2.5), None));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the file cannot be read, or is not a map of that format.
    pub fn load(path: impl AsRef<Path>, options: &Options) -> Result<Self, Error> {
        let path = path.as_ref();
        let mut map = from_file(disk::open(path)?, Source::new(path), options)?;
        map.files.push(path.into());
        Ok(map)
    }

    /// Reads a map that is not in a file: a text map, unless the options name another format.
    /// A ROS map's image is looked for from the working directory.
    ///
    /// # Errors
    /// As for [`load`](Self::load).
    pub fn read(bytes: impl Read, options: &Options) -> Result<Self, Error> {
        with_floors(options, || assemble(bytes, Source::new(Path::new("")), options))
    }
}

/// Like [`Map::load`], except that `-` is standard input.
pub fn load_or_stdin(path: &Path, options: &Options) -> Result<Map, Error> {
    from_file(text::open(path)?, Source::new(path), options)
}

fn from_file(bytes: impl Read, source: Source, options: &Options) -> Result<Map, Error> {
    let mut map = with_floors(options, || {
        assemble(bytes, source, options).map_err(|error| error.in_file(source.path))
    })?;
    let yaml = source.path.with_extension("yaml");
    if map.format == Format::Image && disk::open(&yaml).is_ok() {
        map.warn(message!(
            "this is read as a picture, in pixels; for a ROS map in metres, give {yaml}",
            yaml = file_name(&yaml)
        ));
    }
    Ok(map)
}

/// The map that `ground` reads, under any floors of the options.
fn with_floors(
    options: &Options,
    ground: impl FnOnce() -> Result<Map, Error>,
) -> Result<Map, Error> {
    if options.floors.is_empty() {
        return ground();
    }
    let of_one_floor = [
        (setting::KEEPOUT, !options.keepout.is_empty()),
        (setting::BURN, !options.burns.is_empty()),
        (setting::SPEED_MASK, options.speed_mask.is_some()),
        (setting::ELEVATION, options.elevation.is_some()),
    ];
    if let Some((setting, _)) = of_one_floor.into_iter().find(|&(_, is_given)| is_given) {
        let cause = message!(
            "{floor} cannot go with {setting}, which fits one floor alone",
            floor = setting::FLOOR,
            setting
        );
        return Err(Error::new(cause)
            .remedy("the libraries can load each floor with its own, and stack them"));
    }
    let mut maps = vec![ground()?];
    for path in &options.floors {
        let floor = assemble(disk::open(path)?, Source::new(path), options);
        maps.push(floor.map_err(|error| error.in_file(path))?);
        maps[0].files.push(path.clone());
    }
    Map::stack(maps)
}

/// The map with its heights, its lengths, its shapes and its masks.
fn assemble(bytes: impl Read, source: Source, options: &Options) -> Result<Map, Error> {
    let is_own = |heights: &&Path| {
        *heights == source.path
            || heights.canonicalize().is_ok_and(|it| Some(it) == source.path.canonicalize().ok())
    };
    let is_own_elevation = options.elevation.as_deref().filter(is_own).is_some();
    let role = if is_own_elevation { Role::Heights } else { Role::Costs };
    let mut map = read(bytes, source, options, role)?;
    if options.window.is_some() && map.georef.is_none() {
        return Err(Error::new(message!(
            "{window} needs coordinates, and the raster has no georeferencing",
            window = setting::WINDOW
        )));
    } else if options.burns.is_empty() {
        std::mem::take(&mut map.unsettled).check()?;
    }

    let band = options.band.filter(|_| is_own_elevation);
    let read_heights = |path| Layer::elevation(path, band, options.coordinates, &map);
    let heights = options.elevation.as_deref().map(read_heights).transpose()?;
    if let (Some(georef), Some(heights)) = (&mut map.georef, &heights) {
        // The two line up, so what either says of their coordinates holds for both.
        georef.crs = georef.crs.take().or_else(|| heights.crs().cloned());
    }
    if options.cells {
        map = map.in_cells();
    } else if matches!(map.format, Format::Esri | Format::GeoTiff) {
        map = map.measured(options.coordinates, source.path)?;
    }
    map = speed::convert_legend(map, &options.legend, options.cells)?;
    if let Some(heights) = heights {
        let costs_are_meant = options.legend.entries().any(|(.., entry)| entry.is_own());
        map = heights.raise(map, costs_are_meant)?;
    }
    burn::burn_files(&mut map, &options.burns)?;
    std::mem::take(&mut map.unsettled).check()?;
    if let Some(most) = options.max_slope {
        map = steep::close(map, most)?;
    }
    for path in &options.keepout {
        map = add_keepout(map, path)?;
    }
    if let Some(path) = &options.speed_mask {
        if Format::of(path) != Format::Ros {
            let error = Error::new("a speed mask is a ROS map")
                .remedy("give the .yaml file that names its image");
            return Err(error.in_file(path));
        }
        let mask = read_mask(path, &map)?;
        map = masks::slow_down(map, mask, path).map_err(|error| error.in_file(path))?;
    }
    Ok(map)
}

/// Lays a keep-out mask, or shapes, over a map.
pub fn add_keepout(mut map: Map, path: &Path) -> Result<Map, Error> {
    if has_shapes(path) {
        let shapes = Shapes::load(path, &map)?;
        masks::keep_shapes_out(&mut map, &shapes)?;
        map.files.push(path.into());
        return Ok(map);
    }
    foreign::refuse_other_shapes(path)?;
    let mask = read_mask(path, &map)?;
    masks::keep_out(map, mask, path).map_err(|error| error.in_file(path))
}

/// Gives heights to a map that has been read already.
pub fn add_heights(map: Map, path: &Path) -> Result<Map, Error> {
    Layer::elevation(path, None, None, &map)?.raise(map, false)
}

/// One file, with its side files.
fn read(bytes: impl Read, source: Source, options: &Options, role: Role) -> Result<Map, Error> {
    let format = options.format.unwrap_or_else(|| Format::of(source.path));
    options.check(format)?;
    let mut map = match format {
        Format::Text if options.format.is_none() => text::read(bytes)
            .and_then(|text| symbols::parse(&text, options))
            .map_err(|error| foreign::as_a_map(error, source.path)),
        Format::Text => symbols::parse(&text::read(bytes)?, options),
        Format::Csv => csv::parse(&text::read(bytes)?, options, role),
        Format::MovingAi => movingai::parse(&text::read(bytes)?, options),
        Format::Tiled => tmx::parse(&text::read(bytes)?, options, role),
        Format::Esri | Format::GeoTiff => raster::read_map(bytes, format, source, options, role),
        Format::Ros => ros::parse(&text::read(bytes)?, source, options.unknown),
        Format::Image => image::read(bytes, options.unknown),
        Format::Hdu1072 => contest::read_case(bytes, &contest::HDU1072, options),
        Format::Hdu1026 => contest::read_case(bytes, &contest::HDU1026, options),
        Format::P2802 => contest::read_case(bytes, &contest::P2802, options),
        Format::Hdu1242 => contest::read_case(bytes, &contest::HDU1242, options),
        Format::Poj2312 => contest::read_case(bytes, &contest::POJ2312, options),
        Format::Hdu2102 => contest::read_case(bytes, &contest::hdu2102::SYNTAX, options),
        Format::Hdu1728 => contest::read_case(bytes, &contest::hdu1728::SYNTAX, options),
        Format::Uva11624 => contest::read_case(bytes, &contest::uva11624::SYNTAX, options),
    }?;
    map.format = format;
    map.georef = map.georef.or(map.frame.as_ref().map(Georef::of));
    map.header.said = options.header;
    Ok(map)
}

fn read_mask(path: &Path, map: &Map) -> Result<Map, Error> {
    let (format, mut options) = (Format::of(path), Options::new());
    if matches!(format, Format::Ros | Format::Image) {
        options = options.unknown(Unknown::Free);
    } else if let (Format::Esri | Format::GeoTiff, Some(bounds)) = (format, Bounds::of(map)) {
        options.window = Some(bounds.edges);
        options.coordinates = bounds.are_degrees.then_some(Coordinates::Degrees);
    }
    let read = |options: &Options| {
        read(disk::open(path)?, Source::new(path), options, Role::Mask).map_err(|error| {
            let wanted = "a mask is a map that its extension and its usual symbols explain";
            error.without_settings(wanted).in_file(path)
        })
    };
    let mask = read(&options.clone().header(false))?;
    if format == Format::Csv && mask.grid.shape().0 == map.whole_shape().0 + 1 {
        options.header = map.header.said;
        return read(&options);
    }
    Ok(mask)
}
