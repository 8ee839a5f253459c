//! The login form: what is typed in it, and how that becomes a login.

use super::password_store::{PasswordStore, entry_name};
use crate::settings::{Account, Server, Settings};
use crate::startup::ServerLogin;
use acdream_engine::driver::ServerAddress;
use acdream_engine::net::{Credentials, Emulator, Password};
use anyhow::Context;

#[derive(Clone, Default)]
pub(super) struct Form {
    pub address: String,
    pub emulator: Emulator,
    pub account: String,
    pub password: String,
    pub keeps_password: bool,
    /// The password that another launcher passed, after the entry name of the account and server that it is for.
    pub given: Option<(String, Password)>,
}

impl Form {
    pub(super) fn server(&self) -> Option<ServerAddress> {
        self.address.parse().ok()
    }

    /// Returns the saved account that the form names, if there is one.
    pub(super) fn saved<'a>(&self, settings: &'a Settings) -> Option<&'a Account> {
        let server = settings.servers.get(&self.server()?)?;
        server.accounts.iter().find(|account| account.name.eq_ignore_ascii_case(self.account.trim()))
    }

    pub(super) fn is_in_keyring(&self, settings: &Settings) -> bool {
        self.saved(settings).is_some_and(|account| account.in_keyring)
    }

    pub(super) fn given_password(&self) -> Option<Password> {
        let entry = entry_name(&self.server()?, &self.account);
        let (given_for, password) = self.given.as_ref()?;
        (*given_for == entry).then(|| password.clone())
    }

    /// Fills in the form for a saved server. With no `account`, it takes the one that was used last.
    pub(super) fn of(address: &ServerAddress, server: &Server, account: Option<&Account>) -> Self {
        let Account { name, in_keyring } = account.or(server.accounts.first()).cloned().unwrap_or_default();
        Self {
            address: address.to_string(),
            emulator: server.emulator(),
            account: name,
            keeps_password: in_keyring,
            ..Self::default()
        }
    }

    /// Returns the login, and whether the keyring now has its password. This may wait for the keyring and for the name
    /// server.
    pub(super) fn server_login(
        &self,
        passwords: &dyn PasswordStore,
        was_kept: bool,
    ) -> anyhow::Result<(ServerLogin, bool)> {
        let server: ServerAddress = self.address.parse()?;
        let entry = entry_name(&server, &self.account);
        let is_typed = !self.password.is_empty();
        let password = match self.given_password() {
            Some(given) if !is_typed => given,
            None if !is_typed && was_kept => {
                passwords.get(&entry).context("type the password, as the keyring did not give it")?.into()
            }
            _ => self.password.clone().into(),
        };
        let credentials = Credentials::new(&self.account, password.clone())?.on(self.emulator)?;
        let address = server.resolve()?;
        if self.keeps_password && is_typed {
            passwords
                .set(&entry, &self.password)
                .context("untick the box to play, as the keyring cannot keep the password")?;
        } else if !self.keeps_password && was_kept {
            passwords.forget(&entry).context("the keyring did not forget the password")?;
        }
        let login = ServerLogin {
            address,
            name: Some(server),
            emulator: self.emulator,
            account: credentials.account().into(),
            password,
        };
        let is_kept = self.keeps_password && (is_typed || was_kept);
        Ok((login, is_kept))
    }

    /// Saves the server and the account as those that were used last.
    pub(super) fn remember(&self, settings: &mut Settings, in_keyring: bool) {
        let Some(address) = self.server() else { return };
        let name = self.account.trim().to_owned();
        let unlisted = || Server { name: address.to_string(), ..Server::default() };
        let server = settings.servers.entry(address.clone()).or_insert_with(unlisted);
        if server.emulator() != self.emulator {
            server.emulator = Some(self.emulator);
        }
        let accounts = &mut server.accounts;
        accounts.retain(|account| !account.name.eq_ignore_ascii_case(&name));
        accounts.insert(0, Account { name, in_keyring });
        settings.last_server = Some(address);
    }
}
