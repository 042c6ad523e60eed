//! What the playground's worker calls besides the npm package's binding: the readers, the pictures and the judge.
//!
//! It only converts; `web/` is the face that users see. All but cells and files come and go as JSON.

#![allow(missing_docs)]

mod contest;
mod open;
mod scene;
mod sheet;

use ignatius::{Message, Rules};
use ignatius_judge::PROBLEMS;
use ignatius_maps::Format;
use ignatius_maps::internal::raster_rules;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

/// Lets `?` turn any error into an exception, whose cause is its message as data.
pub struct Thrown(Message);

type Result<T> = std::result::Result<T, Thrown>;

impl From<Thrown> for JsValue {
    fn from(Thrown(message): Thrown) -> Self {
        let thrown = js_sys::Error::new(&message.to_string());
        thrown.set_cause(&json!(message).to_string().into());
        thrown.into()
    }
}

macro_rules! thrown {
    ($($type:ty => $message:expr),*) => {$(
        impl From<$type> for Thrown {
            fn from(error: $type) -> Self {
                Self($message(error))
            }
        }
    )*};
}

thrown! {
    Message => Message::from,
    &'static str => Message::from,
    ignatius::Error => |error: ignatius::Error| error.message(),
    ignatius::memory::OutOfMemory => |error| ignatius::Error::from(error).message(),
    ignatius_maps::Error => |error: ignatius_maps::Error| error.message(),
    serde_json::Error => |error: serde_json::Error| error.to_string().into(),
    std::io::Error => |error: std::io::Error| error.to_string().into()
}

/// Some JSON, and the cells of any sheet in it.
#[wasm_bindgen]
pub struct Reply(Value, Vec<f64>);

#[wasm_bindgen]
impl Reply {
    pub fn json(&self) -> String {
        self.0.to_string()
    }

    pub fn into_cells(self) -> Vec<f64> {
        self.1
    }
}

/// The problems, the formats, and the rules that a map in cells and a raster have unless a user says otherwise.
#[wasm_bindgen]
pub fn known() -> String {
    let [in_cells, raster] = [Rules::new(), raster_rules()].map(|rules| sheet::by_name(&rules));
    let formats = Vec::from_iter(Format::names());
    json!({ "problems": PROBLEMS.map(|problem| problem.name), "formats": formats, "inCells": in_cells, "raster": raster }).to_string()
}
