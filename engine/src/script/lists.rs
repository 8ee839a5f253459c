//! Arguments that may be one thing or several.

use crate::game::EventKind;
use clap::ValueEnum;
use clap::builder::{EnumValueParser, PossibleValue, TypedValueParser, ValueParserFactory};
use serde::Deserialize;
use serde::de::{DeserializeOwned, Error};
use serde_json::Value;
use std::ffi::OsStr;
use std::str::FromStr;

/// One thing, or a list of them.
#[derive(Debug, Clone, PartialEq)]
pub struct OneOrMany<T>(pub Vec<T>);

impl<'de, T: DeserializeOwned> Deserialize<'de> for OneOrMany<T> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let values = match Value::deserialize(deserializer)? {
            Value::Array(values) => values,
            value => vec![value],
        };
        values.into_iter().map(serde_json::from_value).collect::<Result<_, _>>().map(Self).map_err(D::Error::custom)
    }
}

/// Names and places have commas of their own, so semicolons part them when they are typed.
impl<T: FromStr> FromStr for OneOrMany<T> {
    type Err = T::Err;

    fn from_str(text: &str) -> Result<Self, T::Err> {
        text.split(';').map(|part| part.trim().parse()).collect::<Result<_, _>>().map(Self)
    }
}

/// Reads kinds of event as they are typed, with commas between them.
#[derive(Clone)]
pub struct EventKindsParser;

impl ValueParserFactory for OneOrMany<EventKind> {
    type Parser = EventKindsParser;

    fn value_parser() -> EventKindsParser {
        EventKindsParser
    }
}

impl TypedValueParser for EventKindsParser {
    type Value = OneOrMany<EventKind>;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        typed: &OsStr,
    ) -> Result<Self::Value, clap::Error> {
        let parse = |word: &str| EnumValueParser::<EventKind>::new().parse_ref(command, argument, word.trim().as_ref());
        typed.to_string_lossy().split(',').map(parse).collect::<Result<_, _>>().map(OneOrMany)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(EventKind::value_variants().iter().filter_map(EventKind::to_possible_value)))
    }
}
