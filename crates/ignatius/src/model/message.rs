//! Words for a user, as data, so that each face of the project can put them in its own language and terms.
//!
//! As in gettext, a phrase's English is its code in a table of translations. A setting is spelt as a flag by the
//! command, as a keyword by Python, and as the label of a field by the playground.

use std::fmt;

use serde::Serialize;

/// It prints in English, with its settings as flags.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Message {
    /// English, in which each `{name}` stands for the value of that name.
    Phrase(&'static str, Vec<(&'static str, Message)>),
    /// The same in any language, such as a number or the user's own text.
    Text(String),
    /// A rule or an option.
    Setting(Setting),
}

/// A rule or an option, with any values to give it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Setting {
    /// That of its keyword.
    pub name: &'static str,
    /// Only a legend has more than one.
    pub values: Vec<String>,
}

/// Makes a [`Message::Phrase`]. It is like `format!`, except that each value must be listed, by its name.
#[doc(hidden)]
#[macro_export]
macro_rules! message {
    ($phrase:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        // A constant captures nothing, so this compiles only if the names are those of the phrase.
        const _: fn() -> String = || format!($phrase, $($name = ""),*);
        $crate::Message::Phrase($phrase, vec![$((stringify!($name), $crate::message!(@ $name $($value)?))),*])
    }};
    (@ $name:ident) => { $crate::Message::from($name) };
    (@ $name:ident $value:expr) => { $crate::Message::from($value) };
}

impl Message {
    /// In English, with each setting as `spell` gives it.
    pub fn worded(&self, spell: fn(&Setting) -> String) -> String {
        self.translated(|phrase| phrase, spell)
    }

    /// The same, with each phrase as `translate` gives it.
    pub fn translated(
        &self,
        translate: fn(&'static str) -> &'static str,
        spell: fn(&Setting) -> String,
    ) -> String {
        let (mut rest, values) = match self {
            Self::Phrase(phrase, values) => (translate(phrase), values),
            Self::Text(text) => return text.clone(),
            Self::Setting(setting) => return spell(setting),
        };
        let mut words = String::new();
        while let Some((before, opened)) = rest.split_once('{')
            && let Some((name, after)) = opened.split_once('}')
            && let Some((_, value)) = values.iter().find(|value| value.0 == name)
        {
            words += before;
            words += &value.translated(translate, spell);
            rest = after;
        }
        words + rest
    }

    /// Whether it speaks of a setting that passes a test.
    pub fn has_setting(&self, is_wanted: fn(&Setting) -> bool) -> bool {
        match self {
            Self::Phrase(_, values) => values.iter().any(|(_, it)| it.has_setting(is_wanted)),
            Self::Text(_) => false,
            Self::Setting(setting) => is_wanted(setting),
        }
    }
}

impl Setting {
    /// With no value.
    pub const fn named(name: &'static str) -> Self {
        Self { name, values: Vec::new() }
    }

    /// With one more value.
    #[must_use]
    pub fn of(mut self, value: impl fmt::Display) -> Self {
        self.values.push(value.to_string());
        self
    }

    /// As it is typed in a shell.
    pub fn flag(&self) -> String {
        let flag = format!("--{}", self.name.replace('_', "-"));
        let with = |value: &String| match value {
            _ if value.chars().all(|c| c.is_ascii_alphanumeric() || "=.".contains(c)) => {
                format!("{flag} {value}")
            }
            _ if value.contains('"') => format!("{flag} '{value}'"),
            _ => format!("{flag} \"{value}\""),
        };
        if self.values.is_empty() {
            return flag;
        }
        Vec::from_iter(self.values.iter().map(with)).join(" ")
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(Setting::flag))
    }
}

impl From<&'static str> for Message {
    fn from(phrase: &'static str) -> Self {
        Self::Phrase(phrase, Vec::new())
    }
}

impl From<Setting> for Message {
    fn from(setting: Setting) -> Self {
        Self::Setting(setting)
    }
}

impl From<&Self> for Message {
    fn from(message: &Self) -> Self {
        message.clone()
    }
}

macro_rules! texts {
    ($($type:ty),*) => {$(
        impl From<$type> for Message {
            fn from(value: $type) -> Self {
                Self::Text(value.to_string())
            }
        }
    )*};
}

texts!(String, &String, char, u8, u16, u32, u64, usize, i64, i128, f64);
