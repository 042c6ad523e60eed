//! What GDAL keeps about a raster in XML: in an `.aux.xml` file, or in a TIFF's own tag.

use std::path::PathBuf;

use ignatius::{Message, message};
use roxmltree::{Document, Node};

use crate::crs::{Crs, metres_in};
use crate::error::Error;
use crate::source::Source;
use crate::words::quoted;
use crate::{side_files, text};

/// The parser recurses, and GDAL's files nest a few levels deep.
const DEEPEST: i32 = 100;

/// Of a raster and one of its bands.
#[derive(Default)]
pub(crate) struct Metadata {
    pub crs: Option<Crs>,
    /// GDAL's six numbers: x, its steps by column and by row, and then the same of y.
    pub transform: Option<[f64; 6]>,
    pub no_data: Option<f64>,
    pub has_palette: bool,
    scale: Option<f64>,
    offset: Option<f64>,
    unit: Option<String>,
}

impl Metadata {
    /// From the `.aux.xml` file, which overrides what the raster itself says. Bands count from 0.
    pub fn beside(source: Source, band: usize, files: &mut Vec<PathBuf>) -> Result<Self, Error> {
        let parse = |bytes| Self::of_aux(&text::read(bytes)?, band);
        Ok(source.side_file(side_files::aux, files, parse)?.unwrap_or_default())
    }

    fn of_aux(xml: &str, band: usize) -> Result<Self, Error> {
        let Some(document) = parse(xml)? else { return Ok(Self::default()) };
        let root = document.root_element();
        // ArcGIS keeps the system in a part of its own.
        let esri = root.descendants().find(|node| node.has_tag_name("GeodataXform"));
        let system =
            text_of(root, "SRS").or_else(|| text_of(child(esri?, "SpatialReference")?, "WKT"));
        let transform = text_of(root, "GeoTransform").map(|list| {
            let numbers = list.split(',').map(number).collect::<Result<Vec<_>, _>>()?;
            numbers.try_into().map_err(|_| Error::new("a GeoTransform needs six numbers"))
        });
        let (crs, transform) = (system.and_then(Crs::from_text), transform.transpose()?);
        let wanted = (band + 1).to_string();
        let is_wanted = |node: &Node| node.attribute("band") == Some(&*wanted);
        let Some(band) = root.children().find(is_wanted) else {
            return Ok(Self { crs, transform, ..Self::default() });
        };
        let value = |name| text_of(band, name).map(number).transpose();
        Ok(Self {
            crs,
            transform,
            no_data: value("NoDataValue")?,
            has_palette: child(band, "ColorTable").is_some(),
            scale: value("Scale")?,
            offset: value("Offset")?,
            unit: text_of(band, "UnitType").map(Into::into),
        })
    }

    /// Fills its gaps from a TIFF's tag.
    pub fn over_tag(self, xml: &str, band: usize) -> Result<Self, Error> {
        // Other writers put free text there, which matters only if it may hold a scale or a unit.
        let xml = if xml.contains("role=") { xml } else { "" };
        let (Some(document), wanted) = (parse(xml)?, band.to_string()) else { return Ok(self) };
        let item = |role| {
            let is_wanted = |node: &Node| {
                node.attribute("sample") == Some(&*wanted) && node.attribute("role") == Some(role)
            };
            document.descendants().find(is_wanted)?.text()
        };
        Ok(Self {
            scale: self.scale.or(item("scale").map(number).transpose()?),
            offset: self.offset.or(item("offset").map(number).transpose()?),
            unit: self.unit.or(item("unittype").map(Into::into)),
            ..self
        })
    }

    /// What a stored value is multiplied by, and what is then added.
    pub fn scaling(&self) -> [f64; 2] {
        [self.scale.unwrap_or(1.0), self.offset.unwrap_or(0.0)]
    }

    pub fn is_scaled(&self) -> bool {
        self.scaling() != [1.0, 0.0]
    }

    /// The metres in the band's unit, if that is a length.
    pub fn unit(&self) -> Option<f64> {
        metres_in(self.unit.as_deref()?)
    }
}

/// `None` if it is blank.
fn parse(xml: &str) -> Result<Option<Document<'_>>, Error> {
    let damaged = |cause: Message| {
        Error::new(message!("cannot read GDAL's metadata: {cause}", cause))
            .remedy("mend it or delete it")
    };
    let mut depth = 0;
    for tag in xml.split('<').skip(1).filter(|tag| !tag.starts_with(['?', '!'])) {
        let is_whole = tag.split('>').next().is_some_and(|tag| tag.ends_with('/'));
        depth += if tag.starts_with('/') { -1 } else { i32::from(!is_whole) };
        if depth > DEEPEST {
            return Err(damaged("it is nested too deeply".into()));
        }
    }
    let xml = Some(xml.trim()).filter(|xml| !xml.is_empty());
    xml.map(Document::parse).transpose().map_err(|error| damaged(error.to_string().into()))
}

fn child<'a, 'b>(parent: Node<'a, 'b>, name: &str) -> Option<Node<'a, 'b>> {
    parent.children().find(|node| node.has_tag_name(name))
}

fn text_of<'a>(parent: Node<'a, '_>, name: &str) -> Option<&'a str> {
    child(parent, name)?.text().filter(|text| !text.trim().is_empty())
}

/// Some locales write a decimal comma.
pub(super) fn number(word: &str) -> Result<f64, Error> {
    let number = text::number(&word.trim().replacen(',', ".", 1));
    number
        .unwrap_or_else(|| Err(Error::new(message!("{word} is not a number", word = quoted(word)))))
}
