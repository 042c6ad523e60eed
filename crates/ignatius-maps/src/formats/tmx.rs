//! One tile layer of a Tiled map. Its values are global tile numbers.

use std::io::{self, Cursor};
use std::path::Path;

use ignatius::{Hex, Message, Rules, message};
use roxmltree::{Document, Node, ParsingOptions};

use crate::error::Error;
use crate::map::Map;
use crate::options::Options;
use crate::values::{Numbers, Role, Values};
use crate::words::quoted;
use crate::{setting, text};

/// The four bits above these flip and rotate a tile.
const NUMBER_BITS: u32 = (1 << 28) - 1;

const AS_CSV: &str = "in Tiled's map properties, set the tile layer format to CSV";

pub(crate) fn parse(text: &str, options: &Options, role: Role) -> Result<Map, Error> {
    // Old maps have a doctype.
    let document = Document::parse_with_options(
        text,
        ParsingOptions { allow_dtd: true, ..Default::default() },
    )
    .map_err(|error| {
        Error::new(message!(
            "this is not the XML of a Tiled map: {error}",
            error = error.to_string()
        ))
    })?;
    let root = document.root_element();
    if !root.has_tag_name("map") {
        return Err(fault(root, "expected <map>, as in a Tiled map"));
    }
    let (rules, layer) = (rules(root)?, chosen_layer(root, options.layer.as_deref())?);
    let (rows, cols) = shape(root)?;
    text::claimed_cells(rows, cols)?;
    let decoded = decode(layer, (rows, cols))?;
    let tiles = decoded.get_layer(0).and_then(tiled::Layer::as_tile_layer).expect("its only layer");

    let numbers =
        Numbers { are_classes: Some("they stand for tiles, or 0 for none"), ..Numbers::default() };
    let mut values = Values::new(options, role, numbers);
    for (y, x) in (0..rows as i32).flat_map(|y| (0..cols as i32).map(move |x| (y, x))) {
        let number = tiles.get_tile(x, y).map_or(0, |tile| (tile.id() + 1) & NUMBER_BITS);
        if !(number == 0 && values.push_word("")?) {
            values.push(number.into())?;
        }
    }
    values.finish(cols, rules, None)
}

fn rules(map: Node) -> Result<Rules, Error> {
    let stagger = (map.attribute("staggeraxis"), map.attribute("staggerindex"));
    match map.attribute("orientation") {
        Some("hexagonal") => Ok(Rules::new().hex(match stagger {
            (Some("x"), Some("even")) => Hex::EvenQ,
            (Some("x"), _) => Hex::OddQ,
            (_, Some("even")) => Hex::EvenR,
            _ => Hex::OddR,
        })),
        Some("staggered") => Err(fault(
            map,
            "a staggered map's neighbours are those of neither squares nor hexagons",
        )
        .remedy("use an isometric map that is not staggered")),
        _ => Ok(Rules::new()),
    }
}

/// The tile layers, in groups too.
fn layers<'a>(map: Node<'a, 'a>) -> impl Iterator<Item = Node<'a, 'a>> {
    map.descendants().filter(|node| node.has_tag_name("layer"))
}

fn chosen_layer<'a>(map: Node<'a, 'a>, wanted: Option<&str>) -> Result<Node<'a, 'a>, Error> {
    let path = |layer: Node| {
        let mut names = Vec::from_iter(layer.ancestors().filter_map(|node| node.attribute("name")));
        names.reverse();
        names.join("/")
    };
    let mut fitting =
        Vec::from_iter(layers(map).filter(|&layer| wanted.is_none_or(|name| path(layer) == name)));
    if fitting.is_empty() {
        fitting.extend(layers(map).filter(|layer| layer.attribute("name") == wanted));
    }
    let cause = match (&fitting[..], wanted) {
        (&[only], _) => return Ok(only),
        _ if layers(map).next().is_none() => return Err(Error::new("the map has no tile layer")),
        (_, None) => "the map has several tile layers".into(),
        ([], Some(name)) => message!("no tile layer is named {name}", name = quoted(name)),
        (_, Some(name)) => message!("several tile layers are named {name}", name = quoted(name)),
    };
    let names = Vec::from_iter(layers(map).map(|layer| quoted(&path(layer)))).join(", ");
    Err(Error::new(cause).remedy(message!(
        "name one with {layer}: there are {names}",
        layer = setting::LAYER,
        names
    )))
}

/// An infinite map reaches as far as any layer's chunks, so that its layers line up.
fn shape(map: Node) -> Result<(usize, usize), Error> {
    let (mut rows, mut cols) = (0, 0);
    for chunk in
        layers(map).flat_map(|layer| layer.descendants()).filter(|it| it.has_tag_name("chunk"))
    {
        let [x, y, width, height] = ["x", "y", "width", "height"].map(|name| extent(chunk, name));
        (rows, cols) = (rows.max(y? + height?), cols.max(x? + width?));
    }
    Ok(if rows > 0 { (rows, cols) } else { (extent(map, "height")?, extent(map, "width")?) })
}

fn extent(node: Node, name: &str) -> Result<usize, Error> {
    match node.attribute(name).and_then(|word| word.parse::<i32>().ok()) {
        Some(..0) if name.len() == 1 => Err(fault(
            node,
            "these tiles lie before row 0 or column 0",
        )
        .remedy(
            "in Tiled's map properties, turn off Infinite, which moves the origin to the corner",
        )),
        Some(number @ 0..0x4000_0000) => Ok(number as usize),
        _ => Err(fault(node, message!("expected a {name} from 0 to 2^30", name = name.to_owned()))),
    }
}

/// A map of nothing but this layer's tiles, in one tileset that begins at 1. So no other file is needed, and a tile's
/// id tells its global number. They go in as chunks, since only those have their length checked.
fn decode(layer: Node, (rows, cols): (usize, usize)) -> Result<tiled::Map, Error> {
    let data = layer.children().find(|node| node.has_tag_name("data"));
    let data = data.ok_or_else(|| fault(layer, "this layer has no <data>"))?;
    let form = match (data.attribute("encoding"), data.attribute("compression").unwrap_or("")) {
        (Some(encoding @ ("csv" | "base64")), "") => format!(r#"encoding="{encoding}""#),
        (Some("base64"), packing @ ("zlib" | "gzip")) => {
            format!(r#"encoding="base64" compression="{packing}""#)
        }
        _ => {
            return Err(fault(data, "only CSV, and base64 with zlib, gzip or nothing, are read")
                .remedy(AS_CSV));
        }
    };
    let is_infinite = data.document().root_element().attribute("infinite") == Some("1");
    let mut chunks = String::new();
    for node in data.children().filter(Node::is_element) {
        if !node.has_tag_name("chunk") {
            return Err(fault(node, "expected <chunk>").remedy(AS_CSV));
        }
        let [x, y, width, height] = ["x", "y", "width", "height"].map(|name| extent(node, name));
        chunks += &chunk(node, (y?, x?), (height?, width?))?;
    }
    if chunks.is_empty() && !(is_infinite && data.text().is_none_or(|it| it.trim().is_empty())) {
        chunks = chunk(data, (0, 0), (rows, cols))?;
        // The crate passes over spare tiles, which a size that was edited by hand would leave.
        let fills = |shape| chunk(data, (0, 0), shape).is_ok_and(|it| load(&form, &it).is_ok());
        if (extent(layer, "height")?, extent(layer, "width")?) != (rows, cols)
            || [(rows + 1, cols), (rows, cols + 1)].into_iter().any(fills)
        {
            return Err(fault(
                layer,
                message!("this layer is not of the map's size, {rows} x {cols}", rows, cols),
            ));
        }
    }
    load(&form, &chunks).map_err(|error| match error {
        tiled::Error::InvalidTileFound => fault(data, "this layer has too few tiles for its size"),
        other => fault(
            data,
            message!("this layer's tiles cannot be read: {error}", error = other.to_string()),
        ),
    })
}

/// The tiles in a node's text, as a chunk.
fn chunk(
    node: Node,
    (y, x): (usize, usize),
    (rows, cols): (usize, usize),
) -> Result<String, Error> {
    match node.text().unwrap_or_default().trim() {
        "" => Err(fault(node, "there are no tiles here, not even 0")),
        tiles if tiles.split(',').count() > rows.saturating_mul(cols) => Err(fault(
            node,
            message!("there are too many tiles here for {rows} x {cols}", rows, cols),
        )),
        tiles => {
            Ok(format!(r#"<chunk x="{x}" y="{y}" width="{cols}" height="{rows}">{tiles}</chunk>"#))
        }
    }
}

fn load(form: &str, chunks: &str) -> tiled::Result<tiled::Map> {
    let sizes = r#"width="1" height="1" tilewidth="1" tileheight="1""#;
    let pared = format!(
        r#"<map version="1" orientation="orthogonal" infinite="1" {sizes}>
        <tileset firstgid="1" name="" tilecount="0" columns="1" {sizes}></tileset>
        <layer {sizes}><data {form}>{chunks}</data></layer></map>"#
    );
    tiled::Loader::with_reader(Only(&pared)).load_tmx_map("map.tmx")
}

/// The one file that there is.
struct Only<'a>(&'a str);

impl<'a> tiled::ResourceReader for Only<'a> {
    type Resource = Cursor<&'a str>;
    type Error = io::Error;

    fn read_from(&mut self, _: &Path) -> io::Result<Self::Resource> {
        Ok(Cursor::new(self.0))
    }
}

fn fault(node: Node, cause: impl Into<Message>) -> Error {
    let whole = node.document().input_text();
    Error::new(cause).at(whole, &whole[node.range()])
}
