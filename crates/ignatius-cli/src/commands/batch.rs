use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use ignatius::memory;
use ignatius_draw::counted;
use ignatius_maps::internal::{Pair, read_queries};
use rayon::prelude::*;

use crate::failure::{Failure, Outcome};
use crate::flags::{Bounds, MapFlags, Shape, Threads};
use crate::json::Answer;
use crate::output::{self, say};
use crate::remarks::tell;
use crate::setup::Setup;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  ignatius batch city.map city.map.scen --verify > answers.jsonl
  ignatius batch costs.csv queries.csv --prepare --paths")]
pub struct Args {
    #[command(flatten)]
    map: MapFlags,
    /// A Moving AI .scen file, or a CSV of from_row,from_col,to_row,to_col (x,y on maps in world units)
    queries: PathBuf,
    #[command(flatten)]
    threads: Threads,
    /// Build an index first: the same costs, in less time for each query
    #[arg(long)]
    prepare: bool,
    /// Print whole routes, not only costs
    #[arg(long)]
    paths: bool,
    /// Compare each cost with the .scen file's length, and exit with 1 if any differs
    #[arg(long)]
    verify: bool,
    #[command(flatten)]
    shape: Shape,
    #[command(flatten)]
    bounds: Bounds,
}

/// What each line of the output holds.
#[derive(Clone, Copy, PartialEq)]
enum Detail {
    Cost,
    CostAndBound,
    Route,
}

pub fn run(args: Args) -> Outcome {
    let threads = args.threads.start()?;
    args.bounds.need_exact_costs("--verify", args.verify)?;
    if args.verify && args.bounds.max_cost.is_some() {
        return Err(
            "--verify needs every cost, so it cannot take --max-cost: drop one of the two".into()
        );
    }
    let mut setup = Setup::new(args.map, [&args.queries], [None; 2])?.in_rows();
    setup.query = args.shape.apply(setup.query, &args.bounds)?;
    if (args.shape.fewest_turns || args.shape.waypoints) && !args.paths {
        output::warn("the shape of a route changes no cost: add --paths to see it");
    }
    let mut pairs = read_queries(&mut setup.map, &args.queries)?;
    setup.map.warnings.drain(..).for_each(output::warn);
    if args.verify && (pairs.is_empty() || pairs.iter().any(|pair| pair.length.is_none())) {
        return Err("--verify needs a .scen file with lengths to compare with".into());
    }
    snap_pairs(&setup, &mut pairs)?;
    if args.prepare {
        prepare(&mut setup)?;
    }
    let detail = match args.paths {
        true => Detail::Route,
        false if args.bounds.gap > 0.0 || args.bounds.deadline.seconds.is_some() => {
            Detail::CostAndBound
        }
        false => Detail::Cost,
    };
    let began = Instant::now();
    let costs = answer_all(&setup, &pairs, detail, args.verify)?;
    let found = costs.iter().filter(|cost| cost.is_finite()).count();
    say(format_args!(
        "{} in {:.3} s on {}: {found} found, {} with no route",
        if pairs.len() == 1 { "1 query".into() } else { format!("{} queries", pairs.len()) },
        began.elapsed().as_secs_f64(),
        counted(threads, "thread"),
        pairs.len() - found,
    ));
    Ok(u8::from(args.verify && !verify(&pairs, &costs, setup.planner.rules().cell_size)))
}

/// It also names the ends that stay closed.
fn snap_pairs(setup: &Setup, pairs: &mut [Pair]) -> Result<(), Failure> {
    let starts = setup.snapped("start", memory::collect(pairs.iter().map(|pair| pair.start))?)?;
    let goals = setup.snapped("goal", memory::collect(pairs.iter().map(|pair| pair.goal))?)?;
    for (pair, ends) in pairs.iter_mut().zip(starts.into_iter().zip(goals)) {
        (pair.start, pair.goal) = ends;
    }
    let closed = pairs.iter().filter_map(|pair| {
        let mut ends = [("start", pair.start), ("goal", pair.goal)].into_iter();
        Some((pair.line, ends.find(|(what, end)| setup.passes_over(what, end.cell))?))
    });
    tell(closed, "queries have a closed end", |(line, (what, end))| {
        format!("warning: line {line}: {}", setup.why_closed(what, end))
    });
    Ok(())
}

fn prepare(setup: &mut Setup) -> Result<(), Failure> {
    let (began, bar) = (Instant::now(), output::progress(100).with_message("preparing"));
    let built =
        setup.planner.prepare_with_progress(|share| bar.set_position((100.0 * share) as u64));
    drop(bar);
    built.map_err(|error| format!("{error}: drop --prepare"))?;
    say(format_args!("prepared in {:.3} s", began.elapsed().as_secs_f64()));
    Ok(())
}

/// Prints the answers in order, and returns the costs. A verdict needs them all, even if the reader
/// has gone.
fn answer_all(
    setup: &Setup,
    pairs: &[Pair],
    detail: Detail,
    has_verdict: bool,
) -> Result<Vec<f64>, Failure> {
    let (mut stdout, bar) = (output::stdout(), output::progress(pairs.len() as u64));
    let written = |result| if has_verdict { output::unless_closed(result) } else { result };
    let least_chunk = 8 * rayon::current_num_threads();
    let (mut costs, mut chunk) = (memory::with_room(pairs.len())?, least_chunk);
    while costs.len() < pairs.len() {
        let (began, next) =
            (Instant::now(), &pairs[costs.len()..pairs.len().min(costs.len() + chunk)]);
        let answers: Vec<_> =
            next.par_iter().with_max_len(4).map(|pair| answer(setup, pair, detail)).collect();
        // Chunks last long enough to keep all threads busy, and not so long that output stalls.
        let quick = began.elapsed() < Duration::from_millis(100);
        chunk = if quick { 2 * chunk } else { chunk / 2 }.clamp(least_chunk, 4096.max(least_chunk));
        for (pair, answer) in next.iter().zip(answers) {
            let (cost, line) = answer.map_err(|failure| match failure {
                Failure::Other(message) => {
                    format!("the query on line {}: {message}", pair.line).into()
                }
                other => other,
            })?;
            costs.push(cost.unwrap_or(f64::INFINITY));
            written(stdout.write_all(&line))?;
        }
        written(bar.suspend(|| stdout.flush()))?;
        bar.set_position(costs.len() as u64);
    }
    Ok(costs)
}

/// One query's cost, and its line of output.
fn answer(setup: &Setup, pair: &Pair, detail: Detail) -> Result<(Option<f64>, Vec<u8>), Failure> {
    let query = setup.query.clone().starts([pair.start.cell]).goals([pair.goal.cell]);
    let mut line = Vec::new();
    if detail == Detail::Cost {
        let cost = setup.planner.route_cost(&query)?;
        Answer::cost(cost).write_line(&mut line)?;
        return Ok((cost, line));
    }
    let route = setup.planner.route(&query)?;
    let answer = match &route {
        Some(route) if detail == Detail::Route => Answer::route(route, setup),
        Some(route) => Answer::cost_and_bound(route),
        None => Answer::cost(None),
    };
    memory::reserve(&mut line, answer.most_bytes())?;
    answer.write_line(&mut line)?;
    Ok((route.map(|route| route.cost), line))
}

/// Whether all costs agree with the published lengths, which are in cells.
fn verify(pairs: &[Pair], costs: &[f64], cell_size: f64) -> bool {
    let rows = pairs
        .iter()
        .zip(costs)
        .filter_map(|(pair, cost)| Some((pair, cost / cell_size, pair.length?)));
    let wrong: Vec<_> = rows
        .filter(|&(pair, cost, length)| cost != length && (cost - length).abs() > pair.tolerance)
        .collect();
    let words = |cost: f64| if cost.is_finite() { cost.to_string() } else { "no route".into() };
    tell(wrong.iter(), "differ", |&(pair, cost, length)| {
        format!(
            "line {}: the file says {}, but the answer is {}",
            pair.line,
            words(length),
            words(cost)
        )
    });
    say(format_args!(
        "verified: {} of {} agree with the file",
        pairs.len() - wrong.len(),
        pairs.len()
    ));
    wrong.is_empty()
}
