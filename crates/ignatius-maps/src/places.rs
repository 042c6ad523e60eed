//! The places that a file gives: one for each row, feature or label.

use std::collections::BTreeMap;
use std::path::Path;

use ignatius::{Cell, Message, Point, memory, message};

use crate::error::Error;
use crate::layer::Layer;
use crate::map::Map;
use crate::shapes::{Covered, Shapes};

/// Places in order. Each has any number of cells.
#[derive(Clone, Default)]
pub struct Places {
    /// Those of all the places.
    pub points: Vec<Point>,
    /// Where each place's points end.
    pub ends: Vec<usize>,
    /// By their numbers, the names of those that have one.
    pub names: BTreeMap<usize, String>,
    /// The same for what a message calls those that are more than a position.
    pub titles: BTreeMap<usize, Message>,
}

impl Places {
    /// Each point is one place.
    pub fn of_points(points: Vec<Point>) -> Result<Self, Error> {
        Ok(Self { ends: memory::collect(1..points.len() + 1)?, points, ..Self::default() })
    }

    /// Each feature is one place. One that has no geometry has no cells.
    pub fn of_shapes(shapes: &Shapes) -> Result<Self, Error> {
        let (mut places, mut covered) = (Self::default(), Vec::new());
        for (number, feature) in shapes.features.iter().enumerate() {
            shapes.cover(feature, &mut covered)?;
            if covered.is_empty()
                && let Some(error) = shapes.off_the_map(feature)
            {
                return Err(error);
            }
            let mut points = Vec::new();
            for part in covered.drain(..) {
                match part {
                    Covered::Point(point) => memory::push(&mut points, point)?,
                    Covered::Run(row, cols) => {
                        memory::reserve(&mut points, cols.len())?;
                        points.extend(cols.map(|col| Point::from((row, col))));
                    }
                }
            }
            points.sort_by_key(|point| point.cell);
            points.dedup_by_key(|point| point.cell);
            places.push(&points, feature.title())?;
            places.names.extend(feature.name().map(|name| (number, name)));
        }
        Ok(places)
    }

    /// The same for shapes that must each be one point. `what` is one of them, for an error.
    pub fn of_single_points(shapes: &Shapes, what: Message) -> Result<Self, Error> {
        match shapes.features.iter().find_map(|it| Some((it.title(), it.other_than_a_point()?))) {
            Some((title, fault)) => Err(shapes.error(message!(
                "{title} {fault}, and {what} is one point",
                title,
                fault,
                what
            ))),
            None => Self::of_shapes(shapes),
        }
    }

    /// Each label of a raster but 0 is one place, in rising order.
    pub(crate) fn of_labels(map: &mut Map, path: &Path) -> Result<Self, Error> {
        let (labels, mut cells) = (Layer::labels(path, map)?, BTreeMap::<i64, Vec<Point>>::new());
        for (cell, label) in map.cells().zip(labels).filter(|&(_, it)| it != 0.0 && !it.is_nan()) {
            if label.fract() != 0.0 {
                let cause = message!(
                    "a label is a whole number, and row {row}, column {col} has {label}",
                    row = cell.0,
                    col = cell.1,
                    label
                );
                return Err(Error::new(cause).in_file(path));
            }
            memory::push(cells.entry(label as i64).or_default(), cell.into())?;
        }
        let mut places = Self::default();
        cells.iter().try_for_each(|(label, points)| {
            places.push(points, message!("label {label}", label = *label))
        })?;
        Ok(places)
    }

    fn push(&mut self, points: &[Point], title: Message) -> Result<(), Error> {
        self.titles.insert(self.ends.len(), title);
        memory::extend(&mut self.points, points)?;
        Ok(memory::push(&mut self.ends, self.points.len())?)
    }

    /// Adds more after its own.
    pub fn append(&mut self, more: Self) -> Result<(), Error> {
        let (places, points) = (self.ends.len(), self.points.len());
        self.names.extend(more.names.into_iter().map(|(number, name)| (places + number, name)));
        self.titles.extend(more.titles.into_iter().map(|(number, title)| (places + number, title)));
        memory::reserve(&mut self.ends, more.ends.len())?;
        self.ends.extend(more.ends.iter().map(|end| points + end));
        Ok(memory::extend(&mut self.points, &more.points)?)
    }

    /// Each place's points.
    pub fn each(&self) -> impl Iterator<Item = &[Point]> + Clone {
        [0].iter().chain(&self.ends).zip(&self.ends).map(|(&first, &end)| &self.points[first..end])
    }

    /// Those of all the places.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> + Clone {
        self.points.iter().map(|point| point.cell)
    }

    /// The name of a place that has this cell.
    pub fn name_at(&self, cell: Cell) -> Option<&str> {
        let has_cell = |&number: &usize| {
            let first = number.checked_sub(1).map_or(0, |before| self.ends[before]);
            self.points[first..self.ends[number]].iter().any(|point| point.cell == cell)
        };
        self.names.iter().find(|(number, _)| has_cell(number)).map(|(_, name)| name.as_str())
    }

    /// Whether each is one cell.
    pub fn are_single(&self) -> bool {
        self.each().all(|points| points.len() == 1)
    }

    /// Drops the closed cells of each place that has an open one. Only the others call for snapping, or a warning.
    pub fn drop_closed(&mut self, is_open: impl Fn(Cell) -> bool) {
        let (mut first, mut kept) = (0, 0);
        for end in &mut self.ends {
            let keeps_all =
                *end == first + 1 || !self.points[first..*end].iter().any(|it| is_open(it.cell));
            for at in std::mem::replace(&mut first, *end)..*end {
                self.points[kept] = self.points[at];
                kept += usize::from(keeps_all || is_open(self.points[at].cell));
            }
            *end = kept;
        }
        self.points.truncate(kept);
    }

    /// Each that has no open cell: any title, and its first point if it has one.
    pub fn closed(
        &self,
        is_open: impl Fn(Cell) -> bool,
    ) -> impl Iterator<Item = (Option<&Message>, Option<Point>)> {
        let closed = self
            .each()
            .enumerate()
            .filter(move |(_, points)| !points.iter().any(|it| is_open(it.cell)));
        closed.map(|(number, points)| (self.titles.get(&number), points.first().copied()))
    }
}
