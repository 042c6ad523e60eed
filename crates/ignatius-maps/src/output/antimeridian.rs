//! Cutting lines and polygons where they cross the antimeridian, as RFC 7946 asks.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::overlay::{FloatOverlay, OverlayOptions};

use crate::shapes::{Polygon, Xy};

/// Coordinates have nine decimals, which is a tenth of a millimetre.
pub(super) const PER_DEGREE: f64 = 1e9;

/// Its longitudes are from -180 to 180, and each step goes the shorter way round.
pub(super) fn cut_line(points: &[Xy]) -> Vec<Vec<Xy>> {
    let (mut parts, mut part) = (Vec::new(), vec![points[0]]);
    for pair in points.windows(2) {
        let (from, to) = (pair[0], pair[1]);
        if (to[0] - from[0]).abs() > 180.0 {
            let edge = 180_f64.copysign(from[0]);
            let (before, after) = ((edge - from[0]).abs(), (edge + to[0]).abs());
            let lat =
                from[1] + (to[1] - from[1]) * before / (before + after).max(f64::MIN_POSITIVE);
            part.push([edge, lat]);
            parts.push(std::mem::replace(&mut part, vec![[-edge, lat]]));
        }
        part.push(to);
    }
    parts.push(part);
    parts
}

/// The outer rings go anticlockwise, and the holes clockwise. A ring's longitudes do not jump, so they may pass 180,
/// and one that goes round a pole ends 360 from where it began.
pub(super) fn cut_polygons(polygons: Vec<Polygon>) -> Vec<Polygon> {
    let is_whole = |ring: &Vec<Xy>| ring.iter().all(|point| point[0].abs() <= 180.0);
    if polygons.iter().flatten().all(is_whole) {
        return polygons;
    }
    // In whole numbers, two copies that meet do so exactly.
    let (whole, mut copies) = (|point: Xy| point.map(|it| (it * PER_DEGREE).round()), Vec::new());
    for mut ring in polygons.into_iter().flatten() {
        let ([first, latitude], [last, _]) = (ring[0], ring[ring.len() - 1]);
        if (last - first).abs() > 180.0 {
            ring.extend([last, first].map(|lon| [lon, 90_f64.copysign(latitude)]));
        }
        let turns = ring.iter().map(|point| (point[0] / 360.0).round() as i32);
        for turn in turns.clone().min().unwrap_or(0)..=turns.max().unwrap_or(0) {
            let shifted =
                ring.iter().map(|&[lon, lat]| whole([lon - 360.0 * f64::from(turn), lat]));
            copies.push(Vec::from_iter(shifted));
        }
    }
    let world = [[-180.0, -90.0], [180.0, -90.0], [180.0, 90.0], [-180.0, 90.0]].map(whole);
    let options = OverlayOptions::<f64, i64>::ogc();
    let mut overlay =
        FloatOverlay::from_subj_and_clip_custom(&copies, &world, options, Default::default());
    let mut parts = overlay.overlay(OverlayRule::Intersect, FillRule::NonZero);
    for ring in parts.iter_mut().flatten() {
        ring.iter_mut().for_each(|point| *point = point.map(|it| it / PER_DEGREE));
        ring.push(ring[0]);
    }
    parts
}
