//! Routes and bands as GeoJSON.
//!
//! It is in longitude and latitude on WGS 84 if the map has a system on the Earth, as RFC 7946 demands. Otherwise it
//! is in the map's own coordinates, or else `[col, row]`.

use std::path::Path;

use ignatius::Cell;
use serde_json::{Value, json};

use super::antimeridian::{self, PER_DEGREE};
use super::contours;
use crate::crs::{Crs, Kind, ToWgs84};
use crate::error::Error;
use crate::floors::Location;
use crate::frame::Frame;
use crate::georef::Georef;
use crate::map::Map;
use crate::shapes::Xy;

/// What is written of a route.
#[allow(missing_docs, reason = "the fields are those of `Route`")]
pub struct Track<'a> {
    pub cost: f64,
    /// Of its steps on the ground, on the level.
    pub length: f64,
    /// What those rise in all, on a map with heights.
    pub climb: Option<f64>,
    /// Whether it stops short of its goal.
    pub is_partial: bool,
    pub path: &'a [Cell],
    pub refills: &'a [usize],
    pub refilled: &'a [f64],
    pub vias: &'a [usize],
    pub waypoints: &'a [usize],
    /// The indices of the cells that it reaches across a seam.
    pub seams: Vec<usize>,
}

/// The number and any name of the place where a route begins, and of that where it ends.
pub type Pairing<'a> = [(usize, Option<&'a str>); 2];

/// Whether a name is that of a GeoJSON file to write.
pub fn is_geojson(path: &Path) -> bool {
    path.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("geojson"))
}

/// The route's line, a point for each refill and via, and the line through any waypoints. With no route it is empty.
pub fn route_geojson(
    track: Option<Track>,
    map: &Map,
    georef: Option<&Georef>,
) -> Result<String, Error> {
    let Some(track @ Track { path, refills, refilled, vias, waypoints, .. }) = track else {
        return Ok(collection(Vec::new()));
    };
    let mut writer = Writer::new(map, georef);
    let (points, status) =
        (writer.centres(path)?, if track.is_partial { "partial" } else { "found" });
    let mut features = vec![writer.route(&track, &points, json!({ "status": status }))];
    let point =
        |index: usize| json!({ "type": "Point", "coordinates": writer.position(points[index]) });
    for (&index, amount) in refills.iter().zip(refilled) {
        features.push(feature(point(index), json!({ "kind": "refill", "refilled": amount })));
    }
    for (number, &index) in vias.iter().enumerate() {
        features.push(feature(point(index), json!({ "kind": "via", "via_index": number })));
    }
    if waypoints.len() > 1 {
        features
            .push(feature(writer.line(&track, &points, waypoints), json!({ "kind": "waypoints" })));
    }
    Ok(collection(features))
}

/// A line for each route.
pub fn matrix_geojson<'a>(
    routes: impl Iterator<Item = (Pairing<'a>, Track<'a>)>,
    map: &Map,
) -> Result<String, Error> {
    let (mut writer, mut features) = (Writer::new(map, map.georef.as_ref()), Vec::new());
    for (ends, track) in routes {
        let mut properties = json!({});
        for (key, (number, name)) in ["from", "to"].into_iter().zip(ends) {
            properties[key] = number.into();
            if let Some(name) = name {
                properties[format!("{key}_name")] = name.into();
            }
        }
        let points = writer.centres(track.path)?;
        features.push(writer.route(&track, &points, properties));
    }
    Ok(collection(features))
}

/// Refuses the limits of bands unless they rise.
pub fn check_bands(limits: &[f64]) -> Result<(), Error> {
    let cause = match limits.windows(2).find(|two| two[0] >= two[1]) {
        _ if limits.is_empty() => "the bands need at least one limit".into(),
        _ if !limits.iter().all(|limit| limit.is_finite()) => {
            "the limits of bands must be finite".into()
        }
        Some(two) => format!("the bands must rise, but {} follows {}", two[1], two[0]),
        None => return Ok(()),
    };
    Err(Error::new(cause))
}

/// For each limit, the polygons round the cells whose values, row by row, are within it.
pub fn bands_geojson(values: &[f64], limits: &[f64], map: &Map) -> Result<String, Error> {
    check_bands(limits)?;
    let (mut writer, mut features) = (Writer::new(map, map.georef.as_ref()), Vec::new());
    for &limit in limits {
        // As for a max cost, what is within it on paper is within it here.
        let allowed = limit + 1e-12 * limit.abs();
        let mut polygons = contours::within(values, map.grid.shape().1, allowed)?;
        for ring in polygons.iter_mut().flatten() {
            writer.place_ring(ring)?;
        }
        if writer.crs.is_some() {
            polygons = antimeridian::cut_polygons(polygons);
        }
        let coordinates = serde_json::to_string(&polygons).expect("numbers");
        let geometry = format_args!(r#"{{"type":"MultiPolygon","coordinates":{coordinates}}}"#);
        features.push(feature(geometry, json!({ "max_cost": limit })));
    }
    Ok(collection(features))
}

/// As text, which takes a tenth of the memory.
fn feature(geometry: impl std::fmt::Display, properties: Value) -> String {
    format!(r#"{{"type":"Feature","properties":{properties},"geometry":{geometry}}}"#)
}

fn collection(features: Vec<String>) -> String {
    format!("{{\"type\":\"FeatureCollection\",\"features\":[{}]}}\n", features.join(",\n"))
}

fn rounded(degrees: f64) -> f64 {
    (degrees * PER_DEGREE).round() / PER_DEGREE + 0.0
}

struct Writer<'a> {
    map: &'a Map,
    frame: Option<Frame>,
    /// If it is on the Earth.
    crs: Option<&'a Crs>,
    /// Made for the first point.
    conversion: Option<ToWgs84>,
}

impl<'a> Writer<'a> {
    fn new(map: &'a Map, georef: Option<&'a Georef>) -> Self {
        let crs = georef.and_then(|georef| georef.crs.as_ref()).filter(|crs| crs.is_on_earth());
        Self { map, frame: georef.map(|it| it.frame(map.grid.shape())), crs, conversion: None }
    }

    fn centres(&mut self, cells: &[Cell]) -> Result<Vec<Xy>, Error> {
        let centre = |&cell: &Cell| {
            let own = match (self.map.location(cell), &self.frame) {
                (Location { floor: Some(_), point: Some(point), .. }, _) => point,
                (_, Some(frame)) => frame.point(cell),
                (Location { cell: (row, col), .. }, None) => [col as f64, row as f64],
            };
            self.convert(own, 0.0)
        };
        cells.iter().map(centre).collect()
    }

    /// From cells across and down.
    fn place_ring(&mut self, ring: &mut [Xy]) -> Result<(), Error> {
        let (rows, mut near) = (self.map.grid.shape().0 as f64, None);
        let is_in_degrees = self.crs.is_some_and(|crs| crs.kind() == Kind::Geographic);
        for point @ &mut [across, down] in ring.iter_mut() {
            let own = self.frame.as_ref().map(|frame| frame.place([across, rows - down]));
            let own = own.unwrap_or([across - 0.5, down - 0.5]);
            // A map in degrees keeps its own longitudes, so that what meets at its seam is seen to.
            *point = self.convert(own, near.unwrap_or(if is_in_degrees { own[0] } else { 0.0 }))?;
            near = Some(point[0]);
        }
        if self.frame.is_none() {
            ring.reverse();
        }
        Ok(())
    }

    /// A longitude is taken within 180 of the one that is `near`.
    fn convert(&mut self, [x, y]: Xy, near: f64) -> Result<Xy, Error> {
        let Some(crs) = self.crs else { return Ok([x, y]) };
        // A raster whose centres lie on a pole reaches half a cell past it.
        let point = [x, if crs.kind() == Kind::Geographic { y.clamp(-90.0, 90.0) } else { y }];
        let refusal = |why: &str| {
            let cause = format!(
                "GeoJSON needs longitude and latitude on WGS 84, and the map's system {} cannot be converted: {why}",
                crs.name()
            );
            Error::new(cause)
                .remedy("reproject the map with gdalwarp, or take the route's own points")
        };
        let conversion = match &self.conversion {
            Some(conversion) => conversion,
            None => self.conversion.insert(ToWgs84::new(crs, point).map_err(refusal)?),
        };
        let [lon, lat] =
            conversion.convert(point).ok_or_else(|| refusal("a point lies beyond its edge"))?;
        let turns =
            if rounded(lon - near).abs() > 180.0 { ((lon - near) / 360.0).round() } else { 0.0 };
        Ok([lon - 360.0 * turns, lat].map(rounded))
    }

    fn position(&self, point: Xy) -> Value {
        let has_units = self.frame.is_some() || self.map.frame.is_some();
        if has_units { json!(point) } else { json!(point.map(|number| number as usize)) }
    }

    fn route(&self, track: &Track, points: &[Xy], mut properties: Value) -> String {
        let all = Vec::from_iter(0..track.path.len());
        properties["kind"] = "route".into();
        properties["cost"] = track.cost.into();
        properties["length"] = track.length.into();
        if let Some(climb) = track.climb {
            properties["climb"] = climb.into();
        }
        if !self.map.floors.is_empty() {
            let floor = |part: &[usize]| self.map.location(track.path[part[0]]).floor;
            properties["floors"] = self.parts(track, &all).map(floor).collect();
        }
        feature(self.line(track, points, &all), properties)
    }

    /// A line is cut where it leaves the map for the opposite edge, or for another floor. On the Earth a seam is no
    /// edge, and only the antimeridian is.
    fn parts<'i>(&self, track: &Track, indices: &'i [usize]) -> impl Iterator<Item = &'i [usize]> {
        let floor = |index: usize| self.map.location(track.path[index]).floor;
        indices.chunk_by(move |&before, &index| {
            floor(before) == floor(index)
                && (self.crs.is_some() || track.seams.binary_search(&index).is_err())
        })
    }

    fn line(&self, track: &Track, points: &[Xy], indices: &[usize]) -> Value {
        let mut parts = Vec::new();
        for indices in self.parts(track, indices) {
            let mut part = Vec::from_iter(indices.iter().map(|&index| points[index]));
            // A line needs two points.
            part.resize(part.len().max(2), part[0]);
            parts.extend(if self.crs.is_some() {
                antimeridian::cut_line(&part)
            } else {
                vec![part]
            });
        }
        let line =
            |part: Vec<Xy>| Value::from_iter(part.into_iter().map(|point| self.position(point)));
        match <[Value; 1]>::try_from(Vec::from_iter(parts.into_iter().map(line))) {
            Ok([whole]) => json!({ "type": "LineString", "coordinates": whole }),
            Err(parts) => json!({ "type": "MultiLineString", "coordinates": parts }),
        }
    }
}
