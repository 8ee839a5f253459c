//! Any value that a bot sends or stores.

use serde_json::Value;

/// A JSON value. When it is typed, what is no JSON is a text.
#[derive(Debug, Clone, PartialEq, serde::Deserialize)]
pub struct Data(pub Value);

impl From<&str> for Data {
    fn from(text: &str) -> Self {
        Self(serde_json::from_str(text).unwrap_or_else(|_| text.into()))
    }
}
