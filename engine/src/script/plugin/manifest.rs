//! `plugin.toml`: what a plugin is called, and what it asks for.

use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::{fmt, str::FromStr};
use unicode_normalization::UnicodeNormalization;

pub(super) const FILE_NAME: &str = "plugin.toml";
/// The other files of a plugin.
pub(super) const MAIN: &str = "main.lua";
pub(super) const TESTS: &str = "test.lua";
/// In bytes.
pub(super) const LARGEST: u64 = 16 << 10;
const FORMAT: i64 = 1;
/// In letters, of the name, the version and the author.
const LONGEST_NAME: usize = 60;
/// In letters, of the description and the homepage.
const LONGEST_DESCRIPTION: usize = 400;

/// Something that a plugin may do only if it asks, and the player agrees.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case", try_from = "String")]
pub enum Permission {
    /// Move, fight, speak and handle items for the character
    Act,
    /// Read and write files in a folder of its own
    Files,
}

/// A set of permissions.
pub type Permissions = BTreeSet<Permission>;

impl Permission {
    /// What it allows, in words for the player.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Act => "Move, fight, speak and handle items for you",
            Self::Files => "Read and write files in a folder of its own",
        }
    }
}

impl fmt::Display for Permission {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Act => "act",
            Self::Files => "files",
        })
    }
}

impl TryFrom<String> for Permission {
    type Error = &'static str;

    fn try_from(word: String) -> Result<Self, Self::Error> {
        clap::ValueEnum::from_str(word.trim(), true).map_err(|_| "a permission is \"act\" or \"files\"")
    }
}

/// What a plugin says of itself.
#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Manifest {
    format: i64,
    pub name: String,
    /// This and the rest may be empty.
    pub version: String,
    pub author: String,
    pub homepage: String,
    pub description: String,
    pub permissions: Permissions,
}

impl Manifest {
    /// For a plain script, or a plugin whose own cannot be read.
    pub(super) fn named(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}

/// An error begins with the file's name, and with the line if there is one to blame.
impl FromStr for Manifest {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let placed = |span: Option<std::ops::Range<usize>>, message: &str| match span {
            Some(span) => {
                let line = 1 + text.bytes().take(span.start).filter(|byte| *byte == b'\n').count();
                format!("{FILE_NAME}:{line}: {}", message.trim())
            }
            None => format!("{FILE_NAME}: {}", message.trim()),
        };
        let document = toml_edit::Document::parse(text).map_err(|error| placed(error.span(), error.message()))?;
        // A later format may have other fields, so its number is looked at first.
        match document.get("format").and_then(toml_edit::Item::as_integer) {
            Some(FORMAT) => {}
            Some(other) => {
                return Err(placed(None, &format!("it is in format {other}, and this release reads format {FORMAT}")));
            }
            None => return Err(placed(None, &format!("it lacks the line `format = {FORMAT}`, with no quotes"))),
        }
        let mut manifest: Self =
            toml_edit::de::from_str(text).map_err(|error| placed(error.span(), error.message()))?;
        for (field, value, longest) in [
            ("name", &mut manifest.name, LONGEST_NAME),
            ("version", &mut manifest.version, LONGEST_NAME),
            ("author", &mut manifest.author, LONGEST_NAME),
            ("homepage", &mut manifest.homepage, LONGEST_DESCRIPTION),
            ("description", &mut manifest.description, LONGEST_DESCRIPTION),
        ] {
            *value = crate::wire::printable(&value.split_whitespace().collect::<Vec<_>>().join(" ")).nfc().collect();
            if value.chars().count() > longest {
                return Err(placed(None, &format!("`{field}` is longer than {longest} letters")));
            }
        }
        if manifest.name.is_empty() {
            return Err(placed(None, "it lacks a line such as `name = \"My plugin\"`"));
        }
        Ok(manifest)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn a_manifest_is_read_as_people_type_it_and_a_mistake_is_named() {
        let manifest: Manifest =
            "format = 1\nname = ' Go  to '\npermissions = ['ACT ', 'files', 'act']".parse().unwrap();
        assert_eq!(manifest.name, "Go to");
        assert_eq!(manifest.permissions, [Permission::Act, Permission::Files].into());
        for (text, complaint) in [
            ("name = 'x'", "lacks the line `format = 1`"),
            ("format = 2\nwings = true", "format 2"),
            ("format = 1", "lacks a line such as `name"),
            ("format = 1\nname = x", "plugin.toml:2:"),
            ("format = 1\nname = 'x'\npermission = ['act']", "plugin.toml:3: unknown field `permission`"),
            ("format = 1\nname = 'x'\npermissions = ['fly']", "plugin.toml:3: a permission is"),
            (&format!("format = 1\nname = '{}'", "x".repeat(61)), "longer than 60"),
        ] {
            let error = text.parse::<Manifest>().unwrap_err();
            assert!(error.contains(complaint), "{error}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded(300))]

        #[test]
        fn any_text_gives_a_name_or_an_error_that_names_the_file(rest in "(name|permissions|[=\\[\\]\"' \né.]|act){0,14}") {
            match format!("format = 1\n{rest}").parse::<Manifest>() {
                Ok(manifest) => prop_assert!(!manifest.name.is_empty()),
                Err(error) => prop_assert!(error.starts_with(FILE_NAME)),
            }
        }
    }
}
