//! Games and a sandbox server joined by queues, on a clock that the test owns.

use acdream_engine::game::{CharacterChoice, Command, CommandId, CommandResult, Ending, Event, Game, Phase, TICK};
use acdream_engine::land::Assets;
use acdream_engine::motion::Controls;
use acdream_engine::net::{Credentials, Emulator, Port};
use acdream_engine::physics::CollisionBlocks;
use acdream_engine::sandbox::{self, Server};
use acdream_engine::space::{Guid, Position, heading_along, shortest_turn};
use glam::Vec2;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

pub use acdream_engine::capture::Direction;

pub const FORWARD: Controls = Controls { forward: 1, sidestep: 0, turn: 0, walk: false };

/// The sandbox's world, generated once for all tests of a program.
pub fn sandbox_blocks() -> Arc<CollisionBlocks> {
    static BLOCKS: LazyLock<Arc<CollisionBlocks>> = LazyLock::new(own_sandbox_blocks);
    BLOCKS.clone()
}

/// The same world, in which no other test has asked for a record that is missing.
pub fn own_sandbox_blocks() -> Arc<CollisionBlocks> {
    CollisionBlocks::new(Assets::new(sandbox::dats_or(None).expect("our own dats")).expect("both dats"))
}

pub fn veteran_server() -> Server {
    Server::new(&sandbox_blocks(), None, 7).and_then(|server| server.with_veterans(true)).expect("our own dats")
}

pub fn game(account: &str, password: &str, emulator: Emulator, now: Duration) -> Game {
    game_on(sandbox_blocks(), account, password, emulator, now)
}

fn game_on(blocks: Arc<CollisionBlocks>, account: &str, password: &str, emulator: Emulator, now: Duration) -> Game {
    let credentials = Credentials::new(account, String::from(password).into())
        .and_then(|credentials| credentials.on(emulator))
        .expect("valid credentials");
    Game::new(blocks, credentials, CharacterChoice::Ask, now)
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

    /// Some object of this name that the player knows.
    #[track_caller]
    pub fn named(&self, name: &str) -> Guid {
        self.game.state().objects.iter().find(|object| object.name() == name).expect(name).guid
    }

    /// Each time that a command was said to have ended, which should be once.
    pub fn results(&self, command: CommandId) -> impl Iterator<Item = CommandResult> {
        self.events.iter().filter_map(move |event| match event {
            Event::Finished { id, result } if *id == command => Some(result.clone()),
            _ => None,
        })
    }

    pub fn heard(&self) -> Vec<String> {
        self.events
            .iter()
            .filter_map(|event| if let Event::Chat(line) = event { Some(line.to_string()) } else { None })
            .collect()
    }
}

type Filter = Box<dyn FnMut(Direction, &[u8]) -> bool>;

/// What a bad network does to datagrams, in both directions.
#[derive(Debug, Clone, Copy, Default)]
pub struct Weather {
    pub loss: f64,
    pub duplication: f64,
    /// Each takes from no time to this long, so they overtake each other.
    pub longest_delay: Duration,
}

impl Weather {
    pub const FOUL: Self = Self { loss: 0.2, duplication: 0.05, longest_delay: Duration::from_millis(300) };
}

#[derive(Clone)]
struct Parcel {
    due: Duration,
    direction: Direction,
    port: Port,
    client: SocketAddr,
    datagram: Vec<u8>,
}

/// Dropping it fails the test if the server has caught a game in any protocol violation.
pub struct Simulation {
    pub now: Duration,
    pub players: Vec<Player>,
    /// Says whether a datagram gets through.
    pub link: Filter,
    pub weather: Weather,
    /// Puts the clients behind a router, which lets a port of the server in for this long after they have sent to it.
    pub router_memory: Option<Duration>,
    /// How far the clock moves in a step.
    pub stride: Duration,
    pub server: Server,
    /// The kind of server that new players expect.
    pub emulator: Emulator,
    blocks: Arc<CollisionBlocks>,
    last_sent_to: [Duration; 2],
    in_flight: Vec<Parcel>,
    random: Xoshiro256PlusPlus,
    next_port: u16,
}

impl Drop for Simulation {
    fn drop(&mut self) {
        let violations = self.server.take_violations();
        assert!(violations.is_empty() || std::thread::panicking(), "{violations:?}");
    }
}

impl Simulation {
    pub fn new(start: Option<&str>) -> Self {
        Self::talking_as(Emulator::Ace, start)
    }

    pub fn talking_as(emulator: Emulator, start: Option<&str>) -> Self {
        Self::with(sandbox_blocks(), emulator, start)
    }

    /// Each account that joins starts with the veteran, in a world that has its hunting ground and vendors.
    pub fn veteran() -> Self {
        let mut simulation = Self::new(None);
        simulation.server = veteran_server();
        simulation
    }

    /// In a world other than the sandbox's own.
    pub fn on(blocks: Arc<CollisionBlocks>, start: Option<&str>) -> Self {
        Self::with(blocks, Emulator::Ace, start)
    }

    fn with(blocks: Arc<CollisionBlocks>, emulator: Emulator, start: Option<&str>) -> Self {
        let server =
            Server::new(&blocks, start.map(|text| text.parse().expect("a location")), 7).expect("a place to start");
        Self {
            now: Duration::ZERO,
            players: Vec::new(),
            link: Box::new(|_, _| true),
            weather: Weather::default(),
            stride: TICK,
            server: server.talking_as(emulator),
            emulator,
            router_memory: None,
            blocks,
            last_sent_to: Default::default(),
            in_flight: Vec::new(),
            random: Xoshiro256PlusPlus::seed_from_u64(1),
            next_port: 1024,
        }
    }

    /// Begins a login, and gives the player's number.
    pub fn connect(&mut self, account: &str, password: &str) -> usize {
        self.next_port += 1;
        let address = (Ipv4Addr::LOCALHOST, self.next_port).into();
        self.players.push(Player {
            game: game_on(self.blocks.clone(), account, password, self.emulator, self.now),
            events: Vec::new(),
            address,
        });
        self.players.len() - 1
    }

    /// Logs in, and waits for the server to have heard that the player has arrived.
    pub fn join(&mut self, account: &str) -> usize {
        let player = self.connect(account, "secret");
        assert!(
            self.run_until(45.0, |world| world.players[player].game.phase() == Phase::Playing),
            "{:?}",
            self.players[player].events
        );
        self.step();
        player
    }

    pub fn command(&mut self, player: usize, command: Command) {
        self.players[player].game.submit(command);
    }

    pub fn step(&mut self) {
        self.now += self.stride;
        for index in 0..self.players.len() {
            self.players[index].game.tick(self.now);
            while let Some(transmit) = self.players[index].game.poll_transmit() {
                if transmit.from_new_socket {
                    self.next_port += 1;
                    self.players[index].address.set_port(self.next_port);
                }
                self.post(Direction::ToServer, transmit.port, self.players[index].address, transmit.datagram);
            }
            let Player { game, events, .. } = &mut self.players[index];
            events.extend(std::iter::from_fn(|| game.poll_event()));
        }
        self.deliver();
        self.server.tick(self.now);
        while let Some((port, client, datagram)) = self.server.poll_transmit() {
            self.post(Direction::ToClient, port, client, datagram);
        }
        self.deliver();
    }

    fn post(&mut self, direction: Direction, port: Port, client: SocketAddr, datagram: Vec<u8>) {
        let last_sent = &mut self.last_sent_to[port as usize];
        if direction == Direction::ToServer {
            *last_sent = self.now;
        } else if self.router_memory.is_some_and(|memory| self.now > *last_sent + memory) {
            return;
        }
        let Weather { loss, duplication, longest_delay } = self.weather;
        if (self.link)(direction, &datagram) && !self.random.random_bool(loss) {
            for _ in 0..=usize::from(self.random.random_bool(duplication)) {
                let due = self.now + longest_delay.mul_f32(self.random.random());
                self.in_flight.push(Parcel { due, direction, port, client, datagram: datagram.clone() });
            }
        }
    }

    fn deliver(&mut self) {
        for Parcel { direction, port, client, datagram, .. } in
            self.in_flight.extract_if(.., |flight| flight.due <= self.now)
        {
            match (direction, self.players.iter_mut().find(|player| player.address == client)) {
                (Direction::ToServer, _) => self.server.handle_datagram(port, client, &datagram, self.now),
                (Direction::ToClient, Some(player)) => player.game.handle_datagram(&datagram, self.now),
                (Direction::ToClient, None) => {}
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

    /// Turns on the spot to a heading, and waits for that.
    pub fn face(&mut self, player: usize, heading: f32) {
        self.command(player, Command::Steer { keys: Controls::default(), heading });
        let is_facing =
            |world: &mut Self| shortest_turn(world.players[player].position().frame.heading() - heading).abs() < 0.01;
        assert!(self.run_until(2.0, is_facing), "{}", self.players[player].position());
    }

    /// Runs straight at each point of the player's landblock in turn. Says whether it reached them all.
    pub fn walk(&mut self, player: usize, points: &[[f32; 2]]) -> bool {
        let has_arrived = points.iter().all(|point| {
            self.run_until(15.0, |world| {
                let frame = world.players[player].position().frame;
                let ahead = Vec2::from(*point) - frame.origin.truncate();
                let heading = heading_along(ahead);
                let is_on_course = shortest_turn(heading - frame.heading()).abs() < 5.0;
                let keys = if is_on_course { FORWARD } else { Controls::default() };
                world.command(player, Command::Steer { keys, heading });
                ahead.length() < 0.2
            })
        });
        self.command(player, Command::Move(Controls::default()));
        has_arrived
    }
}
