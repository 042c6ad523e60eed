//! The first byte picks a file that says where a map lies, or in which system, and the rest is that file.
#![no_main]

use ignatius::{Planner, Query};
use ignatius_maps::internal::with_files;
use ignatius_maps::{Map, Options};

const ESRI: &[u8] = b"ncols 2\nnrows 2\nxllcorner 10\nyllcorner 40\ncellsize 0.5\n1 2\n3 4\n";
const TIFF: &[u8] = include_bytes!("../../examples/cover.tif");
const PGM: &[u8] = b"P2 2 2 255 254 205 0 100 ";

/// A map, and the file that is fuzzed.
const PAIRS: [[&str; 2]; 7] = [
    ["a.asc", "a.prj"],
    ["a.asc", "a.asc.aux.xml"],
    ["a.tif", "a.tfw"],
    ["a.tif", "a.tif.aux.xml"],
    ["a.tif", "a.tif.msk"],
    ["a.yaml", "a.yaml"],
    ["a.tmx", "a.tmx"],
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&pick, bytes)) = bytes.split_first() else { return };
    let [map, name] = PAIRS[usize::from(pick) % PAIRS.len()];
    let files = [(name, bytes), ("a.asc", ESRI), ("a.tif", TIFF), ("a.pgm", PGM)];
    let files = files.map(|(name, bytes)| (name.into(), bytes.into()));
    match with_files(files.into(), || Map::load(map, &Options::new().legend("other=1")?)) {
        Err(error) => assert!(!error.to_string().is_empty()),
        Ok(map) => {
            let _ = map.cell([10.2, 40.2]).map_err(|error| error.to_string());
            let (rows, cols) = map.grid.shape();
            if let (..=1000, Ok(planner)) = (rows * cols, Planner::new(map.grid, map.rules)) {
                let route = planner.nearest(&Query::new((0, 0), (rows - 1, cols - 1))).unwrap();
                assert!(route.is_none_or(|route| route.cost.is_finite()));
            }
        }
    }
});
