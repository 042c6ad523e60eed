//! The map's links: a ring at each end, and a dashed line between the two.

use super::{View, put};
use crate::Scene;
use crate::palette::{LINK, MOST_MARKERS, hex};

/// More lines would hide the map.
const MOST_LINES: usize = 60;

pub(super) fn draw(scene: &Scene, view: &View, svg: &mut String) {
    let links = scene.planner.grid().links();
    let radius = (0.36 * view.side()).max(if links.len() > MOST_LINES { 2.0 } else { 5.0 });
    for link in links.iter().step_by(links.len() / MOST_MARKERS + 1) {
        let ends = [link.from, link.to].map(|cell| view.centre(cell));
        if links.len() <= MOST_LINES {
            line(ends, &hex(LINK), 1.3, svg);
        }
        // The end that a one-way link leads to is dotted.
        ring(ends[0], radius, false, svg);
        ring(ends[1], radius, link.one_way, svg);
    }
}

pub(super) fn line(
    [[x1, y1], [x2, y2]]: [[f64; 2]; 2],
    colour: &str,
    width: f64,
    svg: &mut String,
) {
    put!(
        svg,
        r#"<path d="M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}" stroke="{colour}" stroke-width="{width:.1}" stroke-dasharray="{:.1}" opacity="0.8"/>"#,
        2.0 * width + 2.0
    );
}

pub(super) fn ring([x, y]: [f64; 2], radius: f64, is_dotted: bool, svg: &mut String) {
    let (colour, width) = (hex(LINK), (radius / 4.0).clamp(1.2, 3.0));
    let dashes = if is_dotted { width } else { 0.0 };
    put!(
        svg,
        r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="white" fill-opacity="0.5" stroke="{colour}" stroke-width="{width:.1}" stroke-dasharray="{dashes:.1}"/>"#
    );
}
