//! The projections that a GeoTIFF spells out in keys, in the words of well-known text.

use super::keys::{self, Keys};

/// A parameter's name, and the keys that may hold it. Writers differ in which they use.
type Parameter = (&'static str, &'static [u16]);

const LATITUDES: &[u16] = &[3081, 3085, 3089];
const LONGITUDES: &[u16] = &[3095, 3080, 3084, 3088];

const ORIGIN: Parameter = ("latitude_of_origin", LATITUDES);
const MERIDIAN: Parameter = ("central_meridian", LONGITUDES);
const CENTRE_LAT: Parameter = ("latitude_of_center", LATITUDES);
const CENTRE_LON: Parameter = ("longitude_of_center", LONGITUDES);
const PARALLEL_1: Parameter = ("standard_parallel_1", &[3078]);
const PARALLEL_2: Parameter = ("standard_parallel_2", &[3079]);
const SCALE: Parameter = ("scale_factor", &[3092, 3093]);
const AZIMUTH: Parameter = ("azimuth", &[3094]);
const SKEW: Parameter = ("rectified_grid_angle", &[3096, 3094]);
const EASTING: Parameter = ("false_easting", &[3082, 3086, 3090]);
const NORTHING: Parameter = ("false_northing", &[3083, 3087, 3091]);

fn method(keys: &Keys) -> Option<(&'static str, &'static [Parameter])> {
    const SCALED: &[Parameter] = &[ORIGIN, MERIDIAN, SCALE];
    const CONIC: &[Parameter] = &[CENTRE_LAT, CENTRE_LON, PARALLEL_1, PARALLEL_2];
    const OBLIQUE: &[Parameter] = &[CENTRE_LAT, CENTRE_LON, AZIMUTH, SKEW, SCALE];
    Some(match keys.value(keys::METHOD)? {
        1 => ("Transverse_Mercator", SCALED),
        3 => ("Hotine_Oblique_Mercator", OBLIQUE),
        7 if keys.number(3078).is_some() => ("Mercator_2SP", &[PARALLEL_1, MERIDIAN]),
        7 => ("Mercator_1SP", &[MERIDIAN, SCALE]),
        8 => ("Lambert_Conformal_Conic_2SP", &[ORIGIN, MERIDIAN, PARALLEL_1, PARALLEL_2]),
        9 => ("Lambert_Conformal_Conic_1SP", SCALED),
        10 => ("Lambert_Azimuthal_Equal_Area", &[CENTRE_LAT, CENTRE_LON]),
        11 => ("Albers_Conic_Equal_Area", CONIC),
        12 => ("Azimuthal_Equidistant", &[CENTRE_LAT, CENTRE_LON]),
        13 => ("Equidistant_Conic", CONIC),
        14 => ("Stereographic", SCALED),
        15 => ("Polar_Stereographic", SCALED),
        16 => ("Oblique_Stereographic", SCALED),
        17 => ("Equirectangular", &[PARALLEL_1, ORIGIN, MERIDIAN]),
        18 => ("Cassini_Soldner", &[ORIGIN, MERIDIAN]),
        19 => ("Gnomonic", &[ORIGIN, MERIDIAN]),
        20 => ("Miller_Cylindrical", &[CENTRE_LON]),
        21 => ("Orthographic", &[ORIGIN, MERIDIAN]),
        22 => ("Polyconic", &[ORIGIN, MERIDIAN]),
        23 => ("Robinson", &[CENTRE_LON]),
        24 => ("Sinusoidal", &[CENTRE_LON]),
        25 => ("VanDerGrinten", &[MERIDIAN]),
        26 => ("New_Zealand_Map_Grid", &[ORIGIN, MERIDIAN]),
        27 => ("Transverse_Mercator_South_Orientated", SCALED),
        28 => ("Cylindrical_Equal_Area", &[PARALLEL_1, MERIDIAN]),
        9815 => ("Hotine_Oblique_Mercator_Azimuth_Center", OBLIQUE),
        _ => return None,
    })
}

/// A projection with its parameters, whose lengths are in a unit of so many metres.
pub(super) fn projection(keys: &Keys, unit: f64) -> Option<String> {
    let (name, values) = match keys.code(keys::PROJECTION) {
        // The zones of UTM, north and south.
        Some(code @ (16001..=16060 | 16101..=16160)) => {
            let values = vec![
                (ORIGIN.0, 0.0),
                (MERIDIAN.0, 6.0 * f64::from(code % 100) - 183.0),
                (SCALE.0, 0.9996),
                (EASTING.0, 500_000.0 / unit),
                (NORTHING.0, if code > 16100 { 10_000_000.0 / unit } else { 0.0 }),
            ];
            ("Transverse_Mercator", values)
        }
        _ => {
            let (method, parameters) = method(keys)?;
            let value = |&(name, ids): &Parameter| {
                let usual = if name == SCALE.0 { 1.0 } else { 0.0 };
                (name, ids.iter().find_map(|&id| keys.number(id)).unwrap_or(usual))
            };
            (method, parameters.iter().chain(&[EASTING, NORTHING]).map(value).collect())
        }
    };
    let parameters = values.iter().map(|(name, value)| format!(",PARAMETER[\"{name}\",{value}]"));
    Some(format!("PROJECTION[\"{name}\"]{}", String::from_iter(parameters)))
}
