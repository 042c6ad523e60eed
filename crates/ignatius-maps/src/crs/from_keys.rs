//! The system that a GeoTIFF's keys describe, as well-known text.

use super::keys::*;
use super::wkt::Node;
use super::{methods, registry};

/// Stands for a projection or an ellipsoid that the keys name in a way that we do not know.
pub(super) const UNREAD: &str = "UNREAD";

const DEGREE: f64 = 0.017_453_292_519_943_3;

/// `None` if they describe none.
pub(super) fn system(keys: &Keys) -> Option<Node> {
    let horizontal = horizontal(keys)?;
    let code = keys.code(VERTICAL_CRS);
    let registered = code.and_then(registry::vertical);
    let unit = keys.code(VERTICAL_UNIT).and_then(registry::length_unit);
    let Some((_, metres)) = unit.or(registered) else { return Some(horizontal) };
    let (name, code) = match registered.filter(|it| (it.1 / metres - 1.0).abs() < 1e-9) {
        Some((name, _)) => (name, authority(code)),
        None => ("unknown", String::new()),
    };
    let vertical = format!(
        "VERT_CS[\"{name}\",VERT_DATUM[\"unknown\",2005],UNIT[\"{}\",{metres}]{code}]",
        unit.map_or("unknown", |unit| unit.0)
    );
    Node::parse(&format!("COMPD_CS[\"{} + {name}\",{horizontal},{vertical}]", horizontal.text(0)))
}

fn horizontal(keys: &Keys) -> Option<Node> {
    let (model, code) = (keys.value(MODEL_TYPE), keys.code(PROJECTED_CRS));
    let unit = match keys.number(LINEAR_UNIT_SIZE).filter(|&size| size > 0.0) {
        Some(size) => Some(("unknown", size)),
        None => keys.code(LINEAR_UNIT).and_then(registry::length_unit),
    };
    if model != Some(GEOGRAPHIC) {
        if let Some(system) = code.and_then(registry::system) {
            return in_unit(system, unit);
        }
        let citations = [PROJECTED_CITATION, GEOGRAPHIC_CITATION, CITATION];
        let spelt = |id| Node::parse(keys.citation(id)?.split_once(ESRI_STRING)?.1);
        if let Some(system) = citations.into_iter().find_map(spelt) {
            return Some(system);
        }
    }
    let (name, metres) = unit.unwrap_or(("metre", 1.0));
    let has_projection = code.or(keys.code(PROJECTION)).or(keys.code(METHOD)).is_some();
    let has_datum = keys.value(GEOGRAPHIC_CRS).is_some();
    if model == Some(GEOGRAPHIC) || (model != Some(PROJECTED) && has_datum && !has_projection) {
        geographic(keys)
    } else if has_projection || has_datum {
        let base = geographic(keys)?;
        // Writers disagree on the unit of the parameters where the angles are not degrees.
        let in_degrees = base.unit().is_some_and(|unit| (unit / DEGREE - 1.0).abs() < 1e-9);
        let projection = methods::projection(keys, metres).filter(|_| in_degrees);
        Node::parse(&format!(
            "PROJCS[\"unknown\",{base},{},UNIT[\"{name}\",{metres}]{}]",
            projection.unwrap_or(format!("{UNREAD}[0]")),
            authority(code)
        ))
    } else {
        unit.and_then(|_| Node::parse(&format!("LOCAL_CS[\"unknown\",UNIT[\"{name}\",{metres}]]")))
    }
}

/// As in GDAL, a key for the unit overrides the one that a system's code implies.
fn in_unit(mut system: Node, unit: Option<(&str, f64)>) -> Option<Node> {
    let Some(((name, metres), own)) = unit.zip(system.unit()) else { return Some(system) };
    if system.is(&["PROJCS"]) && (metres / own - 1.0).abs() > 1e-9 {
        system.children.retain(|child| !child.is(&["AUTHORITY"]));
        for child in &mut system.children {
            if child.is(&["UNIT"]) {
                *child = Node::parse(&format!("UNIT[\"{name}\",{metres}]"))?;
            } else if child.is(&["PARAMETER"]) && child.text(0).starts_with("false_") {
                child.values[1] = (child.number(1)? * own / metres).to_string();
            }
        }
    }
    Some(system)
}

fn geographic(keys: &Keys) -> Option<Node> {
    let shift = keys.numbers(TO_WGS_84).map(|numbers| {
        format!("TOWGS84[{}]", Vec::from_iter(numbers.iter().map(f64::to_string)).join(","))
    });
    let registered = keys.code(GEOGRAPHIC_CRS).and_then(registry::system);
    let mut system = registered.filter(|it| it.is(&["GEOGCS"])).or_else(|| user_defined(keys))?;
    if let Some(datum) = system.children.iter_mut().find(|child| child.is(&["DATUM"])) {
        datum.children.splice(1..1, shift.as_deref().and_then(Node::parse));
    }
    Some(system)
}

fn user_defined(keys: &Keys) -> Option<Node> {
    // GDAL writes `GCS Name = ...|Datum = ...|Ellipsoid = ...|Primem = ...`.
    let named = |what: &str| {
        let mut parts = keys.citation(GEOGRAPHIC_CITATION).unwrap_or_default().split('|');
        let name = parts.find_map(|part| part.strip_prefix(what)?.strip_prefix(" = "));
        name.unwrap_or("unknown").replace('"', "'")
    };
    // The older datums and the two usual ellipsoids each have a system whose code follows from theirs.
    let of_system = |code, key| Some(registry::system(code)?.find(&[key])?.to_string());
    let datum = keys.code(DATUM).filter(|code| (6001..7000).contains(code));
    let ellipsoid = keys.code(ELLIPSOID).filter(|code| matches!(code, 7019 | 7030));
    let ellipsoid = axes(keys)
        .map(|[radius, inverse]| format!("SPHEROID[\"{}\",{radius},{inverse}]", named("Ellipsoid")))
        .or_else(|| of_system(ellipsoid? - 3000, "SPHEROID"))
        .unwrap_or(format!("{UNREAD}[0]"));
    let datum = datum.and_then(|code| of_system(code - 2000, "DATUM")).unwrap_or_else(|| {
        format!("DATUM[\"{}\",{ellipsoid}{}]", named("Datum"), authority(keys.code(DATUM)))
    });
    let unit = match (keys.code(ANGULAR_UNIT), keys.number(ANGULAR_UNIT_SIZE)) {
        (None, Some(size)) => size,
        (Some(9101), _) => 1.0,
        (Some(9103), _) => DEGREE / 60.0,
        (Some(9104), _) => DEGREE / 3600.0,
        (Some(9105 | 9106), _) => DEGREE * 0.9,
        _ => DEGREE,
    };
    Node::parse(&format!(
        "GEOGCS[\"{}\",{datum},PRIMEM[\"{}\",{}],UNIT[\"{}\",{unit}]]",
        named("GCS Name"),
        if keys.number(PRIME_MERIDIAN).unwrap_or(0.0) == 0.0 {
            "Greenwich".into()
        } else {
            named("Primem")
        },
        keys.number(PRIME_MERIDIAN).unwrap_or(0.0),
        if unit == DEGREE { "degree" } else { "unknown" },
    ))
}

/// An ellipsoid's radius and its inverse flattening, which is 0 for a sphere.
fn axes(keys: &Keys) -> Option<[f64; 2]> {
    let major = keys.number(SEMI_MAJOR_AXIS)?;
    let minor = keys.number(SEMI_MINOR_AXIS).filter(|&minor| minor < major);
    let inverse = keys.number(INVERSE_FLATTENING).or(minor.map(|minor| major / (major - minor)));
    Some([major, inverse.unwrap_or(0.0)])
}

fn authority(code: Option<u16>) -> String {
    code.map_or(String::new(), |code| format!(",AUTHORITY[\"EPSG\",\"{code}\"]"))
}
