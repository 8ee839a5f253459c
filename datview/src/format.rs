//! The formats that records are exported in, and which types each can hold.

use crate::source::File;
use acdream_engine::dat::RecordKind;
use acdream_engine::files::FileKind;
use acdream_engine::viewer::Previewer;
use anyhow::Context;
use clap::ValueEnum;
use std::path::Path;

/// A file's extension, in lower case.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    Png,
    Glb,
    Wav,
    Mp3,
    Json,
    Bin,
}

impl Format {
    pub(crate) fn of_path(path: &Path) -> anyhow::Result<Self> {
        let format = Self::from_str(&extension(path), true).ok();
        format.context("the file must end in .png, .glb, .wav, .mp3, .json or .bin")
    }

    /// The format that shows a record best.
    pub(crate) fn usual_for(file: &File) -> Self {
        let preferred = match file.kind() {
            Some(RecordKind::EnvCell) => return Self::Glb,
            // Its picture could not be imported again.
            Some(RecordKind::PalSet) => return Self::Json,
            Some(_) => [Self::Png, Self::Glb, Self::Wav].into_iter().find(|format| format.can_hold(file)),
            None => return Self::Bin,
        };
        preferred.unwrap_or(Self::Json)
    }

    pub(crate) fn can_hold(self, file: &File) -> bool {
        use RecordKind::*;
        let Some(kind) = file.kind() else { return self == Self::Bin };
        let is_place = matches!(kind, EnvCell | LandBlock | LandBlockInfo);
        match self {
            Self::Png => is_place || Previewer::FLAT_KINDS.contains(&kind),
            Self::Glb => is_place || matches!(kind, GfxObj | Setup | Animation | MotionTable | Environment),
            Self::Wav | Self::Mp3 => kind == Wave,
            Self::Json | Self::Bin => true,
        }
    }

    pub(crate) fn extension(self) -> &'static str {
        ["png", "glb", "wav", "mp3", "json", "bin"][self as usize]
    }

    /// The kind of file that an export may replace.
    pub(crate) fn file_kind(self) -> FileKind {
        [FileKind::Png, FileKind::Glb, FileKind::Wav, FileKind::Mp3, FileKind::RecordJson, FileKind::Raw][self as usize]
    }
}
