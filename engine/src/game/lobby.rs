//! An account's characters: choosing, making, deleting and restoring one.

use super::login::ENTERING_TIMEOUT;
use super::request::{Heard, Lane, Plan, Request, Verdict};
use super::{
    CharacterChoice, Draft, Ending, Event, Game, GameState, Lobby, LobbyRefusal, Phase, Refusal, ServerRefusal,
    is_same_name,
};
use crate::net::messages::*;
use crate::net::{CONNECTION_TIMEOUT, SILENCE_TIMEOUT};
use crate::space::Guid;
use std::time::Duration;

/// Longer than the game itself waits for a phase to end, which has the better explanation.
const LOBBY_TIMEOUT: Duration = ENTERING_TIMEOUT.saturating_add(SILENCE_TIMEOUT);
/// How often we ask again for a character that is still leaving the world.
const ENTER_AGAIN_AFTER: Duration = Duration::from_secs(1);

/// Waits for the result of something that has been sent from the lobby.
fn wait_until(is_done: impl Fn(GameState<'_>) -> bool + Send + 'static) -> Plan {
    let watch = move |_: Heard<'_>, state: GameState<'_>| match state.lobby.objection {
        Some(refusal) => Some(Verdict::Refused(ServerRefusal::Lobby(refusal))),
        None => is_done(state).then_some(Verdict::Done),
    };
    Request::watched(None, Lane::Account, watch).within(LOBBY_TIMEOUT).send()
}

impl Game {
    pub(super) fn choose_character(&mut self, character: Guid) -> Plan {
        self.lobby.position(character, false).ok_or(Refusal::NoSuchCharacter)?;
        self.enter_world(character);
        wait_until(|state| state.phase == Phase::Playing)
    }

    pub(super) fn request_creation(&mut self, character: &NewCharacter) -> Plan {
        self.create_character(character.clone());
        wait_until(|state| state.phase == Phase::Playing)
    }

    pub(super) fn delete_character(&mut self, character: Guid) -> Plan {
        let slot = self.lobby.position(character, false).ok_or(Refusal::NoSuchCharacter)?;
        if self.lobby.is_awaiting_list {
            return Err(Refusal::AlreadyWaiting);
        }
        self.lobby.is_awaiting_list = true;
        self.lobby.objection = None;
        self.send(&ClientMessage::CharacterDelete { account: self.lobby.account.clone(), slot: slot as u32 });
        wait_until(move |state| state.lobby.position(character, false).is_none())
    }

    pub(super) fn restore_character(&mut self, character: Guid) -> Plan {
        self.lobby.position(character, true).ok_or(Refusal::NoSuchCharacter)?;
        self.lobby.objection = None;
        self.send(&ClientMessage::CharacterRestore(Restoration {
            object_id: character,
            restored_char_name: Some(String::new()),
            account_to_restore_to: Some(String::new()),
        }));
        wait_until(move |state| state.lobby.position(character, false).is_some())
    }

    pub(super) fn return_to_lobby(&mut self) -> Plan {
        self.leave_world();
        wait_until(|state| state.phase == Phase::Choosing)
    }

    fn enter_world(&mut self, character: Guid) {
        self.lobby.objection = None;
        self.lobby.entering_since = self.now;
        self.ask_to_enter(character);
        self.enter_phase(Phase::Entering(character));
    }

    /// Asks whether the server is ready, or if it has said so, asks for the character.
    pub(super) fn ask_to_enter(&mut self, character_id: Guid) {
        if self.lobby.is_server_ready {
            self.send(&ClientMessage::CharacterEnterWorld { character_id, account: self.lobby.account.clone() });
        } else {
            self.send(&ClientMessage::CharacterEnterWorldRequest);
        }
    }

    fn create_character(&mut self, character: NewCharacter) {
        self.lobby.objection = None;
        let result = Box::new(NewCharacter { slot: self.lobby.characters.len() as u32, ..character });
        self.send(&ClientMessage::CharacterCreate { account: self.lobby.account.clone(), result });
        self.enter_phase(Phase::Creating);
    }

    pub(super) fn take_list(&mut self, list: CharacterList) {
        self.lobby = Lobby {
            account: list.account,
            world: std::mem::take(&mut self.lobby.world),
            characters: list.characters,
            slots: list.num_allowed_characters as usize,
            is_listed: true,
            ..Lobby::default()
        };
    }

    /// ACE answers a restoration in this way too, and a name that is in use twice.
    pub(super) fn take_verdict(&mut self, Creation { response_type: verdict, character }: Creation) {
        let was_creating = self.phase == Phase::Creating;
        self.enter_phase(Phase::Choosing);
        match (character, &self.choice) {
            (Some(new), _) if was_creating => {
                self.enter_world(new.character_id);
                self.lobby.characters.push(new);
            }
            (Some(restored), _) => {
                if let Some(index) = self.lobby.position(restored.character_id, true) {
                    self.lobby.characters[index].seconds_greyed_out = 0;
                }
            }
            (None, CharacterChoice::New(name) | CharacterChoice::FirstOrNew(name)) => {
                self.end(Ending::NotCreated { name: name.clone(), verdict });
            }
            (None, _) => self.lobby.objection = Some(LobbyRefusal::Creation(verdict)),
        }
    }

    pub(super) fn enter_again_if_due(&mut self) {
        let is_due = self.lobby.enter_again_at.take_if(|due| *due <= self.now).is_some();
        if is_due && let Phase::Entering(character) = self.phase {
            self.ask_to_enter(character);
        }
    }

    /// Waits a refusal out, goes back to the list of characters, or else ends the game.
    pub(super) fn take_objection(&mut self, error: CharacterError) {
        use CharacterError::*;
        // After its connection has ended, a character takes some 6 s to leave, or longer if it has just fought.
        let is_leaving =
            matches!(error, EnterGameCharacterInWorld | EnterGameCharacterInWorldServer | EnterGameCharacterLocked);
        if is_leaving
            && matches!(self.phase, Phase::Entering(_))
            && self.now < self.lobby.entering_since + CONNECTION_TIMEOUT
        {
            self.lobby.retrying = Some(error);
            self.lobby.enter_again_at = Some(self.now + ENTER_AGAIN_AFTER);
            return;
        }
        self.lobby.retrying = None;
        let is_about_a_character = matches!(
            error,
            Delete
                | EnterGameCharacterInWorld
                | EnterGameCharacterInWorldServer
                | EnterGameCharacterNotOwned
                | EnterGameCharacterLocked
                | EnterGameCouldntPlaceCharacter
                | EnterGameGeneric
        );
        let can_choose_again =
            self.choice == CharacterChoice::Lobby && matches!(self.phase, Phase::Choosing | Phase::Entering(_));
        if !is_about_a_character || !can_choose_again {
            return self.end(Ending::Refused(error));
        }
        self.lobby.objection = Some(LobbyRefusal::Character(error));
        self.lobby.is_awaiting_list = false;
        self.enter_phase(Phase::Choosing);
    }

    pub(super) fn choose_when_ready(&mut self) {
        if !self.lobby.is_listed || !self.has_good_dats {
            return;
        }
        let playable = self.lobby.characters.iter().filter(|character| !character.is_deleted());
        let characters: Vec<Character> = playable.cloned().collect();
        let chosen = match (&self.choice, characters.as_slice()) {
            (CharacterChoice::New(name), _) | (CharacterChoice::FirstOrNew(name), []) => {
                return match Draft::new(self.tables.clone()).map(|draft| draft.plain(name)) {
                    Some(character) => self.create_character(character),
                    None => self.end(Ending::NoCharGen),
                };
            }
            (CharacterChoice::Lobby, _) | (CharacterChoice::Ask, [] | [_, _, ..]) => Ok(None),
            (_, []) => Err(Ending::NoCharacters),
            (CharacterChoice::Named(wanted), all) => find_named(all, wanted).map(Some),
            (_, [first, ..]) => Ok(Some(first.character_id)),
        };
        self.enter_phase(Phase::Choosing);
        self.events.push_back(Event::Characters(characters));
        match chosen {
            Ok(Some(character)) => self.enter_world(character),
            Ok(None) => self.choice = CharacterChoice::Lobby,
            Err(ending) => self.end(ending),
        }
    }
}

fn find_named(characters: &[Character], wanted: &str) -> Result<Guid, Ending> {
    match characters.iter().find(|character| is_same_name(&character.name, wanted)) {
        Some(character) => Ok(character.character_id),
        None => {
            let known = characters.iter().map(|character| character.name.clone()).collect();
            Err(Ending::NoSuchCharacter { wanted: wanted.into(), known })
        }
    }
}
