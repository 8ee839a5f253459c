//! Finding the player's dats, and checking a folder that has been named.

use acdream_engine::dat::{DatKind, Dats};
use acdream_engine::land::Assets;
use std::path::{Path, PathBuf};

/// The folders where the game's installer puts the dats, under a Windows drive.
const INSTALLED: [&str; 3] =
    ["Turbine/Asheron's Call", "Program Files (x86)/Turbine/Asheron's Call", "Program Files/Turbine/Asheron's Call"];
/// The drives of Wine and of Lutris, under the home folder.
const WINE_DRIVES: [&str; 2] = [".wine/drive_c", "Games/asherons-call/drive_c"];

/// A folder whose dats can be opened.
pub(super) struct DatFolder {
    pub path: PathBuf,
    /// A sentence that lists the dats that were found.
    pub summary: String,
}

/// Looks in the working folder, beside the program, and where the game is usually installed.
pub(crate) fn find() -> Option<PathBuf> {
    let beside = std::env::current_exe().ok().and_then(|program| Some(program.parent()?.to_owned()));
    let wine = dirs::home_dir().into_iter().flat_map(|home| WINE_DRIVES.map(|drive| home.join(drive)));
    let drives = cfg!(windows).then(|| PathBuf::from("C:\\")).into_iter().chain(wine);
    let installed = drives.flat_map(|drive| INSTALLED.map(|folder| drive.join(folder)));
    std::env::current_dir().into_iter().chain(beside).chain(installed).find(|folder| check(folder).is_ok())
}

/// Opens the dats in a folder. `path` may also name one of the folder's files.
pub(super) fn check(path: &Path) -> anyhow::Result<DatFolder> {
    let folder = path.parent().filter(|_| path.is_file()).unwrap_or(path);
    let assets = Assets::new(Dats::open(folder)?)?;
    let names: Vec<&str> = assets.dats().archives().map(|(dat, _)| DatKind::file_name(dat)).collect();
    Ok(DatFolder { path: folder.into(), summary: format!("Found {}.", names.join(", ")) })
}
