//! `worker CONTENDER FILE` takes a turn for each line of its input. It repeats all the queries for
//! that many seconds, and prints the costs and the CPU milliseconds for a query, as JSON. If the line goes
//! on with other queries, four numbers each, then it times one asking of those instead.

mod rival;
mod workload;

use std::error::Error;
use std::hint::black_box;

use cpu_time::ProcessTime;
use ignatius::{Cell, Grid, Moves, Planner, Query, Rules};
use rival::Rival;
use serde_json::{Value, json};
use workload::Workload;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, contender, file] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: worker ignatius|prepared|pathfinding FILE".into());
    };
    let workload = Workload::parse(&std::fs::read(file)?);
    if contender == "pathfinding" {
        let rival = Rival::new(&workload);
        return take_turns(&workload, json!({}), |start, goal| rival.cost(start, goal));
    }
    let (mut planner, mut report) = (planner(&workload)?, json!({}));
    if contender == "prepared" {
        let (began, before) = (ProcessTime::now(), resident_bytes()?);
        planner.prepare();
        report["prepare_ms"] = json!(began.elapsed().as_secs_f64() * 1e3);
        report["index_bytes"] = json!(resident_bytes()? - before);
    }
    take_turns(&workload, report, |start, goal| {
        let query = Query::new(start, goal);
        if workload.field {
            Some(black_box(planner.field(&query).expect("a valid query"))[goal])
        } else {
            black_box(planner.route(&query).expect("a valid query")).map(|route| route.cost)
        }
    })
}

fn planner(workload: &Workload) -> Result<Planner, ignatius::Error> {
    let Workload { rows, cols, .. } = *workload;
    let stations =
        (0..rows * cols).filter(|&at| workload.stations[at]).map(|at| (at / cols, at % cols));
    let grid = Grid::new(rows, cols, &workload.costs)?.with_stations(stations)?;
    let mut rules = Rules::new().moves(if workload.eight { Moves::Eight } else { Moves::Four });
    if let Some(capacity) = workload.capacity {
        rules = rules.capacity(capacity.into()).reserve(1.0);
    }
    Planner::new(grid, rules)
}

fn take_turns(
    workload: &Workload,
    mut report: Value,
    cost: impl Fn(Cell, Cell) -> Option<f64>,
) -> Result<(), Box<dyn Error>> {
    for line in std::io::stdin().lines() {
        let numbers: Vec<f64> = line?.split(' ').map(str::parse).collect::<Result<_, _>>()?;
        let (seconds, unasked) = (numbers[0], workload::queries(&numbers[1..]));
        let answer =
            |queries: &[_]| Vec::from_iter(queries.iter().map(|&(start, goal)| cost(start, goal)));
        let (began, mut costs) = (ProcessTime::now(), Vec::new());
        let mut answered = answer(&unasked).len();
        while unasked.is_empty() && began.elapsed().as_secs_f64() < seconds {
            costs = answer(&workload.queries);
            answered += costs.len();
        }
        report["ms"] = json!(began.elapsed().as_secs_f64() * 1e3 / answered as f64);
        if costs.is_empty() {
            costs = answer(&workload.queries);
        }
        report["costs"] = json!(costs);
        println!("{report}");
    }
    Ok(())
}

/// Linux only.
fn resident_bytes() -> Result<i64, Box<dyn Error>> {
    let status = std::fs::read_to_string("/proc/self/status")?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).ok_or("no VmRSS")?;
    Ok(1024 * line.trim_end_matches("kB").trim().parse::<i64>()?)
}
