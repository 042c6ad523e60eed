//! Markers. Each kind has its own shape or letter, so that none depends on its colour.

use super::{View, put};
use crate::Scene;
use crate::palette::{GOAL, INK, MOST_MARKERS, Painter, STATION, hex};

#[derive(Clone, Copy)]
pub(super) enum Mark {
    Start,
    Goal,
    Station,
    /// A refill, with its number along the route.
    Stop(usize),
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
            Self::Stop(number) => {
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
fn radius(view: View, count: usize) -> f64 {
    let roomy = (view.size[0] * view.size[1] / count.max(1) as f64).sqrt() / 12.0;
    (view.side() * 0.28).max(roomy.clamp(2.0, 10.0))
}

pub(super) fn stations(scene: &Scene, painter: &Painter, view: View, svg: &mut String) {
    if !painter.tints_stations {
        let radius = 0.85 * radius(view, scene.stations.len());
        scene.stations.iter().for_each(|&cell| Mark::Station.draw(view.centre(cell), radius, svg));
    }
}

pub(super) fn stops_and_ends(scene: &Scene, view: View, svg: &mut String) {
    if let Some(course) = scene.course {
        // Refills cell after cell, on a stretch of stations, are marked once where they begin.
        let stops: Vec<&[usize]> = course.refills.chunk_by(|a, b| a + 1 == *b).collect();
        let (radius, mut number) = (radius(view, 2 * stops.len()), 1);
        for run in stops.iter().take(10 * MOST_MARKERS) {
            Mark::Stop(number).draw(view.centre(course.path[run[0]]), radius, svg);
            number += run.len();
        }
    }
    for (cells, mark) in [(&scene.goals, Mark::Goal), (&scene.starts, Mark::Start)] {
        let radius = radius(view, cells.len()).max(if cells.len() < 10 { 9.0 } else { 0.0 });
        let thinned = cells.iter().step_by(cells.len() / MOST_MARKERS + 1);
        thinned.for_each(|&cell| mark.draw(view.centre(cell), radius, svg));
    }
}
