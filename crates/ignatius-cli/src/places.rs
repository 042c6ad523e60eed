//! Starts, goals and vias: from the positions that are given to the cells that are searched.

use std::path::PathBuf;

use ignatius::{Cell, Point, Query, memory};
use ignatius_draw::short;
use ignatius_maps::internal::{Places, Stop, read_places, read_stops};
use ignatius_maps::{Frame, Location, Map};

use crate::failure::Failure;
use crate::flags::{From, Position, To, Vias};
use crate::output::warn;
use crate::remarks::tell;
use crate::setup::Setup;

impl Setup {
    /// The starts that the flags give, or else the map's own, after snapping.
    pub fn starts(&mut self, From { from, from_file }: &From) -> Result<Places, Failure> {
        let starts = self.ends("start", "--from", from, from_file, |map| &map.starts)?;
        if !self.flags.avoid.is_empty() {
            self.crowd = self.crowd.clone().starts(starts.cells());
        }
        Ok(starts)
    }

    pub fn goals(&mut self, To { to, to_file }: &To) -> Result<Places, Failure> {
        self.ends("goal", "--to", to, to_file, |map| &map.goals)
    }

    fn ends(
        &mut self,
        what: &str,
        flag: &str,
        given: &[Position],
        files: &[PathBuf],
        own: fn(&Map) -> &Vec<Cell>,
    ) -> Result<Places, Failure> {
        let points = if given.is_empty() && files.is_empty() {
            memory::collect(own(&self.map).iter().copied().map(Point::from))?
        } else {
            located(&self.map, flag, given)?
        };
        if points.is_empty() && files.is_empty() {
            let form = if self.map.frame.is_some() { "X,Y" } else { "ROW,COL" };
            return Err(format!("the map has no {what}: give one with {flag} {form}").into());
        }
        self.places(what, points, files)
    }

    /// Some points, and then the places of some files, after snapping.
    pub fn places(
        &mut self,
        what: &str,
        points: Vec<Point>,
        files: &[PathBuf],
    ) -> Result<Places, Failure> {
        let mut places = Places::of_points(points)?;
        for file in files {
            places.append(read_places(&mut self.map, file)?)?;
        }
        self.map.warnings.drain(..).for_each(warn);
        self.inputs.append(&mut self.map.files);
        if let ([], [file, ..]) = (&places.points[..], files) {
            return Err(format!("there is no {what}, since {} has none", file.display()).into());
        }
        places.drop_closed(|cell| self.may_be_closed(what) || self.planner.is_open(cell));
        Ok(Places { points: self.snapped(what, places.points)?, ..places })
    }

    /// The vias after snapping. The query learns what their stops take.
    pub fn vias(&mut self, flags: &Vias) -> Result<Places, Failure> {
        let given = located(&self.map, "--via", &flags.via)?.into_iter();
        let mut stops =
            Vec::from_iter(given.map(|point| Stop { point, name: None, time: None, drain: None }));
        for file in &flags.vias {
            let more = read_stops(&mut self.map, file)?;
            memory::reserve(&mut stops, more.len())?;
            stops.extend(more);
        }
        self.map.warnings.drain(..).for_each(warn);
        let for_vias = [
            ("--any-order", flags.any_order),
            ("--via-time", flags.via_time.is_some()),
            ("--via-drain", flags.via_drain.is_some()),
        ];
        for (flag, _) in for_vias.into_iter().filter(|&(_, is_given)| is_given && stops.is_empty())
        {
            warn(format!("{flag} changes nothing, since there is no --via or --vias"));
        }
        let has_budget = self.planner.rules().capacity.is_some();
        if flags.via_drain.is_some() && !has_budget {
            return Err("--via-drain needs a budget: add --capacity".into());
        }
        let times = stops.iter().map(|stop| stop.time.or(flags.via_time));
        if times.clone().any(|time| time.is_some()) {
            self.query = self.query.clone().via_times(times.map(Option::unwrap_or_default));
        }
        let drains = stops.iter().map(|stop| stop.drain.or(flags.via_drain));
        if has_budget && drains.clone().any(|drain| drain.is_some()) {
            self.query = self.query.clone().via_drains(drains);
        }
        let points = self.snapped("via", memory::collect(stops.iter().map(|stop| stop.point))?)?;
        let names = stops.into_iter().enumerate().filter_map(|(via, stop)| Some((via, stop.name?)));
        Ok(Places { names: names.collect(), ..Places::of_points(points)? })
    }

    /// The stations of the files, where snapping has put them.
    pub fn snapped_stations(&self) -> Result<Places, Failure> {
        let (mut stations, snap) = (self.stations.clone(), self.flags.snap.unwrap_or(0.0));
        let targets = self.planner.snap_all(&stations.points, snap, &Query::default())?;
        for (point, target) in stations.points.iter_mut().zip(targets) {
            point.cell = target.unwrap_or(point.cell);
        }
        Ok(stations)
    }

    /// Whether a kind of place serves though it is closed.
    pub fn may_be_closed(&self, what: &str) -> bool {
        ["goal", "target"].contains(&what) && self.flags.within > Some(0.0)
    }

    /// Whether a query passes over a place of some kind on this cell, as far as is known before it.
    pub fn passes_over(&self, what: &str, cell: Cell) -> bool {
        let snaps = |distance| {
            self.planner
                .snap_all(&[cell], distance, &Query::default())
                .is_ok_and(|to| to[0].is_some())
        };
        let will_move = || self.snaps_by_row && self.snap_of(what).1.is_some_and(snaps);
        !(self.planner.is_open(cell) || self.may_be_closed(what) || will_move())
    }

    /// The flag that snaps a kind of place, and its distance if it is given.
    pub fn snap_of(&self, what: &str) -> (&'static str, Option<f64>) {
        match self.flags.snap_start {
            Some(distance) if what == "start" => ("--snap-start", Some(distance)),
            _ => ("--snap", self.flags.snap),
        }
    }

    /// Moves each closed point that snapping can, and says so.
    pub fn snapped(&self, what: &str, mut points: Vec<Point>) -> Result<Vec<Point>, Failure> {
        let (flag, Some(distance)) = self.snap_of(what) else { return Ok(points) };
        let crowd = match what {
            _ if self.snaps_by_row => return Ok(points),
            "start" => self.crowd.clone().starts(points.iter().map(|point| point.cell)),
            "station" => Query::default(),
            _ => self.crowd.clone(),
        };
        let targets = self.planner.snap_all(&points, distance, &crowd)?;
        let mut moves = Vec::new();
        for (point, target) in points.iter_mut().zip(targets) {
            if let Some(cell) = target.filter(|&cell| cell != point.cell) {
                memory::push(&mut moves, (*point, cell))?;
                *point = cell.into();
            }
        }
        tell(moves.into_iter(), &format!("{what}s are moved"), |(from, to)| {
            format!("note: {flag} moves the {what} from {} to {}", self.name(from), self.name(to))
        });
        Ok(points)
    }

    /// A position as the user would give it.
    pub fn name(&self, point: impl Into<Point>) -> String {
        let Location { floor, cell, point, .. } = self.map.location_of(point.into());
        let pair = match point.zip(self.map.frame.as_ref()) {
            Some((point, frame)) => in_units(point, frame),
            None => format!("{},{}", cell.0, cell.1),
        };
        floor.map_or(pair.clone(), |floor| format!("{pair},{floor}"))
    }
}

fn in_units(point: [f64; 2], frame: &Frame) -> String {
    let side = frame.cell_size().min(frame.cell_height());
    if side >= 0.01 {
        return point.map(short).join(",");
    }
    // A hundredth of a cell.
    let digits = (2.0 - side.log10().floor()) as usize;
    let text = |value: f64| {
        format!("{value:.digits$}").trim_end_matches('0').trim_end_matches('.').to_owned()
    };
    point.map(text).join(",")
}

pub fn located(map: &Map, flag: &str, positions: &[Position]) -> Result<Vec<Point>, Failure> {
    let locate = |&Position([a, b], floor)| match floor {
        Some(floor) if map.floors.is_empty() => Err(format!(
            "{flag} {a},{b},{floor} has a third number, which is a floor: write two numbers, or add --floor"
        )),
        _ => map.locate_on(floor.unwrap_or(0.0), [a, b]).map_err(|error| format!("{flag} {error}")),
    };
    Ok(positions.iter().map(locate).collect::<Result<_, _>>()?)
}

pub fn cells(points: &[Point]) -> Vec<Cell> {
    points.iter().map(|point| point.cell).collect()
}
