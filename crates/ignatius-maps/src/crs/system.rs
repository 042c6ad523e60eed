//! A coordinate system, from either kind of file and to either.

use serde::{Deserialize, Serialize};

use super::keys::{self, Keys};
use super::wkt::Node;
use super::{arcinfo, from_keys, registry};

const PROJECTED: &[&str] = &["PROJCS", "PROJCRS", "PROJECTEDCRS"];
const GEOGRAPHIC: &[&str] = &["GEOGCS", "GEOGCRS", "GEOGRAPHICCRS", "GEODCRS", "GEODETICCRS"];
const LOCAL: &[&str] = &["LOCAL_CS", "ENGCRS", "ENGINEERINGCRS"];
const VERTICAL: &[&str] = &["VERT_CS", "VERTCS", "VERTCRS", "VERTICALCRS"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Geographic,
    Projected,
    /// A plane that is tied to no body.
    Local,
    /// Its text cannot be read.
    Unknown,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub(crate) struct Crs {
    tree: Node,
    /// What its file said, so that a file of the same kind loses nothing.
    text: Option<String>,
    keys: Option<Keys>,
}

impl Crs {
    /// From well-known text, `EPSG:code` or ArcInfo's keywords. `None` if the text is blank.
    pub fn from_text(text: &str) -> Option<Self> {
        let trimmed = Some(text.trim().trim_end_matches('\0')).filter(|text| !text.is_empty())?;
        let code = trimmed.to_uppercase().strip_prefix("EPSG:").and_then(|code| code.parse().ok());
        if let Some(tree) = code.and_then(registry::system) {
            return Some(Self { tree, text: None, keys: None });
        }
        let tree = Node::parse(trimmed).or_else(|| from_keys::system(&arcinfo::keys(trimmed)?));
        let tree = tree.or_else(|| Node::parse(&format!("{}[0]", from_keys::UNREAD)))?;
        Some(Self { tree, text: Some(text.into()), keys: None })
    }

    /// `None` if they describe no system.
    pub fn from_keys(keys: Keys) -> Option<Self> {
        Some(Self { tree: from_keys::system(&keys)?, text: None, keys: Some(keys) })
    }

    /// The text of a `.prj` file, unless the system came from keys that are not all understood.
    pub fn to_text(&self) -> Option<String> {
        self.text.clone().or_else(|| self.to_wkt())
    }

    /// On one line.
    pub fn to_wkt(&self) -> Option<String> {
        self.tree.find(&[from_keys::UNREAD]).is_none().then(|| self.tree.to_string())
    }

    /// The keys of a GeoTIFF, unless the system came from text that is not all understood.
    pub fn to_keys(&self) -> Option<Keys> {
        if let Some(keys) = &self.keys {
            return Some(keys.clone().tying_a_corner());
        }
        let code = |node: &Node| {
            u16::try_from(node.code()?).ok().filter(|&code| code < keys::USER_DEFINED)
        };
        let mut values = match (self.kind(), code(self.horizontal())) {
            (Kind::Projected, Some(code)) => {
                vec![(keys::MODEL_TYPE, keys::PROJECTED), (keys::PROJECTED_CRS, code)]
            }
            (Kind::Geographic, Some(code)) => {
                vec![(keys::MODEL_TYPE, keys::GEOGRAPHIC), (keys::GEOGRAPHIC_CRS, code)]
            }
            _ => {
                let citation = format!("{}{}", keys::ESRI_STRING, self.to_wkt()?);
                let model = [(keys::MODEL_TYPE, keys::USER_DEFINED)];
                let fits = citation.len() < u16::MAX.into();
                return fits.then(|| Keys::new(&model, Some(&citation)));
            }
        };
        values.extend(self.tree.find(VERTICAL).and_then(code).map(|it| (keys::VERTICAL_CRS, it)));
        Some(Keys::new(&values, None))
    }

    pub(super) fn horizontal(&self) -> &Node {
        self.tree.find(&[PROJECTED, GEOGRAPHIC, LOCAL].concat()).unwrap_or(&self.tree)
    }

    /// Whether it comes with a transformation in the form of version 2, which is not read.
    pub(super) fn is_bound(&self) -> bool {
        self.tree.find(&["BOUNDCRS"]).is_some()
    }

    pub fn kind(&self) -> Kind {
        match self.horizontal() {
            node if node.is(PROJECTED) => Kind::Projected,
            node if node.is(GEOGRAPHIC) => Kind::Geographic,
            node if node.is(LOCAL) => Kind::Local,
            _ => Kind::Unknown,
        }
    }

    /// For a message.
    pub fn name(&self) -> String {
        let node = self.horizontal();
        let name = crate::words::quoted(node.text(0));
        node.code().map_or(name.clone(), |code| format!("{name} (EPSG:{code})"))
    }

    /// The metres in its unit, or for a geographic system the degrees.
    pub fn unit(&self) -> f64 {
        match (self.kind(), self.horizontal().unit()) {
            (_, None) => 1.0,
            // A degree is written in radians, to any number of digits.
            (Kind::Geographic, Some(unit)) if (unit.to_degrees() - 1.0).abs() < 1e-5 => 1.0,
            (Kind::Geographic, Some(unit)) => unit.to_degrees(),
            (_, Some(unit)) => unit,
        }
    }

    /// The metres in the unit of heights, if it states one.
    pub fn height_unit(&self) -> Option<f64> {
        self.tree.find(VERTICAL)?.unit()
    }

    /// The radius in metres, and the flattening.
    pub fn ellipsoid(&self) -> Option<[f64; 2]> {
        let node = self.horizontal().find(&["SPHEROID", "ELLIPSOID"])?;
        let (radius, inverse) = (node.number(1)? * node.unit().unwrap_or(1.0), node.number(2)?);
        Some([radius, if inverse == 0.0 { 0.0 } else { inverse.recip() }])
    }

    /// Unless it is local, or its ellipsoid is another body's.
    pub fn is_on_earth(&self) -> bool {
        let is_earth = |[radius, _]: [f64; 2]| (6.3e6..6.4e6).contains(&radius);
        self.kind() != Kind::Local && self.ellipsoid().is_none_or(is_earth)
    }
}
