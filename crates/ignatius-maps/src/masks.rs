//! Maps that are laid over another: a keep-out mask adds walls to it, and a speed mask slows it down.

use std::path::Path;

use ignatius::{Cell, Edit, memory, message};

use crate::doubt::{CellSet, Doubt};
use crate::error::{Error, within};
use crate::format::Format;
use crate::formats::ros;
use crate::layer::other_shape;
use crate::map::Map;
use crate::shapes::Shapes;
use crate::words::file_name;

pub(crate) fn keep_out(mut map: Map, mask: Map, path: &Path) -> Result<Map, Error> {
    let [rows, cols] = placement(&map, &mask, "keep-out mask")?;
    let under = |(row, col): Cell| rows[row].zip(cols[col]);
    let (mut doubtful, mut has_effect) = (CellSet::default(), false);
    for cell in (0..rows.len()).flat_map(|row| (0..cols.len()).map(move |col| (row, col))) {
        let Some(under) = under(cell) else { continue };
        match mask.grid.cost(under) {
            None => {
                has_effect = true;
                if mask.doubt(under).is_some() && map.grid.cost(cell).is_some() {
                    doubtful.insert(cell.0 * cols.len() + cell.1)?;
                }
            }
            // As in Nav2's keep-out filter, a cell gets the greater of the two occupancies.
            Some(cost) if cost > 1.0 && mask.format == Format::Ros => {
                has_effect = true;
                if map.grid.cost(cell).is_some_and(|own| own < cost) {
                    map.grid.set_cell(cell, Edit::new().cost(cost))?;
                }
            }
            Some(_) => {}
        }
    }
    let closes = |cell| under(cell).is_some_and(|under| mask.grid.cost(under).is_none());
    map.grid = map.grid.with_keepout(closes)?;

    let name = file_name(path);
    if !has_effect {
        map.warn(message!(
            "{name} keeps no cell out, since it has no wall over the map",
            name = &name
        ));
    }
    let value = if mask.format == Format::Csv { "0" } else { "no-data" };
    let advice = message!(
        "{name} has {value} there, which keeps out: in a mask, the free cells have numbers above 0",
        name,
        value
    );
    map.doubts.push(Doubt { cells: doubtful.into(), advice });
    Ok(with_sources(map, mask, path))
}

/// Makes the cells of some shapes a keep-out zone.
pub fn keep_shapes_out(map: &mut Map, shapes: &Shapes) -> Result<(), Error> {
    let (mut zone, width) = (CellSet::default(), map.grid.shape().1);
    shapes.each_run(map, |_, row, mut cols| {
        Ok(cols.try_for_each(|col| zone.insert(row * width + col))?)
    })?;
    map.grid = map.take_grid().with_keepout(|(row, col)| zone.contains(row * width + col))?;
    Ok(())
}

/// As in Nav2's speed filter with a base of 100 and a multiplier of -1. An occupancy of 100 gives a limit of 0
/// there, which means none.
pub(crate) fn slow_down(mut map: Map, mask: Map, path: &Path) -> Result<Map, Error> {
    let [rows, cols] = placement(&map, &mask, "speed mask")?;
    let mut timings = map.timings()?;
    for ((row, col), timing) in map.cells().zip(&mut timings) {
        let cost = rows[row].zip(cols[col]).and_then(|under| mask.grid.cost(under));
        timing.slowdown = cost.map_or(0, ros::occupancy_of);
    }
    if timings.iter().all(|timing| timing.slowdown == 0) {
        map.warn(message!("{path} slows no cell down, since it has no occupancy from 1 to 99 over the map; its mode should be scale or raw", path = file_name(path)));
    }
    map.grid = map.grid.with_timings(&timings)?;
    Ok(with_sources(map, mask, path))
}

fn with_sources(mut map: Map, mask: Map, path: &Path) -> Map {
    map = map.with_warnings(mask.remarks.iter().map(|it| within(file_name(path), it)));
    map.files.push(path.into());
    map.files.extend(mask.files);
    map
}

/// The mask's row that covers each row of the map, and the same for the columns.
fn placement(map: &Map, mask: &Map, what: &'static str) -> Result<[Vec<Option<usize>>; 2], Error> {
    let (shape, mask_shape) = (map.grid.shape(), mask.grid.shape());
    let frame = map.georef.as_ref().map(|georef| georef.frame(shape));
    let (Format::Ros, Format::Ros, Some(ours), Some(theirs)) =
        (map.format, mask.format, &frame, &mask.frame)
    else {
        if let Some(crop) =
            map.crop.as_ref().filter(|it| it.whole == mask_shape && mask.georef.is_none())
        {
            return Ok([
                crop.rows.clone().map(Some).collect(),
                crop.each_col().map(Some).collect(),
            ]);
        } else if mask_shape != shape {
            let remedy = if map.georef.is_some() && mask.georef.is_some() {
                message!("resample it onto the map's grid, as gdalwarp does")
            } else {
                message!("only a ROS mask on a ROS map may differ in shape")
            };
            return Err(Error::new(other_shape(what, mask_shape, shape)).remedy(remedy));
        }
        if let (Some(ours), Some(theirs)) = (&map.georef, &mask.georef)
            && mask.format != Format::Ros
        {
            ours.require_aligned(theirs, shape, what)?;
        }
        return Ok([
            memory::collect((0..shape.0).map(Some))?,
            memory::collect((0..shape.1).map(Some))?,
        ]);
    };
    // As in Nav2, a cell takes the value that lies under its centre.
    let [x, y] = theirs.point((0, 0));
    let rows = (0..shape.0).map(|row| Some(theirs.cell([x, ours.point((row, 0))[1]])?.0));
    let cols = (0..shape.1).map(|col| Some(theirs.cell([ours.point((0, col))[0], y])?.1));
    let covered = [memory::collect(rows)?, memory::collect(cols)?];
    if covered.iter().any(|axis| axis.iter().all(Option::is_none)) {
        let cause = message!(
            "the {what}, where {there}, misses the map, where {here}",
            what,
            there = theirs.extent(),
            here = ours.extent()
        );
        return Err(Error::new(cause).remedy("check its `origin` and `resolution`"));
    }
    Ok(covered)
}
