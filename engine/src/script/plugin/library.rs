//! Finds plugins and scripts, and notices when they are saved.

use super::manifest::{self, MAIN};
use super::package::{Origin, Package, file_in, has_extension};
use super::shipped::Shipped;
use anyhow::{Context, bail};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

const LOOK_EVERY: Duration = Duration::from_millis(500);
/// In the user's plugin folder.
const MOST_PACKAGES: usize = 200;

/// All that has been found. It is replaced whenever any of it changes.
pub(super) type Catalogue = Arc<[Arc<Package>]>;

struct Shared {
    named: Vec<Origin>,
    /// Whether the shipped plugins are listed.
    offers_shipped: bool,
    folder: Option<PathBuf>,
    catalogue: Mutex<Catalogue>,
    /// The named scripts that no host has started yet.
    unstarted: Mutex<Vec<Origin>>,
}

/// The plugins that there are. It is a handle, which all the hosts of a program share.
#[derive(Clone)]
pub struct Library(Arc<Shared>);

impl Origin {
    /// What `--plugin` names: a folder, or else one in the user's plugin folder, or else a shipped plugin.
    pub fn named(name: &Path, plugin_folder: Option<&Path>) -> anyhow::Result<Self> {
        let places = [Some(name.to_owned()), plugin_folder.map(|folder| folder.join(name))];
        let found = places.into_iter().flatten().find(|place| is_plugin(place));
        let origin = match (found, name.to_str().and_then(Shipped::find)) {
            (Some(folder), _) => Self::Folder(folder.canonicalize().context("cannot find the plugin's folder")?),
            (None, Some(shipped)) => Self::Shipped(shipped),
            (None, None) if name.is_dir() => bail!("{} has no {}", name.display(), manifest::FILE_NAME),
            (None, None) => {
                let shipped: Vec<&str> = Shipped::ALL.iter().map(|shipped| shipped.id).collect();
                bail!("{} is not a plugin's folder, nor one of {}", name.display(), shipped.join(", "));
            }
        };
        origin.manifest().map_err(anyhow::Error::msg).with_context(|| format!("in {}", name.display()))?;
        origin.main()?;
        Ok(origin)
    }
}

/// A folder that has only one of the two files is listed too, so that the player is told of the other.
fn is_plugin(folder: &Path) -> bool {
    folder.is_dir() && [manifest::FILE_NAME, MAIN].iter().any(|name| file_in(folder, name).exists())
}

fn found_in(folder: &Path) -> Vec<Origin> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let visible = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut paths: Vec<PathBuf> = visible.map(|entry| entry.path()).collect();
    paths.sort();
    let origin_of = |path: PathBuf| {
        if is_plugin(&path) {
            return path.canonicalize().ok().map(Origin::Folder);
        }
        let is_definitions = path.as_os_str().as_encoded_bytes().ends_with(b".d.lua");
        (has_extension(&path, "lua") && path.is_file() && !is_definitions).then_some(Origin::Script(path))
    };
    paths.into_iter().filter_map(origin_of).take(MOST_PACKAGES).collect()
}

impl Library {
    /// Those that were named, and no others.
    pub(super) fn of(named: Vec<Origin>) -> Self {
        Self::new(named, false, None)
    }

    /// Those that were named, those in the user's folder, and the shipped ones.
    pub(super) fn with_all(named: Vec<Origin>, folder: Option<PathBuf>) -> Self {
        Self::new(named, true, folder)
    }

    fn new(named: Vec<Origin>, offers_shipped: bool, folder: Option<PathBuf>) -> Self {
        let unstarted = Mutex::new(named.clone());
        let library = Self(Arc::new(Shared { named, offers_shipped, folder, catalogue: Mutex::default(), unstarted }));
        library.look_again();
        library
    }

    /// The user's plugin folder, which need not exist.
    pub fn folder(&self) -> Option<&Path> {
        self.0.folder.as_deref()
    }

    pub(super) fn is_named(&self, origin: &Origin) -> bool {
        self.0.named.contains(origin)
    }

    /// Whether a script has been named, and this is the first time of asking. It does not run again after a reconnection.
    pub(super) fn take_first_start(&self, origin: &Origin) -> bool {
        let mut unstarted = self.0.unstarted.lock().unwrap_or_else(PoisonError::into_inner);
        unstarted.extract_if(.., |named| named == origin).count() > 0
    }

    pub(super) fn catalogue(&self) -> Catalogue {
        self.0.catalogue.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Takes in what has been added, saved or removed. Of several with one name, the first is kept.
    pub fn look_again(&self) {
        let before = self.catalogue();
        let in_folder = self.folder().map(found_in).unwrap_or_default();
        let shipped = Shipped::ALL.iter().filter(|_| self.0.offers_shipped).map(Origin::Shipped);
        let mut packages: Vec<Arc<Package>> = Vec::new();
        for origin in self.0.named.iter().cloned().chain(in_folder).chain(shipped) {
            let id = origin.id();
            if packages.iter().any(|package| package.id.eq_ignore_ascii_case(&id)) {
                continue;
            }
            let stamp = origin.stamp();
            let unchanged = before.iter().find(|package| package.origin == origin && package.stamp == stamp);
            packages.push(unchanged.cloned().unwrap_or_else(|| Arc::new(Package::read(origin, stamp))));
        }
        if !packages.iter().map(Arc::as_ptr).eq(before.iter().map(Arc::as_ptr)) {
            *self.0.catalogue.lock().unwrap_or_else(PoisonError::into_inner) = packages.into();
        }
    }

    /// Looks twice a second for as long as the library is used. That has a thread, so that a slow disk delays no tick.
    pub fn watch(&self) -> std::io::Result<()> {
        let shared = Arc::downgrade(&self.0);
        let look = move || {
            std::thread::sleep(LOOK_EVERY);
            shared.upgrade().map(|shared| Self(shared).look_again())
        };
        std::thread::Builder::new().name("plugins".into()).spawn(move || while look().is_some() {}).map(drop)
    }
}
