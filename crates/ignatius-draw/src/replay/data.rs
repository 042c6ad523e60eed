//! A scene, packed for the page's scripts. It holds numbers, fixed words and Base64 only, so it is
//! safe inside a script element.

use std::collections::BTreeSet;
use std::io;

use base64::prelude::{BASE64_STANDARD, Engine};
use colorous::Color;
use ignatius::{Cell, Drain, Moves, ReachClass, memory};
use ignatius_maps::Format;
use ignatius_maps::internal::Floor;
use serde_json::{Value, json};

use crate::bands::Bands;
use crate::palette::{self, Closed, FLOOR, Painter, SAFE, STRANDED, Span, cells, hex};
use crate::{Course, Scene, Shading, Stride, budget_unit, catchments};

/// A cell of a layer is one byte, and the first few bytes are for cells with no value.
const FIRST_VALUE: u8 = 3;
/// In place of a step's direction, where it takes a link or crosses a seam.
const JUMP: u8 = 24;
/// Added to a step that a refill comes before.
const REFILL: u8 = 64;
const MOST_VALUES: usize = 256 - FIRST_VALUE as usize;

impl Scene<'_> {
    /// What stays the same from one query to the next.
    pub fn ground_data(&self) -> io::Result<Value> {
        let (grid, rules) = (self.planner.grid(), self.planner.rules());
        let costs = || cells(grid.shape()).filter_map(|cell| self.planner.cost(cell));
        let span = Span::of(costs());
        let spaced = |share: f64| span.low.powf(1.0 - share) * span.high.powf(share);
        let levels = Levels::new(costs(), spaced);
        let code = |cell| match self.planner.cost(cell) {
            None => Closed::of(self.planner, cell) as u8,
            Some(cost) => levels.code(cost),
        };
        let colour = |cost| palette::terrain(span.logarithmic(cost));
        let mut ground = self.layer(&levels, Closed::ALL.map(Closed::colour), colour, code)?;

        let is_length = self.frame.is_some()
            && span.low == 1.0
            && span.high == 1.0
            && !grid.has_elevation()
            && grid.links().is_empty()
            && rules.turn_cost == 0.0
            && self.course.is_none_or(|course| course.stops.is_empty());
        let length = if self.format == Format::Ros && self.frame.is_some() { "m" } else { "" };
        let (measure, unit) = match self.format.is_contest()
            && rules.moves == Moves::Four
            && rules.turn_cost == 0.0
        {
            _ if self.planner.counts_seconds() => {
                ("Time", self.course.map_or("s", |it| it.clock(self.planner).unit))
            }
            true => (
                "Time",
                if matches!(
                    self.format,
                    Format::Hdu1026 | Format::Hdu1072 | Format::P2802 | Format::Hdu1242
                ) {
                    "s"
                } else {
                    ""
                },
            ),
            false if is_length && rules.refill_time == 0.0 && rules.refill_rate.is_none() => {
                ("Distance", length)
            }
            false => ("Cost", ""),
        };
        let has_own_drains = cells(grid.shape()).any(|cell| grid.drain(cell).is_some());
        let (rows, cols) = grid.shape();
        let tints = Painter::new(self).tints_stations;
        for (key, value) in [
            ("rows", json!(rows)),
            ("cols", json!(cols)),
            ("stations", json!(self.places(&self.stations))),
            ("stationTint", json!(tints.then(|| palette::STATION_AREA.into_array()))),
            ("floors", self.panes().iter().map(floor_data).collect()),
            ("hasFloors", json!(!self.floors.is_empty())),
            ("hex", json!(rules.hex.map(|hex| hex.to_string()))),
            ("size", json!(rules.size)),
            (
                "links",
                grid.links().iter().map(|link| json!([link.from, link.to, link.one_way])).collect(),
            ),
            (
                "shadows",
                self.bytes_if(grid.has_elevation(), |cell| {
                    (255.0 * palette::shadow(self.planner, cell)) as u8
                })?,
            ),
            ("arrows", self.bytes_if(grid.has_arrows(), |cell| grid.one_way(cell) as u8)?),
            ("fights", json!(self.fights())),
            ("measure", json!(measure)),
            ("costUnit", json!(unit)),
            (
                "budgetUnit",
                json!(match rules.drain {
                    _ if !budget_unit(self.planner).is_empty() => budget_unit(self.planner),
                    _ if has_own_drains => "",
                    Drain::Distance => length,
                    _ if self.planner.counts_seconds() => "s",
                    _ => unit,
                }),
            ),
        ] {
            ground[key] = value;
        }
        Ok(ground)
    }

    /// The ends, and any route or shading.
    pub fn answer_data(&self) -> io::Result<Value> {
        let cols = self.planner.grid().shape().1;
        let [starts, goals] =
            self.markers().map(|all| self.places(&Vec::from_iter(all.iter().map(|it| it.0))));
        Ok(json!({
            "starts": starts,
            "goals": goals,
            "outlines": self.outlines(),
            "vias": Vec::from_iter(self.vias.iter().map(|(row, col)| row * cols + col)),
            "labels": self.labels,
            "route": self.course.map(|course| self.route_data(&course)),
            "shading": self.shading_data()?,
        }))
    }

    /// Byte 0 leaves the ground as it is, and 1 is an open cell that is not reached.
    fn shading_data(&self) -> io::Result<Option<Value>> {
        let layer = |levels: &Levels, colour: &dyn Fn(f64) -> Color, code: &dyn Fn(Cell) -> u8| {
            let code = |cell| if self.planner.is_open(cell) { code(cell) } else { 0 };
            self.layer(levels, [FLOOR; 3], colour, code)
        };
        let classes = Levels { values: vec![1.0, 2.0], rounded: false };
        let (kind, layer) = match self.shading {
            Shading::Terrain => return Ok(None),
            Shading::Reached(is_reached) => (
                "reached",
                layer(&classes, &|_| SAFE, &|cell| FIRST_VALUE * u8::from(is_reached(cell))),
            ),
            Shading::Allocation(owners) => {
                let (chosen, colours) = (catchments::colours(owners), palette::CATCHMENTS);
                let ends = Levels {
                    values: (0..colours.len() as u8).map(f64::from).collect(),
                    rounded: false,
                };
                let code = |cell| {
                    usize::try_from(owners[cell]).map_or(1, |end| FIRST_VALUE + chosen[end] as u8)
                };
                ("allocation", layer(&ends, &|colour| colours[colour as usize], &code))
            }
            Shading::Reach(reach) => {
                let colour = |class| if class == 1.0 { STRANDED } else { SAFE };
                let code = |cell| match reach[cell] {
                    ReachClass::Unreachable => 1,
                    class => classes.code(f64::from(class as u8)),
                };
                ("reach", layer(&classes, &colour, &code))
            }
            Shading::Field(field, limits) => {
                let costs = field.as_slice().iter().copied().filter(|cost| cost.is_finite());
                let bands = Bands::new(self, field, limits);
                let quantile =
                    |share: f64| bands.sample[(share * (bands.sample.len() - 1) as f64) as usize];
                let levels = Levels::new(costs, quantile);
                let code =
                    |cell| if field[cell] < f64::INFINITY { levels.code(field[cell]) } else { 1 };
                ("field", layer(&levels, &|cost| bands.colour_of(cost), &code))
            }
        };
        let mut layer = layer?;
        layer["kind"] = kind.into();
        layer["unit"] = if kind == "field" { self.cost_unit() } else { "" }.into();
        Ok(Some(layer))
    }

    fn layer(
        &self,
        Levels { values, rounded }: &Levels,
        first_colours: [Color; FIRST_VALUE as usize],
        colour: impl Fn(f64) -> Color,
        code: impl Fn(Cell) -> u8,
    ) -> io::Result<Value> {
        let colours = first_colours.into_iter().chain(values.iter().copied().map(colour));
        let colours: Vec<_> = colours.map(|colour| colour.into_array()).collect();
        let cells = self.bytes_if(true, code)?;
        Ok(json!({ "values": values, "rounded": rounded, "colours": colours, "cells": cells }))
    }

    /// A byte for each cell, or null.
    fn bytes_if(&self, is_wanted: bool, byte: impl Fn(Cell) -> u8) -> io::Result<Value> {
        if !is_wanted {
            return Ok(Value::Null);
        }
        let (rows, cols) = self.planner.grid().shape();
        let mut bytes = memory::with_room(rows * cols)?;
        bytes.extend(cells((rows, cols)).map(byte));
        Ok(deflated(&bytes).into())
    }

    /// One bit a cell.
    fn places(&self, cells: &[Cell]) -> String {
        let (rows, cols) = self.planner.grid().shape();
        let mut bits = vec![0_u8; (rows * cols).div_ceil(8)];
        for at in cells.iter().map(|(row, col)| row * cols + col) {
            bits[at / 8] |= 1 << (at % 8);
        }
        deflated(&bits)
    }

    fn route_data(&self, course: &Course) -> Value {
        let rules = self.planner.rules();
        let (mut steps, mut jumps) = (Vec::new(), Vec::new());
        for (arrival, step) in (1..).zip(course.path.windows(2)) {
            steps.push(match course.stride(self.planner, arrival) {
                Stride::Step(_) => {
                    (7 * (3 + step[1].0 - step[0].0) + 3 + step[1].1 - step[0].1) as u8
                }
                _ => {
                    jumps.push(step[1]);
                    JUMP
                }
            });
        }
        let (last, clock) = (steps.len(), course.clock(self.planner));
        course.refills.iter().filter(|&&stop| stop < last).for_each(|&stop| steps[stop] |= REFILL);
        let drains =
            (1..course.left.len()).map(|at| course.left_on_leaving(at - 1) - course.left[at]);
        let stops = course.stops.iter().map(|[time, drain]| [time / clock.scale, *drain]);
        let shades: Vec<String> =
            (0..=24).map(|shade| hex(palette::budget(f64::from(shade) / 24.0))).collect();
        json!({
            "start": course.path[0], "steps": deflated(&steps), "arrival": clock.at(last), "cost": clock.total,
            "times": series((0..last).map(|at| clock.at(at + 1) - clock.at(at))),
            "drains": series(drains), "initial": course.left.first(),
            "capacity": rules.capacity, "reserve": self.reserve,
            "span": course.budget_span(self.planner).map(|span| [span.low, span.high]),
            "refillTime": rules.refill_time / clock.scale, "refillRate": rules.rate().map(|rate| rate * clock.scale),
            "levels": series(course.refills.iter().map(|&at| course.left_on_leaving(at))),
            "endsInRefill": course.refills.last() == Some(&last), "stops": Vec::from_iter(stops),
            "jumps": jumps, "links": course.links, "vias": course.vias, "waypoints": course.waypoints,
            "stopsShort": !self.goals.is_empty() && !self.goals.contains(&course.path[steps.len()]),
            "shades": if course.left.is_empty() { vec![hex(palette::ROUTE)] } else { shades },
        })
    }
}

fn floor_data(Floor { window, frame, .. }: &Floor) -> Value {
    let frame = frame
        .as_ref()
        .map(|it| json!({ "origin": it.origin(), "sides": [it.cell_size(), it.cell_height()] }));
    json!({ "top": window.rows.start, "rows": window.rows.len(), "cols": window.cols.len(), "frame": frame })
}

/// The values that a layer's bytes stand for, in order.
struct Levels {
    values: Vec<f64>,
    rounded: bool,
}

impl Levels {
    /// The values themselves if they are few, and else what is `spaced` from 0 to 1.
    fn new(values: impl Iterator<Item = f64>, spaced: impl Fn(f64) -> f64) -> Self {
        let even = |level| spaced(level as f64 / (MOST_VALUES - 1) as f64);
        match distinct(values, MOST_VALUES) {
            Some(values) => Self { values, rounded: false },
            None => Self { values: (0..MOST_VALUES).map(even).collect(), rounded: true },
        }
    }

    fn code(&self, value: f64) -> u8 {
        FIRST_VALUE
            + self.values.partition_point(|&other| other < value).min(self.values.len() - 1) as u8
    }
}

/// The values in order, if there are at most so many.
fn distinct(values: impl Iterator<Item = f64>, most: usize) -> Option<Vec<f64>> {
    let mut found = BTreeSet::new();
    for value in values {
        found.insert(value.to_bits());
        if found.len() > most {
            return None;
        }
    }
    let mut values = Vec::from_iter(found.into_iter().map(f64::from_bits));
    values.sort_by(f64::total_cmp);
    Some(values)
}

/// A long run of amounts, as a byte each where few are different, and else as `f64`s.
fn series(amounts: impl Iterator<Item = f64>) -> Value {
    // Differences of sums carry rounding, which would make equal amounts look different.
    let tidy = |amount: f64| {
        let digits = if amount.abs() < 1e3 { 8 } else { 12 };
        let tidied = || format!("{amount:.digits$e}").parse().unwrap_or(amount);
        if amount.fract() == 0.0 { amount } else { tidied() }
    };
    let amounts: Vec<f64> = amounts.map(|amount| tidy(amount) + 0.0).collect();
    let values = distinct(amounts.iter().copied(), 256);
    let bytes: Vec<u8> = match &values {
        Some(values) => amounts
            .iter()
            .map(|&amount| values.partition_point(|&other| other < amount) as u8)
            .collect(),
        None => amounts.iter().flat_map(|amount| amount.to_le_bytes()).collect(),
    };
    json!({ "values": values, "bytes": deflated(&bytes) })
}

fn deflated(bytes: &[u8]) -> String {
    BASE64_STANDARD.encode(miniz_oxide::deflate::compress_to_vec_zlib(bytes, 6))
}
