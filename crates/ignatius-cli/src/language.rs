//! Messages in Chinese, where that is the locale. The playground has the same table.

use std::collections::HashMap;
use std::env;
use std::sync::LazyLock;

use ignatius::{Message, Setting};

/// Empty in any other locale.
static TABLE: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
    // The locales of Windows and macOS take no notice of `LANGUAGE`.
    let asked = env::var("LANGUAGE").ok().filter(|language| !language.is_empty());
    if !asked.or_else(sys_locale::get_locale).is_some_and(|locale| locale.starts_with("zh")) {
        return HashMap::new();
    }
    serde_json::from_str(include_str!("chinese.json")).expect("a table of phrases")
});

pub fn translate(phrase: &'static str) -> &'static str {
    TABLE.get(phrase).map_or(phrase, String::as_str)
}

pub fn words(message: impl Into<Message>) -> String {
    message.into().translated(translate, Setting::flag)
}
