use std::io::Write;
use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use ignatius::{Matrix, Query};
use ignatius_draw::Course;
use ignatius_maps::internal::{Places, Raster, RasterKind, Sample, is_geojson, matrix_geojson};

use crate::failure::{Failure, Outcome};
use crate::flags::{Bounds, MapFlags, Threads};
use crate::output;
use crate::overdue::{share_proven, watched};
use crate::setup::Setup;

/// Rows are printed after so many for each thread.
const ROWS_A_THREAD: usize = 8;

#[derive(clap::Args)]
#[command(
    after_help = "Prints a CSV with a row for each of POINTS and a column for each of TARGETS: \
the cost of the route, or inf.

Examples:
  ignatius matrix depot.yaml picks.csv --radius 0.25 > costs.csv
  ignatius matrix resistance.tif habitats.geojson --out corridors.geojson"
)]
pub struct Args {
    #[command(flatten)]
    map: MapFlags,
    /// The starts: a CSV of row,col (x,y on maps in world units), GeoJSON, or a raster of labels
    points: PathBuf,
    /// The same of the goals [default: POINTS]
    targets: Option<PathBuf>,
    /// Write the costs to a .csv file, or the routes to a .geojson file, in place of standard output
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(out_name))]
    out: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    bounds: Bounds,
}

fn out_name(path: PathBuf) -> Result<PathBuf, &'static str> {
    let fits = is_geojson(&path) || RasterKind::of(&path) == Ok(RasterKind::Csv);
    fits.then_some(path).ok_or("a matrix's file must end in .csv or .geojson")
}

/// The places of a matrix, and all that is asked of their routes.
struct Question<'a> {
    setup: &'a Setup,
    points: &'a Places,
    /// `None` if they are the points.
    targets: Option<&'a Places>,
    query: Query,
}

pub fn run(args: Args) -> Outcome {
    args.threads.start()?;
    let (lists, out) = ([&args.points].into_iter().chain(&args.targets), args.out.as_deref());
    let mut setup = Setup::new(args.map, lists, [out, None])?.in_rows();
    if setup.flags.snap_start.is_some() && args.targets.is_none() {
        return Err(
            "--snap-start is for starts alone, and POINTS are the goals too: use --snap".into()
        );
    } else if out.is_some_and(is_geojson) && !setup.map.floors.is_empty() {
        return Err("--out FILE.geojson cannot go with --floor: write a .csv".into());
    }
    let what = if setup.flags.snap_start.is_some() { "start" } else { "point" };
    let points = &read(&mut setup, what, args.points)?;
    let targets = args.targets.map(|path| read(&mut setup, "target", path)).transpose()?;
    let query =
        args.bounds.apply(setup.query.clone().goals(targets.as_ref().unwrap_or(points).cells()))?;
    let question = Question { setup: &setup, points, targets: targets.as_ref(), query };
    match out {
        Some(path) if is_geojson(path) => question.write_routes(path)?,
        Some(path) => {
            let mut text = Vec::new();
            question.write_costs(&args.bounds, &mut text)?;
            setup.save_text(path, &text)?;
        }
        None => question.write_costs(&args.bounds, &mut output::stdout())?,
    }
    Ok(0)
}

fn read(setup: &mut Setup, what: &str, path: PathBuf) -> Result<Places, Failure> {
    let places = setup.places(what, Vec::new(), &[path])?;
    setup.review_closed(what, &places);
    Ok(places)
}

impl Question<'_> {
    fn write_costs(&self, bounds: &Bounds, file: &mut impl Write) -> Result<(), Failure> {
        let Self { setup: Setup { planner, .. }, points, .. } = self;
        let (count, goal_ends) = (points.ends.len(), &self.targets.unwrap_or(points).ends);
        // All the rows share one deadline.
        let has_deadline = bounds.deadline.seconds.is_some();
        let rows = if has_deadline { count } else { ROWS_A_THREAD * rayon::current_num_threads() };
        let may_settle = !has_deadline && bounds.max_cost.is_none();
        let flags = if may_settle { "a wider --gap or a --deadline" } else { "" };
        let proven = |costs: &Matrix| share_proven(costs.as_slice(), costs.lower_bounds());
        let (bar, mut first) = (output::progress(count as u64), 0);
        for ends in points.ends.chunks(rows) {
            let ends = Vec::from_iter(ends.iter().map(|end| end - first));
            let starts = &points.points[first..][..ends[ends.len() - 1]];
            first += starts.len();
            let query = self.query.clone().starts(starts.iter().map(|point| point.cell));
            let search = |query: &Query| planner.matrix_between(query, [&ends, goal_ends]);
            let found = |query: &Query| Ok(proven(&search(query)?));
            let costs = watched(planner, &query, flags, found, || search(&query))?;
            if has_deadline {
                bar.suspend(|| output::say(proven(&costs)));
            }
            let value = &|pair| costs[pair];
            let table = Raster { shape: costs.shape(), georef: None, sample: Sample::Float, value };
            bar.suspend(|| table.write_csv(file).and_then(|()| file.flush()))?;
            bar.inc(ends.len() as u64);
        }
        Ok(())
    }

    fn write_routes(&self, path: &Path) -> Result<(), Failure> {
        let Self { setup: setup @ Setup { planner, map, .. }, points, .. } = self;
        let (targets, query) =
            (self.targets.unwrap_or(points), self.query.clone().starts(points.cells()));
        let search = || planner.between(&query, [&points.ends, &targets.ends], |route| route);
        let rows = output::busy("searching", search)?;
        let pairs = rows
            .iter()
            .enumerate()
            .flat_map(|(from, row)| (0..).zip(row).map(move |(to, route)| (from, to, route)));
        let routes = pairs.filter(|(from, to, _)| from != to || self.targets.is_some()).filter_map(
            |(from, to, route)| {
                let ends = [(*points, from), (targets, to)].map(|(places, number)| {
                    (number, places.names.get(&number).map(String::as_str))
                });
                Some((ends, Course::from(route.as_ref()?).track(planner, false)))
            },
        );
        setup.save_text(path, matrix_geojson(routes, map)?.as_bytes())
    }
}
