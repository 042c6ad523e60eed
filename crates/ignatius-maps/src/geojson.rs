//! A route as GeoJSON.

use ignatius::Cell;
use serde_json::{Value, json};

use crate::crs::{Crs, ToWgs84};
use crate::error::Error;
use crate::floors::Place;
use crate::georef::Georef;
use crate::map::Map;

/// What is written of a route.
#[allow(missing_docs, reason = "the fields are those of `Route`")]
pub struct Track<'a> {
    pub cost: f64,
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

/// A feature collection: the route's line, a point for each refill and via, and the line through any
/// waypoints. With no route it is empty. It is in longitude and latitude on WGS 84 if the map has a
/// system on the Earth, as RFC 7946 demands, and else in the map's own coordinates.
///
/// A line is cut where it leaves the map for the opposite edge, or for another floor.
pub fn geojson(track: Option<Track>, map: &Map, georef: Option<&Georef>) -> Result<String, Error> {
    let features = track.map(|track| features(&track, map, georef)).transpose()?;
    let collection =
        json!({ "type": "FeatureCollection", "features": features.unwrap_or_default() });
    Ok(collection.to_string() + "\n")
}

fn features(track: &Track, map: &Map, georef: Option<&Georef>) -> Result<Vec<Value>, Error> {
    let &Track { cost, is_partial, path, refills, refilled, vias, waypoints, ref seams } = track;
    let frame = georef.map(|georef| georef.frame(map.grid.shape()));
    let own = |&cell: &Cell| match (map.place(cell), &frame) {
        (Place { floor: Some(_), point: Some(point), .. }, _) => point,
        (_, Some(frame)) => frame.point(cell),
        (Place { cell: (row, col), .. }, None) => [col as f64, row as f64],
    };
    let mut points = Vec::from_iter(path.iter().map(own));
    let crs = georef.and_then(|georef| georef.crs.as_ref()).filter(|crs| crs.is_on_earth());
    if let Some(crs) = crs {
        to_wgs_84(&mut points, crs)?;
    }

    let has_units = frame.is_some() || map.frame.is_some();
    let position = |point: &[f64; 2]| {
        if has_units { json!(point) } else { json!(point.map(|number| number as usize)) }
    };
    let floor = |index: usize| map.place(path[index]).floor;
    // On the Earth a seam is no edge, and only the antimeridian is.
    let is_joined = |&before: &usize, &index: &usize| {
        floor(before) == floor(index) && (crs.is_some() || seams.binary_search(&index).is_err())
    };
    let line = |indices: &[usize]| {
        let mut parts = Vec::new();
        for indices in indices.chunk_by(is_joined) {
            let mut part = Vec::from_iter(indices.iter().map(|&index| points[index]));
            // A line needs two points.
            part.resize(part.len().max(2), part[0]);
            parts.extend(if crs.is_some() { cut_at_antimeridian(&part) } else { vec![part] });
        }
        let parts =
            Vec::from_iter(parts.iter().map(|part| Value::from_iter(part.iter().map(position))));
        match <[Value; 1]>::try_from(parts) {
            Ok([whole]) => json!({ "type": "LineString", "coordinates": whole }),
            Err(parts) => json!({ "type": "MultiLineString", "coordinates": parts }),
        }
    };
    let point = |index: usize| json!({ "type": "Point", "coordinates": position(&points[index]) });
    let feature = |geometry: Value, properties: Value| json!({ "type": "Feature", "properties": properties, "geometry": geometry });

    let status = if is_partial { "partial" } else { "found" };
    let mut properties = json!({ "kind": "route", "status": status, "cost": cost });
    let all = Vec::from_iter(0..path.len());
    if !map.floors.is_empty() {
        properties["floors"] = all.chunk_by(is_joined).map(|part| floor(part[0])).collect();
    }
    let mut features = vec![feature(line(&all), properties)];
    for (&index, amount) in refills.iter().zip(refilled) {
        features.push(feature(point(index), json!({ "kind": "refill", "refilled": amount })));
    }
    for (number, &index) in vias.iter().enumerate() {
        features.push(feature(point(index), json!({ "kind": "via", "via_index": number })));
    }
    if waypoints.len() > 1 {
        features.push(feature(line(waypoints), json!({ "kind": "waypoints" })));
    }
    Ok(features)
}

fn to_wgs_84(points: &mut [[f64; 2]], crs: &Crs) -> Result<(), Error> {
    let refusal = |why: &str| {
        let cause = format!(
            "GeoJSON needs longitude and latitude on WGS 84, and the map's system {} cannot be converted: {why}",
            crs.name()
        );
        Error::new(cause).remedy("reproject the map with gdalwarp, or take the route's own points")
    };
    let conversion = ToWgs84::new(crs, points[0]).map_err(refusal)?;
    for point in points {
        let [lon, lat] =
            conversion.convert(*point).ok_or_else(|| refusal("the route leaves it"))?;
        // Nine decimals are a tenth of a millimetre.
        let rounded = |degrees: f64| (degrees * 1e9).round() / 1e9 + 0.0;
        let turns = if rounded(lon).abs() > 180.0 { (lon / 360.0).round() } else { 0.0 };
        *point = [lon - 360.0 * turns, lat].map(rounded);
    }
    Ok(())
}

fn cut_at_antimeridian(points: &[[f64; 2]]) -> Vec<Vec<[f64; 2]>> {
    let (mut parts, mut part) = (Vec::new(), vec![points[0]]);
    for pair in points.windows(2) {
        let (from, to) = (pair[0], pair[1]);
        if (to[0] - from[0]).abs() > 180.0 {
            let edge = 180_f64.copysign(from[0]);
            let (before, after) = ((edge - from[0]).abs(), (edge + to[0]).abs());
            let lat =
                from[1] + (to[1] - from[1]) * before / (before + after).max(f64::MIN_POSITIVE);
            part.push([edge, lat]);
            parts.push(std::mem::replace(&mut part, vec![[-edge, lat]]));
        }
        part.push(to);
    }
    parts.push(part);
    parts
}
