//! The checks of a server. They name neither the account nor its characters.

use super::report::Finding;
use acdream_engine::driver::{self, Login, ServerAddress, Session};
use acdream_engine::game::{CharacterChoice, Event};
use acdream_engine::{net::Emulator, physics::CollisionBlocks, text::counted};
use anyhow::{Context, bail};
use std::{net::SocketAddr, sync::Arc};

pub(super) fn answers(server: &ServerAddress) -> anyhow::Result<(SocketAddr, Finding)> {
    let address = server.resolve()?;
    let took = driver::ping(address)?
        .context("it does not answer; check its address and port, and that UDP is let through")?;
    Ok((address, Finding::Passed(format!("it answers in {} ms", took.as_millis()))))
}

pub(super) fn logs_in(
    address: SocketAddr,
    emulator: Emulator,
    blocks: Arc<CollisionBlocks>,
    account: &str,
) -> anyhow::Result<Finding> {
    // The prompt is copied from the terminal with the report, so it does not name the account either.
    let login =
        Login::new(account, driver::password_for("the account")?, None)?.on(emulator)?.choosing(CharacterChoice::Lobby);
    let session = Session::start(blocks, login, address, None)?;
    loop {
        match session.wait_for_event().context("the game stopped")? {
            Event::Characters(all) => {
                return Ok(Finding::Passed(format!(
                    "it takes the account and these dats, and lists {}",
                    counted(all.len(), "character")
                )));
            }
            Event::Ended(ending) => bail!(without_account(&ending.to_string(), account.trim())),
            _ => {}
        }
    }
}

/// A server may name the account when it turns one away.
fn without_account(text: &str, account: &str) -> String {
    let mut kept = String::new();
    let mut end = 0;
    for (start, name) in text.to_ascii_lowercase().match_indices(&account.to_ascii_lowercase()) {
        let after = start + name.len();
        if !text[..start].ends_with(char::is_alphanumeric) && !text[after..].starts_with(char::is_alphanumeric) {
            kept.extend([&text[end..start], "ACCOUNT"]);
            end = after;
        }
    }
    kept + &text[end..]
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_servers_reason_does_not_name_the_account() {
        assert_eq!(super::without_account("Ash crashed us (ash)", "ASH"), "ACCOUNT crashed us (ACCOUNT)");
    }
}
