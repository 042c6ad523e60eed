//! How lengths are measured on a raster: on a plane, or on the ground.

use std::path::Path;

use ignatius::{Geodesy, Message, message};

use crate::crs::{Crs, Kind, Projection};
use crate::error::Error;
use crate::georef::Georef;
use crate::map::Map;
use crate::options::Coordinates;
use crate::setting;
use crate::words::in_a_shell;

/// A projection is taken for a plane while its scale is within this of 1, everywhere on the map.
const MOST_STRETCH: f64 = 0.05;

/// It is tried at so many points along each side.
const SAMPLES: usize = 17;

/// The ellipsoid under a grid, and the latitude of its lower edge; or a plane's unit.
type Ground = (Geodesy, Option<f64>);

impl Map {
    /// Gives a georeferenced raster its frame and its lengths. `given` is what the user says of its
    /// coordinates, and `path` is for advice.
    #[doc(hidden)]
    pub fn measured(mut self, given: Option<Coordinates>, path: &Path) -> Result<Self, Error> {
        let (Some(georef), shape) = (&self.georef, self.grid.shape()) else {
            if given == Some(Coordinates::Degrees) {
                let cause = "the raster has no georeferencing, so it cannot be in degrees";
                return Err(Error::new(cause));
            }
            return Ok(self);
        };
        let [width, height] = georef.sides;
        let is_finite = georef.origin.iter().chain([&georef.top]).all(|value| value.is_finite());
        if !(is_finite && georef.sides.iter().all(|&side| side.is_normal() && side > 0.0)) {
            let cause = "the raster's origin must be finite, and its cells' sides above 0";
            return Err(Error::new(cause));
        }
        let (geodesy, south_latitude) = ground(georef, shape, given, path)?;
        self.rules.cell_size = width;
        self.rules.cell_height = ((height - width).abs() > 1e-9 * width).then_some(height);
        (self.rules.geodesy, self.rules.south_latitude) = (geodesy, south_latitude);
        let in_degrees = south_latitude.is_some() && geodesy.mercator.is_none();
        Ok(Self { frame: Some(georef.frame(shape).with_degrees(in_degrees)), ..self })
    }
}

fn ground(
    georef: &Georef,
    shape: (usize, usize),
    given: Option<Coordinates>,
    path: &Path,
) -> Result<Ground, Error> {
    let crs = georef.crs.as_ref().filter(|crs| crs.kind() != Kind::Unknown);
    let geographic = crs.filter(|crs| crs.kind() == Kind::Geographic);
    let unit = crs.filter(|_| geographic.is_none()).map_or(1.0, Crs::unit);
    let on_a_plane = (Geodesy { unit, ..Geodesy::default() }, None);
    let mut in_degrees = (Geodesy::default(), Some(georef.origin[1]));
    if let Some([radius, flattening]) = geographic.and_then(Crs::ellipsoid) {
        (in_degrees.0.radius, in_degrees.0.flattening) = (radius, flattening);
    }
    match (given, crs) {
        (Some(Coordinates::Planar), _) => Ok(on_a_plane),
        (Some(Coordinates::Degrees), _) => Ok(in_degrees),
        (None, None) if could_be_degrees(georef, shape.1) => {
            let cause = "it states no coordinate system, and its coordinates could be degrees";
            Err(Error::new(cause).remedy(message!(
                "{advice}, or {cells}",
                advice = degrees_or_planar(),
                cells = setting::CELLS
            )))
        }
        (None, None) => Ok(on_a_plane),
        (None, Some(crs)) if geographic.is_some() && crs.unit() != 1.0 => {
            Err(Error::new("its angles are not in degrees").remedy(warp(path, "EPSG:4326")))
        }
        (None, Some(_)) if geographic.is_some() => Ok(in_degrees),
        (None, Some(crs)) => {
            let Some(projection) = Projection::new(crs) else { return Ok(on_a_plane) };
            match projection.as_mercator().zip(projection.lon_lat(georef.origin)) {
                Some((geodesy, [_, south])) => Ok((geodesy, Some(south))),
                None => {
                    require_little_stretch(crs, &projection, &georef.sample(shape, SAMPLES), path)?;
                    Ok(on_a_plane)
                }
            }
        }
    }
}

/// Whether it lies within the range of degrees, on cells that are small or go round the world.
pub fn could_be_degrees(georef: &Georef, cols: usize) -> bool {
    let ([left, bottom], width) = (georef.origin, cols as f64 * georef.sides[0]);
    // A grid whose centres lie on the limits reaches half a cell past them.
    let [slack, margin] = georef.sides.map(|side| 0.51 * side);
    let fits = left >= -180.0 - slack
        && left + width <= 360.0 + slack
        && bottom >= -90.0 - margin
        && georef.top <= 90.0 + margin;
    let are_small = georef.sides.iter().all(|&side| side <= 0.25);
    fits && ((are_small && georef.origin != [0.0; 2]) || (left <= -180.0 && width >= 360.0))
}

/// The choice for a raster that could be in degrees.
pub fn degrees_or_planar() -> Message {
    message!(
        "for lengths in metres on the Earth, say {degrees}, and else {planar}",
        degrees = setting::COORDINATES.of(Coordinates::Degrees),
        planar = setting::COORDINATES.of(Coordinates::Planar)
    )
}

fn require_little_stretch(
    crs: &Crs,
    projection: &Projection,
    points: &[[f64; 2]],
    path: &Path,
) -> Result<(), Error> {
    let scales = points.iter().filter_map(|&point| projection.scales(point)).flatten();
    let stretch = scales.map(|scale| (scale - 1.0).abs()).fold(0.0, f64::max);
    if stretch <= MOST_STRETCH {
        return Ok(());
    }
    let places = Vec::from_iter(points.iter().filter_map(|&point| projection.lon_lat(point)));
    let target = match crs.ellipsoid() {
        Some([radius, flattening]) if !crs.is_on_earth() => {
            format!("\"+proj=longlat +a={radius} +b={}\"", radius * (1.0 - flattening))
        }
        _ => format!("EPSG:{}", utm_zone(&places).unwrap_or(4326)),
    };
    let percent = (stretch * 1000.0).ceil().min(1e7) / 10.0;
    let cause =
        message!("its projection stretches lengths on the map by up to {percent}%", percent);
    Err(Error::new(cause).remedy(message!(
        "{warp}, or to measure in its own units all the same, say {coordinates}",
        warp = warp(path, &target),
        coordinates = setting::COORDINATES.of(Coordinates::Planar)
    )))
}

/// The code of a zone in which some longitudes and latitudes are all stretched by under 1%.
fn utm_zone(places: &[[f64; 2]]) -> Option<u32> {
    let [lon, lat] = *places.get(places.len() / 2)?;
    let zone = ((lon + 180.0).rem_euclid(360.0) / 6.0).floor().min(59.0);
    let fits =
        |&[lon, lat]: &[f64; 2]| (lon - (6.0 * zone - 177.0)).abs() < 8.0 && lat.abs() < 84.0;
    places.iter().all(fits).then_some(if lat < 0.0 { 32701 } else { 32601 } + zone as u32)
}

fn warp(path: &Path, target: &str) -> Message {
    let name = Some(in_a_shell(path)).filter(|name| !matches!(&**name, "" | "-"));
    let name = name.unwrap_or("map.tif".into());
    message!(
        "reproject it, as with `gdalwarp -t_srs {target} {name} warped.tif`",
        target = target.to_owned(),
        name
    )
}
