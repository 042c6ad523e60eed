//! The files that go with a map: positions, stops, links, shapes, layers, slope tables, queries and scenarios.
#![no_main]

use std::path::Path;

use ignatius::{Planner, SlopeCost};
use ignatius_maps::internal::{
    add_stations, read_links, read_places, read_queries, read_slope_table, read_stops,
    set_drain_map, with_files,
};
use ignatius_maps::{Error, Map, Options};

/// One in cells, and one on the Earth.
const MAPS: [&str; 2] = ["cells.txt", "earth.asc"];
const EARTH: &str = "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 1 1\n1 1 1\n";
const WGS84: &str = r#"GEOGCS["WGS 84",DATUM["WGS_1984",SPHEROID["WGS 84",6378137,298.257223563]],PRIMEM["Greenwich",0],UNIT["degree",0.0174532925199433]]"#;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&pick, bytes)) = bytes.split_first() else { return };
    let name = ["list.csv", "list.geojson", "list.scen"][usize::from(pick / 2) % 3];
    let files = [
        (MAPS[0], &b"...\n...\n"[..]),
        (MAPS[1], EARTH.as_bytes()),
        ("earth.prj", WGS84.as_bytes()),
        (name, bytes),
    ];
    let files = files.map(|(name, bytes)| (name.into(), bytes.into()));
    with_files(files.into(), || try_all(MAPS[usize::from(pick % 2)], Path::new(name)));
});

fn try_all(source: &str, file: &Path) {
    let mut map = Map::load(source, &Options::new()).unwrap();
    let grid = map.grid.clone();
    worded(add_stations(&mut map, file));
    worded(read_stops(&mut map, file));
    if let Some(places) = worded(read_places(&mut map, file)) {
        assert!(places.cells().all(|cell| grid.cost(cell).is_some()));
    }
    for pair in worded(read_queries(&mut map, file)).unwrap_or_default() {
        assert!(grid.cost(pair.start.cell).and(grid.cost(pair.goal.cell)).is_some());
    }
    if let Some(links) = worded(read_links(&mut map, file)) {
        grid.clone().with_links(links.into_iter().map(|(_, link)| link)).unwrap();
    }
    worded(set_drain_map(&mut map, file));
    let burnt = Options::new().burn(file, "3").unwrap();
    for options in [Options::new().elevation(file), Options::new().keepout(file), burnt] {
        worded(Map::load(source, &options)).map(|map| Planner::new(map.grid, map.rules));
    }
    if let Some(table) = worded(read_slope_table(file)) {
        let hill = grid.with_elevation(&[0.0, 1.0, 0.5, 0.0, 2.0, 0.0]).unwrap();
        let _ = Planner::new(hill, map.rules.slope_cost(SlopeCost::Table(table)));
    }
}

fn worded<T>(result: Result<T, Error>) -> Option<T> {
    result.inspect_err(|error| assert!(!error.to_string().is_empty())).ok()
}
