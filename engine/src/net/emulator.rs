//! Which program a server runs.

use std::{fmt, str::FromStr};

/// The two servers that people run. They take different logins, and neither answers the other's usefully.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase", try_from = "String")]
pub enum Emulator {
    #[default]
    Ace,
    Gdle,
}

impl FromStr for Emulator {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name.trim().to_ascii_lowercase().as_str() {
            "ace" => Ok(Self::Ace),
            // Server lists have both spellings.
            "gdle" | "gdl" => Ok(Self::Gdle),
            _ => Err("expected ace or gdle"),
        }
    }
}

impl TryFrom<String> for Emulator {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        name.parse()
    }
}

impl fmt::Display for Emulator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Ace => "ace",
            Self::Gdle => "gdle",
        })
    }
}
