//! Well-known text as a tree. OGC's two versions and ESRI's dialect differ only in their keywords.

use std::fmt;

use proj4wkt::parser::{self, Attribute, Processor};
use serde::{Deserialize, Serialize};

/// The parser recurses, and no real system nests half as deep.
const DEEPEST: i32 = 20;

#[derive(Clone, Debug, Deserialize, Serialize)]
pub(super) struct Node {
    /// In capitals.
    pub key: String,
    /// As they are written, so with any quotes. They come before the children.
    pub values: Vec<String>,
    pub children: Vec<Node>,
}

struct Tree;

impl<'a> Processor<'a> for Tree {
    type Err = std::io::Error;
    type Output = Node;

    fn process<I>(&self, key: &'a str, _: usize, parts: I) -> std::io::Result<Node>
    where
        I: Iterator<Item = Attribute<'a, Node>>,
    {
        let mut node = Node { key: key.to_uppercase(), values: Vec::new(), children: Vec::new() };
        for part in parts {
            match part {
                Attribute::Quoted(text) => node.values.push(format!("\"{text}\"")),
                Attribute::Number(word) | Attribute::Label(word) => node.values.push(word.into()),
                Attribute::Keyword(_, child) => node.children.push(child),
            }
        }
        Ok(node)
    }
}

impl Node {
    pub fn parse(text: &str) -> Option<Self> {
        let mut depth = 0;
        for symbol in text.split('"').step_by(2).flat_map(str::chars) {
            depth += i32::from(symbol == '[') - i32::from(symbol == ']');
            if depth > DEEPEST {
                return None;
            }
        }
        // ESRI writes a vertical system after the horizontal one, with nothing round the two.
        let mut list = parser::parse(&format!("COMPD_CS[\"unknown\",{text}]"), &Tree).ok()?;
        if list.children.len() > 1 { Some(list) } else { list.children.pop() }
    }

    pub fn is(&self, keys: &[&str]) -> bool {
        keys.contains(&&*self.key)
    }

    pub fn child(&self, keys: &[&str]) -> Option<&Self> {
        self.children.iter().find(|child| child.is(keys))
    }

    /// The first such node at any depth, which may be this one.
    pub fn find(&self, keys: &[&str]) -> Option<&Self> {
        if self.is(keys) {
            return Some(self);
        }
        self.children.iter().find_map(|child| child.find(keys))
    }

    pub fn remove(&mut self, keys: &[&str]) {
        self.children.retain(|child| !child.is(keys));
        self.children.iter_mut().for_each(|child| child.remove(keys));
    }

    pub fn text(&self, place: usize) -> &str {
        self.values.get(place).map_or("", |value| value.trim_matches('"'))
    }

    pub fn number(&self, place: usize) -> Option<f64> {
        self.text(place).parse().ok().filter(|number: &f64| number.is_finite())
    }

    /// Its own code in the EPSG's registry.
    pub fn code(&self) -> Option<u32> {
        let id = self.child(&["AUTHORITY", "ID"])?;
        id.text(1).parse().ok().filter(|_| id.text(0).eq_ignore_ascii_case("EPSG"))
    }

    /// The metres or the radians in its unit, which version 2 may give with each axis.
    pub fn unit(&self) -> Option<f64> {
        const UNITS: &[&str] = &["UNIT", "LENGTHUNIT", "ANGLEUNIT"];
        let unit = self.child(UNITS).or_else(|| self.child(&["AXIS"])?.child(UNITS))?;
        unit.number(1).filter(|&size| size > 0.0)
    }
}

impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = self.values.iter().cloned().chain(self.children.iter().map(Self::to_string));
        write!(f, "{}[{}]", self.key, Vec::from_iter(parts).join(","))
    }
}
