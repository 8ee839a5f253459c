//! Which program a server runs.

use crate::wire::StringForm;
use std::{fmt, str::FromStr};

/// The two servers that people run. They take different logins, and neither answers the other's usefully.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase", try_from = "String")]
pub enum Emulator {
    #[default]
    Ace,
    Gdle,
}

impl Emulator {
    /// ACE reads a client's text as UTF-8, though it writes Windows-1252. Given retail's form, it makes a question mark
    /// of an accent, and drops the whole message with an error if the accent comes last.
    pub(crate) fn string_form(self) -> StringForm {
        match self {
            Self::Ace => StringForm::Utf8,
            Self::Gdle => StringForm::Windows1252,
        }
    }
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
