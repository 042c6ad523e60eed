//! The legend: an entry for each thing that the picture shows, and for nothing else.

use colorous::Color;
use ignatius::OneWay;

use super::ground::arrow;
use super::links::ring;
use super::marks::Mark;
use super::track::waypoint_line;
use super::{put, text_width};
use crate::bands::Bands;
use crate::palette::{
    self, CLOSED, FLOOR, KEEPOUT, Painter, ROUTE, SAFE, STATION_AREA, STRANDED, Span, WALL, hex,
    mix,
};
use crate::{Scene, Shading, budget_unit, short};

const ROW: f64 = 26.0;
const BAR: usize = 110;
/// The most room for the bands of a field.
const BANDS: f64 = 400.0;

enum Key<'a> {
    Swatch(Color),
    Mark(Mark),
    Line,
    Link,
    Arrow,
    Scale(Span, fn(f64) -> Color),
    Bands(&'a Bands),
}

/// Returns the legend, and its height when wrapped to `width`.
pub(super) fn draw(scene: &Scene, painter: &Painter, width: f64) -> (String, f64) {
    let (mut svg, mut x, mut y) = (String::new(), 0.0, 0.0);
    // Bands have their ticks below them.
    let row = ROW + if painter.bands.is_some() { 12.0 } else { 0.0 };
    for (key, label) in entries(scene, painter) {
        let (entry, entry_width) = key.draw(label);
        if x > 0.0 && x + entry_width > width {
            (x, y) = (0.0, y + row);
        }
        put!(svg, r#"<g transform="translate({x:.0} {y})">{entry}</g>"#);
        x += entry_width + 18.0;
    }
    (svg, y + row)
}

fn entries<'a>(scene: &Scene, painter: &'a Painter) -> Vec<(Key<'a>, &'static str)> {
    let rules = scene.planner.rules();
    let on_terrain = matches!(scene.shading, Shading::Terrain | Shading::Reached(_));
    let mut entries = Vec::new();
    let mut add = |shown: bool, key: Key<'a>, label: &'static str| {
        entries.extend(shown.then_some((key, label)))
    };
    add(!scene.starts.is_empty(), Key::Mark(Mark::Start), "start");
    add(!scene.goals.is_empty(), Key::Mark(Mark::Goal), "goal");
    add(!scene.vias.is_empty(), Key::Mark(Mark::Via(1)), "via");
    add(!scene.stations.is_empty() && !painter.tints_stations, Key::Mark(Mark::Station), "station");
    add(
        painter.tints_stations && on_terrain,
        Key::Swatch(mix(FLOOR, STATION_AREA, 0.75)),
        "stations",
    );
    if let Some(course) = scene.course {
        add(!course.refills.is_empty(), Key::Mark(Mark::Refill(1)), "refill");
        add(!course.waypoints.is_empty(), Key::Line, "waypoints");
        let label = if budget_unit(scene.planner).is_empty() { "budget left" } else { "Wh left" };
        match course.budget_span(scene.planner) {
            Some(span) => add(true, Key::Scale(span, palette::budget), label),
            None => add(true, Key::Swatch(ROUTE), "route"),
        }
    }
    match scene.shading {
        Shading::Terrain => {}
        Shading::Reached(_) => add(true, Key::Swatch(mix(FLOOR, SAFE, 0.8)), "can be reached"),
        Shading::Field(..) => {
            painter.bands.iter().for_each(|bands| add(true, Key::Bands(bands), "least cost"));
            add(true, Key::Swatch(FLOOR), "not reached");
        }
        Shading::Allocation(_) => {
            add(true, Key::Swatch(palette::CATCHMENTS[0]), "a colour for each end");
            add(true, Key::Swatch(FLOOR), "not reached");
        }
        Shading::Reach(_) => {
            add(true, Key::Swatch(SAFE), "can go on to a station");
            add(true, Key::Swatch(STRANDED), "stranded");
            add(true, Key::Swatch(FLOOR), "not reached");
        }
    }
    let Span { low, high } = painter.span;
    let (costs, label) = if scene.fights() {
        (Span { low: low - 1.0, high: high - 1.0 }, "fight")
    } else {
        (painter.span, "cost")
    };
    add(on_terrain && costs.is_spread(), Key::Scale(costs, palette::terrain), label);
    add(scene.planner.grid().has_arrows(), Key::Arrow, "one way");
    add(!scene.planner.grid().links().is_empty(), Key::Link, "link");
    add(true, Key::Swatch(WALL), "wall");
    add(scene.planner.grid().has_keepout(), Key::Swatch(KEEPOUT), "keep-out");
    add(rules.radius > 0.0 || rules.size > 1, Key::Swatch(CLOSED), scene.closed_words());
    entries
}

impl Key<'_> {
    /// Returns the entry and its width.
    fn draw(&self, label: &str) -> (String, f64) {
        let mut svg = String::new();
        let text = |svg: &mut String, x: f64, text: &str| {
            put!(svg, r#"<text x="{x:.0}" y="12.5">{text}</text>"#);
            x + text_width(text, 12.0)
        };
        let width = match *self {
            Self::Swatch(colour) => {
                put!(
                    svg,
                    r#"<rect y="1" width="14" height="14" rx="2" fill="{}" stroke="black" stroke-opacity="0.25"/>"#,
                    hex(colour)
                );
                text(&mut svg, 21.0, label)
            }
            Self::Mark(mark) => {
                mark.draw([8.0, 8.0], 8.0, &mut svg);
                text(&mut svg, 22.0, label)
            }
            Self::Arrow => {
                arrow([8.0, 8.0], OneWay::Right, 16.0, &mut svg);
                text(&mut svg, 21.0, label)
            }
            Self::Link => {
                ring([8.0, 8.0], 6.0, false, &mut svg);
                text(&mut svg, 21.0, label)
            }
            Self::Line => {
                waypoint_line(&[[2.0, 8.0], [22.0, 8.0]], &mut svg);
                text(&mut svg, 31.0, label)
            }
            Self::Bands(bands) => {
                let (unit, per_unit) = bands.unit;
                let label =
                    if unit.is_empty() { label.into() } else { format!("{label} ({unit})") };
                let (start, count) = (text(&mut svg, 0.0, &label).round() + 10.0, bands.count());
                let ticks = Vec::from_iter(
                    [0.0].iter().chain(&bands.limits).map(|it| short(it / per_unit)),
                );
                let room =
                    ticks.iter().map(|tick| text_width(tick, 10.0) + 6.0).fold(28.0, f64::max);
                let width = room.min(BANDS / count as f64);
                for band in 0..count {
                    let (x, fill) = (start + band as f64 * width, hex(bands.colour(band)));
                    put!(
                        svg,
                        r#"<rect x="{x:.1}" y="2" width="{width:.1}" height="12" fill="{fill}"/>"#
                    );
                }
                for (band, tick) in ticks.iter().enumerate().step_by((room / width).ceil() as usize)
                {
                    let x = start + band as f64 * width;
                    put!(svg, r#"<path d="M{x:.1} 2v15" stroke="black" stroke-opacity="0.6"/>"#);
                    put!(
                        svg,
                        r#"<text x="{x:.1}" y="27" font-size="10" text-anchor="middle">{tick}</text>"#
                    );
                }
                start + count as f64 * width + 8.0
            }
            Self::Scale(span, colour) => {
                let start =
                    text(&mut svg, 0.0, &format!("{label}: {}", short(span.low))).round() + 4.0;
                for slice in (0..BAR).step_by(2) {
                    let fill = hex(colour(slice as f64 / (BAR - 2) as f64));
                    put!(
                        svg,
                        r#"<rect x="{}" y="2" width="{}" height="12" fill="{fill}"/>"#,
                        start + slice as f64,
                        BAR - slice
                    );
                }
                text(&mut svg, start + BAR as f64 + 6.0, &short(span.high)) + 12.0
            }
        };
        (svg, width)
    }
}
