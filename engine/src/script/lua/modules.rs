//! Finds the files that a script may `require` with no grant: the Lua files in and under its own folder.

use super::source::read_source;
use std::path::{Path, PathBuf};

/// Gives a module's path and its source. `lib.util` is `lib/util.lua` or `lib/util/init.lua`.
pub(super) fn read_module(folder: &Path, name: &str) -> Result<(String, String), String> {
    let parts: Vec<&str> = name.split(['.', '/']).collect();
    let is_plain = |part: &&str| {
        !part.is_empty() && part.chars().all(|sign| sign.is_alphanumeric() || matches!(sign, '_' | '-' | ' '))
    };
    if !parts.iter().all(is_plain) {
        return Err(format!("{name:?} is no name of a file beside the script, such as \"util\" or \"lib.util\""));
    }
    let stem = folder.join(parts.iter().collect::<PathBuf>());
    let paths = [stem.with_extension("lua"), stem.join("init.lua")];
    let Some(path) = paths.iter().find(|path| path.is_file()) else {
        return Err(format!("module {name:?} not found: there is no {}", paths[0].display()));
    };
    let unreadable = |cause: &dyn std::error::Error| format!("cannot read {}: {cause}", path.display());
    let real = |path: &Path| path.canonicalize().map_err(|cause| unreadable(&cause));
    if !real(path)?.starts_with(real(folder)?) {
        return Err(format!("{} leads out of the script's folder, which needs --allow-files", path.display()));
    }
    let source = read_source(path).map_err(|cause| unreadable(&cause))?;
    Ok((path.display().to_string(), source))
}
