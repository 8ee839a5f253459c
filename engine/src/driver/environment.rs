//! The server, account and password that the `ACDREAM_*` variables name, and where a server's patches are kept.

use super::{AddressError, ServerAddress};
use crate::cli::{data_folder, is_on, variable};
use crate::files::escaped_name;
use crate::game::PatchedDats;
use crate::net::Password;
use crate::physics::CollisionBlocks;
use crate::wire::printable;
use std::path::PathBuf;
use std::sync::Arc;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoginError {
    #[error("say which account to log in to, with --account or ACDREAM_TEST_USER")]
    NoAccount,
    #[error("there is no terminal to ask for the password on; put it in ACDREAM_TEST_PASS")]
    NoPassword,
}

/// `None` unless `ACDREAM_LIVE=1`.
pub fn live_server() -> Result<Option<ServerAddress>, AddressError> {
    let host = variable("ACDREAM_TEST_HOST").unwrap_or("127.0.0.1".into());
    is_on("ACDREAM_LIVE").then(|| ServerAddress::new(&host, variable("ACDREAM_TEST_PORT").as_deref())).transpose()
}

/// The player's dats under the patches that a server has sent. They are kept in the data folder, if there is one.
pub fn dats_for(server: &ServerAddress, own: Arc<CollisionBlocks>) -> PatchedDats {
    match data_folder() {
        Some(folder) => PatchedDats::open(own, &folder, &server.to_string()),
        None => own.into(),
    }
}

/// Where scripts keep their stores for a server or, with none, for the sandbox. `None` if there is no data folder.
pub fn script_folder_for(server: Option<&ServerAddress>) -> Option<PathBuf> {
    let name = server.map_or("sandbox".into(), |server| escaped_name(&server.to_string()));
    Some(data_folder()?.join("scripts").join(name))
}

pub fn test_account() -> Option<String> {
    variable("ACDREAM_TEST_USER")
}

/// From the environment, or else asked for on the terminal.
pub fn password_for(account: &str) -> Result<Password, LoginError> {
    let ask = || rpassword::prompt_password(format!("Password for {}: ", printable(account))).ok();
    variable("ACDREAM_TEST_PASS").or_else(ask).map(Password::from).ok_or(LoginError::NoPassword)
}
