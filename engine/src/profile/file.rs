//! Opens any of VirindiTank's files, and writes it in any format that can hold it.

use super::format::{Format, ProfileKind, Unwritable};
use super::loot::UTL_HEADER;
use super::meta::{AfFile, RULES_TABLE, read_af, route_to_af};
use super::{LARGEST_FILE, LootProfile, MacroSettings, Meta, ProfileError};
use crate::files::{FileKind, Output, WriteError, read_text};
use crate::nav::{ROUTE_HEADER, Route};
use std::path::Path;

/// A header comes within this many lines that are not blank, even after a title.
const HEADER_LINES: usize = 12;

/// Settings and the oldest loot profiles have no header to be told by.
fn format_of_text(text: &str) -> Option<Format> {
    let of_line = |line: &str| {
        let headers = [(UTL_HEADER, Format::Utl), (RULES_TABLE, Format::Met), (ROUTE_HEADER, Format::Nav)];
        let by_header = headers.into_iter().find(|(header, _)| line.eq_ignore_ascii_case(header));
        let is_af = ["~~", "STATE:", "NAV:"].iter().any(|start| line.starts_with(start));
        by_header.map(|(_, format)| format).or(is_af.then_some(Format::Af))
    };
    text.lines().map(str::trim).filter(|line| !line.is_empty()).take(HEADER_LINES).find_map(of_line)
}

/// Why a profile was not saved. Whatever was in its place is as it was.
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("its name must end with .utl, .met, .af, .nav or .usd, which says how to write it")]
    NoFormat,
    #[error("the file of that name holds {0}; delete it first, if you want it gone")]
    OtherKind(&'static str),
    #[error(transparent)]
    Unwritable(#[from] Unwritable),
    #[error(transparent)]
    Write(#[from] WriteError),
}

/// What one file holds.
#[derive(Debug, Clone, PartialEq)]
pub enum Profile {
    Loot(LootProfile),
    Meta(Meta),
    Route(Route),
    Settings(Box<MacroSettings>),
}

impl Profile {
    /// Reads a file by its header, or else by its name.
    pub fn open(path: &Path) -> Result<Self, ProfileError> {
        let text = read_text(path, LARGEST_FILE)?;
        match format_of_text(&text).or(Format::of_path(path)).ok_or(ProfileError::NoFormat)? {
            Format::Af => read_af(&text, path.parent()).map(Self::of_af),
            format => Self::from_text(&text, format),
        }
    }

    /// Reads text that has LF after each line, as [`crate::files::decode_text`] gives it.
    pub fn from_text(text: &str, format: Format) -> Result<Self, ProfileError> {
        Ok(match format {
            Format::Utl => Self::Loot(LootProfile::from_text(text)?),
            Format::Met => Self::Meta(Meta::from_met(text)?),
            Format::Af => Self::of_af(read_af(text, None)?),
            Format::Nav => Self::Route(Route::from_text(text, 1)?),
            Format::Usd => Self::Settings(Box::new(MacroSettings::from_text(text)?)),
        })
    }

    fn of_af(file: AfFile) -> Self {
        match file {
            AfFile::Meta(meta) => Self::Meta(meta),
            AfFile::Route(route) => Self::Route(route),
        }
    }

    /// The contents of its file, with CRLF.
    pub fn to_text(&self, format: Format) -> Result<String, Unwritable> {
        match (self, format) {
            (Self::Loot(profile), Format::Utl) => Ok(profile.to_text()),
            (Self::Meta(meta), Format::Met) => Ok(meta.to_met()),
            (Self::Meta(meta), Format::Af) => meta.to_af(),
            (Self::Route(route), Format::Nav) => Ok(route.to_text()),
            (Self::Route(route), Format::Af) => Ok(route_to_af(route)),
            (Self::Settings(settings), Format::Usd) => Ok(settings.to_text()),
            _ => Err(Unwritable { what: self.noun().into(), format }),
        }
    }

    /// Writes it whole or not at all, in the format that the name says, and never over one of `inputs`.
    pub fn save(&self, path: &Path, inputs: &[&Path]) -> Result<(), SaveError> {
        let text = self.to_text(Format::of_path(path).ok_or(SaveError::NoFormat)?)?;
        // An .af can hold a meta or a route.
        if let Some(earlier) =
            path.is_file().then(|| Self::open(path).ok()).flatten().filter(|earlier| earlier.kind() != self.kind())
        {
            return Err(SaveError::OtherKind(earlier.noun()));
        }
        Ok(Output::new(path, FileKind::Text).apart_from(inputs).write(text.as_bytes())?)
    }

    pub fn kind(&self) -> ProfileKind {
        match self {
            Self::Loot(_) => ProfileKind::Loot,
            Self::Meta(_) => ProfileKind::Meta,
            Self::Route(_) => ProfileKind::Route,
            Self::Settings(_) => ProfileKind::Settings,
        }
    }

    /// Such as "a loot profile".
    pub fn noun(&self) -> &'static str {
        match self {
            Self::Loot(_) => "a loot profile",
            Self::Meta(_) => "a meta",
            Self::Route(_) => "a route",
            Self::Settings(_) => "a file of settings",
        }
    }

    /// The rules at its top level, disabled ones too. Those of a route are its nodes, and those of settings are the
    /// monster rules.
    pub fn rule_count(&self) -> usize {
        match self {
            Self::Loot(profile) => profile.rules().len(),
            Self::Meta(meta) => meta.rules.len(),
            Self::Route(route) => route.nodes.len(),
            Self::Settings(settings) => settings.tables.monsters.len(),
        }
    }

    /// What is probably wrong with it, though it loads. Each is a sentence.
    pub fn mistakes(&self) -> Vec<String> {
        match self {
            Self::Loot(profile) => profile.mistakes(),
            Self::Meta(meta) => meta.mistakes(),
            Self::Route(route) if route.is_empty() => vec!["it has no node, and follows nobody".into()],
            Self::Route(_) => Vec::new(),
            Self::Settings(settings) => settings.mistakes(),
        }
    }

    fn is_not(&self, wanted: &'static str) -> ProfileError {
        ProfileError::OtherKind { found: self.noun(), wanted }
    }
}

impl LootProfile {
    /// Reads a `.utl` file.
    pub fn open(path: &Path) -> Result<Self, ProfileError> {
        match Profile::open(path)? {
            Profile::Loot(profile) => Ok(profile),
            other => Err(other.is_not("a loot profile")),
        }
    }
}

impl Meta {
    /// Reads a `.met` or an `.af` file.
    pub fn open(path: &Path) -> Result<Self, ProfileError> {
        match Profile::open(path)? {
            Profile::Meta(meta) => Ok(meta),
            other => Err(other.is_not("a meta")),
        }
    }
}

/// Reads a route from an `.af` file, or as [`Route::open`] does from any other.
pub fn open_route(path: &Path) -> Result<Route, ProfileError> {
    if Format::of_path(path) != Some(Format::Af) {
        return Ok(Route::open(path)?);
    }
    match Profile::open(path)? {
        Profile::Route(route) => Ok(route),
        other => Err(other.is_not("a route")),
    }
}
