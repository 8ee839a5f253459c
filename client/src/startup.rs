//! From options to a running game.

use crate::options::Options;
use acdream_engine::game::{CharacterChoice, Command, Game};
use acdream_engine::land::Assets;
use acdream_engine::link::Session;
use acdream_engine::net::Credentials;
use acdream_engine::net::messages::Character;
use acdream_engine::physics::Blocks;
use acdream_engine::probe::{Probes, Record};
use acdream_engine::sandbox::{self, Hosted, Listener, Server};
use acdream_engine::wire::printable;
use anyhow::Context;
use std::{io::Write, net::SocketAddr, sync::Arc, time::Duration};

/// All that can be checked before a window opens or a server is spoken to.
pub(crate) struct Plan {
    pub blocks: Arc<Blocks>,
    pub probes: Probes,
    pub has_devtools: bool,
    server: SocketAddr,
    credentials: Credentials,
    choice: CharacterChoice,
    _sandbox: Option<Hosted>,
}

impl Plan {
    pub(crate) fn prepare(options: &Options) -> anyhow::Result<Self> {
        let (folder, server) = (options.dats(), options.server()?);
        if folder.is_none() && server.is_some() {
            tracing::info!("no --dats given, so using the sandbox's, which only `botctl serve` accepts");
        }
        let blocks = Blocks::new(Assets::new(sandbox::dats_or(folder.as_deref())?)?);
        let unnamed = if options.screenshot.is_some() { CharacterChoice::First } else { CharacterChoice::Ask };
        let choice = options.character.clone().map_or(unnamed, CharacterChoice::Named);

        let (probes, has_devtools) = (options.probes(), options.has_devtools());
        let Some(server) = server else {
            let hosted = Listener::bind(0)?.host(Server::new(&blocks, options.at, 0)?)?;
            let name = options.character.clone().or_else(|| options.account()).unwrap_or("Wanderer".into());
            let credentials = Credentials::new(&name, String::from("sandbox").into())?;
            return Ok(Self {
                blocks,
                probes,
                has_devtools,
                server: hosted.address(),
                credentials,
                choice,
                _sandbox: Some(hosted),
            });
        };
        let account =
            options.account().context("say which account to log in to, with --account or ACDREAM_TEST_USER")?;
        let server = server.resolve()?;
        let password = options
            .password()
            .map_or_else(|| rpassword::prompt_password(format!("Password for {}: ", printable(&account))), Ok);
        let password =
            password.ok().context("there is no terminal to ask for the password on; put it in ACDREAM_TEST_PASS")?;
        Ok(Self {
            blocks,
            probes,
            has_devtools,
            server,
            credentials: Credentials::new(&account, password.into())?,
            choice,
            _sandbox: None,
        })
    }

    pub(crate) fn connect(&self) -> anyhow::Result<Session> {
        let mut game = Game::new(self.blocks.clone(), self.credentials.clone(), self.choice.clone(), Duration::ZERO);
        game.command(Command::SetProbes(self.probes));
        Session::start(game, self.server).context("cannot open a network socket")
    }
}

pub(crate) fn list(characters: &[Character]) {
    let names: Vec<String> = characters.iter().map(|character| printable(&character.name)).collect();
    tracing::info!("characters: {}", names.join(", "));
}

/// Play goes on if nobody is reading.
pub(crate) fn print(record: &Record) {
    let _ = writeln!(std::io::stdout(), "{record}");
}
