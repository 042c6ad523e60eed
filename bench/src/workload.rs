//! The file that `workloads.py` writes.

use ignatius::Cell;

pub struct Workload {
    pub rows: usize,
    pub cols: usize,
    pub eight: bool,
    /// With a reserve of 1.
    pub capacity: Option<u32>,
    /// Whether each query asks for the whole field from its start.
    pub field: bool,
    pub costs: Vec<f64>,
    pub stations: Vec<bool>,
    pub queries: Vec<(Cell, Cell)>,
}

impl Workload {
    /// All is little-endian `f64`s: five settings, the costs, the stations, then the queries.
    pub fn parse(bytes: &[u8]) -> Self {
        let numbers: Vec<f64> =
            bytes.as_chunks().0.iter().map(|&eight| f64::from_le_bytes(eight)).collect();
        let ([rows, cols, moves, capacity, field], rest) =
            numbers.split_first_chunk().expect("a header");
        let (rows, cols) = (*rows as usize, *cols as usize);
        let (costs, rest) = rest.split_at(rows * cols);
        let (stations, queries) = rest.split_at(rows * cols);
        Self {
            rows,
            cols,
            eight: *moves == 8.0,
            capacity: (*capacity > 0.0).then_some(*capacity as u32),
            field: *field > 0.0,
            costs: costs.to_vec(),
            stations: stations.iter().map(|&flag| flag > 0.0).collect(),
            queries: self::queries(queries),
        }
    }
}

/// Each has four numbers.
pub fn queries(numbers: &[f64]) -> Vec<(Cell, Cell)> {
    let query = |&[a, b, c, d]: &[f64; 4]| ((a as usize, b as usize), (c as usize, d as usize));
    numbers.as_chunks().0.iter().map(query).collect()
}
