//! Which plugins the player has switched on, and what each has been allowed.

use super::manifest::Permissions;
use crate::files::JsonFile;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

const FILE_NAME: &str = "plugins.json";
const FORMAT: u32 = 1;

/// What the player has decided about one plugin. A permission that is in neither set has not been asked about.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Choice {
    pub on: bool,
    pub allowed: Permissions,
    pub refused: Permissions,
}

#[derive(Default, Serialize, Deserialize)]
struct Choices {
    plugins: BTreeMap<String, Choice>,
}

/// It is a handle, and outlasts a connection.
#[derive(Clone, Default)]
pub(super) struct Consent {
    file: Option<JsonFile>,
    choices: Arc<Mutex<Choices>>,
}

impl Consent {
    /// A file that cannot be read allows nothing.
    pub(super) fn open(data_folder: Option<&Path>) -> Self {
        let file = data_folder.map(|folder| JsonFile { path: folder.join(FILE_NAME), version: FORMAT });
        let choices = file.as_ref().map_or(Ok(Choices::default()), JsonFile::read).unwrap_or_else(|error| {
            tracing::warn!("{error:#}");
            Choices::default()
        });
        Self { file, choices: Arc::new(Mutex::new(choices)) }
    }

    pub(super) fn choice(&self, key: &str) -> Choice {
        self.choices.lock().unwrap_or_else(PoisonError::into_inner).plugins.get(key).cloned().unwrap_or_default()
    }

    /// The change takes effect even if it cannot be saved.
    pub(super) fn change(&self, key: &str, change: impl Fn(&mut Choice)) -> anyhow::Result<()> {
        let before = self.choice(key);
        let apply = |choices: &mut Choices| change(choices.plugins.entry(key.into()).or_default());
        apply(&mut self.choices.lock().unwrap_or_else(PoisonError::into_inner));
        self.file.as_ref().filter(|_| self.choice(key) != before).map_or(Ok(()), |file| file.update(apply))
    }
}
