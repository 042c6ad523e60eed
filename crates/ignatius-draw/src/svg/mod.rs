//! The still picture: title, map with axes, and legend.

mod ground;
mod legend;
mod links;
mod marks;
mod track;
mod view;

use std::io;

use view::View;

use crate::Scene;
use crate::palette::{INK, Painter, hex};
use crate::words::escaped;

/// A PNG has this many pixels to a unit of the SVG, and the ground is no finer than that.
pub(crate) const PIXELS_PER_UNIT: f64 = 2.0;

const MARGIN: f64 = 20.0;
const LEAST_WIDTH: f64 = 560.0;

/// Appends formatted text to a `String`, which cannot fail.
macro_rules! put {
    ($svg:expr, $($format:tt)*) => { $svg.push_str(&format!($($format)*)) };
}
use put;

impl Scene<'_> {
    /// The picture as an SVG document.
    pub fn svg(&self) -> io::Result<String> {
        let (view, painter) = (&View::new(self), Painter::new(self));
        let mut map = ground::draw(self, &painter, view)?;
        let left = MARGIN + ground::axes(view, &mut map);
        links::draw(self, view, &mut map);
        marks::outlines(self, view, &mut map);
        marks::stations(self, &painter, view, &mut map);
        track::draw(self, view, &mut map);
        marks::stops_and_ends(self, view, &mut map);

        let width = (left + view.size[0] + MARGIN + 8.0).max(LEAST_WIDTH).ceil();
        let (mut heading, mut y) = (String::new(), MARGIN - 6.0);
        for (text, size, style) in [
            (&self.title, 18.0, r#"font-weight="bold""#),
            (&self.caption, 13.0, r#"opacity="0.8""#),
        ] {
            for line in wrap(text, width - 2.0 * MARGIN, size) {
                y += size + 5.0;
                put!(
                    heading,
                    r#"<text x="{MARGIN}" y="{y}" font-size="{size}" {style}>{}</text>"#,
                    escaped(&line)
                );
            }
        }
        let top = y + 32.0;
        let legend_top = (top + view.size[1]).ceil() + 18.0;
        let (legend, legend_height) = legend::draw(self, &painter, width - 2.0 * MARGIN);
        let height = legend_top + legend_height + 10.0;
        Ok(format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="DejaVu Sans, Verdana, sans-serif" font-size="12" fill="{}">
<title>{}</title>
<rect width="100%" height="100%" fill="white"/>
{heading}
<g transform="translate({left} {top})">{map}</g>
<g transform="translate({MARGIN} {legend_top})">{legend}</g>
</svg>
"#,
            hex(INK),
            escaped(&self.title),
        ))
    }
}

/// Roughly how wide a text is. SVG cannot measure or wrap by itself.
fn text_width(text: &str, size: f64) -> f64 {
    text.chars().map(|c| if c < '\u{2e80}' { 0.58 } else { 1.0 }).sum::<f64>() * size
}

fn wrap(text: &str, width: f64, size: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_inclusive([' ', '/', '\\', '_']) {
        match lines.last_mut() {
            Some(line) if text_width(line, size) + text_width(word, size) <= width => *line += word,
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
