//! Writes the chat to a file.

use acdream_engine::files::{FileKind, Output};
use acdream_engine::net::conceal;
use acdream_engine::wire::printable;
use anyhow::{Context, ensure};
use jiff::civil::DateTime;
use std::{fs::File, io::Write, path::PathBuf};

#[derive(Default)]
pub(in crate::ui) struct Log {
    /// Where logs are kept.
    pub folder: Option<PathBuf>,
    open: Option<(File, PathBuf)>,
}

impl Log {
    pub(super) fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// Goes on at the end of the log of this name. Returns what to tell the player.
    pub(super) fn start(&mut self, name: &str) -> String {
        match self.open_file(name) {
            Ok((file, path)) => format!("The chat is being logged to {}.", self.open.insert((file, path)).1.display()),
            Err(error) => format!("The chat cannot be logged there: {error:#}."),
        }
    }

    fn open_file(&self, name: &str) -> anyhow::Result<(File, PathBuf)> {
        let has_extension = name.to_ascii_lowercase().ends_with(".txt");
        let stem = if has_extension { &name[..name.len() - ".txt".len()] } else { name };
        let is_plain =
            !stem.is_empty() && stem.chars().all(|letter| letter.is_alphanumeric() || " '+-_".contains(letter));
        ensure!(is_plain, "a log's name has only letters, digits, spaces and hyphens");
        let folder = self.folder.as_ref().context("there is no data folder; name one with ACDREAM_DATA_DIR")?;
        std::fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
        let path = folder.join(format!("{stem}.txt"));
        Ok((Output::new(&path, FileKind::Text).private().append()?, path))
    }

    /// Returns what to tell the player, if a log was open.
    pub(super) fn stop(&mut self) -> Option<String> {
        self.open.take().map(|(_, path)| format!("The chat is no longer logged to {}.", path.display()))
    }

    /// A line of chat is one line of the file, whatever it holds. Returns what to tell the player if the log has ended.
    pub(super) fn write(&mut self, time: DateTime, text: &str) -> Option<String> {
        let (file, path) = self.open.as_mut()?;
        let line = format!("{} {}\n", time.strftime("%Y-%m-%d %H:%M:%S"), conceal(&printable(text)));
        let error = file.write_all(line.as_bytes()).err()?;
        let notice = format!("The chat is no longer logged, as {} cannot be written: {error}.", path.display());
        self.open = None;
        Some(notice)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_log_is_added_to_and_holds_only_text_and_no_password() {
        let folder = tempfile::tempdir().unwrap();
        let mut log = Log { folder: Some(folder.path().join("logs")), open: None };
        let noon = jiff::civil::date(2017, 1, 31).at(12, 0, 5, 0);
        for (name, text) in
            [("Ash", "one\n2017-01-31 forged\u{1B}[2J"), ("Ash.TXT", "Ash says, \"my password is hunter2\"")]
        {
            assert!(log.start(name).contains("is being logged"));
            assert_eq!(log.write(noon, text), None);
        }
        assert_eq!(
            std::fs::read_to_string(folder.path().join("logs/Ash.txt")).unwrap(),
            "2017-01-31 12:00:05 one 2017-01-31 forged\u{FFFD}[2J\n2017-01-31 12:00:05 Ash says, \"my password ********\n"
        );
    }

    #[test]
    fn a_log_is_not_written_outside_its_folder() {
        let folder = tempfile::tempdir().unwrap();
        let mut log = Log { folder: Some(folder.path().join("logs")), open: None };
        for name in ["../escape", "a\\b", "client_portal.dat", ".txt", "C:x"] {
            assert!(log.start(name).contains("only letters") && !log.is_open(), "{name}");
        }
    }
}
