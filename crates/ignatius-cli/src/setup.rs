//! From flags to a planner and a query, with a word on each place that is closed or was moved.

use std::path::{Path, PathBuf};

use ignatius::{Cell, Planner, Query, Rules};
use ignatius_draw::{Kind, Scene, short};
use ignatius_maps::{Format, Map, Options};

use crate::failure::Failure;
use crate::flags::{Capacity, MapFlags, Position};
use crate::output::{say, warn};

/// Past this many notes of one kind, the rest are only counted.
const MOST_NOTES: usize = 5;

pub struct Setup {
    pub map: Map,
    pub planner: Planner,
    /// Everything but the ends.
    pub query: Query,
    pub flags: MapFlags,
}

impl Setup {
    pub fn new(flags: MapFlags, other_input: Option<&Path>) -> Result<Self, Failure> {
        let inputs = [&flags.path].into_iter().chain(&flags.stations).chain(&flags.drain_map);
        if inputs
            .map(PathBuf::as_path)
            .chain(other_input)
            .filter(|path| *path == Path::new("-"))
            .count()
            > 1
        {
            return Err("only one file can be standard input".into());
        }
        let mut map = Map::load(&flags.path, &options(&flags)?)?;
        if flags.cells {
            map = map.in_cells();
        }
        let rules = rules(&flags, map.rules.clone())?;
        let stations = cells(&map, "--station", &flags.station)?;
        map.grid = map.grid.with_stations(stations)?;
        flags.stations.iter().try_for_each(|path| map.load_stations(path))?;
        flags.drain_map.iter().try_for_each(|path| map.load_drain_map(path))?;
        map.warnings.drain(..).for_each(warn);

        let query = Query::default().end_safe(flags.end_safe).snap(flags.snap.unwrap_or(0.0));
        let query = flags.initial.iter().fold(query, |query, &initial| query.initial(initial));
        let setup = Self { planner: Planner::new(map.grid.clone(), rules)?, map, query, flags };
        setup.review_stations();
        Ok(setup)
    }

    /// The starts that the flags give, or else the map's own.
    pub fn starts(&self, given: &[Position]) -> Result<Vec<Cell>, Failure> {
        self.ends("start", "--from", given, &self.map.starts)
    }

    pub fn goals(&self, given: &[Position]) -> Result<Vec<Cell>, Failure> {
        self.ends("goal", "--to", given, &self.map.goals)
    }

    fn ends(
        &self,
        what: &str,
        flag: &str,
        given: &[Position],
        own: &[Cell],
    ) -> Result<Vec<Cell>, Failure> {
        let ends = if given.is_empty() { own.to_vec() } else { cells(&self.map, flag, given)? };
        if ends.is_empty() {
            let form = if self.map.frame.is_some() { "X,Y" } else { "ROW,COL" };
            return Err(format!("the map has no {what}: give one with {flag} {form}").into());
        }
        self.note_snaps(what, ends.iter().copied());
        Ok(ends)
    }

    fn review_stations(&self) {
        let stations = || self.planner.grid().stations();
        if self.planner.rules().capacity.is_some() {
            self.note_snaps("station", stations());
            let closed = stations().filter(|&cell| self.snapped(cell).is_none());
            tell(closed, "stations are closed", |cell| {
                format!("warning: passing over a station: {}", self.why_closed("station", cell))
            });
        } else if !(self.flags.station.is_empty() && self.flags.stations.is_empty()) {
            warn("stations are ignored, since there is no --capacity");
        }
    }

    pub fn note_snaps(&self, what: &str, cells: impl Iterator<Item = Cell>) {
        let moved =
            cells.filter_map(|cell| Some((cell, self.snapped(cell).filter(|&to| to != cell)?)));
        tell(moved, &format!("{what}s are moved"), |(from, to)| {
            format!("note: --snap moves the {what} from {} to {}", self.name(from), self.name(to))
        });
    }

    fn snapped(&self, cell: Cell) -> Option<Cell> {
        self.planner.snap(cell, self.flags.snap.unwrap_or(0.0))
    }

    /// Why the first of the ends is closed, if all are.
    pub fn all_closed(&self, what: &str, ends: &[Cell]) -> Option<String> {
        let why = ends
            .iter()
            .all(|&cell| self.snapped(cell).is_none())
            .then(|| self.why_closed(what, ends[0]))?;
        Some(if ends.len() > 1 { format!("every {what} is closed: {why}") } else { why })
    }

    pub fn why_closed(&self, what: &str, cell: Cell) -> String {
        let is_wall = self.planner.grid().cost(cell).is_none();
        let cause = if is_wall {
            "is on a wall".into()
        } else {
            format!("is closed by --radius {}, being that near a wall", self.planner.rules().radius)
        };
        let remedy = match self.flags.snap {
            _ if is_wall && self.map.has_zero_walls => {
                "0 is a wall in a CSV, so if this one has 0 for free and 1 for walls, say --legend 0=1 --legend 1=wall".into()
            }
            Some(snap) => format!("no open cell is within --snap {snap}, so try a larger one"),
            None => "--snap D moves it to the nearest open cell within D".into(),
        };
        format!("the {what} at {} {cause}; {remedy}", self.name(cell))
    }

    /// A position as the user would give it.
    pub fn name(&self, cell: Cell) -> String {
        match self.map.frame {
            Some(frame) if frame.cell_size < 0.01 => {
                frame.point(cell).map(|value| value.to_string()).join(",")
            }
            Some(frame) => frame.point(cell).map(short).join(","),
            None => format!("{},{}", cell.0, cell.1),
        }
    }

    pub fn scene(&self, starts: &[Cell], goals: &[Cell], caption: String) -> Scene<'_> {
        let file = self.flags.path.file_name().filter(|name| *name != "-");
        let file = file.map_or("standard input".into(), |name| name.to_string_lossy());
        Scene {
            title: self.flags.case.map_or(file.to_string(), |case| format!("{file}, case {case}")),
            caption,
            frame: self.map.frame,
            fights: self.map.format == Some(Format::Hdu1026)
                && self.map.rules.moves == self.planner.rules().moves
                && self.map.rules.step_cost == self.planner.rules().step_cost,
            ..Scene::new(&self.planner, starts, goals, self.flags.snap.unwrap_or(0.0))
        }
    }
}

pub fn save(scene: &Scene, (path, kind): &(PathBuf, Kind)) -> Result<(), Failure> {
    scene.save(path, *kind).map_err(|error| Failure::cannot_write(path, &error))
}

/// Says a line for each of the first few items, and counts the rest.
pub fn tell<T>(mut items: impl Iterator<Item = T>, rest_are: &str, line: impl Fn(T) -> String) {
    items.by_ref().take(MOST_NOTES).for_each(|item| say(line(item)));
    if let more @ 1.. = items.count() {
        say(format_args!("note: {more} more {rest_are}"));
    }
}

fn cells(map: &Map, flag: &str, positions: &[Position]) -> Result<Vec<Cell>, Failure> {
    positions
        .iter()
        .map(|position| map.cell(position.0).map_err(|error| format!("{flag} {error}").into()))
        .collect()
}

fn options(flags: &MapFlags) -> Result<Options, Failure> {
    let options =
        flags.legend.iter().try_fold(Options::new(), |options, entry| options.legend(entry))?;
    let options = flags.format.into_iter().fold(options, Options::format);
    let options = flags.case.into_iter().fold(options, Options::case);
    Ok(flags.unknown.into_iter().fold(options, Options::unknown))
}

/// The map's own rules, with the flags laid over them.
fn rules(flags: &MapFlags, own: Rules) -> Result<Rules, Failure> {
    let mut rules = match flags.capacity {
        Some(Capacity(Some(capacity))) => own.capacity(capacity),
        Some(Capacity(None)) => own.without_budget(),
        None => own,
    };
    rules.moves = flags.moves.unwrap_or(rules.moves);
    rules.diagonal = flags.diagonal.unwrap_or(rules.diagonal);
    rules.cut_corners = flags.cut_corners.unwrap_or(rules.cut_corners);
    rules.step_cost = flags.step_cost.unwrap_or(rules.step_cost);
    rules.radius = flags.radius.unwrap_or(rules.radius);
    rules.reserve = flags.reserve.unwrap_or(rules.reserve);
    rules.drain = flags.drain.unwrap_or(rules.drain);
    rules.refill_time = flags.refill_time.unwrap_or(rules.refill_time);
    rules.memory_limit = flags.memory_limit.unwrap_or(rules.memory_limit);
    let budget_flags = [
        ("--initial", flags.initial.is_some()),
        ("--reserve", flags.reserve.is_some()),
        ("--drain", flags.drain.is_some()),
        ("--drain-map", flags.drain_map.is_some()),
        ("--refill-time", flags.refill_time.is_some()),
        ("--end-safe", flags.end_safe),
    ];
    match (rules.capacity, budget_flags.into_iter().find(|&(_, given)| given), flags.initial) {
        (None, Some((flag, _)), _) => Err(format!("{flag} needs a budget: add --capacity").into()),
        (Some(capacity), ..) if flags.reserve.is_none() && capacity < rules.reserve => {
            Err(format!(
                "--capacity is below the map's own reserve of {}: lower that with --reserve",
                rules.reserve
            )
            .into())
        }
        (Some(capacity), _, Some(initial))
            if rules.reserve <= capacity && !(rules.reserve..=capacity).contains(&initial) =>
        {
            Err(format!(
                "--initial must be from the reserve, {}, to the capacity, {capacity}",
                rules.reserve
            )
            .into())
        }
        _ => Ok(rules),
    }
}
