//! The files that go with a map: stations, drains, queries and scenarios.
#![no_main]

use ignatius_maps::{Map, Options};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let mut map = Map::read(&b"...\n...\n"[..], &Options::new()).unwrap();
    let _ = map.load_stations(&file).map_err(|error| error.to_string());
    let _ = map.load_drain_map(&file).map_err(|error| error.to_string());
    for pair in map.load_queries(&file).unwrap_or_default() {
        assert!(map.grid.cost(pair.start).and(map.grid.cost(pair.goal)).is_some());
    }
});
