//! Lets several programs take turns at changing one file.

use super::{FileKind, Output};
use std::{fs::File, io, path::Path};

/// The turn to read a file, change it and write it back. It lasts until this is dropped, or the program ends.
///
/// Writing replaces a file, so the lock is on another beside it, whose name ends in `.lock`.
#[must_use = "the lock is released when this is dropped"]
pub struct FileLock {
    _file: File,
}

impl FileLock {
    /// Waits until no one else holds the lock of `path`. The folder is made if it is missing.
    pub fn acquire(path: &Path) -> io::Result<Self> {
        if let Some(folder) = path.parent() {
            std::fs::create_dir_all(folder)?;
        }
        let output = Output::new(path.with_extension("lock"), FileKind::Text).private();
        let file = output.append().map_err(io::Error::other)?;
        file.lock()?;
        Ok(Self { _file: file })
    }
}
