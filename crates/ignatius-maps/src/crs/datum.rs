//! Datums: telling whether two systems are one, and the shift from one to WGS 84 and back.

use ignatius::{Geodesy, message};
use proj_core::{
    AreaOfInterest, Coord, CrsDef, Datum, DatumToWgs84, Ellipsoid, GeographicCrsDef, HelmertParams,
    SelectionOptions, Transform,
};

use super::projection::Projection;
use super::registry::{self, WGS_84_DATUM};
use super::system::{Crs, Kind};
use crate::error::Error;
use crate::map::Map;

/// The registry's code for a system's datum, with its longitudes counted from Greenwich.
fn datum_code(crs: &Crs, projection: &Projection) -> Option<u32> {
    if projection.is_web_mercator() {
        return Some(WGS_84_DATUM);
    }
    let system = crs.horizontal();
    let datum = system.find(&["DATUM", "ENSEMBLE", "GEODETICDATUM"])?;
    if projection.prime_meridian() != 0.0 {
        // The registry has each such datum twice, as in `NTF (Paris)` and `NTF`.
        return registry::datum(&datum.text(0).replace(system.find(&["PRIMEM"])?.text(0), ""));
    }
    let of_system = || proj_core::lookup_datum_code_for_crs(system.code()?);
    datum.code().or_else(of_system).or_else(|| registry::datum(datum.text(0)))
}

/// Whether two systems mean the same at some points, however their files word them.
pub(crate) fn are_same(a: &Crs, b: &Crs, points: &[[f64; 2]]) -> bool {
    let codes = [a, b].map(|crs| crs.horizontal().code());
    let has_no_place = |crs: &Crs| matches!(crs.kind(), Kind::Local | Kind::Unknown);
    if has_no_place(a) || has_no_place(b) || (codes[0].is_some() && codes[0] == codes[1]) {
        return true;
    }
    let (Some(ours), Some(theirs)) = (Projection::new(a), Projection::new(b)) else {
        return a.kind() == b.kind() && codes.contains(&None) && numbers(a) == numbers(b);
    };
    let has_same_datum = match (datum_code(a, &ours), datum_code(b, &theirs)) {
        (Some(ours), Some(theirs)) => ours == theirs,
        _ => a.ellipsoid().zip(b.ellipsoid()).is_some_and(|(a, b)| are_alike(a, b)),
    };
    let agree = |&point: &[f64; 2]| match (ours.lon_lat(point), theirs.lon_lat(point)) {
        (Some(a), Some(b)) => (a[0] - b[0]).hypot(a[1] - b[1]) < 1e-6,
        (a, b) => a == b,
    };
    has_same_datum && points.iter().all(agree)
}

/// What tells apart two systems that cannot be evaluated, in any dialect.
fn numbers(crs: &Crs) -> Vec<f32> {
    let system = crs.horizontal();
    let parameters = &system.child(&["CONVERSION"]).unwrap_or(system).children;
    let values = parameters.iter().filter(|it| it.is(&["PARAMETER"])).filter_map(|it| it.number(1));
    let values = values.chain([crs.unit()]).filter(|&value| value != 0.0 && value != 1.0);
    let mut values = Vec::from_iter(values.map(|value| value as f32));
    values.sort_by(f32::total_cmp);
    values
}

/// WGS 84 and GRS 80, which differ by a tenth of a millimetre, are alike.
fn are_alike(a: [f64; 2], b: [f64; 2]) -> bool {
    (a[0] - b[0]).abs() < 0.01 && (a[1] - b[1]).abs() < 1e-9
}

/// Converts a system's coordinates to longitude and latitude on WGS 84.
pub(crate) struct ToWgs84 {
    projection: Projection,
    shift: Option<Transform>,
}

impl ToWgs84 {
    /// With the shift that is best `near` a point. An error says what is not known.
    pub fn new(crs: &Crs, near: [f64; 2]) -> Result<Self, &'static str> {
        let projection = Projection::new(crs).ok_or("its projection is not known")?;
        let [lon, lat] = projection.lon_lat(near).ok_or("it has no place for these coordinates")?;
        let (code, stated) = (datum_code(crs, &projection), stated_datum(crs));
        if stated.is_none() && code == Some(WGS_84_DATUM) {
            return Ok(Self { projection, shift: None });
        }
        let has_stated = stated.is_some() || crs.is_bound();
        let place = Coord::new((lon + 180.0).rem_euclid(360.0) - 180.0, lat);
        let datum = stated.or_else(|| proj_core::lookup_datum_epsg(code?));
        let shift = datum.and_then(|datum| best_shift(datum, place));
        // A datum on this ellipsoid for which no shift is published is centred on the Earth's mass,
        // as WGS 84 is.
        let Geodesy { radius, flattening, .. } = Geodesy::default();
        let is_modern = crs.ellipsoid().is_some_and(|own| are_alike(own, [radius, flattening]));
        if shift.is_none() && (has_stated || !is_modern) {
            return Err("no shift from its datum is known");
        }
        Ok(Self { projection, shift })
    }

    pub fn convert(&self, point: [f64; 2]) -> Option<[f64; 2]> {
        self.shifted(self.projection.lon_lat(point)?)
    }

    fn shifted(&self, [lon, lat]: [f64; 2]) -> Option<[f64; 2]> {
        let Some(shift) = &self.shift else { return Some([lon, lat]) };
        shift.convert(((lon + 180.0).rem_euclid(360.0) - 180.0, lat)).ok().map(Into::into)
    }
}

/// Converts longitude and latitude on WGS 84 to a map's coordinates.
pub struct FromWgs84(ToWgs84);

impl FromWgs84 {
    /// `None` unless the map has a system on the Earth.
    pub fn new(map: &Map) -> Result<Option<Self>, Error> {
        let Some(georef) = &map.georef else { return Ok(None) };
        let Some(crs) = georef.crs.as_ref().filter(|crs| crs.is_on_earth()) else {
            return Ok(None);
        };
        let (rows, cols) = map.grid.shape();
        let inverse = ToWgs84::new(crs, georef.frame((rows, cols)).point((rows / 2, cols / 2)));
        inverse.map(|it| Some(Self(it))).map_err(|why| {
            let cause = message!(
                "nothing can be converted to the map's system {name}: {why}",
                name = crs.name(),
                why
            );
            Error::new(cause)
                .remedy("give the map's own coordinates, or reproject it with gdalwarp")
        })
    }

    /// An error says why it cannot.
    pub fn convert(&self, place @ [lon, lat]: [f64; 2]) -> Result<[f64; 2], Error> {
        if !(lon.abs() <= 540.0 && lat.abs() <= 90.0) {
            return Err(Error::new(message!("{lon},{lat} is no longitude and latitude", lon, lat)));
        }
        // A shift barely changes over its own length, so taking it off twice undoes it.
        let unshifted = |guess: [f64; 2]| {
            let [east, north] = self.0.shifted(guess)?;
            Some([
                guess[0] - ((east - lon + 180.0).rem_euclid(360.0) - 180.0),
                guess[1] - (north - lat),
            ])
        };
        let own =
            if self.0.shift.is_some() { unshifted(place).and_then(unshifted) } else { Some(place) };
        own.and_then(|own| self.0.projection.project(own)).ok_or_else(|| {
            Error::new(message!("the map's system has no place for {lon},{lat}", lon, lat))
        })
    }
}

/// The library's first choice of those that move a place by no more than any datum does. Its registry
/// has slips, such as a scale for CH1903 that is a million times too large.
fn best_shift(datum: Datum, place: Coord) -> Option<Transform> {
    const MOST_DEGREES: f64 = 0.03;
    let own = CrsDef::Geographic(GeographicCrsDef::new(0, datum, ""));
    let wgs_84 = proj_core::lookup_epsg(4326)?;
    let near =
        SelectionOptions::new().with_area_of_interest(AreaOfInterest::geographic_point(place));
    let shift = |options| {
        Transform::from_horizontal_components_with_selection_options(&own, &wgs_84, options).ok()
    };
    let is_sane = |shift: &Transform| {
        shift.convert((place.x, place.y)).is_ok_and(|(lon, lat): (f64, f64)| {
            let east = ((lon - place.x + 180.0).rem_euclid(360.0) - 180.0) * lat.to_radians().cos();
            east.hypot(lat - place.y) < MOST_DEGREES
        })
    };
    let first = shift(near.clone())?;
    if is_sane(&first) {
        return Some(first);
    }
    let others =
        proj_core::operation_candidates_between_with_selection_options(&own, &wgs_84, &near);
    let mut others =
        others.ok()?.into_iter().filter_map(|other| shift(near.clone().with_operation(other.id?)));
    others.find(is_sane)
}

/// The datum with the shift that the file itself gives.
fn stated_datum(crs: &Crs) -> Option<Datum> {
    let (shift, [radius, flattening]) = (crs.horizontal().find(&["TOWGS84"])?, crs.ellipsoid()?);
    let [dx, dy, dz, rx, ry, rz, scale] = std::array::from_fn(|at| shift.number(at).unwrap_or(0.0));
    let helmert = HelmertParams::new(dx, dy, dz, rx, ry, rz, scale).ok()?;
    Datum::new(Ellipsoid::from_a_f(radius, flattening).ok()?, DatumToWgs84::Helmert(helmert)).ok()
}
