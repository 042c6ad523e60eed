//! The replay as one file.

use std::io;

use serde_json::json;

use crate::Scene;
use crate::words::escaped;

impl Scene<'_> {
    /// A page that shows the map, and replays any route.
    pub fn html(&self) -> io::Result<String> {
        let data = json!({ "ground": self.ground_data()?, "answer": self.answer_data()? });
        let parts = [
            ("title", &*escaped(&self.title)),
            ("caption", &escaped(&self.caption)),
            ("style", include_str!("style.css")),
            ("stage", include_str!("stage.html")),
            ("readings", include_str!("readings.html")),
            ("data", &data.to_string()),
            ("script", include_str!("bundle.min.js")),
        ];
        Ok(fill(include_str!("page.html"), &parts))
    }
}

/// Puts each part where its `{{name}}` stands. What is put in is never searched itself.
fn fill(template: &str, parts: &[(&str, &str)]) -> String {
    let piece = |piece: &'_ str| match piece.split_once("}}") {
        Some((name, rest)) => {
            parts.iter().find(|part| part.0 == name).map_or("", |part| part.1).to_owned() + rest
        }
        None => piece.to_owned(),
    };
    template.split("{{").map(piece).collect()
}
