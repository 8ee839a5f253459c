//! A server that holds a client to ACE's rules, with just enough of a game behind it to exercise the client.

mod accounts;
mod action_id;
mod actor;
mod benchmark_crowd;
mod character;
mod character_file;
mod echo_check;
mod enchantments;
mod error;
mod gdle;
mod item;
#[cfg(feature = "driver")]
mod listener;
mod patching;
mod peer;
mod registry;
mod salvage;
#[cfg(feature = "driver")]
mod simulated;
mod spawns;
mod treasure;
mod veteran;
mod violations;
mod weenie;
mod weenies;
mod world;

pub use benchmark_crowd::BenchmarkCrowd;
pub use character_file::{CharacterFile, CharacterFileError};
pub use error::ServerError;
#[cfg(feature = "driver")]
pub use listener::{Hosted, Listener};
#[cfg(feature = "driver")]
pub use simulated::Simulated;
pub use violations::ProtocolViolation;

use crate::net::messages::{CharacterError, ClientMessage, ServerMessage};
use crate::net::{ConnectRequest, Emulator, LoginRequest, Packet, Port, Seal, seal};
use crate::physics::CollisionBlocks;
use crate::space::Location;
use accounts::Accounts;
use patching::Patcher;
use peer::{Peer, PeerState};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::{BTreeSet, VecDeque};
use std::net::SocketAddr;
use std::time::{Duration, SystemTime};
use world::{AdminCommand, ServerWorld};

/// ACE reads no more of a datagram than this.
const LARGEST_DATAGRAM: usize = 1024;
const MOST_PEERS: usize = 20_000;
/// Sending a datagram costs more than all that is in it. So in a crowd, only about this many clients are sent their news
/// in a tick, by turns. One that has just been heard from does not wait.
const PEERS_IN_A_TURN: usize = 500;
const MOST_TURNS: usize = 10;

/// Like a `Game`, it owns no socket and no clock.
pub struct Server {
    emulator: Emulator,
    peers: FxHashMap<SocketAddr, Box<Peer>>,
    /// Where each account was last let in from.
    admitted: FxHashMap<String, SocketAddr>,
    /// The clients that have sent something since the last tick.
    heard: FxHashSet<SocketAddr>,
    ticks: usize,
    accounts: Accounts,
    patcher: Patcher,
    world: ServerWorld,
    random: Xoshiro256PlusPlus,
    next_client_id: u16,
    transmits: VecDeque<(Port, SocketAddr, Vec<u8>)>,
}

impl Server {
    /// How many other players each one is told of, unless [`Self::with_players_seen`] says otherwise.
    pub const USUAL_PLAYERS_SEEN: usize = ServerWorld::USUAL_PLAYERS_SEEN;

    /// New characters begin at `start`, or else where those of retail's Holtburg did.
    pub fn new(blocks: &CollisionBlocks, start: Option<Location>, seed: u64) -> Result<Self, ServerError> {
        let tables = crate::game::GameTables::new(blocks.assets().clone());
        Ok(Self {
            emulator: Emulator::Ace,
            peers: FxHashMap::default(),
            admitted: FxHashMap::default(),
            heard: FxHashSet::default(),
            ticks: 0,
            patcher: Patcher::new(blocks.assets().clone()),
            accounts: Accounts::new(tables.clone()),
            world: ServerWorld::new(blocks, tables, start, seed)?,
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
            next_client_id: 0,
            transmits: VecDeque::new(),
        })
    }

    /// The same server, which talks to its clients as this one does. The game behind it stays as it is.
    pub fn talking_as(self, emulator: Emulator) -> Self {
        // GDLE takes a packet with the id 0 for a login.
        Self { emulator, next_client_id: u16::from(emulator == Emulator::Gdle), ..self }
    }

    /// Tells each player of only so many others, the nearest. ACE has no such limit. `None` leaves it as it is.
    pub fn with_players_seen(mut self, most: Option<usize>) -> Self {
        if let Some(most) = most {
            self.world.set_most_players_seen(most);
        }
        self
    }

    /// With `true`, each account starts with a veteran of level 275, and the town has a portal to a hunting ground and
    /// vendors for such a one. Call it before anyone logs in.
    pub fn with_veterans(mut self, has_veterans: bool) -> Result<Self, ServerError> {
        if has_veterans {
            self.world.admit_veterans()?;
        }
        Ok(self)
    }

    /// Sets a crowd running in the town of [`SandboxFiles::stress`](super::SandboxFiles::stress).
    pub fn with_runners(mut self, count: u32) -> Self {
        for number in 0..count {
            self.world.spawn(spawns::runner(number, count));
        }
        self
    }

    /// Takes in the characters that a file keeps. Call it before anyone logs in.
    pub fn restore(&mut self, file: &mut CharacterFile, blocks: &CollisionBlocks) -> Result<(), CharacterFileError> {
        let kept = self.accounts.restore(&file.entries);
        self.world.restore(&kept, blocks).map_err(|cause| file.error(cause))?;
        file.unchanged = self.accounts.records(&self.world);
        Ok(())
    }

    /// Finds the account that has the character of this name. If none has, `usual_account` is given a new one.
    pub fn provide_character(&mut self, name: &str, usual_account: &str) -> Result<String, ServerError> {
        if let Some(owner) = self.accounts.owner_of(name) {
            return Ok(owner.into());
        }
        self.accounts.add_character(usual_account, name)?;
        Ok(usual_account.into())
    }

    /// Writes the characters that have changed to the file that they were restored from.
    pub fn save(&self, file: &mut CharacterFile, now: SystemTime) -> Result<(), CharacterFileError> {
        file.save(self.accounts.records(&self.world), now)
    }

    /// Whether older dats are patched and cells are sent on request, as with ACE's `EnableDATPatching`. At first not.
    pub fn set_patching(&mut self, is_enabled: bool) {
        self.patcher.is_enabled = is_enabled;
    }

    /// How many files of its dats it has sent, to all clients together.
    pub fn files_sent(&self) -> u64 {
        self.patcher.files_sent
    }

    /// Takes the next datagram to send, with the port to send it from and the address to send it to.
    pub fn poll_transmit(&mut self) -> Option<(Port, SocketAddr, Vec<u8>)> {
        self.transmits.pop_front()
    }

    /// The kinds of mistake that clients have made since this was last called.
    pub fn take_violations(&mut self) -> BTreeSet<ProtocolViolation> {
        std::mem::take(&mut self.world.violations.0)
    }

    pub fn handle_datagram(&mut self, port: Port, from: SocketAddr, datagram: &[u8], now: Duration) {
        let violations = &mut self.world.violations;
        let (packet, seal) = match Packet::parse(&datagram[..datagram.len().min(LARGEST_DATAGRAM)]) {
            Err(_) => return violations.note(ProtocolViolation::MalformedPacket),
            Ok((_, Seal::Broken)) => return violations.note(ProtocolViolation::BadChecksum),
            Ok(parsed) => parsed,
        };
        self.heard.insert(from);
        match (self.peers.get_mut(&from), port, packet.connect_response) {
            (_, Port::Second, None) if packet.id == 0 && packet.command.is_some() => {}
            (_, Port::Second, None) => violations.note(ProtocolViolation::WrongPort),
            (Some(peer), Port::Second, Some(cookie)) => {
                if peer.confirm(cookie, now) {
                    self.accounts.welcome(peer, &mut self.world);
                }
            }
            (None, Port::Second, _) => {}
            (None, Port::First, _) => self.greet(from, &packet, now),
            (Some(peer), Port::First, _) if packet.login_request.is_some() => {
                violations.note(ProtocolViolation::SecondLogin);
                peer.state = PeerState::Gone;
            }
            (Some(peer), Port::First, _) => {
                for payload in peer.receive(packet, seal, now, violations) {
                    let Ok(message) = ClientMessage::from_bytes_for(&payload, self.emulator) else {
                        self.world.violations.note(ProtocolViolation::UnreadableMessage);
                        continue;
                    };
                    let meant = match self.emulator {
                        Emulator::Ace => Some(message),
                        Emulator::Gdle => gdle::interpret(message, &mut self.world.violations),
                    };
                    if let Some(message) = meant
                        && !self.patcher.handle(peer, &message, now)
                    {
                        self.accounts.handle(peer, from, &mut self.world, message, now);
                    }
                }
            }
        }
    }

    pub fn tick(&mut self, now: Duration) {
        self.world.tick(now);
        self.accounts.finish_departures(&mut self.world, None, now);
        for command in std::mem::take(&mut self.world.admin_commands) {
            self.run_admin_command(command, now);
        }
        for (to, payload, queue) in self.world.drain_outgoing() {
            if let Some(peer) = self.peers.get_mut(&to) {
                peer.send_payload(queue, &payload);
            }
        }
        self.ticks = self.ticks.wrapping_add(1);
        let turns = self.peers.len().div_ceil(PEERS_IN_A_TURN).clamp(1, MOST_TURNS);
        self.peers.retain(|address, peer| {
            let has_turn = usize::from(address.port()) % turns == self.ticks % turns;
            if !has_turn && !self.heard.contains(address) {
                return true;
            }
            self.accounts.tick(peer, *address, &mut self.world, now);
            self.patcher.tick(peer, now);
            peer.tick(now);
            self.transmits.extend(peer.drain_transmits().map(|(port, datagram)| (port, *address, datagram)));
            if peer.state == PeerState::Gone {
                self.accounts.begin_departure(peer, *address, now);
            }
            peer.state != PeerState::Gone
        });
        self.heard.clear();
    }

    fn run_admin_command(&mut self, command: AdminCommand, now: Duration) {
        let (account, reason) = match command {
            AdminCommand::Forget(address) => {
                if let Some(peer) = self.peers.get_mut(&address) {
                    peer.state = PeerState::Gone;
                }
                return;
            }
            AdminCommand::Boot { account, reason } => (account, reason),
            AdminCommand::Ban { account, until, reason } => {
                self.accounts.ban(&account, until, &reason);
                (account, reason)
            }
        };
        if let Some(peer) = self.holder_of(&account) {
            peer.dismiss(&ServerMessage::AccountBoot(accounts::given_reason(&reason)), now);
        }
    }

    /// The connection that is using an account.
    fn holder_of(&mut self, account: &str) -> Option<&mut Peer> {
        let peer = self.peers.get_mut(self.admitted.get(account)?)?;
        (peer.account == account && peer.is_admitted()).then_some(peer)
    }

    fn add_peer(&mut self, address: SocketAddr, peer: Peer) {
        if peer.is_admitted() {
            self.admitted.insert(peer.account.clone(), address);
        }
        self.peers.insert(address, Box::new(peer));
    }

    fn greet(&mut self, from: SocketAddr, packet: &Packet, now: Duration) {
        let Some(Ok(request)) = packet.login_request.as_ref().map(|hidden| hidden.open()) else { return };
        if self.peers.len() >= MOST_PEERS {
            return;
        }
        self.accounts.finish_departures(&mut self.world, Some(from), now);
        let handshake = ConnectRequest {
            time: now.as_secs_f64(),
            cookie: self.random.random(),
            client_id: self.next_client_id.into(),
            server_seed: self.random.random(),
            client_seed: self.random.random(),
            padding: 0,
        };
        self.next_client_id = self.next_client_id.wrapping_add(1);
        let peer = Peer::new(handshake, request.account.trim().to_lowercase(), self.emulator, now);
        match self.emulator {
            Emulator::Ace => self.admit_as_ace(from, peer, &request, now),
            Emulator::Gdle => self.admit_as_gdle(from, peer, &request, now),
        }
    }

    /// GDLE ignores a login in ACE's form, checks the password before it greets, and lets the later of two logins in.
    fn admit_as_gdle(&mut self, from: SocketAddr, mut peer: Peer, request: &LoginRequest, now: Duration) {
        /// The account by which launchers ask whether a server is up.
        const STATUS_CHECK: &str = "acservertracker";
        if request.emulator() != Emulator::Gdle || request.password.is_none() {
            return;
        }
        let verdict = (peer.account != STATUS_CHECK).then(|| self.accounts.check(&peer.account, request, now));
        match verdict {
            Some(Ok(())) => {
                if let Some(holder) = self.holder_of(&peer.account) {
                    holder.dismiss(&ServerMessage::AccountBoot(accounts::given_reason("")), now);
                }
                self.accounts.welcome(&mut peer, &mut self.world);
            }
            Some(Err(ban @ ServerMessage::AccountBanned { .. })) => peer.dismiss(&ban, now),
            _ => {
                let refusal = seal(&mut Packet { gdle_error: Some(0), ..Packet::default() }, None);
                return self.transmits.push_back((Port::First, from, refusal));
            }
        }
        self.add_peer(from, peer);
    }

    /// ACE begins the handshake before it checks the password.
    fn admit_as_ace(&mut self, from: SocketAddr, mut peer: Peer, request: &LoginRequest, now: Duration) {
        let checked = match request.emulator() {
            Emulator::Ace => self.accounts.check(&peer.account, request, now),
            Emulator::Gdle => Err(ServerMessage::CharacterError { reason: CharacterError::AccountInvalid }),
        };
        let verdict = checked.and_then(|()| {
            // Logging in to an account that is in use ends both connections.
            let Some(holder) = self.holder_of(&peer.account) else { return Ok(()) };
            holder.dismiss(&accounts::IN_USE, now);
            Err(accounts::IN_USE)
        });
        if let Err(refusal) = verdict {
            peer.dismiss(&refusal, now);
        }
        self.add_peer(from, peer);
    }
}
