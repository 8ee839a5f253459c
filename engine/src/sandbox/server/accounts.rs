//! Accounts, and the conversation that leads from the handshake into the world.

use super::character_file::{CharacterRecord, Entry};
use super::error::{LONGEST_ACCOUNT_NAME, MOST_CHARACTERS, ServerError};
use super::peer::{Peer, PeerState};
use super::registry::CharacterRegistry;
use super::violations::ProtocolViolation;
use super::world::ServerWorld;
use crate::game::{GameTables, is_same_name};
use crate::net::messages::{
    Character, CharacterError, CharacterGenerationVerificationResponse, CharacterList, ClientMessage, Creation, Reason,
    ServerMessage,
};
use crate::net::{Emulator, LoginRequest, Password};
use crate::space::Guid;
use crate::wire::to_windows_1252;
use rustc_hash::FxHashMap;
use std::{cmp::Reverse, net::SocketAddr, time::Duration};

pub(super) const IN_USE: ServerMessage = ServerMessage::CharacterError { reason: CharacterError::Logon };
const MOST_ACCOUNTS: usize = 100_000;
/// ACE takes this long to log a character off, because it plays an animation first.
const LOG_OFF_TAKES: Duration = Duration::from_secs(6);

/// A character that is logging off. It stays in the world meanwhile, even if its connection has gone.
struct Departure {
    character: Guid,
    address: SocketAddr,
    at: Duration,
}

/// An account starts with one character, which is named after it.
#[derive(Default)]
struct Account {
    /// The first login of each run sets it.
    password: Option<Password>,
    /// The one last played is first.
    characters: Vec<Character>,
    /// When the ban ends, and the reason for it.
    ban: Option<(Duration, String)>,
}

pub(super) struct Accounts {
    by_name: FxHashMap<String, Account>,
    registry: CharacterRegistry,
    departures: Vec<Departure>,
    pub log_off_takes: Duration,
}

pub(super) fn boot(reason: &str) -> ServerMessage {
    ServerMessage::AccountBoot(Reason { text: Some(format!(" because {reason}")) })
}

/// Formats an administrator's reason for a boot or a ban as ACE does.
pub(super) fn given_reason(reason: &str) -> Reason {
    Reason { text: (!reason.is_empty()).then(|| format!(" - {reason}")) }
}

fn capitalised(name: &str) -> String {
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

impl Accounts {
    pub(super) fn new(tables: std::sync::Arc<GameTables>) -> Self {
        let registry = CharacterRegistry::new(tables);
        Self { by_name: FxHashMap::default(), registry, departures: Vec::new(), log_off_takes: LOG_OFF_TAKES }
    }

    /// The first login to a name creates its account, as on ACE.
    pub(super) fn check(&mut self, name: &str, request: &LoginRequest, now: Duration) -> Result<(), ServerMessage> {
        let refuse = |reason| Err(ServerMessage::CharacterError { reason });
        if request.client_version != LoginRequest::VERSION {
            return Err(boot("your client is not the correct version for this server"));
        }
        let is_name_valid = (1..=LONGEST_ACCOUNT_NAME).contains(&name.chars().count());
        let Some(password) = request.password.clone().filter(|password| is_name_valid && !password.is_empty()) else {
            return refuse(CharacterError::AccountInvalid);
        };
        if self.by_name.len() >= MOST_ACCOUNTS && !self.by_name.contains_key(name) {
            return refuse(CharacterError::LogonServerFull);
        }
        let account = self.by_name.entry(name.into()).or_insert_with(|| Account {
            characters: vec![self.registry.register(capitalised(name))],
            ..Account::default()
        });
        if *account.password.get_or_insert_with(|| password.clone()) != password {
            return Err(boot("the password entered for this account was not correct"));
        }
        match &account.ban {
            Some((until, reason)) if now < *until => Err(ServerMessage::AccountBanned {
                seconds_left: (*until - now).as_secs() as u32,
                reason: given_reason(reason),
            }),
            _ => Ok(()),
        }
    }

    /// The account that has a character of this name. Of two that have one, it is that of the older character.
    pub(super) fn owner_of(&self, name: &str) -> Option<&str> {
        let id_in = |account: &Account| {
            let named = account.characters.iter().find(|character| is_same_name(&character.name, name));
            named.map(|character| character.character_id)
        };
        let owners = self.by_name.iter().filter_map(|(owner, account)| Some((id_in(account)?, owner.as_str())));
        owners.min().map(|(_, owner)| owner)
    }

    /// Gives an account one more character of the kind that it starts with, under any name that an account could have.
    pub(super) fn add_character(&mut self, account: &str, name: &str) -> Result<(), ServerError> {
        let name = capitalised(name.trim());
        let can_be_sent = to_windows_1252(&name).is_ok() && !name.contains(char::is_control);
        if !can_be_sent || !(1..=LONGEST_ACCOUNT_NAME).contains(&name.chars().count()) {
            return Err(ServerError::CharacterName);
        }
        let characters = &mut self.by_name.entry(account.trim().to_lowercase()).or_default().characters;
        if characters.len() >= MOST_CHARACTERS {
            return Err(ServerError::NoFreeSlot(name));
        }
        characters.push(self.registry.register(name));
        Ok(())
    }

    /// Lists kept characters under their accounts, and gives each its id.
    pub(super) fn restore<'file>(&mut self, entries: &'file [Entry]) -> Vec<(Character, &'file CharacterRecord)> {
        let mut listed = Vec::new();
        for entry in entries {
            let character = self.registry.register(entry.record.name.clone());
            listed.push((Character { seconds_greyed_out: entry.record.is_deleted.into(), ..character }, entry));
        }
        listed.sort_by_key(|(_, entry)| Reverse(entry.changed_at));
        for (character, entry) in &listed {
            self.by_name.entry(entry.record.account.clone()).or_default().characters.push(character.clone());
        }
        listed.into_iter().map(|(character, entry)| (character, &entry.record)).collect()
    }

    /// What is to be kept of every character, oldest first.
    pub(super) fn records(&self, world: &ServerWorld) -> Vec<CharacterRecord> {
        let mut owned = Vec::new();
        for (name, account) in &self.by_name {
            owned.extend(account.characters.iter().map(|character| (name, character)));
        }
        owned.sort_by_key(|(_, character)| character.character_id);
        owned.into_iter().filter_map(|(account, character)| world.record_of(account, character)).collect()
    }

    pub(super) fn ban(&mut self, name: &str, until: Duration, reason: &str) {
        if let Some(account) = self.by_name.get_mut(name) {
            account.ban = Some((until, reason.into()));
        }
    }

    pub(super) fn welcome(&self, peer: &mut Peer, world: &mut ServerWorld) {
        for character in self.by_name.get(&peer.account).iter().flat_map(|account| &account.characters) {
            world.register(character, None);
        }
        peer.send(&ServerMessage::DddInterrogation {
            servers_region: 1,
            name_rule_language: 1,
            product_id: 1,
            supported_languages: vec![0, 1],
        });
        self.list_characters(peer);
    }

    fn list_characters(&self, peer: &mut Peer) {
        peer.has_asked_to_enter = false;
        peer.send(&ServerMessage::CharacterList(Box::new(CharacterList {
            characters: self.by_name.get(&peer.account).map(|account| account.characters.clone()).unwrap_or_default(),
            num_allowed_characters: MOST_CHARACTERS as u32,
            account: peer.account.clone(),
            has_throne_of_destiny: true,
            ..CharacterList::default()
        })));
        peer.send(&ServerMessage::ServerName { connections: 0, max_connections: -1, world_name: "Sandbox".into() });
    }

    /// A message that does not suit the connection's state is dropped.
    pub(super) fn handle(
        &mut self,
        peer: &mut Peer,
        from: SocketAddr,
        world: &mut ServerWorld,
        message: ClientMessage,
        now: Duration,
    ) {
        match (message, peer.state) {
            // GDLE answers only the first of these.
            (ClientMessage::CharacterEnterWorldRequest, PeerState::Choosing)
                if peer.emulator == Emulator::Ace || !peer.has_asked_to_enter =>
            {
                peer.has_asked_to_enter = true;
                peer.send(&ServerMessage::CharacterEnterWorldServerReady);
            }
            (ClientMessage::CharacterEnterWorld { character_id, .. }, PeerState::Choosing)
                if self.departures.iter().any(|departure| departure.character == character_id) =>
            {
                peer.send(&ServerMessage::CharacterError { reason: CharacterError::EnterGameCharacterInWorld })
            }
            (ClientMessage::CharacterEnterWorld { character_id, account }, PeerState::Choosing) => {
                let account = self.by_name.get_mut(&account).filter(|_| account == peer.account);
                let is_chosen =
                    |character: &Character| character.character_id == character_id && character.seconds_greyed_out == 0;
                let owned = account.map(|account| &mut account.characters);
                match owned.filter(|owned| owned.iter().any(is_chosen)) {
                    Some(owned) => {
                        owned.sort_by_key(|character| character.character_id != character_id);
                        peer.state = PeerState::InWorld(character_id);
                        peer.character = Some(character_id);
                        world.enter(from, &owned[0]);
                    }
                    None => {
                        peer.send(&ServerMessage::CharacterError { reason: CharacterError::EnterGameCharacterNotOwned })
                    }
                }
            }
            (ClientMessage::CharacterCreate { account, result }, PeerState::Choosing) if account == peer.account => {
                let Some(owned) = self.by_name.get_mut(&account).map(|account| &mut account.characters) else { return };
                let judged = self.registry.judge(&result, owned.len() < MOST_CHARACTERS);
                let response_type =
                    judged.as_ref().err().copied().unwrap_or(CharacterGenerationVerificationResponse::Ok);
                if response_type == CharacterGenerationVerificationResponse::Corrupt {
                    world.violations.note(ProtocolViolation::BadCharacter);
                }
                let character = judged.is_ok().then(|| self.registry.register(result.name));
                if let Some(new) = &character {
                    world.register(new, judged.as_ref().ok());
                }
                owned.extend(character.clone());
                let answer = ServerMessage::CharacterCreateResponse(Creation { response_type, character });
                peer.send(&answer);
                // ACE sends this refusal twice.
                if response_type == CharacterGenerationVerificationResponse::NameInUse {
                    peer.send(&answer);
                }
            }
            (ClientMessage::CharacterDelete { account, slot }, PeerState::Choosing) => {
                let owned = self.by_name.get_mut(&account).filter(|_| account == peer.account);
                let character = owned.and_then(|account| account.characters.get_mut(slot as usize));
                match character.filter(|character| character.seconds_greyed_out == 0) {
                    Some(character) => character.seconds_greyed_out = 1,
                    None => return peer.send(&ServerMessage::CharacterError { reason: CharacterError::Delete }),
                }
                peer.send(&ServerMessage::CharacterDelete);
                self.list_characters(peer);
            }
            (ClientMessage::CharacterRestore(restoration), PeerState::Choosing) => {
                let owned = self.by_name.get_mut(&peer.account).into_iter().flat_map(|account| &mut account.characters);
                for character in owned.filter(|character| character.character_id == restoration.object_id) {
                    character.seconds_greyed_out = 0;
                    let creation = Creation {
                        response_type: CharacterGenerationVerificationResponse::Ok,
                        character: Some(character.clone()),
                    };
                    peer.send(&ServerMessage::CharacterCreateResponse(creation));
                }
            }
            (ClientMessage::TurbineChat(message), PeerState::InWorld(player)) => world.speak_in_room(player, *message),
            (ClientMessage::GameAction { action, .. }, PeerState::InWorld(player)) => world.act(player, action),
            (ClientMessage::ForceObjectDescSend { object_id }, PeerState::InWorld(player)) => {
                world.send_looks(player, object_id)
            }
            (ClientMessage::CharacterLogOff, PeerState::InWorld(_)) => self.log_off(peer, from, world, now),
            (
                ClientMessage::GameAction { .. } | ClientMessage::CharacterLogOff,
                PeerState::Handshake | PeerState::Choosing,
            )
            | (
                ClientMessage::CharacterEnterWorldRequest
                | ClientMessage::CharacterEnterWorld { .. }
                | ClientMessage::DddInterrogationResponse(_),
                PeerState::Handshake | PeerState::InWorld(_),
            ) => world.violations.note(ProtocolViolation::MessageOutOfTurn),
            _ => {}
        }
    }

    pub(super) fn tick(&mut self, peer: &mut Peer, address: SocketAddr, world: &mut ServerWorld, now: Duration) {
        if let PeerState::InWorld(player) = peer.state {
            let drift = peer.echo_check.has_failed().then_some(ProtocolViolation::ClockDrift);
            let lost = world.is_lost_in_portal(player).then_some(ProtocolViolation::NeverArrived);
            if let Some(violation) = drift.or(lost) {
                world.violations.note(violation);
                self.log_off(peer, address, world, now);
            }
        }
        if matches!(peer.state, PeerState::LeavingWorld { at } if now >= at) {
            peer.state = PeerState::Choosing;
            peer.send(&ServerMessage::CharacterLogOff);
            self.list_characters(peer);
        }
    }

    fn log_off(&mut self, peer: &mut Peer, address: SocketAddr, world: &mut ServerWorld, now: Duration) {
        if let Some(character) = peer.character {
            world.begin_log_off(character);
        }
        self.begin_departure(peer, address, now);
        peer.state = PeerState::LeavingWorld { at: now + self.log_off_takes };
    }

    /// Begins to take a connection's character out of the world, if it has one there.
    pub(super) fn begin_departure(&mut self, peer: &mut Peer, address: SocketAddr, now: Duration) {
        if let Some(character) = peer.character.take() {
            self.departures.push(Departure { character, address, at: now + self.log_off_takes });
        }
    }

    /// Takes out the characters whose time has come, and any whose address a new connection has taken.
    pub(super) fn finish_departures(&mut self, world: &mut ServerWorld, taken: Option<SocketAddr>, now: Duration) {
        for departure in
            self.departures.extract_if(.., |departure| departure.at <= now || Some(departure.address) == taken)
        {
            world.leave(departure.address);
        }
    }
}
