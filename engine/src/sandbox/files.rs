//! The sandbox's dats, in memory or on disk.

use super::{cache::Cache, content};
use crate::dat::{Archive, DatError, DatKind, Dats};
use crate::files::{self, FileKind, Output};
use std::io;
use std::path::{Path, PathBuf};

/// Why the dats could not be saved.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    #[error("{} is not one of the sandbox's dats, so nothing was written; choose another folder", .0.display())]
    NotOurs(PathBuf),
    #[error("cannot write {}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error(transparent)]
    File(#[from] files::WriteError),
}

/// The bytes of the portal, cell and language dats.
pub struct SandboxFiles(Vec<(DatKind, Vec<u8>)>);

/// The dats in a folder or, with none, the usual sandbox world.
pub fn dats_or(folder: Option<&Path>) -> Result<Dats, DatError> {
    folder.map_or_else(|| SandboxFiles::usual().into_dats(), Dats::open)
}

pub(super) fn is_ours(archive: &Archive) -> bool {
    archive.header().version_guid == FileKind::OUR_MARK
}

impl SandboxFiles {
    /// The seed of the world that is played in when no dats are named.
    pub const USUAL_SEED: u32 = 1;

    /// The usual world, from the user's cache if this build has generated it before.
    pub fn usual() -> Self {
        let generate = || content::generate(Self::USUAL_SEED, content::Density::Usual);
        Self(Cache::of_user().map_or_else(generate, |cache| cache.read_or(generate)))
    }

    /// The seed shapes the land around the town.
    pub fn generate(seed: u32) -> Self {
        Self(content::generate(seed, content::Density::Usual))
    }

    /// The usual world, and far from it a town and a dungeon of retail's size and variety. They take 150 MB.
    pub fn stress() -> Self {
        Self(content::generate(Self::USUAL_SEED, content::Density::Stress))
    }

    /// Opens them where they are, in memory.
    pub fn into_dats(self) -> Result<Dats, DatError> {
        let archives =
            self.0.into_iter().map(|(dat, bytes)| Ok((dat, Archive::new(format!("the sandbox's {dat} dat"), bytes)?)));
        Dats::from_archives("the sandbox".into(), archives.collect::<Result<_, DatError>>()?)
    }

    /// Writes each file whole or not at all, and none into a folder that holds anyone else's dats.
    pub fn write_to(&self, folder: &Path) -> Result<Vec<PathBuf>, WriteError> {
        let failed = |path: &Path| {
            let path = path.to_owned();
            move |cause| WriteError::Io { path, cause }
        };
        std::fs::create_dir_all(folder).map_err(failed(folder))?;
        let mut existing = Vec::new();
        for file in std::fs::read_dir(folder).map_err(failed(folder))?.flatten() {
            let Some(dat) = DatKind::ALL.into_iter().find(|dat| file.file_name().eq_ignore_ascii_case(dat.file_name()))
            else {
                continue;
            };
            if !Archive::open(&file.path()).is_ok_and(|archive| is_ours(&archive)) {
                return Err(WriteError::NotOurs(file.path()));
            }
            existing.push((dat, file.path()));
        }
        let write = |(dat, bytes): &(DatKind, Vec<u8>)| {
            let known = existing.iter().find(|(other, _)| other == dat);
            let path = known.map_or_else(|| folder.join(dat.file_name()), |(_, path)| path.clone());
            Output::new(&path, FileKind::OurDat).write(bytes)?;
            Ok(path)
        };
        self.0.iter().map(write).collect()
    }
}
