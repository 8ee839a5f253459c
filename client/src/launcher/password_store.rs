//! Where passwords are kept, if they are kept at all.

use acdream_engine::driver::ServerAddress;

/// A place to keep passwords. Any of its methods may wait while the system asks its user to unlock it.
pub(crate) trait PasswordStore: Send + Sync {
    fn get(&self, name: &str) -> anyhow::Result<String>;
    fn set(&self, name: &str, password: &str) -> anyhow::Result<()>;
    fn forget(&self, name: &str) -> anyhow::Result<()>;
}

/// Names a password's entry. The name includes the host, so that a server list which gives a server a new address is
/// handed no password.
pub(super) fn entry_name(server: &ServerAddress, account: &str) -> String {
    format!("{}@{server}", account.trim().to_lowercase())
}

pub(crate) struct SystemKeyring;

fn entry(name: &str) -> anyhow::Result<keyring::Entry> {
    keyring::Entry::store_status().as_ref().map_err(|why| anyhow::anyhow!("this system offers none ({why})"))?;
    Ok(keyring::Entry::new("acdream", name)?)
}

impl PasswordStore for SystemKeyring {
    fn get(&self, name: &str) -> anyhow::Result<String> {
        Ok(entry(name)?.get_password()?)
    }

    fn set(&self, name: &str, password: &str) -> anyhow::Result<()> {
        Ok(entry(name)?.set_password(password)?)
    }

    fn forget(&self, name: &str) -> anyhow::Result<()> {
        match entry(name)?.delete_credential() {
            Err(keyring::Error::NoEntry) => Ok(()),
            outcome => Ok(outcome?),
        }
    }
}
