//! Whether anything but the player may act for a character, which the player decides for each server apart.

use crate::driver::ServerAddress;
use crate::files::JsonFile;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

const FILE_NAME: &str = "acting.json";
const FORMAT: u32 = 1;
const NOT_ON_THIS_SERVER: &str = "acting has not been allowed on this server";

#[derive(Default, Serialize, Deserialize)]
struct Allowed {
    servers: BTreeSet<ServerAddress>,
}

/// The player's leave for plugins, scripts and macros to act on one server. Many servers forbid that, so none has it
/// at first. It is a handle: a change is seen at once through all its clones, on any thread.
#[derive(Debug, Clone)]
pub struct ActingAllowance {
    server: Option<ServerAddress>,
    file: Option<JsonFile>,
    is_allowed: Arc<AtomicBool>,
}

impl ActingAllowance {
    /// For our own sandbox, where acting harms nobody.
    pub fn sandbox() -> Self {
        Self { server: None, file: None, is_allowed: Arc::new(true.into()) }
    }

    /// Reads what the player has decided from the data folder. A file that cannot be read allows nothing.
    pub fn open(server: ServerAddress, data_folder: Option<&Path>) -> Self {
        let file = data_folder.map(|folder| JsonFile { path: folder.join(FILE_NAME), version: FORMAT });
        let allowed: Allowed = file.as_ref().map_or(Ok(Allowed::default()), JsonFile::read).unwrap_or_else(|error| {
            tracing::warn!("{error:#}");
            Allowed::default()
        });
        Self { is_allowed: Arc::new(allowed.servers.contains(&server).into()), server: Some(server), file }
    }

    /// `None` for the sandbox.
    pub fn server(&self) -> Option<&ServerAddress> {
        self.server.as_ref()
    }

    /// Ask before each action, as the player can change it at any time.
    pub fn is_allowed(&self) -> bool {
        self.is_allowed.load(Ordering::Relaxed)
    }

    /// As [`Self::is_allowed`], with the reason if it is not.
    pub(super) fn check(&self) -> Result<(), &'static str> {
        if self.is_allowed() { Ok(()) } else { Err(NOT_ON_THIS_SERVER) }
    }

    /// Allows acting until the program ends, and saves nothing.
    pub fn allow_for_this_run(&self) {
        self.is_allowed.store(true, Ordering::Relaxed);
    }

    /// Allows or forbids acting from now on. It takes effect even if it cannot be saved.
    pub fn set(&self, is_allowed: bool) -> anyhow::Result<()> {
        self.is_allowed.store(is_allowed, Ordering::Relaxed);
        let (Some(file), Some(server)) = (&self.file, &self.server) else { return Ok(()) };
        file.update(|allowed: &mut Allowed| {
            if is_allowed {
                allowed.servers.insert(server.clone());
            } else {
                allowed.servers.remove(server);
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_server_is_allowed_apart_and_a_file_of_a_later_format_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let open = |server: &str| ActingAllowance::open(server.parse().unwrap(), Some(folder.path()));
        assert!(!open("one.invalid:9000").is_allowed());
        open("one.invalid:9000").set(true).unwrap();
        assert!(open("one.invalid").is_allowed());
        assert!(!open("one.invalid:9010").is_allowed() && !open("two.invalid:9000").is_allowed());

        let later = r#"{"version": 2, "servers": ["one.invalid:9000"]}"#;
        let path = folder.path().join(FILE_NAME);
        std::fs::write(&path, later).unwrap();
        assert!(!open("one.invalid").is_allowed());
        assert!(format!("{:#}", open("two.invalid").set(true).unwrap_err()).contains("format 2"));
        assert_eq!(std::fs::read_to_string(path).unwrap(), later);
    }
}
