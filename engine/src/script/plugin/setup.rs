//! What a program has found of plugins, and what its player has allowed them.

use super::consent::Consent;
use super::package::Package;
use super::{Library, Origin, Permission, Permissions};
use crate::script::ActingAllowance;
use std::path::{Path, PathBuf};

/// Where the player puts plugins and scripts.
pub fn plugin_folder(data_folder: &Path) -> PathBuf {
    data_folder.join("plugins")
}

/// It is a handle, which outlasts connections and is shared by all the bots of a swarm.
#[derive(Clone)]
pub struct Plugins {
    pub library: Library,
    pub acting: ActingAllowance,
    /// What every plugin is allowed if it asks, beside what the player has allowed it before.
    pub allowed_to_all: Permissions,
    pub(super) consent: Consent,
    /// It has a folder for each plugin that keeps files.
    pub(super) files_folder: Option<PathBuf>,
}

impl Plugins {
    /// Only those that are named. They start at once. With no data folder, nothing is remembered.
    pub fn only(named: Vec<Origin>, acting: ActingAllowance, data_folder: Option<&Path>) -> Self {
        Self::of(Library::of(named), acting, data_folder)
    }

    /// As [`Self::only`], and also the player's own and the shipped ones, which start if they have been switched on.
    pub fn all(named: Vec<Origin>, acting: ActingAllowance, data_folder: Option<&Path>) -> Self {
        Self::of(Library::with_all(named, data_folder.map(plugin_folder)), acting, data_folder)
    }

    fn of(library: Library, acting: ActingAllowance, data_folder: Option<&Path>) -> Self {
        Self {
            library,
            acting,
            allowed_to_all: Permissions::new(),
            consent: Consent::open(data_folder),
            files_folder: data_folder.map(|folder| folder.join("plugin-files")),
        }
    }

    /// Leaves out all that the player has allowed before.
    pub fn forget_consent(&mut self) {
        self.consent = Consent::default();
    }

    /// Each permission that a plugin asks for and has not been given, with that plugin's name.
    pub fn lacking(&self) -> Vec<(String, Permission)> {
        let mut lacking = Vec::new();
        for package in self.library.catalogue().iter() {
            let missing = &package.manifest.permissions - &self.allowed(package);
            lacking.extend(missing.into_iter().map(|permission| (package.manifest.name.clone(), permission)));
        }
        lacking
    }

    /// What a plugin both asks for and has been allowed.
    pub(super) fn allowed(&self, package: &Package) -> Permissions {
        let allowed = &self.consent.choice(&package.key).allowed | &self.allowed_to_all;
        &allowed & &package.manifest.permissions
    }
}
