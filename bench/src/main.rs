//! `worker CONTENDER FILE` prints CPU milliseconds for each query, and the costs, as JSON.

mod rival;
mod workload;

use std::error::Error;
use std::hint::black_box;

use cpu_time::ProcessTime;
use ignatius::{Cell, Grid, Moves, Planner, Query, Rules};
use rival::Rival;
use workload::Workload;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, contender, file] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: worker ignatius|prepared|pathfinding FILE".into());
    };
    let workload = Workload::parse(&std::fs::read(file)?);
    let (mut prepare_ms, mut index_bytes) = (0.0, 0);
    let (ms, costs) = if contender == "pathfinding" {
        let rival = Rival::new(&workload);
        best_pass(&workload, |start, goal| rival.cost(start, goal))
    } else {
        let mut planner = planner(&workload)?;
        if contender == "prepared" {
            let (began, before) = (ProcessTime::now(), resident_bytes()?);
            planner.prepare();
            (prepare_ms, index_bytes) =
                (began.elapsed().as_secs_f64() * 1e3, resident_bytes()? - before);
        }
        best_pass(&workload, |start, goal| {
            let query = Query::new(start, goal);
            if workload.field {
                Some(black_box(planner.field(&query).expect("a valid query"))[goal])
            } else {
                black_box(planner.route(&query).expect("a valid query")).map(|route| route.cost)
            }
        })
    };
    println!(
        "{}",
        serde_json::json!({ "ms": ms, "costs": costs, "prepare_ms": prepare_ms, "index_bytes": index_bytes })
    );
    Ok(())
}

fn planner(workload: &Workload) -> Result<Planner, ignatius::Error> {
    let Workload { rows, cols, .. } = *workload;
    let stations =
        (0..rows * cols).filter(|&at| workload.stations[at]).map(|at| (at / cols, at % cols));
    let grid = Grid::new(rows, cols, &workload.costs)?.with_stations(stations)?;
    let rules = Rules::new().moves(if workload.eight { Moves::Eight } else { Moves::Four });
    let budgeted = |rules: Rules, capacity: u32| rules.capacity(capacity.into()).reserve(1.0);
    Planner::new(grid, workload.capacity.into_iter().fold(rules, budgeted))
}

/// Runs all the queries at least twice and for at least two seconds, and keeps the best pass.
fn best_pass(
    workload: &Workload,
    cost: impl Fn(Cell, Cell) -> Option<f64>,
) -> (f64, Vec<Option<f64>>) {
    let (began, mut best, mut passes) = (ProcessTime::now(), f64::INFINITY, 0);
    loop {
        let pass = ProcessTime::now();
        let costs: Vec<_> =
            workload.queries.iter().map(|&(start, goal)| cost(start, goal)).collect();
        best = best.min(pass.elapsed().as_secs_f64() * 1e3 / costs.len() as f64);
        passes += 1;
        if passes >= 2 && began.elapsed().as_secs() >= 2 {
            return (best, costs);
        }
    }
}

/// Linux only.
fn resident_bytes() -> Result<i64, Box<dyn Error>> {
    let status = std::fs::read_to_string("/proc/self/status")?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).ok_or("no VmRSS")?;
    Ok(1024 * line.trim_end_matches("kB").trim().parse::<i64>()?)
}
