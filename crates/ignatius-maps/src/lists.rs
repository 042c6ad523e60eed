//! The files that go with a map on the command line: places, stops, slopes and queries.

use std::path::Path;

use ignatius::{Message, Point, memory, message};

use crate::columns::{self, PositionColumns, position_columns};
use crate::error::Error;
use crate::format::Format;
use crate::map::Map;
use crate::places::Places;
use crate::scenario::{self, Pair};
use crate::shapes::{Feature, Shapes, has_shapes};
use crate::table::{Row, Table, header_in_doubt};
use crate::words::{file_name, quoted};
use crate::{foreign, text};

/// Makes stations of the places of a file, and returns those.
pub fn add_stations(map: &mut Map, path: &Path) -> Result<Places, Error> {
    let mut stations = read_places(map, path)?;
    stations.drop_closed(|cell| map.grid.cost(cell).is_some());
    for (title, _) in stations.closed(|_| true) {
        map.warn(message!(
            "{path}: {title} has no geometry",
            path = file_name(path),
            title = title.cloned().unwrap_or("a place".into())
        ));
    }
    map.grid = map.grid.clone().with_stations_at(stations.points.iter().copied())?;
    Ok(stations)
}

/// Reads GeoJSON, a raster of labels, or a CSV that has one position a row. It may add a warning.
pub fn read_places(map: &mut Map, path: &Path) -> Result<Places, Error> {
    foreign::refuse_other_shapes(path)?;
    if has_shapes(path) {
        return Places::of_shapes(&Shapes::load(path, map)?);
    } else if matches!(Format::of(path), Format::Esri | Format::GeoTiff) {
        return Places::of_labels(map, path);
    }
    let layout = |map: &Map, first: &Row| {
        let columns = columns_of(map, first, (0..first.len).collect(), 1, !map.floors.is_empty())?;
        Ok((columns[0].clone(), column_named(first, "name")))
    };
    let place = |map: &Map, row: &Row, (columns, name): &(_, Option<usize>)| {
        Ok((position(map, row, columns)?, optional_name(row, *name)))
    };
    let wanted = message!(
        "give places as GeoJSON, a raster of labels, or a CSV of {names}",
        names = columns::names(map, 1)
    );
    let rows = parse_file(path, &wanted, |text| read_rows(map, text, path, layout, place))?;
    let mut places =
        Places::of_points(memory::collect(rows.iter().map(|(_, (point, _))| *point))?)?;
    places.names =
        rows.into_iter().enumerate().filter_map(|(at, (_, (_, name)))| Some((at, name?))).collect();
    places.titles =
        places.names.iter().map(|(&number, name)| (number, quoted(name).into())).collect();
    Ok(places)
}

fn optional_name(row: &Row, column: Option<usize>) -> Option<String> {
    column.map(|column| row.cell(column)).filter(|name| !name.is_empty()).map(str::to_owned)
}

/// A via, with what its row says of the stop there.
#[derive(Clone)]
#[allow(missing_docs, reason = "the fields are the columns")]
pub struct Stop {
    pub point: Point,
    pub name: Option<String>,
    pub time: Option<f64>,
    pub drain: Option<f64>,
}

/// Reads GeoJSON points, or a CSV that has one position a row. Either may have a `time` and a `drain` for each.
pub fn read_stops(map: &mut Map, path: &Path) -> Result<Vec<Stop>, Error> {
    foreign::refuse_other_shapes(path)?;
    if has_shapes(path) {
        return stops_of(&Shapes::load(path, map)?);
    }
    let layout = |map: &Map, first: &Row| {
        let amounts = ["time", "drain"].map(|name| column_named(first, name));
        let free = (0..first.len).filter(|&column| !amounts.contains(&Some(column))).collect();
        let place = columns_of(map, first, free, 1, !map.floors.is_empty())?[0].clone();
        Ok((place, column_named(first, "name"), amounts))
    };
    let stop = |map: &Map, row: &Row, &(ref place, name, [time, drain]): &(_, _, [_; 2])| {
        Ok(Stop {
            point: position(map, row, place)?,
            name: optional_name(row, name),
            time: optional_amount(row, time, "a via's time")?,
            drain: optional_amount(row, drain, "a via's drain")?,
        })
    };
    let wanted = message!(
        "give vias as GeoJSON points, or a CSV of {names}",
        names = columns::names(map, 1)
    );
    let rows = parse_file(path, &wanted, |text| read_rows(map, text, path, layout, stop))?;
    Ok(memory::collect(rows.into_iter().map(|(_, stop)| stop))?)
}

fn stops_of(shapes: &Shapes) -> Result<Vec<Stop>, Error> {
    let amount = |feature: &Feature, name: &'static str| {
        let Some(value) = feature.property(name) else { return Ok(None) };
        value.as_f64().filter(|&amount| amount >= 0.0).map(Some).ok_or_else(|| {
            let (title, value) = (feature.title(), quoted(&value.to_string()));
            shapes.error(message!(
                "the {name} of {title} must be a number, 0 or more, not {value}",
                name,
                title,
                value
            ))
        })
    };
    let points = Places::of_single_points(shapes, message!("a via"))?.points;
    let stop = |(feature, point)| {
        let (time, drain) = (amount(feature, "time")?, amount(feature, "drain")?);
        Ok(Stop { point, name: feature.name(), time, drain })
    };
    shapes.features.iter().zip(points).map(stop).collect()
}

/// Reads a CSV that has a slope and its factor in each row.
pub fn read_slope_table(path: &Path) -> Result<Vec<(f64, f64)>, Error> {
    parse_file(path, &"give a CSV of slope,factor".into(), |text| {
        let mut rows = Vec::new();
        Table::list(text)?.for_each(|row| {
            let written: Vec<&str> = row.cells().collect();
            let named =
                ["slope", "factor"].map(|name| titles(row).iter().position(|it| it == name));
            let columns = match named {
                [Some(slope), Some(factor)] => [slope, factor],
                [Some(1), None] | [None, Some(0)] if row.len == 2 => [1, 0],
                _ if row.len == 2 => [0, 1],
                _ => return Err(row.place(0, Error::new("expected the 2 numbers slope,factor"))),
            };
            let number = |nth: usize| row.number(columns[nth], written[columns[nth]]);
            Ok(memory::push(&mut rows, (number(0)?, number(1)?))?)
        })?;
        Ok(rows)
    })
}

/// Reads a Moving AI `.scen` file, or a CSV that has two positions a row. It may add a warning.
pub fn read_queries(map: &mut Map, path: &Path) -> Result<Vec<Pair>, Error> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let wanted = message!(
        "give queries as a .scen file, or a CSV of {names}",
        names = columns::names(map, 2)
    );
    parse_file(path, &wanted, |text| {
        if extension == "scen" || (extension != "csv" && text.trim_start().starts_with("version")) {
            let ground = map.floors.first().map(|it| it.window.shape());
            return scenario::parse(text, ground.unwrap_or(map.grid.shape()));
        }
        let pair = |(line, [start, goal]): (usize, [Point; 2])| Pair {
            start,
            goal,
            line,
            length: None,
            tolerance: 0.0,
        };
        Ok(memory::collect(pairs(map, text, path)?.into_iter().map(pair))?)
    })
}

/// `wanted` says what the file should be, in case it is of another kind.
pub(crate) fn parse_file<T>(
    path: &Path,
    wanted: &Message,
    parse: impl FnOnce(&str) -> Result<T, Error>,
) -> Result<T, Error> {
    let bytes = text::open(path)?;
    // A file of another kind could pass for titles with no data under them.
    foreign::refuse(path, &[], wanted)?;
    let text = text::read(bytes).map_err(|error| error.without_settings(wanted));
    text.and_then(|text| parse(&text)).map_err(|error| error.in_file(path))
}

/// Reads two positions a row, with each row's line. A header may name them in any order, among others.
fn pairs(map: &mut Map, text: &str, path: &Path) -> Result<Vec<(usize, [Point; 2])>, Error> {
    let layout = |map: &Map, first: &Row| {
        columns_of(map, first, (0..first.len).collect(), 2, !map.floors.is_empty())
    };
    read_rows(map, text, path, layout, |map, row, columns| {
        Ok([position(map, row, &columns[0])?, position(map, row, &columns[1])?])
    })
}

/// Reads each row with its line, by the `layout` that the first one shows. It may add a warning.
pub(crate) fn read_rows<Layout, T>(
    map: &mut Map,
    text: &str,
    path: &Path,
    layout: impl Fn(&Map, &Row) -> Result<Layout, Error>,
    read: impl Fn(&Map, &Row, &Layout) -> Result<T, Error>,
) -> Result<Vec<(usize, T)>, Error> {
    let (mut rows, mut known) = (Vec::new(), None);
    Table::list(text)?.for_each(|row| {
        let layout = match &known {
            Some(layout) => layout,
            None => {
                let layout = known.insert(layout(map, row)?);
                if row.counts() && is_header(map).ok_or_else(|| row.place(0, header_in_doubt()))? {
                    return Ok(());
                }
                layout
            }
        };
        Ok(memory::push(&mut rows, (row.line, read(map, row, layout)?))?)
    })?;
    if rows.is_empty() {
        map.warn(message!("{path} has no rows of data", path = file_name(path)));
    }
    Ok(rows)
}

/// An empty floor is floor 0.
pub(crate) fn position(map: &Map, row: &Row, columns: &PositionColumns) -> Result<Point, Error> {
    let number = |column: usize| row.number(column, row.cell(column));
    let mut floor = 0.0;
    if let Some(column) = columns.floor.filter(|&column| !row.cell(column).is_empty()) {
        floor = number(column)?;
        map.check_floor(floor).map_err(|error| row.place(column, error))?;
    }
    let [first, second] = columns.pair;
    let given = [number(first)?, number(second)?];
    let own = columns.conversion.as_ref().map_or(Ok(given), |conversion| conversion.convert(given));
    own.and_then(|own| map.locate_on(floor, own)).map_err(|error| row.place(first, error))
}

pub(crate) fn amount(row: &Row, column: usize, what: &'static str) -> Result<f64, Error> {
    let number = row.number(column, row.cell(column))?;
    if (0.0..f64::INFINITY).contains(&number) {
        return Ok(number);
    }
    let cause = message!(
        "{what} must be a finite number, 0 or more, not {word}",
        what,
        word = quoted(row.cell(column))
    );
    Err(row.place(column, Error::new(cause)))
}

/// `None` for an empty cell.
pub(crate) fn optional_amount(
    row: &Row,
    column: Option<usize>,
    what: &'static str,
) -> Result<Option<f64>, Error> {
    let filled = column.filter(|&column| !row.cell(column).is_empty());
    filled.map(|column| amount(row, column, what)).transpose()
}

/// `One way` is `oneway`, and `cost (s)` is `cost`.
pub(crate) fn column_named(first: &Row, name: &str) -> Option<usize> {
    let letters = |title: &str| {
        title.split('(').next().unwrap_or("").replace(|c: char| !c.is_alphabetic(), "")
    };
    titles(first).iter().position(|title| letters(title) == name)
}

/// Whether a first row `0,1` is a header, if that is known. In cells, it is a likely position.
fn is_header(map: &Map) -> Option<bool> {
    match map.frame {
        Some(_) => map.header.said,
        None => Some(map.header.said == Some(true) && !map.header.is_for_the_map),
    }
}

/// As [`position_columns`], for a table's first row.
pub(crate) fn columns_of(
    map: &Map,
    first: &Row,
    free: Vec<usize>,
    positions: usize,
    reads_floors: bool,
) -> Result<Vec<PositionColumns>, Error> {
    let (count, names, found) = (2 * positions, columns::names(map, positions), free.len());
    position_columns(map, titles(first), free, positions, reads_floors)?.ok_or_else(|| {
        let cause = message!(
            "expected the {count} numbers {names}, but found {found}",
            count,
            names,
            found
        );
        first.place(0, Error::new(cause).remedy("with other columns, name these in a header"))
    })
}

/// The header, if it has a title for each cell.
pub(crate) fn titles<'a>(row: &Row<'a>) -> &'a [String] {
    if row.header.len() == row.len { row.header } else { &[] }
}
