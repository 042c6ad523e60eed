//! From the coordinates that shapes are given in to a map's.

use ignatius::message;
use serde_json::Value;

use super::{Feature, Xy};
use crate::crs::{self, Crs, FromWgs84, Kind, ToWgs84};
use crate::error::Error;
use crate::map::Map;
use crate::words::quoted;

const REPROJECT: &str = "convert it, as with `ogr2ogr -t_srs EPSG:4326 out.geojson FILE`";

/// Where the coordinate system of some shapes is stated.
#[derive(Clone, Copy)]
pub enum Stated<'a> {
    /// In GeoJSON's `crs` member. With none, they are longitudes and latitudes if the map is on the Earth.
    InTheText,
    /// In this well-known text, or `EPSG:code`.
    As(&'a str),
    /// They are in the map's coordinates.
    Nowhere,
}

/// Only vertices are converted, as in GDAL.
#[derive(Default)]
pub(super) struct Conversion {
    /// Both are `None` for shapes that are in the map's system.
    to_wgs_84: Option<ToWgs84>,
    to_map: Option<FromWgs84>,
    /// Whether the shapes are in degrees, and whether the map is.
    are_degrees: [bool; 2],
    pub assumes_degrees: bool,
    /// Whether y counts rows.
    points_down: bool,
}

impl Conversion {
    pub fn new(
        stated: Stated,
        member: Option<&Value>,
        features: &[Feature],
        map: &Map,
    ) -> Result<Self, Error> {
        let Some(georef) = &map.georef else {
            return Ok(Self { points_down: true, ..Self::default() });
        };
        let (ours, first) =
            (georef.crs.as_ref(), features.iter().flat_map(Feature::coordinates).next());
        let Some(&first) = first.filter(|_| ours.map_or(map.is_in_degrees(), Crs::is_on_earth))
        else {
            return Ok(Self::default());
        };
        let theirs = match (stated, member.filter(|member| !member.is_null())) {
            (Stated::Nowhere, _) => return Ok(Self::default()),
            (Stated::As(text), _) => Some(named(text)?),
            (Stated::InTheText, member) => member.map(of_member).transpose()?,
        };
        let Some(theirs) = theirs else {
            let (to_map, are_degrees) = (FromWgs84::new(map)?, [true, map.is_in_degrees()]);
            return Ok(Self { to_map, are_degrees, assumes_degrees: true, ..Self::default() });
        };
        if ours.is_some_and(|ours| crs::are_same(ours, &theirs, &georef.sample((99, 99), 2))) {
            return Ok(Self::default());
        }
        let to_wgs_84 = ToWgs84::new(&theirs, first).map_err(|why| {
            Error::new(message!(
                "the shapes' system {name} cannot be converted: {why}",
                name = theirs.name(),
                why
            ))
            .remedy(REPROJECT)
        })?;
        let are_degrees = [theirs.kind() == Kind::Geographic, map.is_in_degrees()];
        Ok(Self {
            to_wgs_84: Some(to_wgs_84),
            to_map: FromWgs84::new(map)?,
            are_degrees,
            ..Self::default()
        })
    }

    pub fn apply(&self, line: &mut [Xy]) -> Result<(), Error> {
        let mut before = None;
        for point @ &mut [x, y] in line {
            if self.assumes_degrees && !(x.abs() <= 540.0 && y.abs() <= 90.0) {
                return Err(Error::new(message!("{x},{y} is no longitude and latitude, so it is in another system", x, y))
                    .remedy("convert it, as with `ogr2ogr -s_srs ITS_SYSTEM -t_srs EPSG:4326 out.geojson FILE`"));
            } else if self.points_down {
                point[1] = -y;
            }
            if let Some(conversion) = &self.to_wgs_84 {
                let beyond = || {
                    Error::new(message!("{x},{y} is beyond the edge of its system", x, y))
                        .remedy(REPROJECT)
                };
                *point = conversion.convert(*point).ok_or_else(beyond)?;
            }
            if let Some(conversion) = &self.to_map {
                *point = conversion.convert(*point)?;
            }
            // A conversion may put a longitude on the other side of the antimeridian.
            if let [is_given, true] = self.are_degrees
                && let Some(near) = if is_given { Some(x) } else { before }
            {
                point[0] += 360.0 * ((near - point[0]) / 360.0).round();
            }
            before = Some(point[0]);
        }
        Ok(())
    }
}

/// As the specification of 2008 has it, and GDAL still writes it.
fn of_member(member: &Value) -> Result<Crs, Error> {
    match (&member["properties"]["name"], &member["properties"]["code"]) {
        (Value::String(name), _) => named(name),
        (_, Value::Number(code)) => named(&format!("EPSG:{code}")),
        _ => named(&member.to_string()),
    }
}

/// From well-known text, or a name such as `urn:ogc:def:crs:EPSG::32632`.
fn named(name: &str) -> Result<Crs, Error> {
    let capitals = name.to_uppercase();
    let code = match capitals.rsplit([':', '/']).next() {
        Some("CRS84") => Some("4326"),
        Some("CRS83") => Some("4269"),
        Some("CRS27") => Some("4267"),
        code => code.filter(|_| capitals.contains("EPSG") && !name.contains('[')),
    };
    let crs = Crs::from_text(&code.map_or(name.into(), |code| format!("EPSG:{code}")));
    crs.filter(|crs| crs.kind() != Kind::Unknown).ok_or_else(|| {
        Error::new(message!("the shapes' system {name} is not known", name = quoted(name)))
            .remedy(REPROJECT)
    })
}
