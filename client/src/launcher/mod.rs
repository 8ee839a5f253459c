//! The first screen: the dats, a server and an account, or the sandbox.

pub(crate) mod dat_folder;
mod form;
mod page;
mod server_list;
#[cfg(test)]
mod tests;
mod vault;

pub(crate) use vault::SystemKeyring;

use crate::settings::Settings;
use crate::startup::{Order, Ticket, Venue};
use crate::thwarg::Summons;
use acdream_engine::driver::ServerAddress;
use form::Form;
use std::{path::Path, path::PathBuf, sync::Arc, thread::JoinHandle};
use vault::{Vault, entry_name};

/// What comes back from work that may wait on the system or its user.
enum Answer {
    /// From a file dialog.
    Path(Option<PathBuf>),
    Ticket(Ticket, bool),
    /// An account, or with none the whole server.
    Forgotten(ServerAddress, Option<String>),
}

pub(crate) struct Launcher {
    vault: Arc<dyn Vault>,
    folder: String,
    /// `None` while no folder is named.
    verdict: Option<Result<(PathBuf, String), String>>,
    list: String,
    form: Form,
    notice: Option<Result<String, String>>,
    move_to: Option<JoinHandle<anyhow::Result<Answer>>>,
}

impl Launcher {
    pub(crate) fn new(
        vault: Arc<dyn Vault>,
        settings: &Settings,
        folder: Option<&Path>,
        summons: Option<Summons>,
    ) -> Self {
        let last = settings.last_server.as_ref().and_then(|it| settings.servers.get_key_value(it));
        let form = match summons {
            Some(Summons { server, account, password }) => Form {
                given: password.map(|it| (entry_name(&server, &account), it)),
                address: server.to_string(),
                account,
                ..Form::default()
            },
            None => last.map(|(address, server)| Form::of(address, server, None)).unwrap_or_default(),
        };
        let folder = folder.map(|it| it.display().to_string()).unwrap_or_default();
        let mut launcher =
            Self { vault, folder, verdict: None, list: String::new(), form, notice: None, move_to: None };
        launcher.judge_folder();
        launcher
    }

    pub(crate) fn complain(&mut self, error: &anyhow::Error) {
        self.notice = Some(Err(format!("{error:#}")));
    }

    fn judge_folder(&mut self) {
        let judge = |path: PathBuf| dat_folder::judge(&path).map_err(|it| format!("{it:#}"));
        self.verdict = dat_folder::as_typed(&self.folder).map(judge);
    }

    fn dats(&self) -> Option<PathBuf> {
        self.verdict.clone()?.ok().map(|it| it.0)
    }

    fn import(&mut self, path: &Path, settings: &mut Settings) {
        self.notice = Some(server_list::import(path, settings).map_err(|it| format!("{it:#}")));
    }

    /// One that was dropped on the window, or picked in a dialog.
    fn take_path(&mut self, path: &Path, settings: &mut Settings) {
        if path.is_file() && !path.extension().is_some_and(|it| it.eq_ignore_ascii_case("dat")) {
            return self.import(path, settings);
        }
        self.folder = path.display().to_string();
        self.judge_folder();
        settings.dats = self.dats().or(settings.dats.take());
    }

    fn send_for(&mut self, work: impl FnOnce(&dyn Vault) -> anyhow::Result<Answer> + Send + 'static) {
        let vault = self.vault.clone();
        self.notice = None;
        match std::thread::Builder::new().spawn(move || work(&*vault)) {
            Ok(move_to) => self.move_to = Some(move_to),
            Err(error) => self.complain(&error.into()),
        }
    }

    fn log_in(&mut self, settings: &Settings) {
        let (form, was_kept) = (self.form.clone(), self.form.is_in_keyring(settings));
        self.send_for(move |vault| {
            form.ticket(vault, was_kept).map(|(ticket, is_kept)| Answer::Ticket(ticket, is_kept))
        });
    }

    fn forget(&mut self, settings: &Settings, server: ServerAddress, account: Option<String>) {
        let accounts = settings.servers.get(&server).into_iter().flat_map(|it| &it.accounts);
        let kept = accounts.filter(|it| it.in_keyring && account.as_ref().is_none_or(|name| *name == it.name));
        let entries: Vec<String> = kept.map(|it| entry_name(&server, &it.name)).collect();
        self.send_for(move |vault| {
            entries.iter().try_for_each(|it| vault.forget(it)).map(|()| Answer::Forgotten(server, account))
        });
    }

    fn take_answer(&mut self, settings: &mut Settings) -> Option<Order> {
        match self.move_to.take_if(|it| it.is_finished())?.join().ok()? {
            Err(error) => self.complain(&error),
            Ok(Answer::Path(Some(path))) => self.take_path(&path, settings),
            Ok(Answer::Path(None)) => {
                self.notice = Some(Ok("You can also type a path, or drop a file or folder on this window.".into()))
            }
            Ok(Answer::Ticket(ticket, is_kept)) => {
                self.form.remember(settings, is_kept);
                settings.dats = self.dats().or(settings.dats.take());
                return Some(Order { dats: self.dats(), venue: Venue::Server(ticket) });
            }
            Ok(Answer::Forgotten(server, account)) => {
                match account {
                    Some(name) => settings.servers.get_mut(&server)?.accounts.retain(|it| it.name != name),
                    None => _ = settings.servers.remove(&server),
                }
                self.form = settings.servers.get(&server).map(|it| Form::of(&server, it, None)).unwrap_or_default();
            }
        }
        None
    }
}
