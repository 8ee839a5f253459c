//! The kinds of profile, and the formats that each can be saved in.

use crate::wire::printable;
use std::fmt;
use std::path::Path;

/// A way of saving a profile.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Utl,
    Met,
    /// metaf's, for a meta or a route.
    Af,
    Nav,
    Usd,
}

impl Format {
    pub const ALL: [Self; 5] = [Self::Utl, Self::Met, Self::Af, Self::Nav, Self::Usd];

    pub fn extension(self) -> &'static str {
        match self {
            Self::Utl => "utl",
            Self::Met => "met",
            Self::Af => "af",
            Self::Nav => "nav",
            Self::Usd => "usd",
        }
    }

    /// The one that a file's name claims, in any letter case.
    pub fn of_path(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        Self::ALL.into_iter().find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, ".{}", self.extension())
    }
}

/// The macro has one profile of each kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ProfileKind {
    Settings,
    Loot,
    Route,
    Meta,
}

impl ProfileKind {
    pub const ALL: [Self; 4] = [Self::Settings, Self::Loot, Self::Route, Self::Meta];

    /// VirindiTank's own is first.
    pub fn formats(self) -> &'static [Format] {
        match self {
            Self::Settings => &[Format::Usd],
            Self::Loot => &[Format::Utl],
            Self::Route => &[Format::Nav, Format::Af],
            Self::Meta => &[Format::Met, Format::Af],
        }
    }

    /// What follows `/vt` in the commands that load and save it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Settings => "settings",
            Self::Loot => "loot",
            Self::Route => "nav",
            Self::Meta => "meta",
        }
    }
}

/// A format has no way to say something.
#[derive(Debug, thiserror::Error)]
#[error("{} cannot be written as {format}", printable(what))]
pub struct Unwritable {
    pub(super) what: String,
    pub(super) format: Format,
}
