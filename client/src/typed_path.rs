//! Paths as players type them.

use std::path::{Path, PathBuf};

/// A field for a path takes this many characters.
pub(crate) const LONGEST_PATH: usize = 4096;

/// Reads a path as it is pasted or typed, which may be in quotes or begin with `~`.
pub(crate) fn parse(text: &str) -> Option<PathBuf> {
    let path = Path::new(text.trim().trim_matches('"'));
    std::path::absolute(acdream_engine::cli::expand_home(path.into())).ok()
}
