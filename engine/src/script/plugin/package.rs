//! One plugin or plain script, as it was found.

use super::manifest::{self, MAIN, Manifest, TESTS};
use super::shipped::Shipped;
use crate::files::read_text;
use crate::script::{Script, ScriptError};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

/// So many of a plugin's files and folders are watched.
const MOST_WATCHED: usize = 256;

/// Where a plugin's or a script's files are.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Origin {
    Shipped(&'static Shipped),
    /// Its path is absolute.
    Folder(PathBuf),
    /// A plain script, which has no manifest.
    Script(PathBuf),
}

impl Origin {
    /// What the player's choices are kept under. Another folder of the same name does not inherit them.
    pub(super) fn key(&self) -> String {
        match self {
            Self::Shipped(shipped) => shipped.id.into(),
            Self::Folder(path) | Self::Script(path) => path.display().to_string(),
        }
    }

    /// A plugin and its tests have the same stores.
    pub(super) fn store_name(&self) -> std::sync::Arc<str> {
        format!("plugin-{}", self.id()).into()
    }

    /// The name of its folder or file.
    pub(super) fn id(&self) -> String {
        match self {
            Self::Shipped(shipped) => shipped.id.into(),
            Self::Folder(path) | Self::Script(path) => path.file_name().unwrap_or_default().to_string_lossy().into(),
        }
    }

    /// A number that changes when any of a plugin's Lua, or its manifest, is saved.
    pub(super) fn stamp(&self) -> u64 {
        let Self::Folder(root) = self else { return 0 };
        let mut stamp = 0_u64;
        let mut folders = vec![root.clone()];
        let mut left = MOST_WATCHED;
        while let Some(folder) = folders.pop() {
            for entry in std::fs::read_dir(folder).into_iter().flatten().flatten().take(left) {
                left -= 1;
                let path = entry.path();
                // Editors and version control keep their own files under names that begin with a dot.
                if entry.file_name().as_encoded_bytes().starts_with(b".") {
                    continue;
                }
                let Ok(metadata) = path.metadata() else { continue };
                if metadata.is_dir() {
                    folders.push(path);
                } else if has_extension(&path, "lua") || has_extension(&path, "toml") {
                    let mut hasher = DefaultHasher::new();
                    (path, metadata.len(), metadata.modified().ok()).hash(&mut hasher);
                    stamp = stamp.wrapping_add(hasher.finish());
                }
            }
        }
        stamp
    }

    pub(super) fn manifest(&self) -> Result<Manifest, String> {
        match self {
            Self::Shipped(shipped) => shipped.manifest.parse(),
            Self::Script(_) => Ok(Manifest::named(&self.id())),
            Self::Folder(folder) => {
                let path = file_in(folder, manifest::FILE_NAME);
                let text = read_text(&path, manifest::LARGEST);
                text.map_err(|cause| format!("cannot read {}: {cause}", path.display()))?.parse()
            }
        }
    }

    /// Reads and compiles what is to run, as it is now.
    pub(super) fn main(&self) -> Result<Script, ScriptError> {
        match self {
            Self::Shipped(shipped) => Script::new(&format!("{}/{MAIN}", shipped.id), shipped.main),
            Self::Folder(folder) => Script::open(&file_in(folder, MAIN)),
            Self::Script(path) => Script::open(path),
        }
    }

    pub(super) fn tests(&self) -> Result<Script, ScriptError> {
        match self {
            Self::Shipped(shipped) => Script::new(&format!("{}/{TESTS}", shipped.id), shipped.tests),
            Self::Folder(path) | Self::Script(path) => Script::open(&file_in(path, TESTS)),
        }
    }
}

pub(super) fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// A plugin that was written on Windows may have its files' names in any letter case.
pub(super) fn file_in(folder: &Path, name: &str) -> PathBuf {
    let exact = folder.join(name);
    if exact.exists() {
        return exact;
    }
    let mut entries = std::fs::read_dir(folder).into_iter().flatten().flatten().take(MOST_WATCHED);
    entries.find(|entry| entry.file_name().eq_ignore_ascii_case(name)).map_or(exact, |entry| entry.path())
}

/// A plugin or a script. When its files change, a new one takes its place.
#[derive(Debug)]
pub(super) struct Package {
    pub origin: Origin,
    pub id: String,
    pub key: String,
    pub manifest: Manifest,
    /// Why its manifest cannot be read.
    pub fault: Option<String>,
    pub stamp: u64,
}

impl Package {
    pub(super) fn read(origin: Origin, stamp: u64) -> Self {
        let id = origin.id();
        let manifest = origin.manifest();
        let fault = manifest.as_ref().err().cloned();
        let manifest = manifest.unwrap_or_else(|_| Manifest::named(&id));
        Self { key: origin.key(), origin, id, manifest, fault, stamp }
    }

    pub(super) fn is_script(&self) -> bool {
        matches!(self.origin, Origin::Script(_))
    }
}
