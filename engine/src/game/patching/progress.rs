//! How far a download has come.

use crate::text::counted;
use std::fmt;

const BYTES_IN_A_KILOBYTE: u64 = 1000;

/// What a player is waiting for the server to send.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PatchProgress {
    /// The patches that come before the list of characters. Bytes are counted as they are sent.
    Patches { files: usize, total_files: usize, bytes: u64, total_bytes: u64 },
    /// The land around the player. The total grows as the first files tell of others.
    Land { files: usize, total_files: usize },
}

impl PatchProgress {
    /// From 0 to 1. It goes by files, since ACE sends so many a minute whatever their size.
    pub fn fraction(self) -> f32 {
        let (Self::Patches { files, total_files, .. } | Self::Land { files, total_files }) = self;
        files as f32 / total_files.max(1) as f32
    }
}

/// Such as "3 of 40 files, 120 of 2300 kB".
impl fmt::Display for PatchProgress {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Patches { files, total_files, .. } | Self::Land { files, total_files }) = *self;
        write!(formatter, "{files} of {}", counted(total_files, "file"))?;
        if let Self::Patches { bytes, total_bytes, .. } = *self {
            let kilobytes = |bytes: u64| bytes.div_ceil(BYTES_IN_A_KILOBYTE);
            write!(formatter, ", {} of {} kB", kilobytes(bytes), kilobytes(total_bytes))?;
        }
        Ok(())
    }
}
