//! A word on each flag that does nothing, and on each place that is closed.

use ignatius::{Cell, Link, Message, Moves, Point, memory};
use ignatius_maps::Format;
use ignatius_maps::internal::Places;

use crate::failure::Failure;
use crate::output::{say, warn};
use crate::setup::Setup;

/// Past this many notes of one kind, the rest are only counted.
const MOST_NOTES: usize = 5;

/// So many more closed places are listed on one line.
const MOST_LISTED: usize = 200;

impl Setup {
    pub fn review_flags(&self) {
        let (flags, rules) = (&self.flags, self.planner.rules());
        if rules.moves == Moves::Four {
            let why =
                if rules.hex.is_some() { "on hexagons" } else { "with 4 moves: add --moves 8" };
            if flags.rules.diagonal.is_some() {
                warn(format!("--diagonal changes nothing {why}"));
            }
            if flags.rules.cut_corners.is_some() {
                warn(format!("--cut-corners changes nothing {why}"));
            }
        }
        let shapes_inflation =
            flags.rules.inflation_decay.or(flags.rules.inflation_weight).is_some();
        if flags.rules.inflation_radius.is_none() && shapes_inflation {
            warn("there is no inflation to shape: add --inflation-radius");
        } else if rules.inflation_radius > 0.0 && rules.inflation_radius <= rules.radius {
            warn(
                "--inflation-radius changes nothing, since it is within --radius; both count from the wall",
            );
        }
        if rules.capacity.is_none() && flags.rules.memory_limit.is_some() {
            warn("--memory-limit changes nothing, since it is for searches under a budget");
        }
    }

    pub fn review_stations(&self) -> Result<(), Failure> {
        let planner = &self.planner;
        if planner.rules().capacity.is_none() {
            if !(self.flags.station.is_empty() && self.flags.stations.is_empty()) {
                warn("stations are ignored, since there is no --capacity");
            }
            return Ok(());
        }
        let mut closed = Vec::new();
        for point in planner.grid().station_points().filter(|it| !planner.is_open(it.cell)) {
            memory::push(&mut closed, point)?;
        }
        self.review_closed("station", &Places::of_points(self.snapped("station", closed)?)?);
        Ok(())
    }

    /// For the links of each file, with their lines.
    pub fn review_links(&self, files: &[Vec<(usize, Link)>]) {
        let closed = self.flags.links.iter().zip(files).flat_map(|(path, links)| {
            links.iter().filter_map(move |(line, link)| {
                let end =
                    [link.from, link.to].into_iter().find(|&end| !self.planner.is_open(end))?;
                Some((path, line, end))
            })
        });
        tell(closed, "links have a closed end", |(path, line, end)| {
            let (file, at, cause) = (path.display(), self.name(end), self.cause_of_closing(end));
            format!(
                "warning: {file}:{line}: this link cannot be taken, since its end at {at} {cause}"
            )
        });
    }

    /// Names each of the places that is closed.
    pub fn review_closed(&self, what: &str, places: &Places) {
        let mut closed = places.closed(|cell| !self.passes_over(what, cell));
        for place in closed.by_ref().take(MOST_NOTES) {
            warn(format_args!("passing over a {what}: {}", self.why_place_is_closed(what, place)));
        }
        let name = |(title, point): (Option<&Message>, Option<Point>)| {
            title.map(Message::to_string).or(point.map(|point| self.name(point)))
        };
        let listed = Vec::from_iter(closed.by_ref().take(MOST_LISTED).filter_map(name));
        if !listed.is_empty() {
            let count = listed.len() + closed.count();
            let end = if count > listed.len() { " ..." } else { "" };
            say(format_args!("note: {count} more {what}s are closed: {}{end}", listed.join(" ")));
        }
    }

    /// The same for the ends of an area. If all are closed, it says that instead.
    pub fn review_ends(&self, what: &str, ends: &Places) {
        if self.flags.within.is_some() && what == "start" {
            warn("--within changes nothing, since there is no goal here");
        }
        if self.has_open(ends) || self.may_be_closed(what) {
            self.review_closed(what, ends);
        } else {
            warn(self.why_all_closed(what, ends));
        }
    }

    pub fn has_open(&self, places: &Places) -> bool {
        places.cells().any(|cell| self.planner.is_open(cell))
    }

    pub fn why_all_closed(&self, what: &str, ends: &Places) -> String {
        if let Some(within) = self.flags.within.filter(|_| self.may_be_closed(what)) {
            return format!("no open cell is near enough to a goal for --within {within}");
        }
        let why = self.why_place_is_closed(what, ends.closed(|_| false).next().unwrap_or_default());
        if ends.ends.len() > 1 { format!("every {what} is closed: {why}") } else { why }
    }

    fn why_place_is_closed(&self, what: &str, place: (Option<&Message>, Option<Point>)) -> String {
        match place {
            (None, Some(point)) => self.why_closed(what, point),
            (Some(title), Some(point)) => {
                format!("{title} has no open cell: {}", self.why_closed(what, point))
            }
            (title, None) => {
                format!("{} has no geometry", title.map_or(what.into(), Message::to_string))
            }
        }
    }

    fn cause_of_closing(&self, cell: Cell) -> String {
        let (grid, rules) = (self.planner.grid(), self.planner.rules());
        if self.planner.is_open(cell) {
            "is closed by --avoid".into()
        } else if grid.is_keepout(cell) {
            "is in a keep-out zone".into()
        } else if grid.has_elevation() && grid.elevation(cell).is_none() {
            "has no height".into()
        } else if grid.cost(cell).is_none() {
            "is on a wall".into()
        } else if rules.size > 1 {
            format!("has no room for --size {}, to its right and below it", rules.size)
        } else {
            format!("is closed by --radius {}, being that near a wall", rules.radius)
        }
    }

    pub fn why_closed(&self, what: &str, point: Point) -> String {
        let (cell, cause) = (point.cell, self.cause_of_closing(point.cell));
        let snapping = match self.snap_of(what) {
            (flag, Some(snap)) => {
                format!("no open cell is within {flag} {snap}, so try a larger one")
            }
            (_, None) => "--snap D moves it to the nearest open cell within D".into(),
        };
        let remedy = match self.map.doubt(cell) {
            // Its walls and its floor may be the wrong way round, which snapping would hide.
            Some(doubt) if self.map.format == Format::Csv => doubt.to_string(),
            Some(doubt) => format!("{doubt}; {snapping}"),
            None => snapping,
        };
        // A numbered stop needs no article.
        let the = if what.ends_with(char::is_numeric) { "" } else { "the " };
        format!("{the}{what} at {} {cause}; {remedy}", self.name(point))
    }
}

/// Says a line for each of the first few items, and counts the rest.
pub fn tell<T>(mut items: impl Iterator<Item = T>, rest_are: &str, line: impl Fn(T) -> String) {
    items.by_ref().take(MOST_NOTES).for_each(|item| say(line(item)));
    if let more @ 1.. = items.count() {
        say(format_args!("note: {more} more {rest_are}"));
    }
}
