//! The files that go with a map: stations, drains, queries and scenarios.
#![no_main]

use ignatius_maps::internal::{add_stations, read_queries, set_drain_map};
use ignatius_maps::{Map, Options};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let mut map = Map::read(&b"...\n...\n"[..], &Options::new()).unwrap();
    let _ = add_stations(&mut map, file.path()).map_err(|error| error.to_string());
    let _ = set_drain_map(&mut map, file.path()).map_err(|error| error.to_string());
    for pair in read_queries(&mut map, file.path()).unwrap_or_default() {
        assert!(map.grid.cost(pair.start).and(map.grid.cost(pair.goal)).is_some());
    }
});
