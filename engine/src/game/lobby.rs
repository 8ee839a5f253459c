//! An account's characters: choosing, making, deleting and restoring one.

use super::event::{explain, explain_verdict};
use super::{CharacterChoice, Command, Draft, Ending, Event, Game, Phase, is_same_name};
use crate::net::messages::*;
use crate::space::Guid;

#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Lobby {
    /// As the server spells it.
    pub account: String,
    pub world: String,
    /// In the server's order, with those that wait to be deleted.
    pub characters: Vec<Character>,
    pub slots: usize,
    /// Why the server would not do what was last asked here.
    pub objection: Option<String>,
    pub(super) is_listed: bool,
    /// The server names a character to delete by its place in the list, so nothing is asked while that may change.
    is_awaiting_list: bool,
}

impl Game {
    pub fn lobby(&self) -> &Lobby {
        &self.lobby
    }

    pub(super) fn carry_out_in_lobby(&mut self, command: Command) {
        let account = self.lobby.account.clone();
        let place = |id: Guid, is_deleted: bool| {
            self.lobby
                .characters
                .iter()
                .position(|it| it.character_id == id && (it.seconds_greyed_out != 0) == is_deleted)
        };
        match command {
            Command::EnterWorld(id) if place(id, true).is_none() => self.enter_world(id),
            Command::CreateCharacter(character) => self.create_character(*character),
            Command::DeleteCharacter(id) if !self.lobby.is_awaiting_list => {
                let Some(slot) = place(id, false) else { return };
                self.lobby.is_awaiting_list = true;
                self.send(&ClientMessage::CharacterDelete { account, slot: slot as u32 });
            }
            Command::RestoreCharacter(object_id) if place(object_id, true).is_some() => {
                let (restored_char_name, account_to_restore_to) = (Some(String::new()), Some(String::new()));
                self.send(&ClientMessage::CharacterRestore(Restoration {
                    object_id,
                    restored_char_name,
                    account_to_restore_to,
                }));
            }
            _ => return,
        }
        self.lobby.objection = None;
    }

    fn enter_world(&mut self, character: Guid) {
        self.send(&ClientMessage::CharacterEnterWorldRequest);
        self.enter_phase(Phase::Entering(character));
    }

    fn create_character(&mut self, character: NewCharacter) {
        let result = Box::new(NewCharacter { slot: self.lobby.characters.len() as u32, ..character });
        self.send(&ClientMessage::CharacterCreate { account: self.lobby.account.clone(), result });
        self.enter_phase(Phase::Creating);
    }

    pub(super) fn take_list(&mut self, list: CharacterList) {
        let CharacterList { characters, account, num_allowed_characters: slots, .. } = list;
        let world = std::mem::take(&mut self.lobby.world);
        self.lobby = Lobby { account, world, characters, slots: slots as usize, is_listed: true, ..Lobby::default() };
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
                let same = self.lobby.characters.iter_mut().filter(|it| it.character_id == restored.character_id);
                same.for_each(|it| it.seconds_greyed_out = 0);
            }
            (None, CharacterChoice::New(name) | CharacterChoice::FirstOrNew(name)) => {
                self.end(Ending::NotCreated { name: name.clone(), verdict })
            }
            (None, _) => self.lobby.objection = Some(explain_verdict(verdict)),
        }
    }

    /// Says whether it is a refusal that leaves the connection standing.
    pub(super) fn take_objection(&mut self, error: CharacterError) -> bool {
        use CharacterError::*;
        let is_mild = matches!(
            error,
            Delete
                | EnterGameCharacterInWorld
                | EnterGameCharacterInWorldServer
                | EnterGameCharacterNotOwned
                | EnterGameCharacterLocked
        ) && self.choice == CharacterChoice::Lobby
            && matches!(self.phase, Phase::Choosing | Phase::Entering(_));
        if is_mild {
            (self.lobby.objection, self.lobby.is_awaiting_list) = (Some(explain(error)), false);
            self.enter_phase(Phase::Choosing);
        }
        is_mild
    }

    pub(super) fn choose_when_ready(&mut self) {
        if !self.lobby.is_listed || !self.has_good_dats {
            return;
        }
        let characters: Vec<Character> =
            self.lobby.characters.iter().filter(|it| it.seconds_greyed_out == 0).cloned().collect();
        let chosen = match (&self.choice, characters.as_slice()) {
            (CharacterChoice::New(name), _) | (CharacterChoice::FirstOrNew(name), []) => {
                return match Draft::new(self.tables.clone()).map(|draft| draft.plain(name)) {
                    Some(character) => self.create_character(character),
                    None => self.end(Ending::NoCharGen),
                };
            }
            (CharacterChoice::Lobby, _) | (CharacterChoice::Ask, [] | [_, _, ..]) => Ok(None),
            (_, []) => Err(Ending::NoCharacters),
            (CharacterChoice::Named(wanted), all) => {
                let known = || all.iter().map(|it| it.name.clone()).collect();
                let found = all.iter().find(|it| is_same_name(&it.name, wanted));
                found
                    .map(|it| Some(it.character_id))
                    .ok_or_else(|| Ending::NoSuchCharacter { wanted: wanted.clone(), known: known() })
            }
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
