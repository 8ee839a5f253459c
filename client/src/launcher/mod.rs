//! The first screen: the dats, a server and an account, or the sandbox.

pub(crate) mod dat_folder;
mod form;
mod page;
mod password_store;
mod server_list;
#[cfg(test)]
mod tests;

pub(crate) use password_store::SystemKeyring;

use crate::settings::Settings;
use crate::startup::{GameSource, LaunchRequest, ServerLogin};
use crate::thwarg::ThwargLogin;
use crate::typed_path;
use acdream_engine::driver::ServerAddress;
use anyhow::Context;
use dat_folder::DatFolder;
use form::Form;
use password_store::{PasswordStore, entry_name};
use std::{collections::BTreeSet, path::Path, path::PathBuf, sync::Arc, thread::JoinHandle};

/// The result of work that may wait on the system or its user, and so runs on a thread of its own.
enum TaskResult {
    /// What was picked in a file dialog.
    Path(Option<PathBuf>),
    /// A login that is ready, and whether the keyring has its password.
    ServerLogin(ServerLogin, bool),
    /// The keyring has forgotten an account, or all of the server's accounts if none is named.
    Forgotten(ServerAddress, Option<String>),
    /// The report of an import, after which the keyring has forgotten the passwords for old addresses.
    Imported(String),
}

pub(crate) struct Launcher {
    passwords: Arc<dyn PasswordStore>,
    folder: String,
    /// The result of opening `folder`, or `None` while no folder is named.
    folder_check: Option<Result<DatFolder, String>>,
    /// The path of a server list, as it is typed.
    list: String,
    form: Form,
    is_recording: bool,
    /// The path of the recording, as it is typed.
    recording: String,
    /// The last success or error, which is shown under the form.
    notice: Option<Result<String, String>>,
    task: Option<JoinHandle<anyhow::Result<TaskResult>>>,
}

/// The names under which the keyring has passwords.
fn keyring_entries(settings: &Settings) -> BTreeSet<String> {
    let mut entries = BTreeSet::new();
    for (address, server) in &settings.servers {
        let kept = server.accounts.iter().filter(|account| account.in_keyring);
        entries.extend(kept.map(|account| entry_name(address, &account.name)));
    }
    entries
}

impl Launcher {
    pub(crate) fn new(
        passwords: Arc<dyn PasswordStore>,
        settings: &Settings,
        folder: Option<&Path>,
        thwarg_login: Option<ThwargLogin>,
    ) -> Self {
        let last = settings.last_server.as_ref().and_then(|address| settings.servers.get_key_value(address));
        let form = match thwarg_login {
            Some(ThwargLogin { server, emulator, account, password }) => Form {
                emulator,
                given: password.map(|password| (entry_name(&server, &account), password)),
                address: server.to_string(),
                account,
                ..Form::default()
            },
            None => last.map(|(address, server)| Form::of(address, server, None)).unwrap_or_default(),
        };
        let folder = folder.map(|path| path.display().to_string()).unwrap_or_default();
        let recording = dirs::document_dir().or_else(dirs::home_dir).unwrap_or_default().join("acdream.pcap");
        let mut launcher = Self {
            passwords,
            folder,
            folder_check: None,
            list: String::new(),
            form,
            is_recording: false,
            recording: recording.display().to_string(),
            notice: None,
            task: None,
        };
        launcher.check_folder();
        launcher
    }

    pub(crate) fn record_to(&mut self, path: &Path) {
        self.is_recording = true;
        self.recording = path.display().to_string();
    }

    /// The file that the next session is to be recorded in.
    pub(crate) fn recording(&self) -> Option<PathBuf> {
        typed_path::parse(&self.recording).filter(|_| self.is_recording)
    }

    pub(crate) fn show_error(&mut self, error: &anyhow::Error) {
        self.notice = Some(Err(format!("{error:#}")));
    }

    fn check_folder(&mut self) {
        let check = |path: PathBuf| dat_folder::check(&path).map_err(|error| format!("{error:#}"));
        self.folder_check = typed_path::parse(&self.folder).map(check);
    }

    fn dats(&self) -> Option<PathBuf> {
        let folder = self.folder_check.as_ref()?.as_ref().ok()?;
        Some(folder.path.clone())
    }

    /// Saves the folder of dats in the settings, if it is a good one.
    fn remember_dats(&self, settings: &mut Settings) {
        if let Some(dats) = self.dats()
            && settings.dat_folder().as_ref() != Some(&dats)
        {
            settings.dats = Some(dats);
        }
    }

    fn import(&mut self, path: &Path, settings: &mut Settings) {
        let kept_before = keyring_entries(settings);
        let report = match server_list::import(path, settings) {
            Ok(report) => report,
            Err(error) => return self.show_error(&error),
        };
        // A list must not be able to send a password elsewhere, so a server that moves leaves its passwords behind.
        let left_behind = &kept_before - &keyring_entries(settings);
        if left_behind.is_empty() {
            self.notice = Some(Ok(report));
            return;
        }
        self.spawn_task(move |passwords| {
            for entry in &left_behind {
                passwords.forget(entry).with_context(|| format!("{report} The keyring still has {entry}"))?;
            }
            Ok(TaskResult::Imported(report))
        });
    }

    /// Takes a dropped or picked path as a server list, or else as the folder of dats.
    fn take_path(&mut self, path: &Path, settings: &mut Settings) {
        if path.is_file() && !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("dat")) {
            self.import(path, settings);
            return;
        }
        self.folder = path.display().to_string();
        self.check_folder();
        self.remember_dats(settings);
    }

    fn spawn_task(&mut self, work: impl FnOnce(&dyn PasswordStore) -> anyhow::Result<TaskResult> + Send + 'static) {
        let passwords = self.passwords.clone();
        self.notice = None;
        match std::thread::Builder::new().spawn(move || work(&*passwords)) {
            Ok(task) => self.task = Some(task),
            Err(error) => self.show_error(&error.into()),
        }
    }

    fn log_in(&mut self, settings: &Settings) {
        let form = self.form.clone();
        let was_kept = self.form.is_in_keyring(settings);
        self.spawn_task(move |passwords| {
            let (login, is_kept) = form.server_login(passwords, was_kept)?;
            Ok(TaskResult::ServerLogin(login, is_kept))
        });
    }

    fn forget(&mut self, settings: &Settings, server: ServerAddress, account: Option<String>) {
        let accounts = settings.servers.get(&server).into_iter().flat_map(|saved| &saved.accounts);
        let kept = accounts.filter(|saved| saved.in_keyring && account.as_ref().is_none_or(|name| *name == saved.name));
        let entries: Vec<String> = kept.map(|saved| entry_name(&server, &saved.name)).collect();
        self.spawn_task(move |passwords| {
            for entry in &entries {
                passwords.forget(entry)?;
            }
            Ok(TaskResult::Forgotten(server, account))
        });
    }

    fn poll_task(&mut self, settings: &mut Settings) -> Option<LaunchRequest> {
        let task = self.task.take_if(|task| task.is_finished())?;
        match task.join().ok()? {
            Err(error) => self.show_error(&error),
            Ok(TaskResult::Path(Some(path))) => self.take_path(&path, settings),
            Ok(TaskResult::Imported(report)) => self.notice = Some(Ok(report)),
            Ok(TaskResult::Path(None)) => {
                self.notice = Some(Ok("You can also type a path, or drop a file or folder on this window.".into()))
            }
            Ok(TaskResult::ServerLogin(server_login, is_kept)) => {
                self.form.remember(settings, is_kept);
                self.remember_dats(settings);
                return Some(LaunchRequest { dats: self.dats(), source: GameSource::Server(server_login) });
            }
            Ok(TaskResult::Forgotten(server, account)) => {
                match account {
                    Some(name) => settings.servers.get_mut(&server)?.accounts.retain(|account| account.name != name),
                    None => {
                        settings.servers.remove(&server);
                    }
                }
                self.form =
                    settings.servers.get(&server).map(|saved| Form::of(&server, saved, None)).unwrap_or_default();
            }
        }
        None
    }
}
