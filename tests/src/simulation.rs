//! Games and a sandbox server joined by queues, on a clock that the test owns.

use acdream_engine::game::{CharacterChoice, Command, Ending, Event, Game, Phase, TICK};
use acdream_engine::land::Assets;
use acdream_engine::motion::Controls;
use acdream_engine::net::Credentials;
use acdream_engine::physics::Blocks;
use acdream_engine::sandbox::{self, Server};
use acdream_engine::space::Position;
use glam::Vec2;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

pub const FORWARD: Controls = Controls { forward: 1, sidestep: 0, turn: 0, walk: false };

/// The sandbox's world, generated once for all tests of a program.
pub fn sandbox_blocks() -> Arc<Blocks> {
    static BLOCKS: LazyLock<Arc<Blocks>> =
        LazyLock::new(|| Blocks::new(Assets::new(sandbox::dats_or(None).expect("our own dats")).expect("both dats")));
    BLOCKS.clone()
}

pub fn game(account: &str, password: &str, now: Duration) -> Game {
    let credentials = Credentials::new(account, String::from(password).into()).expect("valid credentials");
    Game::new(sandbox_blocks(), credentials, CharacterChoice::Ask, now)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    ToServer,
    ToClient,
}

pub struct Player {
    pub game: Game,
    pub events: Vec<Event>,
    address: SocketAddr,
}

impl Player {
    pub fn position(&self) -> Position {
        self.game.world().player().and_then(|player| player.position()).expect("a player in the world")
    }

    pub fn ending(&self) -> Option<&Ending> {
        self.events.iter().find_map(|event| if let Event::Ended(ending) = event { Some(ending) } else { None })
    }

    pub fn heard(&self) -> Vec<String> {
        self.events
            .iter()
            .filter_map(|event| if let Event::Chat(line) = event { Some(line.to_string()) } else { None })
            .collect()
    }
}

type Filter = Box<dyn FnMut(Direction, &[u8]) -> bool>;

pub struct Simulation {
    pub now: Duration,
    pub players: Vec<Player>,
    /// Says whether a datagram gets through.
    pub link: Filter,
    server: Server,
    next_port: u16,
}

impl Simulation {
    pub fn new(start: Option<&str>) -> Self {
        let server = Server::new(&sandbox_blocks(), start.map(|text| text.parse().expect("a location")), 7)
            .expect("a place to start");
        Self { now: Duration::ZERO, players: Vec::new(), link: Box::new(|_, _| true), server, next_port: 1024 }
    }

    /// Begins a login, and gives the player's number.
    pub fn connect(&mut self, account: &str, password: &str) -> usize {
        self.next_port += 1;
        let address = (Ipv4Addr::LOCALHOST, self.next_port).into();
        self.players.push(Player { game: game(account, password, self.now), events: Vec::new(), address });
        self.players.len() - 1
    }

    pub fn join(&mut self, account: &str) -> usize {
        let player = self.connect(account, "secret");
        assert!(
            self.run_until(45.0, |it| it.players[player].game.phase() == Phase::Playing),
            "{:?}",
            self.players[player].events
        );
        player
    }

    pub fn command(&mut self, player: usize, command: Command) {
        self.players[player].game.command(command);
    }

    pub fn step(&mut self) {
        self.now += TICK;
        for player in &mut self.players {
            player.game.tick(self.now);
            while let Some(transmit) = player.game.poll_transmit() {
                if transmit.from_new_socket {
                    self.next_port += 1;
                    player.address.set_port(self.next_port);
                }
                if (self.link)(Direction::ToServer, &transmit.datagram) {
                    self.server.handle_datagram(transmit.port, player.address, &transmit.datagram, self.now);
                }
            }
            player.events.extend(std::iter::from_fn(|| player.game.poll_event()));
        }
        self.server.tick(self.now);
        while let Some((_, to, datagram)) = self.server.poll_transmit() {
            if let Some(player) = self.players.iter_mut().find(|player| player.address == to)
                && (self.link)(Direction::ToClient, &datagram)
            {
                player.game.handle_datagram(&datagram, self.now);
            }
        }
    }

    /// Says whether the condition came true in time.
    pub fn run_until(&mut self, seconds: f32, mut is_done: impl FnMut(&mut Self) -> bool) -> bool {
        let deadline = self.now + Duration::from_secs_f32(seconds);
        while self.now < deadline && !is_done(self) {
            self.step();
        }
        self.now < deadline
    }

    pub fn run(&mut self, seconds: f32) {
        self.run_until(seconds, |_| false);
    }

    /// Runs straight at each point of the player's landblock in turn. Says whether it reached them all.
    pub fn walk(&mut self, player: usize, points: &[[f32; 2]]) -> bool {
        self.command(player, Command::Move(FORWARD));
        let has_arrived = points.iter().all(|point| {
            self.run_until(15.0, |it| {
                let ahead = Vec2::from(*point) - it.players[player].position().frame.origin.truncate();
                it.command(player, Command::Face(ahead.x.atan2(ahead.y).to_degrees()));
                ahead.length() < 0.2
            })
        });
        self.command(player, Command::Move(Controls::default()));
        has_arrived
    }
}
