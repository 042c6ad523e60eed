//! The files that go with a map: positions, shapes, layers, slope tables, queries and scenarios.
#![no_main]

use ignatius::{Planner, SlopeCost};
use ignatius_maps::internal::{
    Places, Shapes, Stated, add_stations, read_queries, read_slope_table, set_drain_map,
};
use ignatius_maps::{Map, Options};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let read = |options| Map::read(&b"...\n...\n"[..], &options);
    let mut map = read(Options::new()).unwrap();
    let _ = add_stations(&mut map, file.path()).map_err(|error| error.to_string());
    let _ = set_drain_map(&mut map, file.path()).map_err(|error| error.to_string());
    if let Ok(shapes) = Shapes::parse(&String::from_utf8_lossy(bytes), Stated::InTheText, &map) {
        assert!(
            Places::of_shapes(&shapes)
                .unwrap_or_default()
                .cells()
                .all(|it| map.grid.cost(it).is_some())
        );
    }
    for pair in read_queries(&mut map, file.path()).unwrap_or_default() {
        assert!(map.grid.cost(pair.start.cell).and(map.grid.cost(pair.goal.cell)).is_some());
    }
    for options in [Options::new().elevation(file.path()), Options::new().keepout(file.path())] {
        let _ = read(options).map(|map| Planner::new(map.grid, map.rules));
    }
    if let Ok(table) = read_slope_table(file.path()) {
        let hill = map.grid.with_elevation(&[0.0, 1.0, 0.5, 0.0, 2.0, 0.0]).unwrap();
        let _ = Planner::new(hill, map.rules.slope_cost(SlopeCost::Table(table)));
    }
});
