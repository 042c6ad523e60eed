//! A GeoTIFF's keys, as OGC 19-008 defines them.

use serde::{Deserialize, Serialize};

pub(super) const MODEL_TYPE: u16 = 1024;
const RASTER_TYPE: u16 = 1025;
pub(super) const CITATION: u16 = 1026;
pub(super) const GEOGRAPHIC_CRS: u16 = 2048;
pub(super) const GEOGRAPHIC_CITATION: u16 = 2049;
pub(super) const DATUM: u16 = 2050;
pub(super) const ANGULAR_UNIT: u16 = 2054;
pub(super) const ANGULAR_UNIT_SIZE: u16 = 2055;
pub(super) const ELLIPSOID: u16 = 2056;
pub(super) const SEMI_MAJOR_AXIS: u16 = 2057;
pub(super) const SEMI_MINOR_AXIS: u16 = 2058;
pub(super) const INVERSE_FLATTENING: u16 = 2059;
pub(super) const PRIME_MERIDIAN: u16 = 2061;
pub(super) const TO_WGS_84: u16 = 2062;
pub(super) const PROJECTED_CRS: u16 = 3072;
pub(super) const PROJECTED_CITATION: u16 = 3073;
pub(super) const PROJECTION: u16 = 3074;
pub(super) const METHOD: u16 = 3075;
pub(super) const LINEAR_UNIT: u16 = 3076;
pub(super) const LINEAR_UNIT_SIZE: u16 = 3077;
pub(super) const VERTICAL_CRS: u16 = 4096;
pub(super) const VERTICAL_UNIT: u16 = 4099;

pub(super) const PROJECTED: u16 = 1;
pub(super) const GEOGRAPHIC: u16 = 2;
pub(super) const USER_DEFINED: u16 = 32767;
const PIXEL_IS_AREA: u16 = 1;
const PIXEL_IS_POINT: u16 = 2;

/// What begins a citation that holds a whole system as well-known text. GDAL reads it too.
pub(super) const ESRI_STRING: &str = "ESRI PE String = ";

/// The tags that hold a key's value, where that is more than one small number.
const IN_NUMBERS: u16 = 34736;
const IN_TEXT: u16 = 34737;

/// The directory, and the numbers and the text that it points into.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub(crate) struct Keys {
    pub directory: Vec<u16>,
    pub numbers: Vec<f64>,
    pub text: String,
}

impl Keys {
    pub(super) fn new(values: &[(u16, u16)], citation: Option<&str>) -> Self {
        let text = citation.map_or(String::new(), |citation| format!("{citation}|"));
        let values = values.iter().chain(&[(RASTER_TYPE, PIXEL_IS_AREA)]);
        let mut entries = Vec::from_iter(values.map(|&(id, value)| [id, 0, 1, value]));
        entries.extend(citation.map(|_| [PROJECTED_CITATION, IN_TEXT, text.len() as u16, 0]));
        entries.sort_unstable();
        entries.insert(0, [1, 1, 0, entries.len() as u16]);
        Self { directory: entries.concat(), numbers: Vec::new(), text }
    }

    /// A key's count and value, or count and offset.
    fn entry(&self, id: u16, tag: u16) -> Option<[usize; 2]> {
        let mut entries = self.directory.as_chunks::<4>().0.iter().skip(1);
        entries.find(|entry| entry[..2] == [id, tag]).map(|it| [it[2], it[3]].map(usize::from))
    }

    pub(super) fn value(&self, id: u16) -> Option<u16> {
        self.entry(id, 0).map(|[_, value]| value as u16)
    }

    /// A value that names something in the registry.
    pub(super) fn code(&self, id: u16) -> Option<u16> {
        self.value(id).filter(|code| (1..USER_DEFINED).contains(code))
    }

    pub(super) fn numbers(&self, id: u16) -> Option<&[f64]> {
        let [count, first] = self.entry(id, IN_NUMBERS)?;
        self.numbers.get(first..first + count).filter(|all| all.iter().all(|it| it.is_finite()))
    }

    pub(super) fn number(&self, id: u16) -> Option<f64> {
        self.numbers(id)?.first().copied()
    }

    pub(super) fn citation(&self, id: u16) -> Option<&str> {
        let [count, first] = self.entry(id, IN_TEXT)?;
        Some(self.text.get(first..self.text.len().min(first + count))?.trim_end_matches('|'))
    }

    /// Whether the tie point is a cell's centre, and not its corner.
    pub fn ties_a_centre(&self) -> bool {
        self.value(RASTER_TYPE) == Some(PIXEL_IS_POINT)
    }

    /// The same, for a file whose tie point is a corner.
    pub(super) fn tying_a_corner(mut self) -> Self {
        let entries = self.directory.as_chunks_mut::<4>().0.iter_mut().skip(1);
        entries.filter(|entry| entry[0] == RASTER_TYPE).for_each(|entry| entry[3] = PIXEL_IS_AREA);
        self
    }
}
