//! A route as GeoJSON.

use ignatius::Cell;
use serde_json::{Value, json};

use crate::crs::{Crs, ToWgs84};
use crate::error::Error;
use crate::georef::Georef;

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
}

/// A feature collection: the route's line, a point for each refill and via, and the line through any
/// waypoints. With no route it is empty. It is in longitude and latitude on WGS 84 if the map has a
/// system on the Earth, as RFC 7946 demands, and else in the map's own coordinates.
pub fn geojson(
    track: Option<Track>,
    georef: Option<&Georef>,
    shape: (usize, usize),
) -> Result<String, Error> {
    let features = track.map(|track| features(&track, georef, shape)).transpose()?;
    let collection =
        json!({ "type": "FeatureCollection", "features": features.unwrap_or_default() });
    Ok(collection.to_string() + "\n")
}

fn features(
    track: &Track,
    georef: Option<&Georef>,
    shape: (usize, usize),
) -> Result<Vec<Value>, Error> {
    let &Track { cost, is_partial, path, refills, refilled, vias, waypoints } = track;
    let frame = georef.map(|georef| georef.frame(shape));
    let own = |&(row, col): &Cell| {
        frame.as_ref().map_or([col as f64, row as f64], |it| it.point((row, col)))
    };
    let mut points = Vec::from_iter(path.iter().map(own));
    let crs = georef.and_then(|georef| georef.crs.as_ref()).filter(|crs| crs.is_on_earth());
    if let Some(crs) = crs {
        to_wgs_84(&mut points, crs)?;
    }

    let position = |point: &[f64; 2]| match frame {
        Some(_) => json!(point),
        None => json!(point.map(|number| number as usize)),
    };
    let line = |mut points: Vec<[f64; 2]>| {
        // A line needs two points.
        points.resize(points.len().max(2), points[0]);
        let parts = if crs.is_some() { cut_at_antimeridian(&points) } else { vec![points] };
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
    let properties = json!({ "kind": "route", "status": status, "cost": cost });
    let mut features = vec![feature(line(points.clone()), properties)];
    for (&index, amount) in refills.iter().zip(refilled) {
        features.push(feature(point(index), json!({ "kind": "refill", "refilled": amount })));
    }
    for (number, &index) in vias.iter().enumerate() {
        features.push(feature(point(index), json!({ "kind": "via", "via_index": number })));
    }
    if waypoints.len() > 1 {
        let corners = waypoints.iter().map(|&index| points[index]).collect();
        features.push(feature(line(corners), json!({ "kind": "waypoints" })));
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
