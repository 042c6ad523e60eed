//! A sheet as one map file, with the command and the Python that give its answer from that file.

use std::collections::BTreeMap;

use ignatius::{Cell, Grid, OneWay, Rules};
use ignatius_maps::internal::raster_rules;
use serde_json::{Value, json};

use crate::sheet::{Settings, Sheet};
use crate::{Reply, Result};

/// So many are given by flags, which leaves a file that any tool can open.
const FEW_STATIONS: usize = 30;

/// Metres on a plane that lies nowhere.
const PLANAR: &str = r#"LOCAL_CS["planar",UNIT["metre",1]]"#;

const WGS_84: &str = concat!(
    r#"GEOGCS["WGS 84",DATUM["WGS_1984",SPHEROID["WGS 84",6378137,298.257223563]],"#,
    r#"PRIMEM["Greenwich",0],UNIT["degree",0.0174532925199433]]"#
);

struct MapFile {
    name: &'static str,
    text: String,
    /// What its words mean. A cell is a word where its cost alone does not say all.
    legend: BTreeMap<String, String>,
    /// Those that it does not mark.
    stations: Vec<Cell>,
    /// The rules that its format brings.
    rules: Rules,
}

pub fn export(sheet: &Sheet, grid: &Grid) -> Result<Reply> {
    let file = as_text(sheet, grid).unwrap_or_else(|| as_table(sheet, grid));
    let usual = serde_json::to_value(Settings::from(&file.rules))?;
    let mut settings = sheet.settings();
    let rules = &mut settings.planner;
    if rules.capacity.is_none() {
        rules.drain = file.rules.drain;
    }
    if rules.moves == ignatius::Moves::Four {
        (rules.diagonal, rules.cut_corners) = (file.rules.diagonal, file.rules.cut_corners);
    }
    let Value::Object(mut changed) = serde_json::to_value(settings)? else {
        unreachable!("a struct")
    };
    changed.retain(|name, value| *value != usual[name]);

    let frame = sheet.frame();
    let places = |cells: &[Cell]| -> Vec<String> {
        let name = |&cell: &Cell| match &frame {
            Some(frame) => frame.point(cell).map(|value| value.to_string()).join(","),
            None => format!("{},{}", cell.0, cell.1),
        };
        cells.iter().map(name).collect()
    };
    let goals = if sheet.show == "route" { &sheet.goals[..] } else { &[] };
    let stations = if sheet.rules.planner.capacity.is_some() { &file.stations[..] } else { &[] };
    let (starts, goals, stations) = (places(&sheet.starts), places(goals), places(stations));
    let vias = places(sheet.vias());

    let mut command = vec![format!("ignatius {} {}", sheet.show, file.name)];
    command.extend(file.legend.iter().map(|(meaning, word)| format!("--legend {word}={meaning}")));
    command.extend(starts.iter().map(|start| format!("--from {start}")));
    command.extend(goals.iter().map(|goal| format!("--to {goal}")));
    command.extend(vias.iter().map(|via| format!("--via {via}")));
    command.extend(stations.iter().map(|station| format!("--station {station}")));
    let mut of_load = vec![format!("{:?}", file.name)];
    if !file.legend.is_empty() {
        let entries = file.legend.iter().map(|(meaning, word)| format!("{word}={meaning}"));
        of_load.push(format!("legend={:?}", Vec::from_iter(entries)));
    }
    let mut of_planner = vec![format!("ignatius.load({})", of_load.join(", "))];
    let list = |places: &Vec<String>| {
        format!(
            "[({})]",
            Vec::from_iter(places.iter().map(|place| place.replace(',', ", "))).join("), (")
        )
    };
    if !stations.is_empty() {
        of_planner.push(format!("stations={}", list(&stations)));
    }
    let mut of_query =
        Vec::from_iter([starts, goals].iter().filter(|ends| !ends.is_empty()).map(list));
    if !vias.is_empty() {
        of_query.push(format!("via={}", list(&vias)));
    }
    let mut method = sheet.show.as_str();
    for (name, value) in &changed {
        let word = value
            .as_f64()
            .map_or_else(|| value.as_str().unwrap_or_default().into(), |it| it.to_string());
        command.push(format!("--{} {word}", name.replace('_', "-")).trim_end().into());
        let literal = match value {
            Value::Bool(_) => "True".into(),
            Value::String(_) if name != "moves" => format!("{word:?}"),
            _ => word,
        };
        match name.as_str() {
            "nearest" => method = "nearest",
            "any_order" | "fewest_turns" | "waypoints" | "snap" | "initial" | "end_safe"
            | "gap" | "max_cost" => of_query.push(format!("{name}={literal}")),
            _ => of_planner.push(format!("{name}={literal}")),
        }
    }
    let python = format!(
        "import ignatius\n\nplanner = ignatius.Planner({})\nanswer = planner.{method}({})\nprint(answer)\n",
        of_planner.join(", "),
        of_query.join(", ")
    );
    Ok((
        json!({ "name": file.name, "command": command.join(" "), "python": python }),
        file.text.into_bytes(),
    ))
}

fn lines(
    sheet: &Sheet,
    separator: &str,
    mut word: impl FnMut(Cell) -> Option<String>,
) -> Option<String> {
    let mut line = |row| {
        let words: Option<Vec<_>> = (0..sheet.cols).map(|col| word((row, col))).collect();
        Some(words?.join(separator) + "\n")
    };
    (0..sheet.rows).map(&mut line).collect()
}

/// `None` unless one symbol can say all of each cell.
fn as_text(sheet: &Sheet, grid: &Grid) -> Option<MapFile> {
    let stations = Vec::from_iter(grid.stations());
    let symbol = |cell| match (grid.cost(cell), stations.binary_search(&cell).is_ok()) {
        _ if sheet.origin.is_some() || grid.drain(cell).is_some() => None,
        _ if grid.one_way(cell) != OneWay::None => None,
        (None, false) => Some("#".into()),
        (Some(1.0), true) => Some("+".into()),
        (Some(1.0), false) if sheet.starts.contains(&cell) => Some("S".into()),
        (Some(1.0), false) if sheet.goals.contains(&cell) => Some("G".into()),
        (Some(1.0), false) => Some(".".into()),
        (Some(cost @ 2.0..=9.0), false) if cost.fract() == 0.0 => Some(cost.to_string()),
        _ => None,
    };
    Some(MapFile {
        name: "map.txt",
        text: lines(sheet, "", symbol)?,
        legend: BTreeMap::new(),
        stations: Vec::new(),
        rules: Rules::new(),
    })
}

/// A CSV, or for a map in world units an ESRI raster.
fn as_table(sheet: &Sheet, grid: &Grid) -> MapFile {
    let (are_few, mut legend) = (grid.stations().nth(FEW_STATIONS).is_none(), BTreeMap::new());
    let (unmarked, stations): (Vec<_>, Vec<_>) =
        grid.stations().partition(|&cell| are_few || grid.cost(cell).is_none());
    let wall = if sheet.origin.is_some() { "-9999" } else { "0" };
    let word = |cell| {
        let Some(cost) = grid.cost(cell) else { return Some(wall.into()) };
        let station = stations.binary_search(&cell).map_or("", |_| ",station");
        let drain = grid.drain(cell).map_or(String::new(), |drain| format!(",drain:{drain}"));
        let arrow = Some(grid.one_way(cell)).filter(|&arrow| arrow != OneWay::None);
        let arrow = arrow.map_or(String::new(), |arrow| format!(",one-way:{arrow}"));
        if station.is_empty() && drain.is_empty() && arrow.is_empty() {
            return Some(cost.to_string());
        }
        let next = format!("s{}", legend.len() + 1);
        Some(legend.entry(format!("{cost}{station}{drain}{arrow}")).or_insert(next).clone())
    };
    let Some([x, y]) = sheet.origin else {
        let mut text = lines(sheet, ",", word).unwrap_or_default();
        // It must not look like pandas's header.
        if text.starts_with("0,1,2") {
            text.replace_range(..1, "inf");
        }
        return MapFile { name: "map.csv", text, legend, stations: unmarked, rules: Rules::new() };
    };
    let (rows, cols, size) = (sheet.rows, sheet.cols, sheet.rules.planner.cell_size);
    let sides = sheet
        .rules
        .planner
        .cell_height
        .map_or(format!("cellsize {size}"), |height| format!("dx {size}\ndy {height}"));
    let header = format!(
        "ncols {cols}\nnrows {rows}\nxllcorner {x}\nyllcorner {y}\n{sides}\nNODATA_value {wall}\n"
    );
    let mut rules = raster_rules().cell_size(size);
    (rules.cell_height, rules.south_latitude) =
        (sheet.rules.planner.cell_height, sheet.rules.planner.south_latitude);
    // The system follows the data, since a page can save only one file.
    let usual = if rules.south_latitude.is_some() { WGS_84 } else { PLANAR };
    let system = sheet.system.as_deref().unwrap_or(usual);
    MapFile {
        name: "map.asc",
        text: header + &lines(sheet, " ", word).unwrap_or_default() + system + "\n",
        legend,
        stations: unmarked,
        rules,
    }
}
