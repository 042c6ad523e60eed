//! Reading files, each in its role, as the command reads those of its flags.

use std::path::Path;

use ignatius_maps::internal::{
    Files, add_heights, add_keepout, add_stations, read_links, read_places, read_stops,
    set_drain_map, with_files,
};
use ignatius_maps::{Map, Options};
use js_sys::Uint8Array;
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::sheet::Sheet;
use crate::{Reply, Result};

#[derive(Deserialize)]
struct Request {
    /// The name of each file. One that another needs, such as a ROS map's image, has no role.
    files: Vec<(String, Option<Role>)>,
    reading: Reading,
    /// What the files are added to, if none is a map.
    drawing: Option<Sheet>,
}

/// They are applied in this order.
#[derive(Clone, Copy, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "lowercase")]
enum Role {
    Map,
    /// The map and its heights in one.
    Relief,
    Heights,
    Keepout,
    Stations,
    Drains,
    Links,
    Starts,
    Goals,
    Vias,
}

/// How to read a map.
#[derive(Deserialize)]
struct Reading {
    format: Option<String>,
    legend: Option<String>,
    layer: Option<String>,
    case: Option<usize>,
    band: Option<usize>,
    unknown: Option<String>,
    coordinates: Option<String>,
    header: Option<String>,
    cells: Option<String>,
}

/// The `cells` are those of the request's drawing.
#[wasm_bindgen]
pub fn open(request: &str, contents: Vec<Uint8Array>, cells: &[f64]) -> Result<Reply> {
    let request: Request = serde_json::from_str(request)?;
    let names = request.files.iter().map(|(name, _)| name.clone());
    let files: Files = names.zip(contents.iter().map(|bytes| bytes.to_vec().into())).collect();
    with_files(files, || request.read(cells))
}

impl Request {
    fn with_role(&self, role: Role) -> Option<&Path> {
        self.files.iter().find(|file| file.1 == Some(role)).map(|file| Path::new(&file.0))
    }

    fn read(&self, cells: &[f64]) -> Result<Reply> {
        let (relief, heights) = (self.with_role(Role::Relief), self.with_role(Role::Heights));
        let mut map = match (self.with_role(Role::Map).or(relief), &self.drawing) {
            (Some(path), _) => Map::load(
                path,
                &heights.or(relief).into_iter().fold(self.reading.options()?, Options::elevation),
            )?,
            (None, Some(drawing)) => {
                heights.into_iter().try_fold(drawing.map(cells)?, add_heights)?
            }
            (None, None) => return Err("there is no map".into()),
        };
        let mut rest = Vec::from_iter(
            self.files.iter().filter_map(|(name, role)| Some(((*role)?, Path::new(name)))),
        );
        rest.sort_by_key(|&(role, _)| role);
        let [mut starts, mut goals, mut vias] = [Vec::new(), Vec::new(), Vec::new()];
        for (role, path) in rest {
            match role {
                Role::Map | Role::Relief | Role::Heights => {}
                Role::Keepout => map = add_keepout(map, path)?,
                Role::Stations => _ = add_stations(&mut map, path)?,
                Role::Drains => set_drain_map(&mut map, path)?,
                Role::Links => {
                    let mut links = map.grid.links().to_vec();
                    links.extend(read_links(&mut map, path)?.into_iter().map(|(_, link)| link));
                    map.grid = map.grid.with_links(links)?;
                }
                Role::Starts => starts.extend(read_places(&mut map, path)?.cells()),
                Role::Goals => goals.extend(read_places(&mut map, path)?.cells()),
                Role::Vias => {
                    let stops = read_stops(&mut map, path)?;
                    if stops.iter().any(|stop| stop.time.or(stop.drain).is_some()) {
                        return Err(
                            "the playground's vias take no time and drain nothing: use the command"
                                .into(),
                        );
                    }
                    vias.extend(stops.iter().map(|stop| stop.point.cell));
                }
            }
        }
        let (mut sheet, cells) = Sheet::of(&map)?;
        sheet.vias = self.drawing.as_ref().map_or(Vec::new(), |drawing| drawing.vias.clone());
        for (own, given) in
            [(&mut sheet.starts, starts), (&mut sheet.goals, goals), (&mut sheet.vias, vias)]
        {
            if !given.is_empty() {
                *own = given;
            }
        }
        Ok(Reply(json!({ "sheet": sheet, "warnings": map.remarks }), cells))
    }
}

impl Reading {
    fn options(&self) -> Result<Options> {
        let mut options = Options::new().cells(self.cells.is_some());
        // The legend may be pasted from a message, flags and quotes included.
        for entry in self
            .legend
            .iter()
            .flat_map(|legend| legend.split_whitespace())
            .filter(|&word| word != "--legend")
        {
            let unquoted = ['"', '\'']
                .into_iter()
                .find_map(|mark| entry.strip_prefix(mark)?.strip_suffix(mark));
            options = options.legend(unquoted.unwrap_or(entry))?;
        }
        if let Some(format) = &self.format {
            options = options.format(format.parse()?);
        }
        if let Some(unknown) = &self.unknown {
            options = options.unknown(unknown.parse()?);
        }
        if let Some(coordinates) = &self.coordinates {
            options = options.coordinates(coordinates.parse()?);
        }
        options = self.header.iter().map(|word| word == "yes").fold(options, Options::header);
        options = self.layer.iter().fold(options, Options::layer);
        options = self.band.into_iter().fold(options, Options::band);
        Ok(self.case.into_iter().fold(options, Options::case))
    }
}
