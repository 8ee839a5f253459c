//! What a program learns from its environment variables and the user's folders.

use std::path::PathBuf;

/// The folder that `--dats` named, or else `ACDREAM_DAT_DIR`.
pub fn dat_folder(named: Option<PathBuf>) -> Option<PathBuf> {
    named
        .or_else(|| std::env::var_os("ACDREAM_DAT_DIR").filter(|folder| !folder.is_empty()).map(PathBuf::from))
        .map(expand_home)
}

/// Where we keep what we have fetched or made for the user: `ACDREAM_DATA_DIR`, or else under the user's data folder.
pub fn data_folder() -> Option<PathBuf> {
    let named = std::env::var_os("ACDREAM_DATA_DIR").filter(|folder| !folder.is_empty());
    named.map(|folder| expand_home(folder.into())).or_else(|| Some(dirs::data_local_dir()?.join("acdream")))
}

/// Puts the home folder in place of a leading `~`, for a path that no shell has read.
pub fn expand_home(path: PathBuf) -> PathBuf {
    let from_home = path.strip_prefix("~").ok().and_then(|rest| Some(dirs::home_dir()?.join(rest)));
    from_home.unwrap_or(path)
}

/// A variable's value. One that is set to nothing counts as not set.
pub(crate) fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

/// Whether a variable is set to exactly 1.
pub fn is_on(name: &str) -> bool {
    variable(name).is_some_and(|value| value == "1")
}
