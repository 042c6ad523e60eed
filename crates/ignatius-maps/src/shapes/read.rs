//! From GeoJSON to shapes.

use std::path::Path;

use geojson::{FeatureCollection, GeoJson, Geometry, GeometryValue, Position};
use ignatius::{memory, message};

use super::system::{Conversion, Stated};
use super::{Feature, Shapes, Xy};
use crate::error::Error;
use crate::frame::Frame;
use crate::map::Map;
use crate::{disk, foreign, setting, text};

impl Shapes {
    /// From a file.
    pub fn load(path: &Path, map: &Map) -> Result<Self, Error> {
        let bytes = disk::open(path)?;
        foreign::refuse_other_shapes(path)?;
        let text =
            text::read(bytes).map_err(|error| error.without_settings("give shapes as GeoJSON"));
        let shapes = text.and_then(|text| Self::parse(&text, Stated::InTheText, map));
        Ok(Self { path: Some(path.into()), ..shapes.map_err(|error| error.in_file(path))? })
    }

    /// From a feature collection, a feature or a geometry.
    pub fn parse(text: &str, stated: Stated, map: &Map) -> Result<Self, Error> {
        if !map.floors.is_empty() {
            let cause = message!(
                "shapes have no floor, so they cannot go with {floor}",
                floor = setting::FLOOR
            );
            return Err(Error::new(cause).remedy("give positions, each with its floor"));
        }
        let parsed = serde_json::from_str(text).map_err(|error| {
            Error::new(message!("this is no GeoJSON: {error}", error = error.to_string()))
        })?;
        let (given, members) = match parsed {
            GeoJson::FeatureCollection(FeatureCollection { features, foreign_members, .. }) => {
                (features, foreign_members)
            }
            GeoJson::Feature(feature) => (vec![feature.clone()], feature.foreign_members),
            GeoJson::Geometry(geometry) => {
                (vec![geometry.clone().into()], geometry.foreign_members)
            }
        };
        let mut features = memory::with_room(given.len())?;
        for (number, geojson::Feature { geometry, properties, .. }) in given.into_iter().enumerate()
        {
            let mut feature = Feature {
                number,
                properties: properties.unwrap_or_default(),
                ..Feature::default()
            };
            if geometry.is_some_and(|geometry| feature.add(geometry).is_none()) {
                return Err(Error::new(message!(
                    "{title} has a position with fewer than two numbers",
                    title = feature.title()
                )));
            }
            features.push(feature);
        }
        let member = members.as_ref().and_then(|members| members.get("crs"));
        let conversion = Conversion::new(stated, member, &features, map)?;
        for feature in &mut features {
            let lines = feature.lines.iter_mut().chain(feature.polygons.iter_mut().flatten());
            let converted =
                lines.chain([&mut feature.points]).try_for_each(|line| conversion.apply(line));
            converted.map_err(|error| error.within(feature.title()))?;
        }
        let shape = map.grid.shape();
        let frame = map
            .georef
            .as_ref()
            .map_or(in_cells(shape), |it| it.frame(shape).with_degrees(map.is_in_degrees()));
        Ok(Self { features, frame, are_taken_for_degrees: conversion.assumes_degrees, path: None })
    }
}

/// The frame in which a cell's centre is `[col, -row]`.
pub(super) fn in_cells(shape: (usize, usize)) -> Frame {
    Frame::new([-0.5, 0.5 - shape.0 as f64], 1.0, shape)
}

impl Feature {
    /// `None` if a position is too short. Any heights are dropped.
    fn add(&mut self, geometry: Geometry) -> Option<()> {
        let line = |positions: &Vec<Position>| -> Option<Vec<Xy>> {
            positions.iter().map(|it| it.as_slice().first_chunk().copied()).collect()
        };
        let lines = |lines: &Vec<_>| lines.iter().map(line).collect::<Option<Vec<_>>>();
        match geometry.value {
            GeometryValue::Point { coordinates } if coordinates.is_empty() => {}
            GeometryValue::Point { coordinates } => self.points.extend(line(&vec![coordinates])?),
            GeometryValue::MultiPoint { coordinates } => self.points.extend(line(&coordinates)?),
            GeometryValue::LineString { coordinates } => self.lines.push(line(&coordinates)?),
            GeometryValue::MultiLineString { coordinates } => {
                self.lines.extend(lines(&coordinates)?)
            }
            GeometryValue::Polygon { coordinates } => self.polygons.push(lines(&coordinates)?),
            GeometryValue::MultiPolygon { coordinates } => {
                self.polygons.extend(coordinates.iter().map(lines).collect::<Option<Vec<_>>>()?);
            }
            GeometryValue::GeometryCollection { geometries } => {
                geometries.into_iter().try_for_each(|part| self.add(part))?;
            }
        }
        Some(())
    }
}
