use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use ignatius::{Field, Planner, Query};
use ignatius_draw::{Scene, Shading};
use ignatius_maps::internal::{RasterKind, Sample, bands_geojson, check_bands, is_geojson};

use crate::failure::{Failure, Outcome};
use crate::flags::{Deadline, Draw, From, MapFlags, Threads, To, amount, raster};
use crate::output::{Busy, busy, say};
use crate::overdue::{share_proven, watched};
use crate::setup::Setup;

#[derive(clap::Args)]
#[command(
    after_help = "Prints a CSV of the map's shape: the cost from a start to each cell, or with --to or \
--to-file from each cell to a goal.

Examples:
  ignatius field level.txt --from 4,4 --max-cost 6
  ignatius field costs.asc --to 620000,3395000 --draw heat.png > field.csv
  ignatius field dem.tif --elevation dem.tif --from 620000,3395000 --out seconds.tif
  ignatius field cover.tif --to-file clinics.geojson --bands 1800,3600 --out isochrones.geojson"
)]
pub struct Args {
    #[command(flatten)]
    from: From,
    #[command(flatten)]
    to: To,
    /// Print inf for cells that cost more, and do not search them
    #[arg(long, value_name = "X", value_parser = amount, allow_negative_numbers = true)]
    max_cost: Option<f64>,
    /// Instead of costs, give which start or goal each cell's route has: the number of its place among those given, from 0
    #[arg(long)]
    allocation: bool,
    #[command(flatten)]
    deadline: Deadline,
    /// Write a raster that lies on the map, in place of standard output: .csv, .asc or .tif; with --bands, .geojson
    #[arg(long, value_name = "FILE", conflicts_with = "floor", value_parser = PathBufValueParser::new().try_map(out_name))]
    out: Option<PathBuf>,
    /// Give the area within each of these costs as polygons, or as the colours of a picture
    #[arg(long, value_name = "X,Y,...", value_delimiter = ',', conflicts_with = "allocation", value_parser = amount, allow_hyphen_values = true)]
    bands: Vec<f64>,
    /// Write a .tif in single precision
    #[arg(long, conflicts_with = "allocation")]
    float32: bool,
    #[command(flatten)]
    draw: Draw,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    map: MapFlags,
}

fn out_name(path: PathBuf) -> Result<PathBuf, &'static str> {
    if is_geojson(&path) { Ok(path) } else { raster(path) }
}

impl Args {
    /// Refuses an output that its flags do not fit.
    fn check_output(&self) -> Result<(), Failure> {
        let has_polygons = self.out.as_deref().is_some_and(is_geojson);
        if self.float32 && self.out.as_deref().map(RasterKind::of) != Some(Ok(RasterKind::GeoTiff))
        {
            Err("--float32 is for a GeoTIFF: add --out FILE.tif".into())
        } else if self.allocation && has_polygons {
            Err("an allocation is a raster: write a .tif".into())
        } else if self.bands.is_empty() && has_polygons {
            Err("a field's .geojson has the areas within some costs: add --bands, or write a .tif"
                .into())
        } else if self.bands.is_empty() {
            Ok(())
        } else if has_polygons || self.draw.draw.is_some() {
            Ok(check_bands(&self.bands)?)
        } else {
            Err("--bands is for polygons or a picture: add --out FILE.geojson, or --draw".into())
        }
    }
}

pub fn run(args: Args) -> Outcome {
    args.check_output()?;
    args.threads.start()?;
    let (out, sample) =
        (args.out.as_deref(), if args.float32 { Sample::Single } else { Sample::Float });
    let has_goals = !(args.to.to.is_empty() && args.to.to_file.is_empty());
    if has_goals && !(args.from.from.is_empty() && args.from.from_file.is_empty()) {
        return Err("a field is from starts or to goals: --from cannot be used with --to".into());
    }
    args.deadline.need_exact_costs("--max-cost", args.max_cost.is_some())?;
    let lists = args.from.from_file.iter().chain(&args.to.to_file);
    let mut setup = Setup::new(args.map, lists, [args.draw.path(), out])?;
    let query = match args.max_cost {
        Some(max_cost) => setup.query.clone().max_cost(max_cost),
        None => args.deadline.apply(setup.query.clone()),
    };
    let has_deadline = args.deadline.seconds.is_some();
    let has_budget = setup.planner.rules().capacity.is_some();
    if has_budget && args.allocation {
        return Err("--allocation is for travellers with no budget: say --capacity none".into());
    } else if has_budget && has_goals {
        return Err("under a budget, the cost to a goal depends on what is left: use --from, or --capacity none".into());
    }
    let ends = if has_goals { setup.goals(&args.to)? } else { setup.starts(&args.from)? };
    let (what, query) = if has_goals {
        ("goal", query.goals(ends.cells()))
    } else {
        ("start", query.starts(ends.cells()))
    };
    setup.review_ends(what, &ends);
    let (planner, starts, goals) =
        (&setup.planner, (!has_goals).then_some(&ends), has_goals.then_some(&ends));
    let draw = |shading: Shading, caption: &str| match &args.draw.draw {
        Some(file) => {
            setup.draw(&Scene { shading, ..setup.scene(starts, goals, caption.into())? }, file)
        }
        None => Ok(()),
    };

    if args.allocation {
        let allocate = if has_goals { Planner::allocation_to } else { Planner::allocation };
        let owners = busy("searching", || allocate(planner, &query))?.grouped(&ends.ends);
        draw(Shading::Allocation(&owners), &format!("The {what} that is cheapest for each cell."))?;
        setup.put(out, Sample::Index, &|cell| owners[cell].into())?;
    } else if args.draw.draw.is_some() || !args.bands.is_empty() || has_budget || has_deadline {
        let (fill, way): (fn(&Planner, &Query) -> _, _) = match has_goals {
            true => (Planner::field_to, "each cell to a goal"),
            false => (Planner::field, "a start to each cell"),
        };
        let proven = |field: &Field| share_proven(field.as_slice(), field.lower_bounds());
        let found = |query: &Query| Ok(proven(&fill(planner, query)?));
        let flags = if has_deadline || args.max_cost.is_some() { "" } else { "a --deadline" };
        let field =
            busy("searching", || watched(planner, &query, flags, found, || fill(planner, &query)))?;
        if has_deadline {
            say(proven(&field));
        }
        draw(Shading::Field(&field, &args.bands), &format!("The least cost from {way}."))?;
        match out.filter(|path| is_geojson(path)) {
            Some(path) => setup.save_text(
                path,
                bands_geojson(field.as_slice(), &args.bands, &setup.map)?.as_bytes(),
            )?,
            None => setup.put(out, sample, &|cell| field[cell])?,
        }
    } else {
        let searching = Busy::new("searching");
        planner.read_field(&query, has_goals, |cost| {
            drop(searching);
            setup.put(out, sample, cost)
        })??;
    }
    Ok(0)
}
