//! Markers. Each kind has its own shape or letter, so that none depends on its colour.

use std::collections::HashMap;

use colorous::Color;

use super::{View, put, text_width};
use crate::palette::{GOAL, INK, MOST_MARKERS, Painter, STATION, VIA, hex};
use crate::words::escaped;
use crate::{Course, Scene, short};

/// With more refills, their amounts would hide the map.
const MOST_AMOUNTS: usize = 40;
/// The same for the names of places, and for the letters of one.
const MOST_NAMES: usize = 40;

#[derive(Clone, Copy)]
pub(super) enum Mark {
    Start,
    Goal,
    Station,
    /// A refill, with its number along the route.
    Refill(usize),
    /// With its number among those given.
    Via(usize),
}

impl Mark {
    pub fn draw(self, [x, y]: [f64; 2], radius: f64, svg: &mut String) {
        let (ink, goal, station) = (hex(INK), hex(GOAL), hex(STATION));
        let diamond = r#"<path d="M0 -12.5L12.5 0L0 12.5L-12.5 0Z" stroke-linejoin="round""#;
        let (shape, label) = match self {
            Self::Start => (format!(r#"<circle r="10" fill="{ink}" stroke="white"/>"#), "S".into()),
            Self::Goal => (
                format!(
                    r#"<rect x="-9" y="-9" width="18" height="18" rx="3" fill="{goal}" stroke="white"/>"#
                ),
                "G".into(),
            ),
            Self::Station => (
                format!(
                    r#"{diamond} fill="white" stroke="{station}"/><path d="M-5 0H5M0 -5V5" stroke="{station}" stroke-width="2.4"/>"#
                ),
                String::new(),
            ),
            Self::Via(number) => {
                let (hexagon, via) = ("M-11 0L-5.5 -9.5H5.5L11 0L5.5 9.5H-5.5Z", hex(VIA));
                (
                    format!(r#"<path d="{hexagon}" fill="{via}" stroke="white"/>"#),
                    number.to_string(),
                )
            }
            Self::Refill(number) => {
                (format!(r#"{diamond} fill="{station}" stroke="white"/>"#), number.to_string())
            }
        };
        put!(
            svg,
            r#"<g transform="translate({x:.1} {y:.1}) scale({:.2})" stroke-width="1.6">{shape}"#,
            radius / 10.0
        );
        if radius >= 6.0 && (1..=2).contains(&label.len()) {
            let size = if label.len() == 1 { 12.0 } else { 9.5 };
            put!(
                svg,
                r#"<text y="{:.1}" font-size="{size}" font-weight="bold" text-anchor="middle" fill="white">{label}</text>"#,
                size * 0.36
            );
        }
        put!(svg, "</g>");
    }
}

/// The more markers there are, the smaller each is, but never smaller than its cell allows.
fn radius(view: &View, count: usize) -> f64 {
    let roomy = (view.size[0] * view.size[1] / count.max(1) as f64).sqrt() / 12.0;
    (view.side() * 0.28).max(roomy.clamp(2.0, 10.0))
}

pub(super) fn stations(scene: &Scene, painter: &Painter, view: &View, svg: &mut String) {
    if !painter.tints_stations {
        let radius = 0.85 * radius(view, scene.stations.len());
        scene.stations.iter().for_each(|&cell| Mark::Station.draw(view.centre(cell), radius, svg));
    }
}

pub(super) fn stops_and_ends(scene: &Scene, view: &View, svg: &mut String) {
    if let Some(course) = scene.course {
        refills(&course, view, svg);
    }
    vias(scene, view, svg);
    let [starts, goals] = scene.markers();
    for (markers, mark) in [(goals, Mark::Goal), (starts, Mark::Start)] {
        let radius = radius(view, markers.len()).max(if markers.len() < 10 { 9.0 } else { 0.0 });
        for &(cell, name) in markers.iter().step_by(markers.len() / MOST_MARKERS + 1) {
            let [x, y] = view.centre(cell);
            mark.draw([x, y], radius, svg);
            if let Some(name) = name.filter(|_| markers.len() <= MOST_NAMES) {
                let name = String::from_iter(name.chars().take(MOST_NAMES));
                let half = text_width(&name, 12.0) / 2.0;
                label(
                    [x.min(view.size[0] - half).max(half), y - radius - 4.0],
                    &escaped(&name),
                    INK,
                    svg,
                );
            }
        }
    }
}

/// Round the places that have many cells.
pub(super) fn outlines(scene: &Scene, view: &View, svg: &mut String) {
    for (sides, colour) in
        scene.outlines().into_iter().zip([INK, GOAL]).filter(|it| !it.0.is_empty())
    {
        let mut path = String::new();
        for (cell, way) in sides {
            let ([x, y], [width, height], [down, across]) =
                (view.centre(cell), view.cell, way.map(f64::from));
            let (x, y) =
                (x + (across - down.abs()) * width / 2.0, y + (down - across.abs()) * height / 2.0);
            put!(path, "M{x:.1} {y:.1}l{:.1} {:.1}", down.abs() * width, across.abs() * height);
        }
        for (stroke, width) in [("white".into(), 3.6), (hex(colour), 1.8)] {
            put!(
                svg,
                r#"<path d="{path}" stroke="{stroke}" stroke-width="{width}" stroke-linecap="round"/>"#
            );
        }
    }
}

/// Text that stands out from any ground.
fn label([x, y]: [f64; 2], text: &str, colour: Color, svg: &mut String) {
    put!(
        svg,
        r#"<text x="{x:.1}" y="{y:.1}" font-size="11" font-weight="bold" text-anchor="middle" fill="{}" stroke="white" stroke-width="3" stroke-linejoin="round" paint-order="stroke">{text}</text>"#,
        hex(colour)
    );
}

fn refills(course: &Course, view: &View, svg: &mut String) {
    // Refills cell after cell, on a stretch of stations, are marked once where they begin.
    let runs: Vec<&[usize]> = course.refills.chunk_by(|a, b| a + 1 == *b).collect();
    let (radius, mut before) = (radius(view, 2 * runs.len()), 0);
    // A station that is used again lists its amounts one below the other.
    let mut visits = HashMap::new();
    for run in runs.iter().take(10 * MOST_MARKERS) {
        let cell = course.path[run[0]];
        Mark::Refill(before + 1).draw(view.centre(cell), radius, svg);
        if runs.len() <= MOST_AMOUNTS {
            let amount = short(course.refilled[before..][..run.len()].iter().sum());
            let line = *visits.entry(cell).and_modify(|line| *line += 1.0).or_insert(1.0);
            let [x, y] = view.centre(cell);
            label([x, y + 1.25 * radius + 12.0 * line], &format!("+{amount}"), STATION, svg);
        }
        before += run.len();
    }
}

/// A via stands beside any other marker of its cell.
fn vias(scene: &Scene, view: &View, svg: &mut String) {
    let refills = scene.course.iter().flat_map(|it| it.refills.iter().map(|&stop| it.path[stop]));
    let others = scene.starts.iter().chain(&scene.goals).copied().chain(refills);
    let mut taken: HashMap<_, _> =
        others.filter(|_| !scene.vias.is_empty()).map(|cell| (cell, 1.0)).collect();
    let radius = radius(view, scene.vias.len());
    for (number, &cell) in scene.vias.iter().enumerate().take(MOST_MARKERS) {
        let (before, [x, y]) = (taken.entry(cell).or_insert(0.0), view.centre(cell));
        Mark::Via(number + 1).draw([x + 1.7 * radius * *before, y], radius, svg);
        *before += 1.0;
    }
}
