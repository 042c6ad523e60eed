//! The JSON that scripts read.

use std::io::{self, Write};

use ignatius::{Cell, NoRoute, Route};
use ignatius_maps::internal::Number;
use ignatius_maps::{Location, Map};
use serde::{Serialize, Serializer};

use crate::setup::Setup;

/// One query's answer. Keys that do not apply are left out.
#[derive(Default, Serialize)]
pub struct Answer<'a> {
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    min_capacity: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    via_index: Option<usize>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    too_steep: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<Places<'a, Cell>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    floors: Option<Places<'a, Option<usize>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    points: Option<Places<'a, Option<[f64; 2]>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    elapsed: Option<Numbers<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clock: Option<Numbers<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    left: Option<Numbers<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    refills: Option<&'a [usize]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    refilled: Option<Numbers<'a>>,
    #[serde(skip_serializing_if = "<[usize]>::is_empty")]
    vias: &'a [usize],
    #[serde(skip_serializing_if = "Option::is_none")]
    links: Option<&'a [usize]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    waypoints: Option<&'a [usize]>,
}

impl<'a> Answer<'a> {
    pub fn cost(cost: Option<f64>) -> Self {
        let status = if cost.is_some() { "found" } else { "no_route" };
        Self { status, cost: cost.map(Number), ..Self::default() }
    }

    pub fn cost_and_bound(route: &Route) -> Self {
        Self { lower_bound: route.lower_bound.map(Number), ..Self::cost(Some(route.cost)) }
    }

    pub fn route(route: &'a Route, Setup { map, flags, .. }: &'a Setup) -> Self {
        Self {
            status: if route.reason.is_some() { "partial" } else { "found" },
            reason: route.reason.map(|reason| reason.to_string()),
            min_capacity: None,
            via_index: None,
            too_steep: false,
            cost: Some(Number(route.cost)),
            lower_bound: route.lower_bound.map(Number),
            path: Some(Places(map, &route.path, |place| place.cell)),
            floors: (!map.floors.is_empty())
                .then_some(Places(map, &route.path, |place| place.floor)),
            points: map.frame.is_some().then_some(Places(map, &route.path, |place| place.point)),
            elapsed: Some(Numbers(&route.elapsed)),
            clock: route.clock.as_deref().map(Numbers),
            left: route.left.as_deref().map(Numbers),
            refills: route.refills.as_deref(),
            refilled: route.refilled.as_deref().map(Numbers),
            vias: &route.vias,
            links: (!flags.links.is_empty()).then_some(&route.links),
            waypoints: route.waypoints.as_deref(),
        }
    }

    pub fn no_route(why: &NoRoute) -> Self {
        Self {
            reason: Some(why.reason.to_string()),
            min_capacity: why.min_capacity.map(Number),
            via_index: why.via_index,
            too_steep: why.too_steep,
            ..Self::cost(None)
        }
    }

    /// Its line is no longer than this.
    pub fn most_bytes(&self) -> usize {
        let numbers = 3
            + usize::from(self.floors.is_some() || self.links.is_some())
            + usize::from(self.clock.is_some())
            + 3 * usize::from(self.left.is_some())
            + 2 * usize::from(self.points.is_some());
        200 + self.path.as_ref().map_or(0, |path| path.1.len() * 25 * numbers)
    }

    pub fn write_line(&self, mut output: impl Write) -> io::Result<()> {
        serde_json::to_writer(&mut output, self)?;
        output.write_all(b"\n")?;
        output.flush()
    }
}

/// One part of each cell's place.
struct Places<'a, T>(&'a Map, &'a [Cell], fn(Location) -> T);

impl<T: Serialize> Serialize for Places<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.1.iter().map(|&cell| self.2(self.0.location(cell))))
    }
}

struct Numbers<'a>(&'a [f64]);

impl Serialize for Numbers<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().copied().map(Number))
    }
}
