//! The saved servers and accounts, and how the lists of several clients are merged.

use acdream_engine::driver::ServerAddress;
use acdream_engine::net::Emulator;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use std::{collections::BTreeMap, fmt};

pub(crate) type Servers = BTreeMap<ServerAddress, Server>;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a section for the server")]
pub(crate) struct Server {
    pub name: String,
    /// The server's id in the community's list, which outlasts changes of name and address.
    pub id: Option<String>,
    pub description: Option<String>,
    /// Left out for ACE. Ask [`Self::emulator`].
    pub emulator: Option<Emulator>,
    /// The account that was used last is first.
    pub accounts: Vec<Account>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an account in the form { name = \"NAME\" }")]
pub(crate) struct Account {
    pub name: String,
    pub in_keyring: bool,
}

impl Server {
    /// The first release had no such setting, but noted GDLE in the description of a server that it imported.
    pub(crate) fn emulator(&self) -> Emulator {
        let was_noted = self.description.as_ref().is_some_and(|description| description.contains("runs GDL"));
        self.emulator.unwrap_or(if was_noted { Emulator::Gdle } else { Emulator::Ace })
    }

    fn account(&self, name: &str) -> Option<&Account> {
        self.accounts.iter().find(|account| account.name.eq_ignore_ascii_case(name))
    }

    /// Adds to the end those accounts that it does not have yet.
    pub(crate) fn add_accounts(&mut self, accounts: impl IntoIterator<Item = Account>) {
        for account in accounts {
            if self.account(&account.name).is_none() {
                self.accounts.push(account);
            }
        }
    }
}

/// Reads the servers. One that is there under two spellings of its address has the accounts of both.
pub(super) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Servers, D::Error> {
    struct Sections;

    impl<'de> Visitor<'de> for Sections {
        type Value = Servers;

        fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
            formatter.write_str("a section for each server")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut sections: A) -> Result<Servers, A::Error> {
            let mut servers = Servers::new();
            while let Some((address, mut server)) = sections.next_entry::<ServerAddress, Server>()? {
                if let Some(earlier) = servers.remove(&address) {
                    server.add_accounts(earlier.accounts);
                }
                servers.insert(address, server);
            }
            Ok(servers)
        }
    }

    deserializer.deserialize_map(Sections)
}

/// Makes in `saved`, which other clients may have changed, the changes that lead from `before` to `after`.
pub(super) fn merge(before: &Servers, after: &Servers, mut saved: Servers) -> Servers {
    for (address, old) in before {
        let new = after.get(address);
        let Some(server) = saved.get_mut(address) else { continue };
        let is_forgotten = |name: &str| old.account(name).is_some() && new.and_then(|new| new.account(name)).is_none();
        server.accounts.retain(|account| !is_forgotten(&account.name));
        // A forgotten server stays if another client has added an account to it since.
        if new.is_none() && server.accounts.is_empty() {
            saved.remove(address);
        }
    }
    for (address, new) in after {
        let old = before.get(address);
        if old != Some(new) {
            let server = saved.entry(address.clone()).or_insert_with(|| Server { accounts: Vec::new(), ..new.clone() });
            // A server that is first met by logging in has its address for a name, which says nothing new.
            let unlisted = Server { name: address.to_string(), ..Server::default() };
            update(server, old.unwrap_or(&unlisted), new);
        }
    }
    saved
}

fn update(server: &mut Server, old: &Server, new: &Server) {
    if new.name != old.name {
        server.name.clone_from(&new.name);
    }
    if new.id != old.id {
        server.id.clone_from(&new.id);
    }
    if new.description != old.description {
        server.description.clone_from(&new.description);
    }
    if new.emulator != old.emulator {
        server.emulator = new.emulator;
    }
    let earlier_first = old.accounts.iter().find(|account| new.account(&account.name).is_some());
    let was_used = |account: &Account| new.accounts.first() == Some(account) && earlier_first != Some(account);
    let is_changed = |account: &&Account| old.account(&account.name) != Some(*account) || was_used(account);
    let changed = new.accounts.iter().filter(is_changed).cloned().collect();
    let others = std::mem::replace(&mut server.accounts, changed);
    server.add_accounts(others);
}
