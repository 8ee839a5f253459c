//! Reads the files that a command is given.

use acdream_engine::files::TextError;
use std::io::{self, Read};
use std::path::Path;

/// Opens a file, or standard input if the path is `-`.
pub(crate) fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == "-" { Box::new(io::stdin()) } else { Box::new(std::fs::File::open(path)?) })
}

/// All of such a file, which may have at most `largest` bytes.
pub(crate) fn read(path: &Path, largest: u64) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open(path)?.take(largest + 1).read_to_end(&mut bytes)?;
    anyhow::ensure!(bytes.len() as u64 <= largest, TextError::TooLarge(largest));
    Ok(bytes)
}

/// The context of an error in reading.
pub(crate) fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}
