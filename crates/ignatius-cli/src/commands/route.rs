use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use ignatius::{NoRoute, Planner, Query, Reason, Route};
use ignatius_draw::{Course, Scene, Shading, reached, short};
use ignatius_maps::internal::{Places, Track, route_geojson};

use crate::diagnosis::{Trip, at_most};
use crate::failure::{Failure, Outcome};
use crate::flags::{Bounds, Draw, From, MapFlags, Shape, To, Vias, geojson};
use crate::json::Answer;
use crate::output::busy;
use crate::overdue::watched;
use crate::places::cells;
use crate::setup::Setup;
use crate::{itinerary, output};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  ignatius route maze.txt --capacity 6 --reserve 1
  ignatius route costs.csv --from 0,0 --to 99,99 --moves 8 --json
  ignatius route depot.yaml --from 2,3 --to 2,3 --vias picks.csv --any-order
  ignatius route input.txt --format hdu1072 --case 3 --draw replay.html")]
pub struct Args {
    #[command(flatten)]
    from: From,
    #[command(flatten)]
    to: To,
    #[command(flatten)]
    vias: Vias,
    /// With no route, go to the reachable cell nearest a goal
    #[arg(long, conflicts_with_all = ["end_safe", "via", "vias"])]
    nearest: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Write the route to a .geojson file, in place of standard output
    #[arg(long, value_name = "FILE", conflicts_with_all = ["json", "floor"], value_parser = PathBufValueParser::new().try_map(geojson))]
    out: Option<PathBuf>,
    #[command(flatten)]
    draw: Draw,
    #[command(flatten)]
    shape: Shape,
    #[command(flatten)]
    map: MapFlags,
    #[command(flatten)]
    bounds: Bounds,
}

/// A route's question, and how its answer is wanted.
struct Question {
    trip: Trip,
    query: Query,
    json: bool,
    out: Option<PathBuf>,
    draw: Draw,
}

pub fn run(args: Args) -> Outcome {
    let lists = args.from.from_file.iter().chain(&args.to.to_file).chain(&args.vias.vias);
    let mut setup = Setup::new(args.map, lists, [args.draw.path(), args.out.as_deref()])?;
    let (starts, goals) = (setup.starts(&args.from)?, setup.goals(&args.to)?);
    let vias = setup.vias(&args.vias)?;
    // Where all are closed, the answer says so.
    for (what, ends) in [("start", &starts), ("goal", &goals)] {
        if setup.has_open(ends) {
            setup.review_closed(what, ends);
        }
    }
    let (any_order, max_cost) = (args.vias.any_order, args.bounds.max_cost);
    let trip = Trip { setup, starts, goals, vias, any_order, nearest: args.nearest, max_cost };
    let query = args.shape.apply(trip.with_stops(trip.setup.query.clone()), &args.bounds)?;
    let question = Question { trip, query, json: args.json, out: args.out, draw: args.draw };
    let (planner, query) = (&question.trip.setup.planner, &question.query);
    let search = if args.nearest { Planner::nearest } else { Planner::route };
    let may_settle =
        max_cost.is_none() && !args.shape.fewest_turns && args.bounds.deadline.seconds.is_none();
    let flags = if may_settle { "a wider --gap or a --deadline" } else { "" };
    let found = |query: &Query| {
        Ok(search(planner, query)?.as_ref().map_or("there is no route".into(), bounds))
    };
    match busy("searching", || watched(planner, query, flags, found, || search(planner, query)))? {
        Some(route) => question.show_route(&route),
        None => question.show_no_route(
            busy("looking for the cause", || planner.explain(query))?
                .ok_or("the route was lost")?,
        ),
    }
}

fn bounds(route: &Route) -> String {
    let bound = at_most(route.lower_bound.unwrap_or(route.cost));
    format!("a route costs {}, and none less than {bound}", short(route.cost))
}

impl Question {
    fn scene(&self, caption: &str) -> Result<Scene<'_>, Failure> {
        self.trip.setup.scene(Some(&self.trip.starts), Some(&self.trip.goals), caption.into())
    }

    /// The `summary` then goes to standard error.
    fn write(&self, path: &Path, track: Option<Track>, summary: &str) -> Result<(), Failure> {
        let setup = &self.trip.setup;
        let text = route_geojson(track, &setup.map, setup.map.georef.as_ref())?;
        setup.save_text(path, text.as_bytes())?;
        output::say(summary);
        Ok(())
    }

    fn show_route(&self, route: &Route) -> Outcome {
        let (setup, course) = (&self.trip.setup, Course::from(route));
        let headline = match (route.reason, route.lower_bound) {
            (None, None) => format!("Route: {}.", course.summary(&setup.planner)),
            (None, Some(bound)) => {
                format!(
                    "Route: {}; none costs less than {}.",
                    course.summary(&setup.planner),
                    at_most(bound)
                )
            }
            (Some(reason), _) => {
                let obstacle = self.trip.obstacle(reason, None);
                format!("Partial route, since {obstacle}: {}.", course.summary(&setup.planner))
            }
        };
        let scene = || self.scene(&headline).map(|scene| scene.with_course(course));
        if let Some(file) = &self.draw.draw {
            setup.draw(&scene()?, file)?;
        }
        if let Some(path) = &self.out {
            self.write(
                path,
                Some(course.track(&setup.planner, route.reason.is_some())),
                &headline,
            )?;
        } else if self.json {
            Answer::route(route, setup).write_line(output::stdout())?;
        } else {
            let stations = setup.snapped_stations()?;
            let place = |at| self.place_at(&course, at, &stations).map(output::printable);
            let table = itinerary::table(&course, &setup.planner, place, |cell| setup.name(cell));
            output::show(&format!("{table}\n{}\n{headline}\n", output::map(&scene()?)))?;
        }
        Ok(0)
    }

    /// The name of the place that a route has come for, at an index of its path.
    fn place_at<'a>(&'a self, route: &Course, at: usize, stations: &'a Places) -> Option<&'a str> {
        let Trip { starts, goals, vias, .. } = &self.trip;
        let roles = [
            (at == 0, starts),
            (at + 1 == route.path.len(), goals),
            (route.vias.contains(&at), vias),
            (route.refills.contains(&at), stations),
        ];
        roles.into_iter().filter(|role| role.0).find_map(|role| role.1.name_at(route.path[at]))
    }

    fn show_no_route(&self, why: NoRoute) -> Outcome {
        let (trip, obstacle) = (&self.trip, self.trip.cause(&why));
        if !self.json || self.draw.draw.is_some() {
            let sentence = format!("No route: {obstacle}{}.", trip.remedy(&why));
            let is_reached = reached(&trip.setup.planner, &self.query, trip.max_cost.is_some())?;
            let (vias, shading) = (cells(&trip.vias.points), Shading::Reached(&*is_reached));
            let scene = Scene { vias, shading, ..self.scene(&sentence)? };
            if let Some(file) = &self.draw.draw {
                trip.setup.draw(&scene, file)?;
            }
            if let Some(path) = &self.out {
                self.write(path, None, &sentence)?;
            } else if !self.json {
                let text = format!("{}\n{sentence}\n", output::map(&scene));
                output::unless_closed(output::show(&text))?;
            }
        }
        if self.json {
            output::unless_closed(Answer::no_route(&why).write_line(output::stdout()))?;
            if let Reason::StartBlocked | Reason::GoalBlocked | Reason::ViaBlocked = why.reason {
                output::warn(obstacle);
            }
        }
        Ok(1)
    }
}
