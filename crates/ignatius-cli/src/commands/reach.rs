use ignatius_draw::Shading;
use ignatius_maps::internal::Sample;

use crate::failure::Outcome;
use crate::flags::{Draw, From, MapFlags, Out, Threads};
use crate::output;
use crate::setup::Setup;

#[derive(clap::Args)]
#[command(
    after_help = "Prints a CSV of the map's shape: 0 cannot be reached, 1 can but no station afterwards, \
and 2 can with enough left to go on to a station.

Example:
  ignatius reach depot.yaml --from 2,3 --capacity 20 --stations docks.csv --draw reach.png > reach.csv"
)]
pub struct Args {
    #[command(flatten)]
    from: From,
    #[command(flatten)]
    out: Out,
    #[command(flatten)]
    draw: Draw,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    map: MapFlags,
}

pub fn run(args: Args) -> Outcome {
    args.threads.start()?;
    let mut setup =
        Setup::new(args.map, &args.from.from_file, [args.draw.path(), args.out.out.as_deref()])?;
    if setup.planner.rules().capacity.is_none() {
        return Err("reach needs a budget: add --capacity".into());
    }
    if setup.flags.end_safe {
        output::warn(
            "--end-safe changes nothing here: a route can end safe in the cells that are 2",
        );
    }
    let rules = &setup.flags.rules;
    let times = [
        ("refill-time", rules.refill_time),
        ("refill-rate", rules.refill_rate),
        ("charge-power", rules.charge_power),
    ];
    for (name, _) in times.into_iter().filter(|(_, given)| given.is_some()) {
        output::warn(format!("--{name} changes nothing here, since reach counts no costs"));
    }
    let starts = setup.starts(&args.from)?;
    let query = setup.query.clone().starts(starts.cells());
    let reach = output::busy("searching", || setup.planner.reach(&query))?;
    setup.review_ends("start", &starts);
    if let Some(file) = &args.draw.draw {
        let mut scene = setup.scene(
            Some(&starts),
            None,
            "Where the budget reaches, and where it still gets back to a station.".into(),
        )?;
        scene.shading = Shading::Reach(&reach);
        setup.draw(&scene, file)?;
    }
    setup.put(args.out.out.as_deref(), Sample::Class, &|cell| f64::from(reach[cell] as u8))?;
    Ok(0)
}
