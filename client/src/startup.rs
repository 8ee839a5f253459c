//! From options to a running game.

use crate::{options::Options, theatre::Staging};
use acdream_engine::capture::{Capture, Recorder};
use acdream_engine::game::{CharacterChoice, Command, Game};
use acdream_engine::land::Assets;
use acdream_engine::link::{self, LoginError, Replay, Session};
use acdream_engine::net::Credentials;
use acdream_engine::net::messages::Character;
use acdream_engine::physics::Blocks;
use acdream_engine::probe::{Probes, Record};
use acdream_engine::render::Radii;
use acdream_engine::sandbox::{self, Hosted, Listener, Server};
use acdream_engine::wire::printable;
use anyhow::Context;
use std::{io::Write, net::SocketAddr, path::PathBuf, sync::Arc, time::Duration};

/// All that can be checked before a window opens or a server is spoken to.
pub(crate) struct Plan {
    pub blocks: Arc<Blocks>,
    pub probes: Probes,
    pub has_devtools: bool,
    pub radii: Option<Radii>,
    pub staging: Staging,
    source: Option<Source>,
    _sandbox: Option<Hosted>,
}

enum Source {
    Server { address: SocketAddr, credentials: Credentials, choice: CharacterChoice, record: Option<PathBuf> },
    Replay(Box<Replay>),
}

impl Plan {
    pub(crate) fn prepare(options: &Options) -> anyhow::Result<Self> {
        let (folder, server) = (options.dats(), options.server()?);
        if folder.is_none() && server.is_some() {
            tracing::info!("no --dats given, so using the sandbox's, which only `botctl serve` accepts");
        }
        let blocks = Blocks::new(Assets::new(sandbox::dats_or(folder.as_deref())?)?);
        let unnamed = if options.screenshot.is_some() { CharacterChoice::First } else { CharacterChoice::Ask };
        let (choice, record) =
            (options.character.clone().map_or(unnamed, CharacterChoice::Named), options.record.clone());

        let mut sandbox = None;
        let source = match (&options.replay, server) {
            (Some(path), _) => {
                let replay = Capture::open(path).and_then(|capture| Replay::new(blocks.clone(), capture, None));
                Source::Replay(Box::new(replay.with_context(|| format!("cannot replay {}", path.display()))?))
            }
            (None, Some(server)) => {
                let account = options.account().ok_or(LoginError::NoAccount)?;
                let address = server.resolve()?;
                let credentials = Credentials::new(&account, link::password_for(&account)?)?;
                Source::Server { address, credentials, choice, record }
            }
            (None, None) => {
                let address = sandbox.insert(Listener::bind(0)?.host(Server::new(&blocks, options.at, 0)?)?).address();
                let name = options.character.clone().or_else(|| options.account()).unwrap_or("Wanderer".into());
                Source::Server {
                    address,
                    credentials: Credentials::new(&name, String::from("sandbox").into())?,
                    choice,
                    record,
                }
            }
        };
        let (probes, has_devtools, radii) = (options.probes(), options.has_devtools(), options.radius);
        Ok(Self {
            staging: options.staging(blocks.assets()),
            blocks,
            probes,
            has_devtools,
            radii,
            source: Some(source),
            _sandbox: sandbox,
        })
    }

    /// The replay, if that is what is planned, to be played with no window.
    pub(crate) fn take_replay(&mut self) -> Option<Replay> {
        let Source::Replay(mut replay) = self.source.take_if(|source| matches!(source, Source::Replay(_)))? else {
            return None;
        };
        replay.game.command(Command::SetProbes(self.probes));
        Some(*replay)
    }

    pub(crate) fn connect(&mut self) -> anyhow::Result<Session> {
        if let Some(mut replay) = self.take_replay() {
            replay.game.command(Command::SetCues(true));
            return Ok(Session::replay(replay)?);
        }
        let Some(Source::Server { address, credentials, choice, record }) = self.source.take() else {
            anyhow::bail!("the game has been started already");
        };
        let mut game = Game::new(self.blocks.clone(), credentials, choice, Duration::ZERO);
        game.command(Command::SetProbes(self.probes));
        game.command(Command::SetCues(true));
        let recorder = record.as_deref().map(Recorder::create).transpose()?;
        Session::start(game, address, recorder).context("cannot open a network socket")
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
