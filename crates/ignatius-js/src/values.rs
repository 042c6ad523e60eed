//! Values on their way in from JavaScript, and out.

use ignatius::memory::OutOfMemory;
use ignatius::{Cell, Error, Link, Route, RuleValue};
use js_sys::{Array, Float64Array, Int32Array};
use wasm_bindgen::prelude::*;

/// Lets `?` turn the engine's errors into exceptions.
pub struct Thrown(Error);

pub type Result<T> = std::result::Result<T, Thrown>;

impl From<Error> for Thrown {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl From<OutOfMemory> for Thrown {
    fn from(error: OutOfMemory) -> Self {
        Self(error.into())
    }
}

impl From<Thrown> for JsValue {
    fn from(Thrown(error): Thrown) -> Self {
        let thrown = js_sys::Error::new(&error.to_string());
        #[cfg(feature = "phrases")]
        thrown.set_cause(&serde_json::json!(error.message()).to_string().into());
        if let Error::TimeLimit { .. } = error {
            thrown.set_name("TimeoutError");
        }
        thrown.into()
    }
}

/// From each one's row and column in turn.
pub fn cells(numbers: &[u32]) -> impl ExactSizeIterator<Item = Cell> {
    numbers.as_chunks().0.iter().map(|&[row, col]| (row as usize, col as usize))
}

/// From the numbers that `links` in js/convert.js gives.
pub fn links(numbers: &[f64]) -> impl Iterator<Item = Link> {
    numbers.as_chunks().0.iter().map(
        |&[row, col, to_row, to_col, cost, one_way, has_drain, drain]| {
            let link =
                Link::new((row as usize, col as usize), (to_row as usize, to_col as usize), cost);
            if has_drain == 1.0 { link.drain(drain) } else { link }.one_way(one_way == 1.0)
        },
    )
}

/// From a number, a string, or a `Float64Array` of pairs.
pub fn setting(value: &JsValue) -> RuleValue {
    if let Some(number) = value.as_f64() {
        RuleValue::Number(number)
    } else if let Some(word) = value.as_string() {
        RuleValue::Word(word)
    } else {
        let numbers = value.unchecked_ref::<Float64Array>().to_vec();
        RuleValue::Table(numbers.as_chunks().0.iter().map(|&[a, b]| (a, b)).collect())
    }
}

/// Its parts in the order in which `asRoute` in js/index.js takes them, or `null`.
pub fn route(route: Option<Route>) -> JsValue {
    let Some(route) = route else { return JsValue::NULL };
    let floats = |values: Option<Vec<f64>>| {
        values.map_or(JsValue::NULL, |it| Float64Array::new_from_slice(&it).into())
    };
    let whole = |values: &[i32]| JsValue::from(Int32Array::new_from_slice(values));
    let indices = |indices: Option<Vec<usize>>| {
        indices
            .map_or(JsValue::NULL, |it| whole(&Vec::from_iter(it.into_iter().map(|at| at as i32))))
    };
    let path = Vec::from_iter(route.path.iter().map(|&(row, col)| [row as i32, col as i32]));
    let parts =
        Array::of3(&route.cost.into(), &whole(path.as_flattened()), &floats(Some(route.elapsed)));
    let rare = [
        floats(route.clock),
        floats(route.left),
        indices(route.refills),
        floats(route.refilled),
        indices(Some(route.vias).filter(|it| !it.is_empty())),
        indices(Some(route.links).filter(|it| !it.is_empty())),
        indices(route.waypoints),
        route.lower_bound.map_or(JsValue::NULL, JsValue::from),
        route.reason.map_or(JsValue::NULL, |reason| reason.to_string().into()),
    ];
    for (place, part) in (3..).zip(rare).filter(|(_, part)| !part.is_null()) {
        parts.set(place, part);
    }
    parts.into()
}
