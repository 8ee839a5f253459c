//! Accounts, and the conversation that leads from the handshake into the world.

use super::peer::{Peer, Stage};
use super::realm::Realm;
use super::roster::Roster;
use super::violations::ProtocolViolation;
use crate::game::GameTables;
use crate::net::messages::{
    Character, CharacterError, CharacterGenerationVerificationResponse, CharacterList, ClientMessage, Creation,
    DatVersion, Reason, ServerMessage,
};
use crate::net::{LoginRequest, Password};
use rustc_hash::FxHashMap;
use std::{net::SocketAddr, time::Duration};

pub(super) const IN_USE: ServerMessage = ServerMessage::CharacterError { reason: CharacterError::Logon };
const MOST_CHARACTERS: usize = 11;
const MOST_ACCOUNTS: usize = 100_000;
/// ACE takes 6 s, for its animation.
const LOG_OFF_TAKES: Duration = Duration::from_millis(200);

/// Each comes with a character that is named after it. They last as long as the server.
struct Account {
    password: Password,
    /// The one last played is first.
    characters: Vec<Character>,
    /// Until when, and why.
    ban: Option<(Duration, String)>,
}

pub(super) struct Accounts {
    by_name: FxHashMap<String, Account>,
    roster: Roster,
    dats: Vec<DatVersion>,
}

fn boot(reason: &str) -> ServerMessage {
    ServerMessage::AccountBoot(Reason { text: Some(format!(" because {reason}")) })
}

/// As ACE words an administrator's reason.
pub(super) fn given_reason(reason: &str) -> Reason {
    Reason { text: (!reason.is_empty()).then(|| format!(" - {reason}")) }
}

impl Accounts {
    pub(super) fn new(tables: std::sync::Arc<GameTables>) -> Self {
        let dats = tables.assets.dats();
        let roster = Roster::new(tables.clone());
        let dats = dats.archives().filter_map(|(dat, _)| DatVersion::new(dat, dats.iteration(dat).ok()?)).collect();
        Self { by_name: FxHashMap::default(), roster, dats }
    }

    /// The first login to a name creates its account, as on ACE.
    pub(super) fn check(&mut self, name: &str, request: &LoginRequest, now: Duration) -> Result<(), ServerMessage> {
        let refuse = |reason| Err(ServerMessage::CharacterError { reason });
        if request.client_version != LoginRequest::VERSION {
            return Err(boot("your client is not the correct version for this server"));
        }
        let Some(password) =
            request.password.clone().filter(|it| !it.is_empty() && (1..=50).contains(&name.chars().count()))
        else {
            return refuse(CharacterError::AccountInvalid);
        };
        if self.by_name.len() >= MOST_ACCOUNTS && !self.by_name.contains_key(name) {
            return refuse(CharacterError::LogonServerFull);
        }
        let account = self.by_name.entry(name.into()).or_insert_with(|| {
            let mut letters = name.chars();
            let name = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
            Account { password: password.clone(), characters: vec![self.roster.enrol(name)], ban: None }
        });
        match &account.ban {
            _ if account.password != password => Err(boot("the password entered for this account was not correct")),
            Some((until, reason)) if now < *until => Err(ServerMessage::AccountBanned {
                seconds_left: (*until - now).as_secs() as u32,
                reason: given_reason(reason),
            }),
            _ => Ok(()),
        }
    }

    pub(super) fn ban(&mut self, name: &str, until: Duration, reason: &str) {
        for account in self.by_name.get_mut(name) {
            account.ban = Some((until, reason.into()));
        }
    }

    pub(super) fn welcome(&self, peer: &mut Peer) {
        peer.send(&ServerMessage::DddInterrogation {
            servers_region: 1,
            name_rule_language: 1,
            product_id: 1,
            supported_languages: vec![0, 1],
        });
        self.list_characters(peer);
    }

    fn list_characters(&self, peer: &mut Peer) {
        peer.send(&ServerMessage::CharacterList(Box::new(CharacterList {
            characters: self.by_name.get(&peer.account).map(|account| account.characters.clone()).unwrap_or_default(),
            num_allowed_characters: MOST_CHARACTERS as u32,
            account: peer.account.clone(),
            has_throne_of_destiny: true,
            ..CharacterList::default()
        })));
        peer.send(&ServerMessage::ServerName { connections: 0, max_connections: -1, world_name: "Sandbox".into() });
    }

    /// A message that does not suit the connection's stage is dropped.
    pub(super) fn handle(
        &mut self,
        peer: &mut Peer,
        from: SocketAddr,
        realm: &mut Realm,
        message: ClientMessage,
        now: Duration,
    ) {
        match (message, peer.stage) {
            (ClientMessage::DddInterrogationResponse(versions), Stage::Choosing) => {
                let differs = |theirs: &DatVersion| {
                    self.dats
                        .iter()
                        .any(|ours| ours.dat_id == theirs.dat_id && ours.iteration.total != theirs.iteration.total)
                };
                if versions.files.iter().any(differs) {
                    peer.dismiss(&boot("your dat files are not the version that this server has"), now);
                } else {
                    peer.send(&ServerMessage::DddEndDdd);
                }
            }
            (ClientMessage::CharacterEnterWorldRequest, Stage::Choosing) => {
                peer.send(&ServerMessage::CharacterEnterWorldServerReady)
            }
            (ClientMessage::CharacterEnterWorld { character_id, account }, Stage::Choosing) => {
                let owned =
                    self.by_name.get_mut(&account).filter(|_| account == peer.account).map(|it| &mut it.characters);
                match owned.filter(|owned| {
                    owned.iter().any(|it| it.character_id == character_id && it.seconds_greyed_out == 0)
                }) {
                    Some(owned) => {
                        owned.sort_by_key(|it| it.character_id != character_id);
                        peer.stage = Stage::InWorld(character_id);
                        realm.enter(from, &owned[0]);
                    }
                    None => {
                        peer.send(&ServerMessage::CharacterError { reason: CharacterError::EnterGameCharacterNotOwned })
                    }
                }
            }
            (ClientMessage::CharacterCreate { account, result }, Stage::Choosing) if account == peer.account => {
                let Some(owned) = self.by_name.get_mut(&account).map(|it| &mut it.characters) else { return };
                let judged = self.roster.judge(&result, owned.len() < MOST_CHARACTERS);
                let response_type =
                    judged.as_ref().err().copied().unwrap_or(CharacterGenerationVerificationResponse::Ok);
                if response_type == CharacterGenerationVerificationResponse::Corrupt {
                    realm.violations.note(ProtocolViolation::BadCharacter);
                }
                let character = judged.is_ok().then(|| self.roster.enrol(result.name));
                for new in character.iter() {
                    realm.enrol(new, judged.as_ref().ok());
                }
                owned.extend(character.clone());
                let answer = ServerMessage::CharacterCreateResponse(Creation { response_type, character });
                // ACE says this one twice.
                for _ in 0..=u8::from(response_type == CharacterGenerationVerificationResponse::NameInUse) {
                    peer.send(&answer);
                }
            }
            (ClientMessage::CharacterDelete { account, slot }, Stage::Choosing) => {
                let owned = self.by_name.get_mut(&account).filter(|_| account == peer.account);
                match owned.and_then(|it| it.characters.get_mut(slot as usize)).filter(|it| it.seconds_greyed_out == 0)
                {
                    Some(character) => character.seconds_greyed_out = 1,
                    None => return peer.send(&ServerMessage::CharacterError { reason: CharacterError::Delete }),
                }
                peer.send(&ServerMessage::CharacterDelete);
                self.list_characters(peer);
            }
            (ClientMessage::CharacterRestore(restoration), Stage::Choosing) => {
                let owned = self.by_name.get_mut(&peer.account).into_iter().flat_map(|it| &mut it.characters);
                for character in owned.filter(|it| it.character_id == restoration.object_id) {
                    character.seconds_greyed_out = 0;
                    let creation = Creation {
                        response_type: CharacterGenerationVerificationResponse::Ok,
                        character: Some(character.clone()),
                    };
                    peer.send(&ServerMessage::CharacterCreateResponse(creation));
                }
            }
            (ClientMessage::TurbineChat(message), Stage::InWorld(player)) => realm.speak_in_room(player, *message),
            (ClientMessage::GameAction { action, .. }, Stage::InWorld(player)) => realm.act(player, action),
            (ClientMessage::CharacterLogOff, Stage::InWorld(_)) => log_off(peer, from, realm, now),
            (ClientMessage::GameAction { .. } | ClientMessage::CharacterLogOff, Stage::Handshake | Stage::Choosing)
            | (
                ClientMessage::CharacterEnterWorldRequest
                | ClientMessage::CharacterEnterWorld { .. }
                | ClientMessage::DddInterrogationResponse(_),
                Stage::Handshake | Stage::InWorld(_),
            ) => realm.violations.note(ProtocolViolation::MessageOutOfTurn),
            _ => {}
        }
    }

    pub(super) fn tick(&self, peer: &mut Peer, address: SocketAddr, realm: &mut Realm, now: Duration) {
        if let Stage::InWorld(player) = peer.stage {
            let drift = peer.echoes.has_failed().then_some(ProtocolViolation::ClockDrift);
            if let Some(slip) = drift.or(realm.is_lost_in_portal(player).then_some(ProtocolViolation::NeverArrived)) {
                realm.violations.note(slip);
                log_off(peer, address, realm, now);
            }
        }
        if matches!(peer.stage, Stage::LeavingWorld { at } if now >= at) {
            peer.stage = Stage::Choosing;
            peer.send(&ServerMessage::CharacterLogOff);
            self.list_characters(peer);
        }
    }
}

fn log_off(peer: &mut Peer, address: SocketAddr, realm: &mut Realm, now: Duration) {
    realm.leave(address);
    peer.stage = Stage::LeavingWorld { at: now + LOG_OFF_TAKES };
}
