//! A route as a table for a person: one row for each straight stretch, or for each waypoint.

use std::collections::BTreeMap;

use ignatius::{Cell, Planner};
use ignatius_draw::{Course, Stride, budget_unit, in_unit, short};

/// A longer table shows its first and last rows, and every via, refill and link.
const MOST_ROWS: usize = 40;

const HEADINGS: [[&str; 3]; 3] =
    [["up-left", "up", "up-right"], ["left", "", "right"], ["down-left", "down", "down-right"]];

/// `place` is what the user calls the place at an index of the path, and `name` spells a cell.
pub fn table(
    course: &Course,
    planner: &Planner,
    place: impl Fn(usize) -> Option<String>,
    name: impl Fn(Cell) -> String,
) -> String {
    let Course { path, left, refills, refilled, vias, stops, links, waypoints, .. } = *course;
    let (clock, unit) = (course.clock(planner), budget_unit(planner));
    let stride = |arrival: usize| course.stride(planner, arrival);
    let refills_at = |arrival: usize| refills.binary_search(&arrival).is_ok();
    let mut notes = BTreeMap::<usize, Vec<String>>::new();
    for (number, &at) in vias.iter().enumerate() {
        let [time, drain] = stops.get(number).copied().unwrap_or_default();
        let seconds = if clock.unit.is_empty() { "" } else { "s" };
        let time = (time > 0.0).then(|| in_unit(time, seconds));
        let drain = (drain > 0.0).then(|| in_unit(-drain, unit));
        let note = match Vec::from_iter(time.into_iter().chain(drain)).join(", ") {
            stop if stop.is_empty() => format!("via {}", number + 1),
            stop => format!("via {} ({stop})", number + 1),
        };
        notes.entry(at).or_default().push(note);
    }
    // Along a stretch of stations, only the first refill and the last must get a row.
    let is_stop = |at: usize| refills_at(at) && !(refills_at(at - 1) && refills_at(at + 1));
    let ends_stretch = |&at: &usize| {
        at == 0
            || at + 1 == path.len()
            || notes.contains_key(&at)
            || is_stop(at)
            || stride(at) != stride(at + 1)
            || !matches!(stride(at), Stride::Step(_))
    };
    let arrivals: Vec<usize> = match waypoints {
        [] => (0..path.len()).filter(ends_stretch).collect(),
        _ => waypoints.to_vec(),
    };
    for &at in &arrivals {
        if let Ok(refill) = refills.binary_search(&at) {
            notes
                .entry(at)
                .or_default()
                .push(format!("refill +{}", in_unit(refilled[refill], unit)));
        }
        if let Some(place) = place(at) {
            notes.entry(at).or_default().insert(0, place);
        }
    }

    let budgeted = |text: String| if left.is_empty() { String::new() } else { text };
    let title = |word: &str, unit: &str| {
        if unit.is_empty() { word.into() } else { format!("{word} ({unit})") }
    };
    let time = title(if clock.unit.is_empty() { "elapsed" } else { "time" }, clock.unit);
    let mut rows =
        vec![["go".into(), "to".into(), time, budgeted(title("left", unit)), String::new()]];
    let is_shown = |number: usize| {
        let from_an_end = number.min(arrivals.len() - 1 - number);
        let at = arrivals[number];
        let is_at_link = [at, at + 1].iter().any(|end| links.binary_search(end).is_ok());
        arrivals.len() <= MOST_ROWS || from_an_end < 5 || notes.contains_key(&at) || is_at_link
    };
    for (number, &at) in arrivals.iter().enumerate().filter(|&(number, _)| is_shown(number)) {
        let go = match (number > 0).then(|| stride(at)) {
            None => "start".into(),
            _ if !is_shown(number - 1) => "...".into(),
            Some(Stride::Link) => "link".into(),
            Some(Stride::Seam(way)) => format!("{} over the edge", heading(way)),
            Some(_) if !waypoints.is_empty() => "straight".into(),
            Some(Stride::Step(way)) if is_long(way) => {
                format!("{} x {}", heading(way), at - arrivals[number - 1])
            }
            Some(Stride::Step(way)) => format!("{} {}", heading(way), at - arrivals[number - 1]),
        };
        let remains = left.get(at).map_or(String::new(), |&left| short(left));
        rows.push([
            go,
            name(path[at]),
            short(clock.at(at)),
            remains,
            notes.get(&at).map_or(String::new(), |notes| notes.join(", ")),
        ]);
    }
    let [go, to, time, remains, _] =
        std::array::from_fn(|col| rows.iter().map(|row| row[col].len()).max().unwrap_or(0));
    let line = |[a, b, c, d, e]: &[String; 5]| {
        format!("{a:go$}  {b:to$}  {c:>time$}  {d:>remains$}  {e}").trim_end().to_owned() + "\n"
    };
    let abridged =
        if arrivals.len() > MOST_ROWS { "(shortened; --json lists every cell)\n" } else { "" };
    rows.iter().map(line).collect::<String>() + abridged
}

fn is_long(offset: [isize; 2]) -> bool {
    offset.iter().any(|part| part.abs() > 1)
}

/// "up-right", or for a long step "(1 up, 2 right)".
fn heading(offset @ [down, across]: [isize; 2]) -> String {
    let word = |down: isize, across: isize| {
        HEADINGS[(1 + down.signum()) as usize][(1 + across.signum()) as usize]
    };
    if is_long(offset) {
        format!("({} {}, {} {})", down.abs(), word(down, 0), across.abs(), word(0, across))
    } else {
        word(down, across).into()
    }
}
