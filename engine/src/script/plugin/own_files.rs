//! The folder in which a plugin that has the permission may keep files.
//!
//! It reaches nothing else, since wider access would let it read a password or allow itself more.

use crate::files::{FileKind, Output, read_text};
use anyhow::{Context, ensure};
use std::io::Write;
use std::path::PathBuf;

const LARGEST_FILE: u64 = 16 << 20;
const MOST_FILES: usize = 100;
const LONGEST_NAME: usize = 100;
/// Windows takes these for devices, whatever their extension.
const DEVICES: [&str; 4] = ["con", "prn", "aux", "nul"];

pub(super) struct OwnFiles {
    pub folder: PathBuf,
}

fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_lowercase();
    let is_port =
        stem.len() == 4 && ["com", "lpt"].contains(&stem.trim_end_matches(|sign: char| sign.is_ascii_digit()));
    is_port || DEVICES.contains(&stem.as_str())
}

impl OwnFiles {
    fn path(&self, name: &str) -> anyhow::Result<PathBuf> {
        let is_plain = name.chars().all(|sign| sign.is_alphanumeric() || " -_.'+()".contains(sign));
        ensure!(
            is_plain && !name.starts_with('.') && (1..=LONGEST_NAME).contains(&name.len()) && !is_device(name),
            "a file needs a plain name such as loot.csv, with no folder"
        );
        Ok(self.folder.join(name))
    }

    pub(super) fn names(&self) -> Vec<String> {
        let entries = std::fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        let mut names: Vec<String> = names.filter(|name| !name.starts_with('.')).take(MOST_FILES).collect();
        names.sort();
        names
    }

    pub(super) fn read(&self, name: &str) -> anyhow::Result<String> {
        read_text(&self.path(name)?, LARGEST_FILE).with_context(|| format!("cannot read {name}"))
    }

    /// Gives the file's path.
    pub(super) fn write(&self, name: &str, text: &str, is_appending: bool) -> anyhow::Result<PathBuf> {
        let path = self.path(name)?;
        let length = path.metadata().ok().map(|metadata| metadata.len());
        ensure!(length.is_some() || self.names().len() < MOST_FILES, "a plugin may have {MOST_FILES} files");
        let kept = length.filter(|_| is_appending).unwrap_or(0);
        ensure!(kept + text.len() as u64 <= LARGEST_FILE, "a file may have {} MiB", LARGEST_FILE >> 20);
        std::fs::create_dir_all(&self.folder).with_context(|| format!("cannot make {}", self.folder.display()))?;
        let output = Output::new(&path, FileKind::Text);
        if is_appending {
            output.append()?.write_all(text.as_bytes()).with_context(|| format!("cannot write {name}"))?;
        } else {
            output.write(text.as_bytes())?;
        }
        Ok(path)
    }
}
