use std::io::Write;
use std::path::PathBuf;

use ignatius::{Cell, Matrix, Query};
use ignatius_draw::write_number;
use ignatius_maps::internal::{Raster, Sample};

use crate::failure::{Failure, Outcome};
use crate::flags::{Bounds, MapFlags, Threads};
use crate::output;
use crate::overdue::{share_proven, watched};
use crate::places::cells;
use crate::setup::Setup;

/// Rows are printed after so many for each thread.
const ROWS_A_THREAD: usize = 8;

#[derive(clap::Args)]
#[command(
    after_help = "Prints a CSV with a row for each of POINTS and a column for each of TARGETS: \
the cost of the route, or inf.

Example:
  ignatius matrix depot.yaml picks.csv --radius 0.25 > costs.csv"
)]
pub struct Args {
    #[command(flatten)]
    map: MapFlags,
    /// A CSV of the starts, as row,col (x,y on maps in world units)
    points: PathBuf,
    /// The same of the goals [default: POINTS]
    targets: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    bounds: Bounds,
}

pub fn run(args: Args) -> Outcome {
    let mut setup =
        Setup::new(args.map, [&args.points].into_iter().chain(&args.targets), [None; 2])?;
    if setup.flags.snap_start.is_some() && args.targets.is_none() {
        return Err(
            "--snap-start is for starts alone, and POINTS are the goals too: use --snap".into()
        );
    }
    let what = if setup.flags.snap_start.is_some() { "start" } else { "point" };
    let points = read(&mut setup, what, args.points)?;
    let targets = match args.targets {
        Some(path) => read(&mut setup, "target", path)?,
        None => points.clone(),
    };
    let query = args.bounds.apply(setup.query.clone().goals(targets))?;
    let (pool, bar) = (args.threads.pool()?, output::progress(points.len() as u64));
    // All the rows share one deadline.
    let has_deadline = args.bounds.deadline.seconds.is_some();
    let rows = if has_deadline { points.len() } else { ROWS_A_THREAD * pool.current_num_threads() };
    let may_settle = !has_deadline && args.bounds.max_cost.is_none();
    let flags = if may_settle { "a wider --gap or a --deadline" } else { "" };
    let proven = |costs: &Matrix| share_proven(costs.as_slice(), costs.lower_bounds());
    for starts in points.chunks(rows) {
        let (planner, query) = (&setup.planner, query.clone().starts(starts.iter().copied()));
        let found = |query: &Query| Ok(proven(&planner.matrix(query)?));
        let costs =
            watched(planner, &query, flags, found, || pool.install(|| planner.matrix(&query)))?;
        if has_deadline {
            bar.suspend(|| output::say(proven(&costs)));
        }
        let mut stdout = output::stdout();
        let value = &|pair| costs[pair];
        let table = Raster { shape: costs.shape(), georef: None, sample: Sample::Float, value };
        bar.suspend(|| table.write_csv(&mut stdout, write_number).and_then(|()| stdout.flush()))?;
        bar.inc(starts.len() as u64);
    }
    Ok(0)
}

fn read(setup: &mut Setup, what: &str, path: PathBuf) -> Result<Vec<Cell>, Failure> {
    let points = setup.places("", &[], std::slice::from_ref(&path))?;
    if points.is_empty() {
        return Err(format!("a matrix needs a {what}, and {} has none", path.display()).into());
    }
    let points = setup.snapped(what, points)?;
    setup.review_closed(what, &points);
    Ok(cells(&points))
}
