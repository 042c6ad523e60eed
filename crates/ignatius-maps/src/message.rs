//! Words for a user, in which the settings that they speak of are data. A command spells a setting
//! as a flag, and Python as a keyword.

use std::fmt;

/// One of the [`Options`](crate::Options), with any values to give it.
#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    /// That of its flag. Its keyword has `_` for `-`.
    pub name: &'static str,
    /// Only a legend has more than one.
    pub values: Vec<String>,
}

impl Setting {
    pub(crate) const BAND: Self = Self::named("band");
    pub(crate) const BURN: Self = Self::named("burn");
    pub(crate) const CASE: Self = Self::named("case");
    pub(crate) const CELLS: Self = Self::named("cells");
    pub(crate) const COORDINATES: Self = Self::named("coordinates");
    pub(crate) const ELEVATION: Self = Self::named("elevation");
    pub(crate) const FLOOR: Self = Self::named("floor");
    pub(crate) const FORMAT: Self = Self::named("format");
    pub(crate) const HEADER: Self = Self::named("header");
    pub(crate) const KEEPOUT: Self = Self::named("keepout");
    pub(crate) const LAYER: Self = Self::named("layer");
    pub(crate) const LEGEND: Self = Self::named("legend");
    pub(crate) const MAX_SLOPE: Self = Self::named("max-slope");
    pub(crate) const SPEED_MASK: Self = Self::named("speed-mask");
    pub(crate) const UNKNOWN: Self = Self::named("unknown");
    pub(crate) const WINDOW: Self = Self::named("window");

    const fn named(name: &'static str) -> Self {
        Self { name, values: Vec::new() }
    }

    pub(crate) fn of(mut self, value: impl fmt::Display) -> Self {
        self.values.push(value.to_string());
        self
    }

    /// As it is typed in a shell.
    pub fn flag(&self) -> String {
        let flag = |value: &String| match value {
            _ if value.chars().all(|c| c.is_ascii_alphanumeric() || "=.".contains(c)) => {
                format!("--{} {value}", self.name)
            }
            _ if value.contains('"') => format!("--{} '{value}'", self.name),
            _ => format!("--{} \"{value}\"", self.name),
        };
        if self.values.is_empty() {
            return format!("--{}", self.name);
        }
        Vec::from_iter(self.values.iter().map(flag)).join(" ")
    }
}

/// It prints with its settings as flags.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Message(Vec<Part>);

#[derive(Clone, Debug, PartialEq)]
enum Part {
    Words(String),
    Setting(Setting),
}

impl Message {
    /// The message, with each setting as `spell` gives it.
    pub fn worded(&self, spell: impl Fn(&Setting) -> String) -> String {
        let word = |part: &Part| match part {
            Part::Words(words) => words.clone(),
            Part::Setting(setting) => spell(setting),
        };
        self.0.iter().map(word).collect()
    }

    /// Whether it speaks of a setting that is for the map alone, and not for the files that go with it.
    pub(crate) fn has_setting_of_the_map(&self) -> bool {
        let is_one =
            |part: &Part| matches!(part, Part::Setting(it) if it.name != Setting::HEADER.name);
        self.0.iter().any(is_one)
    }

    pub(crate) fn then(mut self, rest: impl Into<Self>) -> Self {
        self.0.extend(rest.into().0);
        self
    }
}

/// Joins words and settings.
macro_rules! message {
    ($($part:expr),+ $(,)?) => { $crate::message::Message::default()$(.then($part))+ };
}
pub(crate) use message;

impl From<String> for Message {
    fn from(words: String) -> Self {
        Self(vec![Part::Words(words)])
    }
}

impl From<&str> for Message {
    fn from(words: &str) -> Self {
        words.to_owned().into()
    }
}

impl From<Setting> for Message {
    fn from(setting: Setting) -> Self {
        Self(vec![Part::Setting(setting)])
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(Setting::flag))
    }
}
