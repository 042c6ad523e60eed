//! The cells, as an embedded image or as hexagons, and the axes beside them.

use std::collections::{BTreeMap, HashSet};
use std::io::{self, Cursor};

use base64::prelude::{BASE64_STANDARD, Engine};
use ignatius::{Hex, OneWay};
use image::{ImageFormat, Rgb, RgbImage};

use super::view::Pane;
use super::{PIXELS_PER_UNIT, View, put, text_width};
use crate::bands::round_step;
use crate::palette::{INK, Painter, cells, hex, is_dark};
use crate::{Scene, Shading, shape, short};

/// Smaller hexagons look like any other cell.
const LEAST_HEXAGON: f64 = 6.0;

pub(super) fn draw(scene: &Scene, painter: &Painter, view: &View) -> io::Result<String> {
    let mut svg = String::new();
    for (number, pane) in view.panes.iter().enumerate() {
        match view.hex.filter(|_| view.side() >= LEAST_HEXAGON) {
            Some(hex) => hexagons(painter, view, pane, hex, &mut svg),
            None => squares(painter, view, pane, &mut svg)?,
        }
        if !scene.floors.is_empty() {
            let [x, y] = pane.corner;
            put!(svg, r#"<text x="{x}" y="{}" font-weight="bold">floor {number}</text>"#, y - 22.0);
        }
    }
    if view.is_close() {
        numbers(scene, painter, view, &mut svg);
    }
    if scene.planner.grid().has_arrows() {
        arrows(scene, view, &mut svg);
    }
    Ok(svg)
}

fn squares(painter: &Painter, view: &View, pane: &Pane, svg: &mut String) -> io::Result<()> {
    let mut png = Cursor::new(Vec::new());
    raster(painter, pane).write_to(&mut png, ImageFormat::Png).map_err(io::Error::other)?;
    let (Pane { floor, corner: [x, y], size: [width, height] }, ink) = (pane, hex(INK));
    put!(
        svg,
        r#"<g transform="translate({x} {y})"><image width="{width}" height="{height}" preserveAspectRatio="none" image-rendering="optimizeSpeed" style="image-rendering:pixelated" xlink:href="data:image/png;base64,{}"/>"#,
        BASE64_STANDARD.encode(png.into_inner())
    );
    if view.is_close() {
        let across = (1..floor.window.rows.len())
            .map(|row| format!("M0 {}H{width}", row as f64 * view.cell[1]));
        let down = (1..floor.window.cols.len())
            .map(|col| format!("M{} 0V{height}", col as f64 * view.cell[0]));
        put!(
            svg,
            r#"<path d="{}" stroke="{ink}" stroke-opacity="0.12"/>"#,
            across.chain(down).collect::<String>()
        );
    }
    put!(
        svg,
        r#"<rect width="{width}" height="{height}" fill="none" stroke="{ink}" stroke-opacity="0.5"/></g>"#
    );
    Ok(())
}

/// One path for each colour.
fn hexagons(painter: &Painter, view: &View, pane: &Pane, layout: Hex, svg: &mut String) {
    let corners = shape::corners(layout).map(|[x, y]| [x * view.cell[0], y * view.cell[1]]);
    let side =
        |two: &[[f64; 2]]| format!("l{:.2} {:.2}", two[1][0] - two[0][0], two[1][1] - two[0][1]);
    let (outline, mut paths) =
        (String::from_iter(corners.windows(2).map(side)), BTreeMap::<_, String>::new());
    for cell in pane.floor.window.cells() {
        let ([x, y], path) =
            (view.centre(cell), paths.entry(hex(painter.colour(cell))).or_default());
        put!(path, "M{:.1} {:.1}{outline}z", x + corners[0][0], y + corners[0][1]);
    }
    for (fill, path) in paths {
        put!(
            svg,
            r#"<path d="{path}" fill="{fill}" stroke="{}" stroke-opacity="0.15"/>"#,
            hex(INK)
        );
    }
}

/// Where cells are too small for an arrow each, a square of them shows its first.
fn arrows(scene: &Scene, view: &View, svg: &mut String) {
    let (grid, mut shown) = (scene.planner.grid(), HashSet::new());
    let block = (12.0 / view.side()).ceil() as usize;
    for cell in cells(grid.shape()).filter(|&cell| grid.one_way(cell) != OneWay::None) {
        if scene.planner.is_open(cell) && shown.insert((cell.0 / block, cell.1 / block)) {
            arrow(view.centre(cell), grid.one_way(cell), view.side() * block as f64, svg);
        }
    }
}

pub(super) fn arrow([x, y]: [f64; 2], way: OneWay, side: f64, svg: &mut String) {
    let [down, across] = way.along().map(f64::from);
    let (angle, ink) = (down.atan2(across).to_degrees(), hex(INK));
    put!(
        svg,
        r#"<path d="M-.36 0H.36M.1 -.26L.36 0L.1 .26" transform="translate({x:.1} {y:.1}) rotate({angle:.0}) scale({side:.1})" fill="none" stroke="{ink}" stroke-opacity="0.6" stroke-width="0.08"/>"#
    );
}

/// One pixel a cell or, where cells are finer than pixels, the mean of the cells in each.
fn raster(painter: &Painter, Pane { floor, size, .. }: &Pane) -> RgbImage {
    let (rows, cols) = floor.window.shape();
    let fit = |cells: usize, size: f64| cells.min((size * PIXELS_PER_UNIT) as usize).max(1);
    let (width, height) = (fit(cols, size[0]), fit(rows, size[1]));
    let share = |pixel: u32, pixels: usize, cells: usize| {
        let edge = |pixel: u32| (u64::from(pixel) * cells as u64 / pixels as u64) as usize;
        edge(pixel)..edge(pixel + 1)
    };
    RgbImage::from_fn(width as u32, height as u32, |x, y| {
        let (mut sum, mut count) = ([0; 3], 0);
        for row in share(y, height, rows) {
            for colour in share(x, width, cols)
                .map(|col| painter.colour(floor.stacked((row, col))).into_array())
            {
                (0..3).for_each(|channel| sum[channel] += u64::from(colour[channel]));
                count += 1;
            }
        }
        Rgb(sum.map(|channel| (channel / count) as u8))
    })
}

/// Writes a field's values in the cells, or else the costs in their corners, clear of the route.
fn numbers(scene: &Scene, painter: &Painter, view: &View, svg: &mut String) {
    let side = view.side();
    for cell in cells(scene.planner.grid().shape()) {
        let (value, size, shift, anchor) = match scene.shading {
            Shading::Field(field, _) => (Some(field[cell]), 0.32 * side, [0.0, 0.11], "middle"),
            _ if view.hex.is_some() => {
                (scene.shown_cost(cell), (0.22 * side).max(8.0), [0.0, 0.42], "middle")
            }
            _ => (scene.shown_cost(cell), (0.22 * side).max(8.0), [-0.44, 0.44], "start"),
        };
        let Some(value) = value.filter(|value| value.is_finite()) else { continue };
        let text = short(if value >= 1.0 { (value * 10.0).round() / 10.0 } else { value });
        if text_width(&text, size) < 0.95 * side {
            let [x, y] = view.centre(cell);
            let (x, y) = (x + shift[0] * side, y + shift[1] * side);
            let fill = if is_dark(painter.colour(cell)) { "white".into() } else { hex(INK) };
            put!(
                svg,
                r#"<text x="{x:.1}" y="{y:.1}" font-size="{size:.1}" text-anchor="{anchor}" fill="{fill}" opacity="0.8">{text}</text>"#
            );
        }
    }
}

/// Labels the top and left edges, in world units if there are any. Returns the room needed on the left.
pub(super) fn axes(view: &View, svg: &mut String) -> f64 {
    let mut room = 0.0_f64;
    for (pane, axis) in view.panes.iter().flat_map(|pane| [(pane, 0), (pane, 1)]) {
        let (length, frame) = (pane.size[axis], pane.floor.frame.as_ref());
        // Every second line of hexagons lies alike.
        let [near, far] =
            [(0, 0), (2, 2)].map(|cell| shape::centre(view.hex, cell)[axis] * view.cell[axis]);
        let cell = (far - near) / 2.0;
        // The value at the edge where the picture begins, and its change for each unit from there.
        let (first, slope) = match frame {
            None => (-near / cell, 1.0 / cell),
            Some(frame) if axis == 0 => (frame.origin()[0], frame.cell_size() / cell),
            Some(frame) => (
                frame.origin()[1] + frame.cell_height() * length / cell,
                -frame.cell_height() / cell,
            ),
        };
        let last = first + slope * length;
        let gap = if frame.is_none() && view.is_close() { cell } else { 80.0 };
        let step = round_step((slope * gap).abs().max(if frame.is_none() { 1.0 } else { 0.0 }));
        let (mut low, mut high) = (first.min(last), first.max(last));
        if frame.is_none() {
            (low, high) =
                (0.0, ([&pane.floor.window.cols, &pane.floor.window.rows][axis].len() - 1) as f64);
        }
        let ticks = (low / step).ceil() as i64..=(high / step).floor() as i64;
        for value in ticks.take(60).map(|tick| tick as f64 * step) {
            let (at, text) = ((value - first) / slope, short(value));
            let (x, y, anchor) =
                if axis == 0 { (at, -7.0, "middle") } else { (-7.0, at + 3.5, "end") };
            let (x, y) = (pane.corner[0] + x, pane.corner[1] + y);
            put!(
                svg,
                r#"<text x="{x:.1}" y="{y:.1}" font-size="10" text-anchor="{anchor}" opacity="0.65">{text}</text>"#
            );
            room = room.max(if axis == 0 { 0.0 } else { text_width(&text, 11.0) + 7.0 });
        }
    }
    room.ceil()
}
