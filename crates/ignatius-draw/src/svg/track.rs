//! The route's line, coloured by the budget left, with arrowheads, and the line of its waypoints.

use std::collections::{HashMap, HashSet};

use super::{View, links, put};
use crate::palette::{self, hex};
use crate::{Course, Scene, Stride};

/// How many colours the budget is drawn in.
const SHADES: f64 = 24.0;

type Point = [f64; 2];

/// A corner of the line, and the colour of the stretch that leads to it.
struct Corner {
    at: Point,
    colour: [u8; 3],
}

pub(super) fn draw(scene: &Scene, view: &View, svg: &mut String) {
    let Some(course) = scene.course.filter(|course| course.path.len() > 1) else { return };
    // A line that would cover its own map is drawn thinner.
    let room = view.size[0] * view.size[1] / (course.path.len() as f64 * view.side());
    let width = (view.side() * 0.17).clamp(3.5, 9.0).min(room / 4.0).max(0.5);
    let lines = lines(scene, &course, view, width, svg);
    lines.iter().for_each(|corners| stroke(corners, width, svg));
    if width >= 2.0 {
        let length = lines
            .iter()
            .flat_map(|it| it.windows(2))
            .map(|two| distance(two[0].at, two[1].at))
            .sum();
        lines.iter().for_each(|corners| arrowheads(corners, length, view, width, svg));
    }
    let is_joined =
        |_: &usize, &next: &usize| matches!(course.stride(scene.planner, next), Stride::Step(_));
    for waypoints in course.waypoints.chunk_by(is_joined) {
        let points = waypoints.iter().map(|&index| view.centre(course.path[index]));
        waypoint_line(&Vec::from_iter(points), svg);
    }
}

fn stroke(corners: &[Corner], width: f64, svg: &mut String) {
    let line = |corners: &[Corner]| {
        corners
            .iter()
            .map(|Corner { at: [x, y], .. }| format!("{x:.1},{y:.1} "))
            .collect::<String>()
    };
    put!(
        svg,
        r#"<g fill="none" stroke-linejoin="round" stroke-linecap="round" stroke-width="{width:.1}">"#
    );
    if width >= 2.0 {
        put!(
            svg,
            r#"<polyline points="{}" stroke="white" stroke-width="{:.1}"/>"#,
            line(corners),
            width + 2.4
        );
    }
    let mut first = 0;
    for run in corners[1..].chunk_by(|a, b| a.colour == b.colour) {
        put!(
            svg,
            r#"<polyline points="{}" stroke="{}"/>"#,
            line(&corners[first..=first + run.len()]),
            run[0].hex()
        );
        first += run.len();
    }
    put!(svg, "</g>");
}

/// A thin line from dot to dot.
pub(super) fn waypoint_line(points: &[Point], svg: &mut String) {
    let ink = hex(palette::INK);
    let line = String::from_iter(points.iter().map(|[x, y]| format!("{x:.1},{y:.1} ")));
    put!(svg, r#"<polyline points="{line}" fill="none" stroke="{ink}" stroke-width="1.3"/>"#);
    for [x, y] in points.iter().filter(|_| points.len() <= palette::MOST_MARKERS) {
        put!(
            svg,
            r#"<circle cx="{x:.1}" cy="{y:.1}" r="2.6" fill="white" stroke="{ink}" stroke-width="1.3"/>"#
        );
    }
}

impl Corner {
    fn hex(&self) -> String {
        let [r, g, b] = self.colour;
        hex(colorous::Color { r, g, b })
    }
}

/// The corners of each unbroken part of the route. It draws the links between them.
fn lines(
    scene: &Scene,
    course: &Course,
    view: &View,
    width: f64,
    svg: &mut String,
) -> Vec<Vec<Corner>> {
    let span = course.budget_span(scene.planner);
    let colour = |arrival: usize| match (course.left.get(arrival), span) {
        (Some(&left), Some(span)) => {
            palette::budget((span.linear(left) * SHADES).round() / SHADES).into_array()
        }
        _ => palette::ROUTE.into_array(),
    };
    // A route that crosses itself keeps to the right, and further out each time it repeats a step.
    let mut seen = HashSet::new();
    let has_stops = !(course.refills.is_empty() && course.vias.is_empty());
    let crosses = has_stops && !course.path.iter().all(|cell| seen.insert(cell));
    let mut passes = HashMap::new();
    let (mut lines, mut corners) = (Vec::new(), Vec::<Corner>::new());
    let mut shift_before: Option<Point> = None;
    for (number, step) in course.path.windows(2).enumerate() {
        let (from, to) = (view.centre(step[0]), view.centre(step[1]));
        let (stride, colour) = (course.stride(scene.planner, number + 1), colour(number + 1));
        if !matches!(stride, Stride::Step(_)) {
            lines.push(std::mem::take(&mut corners));
            shift_before = None;
            let corner = |at| Corner { at, colour };
            if let Stride::Seam([down, across]) = stride {
                // Half the step is at each edge.
                let half = [across as f64 * view.cell[0] / 2.0, down as f64 * view.cell[1] / 2.0];
                lines.push(vec![corner(from), corner(moved(from, half, 1.0))]);
                lines.push(vec![corner(moved(to, half, -1.0)), corner(to)]);
            } else {
                links::line([from, to], &corner(to).hex(), width / 2.0, svg);
            }
            continue;
        }
        let lane = if crosses {
            *passes.entry(step).and_modify(|lane| *lane += 2.0).or_insert(1.0)
        } else {
            0.0
        };
        let (along, gap) =
            (direction(from, to), lane * (0.5 * width + 1.0).max(0.15 * view.side()));
        let shift = [-along[1] * gap, along[0] * gap];
        match (shift_before.replace(shift), corners.last_mut()) {
            (Some(before), _) if before == shift => {}
            // Round a turn of a right angle or less, the two lanes meet in one corner.
            (Some(before), Some(last)) if dot(before, shift) > -1e-9 => {
                let stretch = 1.0
                    / (1.0 + dot(before, shift) / (dot(before, before) * dot(shift, shift)).sqrt());
                last.at = moved(from, moved(before, shift, 1.0), stretch);
            }
            _ => corners.push(Corner { at: moved(from, shift, 1.0), colour }),
        }
        let next = Corner { at: moved(to, shift, 1.0), colour };
        // The last corner is dropped where it lies on the way, or is too near to see.
        if let [.., a, b] = &corners[..] {
            let straight = b.colour == colour && dot(direction(a.at, b.at), along) > 0.9999;
            if straight || distance(a.at, b.at) < 0.4 {
                corners.pop();
            }
        }
        corners.push(next);
    }
    lines.push(corners);
    lines.retain(|corners| !corners.is_empty());
    lines
}

/// Spaces arrowheads along a line, each in the middle of a straight piece. `length` is the whole route's.
fn arrowheads(corners: &[Corner], length: f64, view: &View, width: f64, svg: &mut String) {
    let spacing = if view.is_close() { 0.6 * view.side() } else { 110.0 }.max(length / 300.0);
    let (size, mut since) = (width * 0.8 + 3.0, spacing / 2.0);
    for pair in corners.windows(2) {
        let (from, to) = (pair[0].at, pair[1].at);
        let piece = distance(from, to);
        since += piece;
        if since < spacing || (view.is_close() && piece < view.side() / 2.0) {
            continue;
        }
        let count = (piece / spacing.max(view.side())).round().max(1.0);
        let angle = (to[1] - from[1]).atan2(to[0] - from[0]).to_degrees();
        for number in 0..count as usize {
            let [x, y] = moved(from, direction(from, to), piece * (number as f64 + 0.5) / count);
            put!(
                svg,
                r#"<path d="M1 0L-.8 .9L-.4 0L-.8 -.9Z" transform="translate({x:.1} {y:.1}) rotate({angle:.0}) scale({size:.1})" fill="{}" stroke="white" stroke-width="{:.2}" paint-order="stroke"/>"#,
                pair[1].hex(),
                1.6 / size
            );
        }
        since = 0.0;
    }
}

fn moved(from: Point, by: Point, times: f64) -> Point {
    [from[0] + by[0] * times, from[1] + by[1] * times]
}

fn dot(a: Point, b: Point) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

fn distance(a: Point, b: Point) -> f64 {
    (b[0] - a[0]).hypot(b[1] - a[1])
}

fn direction(from: Point, to: Point) -> Point {
    let length = distance(from, to).max(f64::MIN_POSITIVE);
    [(to[0] - from[0]) / length, (to[1] - from[1]) / length]
}
