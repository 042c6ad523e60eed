use ignatius::{Field, Planner, Query};
use ignatius_draw::{Scene, Shading};
use ignatius_maps::internal::Sample;

use crate::failure::Outcome;
use crate::flags::{Deadline, Draw, From, MapFlags, Out, To, amount};
use crate::output::{Busy, busy, say};
use crate::overdue::{share_proven, watched};
use crate::places::cells;
use crate::setup::Setup;

#[derive(clap::Args)]
#[command(
    after_help = "Prints a CSV of the map's shape: the cost from a start to each cell, or with --to or \
--to-file from each cell to a goal.

Examples:
  ignatius field level.txt --from 4,4 --max-cost 6
  ignatius field costs.asc --to 620000,3395000 --draw heat.png > field.csv
  ignatius field dem.tif --elevation dem.tif --from 620000,3395000 --out seconds.tif"
)]
pub struct Args {
    #[command(flatten)]
    from: From,
    #[command(flatten)]
    to: To,
    /// Print inf for cells that cost more, and do not search them
    #[arg(long, value_name = "X", value_parser = amount, allow_negative_numbers = true)]
    max_cost: Option<f64>,
    /// Instead of costs, give which start or goal each cell's route has: its place among those given, from 0
    #[arg(long)]
    allocation: bool,
    #[command(flatten)]
    deadline: Deadline,
    #[command(flatten)]
    out: Out,
    #[command(flatten)]
    draw: Draw,
    #[command(flatten)]
    map: MapFlags,
}

pub fn run(args: Args) -> Outcome {
    let has_goals = !(args.to.to.is_empty() && args.to.to_file.is_empty());
    if has_goals && !(args.from.from.is_empty() && args.from.from_file.is_empty()) {
        return Err("a field is from starts or to goals: --from cannot be used with --to".into());
    }
    args.deadline.need_exact_costs("--max-cost", args.max_cost.is_some())?;
    let lists = args.from.from_file.iter().chain(&args.to.to_file);
    let mut setup = Setup::new(args.map, lists, [args.draw.path(), args.out.path()])?;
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
    let (starts, goals) = if has_goals {
        (vec![], setup.goals(&args.to)?)
    } else {
        (setup.starts(&args.from)?, vec![])
    };
    let (planner, query) = (&setup.planner, query.starts(cells(&starts)).goals(cells(&goals)));
    let (what, ends) = if has_goals { ("goal", &goals) } else { ("start", &starts) };
    setup.review_ends(what, ends);
    let draw = |shading: Shading, caption: &str| match &args.draw.draw {
        Some(file) => {
            setup.draw(&Scene { shading, ..setup.scene(&starts, &goals, caption.into())? }, file)
        }
        None => Ok(()),
    };

    if args.allocation {
        let allocate = if has_goals { Planner::allocation_to } else { Planner::allocation };
        let owners = busy("searching", || allocate(planner, &query))?;
        draw(Shading::Allocation(&owners), &format!("The {what} that is cheapest for each cell."))?;
        setup.put(&args.out, Sample::Index, &|cell| owners[cell].into())?;
    } else if args.draw.draw.is_some() || has_budget || has_deadline {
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
        draw(Shading::Field(&field), &format!("The least cost from {way}."))?;
        setup.put(&args.out, Sample::Float, &|cell| field[cell])?;
    } else {
        let searching = Busy::new("searching");
        planner.read_field(&query, has_goals, |cost| {
            drop(searching);
            setup.put(&args.out, Sample::Float, cost)
        })??;
    }
    Ok(0)
}
