//! The checks of a server. They name neither the account nor its characters.

use super::Finding;
use acdream_engine::driver::{self, Login, ServerAddress, Session};
use acdream_engine::game::{CharacterChoice, Event};
use acdream_engine::{physics::CollisionBlocks, text::counted};
use anyhow::{Context, bail};
use std::{net::SocketAddr, sync::Arc};

pub(super) fn answers(server: &ServerAddress) -> anyhow::Result<(SocketAddr, Finding)> {
    let address = server.resolve()?;
    let took = driver::ping(address)?
        .context("it does not answer; check its address and port, and that UDP is let through")?;
    Ok((address, Finding::Passed(format!("it answers in {} ms", took.as_millis()))))
}

pub(super) fn logs_in(address: SocketAddr, blocks: Arc<CollisionBlocks>, account: &str) -> anyhow::Result<Finding> {
    let login = Login::new(account, driver::password_for(account)?, None)?.choosing(CharacterChoice::Lobby);
    let session = Session::start(blocks, login, address, None)?;
    loop {
        match session.wait_for_event().context("the game stopped")? {
            Event::Characters(all) => {
                return Ok(Finding::Passed(format!(
                    "it takes the account and these dats, and lists {}",
                    counted(all.len(), "character")
                )));
            }
            Event::Ended(ending) => bail!(ending),
            _ => {}
        }
    }
}
