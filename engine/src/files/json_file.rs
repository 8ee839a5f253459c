//! A small file of JSON that has a version, and that several programs may change at once.

use super::{FileKind, FileLock, Output, read_text};
use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::path::PathBuf;

const LARGEST: u64 = 1 << 20;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    contents: T,
}

/// A file that cannot be read is never replaced, so that nothing in it is lost.
#[derive(Debug, Clone)]
pub struct JsonFile {
    pub path: PathBuf,
    /// The only version of the format that can be read.
    pub version: u32,
}

impl JsonFile {
    /// A file that is missing gives the default.
    pub fn read<T: DeserializeOwned + Default>(&self) -> anyhow::Result<T> {
        let read = || {
            if !self.path.try_exists()? {
                return Ok(T::default());
            }
            let text = read_text(&self.path, LARGEST)?;
            let Versioned::<serde_json::Map<_, _>> { version, contents } = serde_json::from_str(&text)?;
            ensure!(version == self.version, "it is in format {version}, and this release reads {}", self.version);
            Ok(serde_json::from_value(contents.into())?)
        };
        read().with_context(|| format!("cannot read {}", self.path.display()))
    }

    /// Makes a change to what the file holds now, which another program may have written.
    pub fn update<T: Serialize + DeserializeOwned + Default>(&self, change: impl FnOnce(&mut T)) -> anyhow::Result<()> {
        let _lock = FileLock::acquire(&self.path).with_context(|| format!("cannot lock {}", self.path.display()))?;
        let mut contents = self.read()?;
        change(&mut contents);
        let text = serde_json::to_string_pretty(&Versioned { version: self.version, contents })? + "\n";
        Ok(Output::new(&self.path, FileKind::Json).private().write(text.as_bytes())?)
    }
}
