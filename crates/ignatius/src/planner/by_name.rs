//! Queries and edits by the names of their settings, for the languages that have no builders.

use std::time::Duration;

use super::Query;
use crate::model::{Edit, Error, OneWay, RuleValue, require};

/// How a setting of a query takes its value.
#[derive(Clone, Copy)]
enum Setter {
    Number(fn(Query, f64) -> Query),
    Seconds(fn(Query, Duration) -> Query),
    Switch(fn(Query, bool) -> Query),
}

/// A query's lists of cells, and of amounts for its vias, are not among them.
const SETTINGS: [(&str, Setter); 15] = [
    ("via_time", Setter::Number(Query::via_time)),
    ("via_drain", Setter::Number(Query::via_drain)),
    ("any_order", Setter::Switch(Query::any_order)),
    ("within", Setter::Number(Query::within)),
    ("fewest_turns", Setter::Switch(Query::fewest_turns)),
    ("waypoints", Setter::Switch(Query::waypoints)),
    ("initial", Setter::Number(Query::initial)),
    ("reserve", Setter::Number(Query::reserve)),
    ("end_safe", Setter::Switch(Query::end_safe)),
    ("snap", Setter::Number(Query::snap)),
    ("snap_start", Setter::Number(Query::snap_start)),
    ("max_cost", Setter::Number(Query::max_cost)),
    ("gap", Setter::Number(Query::gap)),
    ("deadline", Setter::Seconds(Query::deadline)),
    ("time_limit", Setter::Seconds(Query::time_limit)),
];

impl Query {
    /// The name of each setting that is one value, and whether it is a switch.
    #[doc(hidden)]
    pub fn settings() -> impl Iterator<Item = (&'static str, bool)> {
        SETTINGS.into_iter().map(|(name, setter)| (name, matches!(setter, Setter::Switch(_))))
    }

    /// A switch is 0 or 1, and a time is in seconds.
    #[doc(hidden)]
    pub fn set(self, name: &str, value: RuleValue) -> Result<Self, Error> {
        let Some((name, setter)) = SETTINGS.into_iter().find(|setting| setting.0 == name) else {
            return Err(Error::Choice {
                name: "a query's setting",
                word: name.into(),
                expected: "a known one",
            });
        };
        Ok(match setter {
            Setter::Number(set) => set(self, value.number(name)?),
            Setter::Switch(set) => set(self, value.switch(name)?),
            Setter::Seconds(set) => {
                let seconds = value.number(name)?;
                require(seconds >= 0.0, name, seconds, "a number of seconds, 0 or more")?;
                set(self, Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
            }
        })
    }
}

impl Edit {
    /// A switch is 0 or 1.
    #[doc(hidden)]
    pub fn set(self, name: &str, value: RuleValue) -> Result<Self, Error> {
        Ok(match name {
            "cost" => self.cost(value.number("cost")?),
            "drain" => self.drain(value.number("drain")?),
            "station" => self.station(value.switch("station")?),
            "one_way" => self.one_way(value.word().parse::<OneWay>()?),
            _ => {
                let expected = "cost, drain, station or one_way";
                return Err(Error::Choice {
                    name: "what an edit sets",
                    word: name.into(),
                    expected,
                });
            }
        })
    }
}
