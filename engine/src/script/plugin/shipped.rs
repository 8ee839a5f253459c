//! The plugins that come inside the programs, and the folders that new plugins begin as.

use super::manifest::{self, MAIN, TESTS};
use crate::files::{FileKind, Output};
use anyhow::{Context, ensure};
use std::path::Path;

/// The files of a plugin that is part of the program.
#[derive(Debug, PartialEq, Eq)]
pub struct Shipped {
    /// What its folder is called.
    pub id: &'static str,
    pub(super) manifest: &'static str,
    pub(super) main: &'static str,
    pub(super) tests: &'static str,
}

macro_rules! shipped {
    ($id:literal) => {
        Shipped {
            id: $id,
            manifest: include_str!(concat!("../../../plugins/", $id, "/plugin.toml")),
            main: include_str!(concat!("../../../plugins/", $id, "/main.lua")),
            tests: include_str!(concat!("../../../plugins/", $id, "/test.lua")),
        }
    };
}

impl Shipped {
    /// Those that every player has.
    pub const ALL: &[Self] = &[shipped!("tracker"), shipped!("items"), shipped!("goto"), shipped!("sets")];
    /// What `botctl plugin new` begins with.
    pub const TEMPLATE: &Self = &shipped!("template");

    /// One of [`Self::ALL`].
    pub fn find(id: &str) -> Option<&'static Self> {
        Self::ALL.iter().find(|shipped| shipped.id.eq_ignore_ascii_case(id))
    }

    /// Writes a copy into a new folder, and names it after that folder.
    pub fn copy_to(&self, folder: &Path, definitions: &str) -> anyhow::Result<()> {
        let name = folder.file_name().context("a plugin's folder needs a name")?.to_string_lossy();
        let mut document: toml_edit::DocumentMut = self.manifest.parse()?;
        document["name"] = toml_edit::value(&*name);
        let text = document.to_string();
        text.parse::<manifest::Manifest>().map_err(anyhow::Error::msg)?;
        ensure!(!folder.exists(), "{} exists already", folder.display());
        std::fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        let files =
            [(MAIN, self.main), (TESTS, self.tests), ("botctl.d.lua", definitions), (manifest::FILE_NAME, &text)];
        for (name, contents) in files {
            Output::new(folder.join(name), FileKind::Text).write(contents.as_bytes())?;
        }
        Ok(())
    }
}
